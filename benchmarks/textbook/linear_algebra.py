"""Textbook statements in linear algebra, each paired with a false version that has one error."""

import numpy as np
from scipy import linalg

from lemmacheck import E, always, assume, claim, loewner
from lemmacheck.domains import constant, integers, matrices, psd, reals, symmetric, vectors


@claim("true/weyl", d=integers(1, None), A=symmetric("d"), D=symmetric("d"), cost=lambda d: d**3)
def check_weyl(A, D):
    """Weyl's inequality: a symmetric perturbation D changes each ordered eigenvalue by at most ||D||₂."""
    return always(abs(np.linalg.eigvalsh(A + D) - np.linalg.eigvalsh(A))) <= np.linalg.norm(D, 2)


@claim("false/weyl", d=integers(1, None), A=symmetric("d"), D=symmetric("d"), cost=lambda d: d**3)
def check_weyl_wrong_norm(A, D):
    """Uses the largest absolute entry of D instead of its spectral norm.

    At A = 0, D = [[1, 1], [1, 1]] the largest eigenvalue changes by 2 and the bound is 1.
    """
    return always(abs(np.linalg.eigvalsh(A + D) - np.linalg.eigvalsh(A))) <= abs(D).max()


@claim("true/golden-thompson", d=integers(1, None), A=symmetric("d"), B=symmetric("d"), cost=lambda d: d**3)
def check_golden_thompson(A, B):
    """The Golden-Thompson inequality: tr exp(A + B) <= tr(exp(A) exp(B)) for symmetric A and B."""
    return always(np.trace(linalg.expm(A + B))) <= np.trace(linalg.expm(A) @ linalg.expm(B))


@claim("false/golden-thompson", d=integers(1, None), A=symmetric("d"), B=symmetric("d"), cost=lambda d: d**3)
def check_golden_thompson_reversed(A, B):
    """Reverses the inequality.

    At A = diag(1, -1), B = [[0, 1], [1, 0]] the left side is 2 cosh(sqrt(2)) = 4.356 and the right side is 2 cosh²(1) =
    4.762.
    """
    return always(np.trace(linalg.expm(A + B))) >= np.trace(linalg.expm(A) @ linalg.expm(B))


@claim("true/hadamard-determinant", d=integers(1, None), A=psd("d"), cost=lambda d: d**3)
def check_hadamard_determinant(A):
    """Hadamard's inequality: the determinant of a positive semidefinite matrix is at most Π A_ii."""
    return always(np.linalg.det(A)) <= np.prod(np.diag(A))


@claim("false/hadamard-determinant", d=integers(1, None), A=symmetric("d"), cost=lambda d: d**3)
def check_hadamard_determinant_indefinite(A):
    """Drops positive semidefiniteness.

    At A = [[0, 1, 1], [1, 0, 1], [1, 1, 0]] the determinant is 2 and the bound is 0.
    """
    return always(np.linalg.det(A)) <= np.prod(np.diag(A))


@claim("true/schur-product", d=integers(1, None), A=psd("d"), B=psd("d"), cost=lambda d: d**3)
def check_schur_product(A, B):
    """The Schur product theorem, in quantitative form: A ∘ B ⪰ λ_min(A) diag(B) for A, B ⪰ 0."""
    return loewner(A * B) >= np.linalg.eigvalsh(A)[0] * np.diag(np.diag(B))


@claim("false/schur-product", d=integers(1, None), A=psd("d"), B=psd("d"), cost=lambda d: d**3)
def check_schur_product_missing_diagonal(A, B):
    """Has B instead of its diagonal part.

    At A = I, B = [[1, 1], [1, 1]] the difference of the sides has the eigenvalue -1.
    """
    return loewner(A * B) >= np.linalg.eigvalsh(A)[0] * B


@claim(
    "true/matrix-young",
    m=integers(1, None),
    n=integers(1, None),
    X=matrices("m", "n"),
    Y=matrices("m", "n"),
    epsilon=reals(0, None, exclude_min=True),
    cost=lambda m, n: m**2 * n + m**3,
)
def check_matrix_young(X, Y, epsilon):
    """Young's inequality for matrices: XY' + YX' ⪯ εXX' + YY' / ε for ε > 0."""
    return loewner(X @ Y.T + Y @ X.T) <= epsilon * X @ X.T + Y @ Y.T / epsilon


