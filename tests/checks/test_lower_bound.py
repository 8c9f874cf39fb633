"""Reference values of Section G, and its exact formulas against quadrature and simulation."""

import numpy as np
import pytest
from scipy import stats

import lemmacheck
from checks import lower_bound
from checks._relu import (
    compute_divergence,
    compute_log_activation_probability,
    compute_log_likelihood_ratio,
    make_hard_system,
)
from lemmacheck.result import Verdict

STATIONARY = 10**6


def test_the_matrix_of_115():
    np.testing.assert_allclose(make_hard_system(3, 2**0.5).A, [[0.25, 0, 0], [0, 0.25, 0], [-1, -1, 0]])
    assert np.linalg.norm(make_hard_system(7, 0.3).A, 2) == pytest.approx(np.sqrt(1 / 16 + 0.09))


def test_p_1_of_lemma_18():
    result = lemmacheck.check(lower_bound.check_excursion_probability, effort="quick")
    assert result.verdict == Verdict.PASS
    assert result.constants["p_1"].estimate == pytest.approx(0.3085375, rel=1e-3)


@pytest.mark.parametrize(
    ("t", "rate", "probabilities"),
    [
        (2, 0.0048706383, [0.3836825, 0.1630622, 9.057445e-4, 2.828206e-23]),
        (STATIONARY, 0.0065812411, [0.3654692, 0.1268444, 1.438280e-4, 9.098310e-31]),
    ],
)
def test_the_probabilities_and_rates_of_lemma_19(t, rate, probabilities):
    actual = [np.exp(compute_log_activation_probability(d, t)) for d in (10, 100, 1000, 10000)]
    np.testing.assert_allclose(actual, probabilities, rtol=1e-6)
    assert -compute_log_activation_probability(10**15, t) / 10**15 == pytest.approx(rate, rel=2e-8)
    assert lower_bound.RATE < rate


def test_lemma_19_needs_t_of_at_least_2():
    assert np.exp(compute_log_activation_probability(10**6, 1)) == pytest.approx(0.5)


def test_the_engine_finds_the_rate_of_lemma_19():
    result = lemmacheck.check(lower_bound.check_activation_probability, effort="quick")
    assert result.verdict == Verdict.PASS
    assert result.constants["C_1"].estimate == pytest.approx(0.0048706383, rel=0.01)


@pytest.mark.parametrize("t", [2, 3, 8])
def test_lemma_19_matches_simulation(t):
    system = make_hard_system(10, 0.1)
    active = system.advance(np.random.default_rng(0), 100_000, t) @ system.A[-1] > 0
    assert active.mean() == pytest.approx(np.exp(compute_log_activation_probability(10, t)), abs=0.006)


@pytest.mark.parametrize(
    ("d", "epsilon", "T", "expected"),
    [
        (2, 0.1, 100, 0.2105238),
        (10, 0.1, 100, 0.1427588),
        (100, 0.1, 1000, 0.2823359),
        (1000, 0.25, 10**6, 0.5395907),
        (10000, 0.25, 10**12, 0.015625),
        (5, 0.1, 1, 0),
    ],
)
def test_the_divergence_of_117(d, epsilon, T, expected):
    assert compute_divergence(d, epsilon, T) == pytest.approx(expected, rel=1e-6)


def test_the_likelihood_ratio_is_that_of_the_normal_densities():
    system, other = make_hard_system(3, 0.8), make_hard_system(3, 0)
    X = system.simulate(np.random.default_rng(0), 4, 6)
    logs = [stats.norm.logpdf(X[:, 1:], np.maximum(X[:, :-1] @ s.A.T, 0)).sum(axis=(1, 2)) for s in (system, other)]
    np.testing.assert_allclose(compute_log_likelihood_ratio(X, system, other), logs[0] - logs[1], atol=1e-12)


def test_the_total_variation_after_two_steps_matches_quadrature():
    # The distributions differ by a shift of max(Z, 0) / 4 in one standard normal coordinate.
    exact = stats.norm.expect(lambda z: 2 * stats.norm.cdf(z / 8) - 1, lb=0)
    relation = lower_bound.check_pinsker_bound(np.random.default_rng(0), 200_000, 4, 0.25, 2)
    assert relation.left.samples.mean() == pytest.approx(exact, rel=0.02)
