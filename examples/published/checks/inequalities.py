"""Inequalities between numbers and matrices. The domains are ours, not the sources'."""

import numpy as np
from scipy.special import ndtr, rel_entr

from lemmacheck import always, assume, claim
from lemmacheck.domains import integers, matrices, reals, simplex, vectors


@claim(
    "shapiro",
    n=integers(3, 20),
    x=vectors("n", 0, 1),
    erratum="It fails for even n from 14, by less than one part in ten thousand. Finding that takes thorough effort.",
    min_effort="thorough",
    latex=r"\frac{n}{2} \le \sum_{i=1}^n \frac{x_i}{x_{i+1} + x_{i+2}}",
    notes=[
        "Source: Shapiro, Amer. Math. Monthly, problem 4603, 1954 (from memory).",
        "The range of n that fails: Troesch, Math. Comp. 53, 1989.",
    ],
)
def check_shapiro(n, x):
    """Shapiro's cyclic sum is at least n/2."""
    repeated = np.concatenate([x, x])
    denominators = repeated[1 : n + 1] + repeated[2 : n + 2]
    assume(denominators.min() > 0)
    return always((x / denominators).sum()) >= n / 2


@claim(
    "monotone-cube",
    d=integers(2, 4),
    Y=matrices("d", "d", -1, 1),
    Z=matrices("d", "d", -1, 1),
    v=vectors("d", -1, 1),
    erratum="Only powers from 0 to 1 preserve the semidefinite order.",
    latex=r"0 \preceq B \preceq A \implies v^\top B^3 v \le v^\top A^3 v",
    notes=["Source: a textbook fallacy; see Bhatia, Matrix Analysis, chapter V (from memory)."],
)
def check_monotone_cube(Y, Z, v):
    """The cube preserves the Loewner order."""
    B = Y @ Y.T
    A = B + Z @ Z.T
    return always(v @ B @ B @ B @ v) <= v @ A @ A @ A @ v


@claim(
    "gaussian-mechanism",
    eps=reals(0.1, 20),
    delta=reals(1e-8, 0.1),
    erratum="The classical calibration is proved for eps below 1, and is wrong for large eps.",
    latex=r"\Phi(\tfrac{1}{2s} - \epsilon s) - e^\epsilon \Phi(-\tfrac{1}{2s} - \epsilon s) \le \delta",
    notes=[
        "Source: Dwork and Roth, 2014, for eps < 1 (from memory).",
        "Misuse: Zhao et al., arXiv:1911.12060. Exact calibration: Balle and Wang, arXiv:1805.06530.",
    ],
)
def check_gaussian_mechanism(eps, delta):
    """Gaussian noise of size sqrt(2 ln(1.25/delta))/eps gives (eps, delta) differential privacy."""
    s = np.sqrt(2 * np.log(1.25 / delta)) / eps
    return always(ndtr(1 / (2 * s) - eps * s) - np.exp(eps) * ndtr(-1 / (2 * s) - eps * s)) <= delta


@claim(
    "vasc",
    a=reals(-1, 1),
    b=reals(-1, 1),
    c=reals(-1, 1),
    latex=r"3 (a^3 b + b^3 c + c^3 a) \le (a^2 + b^2 + c^2)^2",
    notes=["Source: Cirtoaje (from memory)."],
)
def check_vasc(a, b, c):
    """Vasc's inequality, which has a second case of equality beside a = b = c."""
    return always(3 * (a**3 * b + b**3 * c + c**3 * a)) <= (a**2 + b**2 + c**2) ** 2


@claim(
    "pinsker",
    k=integers(2, 8),
    p=simplex("k", exclude_min=True),
    q=simplex("k", exclude_min=True),
    latex=r"\tfrac12 \sum_i |p_i - q_i| \le \sqrt{\mathrm{KL}(p \| q) / 2}",
    notes=["Source: Pinsker; with this constant, Csiszar, Kullback and Kemperman (from memory)."],
)
def check_pinsker(p, q):
    """Total variation is at most the square root of half the Kullback-Leibler divergence."""
    return always(np.abs(p - q).sum() / 2) <= np.sqrt(rel_entr(p, q).sum() / 2)
