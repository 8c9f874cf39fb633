import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from statsmodels.tsa.api import VAR

import nlds
from benchmarks.peers import numpy_batched

LEAKY, SMOOTH = nlds.leaky_relu(0.3), nlds.smooth(0.3)
SHAPES = [
    (1, 64, SMOOTH),
    (2, 9, LEAKY),
    (3, 101, nlds.identity()),
    (5, 203, LEAKY),
    (5, 512, LEAKY),
    (7, 777, SMOOTH),
    (8, 40, nlds.relu()),
    (9, 97, SMOOTH),
    (35, 150, LEAKY),
    (35, 150, nlds.identity()),
]


@pytest.mark.parametrize(("d", "T", "link"), SHAPES, ids=repr)
def test_iterates_match_numpy(d, T, link, make_system, seeded_rng):
    X = make_system(d, link).simulate(seeded_rng, 5, T)
    np.testing.assert_allclose(
        nlds.quasi_newton(X, link, 0.2, 6), numpy_batched.run_descent(X, link, 0.2, 6, True), atol=1e-11
    )
    np.testing.assert_allclose(
        nlds.glmtron(X, link, 0.05, 6), numpy_batched.run_descent(X, link, 0.05, 6, False), atol=1e-11
    )


@settings(derandomize=True, deadline=None, database=None, max_examples=60)
@given(st.sampled_from([2, 5, 9, 15, 16, 17, 33]), st.integers(1, 600))
def test_sizes_that_are_not_multiples_of_the_vector_width(d, T):
    X = np.random.default_rng(T).normal(size=(2, T + 1, d))
    np.testing.assert_allclose(
        nlds.glmtron(X, LEAKY, 0.01, 3), numpy_batched.run_descent(X, LEAKY, 0.01, 3, False), atol=1e-13
    )


def test_quasi_newton_with_the_identity_link_is_the_var_fit(make_system, seeded_rng):
    path = make_system(3, nlds.identity()).simulate(seeded_rng, 1, 500)[0]
    fitted = VAR(path).fit(1, trend="n").coefs[0]
    np.testing.assert_allclose(nlds.quasi_newton(path, nlds.identity()), fitted, atol=1e-10)


@pytest.mark.parametrize("d", [5, 35])
def test_by_default_quasi_newton_runs_until_the_gradient_vanishes(d, make_system, seeded_rng):
    X = make_system(d).simulate(seeded_rng, 3, 400)
    A = nlds.quasi_newton(X, LEAKY)
    assert np.abs((LEAKY(X[:, :-1] @ A.mT) - X[:, 1:]).mT @ X[:, :-1] / 400).max() < 1e-9


def test_a_singular_gram_gives_zero_for_that_replicate_only(make_system, seeded_rng):
    X = make_system(2).simulate(seeded_rng, 3, 50)
    X[0, :, 1], X[1] = 0.3 * X[0, :, 0], 0
    assert nlds.quasi_newton(X, LEAKY).any(axis=(1, 2)).tolist() == [False, False, True]
    assert not nlds.quasi_newton(make_system(5).simulate(seeded_rng, 500, 4, "stationary"), LEAKY).any()


@pytest.mark.parametrize("d", [2, 3, 6, 12])
def test_paths_in_a_subspace_are_singular_despite_rounding(d, seeded_rng):
    X = seeded_rng.normal(size=(2000, 3 * d, d - 1)) @ seeded_rng.normal(size=(2000, d - 1, d))
    assert not nlds.quasi_newton(X, nlds.identity()).any()


def test_badly_scaled_coordinates_are_not_singular(make_system, seeded_rng):
    X, scales = make_system(2, nlds.identity()).simulate(seeded_rng, 3, 50), np.array([1e-9, 1e9])
    expected = scales[:, None] * nlds.quasi_newton(X, nlds.identity()) / scales
    np.testing.assert_allclose(nlds.quasi_newton(X * scales, nlds.identity()), expected, rtol=1e-7)


def test_quasi_newton_does_not_depend_on_the_scale(make_system, seeded_rng):
    X = make_system(2).simulate(seeded_rng, 3, 50)
    np.testing.assert_allclose(nlds.quasi_newton(1e-100 * X, LEAKY), nlds.quasi_newton(X, LEAKY), atol=1e-9)


def test_zero_replicates_give_an_empty_array():
    assert nlds.quasi_newton(np.zeros((0, 9, 2)), LEAKY).shape == (0, 2, 2)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((np.zeros(5), LEAKY), "X must have shape"),
        ((np.zeros((1, 2)), LEAKY), "T ≥ 1"),
        ((np.zeros((2, 4097)), LEAKY), "d ≤ 4096"),
        ((np.broadcast_to(0.0, (100, 2, 4096)), LEAKY), "exceeds the limit"),
        ((np.full((5, 2), np.nan), LEAKY), "X must be finite"),
        ((np.full((5, 2), 1e200), LEAKY), "overflow"),
        ((np.zeros((5, 2)), LEAKY, 0), "step_size"),
        ((np.zeros((5, 2)), LEAKY, 0.1, 10**15), "exceeds the limit"),
    ],
)
def test_invalid_input_raises_an_error_that_names_it(arguments, message):
    with pytest.raises(ValueError, match=message):
        nlds.quasi_newton(*arguments)
