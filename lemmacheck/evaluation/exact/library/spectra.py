"""Enclosures of eigenvalues and eigenvectors."""

from itertools import pairwise
from typing import Any

import numpy as np
from flint import acb, arb, ctx

from lemmacheck.evaluation.exact.context import CONTEXT
from lemmacheck.evaluation.exact.library.elimination import compute_kernel
from lemmacheck.evaluation.exact.library.jacobi import approximate_eigenpairs, bound_eigenpair_errors, bound_matrix_norm
from lemmacheck.evaluation.exact.library.matrices import (
    build_array,
    build_identity,
    build_zeros,
    charge_arithmetic,
    charge_elimination,
    compute_euclidean_norm,
    is_complex,
    is_rational,
    mirror_triangle,
    require_square,
    to_ball_matrix,
    to_flint,
    to_float_array,
    to_real_array,
)
from lemmacheck.evaluation.exact.library.orthogonal import align_basis
from lemmacheck.evaluation.exact.library.roots import (
    find_ball_polynomial_roots,
    find_rational_polynomial_roots,
    order_like_reference,
    to_root_list,
)
from lemmacheck.evaluation.exact.number import Exact
from lemmacheck.evaluation.exact.scalars import MAX_RATIONAL_BITS, to_ball

QR_OPERATIONS_PER_STEP = 6  # of flint's QR algorithm, which takes size**3 steps


def _find_rational_eigenvalues(matrix: np.ndarray) -> list[Exact]:
    charge_elimination(converted := to_flint(matrix))
    return find_rational_polynomial_roots(converted.charpoly())


def compute_hermitian_eigenvalues(matrix: np.ndarray) -> np.ndarray:
    """Return the ascending eigenvalues of the Hermitian `matrix`, to full relative precision if it is rational."""
    if not is_rational(matrix):
        balls = to_ball_matrix(matrix)
        values, vectors = approximate_eigenpairs(balls)
        error = arb(0, bound_eigenpair_errors(balls, values, vectors)[0])
        return build_array(value + error for value in values)
    roots = sorted(_find_rational_eigenvalues(matrix), key=lambda root: to_ball(root.value).mid())
    # Exact comparisons order distinct eigenvalues with equal midpoints, or record that their order is assumed.
    return np.array(sorted(roots), object)


def _count_separation_bits(eigenvalues: np.ndarray) -> int:
    """Return log2 of the ratio of the largest of the ascending `eigenvalues` to their smallest certain gap."""
    gaps = [gap for low, high in pairwise(eigenvalues) if (gap := to_ball((high - low).value).abs_lower()) > 0]
    if not gaps:
        return 0
    largest = max(to_ball(value.value).abs_upper() for value in eigenvalues)
    return max(0, int(min(float((largest / min(gaps)).log_base(2)), MAX_RATIONAL_BITS)))


def compute_hermitian_eigenpairs(matrix: Any, reference: np.ndarray | None = None) -> tuple[np.ndarray, np.ndarray]:
    """Return the ascending eigenvalues and the eigenvectors of the Hermitian `matrix`, from its lower triangle.

    The eigenvectors have the signs of the float columns `reference`, by default those of NumPy.
    """
    matrix = mirror_triangle(to_real_array(matrix), is_lower=True)
    eigenvalues = compute_hermitian_eigenvalues(matrix) if is_rational(matrix) else None
    with ctx.workprec(ctx.prec + (0 if eigenvalues is None else _count_separation_bits(eigenvalues))):
        balls = to_ball_matrix(matrix)
        values, vectors = approximate_eigenpairs(balls)
        residual, distance = bound_eigenpair_errors(balls, values, vectors)
    if eigenvalues is None:
        eigenvalues = build_array(value + arb(0, residual) for value in values)
    if reference is None:
        reference = np.linalg.eigh(to_float_array(matrix)).eigenvectors
    size, columns, blocks = len(matrix), vectors.transpose().tolist(), []
    gaps = [arb.pos_inf(), *(high - low - residual for low, high in pairwise(values)), arb.pos_inf()]
    for start, stop in pairwise(index for index, gap in enumerate(gaps) if gap > 2 * residual):
        # The Davis-Kahan theorem bounds the distance to a basis of the invariant subspace of the cluster.
        radius = distance + 2 * residual / min(gaps[start].lower(), gaps[stop].lower())
        if any(value is not eigenvalues[start] for value in eigenvalues[start:stop]) and not residual.is_zero():
            CONTEXT.has_assumption = True  # that the eigenvalues of the cluster are equal
            radius += 4 * size * residual / bound_matrix_norm(balls)
        error: Any = arb(0, radius.upper())
        error = acb(error, error) if is_complex(matrix) else error
        entries = (entry + error for column in columns[start:stop] for entry in column)
        blocks.append(align_basis(build_array(entries, (-1, size)).T, reference[:, start:stop]))
    return eigenvalues, np.hstack(blocks)


def _find_ball_eigenvalues(matrix: np.ndarray) -> list[Exact]:
    charge_arithmetic(50 + 3 * QR_OPERATIONS_PER_STEP * len(matrix) ** 3)
    balls, is_real = to_ball_matrix(matrix, has_complex_type=True), not is_complex(matrix)
    enclosures = balls.eig(multiple=True, nonstop=True)
    if all(enclosure.is_finite() for enclosure in enclosures):
        return to_root_list(enclosures, is_real)
    return find_ball_polynomial_roots(balls.charpoly().coeffs(), is_real)


def compute_eigenvalues(matrix: np.ndarray) -> np.ndarray:
    """Return the eigenvalues of the square `matrix`, in NumPy's order."""
    require_square(matrix)
    roots = _find_rational_eigenvalues(matrix) if is_rational(matrix) else _find_ball_eigenvalues(matrix)
    return order_like_reference(roots, np.linalg.eigvals(to_float_array(matrix)))


def _normalize_eigenvector(vector: np.ndarray, reference: np.ndarray) -> np.ndarray:
    """Scale `vector` as LAPACK does: its norm is 1, and its largest entry is real, with the sign in `reference`."""
    vector = vector / compute_euclidean_norm(vector)
    # Among entries of equal magnitude, LAPACK's choice is the real one.
    index = (abs(to_float_array(vector)) * np.where(reference.imag == 0, 2, 1)).argmax()
    magnitude = abs(vector[index])
    vector = vector * (vector[index].conjugate() / magnitude)
    vector[index] = magnitude
    return -vector if reference[index].real < 0 else vector


def compute_eigenpairs(matrix: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the eigenvalues and unit eigenvectors of `matrix`. A defective eigenvalue repeats an eigenvector."""
    eigenvalues, size = compute_eigenvalues(matrix), len(matrix)
    reference = np.linalg.eig(to_float_array(matrix)).eigenvectors
    vectors, remaining = build_zeros(size, size), list(range(size))
    while remaining:
        value = eigenvalues[remaining[0]]
        indices = [index for index in remaining if eigenvalues[index] == value]
        remaining = [index for index in remaining if index not in indices]
        kernel = compute_kernel(matrix - build_identity(size) * value, max_rank=size - 1)
        for position, index in enumerate(indices):
            vector = kernel[:, position % kernel.shape[1]]
            vectors[:, index] = _normalize_eigenvector(vector, reference[:, index])
    return eigenvalues, vectors
