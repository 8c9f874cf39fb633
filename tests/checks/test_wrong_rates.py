"""An unnamed constant cannot hide a missing factor: each claim that has one fails once its rate is made wrong.

The bound is strengthened by a power of a quantity that grows toward an unbounded or exclusive bound of the domain. All
other parameters stay at the tightest point of the reference report, and the constants are free.
"""

import math
from typing import NamedTuple

import pytest

from lemmacheck.domains.ranges import Range
from lemmacheck.expressions.relations import Relation
from lemmacheck.result import Verdict
from tests.checks._audit import CLAIMS, PASSING, check_claim, get_claim_and_result, pin_parameters, wrap_claim

WITH_CONSTANTS = [name for name in PASSING if CLAIMS[name].constants]

# These need no constant toward their unbounded or exclusive bounds. Their rate matters as rho tends to 0.
AT_SMALL_RHO = [
    "claim-6/repaired",
    "eq-103/repaired",
    "lemma-15/sub-gaussian-repaired",
    "lemma-15/conditional-repaired",
]


class DomainLimit(NamedTuple):
    """An unbounded or exclusive bound of the domain of `parameter`."""

    parameter: str
    value: float

    def compute_growth_factor(self, x):
        """Return the magnitude of `x` if this limit is infinite, and otherwise 1 / the distance of `x` to it."""
        return 1 + abs(x) if math.isinf(self.value) else 1 / abs(x - self.value)


def find_domain_limits(claim):
    for name, domain in claim.domains.items():
        if isinstance(domain, Range) and not domain.sizes and not domain.dependencies:
            low, high = domain.get_bounds({})
            yield from [DomainLimit(name, low)] * (domain.exclude_min or math.isinf(low))
            yield from [DomainLimit(name, high)] * (domain.exclude_max or math.isinf(high))


def estimate_slack_exponent(limit, result):
    """Return the exponent at which the minimum constant in `result` decreases toward `limit`, or 2 if unmeasured."""
    for sweep in result.growth:
        toward = float(sweep.toward.replace("∞", "inf")) if sweep.parameter == limit.parameter else math.nan
        if math.isclose(toward, limit.value, rel_tol=1e-5):
            grid_points = [
                (limit.compute_growth_factor(x), K.estimate)
                for x, K in zip(sweep.positions, sweep.needed, strict=True)
                if K.estimate
            ]
            if len(grid_points) >= 3 and 2 * len(grid_points) > len(sweep.positions):
                (near, first), (far, last) = grid_points[0], grid_points[-1]
                return max(0, round(math.log(first / last) / math.log(far / near)))
    return 2


def strengthen_rate(claim, limit, power, whole_bound):
    """Return `claim` with its constants tightened by the growth factor toward `limit`, raised to `power`.

    If `whole_bound`, divide the right side by that factor instead, for claims whose minimum constants are 0.
    """

    def strengthen_relation(function, **arguments):
        factor = float(limit.compute_growth_factor(arguments[limit.parameter])) ** power
        if whole_bound:
            relation = function(**arguments)
            return Relation(relation.left, relation.operator, relation.right / factor)
        changed = {
            name: arguments[name] * factor ** (1 if claim.domains[name].is_small else -1) for name in claim.constants
        }
        return function(**arguments | changed)

    return wrap_claim(claim, strengthen_relation)


@pytest.mark.parametrize("name", [name for name in WITH_CONSTANTS if name not in AT_SMALL_RHO])
def test_a_wrong_rate_fails(name):
    claim, result = get_claim_and_result(name)
    limits = sorted(find_domain_limits(claim), key=lambda limit: estimate_slack_exponent(limit, result))
    assert limits, "a missing factor is undetectable: give the claim's domain an unbounded or exclusive bound"
    all_constants_zero = all(constant.estimate == 0 for constant in result.constants.values())
    outcomes = []
    # The report's sweeps also varied the other parameters, so this point may have more slack than they measured.
    for extra_power, point in ((1, result.worst.parameters), (3, result.worst.parameters), (1, {})):
        for limit in limits:
            wrong_claim = strengthen_rate(
                claim, limit, estimate_slack_exponent(limit, result) + extra_power, all_constants_zero
            )
            outcomes.append(check_claim(pin_parameters(wrong_claim, point, free=[limit.parameter, *claim.constants])))
            if outcomes[-1].verdict == Verdict.FAIL:
                return
    pytest.fail("\n".join(map(str, outcomes)))


@pytest.mark.parametrize("name", AT_SMALL_RHO)
def test_a_constant_that_vanishes_with_rho_fails(name):
    def scale_constant(function, C, **arguments):
        return function(C=C * arguments["rho"], **arguments)

    sparse = {"d": 1, "matrix": "diagonal", "link": "identity()", "noise": "spikes(0.01)", "u": [1.0], "B": 1}
    outcome = check_claim(
        pin_parameters(wrap_claim(CLAIMS[name], scale_constant), sparse | {"step": 1, "distance": 1, "share": 0})
    )
    assert outcome.verdict == Verdict.FAIL, str(outcome)
