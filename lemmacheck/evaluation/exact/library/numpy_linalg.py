"""The signatures of `numpy.linalg`. Without a tolerance, a rank is the true rank."""

import math
import operator
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from lemmacheck.evaluation.exact.conversion import to_exact, to_exact_array
from lemmacheck.evaluation.exact.library import elimination, singular_values, spectra
from lemmacheck.evaluation.exact.library.matrices import (
    build_array,
    build_zeros,
    compute_adjoint,
    compute_squared_magnitude,
    map_matrices,
    mirror_triangle,
    multiply_matrices,
    to_float_array,
    to_real_array,
)
from lemmacheck.evaluation.exact.library.matrix_functions import compute_integer_power
from lemmacheck.evaluation.exact.library.orthogonal import compute_qr_factors
from lemmacheck.evaluation.exact.number import Exact
from lemmacheck.evaluation.exact.registry import register_implementation
from lemmacheck.evaluation.exact.scalars import ZERO, get_integer, normalize_scalar, to_ball, to_undefined


class EigenResult(NamedTuple):
    eigenvalues: np.ndarray
    eigenvectors: np.ndarray


class QRResult(NamedTuple):
    Q: np.ndarray
    R: np.ndarray


class SlogdetResult(NamedTuple):
    sign: Any
    logabsdet: Any


class SVDResult(NamedTuple):
    U: np.ndarray
    S: np.ndarray
    Vh: np.ndarray


def to_tolerance(x: Any) -> Exact | None:
    """Return the tolerance `x`, or None if it is absent or negative, which both select the default."""
    return None if x is None or x < 0 else to_exact(x)


def restore_integer_type(result: np.ndarray, *operands: Any) -> np.ndarray:
    """Return `result` with integer entries if all of `operands` have them."""
    if any(type(entry.value) is not int for operand in operands for entry in to_exact_array(operand).flat):
        return result
    return build_array((x.value if (n := get_integer(x.value)) is None else n for x in result.flat), result.shape)


def _read_hermitian(a: Any, is_hermitian: bool) -> Any:
    return map_matrices(partial(mirror_triangle, is_lower=True), a) if is_hermitian else a


def _is_lower(triangle: str) -> bool:
    return {"L": True, "U": False}[triangle.upper()]


@register_implementation(np.linalg.solve)
def solve_systems(a: Any, b: Any) -> np.ndarray:
    if (b := to_exact_array(b)).ndim == 1:
        return solve_systems(a, b[:, None])[..., 0]
    return map_matrices(elimination.solve_system, a, b)


@register_implementation(np.linalg.inv)
def invert_matrices(a: Any) -> np.ndarray:
    return map_matrices(elimination.invert_matrix, a)


@register_implementation(np.linalg.det)
def compute_determinants(a: Any) -> Any:
    return map_matrices(elimination.compute_determinant, a)


@register_implementation(np.linalg.slogdet)
def compute_log_determinants(a: Any) -> SlogdetResult:
    def compute_log_determinant(matrix: np.ndarray) -> tuple[Exact, Exact]:
        if not (determinant := elimination.compute_determinant(matrix)):
            return Exact(ZERO), Exact(to_undefined(-math.inf))
        ball = to_ball(determinant.value)
        return Exact(normalize_scalar(ball.sgn())), Exact(normalize_scalar(abs(ball).log()))

    return SlogdetResult(*map_matrices(compute_log_determinant, a))


@register_implementation(np.linalg.matrix_rank)
def compute_ranks(A: Any, tol: Any = None, hermitian: bool = False, *, rtol: Any = None) -> Any:
    if tol is not None and rtol is not None:
        raise ValueError("tol and rtol cannot both be set")
    if (A := to_exact_array(A)).ndim < 2:
        return int(any(A.flat))
    absolute, relative = (None if x is None else to_exact(x) for x in (tol, rtol))
    count_rank = partial(singular_values.compute_numerical_rank, absolute=absolute, relative=relative)
    return map_matrices(count_rank, _read_hermitian(A, hermitian))


