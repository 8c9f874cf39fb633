"""The minimum constant scale that satisfies the relation at one point, in floating point."""

import math
from functools import cache
from typing import Any

import numpy as np

from lemmacheck.domains.base import Values
from lemmacheck.domains.point import Point
from lemmacheck.engine.constants.config import CONSTANT_CONFIG
from lemmacheck.engine.constants.estimate import ConstantEstimate, ConstantSolver
from lemmacheck.engine.constants.exact_solver import ExactSolver
from lemmacheck.engine.constants.held_parameters import has_extreme_held_value
from lemmacheck.engine.constants.root_finding import RootFinder, compute_log_ratio
from lemmacheck.engine.constants.sample_cache import Measurement, SampleCache
from lemmacheck.evaluation.comparison import Comparison
from lemmacheck.evaluation.evaluator import Call, ClaimEvaluator
from lemmacheck.evaluation.profile import ClaimKind
from lemmacheck.evaluation.scoring import RELATIVE_FLOOR
from lemmacheck.evaluation.undefined_points import UnusablePointError, classify_errors
from lemmacheck.pointwise.certification import exceeds_floats
from lemmacheck.pointwise.config import POINTWISE_CONFIG
from lemmacheck.pointwise.rounding_error import check_rounding_error
from lemmacheck.pointwise.verification import create_call
from lemmacheck.sampling.config import TEST_CONFIG
from lemmacheck.sampling.margin import MarginEstimator, Sides
from lemmacheck.sampling.tally_interface import IntervalMode


def _compute_excess(small: Any, large: Any) -> float:
    return compute_log_ratio(small, large) - 2 * RELATIVE_FLOOR


def _compute_optimistic_excess(comparison: Comparison) -> float:
    excess, score = _compute_excess(np.float64(comparison.small), np.float64(comparison.large)), comparison.score
    if (excess > 0) == score.is_violation:
        return excess
    return math.inf if score.is_violation else -math.inf


def _compute_pessimistic_excess(comparison: Comparison) -> float:
    if (uncertainty := comparison.uncertainty) is None:
        return _compute_optimistic_excess(comparison)
    return _compute_excess(np.float64(uncertainty.small_high), np.float64(uncertainty.large_low))


def _compute_relative_margin(comparison: Comparison) -> float:
    """Return the margin of `comparison` in units of the smallest violation that counts."""
    magnitude = max(abs(comparison.small) + abs(comparison.large), comparison.scale)
    return (
        (comparison.small - comparison.large) / (RELATIVE_FLOOR * magnitude) if 0 < magnitude < math.inf else math.nan
    )


