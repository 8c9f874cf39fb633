"""Limits beyond floats, moving maximizers, array entries and several constants, on claims with known answers."""

import math

import numpy as np
import pytest
from scipy import special

from lemmacheck import P, always, assume, check, claim
from lemmacheck.domains import constant, integers, reals, simplex, vectors
from lemmacheck.engine.constants.tracking import maximize_locally
from lemmacheck.result import Verdict

N, OPEN, POSITIVE = integers(2, None), reals(0, 1, exclude_min=True), simplex(3, exclude_min=True)
DEPENDENT = constant(depends_on=["epsilon"])


def check_function(function, **domains):
    constants = {} if "A" in domains else {"C": constant()}
    return check(claim("limit", **constants | domains)(function), effort="quick")


def state_interior_logarithm(x, C):
    assume(x * x != 2)
    return always(-math.log(abs(x * x - 2))) <= C


def state_multiples_of_seven(n, C):
    assume(n % 7 == 0)
    return always(math.log(n)) <= C


def state_large_sample(n, epsilon, C):
    assume(n >= epsilon**-2)
    return always(math.log(1 / epsilon)) <= C


BOUNDED = {
    "a peak at n = e^250": (lambda n, C: always(math.log(n) ** 5) <= C * n**0.02, {"n": N}, (250 / math.e) ** 5),
    "a late limit": (lambda x, C: always(np.log(x)) >= C * (np.log(x) - 300), {"x": OPEN}, 2302.585 / 2602.585),
    "a ridge": (lambda n, d, C: always(n * d) <= C * (n * n + d * d), {"n": N, "d": N}, 0.5),
    "an oscillation": (lambda n, C: always(abs(math.sin(n)) + n % 3) <= C, {"n": N}, 3),
    "a sharp peak": (lambda x, C: always(1 / (abs(x - 0.7) + 1e-7)) <= C, {"x": reals(0, 2)}, 1e7),
    "Hellinger distance": (
        lambda p, q, C: always(((np.sqrt(p) - np.sqrt(q)) ** 2).sum()) <= C * special.rel_entr(p, q).sum(),
        {"p": POSITIVE, "q": POSITIVE},
        1,
    ),
}


@pytest.mark.parametrize("name", BOUNDED)
def test_a_bounded_constant_passes_with_its_supremum(name):
    function, domains, expected = BOUNDED[name]
    result = check_function(function, **domains)
    assert result.verdict == Verdict.PASS
    assert result.constants["C"].estimate == pytest.approx(expected, rel=0.01)


UNBOUNDED = {
    "(1/x)^0.0": (lambda x, C: always(x**-0.01) <= C * (1 - np.log(x)) ** 6, {"x": OPEN}),
    "log n as n": (lambda n, C: always(n % 2 * math.log(n)) <= C, {"n": N}),
    "log n as n → ∞": (state_multiples_of_seven, {"n": N}),
    "log(1/epsilon)": (state_large_sample, {"epsilon": OPEN, "n": N}),
    "like log n": (lambda n, d, C: always(math.log(n) * d * n**0.5 / (n + d * d) + 30 / n) <= C, {"n": N, "d": N}),
    "log T": (lambda T, x, C: always(x * math.log(T) * math.exp(-x * T)) <= C / T, {"T": N, "x": reals(0, 1)}),
    "log(1/|x[": (lambda x, C: always(-np.log(x).mean()) <= C, {"x": vectors(3, 0, 1, exclude_min=True)}),
    "1/|p - q|": (
        lambda p, q, C: always(np.abs(p - q).sum()) <= C * special.rel_entr(p, q).sum(),
        {"p": POSITIVE, "q": POSITIVE},
    ),
    "x → 1.41421": (state_interior_logarithm, {"x": reals(0, 3)}),
    "n^0.04": (lambda n, epsilon, C: always(n**0.05) <= C * n**epsilon, {"n": N, "epsilon": OPEN, "C": DEPENDENT}),
}


