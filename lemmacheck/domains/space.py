"""The parameter space of a claim: all of its domains, and the conversion between points and values."""

import graphlib
import math
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import cached_property, lru_cache
from numbers import Integral
from typing import Any

import numpy as np

from lemmacheck.domains.base import EMPTY, SCALE_COLUMN, Domain, Fixed, Values
from lemmacheck.domains.point import Point
from lemmacheck.domains.ranges import Range
from lemmacheck.domains.rules import evaluate_rule, get_rule_parameters
from lemmacheck.domains.scalars import Constant, Integers, Scale
from lemmacheck.errors import ClaimError

MAX_ARRAY_ENTRIES = 10**6  # in one array parameter
_TYPICAL_COORDINATE = 0.3  # at which dependencies are decoded, to choose the coordinate range of a domain


def get_scale_name(name: str) -> str:
    """Return the name of the implicit parameter that scales the unbounded array `name`."""
    return f"|{name}|"


def require_parameters(names: Iterable[str], known_names: Iterable[str], referrer: str) -> None:
    """Raise a ClaimError that names `referrer` if one of `names` is not among `known_names`."""
    known_names = list(known_names)
    for name in names:
        if name not in known_names:
            matches = get_close_matches(name, known_names, 1)
            remedy = f"declare it, as in claim(..., {name}=integers(1, 8))"
            remedy = f"did you mean {matches[0]!r}?" if matches else remedy
            raise ClaimError(f"{referrer} names {name!r}, which is not a parameter of the claim; {remedy}")


def compute_shape(domain: Domain, values: Values) -> tuple[int, ...]:
    """Return the shape of the coordinates of `domain` at the parameter `values`."""
    shape = tuple(evaluate_rule(size, values) for size in domain.sizes)
    if not all(isinstance(size, int | Integral) and int(size) >= 0 for size in shape):
        raise ClaimError(f"the sizes of {domain} must be non-negative integers, not {shape}")
    if math.prod(shape) > MAX_ARRAY_ENTRIES:
        raise ClaimError(
            f"an array parameter may have {MAX_ARRAY_ENTRIES:,} entries, but {domain} would have shape {shape}"
        )
    return shape