class PointwiseSolver(ConstantSolver):
    def compute_excess(self, values: Values, log_scale: float) -> float:
        """Return log(small / large) at `values` and exp(`log_scale`), or -inf if it is undefined or excluded."""
        if exceeds_floats(values):
            return ExactSolver(self.evaluator).compute_excess(values, log_scale)
        call = Call({**values, **self._get_constant_pins(min(log_scale, CONSTANT_CONFIG.log_scale_range[1]))})
        try:
            with classify_errors(self.evaluator, call):
                finding = self.evaluator.compare_call(call)
        except UnusablePointError:
            return -math.inf
        if finding is None:
            return -math.inf
        return compute_log_ratio(np.float64(finding.comparison.small), np.float64(finding.comparison.large))

    def solve_values(
        self, point: Point, values: Values, log_start: float, measurement: Measurement, only_above: bool
    ) -> ConstantEstimate | None:
        evaluator, config = self.evaluator, CONSTANT_CONFIG
        if exceeds_floats(values):
            return ExactSolver(evaluator).solve_values(point, values, log_start, measurement, only_above)
        work = measurement.budget_fraction * evaluator.budget.work_budget * POINTWISE_CONFIG.budget_fraction
        base_call = create_call(evaluator, values, measurement.stream, work)

        def create_scaled_call(log_scale: float) -> Call:
            return base_call._replace(values={**values, **self._get_constant_pins(log_scale)})

        def compare_at_scale(log_scale: float) -> Comparison | None:
            finding = evaluator.compare_call(create_scaled_call(log_scale))
            return finding and finding.comparison

        finder = RootFinder(compare_at_scale, log_start, config.float_precision)
        try:
            with classify_errors(evaluator, create_scaled_call(finder.start)):
                if only_above and finder.compute_excess(finder.start, _compute_optimistic_excess) <= 0:
                    return None
                root = finder.find_root(_compute_optimistic_excess)
                log_high = finder.find_root(_compute_pessimistic_excess).satisfied
                estimate = self._create_estimate(finder, point, root, root.violated, log_high)
        except UnusablePointError:
            return ConstantEstimate.from_failure(point)
        if estimate is None:
            return None
        if estimate.is_infeasible:
            is_confirmed = self._confirm_infeasible(create_scaled_call(max(finder.admissible_log_scales)))
            return estimate if is_confirmed else ConstantEstimate.from_failure(point)
        if estimate.scale == 0:
            # Sides that are equal up to rounding error could hide an arbitrarily large scale.
            initial = finder.results.get(finder.start)
            has_slack = (
                initial is None
                or initial.small < initial.large == math.inf
                or _compute_relative_margin(initial) < -config.min_zero_scale_slack
            )
            return estimate if has_slack else ConstantEstimate.from_failure(point)
        offsets = -config.rounding_probe_offset, config.rounding_probe_offset
        return self._add_rounding_error(estimate, *(create_scaled_call(estimate.log_scale + x) for x in offsets))

    def _confirm_infeasible(self, call: Call) -> bool:
        """Return whether no scale satisfies the relation, given that `call` violates it at the largest float."""
        try:
            finding = check_rounding_error(self.evaluator, call)
        except UnusablePointError:
            return False
        if not (finding and finding.comparison.score.is_violation):
            return False
        is_confirmed = ExactSolver(self.evaluator).is_violation_independent_of_scale(call.values)
        return not has_extreme_held_value(self.evaluator.space, call.values) if is_confirmed is None else is_confirmed

    def _is_reliable(self, call: Call) -> bool:
        """Return whether rounding error leaves the score of `call` unchanged."""
        try:
            with classify_errors(self.evaluator, call):
                plain, checked = self.evaluator.compare_call(call), check_rounding_error(self.evaluator, call)
        except UnusablePointError:
            return False
        if not (plain and checked):
            return False
        return abs(plain.comparison.score.value - checked.comparison.score.value) <= CONSTANT_CONFIG.max_score_error

    def _add_rounding_error(self, estimate: ConstantEstimate, violated: Call, satisfied: Call) -> ConstantEstimate:
        """Widen `estimate` by the rounding error that the calls just below and just above its scale reveal."""
        config = CONSTANT_CONFIG
        try:
            with classify_errors(self.evaluator, violated):
                plain = self.evaluator.compare_call(violated)
        except UnusablePointError:
            plain = None
        # A violation gets the more expensive check, which is needed only where the sides hardly depend on the scale.
        is_sensitive = (
            plain and config.min_sensitive_score < plain.comparison.score.value < config.rounding_probe_offset
        )
        if not (
            plain and self._is_reliable(satisfied if is_sensitive and not estimate.is_set_by_premise else violated)
        ):
            return ConstantEstimate.from_failure(estimate.point)
        # The root was found where the relative margin is 1, but the claim holds exactly only where it is 0.
        increase = _compute_relative_margin(plain.comparison) - 1
        has_no_error = estimate.is_set_by_premise or math.isnan(increase)
        relative_error = 0.0 if has_no_error else config.rounding_probe_offset / max(increase, RELATIVE_FLOOR)
        log_high = estimate.log_high + (
            relative_error if relative_error < config.max_rounding_uncertainty else math.inf
        )
        if log_high == math.inf:
            return estimate._replace(log_high=log_high)
        return estimate._replace(
            log_scale=float(np.logaddexp(estimate.log_low, log_high)) - math.log(2), log_high=log_high
        )


