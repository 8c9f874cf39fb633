"""The signatures of `scipy.linalg`."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from scipy import linalg

from lemmacheck.evaluation.exact.context import CONTEXT
from lemmacheck.evaluation.exact.conversion import to_exact, to_exact_array
from lemmacheck.evaluation.exact.library import matrix_functions, numpy_linalg
from lemmacheck.evaluation.exact.library.elimination import compute_cholesky_factor, invert_matrix, solve_system
from lemmacheck.evaluation.exact.library.matrices import (
    HALF,
    build_identity,
    build_zeros,
    compute_adjoint,
    map_matrices,
    mirror_triangle,
    multiply_matrices,
    require_square,
    to_float_array,
    to_real_array,
)
from lemmacheck.evaluation.exact.library.norms import compute_norm
from lemmacheck.evaluation.exact.library.numpy_linalg import restore_integer_type, to_tolerance
from lemmacheck.evaluation.exact.library.singular_values import (
    compute_numerical_rank,
    compute_singular_triplets,
    compute_truncated_inverse,
)
from lemmacheck.evaluation.exact.library.spectra import compute_hermitian_eigenpairs
from lemmacheck.evaluation.exact.number import Exact
from lemmacheck.evaluation.exact.registry import register_implementation
from lemmacheck.evaluation.exact.scalars import ONE, ZERO

# These keywords do not change the mathematical result.
_PERFORMANCE_OPTIONS = frozenset({"check_finite", "overwrite_a", "overwrite_b", "lapack_driver"})


def _register_function[F: Callable[..., Any]](*library_functions: Any) -> Callable[[F], F]:
    def register_function(function: F) -> F:
        @register_implementation(*library_functions)
        def call_function(*arguments: Any, **options: Any) -> Any:
            return function(*arguments, **{name: options[name] for name in options.keys() - _PERFORMANCE_OPTIONS})

        return function

    return register_function


_register_function(linalg.inv)(numpy_linalg.invert_matrices)
_register_function(linalg.det)(numpy_linalg.compute_determinants)
_register_function(linalg.eigvals)(numpy_linalg.compute_eigvals)
_register_function(linalg.eig)(numpy_linalg.compute_eig)
_register_function(linalg.svdvals)(numpy_linalg.compute_svdvals)
_register_function(linalg.norm)(compute_norm)
_register_function(linalg.expm)(lambda A: map_matrices(matrix_functions.compute_matrix_exponential, A))
_register_function(linalg.logm)(lambda A: map_matrices(matrix_functions.compute_matrix_logarithm, A))


@_register_function(linalg.fractional_matrix_power)
def compute_fractional_powers(A: Any, t: Any) -> np.ndarray:
    return map_matrices(partial(matrix_functions.compute_fractional_power, exponent=to_exact(t)), A)


@_register_function(linalg.sqrtm)
def compute_square_roots(A: Any) -> np.ndarray:
    return compute_fractional_powers(A, HALF)


@_register_function(linalg.svd)
def compute_svd(a: Any, full_matrices: bool = True, compute_uv: bool = True) -> Any:
    return numpy_linalg.compute_svd(a, full_matrices, compute_uv)


@_register_function(linalg.cholesky)
def compute_cholesky_factors(a: Any, lower: bool = False) -> np.ndarray:
    return numpy_linalg.compute_cholesky_factors(a, upper=not lower)


@_register_function(linalg.cho_factor)
def compute_cholesky_pair(a: Any, lower: bool = False) -> tuple[np.ndarray, bool]:
    return compute_cholesky_factors(a, lower), lower


@_register_function(linalg.cho_solve)
def solve_with_cholesky_pair(c_and_lower: tuple[Any, bool], b: Any) -> np.ndarray:
    factor, lower = c_and_lower
    return solve_triangular(
        factor, solve_triangular(factor, b, "N" if lower else "C", lower), "C" if lower else "N", lower
    )


@_register_function(linalg.qr)
def compute_qr(a: Any, *, mode: str = "full") -> tuple[np.ndarray, ...]:
    factors = numpy_linalg.compute_qr(a, {"full": "complete", "r": "complete", "economic": "reduced"}[mode])
    return factors[1:] if mode == "r" else factors


@_register_function(linalg.solve)
def solve_systems(a: Any, b: Any, lower: bool = False, *, assume_a: str | None = None) -> np.ndarray:
    if assume_a not in (None, "gen", "general"):
        is_conjugated = {"sym": False, "her": True, "pos": True}[assume_a[:3]]
        a = map_matrices(partial(mirror_triangle, is_lower=lower, is_conjugated=is_conjugated), a)
        if assume_a.startswith("pos"):
            map_matrices(compute_cholesky_factor, a)  # raises unless positive definite
    return numpy_linalg.solve_systems(a, b)


@_register_function(linalg.solve_triangular)
def solve_triangular(a: Any, b: Any, trans: Any = 0, lower: bool = False, unit_diagonal: bool = False) -> np.ndarray:
    is_kept = np.tri(require_square(a := to_real_array(a)), dtype=bool)
    triangle = np.where(is_kept if lower else is_kept.T, a, build_zeros(1))
    if unit_diagonal:
        np.fill_diagonal(triangle, Exact(ONE))
    variants = {"N": triangle, "T": triangle.T, "C": compute_adjoint(triangle)}
    return numpy_linalg.solve_systems(variants[trans if isinstance(trans, str) else "NTC"[trans]], b)


@_register_function(linalg.eigh)
def compute_eigh(
    a: Any, b: Any = None, *, lower: bool = True, eigvals_only: bool = False, subset_by_index: Any = None
) -> Any:
    def compute_pairs(matrix: np.ndarray, metric: np.ndarray | None = None) -> tuple[np.ndarray, np.ndarray]:
        matrix = mirror_triangle(matrix, lower)
        if metric is None:
            return compute_hermitian_eigenpairs(matrix, linalg.eigh(to_float_array(matrix), lower=lower)[1])
        metric = mirror_triangle(metric, lower)
        adjoint = compute_adjoint(compute_cholesky_factor(metric))
        reference = (
            to_float_array(adjoint) @ linalg.eigh(to_float_array(matrix), to_float_array(metric), lower=lower)[1]
        )
        inverse = invert_matrix(adjoint)
        reduced = multiply_matrices(compute_adjoint(inverse), matrix, inverse)
        values, vectors = compute_hermitian_eigenpairs(reduced, reference)
        return values, multiply_matrices(inverse, vectors)

    subset = slice(None) if subset_by_index is None else np.arange(subset_by_index[0], subset_by_index[1] + 1)
    if eigvals_only and b is None:
        return numpy_linalg.compute_eigvalsh(a, "L" if lower else "U")[..., subset]
    values, vectors = map_matrices(compute_pairs, *([a] if b is None else [a, b]))
    return values[..., subset] if eigvals_only else (values[..., subset], vectors[..., subset])


_register_function(linalg.eigvalsh)(partial(compute_eigh, eigvals_only=True))


@_register_function(linalg.pinv)
def compute_pseudoinverses(a: Any, *, atol: Any = None, rtol: Any = None, return_rank: bool = False) -> Any:
    result = map_matrices(
        partial(compute_truncated_inverse, absolute=to_tolerance(atol), relative=to_tolerance(rtol)), a
    )
    return result if return_rank else result[0]


@_register_function(linalg.lstsq)
def solve_least_squares(a: Any, b: Any, cond: Any = None) -> tuple[Any, ...]:
    solution, residuals, rank, values = numpy_linalg.solve_least_squares(a, b, cond)
    return solution, residuals[0] if solution.ndim == 1 and residuals.size else residuals, rank, values


@_register_function(linalg.null_space)
def compute_null_space(A: Any, rcond: Any = None) -> np.ndarray:
    rank = compute_numerical_rank(A := to_real_array(A), None, to_tolerance(rcond))
    return compute_adjoint(compute_singular_triplets(A, is_complete=True)[2][rank:])


@_register_function(linalg.orth)
def compute_range_basis(A: Any, rcond: Any = None) -> np.ndarray:
    rank = compute_numerical_rank(A := to_real_array(A), None, to_tolerance(rcond))
    return compute_singular_triplets(A, is_complete=False)[0][:, :rank]


@_register_function(linalg.block_diag)
def build_block_diagonal(*arrays: Any) -> np.ndarray:
    blocks = [np.atleast_2d(to_real_array(array)) for array in arrays]
    result, row, column = build_zeros(*map(sum, zip(*(block.shape for block in blocks), strict=True))), 0, 0
    for block in blocks:
        row_count, column_count = block.shape
        result[row : row + row_count, column : column + column_count] = block
        row, column = row + row_count, column + column_count
    return restore_integer_type(result, *arrays)


@_register_function(linalg.toeplitz)
def build_toeplitz(c: Any, r: Any = None) -> np.ndarray:
    column = to_exact_array(c)
    row = column.conj() if r is None else to_exact_array(r)
    (row_count,), (column_count,) = column.shape, row.shape
    CONTEXT.charge(row_count * column_count)
    offsets = np.subtract.outer(np.arange(row_count), np.arange(column_count))
    return restore_integer_type(to_real_array(np.concatenate([column, row[:0:-1]]))[offsets], column, row)


def _solve_matrix_equation(terms: list[tuple[np.ndarray, np.ndarray]], right_side: np.ndarray) -> np.ndarray:
    """Return X such that the sum of left @ X @ right over `terms` is `right_side`."""
    CONTEXT.charge(2 * len(terms) * right_side.size**2)
    operator = sum((np.kron(left, right.T) for left, right in terms), np.array(Exact(ZERO)))
    return solve_system(operator, right_side.ravel()).reshape(right_side.shape)


@_register_function(linalg.solve_sylvester)
def solve_sylvester(a: Any, b: Any, q: Any) -> np.ndarray:
    def solve_equation(a: np.ndarray, b: np.ndarray, q: np.ndarray) -> np.ndarray:
        return _solve_matrix_equation([(a, build_identity(len(b))), (build_identity(len(a)), b)], q)

    return map_matrices(solve_equation, a, b, q)


@_register_function(linalg.solve_continuous_lyapunov)
def solve_continuous_lyapunov(a: Any, q: Any) -> np.ndarray:
    return solve_sylvester(a, map_matrices(compute_adjoint, a), q)


@_register_function(linalg.solve_discrete_lyapunov)
def solve_discrete_lyapunov(a: Any, q: Any, method: str | None = None) -> np.ndarray:
    """Each `method` has the same solution."""

    def solve_equation(a: np.ndarray, q: np.ndarray) -> np.ndarray:
        identity = build_identity(len(a))
        return _solve_matrix_equation([(identity, identity), (-a, compute_adjoint(a))], q)

    return map_matrices(solve_equation, a, q)
