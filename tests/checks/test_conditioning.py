"""Reference values of Lemmas 1, 15 and 17, and each of their errata by a second method."""

import numpy as np
import pytest
from scipy import stats

import lemmacheck
import nlds
from bounds import conditioning as bounds
from checks import conditioning, self_normalised, small_ball
from checks._systems import diagonal
from lemmacheck.result import Guarantee, Verdict

WHITE_NOISE = {"d": 1, "rho": 0.0, "matrix": diagonal, "link": nlds.identity()}
GAUSSIAN = WHITE_NOISE | {"noise": nlds.gaussian(), "c_rho": 1.0, "delta": 0.1}
SPIKES = WHITE_NOISE | {"noise": nlds.spikes(0.01), "u": np.ones(1)}


@pytest.mark.parametrize(("T", "exact"), [(100, 0.55705), (1000, 0.19185), (10000, 0.0085267)])
def test_intervals_of_lemma_17_cover_the_exact_probabilities(T, exact):
    result = lemmacheck.check(conditioning.check_radius, **GAUSSIAN, T=T)
    assert (result.verdict, result.guarantee) == (Verdict.FAIL, Guarantee.FINITE_SAMPLE)
    assert result.worst.left.low <= exact <= result.worst.left.high


@pytest.mark.parametrize("seed", range(12))
def test_the_nearly_tight_first_step_does_not_mask_the_erratum_of_lemma_17(seed):
    assert lemmacheck.check(conditioning.check_radius, effort="quick", seed=seed).verdict == Verdict.FAIL


@pytest.mark.parametrize(
    ("printed", "repaired", "constants"),
    [
        (conditioning.check_conditioning, conditioning.check_conditioning_repaired, {"C_3": 100}),
        (self_normalised.check_whitened_noise, self_normalised.check_whitened_noise_repaired, {"C": 100, "C_3": 100}),
    ],
)
def test_lemmas_1_and_17_pass_with_large_constants_only_after_the_repair(printed, repaired, constants):
    verdicts = [lemmacheck.check(claim, **GAUSSIAN, T=1000, **constants).verdict for claim in (printed, repaired)]
    assert verdicts == [Verdict.FAIL, Verdict.PASS]


@pytest.mark.parametrize(
    ("claim", "extra"),
    [
        (small_ball.check_small_ball, {}),
        (small_ball.check_conditional_small_ball, {"share": 0.0}),
        (small_ball.check_paley_zygmund, {}),
    ],
)
def test_one_sparse_sample_refutes_lemma_15_at_any_constant(claim, extra):
    result = lemmacheck.check(claim, **SPIKES, B=1, C=1e9, **extra)
    assert result.verdict == Verdict.FAIL
    assert result.worst.left.low <= 0.01 <= result.worst.left.high


@pytest.mark.parametrize(("delta", "expected"), [(0.1, 88), (1e-6, 374)])
def test_the_minimum_constant_of_the_repaired_lemma_17_for_sparse_noise(delta, expected):
    """At A* = 0 a path is well conditioned when it has one spike in 200 steps, and the radius always holds."""
    T, noise = np.arange(1.0, 40_000), SPIKES["noise"]
    too_short = stats.binom.cdf(np.ceil(T / 200) - 1, T - 1, 0.01) > delta  # X_0 = 0 is not a spike
    R = bounds.state_radius_repaired(T, delta, 1, 0.0, c_eta=noise.c_eta)
    assert (T / bounds.conditioning_horizon(R, delta, 1))[too_short].max() == pytest.approx(expected, rel=0.005)


def test_lemma_15_and_103_fail_by_counting():
    """At A* = 0 a buffer of one state is one noise, whose square is 0 or 100 against a mean of 1."""
    probability = np.mean(np.random.default_rng(0).choice([0, 100], 10**5, p=[0.99, 0.01]) >= 1 / 2)
    min_buffer_size = bounds.least_buffer(1, 0.0, C=1e100)
    assert min_buffer_size <= 1
    assert probability < 0.012 < bounds.conditional_small_ball(0) == bounds.SMALL_BALL_PROBABILITY
    assert probability < 0.012 < bounds.small_ball_probability(1, min_buffer_size, 1) == 1 / 8
    assert probability > bounds.small_ball_probability(1, bounds.least_buffer_repaired(1, 0.0, C=14), 1)


@pytest.mark.parametrize(("B", "verdict"), [(5, Verdict.FAIL), (8, Verdict.PASS)])
def test_the_small_ball_event_occurs_when_a_buffer_contains_a_spike(B, verdict):
    result = lemmacheck.check(small_ball.check_small_ball_repaired, **SPIKES, B=B, C=1)
    assert result.verdict == verdict
    assert result.worst.left.low <= 1 - 0.99**B <= result.worst.left.high


def test_lemma_15_estimates_the_conditional_probability():
    p = stats.chi2.sf(0.5, 1)
    point = SPIKES | {"noise": nlds.gaussian(), "B": 1, "C": 1, "share": 0.5}
    relation = small_ball.check_conditional_small_ball_repaired(np.random.default_rng(0), 100_000, **point)
    assert relation.left.samples[relation.left.given].mean() == pytest.approx(p / (2 - p), rel=0.02)


def test_an_estimated_second_moment_brackets_the_probability():
    # smooth(zeta) is the identity to within 1e-9, but its G is estimated.
    point = (1, 0.5, diagonal, nlds.smooth(1 - 1e-9), nlds.gaussian())

    @lemmacheck.claim("bracket")
    def check_bracket(rng, size):
        return small_ball.Buffers(rng, size, 1, np.ones(1), *point).estimate_probability() <= stats.chi2.sf(0.5, 1)

    result = lemmacheck.check(check_bracket, effort="quick")
    assert result.verdict != Verdict.FAIL
    assert result.worst.left.low <= stats.chi2.sf(0.5, 1) <= result.worst.left.high
