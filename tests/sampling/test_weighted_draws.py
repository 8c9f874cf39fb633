"""Far tails of unchanged claims, against closed forms."""

import numpy as np
import pytest
from scipy import special, stats

from benchmarks.calibration import WEIGHTED_TERMS, make_weighted_claim, measure_point_misses
from lemmacheck import E, P, check, claim
from lemmacheck.domains import constant, reals
from lemmacheck.evaluation.evaluator import ClaimEvaluator
from lemmacheck.evaluation.profile import ClaimKind, ClaimProfile
from lemmacheck.result import Guarantee, Status, Verdict
from lemmacheck.sampling.batches import create_sampling_config, draw_approximate_summary, draw_batches
from lemmacheck.sampling.latent import proposals
from lemmacheck.sampling.tally_interface import IntervalMode
from lemmacheck.settings import Settings

PATTERN = np.cos(np.arange(40) ** 2) > 0
BLOCKS = np.array([0, 0, 1])
PROPOSALS = {
    "normal": proposals.Normal(np.array([1.0, -0.5, 0.0]), np.array([1.5, 1.0, 2.0])),
    "single shift": proposals.SingleShift(3, np.arange(2), 1.5),
    "shell": proposals.Shell(3, np.arange(2), 2.0),
    "coordinates": proposals.AxisSweep(3, 6.0),
    "diagonal": proposals.AxisSweep(3, 6.0, np.full((1, 3), 3**-0.5)),
    "bins": proposals.BinnedTilt.from_exponents(BLOCKS, np.sin(np.arange(2 * proposals.BIN_COUNT)).reshape(2, -1)),
    "mixture": proposals.create_defensive_mixture(BLOCKS),
}
HARD_TERMS = {
    "a pattern of signs": (
        lambda rng, size: P(((rng.random((size, 40)) < 0.5) == PATTERN).sum(axis=1) >= 39),
        41 * 2.0**-40,
    ),
    "a sphere": (lambda rng, size: P((rng.normal(size=(size, 3)) ** 2).sum(axis=1) > 200), stats.chi2.sf(200, 3)),
    "unequal modes": (
        lambda rng, size: P(np.abs((rng.normal(size=(size, 100)) ** 2).mean(axis=1) - 1) >= 0.8),
        stats.chi2.sf(180, 100) + stats.chi2.cdf(20, 100),
    ),
    "a thin interval": (lambda rng, size: P(np.abs(rng.normal(size=size) - 1) < 1e-9), 2e-9 * stats.norm.pdf(1)),
    "a value on a thin interval": (lambda rng, size: E(1e10 * (np.abs(rng.random(size) - 0.3) < 1e-10)), 2.0),
    "a rare option": (lambda rng, size: E(rng.choice([0, 1e20, 1], size, p=[0.5, 1e-20, 0.5])), 1.5),
    "a loop": (lambda rng, size: P(sum(rng.normal(size=size) for _ in range(16)) > 40), special.ndtr(-10)),
}


def create_evaluator(tested_claim):
    profile = ClaimProfile(Settings(), tested_claim.id, ClaimKind.SAMPLED, tested_claim.constants)
    return ClaimEvaluator(tested_claim, profile)


@pytest.fixture(autouse=True)
def ignore_float_errors():
    with np.errstate(all="ignore"):
        yield


@pytest.mark.parametrize("name", PROPOSALS)
def test_weights_recover_the_standard_normal(name):
    latents = PROPOSALS[name].draw_latents(np.random.default_rng(0), 100_000)
    weights = np.exp(proposals.compute_log_weights(PROPOSALS[name], latents))
    is_inside = (latents > [0.2, -1, -0.5]) & (latents < [2, 0.5, 1])
    exact = np.prod(special.ndtr([2, 0.5, 1]) - special.ndtr([0.2, -1, -0.5]))
    assert np.mean(weights * is_inside.all(axis=1)) == pytest.approx(exact, rel=0.05)


@pytest.mark.parametrize("name", WEIGHTED_TERMS)
def test_weighted_intervals_are_narrow_and_cover_the_exact_value(name):
    misses = measure_point_misses(*WEIGHTED_TERMS[name], run_count=3, alpha=1e-4)
    assert all(rates[:2] == (0, 0) for rates in misses.values())
    assert misses[IntervalMode.RELAXED].bounded == 1


