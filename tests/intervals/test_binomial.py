import numpy as np
import pytest
from scipy import stats

from benchmarks.calibration import compute_max_binomial_miss_rate
from lemmacheck.intervals.binomial import compute_clopper_pearson_interval


@pytest.mark.parametrize(
    ("hits", "trials", "alpha", "low", "high"),
    [
        (0, 25, 0.05, 0, 0.137185171531),
        (25, 25, 0.05, 0.862814828469, 1),
        (0, 2000, 1e-9, 0, 0.0106510777627),
        (0, 1e12, 0.05, 0, 3.68887945411e-12),
        (1000, 1e9, 0.05, 9.3897304659e-7, 1.063952102e-6),  # SciPy 1.17's quantile gives 1.9e-6 for the lower bound
    ],
)
def test_known_intervals(hits, trials, alpha, low, high):
    assert compute_clopper_pearson_interval(hits, trials, alpha) == pytest.approx((low, high), rel=1e-9, abs=0)


@pytest.mark.parametrize("alpha", [0.05, 1e-12, 1e-110])
def test_each_bound_leaves_half_of_alpha_in_the_binomial_tail(alpha):
    hits = np.array([1, 7, 1000, 300_000])
    low, high = compute_clopper_pearson_interval(hits, 10**6, alpha)
    np.testing.assert_allclose(stats.binom.sf(hits - 1, 10**6, low), alpha / 2, rtol=1e-6)
    np.testing.assert_allclose(stats.binom.cdf(hits, 10**6, high), alpha / 2, rtol=1e-6)


@pytest.mark.parametrize("alpha", [0.05, 1e-9])
@pytest.mark.parametrize("trials", [1, 10, 200])
def test_the_exact_miss_rate_is_within_alpha(trials, alpha):
    assert 0.4 * alpha < compute_max_binomial_miss_rate(trials, alpha) <= alpha


@pytest.mark.parametrize(
    ("arguments", "name"),
    [
        ((0, 0, 0.05), "trials"),
        ((7, 5, 0.05), "hits"),
        ((2.5, 5, 0.05), "hits"),
        ((np.nan, 5, 0.05), "hits"),
        ((2, 5, 1.9), "alpha"),
        ((2, 5, np.nan), "alpha"),
    ],
)
def test_the_error_names_the_invalid_argument(arguments, name):
    with pytest.raises(ValueError, match=f"^{name} must"):
        compute_clopper_pearson_interval(*arguments)
