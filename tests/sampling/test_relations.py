"""The relations that users write: each passes at equality, and fails when its bound is moved."""

import tracemalloc

import numpy as np
import pytest
from scipy import stats
from scipy.special import ndtr

from lemmacheck import E, P, between, check, claim
from lemmacheck.domains import reals
from lemmacheck.intervals.binomial import compute_clopper_pearson_interval
from lemmacheck.result import Guarantee, Status, Verdict
from lemmacheck.settings import EFFORTS

ALLOCATED_ALPHA = 1e-6 / 200  # the alpha of one claim in a large run
GRID = np.linspace(0, 1.5, 4)


def audit_relation(relation, effort="quick", **options):
    return check(claim("relation", **options)(relation), effort=effort, alpha=ALLOCATED_ALPHA)


def draw_normal(rng, size):
    return rng.standard_normal(size)


def check_shifted_conditional(rng, size, k):
    x = rng.normal(4, 1, size)
    return P(x > 4.2, given=x > 4, weights=np.exp(8 - 4 * x)) <= k * ndtr(-4.2) / ndtr(-4)


FINITE_SAMPLE, ASYMPTOTIC = Guarantee.FINITE_SAMPLE, Guarantee.ASYMPTOTIC
# Each is exact at k = 1 and false at k = 0.8. The other fields are the guarantees of those two verdicts.
RELATIONS = {
    "P <=": (lambda rng, size, k: P(rng.random(size) < 0.3) <= 0.3 * k, FINITE_SAMPLE, FINITE_SAMPLE),
    "number >= P": (
        lambda rng, size, k: np.float64(0.3 * k) >= P(rng.random(size) < 0.3),
        FINITE_SAMPLE,
        FINITE_SAMPLE,
    ),
    "P ==": (lambda rng, size, k: P(rng.random(size) < 0.3) == 0.3 / k, FINITE_SAMPLE, FINITE_SAMPLE),
    "P >= 1 - delta": (lambda rng, size, k: P(rng.random(size) > 0.01) >= 1 - 0.01 * k, FINITE_SAMPLE, FINITE_SAMPLE),
    "1 - P >= 1 - delta": (
        lambda rng, size, k: 1 - P(rng.random(size) < 0.01) >= 1 - 0.01 * k,
        FINITE_SAMPLE,
        FINITE_SAMPLE,
    ),
    "P on both sides": (
        lambda rng, size, k: P(abs(z := draw_normal(rng, size)) > 1) <= 2 * k * P(z > 1),
        FINITE_SAMPLE,
        FINITE_SAMPLE,
    ),
    "P - number": (lambda rng, size, k: P(rng.random(size) < 0.5) - 0.5 * k <= 0, FINITE_SAMPLE, FINITE_SAMPLE),
    "abs": (
        lambda rng, size, k: abs(P((u := rng.random(size)) < 0.2) - P(u < 0.5)) <= 0.3 * k,
        FINITE_SAMPLE,
        FINITE_SAMPLE,
    ),
    "P given": (
        lambda rng, size, k: P((u := rng.random(size)) < 0.1, given=u < 0.2) <= 0.5 * k,
        FINITE_SAMPLE,
        FINITE_SAMPLE,
    ),
    "P given, with weights": (check_shifted_conditional, ASYMPTOTIC, ASYMPTOTIC),
    "between": (lambda rng, size, k: P(rng.random(size) < 0.3) <= k * between(0.3, 0.32), FINITE_SAMPLE, FINITE_SAMPLE),
    "between with a miss probability": (
        lambda rng, size, k: P(rng.random(size) < 0.3) <= k * between(0.3, 0.32, 0.01),
        ASYMPTOTIC,
        ASYMPTOTIC,
    ),
    "columns": (
        lambda rng, size, k: P(draw_normal(rng, (size, 1)) > GRID) <= ndtr(-GRID) * [1, 1, k, 1],
        FINITE_SAMPLE,
        FINITE_SAMPLE,
    ),
    "E bounded": (
        lambda rng, size, k: E(rng.beta(2, 6, size), within=(0, 1)) <= 0.25 * k,
        FINITE_SAMPLE,
        FINITE_SAMPLE,
    ),
    "E above 0, <=": (
        lambda rng, size, k: E(rng.exponential(size=size), within=(0, None)) <= k,
        ASYMPTOTIC,
        FINITE_SAMPLE,
    ),
    "E above 0, >=": (
        lambda rng, size, k: E(rng.exponential(size=size), within=(0, None)) >= 1 / k,
        FINITE_SAMPLE,
        ASYMPTOTIC,
    ),
    "E unbounded": (lambda rng, size, k: E(draw_normal(rng, size) ** 2) == k, ASYMPTOTIC, ASYMPTOTIC),
    "E given": (lambda rng, size, k: E(x := rng.exponential(size=size), given=x > 2) == 3 * k, ASYMPTOTIC, ASYMPTOTIC),
    "E == 0": (lambda rng, size, k: E(draw_normal(rng, size) + 1 - k) == 0, ASYMPTOTIC, ASYMPTOTIC),
    "E == E at 0": (
        lambda rng, size, k: E(draw_normal(rng, size) + 1 - k) == E(draw_normal(rng, size)),
        ASYMPTOTIC,
        ASYMPTOTIC,
    ),
    "variance": (
        lambda rng, size, k: E((x := 1 + draw_normal(rng, size)) ** 2) - E(x) ** 2 <= k,
        ASYMPTOTIC,
        ASYMPTOTIC,
    ),
    "matrix of means": (
        lambda rng, size, k: E((z := draw_normal(rng, (size, 2, 1))) * z.swapaxes(1, 2)) == k * np.eye(2),
        ASYMPTOTIC,
        ASYMPTOTIC,
    ),
    "tiny": (lambda rng, size, k: E(1e-200 * rng.exponential(size=size)) <= 1e-200 * k, ASYMPTOTIC, ASYMPTOTIC),
    "huge": (lambda rng, size, k: E(1e200 * rng.exponential(size=size)) <= 1e200 * k, ASYMPTOTIC, ASYMPTOTIC),
    "one replicate per call": (lambda rng, k: P(rng.random() < 0.5) <= 0.5 * k, FINITE_SAMPLE, FINITE_SAMPLE),
}


