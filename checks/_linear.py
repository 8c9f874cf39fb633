"""Exact stationary moments of the linear system X_{t+1} = A X_t + eta_t, also for heavy-tailed noise.

With kappa the fourth cumulant of a coordinate of the noise, the fourth moments of X are those of a Gaussian of
covariance G, plus kappa times the sum of (A^k e_j)^(x4) over k and j.
"""

from dataclasses import dataclass

import numpy as np

from checks._systems import Array
from nlds import Noise


@dataclass(frozen=True)
class Moments:
    """G, and the fourth cumulants of X as a d^2 x d^2 matrix."""

    A: Array
    G: Array
    cumulants: Array

    def compute_quadratic_product(self, M: Array, N: Array) -> float:
        """Return E (X'MX)(X'NX), for symmetric `M` and `N`."""
        left, right = M @ self.G, N @ self.G
        gaussian = left.trace() * right.trace() + 2 * np.vdot(left, right.T)
        return float(gaussian + M.ravel() @ self.cumulants @ N.ravel())

    def compute_cross_moment(self, x: Array, lag: int) -> float:
        """Return E <X_t, x>^2 <X_s, x>^2, where `lag` = t - s."""
        propagated = x @ np.linalg.matrix_power(self.A, lag)
        form = x @ self.G @ x
        innovation_variance = form - propagated @ self.G @ propagated
        return float(
            innovation_variance * form
            + self.compute_quadratic_product(np.outer(propagated, propagated), np.outer(x, x))
        )


def compute_linear_moments(A: Array, noise: Noise) -> Moments:
    """Return the stationary moments for `noise` and a matrix `A` whose powers tend to 0."""
    d = len(A)
    G = noise.variance * _sum_power_series(A, np.eye(d))
    cumulants = _sum_power_series(np.einsum("ij,kl->ikjl", A, A).reshape(d * d, d * d), np.diag(np.eye(d).ravel()))
    return Moments(A, G, (noise.kurtosis - 3) * noise.variance**2 * cumulants)


def estimate_moments_cost(d: int) -> float:
    """Return the cost of `compute_linear_moments` in dimension `d`, and of a few uses of its result."""
    return 4e4 + d**6 / 4


def _sum_power_series(A: Array, Q: Array) -> Array:
    """Return the sum of `A`^k `Q` `A`'^k over k >= 0.

    Doubling stays accurate near norm 1, where a Lyapunov solver is singular.
    """
    for _ in range(64):
        if np.vdot(A, A) < 1e-18:
            return Q
        Q = Q + A @ Q @ A.T
        A = A @ A
    raise OverflowError("the powers of A do not converge to 0 within 64 squarings")
