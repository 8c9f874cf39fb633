"""Textbook statements in statistics, each paired with a false version that has one error."""

import math

import numpy as np
from scipy import stats

from lemmacheck import E, P, always, assume, claim
from lemmacheck.domains import constant, integers, matrices, reals, vectors


def compute_false_discovery_proportion(p_values, thresholds, null_count):
    """Return the false discovery proportion of a step-up test per row; the first null_count columns are nulls."""
    ordered = np.sort(p_values, axis=1)
    cutoff = np.where(ordered <= thresholds, ordered, -1).max(axis=1, keepdims=True)
    rejected = p_values <= cutoff
    return rejected[:, :null_count].sum(axis=1) / np.maximum(rejected.sum(axis=1), 1)


def apply_soft_threshold(x, threshold):
    return np.sign(x) * np.maximum(abs(x) - threshold, 0)


@claim("true/bessel-correction", n=integers(2, None), mu=reals(None, None), sigma=reals(0, None, exclude_min=True))
def check_bessel_correction(rng, size, n, mu, sigma):
    """Bessel's correction: the sample variance with divisor n - 1 is unbiased."""
    x = rng.normal(mu, sigma, (size, n))
    return E(x.var(axis=1, ddof=1), within=(0, None)) == sigma**2


@claim("false/bessel-correction", n=integers(2, None), mu=reals(None, None), sigma=reals(0, None, exclude_min=True))
def check_bessel_correction_wrong_divisor(rng, size, n, mu, sigma):
    """Divides by n instead of n - 1. At n = 5, mu = 0, sigma = 1 the expectation is 0.8, not 1."""
    x = rng.normal(mu, sigma, (size, n))
    return E(x.var(axis=1), within=(0, None)) == sigma**2


@claim(
    "true/student-interval",
    n=integers(2, None),
    mu=reals(None, None),
    sigma=reals(0, None, exclude_min=True),
    alpha=reals(0, 1, exclude_min=True, exclude_max=True),
)
def check_student_interval(rng, size, n, mu, sigma, alpha):
    """Student's t interval covers the mean of a normal sample with probability at least 1 - α."""
    x = rng.normal(mu, sigma, (size, n))
    half_width = stats.t.ppf(1 - alpha / 2, n - 1) * x.std(axis=1, ddof=1) / np.sqrt(n)
    return P(abs(x.mean(axis=1) - mu) <= half_width) >= 1 - alpha


@claim(
    "false/student-interval",
    n=integers(2, None),
    mu=reals(None, None),
    sigma=reals(0, None, exclude_min=True),
    alpha=reals(0, 1, exclude_min=True, exclude_max=True),
)
def check_student_interval_wrong_degrees_of_freedom(rng, size, n, mu, sigma, alpha):
    """Uses n degrees of freedom instead of n - 1.

    At n = 2, mu = 0, sigma = 1, alpha = 0.05 the coverage is (2/π) arctan(4.303) = 0.855, below 0.95.
    """
    x = rng.normal(mu, sigma, (size, n))
    half_width = stats.t.ppf(1 - alpha / 2, n) * x.std(axis=1, ddof=1) / np.sqrt(n)
    return P(abs(x.mean(axis=1) - mu) <= half_width) >= 1 - alpha


@claim("true/james-stein", d=integers(3, None), theta=vectors("d"))
def check_james_stein(rng, size, d, theta):
    """The James-Stein theorem: for d >= 3, the estimator (1 - (d - 2) / ||X||²) X has risk at most d."""
    x = theta + rng.standard_normal((size, d))
    estimate = (1 - (d - 2) / (x**2).sum(axis=1, keepdims=True)) * x
    return E(((estimate - theta) ** 2).sum(axis=1), within=(0, None)) <= d


