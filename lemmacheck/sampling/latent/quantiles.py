"""Quantile functions at the level Phi(z), which are accurate in both tails because they never compute 1 - Phi(z)."""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.polynomial.polynomial import polyval
from scipy import special

MAX_LATENT = 37.5  # beyond this, Phi(-z) is not a normal float
_MIN_ASYMPTOTIC_SHAPE = 1e4  # SciPy's incomplete gamma function loses accuracy in the tails of larger shapes
_MIN_ASYMPTOTIC_VARIANCE = 1e6  # from here, the Cornish-Fisher expansion of a count is accurate over all latents
_MIN_TABLE_LIMIT = 4096  # a table with this many counts is cheaper than a search, however few latents there are
_TABLE_ENTRIES_PER_LATENT = 8
_MAX_REFLECTED_TRIAL_COUNT = 10**8  # the rounding error of 1 - p is multiplied by the number of trials

# Temme (1992): the series of x / shape in eta, and of the first two corrections to eta.
_RATIO_SERIES = (1, 1, 1 / 3, 1 / 36, -1 / 270, 1 / 4320, 1 / 17010, -139 / 5443200, 1 / 204120)
_FIRST_CORRECTION = (-1 / 3, 1 / 36, 1 / 1620, -7 / 6480, 5 / 18144)
_SECOND_CORRECTION = (-7 / 405, -7 / 2592, 533 / 204120)


def compute_tail_mass(z: np.ndarray) -> np.ndarray:
    """Return the probability of the tail in which `z` lies."""
    return special.ndtr(-np.minimum(np.abs(z), MAX_LATENT))


def compute_uniform_quantile(z: np.ndarray) -> np.ndarray:
    """Return values in (0, 1). Like NumPy's own, they are at least 2**-53 away from 1."""
    return special.ndtr(np.clip(z, -MAX_LATENT, 8.2))


def compute_exponential_quantile(z: np.ndarray) -> np.ndarray:
    mass = compute_tail_mass(z)
    return -np.where(z > 0, np.log(mass), np.log1p(-mass))


def compute_gamma_quantile(z: np.ndarray, shape: Any) -> np.ndarray:
    z, shape = np.broadcast_arrays(np.clip(z, -MAX_LATENT, MAX_LATENT), np.asarray(shape, float))
    quantile, is_large = np.zeros(z.shape), shape >= _MIN_ASYMPTOTIC_SHAPE
    for is_selected, invert in ((z <= 0, special.gammaincinv), (z > 0, special.gammainccinv)):
        mask = is_selected & ~is_large & (shape > 0)
        quantile[mask] = invert(shape[mask], compute_tail_mass(z[mask]))
    if is_large.any():
        large = shape[is_large]
        eta = z[is_large] / np.sqrt(large)
        eta += (polyval(eta, _FIRST_CORRECTION) + polyval(eta, _SECOND_CORRECTION) / large) / large
        quantile[is_large] = large * polyval(eta, _RATIO_SERIES)
    return quantile


def compute_log_gamma_quantile(z: np.ndarray, shape: Any) -> np.ndarray:
    """Return the logarithm of the gamma quantile, also where the quantile underflows."""
    quantile = compute_gamma_quantile(z, shape)
    with np.errstate(divide="ignore"):
        leading_term = (special.log_ndtr(z) + special.gammaln(np.add(shape, 1))) / shape
        return np.where(quantile > 1e-100, np.log(quantile), leading_term)


def compute_student_quantile(z: np.ndarray, df: Any) -> np.ndarray:
    # Each form is evaluated where its argument of the incomplete beta function is small.
    z, df = np.broadcast_arrays(z, np.asarray(df, float))
    mass = 2 * compute_tail_mass(z)
    is_far = z**2 > df
    ratio = np.empty(z.shape)
    with np.errstate(divide="ignore", over="ignore"):
        ratio[is_far] = 1 / special.betaincinv(df[is_far] / 2, 0.5, mass[is_far]) - 1
        near = special.betainccinv(0.5, df[~is_far] / 2, mass[~is_far])
        ratio[~is_far] = near / (1 - near)
        return np.sign(z) * np.sqrt(df * ratio)


def _expand_count_quantile(z: np.ndarray, mean: Any, variance: Any, third: Any, fourth: Any) -> np.ndarray:
    """Return the Cornish-Fisher quantile of a count with `third` and `fourth` cumulants, both over the `variance`."""
    deviation = np.sqrt(variance)
    correction = (z**3 - 3 * z) * fourth / 24 - (2 * z**3 - 5 * z) * third**2 / 36
    damping = variance / (variance + z**2) ** 1.5  # 1 / deviation wherever the expansion converges
    damping = np.where(variance >= _MIN_ASYMPTOTIC_VARIANCE, 1 / np.maximum(deviation, 1), np.nan_to_num(damping))
    return np.rint(mean + deviation * z + (z**2 - 1) * third / 6 + correction * damping)


