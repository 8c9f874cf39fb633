"""Matrices of `Exact`: their conversion to flint and to floats, products, and stacks."""

import math
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from flint import acb, acb_mat, arb, arb_mat, ctx, fmpq, fmpq_mat

from lemmacheck.evaluation.exact.context import CONTEXT, UnsupportedError
from lemmacheck.evaluation.exact.conversion import to_exact_array, to_real_type
from lemmacheck.evaluation.exact.number import Exact
from lemmacheck.evaluation.exact.scalars import ONE, ZERO, Scalar, normalize_scalar, to_ball

HALF = Exact(fmpq(1, 2))
SHORT_NUMBER_BITS = 2048  # up to this length, the cost of a call into flint exceeds that of its arithmetic
MAX_FLOAT_MAGNITUDE = 1e150  # entries are clipped to it, so that their squares are finite floats


def charge_arithmetic(operation_count: float, bit_count: int = 0) -> None:
    """Charge `operation_count` operations on numbers of `bit_count` bits, or else of the working precision."""
    CONTEXT.charge(operation_count * max(1, (bit_count or ctx.prec) / SHORT_NUMBER_BITS) ** 1.4)


def to_real_array(x: Any) -> np.ndarray:
    """Like `to_exact_array`, but no entry has an integer type."""
    array = to_exact_array(x)
    return build_array((to_real_type(entry.value) for entry in array.flat), array.shape)


def build_array(scalars: Iterable[Scalar], shape: int | tuple[int, ...] = -1) -> np.ndarray:
    return np.array([Exact(normalize_scalar(scalar)) for scalar in scalars], object).reshape(shape)


def build_zeros(*shape: int) -> np.ndarray:
    CONTEXT.charge(math.prod(shape) / 4)
    return np.full(shape, Exact(ZERO), object)


def build_identity(size: int) -> np.ndarray:
    identity = build_zeros(size, size)
    np.fill_diagonal(identity, Exact(ONE))
    return identity


def is_rational(array: np.ndarray) -> bool:
    return all(type(entry.value) is fmpq or type(entry.value) is int for entry in array.flat)


def is_complex(array: np.ndarray) -> bool:
    return any(type(entry.value) is acb for entry in array.flat)


def require_finite(array: np.ndarray) -> None:
    if any(type(entry.value) is float for entry in array.flat):
        raise UnsupportedError("an array has an infinite or NaN entry")


def require_square(matrix: np.ndarray) -> int:
    """Return the size of the square `matrix`."""
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1]:
        raise np.linalg.LinAlgError(f"expected a square matrix, got shape {matrix.shape}")
    return len(matrix)


def to_flint(matrix: np.ndarray, *other_operands: np.ndarray) -> Any:
    """Return `matrix` in the narrowest flint type that holds both it and `other_operands`."""
    operands = (matrix, *other_operands)
    if not all(map(is_rational, operands)):
        return to_ball_matrix(matrix, any(map(is_complex, operands)))
    CONTEXT.charge(matrix.size)
    return fmpq_mat(len(matrix), matrix.shape[1], [entry.value for entry in matrix.flat])


def to_ball_matrix(matrix: np.ndarray, has_complex_type: bool = False) -> Any:
    require_finite(matrix)
    CONTEXT.charge(matrix.size)
    matrix_type: Any = acb_mat if has_complex_type or is_complex(matrix) else arb_mat
    return matrix_type(*matrix.shape, [entry.value for entry in matrix.flat])


def from_flint(matrix: Any) -> np.ndarray:
    return build_array(matrix.entries(), (matrix.nrows(), matrix.ncols()))


def count_entry_bits(matrix: Any) -> int:
    """Return the length of the numbers with which flint computes on its `matrix`."""
    if type(matrix) is not fmpq_mat:
        return ctx.prec
    numerators, denominator = matrix.numer_denom()
    return max(1, *(entry.bit_length() for entry in [denominator, *numerators.entries()]))


