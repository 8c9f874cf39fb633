"""The exact special functions, against SciPy, and against closed forms beyond the range of floats."""

import itertools
import math
from fractions import Fraction

import numpy as np
import pytest
from flint import arb, fmpq
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import special

from lemmacheck.evaluation.exact.context import UnsupportedError, use_exact_context
from lemmacheck.evaluation.exact.library.lookup import find_implementation
from lemmacheck.evaluation.exact.scalars import to_ball

HUGE = 10**1000
# The strategy for each letter of a signature. The offset avoids the poles at integers.
STRATEGIES = {
    "r": st.integers(-800, 800).map(lambda n: round(n / 100 + 0.003, 3)),
    "x": st.integers(1, 3000).map(lambda n: n / 100) | st.integers(1, 30),
    "p": st.integers(1, 999).map(lambda n: n / 1000),
    "n": st.integers(0, 12),
}
SIGNATURES = {
    getattr(special, name): signature
    for signature, names in {
        "r": "gamma rgamma gammaln digamma erf erfc erfcx erfi ndtr log_ndtr expit log_expit softplus exprel expm1 expi"
        " j0 j1 i0 i1 i0e i1e zeta lambertw factorial",
        "x": "loggamma log1p entr exp1 y0 y1 k0 k1 k0e k1e",
        "p": "erfinv erfcinv ndtri logit",
        "n": "factorial2",
        "rr": "binom poch huber pseudo_huber jv yv iv kv ive kve",
        "xx": "beta betaln xlogy xlog1py rel_entr kl_div gammainc gammaincc comb perm",
        "xp": "gammaincinv gammainccinv",
        "xxp": "betainc betaincc betaincinv",
        "nx": "polygamma expn",
        "nr": "eval_chebyt eval_hermite eval_hermitenorm eval_laguerre eval_legendre",
    }.items()
    for name in names.split()
} | dict.fromkeys([math.gamma, math.lgamma, math.erf, math.erfc], "r")
AXIS_FUNCTIONS = [special.softmax, special.log_softmax, special.logsumexp]


def get_name(function):
    return function.__name__


def test_every_registered_function_is_compared(list_registered_functions):
    assert list_registered_functions("scipy_special", "math_special") == {*SIGNATURES, *AXIS_FUNCTIONS}


@pytest.mark.parametrize("function", SIGNATURES, ids=get_name)
@settings(max_examples=15)
@given(data=st.data())
def test_results_match_floats(function, data, compare_with_floats):
    arguments = [data.draw(STRATEGIES[letter]) for letter in SIGNATURES[function]]
    compare_with_floats(function, *arguments, tolerances=(1e-8, 1e-300))


@pytest.mark.parametrize("function", [f for f in SIGNATURES if f not in vars(math).values()], ids=get_name)
def test_boundary_arguments_match_floats_or_are_refused(function, compare_with_floats):
    for arguments in itertools.product([-2, -1, 0, 0.5, 1, 2, math.inf], repeat=len(SIGNATURES[function])):
        with use_exact_context(192, 10**6) as context:
            try:
                result = find_implementation(function)(*arguments)
            except UnsupportedError, ValueError:
                continue
            if (
                context.has_lost_precision
                or context.has_undefined_operation
                or (math.inf in arguments and result != result)
            ):
                continue
        with np.errstate(all="ignore"):
            expected = function(*arguments)
        if math.inf not in arguments or not np.isnan(expected):
            compare_with_floats(function, *arguments)


@pytest.mark.parametrize("function", SIGNATURES, ids=get_name)
def test_huge_arguments_finish_or_are_refused(function):
    for arguments in itertools.product([HUGE, -HUGE, Fraction(1, HUGE), 3], repeat=len(SIGNATURES[function])):
        with use_exact_context(192, 10**4) as context:
            try:
                result = find_implementation(function)(*arguments).value
            except UnsupportedError, ValueError:
                continue
            assert type(result) is not float or context.has_lost_precision or context.has_undefined_operation


