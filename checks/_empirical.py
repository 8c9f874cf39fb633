"""The empirical matrices of Sections B and F."""

from functools import cached_property

import numpy as np
from numpy.random import Generator

from bounds.mixing import Real
from checks._systems import Array, Event, estimate_step_cost
from nlds import Gram, System


class Paths:
    """Independent paths X_0, ..., X_T with their noise. Every attribute has one row for each path."""

    def __init__(self, system: System, eta: Array, start: Array | None = None) -> None:
        self.system, self.eta, self.X = system, eta, system.drive(eta, start)
        self.covariates, self.T = self.X[:, :-1], eta.shape[1]

    @cached_property
    def G(self) -> Array:
        """The empirical second moment of X_0, ..., X_{T-1}."""
        return compute_mean_outer(self.covariates, self.covariates)

    @cached_property
    def N(self) -> Array:
        """Row i is N_i, the mean of <eta_t, e_i> X_t."""
        return compute_mean_outer(self.eta, self.covariates)

    @cached_property
    def spectrum(self) -> Array:
        """The eigenvalues of G, ascending."""
        return compute_eigenvalues(self.G)

    @cached_property
    def radius(self) -> Array:
        """The largest |X_t|^2, which is the minimum R for which D_T(R) occurs."""
        return np.einsum("nti,nti->nt", self.X, self.X).max(axis=1)

    @cached_property
    def is_conditioned(self) -> Event:
        """The event E_T(2), that G dominates sigma^2 I / 2."""
        return self.spectrum[:, 0] >= self.system.noise.variance / 2

    @cached_property
    def is_invertible(self) -> Event:
        """Whether G can be inverted without losing more than a few digits."""
        return self.spectrum[:, 0] > 1e-4 * self.spectrum[:, -1]

    def compute_w_events(self, gram: Gram, c_0: float, R: Real) -> tuple[Event, Event]:
        """Return two masks: the event W of Lemma 2 occurs for every G in the interval of `gram`, and for some G."""
        margin, bounded = compute_eigenvalues(self.G - c_0 * gram.matrix)[:, 0], self.spectrum[:, -1] <= R
        bounded &= self.spectrum[:, 0] >= c_0 * self.system.noise.variance  # G dominates sigma^2 I
        return bounded & (margin >= c_0 * gram.error), bounded & (margin >= -c_0 * gram.error)

    def solve_rows(self, M: Array, rows: Array, mask: Event | None = None) -> Array:
        """Return `M`^-1 times each of `rows`. Where `mask` is false, `M` may be singular and the result is invalid."""
        if mask is not None:
            M = np.where(mask[:, None, None], M, np.eye(self.system.d))
        return np.asarray(rows / M if self.system.d == 1 else np.linalg.solve(M, rows.mT).mT)

    def compute_whitened_noise(self, M: Array, mask: Event | None = None) -> Array:
        """Return N_i' `M`^-1 N_i for each row i. The result is valid only where `mask` is true."""
        return np.einsum("nij,nij->ni", self.N, self.solve_rows(M, self.N, mask))


def sample_paths(system: System, rng: Generator, size: int, T: int, *, stationary: bool = False) -> Paths:
    """Sample `size` paths of `T` steps, which start at zero or, if `stationary`, in the stationary distribution."""
    eta = system.noise.sample(rng, (size, T, system.d))
    return Paths(system, eta, system.stationary(rng, size) if stationary else None)


def compute_mean_outer(left: Array, right: Array) -> Array:
    """Return the mean over time t of the outer product of `left`[:, t] and `right`[:, t]."""
    return left.mT @ right / left.shape[1]


def compute_eigenvalues(M: Array) -> Array:
    """Return the ascending eigenvalues of the symmetric matrices `M`. The 1 x 1 case skips LAPACK."""
    return np.asarray(M[:, 0] if M.shape[-1] == 1 else np.linalg.eigvalsh(M))


def estimate_path_cost(d: int, T: int) -> float:
    """Return the cost of one path of `T` steps in dimension `d`, its empirical matrices and a factorisation."""
    return 5 * T * estimate_step_cost(d) + 50 * d**2