@claim(
    "false/matrix-young",
    m=integers(1, None),
    n=integers(1, None),
    X=matrices("m", "n"),
    Y=matrices("m", "n"),
    epsilon=reals(0, None, exclude_min=True),
    cost=lambda m, n: m**2 * n + m**3,
)
def check_matrix_young_wrong_constant(X, Y, epsilon):
    """Copies the constant 1/(4ε) from the scalar bound xy <= εx² + y² / (4ε), which has one cross term.

    At X = Y = [[1]], epsilon = 1 the left side is 2 and the right side is 1.25.
    """
    return loewner(X @ Y.T + Y @ X.T) <= epsilon * X @ X.T + Y @ Y.T / (4 * epsilon)


@claim("true/sherman-morrison", d=integers(1, None), A=psd("d"), u=vectors("d"), cost=lambda d: d**3)
def check_sherman_morrison(A, u):
    """The Sherman-Morrison formula: (A + uu')⁻¹ = A⁻¹ - A⁻¹uu'A⁻¹ / (1 + u'A⁻¹u) for positive definite A."""
    assume(np.linalg.eigvalsh(A)[0] > 0)
    inverse = np.linalg.inv(A)
    v = inverse @ u
    return always(np.linalg.inv(A + np.outer(u, u))) == inverse - np.outer(v, v) / (1 + u @ v)


@claim("false/sherman-morrison", d=integers(1, None), A=psd("d"), u=vectors("d"), cost=lambda d: d**3)
def check_sherman_morrison_missing_inverse(A, u):
    """Has A instead of its inverse in the denominator.

    At A = [[2]], u = (1,) the inverse is 1/3 and the formula gives 5/12.
    """
    assume(np.linalg.eigvalsh(A)[0] > 0)
    inverse = np.linalg.inv(A)
    v = inverse @ u
    return always(np.linalg.inv(A + np.outer(u, u))) == inverse - np.outer(v, v) / (1 + u @ A @ u)


@claim("true/davis-kahan", d=integers(2, None), A=symmetric("d"), D=symmetric("d"), C=constant(), cost=lambda d: d**3)
def check_davis_kahan(A, D, C):
    """The Davis-Kahan theorem: the leading eigenvectors of A and A + D have sin θ <= C ||D||₂ / (λ₁ - λ₂)."""
    eigenvalues, eigenvectors = np.linalg.eigh(A)
    gap = eigenvalues[-1] - eigenvalues[-2]
    assume(gap > 0)
    u, v = eigenvectors[:, -1], np.linalg.eigh(A + D).eigenvectors[:, -1]
    sine = np.linalg.norm(v - (u @ v) * u)
    return always(sine) <= C * np.linalg.norm(D, 2) / gap


@claim("false/davis-kahan", d=integers(2, None), A=symmetric("d"), D=symmetric("d"), C=constant(), cost=lambda d: d**3)
def check_davis_kahan_wrong_gap(A, D, C):
    """Measures the gap to the smallest eigenvalue instead of the second largest.

    At A = diag(1, 1 - ε, 0), D = diag(0, 2ε, 0) the sine is 1, so C grows like 1/ε as ε tends to 0.
    """
    eigenvalues, eigenvectors = np.linalg.eigh(A)
    gap = eigenvalues[-1] - eigenvalues[0]
    assume(gap > 0)
    u, v = eigenvectors[:, -1], np.linalg.eigh(A + D).eigenvectors[:, -1]
    sine = np.linalg.norm(v - (u @ v) * u)
    return always(sine) <= C * np.linalg.norm(D, 2) / gap


@claim(
    "true/eckart-young",
    m=integers(1, None),
    n=integers(1, None),
    A=matrices("m", "n"),
    k=integers(0, lambda m, n: min(m, n) - 1),
    cost=lambda m, n: m * n * min(m, n),
)
def check_eckart_young(A, k):
    """The Eckart-Young theorem: the rank-k truncated SVD has a spectral error equal to singular value k + 1."""
    U, singular_values, Vt = np.linalg.svd(A, full_matrices=False)
    truncated = U[:, :k] @ np.diag(singular_values[:k]) @ Vt[:k]
    return always(np.linalg.norm(A - truncated, 2)) == singular_values[k]


@claim(
    "false/eckart-young",
    m=integers(1, None),
    n=integers(1, None),
    A=matrices("m", "n"),
    k=integers(0, lambda m, n: min(m, n) - 1),
    cost=lambda m, n: m * n * min(m, n),
)
def check_eckart_young_frobenius_norm(A, k):
    """Measures the error in the Frobenius norm. At A = diag(3, 2, 1), k = 1 the error is sqrt(5) = 2.236, not 2."""
    U, singular_values, Vt = np.linalg.svd(A, full_matrices=False)
    truncated = U[:, :k] @ np.diag(singular_values[:k]) @ Vt[:k]
    return always(np.linalg.norm(A - truncated)) == singular_values[k]


