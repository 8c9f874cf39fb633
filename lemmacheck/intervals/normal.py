"""The normal approximation for a mean, with a diagnostic that withholds each bound whose tail is too heavy."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import special

from lemmacheck.intervals.arithmetic import Interval
from lemmacheck.intervals.summary import EXTREME_COUNT, Summary


@dataclass(frozen=True)
class TailDiagnosticConfig:
    """Thresholds of the tail diagnostic. A tail like x**-a has tail index 1/a; see docs/statistics.md."""

    min_sample_count: int = 64  # below this, no normal bound is given
    min_excess_count: int = 16  # distinct extreme values that the Gini test requires
    min_tail_count: int = 8  # extremes in Hill's estimate, however small the sample
    samples_per_tail_value: int = 32  # Hill's estimate uses one sample in this many
    light_tail_index: float = 0.65  # Hill's test must rule out this index...
    light_tail_alpha: float = 1e-6  # ...at this significance level
    strict_gini_margin: float = 3.5  # standard errors below index 1/2, for a bound that may reject
    relaxed_gini_margin: float = 1.5  # the same, for a bound that may only accept
    finite_mean_alpha: float = 1e-3  # the significance level at which Hill's test must rule out index 1
    extreme_counts: tuple[int, ...] = (8, 16, 32, 64)  # the numbers of largest samples that are also tested alone...
    extreme_alpha: float = 1e-4  # ...at this significance level
    finite_mean_inflation: float = 10.0  # multiplies the Bernstein term where only a finite mean is established
    min_repeat_count: int = 16  # independent estimates that an interval on the log scale requires


TAIL_CONFIG = TailDiagnosticConfig()


def _get_tail_count(summary: Summary) -> int:
    return min(EXTREME_COUNT - 1, max(TAIL_CONFIG.min_tail_count, summary.count // TAIL_CONFIG.samples_per_tail_value))


def estimate_tail_index(summary: Summary, count: int | None = None) -> np.ndarray:
    """Return Hill's estimate of 1/a for an upper tail like x**-a, from the `count` largest excesses over the mean.

    From 1/2 upward the variance is infinite.
    """
    if summary.count < TAIL_CONFIG.min_sample_count:
        return np.full(summary.mean.shape, np.inf)
    largest = summary.extremes[:, -(count or _get_tail_count(summary)) - 1 :] - summary.mean[:, None]
    with np.errstate(all="ignore"):
        tail_index = np.log(largest[:, 1:] / largest[:, :1]).mean(axis=1)
    return np.where(largest[:, 0] > 0, tail_index, np.inf)


def _rejects_tail_index(summary: Summary, tail_index: float, alpha: float, count: int) -> np.ndarray:
    """Return whether the `count` largest samples rule out `tail_index`, or a heavier tail, at significance `alpha`."""
    return estimate_tail_index(summary, count) <= tail_index * special.gammaincinv(count, alpha) / count


def _has_finite_mean(summary: Summary) -> np.ndarray:
    # Bounded values on several scales resemble a heavy tail, so the very largest are also tested alone.
    tail_count = _get_tail_count(summary)
    tests = [(TAIL_CONFIG.finite_mean_alpha, tail_count)]
    tests += [(TAIL_CONFIG.extreme_alpha, count) for count in TAIL_CONFIG.extreme_counts if count < tail_count]
    return np.any([_rejects_tail_index(summary, 1.0, alpha, count) for alpha, count in tests], axis=0)


def _passes_gini_test(summary: Summary, standard_errors: float) -> np.ndarray:
    """Return whether the excesses of the largest samples indicate a finite variance, by `standard_errors`.

    Hill's estimate needs a large sample, and misclassifies one that is mostly 0 as heavy-tailed. Under a tail like
    x**-a the Gini coefficient of the excesses is 1 / (2 - 1/a), and under an exponential tail it is 1/2.
    """
    largest = summary.extremes[:, -min(EXTREME_COUNT, summary.count // 2 + 1) :]
    excesses = largest[:, 1:] - largest[:, :1]
    count, ranks = np.count_nonzero(excesses, axis=1), np.arange(excesses.shape[1])[::-1]
    gini = 1 - 2 * np.vecdot(excesses, ranks) / (excesses.sum(axis=1) * (count - 1))
    return (count >= TAIL_CONFIG.min_excess_count) & (2 - 1 / gini <= 0.5 - standard_errors / np.sqrt(count))


def _has_light_tail(summary: Summary, strict: bool) -> np.ndarray:
    config = TAIL_CONFIG
    is_light = _rejects_tail_index(summary, config.light_tail_index, config.light_tail_alpha, _get_tail_count(summary))
    if summary.count < config.min_sample_count or is_light.all():
        return is_light
    with np.errstate(all="ignore"):
        return is_light | _passes_gini_test(
            summary, config.strict_gini_margin if strict else config.relaxed_gini_margin
        )


def _compute_upper_bound(summary: Summary, alpha: float, inflation: float = 1.0) -> np.ndarray:
    count = max(summary.count, 2)
    student_term = -special.stdtrit(count - 1, alpha) * summary.standard_deviation / np.sqrt(count)
    # With the largest sample as the range, this term covers skewness and unobserved mass.
    bernstein_term = np.log(1 / alpha) * (summary.extremes[:, -1] - summary.mean) / count
    return summary.mean + student_term + inflation * bernstein_term


def _compute_both_bounds(summary: Summary, compute_upper_bound: Callable[[Summary], np.ndarray]) -> Interval:
    return Interval(-compute_upper_bound(summary.negate()), compute_upper_bound(summary))


def compute_normal_interval(summary: Summary, alpha: float, strict: bool = True) -> Interval:
    """Return an asymptotic interval at significance `alpha`, infinite on each side whose tail is too heavy.

    Only the `strict` form may reject a relation. The other accepts the weaker evidence of a small sample.
    """
    return _compute_both_bounds(
        summary, lambda side: np.where(_has_light_tail(side, strict), _compute_upper_bound(side, alpha / 2), np.inf)
    )


def is_nearly_constant(summary: Summary) -> np.ndarray:
    """Return, for each row of `summary`, whether too few samples differ from the rest for any tail diagnostic."""
    if summary.count < TAIL_CONFIG.min_sample_count:
        return summary.is_constant
    return summary.extremes[:, TAIL_CONFIG.min_excess_count - 1] == summary.extremes[:, -TAIL_CONFIG.min_excess_count]


def compute_finite_mean_interval(summary: Summary, alpha: float) -> Interval:
    """Return a much wider interval at significance `alpha` that requires only a finite mean. It may not reject.

    Beyond the largest sample, a tail like x**-a holds a / (a - 1) times the mass that the Bernstein term covers.
    """
    is_constant = is_nearly_constant(summary)

    def compute_upper_bound(side: Summary) -> np.ndarray:
        bound = _compute_upper_bound(side, alpha / 2, TAIL_CONFIG.finite_mean_inflation)
        return np.where(is_constant | _has_finite_mean(side), bound, np.inf)

    return _compute_both_bounds(summary, compute_upper_bound)


def compute_lognormal_bound(summary: Summary, alpha: float) -> np.ndarray:
    """Return an asymptotic upper bound on the mean of samples of at least 0, whose tail is at most lognormal.

    The logarithm of a product of many likelihood ratios is nearly normal, so its tail can be extrapolated far beyond
    the sample. The bound is infinite where some of the stored largest samples are 0. It may not reject.
    """
    count = EXTREME_COUNT
    if summary.count < 2 * count:
        return np.full(summary.mean.shape, np.inf)
    scores = -special.ndtri((np.arange(count, 0, -1) - 0.5) / summary.count)
    with np.errstate(all="ignore"):
        logs = np.log(summary.extremes[:, -count:])
        deviation = (logs - logs[:, :1]).mean(axis=1) / (scores - scores[0]).mean()
        relative_error = -special.ndtri(alpha) / np.sqrt(count)
        bounds = [
            logs[:, 0] + s**2 / 2 - s * scores[0] + special.log_ndtr(s - scores[0])
            for s in (deviation, deviation * (1 + relative_error))
        ]
        bound = (summary.mean + np.exp(np.maximum(*bounds))) * (1 + relative_error)
    return np.where(summary.extremes[:, -count] > 0, bound, np.inf)


def compute_log_scale_interval(summary: Summary, alpha: float) -> Interval:
    """Return an asymptotic interval at significance `alpha` from a few estimates of a probability.

    It is [0, 1] if their coefficient of variation is 1 or more.
    """
    count = max(summary.count, 2)
    with np.errstate(all="ignore"):
        variation = summary.standard_deviation / summary.mean
        radius = -special.stdtrit(count - 1, alpha / 2) * variation / np.sqrt(count)
        # The estimates are right-skewed, so a low mean comes with a low variation; the square compensates.
        low, high = summary.mean * np.exp(-radius), summary.mean * np.exp(radius + radius**2)
    is_valid = (variation < 1) & (summary.count >= TAIL_CONFIG.min_repeat_count)
    return Interval(np.where(is_valid, low, 0.0), np.where(is_valid, high, 1.0))