@register_implementation(np.linalg.pinv)
def compute_pseudoinverses(a: Any, rcond: Any = None, hermitian: bool = False, *, rtol: Any = None) -> np.ndarray:
    if rcond is not None and rtol is not None:
        raise ValueError("rcond and rtol cannot both be set")
    relative = to_tolerance(rtol if rcond is None else rcond)
    return map_matrices(
        lambda matrix: singular_values.compute_truncated_inverse(matrix, None, relative)[0],
        _read_hermitian(a, hermitian),
    )


@register_implementation(np.linalg.lstsq)
def solve_least_squares(a: Any, b: Any, rcond: Any = None) -> tuple[np.ndarray, np.ndarray, int, np.ndarray]:
    a, b = to_real_array(a), to_real_array(b)
    columns = b.reshape(len(b), -1)
    inverse, rank = singular_values.compute_truncated_inverse(a, None, to_tolerance(rcond))
    solution, residuals = multiply_matrices(inverse, columns), build_zeros(0)
    if a.shape[0] > a.shape[1] == rank:
        errors = multiply_matrices(a, solution) - columns
        residuals = np.array([sum(map(compute_squared_magnitude, error)) for error in errors.T], object)
    return solution.reshape(-1, *b.shape[1:]), residuals, rank, singular_values.compute_singular_values(a)


@register_implementation(np.linalg.cholesky)
def compute_cholesky_factors(a: Any, /, *, upper: bool = False) -> np.ndarray:
    def compute_factor(matrix: np.ndarray) -> np.ndarray:
        factor = elimination.compute_cholesky_factor(mirror_triangle(matrix, is_lower=not upper))
        return compute_adjoint(factor) if upper else factor

    return map_matrices(compute_factor, a)


@register_implementation(np.linalg.qr)
def compute_qr(a: Any, mode: str = "reduced") -> Any:
    is_complete = {"reduced": False, "r": False, "complete": True}[mode]
    result = QRResult(*map_matrices(partial(compute_qr_factors, is_complete=is_complete), a))
    return result.R if mode == "r" else result


@register_implementation(np.linalg.eigh)
def compute_eigh(a: Any, UPLO: Any = "L") -> EigenResult:
    def compute_pairs(matrix: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        matrix = mirror_triangle(matrix, _is_lower(UPLO))
        return spectra.compute_hermitian_eigenpairs(matrix, np.linalg.eigh(to_float_array(matrix), UPLO)[1])

    return EigenResult(*map_matrices(compute_pairs, a))


@register_implementation(np.linalg.eigvalsh)
def compute_eigvalsh(a: Any, UPLO: str = "L") -> np.ndarray:
    return map_matrices(lambda x: spectra.compute_hermitian_eigenvalues(mirror_triangle(x, _is_lower(UPLO))), a)


@register_implementation(np.linalg.eig)
def compute_eig(a: Any) -> EigenResult:
    return EigenResult(*map_matrices(spectra.compute_eigenpairs, a))


@register_implementation(np.linalg.eigvals)
def compute_eigvals(a: Any) -> np.ndarray:
    return map_matrices(spectra.compute_eigenvalues, a)


@register_implementation(np.linalg.svd)
def compute_svd(a: Any, full_matrices: bool = True, compute_uv: bool = True, hermitian: bool = False) -> Any:
    a = _read_hermitian(a, hermitian)
    if not compute_uv:
        return compute_svdvals(a)
    return SVDResult(*map_matrices(partial(singular_values.compute_singular_triplets, is_complete=full_matrices), a))


@register_implementation(np.linalg.svdvals)
def compute_svdvals(x: Any, /) -> np.ndarray:
    return map_matrices(singular_values.compute_singular_values, x)


@register_implementation(np.linalg.matrix_power)
def compute_matrix_powers(a: Any, n: Any) -> np.ndarray:
    powers = map_matrices(partial(compute_integer_power, exponent=operator.index(n)), a)
    return powers if n < 0 else restore_integer_type(powers, a)


@register_implementation(np.linalg.multi_dot)
def multiply_chain(arrays: Any) -> Any:
    first, *middle, last = map(to_real_array, arrays)
    product = multiply_matrices(np.atleast_2d(first), *middle, last[:, None] if last.ndim == 1 else last)
    return restore_integer_type(product, *arrays).reshape(first.shape[:-1] + last.shape[1:])[()]