@pytest.mark.parametrize("name", RELATIONS)
def test_a_relation_passes_at_equality_and_fails_when_violated(name):
    relation, *guarantees = RELATIONS[name]
    true_result, false_result = audit_relation(relation, k=1.0), audit_relation(relation, k=0.8)
    assert (true_result.verdict, false_result.verdict) == (Verdict.PASS, Verdict.FAIL)
    assert [true_result.guarantee, false_result.guarantee] == guarantees


@pytest.mark.parametrize("effort", ["quick", "standard"])
@pytest.mark.parametrize(
    ("relation", "domain"),
    [
        (lambda rng, size, a: P(rng.random(size) <= a) <= a, reals(0, 1)),
        (lambda rng, size, a: E((a * draw_normal(rng, size)) ** 2) == a * a, reals(0, 10)),
        (lambda rng, size, a: E(rng.exponential(a, size), within=(0, None)) <= a, reals(0.01, 100)),
        (lambda rng, size, a: E(rng.normal(a, 1, size)) == a, reals(-3, 3)),
    ],
)
def test_equality_over_a_whole_domain_passes(relation, domain, effort):
    result = audit_relation(relation, effort, a=domain)
    assert result.verdict == Verdict.PASS
    assert result.ratio is None or result.ratio.estimate == pytest.approx(1, abs=EFFORTS[effort].tolerance)


def test_the_sample_count_of_a_pass_is_independent_of_the_number_of_claims():
    tested_claim = claim("fair")(lambda rng, size: P(rng.random(size) < 0.01) <= 0.01)
    assert len({check(tested_claim, effort="quick", alpha=alpha).samples for alpha in (1e-6, 1e-30)}) == 1


def test_the_ratio_of_a_likely_event_is_that_of_its_failure():
    result = audit_relation(lambda rng, size: P(rng.random(size) > 0.02) >= 0.99)
    assert result.verdict == Verdict.FAIL and result.ratio.low <= 2 <= result.ratio.high


def test_a_side_that_never_occurs_gives_no_tolerance():
    result = audit_relation(lambda rng, size: P((u := rng.random(size)) < 3e-4) <= P(u < 1e-12))
    assert result.verdict == Verdict.FAIL


def test_common_noise_cancels():
    result = audit_relation(
        lambda rng, size: E((z := 100 * draw_normal(rng, size)) + 1.001 + 1e-3 * draw_normal(rng, size)) <= E(z + 1)
    )
    assert result.verdict == Verdict.FAIL


EXPENSIVE = {"cost": EFFORTS["quick"].work_budget / 64}


def draw_exact_hits(period, rng, size):
    """Return `size` events, of which one in `period` is true, so that their count has no sampling noise."""
    return rng.permutation(size) % period == period - 1


def test_an_expensive_point_draws_more_samples_only_if_a_decision_is_predicted():
    loose = audit_relation(lambda rng, size: P(draw_exact_hits(25, rng, size)) <= 0.09, **EXPENSIVE, min_batch=127)
    tight = audit_relation(lambda rng, size: P(draw_exact_hits(11, rng, size)) <= 0.09, **EXPENSIVE, min_batch=127)
    assert (loose.verdict, tight.verdict) == (Verdict.PASS, Verdict.INCONCLUSIVE)
    assert loose.worst.samples == 2 * tight.worst.samples
    assert tight.worst.samples_needed > 4 * tight.worst.samples


