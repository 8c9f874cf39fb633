"""True claims, written without regard to rounding, that floating-point arithmetic violates at some point."""

import itertools
import math

import numpy as np
import pytest
from scipy import linalg, stats

from lemmacheck import P, always, assume, check, claim, loewner
from lemmacheck.claims import Claim
from lemmacheck.domains import integers, matrices, psd, reals, simplex, sphere, symmetric, vectors
from lemmacheck.result import Verdict

SIGNS = {n: np.array(list(itertools.product((-1.0, 1.0), repeat=n))) for n in range(1, 10)}
PAIR = {"d": integers(2, 4), "A": psd("d"), "B": psd("d")}
FACTORS = {"d": integers(2, 4), "X": matrices("d", "d", -1, 1), "Y": matrices("d", "d", -1, 1)}
WEIGHTS = {"n": integers(1, 9), "a": vectors("n", -1, 1)}


def compute_matrix_power(matrix, exponent):
    eigenvalues, eigenvectors = np.linalg.eigh(matrix)
    return eigenvectors * np.maximum(eigenvalues, 0) ** exponent @ eigenvectors.T


@claim("association")
def check_association():
    return always((0.1 + 0.2) + 0.3) <= 0.1 + (0.2 + 0.3)


@claim("cosine", x=reals(0, 1, exclude_min=True))
def check_cosine(x):
    return always((1 - np.cos(x)) / x**2) <= 0.5


@claim("logarithm", x=reals(-1, None, exclude_min=True))
def check_logarithm(x):
    return always(math.log(1 + x)) <= x


@claim("euler", n=integers(1, None))
def check_euler(n):
    return always((1 + 1 / n) ** n) <= np.e


@claim("rounded-end", L=reals(0.1, 10), step=reals(0, lambda L: 1 / L))
def check_rounded_bound(L, step):
    return always(1 - step * L) >= 0


@claim("short-end", x=reals(0, 1), y=reals(0, lambda x: 1 - x))
def check_difference_bound(x, y):
    return always(1 - y - x) >= 0


@claim("mills", x=reals(0, None, exclude_min=True))
def check_mills(x):
    return always(1 - stats.norm.cdf(x)) <= stats.norm.pdf(x) / x


@claim("huber", x=reals(None, None), k=reals(0, 5))
def check_huber(x, k):
    return always(np.where(abs(x) <= k, x * x / 2, k * abs(x) - k * k / 2)) <= min(x * x / 2, k * abs(x))


@claim("hermite", x=reals(0, 10))
def check_hermite(x):
    return always(math.floor(x) + math.floor(x + 1 / 3) + math.floor(x + 2 / 3)) == math.floor(3 * x)


@claim("variance", n=integers(1, 6), p=simplex("n"), x=vectors("n"))
def check_variance(p, x):
    return always(p @ x**2 - (p @ x) ** 2) >= 0


@claim("gibbs", n=integers(2, 6), p=simplex("n", exclude_min=True), q=simplex("n", exclude_min=True))
def check_gibbs(p, q):
    return always(np.sum(p * np.log(p / q))) >= 0


@claim("chord", n=integers(2, 5), u=sphere("n"), v=sphere("n"))
def check_chord(u, v):
    return always(np.linalg.norm(u - v) ** 2) <= 2 - 2 * (u @ v)


@claim("trace-of-a-product", **PAIR)
def check_trace_of_a_product(A, B):
    return always(np.trace(A @ B)) >= 0


@claim("lieb-thirring", **PAIR)
def check_lieb_thirring(A, B):
    return always(np.trace(A @ B @ A @ B)) <= np.trace(A @ A @ B @ B)


@claim("lieb-thirring-cubes", **FACTORS)
def check_lieb_thirring_cubes(X, Y):
    A, B, cube = X @ X.T, Y @ Y.T, lambda M: np.linalg.matrix_power(M, 3)
    return always(np.trace(cube(A @ B))) <= np.trace(cube(A) @ cube(B))


@claim("cordes", **PAIR, s=reals(0, 1))
def check_cordes(A, B, s):
    return (
        always(np.linalg.norm(compute_matrix_power(A, s) @ compute_matrix_power(B, s), 2))
        <= np.linalg.norm(A @ B, 2) ** s
    )


@claim("monotone-root", **PAIR)
def check_monotone_root(A, B):
    return loewner(compute_matrix_power(A, 0.5)) <= compute_matrix_power(A + B, 0.5)


@claim("minkowski", **PAIR)
def check_minkowski(A, B):
    return always(np.linalg.det(A + B)) >= np.linalg.det(A) + np.linalg.det(B)


@claim("golden-thompson", **FACTORS)
def check_golden_thompson(X, Y):
    A, B = 5 * (X + X.T), 5 * (Y + Y.T)
    return always(np.trace(linalg.expm(A + B))) <= np.trace(linalg.expm(A) @ linalg.expm(B))


@claim("weyl", d=integers(2, 4), S=symmetric("d"), A=psd("d"))
def check_weyl(S, A):
    return always(np.linalg.eigvalsh(S)) <= np.linalg.eigvalsh(S + A)


@claim("ties", **WEIGHTS)
def check_ties(n, a):
    assume(a @ a > 0)
    return always(np.mean(np.abs(SIGNS[n] @ (a / (a @ a) ** 0.5)) <= 1)) >= 0.5


@claim("sampled-ties", **WEIGHTS)
def check_sampled_ties(rng, size, n, a):
    return P(np.abs(rng.choice([-1.0, 1.0], (size, n)) @ a) >= np.linalg.norm(a)) >= 7 / 32


@claim("sampled-ties-on-the-sphere", n=integers(1, 9), a=sphere("n"))
def check_sampled_ties_on_the_sphere(rng, size, n, a):
    return P(np.abs(rng.choice([-1.0, 1.0], (size, n)) @ a) <= 1) >= 0.5


# Removed from the module, so that the pytest plugin does not audit them a second time.
CLAIMS = [globals().pop(name) for name, value in list(globals().items()) if isinstance(value, Claim)]


@pytest.mark.parametrize("seed", [0, 2])
@pytest.mark.parametrize("true_claim", CLAIMS, ids=lambda true_claim: true_claim.id)
def test_a_true_claim_passes(true_claim, seed):
    result = check(true_claim, effort="quick", seed=seed)
    assert result.verdict == Verdict.PASS, result.witness
