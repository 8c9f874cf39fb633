"""The limit of a ratio, from its values at equally spaced positions."""

import itertools
import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from lemmacheck.engine.coverage.config import COVERAGE_CONFIG


class SideEstimate(NamedTuple):
    """The sides of `small <= large`, as floats or as balls, and the standard error of their difference."""

    small: Any
    large: Any
    standard_error: float = 0.0


class RatioEstimate(NamedTuple):
    value: float  # above 1 at a violation
    standard_error: float = 0.0


def compute_ratios(sides: Sequence[SideEstimate]) -> list[RatioEstimate]:
    """Return the ratio for each of `sides`. Against a bound of 0, it is the margin's relative decrease."""
    ratios = []
    for small, large, standard_error in sides:
        unit = large if large > 0 else -small if large < 0 else abs(sides[0].small)
        ratio = 1 + float((small - large) / unit) if unit > 0 else math.nan
        ratios.append(RatioEstimate(ratio, standard_error and standard_error / float(unit or math.nan)))
    return ratios


def _sum_remaining_increments(first: float, second: float, last: float) -> float:
    """Return the sum of the increments that follow three positive ones, if they decay geometrically or as a power.

    The decay length of k^-p at step k is about k / p, and that of a geometric sequence is constant.
    """
    if last >= second:
        return math.inf
    length = second / (second - last)
    slope = max(0.0, length - first / (first - second)) if first > second else 0.0
    return last * (length - 1 + slope) / (1 - slope) if slope < 1 else math.inf


def extrapolate_limit(ratios: Sequence[RatioEstimate], error_multiple: float = 0.0) -> float | None:
    """Return the limit that the last four `ratios` tend to, or None if they are not rising.

    The last increment of noisy ratios is shifted by `error_multiple` standard errors.
    """
    config, ratios = COVERAGE_CONFIG, ratios[-COVERAGE_CONFIG.profile_point_count :]
    if len(ratios) < config.profile_point_count:
        return None
    first, second, last = (after.value - before.value for before, after in itertools.pairwise(ratios))
    final = ratios[-1]
    if not any(ratio.standard_error for ratio in ratios):
        is_rising = all(increment > config.min_increment for increment in (first, second, last))
        if abs(1 - final.value) < config.saturation_fraction * last:  # no coincidence: the ratio converges to 1
            return 1.0
        return final.value + _sum_remaining_increments(first, second, last) if is_rising else None
    total_error = math.hypot(final.standard_error, ratios[-3].standard_error)
    last += error_multiple * math.hypot(final.standard_error, ratios[-2].standard_error)
    if not (last > 0 and final.value - ratios[-3].value > config.standard_error_count * total_error):
        return None
    # Noise hides the difference between a power and a geometric decay, so the faster one is assumed.
    return final.value + min(_sum_remaining_increments(0.0, second, last), config.noisy_step_count * last)
