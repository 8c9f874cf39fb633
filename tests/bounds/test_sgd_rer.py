"""The bounds of Section C, against the printed formulas written out in full."""

import numpy as np
import pytest

from bounds import bias, coupling, stability, variance
from bounds.sgd_rer import sgd_rer_error

# Unrelated numbers, so that a wrong power of any one is detected.
T, N, t0, B, u, d = 91.0, 7, 3, 11, 2, 5
gamma, R, beta, zeta, lam, s2, curvature, alpha = 3e-4, 17.0, 2.3, 0.6, 1.9, 1.3, 0.37, 10
rate, tail_factor = zeta * gamma * B * lam, T ** (-alpha / 2)
shift = stability.resampled_product_shift(T, curvature, gamma, B, R, beta, zeta, lam)
within = s2 * gamma**2 * R * T**2 * tail_factor + curvature * gamma**4 * T**2 * R**4 * B**2 * s2 * beta**0.5 / (
    zeta * lam
)

PRINTED = {
    "lemma 4": (
        coupling.coupled_iterate_distance(gamma, R, T, 0.7, u),
        (16 * gamma**2 * R**2 * T**2 + 8 * gamma * R * T) * 0.49,
    ),
    "theorem 5": (bias.mean_bias_shrinkage(N, rate, 3), 1 - (1 - 3 * rate) ** N),
    "theorem 7": (bias.averaged_bias(2, 1000, t0, rate), 4 * np.exp(-rate * t0) / (997 * rate)),
    "theorem 10": (bias.product_envelope(N, rate, 0.5), 2 * (1 - rate) ** 3.5),
    "lemma 7": (
        stability.resampled_iterate_shift(gamma, B, R, beta, zeta, lam, 3, distance=0.2),
        3 * gamma * R * B * (R * beta) ** 0.5 / (zeta * lam) + 8 * gamma * R * B * 0.2,
    ),
    "lemma 8": (shift, T * curvature * gamma**2 * R**3 * B * beta**0.5 / (zeta * lam)),
    "proposition 3": (
        stability.likely_iterate_excursion(N, 0.01, d, gamma, B, R, beta, zeta, lam),
        2 * gamma * B * (R * beta) ** 0.5 * (d + np.log(700) + 1 / rate),
    ),
    "claim 2": (variance.cross_terms_within(T, gamma, B, R, shift, tail_factor, s2), within),
    "claim 3": (
        variance.cross_terms_between(T, gamma, B, R, shift, tail_factor, 4.0, s2),
        gamma**2 * R * T**2 * s2 * tail_factor
        + (curvature * gamma**3 * T**2 * R**3 * B * beta**0.5 / (zeta * lam) + gamma**2 * T * R * B)
        * (R * s2 * 4) ** 0.5,
    ),
    "proposition 1": (
        variance.last_variance_excess(T, gamma, B, R, shift, tail_factor, s2),
        within
        + R * s2 * curvature**2 * gamma**6 * T**4 * R**6 * B**2 * beta / (zeta * lam) ** 2
        + R * s2 * gamma**4 * T**2 * R**2 * B**2,
    ),
    "theorem 3": (
        sgd_rer_error(
            N=N, t0=t0, B=B, u=u, d=d, distance=0.2, gamma=gamma, R=R, beta=beta, zeta=zeta, lam=lam, polynomial=1e6
        ),
        d**2 * beta / (zeta**2 * lam * B * (N - t0))
        + 1e6 * d * (gamma**3.5 * T**2 + gamma**6 * T**4)
        + 0.04 * np.exp(-rate * t0) / ((N - t0) * rate)
        + gamma**2 * R * d / T ** (alpha / 2 - 2),
    ),
}


@pytest.mark.parametrize("statement", PRINTED)
def test_bounds_are_the_printed_formulas(statement):
    computed, printed = PRINTED[statement]
    assert computed == pytest.approx(printed, rel=1e-12, abs=0)


def test_the_small_step_of_lemma_16_costs_half_of_zeta():
    zetas = np.array([0.01, 0.5, 1])
    np.testing.assert_allclose(bias.second_order_share(zetas / (4 * (1 + zetas))), zetas / 2)


def test_the_bias_shrinkage_is_accurate_at_a_tiny_rate_and_is_clamped_to_one():
    np.testing.assert_allclose(bias.mean_bias_shrinkage(3, np.array([1e-30, 2.0])), [3e-30, 1])


def test_the_root_of_61_solves_its_quadratic():
    assert variance.quadratic_root(5.0, 3.0) == pytest.approx(max(np.roots([1, -3, -5])))