@pytest.mark.parametrize("expected_text", UNBOUNDED)
def test_an_unbounded_constant_fails_with_its_law_and_a_violated_witness(expected_text):
    function, domains = UNBOUNDED[expected_text]
    result = check_function(function, **domains)
    assert (result.verdict, result.worst.status) == (Verdict.FAIL, "violated")
    assert expected_text in result.reason


def test_the_law_states_the_whole_range_and_the_positions_are_floats():
    (growth,) = check_function(lambda x, C: always(-np.log1p(-x)) <= C, x=reals(0, 1, exclude_max=True)).growth
    assert "1/(1 - x) = 1e+1000" in growth.law
    assert all(0 < x < 1 for x in growth.positions)
    assert [item.estimate for item in growth.needed] == pytest.approx(-np.log1p(-np.array(growth.positions)), rel=0.01)


def test_a_constant_that_depends_on_a_parameter_may_exceed_every_float():
    def state_claim(x, epsilon, C):
        return always(x) <= C * np.exp(-1 / epsilon)

    assert check_function(state_claim, x=reals(0, 1), epsilon=OPEN, C=DEPENDENT).verdict == Verdict.PASS
    assert check_function(state_claim, x=reals(0, 1), epsilon=OPEN).verdict == Verdict.FAIL


def test_a_large_constant_does_not_hide_growth_in_another():
    def state_claim(n, A, B):
        return always(np.array([1e9, math.log(n)])) <= np.array([A, B])

    result = check_function(state_claim, n=N, A=constant(), B=constant())
    assert result.verdict == Verdict.FAIL
    assert "B grows like log n" in result.reason


def test_a_large_term_does_not_imitate_growth():
    def state_claim(n, A, B):
        return always(100 * math.log(n)) <= A * math.log(n) + 1e6 * B

    assert check_function(state_claim, n=N, A=constant(), B=constant()).verdict == Verdict.PASS


def test_each_constant_is_reported_at_its_own_minimum():
    def state_claim(x, A, b):
        return always(np.array([100 * x, b * x])) <= np.array([A, 0.5])

    result = check_function(state_claim, x=reals(0, 1), A=constant(), b=constant(small=True))
    assert [result.constants[name].estimate for name in "Ab"] == pytest.approx([100, 0.5])
    assert "joint scale is 100" in result.reason


def test_the_reason_states_where_a_missing_factor_would_have_been_seen():
    def state_claim(n, m, x, epsilon, C):
        return always(x * (1 - 1 / n) / m) <= C * epsilon

    reason = check_function(state_claim, n=N, m=N, x=reals(0, 1), epsilon=OPEN, C=DEPENDENT).reason
    seen, unseen = reason.split("would not have been seen")
    assert "as n → ∞ (to n = 1e+1000)" in seen
    assert all(text in unseen for text in ("as m → ∞, where the bound has slack", "in x,", "in epsilon,"))


def test_an_exception_at_an_extreme_value_is_reported():
    def state_claim(rng, size, rate, C):
        return P(rng.poisson(rate**2, size) >= 2 * rate**2) <= C

    result = check_function(state_claim, rate=reals(1, None))
    assert result.verdict == Verdict.PASS
    assert "ValueError: lam value too large" in result.growth[0].law


def test_a_tail_that_underflows_does_not_count_as_settling():
    def state_claim(rng, size, t, C):
        return P(rng.exponential(1, size) >= t) <= 2 * np.exp(-C * t**2)

    result = check_function(state_claim, t=reals(0, None), C=constant(small=True))
    assert result.verdict == Verdict.FAIL
    assert "1/C grows like t" in result.reason


@pytest.mark.parametrize("width", [1, 1e-9])
def test_the_line_search_finds_a_wide_and_a_narrow_peak(width):
    peak = maximize_locally(lambda x: -((x / width - 0.3) ** 2), 1e-3, 4)
    assert peak == pytest.approx(0.3 * width, rel=1e-3)
    assert maximize_locally(lambda x: x, 1e-3, 4) == 0
