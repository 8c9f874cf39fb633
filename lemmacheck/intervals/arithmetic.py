"""Intervals, and NumPy's functions on them."""

from collections.abc import Callable
from functools import reduce
from typing import Any, NamedTuple

import numpy as np


class Interval(NamedTuple):
    """The closed interval from `low` to `high`. The bounds may be arrays, for several intervals."""

    low: Any
    high: Any

    @property
    def radius(self) -> Any:
        return (self.high - self.low) / 2

    def intersect(self, other: Interval) -> Interval:
        return Interval(np.fmax(self.low, other.low), np.fmin(self.high, other.high))


def select_interval(mask: Any, if_true: Interval, if_false: Interval) -> Interval:
    """Like `np.where`, for intervals. A plain bool `mask` selects without copying."""
    if isinstance(mask, bool):
        return if_true if mask else if_false
    return Interval(np.where(mask, if_true.low, if_false.low), np.where(mask, if_true.high, if_false.high))


def _get_distinct_bounds(a: Interval) -> tuple[Any, ...]:
    return a[:1] if a.low is a.high else a


def _compute_hull(values: list[Any]) -> Interval:
    return Interval(reduce(np.fmin, values), reduce(np.fmax, values))


def _multiply_bounds(x: Any, y: Any) -> Any:
    product = np.multiply(x, y)
    if np.count_nonzero(np.isnan(product)):  # an infinite bound represents a finite number, whose product with 0 is 0
        return np.where((x == 0) | (y == 0), 0.0, product)
    return product


def _compute_product(a: Interval, b: Interval) -> Interval:
    return _compute_hull([_multiply_bounds(x, y) for x in _get_distinct_bounds(a) for y in _get_distinct_bounds(b)])


def _compute_reciprocal(a: Interval) -> Interval:
    if a.low is a.high:
        inverse = np.divide(1.0, a.low + 0.0)  # the sum converts -0 to 0
        return Interval(inverse, inverse)
    spans_zero = (a.low < 0) & (a.high > 0)
    low = np.where(spans_zero | ((a.high == 0) & (a.low < 0)), -np.inf, np.divide(1.0, a.high))
    return Interval(low, np.where(spans_zero | (a.low == 0), np.inf, np.divide(1.0, a.low)))


def _compute_absolute(a: Interval) -> Interval:
    return Interval(np.maximum(np.maximum(a.low, -a.high), 0.0), np.maximum(-a.low, a.high))


def _compute_power(a: Interval, b: Interval) -> Interval:
    is_integer_exponent = (b.low == b.high) & (b.low % 1 == 0)
    a = Interval(np.where(is_integer_exponent, a.low, np.maximum(a.low, 0.0)), a.high)
    bases = [*a, np.minimum(np.maximum(a.low, 0.0), a.high)]
    # An odd negative power tends to -inf as its base tends to 0 from below.
    bases.append(np.where((a.low < 0) & (a.high >= 0), -0.0, a.low))
    return _compute_hull([np.power(x, y) for x in bases for y in _get_distinct_bounds(b)])


_MIN_ARGUMENTS = {"sqrt": 0.0, "log": 0.0, "log1p": -1.0}
_NON_INCREASING_OPERATIONS: dict[str, Callable[..., Interval]] = {
    "subtract": lambda a, b: Interval(a.low - b.high, a.high - b.low),
    "negative": lambda a: Interval(-a.high, -a.low),
    "multiply": _compute_product,
    "divide": lambda a, b: _compute_product(a, _compute_reciprocal(b)),
    "absolute": _compute_absolute,
    "square": lambda a: Interval(*map(np.square, _compute_absolute(a))),
    "power": _compute_power,
}


def propagate_intervals(name: str, *operands: Interval) -> Interval:
    """Return an interval that contains the NumPy function `name` of any numbers in `operands`."""
    if name in _NON_INCREASING_OPERATIONS:
        return _NON_INCREASING_OPERATIONS[name](*operands)
    function = getattr(np, name)
    if name in _MIN_ARGUMENTS:
        return Interval(function(np.maximum(operands[0].low, _MIN_ARGUMENTS[name])), function(operands[0].high))
    return Interval(function(*[a.low for a in operands]), function(*[a.high for a in operands]))
