"""Rows that are not independent: how they are detected, and the verdicts with calls as samples."""

import numpy as np
import pytest
from scipy import stats

from benchmarks.calibration import DEPENDENT_ROWS, count_verdicts, make_dependent_claim
from lemmacheck import E, P, check, claim
from lemmacheck.evaluation.backends.recording import RecordingBackend
from lemmacheck.evaluation.evaluator import ClaimEvaluator
from lemmacheck.evaluation.profile import ClaimKind, ClaimProfile
from lemmacheck.result import Verdict
from lemmacheck.sampling.dependence import CallStatistics, are_rows_dependent
from lemmacheck.sampling.latent.row_structure import RowProbe, RowRelation
from lemmacheck.settings import Settings

INDEPENDENT, SHARED, COUPLED, LONG, UNKNOWN = RowRelation


@pytest.mark.parametrize(
    ("draw_rows", "expected"),
    [
        (lambda rng, size: rng.standard_normal((2, size, 5)).sum(axis=(0, 2)), INDEPENDENT),
        (lambda rng, size: rng.standard_normal((59, size)).sum(axis=0), INDEPENDENT),
        (lambda rng, size: rng.vonmises(0, 1, size) + rng.normal(size=size), INDEPENDENT),
        (lambda rng, size: sum(rng.normal(size=size) for _ in range(300)), LONG),
        (lambda rng, size: sum(rng.normal(size=size) + rng.normal() for _ in range(300)), SHARED),
        (lambda rng, size: rng.permuted(np.tile(np.arange(5), (size, 1)), axis=1)[:, 0], INDEPENDENT),
        (lambda rng, size: stats.t.rvs(3, size=size, random_state=rng), INDEPENDENT),
        (lambda rng, size: rng.normal(size=(size, 5)) @ rng.normal(size=5), SHARED),
        (lambda rng, size: rng.normal(size=size).cumsum(), COUPLED),
        (lambda rng, size: (x := rng.normal(size=size)) - x.mean(), COUPLED),
        (lambda rng, size: np.sort(rng.normal(size=size)), COUPLED),
        (lambda rng, size: np.array([rng.normal() for _ in range(size)]), UNKNOWN),
        (lambda rng, size: rng.normal(size=size + 100).cumsum()[100:], UNKNOWN),
        (lambda rng, size: np.random.default_rng(rng.integers(2**32)).normal(size=size), UNKNOWN),
        (lambda rng, size: rng.bit_generator.random_raw(size), UNKNOWN),
    ],
)
def test_the_structure_of_the_rows_is_found_even_if_the_event_never_occurs(draw_rows, expected):
    tested_claim = claim("rows")(lambda rng, size: P(draw_rows(rng, size) > 1e3) <= 0.5)
    evaluator = ClaimEvaluator(tested_claim, ClaimProfile(Settings(), "rows", ClaimKind.SAMPLED))
    assert RowProbe(evaluator, {}, ("key",)).find_structure(RecordingBackend(tested_claim), 10).relation is expected


def is_rejected(draw_rows, seed):
    rng = np.random.default_rng(seed)
    calls = [CallStatistics.from_relation(E(draw_rows(rng, 500)) <= 0, 500) for _ in range(8)]
    return are_rows_dependent(calls, 0.01)


@pytest.mark.parametrize(
    "draw_rows",
    [
        lambda rng, size: rng.normal(size=size),
        lambda rng, size: rng.pareto(1.2, size),
        lambda rng, size: rng.random(size) < 0.001,
        lambda rng, size: np.full(size, 0.1),
    ],
)
def test_the_statistical_test_keeps_its_level_on_independent_rows(draw_rows):
    assert sum(is_rejected(draw_rows, seed) for seed in range(200)) <= stats.binom.isf(1e-3, 200, 0.01)


@pytest.mark.parametrize("name", ["a shared term", "a Markov chain"])
def test_the_statistical_test_detects_dependent_rows(name):
    assert all(is_rejected(DEPENDENT_ROWS[name], seed) for seed in range(10))


@pytest.mark.parametrize("name", DEPENDENT_ROWS)
def test_a_true_claim_on_dependent_rows_does_not_fail_and_a_false_one_does(name):
    assert not count_verdicts(make_dependent_claim(DEPENDENT_ROWS[name]), 2, 1e-3)[Verdict.FAIL]
    assert count_verdicts(make_dependent_claim(DEPENDENT_ROWS[name], 1.5), 1, 1e-3) == {Verdict.FAIL: 1}


@pytest.mark.parametrize("is_opaque", [False, True])
def test_rows_that_are_all_one_draw_confirm_no_more_than_their_calls(is_opaque):
    @claim("one-draw")
    def check_one_draw(rng, size):
        source = rng.spawn(1)[0] if is_opaque else rng
        return P(source.random() + 1e-9 * source.random(size) < 0.02) <= 0.002

    assert check(check_one_draw, effort="quick").verdict != Verdict.PASS
