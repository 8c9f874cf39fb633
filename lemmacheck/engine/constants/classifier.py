"""The trend of a growth curve, as a pure function of that curve. `benchmarks/growth.py` calibrates it."""

import math
from typing import Any

import numpy as np

from lemmacheck.engine.constants.config import CLASSIFIER_CONFIG
from lemmacheck.engine.constants.curve import Curve, StopReason
from lemmacheck.engine.constants.growth_index import (
    Variable,
    bound_final_index,
    bound_successive_indices,
    measure_index_drift,
)
from lemmacheck.result import Trend


def _count_reversals(lows: Any, highs: Any) -> int:
    """Return how often a sequence with the bounds `lows` and `highs` changes its direction significantly."""
    signs = (lows[1:] > highs[:-1]).astype(int) - (highs[1:] < lows[:-1])
    return int(np.count_nonzero(np.diff(signs[signs != 0])))


def measure_roughness(curve: Curve) -> float:
    """Return the irregularity of log K at the end of `curve`, as from a floor function or an imprecise search.

    It is 0 unless the slope or the index zigzags. A single reversal is an inflection or a corner.
    """
    curve = curve.slice_points(-CLASSIFIER_CONFIG.roughness_point_count, None)
    if len(curve) < 5 or not np.isfinite(curve.log_scales).all():
        return 0.0
    indices = np.array(bound_successive_indices(curve, Variable.LOG)).T
    if max(_count_reversals(*curve.bound_slopes()), _count_reversals(*indices)) < 2:
        return 0.0
    residuals = []
    for start in range(len(curve) - 4):  # fourth divided differences, which vanish for a cubic
        nodes = np.log(curve.positions[start : start + 5])
        weights = 1 / (nodes[:, None] - nodes + np.eye(5)).prod(axis=1)
        residuals.append(weights @ curve.log_scales[start : start + 5] / np.abs(weights).sum())
    roughness = float(np.median(np.abs(residuals))) * CLASSIFIER_CONFIG.roughness_multiple
    is_steep = curve.log_scales[-1] - curve.log_scales[-3] > CLASSIFIER_CONFIG.min_steep_log_rise
    return 0.0 if is_steep and roughness > CLASSIFIER_CONFIG.max_roughness else roughness


def _add_model_error(curve: Curve) -> Curve:
    """Widen each interval of `curve` that is narrower than its roughness, or than the rounding error of log K."""
    magnitudes = 1 + np.abs(np.nan_to_num(curve.log_scales, neginf=0))
    curve = curve.widen_intervals(CLASSIFIER_CONFIG.relative_error_floor * magnitudes)
    with np.errstate(invalid="ignore"):
        radii = np.nan_to_num((curve.log_highs - curve.log_lows) / 2, nan=np.inf)
    return curve.widen_intervals(np.maximum(measure_roughness(curve) - radii, 0.0))


def _has_large_rise(curve: Curve) -> bool:
    # Almost any rise resembles growth on a short sweep, so the required factor decreases with the last position.
    config = CLASSIFIER_CONFIG
    factor = np.interp(curve.positions[-1], config.min_rise_positions, config.min_rise_factors)
    return bool(curve.log_lows[-1] > math.log(factor) + curve.log_highs[curve.find_index(2) :].min())


def _bound_limit_index(curve: Curve, variable: Variable) -> float:
    """Return a lower bound on the index that `curve` tends to, allowing for the fall that its intervals permit."""
    config, narrow_curve = CLASSIFIER_CONFIG, curve.narrow_intervals(CLASSIFIER_CONFIG.change_fraction)
    low, drift = bound_final_index(curve, variable).low, measure_index_drift(narrow_curve, variable, -1)
    if drift.is_significant:
        return low - drift.extrapolate_change()
    # The last points may have few samples, so slightly earlier ones may also exclude a fall.
    drifts = [
        measure_index_drift(narrow_curve.slice_points(None, stop), variable, -1)
        for stop in range(config.min_growth_point_count, len(curve) + 1)
        if curve.positions[stop - 1] * 2 ** config.final_doubling_counts[0] >= curve.positions[-1]
    ]
    bounds = [item.last.low - config.drift_horizon * max(item.max_mean, 0.0) for item in drifts]
    return min(low, max((bound for bound in bounds if not math.isnan(bound)), default=-math.inf))


