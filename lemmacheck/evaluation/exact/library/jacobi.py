"""Approximate eigenpairs of a Hermitian flint matrix at the working precision, and bounds on their errors."""

import math
from itertools import combinations
from typing import Any

import numpy as np
from flint import acb_mat, arb, ctx

from lemmacheck.evaluation.exact.library.matrices import charge_arithmetic

FLOAT_ACCURATE_BITS = 48  # of the orthogonality of LAPACK's eigenvectors
MAX_SWEEP_COUNT = 40  # the error bounds hold without convergence too


def bound_matrix_norm(matrix: Any) -> arb:
    """Return an upper bound on the spectral norm of the ball `matrix`."""
    return sum((entry.abs_upper() ** 2 for entry in matrix.entries()), arb(0)).sqrt().upper()


def _transpose_conjugate(matrix: Any) -> Any:
    return matrix.transpose().conjugate() if type(matrix) is acb_mat else matrix.transpose()


def _compute_initial_basis(matrix: Any) -> Any:
    """Return the float eigenvectors of `matrix`, made orthonormal at the working precision by Newton's iteration."""
    entry_type = complex if type(matrix) is acb_mat else float
    floats = np.array(list(map(entry_type, matrix.entries()))).reshape(matrix.nrows(), -1)
    basis = type(matrix)(np.linalg.eigh(floats).eigenvectors.tolist())
    for _ in range(math.ceil(math.log2(ctx.prec / FLOAT_ACCURATE_BITS))):
        basis = (basis - basis * (_transpose_conjugate(basis) * basis - 1) * 0.5).mid()
    return basis


def _compute_inner_product(first: Any, second: Any) -> Any:
    return (_transpose_conjugate(first) * second)[0, 0].mid()


def _orthogonalize_columns(columns: list[Any]) -> list[arb]:
    """Rotate pairs of `columns`, whose norms are about 1, until they are orthogonal. Return their squared norms."""
    size = len(columns)
    tolerance = 4 * size * arb(2) ** -ctx.prec
    for _ in range(MAX_SWEEP_COUNT):
        charge_arithmetic(size**2 * (5 + size / 4))
        squares = [_compute_inner_product(column, column).real for column in columns]
        has_converged = True
        for i, j in combinations(range(size), 2):
            product = _compute_inner_product(columns[i], columns[j])
            if (magnitude := abs(product).mid()) <= tolerance:
                continue
            has_converged = False
            cotangent = ((squares[j] - squares[i]) / (2 * magnitude)).mid()
            tangent = (-1 if cotangent < 0 else 1) / (abs(cotangent) + (1 + cotangent * cotangent).sqrt())
            cosine = (1 + tangent * tangent).rsqrt()
            first, second = columns[i], columns[j] * (magnitude / product)
            columns[i] = (first * cosine - second * (cosine * tangent)).mid()
            columns[j] = (first * (cosine * tangent) + second * cosine).mid()
            squares[i], squares[j] = squares[i] - tangent * magnitude, squares[j] + tangent * magnitude
        if has_converged:
            break
    return squares


def approximate_eigenpairs(matrix: Any) -> tuple[list[arb], Any]:
    """Return ascending eigenvalues and orthonormal eigenvectors of `matrix`, by the one-sided Jacobi method."""
    size, matrix_type = matrix.nrows(), type(matrix)
    charge_arithmetic(50 + 10 * size**2 + size**3)
    scale = bound_matrix_norm(matrix.mid())
    scale = arb(1) if scale.is_zero() else 2 * scale
    # The shifted matrix is positive definite, so that its singular vectors are its eigenvectors.
    shifted = (matrix.mid() / scale + 1).mid()
    rotated = (shifted * _compute_initial_basis(shifted)).mid()
    columns = [matrix_type(size, 1, column) for column in rotated.transpose().tolist()]
    norms = [square.sqrt().mid() for square in _orthogonalize_columns(columns)]
    order = sorted(range(size), key=norms.__getitem__)
    vectors = matrix_type([(columns[index] / norms[index]).mid().entries() for index in order]).transpose()
    return [((norms[index] - 1) * scale).mid() for index in order], vectors


def bound_eigenpair_errors(matrix: Any, values: list[arb], vectors: Any) -> tuple[arb, arb]:
    """Return bounds on |AQ - QD| and |Q - V|, where Q is the unitary matrix nearest to V = `vectors`.

    By Weyl's inequality, the first one bounds the error of each of the eigenvalues D = `values` of A = `matrix`.
    """
    diagonal = type(vectors)(len(values), len(values))
    for index, value in enumerate(values):
        diagonal[index, index] = value
    distance = bound_matrix_norm(_transpose_conjugate(vectors) * vectors - 1)
    residual = bound_matrix_norm(matrix * vectors - vectors * diagonal)
    return (residual + distance * (bound_matrix_norm(matrix) + bound_matrix_norm(diagonal))).upper(), distance