class _SampledSolver(ConstantSolver):
    _can_reuse_samples = True  # until a draw shows that the samples depend on the scale

    def solve_values(
        self, point: Point, values: Values, log_start: float, measurement: Measurement, only_above: bool
    ) -> ConstantEstimate | None:
        config, sample_cache = CONSTANT_CONFIG, SampleCache(self.evaluator, point, measurement)
        is_approximate, final_precision = (
            measurement.is_approximate,
            self.evaluator.budget.tolerance / config.precision_per_tolerance,
        )
        precision = config.approximate_precision if is_approximate else final_precision
        start = float(np.clip(log_start, *config.log_scale_range))
        first_call = Call(
            {**values, **self._get_constant_pins(start)}, measurement.stream, self.evaluator.cost_model.min_batch_size
        )
        try:
            with classify_errors(self.evaluator, first_call):
                estimate = self._solve_on_samples(sample_cache, point, start, precision, is_approximate, only_above)
        except UnusablePointError:
            return ConstantEstimate.from_failure(point)
        if estimate and estimate.is_infeasible and has_extreme_held_value(self.evaluator.space, values):
            return ConstantEstimate.from_failure(point)
        return estimate

    def _solve_on_samples(
        self,
        sample_cache: SampleCache,
        point: Point,
        start: float,
        precision: float,
        is_approximate: bool,
        only_above: bool,
    ) -> ConstantEstimate | None:
        if self._can_reuse_samples:
            finder = RootFinder(lambda x: sample_cache.get_cached_margin(math.exp(x)), start, precision)
            estimate = self._find_roots(finder, point, is_approximate, only_above)
            if not (log_scales := finder.admissible_log_scales):
                return estimate
            if sample_cache.has_same_samples(math.exp(max(log_scales, key=lambda x: abs(x - log_scales[0])))):
                return estimate
            self._can_reuse_samples = False
        finder = RootFinder(lambda x: sample_cache.draw_margin(math.exp(x)), start, precision)
        return self._find_roots(finder, point, is_approximate, only_above)

    def _find_roots(
        self, finder: RootFinder, point: Point, is_approximate: bool, only_above: bool
    ) -> ConstantEstimate | None:
        """Find the roots of the point estimate and of both confidence bounds."""
        config = CONSTANT_CONFIG

        @cache
        def compute_sides(estimator: MarginEstimator) -> Sides:
            if is_approximate:
                return estimator.estimate_approximate_sides()
            return estimator.compute_confidence_sides(TEST_CONFIG.false_acceptance_rate, IntervalMode.RELAXED)

        def compute_estimated(estimator: MarginEstimator) -> float:
            return _compute_excess(estimator.estimates.small.low, estimator.estimates.large.low)

        def compute_optimistic(estimator: MarginEstimator) -> float:
            return _compute_excess(compute_sides(estimator).small.low, compute_sides(estimator).large.high)

        def compute_pessimistic(estimator: MarginEstimator) -> float:
            # A probability that underflows confirms no bound that underflows too.
            floor = config.min_probability * estimator.summary.has_probability
            small = compute_sides(estimator).small.high
            return _compute_excess(np.where(small == 0, floor, small), compute_sides(estimator).large.low)

        def is_within_noise(violated: float, satisfied: float) -> bool:
            return is_approximate and (
                finder.compute_excess(violated, compute_optimistic)
                <= 0
                < finder.compute_excess(satisfied, compute_pessimistic)
            )

        if only_above and finder.compute_excess(finder.start, compute_optimistic) <= 0:
            return None
        root = finder.find_root(compute_estimated, is_within_noise)

        def is_bound_precise(violated: float, satisfied: float) -> bool:
            radius = max(abs(violated - root.estimate), abs(satisfied - root.estimate))
            return satisfied - violated <= min(
                config.max_bound_bracket, radius * config.bound_bracket_fractions[is_approximate]
            )

        max_log_scale = max(root.estimate, finder.start) + config.upper_bound_range
        low = finder.find_root(compute_optimistic, is_bound_precise)
        high = finder.find_root(compute_pessimistic, is_bound_precise, max_log_scale)
        log_low = low.interpolated if is_approximate and low.interpolated is not None else low.violated
        estimate = self._create_estimate(
            finder, point, root, log_low, high.estimate if is_approximate else high.satisfied
        )
        if estimate and (estimator := finder.results.get(root.satisfied)) and estimator.summary.has_probability:
            return estimate._replace(probability=float(estimator.estimates.large.low.min()))
        return estimate


def create_solver(evaluator: ClaimEvaluator) -> ConstantSolver:
    return _SampledSolver(evaluator) if evaluator.profile.kind is ClaimKind.SAMPLED else PointwiseSolver(evaluator)
