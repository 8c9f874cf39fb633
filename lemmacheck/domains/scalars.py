"""Domains of single values."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from numbers import Real
from typing import Any, Self

import numpy as np

from lemmacheck.domains.base import EMPTY, Columns, Domain, Values
from lemmacheck.domains.exact_numbers import (
    MAX_FLOAT,
    Number,
    is_infinite,
    requires_exact_arithmetic,
    to_saturated_float,
)
from lemmacheck.domains.ranges import Bound, CoordinateMap, Range
from lemmacheck.domains.serialization import format_value
from lemmacheck.errors import ClaimError

_FLOAT_BITS = 52
_GRID_SIZE = 64  # coordinates that are decoded at once, to invert the decoding
_MAX_FLOAT_DECODED_BOUND = 2**44  # up to this magnitude, floats resolve the coordinate cell of each integer
_HASH_MULTIPLIER = 0x9E3779B97F4A7C15


def _get_cell_midpoints(count: int) -> np.ndarray:
    return (np.arange(count) + 0.5) / max(count, 1)


def _compute_exponential_offset(step: float, max_offset: int) -> int:
    """Return an integer from 0 to `max_offset` whose logarithm grows with `step`, from 0 to 1."""
    if step >= 1:
        return max_offset
    exponent = math.log2(max_offset) * step**2
    shift = max(0, int(exponent) - _FLOAT_BITS)
    mantissa = int(2 ** (exponent - shift))
    # The bits that a float lacks are pseudorandom, since zeros would make every large integer even.
    return min(max_offset, (mantissa << shift) + (mantissa * _HASH_MULTIPLIER >> _FLOAT_BITS) % (1 << shift) - 1)


class _ScalarRange(Range):
    """Decodes in floats, or row by row in exact arithmetic where floats cannot represent the bounds."""

    def _get_direction(self, coordinate: float, low: Number, high: Number) -> tuple[Any, Any]:
        """Return the number at coordinate 0, and the bound toward which `coordinate` moves from it."""
        if self.is_signed:
            return min(max(0, low), high), low if coordinate < 0 else high
        is_descending = is_infinite(low) if self.dependencies else low < high <= 0
        return (high, low) if is_descending else (low, high)


class Reals(_ScalarRange):
    def __str__(self) -> str:
        return f"reals in {self.format_interval()}"

    def decode(self, coordinates: np.ndarray, columns: Columns) -> Sequence[Any]:
        numbers = self.map_coordinates(coordinates, self.get_row_map(columns)).tolist()
        for index, row in enumerate(self.iter_dependency_rows(columns)):
            if row is not None and any(map(requires_exact_arithmetic, row.values())):
                numbers[index] = self._decode_exactly(coordinates.item(index), row)
        return [x if x == x else EMPTY for x in numbers]

    def _decode_exactly(self, coordinate: float, values: Values) -> Any:
        low, high = (bound if is_infinite(bound) else Fraction(bound) for bound in self.get_exact_bounds(values))
        origin, target = self._get_direction(coordinate, low, high)
        is_unbounded = is_infinite(low) or is_infinite(high)
        gap = Fraction(self.exclusive_gap) * (1 if is_unbounded else high - low)
        if is_infinite(target):
            number = origin + Fraction(math.copysign(math.expm1(math.log1p(self.search_limit) * coordinate**2), target))
        else:
            number = origin + Fraction(abs(coordinate)) * (target - origin)
        number = max(number, low + gap) if self.exclude_min and not is_infinite(low) else number
        number = min(number, high - gap) if self.exclude_max and not is_infinite(high) else number
        return number if self.contains(number, values) else EMPTY

    def contains(self, value: Any, values: Values) -> bool:
        return isinstance(value, Real) and super().contains(value, values)

    def coerce_value(self, value: Any) -> Any:
        if requires_exact_arithmetic(value) and value and not 1 / MAX_FLOAT < abs(value) <= MAX_FLOAT:
            return Fraction(value)
        return float(value) if isinstance(value, Real) else value


class Integers(_ScalarRange):
    is_discrete = True

    def __str__(self) -> str:
        return f"integers in {self.format_interval()}"

    def create_map(self, low: Any, high: Any, overshoot: float = 1.0) -> CoordinateMap:
        # The overshoot gives the last integer a coordinate cell as wide as the others.
        return super().create_map(np.ceil(low), np.floor(high), overshoot)

    def decode(self, coordinates: np.ndarray, columns: Columns) -> Sequence[Any]:
        mapping = self.get_row_map(columns)
        magnitudes = np.abs([mapping.origin, mapping.negative_target, mapping.positive_target])
        if ((magnitudes > _MAX_FLOAT_DECODED_BOUND) & (magnitudes < np.inf)).any():
            rows = self.iter_dependency_rows(columns) if self.dependencies else [{}] * len(coordinates)
            pairs = zip(coordinates.tolist(), rows, strict=True)
            return [EMPTY if row is None else self._decode_exactly(coordinate, row) for coordinate, row in pairs]
        offsets = self.map_coordinates(coordinates, mapping) - mapping.origin
        numbers = mapping.origin + np.trunc(offsets + np.copysign(1e-9, offsets))
        return [int(x) if x == x else EMPTY for x in numbers.tolist()]

    def get_integer_bounds(self, values: Values) -> tuple[Any, Any]:
        """Return the minimum and maximum member at the parameter `values`. Each is an integer, or infinite."""
        low, high = self.get_exact_bounds(values)
        return low if is_infinite(low) else math.ceil(low), high if is_infinite(high) else math.floor(high)

    def _decode_exactly(self, coordinate: float, values: Values) -> Any:
        low, high = self.get_integer_bounds(values)
        if low > high:
            return EMPTY
        origin, target = self._get_direction(coordinate, low, high)
        if is_infinite(target):
            offset = int(math.expm1(math.log1p(self.search_limit) * coordinate**2) + 1e-9)
        elif (max_offset := abs(target - origin)) >> _FLOAT_BITS:
            offset = _compute_exponential_offset(abs(coordinate), max_offset)
        else:
            offset = min(max_offset, int(abs(coordinate) * (max_offset + 1) + 1e-9))
        return origin + (offset if target > origin else -offset)

    def find_coordinate(self, number: int, values: Values) -> float:
        """Return a coordinate that decodes to `number` at the parameter `values`, or else to a member near it."""
        low, high = -1.0 * self.is_signed, 1.0
        columns = {name: [values[name]] * _GRID_SIZE for name in self.dependencies}
        while True:
            grid = np.linspace(low, high, _GRID_SIZE)
            offsets = [member - number for member in self.decode(grid, columns)]
            index = min(range(_GRID_SIZE), key=lambda index: abs(offsets[index]))
            if not offsets[index] or (offsets[0] > 0) == (offsets[-1] > 0) or high - low < 2.0**-_FLOAT_BITS:
                return float(grid[index])
            index = [(offset > 0) == (offsets[0] > 0) for offset in offsets].index(False)
            low, high = grid[index - 1], grid[index]

    def enumerate_coordinates(self, values: Values, limit: int) -> np.ndarray | None:
        low, high = self.get_integer_bounds(values)
        if is_infinite(low) or is_infinite(high) or high - low >= limit:
            return None
        if not self.is_signed or low > high:
            return _get_cell_midpoints(max(0, high - low + 1))
        origin = min(max(0, low), high)
        steps = np.arange(low - origin, high - origin + 1)
        return np.where(steps < 0, (steps - 0.5) / (1 - steps[0]), (steps + 0.5) / (1 + steps[-1]))

    def contains(self, value: Any, values: Values) -> bool:
        return isinstance(value, int) and super().contains(value, values)

    def coerce_value(self, value: Any) -> Any:
        is_integral = (
            isinstance(value, Real) and math.isfinite(to_saturated_float(value)) and value == math.floor(value)
        )
        return math.floor(value) if is_integral else value


class Scale(Reals):
    """The factor of an unbounded array. It is 1 at coordinate 0."""

    @property
    def is_signed(self) -> bool:
        return True

    def decode(self, coordinates: np.ndarray, columns: Columns) -> Sequence[Any]:
        return (self.search_limit ** (coordinates * np.abs(coordinates))).tolist()


@dataclass(frozen=True)
class Choice(Domain):
    options: tuple[Any, ...]
    is_discrete = True

    def __str__(self) -> str:
        return "one of " + ", ".join(map(format_value, self.options))

    def fit_coordinates(self, values: Values) -> Self:
        if not self.options:
            raise ClaimError("choice() needs at least one value")
        return self

    def get_index(self, coordinate: Any) -> int:
        """Return the index of the option at `coordinate`."""
        return min(int(coordinate * len(self.options)), len(self.options) - 1)

    def get_coordinate(self, index: int) -> float:
        """Return the midpoint of the coordinates that decode to option `index`."""
        return (index + 0.5) / len(self.options)

    def decode(self, coordinates: np.ndarray, columns: Columns) -> Sequence[Any]:
        return [self.options[self.get_index(coordinate)] for coordinate in coordinates.tolist()]

    def enumerate_coordinates(self, values: Values, limit: int) -> np.ndarray | None:
        return _get_cell_midpoints(len(self.options)) if len(self.options) <= limit else None

    def get_key(self, coordinates: np.ndarray, value: Any) -> Hashable:
        return self.get_index(coordinates)

    def contains(self, value: Any, values: Values) -> bool:
        return any(value is option for option in self.options)

    def coerce_value(self, value: Any) -> Any:
        """Return the option that equals `value`, or that reports display as `value`."""
        for option in self.options:
            if np.array_equal(option, value) or (isinstance(value, str) and format_value(option) == value):
                return option
        return value


@dataclass(frozen=True)
class Constant(Domain):
    is_small: bool
    depends_on: tuple[str, ...]

    def __str__(self) -> str:
        text = "some constant, small enough" if self.is_small else "some constant, large enough"
        return text + (f", that may depend on {', '.join(self.depends_on)}" if self.depends_on else "")

    def get_value(self, constant_scale: float) -> float:
        """Return `constant_scale` for a large constant, and its inverse for a small one."""
        if not self.is_small:
            return constant_scale
        return 1 / constant_scale if constant_scale else math.inf

    def contains(self, value: Any, values: Values) -> bool:
        return isinstance(value, Real) and 0 <= to_saturated_float(value) < math.inf


def integers(low: Bound, high: Bound) -> Domain:
    """Integers from `low` to `high`, inclusive. None means unbounded."""
    return Integers(low, high)


def reals(low: Bound, high: Bound, exclude_min: bool = False, exclude_max: bool = False) -> Domain:
    """Real numbers from `low` to `high`. None means unbounded; `exclude_min` and `exclude_max` exclude a bound."""
    return Reals(low, high, exclude_min, exclude_max)


def choice(*values: Any) -> Domain:
    """One of `values`, of which the first counts as the simplest."""
    return Choice(values)


def constant(small: bool = False, depends_on: Sequence[str] = ()) -> Domain:
    """An unnamed constant: the claim holds once it is large enough, or with `small` once it is small enough.

    The constant may depend on the parameters named in `depends_on`.
    """
    return Constant(small, (depends_on,) if isinstance(depends_on, str) else tuple(depends_on))