@claim("false/james-stein", d=integers(3, None), theta=vectors("d"))
def check_james_stein_wrong_shrinkage(rng, size, d, theta):
    """Uses the shrinkage constant d instead of d - 2.

    At d = 3, theta = 0 the risk is d + d(4 - d) / (d - 2) = 6, above 3.
    """
    x = theta + rng.standard_normal((size, d))
    estimate = (1 - d / (x**2).sum(axis=1, keepdims=True)) * x
    return E(((estimate - theta) ** 2).sum(axis=1), within=(0, None)) <= d


@claim("true/uniform-mle-risk", n=integers(1, None), theta=reals(0, None, exclude_min=True))
def check_uniform_mle_risk(rng, size, n, theta):
    """The risk of the uniform MLE: the maximum of n U(0, θ) draws has mean squared error 2θ² / ((n + 1)(n + 2))."""
    estimate = rng.uniform(0, theta, (size, n)).max(axis=1)
    return E((estimate - theta) ** 2, within=(0, theta**2)) == 2 * theta**2 / ((n + 1) * (n + 2))


@claim("false/uniform-mle-risk", n=integers(1, None), theta=reals(0, None, exclude_min=True))
def check_uniform_mle_risk_missing_bias(rng, size, n, theta):
    """Gives the variance alone and omits the squared bias.

    At n = 1, theta = 1 the mean squared error is 1/3 and the formula gives 1/12.
    """
    estimate = rng.uniform(0, theta, (size, n)).max(axis=1)
    return E((estimate - theta) ** 2, within=(0, theta**2)) == n * theta**2 / ((n + 1) ** 2 * (n + 2))


@claim("true/conformal-coverage", n=integers(1, None), alpha=reals(0, 1, exclude_min=True, exclude_max=True))
def check_conformal_coverage(rng, size, n, alpha):
    """Split conformal prediction: the calibration score of rank ceil((n + 1)(1 - α)) gives coverage >= 1 - α."""
    rank = math.ceil((n + 1) * (1 - alpha))
    assume(rank <= n)
    scores = abs(rng.standard_normal((size, n + 1)))
    quantile = np.sort(scores[:, :n], axis=1)[:, rank - 1]
    return P(scores[:, n] <= quantile) >= 1 - alpha


@claim("false/conformal-coverage", n=integers(1, None), alpha=reals(0, 1, exclude_min=True, exclude_max=True))
def check_conformal_coverage_uncorrected_rank(rng, size, n, alpha):
    """Omits the finite-sample correction from the rank.

    At n = 10, alpha = 0.15 the rank is 9 and the coverage is 9/11 = 0.818, below 0.85.
    """
    rank = math.ceil(n * (1 - alpha))
    assume(rank <= n)
    scores = abs(rng.standard_normal((size, n + 1)))
    quantile = np.sort(scores[:, :n], axis=1)[:, rank - 1]
    return P(scores[:, n] <= quantile) >= 1 - alpha


@claim(
    "true/benjamini-hochberg",
    m=integers(1, None),
    null_count=integers(0, lambda m: m),
    effect=reals(0, None),
    alpha=reals(0, 1, exclude_min=True, exclude_max=True),
)
def check_benjamini_hochberg(rng, size, m, null_count, effect, alpha):
    """The Benjamini-Hochberg theorem: with independent p-values, the false discovery rate is at most α m₀ / m."""
    z = rng.standard_normal((size, m))
    z[:, null_count:] += effect
    thresholds = alpha * np.arange(1, m + 1) / m
    proportion = compute_false_discovery_proportion(stats.norm.sf(z), thresholds, null_count)
    return E(proportion, within=(0, 1)) <= alpha * null_count / m