@claim("true/hutchinson-variance", d=integers(1, None), A=symmetric("d"), cost=lambda d: d**2)
def check_hutchinson_variance(rng, size, d, A):
    """Hutchinson's trace estimator z'Az, with random signs z, has variance at most 2 ||A||_F²."""
    z = rng.choice([-1, 1], (size, d))
    estimate = ((z @ A) * z).sum(axis=1)
    return E((estimate - np.trace(A)) ** 2, within=(0, None)) <= 2 * np.linalg.norm(A, "fro") ** 2


@claim("false/hutchinson-variance", d=integers(1, None), A=symmetric("d"), cost=lambda d: d**2)
def check_hutchinson_variance_missing_factor(rng, size, d, A):
    """Omits the factor 2. At A = [[0, 1], [1, 0]] the variance is 4 and the bound is 2."""
    z = rng.choice([-1, 1], (size, d))
    estimate = ((z @ A) * z).sum(axis=1)
    return E((estimate - np.trace(A)) ** 2, within=(0, None)) <= np.linalg.norm(A, "fro") ** 2


@claim(
    "true/gaussian-operator-norm",
    m=integers(1, None),
    n=integers(1, None),
    C=constant(),
    cost=lambda m, n: m * n * min(m, n),
)
def check_gaussian_operator_norm(rng, size, m, n, C):
    """Gordon's bound: a standard Gaussian m × n matrix has an expected spectral norm O(sqrt(max(m, n)))."""
    norm = np.linalg.norm(rng.standard_normal((size, m, n)), 2, axis=(1, 2))
    return E(norm, within=(0, None)) <= C * np.sqrt(max(m, n))


@claim(
    "false/gaussian-operator-norm",
    m=integers(1, None),
    n=integers(1, None),
    C=constant(),
    cost=lambda m, n: m * n * min(m, n),
)
def check_gaussian_operator_norm_smaller_dimension(rng, size, m, n, C):
    """Uses the smaller dimension instead of the larger.

    At n = 1 the expected norm is asymptotic to sqrt(m), so C grows like sqrt(m).
    """
    norm = np.linalg.norm(rng.standard_normal((size, m, n)), 2, axis=(1, 2))
    return E(norm, within=(0, None)) <= C * np.sqrt(min(m, n))


@claim(
    "true/elliptical-potential",
    T=integers(1, None),
    d=integers(1, None),
    X=matrices("T", "d"),
    penalty=reals(0, None, exclude_min=True),
    cost=lambda T, d: T * d**3,
)
def check_elliptical_potential(d, X, penalty):
    """The elliptical potential lemma.

    For V_0 = λI and V_t = V_(t-1) + x_t x_t', Σ min(1, x_t' V_(t-1)⁻¹ x_t) <= 2 log(det V_T / det V_0).
    """
    V = penalty * np.eye(d)
    total = 0
    for x in X:
        total += min(1, x @ np.linalg.solve(V, x))
        V = V + np.outer(x, x)
    return always(total) <= 2 * np.log(np.linalg.det(V) / penalty**d)


@claim(
    "false/elliptical-potential",
    T=integers(1, None),
    d=integers(1, None),
    X=matrices("T", "d"),
    penalty=reals(0, None, exclude_min=True),
    cost=lambda T, d: T * d**3,
)
def check_elliptical_potential_missing_truncation(d, X, penalty):
    """Omits the truncation of each term at 1.

    At X = [[3]], penalty = 1 the sum is 9 and the bound is 2 log 10 = 4.605.
    """
    V = penalty * np.eye(d)
    total = 0
    for x in X:
        total += x @ np.linalg.solve(V, x)
        V = V + np.outer(x, x)
    return always(total) <= 2 * np.log(np.linalg.det(V) / penalty**d)


@claim("true/pinching", d=integers(1, None), A=psd("d"), cost=lambda d: d**3)
def check_pinching(d, A):
    """The pinching inequality: a positive semidefinite d × d matrix satisfies A ⪯ d diag(A)."""
    return loewner(A) <= d * np.diag(np.diag(A))


@claim("false/pinching", d=integers(1, None), A=psd("d"), cost=lambda d: d**3)
def check_pinching_wrong_exponent(d, A):
    """Has sqrt(d) instead of d. At A = [[1, 1], [1, 1]] the largest eigenvalue is 2 and the right side is 1.414 I."""
    return loewner(A) <= np.sqrt(d) * np.diag(np.diag(A))