def test_the_reported_required_sample_count_is_sufficient():
    def check_probability(rng, size):
        return P(rng.random(size) < 0.2) <= 0.22

    required_sample_count = audit_relation(check_probability, **EXPENSIVE).worst.samples_needed
    assert audit_relation(check_probability, **EXPENSIVE, min_samples=required_sample_count).verdict == Verdict.PASS


def test_a_tiny_bound_on_opaque_draws_does_not_pass_but_a_hit_refutes_it():
    result = audit_relation(lambda rng, size: P(rng.spawn(1)[0].random(size) < 1e-50) <= 1e-40)
    assert (result.verdict, result.counts) == (Verdict.INCONCLUSIVE, {Status.BEYOND_REACH: 1})
    assert "tail()" in result.reason
    assert audit_relation(lambda rng, size: P(rng.spawn(1)[0].random(size) < 2e-5) <= 1e-40).verdict == Verdict.FAIL


def test_a_bound_far_below_the_noise_is_unresolvable():
    result = audit_relation(lambda rng, size: E(draw_normal(rng, size) + 1e-9) <= 1e-9)
    assert result.counts == {Status.BEYOND_REACH: 1} and "noise" in result.reason


def test_a_pass_states_its_power():
    power = audit_relation(lambda rng, size: P(rng.random(size) < 0.3) <= 0.3).power
    assert 0 < power.detectable < 2 * EFFORTS["quick"].tolerance
    assert 1e-6 < power.smallest_probability < 1e-4


def test_a_condition_that_never_occurs_is_inconclusive():
    result = audit_relation(lambda rng, size: P((u := rng.random(size)) > 3, given=u > 2) <= 0.5)
    assert result.verdict == Verdict.INCONCLUSIVE and "given=" in result.reason


def test_equal_samples_reject_only_with_a_range():
    result = audit_relation(lambda rng, size: E(2 + 0 * rng.random(size)) <= 1)
    assert result.verdict == Verdict.INCONCLUSIVE and "within=" in result.reason
    assert audit_relation(lambda rng, size: E(2 + 0 * rng.random(size), within=(0, None)) <= 1).verdict == Verdict.FAIL


def test_a_declared_range_accounts_for_an_unobserved_large_value():
    assert (
        audit_relation(lambda rng, size: E(1e9 * (rng.spawn(1)[0].random(size) < 1e-8), within=(0, 1e9)) <= 1).verdict
        == Verdict.INCONCLUSIVE
    )


def test_a_huge_array_without_a_declared_cost_stays_in_bounded_memory():
    tracemalloc.start()
    try:
        result = audit_relation(lambda rng, size: E(rng.random((size, 100_000)).mean(axis=1), within=(0, 1)) <= 0.6)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert result.verdict == Verdict.PASS and peak < 40e6


def test_a_strict_relation_is_tested_like_the_other_and_keeps_its_symbol():
    result = audit_relation(lambda rng, size: P(rng.random(size) < 0.3) < 0.3)
    assert (result.verdict, result.worst.operator) == (Verdict.PASS, "<")


@pytest.mark.parametrize("delta", [0.01, 0.9])
def test_a_certain_event_has_a_ratio_of_zero(delta):
    assert audit_relation(lambda rng, size: P(rng.random(size) < 2) >= 1 - delta).ratio.estimate == 0


def test_an_identity_whose_sides_are_nearly_zero_has_the_tolerance_of_a_zero_bound():
    assert audit_relation(lambda rng, size: E(draw_normal(rng, size) + 1e-3) == 1e-3).verdict == Verdict.PASS
    assert audit_relation(lambda rng, size: E(draw_normal(rng, size) + 0.05) == 1e-3).verdict == Verdict.FAIL


@pytest.mark.parametrize("p", [0.0, 0.01])
def test_the_stated_detectable_violation_is_rejected_on_as_many_samples(p):
    result = audit_relation(lambda rng, size: P(rng.random(size) < p) <= 0.01)
    count, violated = result.worst.samples, 0.01 * (1 + result.power.detectable)
    low, _ = compute_clopper_pearson_interval(stats.binom.ppf(0.01, count, violated), count, ALLOCATED_ALPHA / 20)
    assert low > 0.01


def test_the_smallest_probability_counts_only_the_rows_that_meet_the_condition():
    def get_smallest_probability(fraction):
        result = audit_relation(lambda rng, size: P((u := rng.random(size)) > 2, given=u < fraction) <= 0.5)
        return result.power.smallest_probability

    assert get_smallest_probability(0.1) == pytest.approx(10 * get_smallest_probability(1.0), rel=0.1)


def test_a_bound_that_is_undefined_at_one_point_is_no_error():
    result = audit_relation(lambda rng, size, t: P(rng.exponential(size=size) >= t) <= 1 / t, t=reals(0, 5))
    assert result.verdict == Verdict.PASS and result.counts[Status.UNDEFINED]
