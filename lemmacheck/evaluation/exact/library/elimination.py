"""Gaussian elimination: linear systems, determinants, rank, kernels and the Cholesky factor."""

import numpy as np
from flint import arb

from lemmacheck.evaluation.exact.context import CONTEXT
from lemmacheck.evaluation.exact.library.matrices import (
    build_identity,
    build_zeros,
    charge_arithmetic,
    charge_elimination,
    compute_adjoint,
    compute_square_root,
    from_flint,
    is_rational,
    multiply_matrices,
    require_finite,
    require_square,
    to_flint,
)
from lemmacheck.evaluation.exact.number import Exact
from lemmacheck.evaluation.exact.scalars import normalize_scalar, to_ball


def solve_system(matrix: np.ndarray, right_side: np.ndarray) -> np.ndarray:
    """Return the solution for the vector or matrix `right_side`. A ball matrix that may be singular counts as such."""
    require_square(matrix)
    columns = right_side.reshape(len(right_side), -1)
    coefficients = to_flint(matrix, columns)
    charge_elimination(coefficients, 0.2 + 0.4 * columns.shape[1] / len(matrix))
    try:
        return from_flint(coefficients.solve(to_flint(columns, matrix))).reshape(right_side.shape)
    except ZeroDivisionError as error:
        if is_rational(matrix) and not is_rational(columns):  # the exact inverse decides what balls cannot
            return multiply_matrices(invert_matrix(matrix), columns).reshape(right_side.shape)
        CONTEXT.has_assumption |= not is_rational(matrix)
        raise np.linalg.LinAlgError("Singular matrix") from error


def invert_matrix(matrix: np.ndarray) -> np.ndarray:
    return solve_system(matrix, build_identity(len(matrix)))


def compute_determinant(matrix: np.ndarray) -> Exact:
    require_square(matrix)
    charge_elimination(converted := to_flint(matrix))
    return Exact(normalize_scalar(converted.det()))


def _find_pivot_columns(matrix: np.ndarray) -> list[int]:
    charge_elimination(converted := to_flint(matrix))
    echelon_form, rank = converted.rref()
    return [next(index for index, entry in enumerate(row) if entry) for row in echelon_form.tolist()[:rank]]


def find_pivots(matrix: np.ndarray, max_rank: int | None = None) -> tuple[list[int], list[int]]:
    """Return the rows and columns of a largest regular submatrix. A remainder that may be 0 is assumed to be."""
    if is_rational(matrix):
        return _find_pivot_columns(matrix.T), _find_pivot_columns(matrix)
    require_finite(matrix)
    charge_arithmetic(3 * matrix.size * min(matrix.shape))
    rows, columns = list(range(matrix.shape[0])), list(range(matrix.shape[1]))
    pivot_rows: list[int] = []
    pivot_columns: list[int] = []
    while matrix.size and len(pivot_rows) != max_rank:
        magnitudes: list[arb] = [to_ball(entry.value).abs_lower() for entry in matrix.flat]
        row, column = divmod(max(range(matrix.size), key=magnitudes.__getitem__), len(columns))
        if not matrix[row, column]:
            CONTEXT.has_assumption |= not is_rational(matrix)
            break
        pivot_rows.append(rows.pop(row))
        pivot_columns.append(columns.pop(column))
        matrix = matrix - np.outer(matrix[:, column] / matrix[row, column], matrix[row])
        matrix = np.delete(np.delete(matrix, row, 0), column, 1)
    return pivot_rows, pivot_columns


def compute_rank(matrix: np.ndarray) -> int:
    return len(find_pivots(matrix)[0])


def compute_kernel(matrix: np.ndarray, max_rank: int | None = None) -> np.ndarray:
    """Return columns that are a basis of the kernel of `matrix`, whose rank is known to be at most `max_rank`."""
    rows, columns = find_pivots(matrix, max_rank)
    free_columns = [index for index in range(matrix.shape[1]) if index not in columns]
    basis = build_identity(matrix.shape[1])[:, free_columns]
    if rows and free_columns:
        basis[columns] = -solve_system(matrix[np.ix_(rows, columns)], matrix[np.ix_(rows, free_columns)])
    return basis


def compute_pseudoinverse(matrix: np.ndarray) -> tuple[np.ndarray, int]:
    """Return the Moore-Penrose inverse of `matrix`, and its rank."""
    rows, columns = find_pivots(matrix)
    if not (rank := len(rows)):
        return build_zeros(*matrix.T.shape), 0
    # Any bases of the row and column spaces serve. The identity keeps the condition number low.
    row_basis = build_identity(rank) if rank == matrix.shape[1] else compute_adjoint(matrix[rows])
    column_basis = build_identity(rank) if rank == matrix.shape[0] else compute_adjoint(matrix[:, columns])
    core = multiply_matrices(column_basis, matrix, row_basis)
    return multiply_matrices(row_basis, solve_system(core, column_basis)), rank


def compute_cholesky_factor(matrix: np.ndarray) -> np.ndarray:
    """Return the lower factor of the Hermitian `matrix`. The pivots of a rational matrix stay rational."""
    size = require_square(matrix)
    charge_elimination(to_flint(matrix), 1)
    factor = build_zeros(size, size)
    for index in range(size):
        if not (pivot := matrix[0, 0].real) > 0:
            raise np.linalg.LinAlgError("Matrix is not positive definite")
        factor[index, index] = root = compute_square_root(pivot)
        factor[index + 1 :, index] = matrix[1:, 0] / root
        matrix = matrix[1:, 1:] - np.outer(matrix[1:, 0] / pivot, matrix[0, 1:])
    return factor
