"""The exact polynomials, against NumPy, and against known roots."""

import numpy as np
import pytest
from flint import acb, arb, fmpq
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy import polynomial

from lemmacheck.evaluation.exact.conversion import to_exact
from lemmacheck.evaluation.exact.library.lookup import find_implementation
from lemmacheck.evaluation.exact.number import Exact
from lemmacheck.evaluation.exact.scalars import to_ball

SERIES_FUNCTIONS = [
    polynomial.polynomial.polyval,
    polynomial.chebyshev.chebval,
    polynomial.hermite.hermval,
    polynomial.hermite_e.hermeval,
    polynomial.laguerre.lagval,
    polynomial.legendre.legval,
]
# The arguments of each function, from coefficients p and a matrix x of 3 rows and columns.
ARGUMENTS = {
    np.roots: lambda p, x: [(p,), ([0, *p, 0, 0],), ([0, 0],)],
    np.poly: lambda p, x: [(p,), (x,), ([1 + 2j, 1 - 2j],), ([0, *p],)],
    np.polyval: lambda p, x: [(p, x), (p, 2), ([1, 2], 3), ([1, 2], np.arange(3))],
    np.polyder: lambda p, x: [(p,), (p, 2), ([3, 2, 1],)],
    np.polyint: lambda p, x: [(p,), (p, 2, [1, 2]), ([3, 2, 1], 2, 5)],
    **dict.fromkeys([np.polymul, np.polyadd, np.polysub], lambda p, x: [(p, x[0]), ([0, 1, 2], [3]), (p, 2)]),
    np.polyfit: lambda p, x: [(x.ravel(), x.T.ravel(), 3), (x[0], x, 1)],
    polynomial.polynomial.polyroots: lambda p, x: [(np.poly(np.arange(len(p)) + p.real / 9)[::-1],)],
    **dict.fromkeys(SERIES_FUNCTIONS, lambda p, x: [(x, p), (2, [1, 2, 3]), (p, x), (x[0], x, False)]),
}


def test_every_registered_function_is_compared(list_registered_functions):
    assert list_registered_functions("polynomials", "polynomial_series") == ARGUMENTS.keys()


@pytest.mark.parametrize("kind", ["rational", "ball", "complex"])
@pytest.mark.parametrize("function", ARGUMENTS, ids=lambda function: function.__name__)
@settings(max_examples=5)
@given(seed=st.integers(0, 2**32), size=st.integers(1, 6))
def test_results_match_floats(function, kind, seed, size, compare_with_floats):
    rng = np.random.default_rng(seed)
    p, x = rng.normal(size=size), rng.normal(size=(3, 3))
    p, x = {"rational": (p.round(5), x.round(5)), "ball": (p, x), "complex": (p + 1j * p[::-1], x + 1j * x.T)}[kind]
    for arguments in ARGUMENTS[function](p, x):
        compare_with_floats(function, *arguments)


@pytest.mark.filterwarnings("ignore::numpy.exceptions.RankWarning")
def test_a_weighted_fit_with_repeated_points_matches_floats(compare_with_floats):
    compare_with_floats(np.polyfit, [1, 1, 2], [3, 4, 5], 2, w=[1, 2, 3])


def test_multiple_rational_roots_are_exact(exact_context):
    roots = find_implementation(np.roots)(find_implementation(np.poly)([0.1] * 5 + [2]))
    assert sorted(root.value for root in roots) == [fmpq(1, 10)] * 5 + [2]
    assert not exact_context.has_assumption


@pytest.mark.parametrize("multiplicity", [1, 2, 4])
@pytest.mark.parametrize("scale", [1e-12, 1, 1e12])
@pytest.mark.parametrize("is_complex", [False, True])
def test_multiple_irrational_roots_are_enclosed(multiplicity, scale, is_complex, exact_context):
    root = Exact(acb(1, arb.pi()) if is_complex else arb.pi()) * to_exact(scale)
    roots = find_implementation(np.roots)(find_implementation(np.poly)([root] * multiplicity + [-1, 0]))
    enclosures = [to_ball((x / root).value) for x in roots if to_ball((x - root).value).contains(0)]
    assert len(enclosures) == multiplicity
    assert all(enclosure.rad() < 1e-11 for enclosure in enclosures)
    assert exact_context.has_assumption == (multiplicity > 1 and not is_complex)


def test_roots_that_differ_beyond_the_isolation_precision_are_enclosed(exact_context):
    # The roots are 10**1000 +- sqrt(2).
    roots = find_implementation(np.roots)([1, -2 * 10**1000, 10**2000 - 2])
    assert all(root.value.contains(10**1000 + 1) and root.value.rel_accuracy_bits() > 80 for root in roots)
    assert len(roots) == 2
