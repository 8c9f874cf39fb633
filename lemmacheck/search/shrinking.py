"""The greedy simplification of a counterexample: small sizes, small integers, few digits and many zeros."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, Protocol

import numpy as np

from lemmacheck.domains.base import Values
from lemmacheck.domains.point import Point
from lemmacheck.domains.scalars import Choice, Integers
from lemmacheck.domains.space import Space, compute_shape
from lemmacheck.search.config import SEARCH_CONFIG


class ShrinkOracle(Protocol):
    @property
    def has_budget(self) -> bool: ...

    def is_violation(self, point: Point, values: Values) -> bool:
        """Return whether `point`, which decodes to `values`, is a counterexample."""


def _iter_rounded(value: Any) -> Iterator[Any]:
    """Yield simpler versions of the float or array `value`, the simplest first."""
    yield value * 0 + 0.0
    largest = np.abs(value).max(initial=0.0)
    if largest > 0:
        yield np.round(value / largest) + 0.0
        for digit_count in SEARCH_CONFIG.shrink_digit_counts:
            yield np.round(value, digit_count - int(np.floor(np.log10(largest)))) + 0.0


def _count_digits(value: Any) -> float:
    """Return the significant digits of `value`. A 0 has none, and a 1 counts less than other one-digit numbers."""
    entries = [abs(x) for x in np.ravel(value).tolist() if x]
    return sum(len(f"{x:.15e}".split("e")[0].rstrip("0")) - 1 + (x != 1) / 2 for x in entries)


def _truncate_array(array: np.ndarray, shape: tuple[int, ...]) -> list[np.ndarray]:
    """Return three subarrays of `array` with `shape`: its first, its last, and its largest rows and columns."""
    first, last, largest = [], [], []
    for axis, (new, old) in enumerate(zip(shape, array.shape, strict=True)):
        norms = np.abs(array).sum(axis=tuple(other for other in range(array.ndim) if other != axis))
        first.append(np.arange(new))
        last.append(np.arange(old - new, old))
        largest.append(np.sort(np.argsort(-norms, kind="stable")[:new]))
    return [array[np.ix_(*indices)] for indices in (first, last, largest)]


class _Shrinker:
    def __init__(self, space: Space, point: Point, oracle: ShrinkOracle) -> None:
        self.space, self.point, self.oracle = space, point, oracle
        self.values: Values = space.decode_point(point) or {}

    def try_change(self, changes: dict[str, Any], coordinates: dict[str, float] | None = None) -> bool:
        """Adopt the values in `changes` and the `coordinates`, if the result is still a counterexample."""
        # All numbers are pinned, so that none changes when its domain does.
        pins = {
            name: self.values[name]
            for name, domain in self.space.domains.items()
            if name in self.values and not isinstance(domain, Choice)
        }
        point = self.point.with_pins(pins | changes).with_coordinates(coordinates or {})
        values = self.space.decode_point(point) if self.oracle.has_budget else None
        if values is None or not self.space.contains(values) or not self.oracle.is_violation(point, values):
            return False
        self.point, self.values = point, values
        return True

    def try_integer(self, name: str, value: int) -> bool:
        """Try `value` for the integer parameter `name`, truncating the arrays whose size it is."""
        if name not in self.space.size_names:
            return self.try_change({name: value})
        values = {**self.values, name: value}
        if not self.space.domains[name].contains(value, values):
            return False
        subarrays = {}
        for array_name, domain in self.space.domains.items():
            if domain.sizes:
                shape = compute_shape(domain, values)
                if any(new > old for new, old in zip(shape, self.values[array_name].shape, strict=True)):
                    return False
                subarrays[array_name] = _truncate_array(self.values[array_name], shape)
        return any(
            self.try_change({name: value} | {array_name: options[index] for array_name, options in subarrays.items()})
            for index in range(3)
        )

    def shrink_integer(self, name: str, domain: Integers) -> None:
        low, high = domain.get_integer_bounds(self.values)
        target = min(max(0, low), high)
        sign = 1 if self.values[name] > target else -1
        for value in range(target, self.values[name], sign)[: SEARCH_CONFIG.shrink_integer_count]:
            if self.try_integer(name, value):
                return
        if abs(self.values[name] - target) > SEARCH_CONFIG.max_bisected_integer:
            return self.shrink_large_integer(name, target, sign)
        step = abs(self.values[name] - target) // 2
        while step:
            if abs(self.values[name] - target) < step or not self.try_integer(name, self.values[name] - sign * step):
                step //= 2

    def shrink_large_integer(self, name: str, target: int, sign: int) -> None:
        """Bisect for the nearest power of ten beyond `target`, in the direction `sign`, that is a counterexample."""
        base = target if abs(target) > SEARCH_CONFIG.max_bisected_integer else 0
        low, high = 0, math.ceil(math.log10(abs(self.values[name] - base) or 1))
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (low, middle) if self.try_integer(name, base + sign * 10**middle) else (middle, high)

    def shrink_reals(self, name: str) -> None:
        def round_value(value: Any, to_parameter: Callable[[Any], Any]) -> None:
            for rounded in _iter_rounded(value):
                if _count_digits(rounded) < _count_digits(value) and self.try_change({name: to_parameter(rounded)}):
                    return

        def replace_entry(index: tuple[int, ...], entry: float) -> np.ndarray:
            array = self.values[name].copy()
            array[index] = entry
            return array

        if not isinstance(self.values[name], np.ndarray):
            return round_value(self.values[name], float)
        round_value(self.values[name], np.array)
        for index in list(np.ndindex(self.values[name].shape))[: SEARCH_CONFIG.shrink_entry_count]:
            round_value(self.values[name][index], partial(replace_entry, index))

    def shrink_choice(self, name: str, domain: Choice) -> None:
        for index in range(domain.get_index(self.point.coordinates.get(name, 0.0))):
            if self.try_change({}, {name: domain.get_coordinate(index)}):
                return


def shrink_point(space: Space, point: Point, oracle: ShrinkOracle) -> Point:
    """Simplify `point` in `space`, discrete values first, and return the last point that `oracle` accepts."""
    shrinker = _Shrinker(space, point, oracle)
    domains = {name: domain for name, domain in space.domains.items() if name in shrinker.values}
    for _ in range(SEARCH_CONFIG.shrink_pass_count):
        for name, domain in sorted(domains.items(), key=lambda item: not item[1].is_discrete):
            if isinstance(domain, Integers):
                shrinker.shrink_integer(name, domain)
            elif isinstance(domain, Choice):
                shrinker.shrink_choice(name, domain)
            elif isinstance(value := shrinker.values[name], float | np.ndarray) and np.asarray(value).dtype != object:
                shrinker.shrink_reals(name)
    return shrinker.point
