"""The interface of a tally: the sufficient statistics of one quantity, and its confidence intervals."""

from enum import Enum, auto
from typing import Any, Self

from lemmacheck.intervals.arithmetic import Interval


class IntervalMode(Enum):
    """The evidence that a confidence bound may rely on."""

    FINITE_SAMPLE = auto()  # finite-sample bounds only
    STRICT = auto()  # also asymptotic bounds, on a side where the range is unbounded
    RELAXED = auto()  # any bound that the sample supports; it may accept at the last stage, and never rejects


class Tally:
    """The statistics of one quantity with k columns. Every interval has k columns, and contains the estimate."""

    is_random = True  # whether its intervals need a part of alpha
    is_probability = False

    @property
    def column_count(self) -> int:
        raise NotImplementedError

    @property
    def is_finite_sample(self) -> bool:
        """Whether the strict interval equals the finite-sample one."""
        return True

    @property
    def miss_probability(self) -> float:
        """The probability that the quantity lies outside `get_range()`."""
        return 0.0

    def validate(self) -> None:
        """Raise ClaimError if the samples show that the claim misuses the quantity."""

    def merge(self, other: Self) -> Self:
        """Return the tally of these samples and those of `other`."""
        raise NotImplementedError

    def get_range(self) -> Interval:
        """Return the interval that is known without any sample."""
        raise NotImplementedError

    def get_estimate(self) -> Any:
        raise NotImplementedError

    def get_standard_deviation(self) -> Any:
        """Return the standard deviation of one sample."""
        return 0.0

    def compute_interval(self, alpha: float, mode: IntervalMode) -> Interval:
        """Return an interval in `mode` that misses with probability at most `alpha` in each column."""
        return self.get_range()

    def estimate_approximate_interval(self) -> Interval:
        """Return a cheap interval without a coverage guarantee."""
        return self.get_range()

    def compute_best_case_interval(self, alpha: float, sample_multiple: float) -> Interval:
        """Return the narrowest interval at `alpha` that `sample_multiple` times as many samples could give."""
        return Interval(self.get_estimate(), self.get_estimate())

    def may_hide_mass(self, min_hit_count: float) -> bool:
        """Return whether rare values may matter to the quantity: an event, if it has fewer than `min_hit_count`."""
        return False

    def describe_obstacle(self) -> str | None:
        """Return the reason, if any, why more samples alone may not give an interval."""
        return None

    def compute_smallest_probability(self, alpha: float, sample_multiple: float) -> float | None:
        """Return the smallest probability bound that `sample_multiple` times the samples can confirm at `alpha`."""
        return None
