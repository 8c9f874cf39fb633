"""The exact confidence interval for a probability (Clopper and Pearson, 1934)."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import special

from lemmacheck.intervals.arithmetic import Interval
from lemmacheck.intervals.bisection import bisect_boundary

_MIN_LOG_FLOAT = -745.0


def _verify_quantile(
    quantile: np.ndarray, tail_mass: Callable[[np.ndarray], np.ndarray], alpha: float, is_increasing: bool
) -> np.ndarray:
    """Return `quantile` where its `tail_mass` is `alpha`, and elsewhere a conservative one found by bisection.

    SciPy's inverse of the beta distribution function is wrong by a factor of two for some large arguments.
    """
    is_accurate = np.abs(tail_mass(quantile) / alpha - 1) < 1e-9
    if is_accurate.all():
        return quantile
    low, high = bisect_boundary(
        lambda log_p: (tail_mass(np.exp(log_p)) < alpha) == is_increasing,
        np.full(quantile.shape, _MIN_LOG_FLOAT),
        np.zeros(quantile.shape),
    )
    return np.where(is_accurate, quantile, np.exp(low if is_increasing else high))


def compute_clopper_pearson_interval(hits: Any, trials: Any, alpha: float) -> Interval:
    """Return an interval for the probability, from `hits` in `trials`, that misses by `alpha` / 2 on each side."""
    hits, trials = np.broadcast_arrays(np.asarray(hits, float), np.asarray(trials, float))
    if not np.all((trials >= 1) & (trials % 1 == 0)):
        raise ValueError(f"trials must be an integer of at least 1, not {trials}")
    if not np.all((hits >= 0) & (hits <= trials) & (hits % 1 == 0)):
        raise ValueError(f"hits must be an integer from 0 to {trials}, not {hits}")
    if not 0 < alpha < 1:
        raise ValueError(f"alpha must lie between 0 and 1, not {alpha}")
    side_alpha = alpha / 2
    a, b = np.maximum(hits, 1), trials - hits + 1
    low = _verify_quantile(special.betaincinv(a, b, side_alpha), lambda p: special.betainc(a, b, p), side_alpha, True)
    c, d = hits + 1, np.maximum(trials - hits, 1)
    high = _verify_quantile(
        special.betainccinv(c, d, side_alpha), lambda p: special.betaincc(c, d, p), side_alpha, False
    )
    return Interval(np.where(hits == 0, 0.0, low), np.where(hits == trials, 1.0, high))
