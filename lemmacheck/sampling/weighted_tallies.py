"""The tallies of samples that are weighted by the engine's likelihood ratios, or averaged over each call."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from lemmacheck.evaluation.scoring import ABSOLUTE_FLOOR
from lemmacheck.expressions.terms import Mean
from lemmacheck.intervals.arithmetic import Interval, propagate_intervals, select_interval
from lemmacheck.intervals.betting import compute_betting_interval
from lemmacheck.intervals.normal import compute_lognormal_bound, compute_normal_interval
from lemmacheck.intervals.summary import Summary
from lemmacheck.sampling.config import TEST_CONFIG
from lemmacheck.sampling.tallies import MeanTally, check_sample_range, summarize_finite
from lemmacheck.sampling.tally_interface import IntervalMode, Tally


@dataclass(frozen=True)
class ImportanceTally(MeanTally):
    """The mean of values times likelihood ratios, which lie in [`low`, `high`]."""

    is_event: bool = False  # whether the values are indicators, up to their sign
    is_exhaustive: bool = False  # whether a search of the latents showed that an unobserved value is negligible
    is_rounded: bool = False  # whether rounding may have caused the event
    is_truncated: bool = False  # whether a part of the mean lies beyond the range of floats

    @property
    def is_finite_sample(self) -> bool:
        return False

    @property
    def _is_negligible(self) -> np.ndarray:
        return self.is_exhaustive & (np.abs(self.summary.mean) + self.summary.standard_deviation < ABSOLUTE_FLOOR / 2)

    def _extrapolate_tails(self, alpha: float) -> Interval:
        """Return bounds that need only lognormal weights, for indicators whose weights are too uneven otherwise."""
        if not self.is_event:
            return self.get_range()
        low, high = -compute_lognormal_bound(self.summary.negate(), alpha), compute_lognormal_bound(self.summary, alpha)
        return self.get_range().intersect(
            Interval(np.where(self.high == 0, low, -np.inf), np.where(self.low == 0, high, np.inf))
        )

    def compute_interval(self, alpha: float, mode: IntervalMode) -> Interval:
        if self.is_rounded and mode is not IntervalMode.RELAXED:
            return self.get_range()
        interval = compute_betting_interval(self.summary, self.low, self.high, alpha)
        if mode is IntervalMode.FINITE_SAMPLE or self.is_truncated:
            return interval
        interval = interval.intersect(compute_normal_interval(self.summary, alpha, mode is IntervalMode.STRICT))
        if mode is IntervalMode.STRICT:
            return interval
        mean = self.summary.mean
        low, high = select_interval(
            self._is_negligible, Interval(mean, mean), interval.intersect(self._extrapolate_tails(alpha / 2))
        )
        return Interval(np.minimum(low, 0.0), np.maximum(high, 0.0)) if self.is_rounded else Interval(low, high)

    def estimate_approximate_interval(self) -> Interval:
        config, summary, linear = TEST_CONFIG, self.summary, super().estimate_approximate_interval()
        if self.is_truncated:
            return self.get_range()
        if not self.is_event:
            return linear
        mean, radius = (
            summary.mean,
            config.approximate_standard_errors * summary.standard_deviation / summary.count**0.5,
        )
        relative_radius = radius / np.where(mean == 0, 1.0, np.abs(mean))
        near, far = mean * np.exp(-relative_radius) * (not self.is_rounded), mean * np.exp(relative_radius)
        interval = Interval(np.minimum(near, far), np.maximum(near, far))
        # An estimate from a few weights is usually too small, by more than their variance shows.
        is_uneven = ((relative_radius > config.max_even_radius) | (mean == 0)) & ~self._is_negligible
        if is_uneven.any():
            unobserved_fraction = config.approximate_standard_errors**2 / summary.count
            low, high = self._extrapolate_tails(config.obstacle_alpha).intersect(
                Interval(mean + unobserved_fraction * self.low, mean + unobserved_fraction * self.high)
            )
            low, high = np.where(self.high == 0, low, interval.low), np.where(self.low == 0, high, interval.high)
            widened = Interval(np.minimum(interval.low, low), np.maximum(interval.high, high))
            interval = select_interval(is_uneven, widened, interval)
        return select_interval((self.low == 0) | (self.high == 0), interval, linear)

    def may_hide_mass(self, min_hit_count: float) -> bool:
        summary = self.summary
        return not np.all(summary.count * (summary.mean / summary.standard_deviation) ** 2 >= min_hit_count)

    def _find_unbounded_columns(self) -> np.ndarray:
        normal = compute_normal_interval(self.summary, TEST_CONFIG.obstacle_alpha, strict=False)
        return ~np.isfinite(self.get_range().intersect(normal).radius) | (np.isinf(normal.radius) & self.is_event)

    def compute_best_case_interval(self, alpha: float, sample_multiple: float) -> Interval:
        mean, is_unobserved = self.summary.mean, self.summary.is_constant & ~self._is_negligible
        return select_interval(is_unobserved, self.get_range(), Interval(mean, mean))

    def describe_obstacle(self) -> str | None:
        if self.is_truncated:
            return "a part of the mean lies beyond the range of floats, so it may be infinite; truncate the samples"
        if (self._find_unbounded_columns() & ~self._is_negligible).any():
            return (
                "the samples are too heavy-tailed for a normal approximation, even when their tails are oversampled; "
                "it would help to give E() the range as within=, or to draw fewer numbers per replicate"
            )
        return None


@dataclass(frozen=True)
class RatioTally(Tally):
    """`centre` + `deviation` / `condition`, in [`low`, `high`]. An unconditional mean has no `condition`."""

    centre: Any
    deviation: MeanTally
    condition: MeanTally | None
    low: Any
    high: Any
    is_probability: bool = False

    @property
    def _parts(self) -> list[MeanTally]:
        return [self.deviation] if self.condition is None else [self.deviation, self.condition]

    @property
    def column_count(self) -> int:
        return self.deviation.column_count

    @property
    def is_finite_sample(self) -> bool:
        return all(part.is_finite_sample for part in self._parts)

    def merge(self, other: Self) -> Self:
        condition = self.condition and other.condition and self.condition.merge(other.condition)
        return replace(self, deviation=self.deviation.merge(other.deviation), condition=condition)

    def _combine_intervals(self, get_interval: Callable[[MeanTally], Interval]) -> Interval:
        interval = get_interval(self.deviation)
        if self.condition is not None:
            low, high = get_interval(self.condition)
            interval = propagate_intervals("divide", interval, Interval(np.maximum(low, 0.0), high))
            interval = select_interval(high > ABSOLUTE_FLOOR, interval, Interval(-np.inf, np.inf))
        rounding_error = np.abs(self.centre) * 2.0**-53
        low, high = self.centre + (interval.low - rounding_error), self.centre + (interval.high + rounding_error)
        return Interval(np.clip(low, self.low, self.high), np.clip(high, self.low, self.high))

    def get_range(self) -> Interval:
        return Interval(self.low, self.high)

    def _get_condition_estimate(self) -> Any:
        return 1.0 if self.condition is None else self.condition.get_estimate()

    def get_estimate(self) -> Any:
        return np.clip(
            self.centre + self.deviation.get_estimate() / self._get_condition_estimate(), self.low, self.high
        )

    def get_standard_deviation(self) -> Any:
        return self.deviation.get_standard_deviation() / self._get_condition_estimate()

    def compute_interval(self, alpha: float, mode: IntervalMode) -> Interval:
        return self._combine_intervals(lambda part: part.compute_interval(alpha / len(self._parts), mode))

    def estimate_approximate_interval(self) -> Interval:
        return self._combine_intervals(lambda part: part.estimate_approximate_interval())

    def compute_best_case_interval(self, alpha: float, sample_multiple: float) -> Interval:
        return self._combine_intervals(lambda part: part.compute_best_case_interval(alpha, sample_multiple))

    def may_hide_mass(self, min_hit_count: float) -> bool:
        return any(part.may_hide_mass(min_hit_count) for part in self._parts)

    def describe_obstacle(self) -> str | None:
        if not np.all(self._get_condition_estimate() > 0):
            return "the event in given= never occurred; draw from the conditional distribution"
        return next(filter(None, (part.describe_obstacle() for part in self._parts)), None)

    def compute_smallest_probability(self, alpha: float, sample_multiple: float) -> float | None:
        if not self.is_probability:
            return None
        low, high = self.compute_interval(alpha, IntervalMode.RELAXED)
        return max(ABSOLUTE_FLOOR, float(np.minimum(high, 1 - low).max()))


def get_sample_values(mean: Mean) -> np.ndarray:
    """Return the samples of `mean`, times the claim's own weights if it has them."""
    return mean.samples if mean.weights is None else mean.samples * mean.weights


