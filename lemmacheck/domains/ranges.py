"""Domains of numbers between two bounds, and the map from coordinates to those numbers."""

import math
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from numbers import Integral, Real
from typing import Any, NamedTuple, Self

import numpy as np

from lemmacheck.domains.base import EMPTY, Columns, Domain, Values
from lemmacheck.domains.exact_numbers import Number, requires_exact_arithmetic, to_saturated_float
from lemmacheck.domains.point import to_hashable
from lemmacheck.domains.rules import evaluate_rule, format_rule, get_rule_parameters
from lemmacheck.errors import ClaimError

type Bound = float | Callable[..., Any] | None


class CoordinateMap(NamedTuple):
    """A piecewise map from coordinates to numbers. Each field holds one number, or one per row."""

    origin: Any  # the number at coordinate 0
    negative_target: Any  # at -1
    positive_target: Any  # at 1
    minimum: Any  # NaN where the range is empty
    maximum: Any
    is_unbounded: bool


def _evaluate_bound(bound: Bound, values: Values, default: float) -> Number:
    if bound is None or any(name not in values for name in get_rule_parameters(bound)):
        return default
    value = evaluate_rule(bound, values)
    if value is None:
        return default
    if not isinstance(value, float | int | Real) or value != value:
        raise ClaimError(f"a bound of a domain must be a number, None or a function, not {value!r}")
    if isinstance(value, float):
        return float(value)
    return int(value) if isinstance(value, int | Integral) else value if isinstance(value, Fraction) else float(value)


@dataclass(frozen=True)
class Range(Domain):
    """Numbers from `low` to `high`. Each bound may be infinite, exclusive, or a function of other parameters."""

    low: Bound = None
    high: Bound = None
    exclude_min: bool = False
    exclude_max: bool = False
    search_limit: float = 1e6  # the maximum distance from the origin in an unbounded direction
    exclusive_gap: float = 1e-6  # the minimum distance from an exclusive bound, as a fraction of the range
    spans_zero: bool = False

    @property
    def is_signed(self) -> bool:
        return self.spans_zero

    @property
    def is_unbounded(self) -> bool:
        return self.low is None or self.high is None

    @cached_property
    def dependencies(self) -> tuple[str, ...]:
        return get_rule_parameters(self.low) + get_rule_parameters(self.high)

    def get_exact_bounds(self, values: Values) -> tuple[Number, Number]:
        """Return the bounds at the parameter `values`. A bound that `values` does not determine is infinite."""
        # As a fraction, a huge n keeps a bound such as 1 / n from underflowing.
        if names := [name for name in self.dependencies if requires_exact_arithmetic(values.get(name))]:
            values = {**values, **{name: Fraction(values[name]) for name in names}}
        return _evaluate_bound(self.low, values, -math.inf), _evaluate_bound(self.high, values, math.inf)

    def get_bounds(self, values: Values) -> tuple[float, float]:
        """Return the floats nearest to the exact bounds at the parameter `values`."""
        low, high = self.get_exact_bounds(values)
        return to_saturated_float(low), to_saturated_float(high)

    def fit_coordinates(self, values: Values) -> Self:
        low, high = self.get_exact_bounds(values)
        if low > high and not self.dependencies:
            raise ClaimError(f"the domain {self} is empty: its lower bound is above its upper bound")
        return replace(self, spans_zero=low < 0 < high or (low, high) == (-math.inf, math.inf))

    def iter_dependency_rows(self, columns: Columns) -> Iterator[Values | None]:
        """Yield the values of the dependencies in each row of `columns`, or None where one of them has no value."""
        names = self.dependencies
        for row in zip(*(columns[name] for name in names), strict=True):
            yield None if any(value is EMPTY for value in row) else dict(zip(names, row, strict=True))

    def get_row_bounds(self, columns: Columns) -> tuple[Any, Any]:
        """Return the bounds for each row of `columns`, or NaN where the domain of a dependency is empty."""
        if not self.dependencies:
            return self.get_bounds({})
        rows = self.iter_dependency_rows(columns)
        bounds = [(math.nan, math.nan) if row is None else self.get_bounds(row) for row in rows]
        return tuple(np.array(bounds).T)

    def create_map(self, low: Any, high: Any, overshoot: float = 0.0) -> CoordinateMap:
        """Return the map onto [`low`, `high`]. Its targets lie `overshoot` outside the bounds."""
        if self.is_signed:
            origin, below, above = np.minimum(np.maximum(0.0, low), high), low - overshoot, high + overshoot
        else:
            is_descending = np.isinf(low) if self.dependencies else (high <= 0) & (low < high)
            origin = np.where(is_descending, high, low)
            below = above = np.where(is_descending, low - overshoot, high + overshoot)
        width = high - low
        is_unbounded = np.isinf(width)
        if self.exclude_min or self.exclude_max:
            gap = self.exclusive_gap * np.where(is_unbounded, 1.0, width)
            low = np.maximum(low + gap, np.nextafter(low, np.inf)) if self.exclude_min else low
            high = np.minimum(high - gap, np.nextafter(high, -np.inf)) if self.exclude_max else high
        return CoordinateMap(origin, below, above, np.where(low <= high, low, np.nan), high, bool(is_unbounded.any()))

    @cached_property
    def _constant_map(self) -> CoordinateMap:
        return self.create_map(*self.get_bounds({}))

    def get_row_map(self, columns: Columns) -> CoordinateMap:
        return self.create_map(*self.get_row_bounds(columns)) if self.dependencies else self._constant_map

    def map_coordinates(self, coordinates: np.ndarray, mapping: CoordinateMap) -> np.ndarray:
        """Apply `mapping` to `coordinates`: linearly toward a finite bound, exponentially toward an infinite one."""
        step, target = coordinates, mapping.positive_target
        if self.is_signed:
            step, target = np.abs(coordinates), np.where(coordinates < 0, mapping.negative_target, target)
        numbers = mapping.origin * (1 - step) + target * step  # exact at both bounds
        if mapping.is_unbounded:
            offsets = np.copysign(np.expm1(math.log1p(self.search_limit) * step**2), target)
            numbers = np.where(np.isinf(target), mapping.origin + offsets, numbers)
        return np.minimum(np.maximum(numbers, mapping.minimum), mapping.maximum) + 0.0

    def get_key(self, coordinates: np.ndarray, value: Any) -> Hashable:
        # Many coordinates decode to one integer or to a bound, and a pinned number has none.
        return to_hashable(value)

    def contains(self, value: Any, values: Values) -> bool:
        is_exact = value.dtype.hasobject if isinstance(value, np.ndarray) else type(value) in (int, Fraction)
        low, high = self.get_exact_bounds(values) if is_exact else self.get_bounds(values)
        above = value > low if self.exclude_min else value >= low
        below = value < high if self.exclude_max else value <= high
        return bool(np.all(above & below & (abs(value) < math.inf)))

    def format_interval(self) -> str:
        left = "(-∞" if self.low is None else "[("[self.exclude_min] + format_rule(self.low)
        right = "∞)" if self.high is None else format_rule(self.high) + "])"[self.exclude_max]
        return f"{left}, {right}"
