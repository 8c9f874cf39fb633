"""A reduced version of benchmarks/calibration.py, with the search enabled."""

import numpy as np
import pytest
from scipy import stats

from benchmarks.calibration import DISTRIBUTIONS, count_verdicts, make_mean_claim, make_opaque, make_probability_claim
from lemmacheck import P, check, claim, random_streams
from lemmacheck.domains import reals
from lemmacheck.result import Guarantee, Status, Verdict
from lemmacheck.sampling.config import TEST_CONFIG
from lemmacheck.sampling.decision import SignificanceLevels, StageTest
from lemmacheck.sampling.relation_summary import RelationSummary
from lemmacheck.sampling.tallies import CountTally, ExactTally

LIGHT_TAILED = ["Bernoulli(0.3)", "Beta(10, 30)", "exponential", "lognormal, σ = 1", "Pareto(4)", "Student t(5)"]
HEAVY_TAILED = ["lognormal, σ = 6", "Pareto(1.5)", "Student t(1.5)"]


@pytest.mark.parametrize("name", LIGHT_TAILED)
def test_a_light_tailed_mean_passes_at_equality_and_fails_when_violated(name):
    assert count_verdicts(make_mean_claim(DISTRIBUTIONS[name]), 2, 1e-3) == {Verdict.PASS: 2}
    assert count_verdicts(make_mean_claim(DISTRIBUTIONS[name], 1.15), 1, 1e-3) == {Verdict.FAIL: 1}


@pytest.mark.parametrize("name", HEAVY_TAILED)
def test_a_heavy_tailed_mean_is_decided_by_weighted_draws(name):
    assert count_verdicts(make_mean_claim(DISTRIBUTIONS[name]), 1, 1e-3) == {Verdict.PASS: 1}
    assert count_verdicts(make_mean_claim(DISTRIBUTIONS[name], 1.5), 1, 1e-3) == {Verdict.FAIL: 1}


@pytest.mark.parametrize("name", HEAVY_TAILED)
def test_a_heavy_tailed_mean_of_opaque_draws_is_inconclusive_and_suggests_a_range(name):
    result = check(make_mean_claim(make_opaque(DISTRIBUTIONS[name])), effort="quick", alpha=1e-3)
    assert result.verdict == Verdict.INCONCLUSIVE
    assert "heavy-tailed" in result.reason and "within=" in result.reason


def test_the_false_failure_rate_is_within_a_large_alpha():
    run_count, alpha = 25, 0.2
    assert count_verdicts(make_probability_claim(), run_count, alpha)[Verdict.FAIL] <= stats.binom.isf(
        0.01, run_count, alpha
    )


def test_no_stream_that_verifies_a_point_is_used_twice(monkeypatch):
    keys, create_bit_generator = [], random_streams.create_bit_generator
    monkeypatch.setattr(
        random_streams, "create_bit_generator", lambda key: keys.append(key) or create_bit_generator(key)
    )
    check(make_probability_claim(), effort="quick")
    verification_keys = [key for key in keys if key[2] in ("point", "finalist", "runner-up")]
    assert {"point", "finalist", "search"} <= {key[2] for key in keys}
    assert len(set(verification_keys)) == len(verification_keys)


def compute_status_probability(statuses, p, bound, significance, trial_count=3000):
    """Return the exact probability that one test stage of P <= `bound` gives one of `statuses`, if P equals `p`."""
    hits = np.arange(*stats.binom.interval(1 - 1e-12, trial_count, p))
    summaries = (
        RelationSummary(
            0,
            "<=",
            1,
            None,
            (CountTally(np.array([k]), np.array([trial_count])), ExactTally(np.array([bound]))),
            trial_count,
        )
        for k in hits
    )
    has_status = [StageTest(summary, significance, 0.1, 1.0).status in statuses for summary in summaries]
    return stats.binom.pmf(hits, trial_count, p)[has_status].sum()


def test_the_error_rates_of_a_stage_are_within_its_significance_levels():
    significance = SignificanceLevels.from_alpha(1e-6, 1e-6, stage_count=1)
    assert 1e-7 < compute_status_probability({Status.VIOLATED}, 0.1, 0.1, significance) <= 1e-6
    assert (
        1e-5
        < compute_status_probability({Status.CONFIRMED, Status.WITHIN_TOLERANCE}, 0.11, 0.1, significance)
        <= TEST_CONFIG.false_acceptance_rate
    )


@pytest.mark.parametrize("seed", range(3))
def test_three_percent_over_a_bound_near_three_tenths_is_detected_at_standard_effort(seed):
    false_claim = claim("over", p=reals(0.28, 0.32))(lambda rng, size, p: P(rng.random(size) < 1.03 * p) <= p)
    result = check(false_claim, seed=seed, alpha=1e-6 / 200)
    assert (result.verdict, result.guarantee) == (Verdict.FAIL, Guarantee.FINITE_SAMPLE)
    assert 1 < result.ratio.low <= 1.03 <= result.ratio.high
