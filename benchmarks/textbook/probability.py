"""Textbook statements in probability, each paired with a false version that has one error."""

import numpy as np
from scipy import stats

from lemmacheck import E, P, always, assume, claim
from lemmacheck.domains import constant, integers, reals, simplex, vectors


@claim("true/cantelli", n=integers(1, None), x=vectors("n"), p=simplex("n"), t=reals(0, None, exclude_min=True))
def check_cantelli(x, p, t):
    """Cantelli's inequality: P(X - EX >= t) <= Var X / (Var X + t²) for t > 0."""
    deviation = x - p @ x
    variance = p @ deviation**2
    return always(p[deviation >= t].sum()) <= variance / (variance + t**2)


@claim("false/cantelli", n=integers(1, None), x=vectors("n"), p=simplex("n"), t=reals(0, None, exclude_min=True))
def check_cantelli_two_sided(x, p, t):
    """Applies the one-sided bound to |X - EX|.

    At x = (-1, 1), p = (0.5, 0.5), t = 1 the probability is 1 and the bound is 0.5.
    """
    deviation = x - p @ x
    variance = p @ deviation**2
    return always(p[abs(deviation) >= t].sum()) <= variance / (variance + t**2)


@claim("true/paley-zygmund", n=integers(1, None), z=vectors("n", 0, None), p=simplex("n"), theta=reals(0, 1))
def check_paley_zygmund(rng, size, z, p, theta):
    """The Paley-Zygmund inequality: P(Z > θ EZ) >= (1 - θ)² (EZ)² / EZ² for Z >= 0."""
    mean, second_moment = p @ z, p @ z**2
    assume(second_moment > 0)
    samples = rng.choice(z, size, p=p)
    return P(samples > theta * mean) >= (1 - theta) ** 2 * mean**2 / second_moment


@claim("false/paley-zygmund", n=integers(1, None), z=vectors("n", 0, None), p=simplex("n"), theta=reals(0, 1))
def check_paley_zygmund_missing_square(rng, size, z, p, theta):
    """Omits the square on 1 - θ.

    At z = (1, 16), p = (0.9, 0.1), theta = 0.5 the probability is 0.1 and the lower bound is 0.118.
    """
    mean, second_moment = p @ z, p @ z**2
    assume(second_moment > 0)
    samples = rng.choice(z, size, p=p)
    return P(samples > theta * mean) >= (1 - theta) * mean**2 / second_moment


@claim("true/multiplicative-chernoff", n=integers(1, None), p=reals(0, 1), delta=reals(0, None))
def check_multiplicative_chernoff(rng, size, n, p, delta):
    """The multiplicative Chernoff bound: a binomial X of mean μ has P(X >= (1 + δ)μ) <= exp(-δ²μ / (2 + δ))."""
    mean = n * p
    return P(rng.binomial(n, p, size) >= (1 + delta) * mean) <= np.exp(-(delta**2) * mean / (2 + delta))


@claim("false/multiplicative-chernoff", n=integers(1, None), p=reals(0, 1), delta=reals(0, None))
def check_multiplicative_chernoff_large_delta(rng, size, n, p, delta):
    """Uses exp(-δ²μ / 3), which requires δ <= 1, for every δ.

    At n = 10, p = 0.01, delta = 8.9 the probability is 1 - 0.99^10 = 0.0956 and the bound is 0.0713.
    """
    mean = n * p
    return P(rng.binomial(n, p, size) >= (1 + delta) * mean) <= np.exp(-(delta**2) * mean / 3)


@claim("true/levy-maximal", n=integers(1, None), t=reals(0, None))
def check_levy_maximal(rng, size, n, t):
    """Lévy's maximal inequality: a Gaussian random walk has P(max S_k >= t) <= 2 P(S_n >= t)."""
    walk = rng.standard_normal((size, n)).cumsum(axis=1)
    return P(walk.max(axis=1) >= t) <= 2 * P(walk[:, -1] >= t)


@claim("false/levy-maximal", n=integers(1, None), t=reals(0, None))
def check_levy_maximal_missing_factor(rng, size, n, t):
    """Omits the factor 2 of the reflection argument.

    At n = 2, t = 0 the left side is 5/8 and the right side is 1/2.
    """
    walk = rng.standard_normal((size, n)).cumsum(axis=1)
    return P(walk.max(axis=1) >= t) <= P(walk[:, -1] >= t)


