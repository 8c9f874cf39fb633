"""Matrix inequalities whose worst cases are singular, or nearly so. The domains are ours, not the sources'."""

import itertools
from functools import cache

import numpy as np
from numpy.linalg import matrix_power, norm

from lemmacheck import always, claim
from lemmacheck.domains import integers, matrices, psd

PERMUTATIONS = np.array(list(itertools.permutations(range(5)))).T


@claim(
    "recht-re",
    d=integers(2, 5),
    **{name: psd("d") for name in "ABCDE"},
    erratum="It holds for two and three matrices, and fails for five.",
    latex=r"\Big\|\frac{1}{5!} \sum_\sigma \prod_i A_{\sigma(i)}\Big\| \le \Big\|\frac15 \sum_i A_i\Big\|^5",
    notes=["Source: Recht and Ré, COLT 2012. Refutation: Lai and Lim, ICML 2020; an example by De Sa (from memory)."],
)
def check_recht_re(A, B, C, D, E):
    """The noncommutative inequality of arithmetic and geometric means, for five matrices."""
    stack = np.array([A, B, C, D, E])
    first, second, third, fourth, fifth = stack[PERMUTATIONS]
    permutation_mean = (first @ second @ third @ fourth @ fifth).mean(axis=0)
    return always(np.abs(np.linalg.eigvalsh(permutation_mean)).max()) <= np.linalg.eigvalsh(stack.mean(axis=0))[-1] ** 5


@claim(
    "trace-of-a-word/upper",
    d=integers(2, 4),
    A=psd("d"),
    B=psd("d"),
    erratum="It fails by half a percent, for 3 by 3 matrices whose eigenvalues span several orders of magnitude.",
    latex=r"\operatorname{tr} A^4 B A B^4 \le \operatorname{tr} A^5 B^5",
    notes=["Refutation: Plevnik, 2016, as quoted in MathOverflow post 263754."],
)
def check_word_trace_upper_bound(A, B):
    """Sorting the letters of a word in two positive matrices does not lower its trace."""
    A4, B4 = matrix_power(A, 4), matrix_power(B, 4)
    return always(np.trace(A4 @ B @ A @ B4)) <= np.trace(A4 @ A @ B @ B4)


@claim(
    "trace-of-a-word/positive",
    d=integers(2, 4),
    X=matrices("d", "d", -1, 1),
    Y=matrices("d", "d", -1, 1),
    erratum="The shortest word whose trace can be negative; it takes 3 by 3 matrices that are nearly singular.",
    latex=r"\operatorname{tr} B A B A^2 B \ge 0",
    notes=["Source and refutation: Johnson and Hillar, SIAM J. Matrix Anal. Appl. 23, 2002 (from memory)."],
)
def check_word_trace_positivity(X, Y):
    """A word in two positive matrices has a trace of at least 0."""
    A, B = X @ X.T, Y @ Y.T
    return always(np.trace(B @ A @ B @ A @ A @ B)) >= 0


@claim(
    "norm-of-a-word",
    d=integers(2, 4),
    A=psd("d"),
    B=psd("d"),
    erratum="It holds for 2 by 2 matrices, and fails for 3 by 3.",
    latex=r"\|A^2 B A B^2\| \le \|A^3 B^3\|",
    notes=["Refutation: Drury, Electron. J. Linear Algebra 18, 2009 (from memory)."],
)
def check_word_norm(A, B):
    """Sorting the letters of a word in two positive matrices does not lower its norm."""
    return always(norm(A @ A @ B @ A @ B @ B, 2)) <= norm(A @ A @ A @ B @ B @ B, 2)


@cache
def _compute_glynn_signs(n):
    signs = np.array([(1.0, *rest) for rest in itertools.product((1.0, -1.0), repeat=n - 1)])
    return signs, signs.prod(axis=1) / len(signs)


def compute_permanent(matrix):
    signs, weights = _compute_glynn_signs(len(matrix))
    return (weights @ (signs @ matrix).prod(axis=1)).real


@claim(
    "bapat-sunder",
    n=integers(2, 8),
    rank=integers(1, 3),
    X=matrices("n", "rank", -1, 1),
    Y=matrices("n", "rank", -1, 1),
    erratum="It fails for a complex matrix of size 7 and rank 2.",
    latex=r"\operatorname{per}(A \circ \bar A) \le \operatorname{per} A \prod_i a_{ii}",
    notes=["Source: Bapat and Sunder, 1985. Refutation: Drury, Electron. J. Linear Algebra 31, 2016 (from memory)."],
)
def check_bapat_sunder(X, Y):
    """Oppenheim's inequality holds for permanents of correlation matrices."""
    rows = X + 1j * Y
    lengths = norm(rows, axis=1, keepdims=True)
    rows = rows / np.where(lengths > 0, lengths, 1)
    A = rows @ rows.conj().T
    return always(compute_permanent(A * A.conj())) <= compute_permanent(A)


def compute_modulus(matrix):
    values, vectors = np.linalg.eigh(matrix.T @ matrix)
    return vectors * np.sqrt(values.clip(0)) @ vectors.T


@claim(
    "lee",
    d=integers(2, 5),
    A=matrices("d", "d", -1, 1),
    B=matrices("d", "d", -1, 1),
    latex=r"\|A + B\|_F \le \sqrt{(1 + \sqrt 2) / 2}\, \big\| |A| + |B| \big\|_F",
    notes=["Source: conjectured by Lee, 2010, and proved by Lin and Zhang, 2022 (from memory)."],
)
def check_lee(A, B):
    """A triangle inequality for the matrix modulus, which is tight at matrices of rank one."""
    return always(norm(A + B)) <= np.sqrt((1 + np.sqrt(2)) / 2) * norm(compute_modulus(A) + compute_modulus(B))


@claim(
    "boettcher-wenzel",
    d=integers(4, 7),
    X=matrices("d", "d", -1, 1),
    Y=matrices("d", "d", -1, 1),
    latex=r"\|XY - YX\|_F^2 \le 2 \|X\|_F^2 \|Y\|_F^2",
    notes=["Source: Böttcher and Wenzel, Linear Algebra Appl. 429, 2008 (from memory)."],
)
def check_commutator_norm(X, Y):
    """The norm of a commutator is at most the square root of 2 times the product of the norms."""
    return always(np.sum((X @ Y - Y @ X) ** 2)) <= 2 * np.sum(X**2) * np.sum(Y**2)
