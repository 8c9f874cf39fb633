"""Claims that other tools handle incorrectly, with the expected verdict of each."""

import numpy as np
import pytest

from lemmacheck import E, P, always, assume, between, check, claim
from lemmacheck.domains import integers, reals, vectors
from lemmacheck.result import Status, Verdict


def audit_function(function, seed=0, **domains):
    return check(claim("awkward", **domains)(function), effort="quick", seed=seed)


def test_two_hundred_claims_at_equality_pass_within_one_error_budget():
    def make_equality_claim(index):
        p = 0.1 + index / 250
        return claim(f"equal-{index}")(lambda rng, size: P(rng.random(size) < p) == p)

    # Each would fail in one run of twenty if one test stage had the whole alpha of 0.05.
    assert {check(make_equality_claim(index), effort="quick", alpha=0.05 / 200).verdict for index in range(200)} == {
        Verdict.PASS
    }


def test_rounding_error_is_not_a_violation():
    assert audit_function(lambda: always((0.1 + 0.2) + 0.3) <= 0.1 + (0.2 + 0.3)).verdict == Verdict.PASS
    assert (
        audit_function(lambda x: always((1 - np.cos(x)) / x**2) <= 0.5, x=reals(0, 1, exclude_min=True)).verdict
        == Verdict.PASS
    )


def test_a_failure_reports_its_worst_and_its_simplest_point():
    result = audit_function(lambda n: always(n**2) <= 20 * n, n=integers(0, 1000))
    assert (result.verdict, result.witness, result.simplest.parameters) == (Verdict.FAIL, {"n": 1000}, {"n": 21})


@pytest.mark.parametrize("cost", [None, 1e5], ids=["cheap", "expensive"])
@pytest.mark.parametrize(
    ("draw_samples", "bounds", "mean"),
    [
        (lambda rng, size: rng.standard_cauchy(size), (-1, 0, 1), np.nan),
        (lambda rng, size: rng.standard_t(4.1, size) ** 4, (40, 80, 160), 3 * 4.1**2 / (2.1 * 0.1)),
    ],
    ids=["Cauchy", "t(4.1)^4"],
)
def test_a_heavy_tail_is_inconclusive_unless_its_mean_was_measured(draw_samples, bounds, mean, cost):
    for seed, bound in enumerate(bounds):
        for relation in (
            lambda rng, size, c: E(draw_samples(rng, size)) <= c,
            lambda rng, size, c: E(draw_samples(rng, size)) == c,
        ):
            result = audit_function(relation, seed, c=bound, cost=cost)
            if result.verdict != Verdict.INCONCLUSIVE:
                assert result.verdict == Verdict.FAIL and result.worst.left.low < mean < result.worst.left.high


def check_one_nan(rng, size):
    x = rng.random(size)
    return E(np.where(x < 1e-3, np.nan, x), within=(0, 1)) <= 0.9


def check_no_return(rng, size):
    P(rng.random(size) < 0.5) <= 1  # noqa: B015


def check_chained(rng, size):
    return 0.4 <= P(rng.random(size) < 0.5) <= 0.6


def check_global_generator(rng, size):
    return P(np.random.random(size) < 0.5) <= 0.6  # noqa: NPY002


def check_own_seed(rng, size):
    return E(np.random.default_rng(7).random(size)) <= 0.6


def check_own_seed_beside_rng(rng, size):
    rng.random()
    return E(np.random.default_rng(7).random(size)) <= 0.6


def check_random_premise(rng, size):
    assume(rng.random() < 0.7)
    return P(rng.random(size) < 0.001) <= 0.001


