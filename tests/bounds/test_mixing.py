import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bounds import mixing


@settings(derandomize=True, deadline=None)
@given(st.sampled_from([0.0, 1.0, 1 - 1e-12, 1 + 1e-12]) | st.floats(0, 2), st.integers(1, 60))
def test_geometric_sum_adds_its_terms(rho, terms):
    assert mixing.geometric_sum(rho, terms) == pytest.approx(sum(rho**k for k in range(terms)), rel=1e-12)


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (mixing.drift_mgf_limit(0.2, 4, 2), 0.8 / 3.2),
        (mixing.drift_mgf_limit(0.0), np.inf),
        (mixing.state_mgf_limit(3, 0.0, 4, 2), 1 / 192),
        (mixing.state_mgf_limit(1, 0.9, 4, 2), 0.1 / 28.8),
        (mixing.stable_second_moment(3, 0.5, 4, 2), 384),
        (mixing.state_tail(192, 3, 0.0, 4, 2), np.exp(-1)),
        (mixing.largest_state_norm(2, 2 / np.e, 9, 0.5, 4, 25, 7, 11), 11 * 7 * 1.5 * 30),
        (mixing.regular_second_moment(3, 0.5, 4, 5), 1200),
        (mixing.regular_fourth_moment(3, 0.5, 5), 30000),
        (mixing.distance_to_stationarity(2, 3, 0.5, 5), 3.75),
        (mixing.cross_moment(3, 1, 2, 0.5, 4, 7), 18 + 7 * 0.25 * 3 * 16 * np.log(4)),
        (mixing.cross_moment_repaired(3, 5, 1, 2, 0.5, 4, 7), 18 + 25 * 7 * 0.25 * 3 * 16 * np.log(4 * np.e)),
        (mixing.heavy_cross_moment(3, 5, 1, 7, 0.5, 2), 18 + 8 * 625 * 64 * 0.25 * 7 * 16),
    ],
)
def test_values_match_the_printed_formulas(value, expected):
    assert value == pytest.approx(expected)


def test_bounds_broadcast():
    d, rho = np.array([[1.0], [4.0]]), np.array([0.0, 0.5, 0.9])
    elementwise = [[mixing.state_tail(50, a, b) for b in rho] for a in d[:, 0]]
    np.testing.assert_allclose(mixing.state_tail(50, d, rho), elementwise)