@claim(
    "false/benjamini-hochberg",
    m=integers(1, None),
    null_count=integers(0, lambda m: m),
    effect=reals(0, None),
    alpha=reals(0, 1, exclude_min=True, exclude_max=True),
)
def check_benjamini_hochberg_off_by_one(rng, size, m, null_count, effect, alpha):
    """Compares the k-th smallest p-value with α(k + 1) / m instead of αk / m.

    At m = null_count = 2, alpha = 0.05 the false discovery rate is 1 - 0.95² + 0.025² = 0.0981, above 0.05.
    """
    z = rng.standard_normal((size, m))
    z[:, null_count:] += effect
    thresholds = alpha * np.arange(2, m + 2) / m
    proportion = compute_false_discovery_proportion(stats.norm.sf(z), thresholds, null_count)
    return E(proportion, within=(0, 1)) <= alpha * null_count / m


@claim(
    "true/covariance-estimation",
    n=integers(1, None),
    d=integers(1, None),
    C=constant(),
    cost=lambda n, d: n * d**2 + d**3,
)
def check_covariance_estimation(rng, size, n, d, C):
    """Covariance estimation: n draws from N(0, I_d) give an expected spectral error O(sqrt(d/n) + d/n)."""
    x = rng.standard_normal((size, n, d))
    covariance = x.mT @ x / n
    error = np.linalg.norm(covariance - np.eye(d), 2, axis=(1, 2))
    return E(error, within=(0, None)) <= C * (np.sqrt(d / n) + d / n)


@claim(
    "false/covariance-estimation",
    n=integers(1, None),
    d=integers(1, None),
    C=constant(),
    cost=lambda n, d: n * d**2 + d**3,
)
def check_covariance_estimation_missing_term(rng, size, n, d, C):
    """Omits the term d/n, which dominates for d > n.

    At n = 1 the expected error is at least d - 1, so C grows like sqrt(d).
    """
    x = rng.standard_normal((size, n, d))
    covariance = x.mT @ x / n
    error = np.linalg.norm(covariance - np.eye(d), 2, axis=(1, 2))
    return E(error, within=(0, None)) <= C * np.sqrt(d / n)


@claim("true/soft-threshold-oracle", n=integers(2, None), theta=reals(None, None), C=constant())
def check_soft_threshold_oracle(rng, size, n, theta, C):
    """The Donoho-Johnstone oracle inequality for one coordinate.

    Soft thresholding N(θ, 1) at sqrt(2 log n) has risk at most C log(n) (1/n + min(θ², 1)).
    """
    estimate = apply_soft_threshold(rng.normal(theta, 1, size), np.sqrt(2 * np.log(n)))
    return E((estimate - theta) ** 2, within=(0, None)) <= C * np.log(n) * (1 / n + min(theta**2, 1))


@claim("false/soft-threshold-oracle", n=integers(2, None), theta=reals(None, None), C=constant())
def check_soft_threshold_oracle_missing_logarithm(rng, size, n, theta, C):
    """Omits the factor log n. As theta tends to infinity the risk tends to 1 + 2 log n, so C grows like log n."""
    estimate = apply_soft_threshold(rng.normal(theta, 1, size), np.sqrt(2 * np.log(n)))
    return E((estimate - theta) ** 2, within=(0, None)) <= C * (1 / n + min(theta**2, 1))


@claim("true/selection-bias", rho=reals(-1, 1), t=reals(None, None))
def check_selection_bias(rng, size, rho, t):
    """Heckman's selection formula: standard normals of correlation ρ have E[Y | X > t] = ρ φ(t) / (1 - Φ(t))."""
    x = rng.standard_normal(size)
    y = rho * x + np.sqrt(1 - rho**2) * rng.standard_normal(size)
    return E(y, given=x > t) == rho * stats.norm.pdf(t) / stats.norm.sf(t)


@claim("false/selection-bias", rho=reals(-1, 1), t=reals(None, None))
def check_selection_bias_wrong_tail(rng, size, rho, t):
    """Divides by Φ(t) instead of 1 - Φ(t).

    At rho = 0.5, t = 1 the conditional mean is 0.763 and the formula gives 0.144.
    """
    x = rng.standard_normal(size)
    y = rho * x + np.sqrt(1 - rho**2) * rng.standard_normal(size)
    return E(y, given=x > t) == rho * stats.norm.pdf(t) / stats.norm.cdf(t)


