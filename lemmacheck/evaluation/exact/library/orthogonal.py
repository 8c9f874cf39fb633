"""Orthonormal bases: the QR decomposition, and the choice of a basis within a subspace."""

import numpy as np
from flint import acb

from lemmacheck.evaluation.exact.library.matrices import (
    build_array,
    build_identity,
    charge_arithmetic,
    compute_adjoint,
    compute_euclidean_norm,
    multiply_matrices,
    require_finite,
    to_float_array,
)
from lemmacheck.evaluation.exact.number import Exact
from lemmacheck.evaluation.exact.scalars import ZERO

MIN_ALIGNMENT_COSINE = 0.9  # of the angle between two subspaces that count as the same


def compute_qr_factors(matrix: np.ndarray, is_complete: bool) -> tuple[np.ndarray, np.ndarray]:
    """Return Q and R by Householder reflections, with LAPACK's signs."""
    require_finite(matrix)
    row_count, size = len(matrix), min(matrix.shape)
    basis_size = row_count if is_complete else size
    charge_arithmetic(4 * row_count * size * (matrix.shape[1] + basis_size))
    triangle, reflections = matrix.copy(), []
    for index in range(size):
        column = triangle[index:, index].copy()
        if any(column[1:]) or column[0].imag:
            norm = compute_euclidean_norm(column)
            triangle[index, index] = diagonal = norm if column[0].real < 0 else -norm
            column[0] -= diagonal
            direction, weight = column / column[0], -column[0] / diagonal
            block = triangle[index:, index + 1 :]
            block -= np.outer(direction * weight.conjugate(), direction.conj() @ block)
            reflections.append((index, direction, weight))
        triangle[index + 1 :, index] = Exact(ZERO)
    basis = build_identity(row_count)[:, :basis_size]
    for index, direction, weight in reversed(reflections):
        basis[index:] -= np.outer(direction * weight, direction.conj() @ basis[index:])
    return basis, triangle[:basis_size]


def align_basis(basis: np.ndarray, reference: np.ndarray) -> np.ndarray:
    """Rotate the orthonormal columns `basis` onto the float columns `reference`, if both span the same subspace."""
    cosines = to_float_array(basis).conj().T @ reference
    if not cosines.size or np.linalg.norm(cosines, -2) < MIN_ALIGNMENT_COSINE:
        return basis
    if cosines.shape == (1, 1) and not cosines.imag.any():
        return basis if cosines.real > 0 else -basis
    rotation, triangle = compute_qr_factors(build_array(map(acb, cosines.ravel().tolist()), cosines.shape), True)
    return multiply_matrices(basis, np.where(triangle.diagonal() > 0, rotation, -rotation))


def complete_basis(basis: np.ndarray, reference: np.ndarray) -> np.ndarray:
    """Extend the orthonormal columns `basis` to as many as the float matrix `reference` has."""
    if (size := basis.shape[1]) == reference.shape[1]:
        return basis
    complement = compute_qr_factors(basis, is_complete=True)[0][:, size : reference.shape[1]]
    return np.hstack([basis, align_basis(complement, reference[:, size:])])


def compute_gram_matrix(matrix: np.ndarray) -> np.ndarray:
    return multiply_matrices(compute_adjoint(matrix), matrix)
