import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bounds import regime


@pytest.mark.parametrize(
    ("d", "rho", "zeta", "reference"), [(1, 0.1, 1, 1.5e9), (2, 0.5, 0.5, 9.5e10), (5, 0.98, 0.5, 4.9e14)]
)
def test_minimum_horizons_match_their_reference_values(d, rho, zeta, reference):
    assert float(f"{regime.least_horizon(d, rho, zeta):.1e}") == reference


def count_buffers_after_burn_in(T, d, rho, zeta):
    """Return the buffer count after the burn-in at horizon `T`, directly from the items of Section C.4."""
    u = np.ceil(20 * np.log(T) / np.log(1 / rho))
    B = max(10 * u, np.ceil(d / (1 - rho) / (1 - rho**2)))
    R = 192 * d * np.log(T) / (1 - rho)
    gamma = min(zeta / (4 * B * R * (1 + zeta)), 1 / (2 * R))
    return T // (B + u) - np.ceil(np.log(T) / (zeta * gamma * B))


@given(st.integers(1, 8), st.floats(0.01, 0.9), st.floats(0.3, 1))
def test_the_minimum_horizon_has_three_buffers_after_burn_in_and_a_shorter_one_has_fewer(d, rho, zeta):
    T = regime.least_horizon(d, rho, zeta)
    assert count_buffers_after_burn_in(T, d, rho, zeta) == 3
    assert count_buffers_after_burn_in(0.99 * T, d, rho, zeta) < 3


def test_the_minimum_horizon_broadcasts():
    horizons = regime.least_horizon(np.array([[1.0], [2.0]]), np.array([0.0, 0.5]), 1)
    assert horizons.shape == (2, 2)
    assert horizons[1, 1] == regime.least_horizon(2, 0.5, 1)


@given(st.integers(2, 10**6), st.floats(0.001, 0.99))
def test_the_minimum_gap_is_the_smallest_that_satisfies_the_mixing_bound(T, rho):
    u = regime.least_gap(T, rho)
    assert u * np.log(rho) <= -20 * np.log(T) * (1 - 1e-12) < (u - 1) * np.log(rho) * (1 - 1e-11)


def test_a_system_without_memory_still_needs_a_gap():
    assert regime.least_gap(1000, 0.0) == 1
