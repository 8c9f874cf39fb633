"""Norms of vectors and matrices, and condition numbers."""

import math
from collections.abc import Iterable
from functools import partial, reduce
from typing import Any

import numpy as np

from lemmacheck.evaluation.exact.context import CONTEXT
from lemmacheck.evaluation.exact.conversion import to_exact
from lemmacheck.evaluation.exact.library.elementary import apply_along_axes
from lemmacheck.evaluation.exact.library.elimination import compute_rank, invert_matrix
from lemmacheck.evaluation.exact.library.matrices import (
    charge_arithmetic,
    compute_euclidean_norm,
    map_matrices,
    require_square,
    to_real_array,
)
from lemmacheck.evaluation.exact.library.singular_values import compute_singular_values
from lemmacheck.evaluation.exact.number import Exact
from lemmacheck.evaluation.exact.registry import register_implementation
from lemmacheck.evaluation.exact.scalars import ZERO, select_extreme, to_undefined


def find_extreme(entries: Iterable[Exact], sign: int) -> Exact:
    """Return the maximum of `entries` for `sign` 1, and their minimum for -1."""
    return Exact(reduce(partial(select_extreme, sign=sign), (entry.value for entry in entries)))


def _compute_vector_norm(entries: list[Exact], order: Any) -> Exact:
    vector = np.array(entries, object)
    if order is None or (order := to_exact(order)) == 2:
        return compute_euclidean_norm(vector)
    charge_arithmetic(8 * vector.size)
    magnitudes = list(map(abs, entries))
    if type(order.value) is float:
        return find_extreme(magnitudes, 1 if order > 0 else -1)
    if order == 0:
        return Exact(ZERO + sum(map(bool, magnitudes)))
    if order < 0 and not all(magnitudes):
        return Exact(ZERO)
    return sum((magnitude**order for magnitude in magnitudes), Exact(ZERO)) ** (1 / order)


def _compute_matrix_norm(matrix: np.ndarray, order: Any) -> Exact:
    if order is None or order in ("fro", "f"):
        return compute_euclidean_norm(matrix)
    if order == "nuc":
        return compute_singular_values(matrix).sum()
    if abs(order) == 2:
        return compute_singular_values(matrix)[0 if order > 0 else -1]
    if abs(order) not in (1, math.inf):
        raise ValueError(f"invalid norm order {order} for matrices")
    CONTEXT.charge(2 * matrix.size)
    return find_extreme(abs(matrix).sum(axis=0 if abs(order) == 1 else 1), 1 if order > 0 else -1)


@register_implementation(np.linalg.norm)
def compute_norm(x: Any, ord: Any = None, axis: Any = None, keepdims: bool = False) -> Any:
    x = to_real_array(x)
    axis_count = (1 if ord is None else x.ndim) if axis is None else np.size(axis)
    if axis_count not in (1, 2):
        raise ValueError(f"a norm takes 1 or 2 axes, got {axis_count}")
    if axis_count == 1:
        return compute_vector_norms(x, axis=axis, keepdims=keepdims, ord=ord)
    shape = x.shape if axis is None else [x.shape[index] for index in axis]
    return apply_along_axes(
        lambda entries: _compute_matrix_norm(np.array(entries).reshape(shape), ord), x, axis, keepdims
    )[()]


@register_implementation(np.linalg.vector_norm)
def compute_vector_norms(x: Any, /, *, axis: Any = None, keepdims: bool = False, ord: Any = 2) -> Any:
    return apply_along_axes(partial(_compute_vector_norm, order=ord), to_real_array(x), axis, keepdims)[()]


@register_implementation(np.linalg.matrix_norm)
def compute_matrix_norms(x: Any, /, *, keepdims: bool = False, ord: Any = "fro") -> Any:
    return compute_norm(x, ord, (-2, -1), keepdims)


@register_implementation(np.linalg.cond)
def compute_condition_numbers(x: Any, p: Any = None) -> Any:
    def compute_condition_number(matrix: np.ndarray) -> Exact:
        if p is None or p in (2, -2):
            values = compute_singular_values(matrix)
            numerator, denominator = (values[-1], values[0]) if p == -2 else (values[0], values[-1])
            return numerator / denominator if denominator else Exact(to_undefined(math.inf))
        if compute_rank(matrix) < require_square(matrix):
            return Exact(to_undefined(math.inf))
        return _compute_matrix_norm(matrix, p) * _compute_matrix_norm(invert_matrix(matrix), p)

    return map_matrices(compute_condition_number, x)
