import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from bounds import conditioning


@pytest.mark.parametrize(("T", "probability"), [(100, 0.55705), (1000, 0.19185), (10000, 0.0085267)])
def test_the_probability_of_the_printed_radius_decreases_with_the_horizon(T, probability):
    assert stats.chi2.cdf(conditioning.state_radius(T, 0.1, 1, 0.0), 1) ** T == pytest.approx(probability, rel=1e-4)


@settings(derandomize=True, deadline=None)
@given(st.integers(1, 10**12), st.floats(1e-12, 1), st.integers(1, 100))
def test_repaired_radius_meets_the_union_bound_for_normal_noise(T, delta, d):
    assert T * stats.chi2.sf(conditioning.state_radius_repaired(T, delta, d, 0.0), d) <= delta / 2


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (conditioning.least_buffer(1, 0.0, 1e9), 0),
        (conditioning.least_buffer(2, 0.5, 3), 16 * np.log(4)),
        (conditioning.least_buffer_repaired(1, 0.0, 7), 7),
        (conditioning.least_heavy_buffer(3, 0.5, 4, 2), 4 * 64 * 3 * 16 / (0.75 * 16)),
        (conditioning.small_ball_probability(5, 10, 8, 4), 1 / 16),
        (conditioning.conditional_small_ball(1 / 32), 1 / 31),
        (conditioning.state_radius(2, 0.1, 3, 0.5, 4, 5, 7), 49 * 5 * 1.75**2 * 3 * 4 * np.log(40)),
        (conditioning.state_radius_repaired(2, 0.1, 3, 1.0), 2 * 9 * 3 * np.log(240)),
        (conditioning.conditioning_horizon(40, 0.1, 3, 4, 5), 20 * np.log(10)),
        (conditioning.noise_gram_floor(100, np.exp(-9), 4, 6, 0.5), 4.5),
        (conditioning.self_normalised_row(2, 10, np.exp(-1), 4, 5), 1.2),
        (conditioning.self_normalised_noise(36, 8, 0.06, 3, 4, 2), 15 * np.log(10)),
        (conditioning.heavy_radius(10, 0.1, 3, 0.5, 4, 5), 480000),
        (conditioning.heavy_horizon(np.e**2, np.exp(-3), 5, 7, 0.0), 5 * 3 * 2 * 28),
        (conditioning.heavy_horizon(np.e**200, np.exp(-3), 1, 1, np.exp(-2)), 3 * 200 * 100),
    ],
)
def test_values_match_the_printed_formulas(value, expected):
    assert value == pytest.approx(expected)
