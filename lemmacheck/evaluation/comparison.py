"""The reduction of a relation between numbers, arrays or matrices to its worst pair of numbers."""

import math
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from lemmacheck.errors import ClaimError, NotANumberError
from lemmacheck.evaluation.matrix_order import (
    ASYMMETRY_MESSAGE,
    MAX_ASYMMETRY,
    QuadraticForms,
    evaluate_form,
    get_identity,
    reduce_equilibrated,
    reduce_to_forms,
)
from lemmacheck.evaluation.scoring import MIN_VIOLATION_SCORE, compute_scores
from lemmacheck.expressions.quantities import to_real_array
from lemmacheck.expressions.relations import Operator, Relation
from lemmacheck.expressions.terms import Between, Known, Matrix, Operation
from lemmacheck.intervals.arithmetic import Interval, propagate_intervals, select_interval
from lemmacheck.scores import Score, ScoreStatus

MEDIAN_REPLICATE_COUNT = 33  # replicates from which the typical magnitude of an entry is estimated
_NAN_MESSAGE = "a side of the relation is NaN; fix the formula, or exclude the point from the domain or with assume()"
_SCALAR_TYPES = frozenset((float, np.float64, int, np.int64))
_MAX_FLOAT_BITS = 1000  # longer integers are scaled


class Noise(NamedTuple):
    """The rounding error of left - right at each entry. A violation must exceed `multiple` times its `deviation`."""

    deviation: np.ndarray
    multiple: float


class Uncertainty(NamedTuple):
    """The pessimistic bounds of sides that contain `between`."""

    small_high: float
    large_low: float
    max_excess: float  # the largest possible excess of any entry over its bound, as a fraction of the bound
    miss: float | None


class Comparison(NamedTuple):
    """`small <= large` at the worst entry. A side that is an interval is at its optimistic bound."""

    small: float
    large: float
    scale: float = 0.0  # the magnitude of the numbers that the sides were computed from
    is_small_left: bool = True
    entry_index: int | None = None
    uncertainty: Uncertainty | None = None
    noise: float = 0.0  # the measured rounding error of the margin
    exact_score: Score | None = None  # of a violation that the sides, as floats, do not show
    is_scaled: bool = False  # whether the sides exceed the range of floats, and were divided by a common factor

    @property
    def score(self) -> Score:
        return self.exact_score or _compute_score(self.small, self.large, self.scale)


@lru_cache(maxsize=64)  # verification reads the score of a comparison many times
def _compute_score(small: float, large: float, scale: float) -> Score:
    return compute_scores(np.float64(small), np.float64(large), scale).get_score(0)


def compare_sides(
    relation: Relation, replicate_count: int | None = None, noise: Noise | None = None
) -> Comparison | None:
    """Return the worst entry of `relation`, or None if `given` excludes every entry.

    A first axis of length `replicate_count` indexes replicates. A violation within the `noise` is excluded too.
    """
    left, right, operator = relation.left, relation.right, relation.operator
    if (
        type(left) is Known is type(right)
        and left.given is left.scale is right.given is right.scale is None
        and type(left.value) in _SCALAR_TYPES
        and type(right.value) in _SCALAR_TYPES
    ):
        if type(left.value) is int is type(right.value):
            comparison = _compare_integers(relation)
        else:
            comparison = _compare_numbers(float(left.value), operator, float(right.value))
        if noise is None:
            return comparison
        is_unstable = (
            comparison.score.is_violation
            and noise.deviation
            and not comparison.small - comparison.large > noise.multiple * noise.deviation
        )
        return None if is_unstable else comparison._replace(noise=float(noise.deviation))
    leaves = relation.get_leaves()
    known = [leaf for leaf in leaves if isinstance(leaf, Known)]
    if any(not isinstance(leaf, Known | Between) for leaf in leaves):
        raise ClaimError(
            "the claim returns P() or E() at some points but not at others; use them everywhere or nowhere"
        )
    scale: Any = 0.0
    for leaf in known:
        scale = scale if leaf.scale is None else np.maximum(scale, np.abs(to_real_array(leaf.scale, "scale=")))
    conditions = [leaf.given for leaf in known if leaf.given is not None]
    if any(isinstance(leaf, Matrix) for leaf in leaves):
        return _compare_matrices(relation, scale, conditions, replicate_count, noise)
    interval_terms = [leaf for leaf in leaves if isinstance(leaf, Between)]
    sides = _enclose_term(left), _enclose_term(right)
    return _find_worst_entry(*sides, relation, scale, conditions, replicate_count, interval_terms, noise)


def _has_integer_sides(relation: Relation) -> bool:
    return all(type(getattr(side, "value", None)) is int for side in (relation.left, relation.right))


