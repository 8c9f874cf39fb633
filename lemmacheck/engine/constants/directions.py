"""The ways in which one parameter tends to a limit.

The size of a value is its magnitude, or its inverse distance to a finite limit. A position is the logarithm of that.
"""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from lemmacheck.domains.arrays import CONSTRAINT_TOLERANCE, Simplex
from lemmacheck.domains.base import Values
from lemmacheck.domains.exact_numbers import Number, to_saturated_float
from lemmacheck.domains.point import Point
from lemmacheck.domains.ranges import Range
from lemmacheck.domains.scalars import Scale
from lemmacheck.domains.serialization import format_value
from lemmacheck.domains.space import Space
from lemmacheck.engine.constants.config import GROWTH_CONFIG
from lemmacheck.engine.constants.logarithms import compute_exact_exp, compute_log
from lemmacheck.evaluation.evaluator import ClaimEvaluator


def to_fraction(value: Number) -> Fraction:
    """Return `value` as exact arithmetic reads it: a float is the decimal that it prints as."""
    return Fraction(repr(float(value))) if isinstance(value, float) else Fraction(value)


def _compute_exp(log_value: float, is_exact: bool) -> Any:
    return compute_exact_exp(log_value, GROWTH_CONFIG.grid_digit_count) if is_exact else math.exp(log_value)


class LimitText(NamedTuple):
    parameter: str
    limit: str
    size: str  # the quantity that diverges


class Direction(ABC):
    """The parameter `name` tends to a limit. Each method takes the other parameters from `point`."""

    name: str

    @abstractmethod
    def compute_value(self, space: Space, point: Point, position: float, is_exact: bool) -> Any:
        """Return the parameter's value at `position`: in floats, or with `is_exact` in integers and fractions."""

    @abstractmethod
    def compute_size(self, space: Space, point: Point) -> Fraction:
        """Return the size of the parameter at `point`, or 0 if it has none."""

    @abstractmethod
    def get_float_position(self, evaluator: ClaimEvaluator, point: Point) -> float:
        """Return the largest position that floating point and the size of a call allow."""

    @abstractmethod
    def get_plotted_value(self, point: Point) -> Number:
        """Return the number that represents the grid `point` in a report."""

    @abstractmethod
    def describe_limit(self, space: Space, point: Point) -> LimitText: ...

    def get_min_position(self, space: Space, point: Point) -> float:
        """Return the position at which the domain begins."""
        return -math.inf

    def is_unbounded(self, space: Space, point: Point) -> bool:
        return False

    def has_exact_limit(self, space: Space, point: Point) -> bool:
        """Return whether the limit is known exactly, so that it can be approached more closely than floats allow."""
        return True


class _Geometry(NamedTuple):
    domain: Range
    opposite_bound: float
    limit: float
    unit: float  # the distance to a finite limit at position 0


