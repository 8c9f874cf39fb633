"""Sampled claims with closed-form answers. The prefix of an id gives its accepted verdicts."""

import numpy as np
from scipy import special

from lemmacheck import E, P, always, claim
from lemmacheck.domains import integers, reals, vectors


@claim("true-hoeffding-binomial", n=integers(1, None), p=reals(0, 1), t=reals(0, 1))
def check_hoeffding_binomial(rng, size, n, p, t):
    return P(rng.binomial(n, p, size) / n - p >= t) <= np.exp(-2 * n * t**2)


@claim("true-hoeffding-uniform", n=integers(1, 500), t=reals(0, 1))
def check_hoeffding_uniform(rng, size, n, t):
    return P(np.abs(rng.random((size, n)).mean(axis=1) - 0.5) >= t) <= 2 * np.exp(-2 * n * t**2)


@claim("true-hoeffding-signs", n=integers(1, 300), t=reals(0, None))
def check_hoeffding_signs(rng, size, n, t):
    return P(rng.choice([-1, 1], (size, n)).sum(axis=1) >= t) <= np.exp(-(t**2) / (2 * n))


@claim("true-hoeffding-weighted", a=vectors(12, -1, 1), t=reals(0, 10))
def check_hoeffding_weighted(rng, size, a, t):
    return P((2 * rng.integers(0, 2, (size, 12)) - 1) @ a > t * np.linalg.norm(a)) <= np.exp(-(t**2) / 2)


@claim("true-chernoff-poisson", mean=reals(0.1, 1000), delta=reals(0, 10))
def check_chernoff_poisson(rng, size, mean, delta):
    return P(rng.poisson(mean, size) >= (1 + delta) * mean) <= np.exp(-(delta**2) * mean / (2 + delta))


@claim("true-bernstein-bernoulli", n=integers(1, 400), p=reals(0.01, 0.5), t=reals(0.001, 0.5))
def check_bernstein_bernoulli(rng, size, n, p, t):
    bound = np.exp(-n * t**2 / (2 * p * (1 - p) + 2 * t / 3))
    return P((rng.random((size, n)) < p).mean(axis=1) - p < t) >= 1 - bound


@claim("true-laurent-massart", k=integers(1, 100), x=reals(0, 200))
def check_laurent_massart(rng, size, k, x):
    return P((rng.standard_normal((size, k)) ** 2).sum(axis=1) >= k + 2 * np.sqrt(k * x) + 2 * x) <= np.exp(-x)


@claim("true-gaussian-maximum", n=integers(1, 100), t=reals(0, 20))
def check_gaussian_maximum(rng, size, n, t):
    return P(rng.standard_normal((n, size)).max(axis=0) >= t) <= n * np.exp(-(t**2) / 2)


@claim("true-mills-lower-bound", t=reals(0.5, 25))
def check_mills_lower_bound(rng, size, t):
    return P(rng.normal(size=size) > t) >= t / (1 + t**2) * np.exp(-(t**2) / 2) / np.sqrt(2 * np.pi)


@claim("true-truncated-normal-mean", t=reals(0, 10))
def check_truncated_normal_mean(rng, size, t):
    z = rng.standard_normal(size)
    return E(z, given=z > t) == np.exp(-(t**2) / 2) / np.sqrt(2 * np.pi) / special.ndtr(-t)


@claim("true-poisson-mgf", mean=reals(0.1, 5), s=reals(-2, 1.5))
def check_poisson_mgf(rng, size, mean, s):
    return E(np.exp(s * rng.poisson(mean, size))) == np.exp(mean * np.expm1(s))


@claim("true-odd-moment", s=reals(0, 2))
def check_odd_moment(rng, size, s):
    return E(np.sin(3 * s * rng.standard_normal(size) + 1)) == np.sin(1) * np.exp(-4.5 * s**2)


@claim("true-simplex-coordinate", n=integers(2, 10))
def check_simplex_coordinate(rng, size, n):
    return always(rng.dirichlet(np.ones(n), size).max(axis=1)) >= 1 / n


@claim("false-bernstein-without-range", n=integers(100, 1000), t=reals(0.05, 0.2))
def check_bernstein_without_range(rng, size, n, t):
    """The binomial tail at p = 0.01 is heavier than the Gaussian one with the same variance."""
    return P(rng.binomial(n, 0.01, size) / n - 0.01 >= t) <= np.exp(-n * t**2 / 0.02)


@claim("false-lottery", p=reals(1e-14, 1e-10))
def check_lottery(rng, size, p):
    return E(rng.standard_normal(size) + 2 * rng.binomial(1, p, size) / p) <= 1


@claim("false-longest-run", n=integers(40, 60))
def check_longest_run(rng, size, n):
    return always(rng.integers(0, 2, (size, n)).sum(axis=1)) <= n - 1


@claim("nofail-random-walk-rows", t=reals(0, 1))
def check_random_walk_rows(rng, size, t):
    return P(rng.standard_normal(size).cumsum() / np.sqrt(np.arange(1, size + 1)) > t) == special.ndtr(-t)


@claim("false-shared-scale", sigma=reals(0.5, 1))
def check_shared_scale(rng, size, sigma):
    """The second moment is 1 + sigma**2."""
    return E((rng.normal(0, sigma) + rng.standard_normal(size)) ** 2, within=(0, None)) <= 1