@claim("true/gaussian-maximal", n=integers(1, None), sigma=reals(0, None, exclude_min=True))
def check_gaussian_maximal(rng, size, n, sigma):
    """The Gaussian maximal inequality: the maximum of n N(0, σ²) variables has mean at most σ sqrt(2 log n)."""
    maximum = rng.normal(0, sigma, (size, n)).max(axis=1)
    return E(maximum) <= sigma * np.sqrt(2 * np.log(n))


@claim("false/gaussian-maximal", n=integers(1, None), sigma=reals(0, None, exclude_min=True))
def check_gaussian_maximal_missing_factor(rng, size, n, sigma):
    """Omits the factor 2 under the square root.

    At n = 100, sigma = 1 the expectation is 2.508 and the bound is 2.146.
    """
    maximum = rng.normal(0, sigma, (size, n)).max(axis=1)
    return E(maximum) <= sigma * np.sqrt(np.log(n))


@claim("true/subexponential-maximal", n=integers(2, None), C=constant())
def check_subexponential_maximal(rng, size, n, C):
    """The subexponential maximal inequality: the maximum of n Exp(1) variables has mean O(log n)."""
    maximum = rng.exponential(size=(size, n)).max(axis=1)
    return E(maximum, within=(0, None)) <= C * np.log(n)


@claim("false/subexponential-maximal", n=integers(2, None), C=constant())
def check_subexponential_maximal_subgaussian_rate(rng, size, n, C):
    """Uses the sub-Gaussian rate sqrt(log n).

    The expectation is the harmonic number H_n > log n, so C grows like sqrt(log n).
    """
    maximum = rng.exponential(size=(size, n)).max(axis=1)
    return E(maximum, within=(0, None)) <= C * np.sqrt(np.log(n))


@claim("true/le-cam-poisson", n=integers(1, None), p=reals(0, 1), cost=lambda n: n)
def check_le_cam_poisson(n, p):
    """Le Cam's theorem: the L1 distance between Binomial(n, p) and Poisson(np) is at most 2np²."""
    k = np.arange(n + 1)
    distance = abs(stats.binom.pmf(k, n, p) - stats.poisson.pmf(k, n * p)).sum() + stats.poisson.sf(n, n * p)
    return always(distance) <= 2 * n * p**2


@claim("false/le-cam-poisson", n=integers(1, None), p=reals(0, 1), cost=lambda n: n)
def check_le_cam_poisson_missing_factor(n, p):
    """Applies the total variation bound np² to the L1 distance.

    At n = 1, p = 0.1 the distance is 2p(1 - exp(-p)) = 0.0190 and the bound is 0.01.
    """
    k = np.arange(n + 1)
    distance = abs(stats.binom.pmf(k, n, p) - stats.poisson.pmf(k, n * p)).sum() + stats.poisson.sf(n, n * p)
    return always(distance) <= n * p**2


@claim(
    "true/berry-esseen",
    n=integers(1, None),
    p=reals(0, 1, exclude_min=True, exclude_max=True),
    C=constant(),
    cost=lambda n: n,
)
def check_berry_esseen(n, p, C):
    """The Berry-Esseen theorem: the binomial CDF is within C / sqrt(np(1 - p)) of its normal approximation."""
    k = np.arange(n + 1)
    sigma = np.sqrt(n * p * (1 - p))
    error = abs(stats.binom.cdf(k, n, p) - stats.norm.cdf((k - n * p) / sigma)).max()
    return always(error) <= C / sigma


@claim(
    "false/berry-esseen",
    n=integers(1, None),
    p=reals(0, 1, exclude_min=True, exclude_max=True),
    C=constant(),
    cost=lambda n: n,
)
def check_berry_esseen_uniform_in_p(n, p, C):
    """Drops the dependence on p from the bound.

    At p = 1/n the error at k = 0 tends to 1/e - Φ(-1) = 0.209, so C grows like sqrt(n).
    """
    k = np.arange(n + 1)
    sigma = np.sqrt(n * p * (1 - p))
    error = abs(stats.binom.cdf(k, n, p) - stats.norm.cdf((k - n * p) / sigma)).max()
    return always(error) <= C / np.sqrt(n)