def charge_elimination(matrix: Any, operations_per_step: float = 0.2) -> None:
    """Charge a cubic algorithm on the flint `matrix`, in which rationals grow to the length of a minor."""
    size, length = sorted((matrix.nrows(), matrix.ncols()))
    growth_factor = size if type(matrix) is fmpq_mat else 1
    charge_arithmetic(10 + operations_per_step * size**2 * length, count_entry_bits(matrix) * growth_factor)


def to_float_array(array: np.ndarray) -> np.ndarray:
    """Return the midpoints of `array`. They serve only to choose among results that are equally valid."""
    CONTEXT.charge(array.size)
    midpoints = np.array([complex(to_ball(entry.value)) for entry in array.flat], complex)
    clipped = midpoints.view(float).clip(-MAX_FLOAT_MAGNITUDE, MAX_FLOAT_MAGNITUDE).view(complex).reshape(array.shape)
    return clipped if is_complex(array) else clipped.real


def get_real_part(array: np.ndarray) -> np.ndarray:
    return build_array((entry.real.value for entry in array.flat), array.shape)


def compute_adjoint(matrix: np.ndarray) -> np.ndarray:
    return matrix.conj().T


def compute_squared_magnitude(x: Exact) -> Exact:
    return x.real * x.real + x.imag * x.imag if type(x.value) is acb else x * x


def compute_square_root(x: Exact) -> Exact:
    """Return the square root of `x`, which is known to be nonnegative even if its ball has negative points."""
    if type(x.value) is not arb:
        return x**HALF
    if x.value > 0:
        return Exact(x.value.sqrt())
    return Exact(normalize_scalar(arb(0).union(x.value.abs_upper().sqrt()).nonnegative_part()))


def compute_euclidean_norm(array: np.ndarray) -> Exact:
    charge_arithmetic(10 + 2 * array.size)
    return compute_square_root(sum(map(compute_squared_magnitude, array.flat), Exact(ZERO)))


def multiply_matrices(first: np.ndarray, *others: np.ndarray) -> np.ndarray:
    """Return the product of the 2-d arrays `first` and `others`."""
    product = first
    for factor in others:
        left, right = to_flint(product, factor), to_flint(factor, product)
        charge_arithmetic(5 + product.size * factor.shape[1] / 10, max(map(count_entry_bits, (left, right))))
        product = from_flint(left * right)
    return product


def mirror_triangle(matrix: np.ndarray, is_lower: bool, is_conjugated: bool = True) -> np.ndarray:
    """Return the Hermitian (or symmetric) matrix that one triangle of `matrix` defines."""
    is_kept = np.tri(require_square(matrix), dtype=bool)
    mirrored = np.where(is_kept if is_lower else is_kept.T, matrix, matrix.conj().T if is_conjugated else matrix.T)
    if is_conjugated:
        np.fill_diagonal(mirrored, [entry.real for entry in matrix.diagonal()])
    return mirrored


def map_matrices(function: Callable[..., Any], *stacks: Any) -> Any:
    """Apply `function` to the matrices on the last two axes of `stacks`, and stack its results or their items."""
    arrays = list(map(to_real_array, stacks))
    if any(array.ndim < 2 for array in arrays):
        raise np.linalg.LinAlgError(f"expected at least 2 dimensions, got shapes {[array.shape for array in arrays]}")
    shape = np.broadcast_shapes(*(array.shape[:-2] for array in arrays))
    if not shape:
        return function(*arrays)
    arrays = [np.broadcast_to(array, shape + array.shape[-2:]) for array in arrays]
    results = [function(*(array[index] for array in arrays)) for index in np.ndindex(shape)]

    def stack_results(items: Any) -> np.ndarray:
        return np.array(items).reshape(shape + np.shape(items[0]))

    if isinstance(results[0], tuple):
        return tuple(map(stack_results, zip(*results, strict=True)))
    return stack_results(results)