def _search_count_quantile(
    z: np.ndarray, guess: np.ndarray, maximum: np.ndarray, compute_mass: Callable[..., np.ndarray], *parameters: Any
) -> np.ndarray:
    """Return the least count up to `maximum` that reaches Phi(`z`), by galloping from `guess` and then bisecting.

    `compute_mass(count, is_upper, *parameters)` is P(X > count) where `is_upper`, and elsewhere P(X <= count).
    """
    low, high, probe = np.full(z.shape, -1.0), maximum.copy(), guess.copy()
    mass, is_upper, step = compute_tail_mass(z), z > 0, 1.0
    while (active := np.flatnonzero(high - low > 1)).size:
        count = np.clip(probe[active], low[active] + 1, high[active] - 1)
        count_mass = compute_mass(count, is_upper[active], *(parameter[active] for parameter in parameters))
        is_reached = np.where(is_upper[active], count_mass <= mass[active], count_mass >= mass[active])
        high[active[is_reached]], low[active[~is_reached]] = count[is_reached], count[~is_reached]
        distance = np.minimum(step, (high[active] - low[active]) // 2)
        probe[active], step = np.where(is_reached, count - distance, count + distance), 2 * step
    return high


@lru_cache(maxsize=8)
def _tabulate_cuts(
    first: int, stop: float, compute_step_ratio: Callable[..., np.ndarray], *parameters: float
) -> np.ndarray:
    """Return the latent at which the quantile leaves each count from `first` to before `stop`."""
    log_masses = np.append(0.0, np.cumsum(np.log(compute_step_ratio(np.arange(first, stop), *parameters))))
    log_lower, log_upper = np.logaddexp.accumulate(log_masses), np.logaddexp.accumulate(log_masses[::-1])[-2::-1]
    cuts = special.ndtri_exp(np.minimum(log_lower[:-1], log_upper) - log_lower[-1])
    return np.where(log_lower[:-1] <= log_upper, cuts, -cuts)


def _compute_count_quantile(
    z: np.ndarray,
    cumulants: tuple[Any, Any, Any, Any],
    maximum: Any,
    compute_step_ratio: Callable[..., np.ndarray],
    compute_mass: Callable[..., np.ndarray],
    *parameters: Any,
) -> np.ndarray:
    """Return the quantile of a count up to `maximum`. `compute_step_ratio(k, *parameters)` is P(k + 1) / P(k)."""
    z = np.minimum(np.maximum(z, -MAX_LATENT), MAX_LATENT)
    mean, variance = cumulants[:2]
    radius = 40 * np.sqrt(variance) + 400  # the counts beyond it have a probability below Phi(-MAX_LATENT)
    if (
        not np.ndim(variance)
        and variance > 0
        and 2 * radius <= max(_MIN_TABLE_LIMIT, _TABLE_ENTRIES_PER_LATENT * z.size)
    ):
        first, stop = max(0, math.floor(mean - radius)), float(min(maximum, mean + radius))
        return first + np.searchsorted(_tabulate_cuts(first, stop, compute_step_ratio, *map(float, parameters)), z)
    quantile = np.clip(_expand_count_quantile(z, *cumulants), 0, maximum)
    quantile = np.where(variance > 0, quantile, mean)
    is_searched = np.broadcast_to((variance > 0) & (variance < _MIN_ASYMPTOTIC_VARIANCE), z.shape)
    limit = np.minimum(maximum, np.ceil(mean + radius)).astype(float)
    limit, *selected = (np.broadcast_to(array, z.shape)[is_searched] for array in (limit, *parameters))
    quantile[is_searched] = _search_count_quantile(
        z[is_searched], quantile[is_searched], limit, compute_mass, *selected
    )
    return quantile.astype(np.int64)


def _compute_binomial_step(count: np.ndarray, n: float, p: float) -> np.ndarray:
    return (n - count) / (count + 1) * p / (1 - p)


def _compute_binomial_mass(count: np.ndarray, is_upper: np.ndarray, n: np.ndarray, p: np.ndarray) -> np.ndarray:
    a, b = count + 1, n - count
    mass = special.betainc(np.where(is_upper, a, b), np.where(is_upper, b, a), np.where(is_upper, p, 1 - p))
    mask = ~is_upper & (n > _MAX_REFLECTED_TRIAL_COUNT)  # `betaincc` is ten times slower
    mass[mask] = special.betaincc(a[mask], b[mask], p[mask])
    return mass


def compute_binomial_quantile(z: np.ndarray, n: Any, p: Any) -> np.ndarray:
    n, p = np.asarray(n, np.int64), np.asarray(p, float)
    is_reflected = p > 0.5  # counting the failures keeps the counts within the integers that floats represent
    q = np.where(is_reflected, 1 - p, p)
    cumulants = n * q, n * q * (1 - q), 1 - 2 * q, 1 - 6 * q * (1 - q)
    counts = _compute_count_quantile(
        np.where(is_reflected, -z, z),
        cumulants,
        n,
        _compute_binomial_step,
        _compute_binomial_mass,
        n,
        q,
    )
    return np.where(is_reflected, n - counts, counts)


def _compute_poisson_step(count: np.ndarray, mean: float) -> np.ndarray:
    return mean / (count + 1)


def _compute_poisson_mass(count: np.ndarray, is_upper: np.ndarray, mean: np.ndarray) -> np.ndarray:
    return np.where(is_upper, special.gammainc(count + 1, mean), special.gammaincc(count + 1, mean))


def compute_poisson_quantile(z: np.ndarray, mean: Any) -> np.ndarray:
    mean = np.asarray(mean, float)
    return _compute_count_quantile(z, (mean, mean, 1, 1), 2.0**62, _compute_poisson_step, _compute_poisson_mass, mean)
