"""The singular value decomposition, from the eigenpairs of the Gram matrix."""

import numpy as np
from flint import arb, ctx

from lemmacheck.evaluation.exact.library.elimination import compute_pseudoinverse, compute_rank
from lemmacheck.evaluation.exact.library.jacobi import bound_matrix_norm
from lemmacheck.evaluation.exact.library.matrices import (
    build_array,
    compute_adjoint,
    compute_square_root,
    from_flint,
    is_rational,
    multiply_matrices,
    to_ball_matrix,
    to_float_array,
)
from lemmacheck.evaluation.exact.library.orthogonal import complete_basis, compute_gram_matrix
from lemmacheck.evaluation.exact.library.spectra import (
    compute_hermitian_eigenpairs,
    compute_hermitian_eigenvalues,
)
from lemmacheck.evaluation.exact.number import Exact


def _compute_descending_roots(squares: np.ndarray) -> np.ndarray:
    roots = {id(square): compute_square_root(square) for square in squares}  # equal values stay one object
    return np.array([roots[id(square)] for square in squares[::-1]], object)


def compute_singular_values(matrix: np.ndarray) -> np.ndarray:
    """Return the descending singular values of `matrix`."""
    if matrix.shape[0] < matrix.shape[1]:
        matrix = matrix.T
    if is_rational(matrix):
        return _compute_descending_roots(compute_hermitian_eigenvalues(compute_gram_matrix(matrix)))
    # Squaring halves the precision of small values. So the midpoint is squared, and Weyl's inequality adds the radius.
    balls = to_ball_matrix(matrix)
    error = arb(0, bound_matrix_norm(balls - balls.mid()))
    with ctx.workprec(2 * ctx.prec):
        gram_matrix = from_flint(to_ball_matrix(compute_adjoint(from_flint(balls.mid())), True) * balls.mid())
        values = _compute_descending_roots(compute_hermitian_eigenvalues(gram_matrix))
    return build_array((value.value + error).nonnegative_part() for value in values)


def compute_singular_triplets(matrix: np.ndarray, is_complete: bool) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return U, S and Vh, with NumPy's signs."""
    left, _, right = np.linalg.svd(to_float_array(matrix), full_matrices=is_complete)
    right = right.conj().T
    if is_wide := matrix.shape[0] < matrix.shape[1]:
        matrix, left, right = compute_adjoint(matrix), right, left
    squares, vectors = compute_hermitian_eigenpairs(compute_gram_matrix(matrix), right[:, ::-1])
    values, vectors = _compute_descending_roots(squares), vectors[:, ::-1]
    rank = sum(map(bool, values))
    images = complete_basis(multiply_matrices(matrix, vectors)[:, :rank] / values[:rank], left)
    return (vectors, values, compute_adjoint(images)) if is_wide else (images, values, compute_adjoint(vectors))


def compute_numerical_rank(matrix: np.ndarray, absolute: Exact | None, relative: Exact | None) -> int:
    """Count the singular values above `absolute` + `relative` * largest. Without a tolerance, that is the rank."""
    if not absolute and not relative:
        return compute_rank(matrix)
    values = compute_singular_values(matrix)
    threshold = values[0] * (relative or 0) + (absolute or 0)
    return sum(value > threshold for value in values)


def compute_truncated_inverse(
    matrix: np.ndarray, absolute: Exact | None, relative: Exact | None
) -> tuple[np.ndarray, int]:
    """Return the pseudoinverse and the rank of `matrix`, without its singular values up to the tolerances."""
    inverse, rank = compute_pseudoinverse(matrix)
    if (absolute or relative) and (kept_count := compute_numerical_rank(matrix, absolute, relative)) < rank:
        left, values, right = compute_singular_triplets(matrix, is_complete=False)
        truncated = multiply_matrices(left[:, :kept_count] / values[:kept_count], right[:kept_count])
        return compute_adjoint(truncated), kept_count
    return inverse, rank
