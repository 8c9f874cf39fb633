"""The trend of the minimum constant toward one limit, over all cases that could hide or imitate growth."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from lemmacheck.domains.point import Point
from lemmacheck.domains.scalars import Choice
from lemmacheck.engine.constants.classifier import classify_curve, is_slowing
from lemmacheck.engine.constants.config import GROWTH_CONFIG
from lemmacheck.engine.constants.curve import Curve, StopReason
from lemmacheck.engine.constants.directions import LimitText
from lemmacheck.engine.constants.estimate import ConstantEstimate
from lemmacheck.engine.constants.held_parameters import get_held_names, has_held_range
from lemmacheck.engine.constants.pointwise_sweep import PointwiseSweep
from lemmacheck.engine.constants.sampled_sweep import SampledSweep
from lemmacheck.engine.constants.single_constant import isolate_constant, release_point
from lemmacheck.engine.constants.sweep_grid import MeasuredCurve, SweepCase, SweepGrid, SweepRequest, get_last_estimate
from lemmacheck.engine.constants.tracking import is_cheap_claim
from lemmacheck.engine.constants.wording import create_growth
from lemmacheck.evaluation.evaluator import ClaimEvaluator
from lemmacheck.evaluation.profile import ClaimKind
from lemmacheck.result import Growth, Trend


class SweepResult(NamedTuple):
    growth: Growth
    curve: Curve
    estimates: list[ConstantEstimate]  # in order of position
    texts: list[LimitText]
    infeasible: ConstantEstimate | None  # a grid point at which no scale satisfies the relation
    is_reported: bool  # a limit that is not open is reported only if the constant grows


class _Attempt(NamedTuple):
    sweep: SweepGrid
    measured: MeasuredCurve
    trend: Trend


def _create_sweep(evaluator: ClaimEvaluator, request: SweepRequest) -> SweepGrid:
    return (SampledSweep if evaluator.profile.kind is ClaimKind.SAMPLED else PointwiseSweep)(evaluator, request)


def _measure_trend(sweep: SweepGrid) -> _Attempt:
    measured = sweep.measure_curve()
    return _Attempt(sweep, measured, classify_curve(measured.curve))


def _find_rising_point(sweep: SweepGrid, points: list[Point]) -> ConstantEstimate | None:
    """Return the estimate over `points` at the end of `sweep`, if two grid points suggest that it may grow."""
    config, far_position = GROWTH_CONFIG, sweep.max_position
    far = sweep.estimate_at(far_position, points, sweep.worst.log_scale)
    if far_position > sweep.float_position and not (far and far.is_resolved()):
        far = sweep.estimate_at(far_position := sweep.float_position, points, sweep.worst.log_scale)
    if far is None or not far.is_resolved() or not far.scale:
        return None
    near = sweep.estimate_at(far_position / 2, [far.point], far.log_scale)
    return far if near and far.log_low > near.log_high + math.log(config.min_case_growth) else None


def _measure_if_rising(evaluator: ClaimEvaluator, request: SweepRequest, points: list[Point]) -> _Attempt | None:
    sweep = _create_sweep(evaluator, request)
    if (far := _find_rising_point(sweep, points)) is None:
        return None
    sweep.maximizers = [far.point]
    return _measure_trend(sweep)


def _iter_other_cases(evaluator: ClaimEvaluator, point: Point) -> Iterator[SweepCase]:
    """Yield the options that `point` does not take, of any choice if calls are cheap, and other held values."""
    space, held_names = evaluator.space, get_held_names(evaluator.space)
    if has_held_range(space):
        yield from (SweepCase(held_margin=margin) for margin in GROWTH_CONFIG.held_margins[1:])
    for name in sorted(space.domains if is_cheap_claim(evaluator) else held_names):
        if isinstance(domain := space.domains[name], Choice):
            own_index = domain.get_index(point.coordinates.get(name, 0.0))
            indices = (index for index in range(len(domain.options)) if index != own_index)
            yield from (SweepCase({name: domain.get_coordinate(index)}) for index in indices)


def _find_growth_in_other_cases(first: SweepGrid) -> _Attempt | None:
    """Sweep the other cases. One with a large constant can hide one whose small constant grows."""
    config, evaluator, request = GROWTH_CONFIG, first.evaluator, first.request
    maximizer, open_range_names = Point(first.maximizers[-1].coordinates), evaluator.space.open_range_names
    simplest = maximizer.with_coordinates(
        {name: 0 * t for name, t in maximizer.coordinates.items() if name not in open_range_names}
    )
    doubtful = None
    for index, case in zip(range(config.max_case_count), _iter_other_cases(evaluator, maximizer), strict=False):
        other = request._replace(labels=(*request.labels, index), case=case, fallback_points=[])
        attempt = _measure_if_rising(evaluator, other, [simplest, maximizer])
        if attempt is None or attempt.trend is not Trend.GROWS:
            continue
        # Close to a limit of a held parameter, a slow rise may end beyond any sweep.
        log_scales = attempt.measured.curve.log_scales
        if case.held_margin != config.held_margins[1] or log_scales[-1] > log_scales[-5] + config.decisive_log_rise:
            return attempt
        doubtful = attempt._replace(trend=Trend.UNCLEAR)
    return doubtful


def _find_bounded_constant(joint: _Attempt) -> _Attempt | None:
    """Return the sweep of one constant that settles while the others are fixed early on the rising `joint` curve.

    In A log n + B the joint scale may rise for long while B dominates, although a fixed B needs only a bounded A.
    """
    sweep, estimates = joint.sweep, joint.measured.estimates
    positions = list(estimates)[joint.measured.curve.find_index(2) :]
    if not 0 < (scale := estimates[positions[0]].scale) < math.inf:
        return None
    for name in sweep.space.constants:
        evaluator = isolate_constant(sweep.evaluator, name, sweep.space.get_constant_pins(scale))
        last = get_last_estimate(estimates)
        request = sweep.request._replace(worst=last._replace(point=release_point(sweep.space, sweep.worst.point)))
        alone = _create_sweep(evaluator, request)
        alone.log_reference, grid = -math.inf, {}
        for position in reversed(positions):
            estimate = alone.estimate_at(position, [estimates[position].point], last.log_scale)
            if not (estimate and estimate.is_resolved()):
                break
            grid[position] = estimate
        else:
            if classify_curve(alone.create_curve(grid, joint.measured.curve.stop_reason).curve) is Trend.SETTLES:
                attempt = _measure_trend(alone)
                if attempt.trend is Trend.SETTLES and max(attempt.measured.estimates, default=0) >= positions[-1] / 1.5:
                    return attempt
    return None


def _create_result(attempt: _Attempt, estimates: list[ConstantEstimate] | None = None) -> SweepResult:
    sweep, (grid, curve), trend = attempt
    own_estimates = list(grid.values())
    if grid and trend is Trend.SETTLES:
        own_estimates = sorted(own_estimates + sweep.refine_peak(grid), key=lambda x: sweep.compute_position(x.point))
    texts = [direction.describe_limit(sweep.space, sweep.start) for direction in sweep.directions]
    rows = [(sweep.directions[0].get_plotted_value(estimate.point), estimate) for estimate in own_estimates]
    growth = create_growth(sweep.space, texts, trend, curve, rows, sweep.error_message)
    is_reported = sweep.request.limit.is_open or trend is Trend.GROWS
    return SweepResult(growth, curve, estimates or own_estimates, texts, sweep.infeasible, is_reported)


def run_sweep(evaluator: ClaimEvaluator, request: SweepRequest) -> SweepResult:
    """Measure and classify the joint scale for `request`."""
    attempt = _measure_trend(_create_sweep(evaluator, request))
    is_rising = attempt.trend is not Trend.SETTLES and len(attempt.measured.curve) > 2
    if is_rising and len(evaluator.space.constants) > 1 and (bounded := _find_bounded_constant(attempt)):
        return _create_result(bounded, list(attempt.measured.estimates.values()))
    if attempt.trend is Trend.UNCLEAR and has_held_range(evaluator.space) and is_slowing(attempt.measured.curve):
        case = SweepCase(held_margin=GROWTH_CONFIG.central_held_margin)
        central = _measure_trend(_create_sweep(evaluator, request._replace(case=case)))
        attempt = central if central.trend is Trend.SETTLES else attempt
    if attempt.trend is not Trend.GROWS and attempt.measured.curve.stop_reason is not StopReason.PREMISE:
        attempt = (request.limit.is_open and _find_growth_in_other_cases(attempt.sweep)) or attempt
    return _create_result(attempt)


def find_hidden_growth(evaluator: ClaimEvaluator, request: SweepRequest) -> SweepResult | None:
    """Return the sweep for `request` if it grows. `evaluator` has a single constant, which the joint scale exceeds."""
    if is_cheap_claim(evaluator):
        attempt: _Attempt | None = _measure_trend(_create_sweep(evaluator, request))
    else:
        attempt = _measure_if_rising(evaluator, request, [request.worst.point])
    return _create_result(attempt) if attempt and attempt.trend is Trend.GROWS else None