class Space:
    """The free parameters of the `declared` domains, in topological order.

    `search_limits` bounds the distance from the origin of each unbounded parameter, and `exclusive_gap` is the
    minimum relative distance from an exclusive bound.
    """

    def __init__(
        self, declared: Mapping[str, Domain], search_limits: Mapping[str, float], exclusive_gap: float
    ) -> None:
        self.declared = declared
        self.fixed_values = {name: domain.value for name, domain in declared.items() if isinstance(domain, Fixed)}
        self.constants = {name: domain for name, domain in declared.items() if isinstance(domain, Constant)}
        self.dependent_domains = {name: domain for name, domain in declared.items() if domain.dependencies}
        self.integer_names = {name for name, domain in declared.items() if isinstance(domain, Integers)}
        self.has_arrays = any(domain.sizes for domain in declared.values())
        # Cached, since most moves change a single coordinate and NumPy is slow on a single value.
        self.decode_scalar = lru_cache(4096)(self._decode_scalar)
        free = {name: domain for name, domain in declared.items() if not isinstance(domain, Fixed | Constant)}
        dependencies = {name: self._get_free_dependencies(name, domain) for name, domain in free.items()}
        for name in [name for name, domain in free.items() if domain.is_scaled]:
            free[get_scale_name(name)] = Scale(0.0, None, exclude_min=True)
            dependencies[name].append(get_scale_name(name))
            dependencies[get_scale_name(name)] = []
        try:
            order = list(graphlib.TopologicalSorter(dependencies).static_order())
        except graphlib.CycleError as cycle:
            raise ClaimError(f"the domains of {' and '.join(cycle.args[1][1:])} depend on each other") from None

        # Array sizes and their dependencies determine the number of coordinates.
        size_names = {name for domain in free.values() for size in domain.sizes for name in get_rule_parameters(size)}
        for name in reversed(order):
            size_names.update(dependencies[name] if name in size_names else ())
        self.size_names = [name for name in order if name in size_names]
        self.domains: dict[str, Domain] = {}
        typical_values = dict(self.fixed_values)
        for name in order:
            domain = free[name].fit_coordinates(typical_values)
            if isinstance(domain, Range):
                search_limit = search_limits.get(name, domain.search_limit)
                domain = replace(domain, search_limit=search_limit, exclusive_gap=exclusive_gap)
            self.domains[name] = domain
            if not domain.sizes:
                columns = {other: [typical_values.get(other, EMPTY)] for other in domain.dependencies}
                with np.errstate(all="ignore"):
                    value = domain.decode(np.array([_TYPICAL_COORDINATE]), columns)[0]
                typical_values |= {} if value is EMPTY else {name: value}

    def _get_free_dependencies(self, name: str, domain: Domain) -> list[str]:
        names = [*domain.dependencies, *(other for size in domain.sizes for other in get_rule_parameters(size))]
        require_parameters(names, self.declared, f"the domain of {name}")
        for other in names:
            if other in self.constants:
                raise ClaimError(f"the domain of {name} uses the constant {other}; state that premise with assume()")
        return [other for other in names if other not in self.fixed_values]

    def _decode_scalar(self, name: str, coordinate: float) -> Any:
        return self.domains[name].decode(np.array([coordinate]), {})[0]

    @cached_property
    def open_range_names(self) -> list[str]:
        """The scalar parameters whose range is unbounded or has an exclusive bound."""
        return [
            name
            for name, domain in self.domains.items()
            if isinstance(domain, Range)
            and not domain.sizes
            and (domain.is_unbounded or domain.exclude_min or domain.exclude_max)
        ]

    def create_layout(self, point: Point) -> Layout:
        return Layout(self, point)

    def decode_point(self, point: Point) -> dict[str, Any] | None:
        """Return the parameter values at `point`, or None if a domain is empty there."""
        layout = self.create_layout(point)
        return layout.decode(layout.pack(point)[None])[0]

    def compute_key(self, point: Point) -> Hashable | None:
        """Return the canonical coordinates that identify `point`, or None if a domain is empty there."""
        layout = self.create_layout(point)
        vector = layout.pack(point)
        values = layout.decode(vector[None])[0]
        if values is None:
            return None
        coordinates = layout.unpack(vector).coordinates
        keys = [
            domain.get_key(coordinates.get(name, np.zeros(())), values[name])
            for name, domain in self.domains.items()
            if name in values
        ]
        return *keys, *(values.get(name) for name in self.constants)

    def deduplicate_points(self, points: Iterable[Point]) -> list[Point]:
        """Return one of `points` per key, in order of first occurrence, omitting those at which a domain is empty."""
        return list({key: point for point in points if (key := self.compute_key(point)) is not None}.values())

    def contains(self, values: Values) -> bool:
        """Return whether each of `values` is a member of its domain."""
        return all(
            domain.contains(values[name], values)
            and (not domain.sizes or values[name].shape == compute_shape(domain, values))
            for name, domain in self.domains.items()
            if name in self.declared
        )

    def get_constant_pins(self, constant_scale: float) -> dict[str, float]:
        """Return pins that set every large constant to `constant_scale` and every small one to its inverse."""
        return {name: constant.get_value(constant_scale) for name, constant in self.constants.items()}


