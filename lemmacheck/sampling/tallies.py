"""The tally of each kind of quantity, which selects its interval method."""

import math
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from lemmacheck.errors import ClaimError, NotANumberError
from lemmacheck.evaluation.scoring import RELATIVE_FLOOR
from lemmacheck.expressions.terms import Mean
from lemmacheck.intervals.arithmetic import Interval
from lemmacheck.intervals.betting import compute_betting_interval
from lemmacheck.intervals.binomial import compute_clopper_pearson_interval
from lemmacheck.intervals.normal import (
    TAIL_CONFIG,
    compute_finite_mean_interval,
    compute_log_scale_interval,
    compute_normal_interval,
    estimate_tail_index,
    is_nearly_constant,
)
from lemmacheck.intervals.summary import Summary
from lemmacheck.sampling.config import TEST_CONFIG
from lemmacheck.sampling.tally_interface import IntervalMode, Tally


class InfiniteSampleError(OverflowError):
    """Some samples are infinite, and others are not."""


@dataclass(frozen=True)
class ExactTally(Tally):
    """A known number."""

    value: np.ndarray
    is_random = False

    @property
    def column_count(self) -> int:
        return self.value.size

    def merge(self, other: Self) -> Self:
        _require_equal(self.value, other.value, "a number in the relation", "put what is random inside P() or E()")
        return self

    def get_range(self) -> Interval:
        return Interval(self.value, self.value)

    def get_estimate(self) -> Any:
        return self.value


@dataclass(frozen=True)
class IntervalTally(Tally):
    """An interval from `between`. Only the first batch's is used, so that `miss` is counted once."""

    bounds: Interval
    miss: float | None
    is_varying: bool = False  # whether the bounds differ between batches
    is_random = False

    @property
    def column_count(self) -> int:
        return self.bounds.low.size

    @property
    def miss_probability(self) -> float:
        return float(self.is_varying) if self.miss is None else self.miss

    def merge(self, other: Self) -> Self:
        is_varying = self.is_varying or other.is_varying or not np.array_equal(self.bounds, other.bounds)
        return replace(self, is_varying=is_varying)

    def get_range(self) -> Interval:
        return self.bounds

    def get_estimate(self) -> Any:
        low, high = self.bounds
        return np.where(np.isinf(low), high, np.where(np.isinf(high), low, (low + high) / 2))


@dataclass(frozen=True)
class CountTally(Tally):
    """A probability, from `hits` in Bernoulli `trials`."""

    hits: np.ndarray
    trials: np.ndarray
    is_probability = True

    @classmethod
    def from_events(cls, events: np.ndarray, given: np.ndarray | None = None) -> Self:
        """Count the boolean `events`, of shape (size, k), in the rows where `given` is true."""
        hits = _count_true(events if given is None else events & given)
        return cls(hits, np.zeros_like(hits) + (len(events) if given is None else _count_true(given)))

    @property
    def column_count(self) -> int:
        return len(self.hits)

    def merge(self, other: Self) -> Self:
        return type(self)(self.hits + other.hits, self.trials + other.trials)

    def get_range(self) -> Interval:
        return Interval(0.0, 1.0)

    def get_estimate(self) -> Any:
        return self.hits / self.trials

    def get_standard_deviation(self) -> Any:
        return np.sqrt(self.get_estimate() * (1 - self.get_estimate()))

    def compute_interval(self, alpha: float, mode: IntervalMode) -> Interval:
        low, high = compute_clopper_pearson_interval(self.hits, np.maximum(self.trials, 1), alpha)
        return Interval(low, np.where(self.trials > 0, high, 1.0))

    def estimate_approximate_interval(self) -> Interval:
        # Wilson's score interval.
        z = TEST_CONFIG.approximate_standard_errors
        total, centre = self.trials + z**2, self.hits + z**2 / 2
        radius = z * np.sqrt(self.hits * (self.trials - self.hits) / np.maximum(self.trials, 1) + z**2 / 4)
        return Interval((centre - radius) / total, (centre + radius) / total)

    def compute_best_case_interval(self, alpha: float, sample_multiple: float) -> Interval:
        trials = np.floor(self.trials * sample_multiple)
        best_case = CountTally(np.where(2 * self.hits > self.trials, trials, 0), trials)
        return best_case.compute_interval(alpha, IntervalMode.FINITE_SAMPLE)

    def may_hide_mass(self, min_hit_count: float) -> bool:
        return bool(np.minimum(self.hits, self.trials - self.hits).min() < min_hit_count)

    def describe_obstacle(self) -> str | None:
        if self.trials.all():
            return None
        return "the event in given= never occurred; draw from the conditional distribution"

    def compute_smallest_probability(self, alpha: float, sample_multiple: float) -> float:
        trial_count = sample_multiple * self.trials.min()
        return -math.expm1(math.log(alpha / 2) / trial_count) if trial_count else 1.0