def _compare_integers(relation: Relation) -> Comparison:
    """Compare two integers of any size. Nothing was rounded, so every excess is a violation."""
    left, right = relation.left.value, relation.right.value
    is_small_left = left >= right if relation.operator == "==" else relation.operator == "<="
    small, large = (left, right) if is_small_left else (right, left)
    unit = 1 << max(0, small.bit_length() - _MAX_FLOAT_BITS, large.bit_length() - _MAX_FLOAT_BITS)
    comparison = Comparison(small / unit, large / unit, 0.0, is_small_left, is_scaled=unit > 1)
    if small + relation.is_strict <= large or comparison.score.is_violation:
        return comparison
    return comparison._replace(
        exact_score=Score(max(MIN_VIOLATION_SCORE, (small - large) / (abs(small) + abs(large) or 1)))
    )


def _compare_numbers(left: float, operator: Operator, right: float, scale: float = 0.0) -> Comparison:
    if left != left or right != right:
        raise NotANumberError(_NAN_MESSAGE)
    if operator == "<=" or (operator == "==" and left >= right):
        return Comparison(left, right, scale)
    return Comparison(right, left, scale, False)


def _enclose_term(term: Any) -> Interval:
    if isinstance(term, Operation):
        return propagate_intervals(term.name, *map(_enclose_term, term.operands))
    if isinstance(term, Between):
        return Interval(term.low, term.high)
    value = to_real_array(term.value, "a side of the relation")
    return Interval(value, value)


def align_first_axis(array: Any, axis_count: int) -> np.ndarray:
    """Append axes to `array` until it has `axis_count`, so that it broadcasts along the replicates."""
    return np.reshape(array, np.shape(array) + (1,) * (axis_count - np.ndim(array))) if np.ndim(array) else array


def _broadcast_array(array: Any, shape: tuple[int, ...]) -> np.ndarray:
    array = np.asarray(array)
    return array if array.shape == shape else np.broadcast_to(array, shape)


def _find_worst_entry(
    left: Interval,
    right: Interval,
    relation: Relation,
    scale: Any,
    conditions: list[np.ndarray],
    replicate_count: int | None,
    interval_terms: list[Between],
    noise: Noise | None,
) -> Comparison | None:
    operator = relation.operator
    try:
        shape = np.broadcast(left.low, right.low).shape
        is_included: Any = True
        for condition in conditions:
            is_included = is_included & align_first_axis(condition, len(shape))
        scale = align_first_axis(scale, len(shape)) if np.shape(scale) == shape[:1] else scale
        shape = np.broadcast(left.low, right.low, is_included, scale).shape
    except ValueError as error:
        raise ClaimError(f"the sides, given= and scale= must broadcast against each other: {error}") from None
    if 0 in shape or (conditions and not is_included.any()):
        return None
    small, large, is_small_left = _orient_sides(left, operator, right)
    has_replicate_axis = replicate_count is not None and shape[:1] == (replicate_count,)
    # Measured noise replaces the guess that the entries of an identity all have the error of the largest.
    if has_replicate_axis or (shape and operator == "==" and noise is None):
        typical_magnitude = _compute_typical_magnitude(small.low, large.high, is_included, shape, has_replicate_axis)
        scale = np.maximum(scale, typical_magnitude)
    scores = compute_scores(small.low, large.high, scale).broadcast_to(shape)
    scores = scores.with_status(~is_included, ScoreStatus.EXCLUDED) if conditions else scores
    if np.count_nonzero(scores.statuses) and np.count_nonzero(scores.statuses == ScoreStatus.UNRELIABLE):
        raise NotANumberError(_NAN_MESSAGE)
    if noise is not None:
        is_unstable = (scores.values > 0) & ~(small.low - large.high > noise.multiple * noise.deviation)
        if np.all(is_unstable | (scores.statuses == ScoreStatus.EXCLUDED)):
            return None
        scores = scores.with_status(is_unstable, ScoreStatus.EXCLUDED)
    index, exact_score = scores.argmax(), None
    if relation.is_strict and not scores.get_score(index).is_violation and _has_integer_dtype(relation):
        is_equal = _broadcast_array(
            is_included & (small.low == large.high) & (noise is None or noise.deviation == 0), shape
        )
        if is_equal.any():
            index, exact_score = int(is_equal.argmax()), Score(MIN_VIOLATION_SCORE)

    def get_entry(array: Any) -> Any:
        array = np.asarray(array)
        return array.item() if array.size == 1 else _broadcast_array(array, shape).item(index)

    uncertainty = None
    if interval_terms:
        misses = [term.miss for term in interval_terms if term.miss is not None]
        miss = sum(misses) if len(misses) == len(interval_terms) else None
        max_excess = _compute_max_excess(small, operator, large, is_included)
        uncertainty = Uncertainty(get_entry(small.high), get_entry(large.low), max_excess, miss)
    entry_shape = shape[has_replicate_axis:]
    entry_index = index % math.prod(entry_shape) if entry_shape else None
    return Comparison(
        get_entry(small.low),
        get_entry(large.high),
        get_entry(scale),
        get_entry(is_small_left),
        entry_index,
        uncertainty,
        get_entry(noise.deviation) if noise else 0.0,
        exact_score,
    )


def _has_integer_dtype(relation: Relation) -> bool:
    return all(
        type(side) is Known and np.asarray(side.value).dtype.kind in "biu" for side in (relation.left, relation.right)
    )