class Layout:
    """The points of `space` that have the array sizes and pins of `point`, as flat coordinate vectors."""

    def __init__(self, space: Space, point: Point) -> None:
        self.space, self.base_point = space, point
        self.shared_values: dict[str, Any] = {**space.fixed_values, **point.pins}
        for name in space.size_names:
            if name not in self.shared_values:
                domain = space.domains[name]
                columns = {other: [self.shared_values[other]] for other in domain.dependencies}
                coordinates = np.array(point.coordinates.get(name, 0.0), ndmin=1)
                self.shared_values[name] = domain.decode(coordinates, columns)[0]
        self.is_empty = any(value is EMPTY for value in self.shared_values.values())
        self.blocks: dict[str, tuple[slice, tuple[int, ...]]] = {}  # each parameter's slice of a vector, and its shape
        self.width = 0
        for name, domain in space.domains.items():
            if name not in self.shared_values and not self.is_empty:
                shape = compute_shape(domain, self.shared_values) if domain.sizes else ()
                start, self.width = self.width, self.width + math.prod(shape)
                self.blocks[name] = slice(start, self.width), shape

    @property
    def size_key(self) -> Hashable:
        """Equal for layouts whose size parameters are equal."""
        coordinates = self.base_point.coordinates
        return tuple(
            self.space.domains[name].get_key(coordinates.get(name, np.zeros(())), self.shared_values[name])
            for name in self.space.size_names
        )

    def create_mask(self, names: Iterable[str]) -> np.ndarray:
        """Return a mask of the coordinates that belong to the parameters `names`."""
        mask = np.zeros(self.width, bool)
        for name in names:
            mask[self.blocks[name][0]] = True
        return mask

    @cached_property
    def lower_bounds(self) -> np.ndarray:
        """The minimum of each coordinate. The maximum is 1."""
        return np.where(self.create_mask(name for name in self.blocks if self.space.domains[name].is_signed), -1.0, 0.0)

    @cached_property
    def continuous_mask(self) -> np.ndarray:
        """The coordinates of continuous parameters."""
        return self.create_mask(name for name in self.blocks if not self.space.domains[name].is_discrete)

    @cached_property
    def scale_mask(self) -> np.ndarray:
        """The coordinates that scale an unbounded array."""
        return self.create_mask(name for name in self.blocks if name not in self.space.declared)

    @cached_property
    def max_rank(self) -> int:
        """The maximum rank of a matrix parameter, or 0 if there is none."""
        return max((min(shape) for _, shape in self.blocks.values() if len(shape) == 2), default=0)

    def clip_rows(self, vectors: np.ndarray) -> np.ndarray:
        """Return `vectors` with each coordinate clipped to its range."""
        return np.minimum(np.maximum(vectors, self.lower_bounds), 1)  # faster than np.clip on small arrays

    def pack(self, point: Point) -> np.ndarray:
        """Return the coordinate vector of `point`. Arrays of another shape are tiled or truncated."""
        vector = np.zeros(self.width)
        for name, (indices, shape) in self.blocks.items():
            block = point.coordinates.get(name)
            if block is not None and block.size:
                if block.shape != shape:
                    block = block[np.ix_(*(np.arange(new) % old for new, old in zip(shape, block.shape, strict=True)))]
                vector[indices] = block.ravel()
        return vector

    def unpack(self, vector: np.ndarray) -> Point:
        """Return the point with the coordinate `vector`."""
        return self.base_point.with_coordinates(
            {name: vector[indices].reshape(shape).copy() for name, (indices, shape) in self.blocks.items()}
        )

    def decode(self, vectors: np.ndarray) -> list[dict[str, Any] | None]:
        """Return the parameter values for each row of `vectors`, or None where a domain is empty."""
        count = len(vectors)
        if self.is_empty or not count:
            return [None] * count
        columns: dict[str, Sequence[Any]] = {name: [value] * count for name, value in self.shared_values.items()}
        possibly_empty = []
        for name, (indices, shape) in self.blocks.items():
            domain = self.space.domains[name]
            if count == 1 and not shape and not domain.dependencies:
                columns[name] = [self.space.decode_scalar(name, float(vectors[0, indices.start]))]
                possibly_empty += [name] * (columns[name][0] is EMPTY)
                continue
            inputs = {**columns, SCALE_COLUMN: columns[get_scale_name(name)]} if domain.is_scaled else columns
            columns[name] = domain.decode(vectors[:, indices].reshape(count, *shape), inputs)
            if isinstance(domain, Range) and (domain.dependencies or (not shape and columns[name][0] is EMPTY)):
                possibly_empty.append(name)
        rows: list[Any] = [{} for _ in range(count)]
        for name in filter(columns.__contains__, self.space.declared):
            for row, value in zip(rows, columns[name], strict=True):
                row[name] = value
        for name in possibly_empty:
            rows = [None if value is EMPTY else row for row, value in zip(rows, columns[name], strict=True)]
        # A pinned value must still respect the bounds that other parameters impose.
        for name, domain in self.space.dependent_domains.items():
            if name in self.shared_values:
                rows = [row if row is not None and domain.contains(row[name], row) else None for row in rows]
        return rows
