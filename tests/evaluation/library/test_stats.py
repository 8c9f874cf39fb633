"""The exact laws, against SciPy, and against identities beyond the range of floats."""

import math
from fractions import Fraction

import numpy as np
import pytest
from flint import arb, fmpq
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from lemmacheck.evaluation.exact.context import UnsupportedError
from lemmacheck.evaluation.exact.library.lookup import find_implementation
from lemmacheck.evaluation.exact.library.scipy_stats import LAWS, list_method_names
from lemmacheck.evaluation.exact.number import Exact
from lemmacheck.evaluation.exact.scalars import to_ball

POSITIVE = st.integers(5, 120).map(lambda n: n / 10)
PROBABILITY = st.integers(5, 95).map(lambda n: n / 100)
SHAPES = {
    stats.binom: st.tuples(st.integers(1, 40), PROBABILITY),
    stats.bernoulli: st.tuples(PROBABILITY),
    stats.geom: st.tuples(PROBABILITY),
    stats.nbinom: st.tuples(POSITIVE, PROBABILITY),
    stats.hypergeom: st.tuples(st.integers(20, 30), st.integers(1, 19), st.integers(1, 19)),
}
LAWS_WITHOUT_ENTROPY = (stats.poisson, stats.nbinom)
CONTINUOUS_LAWS = [law for law in LAWS if hasattr(law, "pdf")]


def get_name(law):
    return law.name


def call_implementation(function, *arguments, **options):
    return find_implementation(function)(*arguments, **options)


def test_every_registered_function_is_compared(list_registered_functions):
    methods = {getattr(law, name) for law in LAWS for name in [*list_method_names(law), "freeze"]}
    registered = {key for key in list_registered_functions("scipy_stats") if type(key) is not tuple}
    assert registered == {*LAWS, *methods, stats.entropy}


@pytest.mark.parametrize("law", LAWS, ids=get_name)
@settings(max_examples=5)
@given(data=st.data(), loc=st.integers(-2, 2), scale=st.sampled_from([0.5, 1, 2.5]), p=PROBABILITY)
def test_methods_match_floats(law, data, loc, scale, p, compare_with_floats):
    shapes = data.draw(SHAPES.get(law, st.tuples(*[POSITIVE] * law.numargs)))
    options = {"loc": loc, "scale": scale} if law in CONTINUOUS_LAWS else {"loc": loc}
    p = round(p + 1e-7, 7)  # not a value of a discrete distribution function, where floats decide by rounding
    points = loc + np.array([-np.inf, -1.5, 0.3, 1, 2, 7, np.nan])
    points = np.floor(points) if law is stats.hypergeom else points  # SciPy's cdf is NaN between integers
    arguments = {"ppf": [[0, p, 1, 2]], "isf": [[0, p, 1]], "interval": [p]}
    arguments |= {name: [] for name in ("mean", "median", "var", "std", "entropy")}
    frozen_law = law(*shapes, **options)
    for name in list_method_names(law):
        if name == "entropy" and law in LAWS_WITHOUT_ENTROPY:
            continue
        if name == "median" and law not in CONTINUOUS_LAWS and np.isclose(frozen_law.cdf(frozen_law.median()), 0.5):
            continue
        x = arguments.get(name, [points[1:] if "pdf" in name or "pmf" in name else points])
        compare_with_floats(getattr(law, name), *x, *shapes, **options)
        compare_with_floats(getattr(frozen_law, name), *x)


