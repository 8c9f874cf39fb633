"""The sweep of a claim about known numbers: it follows the maximizer outward, in floats and then exactly."""

import math
from enum import Enum, auto

from lemmacheck.domains.point import Point
from lemmacheck.engine.constants.classifier import classify_curve
from lemmacheck.engine.constants.config import GROWTH_CONFIG
from lemmacheck.engine.constants.curve import StopReason
from lemmacheck.engine.constants.estimate import ConstantEstimate
from lemmacheck.engine.constants.exact_solver import ExactSolver
from lemmacheck.engine.constants.minimum_constant import PointwiseSolver
from lemmacheck.engine.constants.sweep_grid import (
    GridEstimates,
    MeasuredCurve,
    SweepGrid,
    SweepRequest,
    get_last_estimate,
)
from lemmacheck.engine.constants.tracking import (
    Observation,
    is_cheap_claim,
    is_size_limited,
    maximize_locally,
    predict_maximizers,
    refine_maximizer,
    scale_value,
)
from lemmacheck.evaluation.evaluator import ClaimEvaluator
from lemmacheck.evaluation.profile import ClaimKind
from lemmacheck.result import Trend


class _Outcome(Enum):
    """The result of the attempt to add a grid point."""

    RESOLVED = auto()
    UNRESOLVED = auto()
    EXCLUDED = auto()  # by the premises or the domains
    LOST = auto()  # a moving maximizer was not found again


