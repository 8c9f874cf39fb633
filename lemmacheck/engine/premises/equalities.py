"""Violations that exist only because floats satisfy an equality premise approximately.

No fixed tolerance identifies them: `x @ y` is close to 0 for all short vectors, and `x * x + y * y == 1` holds in
floats at x = 1 and y = 1e-9. So the premise and the violation are compared with the effect of the last digits.
"""

from collections.abc import Iterator

import numpy as np

from lemmacheck.domains.base import Values
from lemmacheck.engine.premises.model import ClaimPremiseModel
from lemmacheck.evaluation.evaluator import ClaimEvaluator
from lemmacheck.evaluation.evidence import Evidence
from lemmacheck.random_streams import create_generator
from lemmacheck.result import Guarantee
from lemmacheck.search.config import PREMISE_CONFIG


def _iter_perturbed_values(evaluator: ClaimEvaluator, values: Values) -> Iterator[Values]:
    """Yield pairs of opposite changes to the last digits of the real parameters among `values`."""
    rng, domains = create_generator(evaluator.profile.derive_stream("equalities")), evaluator.space.domains
    names = [name for name in values if name in domains and not domains[name].is_discrete]
    names = [name for name in names if np.asarray(values[name]).dtype == float]
    for _ in range(PREMISE_CONFIG.sensitivity_pair_count):
        steps = {name: values[name] * rng.standard_normal(np.shape(values[name]) or None) for name in names}
        for multiple in (PREMISE_CONFIG.sensitivity_step, -PREMISE_CONFIG.sensitivity_step):
            yield {**values, **{name: values[name] + multiple * step for name, step in steps.items()}}


def is_tolerance_artifact(evaluator: ClaimEvaluator, evidence: Evidence) -> bool:
    """Return whether `evidence` is a violation that the inexactness of an equality premise explains."""
    if not evidence.is_violation or evidence.result.guarantee is Guarantee.CERTIFIED:
        return False
    model, values = ClaimPremiseModel(evaluator), evaluator.space.decode_point(evidence.point) or {}
    tests, margin = model.evaluate_equalities(values)
    if not any(test.is_true.any() for test in tests):
        return False
    residuals = [np.abs(test.differences) * test.is_true for test in tests]
    for perturbed_values in _iter_perturbed_values(evaluator, values):
        perturbed_tests, perturbed_margin = model.evaluate_equalities(perturbed_values)
        if margin > 0 >= perturbed_margin:
            return True
        for residual, old, new in zip(residuals, tests, perturbed_tests, strict=False):
            if old.differences.shape == new.differences.shape:
                change = np.abs(new.differences - old.differences)
                residual[residual <= PREMISE_CONFIG.max_relative_residual * change] = 0.0
    return any(residual.any() for residual in residuals)
