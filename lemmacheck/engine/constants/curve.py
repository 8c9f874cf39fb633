"""A measured growth curve: the minimum constant scale along one limit direction."""

import math
from dataclasses import dataclass, replace
from enum import Enum
from typing import Any, Self

import numpy as np

from lemmacheck.engine.constants.logarithms import compute_log_difference


class StopReason(Enum):
    """Why a sweep ended. The value completes the sentence "the sweep ended at"."""

    EXACT_RANGE = "the limit of exact arithmetic"
    FLOAT_RANGE = "the limit of its numeric range"
    COST = "the cost limit"
    NOISE = "the limit of sampling"
    LOST_MAXIMIZER = "the last point where the worst case could be located"
    PREMISE = "a premise"  # which excludes all later positions


@dataclass(frozen=True)
class Curve:
    """Estimates and intervals of log K at increasing `positions`. Logarithms, since K may be far beyond floats.

    A position is log n, or the logarithm of the inverse distance to a finite limit.
    """

    positions: np.ndarray
    log_scales: np.ndarray
    log_lows: np.ndarray
    log_highs: np.ndarray
    stop_reason: StopReason
    log_reference: float = -math.inf  # of the largest scale elsewhere in the domain, the unit of an absolute error
    is_sampled: bool = False

    def __len__(self) -> int:
        return len(self.positions)

    def find_index(self, doubling_count: float) -> int:
        """Return the index, other than the last, nearest to `doubling_count` doublings before the last position."""
        return int(np.argmin(np.abs(np.log2(self.positions[-1] / self.positions[:-1]) - doubling_count)))

    def has_rising_end(self, point_count: int) -> bool:
        """Return whether the last `point_count` estimates increase."""
        log_scales = self.log_scales[-point_count:]
        return bool((log_scales[1:] > log_scales[:-1]).all())

    def slice_points(self, start: int | None, stop: int | None) -> Self:
        rows = slice(start, stop)
        return replace(
            self,
            positions=self.positions[rows],
            log_scales=self.log_scales[rows],
            log_lows=self.log_lows[rows],
            log_highs=self.log_highs[rows],
        )

    def widen_intervals(self, log_radius: Any) -> Self:
        return replace(self, log_lows=self.log_lows - log_radius, log_highs=self.log_highs + log_radius)

    def narrow_intervals(self, fraction: float) -> Self:
        """Return this curve with each interval for K reduced to `fraction` of its width, around the estimate."""
        weighted_scales = self.log_scales + math.log1p(-fraction)
        low, high = (np.logaddexp(weighted_scales, x + math.log(fraction)) for x in (self.log_lows, self.log_highs))
        return replace(self, log_lows=low, log_highs=high)

    def bound_log_increment(self, start: Any, stop: Any) -> tuple[Any, Any]:
        """Return bounds on log(K[`stop`] - K[`start`]). A bound of -inf means that K need not, or does not, rise."""
        return (
            compute_log_difference(self.log_lows[stop], self.log_highs[start]),
            compute_log_difference(self.log_highs[stop], self.log_lows[start]),
        )

    def bound_slopes(self) -> tuple[np.ndarray, np.ndarray]:
        """Return bounds on the slope of log K over the logarithm of the position, between successive points."""
        lows, highs, widths = self.log_lows, self.log_highs, np.diff(np.log(self.positions))
        return (lows[1:] - highs[:-1]) / widths, (highs[1:] - lows[:-1]) / widths
