"""A finite-sample confidence interval for a mean, by the betting method (Waudby-Smith and Ramdas, 2024).

For z >= 0 with mean m and any stake c > 0, the product of (1 + c z) / (1 + c m) over the sample has expectation 1,
so Markov's inequality gives a lower bound on m. It requires no upper bound on z and no higher moment.
"""

from typing import Any

import numpy as np

from lemmacheck.intervals.arithmetic import Interval
from lemmacheck.intervals.summary import EXTREME_COUNT, Summary

# Stakes are powers of two. Alpha is divided among those with log2(c m) in this range; see docs/statistics.md.
MIN_EXPONENT, MAX_EXPONENT = -22, 6
_STAKES = np.exp2(np.arange(MIN_EXPONENT + 1, MAX_EXPONENT))[:, None]  # for a mean in (1/2, 1]
_BLOCK_SIZE = 64  # quantities per block, which bounds the memory


def _compute_lower_bound(summary: Summary, minimum: Any, alpha: float) -> np.ndarray:
    minima = minimum + np.zeros(len(summary.extremes))
    if not np.isfinite(minima).any():
        return minima
    blocks = [slice(start, start + _BLOCK_SIZE) for start in range(0, len(minima), _BLOCK_SIZE)]
    return np.concatenate([_maximize_over_stakes(summary.select_rows(block), minima[block], alpha) for block in blocks])


def _maximize_over_stakes(summary: Summary, minimum: np.ndarray, alpha: float) -> np.ndarray:
    stakes = _STAKES * np.exp2(np.floor(-np.log2(summary.mean - minimum)))
    log_wealth = np.log1p(stakes[..., None] * (summary.extremes - minimum[:, None])).sum(axis=-1)
    if bulk := summary.bulk:
        # About the bulk's mean, log(1 + u) >= u - u**2 / 2 + u**3 / 3 - u**4 / (4 (1 + min u)), and u sums to 0.
        centre = 1 + stakes * (bulk.mean - minimum)
        step = stakes * bulk.unit / centre
        min_factor = (1 + stakes * (summary.extremes[:, EXTREME_COUNT - 1] - minimum)) / centre
        second, third, fourth = bulk.sums
        log_wealth += bulk.count * np.log1p(stakes * (bulk.mean - minimum))
        log_wealth += -(step**2) * second / 2 + step**3 * third / 3 - step**4 * fourth / (4 * min_factor)
    staked_mean = np.expm1((log_wealth - np.log((MAX_EXPONENT - MIN_EXPONENT) / alpha)) / summary.count)
    # A smaller value could come from a stake below the range that alpha covers.
    bounds = np.where(staked_mean >= 2.0 ** (MIN_EXPONENT + 1), staked_mean / stakes, 0.0)
    return minimum + np.fmax.reduce(bounds, initial=0.0)


def compute_betting_interval(summary: Summary, low: Any, high: Any, alpha: float) -> Interval:
    """Return an interval that misses the mean of samples in [`low`, `high`] with probability at most `alpha`.

    It is infinite on each side on which the range is.
    """
    with np.errstate(all="ignore"):
        return Interval(
            _compute_lower_bound(summary, low, alpha / 2), -_compute_lower_bound(summary.negate(), -high, alpha / 2)
        )
