"""The sweep of a sampled claim: few grid points, which get more samples until their curve can be classified."""

import math
from itertools import product
from typing import NamedTuple

from lemmacheck.domains.point import Point
from lemmacheck.engine.constants.classifier import classify_curve
from lemmacheck.engine.constants.config import GROWTH_CONFIG
from lemmacheck.engine.constants.curve import Curve, StopReason
from lemmacheck.engine.constants.estimate import ConstantEstimate
from lemmacheck.engine.constants.growth_index import Variable, bound_final_index
from lemmacheck.engine.constants.sample_cache import Measurement, SampleCache
from lemmacheck.engine.constants.sweep_grid import (
    GridEstimates,
    MeasuredCurve,
    SweepGrid,
    SweepRequest,
    get_last_estimate,
)
from lemmacheck.engine.constants.tracking import scale_value
from lemmacheck.evaluation.evaluator import ClaimEvaluator
from lemmacheck.result import Trend

_EXCLUDED = sentinel("_EXCLUDED")  # in place of a last position, if the premises exclude the limit


class _Scaling(NamedTuple):
    """From `point`, the number `name` follows the swept size to the power `exponent`, as a deviation t follows √n."""

    point: Point
    name: str
    exponent: float


class SampledSweep(SweepGrid):
    def __init__(self, evaluator: ClaimEvaluator, request: SweepRequest) -> None:
        super().__init__(evaluator, request)
        self._worst_position = self.compute_position(self.worst.point)
        is_affordable = not evaluator.claim.cost and len(self.free_names) <= GROWTH_CONFIG.max_scaled_name_count
        self._scaled_names = self.free_names if is_affordable and not request.limit.holds_others else []
        self._local_maximizers: dict[float, Point] = {}  # by position
        self._scalings: list[_Scaling] = []  # each was the maximizer at some grid point

    def _apply_scaling(self, scaling: _Scaling, position: float) -> Point:
        values = self.solver.decode_point(scaling.point) or {}
        log_factor = scaling.exponent * (position - max(self.compute_position(scaling.point), 0.0))
        point = self.move_point(scaling.point, position)
        return scale_value(self.space, point, values, scaling.name, log_factor, is_exact=False)

    def _estimate_with_scalings(
        self, position: float, points: list[Point], log_start: float, sample_multiple: float
    ) -> ConstantEstimate | None:
        scaled_points = [self._apply_scaling(scaling, position) for scaling in self._scalings]
        scaled_points += filter(None, [self._local_maximizers.get(position)])
        return self.estimate_at(position, scaled_points + points, log_start, sample_multiple)

    def _list_scalings(self, point: Point) -> list[_Scaling]:
        return [_Scaling(point, *row) for row in product(self._scaled_names, GROWTH_CONFIG.scaling_exponents)]

    def _record_best_scaling(self, point: Point, position: float, estimate: ConstantEstimate | None) -> None:
        """Record the scaling of the maximizer `point` that most exceeds `estimate` at `position`, if one does."""
        scalings, incumbent = self._list_scalings(point), estimate if estimate and estimate.is_resolved() else None
        points = [self._apply_scaling(scaling, position) for scaling in scalings]
        # The search may have found the same ridge, but its point lies on the ridge at this position only.
        incumbent = incumbent and incumbent._replace(log_low=incumbent.log_low - GROWTH_CONFIG.scaling_tolerance)
        best = self.find_maximum(points, self.worst.log_scale, incumbent=incumbent)
        if best and best.is_resolved():
            self._scalings += [scaling for scaling, item in zip(scalings, points, strict=True) if item is best.point]

    def _follow_maximizer(
        self, point: Point, position: float, estimate: ConstantEstimate | None
    ) -> ConstantEstimate | None:
        """Improve `estimate` at `position` by a line search in the logarithm of each number of the maximizer `point`.

        The maximum lies between points whose bound is trivial and points that sampling cannot resolve.
        """
        config, log_start = GROWTH_CONFIG, self.worst.log_scale
        points = [self._apply_scaling(scaling, position) for scaling in self._list_scalings(point)]
        best = self.find_maximum(points, log_start, incumbent=estimate)
        step = max(abs(position - max(self.compute_position(point), 0.0)) / 4, 2 * config.min_scaling_step)
        while best and best.is_resolved() and step >= config.min_scaling_step:
            values = self.solver.decode_point(best.point) or {}
            points = [
                scale_value(self.space, best.point, values, name, sign * step, is_exact=False)
                for name, sign in product(self._scaled_names, (1, -1))
            ]
            best, step = self.find_maximum(points, log_start, incumbent=best), step / 2
        if not (best and best.is_resolved() and best.scale):
            return estimate
        is_better = (
            not (estimate and estimate.is_resolved()) or best.log_low > estimate.log_high + config.line_search_error
        )
        return best if is_better else estimate

    def _follow_maximizers(self, measured: MeasuredCurve) -> None:
        """Record a maximizer for each grid point of `measured` at which a line search finds a better one."""
        point = get_last_estimate(measured.estimates).point
        for position, estimate in reversed(measured.estimates.items()):
            best = self._follow_maximizer(point, position, estimate) or estimate
            self._local_maximizers |= {} if best is estimate else {position: best.point}
            point = best.point

    def _search_and_estimate(self, position: float, fallback_points: list[Point]) -> ConstantEstimate | None:
        """Return the estimate at `position` after a search there, and record its point if that is a new maximizer."""
        incumbent, log_scale = self.maximizers[-1], self.worst.log_scale
        candidates = self.search_other_parameters(position, log_scale, GROWTH_CONFIG.search_fraction)
        estimate = self._estimate_with_scalings(position, [incumbent, *candidates, *fallback_points], log_scale, 1)
        if (
            estimate
            and self.is_resolved(estimate)
            and any(
                estimate.point.key == self.move_point(point, position).key for point in candidates + fallback_points
            )
        ):
            self.maximizers.append(estimate.point)
        return estimate

    def _find_last_position(self, sample_multiple: float) -> float | _EXCLUDED | None:
        """Decrease the position until sampling noise no longer hides the scale."""
        position, log_scale = self.max_position, self.worst.log_scale
        while position >= 2 * GROWTH_CONFIG.min_position:
            estimate = self._estimate_with_scalings(position, self.maximizers[-1:], log_scale, sample_multiple)
            if sample_multiple == 1:
                is_last = position == self.max_position
                if is_last and not (estimate and self.is_resolved(estimate) and estimate.scale >= self.worst.scale / 2):
                    best = self._follow_maximizer(self.worst.point, position, estimate)
                    self.maximizers += [best.point] if best and best is not estimate else []
                    estimate = best
                if estimate is None or self.is_resolved(estimate) or (is_last and self.is_cost_limited):
                    fallback_points = [] if self.is_resolved(estimate) else self.request.fallback_points
                    estimate = self._search_and_estimate(position, fallback_points)
            if estimate is None:
                return _EXCLUDED
            if self.is_resolved(estimate):
                if estimate.scale < self.worst.scale / 2:
                    return self._find_noise_onset(position, sample_multiple)
                return position if position == self.max_position else self._approach_noise(position, sample_multiple)
            position /= math.sqrt(2)
        return None

    def _approach_noise(self, position: float, sample_multiple: float) -> float:
        """Return the last resolved position between `position` and the next one of the grid, which is unresolved."""
        for factor in () if self.evaluator.claim.cost else GROWTH_CONFIG.approach_factors:
            estimate = self._estimate_with_scalings(
                position * factor, self.maximizers[-1:], self.worst.log_scale, sample_multiple
            )
            position *= factor if self.is_resolved(estimate) else 1
        return position

    def _find_noise_onset(self, last_position: float, sample_multiple: float) -> float:
        """Return the last resolved position before noise sets in, if that is before the drop at `last_position`.

        Samples that miss a rare value appear exact, and then the drop is an artifact.
        """
        worst, position, factor = self.worst, self._worst_position, GROWTH_CONFIG.noise_onset_factor
        if len(self.directions) > 1 or worst.is_set_by_premise or not 2 < position < last_position:
            return last_position
        while position * factor < last_position:
            estimate = self.estimate_at(position * factor, [worst.point], worst.log_scale, sample_multiple)
            if estimate is None or (self.is_resolved(estimate) and estimate.scale < worst.scale / 2):
                break
            if not self.is_resolved(estimate):
                self.maximizers.append(worst.point)
                return position
            position *= factor
        return last_position

    def _estimate_grid(self, positions: list[float], points: list[Point], sample_multiple: float) -> GridEstimates:
        """Return the estimates over `points` at `positions`, including unresolved ones."""
        estimates, log_start = {}, self.worst.log_scale
        for position in positions:
            estimate = self._estimate_with_scalings(position, points, log_start, sample_multiple)
            if estimate and not estimate.is_infeasible:
                estimates[position], log_start = estimate, estimate.log_scale
        return estimates

    def _measure_grid(
        self, last_position: float, steps: tuple[int, ...], points: list[Point], sample_multiple: float
    ) -> MeasuredCurve:
        grid = self._estimate_grid(self.list_positions(last_position, steps), points, sample_multiple)
        estimates = {position: estimate for position, estimate in grid.items() if self.is_resolved(estimate)}
        stop_reason = self.range_stop_reason if self.max_position in estimates else StopReason.NOISE
        if estimates and get_last_estimate(estimates).probability <= GROWTH_CONFIG.min_swept_probability:
            stop_reason = StopReason.FLOAT_RANGE
        measured = self.create_curve(estimates, stop_reason)
        errors = [GROWTH_CONFIG.line_search_error * (x in self._local_maximizers) for x in measured.estimates]
        return measured._replace(curve=measured.curve.widen_intervals(errors))

    def _is_violation_fading(self, near: ConstantEstimate, far: ConstantEstimate) -> bool:
        """Return whether a premise sets both scales, but excludes a much smaller violation at `far` than at `near`."""
        if not (self.is_cost_limited and near.is_set_by_premise and far.is_set_by_premise):
            return False
        stream = self.evaluator.profile.derive_stream(*self.request.labels, "fading")
        measurement = Measurement(stream, 0.0, GROWTH_CONFIG.min_sample_count)

        def estimate_margin(estimate: ConstantEstimate) -> float:
            admitting_scale = GROWTH_CONFIG.admitting_scale_fraction * estimate.low
            estimator = SampleCache(self.evaluator, estimate.point, measurement).draw_margin(admitting_scale)
            return 0.0 if estimator is None else float(estimator.estimates.margin.low.max())

        return estimate_margin(far) < GROWTH_CONFIG.fading_fraction * estimate_margin(near)

    def _extend_curve(self, measured: MeasuredCurve) -> MeasuredCurve:
        """Add grid points beyond a curve that cost ended, or that noise ended while a premise excluded larger sizes."""
        estimates, stop_reason = measured.estimates, measured.curve.stop_reason
        last = get_last_estimate(estimates)
        if stop_reason is StopReason.NOISE:
            if not (last.is_set_by_premise and any(d.is_unbounded(self.space, last.point) for d in self.directions)):
                return measured
        elif not (self.is_cost_limited and stop_reason is StopReason.COST):
            return measured
        if not (extension := self.estimate_extension(last)) or min(extension) <= max(estimates):
            return measured
        extended, farthest = (
            self.create_curve(estimates | extension, self.range_stop_reason),
            get_last_estimate(extension),
        )
        if classify_curve(extended.curve) is Trend.GROWS and self._is_violation_fading(last, farthest):
            further = self.estimate_extension(farthest, GROWTH_CONFIG.extension_cost_multiples[-1])
            return self.create_curve(extended.estimates | further, self.range_stop_reason)
        return extended

    def _measure_lower_bounds(self, sample_multiple: float) -> MeasuredCurve:
        """Return the curve over the whole range. Where a bound is too small to confirm, samples can still refute it."""
        positions = self.list_positions(self.max_position, GROWTH_CONFIG.sampled_steps[0])
        estimates = self._estimate_grid(positions, self.maximizers[-1:], sample_multiple)
        is_complete = len(estimates) == len(positions) and all(item.low > 0 for item in estimates.values())
        return self.create_curve(estimates, self.range_stop_reason if is_complete else StopReason.NOISE)

    def _needs_more_samples(self, curve: Curve, sample_multiple: int) -> bool:
        """Return whether `sample_multiple` may decide the unclear `curve`, by narrower intervals or a longer range."""
        config = GROWTH_CONFIG
        is_last = sample_multiple == config.sample_multiples[-1]
        if len(curve) < 3 or (is_last and not curve.has_rising_end(len(curve) - 1)):
            return not is_last
        low, high = bound_final_index(curve, Variable.LOG)
        return high > low + config.max_precise_index_width

    def measure_curve(self) -> MeasuredCurve:
        config, measured = GROWTH_CONFIG, self.create_curve({}, StopReason.NOISE)
        for index, multiple in enumerate(config.sample_multiples):
            if index >= config.unconditional_attempt_count and not self._needs_more_samples(measured.curve, multiple):
                break
            last_position = self._find_last_position(multiple)
            if last_position is _EXCLUDED:
                return self.create_curve(measured.estimates, StopReason.PREMISE)
            if last_position is None:
                continue
            if multiple == 1:
                measured = self._measure_grid(last_position, config.coarse_steps, self.maximizers[-1:], multiple)
                if classify_curve(measured.curve) is Trend.SETTLES:
                    break
                # The last maximizer may rise only because it suits the last grid point, so the others get their own.
                last_maximizer = self.maximizers[-1]
                last_points = [item.point for x, item in measured.estimates.items() if x == last_position]
                for position in self.list_positions(last_position, config.coarse_steps[:-1]):
                    estimate = self._search_and_estimate(position, [])
                    for point in last_points:
                        self._record_best_scaling(point, position, estimate)
                self.maximizers.append(last_maximizer)
            steps = config.sampled_steps[multiple > 1]
            measured = self._measure_grid(last_position, steps, self.maximizers[::-1], multiple)
            if (
                self._scaled_names
                and index == 1
                and measured.estimates
                and classify_curve(measured.curve) is Trend.UNCLEAR
            ):
                self._follow_maximizers(measured)
                measured = self._measure_grid(last_position, steps, self.maximizers[::-1], multiple)
            if classify_curve(measured.curve) is not Trend.SETTLES and len(measured.curve) > 3:
                measured = self._extend_curve(measured)
            trend = classify_curve(measured.curve)
            if trend is Trend.UNCLEAR and measured.curve.stop_reason is StopReason.NOISE and multiple > 1:
                lower_bounds = self._measure_lower_bounds(multiple)
                if classify_curve(lower_bounds.curve) is Trend.GROWS:
                    return lower_bounds
            # Noise can resemble growth, so growth must appear on a second set of samples.
            if trend is Trend.SETTLES or (trend is Trend.GROWS and multiple > 1):
                break
        return measured