@pytest.mark.parametrize("function", AXIS_FUNCTIONS, ids=get_name)
@pytest.mark.parametrize("axis", [None, 0, -1, (0, 1)])
@settings(max_examples=3)
@given(entries=st.lists(STRATEGIES["r"], min_size=5, max_size=5))
def test_functions_along_axes_match_floats(function, axis, entries, compare_with_floats):
    compare_with_floats(function, np.reshape([*entries, -np.inf], (2, 3)), axis=axis)


@pytest.mark.parametrize(
    ("function", "arguments", "options"),
    [
        (special.logsumexp, ([[1, 2], [900, 4]],), {"b": [0, 0.5], "axis": 1, "keepdims": True}),
        (special.logsumexp, (3,), {}),
        (special.comb, (30, 12), {"exact": True}),
        (special.comb, (np.arange(4)[:, None], np.arange(5)), {"repetition": True}),
        (special.perm, (12, 5), {"exact": True}),
        (special.factorial, (np.arange(-1, 9),), {"exact": True}),
        (special.factorial2, (9,), {"exact": True}),
        (special.zeta, ([2, 3.5], 0.25), {}),
        (special.lambertw, (-0.2,), {"k": -1}),
        *((function, (0.3 - 2j,), {}) for function in (special.gamma, special.loggamma, special.erfcx, special.zeta)),
    ],
)
def test_options_match_floats(function, arguments, options, compare_with_floats):
    compare_with_floats(function, *arguments, **options)


@pytest.mark.parametrize("deviation", [-30, -3, 0, 3, 30])
@pytest.mark.parametrize("size", [2000, 10**5 + 0.5])
def test_incomplete_functions_are_accurate_at_large_parameters(size, deviation, compare_with_floats):
    for function in (special.gammainc, special.gammaincc):
        compare_with_floats(function, size, round(size + deviation * size**0.5), tolerances=(1e-8, 0))
    for function, b in itertools.product((special.betainc, special.betaincc), (size, 1000)):
        mean = size / (size + b)
        x = round(mean + deviation * (mean * (1 - mean) / (size + b)) ** 0.5, 8)
        compare_with_floats(function, size, b, x, tolerances=(1e-8, 1e-300))


def test_counts_are_exact(call_exactly):
    assert call_exactly(special.factorial, 100).value == math.factorial(100)
    assert call_exactly(special.factorial, 5000, exact=True) == math.factorial(5000)
    assert call_exactly(special.comb, HUGE, 2).value == math.comb(HUGE, 2)
    assert call_exactly(special.beta, 3, 4).value == fmpq(1, 60)
    assert call_exactly(special.betainc, 2, 1, 0.1).value == fmpq(1, 100)


def test_huge_arguments_follow_asymptotic_formulas(exact_context):
    def compute_ratio(function, *arguments, expected):
        return to_ball(find_implementation(function)(*arguments).value) / expected

    n = arb(HUGE)
    ratios = [
        compute_ratio(special.gammaln, HUGE, expected=n * (n.log() - 1)),
        compute_ratio(special.poch, HUGE, 0.5, expected=n.sqrt()),
        compute_ratio(special.comb, 2 * HUGE, HUGE, expected=arb((1, 2 * HUGE)) / (arb.pi() * n).sqrt()),
        compute_ratio(special.log_ndtr, -HUGE, expected=-n * n / 2),
        compute_ratio(special.erfcx, HUGE, expected=1 / (n * arb.pi().sqrt())),
        compute_ratio(special.logsumexp, [HUGE, 0], expected=n),
        compute_ratio(special.factorial2, 20001, expected=math.prod(range(20001, 0, -2))),
    ]
    assert [ratio for ratio in ratios if not abs(ratio - 1) < 1e-25] == []
    assert not exact_context.has_lost_precision


def test_a_pole_is_an_undefined_operation(exact_context):
    assert find_implementation(special.gamma)(0).value == math.inf
    assert exact_context.has_undefined_operation
