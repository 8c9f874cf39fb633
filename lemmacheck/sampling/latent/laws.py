"""NumPy's distributions as functions of latent normals. Their names and parameters are those of `Generator`."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from scipy import special

from lemmacheck.sampling.latent.quantiles import (
    MAX_LATENT,
    compute_binomial_quantile,
    compute_exponential_quantile,
    compute_gamma_quantile,
    compute_log_gamma_quantile,
    compute_poisson_quantile,
    compute_student_quantile,
    compute_tail_mass,
    compute_uniform_quantile,
)

_MAX_PRECISE_LATENT = MAX_LATENT - 0.3  # leaves a range in which a clipped tail is noticed
_MAX_UNIFORM_LATENT = 7.0  # closer to the end of its range than 1e-12, a uniform value has few significant digits
_MAX_COUNT = 2.0**62


class Law(NamedTuple):
    """`transform(*latents, **parameters)` has the distribution of the method of `Generator`."""

    transform: Callable[..., np.ndarray]
    work: float  # per latent, in the units of `cost`
    latent_count: int = 1  # per entry
    precise_range: tuple[float, float] = (-_MAX_PRECISE_LATENT, _MAX_PRECISE_LATENT)  # of latents that are not rounded
    array_work: float | None = None  # replaces `work` if a parameter is an array, which rules out a table
    vector_parameter: str | None = None  # the parameter whose last axis is also the last axis of the result


def _transform_uniform(z: np.ndarray, low: Any = 0.0, high: Any = 1.0) -> np.ndarray:
    return low + np.subtract(high, low) * compute_uniform_quantile(z)


def _transform_integers(z: np.ndarray, low: Any, high: Any = None, *, endpoint: bool = False) -> np.ndarray:
    low, high = (0, low) if high is None else (low, high)
    first, last = np.asarray(low, np.int64), np.asarray(high, np.int64) - (not endpoint)
    offset = (compute_tail_mass(z) * (last - first + 1)).astype(np.int64)
    return np.where(z > 0, last - offset, first + offset)


def _transform_laplace(z: np.ndarray, loc: Any = 0.0, scale: Any = 1.0) -> np.ndarray:
    return loc - scale * (np.sign(z) * np.log(2 * compute_tail_mass(z)))


def _transform_logistic(z: np.ndarray, loc: Any = 0.0, scale: Any = 1.0) -> np.ndarray:
    return loc - scale * (np.sign(z) * special.logit(compute_tail_mass(z)))


def _transform_triangular(z: np.ndarray, left: Any, mode: Any, right: Any) -> np.ndarray:
    width, lower_mass = right - left, special.ndtr(z)
    rising = left + np.sqrt(lower_mass * width * (mode - left))
    falling = right - np.sqrt(special.ndtr(-z) * width * (right - mode))
    return np.where(lower_mass * width <= mode - left, rising, falling)


def _transform_beta(y: np.ndarray, z: np.ndarray, a: Any, b: Any) -> np.ndarray:
    return special.expit(compute_log_gamma_quantile(y, a) - compute_log_gamma_quantile(z, b))


def _transform_f(y: np.ndarray, z: np.ndarray, dfnum: Any, dfden: Any) -> np.ndarray:
    return compute_gamma_quantile(y, dfnum / 2) * dfden / (compute_gamma_quantile(z, dfden / 2) * dfnum)


def _transform_geometric(z: np.ndarray, p: Any) -> np.ndarray:
    with np.errstate(divide="ignore"):
        return np.clip(np.ceil(-compute_exponential_quantile(z) / np.log1p(-p)), 1, _MAX_COUNT).astype(np.int64)


def _transform_negative_binomial(y: np.ndarray, z: np.ndarray, n: Any, p: Any) -> np.ndarray:
    return compute_poisson_quantile(z, compute_gamma_quantile(y, n) * (1 - p) / p)


def _transform_multinomial(z: np.ndarray, n: Any, pvals: np.ndarray) -> np.ndarray:
    """Draw each count from its binomial distribution given the earlier ones. The last latent is unused."""
    pvals = pvals.astype(float)
    deficit = 1 - pvals.sum(axis=-1)  # NumPy gives it to the last category
    pvals[..., -1] += np.where(deficit > 1e-12, deficit, 0.0)
    remaining_masses = np.cumsum(pvals[..., ::-1], axis=-1)[..., ::-1]
    fractions = np.divide(pvals, remaining_masses, out=np.zeros_like(pvals), where=remaining_masses > 0)
    counts, remaining = np.empty(z.shape, np.int64), n
    for index in range(z.shape[-1] - 1):
        counts[..., index] = compute_binomial_quantile(z[..., index], remaining, fractions[..., index])
        remaining = remaining - counts[..., index]
    counts[..., -1] = remaining
    return counts


_UNIFORM_RANGE = (-_MAX_UNIFORM_LATENT, _MAX_UNIFORM_LATENT)
_UNIT_RANGE = (-_MAX_PRECISE_LATENT, _MAX_UNIFORM_LATENT)
_REAL_LINE = (-math.inf, math.inf)
_exponential = compute_exponential_quantile

LAWS = frozendict(
    random=Law(compute_uniform_quantile, 4, precise_range=_UNIT_RANGE),
    uniform=Law(_transform_uniform, 4, precise_range=_UNIFORM_RANGE),
    integers=Law(_transform_integers, 5, precise_range=_REAL_LINE),
    standard_normal=Law(lambda z: z.copy(), 2, precise_range=_REAL_LINE),
    normal=Law(lambda z, loc=0.0, scale=1.0: loc + scale * z, 2, precise_range=_REAL_LINE),
    lognormal=Law(lambda z, mean=0.0, sigma=1.0: np.exp(mean + sigma * z), 3),
    standard_exponential=Law(_exponential, 5),
    exponential=Law(lambda z, scale=1.0: scale * _exponential(z), 5),
    laplace=Law(_transform_laplace, 5),
    logistic=Law(_transform_logistic, 5),
    gumbel=Law(lambda z, loc=0.0, scale=1.0: loc - scale * np.log(_exponential(-z)), 6),
    rayleigh=Law(lambda z, scale=1.0: scale * np.sqrt(2 * _exponential(z)), 6),
    weibull=Law(lambda z, a: _exponential(z) ** (1 / a), 6),
    pareto=Law(lambda z, a: np.expm1(_exponential(z) / a), 6),
    power=Law(lambda z, a: compute_uniform_quantile(z) ** (1 / a), 6, precise_range=_UNIT_RANGE),
    triangular=Law(_transform_triangular, 8, precise_range=_UNIFORM_RANGE),
    standard_cauchy=Law(lambda z: np.sign(z) / np.tan(np.pi * compute_tail_mass(z)), 6),
    standard_t=Law(compute_student_quantile, 400),
    standard_gamma=Law(compute_gamma_quantile, 200),
    gamma=Law(lambda z, shape, scale=1.0: scale * compute_gamma_quantile(z, shape), 200),
    chisquare=Law(lambda z, df: 2 * compute_gamma_quantile(z, df / 2), 200),
    beta=Law(_transform_beta, 200, latent_count=2),
    f=Law(_transform_f, 200, latent_count=2),
    dirichlet=Law(
        lambda z, alpha: special.softmax(compute_log_gamma_quantile(z, alpha), axis=-1), 200, vector_parameter="alpha"
    ),
    binomial=Law(compute_binomial_quantile, 10, array_work=300),
    multinomial=Law(_transform_multinomial, 200, vector_parameter="pvals"),
    poisson=Law(lambda z, lam=1.0: compute_poisson_quantile(z, lam), 10, array_work=300),
    geometric=Law(_transform_geometric, 6),
    negative_binomial=Law(_transform_negative_binomial, 300, latent_count=2),
)
