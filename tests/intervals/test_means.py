import numpy as np
import pytest
from scipy import stats

from benchmarks.calibration import DISTRIBUTIONS, measure_interval_misses
from lemmacheck.intervals.betting import MAX_EXPONENT, MIN_EXPONENT, compute_betting_interval
from lemmacheck.intervals.normal import (
    compute_finite_mean_interval,
    compute_log_scale_interval,
    compute_normal_interval,
    estimate_tail_index,
)
from lemmacheck.intervals.summary import Summary


def draw_summary(name, shape):
    return Summary.from_samples(DISTRIBUTIONS[name].draw_samples(np.random.default_rng(0), shape))


def compute_lower_bound_from_every_sample(z, alpha):
    stakes = 2.0 ** np.arange(-60, 60)
    staked_means = np.array(
        [np.expm1((np.log1p(c * z).sum() - np.log((MAX_EXPONENT - MIN_EXPONENT) / alpha)) / len(z)) for c in stakes]
    )
    is_allowed = (staked_means >= 2.0 ** (MIN_EXPONENT + 1)) & (stakes * z.mean() <= 2.0 ** (MAX_EXPONENT - 1))
    return (staked_means / stakes)[is_allowed].max(initial=0)


@pytest.mark.parametrize("size", [100, 5000])
@pytest.mark.parametrize("name", ["Bernoulli(0.3)", "Beta(10, 30)", "exponential", "lognormal, σ = 4"])
def test_betting_on_a_summary_is_just_below_betting_on_every_sample(name, size):
    z = DISTRIBUTIONS[name].draw_samples(np.random.default_rng(1), size)
    (low,), (high,) = compute_betting_interval(Summary.from_samples(z), 0.0, np.inf, 2e-6)
    exact = compute_lower_bound_from_every_sample(z, 1e-6)
    assert exact - 0.02 * (z.mean() - exact) <= low <= exact * (1 + 1e-12)
    assert high == np.inf


@pytest.mark.parametrize("alpha", [0.1, 1e-6])
def test_the_exact_miss_rate_of_betting_on_bernoulli_samples_is_within_alpha(alpha):
    size, hits = 400, np.arange(401)
    low, high = compute_betting_interval(Summary.from_samples(1.0 * (np.arange(size)[:, None] < hits)), 0.0, 1.0, alpha)
    p = np.concatenate([np.geomspace(1e-12, 0.5, 300), low[1:] * (1 - 1e-9)])[:, None]
    assert (stats.binom.pmf(hits, size, p) * ((p < low) | (p > high))).sum(axis=1).max() <= alpha


def test_the_width_on_beta_samples():
    low, high = compute_betting_interval(draw_summary("Beta(10, 30)", (10_000, 20)), 0.0, 1.0, 1e-6)
    assert np.all((low < 0.25) & (high > 0.25) & (high - low <= 0.009))


def test_betting_detects_a_mean_that_comes_from_rare_values():
    z = np.zeros(4_000_000)
    z[:100] = 1.0
    assert compute_betting_interval(Summary.from_samples(z), 0.0, 1.0, 1e-6).low > 0.5 * z.mean()


@pytest.mark.parametrize("noise", [0.0, 1e-14, 1e-8])
def test_betting_on_nearly_equal_samples(noise):
    z = 100.1 + noise * np.random.default_rng(0).random(50_000)
    assert 100 < compute_betting_interval(Summary.from_samples(z), 0.0, np.inf, 1e-9).low < 100.1


def test_each_column_has_its_own_range():
    x = np.random.default_rng(0).random((500, 130)) + np.arange(130)
    joint_interval = compute_betting_interval(Summary.from_samples(x), np.arange(130.0), np.arange(130.0) + 1, 0.01)
    single_interval = compute_betting_interval(Summary.from_samples(x[:, 129]), 129.0, 130.0, 0.01)
    assert (joint_interval.low[-1], joint_interval.high[-1]) == pytest.approx(np.ravel(single_interval))


def test_on_light_tails_the_normal_interval_is_slightly_wider_than_students():
    x = np.random.default_rng(0).standard_normal(100_000)
    low, high = compute_normal_interval(Summary.from_samples(x), 1e-6)
    student = stats.ttest_1samp(x, 0).confidence_interval(1 - 1e-6)
    assert low < student.low < student.high < high < low + 1.06 * (student.high - student.low)


@pytest.mark.parametrize("index", [1.5, 2.5, 4])
def test_the_tail_index_of_a_pareto_distribution(index):
    assert np.median(estimate_tail_index(draw_summary(f"Pareto({index})", (100_000, 9)))) == pytest.approx(
        1 / index, rel=0.3
    )


@pytest.mark.parametrize("size", [200, 10_000])
@pytest.mark.parametrize("name", ["t(4.1)⁴", "lognormal, σ = 4", "lognormal, σ = 6"])
def test_a_heavy_tail_gets_no_upper_bound(name, size):
    summary = draw_summary(name, (size, 100))
    for interval in (
        compute_normal_interval(summary, 1e-3),
        compute_normal_interval(summary, 1e-3, strict=False),
        compute_finite_mean_interval(summary, 1e-3),
    ):
        assert np.all(interval.high == np.inf)


def test_a_sample_that_is_mostly_zero_is_not_classified_as_heavy_tailed():
    high = compute_normal_interval(draw_summary("exponential, 0 in 98%", (5000, 100)), 1e-3, strict=False).high
    assert np.isfinite(high).mean() > 0.9


def test_repeats_with_too_large_a_variance_give_no_interval():
    rng = np.random.default_rng(0)
    low, high = compute_log_scale_interval(Summary.from_samples(1e-9 * rng.gamma(9, 1 / 9, (48, 2000))), 0.05)
    assert 0.01 < np.mean(low > 1e-9) < 0.035 and 0.005 < np.mean(high < 1e-9) < 0.03
    assert compute_log_scale_interval(Summary.from_samples(1e-9 * rng.lognormal(0, 2, 48)), 0.05) == (0, 1)


@pytest.mark.parametrize("name", DISTRIBUTIONS)
def test_every_method_covers_the_mean(name):
    run_count, alpha = 400, 0.1
    max_miss_rate = stats.binom.isf(1e-4, run_count, alpha / 2) / run_count
    for mode, misses in measure_interval_misses(DISTRIBUTIONS[name], 1500, run_count, alpha).items():
        assert max(misses.low, misses.high) <= max_miss_rate, mode
