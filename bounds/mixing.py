"""Section D and Lemma 14: the mixing rate of the process, and bounds on the norm of its states.

Here `variance` is sigma^2, the noise is `c_eta` sigma^2-sub-Gaussian, and the system is (`c_rho`, `rho`)-regular.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.special import exprel

type Real = float | NDArray[np.float64]


def geometric_sum(rho: Real, terms: Real) -> Real:
    """1 + rho + ... + rho^(terms - 1), for rho >= 0: the S(rho, T) of Lemma 13 has T terms, that of Section B T + 1."""
    rate = np.log(np.maximum(rho, np.finfo(float).tiny))
    return terms * exprel(terms * rate) / exprel(rate)


def distance_to_stationarity(t: Real, distance: Real, rho: Real, c_rho: Real = 1) -> Real:
    """Proposition 2: the distance to a stationary path on the same noise, t steps after it was `distance`."""
    return c_rho * rho**t * distance


def square_mgf_limit(proxy: Real) -> Real:
    """Lemma 10: the largest lambda for a `proxy`-sub-Gaussian variable. Lemma 12 and (97) take d times the proxy."""
    return 1 / (4 * proxy)


def square_mgf_excess(lam: Real, proxy: Real) -> Real:
    """Lemma 10: the bound on E exp(lambda Y^2) - 1. Equation (97) takes d times the proxy."""
    return 8 * lam * proxy


def drift_mgf_limit(rho: Real, variance: Real = 1, c_eta: Real = 1) -> Real:
    """Lemma 11: the largest lambda with E exp(lambda Z_t) <= 1; infinite at rho = 0."""
    with np.errstate(divide="ignore", over="ignore"):
        return np.divide(1 - rho, 2 * rho * c_eta * variance)


def stable_second_moment(d: Real, rho: Real, variance: Real = 1, c_eta: Real = 1) -> Real:
    """Theorem 8(2): the bound on E|X|^2. Times lambda, it bounds the log-MGFs of Lemma 12 and Theorem 8."""
    return 8 * d * c_eta * variance / (1 - rho)


def state_mgf_limit(d: Real, rho: Real, variance: Real = 1, c_eta: Real = 1) -> Real:
    """Theorem 8: lambda*, half the smaller of the limits of Lemmas 11 and 12."""
    return np.minimum(square_mgf_limit(d * c_eta * variance), drift_mgf_limit(rho, variance, c_eta)) / 2


def state_tail(beta: Real, d: Real, rho: Real, variance: Real = 1, c_eta: Real = 1) -> Real:
    """Theorem 8(1): the bound on the probability that |X|^2 exceeds `stable_second_moment` by beta."""
    return np.exp(-state_mgf_limit(d, rho, variance, c_eta) * beta)


def largest_state_norm(
    T: Real, delta: Real, d: Real, rho: Real, variance: Real = 1, c_eta: Real = 1, c_rho: Real = 1, C: Real = 1
) -> Real:
    """Lemma 13: the bound on |X_t| for all t <= T, with probability 1 - delta."""
    return C * c_rho * geometric_sum(rho, T) * np.sqrt(c_eta * variance * d * np.log(T / delta))


def regular_second_moment(d: Real, rho: Real, variance: Real = 1, c_rho: Real = 1) -> Real:
    """Theorem 9(2): the bound on E|X|^2."""
    return c_rho**2 * d * variance / (1 - rho) ** 2


def regular_fourth_moment(m4: Real, rho: Real, c_rho: Real = 1) -> Real:
    """Theorem 9(1): the bound on E|X|^4, where m4 = E|eta|^4."""
    return c_rho**4 * m4 / (1 - rho) ** 4


def truncation_level(d: Real, rho: Real, variance: Real = 1) -> Real:
    """Equation (128) as printed: d sigma^2 log(d / (1 - rho)) / (1 - rho), which vanishes at d = 1, rho = 0."""
    return d * variance / (1 - rho) * (np.log(d) - np.log1p(-rho))


def truncation_level_repaired(d: Real, rho: Real, variance: Real = 1) -> Real:
    """Equation (128) with log(e d / (1 - rho))."""
    return truncation_level(d, rho, variance) + d * variance / (1 - rho)


def cross_moment(form: Real, lag: Real, d: Real, rho: Real, variance: Real = 1, C: Real = 1) -> Real:
    """Lemma 14(1) as printed: the bound on E <X_t, x>^2 <X_s, x>^2, where form = x'Gx and lag = t - s."""
    return 2 * form**2 + C * rho ** (2 * lag) * form * truncation_level(d, rho, variance)


def cross_moment_repaired(
    form: Real, length: Real, lag: Real, d: Real, rho: Real, variance: Real = 1, C: Real = 1
) -> Real:
    """Lemma 14(1) with the factor |x|^2 = length^2, and with log(e d / (1 - rho))."""
    return 2 * form**2 + C * length**2 * rho ** (2 * lag) * form * truncation_level_repaired(d, rho, variance)


def heavy_cross_moment(form: Real, length: Real, lag: Real, m4: Real, rho: Real, c_rho: Real = 1) -> Real:
    """Lemma 14(2): the bound on E <X_t, x>^2 <X_s, x>^2, where form = x'Gx and length = |x|."""
    return 2 * form**2 + 8 * length**4 * c_rho**2 * rho ** (2 * lag) * regular_fourth_moment(m4, rho, c_rho)