@pytest.mark.parametrize(
    ("method", "arguments", "options"),
    [
        (stats.norm.cdf, (), {"x": 1, "scale": [[1], [-1]], "loc": [0, 2]}),
        (stats.t.ppf, (), {"q": 0.975, "df": 10**6}),
        (stats.t.ppf, (1e-11, 10**6), {}),
        (stats.gamma.ppf, (0.2, 3 * 10**6), {}),
        (stats.t.sf, (30, 10**6), {}),
        (stats.chi2.isf, (1e-12, 10**5), {}),
        (stats.chi2.pdf, (0, [1, 2, 3]), {}),
        (stats.beta.pdf, ([0, 1], 1, 2), {}),
        (stats.beta.ppf, (0.05, 1, 10**6), {}),
        (stats.binom.sf, (5500, 10**4, 0.5), {}),
        (stats.binom.ppf, (0.999, 10**5, 0.01), {}),
        (stats.binom.pmf, ([0, 3], 3, [[0], [1], [2]]), {}),
        (stats.binom.cdf, (1, 3, [0, 1]), {}),
        (stats.poisson.pmf, ([0, 1], 0), {}),
        (stats.poisson.sf, ([0, 150], [0, 3]), {}),
        (stats.entropy, ([[1, 0], [2, 3]],), {"base": 2, "axis": 1}),
        (stats.entropy, ([[1, 0], [2, 3]], [[0.5], [0.25]]), {"keepdims": True}),
        (stats.entropy, ([1, 1], [1, 0]), {}),
    ],
)
def test_special_arguments_match_floats(method, arguments, options, compare_with_floats):
    compare_with_floats(method, *arguments, **options, tolerances=(1e-8, 0))


@pytest.mark.parametrize("law", CONTINUOUS_LAWS, ids=get_name)
@pytest.mark.parametrize("probability", [Fraction(3, 10), Fraction(1, 10**1000)], ids=["central", "far"])
def test_a_quantile_encloses_its_tail_probability(law, probability, exact_context):
    frozen_law = call_implementation(law, *[2.5, 4][: law.numargs])
    # A quantile next to a finite nonzero end of the support has only absolute accuracy.
    quantile, tail = ("ppf", "cdf") if law is stats.beta else ("isf", "sf")
    x = call_implementation(getattr(frozen_law, quantile), probability)
    ratio = to_ball((call_implementation(getattr(frozen_law, tail), x) / probability).value)
    assert ratio.contains(1)
    assert ratio.rad() < 1e-25
    assert not exact_context.has_assumption


def test_far_tails_keep_relative_accuracy(exact_context):
    density = (-(arb(1000) ** 2) / 2).exp() / (2 * arb.pi()).sqrt()
    assert density * 1000 / (1000**2 + 1) < call_implementation(stats.norm.sf, 1000).value < density / 1000
    assert call_implementation(stats.norm.sf, 10**9).value.rel_accuracy_bits() > 96
    assert -density / 1000 < call_implementation(stats.norm.logcdf, 1000).value < -density / 1001
    assert abs(call_implementation(stats.chi2.sf, 10**6, 2).value / arb(-500000).exp() - 1) < 1e-40
    assert abs(to_ball(call_implementation(stats.binom.sf, 4999, 5000, 0.1).value) * 10**5000 - 1) < 1e-40
    central_mass = call_implementation(stats.binom.pmf, 10**1000, 2 * 10**1000, 0.5).value
    assert abs(central_mass * (arb.pi() * 10**1000).sqrt() - 1) < 1e-40


def test_rational_probabilities_are_exact(exact_context):
    assert call_implementation(stats.binom.pmf, 0, 2000, 0.5).value == fmpq(1, 2**2000)
    assert call_implementation(stats.binom.cdf, 10, 21, 0.5).value == fmpq(1, 2)
    assert call_implementation(stats.binom.ppf, 0.5, 21, 0.5).value == 10
    assert call_implementation(stats.hypergeom.sf, 4, 20, 5, 5).value == fmpq(1, math.comb(20, 5))
    assert not exact_context.has_assumption


def test_a_law_can_be_frozen_with_exact_parameters(exact_context):
    frozen_law = call_implementation(stats.norm, 0, scale=Exact(arb(2).sqrt()))
    assert call_implementation(frozen_law.cdf, 2).value.overlaps((1 + arb(1).erf()) / 2)
    assert not exact_context.has_float_input


def test_other_laws_and_methods_have_no_implementation():
    assert not any(
        map(find_implementation, [stats.gumbel_r.cdf, stats.gumbel_r().cdf, stats.norm.rvs, stats.norm().rvs])
    )


@pytest.mark.parametrize("law", LAWS_WITHOUT_ENTROPY, ids=get_name)
def test_an_entropy_without_a_closed_form_is_refused(law, call_exactly):
    with pytest.raises(UnsupportedError):
        call_exactly(law.entropy, *[0.5] * law.numargs)
