"""The local growth index of a curve: the q for which K = a + b v**q passes through three of its points.

K is unbounded if q tends to a positive limit, and bounded if that limit is negative. The offset a does not affect q,
so an additive constant hides no growth.
"""

import math
from enum import IntEnum
from itertools import combinations
from typing import NamedTuple

import numpy as np

from lemmacheck.engine.constants.config import CLASSIFIER_CONFIG
from lemmacheck.engine.constants.curve import Curve, StopReason
from lemmacheck.intervals.bisection import bisect_boundary


class Variable(IntEnum):
    """The variable v of a growth index. The value is the number of logarithms that are applied to n."""

    SIZE = 0
    LOG = 1
    LOG_LOG = 2

    def compute_log_values(self, positions: np.ndarray) -> np.ndarray:
        """Return log v at `positions`."""
        for _ in range(self):
            positions = np.log(positions)
        return positions


class IndexBounds(NamedTuple):
    low: float
    high: float


def _compute_log_exprel(z: np.ndarray) -> np.ndarray:
    """Return log((exp(`z`) - 1) / `z`) without overflow."""
    magnitude = np.maximum(np.abs(z), 1e-300)
    return np.maximum(z, 0) + np.log(-np.expm1(-magnitude) / magnitude)


def _bound_indices(curve: Curve, triples: np.ndarray, variable: Variable) -> list[IndexBounds]:
    """Return the range of the index over all values in the intervals of `curve`, for each row of `triples`."""
    first, middle, last = triples.T
    (early_low, early_high), (late_low, late_high) = (
        curve.bound_log_increment(first, middle),
        curve.bound_log_increment(middle, last),
    )
    with np.errstate(all="ignore"):
        early_width, late_width = np.diff(variable.compute_log_values(curve.positions[triples])).T
        # The index increases with the ratio of the two slopes, and is -inf where K stops rising.
        log_ratios = np.array([late_low - early_high, late_high - early_low]) - np.log(late_width / early_width)
        log_ratios[np.isneginf([late_low, late_high])] = -np.inf
        limits = (np.abs(np.nan_to_num(log_ratios, posinf=0, neginf=0)) + 1) * 8 / np.minimum(early_width, late_width)
        lows, highs = bisect_boundary(
            lambda q: _compute_log_exprel(q * late_width) - _compute_log_exprel(-q * early_width) < log_ratios,
            -limits,
            limits,
            step_count=44,
        )
    indices = np.where(np.isfinite(log_ratios), (lows + highs) / 2, log_ratios)
    return [IndexBounds(*map(float, pair)) for pair in indices.T]


def bound_final_index(curve: Curve, variable: Variable) -> IndexBounds:
    """Bound the index at the end of `curve`.

    The last three points decide an exact curve. On a noisy one, earlier triples narrow the bounds for as long as they
    agree with all later ones (Lepski's method).
    """
    config, doublings = CLASSIFIER_CONFIG, np.log2(curve.positions[-1] / curve.positions)
    start = min(int(np.argmax(doublings <= config.index_doubling_count)), len(curve) - 3)
    triples = np.array(
        [
            triple
            for triple in combinations(range(start, len(curve)), 3)
            if doublings[triple[-1]] <= config.final_doubling_counts[curve.stop_reason is StopReason.NOISE]
        ][::-1]
    )
    narrow_curve = curve.narrow_intervals(config.change_fraction)
    low = narrow_low = -math.inf
    high = narrow_high = math.inf
    for bounds, narrow in zip(*(_bound_indices(c, triples, variable) for c in (curve, narrow_curve)), strict=True):
        if bounds.low > narrow_high or bounds.high < narrow_low or bounds.low > high or bounds.high < low:
            break
        low, high = max(low, bounds.low), min(high, bounds.high)
        narrow_low, narrow_high = max(narrow_low, narrow.low), min(narrow_high, narrow.high)
    return IndexBounds(low, high)


def bound_successive_indices(curve: Curve, variable: Variable) -> list[IndexBounds]:
    """Bound the index at each three successive points of `curve`."""
    return _bound_indices(curve, np.arange(len(curve) - 2)[:, None] + np.arange(3), variable)


class IndexDrift(NamedTuple):
    """The fall or the rise of the index over five points, per unit of the logarithm of the position."""

    last: IndexBounds
    is_significant: bool
    early: IndexBounds  # from the first index to the second...
    late: IndexBounds  # ...and from the second to the third
    max_mean: float
    step: float  # the mean distance between successive indices

    @property
    def is_accelerating(self) -> bool:
        return self.late.low > CLASSIFIER_CONFIG.acceleration_ratio * max(self.early.high, 0.0)

    def extrapolate_change(self) -> float:
        """Return the further change of the index. A significant drift continues forever unless it clearly decays."""
        if not self.is_significant or self.late.high <= 0:
            return 0.0
        if not self.early.low > self.late.high:
            return math.inf
        decay_rate = math.log(self.early.low / self.late.high) / self.step
        return CLASSIFIER_CONFIG.drift_multiple * self.late.high / decay_rate


def measure_index_drift(curve: Curve, variable: Variable, sign: int) -> IndexDrift:
    """Measure the fall (`sign` -1) or the rise (1) of the index over the last five points of `curve`."""
    curve = curve.slice_points(-5, None)
    indices = bound_successive_indices(curve, variable)
    first, middle, last = (IndexBounds(*sorted((sign * low, sign * high))) for low, high in indices)
    log_positions = np.log(curve.positions)
    early_step, late_step = map(float, (log_positions[3:] - log_positions[:2]) / 3)
    return IndexDrift(
        last=indices[-1],
        is_significant=last.low > min(first.high, middle.high),
        early=IndexBounds((middle.low - first.high) / early_step, (middle.high - first.low) / early_step),
        late=IndexBounds((last.low - middle.high) / late_step, (last.high - middle.low) / late_step),
        max_mean=(last.high - first.low) / (early_step + late_step),
        step=(early_step + late_step) / 2,
    )
