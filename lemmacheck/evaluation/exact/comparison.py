"""The decision of a relation whose sides are exact."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from flint import acb, arb, fmpq

from lemmacheck.errors import ClaimError
from lemmacheck.evaluation.comparison import Comparison, align_first_axis
from lemmacheck.evaluation.exact.context import CONTEXT, UnsupportedError
from lemmacheck.evaluation.exact.conversion import require_scalar, to_exact, to_exact_array
from lemmacheck.evaluation.exact.definiteness import find_positive_direction
from lemmacheck.evaluation.exact.number import Exact
from lemmacheck.evaluation.exact.scalars import Scalar, subtract_scalars, to_ball
from lemmacheck.evaluation.matrix_order import ASYMMETRY_MESSAGE, MAX_ASYMMETRY, find_worst_direction
from lemmacheck.evaluation.scoring import MAX_SCORE, MIN_VIOLATION_SCORE, RELATIVE_FLOOR
from lemmacheck.expressions.relations import Relation, Symbol
from lemmacheck.expressions.terms import Known, Matrix
from lemmacheck.scores import Score

MIN_PRECISE_BITS = 60  # of each side, below which a higher precision is tried
MIN_ACCURATE_BITS = 20  # of the larger side, for a ratio
_MIN_FLOAT, _MAX_FLOAT = 1e-290, 1e290  # sides outside this range are scaled together


class UndefinedSideError(UnsupportedError):
    """A side of the relation is NaN in exact arithmetic."""


class ExactComparison(NamedTuple):
    """`small <= large` at the worst entry."""

    small: arb
    large: arb
    margin: arb  # small - large, which may be more accurate than they are
    is_violation: bool
    is_small_left: bool
    symbol: Symbol
    entry_index: int | None = None
    is_precise: bool = True  # whether the sign of every entry's margin is known, and the sides have many digits
    is_certified: bool = True  # whether no float and no assumption entered
    has_undefined_operation: bool = False

    @property
    def is_accurate(self) -> bool:
        """Whether the balls are narrow relative to the larger side."""
        magnitude = abs(self.small) + abs(self.large)
        return not magnitude.is_finite() or magnitude.rel_accuracy_bits() >= MIN_ACCURATE_BITS

    @property
    def log_ratio(self) -> float:
        """log(small / large), or its negative if both are negative. Infinite where the signs give no ratio."""
        if not (self.small.is_finite() and self.large.is_finite() and self.small * self.large > 0):
            return math.inf if self.is_violation else -math.inf
        is_near_one = abs(self.margin) < abs(self.large) / 2
        value = (self.margin / self.large).log1p() if is_near_one else (self.small / self.large).log()
        return float(value.mid()) * (1 if self.large > 0 else -1)

    def to_comparison(self) -> Comparison:
        """Return the sides as floats. A ball that contains 0 becomes 0."""
        sides = [arb(0) if side.contains(0) else side.mid() for side in (self.small, self.large)]
        magnitude = max((abs(side) for side in sides if side.is_finite()), default=arb(0))
        is_scaled = magnitude != 0 and not _MIN_FLOAT < magnitude < _MAX_FLOAT
        small, large = (float(side / magnitude if is_scaled and side.is_finite() else side) for side in sides)
        comparison = Comparison(small, large, 0.0, self.is_small_left, self.entry_index, is_scaled=is_scaled)
        if self.is_violation and not comparison.score.is_violation:
            relative_margin = float(self.margin / (abs(self.small) + abs(self.large))) if magnitude != 0 else 0.0
            return comparison._replace(exact_score=Score(max(MIN_VIOLATION_SCORE, relative_margin)))
        if not self.is_violation and (comparison.score.is_violation or small > large):
            return comparison._replace(small=large)
        return comparison


def _compute_rank(entry: ExactComparison) -> tuple[bool, float]:
    """Return a key that orders entries as their scores do."""
    log_ratio = entry.log_ratio
    if math.isfinite(log_ratio):
        return entry.is_violation, math.tanh(log_ratio / 2)
    if entry.margin.contains(0) and entry.margin.is_finite():
        return entry.is_violation, -math.inf
    size = min(MAX_SCORE, math.asinh(abs(float(entry.margin.mid()))))
    return entry.is_violation, (1 + size) * (1 if entry.is_violation else -1)


def _compare_scalars(relation: Relation, left: Scalar, right: Scalar, floor: Scalar = 0) -> ExactComparison:
    """Compare `left` with `right`. A violation must exceed `floor`."""
    if acb in (type(left), type(right)):
        raise UnsupportedError("a side is complex")
    if any(type(side) is float and side != side for side in (left, right)):
        raise UndefinedSideError("a side is undefined")
    margin = 0 if type(left) is float is type(right) and left == right else subtract_scalars(left, right)
    is_small_left = not margin < 0 if relation.operator == "==" else relation.operator == "<="
    small, large, margin = (left, right, margin) if is_small_left else (right, left, -margin)
    is_equal = type(margin) is not arb and margin == 0
    is_violation = bool(to_ball(margin) > floor) or (relation.is_strict and is_equal and type(left) is not float)
    is_precise = (type(margin) is not arb or not margin.contains(0)) and all(
        type(side) is not arb or side.rel_accuracy_bits() >= MIN_PRECISE_BITS for side in (left, right)
    )
    balls = to_ball(small), to_ball(large), to_ball(margin)
    return ExactComparison(*balls, is_violation, is_small_left, relation.symbol, is_precise=is_precise)


def _get_conditions(relation: Relation, axis_count: int) -> list[np.ndarray]:
    return [
        align_first_axis(side.given, axis_count) for side in (relation.left, relation.right) if side.given is not None
    ]


def _get_floor(relation: Relation) -> Any:
    scales = [abs(to_exact_array(side.scale)) for side in (relation.left, relation.right) if side.scale is not None]
    return to_exact_array(sum(scales) * to_exact(RELATIVE_FLOOR))


def _iter_array_entries(relation: Relation) -> Iterator[ExactComparison]:
    left, right, floor = to_exact_array(relation.left.value), to_exact_array(relation.right.value), _get_floor(relation)
    shape = np.broadcast(left, right).shape
    floor = align_first_axis(floor, len(shape)) if floor.shape == shape[:1] else floor
    entries = np.broadcast(left, right, floor, *_get_conditions(relation, len(shape)))
    CONTEXT.charge(8 * entries.size)
    for index, (a, b, entry_floor, *conditions) in enumerate(entries):
        if all(conditions):
            comparison = _compare_scalars(relation, a.value, b.value, entry_floor.value)
            yield comparison._replace(entry_index=index if entries.ndim else None)


def _get_midpoint(x: Scalar) -> fmpq:
    if type(x) is float or type(x) is acb:
        raise UndefinedSideError("a matrix has an entry that is not a real number")
    return x.mid().fmpq() if type(x) is arb else fmpq(x)


def _find_violating_direction(difference: np.ndarray, is_strict: bool) -> list[fmpq] | None:
    """Return a direction in which every matrix in the symmetric balls `difference` is positive."""
    midpoints = [[_get_midpoint(x.value) for x in row] for row in difference]
    for index, row in enumerate(difference):
        midpoints[index][index] -= sum(x.value.rad().fmpq() for x in row if type(x.value) is arb)
    return find_positive_direction(midpoints, is_strict)


def _compare_matrix_pair(relation: Relation, left: np.ndarray, right: np.ndarray, floor: Scalar) -> ExactComparison:
    CONTEXT.charge(16 * left.size)
    unit = max(abs(_get_midpoint(x.value)) for x in (*left.flat, *right.flat)) or fmpq(1)
    difference = left - right
    if any(abs(x.value) > unit * fmpq(*MAX_ASYMMETRY.as_integer_ratio()) for x in (difference - difference.T).flat):
        raise ClaimError(ASYMMETRY_MESSAGE)

    def compare_along(direction: list[fmpq]) -> ExactComparison:
        vector = np.array([Exact(x) for x in direction], object)
        a, b = (require_scalar(vector @ side @ vector / (vector @ vector)) for side in (left, right))
        return _compare_scalars(relation, a, b, floor)

    # Floats find the direction of the largest ratio, and exact elimination any violation that they miss.
    floats = (np.array([[float(_get_midpoint(x.value) / unit) for x in row] for row in side]) for side in (left, right))
    direction = find_worst_direction(next(floats), relation.operator, next(floats))
    comparison = compare_along([fmpq(*x.as_integer_ratio()) for x in direction.ravel().tolist()])
    for sign in {"<=": (1,), ">=": (-1,), "==": (1, -1)}[relation.operator]:
        if not comparison.is_violation:
            witness = _find_violating_direction((difference + difference.T) * sign, relation.is_strict)
            if witness is not None and (candidate := compare_along(witness)).is_violation:
                comparison = candidate
    return comparison


def _iter_matrix_entries(relation: Relation) -> Iterator[ExactComparison]:
    sides = [to_exact_array(side.value) for side in (relation.left, relation.right)]
    identity = np.eye(max(side.shape[-1] for side in sides if side.ndim >= 2), dtype=int)
    left, right = np.broadcast_arrays(*(x if x.ndim >= 2 else x[..., None, None] * identity for x in sides))
    shape = left.shape[:-2]
    floor, *conditions = (
        np.broadcast_to(x, shape) for x in (_get_floor(relation), *_get_conditions(relation, len(shape)))
    )
    for flat_index, index in enumerate(np.ndindex(shape)):
        if left.size and all(condition[index] for condition in conditions):
            comparison = _compare_matrix_pair(relation, left[index], right[index], require_scalar(floor[index]))
            yield comparison._replace(entry_index=flat_index if shape else None)


def compare_exact_sides(relation: Relation) -> ExactComparison | None:
    """Return the worst entry of `relation`, or None if it has no entry. Call it in the context of its evaluation."""
    if not (isinstance(relation.left, Known) and isinstance(relation.right, Known)):
        raise UnsupportedError("a side is estimated")
    is_matrix = isinstance(relation.left, Matrix) or isinstance(relation.right, Matrix)
    entries = list((_iter_matrix_entries if is_matrix else _iter_array_entries)(relation))
    if not entries:
        return None
    worst = entries[0] if len(entries) == 1 else max(entries, key=_compute_rank)
    return worst._replace(
        is_precise=worst.is_precise and (worst.is_violation or all(entry.is_precise for entry in entries)),
        is_certified=not (CONTEXT.has_float_input or CONTEXT.has_assumption),
        has_undefined_operation=CONTEXT.has_undefined_operation,
    )