class PointwiseSweep(SweepGrid):
    def __init__(self, evaluator: ClaimEvaluator, request: SweepRequest) -> None:
        super().__init__(evaluator, request)
        self._float_solver, self._exact_solver = PointwiseSolver(evaluator), ExactSolver(evaluator)
        self._is_cheap = is_cheap_claim(evaluator)
        self._tracked_names = [] if request.limit.holds_others else self.free_names
        self._estimates: GridEstimates = {}
        self._exact_position = math.nextafter(self.float_position, math.inf)  # from which exact arithmetic is used
        self._is_moving = False  # whether the maximizer of the last grid point was much better than the one before
        self._neighbor_count = GROWTH_CONFIG.neighbor_counts[0]
        if self._is_closed_form():
            self.max_position = GROWTH_CONFIG.exact_position

    def _is_closed_form(self) -> bool:
        """Return whether exact arithmetic may follow the claim beyond floats, with no more work per call."""
        if self.evaluator.profile.kind is not ClaimKind.DETERMINISTIC or self.is_cost_limited:
            return False
        if not all(direction.has_exact_limit(self.space, self.start) for direction in self.directions):
            return False
        if not any(is_size_limited(self.evaluator, direction.name) for direction in self.directions):
            return True  # an unsupported call then ends the sweep
        values = self.space.decode_point(self.move_point(self.start, GROWTH_CONFIG.exact_position))
        return values is not None and self._exact_solver.supports_values(values)

    def _list_neighbors(self, point: Point, position: float, count: int) -> list[Point]:
        """Return `count` points just before `point`, so that neither parity nor an oscillation hides the maximum."""
        direction = self.directions[0]
        if self.space.domains[direction.name].is_discrete:
            value = point.pins[direction.name]
            offsets = range(1, min(count, abs(value) // GROWTH_CONFIG.min_size_per_neighbor) + 1)
            return [point.with_pins({direction.name: value - offset * (1 if value > 0 else -1)}) for offset in offsets]
        offsets = range(1, count + 1 if count > GROWTH_CONFIG.neighbor_counts[0] else 0)
        return [self.move_point(point, position - offset * GROWTH_CONFIG.neighbor_step) for offset in offsets]

    def _list_candidates(self, position: float, nearest: list[ConstantEstimate], is_exact: bool) -> list[Point]:
        """Return the maximizers of the `nearest` grid points and of the claim, and their extrapolations."""
        points = [self.move_point(point, position) for point in (*(x.point for x in nearest), self.maximizers[0])]
        if len(nearest) < 2 or not (self._is_cheap or self._is_moving) or not self._tracked_names:
            return points
        late, early = (
            Observation(self.compute_size(item.point), self._float_solver.decode_point(item.point) or {})
            for item in nearest
        )
        size = self.compute_size(points[0])
        return points + predict_maximizers(self.space, self._tracked_names, points[0], size, (early, late), is_exact)

    def _list_admissible_candidates(self, point: Point, position: float, is_exact: bool) -> list[Point]:
        """Return variants of the excluded `point` that may satisfy a premise such as n % 4 == 0 or n >= 1 / eps."""
        config, values = GROWTH_CONFIG, self._float_solver.decode_point(point)
        if not self._is_cheap or values is None:
            return []
        return self._list_neighbors(point, position, config.neighbor_counts[1]) + [
            scale_value(self.space, point, values, name, exponent * position, is_exact)
            for name in self._tracked_names
            for exponent in config.premise_exponents
        ]

    def _estimate_position(self, position: float, search_fraction: float, is_exact: bool) -> ConstantEstimate | None:
        solver = self._exact_solver if is_exact else self._float_solver
        distances = {x: abs(math.log(x / position)) for x in self._estimates if x != position}
        nearest = [self._estimates[x] for x in sorted(distances, key=distances.__getitem__)[:2]]
        log_start = nearest[0].log_scale if nearest else self.worst.log_scale
        points = [self._estimates[position].point] if position in self._estimates else []
        points += self._list_candidates(position, nearest, is_exact)
        if search_fraction and not is_exact:
            found = self.search_other_parameters(position, log_start, search_fraction)
            points += [self.move_point(point, position) for point in found]
        estimate = self.find_maximum(points, log_start, solver=solver)
        if estimate and not self._estimates and not self.is_resolved(estimate):
            points += [self.move_point(point, position) for point in self.request.fallback_points]
            estimate = self.find_maximum(points, log_start, solver=solver)
        if estimate is None:
            points = self._list_admissible_candidates(points[0], position, is_exact)
            estimate = self.find_maximum(points, log_start, solver=solver)
        if not (estimate and self._is_cheap) or estimate.is_infeasible:
            return estimate
        points = self._list_neighbors(estimate.point, position, self._neighbor_count)
        if math.isfinite(estimate.log_scale) and not estimate.is_set_by_premise and self.is_resolved(estimate):
            max_distance = max(GROWTH_CONFIG.min_refinement_distance, position / 2)
            names, log_scale = self._tracked_names, estimate.log_scale
            with self.report_range_errors():
                points.append(refine_maximizer(solver, names, estimate.point, log_scale, is_exact, max_distance))
        return self.find_maximum(points, log_start, solver=solver, incumbent=estimate)

    def _has_collapsed(self, position: float, estimate: ConstantEstimate) -> bool:
        """Return whether `estimate` at `position` is far below the trend of the last two grid points."""
        (early_position, early), (late_position, late) = sorted(self._estimates.items())[-2:]
        slope = min(0.0, (late.log_scale - early.log_scale) / (late_position - early_position))
        expected = late.log_scale + 2 * slope * (position - late_position)
        return estimate.log_scale < expected - math.log(GROWTH_CONFIG.collapse_factor)

    def _get_outcome(self, position: float, estimate: ConstantEstimate | None) -> _Outcome:
        if estimate is None:
            has_open_range = any(name in self.space.open_range_names for name in self._tracked_names)
            return _Outcome.LOST if self._is_moving and has_open_range else _Outcome.EXCLUDED
        if not self.is_resolved(estimate):
            return _Outcome.UNRESOLVED
        is_beyond = self._is_moving and position > max(self._estimates)
        return _Outcome.LOST if is_beyond and self._has_collapsed(position, estimate) else _Outcome.RESOLVED

    def _has_moved(self, position: float, estimate: ConstantEstimate) -> bool:
        """Return whether the maximizer of the last grid point is much worse at `position` than `estimate`."""
        last = get_last_estimate(self._estimates)
        old, new = (self._float_solver.decode_point(item.point) or {} for item in (last, estimate))
        if all(old[name] == new[name] for name in self._tracked_names) or estimate.log_scale == -math.inf:
            return False
        point = self.move_point(last.point.with_pins({name: old[name] for name in self._tracked_names}), position)
        solver = self._exact_solver if position >= self._exact_position else self.solver
        stale = self.find_maximum([point], estimate.log_scale, solver=solver)
        return stale is None or stale.log_scale < estimate.log_scale - GROWTH_CONFIG.min_movement_gain

    def _add_position(self, position: float, search_fraction: float) -> _Outcome:
        is_exact = position >= self._exact_position
        estimate = self._estimate_position(position, search_fraction, is_exact)
        outcome = self._get_outcome(position, estimate)
        is_deterministic = self.evaluator.profile.kind is ClaimKind.DETERMINISTIC
        if outcome in (_Outcome.UNRESOLVED, _Outcome.LOST) and is_deterministic and not is_exact:
            exact_estimate = self._estimate_position(position, 0, is_exact=True)
            if self._get_outcome(position, exact_estimate) is _Outcome.RESOLVED:
                estimate, outcome, self._exact_position = exact_estimate, _Outcome.RESOLVED, position
        if estimate and estimate.is_infeasible:
            self.infeasible = estimate
        if estimate and outcome is _Outcome.RESOLVED:
            if self._estimates and position > max(self._estimates):
                self._is_moving = self._has_moved(position, estimate)
            self._estimates[position] = estimate
            self.maximizers.append(estimate.point)
        return outcome

    def _list_outward_positions(self) -> list[float]:
        """Return positions in steps of a doubling, or of half of one where a maximizer may have to be followed."""
        config = GROWTH_CONFIG
        steps = range(0, 2 * config.max_doubling_count, 1 if self._is_cheap and self._tracked_names else 2)
        positions = [self.max_position * 2 ** (-step / 2) for step in reversed(steps)]
        return [position for position in positions if position >= 2 * config.min_position]

    def _march_outward(self) -> StopReason:
        """Add grid points until one cannot be resolved, and then approach that one."""
        config, outcome, searched_position = GROWTH_CONFIG, _Outcome.UNRESOLVED, 0.0
        for position in self._list_outward_positions():
            fraction = config.near_search_fraction if position < config.far_position else config.far_search_fraction
            is_searched = position >= 1.99 * searched_position or position == self.max_position
            searched_position = position if is_searched else searched_position
            outcome = self._add_position(position, fraction * is_searched)
            if outcome in (_Outcome.UNRESOLVED, _Outcome.LOST) and self._estimates:
                break
        else:
            return StopReason.PREMISE if outcome is _Outcome.EXCLUDED else self.range_stop_reason
        low, high = max(self._estimates), position
        is_beyond_floats = low < self.float_position < high
        if (
            is_beyond_floats
            and self._add_position(self.float_position, config.far_search_fraction) is _Outcome.RESOLVED
        ):
            low = self.float_position
        for _ in range(0 if low == self.float_position else config.approach_step_count):
            middle = math.sqrt(low * high)
            is_resolved = self._add_position(middle, config.far_search_fraction) is _Outcome.RESOLVED
            low, high = (middle, high) if is_resolved else (low, middle)
        if outcome is _Outcome.LOST and low < config.far_position:
            return StopReason.LOST_MAXIMIZER
        return StopReason.EXACT_RANGE if low > self.float_position else StopReason.FLOAT_RANGE

    def _measure_final_points(self, search_fraction: float) -> None:
        """Replace the last grid points by evenly spaced ones. Each also tries the maximizers of the later ones."""
        positions = self.list_positions(max(self._estimates), GROWTH_CONFIG.pointwise_steps)
        for position in reversed(positions):
            self._add_position(position, search_fraction)
        for position in positions if search_fraction and self._tracked_names else ():
            self._add_position(position, 0)
        evenly_spaced = {x: item for x, item in self._estimates.items() if x in positions or x < positions[0] / 1.1}
        self._estimates = evenly_spaced if len(evenly_spaced) >= 3 else self._estimates

    def _create_widened_curve(self, estimates: GridEstimates, stop_reason: StopReason) -> MeasuredCurve:
        """Like `create_curve`, with the error of floating point, and that of locating a maximizer."""
        measured, config = self.create_curve(estimates, stop_reason), GROWTH_CONFIG
        errors = [
            max(config.float_error * (x < self._exact_position), config.tracking_error * bool(self._tracked_names))
            for x in measured.estimates
        ]
        return measured._replace(curve=measured.curve.widen_intervals(errors))

    def measure_curve(self) -> MeasuredCurve:
        config, stop_reason = GROWTH_CONFIG, self._march_outward()

        def get_trend() -> Trend:
            return classify_curve(self._create_widened_curve(self._estimates, stop_reason).curve)

        if self._estimates and get_trend() is not Trend.SETTLES:
            self._measure_final_points(config.search_fraction)
            if self._is_cheap and get_trend() is Trend.UNCLEAR:
                self._neighbor_count = config.neighbor_counts[1]
                self._measure_final_points(0)
            if self.is_cost_limited and stop_reason is StopReason.COST and get_trend() is not Trend.SETTLES:
                extension = self.estimate_extension(get_last_estimate(self._estimates))
                self._estimates |= {x: item for x, item in extension.items() if self.is_resolved(item)}
        return self._create_widened_curve(self._estimates, stop_reason)

    def refine_peak(self, estimates: GridEstimates) -> list[ConstantEstimate]:
        """Also locate a smooth maximum that lies beyond the range of the search, as that of log n / n**0.01 does."""
        peak_position = max(estimates, key=lambda position: estimates[position].log_scale)
        peak, last = estimates[peak_position], get_last_estimate(estimates)
        is_new_peak = peak.log_low > max(self.worst.log_high, last.log_high) + GROWTH_CONFIG.tracking_error
        if peak.is_set_by_premise or not (self._is_cheap and is_new_peak):
            return super().refine_peak(estimates)
        peaks = {0.0: peak}

        def compute_log_scale(log_factor: float) -> float:
            position = min(peak_position * math.exp(log_factor), max(estimates))
            if log_factor not in peaks:
                estimate = self._estimate_position(position, 0, position >= self._exact_position)
                peaks[log_factor] = estimate if estimate and estimate.is_resolved() else peak.from_failure(peak.point)
            return peaks[log_factor].log_scale

        best = peaks[maximize_locally(compute_log_scale, GROWTH_CONFIG.peak_step, math.log(2))]
        return [] if best is peak else [best]