@dataclass(frozen=True)
class MeanTally(Tally):
    """The expectation of samples in [`low`, `high`]."""

    summary: Summary
    low: Any
    high: Any

    @classmethod
    def from_samples(cls, samples: np.ndarray, low: Any, high: Any) -> Self:
        """Summarize `samples` of shape (size, k), which must lie between `low` and `high`."""
        summary = summarize_finite(samples, "a sample")
        if check_sample_range(summary.extremes[:, :1].T, summary.extremes[:, -1:].T, low, high):
            summary = Summary.from_samples(np.clip(samples, low, high))
        return cls(summary, low, high)

    @property
    def column_count(self) -> int:
        return len(self.summary.extremes)

    @property
    def is_finite_sample(self) -> bool:
        return not np.count_nonzero(np.isinf(self.high - self.low))

    def merge(self, other: Self) -> Self:
        for bound, other_bound in ((self.low, other.low), (self.high, other.high)):
            _require_equal(
                bound, other_bound, "the range in within=", "give bounds that hold for every possible sample"
            )
        return replace(self, summary=self.summary.merge(other.summary))

    def get_range(self) -> Interval:
        return Interval(self.low, self.high)

    def get_estimate(self) -> Any:
        return self.summary.mean if self.summary.count else np.full(self.column_count, np.nan)

    def get_standard_deviation(self) -> Any:
        return self.summary.standard_deviation if self.summary.count else 0.0

    def compute_interval(self, alpha: float, mode: IntervalMode) -> Interval:
        summary = self.summary
        if summary.count < 2:
            return self.get_range()
        betting = compute_betting_interval(summary, self.low, self.high, alpha)
        if mode is IntervalMode.FINITE_SAMPLE or (mode is IntervalMode.STRICT and self.is_finite_sample):
            return betting
        is_unbounded_below, is_unbounded_above = np.isinf(self.low), np.isinf(self.high)
        normal = compute_normal_interval(summary, alpha, strict=mode is IntervalMode.STRICT)
        if mode is IntervalMode.STRICT:
            return Interval(
                np.where(is_unbounded_below, normal.low, betting.low),
                np.where(is_unbounded_above, normal.high, betting.high),
            )
        # Nearly constant samples may hide a rare value, so they give a bound only where the range gives none.
        low, high = compute_finite_mean_interval(summary, alpha)
        is_constant = is_nearly_constant(summary)
        finite_mean = Interval(
            np.where(is_constant & ~is_unbounded_below, -np.inf, low),
            np.where(is_constant & ~is_unbounded_above, np.inf, high),
        )
        return betting.intersect(normal).intersect(finite_mean)

    def estimate_approximate_interval(self) -> Interval:
        summary = self.summary
        if summary.count < 2:
            return self.get_range()
        radius = TEST_CONFIG.approximate_standard_errors / math.sqrt(summary.count) * summary.standard_deviation
        return self.get_range().intersect(Interval(summary.mean - radius, summary.mean + radius))

    def compute_best_case_interval(self, alpha: float, sample_multiple: float) -> Interval:
        if self.summary.count < 2:
            return self.get_range()
        mean, unobserved_mass = self.summary.mean, np.log(2 / alpha) / (self.summary.count * sample_multiple)
        bounds = (
            np.where(self.summary.is_constant & np.isfinite(bound), mean + unobserved_mass * (bound - mean), mean)
            for bound in self.get_range()
        )
        return Interval(*bounds)

    def may_hide_mass(self, min_hit_count: float) -> bool:
        if not self.is_finite_sample or not self.summary.count:
            return True
        # An event with this variance, relative to the range, would have this many hits.
        hit_counts = self.summary.count * (self.summary.standard_deviation / (self.high - self.low)) ** 2
        return bool(np.any(hit_counts < min_hit_count))

    def describe_obstacle(self) -> str | None:
        summary = self.summary
        if summary.count < TAIL_CONFIG.min_sample_count:
            return f"only {summary.count} samples were left to average; make the event in given= more likely"
        if not self.is_finite_sample and is_nearly_constant(summary).all():
            return "the samples are nearly all equal, so a rare value may be unobserved; give E() its range as within="
        normal = compute_normal_interval(summary, TEST_CONFIG.obstacle_alpha, strict=False)
        low, high = self.get_range().intersect(normal)
        if np.isfinite(low).all() and np.isfinite(high).all():
            return None
        index = estimate_tail_index(summary if np.isinf(high).any() else summary.negate()).max()
        cause = f"a tail like x^-{1 / index:.2g}" if np.isfinite(index) else "a few rare values dominate the mean"
        return (
            f"the samples are too heavy-tailed for a normal approximation ({cause}); it would help to give E() the "
            "range as within=, to truncate them, or to state the claim for a probability"
        )