@claim(
    "true/clopper-pearson",
    n=integers(1, None),
    p=reals(0, 1),
    alpha=reals(0, 1, exclude_min=True, exclude_max=True),
    cost=lambda n: n,
)
def check_clopper_pearson(n, p, alpha):
    """The Clopper-Pearson interval covers a binomial proportion with probability at least 1 - α."""
    k = np.arange(n + 1)
    level = alpha / 2
    lower = np.where(k == 0, 0, stats.beta.ppf(level, k, n - k + 1))
    upper = np.where(k == n, 1, stats.beta.ppf(1 - level, k + 1, n - k))
    coverage = stats.binom.pmf(k, n, p)[(lower <= p) & (p <= upper)].sum()
    return always(coverage) >= 1 - alpha


@claim(
    "false/clopper-pearson",
    n=integers(1, None),
    p=reals(0, 1),
    alpha=reals(0, 1, exclude_min=True, exclude_max=True),
    cost=lambda n: n,
)
def check_clopper_pearson_one_sided_level(n, p, alpha):
    """Uses the level α instead of α/2 in each tail.

    At n = 5, p = 0.5, alpha = 0.05 the intervals for k = 0 and k = 5 exclude p, so the coverage is 0.9375.
    """
    k = np.arange(n + 1)
    level = alpha
    lower = np.where(k == 0, 0, stats.beta.ppf(level, k, n - k + 1))
    upper = np.where(k == n, 1, stats.beta.ppf(1 - level, k + 1, n - k))
    coverage = stats.binom.pmf(k, n, p)[(lower <= p) & (p <= upper)].sum()
    return always(coverage) >= 1 - alpha


@claim("true/samuelson", n=integers(2, None), x=vectors("n"))
def check_samuelson(n, x):
    """Samuelson's inequality: each observation is within (n - 1) / sqrt(n) sample standard deviations of the mean."""
    return always(abs(x - x.mean())) <= x.std(ddof=1) * (n - 1) / np.sqrt(n)


@claim("false/samuelson", n=integers(2, None), x=vectors("n"))
def check_samuelson_wrong_divisor(n, x):
    """Uses the standard deviation with divisor n. At x = (0, 2) each deviation is 1 and the bound is 0.707."""
    return always(abs(x - x.mean())) <= x.std() * (n - 1) / np.sqrt(n)


@claim(
    "true/ridge-norm",
    n=integers(1, None),
    d=integers(1, None),
    X=matrices("n", "d"),
    y=vectors("n"),
    penalty=reals(0, None, exclude_min=True),
    cost=lambda n, d: n * d**2 + d**3,
)
def check_ridge_norm(d, X, y, penalty):
    """The Tikhonov stability bound: the ridge estimate with penalty λ has norm at most ||y|| / (2 sqrt(λ))."""
    coefficients = np.linalg.solve(X.T @ X + penalty * np.eye(d), X.T @ y)
    return always(np.linalg.norm(coefficients)) <= np.linalg.norm(y) / (2 * np.sqrt(penalty))


@claim(
    "false/ridge-norm",
    n=integers(1, None),
    d=integers(1, None),
    X=matrices("n", "d"),
    y=vectors("n"),
    penalty=reals(0, None, exclude_min=True),
    cost=lambda n, d: n * d**2 + d**3,
)
def check_ridge_norm_missing_root(d, X, y, penalty):
    """Omits the square root of the penalty.

    At X = [[2]], y = (1,), penalty = 4 the norm is 0.25 and the bound is 0.125.
    """
    coefficients = np.linalg.solve(X.T @ X + penalty * np.eye(d), X.T @ y)
    return always(np.linalg.norm(coefficients)) <= np.linalg.norm(y) / (2 * penalty)