@pytest.mark.parametrize("name", HARD_TERMS)
def test_a_proposal_is_fitted_to_each_shape_of_event(name):
    create_term, exact = HARD_TERMS[name]
    evaluator = create_evaluator(claim("term")(lambda rng, size: create_term(rng, size) <= 1))
    config = create_sampling_config(evaluator, {}, (name,), 4)
    (tally, _) = draw_batches(evaluator, {}, config, (), [8000]).tallies
    assert tally.get_estimate() == pytest.approx(exact, rel=0.25, abs=0)


def test_an_upper_bound_in_a_far_tail_is_rejected_with_a_finite_sample_guarantee():
    result = check(make_weighted_claim("P(Laplace(0.1) ≥ 8)", 1.2), effort="quick")
    assert (result.verdict, result.guarantee) == (Verdict.FAIL, Guarantee.FINITE_SAMPLE)


@pytest.mark.parametrize(
    "relation",
    [
        lambda rng, size: P(rng.random((size, 20)).mean(axis=1) > 1.01) <= 1e-200,
        lambda rng, size: P(rng.binomial(10**6, 0.5, size) > 600_000) <= np.exp(-20_000),
        lambda rng, size: P(rng.random(size) < 2) >= 1,
        lambda rng, size: P(rng.standard_normal(size) < 7.9) >= 1 - special.ndtr(-7.9),
    ],
)
def test_an_impossible_event_and_a_bound_beyond_floats_are_accepted(relation):
    assert check(claim("empty")(relation), effort="quick").verdict == Verdict.PASS


@pytest.mark.parametrize(
    "relation",
    [
        lambda rng, size: P(np.tanh(rng.standard_normal(size)) >= 1) <= 0,
        lambda rng, size: P(-np.log(1 - rng.random(size)) > 36) == np.exp(-36),
        lambda rng, size: E(np.exp(30 * rng.standard_normal(size))) == np.exp(450),
    ],
)
def test_rounding_or_overflow_in_a_far_tail_rejects_nothing(relation):
    assert check(claim("rounded")(relation), effort="quick").verdict != Verdict.FAIL


def test_an_infinite_mean_does_not_pass():
    result = check(claim("infinite")(lambda rng, size: E(np.abs(rng.standard_cauchy(size))) <= 1e4), effort="quick")
    assert result.verdict == Verdict.INCONCLUSIVE and "may be infinite" in result.reason


def test_an_event_that_no_proposal_fits_stays_beyond_reach():
    thin_claim = claim("slab")(lambda rng, size: P(np.abs(rng.normal(size=(size, 20)).sum(axis=1)) < 1e-9) <= 1e-12)
    assert check(thin_claim, effort="quick").counts == {Status.BEYOND_REACH: 1}


def test_a_plan_for_other_constants_still_reaches_the_event():
    @claim("threshold", C=constant())
    def check_threshold(rng, size, C):
        return P(rng.integers(0, 2, (size, 40)).sum(axis=1) >= C) <= 1e-10

    evaluator = create_evaluator(check_threshold)
    for planned in (20.0, 50.0):  # a likely event, and an impossible one
        config = create_sampling_config(evaluator, {"C": planned}, ("key",), 0.1)
        (tally, _) = draw_batches(evaluator, {"C": 39.0}, config, (), [4000]).tallies
        assert tally.get_estimate() == pytest.approx(41 * 2.0**-40, rel=0.3, abs=0)


def test_an_approximate_summary_sees_the_tail():
    evaluator = create_evaluator(claim("far")(lambda rng, size: P(rng.standard_normal(size) > 10) <= 1e-30))
    summary, _ = draw_approximate_summary(evaluator, {}, ("key",), 1e6)
    assert np.log(summary.tallies[0].get_estimate()) == pytest.approx(special.log_ndtr(-10), abs=1)


def test_the_search_finds_a_narrow_violation_in_a_far_tail():
    @claim("notch", t=reals(8, 12))
    def check_notch(rng, size, t):
        return P(rng.standard_normal(size) > t) <= special.ndtr(-t) * (0.5 + 100 * abs(t - 9.37))

    assert check(check_notch).verdict == Verdict.FAIL
