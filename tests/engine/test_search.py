import math

import numpy as np
import pytest
from scipy import stats

from lemmacheck import P, always, assume, check, claim, loewner
from lemmacheck.domains import choice, integers, psd, reals, vectors
from lemmacheck.result import Verdict


def test_the_worst_and_the_simplest_witness_are_reported():
    @claim("square", n=integers(0, 1000))
    def check_square(n):
        return always(n**2) <= 20 * n

    result = check(check_square, effort="quick")
    assert (result.witness, result.simplest.parameters) == ({"n": 1000}, {"n": 21})


def test_the_simplest_witness_has_few_entries_and_round_values():
    @claim("norms", power=choice(2, 3, 4), n=integers(1, 8), x=vectors("n", -1, 1))
    def check_norms(power, x):
        return always(np.abs(x).sum()) <= 1.6 * np.sum(np.abs(x) ** power) ** (1 / power)

    simplest = check(check_norms, effort="quick").simplest.parameters
    assert simplest["n"] == 3 and np.abs(simplest["x"]).tolist() == [1, 1, 1]


@pytest.mark.parametrize("seed", range(3))
def test_a_narrow_maximum_is_found(seed):
    @claim("peak", x=reals(0, 1), y=reals(0, 1), z=reals(0, 1))
    def check_peak(x, y, z):
        return always(1.000001) <= 1 + (x - 0.31) ** 2 + (y - 0.77) ** 2 + (z - x * y) ** 2

    assert check(check_peak, effort="quick", seed=seed).verdict == Verdict.FAIL


def test_the_tightest_point_on_the_boundary_of_a_premise_is_found():
    @claim("disc", x=reals(0, 1), y=reals(0, 1))
    def check_disc(x, y):
        assume(x * x + y * y <= 1)
        return always(3 * x + 4 * y) <= 6

    assert check(check_disc).ratio.estimate == pytest.approx(5 / 6, rel=1e-3)


def test_a_scipy_distribution_and_python_max_are_supported():
    @claim("tail", x=reals(0, 10))
    def check_tail(x):
        return always(stats.norm.sf(x)) <= max(0.49 * math.exp(-x * x / 2), 1e-30)

    result = check(check_tail, effort="quick")
    assert result.verdict == Verdict.FAIL and result.ratio.estimate == pytest.approx(0.5 / 0.49)


def test_the_square_does_not_preserve_the_semidefinite_order():
    @claim("square", d=integers(1, 3), A=psd("d"), B=psd("d"))
    def check_square(A, B):
        return loewner(A @ A) <= (A + B) @ (A + B)

    result = check(check_square, effort="quick")
    A, B = (np.array(result.simplest.parameters[name]) for name in "AB")
    assert len(A) == 2 and np.linalg.eigvalsh((A + B) @ (A + B) - A @ A)[0] < 0


@pytest.mark.parametrize("formula", [lambda x, y: x / (x + y), lambda x, y: np.float64(x) / (x + y)])
def test_a_corner_where_the_formula_is_undefined_is_counted_and_shown(formula):
    @claim("share", x=reals(0, 1), y=reals(0, 1))
    def check_fraction(x, y):
        return always(formula(x, y)) <= 1

    result = check(check_fraction, effort="quick")
    assert result.verdict == Verdict.PASS and result.counts["undefined"] > 0
    assert result.undefined_example == {"x": 0, "y": 0}


@pytest.mark.parametrize("seed", range(3))
def test_a_wrong_far_tail_is_found_although_the_bound_is_tight_near_1(seed):
    @claim("chernoff", n=integers(1, None), p=reals(0, 1), delta=reals(0, None))
    def check_chernoff(rng, size, n, p, delta):
        return P(rng.binomial(n, p, size) >= (1 + delta) * n * p) <= np.exp(-(delta**2) * n * p / 3)

    result = check(check_chernoff, seed=seed)
    n, p, delta = (result.witness[name] for name in ("n", "p", "delta"))
    assert result.verdict == Verdict.FAIL
    assert stats.binom.sf(math.ceil((1 + delta) * n * p) - 1, n, p) > math.exp(-(delta**2) * n * p / 3)


def test_a_claim_with_slack_takes_fewer_evaluations_than_a_tight_one():
    def audit_cauchy_schwarz(factor):
        @claim("cauchy-schwarz", x=vectors(3, -1, 1), y=vectors(3, -1, 1))
        def check_cauchy_schwarz(x, y):
            return always((x @ y) ** 2) <= factor * (x @ x) * (y @ y)

        return check(check_cauchy_schwarz)

    loose, tight = audit_cauchy_schwarz(2), audit_cauchy_schwarz(1)
    assert (loose.ratio.estimate, tight.ratio.estimate) == pytest.approx((0.5, 1), rel=1e-6)
    assert loose.evaluations < tight.evaluations / 2