def _is_growing(curve: Curve) -> bool:
    """Return whether the rise of `curve` is large, does not slow, and was not cut short by sampling noise."""
    config = CLASSIFIER_CONFIG
    if curve.stop_reason in (StopReason.NOISE, StopReason.LOST_MAXIMIZER) or len(curve) < config.min_growth_point_count:
        return False
    if not curve.has_rising_end(config.steady_point_count):
        return False
    # A power of n that starts to saturate still has a rising index in log n.
    if not _has_large_rise(curve) or measure_index_drift(curve, Variable.SIZE, -1).is_accelerating:
        return False
    # Only the range of exact arithmetic separates a power of log log n from slow convergence.
    is_borderline = bound_final_index(curve, Variable.LOG).high <= config.min_growth_index
    variable = (
        Variable.LOG_LOG if is_borderline and curve.positions[-1] >= config.min_log_log_position else Variable.LOG
    )
    return _bound_limit_index(curve, variable) > config.min_growth_index


def _hides_power(curve: Curve) -> bool:
    """Return whether `curve` ends like n**a / log(n)**b, with an a > 0 that does not decay and will soon dominate."""
    config = CLASSIFIER_CONFIG
    curve = curve.slice_points(-4, None)
    if len(curve) < 4 or not np.isfinite([curve.log_lows, curve.log_highs]).all():
        return False
    positions, (slope_lows, slope_highs) = curve.positions, curve.bound_slopes()  # the slope is a log n - b
    early_step, late_step = np.diff(np.diff(positions) / np.diff(np.log(positions)))
    early_exponent = (slope_highs[1] - slope_lows[0]) / early_step
    late_exponent = (slope_lows[2] - slope_highs[1]) / late_step
    is_sustained = late_exponent > max(0.0, config.sustained_fraction * early_exponent)
    return bool(is_sustained and slope_lows[2] + late_exponent * config.horizon_multiple * positions[-1] > 0)


def _is_flat(curve: Curve) -> bool:
    """Return whether `curve` has no significant rise, and is precise enough to have shown one."""
    config, narrow_curve = CLASSIFIER_CONFIG, curve.narrow_intervals(CLASSIFIER_CONFIG.rise_fraction)
    log_max_rise = narrow_curve.bound_log_increment(np.arange(curve.find_index(1), len(curve) - 1), -1)[1][0]
    log_unit = curve.log_scales[curve.find_index(1) :].max()
    log_tolerance = math.log(config.rise_tolerances[0]) + log_unit
    starts, stops = np.triu_indices(len(curve) - curve.find_index(2), 1)
    offset = curve.find_index(2)
    log_min_rise = narrow_curve.bound_log_increment(offset + starts, offset + stops)[0].max()
    log_resolution = math.log(config.flat_resolution) + max(curve.log_reference, curve.log_scales.max())
    is_small = log_max_rise <= math.log(config.rise_tolerances[curve.is_sampled]) + log_unit
    return bool(is_small or (log_min_rise <= log_tolerance and log_max_rise <= log_resolution))


def _is_settling(curve: Curve) -> bool:
    """Return whether `curve` stops rising, or rises by increments that shrink geometrically per doubling."""
    config = CLASSIFIER_CONFIG
    low, high = bound_final_index(curve.narrow_intervals(config.rise_fraction), Variable.LOG)
    indices = np.arange(len(curve))[-config.steady_point_count :]
    is_rising_steadily = np.isfinite(curve.bound_log_increment(indices[:-1], indices[1:])[0]).all()
    if is_rising_steadily and len(curve) >= config.min_growth_point_count:
        high += measure_index_drift(curve, Variable.LOG, 1).extrapolate_change()
    elif _hides_power(curve):
        return False
    if high < config.min_growth_index and (low + high) / 2 < config.max_convergence_index:
        return True
    # However small a steady rise is, it is not flat if its index is known to be too large.
    return not (
        is_rising_steadily
        and (low > config.max_flat_indices[curve.is_sampled] or (high == math.inf and not curve.is_sampled))
    ) and _is_flat(curve)


def is_slowing(curve: Curve) -> bool:
    """Return whether the index at the end of `curve` falls as if toward convergence."""
    if len(curve) < CLASSIFIER_CONFIG.min_growth_point_count:
        return False
    drift = measure_index_drift(_add_model_error(curve), Variable.LOG, -1)
    return (
        drift.is_significant and drift.last.high - drift.extrapolate_change() < CLASSIFIER_CONFIG.max_convergence_index
    )


def classify_curve(curve: Curve) -> Trend:
    """Return whether the minimum constant along `curve` is unbounded, is bounded, or could be either."""
    if curve.stop_reason is StopReason.PREMISE:
        return Trend.SETTLES
    if len(curve) < 3:
        return Trend.UNCLEAR
    curve = _add_model_error(curve)
    if _is_growing(curve):
        return Trend.GROWS
    return Trend.SETTLES if _is_settling(curve) else Trend.UNCLEAR
