"""Whether a constant exists, on claims whose answer is known in closed form."""

import math

import numpy as np
import pytest
from scipy import special

from lemmacheck import E, P, always, assume, check, claim
from lemmacheck.domains import choice, constant, integers, reals, vectors
from lemmacheck.result import Guarantee, Verdict

N, SMALL = integers(1, None), constant(small=True)
DELTA, UNIT, NEAR_ZERO = reals(0, 0.5, exclude_min=True), reals(0, 1), reals(0, 1, exclude_min=True)


def make_claim(function, **domains):
    return claim("constant", **{"C": constant()} | domains)(function)


def assume_premise(premise, relation):
    assume(premise)
    return relation


def estimate_distance(rng, size, n):
    return E(np.abs(2 * rng.binomial(n, 0.5, size) - n), within=(0, n))


def estimate_maximum(rng, size, n):
    return E(rng.standard_normal((size, n)).max(axis=1))


BOUNDED = {
    "compound interest": (make_claim(lambda n, C: always((1 + 1 / n) ** n) <= C, n=N), math.e),
    "Basel": (make_claim(lambda n, C: always(np.sum(1 / np.arange(1.0, n + 1) ** 2)) <= C, n=N), math.pi**2 / 6),
    "a long, bounded increase": (make_claim(lambda n, C: always(min(n, 1e5)) <= C, n=N), 1e5),
    "a large lower bound": (make_claim(lambda n, C: always(1 - 50 / n) <= C, n=integers(100, None)), 1),
    "in a premise": (make_claim(lambda n, C: assume_premise(n >= C, always(10 * np.log(n)) <= n), n=N), 35),
    "a moving optimum": (make_claim(lambda n, x, C: always(n * x * np.exp(-n * x)) <= C, n=N, x=UNIT), 1 / math.e),
    "a remainder": (make_claim(lambda x, C: always(np.cos(x)) <= 1 - x * x / 2 + C * x**4, x=NEAR_ZERO), 1 / 24),
    "an inclusive bound": (
        make_claim(lambda x, C: always(abs(np.log1p(x) - x + x * x / 2)) <= C * x**3, x=UNIT),
        1 / 3,
    ),
    "a small constant": (make_claim(lambda x, C: always(np.sin(x)) >= C * x, x=NEAR_ZERO, C=SMALL), math.sin(1)),
    "an unnecessary constant": (make_claim(lambda n, C: always(np.log(n)) <= n + C, n=N), 0),
    "random walk": (make_claim(lambda rng, size, n, C: estimate_distance(rng, size, n) <= C * np.sqrt(n), n=N), 1),
    "norms": (
        make_claim(lambda n, x, C: always(np.abs(x).sum()) <= C * np.sqrt(n * x @ x), n=N, x=vectors("n", -1, 1)),
        1,
    ),
}


@pytest.mark.parametrize("name", BOUNDED)
def test_the_minimum_constant_is_found(name):
    tested_claim, min_constant = BOUNDED[name]
    result = check(tested_claim, effort="quick")
    assert result.verdict == Verdict.PASS
    assert result.constants["C"].estimate == pytest.approx(min_constant, rel=5e-3)


GROWING = {
    "log n": make_claim(lambda n, C: always(np.log(n)) <= C, n=N),
    "(log n)^0.5": make_claim(lambda n, C: always(math.sqrt(math.log(n))) <= C, n=N),
    "n^0.01": make_claim(lambda n, C: always(n**0.51) <= C * n**0.5, n=N),
    "n^0.12": make_claim(lambda rng, size, n, C: estimate_distance(rng, size, n) <= C * n**0.38, n=N),
    "log log n": make_claim(lambda n, C: always(np.log(np.log(n))) <= C, n=integers(3, None)),
    "any power of n": make_claim(lambda n, C: always(1.1**n) <= C, n=N),
    "like n": make_claim(lambda n, C: assume_premise(n >= C, always(np.log(n)) <= 10), n=N),
    "n^0.5": make_claim(lambda x, C: always(np.abs(x).sum()) <= C * np.linalg.norm(x), n=N, x=vectors("n", -1, 1)),
    "(1/x)^0.5": make_claim(lambda x, C: always(np.sqrt(x)) <= C * x, x=UNIT),
    "1/x": make_claim(lambda x, C: always(np.cos(x)) <= 1 - x * x / 2 + C * x**5, x=NEAR_ZERO),
    "log(1/(1 - r))": make_claim(lambda r, C: always(-np.log1p(-r)) <= C * (1 + r), r=reals(0, 1, exclude_max=True)),
    "|x|^2": make_claim(lambda x, C: always(np.sum(x**4)) <= C * np.sum(x**2), x=vectors(3)),
    "like t": make_claim(lambda t, C: always(special.ndtr(-t)) >= C * np.exp(-t * t / 2), t=reals(0, None), C=SMALL),
    "like log n": make_claim(
        lambda n, large, C: always(1e3 if large else np.log(n)) <= C, n=N, large=choice(True, False)
    ),
    "1/lam": make_claim(
        lambda rng, size, lam, C: E((rng.poisson(lam, size) - lam) ** 4) <= C * lam**2, lam=reals(0, None, True)
    ),
    "(log n)^0.": make_claim(lambda rng, size, n, C: estimate_maximum(rng, size, n) <= C, n=N, cost=lambda n: n),
    "(log(1/delta))^0.": make_claim(
        lambda rng, size, delta, C: P(rng.exponential(size=size) >= C * np.sqrt(-np.log(delta))) <= delta, delta=DELTA
    ),
}