@claim("true/compound-poisson-variance", rate=reals(0, None), mu=reals(None, None), sigma=reals(0, None))
def check_compound_poisson_variance(rng, size, rate, mu, sigma):
    """The compound Poisson variance: a sum of Poisson(λ) many N(μ, σ²) terms has variance λ(μ² + σ²)."""
    count = rng.poisson(rate, size)
    total = rng.normal(count * mu, np.sqrt(count) * sigma)
    return E((total - rate * mu) ** 2, within=(0, None)) == rate * (mu**2 + sigma**2)


@claim("false/compound-poisson-variance", rate=reals(0, None), mu=reals(None, None), sigma=reals(0, None))
def check_compound_poisson_variance_missing_term(rng, size, rate, mu, sigma):
    """Omits the variance of the conditional mean.

    At rate = 2, mu = 1, sigma = 1 the variance is 4 and the formula gives 2.
    """
    count = rng.poisson(rate, size)
    total = rng.normal(count * mu, np.sqrt(count) * sigma)
    return E((total - rate * mu) ** 2, within=(0, None)) == rate * sigma**2


@claim(
    "true/poisson-conditioning",
    a=reals(0, None, exclude_min=True),
    b=reals(0, None, exclude_min=True),
    n=integers(0, None),
)
def check_poisson_conditioning(rng, size, a, b, n):
    """Poisson conditioning: independent X ~ Poisson(a) and Y ~ Poisson(b) have E[X | X + Y = n] = na / (a + b)."""
    x, y = rng.poisson(a, size), rng.poisson(b, size)
    return E(x, given=x + y == n) == n * a / (a + b)


@claim(
    "false/poisson-conditioning",
    a=reals(0, None, exclude_min=True),
    b=reals(0, None, exclude_min=True),
    n=integers(0, None),
)
def check_poisson_conditioning_swapped_rates(rng, size, a, b, n):
    """Swaps the rates a and b. At a = 1, b = 2, n = 3 the conditional mean is 1 and the formula gives 2."""
    x, y = rng.poisson(a, size), rng.poisson(b, size)
    return E(x, given=x + y == n) == n * b / (a + b)


@claim("true/khintchine", n=integers(1, None), a=vectors("n"))
def check_khintchine(rng, size, n, a):
    """Khintchine's inequality with Szarek's constant: E|Σ a_i ε_i| >= ||a|| / sqrt(2) for random signs ε_i."""
    signs = rng.choice([-1, 1], (size, n))
    return E(abs(signs @ a), within=(0, None)) >= np.linalg.norm(a) / np.sqrt(2)


@claim("false/khintchine", n=integers(1, None), a=vectors("n"))
def check_khintchine_gaussian_constant(rng, size, n, a):
    """Uses the Gaussian constant sqrt(2/π). At a = (1, 1) the expectation is 1 and the lower bound is 1.128."""
    signs = rng.choice([-1, 1], (size, n))
    return E(abs(signs @ a), within=(0, None)) >= np.linalg.norm(a) * np.sqrt(2 / np.pi)


@claim("true/rosenthal", n=integers(1, None), p=reals(0, 1), C=constant())
def check_rosenthal(rng, size, n, p, C):
    """Rosenthal's inequality: a binomial variable of variance v has a fourth central moment of at most C(v² + np)."""
    variance = n * p * (1 - p)
    deviation = rng.binomial(n, p, size) - n * p
    return E(deviation**4, within=(0, None)) <= C * (variance**2 + n * p)


@claim("false/rosenthal", n=integers(1, None), p=reals(0, 1), C=constant())
def check_rosenthal_missing_term(rng, size, n, p, C):
    """Keeps only the Gaussian term v².

    The fourth central moment is 3v² + v(1 - 6p(1 - p)), so C grows like 1/(np) as p tends to 0.
    """
    variance = n * p * (1 - p)
    deviation = rng.binomial(n, p, size) - n * p
    return E(deviation**4, within=(0, None)) <= C * variance**2