def _orient_sides(left: Interval, operator: Operator, right: Interval) -> tuple[Interval, Interval, Any]:
    """Return the sides as `small <= large`, and whether `small` is `left`. An equality tests its larger side."""
    is_small_left = left.low + left.high >= right.low + right.high if operator == "==" else operator == "<="
    return select_interval(is_small_left, left, right), select_interval(is_small_left, right, left), is_small_left


def _compute_typical_magnitude(
    small: Any, large: Any, is_included: Any, shape: tuple[int, ...], has_replicate_axis: bool
) -> Any:
    """Return the magnitude of a typical entry, whose rounding error remains in one that is small by cancellation."""
    if not (np.count_nonzero(small) and np.count_nonzero(large)):
        return 0.0
    magnitudes = np.abs(small) + np.abs(large)
    magnitudes = _broadcast_array(np.where(is_included & np.isfinite(magnitudes), magnitudes, 0.0), shape)
    if not has_replicate_axis:
        return magnitudes.max()
    sorted_magnitudes = np.sort(magnitudes[:MEDIAN_REPLICATE_COUNT], axis=0)
    return sorted_magnitudes[len(sorted_magnitudes) // 2]


def _compute_max_excess(small: Interval, operator: Operator, large: Interval, is_included: Any) -> float:
    excess = small.high - large.low
    if operator == "==":
        excess = np.maximum(excess, large.high - small.low)
    unit = np.where(large.low == 0, np.abs(small.low), np.abs(large.low))
    return float(np.where(is_included, np.where(excess > 0, excess / unit, np.sign(excess)), -1.0).max())


def _to_matrices(term: Known, other_side: Known) -> np.ndarray:
    value = to_real_array(term.value, "a side of loewner()")
    return value if value.ndim >= 2 else value[..., None, None] * get_identity(np.shape(other_side.value)[-1])


def _get_matrix_sides(relation: Relation) -> tuple[np.ndarray, np.ndarray]:
    if not isinstance(relation.left, Known) or not isinstance(relation.right, Known):
        raise ClaimError("loewner() is compared with numbers and matrices only; use the conservative interval bound")
    left, right = _to_matrices(relation.left, relation.right), _to_matrices(relation.right, relation.left)
    try:
        return (left, right) if left.shape == right.shape else np.broadcast_arrays(left, right)  # type: ignore[return-value]
    except ValueError as error:
        raise ClaimError(f"the matrices on the two sides differ in shape: {error}") from None


def _compare_matrices(
    relation: Relation, scale: Any, conditions: list[np.ndarray], replicate_count: int | None, noise: Noise | None
) -> Comparison | None:
    left, right = _get_matrix_sides(relation)
    for condition in conditions:
        left, right = (np.where(align_first_axis(condition, side.ndim), side, 0.0) for side in (left, right))
    if not left.size:
        return None
    magnitude = (np.abs(left) + np.abs(right)).max(axis=(-2, -1))
    if not np.isfinite(magnitude).all():
        if np.isnan(magnitude).any():
            raise NotANumberError(_NAN_MESSAGE)
        raise OverflowError("a matrix has an infinite entry")

    def compare_forms(forms: QuadraticForms) -> Comparison | None:
        if not forms.left.ndim and not conditions and noise is None:
            return _compare_numbers(float(forms.left), relation.operator, float(forms.right), float(forms.scale))
        form_noise = noise and noise._replace(deviation=evaluate_form(noise.deviation, np.abs(forms.direction)))
        sides = Interval(forms.left, forms.left), Interval(forms.right, forms.right)
        return _find_worst_entry(*sides, relation, forms.scale, conditions, replicate_count, [], form_noise)

    comparison = compare_forms(reduce_to_forms(left, relation.operator, right, scale))
    if noise is None:
        return comparison
    # Rounding can make a symmetric result asymmetric, so only an asymmetry above the noise is an error.
    asymmetry = np.abs(left - right - (left - right).mT).max(axis=(-2, -1))
    max_noise = noise.multiple * noise.deviation.max(axis=(-2, -1))
    if np.any(asymmetry > np.maximum(MAX_ASYMMETRY * np.maximum(magnitude * left.shape[-1], scale), max_noise)):
        raise ClaimError(ASYMMETRY_MESSAGE)
    if left.ndim > 2 or (comparison and comparison.score.is_violation):
        return comparison
    equilibrated = compare_forms(reduce_equilibrated(left, relation.operator, right, scale))
    return equilibrated if equilibrated and equilibrated.score.is_violation else comparison


def compute_difference(relation: Relation) -> np.ndarray:
    """Return left - right for each entry of `relation`. A side that is an interval is at its optimistic bound."""
    if any(isinstance(leaf, Matrix) for leaf in relation.get_leaves()):
        return np.subtract(*_get_matrix_sides(relation))
    if _has_integer_sides(relation):
        return np.asarray(_compare_integers(relation).small - _compare_integers(relation).large)
    left, right = _enclose_term(relation.left), _enclose_term(relation.right)
    return np.asarray(left.high - right.low if relation.operator == ">=" else left.low - right.high)
