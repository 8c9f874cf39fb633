"""The shared systems, and the exact formulas that replace sampling."""

import numpy as np
import pytest
from scipy import integrate, stats
from scipy.linalg import solve_discrete_lyapunov

import nlds
from checks import _systems
from checks._empirical import sample_paths
from checks._linear import compute_linear_moments
from checks._noise_expectations import compute_mgf_minus_one, enumerate_noise_sequences
from checks._regular import RegularSystem

FAMILIES = _systems.MATRICES.options


@pytest.mark.parametrize("matrix", FAMILIES)
@pytest.mark.parametrize("d", [1, 2, 5])
def test_a_family_gives_a_deterministic_matrix_of_the_requested_norm(matrix, d):
    assert np.linalg.norm(matrix(d, 0.7), 2) == pytest.approx(0.7)
    np.testing.assert_array_equal(matrix(d, 0.7), matrix(d, 0.7))


@pytest.mark.parametrize("matrix", FAMILIES)
@pytest.mark.parametrize("link", _systems.LINKS.options)
def test_regular_systems_meet_assumption_4(matrix, link):
    rng, system = np.random.default_rng(0), RegularSystem(3, 0.8, matrix, link, nlds.gaussian(), 4)
    eta = rng.normal(size=(200, 20, 3))
    first, second = (system.drive(eta, 5 * rng.normal(size=(200, 3))) for _ in range(2))
    distances = np.linalg.norm(first - second, axis=2)
    assert np.all(distances <= 4 * 0.8 ** np.arange(21) * distances[:, :1])


def test_a_regular_system_may_have_a_norm_above_1():
    system = RegularSystem(2, 0.8, _systems.rotation, nlds.relu(), nlds.gaussian(), 4)
    assert system.rho == pytest.approx(3.2)
    assert 4 * 0.8 ** system.burn_in() <= 1e-9


def test_linear_moments_match_a_sum_over_every_noise_sequence():
    # This matrix is nilpotent, so the process is exactly stationary after three steps.
    A, noise, x = np.array([[0, 0.7, -0.2], [0, 0, 0.5], [0, 0, 0]]), nlds.rademacher(2), np.array([1, -2, 0.5])
    eta, probabilities = enumerate_noise_sequences(noise, 4, 3)
    X, moments = nlds.System(A, nlds.identity(), noise).drive(eta), compute_linear_moments(A, noise)
    assert moments.compute_cross_moment(x, 0) == pytest.approx(probabilities @ (X[:, 3] @ x) ** 4)
    assert moments.compute_cross_moment(x, 1) == pytest.approx(probabilities @ ((X[:, 3] @ x) * (X[:, 4] @ x)) ** 2)
    assert moments.compute_quadratic_product(np.eye(3), np.eye(3)) == pytest.approx(
        probabilities @ np.sum(X[:, 3] ** 2, axis=1) ** 2
    )


def test_linear_second_moment_solves_the_lyapunov_equation():
    A = _systems.random(4, 0.99)
    np.testing.assert_allclose(compute_linear_moments(A, nlds.uniform(3)).G, solve_discrete_lyapunov(A, 9 * np.eye(4)))


@pytest.mark.parametrize("lam", [-3, 1e-12, 0.06])
@pytest.mark.parametrize(
    ("noise", "distribution"),
    [(nlds.gaussian(2), stats.norm(0, 2)), (nlds.uniform(2), stats.uniform(-(12**0.5), 48**0.5))],
)
def test_square_mgf_matches_quadrature(noise, distribution, lam):
    limits = np.clip(distribution.support(), -40, 40)
    expected = integrate.quad(lambda y: np.expm1(lam * y * y) * distribution.pdf(y), *limits, epsabs=0)[0]
    assert compute_mgf_minus_one(noise, lam) == pytest.approx(expected, rel=1e-8, abs=0)


def test_square_mgf_of_spikes():
    assert compute_mgf_minus_one(nlds.spikes(0.01), 0.02) == pytest.approx(0.01 * np.expm1(2))


def test_empirical_matrices_match_an_explicit_loop():
    paths = sample_paths(
        nlds.System(_systems.random(2, 0.5), nlds.relu(), nlds.gaussian()), np.random.default_rng(0), 3, 9
    )
    X, eta = paths.X[1], paths.eta[1]
    G, N = sum(np.outer(X[t], X[t]) for t in range(9)) / 9, sum(eta[t, 0] * X[t] for t in range(9)) / 9
    assert paths.compute_whitened_noise(paths.G)[1, 0] == pytest.approx(N @ np.linalg.inv(G) @ N)
    assert paths.radius[1] == pytest.approx(max(x @ x for x in X))
