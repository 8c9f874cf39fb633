"""Intervals for the margin of a summarized relation, in the form `small <= large`."""

from collections.abc import Callable
from functools import cached_property
from operator import methodcaller
from typing import Any, NamedTuple

import numpy as np

from lemmacheck.evaluation.scoring import RELATIVE_FLOOR, compute_scores
from lemmacheck.intervals.arithmetic import Interval, select_interval
from lemmacheck.sampling.relation_summary import RelationSummary, SideIntervals
from lemmacheck.sampling.tally_interface import IntervalMode, Tally
from lemmacheck.scores import ScoreArray, ScoreStatus

COMPLEMENT_SCALE = 2.0**-50 / RELATIVE_FLOOR  # the floor is then a few units in the last place of 1

_get_approximate_interval, _get_range = methodcaller("estimate_approximate_interval"), methodcaller("get_range")


class Sides(NamedTuple):
    """Intervals for a relation as written, and oriented as `small <= large`. The margin is small - large."""

    left: Interval
    right: Interval
    small: Interval
    large: Interval
    margin: Interval

    def get_column(self, index: int) -> Sides:
        return Sides(*(Interval(low[index], high[index]) for low, high in self))


def _collapse_mask(mask: Any) -> Any:
    """Return a plain bool if all entries of `mask` are equal, since selecting by one is free."""
    count = np.count_nonzero(mask)
    return mask if 0 < count < np.size(mask) else bool(count)


def _get_estimate_interval(tally: Tally) -> Interval:
    estimate = tally.get_estimate()
    return Interval(estimate, estimate)


class MarginEstimator:
    """The sides of each column of `summary`. A search creates thousands of these, so all parts are computed lazily."""

    def __init__(self, summary: RelationSummary) -> None:
        self.summary, self.is_equality, self.column_count = summary, summary.operator == "==", summary.column_count
        self._ranges = summary.enclose_sides(_get_range)
        self._is_small_left: Any = summary.operator == "<="
        self._uses_complement: Any = False
        if self.is_equality:  # the side with the larger estimate is tested
            self._is_small_left = _collapse_mask(self._estimates.left.low >= self._estimates.right.low)
        elif summary.has_probability:  # P >= 1 - delta is tested as a bound on the probability of failure
            large = self._ranges.right if self._is_small_left else self._ranges.left
            if is_probability := _collapse_mask((large.low == 0) & (large.high == 1)):
                total = self._estimates.left.low + self._estimates.right.low
                self._uses_complement = _collapse_mask(is_probability & (total > 1))

    @property
    def complement_scale(self) -> Any:
        """The `scale` of `compute_scores` that covers the rounding error of 1 - p, where that is tested."""
        return self._uses_complement * COMPLEMENT_SCALE

    @cached_property
    def _estimates(self) -> SideIntervals:
        return self.summary.enclose_sides(_get_estimate_interval)

    def _orient_sides(self, intervals: SideIntervals) -> Sides:
        """Orient `intervals`. A bound that is common to all columns may remain a scalar."""
        left, right, difference = intervals
        is_small_left, uses_complement = self._is_small_left, self._uses_complement
        if is_small_left is True:
            small, large, margin = intervals
        else:
            small, large = select_interval(is_small_left, left, right), select_interval(is_small_left, right, left)
            margin = select_interval(is_small_left, difference, Interval(-difference.high, -difference.low))
        if uses_complement is not False:
            failure, bound = Interval(1 - large.high, 1 - large.low), Interval(1 - small.high, 1 - small.low)
            small, large = (
                select_interval(uses_complement, failure, small),
                select_interval(uses_complement, bound, large),
            )
        return Sides(left, right, small, large, margin)

    def _expand_columns(self, intervals: SideIntervals) -> Sides:
        zeros = np.zeros(self.column_count)
        return Sides(*[Interval(low + zeros, high + zeros) for low, high in self._orient_sides(intervals)])

    @cached_property
    def estimates(self) -> Sides:
        """The point estimates, as intervals of width 0."""
        return self._expand_columns(self._estimates)

    @cached_property
    def ranges(self) -> Sides:
        """The intervals that are known without any sample."""
        return self._expand_columns(self._ranges)

    def compute_sides(self, get_interval: Callable[[Tally], Interval]) -> Sides:
        """Return the sides that follow from `get_interval` of each tally."""
        return self._expand_columns(self.summary.enclose_sides(get_interval))

    def estimate_approximate_sides(self) -> Sides:
        return self.compute_sides(_get_approximate_interval)

    def compute_confidence_sides(self, alpha: float, mode: IntervalMode) -> Sides:
        """Return intervals in `mode` that hold simultaneously, except with probability `alpha`."""
        allocated_alpha = self.allocate_alpha(alpha)
        return self.compute_sides(lambda tally: tally.compute_interval(allocated_alpha, mode))

    def allocate_alpha(self, alpha: float) -> float:
        """Return the part of `alpha` for one column of one tally."""
        return alpha / (self.column_count * max(1, sum(tally.is_random for tally in self.summary.tallies)))

    def find_trivial_columns(self) -> np.ndarray:
        """Return a mask of the columns that hold for any samples."""
        no_columns = np.zeros(self.column_count, bool)
        if self.is_equality:
            return no_columns
        ranges = self._orient_sides(self._ranges)
        return no_columns | (ranges.margin.high <= 0) | (ranges.large.low == np.inf) | (ranges.small.high == -np.inf)

    def compute_scores(self) -> ScoreArray:
        """Return each column's score at the optimistic approximate bounds, which noise is unlikely to have raised."""
        sides = self._orient_sides(self.summary.enclose_sides(_get_approximate_interval))
        scores = compute_scores(sides.small.low, sides.large.high, self.complement_scale)
        if self.summary.paired_difference is not None:  # the margin is known more precisely than the sides
            large = self._orient_sides(self._estimates).large.low
            small = np.where(sides.small.low * sides.large.high > 0, large + sides.margin.low, sides.small.low)
            scores = scores.maximum(compute_scores(np.where(small * large > 0, small, np.nan), large))
        return scores.with_status(self.find_trivial_columns(), ScoreStatus.TRIVIAL)
