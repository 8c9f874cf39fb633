"""The check of a floating-point result, by repeating its call with other rounding errors."""

import math
import warnings
from collections.abc import Iterator
from weakref import WeakKeyDictionary

import numpy as np

from lemmacheck.evaluation.backends.perturbed import PerturbedBackend, find_exact_parameters, perturb_values
from lemmacheck.evaluation.comparison import (
    MEDIAN_REPLICATE_COUNT,
    Comparison,
    Noise,
    compare_sides,
    compute_difference,
)
from lemmacheck.evaluation.evaluator import Call, ClaimEvaluator
from lemmacheck.evaluation.faults import attribute_errors_to
from lemmacheck.evaluation.float_errors import is_numerical_error
from lemmacheck.evaluation.scoring import RELATIVE_FLOOR
from lemmacheck.evaluation.unusable_points import RoundingArtifactError
from lemmacheck.expressions.relations import Relation
from lemmacheck.pointwise.config import POINTWISE_CONFIG
from lemmacheck.random_streams import create_generator

_operation_counts: WeakKeyDictionary[ClaimEvaluator, int] = WeakKeyDictionary()  # by task


def iter_perturbed_relations(
    evaluator: ClaimEvaluator, call: Call, is_violation: bool = True
) -> Iterator[Relation | None]:
    """Repeat `call` with other rounding errors, indefinitely. Yield None where they make it undefined or excluded."""
    rng = create_generator(evaluator.profile.derive_stream("noise"))
    exact_names = find_exact_parameters(evaluator.space, call.values)
    backend, is_supported = (
        PerturbedBackend(evaluator.claim, rng, POINTWISE_CONFIG.call_perturbation_limits[is_violation]),
        True,
    )
    while True:
        perturbed_call = call._replace(values=perturb_values(call.values, rng, exact_names))
        other_count = _operation_counts.get(evaluator, 0) - backend.operation_count
        try:
            with warnings.catch_warnings(action="ignore"):
                relation = evaluator.evaluate_call(perturbed_call, backend if is_supported else None)
        except Exception as error:
            relation = None
            if is_supported and not is_numerical_error(error):  # then only the parameters can be perturbed
                is_supported = False
                continue
        _operation_counts[evaluator] = other_count + backend.operation_count
        yield relation


def _get_repeat_count(evaluator: ClaimEvaluator, comparison: Comparison, has_constant_side: bool) -> int:
    config, is_random, is_violation = POINTWISE_CONFIG, evaluator.claim.takes_rng, comparison.score.is_violation
    if is_random and comparison.uncertainty:
        return config.simulated_interval_repeat_counts[is_violation]
    if is_violation and (not comparison.noise or _is_zero_within_floor(comparison)):
        return config.tie_repeat_counts[is_random]
    if _operation_counts.get(evaluator, 0) > config.task_perturbation_limits[is_violation]:
        return config.min_repeat_counts[is_violation]
    if is_violation and has_constant_side and not is_random:
        return config.tie_repeat_counts[is_random]
    return (config.random_repeat_counts if is_random else config.deterministic_repeat_counts)[is_violation]


def _has_equal_side(first: Relation, second: Relation) -> bool:
    """Return whether a side of `first` is the same number in `second`, as that of a step function is."""
    pairs = (first.left, second.left), (first.right, second.right)
    return any(np.array_equal(getattr(a, "value", 0), getattr(b, "value", 1)) for a, b in pairs)


def _is_zero_within_floor(comparison: Comparison) -> bool:
    """Return whether one side of `comparison` is 0, and the other is as small as the error of terms of size 1."""
    return 0 in comparison[:2] and 0 < abs(comparison.small - comparison.large) <= RELATIVE_FLOOR


def check_by_perturbation(evaluator: ClaimEvaluator, call: Call, relation: Relation, initial: Comparison) -> Comparison:
    """Return the worst entry of `relation` that rounding did not determine. `initial` is its worst entry of all.

    Raise RoundingArtifactError if rounding determined that one, and no other is violated.
    """
    config, replicate_count = POINTWISE_CONFIG, call.size if evaluator.claim.takes_size else None
    multiple = config.min_interval_noise_multiple if initial.uncertainty else config.min_noise_multiple
    difference, repeats = (
        compute_difference(relation),
        iter_perturbed_relations(evaluator, call, initial.score.is_violation),
    )
    deviation, has_constant_side, comparison, repeat_count = np.zeros_like(difference), True, initial, 0
    while repeat_count < _get_repeat_count(evaluator, comparison, has_constant_side):
        repeat_count, other = repeat_count + 1, next(repeats)
        if other is None or np.shape(other_difference := compute_difference(other)) != difference.shape:
            if comparison.score.is_violation:
                raise RoundingArtifactError("rounding decides whether the premises hold and the sides are defined")
            continue
        change = np.where(other_difference == difference, 0.0, np.abs(other_difference - difference))
        deviation = np.maximum(deviation, np.where(np.isnan(change), np.inf, change))
        if replicate_count and deviation.shape[:1] == (replicate_count,):  # among so many, some are stable by chance
            deviation = np.maximum(deviation, np.quantile(deviation[:MEDIAN_REPLICATE_COUNT], 0.5, 0, method="lower"))
        has_constant_side &= _has_equal_side(relation, other)
        with attribute_errors_to(call.values):
            stable = compare_sides(relation, replicate_count, Noise(deviation, multiple))
        if stable is None or (initial.score.is_violation and not stable.score.is_violation):
            if _is_zero_within_floor(initial):
                return Comparison(0.0, 0.0)
            noise = (
                deviation.flat[initial.entry_index]
                if deviation.ndim == 1 and not replicate_count and initial.entry_index
                else deviation.max()
            )
            if max(noise, initial.small - initial.large) <= config.max_relative_noise * abs(initial.large) < math.inf:
                return initial._replace(small=initial.large, exact_score=None)
            raise RoundingArtifactError("rounding noise is as large as the margin")
        comparison = stable
    magnitude = abs(comparison.small) + abs(comparison.large)
    if comparison.score.is_violation:
        # With a side of 0 and no noise, nothing shows the magnitude of the terms that cancelled.
        if not comparison.noise and _is_zero_within_floor(comparison):
            raise RoundingArtifactError("the margin may be rounding error in code that cannot be perturbed")
    elif comparison.noise > config.max_relative_noise * magnitude:
        raise RoundingArtifactError("rounding noise changes the sides")
    return comparison
