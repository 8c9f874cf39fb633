"""The values of the discrete parameters of a space, in order of their distance from the simplest value."""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from lemmacheck.domains.base import Values
from lemmacheck.domains.exact_numbers import is_infinite
from lemmacheck.domains.point import Point
from lemmacheck.domains.scalars import Choice, Integers
from lemmacheck.domains.space import Space

type LatticeRow = tuple[Any, ...] | None  # None represents no point, only the work of evaluating dependent bounds


def list_lattice_names(space: Space) -> list[str]:
    """Return the integer and choice parameters of `space` that can vary while all others keep their values."""
    names: list[str] = []
    held_dependencies = set(space.size_names)
    for name, domain in reversed(space.domains.items()):
        if isinstance(domain, Integers | Choice) and name not in held_dependencies:
            names.insert(0, name)
        else:
            held_dependencies.update(domain.dependencies)
    return names


class Lattice:
    """The points of `space` that differ from `base_point` only in the parameters of `list_lattice_names`."""

    def __init__(self, space: Space, base_point: Point) -> None:
        self._space, self._base_point = space, base_point
        names = list_lattice_names(space)
        self._held_values = dict(space.fixed_values)
        if len(names) < len(space.domains):
            self._held_values |= {k: v for k, v in (space.decode_point(base_point) or {}).items() if k not in names}
        dependencies = {other for name in names for other in space.domains[name].dependencies}
        self._parent_names = [name for name in names if name in dependencies]
        self._leaf_names = [name for name in names if name not in dependencies]
        self.names = self._parent_names + self._leaf_names  # of the entries of a row
        self._is_truncated = False  # whether the current radius omits a member
        self.is_complete = len(names) == len(space.domains)  # valid once `iter_rows` is exhausted

    def _list_members(self, name: str, values: Values, start: int, stop: int) -> Sequence[Any]:
        """Return the members of the domain of `name` at distances from `start` to below `stop` from its simplest."""
        domain = self._space.domains[name]
        if isinstance(domain, Choice):
            self._is_truncated |= stop < len(domain.options)
            return domain.options[start:stop]
        assert isinstance(domain, Integers)
        low, high = domain.get_integer_bounds(values)
        if low > high:
            return ()
        origin, limit = min(max(0, low), high), int(domain.search_limit)
        self.is_complete &= not (is_infinite(low) or is_infinite(high))
        low, high = origin - limit if is_infinite(low) else low, origin + limit if is_infinite(high) else high
        self._is_truncated |= low <= origin - stop or origin + stop <= high
        above = range(origin + start, min(origin + stop, high + 1))
        below = range(origin - max(start, 1), max(origin - stop, low - 1), -1)
        return [*above, *below] if above and below else above or below

    def _iter_blocks(
        self, parents: tuple[Any, ...], values: Values, inner_radius: int, radius: int
    ) -> Iterator[Iterator[LatticeRow]]:
        """Yield the rows that begin with `parents` and lie within `radius`, but not within `inner_radius`."""
        if len(parents) < len(self._parent_names):
            name = self._parent_names[len(parents)]
            for start, stop, next_inner_radius in ((0, inner_radius, inner_radius), (inner_radius, radius, 0)):
                for member in self._list_members(name, values, start, stop) if start < stop else ():
                    yield iter((None,))
                    yield from self._iter_blocks(
                        (*parents, member), {**values, name: member}, next_inner_radius, radius
                    )
            return
        prefix: list[Sequence[Any]] = [(member,) for member in parents]
        suffix = [self._list_members(name, values, 0, radius) for name in self._leaf_names]
        if not inner_radius:
            yield itertools.product(*prefix, *suffix)
            return
        for index, name in enumerate(self._leaf_names):  # the first leaf that lies outside `inner_radius`
            yield itertools.product(
                *prefix, self._list_members(name, values, inner_radius, radius), *suffix[index + 1 :]
            )
            prefix.append(self._list_members(name, values, 0, inner_radius))

    def _iter_shells(self) -> Iterator[Iterator[LatticeRow]]:
        inner_radius, radius, growth = 0, 1, 2 ** (1 / max(1, len(self.names)))  # each shell doubles the volume
        while True:
            self._is_truncated = False
            yield from self._iter_blocks((), self._held_values, inner_radius, radius)
            if not self._is_truncated:
                return
            inner_radius, radius = radius, math.ceil(radius * growth)

    def iter_rows(self) -> Iterator[LatticeRow]:
        """Yield each point once, the simplest first. An unbounded parameter ends at its search limit."""
        return itertools.chain.from_iterable(self._iter_shells())

    def decode_rows(self, rows: Sequence[tuple[Any, ...]]) -> list[dict[str, Any] | None]:
        """Return the parameter values for each of `rows`, or None where a fixed value is outside its domain."""
        names, held_values = self.names, self._held_values
        decoded: list[Any] = [dict(zip(names, row), **held_values) for row in rows]  # noqa: B905
        for name, value in held_values.items():
            for values in decoded if isinstance(value, np.ndarray) else ():
                values[name] = value.copy()  # a claim may modify its arrays
        for name, domain in self._space.dependent_domains.items():
            if name in self._space.fixed_values:
                decoded = [values if values and domain.contains(values[name], values) else None for values in decoded]
        return decoded

    def create_point(self, row: tuple[Any, ...]) -> Point:
        point = self._base_point
        for name, value in zip(self.names, row, strict=True):
            if isinstance(domain := self._space.domains[name], Choice):
                index = [option is value for option in domain.options].index(True)
                point = point.with_coordinates({name: domain.get_coordinate(index)})
            else:
                point = point.with_pins({name: value})
        return point