@dataclass(frozen=True)
class WeightedTally(MeanTally):
    """A probability, as the mean of an indicator times a likelihood ratio. Its intervals are all asymptotic."""

    weights: Summary | None = None
    is_probability = True

    @property
    def is_finite_sample(self) -> bool:
        return False

    def merge(self, other: Self) -> Self:
        weights = self.weights and other.weights and self.weights.merge(other.weights)
        return replace(self, summary=self.summary.merge(other.summary), weights=weights)

    def validate(self) -> None:
        if self.weights is None:
            return
        min_mean = compute_betting_interval(self.weights, 0.0, np.inf, TEST_CONFIG.weights_alpha).low
        if np.any(min_mean > 1 + TEST_CONFIG.weights_tolerance):
            raise ClaimError(
                f"the weights average {self.weights.mean.max():.3g}, but likelihood ratios average at most 1; "
                "pass the density of the target distribution over the density of the proposal"
            )

    def compute_interval(self, alpha: float, mode: IntervalMode) -> Interval:
        if mode is IntervalMode.FINITE_SAMPLE:
            return self.get_range()
        return self.get_range().intersect(compute_normal_interval(self.summary, alpha, mode is IntervalMode.STRICT))

    def compute_best_case_interval(self, alpha: float, sample_multiple: float) -> Interval:
        estimate = self.get_estimate()  # without a hit, the weights in the event are unknown
        return Interval(estimate, np.where(estimate == 0, 1.0, estimate))

    def describe_obstacle(self) -> str | None:
        if np.isfinite(compute_normal_interval(self.summary, TEST_CONFIG.obstacle_alpha, strict=False).high).all():
            return None
        return "a few weights dominate the estimate, or the event did not occur; use a proposal closer to the event"


class SubsetTally(WeightedTally):
    """A probability, as the mean of independent, unbiased runs of subset simulation."""

    def compute_interval(self, alpha: float, mode: IntervalMode) -> Interval:
        if mode is IntervalMode.FINITE_SAMPLE:
            return self.get_range()
        return self.get_range().intersect(compute_log_scale_interval(self.summary, alpha))

    def describe_obstacle(self) -> str | None:
        if np.all(compute_log_scale_interval(self.summary, TEST_CONFIG.obstacle_alpha).low > 0):
            return None
        if not self.summary.mean.any():
            return "subset simulation never reached the event; if it cannot occur, state that with always()"
        return "the runs of subset simulation disagree; a score that increases steadily toward the event would help"


def create_tally(mean: Mean) -> Tally:
    """Return the tally of the term `mean` from one batch, whose arrays have shape (size, k)."""
    samples, given = mean.samples, mean.given
    if mean.weights is not None:
        weights = summarize_finite(mean.weights, "a weight")
        if weights.extremes.min() < 0:
            raise ClaimError("a weight is negative; weights= takes likelihood ratios, not their logarithms")
        return WeightedTally(Summary.from_samples(samples * mean.weights), 0.0, 1.0, weights)
    if samples.dtype == bool:
        return CountTally.from_events(samples, given)
    if given is not None:
        if given.shape[1] != 1:
            raise ClaimError(f"given= in E() takes one boolean for each replicate, not shape {given.shape}")
        samples = samples[given[:, 0]]
    return MeanTally.from_samples(samples, mean.low, mean.high)


def check_sample_range(minimum: np.ndarray, maximum: np.ndarray, low: Any, high: Any) -> bool:
    """Return whether samples from `minimum` to `maximum` leave [`low`, `high`] by rounding; raise if by more."""
    if not np.count_nonzero((minimum < low) | (maximum > high)):
        return False
    tolerance = np.nan_to_num(RELATIVE_FLOOR * np.maximum(np.abs(minimum), np.abs(maximum)), posinf=0.0)
    if np.any((minimum < low - tolerance) | (maximum > high + tolerance)):
        raise ClaimError(
            f"the samples run from {minimum.min():.6g} to {maximum.max():.6g}, outside within=({low}, {high}); "
            "widen the range, or give None for a bound that is not known"
        )
    return True


def _count_true(events: np.ndarray) -> np.ndarray:
    """Return the column sums of `events` as floats, so that products of counts cannot overflow."""
    return np.array([np.count_nonzero(events)] if events.shape[1] == 1 else events.sum(axis=0), float)


def summarize_finite(samples: np.ndarray, description: str) -> Summary:
    """Summarize `samples`, or raise an error that starts with `description` if one of them is not finite."""
    summary = Summary.from_samples(samples)
    if np.count_nonzero(np.isfinite(summary.extremes)) == summary.extremes.size:
        return summary
    if np.isnan(summary.extremes).any():
        raise NotANumberError(f"{description} is NaN; fix the formula, or exclude the point with assume() or given=")
    raise (InfiniteSampleError if np.isfinite(samples).any() else OverflowError)(f"{description} is infinite")


def _require_equal(value: Any, other_value: Any, description: str, remedy: str) -> None:
    if np.count_nonzero(value != other_value) and not np.allclose(value, other_value, RELATIVE_FLOOR, 0.0):
        raise ClaimError(f"{description} changes from one batch of replicates to the next; {remedy}")