@pytest.mark.parametrize("growth_rate", GROWING)
def test_a_missing_factor_fails_with_its_growth_rate(growth_rate):
    result = check(GROWING[growth_rate], effort="quick")
    assert (result.verdict, result.guarantee) == (Verdict.FAIL, Guarantee.TREND)
    assert growth_rate in result.reason


def check_no_success(rng, size, n, C):
    assume(n >= C)
    return P((rng.random((size, n)) < 0.002).sum(axis=1) == 0) <= 0.01


def check_too_few_successes(rng, size, n, C):
    assume(n >= C)
    return P(rng.binomial(n, 0.004, size) < 0.002 * n) <= 1 / (n + 1)  # true from n = 10,000 or so, by Chernoff


# In each, the minimum constant increases over the whole range of a short parameter sweep.
SLOWLY_CONVERGING = {
    "Mills' ratio": make_claim(
        lambda t, C: always(special.ndtr(-t)) >= C * np.exp(-t * t / 2) / (1 + t), t=reals(0, None), C=SMALL
    ),
    "a Gaussian tail": make_claim(
        lambda rng, size, t, C: P(np.abs(rng.standard_normal(size)) >= t) <= 2 * np.exp(-C * t * t),
        t=reals(0, None),
        C=SMALL,
    ),
    "a Gaussian quantile": make_claim(
        lambda rng, size, delta, C: P(rng.standard_normal(size) >= C * np.sqrt(-np.log(delta))) <= delta, delta=DELTA
    ),
    "a Gaussian maximum": make_claim(
        lambda rng, size, n, C: estimate_maximum(rng, size, n) <= C * np.sqrt(np.log(2 * n)), n=N
    ),
    "a bounded variable": make_claim(
        lambda rng, size, t, C: P(rng.choice([0, 300], size) >= t) <= C / t**2, t=reals(1, None)
    ),
    "a rare success": make_claim(check_no_success, n=N, cost=lambda n: 4 * n),
    "a violation that vanishes at large n": make_claim(check_too_few_successes, n=N, cost=lambda n: 60 * n),
}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", SLOWLY_CONVERGING)
def test_slow_convergence_is_not_a_missing_factor(name, seed):
    assert check(SLOWLY_CONVERGING[name], effort="quick", seed=seed).verdict in (Verdict.PASS, Verdict.INCONCLUSIVE)


def test_a_point_where_no_constant_satisfies_the_relation_is_the_witness():
    result = check(make_claim(lambda x, C: always(1.0) <= C * x, x=UNIT), effort="quick")
    assert (result.verdict, result.witness["x"]) == (Verdict.FAIL, 0)


def test_a_constant_may_depend_on_the_parameters_in_depends_on():
    def check_geometric(n, p, C):
        return always(n * p**n) <= C

    domains = {"n": N, "p": reals(0, 1, exclude_max=True)}
    assert check(make_claim(check_geometric, **domains), effort="quick").verdict == Verdict.FAIL
    assert (
        check(make_claim(check_geometric, **domains, C=constant(depends_on=["p"])), effort="quick").verdict
        == Verdict.PASS
    )


def test_several_constants_have_one_constant_scale():
    tested_claim = make_claim(lambda x, C, c: always(c * x) <= C / 9, x=reals(0, 4), c=SMALL)
    result = check(tested_claim, effort="quick")
    assert [result.constants[name].estimate for name in "Cc"] == pytest.approx([6, 1 / 6])
    assert "joint" in result.reason
    assert "would not have been seen in x" in result.reason


def test_two_unbounded_sizes_are_not_both_large_at_one_point():
    sizes = []

    def check_largest_mean(rng, size, n, d, C):
        sizes.append(n * d)
        assert n * d < 1e7
        return E(np.abs(rng.standard_normal((size, n, d)).mean(axis=1)).max(axis=1)) <= C / np.sqrt(n)

    result = check(make_claim(check_largest_mean, n=N, d=N), effort="quick")
    assert "log d" in result.reason
    assert max(sizes) > 1000
