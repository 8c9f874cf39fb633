"""The decision about a point at one stage of the sequential test."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from lemmacheck.evaluation.scoring import ABSOLUTE_FLOOR, RELATIVE_FLOOR
from lemmacheck.intervals.arithmetic import Interval
from lemmacheck.result import Guarantee, Status
from lemmacheck.sampling.config import TEST_CONFIG
from lemmacheck.sampling.margin import MarginEstimator, Sides
from lemmacheck.sampling.relation_summary import RelationSummary
from lemmacheck.sampling.tally_interface import IntervalMode, Tally


class SignificanceLevels(NamedTuple):
    """The error rate of each kind of decision, at one stage at one point."""

    rejection: float
    acceptance: float
    suspicion: float

    @classmethod
    def from_alpha(cls, alpha: float, run_alpha: float, stage_count: float) -> Self:
        """Return the rates for a point that has `stage_count` stages, and `alpha` of the error budget `run_alpha`.

        Any false rejection fails a run, so that budget is divided among the points. A false pass requires the violated
        point itself to be accepted, however many others there are, so each point has the whole acceptance rate.
        """
        suspicion = alpha / stage_count * max(1.0, TEST_CONFIG.suspicion_run_alpha / run_alpha)
        acceptance = max(alpha, TEST_CONFIG.false_acceptance_rate) / stage_count
        return cls(alpha / stage_count, acceptance, min(TEST_CONFIG.max_suspicion_alpha, suspicion))


class TestDecision(NamedTuple):
    status: Status
    guarantee: Guarantee
    sides: Sides  # the intervals that support the status
    columns: np.ndarray  # a mask of the columns that have the status


class ConfidenceSides(NamedTuple):
    sides: Sides
    guarantee: Guarantee


def _get_one_sigma_interval(tally: Tally) -> Interval:
    estimate, deviation = tally.get_estimate(), tally.get_standard_deviation()
    return Interval(estimate - deviation, estimate + deviation)


def _contains_zero(interval: Interval) -> np.ndarray:
    return (interval.low <= 0) & (interval.high >= 0)


def _is_zero(interval: Interval) -> np.ndarray:
    return (interval.low == 0) & (interval.high == 0)


@dataclass
class StageTest:
    """The hypothesis test on all samples of a point up to one stage. Its result is `decision`."""

    summary: RelationSummary
    significance: SignificanceLevels
    tolerance: float
    budget_ratio: float  # the point's sample budget over the samples so far; 1 once the budget is spent
    rounding_error: Any = 0.0  # of the margin in each column, as measured by perturbation
    is_weighted: bool = False  # whether the engine's own proposal drew the samples

    def __post_init__(self) -> None:
        for tally in self.summary.tallies:
            tally.validate()
        self.estimator = estimator = MarginEstimator(self.summary)
        self.is_budget_spent = self.budget_ratio == 1
        self.is_trivial = estimator.find_trivial_columns()
        small, large = np.abs(estimator.estimates.small.low), np.abs(estimator.estimates.large.low)
        self.has_zero_bound = self._find_zero_bounds()
        self.tolerance_unit = large
        if self.has_zero_bound.any():
            self.tolerance_unit = np.where(self.has_zero_bound, self._sample_deviation, large)
        floor = RELATIVE_FLOOR * (small + large + estimator.complement_scale) + ABSOLUTE_FLOOR + self.rounding_error
        self.rounding_floor = np.where(np.isfinite(floor), floor, 0.0)  # a smaller violation may be rounding error
        self.max_accepted_margin = np.fmax(self.tolerance * self.tolerance_unit, self.rounding_floor)
        if estimator.is_equality and self.is_budget_spent and (is_small := self._find_noise_dominated_columns()).any():
            # An identity whose sides are nearly 0 is tested like one whose sides are exactly 0.
            self.has_zero_bound = self.has_zero_bound | is_small
            self.tolerance_unit = np.where(is_small, self._sample_deviation, self.tolerance_unit)
            self.max_accepted_margin = np.fmax(self.tolerance * self.tolerance_unit, self.rounding_floor)
        self.is_estimate_violated = self.find_violated_columns(estimator.estimates)
        self.decision = self._try_reject() or self._try_trivial() or self._try_accept() or self._classify_undecided()

    @property
    def status(self) -> Status:
        return self.decision.status

    @cached_property
    def approximate_sides(self) -> Sides:
        return self.estimator.estimate_approximate_sides()

    @cached_property
    def _sample_deviation(self) -> np.ndarray:
        """The standard deviation of the margin in one sample."""
        return self.estimator.compute_sides(_get_one_sigma_interval).margin.radius

    @cached_property
    def obstacle(self) -> str | None:
        """The reason, if any, why more samples alone may not decide the point."""
        return next(filter(None, (tally.describe_obstacle() for tally in self.summary.tallies)), None)

    def find_violated_columns(self, sides: Sides) -> np.ndarray:
        return sides.margin.low > self.rounding_floor

    def find_accepted_columns(self, sides: Sides) -> np.ndarray:
        is_within_tolerance = sides.margin.high <= self.max_accepted_margin
        if self.estimator.is_equality:
            is_within_tolerance = is_within_tolerance & (sides.margin.low >= -self.max_accepted_margin)
        return self.is_trivial | is_within_tolerance

    def compute_confidence_sides(self, alpha: float, mode: IntervalMode) -> ConfidenceSides:
        """Return intervals in `mode` that miss with probability `alpha`, including the `miss` of each `between`."""
        declared_miss = sum(tally.miss_probability for tally in self.summary.tallies)
        is_covered = declared_miss <= alpha / 2
        sides = self.estimator.compute_confidence_sides(alpha - declared_miss if is_covered else alpha, mode)
        is_finite_sample = is_covered and mode is IntervalMode.FINITE_SAMPLE
        return ConfidenceSides(sides, Guarantee.FINITE_SAMPLE if is_finite_sample else Guarantee.ASYMPTOTIC)

    @cached_property
    def rejection_modes(self) -> tuple[IntervalMode, ...]:
        """The modes that may reject, with the strongest guarantee first."""
        if all(tally.is_finite_sample for tally in self.summary.tallies):
            return (IntervalMode.FINITE_SAMPLE,)
        return IntervalMode.FINITE_SAMPLE, IntervalMode.STRICT

    def _find_zero_bounds(self) -> np.ndarray:
        """Return a mask of the columns whose bound is indistinguishable from 0, and so is no unit for the tolerance."""
        ranges, is_equality = self.estimator.ranges, self.estimator.is_equality
        is_exactly_zero = _is_zero(ranges.large) | (is_equality & _is_zero(ranges.small))
        if self.summary.has_probability:  # P <= 0 has no tolerance, unlike P - 1/2 <= 0
            return is_exactly_zero & (ranges.margin.low < 0) & (ranges.margin.high > 0)
        small, large = self.approximate_sides.small, self.approximate_sides.large
        may_be_zero = ~is_exactly_zero & _contains_zero(large) & (_contains_zero(small) | (not is_equality))
        # Under a heavy tail, the interval of a bound far from 0 can contain 0 too.
        return is_exactly_zero | (may_be_zero if may_be_zero.any() and not self.obstacle else _is_zero(large))

    @cached_property
    def is_unresolvable(self) -> np.ndarray:
        """A mask of the columns that the point's budget could not decide even on the most favourable samples."""
        estimator = self.estimator
        alpha = estimator.allocate_alpha(self.significance.acceptance)
        best_case = estimator.compute_sides(lambda tally: tally.compute_best_case_interval(alpha, self.budget_ratio))
        is_below = estimator.is_equality & (best_case.margin.high < -self.rounding_floor)
        is_decidable = self.find_accepted_columns(best_case) | self.find_violated_columns(best_case) | is_below
        return ~is_decidable | self._find_noise_dominated_columns()

    def _find_noise_dominated_columns(self) -> np.ndarray:
        """Return where the sides agree within the noise, and are too close to 0 for any stage to reach the tolerance.

        An example is E(Z + 1e-9) <= 1e-9.
        """
        if self.summary.has_probability:
            return np.zeros(self.estimator.column_count, bool)
        estimates, noise = self.estimator.estimates, self.approximate_sides.margin.radius
        final_noise = noise / np.sqrt(self.budget_ratio) * TEST_CONFIG.final_noise_multiple
        is_dominated = self.max_accepted_margin < final_noise
        is_dominated &= np.abs(estimates.margin.low) < TEST_CONFIG.agreement_noise_multiple * noise
        is_dominated &= (
            (np.abs(estimates.large.low) < self._sample_deviation) & ~self.has_zero_bound & np.isfinite(noise)
        )
        return is_dominated & (bool(is_dominated.any()) and not self.obstacle)

    @cached_property
    def is_abandoned(self) -> np.ndarray:
        """A mask of the unresolvable columns that get no more samples. One whose estimate is violated still does."""
        if self.budget_ratio > TEST_CONFIG.abandon_budget_ratio:
            return np.zeros(self.estimator.column_count, bool)
        if self.estimator.is_equality and not self.is_budget_spent:  # its tolerance may still change
            return self.is_unresolvable & ~self.is_estimate_violated & ~self._find_noise_dominated_columns()
        return self.is_unresolvable & (~self.is_estimate_violated | self.is_budget_spent)

    def _try_reject(self) -> TestDecision | None:
        if np.all(self.estimator.estimates.margin.low <= self.rounding_floor):  # every interval contains its estimate
            return None
        intervals = [self.compute_confidence_sides(self.significance.rejection, mode) for mode in self.rejection_modes]
        for sides, guarantee in intervals:
            if (is_violated := self.find_violated_columns(sides)).any():
                return TestDecision(Status.VIOLATED, guarantee, intervals[-1].sides, is_violated)
        return None

    def _try_trivial(self) -> TestDecision | None:
        if not self.is_trivial.all():
            return None
        intervals = self._acceptance_intervals
        return TestDecision(Status.TRIVIAL, intervals[0].guarantee, intervals[-1].sides, self.is_trivial)

    @cached_property
    def _acceptance_intervals(self) -> list[ConfidenceSides]:
        """The intervals that may accept the point.

        The relaxed one is used only once the budget is spent, or for events to which a proposal was fitted.
        """
        alpha = self.significance.acceptance
        intervals = [self.compute_confidence_sides(alpha, mode) for mode in self.rejection_modes]
        allows_relaxed = self.is_budget_spent or (self.is_weighted and self.summary.has_probability)
        if allows_relaxed and not self.find_accepted_columns(intervals[-1].sides).all():
            intervals.append(self.compute_confidence_sides(alpha, IntervalMode.RELAXED))
        return intervals

    def _try_accept(self) -> TestDecision | None:
        for index, (sides, guarantee) in enumerate(self._acceptance_intervals):
            is_accepted = self.find_accepted_columns(sides)
            is_informative = is_accepted & ~self.is_trivial
            if is_informative.any() and (
                is_accepted.all() or ((is_accepted | self.is_abandoned).all() and not self._is_suspect.any())
            ):
                is_confirmed = not self.estimator.is_equality and (sides.margin.high < 0)[is_informative].all()
                status = Status.CONFIRMED if is_confirmed else Status.WITHIN_TOLERANCE
                # Report a two-sided interval where there is one.
                reported_sides = self._acceptance_intervals[max(index, len(self.rejection_modes) - 1)].sides
                return TestDecision(status, guarantee, reported_sides, is_informative)
        return None

    @cached_property
    def _is_suspect(self) -> np.ndarray:
        if not self.is_estimate_violated.any():
            return self.is_estimate_violated
        sides = self.estimator.compute_confidence_sides(self.significance.suspicion, IntervalMode.RELAXED)
        return self.find_violated_columns(sides)

    def _classify_undecided(self) -> TestDecision:
        sides, guarantee = self._acceptance_intervals[-1].sides, self._acceptance_intervals[0].guarantee
        if self._is_suspect.any():
            return TestDecision(Status.SUSPECT, guarantee, sides, self._is_suspect)
        is_undecided = ~self.find_accepted_columns(sides)
        is_resolvable = is_undecided & ~self.is_unresolvable
        if is_resolvable.any():
            return TestDecision(Status.UNRESOLVED, guarantee, sides, is_resolvable)
        return TestDecision(Status.BEYOND_REACH, guarantee, sides, is_undecided)
