"""The objects of Section C, against explicit loops in the paper's own indices."""

from functools import reduce

import numpy as np
import pytest

import nlds
from checks import _replay_config, _systems
from checks._replay import ReplayRun, compute_operator_norm, split_buffers

N, B, GAP, D, GAMMA = 3, 4, 2, 3, 0.01
S = B + GAP


@pytest.fixture(params=[nlds.identity(), nlds.smooth(0.3), nlds.leaky_relu(0.2)], ids=repr)
def true_system(request):
    return nlds.System(_systems.random(D, 0.8), request.param, nlds.gaussian())


@pytest.fixture
def coupled_process(true_system):
    return true_system.coupled(np.random.default_rng(0), 2, N, B, GAP)


@pytest.fixture
def replay_run(true_system, coupled_process):
    return ReplayRun(
        coupled_process.restarted, B, true_system.A[0], true_system.link, GAMMA, np.array([0.5, -1.0, 0.2])
    )


def multiply_all(factors):
    return reduce(np.matmul, factors, np.eye(D))


def test_every_object_agrees_with_its_definition(true_system, coupled_process, replay_run):
    X, eta = coupled_process.restarted[1], coupled_process.noise[1].reshape(N, S, D)
    a, P = replay_run.start, {}
    for t in range(N):
        for i in range(B):
            x = X[t, S - 1 - i]
            slope = (true_system.link(a @ x) - true_system.link(replay_run.truth @ x)) / ((a - replay_run.truth) @ x)
            P[t, i] = np.eye(D) - 2 * GAMMA * slope * np.outer(x, x)
            a = a - 2 * GAMMA * (true_system.link(a @ x) - X[t, S - i, 0]) * x

    def H(t, i=0):
        return multiply_all(P[t, s] for s in range(i, B))

    terms = np.array(
        [
            2 * GAMMA * eta[t, S - 1 - j, 0] * X[t, S - 1 - j] @ H(t, j + 1) @ multiply_all(map(H, range(t + 1, N)))
            for t in range(N)
            for j in range(B)
        ]
    )
    full_product, x = multiply_all(map(H, range(N))), np.array([1.0, 2.0, 3.0])
    np.testing.assert_allclose(replay_run.iterates[1, -1], a)
    np.testing.assert_allclose(replay_run.compute_products()[1, 0], full_product)
    np.testing.assert_allclose(replay_run.compute_products(B)[1, 1], H(0, 1))
    np.testing.assert_allclose(replay_run.bias[1, -1], (replay_run.start - replay_run.truth) @ full_product)
    np.testing.assert_allclose(replay_run.variance[1, -1], terms.sum(axis=0))
    np.testing.assert_allclose(replay_run.diagonal_terms[1], (terms**2).sum(axis=1))
    np.testing.assert_allclose(replay_run.cross_terms[1, 2, 9], terms[2] @ terms[9])
    np.testing.assert_allclose(replay_run.apply_products(x, 1)[1], [x, x @ H(1), x @ H(1) @ H(2)])
    np.testing.assert_allclose(replay_run.compute_shrinkage(x)[1], x @ x - np.sum((x @ full_product) ** 2))
    np.testing.assert_allclose(replay_run.radius[1], (X[:, GAP:S] ** 2).sum(axis=2).max())
    np.testing.assert_allclose(compute_operator_norm(full_product), np.linalg.norm(full_product, 2))


def test_the_tail_average_of_the_iterates_is_the_estimator(true_system, coupled_process):
    replay_run = ReplayRun(split_buffers(coupled_process.path, S), B, true_system.A[0], true_system.link, GAMMA)
    estimate = nlds.sgd_rer(coupled_process.path, true_system.link, step_size=GAMMA, buffer=B, gap=GAP, burn_in=1)
    np.testing.assert_allclose(replay_run.iterates[:, 2 * B :: B].mean(axis=1), estimate[:, 0])


@pytest.mark.parametrize(("r", "j"), [(0, 0), (1, 2), (2, B - 1)])
def test_resampling_reruns_the_coupled_process_with_one_noise_vector_changed(
    true_system, coupled_process, replay_run, r, j
):
    eta, new_noise = coupled_process.noise.reshape(2, N, S, D).copy(), np.array([3.0, -4.0, 5.0])
    eta[:, r, S - 1 - j] = new_noise
    expected = true_system.drive(eta.reshape(2 * N, S, D), coupled_process.restarted[:, :, 0].reshape(2 * N, D))
    np.testing.assert_allclose(
        replay_run.resample_noise(true_system, r * B + j, new_noise).buffers, expected.reshape(2, N, S + 1, D)
    )


@pytest.mark.parametrize("rho", [0.0, 0.001, 0.1, 0.9])
@pytest.mark.parametrize("noise", [nlds.rademacher(3), nlds.spikes(0.01)], ids=repr)
def test_the_regime_meets_every_item_of_section_c4(rho, noise):
    config = _replay_config.make_config(
        _replay_config.section_c4, 2, rho, _systems.rotation, nlds.smooth(0.5), noise, 3, 2, 1.0
    )
    proxy, slack = noise.c_eta * noise.variance, 1 + 1e-12
    assert config.beta == pytest.approx(48 * proxy * np.log(2 * config.T))
    assert config.R * slack >= 192 * 2 * proxy * np.log(config.T) / (1 - rho)
    assert rho**config.u <= config.T**-20
    assert config.B >= max(10 * config.u, 2 / (1 - rho) / (1 - rho**2))
    assert config.gamma <= slack * min(0.5 / (6 * config.B * config.R), 1 / (2 * config.R))


def test_a_mean_over_every_path_is_the_expectation():
    """In the linear case, the variance after a buffer of two is a polynomial in the signs, with a known mean."""
    start = np.array([[0.7], [0.2]])
    config, replay_run = _replay_config.enumerate_runs(
        1, 0.5, _systems.diagonal, nlds.identity(), 1.0, 2, 2, 1.0, start
    )
    x, g = 1.4, 2 * config.gamma
    expected = g**2 * ((0.25 * x**2 + 1) * (1 - g * x**2) ** 2 + x**2)
    assert np.mean(replay_run.variance[:, 1] ** 2) == pytest.approx(expected)