@pytest.mark.parametrize(
    ("function", "remedy"),
    [
        (check_one_nan, "NaN; fix the formula"),
        (lambda rng, size: P(rng.random(size) < 0.5) <= np.nan, "NaN; fix the formula"),
        (lambda: always(np.nan) <= 1, "NaN"),
        (lambda rng, size: P(rng.random(size)) <= 0.5, "compare first"),
        (lambda rng, size: P(rng.random(size + 1) < 0.5) <= 0.6, "one value for each replicate"),
        (lambda rng, size: P(rng.random(size) < 0.5, given=rng.random(2) < 1) <= 0.6, "one value for each replicate"),
        (lambda rng, size: P(rng.random((size, 2)) < 0.5, given=rng.random((size, 3)) < 1) <= 0.6, "same number"),
        (lambda rng, size: P(rng.random((size, 0)) < 0.5) <= 0.6, "at least 1"),
        (check_no_return, "add a return"),
        (lambda rng, size: True, "not a relation"),
        (check_chained, "cannot be chained"),
        (lambda rng, size: P(rng.random(size) < 0.5) != 0.6, "write abs(a - b) > 0"),
        (check_global_generator, "from the rng argument"),
        (check_own_seed, "from the rng argument"),
        (check_own_seed_beside_rng, "from the rng argument"),
        (check_random_premise, "pass it as given="),
        (lambda rng, size: E(rng.random(size), within=(0, 0.9)) <= 0.6, "widen the range"),
        (lambda rng, size: E(x := rng.random(size), within=(0, 0.5)) + E(x, within=(0, 1)) <= 2, "widen the range"),
        (lambda rng, size: E(x := rng.random(size)) + E(x) - x <= 2, "belongs inside the event"),
        (lambda rng, size: E(rng.random(size), within=(0, [1, 1])) <= 0.6, "one for each column"),
        (lambda rng, size: E(x := rng.random(size), within=(0, x.max())) <= 0.5, "every possible sample"),
        (lambda rng, size: E(x := rng.random(size)) <= x.mean(), "inside P() or E()"),
        (lambda rng, size: P(rng.random(size) < 0.5) <= np.ones(size), "belongs inside the event"),
        (lambda rng, size: E(1 / rng.binomial(5, 0.5, size)) <= 1, "division by 0"),
        (lambda rng, size: P(rng.random(size) < 0.5) <= between(0.7, 0.6), "low <= high"),
    ],
)
def test_an_invalid_claim_is_an_error_with_its_location_and_a_remedy(function, remedy):
    result = audit_function(function)
    assert result.verdict == Verdict.ERROR
    assert remedy in result.error.message
    assert result.error.file.endswith("test_edge_cases.py")
    assert 0 <= result.error.line - function.__code__.co_firstlineno <= 2


def test_a_size_that_names_no_parameter_is_an_error():
    result = audit_function(lambda x: always(x @ x) >= 0, n=integers(1, 3), x=vectors("m", -1, 1))
    assert result.verdict == Verdict.ERROR and "m" in result.error.message and result.error.line


@pytest.mark.parametrize(
    "function",
    [
        lambda: always(1.0) <= np.inf,
        lambda rng, size: E(rng.standard_cauchy(size)) <= np.inf,
        lambda rng, size: P(rng.random(size) < 0.5) <= 1.3,
    ],
)
def test_an_uninformative_bound_is_trivial(function):
    result = audit_function(function)
    assert (result.verdict, set(result.counts)) == (Verdict.VACUOUS, {Status.TRIVIAL})


@pytest.mark.parametrize(
    ("function", "verdict"),
    [
        (lambda: always(0.0) <= 0, Verdict.PASS),
        (lambda rng, size: E(0 * rng.random(size)) <= 0, Verdict.PASS),
        (lambda: always(-2.0) <= -1, Verdict.PASS),
        (lambda: always(-1.0) <= -2, Verdict.FAIL),
        (lambda rng, size: E(-rng.random(size), within=(-1, 0)) <= -0.4, Verdict.PASS),
        (lambda rng, size: E(-rng.random(size), within=(-1, 0)) <= -0.6, Verdict.FAIL),
    ],
)
def test_zero_and_negative_sides_are_compared_by_the_margin(function, verdict):
    result = audit_function(function)
    assert (result.verdict, result.ratio) == (verdict, None)


def test_batches_may_repeat_when_the_event_never_occurs():
    assert audit_function(lambda rng, size: P(rng.random(size) > 2) <= 0.01).verdict == Verdict.PASS


@pytest.mark.parametrize("relation", [lambda rng, size: always(1) <= 0, lambda rng, size: P(rng.random(size) < 1) <= 0])
def test_premises_that_no_point_satisfies_are_vacuous(relation):
    def check_false_premise(rng, size, x):
        assume(x > 2)
        return relation(rng, size)

    assert audit_function(check_false_premise, x=reals(0, 1)).verdict == Verdict.VACUOUS