def compute_deviations(mean: Mean, centre: Any) -> np.ndarray:
    """Return the values of `mean` less `centre`, and 0 where its condition is false."""
    deviations = get_sample_values(mean) - centre
    return deviations if mean.given is None else np.where(mean.given, deviations, 0.0)


def create_ratio_tally(
    mean: Mean, centre: Any, create_part: Callable[[np.ndarray, Any, Any, bool], MeanTally]
) -> RatioTally:
    """Return the tally of `mean`, whose parts are `create_part(values, low, high, is_event)`."""
    is_probability = mean.samples.dtype == bool
    high = mean.high if mean.weights is None else np.inf
    deviation = create_part(compute_deviations(mean, centre), mean.low - centre, high - centre, is_probability)
    condition = None if mean.given is None else create_part(1.0 * mean.given, 0.0, 1.0, True)
    return RatioTally(centre, deviation, condition, mean.low, mean.high, is_probability)


def create_call_tally(mean: Mean, call_size: int) -> RatioTally:
    """Return the tally of `mean` in which each call of `call_size` rows is one sample."""
    centre = np.clip(0.0, mean.low, mean.high)

    def average_calls(values: np.ndarray, low: Any, high: Any, is_event: bool) -> MeanTally:
        averages = values.reshape(-1, call_size, values.shape[1]).mean(axis=1)
        if not np.isfinite(averages).all():
            summarize_finite(values, "a sample")  # raises the error for the kind of value
        check_sample_range(values.min(axis=0) + centre, values.max(axis=0) + centre, low + centre, high + centre)
        return MeanTally(Summary.from_samples(np.clip(averages, low, high)), low, high)

    return create_ratio_tally(mean, centre, average_calls)