@dataclass(frozen=True)
class ScalarDirection(Direction):
    """A number tends to its lower (`sign` -1) or upper (1) bound, or in that direction to `interior_limit`."""

    name: str
    sign: int
    interior_limit: float | None = None  # a member of the domain

    def _get_geometry(self, space: Space, point: Point) -> _Geometry:
        domain = space.domains[self.name]
        assert isinstance(domain, Range)
        low, high = domain.get_bounds((space.decode_point(point) or {}) if domain.dependencies else {})
        opposite_bound, bound = (low, high)[:: self.sign]
        limit = bound if self.interior_limit is None else self.interior_limit
        unit = max(1.0, abs(limit))
        return _Geometry(domain, opposite_bound, limit, unit if high - low >= unit / 4 else high - low)

    def compute_value(self, space: Space, point: Point, position: float, is_exact: bool) -> Any:
        domain, _, limit, unit = self._get_geometry(space, point)
        if math.isinf(limit):
            value = self.sign * _compute_exp(position, is_exact)
            return round(value) if domain.is_discrete else value
        convert: Any = to_fraction if is_exact else float
        return convert(limit) - self.sign * convert(unit) * _compute_exp(-position, is_exact)

    def _to_size(self, geometry: _Geometry, value: Any) -> Fraction:
        if abs(value) == math.inf:
            return Fraction(0)
        if math.isinf(geometry.limit):
            return max(self.sign * to_fraction(value), Fraction(1))
        # Floating point subtracts the binary values.
        distance = Fraction(geometry.limit - value) if type(value) is float else to_fraction(geometry.limit) - value
        return to_fraction(geometry.unit) / abs(distance) if distance else Fraction(0)

    def compute_size(self, space: Space, point: Point) -> Fraction:
        values = point.pins if self.name in point.pins else space.decode_point(point) or {}
        return self._to_size(self._get_geometry(space, point), values.get(self.name, math.inf))

    def get_min_position(self, space: Space, point: Point) -> float:
        geometry = self._get_geometry(space, point)
        return compute_log(self._to_size(geometry, geometry.opposite_bound))

    def get_float_position(self, evaluator: ClaimEvaluator, point: Point) -> float:
        limit = self._get_geometry(evaluator.space, point).limit
        if math.isinf(limit):
            return math.log(evaluator.profile.sweep_limits.get(self.name, GROWTH_CONFIG.default_sweep_limit))
        return math.log(GROWTH_CONFIG.max_inverse_distances[evaluator.claim.takes_rng or limit != 0])

    def is_unbounded(self, space: Space, point: Point) -> bool:
        return math.isinf(self._get_geometry(space, point).limit)

    def has_exact_limit(self, space: Space, point: Point) -> bool:
        domain, _, limit, _ = self._get_geometry(space, point)
        is_short_decimal = float(f"{limit:.{GROWTH_CONFIG.limit_digit_count}g}") == limit
        return is_short_decimal and not isinstance(domain, Scale) and self.name not in space.size_names

    def get_plotted_value(self, point: Point) -> Number:
        value: Number = point.pins[self.name]
        return value

    def describe_limit(self, space: Space, point: Point) -> LimitText:
        name, (domain, _, limit, _) = self.name, self._get_geometry(space, point)
        if math.isinf(limit):
            return LimitText(name, "∞", name) if limit > 0 else LimitText(name, "-∞", f"|{name}|")
        text = "its bound" if domain.dependencies and limit else format_value(limit)
        if self.sign > 0:
            return LimitText(name, text, f"1/({text} - {name})")
        return LimitText(name, text, f"1/({name} - {text})" if limit else f"1/{name}")


@dataclass(frozen=True, eq=False)
class ArrayDirection(Direction):
    """An array follows `limit` + `offsets` exp(-`rates` position), entry by entry."""

    name: str
    limit: np.ndarray
    offsets: np.ndarray
    rates: np.ndarray
    text: LimitText

    @property
    def _leading_index(self) -> int:
        """The flat index of the entry that defines the size."""
        return int(np.argmax(np.abs(self.offsets) * (self.rates == self.rates.max())))

    def compute_value(self, space: Space, point: Point, position: float, is_exact: bool) -> Any:
        convert: Any = to_fraction if is_exact else float
        entries = [
            convert(limit) + convert(offset) * _compute_exp(-rate * position, is_exact) if offset else convert(limit)
            for limit, offset, rate in zip(self.limit.flat, self.offsets.flat, self.rates.flat, strict=True)
        ]
        value = np.array(entries, object if is_exact else float)
        if isinstance(space.domains[self.name], Simplex) and abs(value.sum() - 1) > CONSTRAINT_TOLERANCE / 2:
            value = value / value.sum()
        return value.reshape(self.limit.shape)

    def _get_distance(self, values: Values) -> Fraction:
        index = self._leading_index
        return abs(to_fraction(values[self.name].item(index)) - to_fraction(self.limit.item(index)))

    def compute_size(self, space: Space, point: Point) -> Fraction:
        distance = self._get_distance(space.decode_point(point) or {self.name: self.limit})
        return abs(to_fraction(self.offsets.item(self._leading_index))) / distance if distance else Fraction(0)

    def get_float_position(self, evaluator: ClaimEvaluator, point: Point) -> float:
        has_nonzero_limit = bool(self.limit[self.offsets != 0].any())
        return math.log(GROWTH_CONFIG.max_inverse_distances[evaluator.claim.takes_rng or has_nonzero_limit])

    def get_plotted_value(self, point: Point) -> Number:
        distance = self._get_distance(point.pins)
        return distance if point.pins[self.name].dtype.hasobject else to_saturated_float(distance)

    def describe_limit(self, space: Space, point: Point) -> LimitText:
        return self.text
