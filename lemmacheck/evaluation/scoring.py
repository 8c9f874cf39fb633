"""The score and the ratio of `small <= large`."""

import math
from typing import Any

import numpy as np

from lemmacheck.intervals.arithmetic import Interval, propagate_intervals
from lemmacheck.result import Estimate
from lemmacheck.scores import ScoreArray, ScoreStatus

RELATIVE_FLOOR = 1e-9  # a violation must exceed this fraction of the magnitude of the sides
ABSOLUTE_FLOOR = 1e-300  # and this number, below which floats lose precision
MIN_VIOLATION_SCORE = 1e-30  # of an equality under a strict relation, and of a smaller relative violation
MAX_SCORE = 900.0  # an infinite violation saturates here, above the inverse sinh of any float


def compute_scores(small: Any, large: Any, scale: Any = 0.0) -> ScoreArray:
    """Return the scores of `small <= large`, which are invariant under scaling both sides.

    `scale` is the magnitude of the numbers that the sides were computed from. A NaN side is unreliable.
    """
    magnitude = np.abs(small) + np.abs(large)
    floor = RELATIVE_FLOOR * np.maximum(magnitude, scale) + ABSOLUTE_FLOOR
    margin = small - large - floor
    values = margin / (magnitude + floor)
    has_ratio = (np.sign(small) * np.sign(large) > 0) & (floor < np.inf)
    statuses = np.zeros(values.shape, np.int8)
    if has_ratio.all():
        return ScoreArray(values, statuses)
    margin_values = np.sign(margin) * (1 + np.arcsinh(np.abs(margin) / np.where(scale > 0, scale, 1)))
    values = np.where(magnitude == np.inf, MAX_SCORE, np.where(has_ratio, values, margin_values))
    is_trivial = ((large == np.inf) | (small == -np.inf)) & (magnitude == magnitude)
    np.copyto(statuses, ScoreStatus.UNRELIABLE.value, where=np.isnan(values))
    np.copyto(statuses, ScoreStatus.BOTH_ZERO.value, where=magnitude == 0)
    np.copyto(statuses, ScoreStatus.TRIVIAL.value, where=is_trivial)
    return ScoreArray(np.where(statuses, -np.inf, values), statuses)


def estimate_ratio(small: float, large: float, small_interval: Interval, large_interval: Interval) -> Estimate | None:
    """Return `small` / `large` with its interval, or None if their signs make the ratio meaningless."""
    if not (small >= 0 and 0 < large < math.inf):
        return None
    positive = Interval(0.0, np.inf)
    interval = propagate_intervals("divide", small_interval.intersect(positive), large_interval.intersect(positive))
    return Estimate.of(small / large, *interval)
