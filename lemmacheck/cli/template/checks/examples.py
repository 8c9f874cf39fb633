"""One claim of each kind. A claim takes `rng` and `size` if it is random, and the parameters that it names."""

import numpy as np
from bounds.concentration import gaussian_tail, hoeffding_tail
from numpy.random import Generator

from lemmacheck import E, P, Relation, always, assume, claim, loewner, tail
from lemmacheck.domains import constant, integers, psd, reals, vectors


# A probability: draw `size` independent replicates, and mark those in which the event occurs.
@claim("hoeffding", n=integers(1, 1000), t=reals(0, 0.5))
def check_hoeffding_inequality(rng: Generator, size: int, n: int, t: float) -> Relation:
    """The mean of n fair coins exceeds 1/2 + t with probability at most exp(-2 n t^2)."""
    mean = rng.binomial(n, 0.5, size) / n
    return P(mean - 0.5 >= t) <= hoeffding_tail(n, t)


# An expectation: `within` gives the range of the samples, which makes the interval exact.
@claim("coin-variance", p=reals(0, 1))
def check_coin_variance(rng: Generator, size: int, p: float) -> Relation:
    """A coin has variance at most 1/4."""
    return E((rng.binomial(1, p, size) - p) ** 2, within=(0, 1)) <= 1 / 4


# An inequality with no randomness. A size may name another parameter.
@claim("cauchy-schwarz", n=integers(1, 8), x=vectors("n", -1, 1), y=vectors("n", -1, 1))
def check_cauchy_schwarz(x: np.ndarray, y: np.ndarray) -> Relation:
    """The square of an inner product is at most the product of the squared norms."""
    return always((x @ y) ** 2) <= (x @ x) * (y @ y)


# Matrices, in the semidefinite order.
@claim("square-is-convex", d=integers(1, 3), A=psd("d"), B=psd("d"))
def check_square_is_convex(A: np.ndarray, B: np.ndarray) -> Relation:
    """The square of the mean of two matrices is at most the mean of their squares."""
    mean = (A + B) / 2
    return loewner(mean @ mean) <= (A @ A + B @ B) / 2


# "For some constant C": lemmacheck finds the minimum C, and whether it grows as n does.
@claim("random-walk", n=integers(1, None), C=constant())
def check_random_walk(rng: Generator, size: int, n: int, C: float) -> Relation:
    """A sum of n fair signs is of order sqrt(n)."""
    return E(np.abs(2 * rng.binomial(n, 0.5, size) - n), within=(0, n)) <= C * np.sqrt(n)


# An event too rare to sample directly, given as a score of standard normal variables.
@claim("gaussian-tail", t=reals(1, 7))
def check_normal_tail(t: float) -> Relation:
    """A standard normal variable exceeds t with probability at most exp(-t^2 / 2)."""
    return tail(lambda z: z[:, 0], t, dim=1) <= gaussian_tail(t)


# A statement known to be false is an erratum, and must fail.
@claim("bernoulli", x=reals(-1, 3), r=reals(0.1, 4), erratum="The inequality is reversed for r < 1.")
def check_bernoulli_inequality(x: float, r: float) -> Relation:
    """(1 + x)^r is at least 1 + r x."""
    return always((1 + x) ** r) >= 1 + r * x


# Its repair adds a premise.
@claim("bernoulli-repaired", x=reals(-1, 3), r=reals(0.1, 4), repairs="bernoulli")
def check_bernoulli_repaired(x: float, r: float) -> Relation:
    """(1 + x)^r is at least 1 + r x, for r >= 1."""
    assume(r >= 1)
    return always((1 + x) ** r) >= 1 + r * x
