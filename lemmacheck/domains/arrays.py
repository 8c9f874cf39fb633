"""Domains of vectors and matrices."""

import math
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from lemmacheck.domains.base import EMPTY, SCALE_COLUMN, Columns, Domain, Values
from lemmacheck.domains.point import to_hashable
from lemmacheck.domains.ranges import Bound, Range
from lemmacheck.domains.rules import format_rule

type Size = int | str | Callable[..., int]

CONSTRAINT_TOLERANCE = 1e-12  # the relative error allowed in an exact constraint, such as a sum of 1


def _coerce_array(value: Any) -> Any:
    try:
        return np.array(value, dtype=float)
    except TypeError, ValueError:
        return value


@dataclass(frozen=True)
class Box(Range):
    """Arrays whose entries all lie in one range."""

    axes: tuple[Size, ...] = ()

    def __str__(self) -> str:
        noun = "vectors of length" if len(self.axes) == 1 else "matrices"
        return f"{noun} {' × '.join(map(format_rule, self.axes))} with entries in {self.format_interval()}"

    @property
    def sizes(self) -> tuple[Size, ...]:
        return self.axes

    def __post_init__(self) -> None:
        object.__setattr__(self, "is_scaled", self.is_unbounded)

    def decode(self, coordinates: np.ndarray, columns: Columns) -> Sequence[Any]:
        if not self.dependencies and not self.is_scaled:
            return list(self.map_coordinates(coordinates, self.get_row_map(columns)))
        row_shape = (-1,) + (1,) * len(self.axes)
        bounds = self.get_row_bounds(columns)
        low, high = (np.reshape(bound, row_shape) if self.dependencies else bound for bound in bounds)
        if self.is_scaled:
            scale = np.reshape(columns[SCALE_COLUMN], row_shape)
            origin = np.minimum(np.maximum(0.0, low), high)
            low, high = np.maximum(low, origin - scale), np.minimum(high, origin + scale)
        entries = self.map_coordinates(coordinates, self.create_map(low, high))
        return [EMPTY if np.isnan(row).any() else row for row in entries] if self.dependencies else list(entries)

    def contains(self, value: Any, values: Values) -> bool:
        return isinstance(value, np.ndarray) and value.ndim == len(self.axes) and super().contains(value, values)

    def coerce_value(self, value: Any) -> Any:
        return _coerce_array(value)


@dataclass(frozen=True)
class Structured(Domain):
    """Arrays with a constraint that couples their entries."""

    size: Size
    noun = ""
    axis_count = 1

    def __str__(self) -> str:
        return f"{self.noun} {' × '.join(map(format_rule, self.sizes))}"

    @property
    def is_signed(self) -> bool:
        return True

    @property
    def sizes(self) -> tuple[Size, ...]:
        return (self.size,) * self.axis_count

    def get_key(self, coordinates: np.ndarray, value: Any) -> Hashable:
        return to_hashable(value)  # decoding normalizes or symmetrizes, so many coordinates give one array

    def contains(self, value: Any, values: Values) -> bool:
        has_shape = isinstance(value, np.ndarray) and value.ndim == self.axis_count and len(set(value.shape)) == 1
        return has_shape and bool((abs(value) < math.inf).all() and self.satisfies_constraint(value))

    def satisfies_constraint(self, value: np.ndarray) -> bool:
        raise NotImplementedError

    def coerce_value(self, value: Any) -> Any:
        return _coerce_array(value)


class Symmetric(Structured):
    noun, axis_count, is_scaled = "symmetric matrices", 2, True

    def decode(self, coordinates: np.ndarray, columns: Columns) -> Sequence[Any]:
        return list(self.decode_unscaled(coordinates) * np.reshape(columns[SCALE_COLUMN], (-1, 1, 1)))

    def decode_unscaled(self, coordinates: np.ndarray) -> np.ndarray:
        return (coordinates + coordinates.mT) / 2

    def satisfies_constraint(self, value: np.ndarray) -> bool:
        return np.array_equal(value, value.T)


class Semidefinite(Symmetric):
    noun = "positive semidefinite matrices"

    def decode_unscaled(self, coordinates: np.ndarray) -> np.ndarray:
        return super().decode_unscaled(coordinates @ coordinates.mT)

    def satisfies_constraint(self, value: np.ndarray) -> bool:
        if value.dtype.hasobject:  # its entries may be beyond the range of floats
            value = (value / (abs(value).max() or 1)).astype(float)
        return super().satisfies_constraint(value) and np.linalg.eigvalsh(value)[0] >= -1e-15 * np.abs(value).sum()


def _normalize_max_norm(coordinates: np.ndarray) -> np.ndarray:
    """Scale each row of `coordinates` to maximum norm 1. A row of zeros becomes a row of ones."""
    largest = np.abs(coordinates).max(axis=1, keepdims=True)
    return np.divide(coordinates, largest, out=np.ones_like(coordinates), where=largest > 0)


class Sphere(Structured):
    noun = "unit vectors of length"

    def decode(self, coordinates: np.ndarray, columns: Columns) -> Sequence[Any]:
        rows = _normalize_max_norm(coordinates)
        return list(rows / np.linalg.norm(rows, axis=1, keepdims=True))

    def satisfies_constraint(self, value: np.ndarray) -> bool:
        return math.isclose(value @ value, 1, rel_tol=CONSTRAINT_TOLERANCE)


@dataclass(frozen=True)
class Simplex(Structured):
    exclude_min: bool = False
    noun = "probability vectors of length"

    def __str__(self) -> str:
        return "positive " * self.exclude_min + super().__str__()

    @property
    def is_signed(self) -> bool:
        return False

    def decode(self, coordinates: np.ndarray, columns: Columns) -> Sequence[Any]:
        rows = np.maximum(_normalize_max_norm(coordinates), CONSTRAINT_TOLERANCE * self.exclude_min)
        return list(rows / rows.sum(axis=1, keepdims=True))

    def satisfies_constraint(self, value: np.ndarray) -> bool:
        has_valid_sign = value.min() > 0 if self.exclude_min else value.min() >= 0
        return has_valid_sign and math.isclose(value.sum(), 1, rel_tol=CONSTRAINT_TOLERANCE)


def vectors(
    n: Size, low: Bound = None, high: Bound = None, exclude_min: bool = False, exclude_max: bool = False
) -> Domain:
    """Vectors of length `n`, a number or the name of a parameter, with entries from `low` to `high`."""
    return Box(low, high, exclude_min, exclude_max, axes=(n,))


def matrices(
    m: Size, n: Size, low: Bound = None, high: Bound = None, exclude_min: bool = False, exclude_max: bool = False
) -> Domain:
    """Matrices of `m` rows and `n` columns, with entries from `low` to `high`."""
    return Box(low, high, exclude_min, exclude_max, axes=(m, n))


def symmetric(n: Size) -> Domain:
    """Symmetric `n` by `n` matrices."""
    return Symmetric(n)


def psd(n: Size) -> Domain:
    """Positive semidefinite `n` by `n` matrices, singular ones included."""
    return Semidefinite(n)


def simplex(n: Size, exclude_min: bool = False) -> Domain:
    """Probability vectors of length `n`; with `exclude_min`, positive ones only."""
    return Simplex(n, exclude_min)


def sphere(n: Size) -> Domain:
    """Vectors of length `n` and Euclidean norm 1."""
    return Sphere(n)
