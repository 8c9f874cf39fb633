"""Every passing claim can fail: it fails with a tightened bound, or else with an injected fault."""

from dataclasses import replace

import numpy as np
import pytest

from lemmacheck.expressions.relations import Relation
from lemmacheck.expressions.terms import Mean
from lemmacheck.report.dependencies import get_statement_id
from lemmacheck.result import Guarantee, Verdict
from tests.checks._audit import (
    PASSING,
    REFERENCE_RESULTS,
    STUDIES,
    check_claim,
    get_claim_and_result,
    pin_parameters,
    wrap_claim,
)
from tests.checks._faults import FAULTS, inject_fault

# The point for injected faults: the events have probability near 1, and the horizon satisfies every premise.
WHITE_NOISE = {"d": 1, "rho": 0.0, "matrix": "diagonal", "link": "identity()", "noise": "gaussian()", "c_rho": 1}
WHITE_NOISE |= {"T": 10_000, "delta": 0.4, "B": 500, "u": [1.0], "share": 0, "extra": 0}
WHITE_NOISE |= {"step": 1, "distance": 1, "stretch": 1}


def is_likely(result):
    """Return whether `result` bounds a probability from below so high that only its complement can be tightened."""
    is_probability = result.power is not None and result.power.smallest_probability is not None
    return is_probability and result.worst.operator == ">=" and result.worst.left.estimate > 1 / 3


def get_ratio(result):
    """Return the ratio of `result` that is to be raised, and the lower bound of its interval."""
    worst = result.worst
    if worst.operator == "==":
        return 1, 1  # also where the sides are negative
    if is_likely(result):
        return tuple((1 - left) / (1 - worst.right.estimate) for left in (worst.left.estimate, worst.left.high))
    return (worst.ratio.estimate or 0, worst.ratio.low or 0) if worst.ratio else (0, 0)


def tighten_bound(claim, result, target):
    """Return `claim` with its bound scaled so that the lower bound of the ratio in `result` becomes `target`."""
    estimate, low = get_ratio(result)
    factor = target / max(low, estimate / 4)

    def tighten_relation(function, **arguments):
        relation = function(**arguments)
        right, scale = relation.right, factor
        if isinstance(relation.left, Mean) and np.ndim(getattr(right, "value", 0)) == 1:
            scale = np.where(np.arange(len(right.value)) == result.worst.component, factor, 1)
        if is_likely(result):
            right = 1 - (1 - right) / scale
        elif relation.operator == ">=":
            right = right * scale
        else:
            right = right / scale
        return Relation(relation.left, relation.operator, right)

    return wrap_claim(claim, tighten_relation)


def requires_injected_fault(name):
    """Return whether claim `name` has a fault, and a ratio too imprecise (or 0, or null) to tighten the bound by."""
    if name not in FAULTS or name not in REFERENCE_RESULTS or not REFERENCE_RESULTS[name].worst:
        return False
    estimate, low = get_ratio(REFERENCE_RESULTS[name])
    return low <= estimate / 2


def generate_tightened_claims(claim, result):
    """Yield copies of `claim` with too tight a bound, cheapest first: a small factor at the worst point of `result`."""
    point = result.worst.parameters
    constants = {name: point[name] for name in claim.constants}
    # Sampling stops at a rejection, so a higher sample limit costs little.
    min_samples = claim.min_samples or 16 * result.worst.samples * (result.worst.guarantee != Guarantee.NUMERIC)
    has_ratio = get_ratio(result)[0] > 0
    if has_ratio:
        yield replace(pin_parameters(tighten_bound(claim, result, 1.2), point), min_samples=min_samples)
    # A bound inside an event leaves the ratio at 0 once its constant suffices, so tighten that constant.
    halved = {
        name: value.estimate * (2 if claim.domains[name].is_small else 1 / 2)
        for name, value in result.constants.items()
        if value.estimate
    }
    if halved:
        yield replace(pin_parameters(claim, point | halved), min_samples=min_samples)
    # The point may be tight only on the report's own draws, or within rounding error. The search finds another.
    if has_ratio:
        yield pin_parameters(tighten_bound(claim, result, 4), constants)
    if halved:
        yield pin_parameters(claim, halved)
    # Rademacher noise can make all samples equal, and a mean with no stated range is then never rejected.
    if has_ratio and "gaussian()" in str(claim.domains.get("noise")):
        yield pin_parameters(tighten_bound(claim, result, 4), constants | {"noise": "gaussian()"})


@pytest.mark.parametrize("name", [name for name in PASSING if not requires_injected_fault(name)])
def test_a_tightened_bound_fails(name):
    claim, result = get_claim_and_result(name)
    outcomes = []
    for tightened_claim in generate_tightened_claims(claim, result):
        outcomes.append(outcome := check_claim(tightened_claim))
        if outcome.verdict == Verdict.FAIL and (is_likely(result) or not outcome.ratio or outcome.ratio.estimate > 1.1):
            return
    pytest.fail("\n".join(map(str, outcomes)) or "there is no ratio to raise: give the claim an entry in FAULTS")


@pytest.mark.parametrize("name", FAULTS)
def test_an_injected_fault_fails(name):
    claim, result = get_claim_and_result(name)
    if get_statement_id(name) in STUDIES:
        # A gross fault shows on a few draws, which keeps these cheap.
        claim = replace(claim, min_samples=min(claim.min_samples, 16), min_batch=min(claim.min_batch, 16))
    else:
        claim = pin_parameters(claim, WHITE_NOISE | {key: value.estimate for key, value in result.constants.items()})
        assert check_claim(claim).verdict == Verdict.PASS
    with inject_fault(FAULTS[name]):
        outcome = check_claim(claim)
    assert outcome.verdict == Verdict.FAIL, str(outcome)
