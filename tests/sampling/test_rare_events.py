import numpy as np
import pytest
from scipy import special, stats

from benchmarks import intervals
from benchmarks.calibration import TAILS, measure_tail_misses
from lemmacheck import P, check, claim, tail
from lemmacheck.domains import reals
from lemmacheck.expressions.terms import Tail
from lemmacheck.result import Guarantee, Verdict
from lemmacheck.sampling.importance_sampling import choose_tail_method


def get_first_coordinate(z):
    return z[:, 0]


@pytest.mark.parametrize("name", intervals.TAILS)
def test_lemma_19_and_a_gaussian_tail_of_1e_minus_23(name):
    relation, exact = intervals.TAILS[name]
    result = check(claim("tail")(relation))
    assert (result.verdict, result.guarantee) == (Verdict.PASS, Guarantee.ASYMPTOTIC)
    assert result.worst.left.low <= exact <= result.worst.left.high
    assert result.worst.left.estimate == pytest.approx(exact, rel=0.2, abs=0)


@pytest.mark.parametrize("name", TAILS)
def test_the_intervals_cover_the_exact_probability(name):
    _, misses = measure_tail_misses(*TAILS[name], run_count=4, alpha=1e-4, evaluation_budget=40_000)
    assert (misses.low, misses.high) == (0, 0)
    assert misses.bounded >= 0.75


@pytest.mark.parametrize(
    ("score", "t", "dim", "exact"),
    [
        (get_first_coordinate, -3, 1, special.ndtr(3)),
        (get_first_coordinate, 37, 1, special.ndtr(-37)),
        (lambda z: np.abs(z[:, 0]), 6, 1, 2 * special.ndtr(-6)),
        (lambda z: z.max(axis=1), 6, 10, 10 * special.ndtr(-6)),
        (
            lambda z: np.maximum(z[:, 0], 3 * z[:, 1] - 12),
            6,
            2,
            2 * special.ndtr(-6),
        ),  # the score's gradient leads to only one mode
        (lambda z: z.sum(axis=1), 8 * np.sqrt(30), 30, special.ndtr(-8)),
        (lambda z: -np.vecdot(z, z), -0.01, 5, stats.chi2.cdf(0.01, 5)),
    ],
)
def test_an_exact_value_passes(score, t, dim, exact):
    assert check(claim("exact")(lambda: tail(score, t, dim) == exact)).verdict == Verdict.PASS


@pytest.mark.parametrize(("factor", "verdict"), [(1.0, Verdict.PASS), (0.8, Verdict.FAIL)])
def test_a_tail_over_a_range_of_thresholds(factor, verdict):
    tail_claim = claim("range", t=reals(0, 8))(lambda t: tail(get_first_coordinate, t) <= factor * special.ndtr(-t))
    assert check(tail_claim, effort="quick", alpha=1e-6 / 200).verdict == verdict


def test_an_event_above_the_maximum_of_the_score_is_accepted():
    result = check(claim("never")(lambda: tail(lambda z: np.tanh(z[:, 0]), 2) <= 1e-10), effort="quick")
    assert (result.verdict, result.guarantee) == (Verdict.PASS, Guarantee.ASYMPTOTIC)


@pytest.mark.parametrize("dim", [2, 200, 1500])
def test_a_mode_that_the_score_does_not_lead_to_is_found(dim):
    event, rng = Tail(lambda z: np.maximum(z[:, 0], 10 * (z[:, 1] - 5) + 6), 6.0, dim), np.random.default_rng(dim)
    estimate = choose_tail_method(event, rng, 4000).estimate_tail(event, rng, 2000).get_estimate()
    assert estimate == pytest.approx(special.ndtr(-5) + special.ndtr(-6), rel=0.3)


@pytest.mark.parametrize(
    ("score", "message"), [(lambda z: z, "must map shape"), (lambda z: np.log(z[:, 0]), "score of tail() is NaN")]
)
def test_an_invalid_score_is_an_error(score, message):
    result = check(claim("broken")(lambda: tail(score, 3, 2) <= 0.1), effort="quick")
    assert result.verdict == Verdict.ERROR and message in result.reason


def audit_shifted_proposal(factor=1.0, scale=1.0, shift=6.0, is_opaque=True):
    @claim("weights")
    def check_weighted(rng, size):
        x = (rng.spawn(1)[0] if is_opaque else rng).normal(shift, 1, size)
        return P(x > 6, weights=scale * np.exp(shift**2 / 2 - shift * x)) <= factor * special.ndtr(-6)

    return check(check_weighted, effort="quick")


def test_weighted_samples_give_asymptotic_verdicts():
    assert [(r.verdict, r.guarantee) for r in (audit_shifted_proposal(), audit_shifted_proposal(0.8))] == [
        (Verdict.PASS, Guarantee.ASYMPTOTIC),
        (Verdict.FAIL, Guarantee.ASYMPTOTIC),
    ]


@pytest.mark.parametrize("shift", [0.0, 14.0])
def test_the_engine_corrects_a_proposal_that_misses_the_event(shift):
    results = [audit_shifted_proposal(factor, shift=shift, is_opaque=False) for factor in (1.0, 0.8)]
    assert [result.verdict for result in results] == [Verdict.PASS, Verdict.FAIL]


@pytest.mark.parametrize(
    ("options", "verdict", "message"),
    [
        ({"scale": 2.0, "shift": 1.0}, Verdict.ERROR, "average at most 1"),
        ({"scale": -1.0}, Verdict.ERROR, "negative"),
        ({"shift": 14.0}, Verdict.INCONCLUSIVE, "a few weights"),
        ({"shift": 0.0}, Verdict.INCONCLUSIVE, "did not occur"),
    ],
)
def test_invalid_weights_give_no_verdict(options, verdict, message):
    result = audit_shifted_proposal(**options)
    assert result.verdict == verdict and message in result.reason
