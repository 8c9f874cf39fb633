"""Reference values of Section D and Lemma 14, and each of their errata by a second method."""

import numpy as np
import pytest
from scipy import stats

import lemmacheck
import nlds
from checks import concentration, cross_moments, mixing
from checks._systems import NOISES, diagonal, non_normal
from lemmacheck.result import Verdict

SCALAR = {"d": 1, "matrix": diagonal, "noise": nlds.gaussian()}
ONE = np.ones(1)


def compute_ratio(relation):
    return relation.left.value / relation.right.value


def test_the_8_of_lemma_10_can_be_smaller_for_a_gaussian():
    assert 8 * compute_ratio(concentration.check_square_mgf_repaired(nlds.gaussian(), 0.25)) == pytest.approx(
        4 * (2**0.5 - 1)
    )


def test_lemma_10_fails_at_a_negative_lambda_by_quadrature():
    relation = concentration.check_square_mgf(nlds.gaussian(), -0.1)
    assert relation.left.value == pytest.approx(stats.norm.expect(lambda y: np.exp(-0.1 * y * y)))
    assert relation.right.value == pytest.approx(0.2)
    assert compute_ratio(relation) > 4


@pytest.mark.parametrize("rho", [1e-6, 0.1, 0.5, 0.99])
def test_lemma_11_is_an_equality_at_its_limit(rho):
    assert compute_ratio(concentration.check_gaussian_drift_mgf(1, rho, diagonal, 1, 1.0)) == pytest.approx(1, abs=1e-9)


def test_lemma_11_fails_just_past_its_limit():
    assert compute_ratio(concentration.check_gaussian_drift_mgf(1, 0.5, diagonal, 1, 1.01)) == pytest.approx(
        1.00126, abs=5e-6
    )


@pytest.mark.parametrize("noise", [nlds.gaussian(), nlds.spikes(0.3)])
def test_lemma_11_matches_its_definition_on_simulated_paths(noise):
    link = nlds.identity() if noise == nlds.gaussian() else nlds.leaky_relu(0.5)
    eta, X = noise.sample(np.random.default_rng(0), (3, 200_000, 2)), np.zeros((200_000, 2))
    for step in eta:
        X = link(X @ non_normal(2, 0.5).T) + step
    Z = np.sum(X**2, axis=1) - np.array([0.25, 0.5, 1]) @ np.sum(eta**2, axis=2)
    if noise == nlds.gaussian():
        relation = concentration.check_gaussian_drift_mgf(2, 0.5, non_normal, 2, 0.4)
    else:
        relation = concentration.check_discrete_drift_mgf(2, 0.5, non_normal, link, noise, 2, 0.4)
    assert compute_ratio(relation) == pytest.approx(np.exp(0.2 / noise.c_eta * Z).mean(), rel=0.01)


def test_equation_98_fails_by_arithmetic():
    # With one factor and the largest lambda, the product is 1 + 2 d and the bound is e^2.
    assert compute_ratio(concentration.check_discounted_product(4, 0.0, 0, 1.0)) == pytest.approx(np.log(9) / 2)
    assert compute_ratio(concentration.check_discounted_product_repaired(4, 0.0, 0, 1.0)) == pytest.approx(
        np.log(3) / 2
    )
    assert compute_ratio(concentration.check_discounted_product(2, 0.0, 0, 1e-6)) == pytest.approx(2, rel=1e-5)


@pytest.mark.parametrize("rho", [0.0, 0.6])
@pytest.mark.parametrize("noise", [nlds.gaussian(), nlds.spikes(0.2)], ids=repr)
def test_the_mean_in_theorem_8_is_loose_by_8_c_eta_times_1_plus_rho(rho, noise):
    point = SCALAR | {"noise": noise, "rho": rho, "link": nlds.identity(), "t": "stationary"}
    relation = concentration.check_state_mean(np.random.default_rng(0), 100_000, **point)
    slack_factor = relation.right.value / relation.left.samples.mean()
    assert slack_factor == pytest.approx(8 * noise.c_eta * (1 + rho), rel=0.02)


def test_equation_101_is_an_equality_when_the_noise_keeps_its_sign():
    point = SCALAR | {"rho": 1.5, "link": nlds.identity(), "c_rho": 1.0, "t": 4}
    assert compute_ratio(mixing.check_state_noise_bound(np.random.default_rng(0), 200, **point)).max() == pytest.approx(
        1
    )


@pytest.mark.parametrize("noise", NOISES.options)
def test_theorem_9_is_an_equality_at_rho_0(noise):
    assert compute_ratio(mixing.check_linear_fourth_moment(3, 0.0, diagonal, noise, 1.0)) == pytest.approx(1)


@pytest.mark.parametrize(
    ("claim", "expected"), [(mixing.check_second_moment, 4 / 3), (mixing.check_fourth_moment, 16 / 3)]
)
def test_sampled_moments_of_theorem_9_cover_those_of_a_gaussian(claim, expected):
    left = lemmacheck.check(claim, **SCALAR, rho=0.5, link=nlds.identity(), c_rho=1).worst.left
    assert left.low <= expected <= left.high
    assert left.estimate == pytest.approx(expected, rel=0.2)


@pytest.mark.parametrize("claim", [mixing.check_second_moment, mixing.check_fourth_moment])
def test_sampled_moments_of_theorem_9_are_equalities_at_rho_0(claim):
    result = lemmacheck.check(claim, effort="quick", **SCALAR, rho=0, link=nlds.relu(), c_rho=1)
    assert (result.verdict, result.ratio.estimate) == (Verdict.PASS, pytest.approx(1))


@pytest.mark.parametrize(("rho", "expected"), [(0.1, 8.63), (0.01, 98.5), (0.001, 998.5)])
def test_the_minimum_constant_of_lemma_14_as_rho_vanishes(rho, expected):
    # A centred normal variable of variance G has fourth moment 3 G^2.
    assert 1 / ((1 + rho) * np.log(1 / (1 - rho))) == pytest.approx(expected, rel=1e-3)
    result = lemmacheck.check(cross_moments.check_unit_cross_moment, effort="quick", **SCALAR, rho=rho, u=ONE, lag=0)
    assert result.constants["C"].estimate == pytest.approx(expected, rel=2e-3)


def test_equation_128_needs_a_constant_of_3_over_rho():
    assert compute_ratio(cross_moments.check_mixed_moment(**SCALAR, rho=1e-6, u=ONE, C=1)) == pytest.approx(
        3e6, rel=1e-5
    )


@pytest.mark.parametrize("C", [1, 1e6])
def test_any_constant_of_lemma_14_fails_for_a_long_vector(C):
    # By Isserlis' theorem the cross moment is (1 + 2 rho^2) (x'Gx)^2 at lag 1.
    point = SCALAR | {"rho": 0.9, "u": ONE, "length": 1e9, "lag": 1, "C": C}
    assert compute_ratio(cross_moments.check_scaled_cross_moment(**point)) == pytest.approx((1 + 2 * 0.81) / 2)
    assert compute_ratio(cross_moments.check_scaled_cross_moment_repaired(**point)) < 1


def test_equation_127_fails_for_a_long_vector_by_quadrature():
    distribution, relation = stats.norm(0, 1.25), cross_moments.check_truncation(rho=0.6, R=1.0, length=10.0)
    assert relation.left.value == pytest.approx(100 * distribution.moment(4))
    assert relation.right.value == pytest.approx(
        100 * distribution.var() + np.sqrt(distribution.moment(8) * 2 * distribution.sf(1))
    )
    assert compute_ratio(relation) > 2
