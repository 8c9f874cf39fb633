"""Each erratum of Section C by a second method, which uses neither the engine nor the claims' own objects."""

import numpy as np
import pytest
from scipy.stats import binom

import nlds
from bounds import bias, conditioning, regime


def test_claim_6_fails_for_sparse_noise():
    assert conditioning.least_buffer(1, 0.0, C=1e100) == 0
    # From a_0 = 1, a buffer of one sample moves the estimator only if its covariate is a spike.
    system = nlds.System(0.0, nlds.identity(), nlds.spikes(0.01))
    X = system.simulate(np.random.default_rng(0), 10**5, 1, "stationary")
    moved = nlds.sgd_rer(X, system.link, step_size=1 / 800, buffer=1, gap=0, start=1.0, average=False) != 1
    assert 0.008 < moved.mean() < 0.012 < bias.CONTRACTION_PROBABILITY


@pytest.mark.parametrize("K", [2, 10, 100])
def test_theorem_10_fails_for_any_universal_constants(K):
    """With B = 1 and the largest step, the product is 3/4 to the power of the number of spikes."""
    p = 0.1 / K
    n = round(200 * K / p**0.5 + 10 * K / p)
    spike_count = np.floor(np.log(bias.product_envelope(n, p / 8, 1 / K)) / np.log(0.75))
    assert n >= K
    assert spike_count >= 0
    assert binom.logpmf(spike_count, n, p) > bias.product_log_tail(n, 1, 1 / K, K)


def test_the_constant_of_theorem_11_grows_as_delta_falls():
    """The sum is that of the waiting times between spikes, weighted by successive powers of 3/4."""
    p, N = 1e-6, 1e9
    F = np.random.default_rng(0).geometric(p, (10**5, 40)) @ 0.75 ** np.arange(40)
    deltas = np.array([1e-1, 1e-2, 1e-3, 1e-4])
    min_constants = np.quantile(F, 1 - deltas) / bias.summed_products_norm(N, -np.log(deltas), 1, p / 8)
    assert F.max() < N
    assert np.all(np.diff(min_constants) > 0.8 * np.log(10) / 8)


def test_the_event_of_64_is_impossible_under_rademacher_noise():
    """With A* = 0 every squared covariate is 1, so a buffer leaves exactly (1 - 2 gamma)^(2 B) of a squared norm."""
    B = 10
    gamma = regime.largest_step(B, regime.covariate_radius(22, 1, 0), 1)
    assert (1 - 2 * gamma) ** (2 * B) < 1 - gamma * B < 1 - gamma


def test_136_gives_half_the_error_of_one_step():
    truth, x, noise, gamma, link = -0.5, 1.0, 0.3, 0.1, nlds.leaky_relu(0.5)
    path = np.array([[x], [link(truth * x) + noise]])
    error = nlds.sgd_rer(path, link, step_size=gamma, buffer=1, gap=0, start=truth, average=False)[0, 0] - truth
    assert 2 * gamma * 0.5 * noise * x == pytest.approx(error / 2)


class ResampledRuns:
    """Two buffers that meet all of Section C.4 at rho = 0.1, run before and after a resampling in the first.

    The resampled noise is unchanged in the row under study, and is `other_row_noise` in the other row.
    """

    T, u, B, link = 1386, 63, 630, nlds.smooth(0.5)
    R, beta = regime.covariate_radius(T, 2, 0.1), regime.noise_level(T)

    def __init__(self, step, other_row_noise):
        assert self.u == regime.least_gap(self.T, 0.1)
        self.gamma = step * regime.largest_step(self.B, self.R, 0.5)
        system = nlds.System(0.1 * np.eye(2), self.link, nlds.gaussian())
        eta = np.random.default_rng(0).standard_normal((2, self.B + self.u, 2))
        before = system.drive(eta)
        assert (before**2).sum(axis=2).max() <= self.R
        assert (eta**2).max() <= self.beta
        eta[0, -2, 1] = other_row_noise
        (self.a, self.H), (self.other_a, self.other_H) = self.run_sgd(before), self.run_sgd(system.drive(eta))

    def run_sgd(self, buffers):
        """Return the last iterate on `buffers`, and the product H over the second buffer."""
        a = np.zeros(2)
        for X in buffers:
            H = np.eye(2)
            for x, y in zip(X[-2 : self.u - 1 : -1], X[: self.u : -1], strict=True):
                H = H - 2 * self.gamma * self.link.secant(a @ x, 0.1 * x[0]) * np.outer(H @ x, x)
                a = a - 2 * self.gamma * (self.link(a @ x) - y[0]) * x
        return a, H


def test_lemma_7_and_139_fail_within_the_regime():
    small, large = ResampledRuns(1, 1e6), ResampledRuns(1, 1e12)
    shifts = [np.linalg.norm(run.a - run.other_a) for run in (small, large)]
    # Two samples change, and the one iterate before them is a_0 = 0.
    assert shifts[0] > 10 * (8 * small.gamma * np.sqrt(small.R * small.beta) + 4 * small.gamma * small.R * 0.1)
    assert shifts[1] > 1e5 * shifts[0]


def test_lemma_8_fails_within_the_regime():
    """Its bound is a constant times gamma^2, but the shift of the product falls only like gamma."""
    runs = [ResampledRuns(step, 1e8 / step) for step in (1, 1e-2, 1e-4)]
    min_constants = np.array([np.linalg.norm(run.H - run.other_H, 2) / run.gamma**2 for run in runs])
    np.testing.assert_allclose(min_constants[1:] / min_constants[:-1], 100, rtol=0.05)
