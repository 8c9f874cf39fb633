"""The stationary second moment G = E X Xᵀ, exactly or with an error bound."""

from dataclasses import dataclass

import numpy as np
lazy from scipy.linalg import solve_discrete_lyapunov
lazy from scipy.special import stdtrit

from nlds.dynamics import Dynamics
from nlds.validation import Array


@dataclass(frozen=True, eq=False)
class Gram:
    """G lies within `error` of `matrix` in operator norm, except with probability about `miss`."""

    matrix: Array
    error: float
    miss: float
    least_eigenvalue: tuple[float, float]


def solve_gram(system: Dynamics) -> Gram:
    """Solve G = A G Aᵀ + σ² I, which holds if `system` has φ(A x) = A x."""
    matrix = solve_discrete_lyapunov(system.A, system.noise.variance * np.eye(system.d))
    return _make_gram(system, (matrix + matrix.T) / 2, 0.0, 0.0)


def estimate_gram(system: Dynamics, rng: np.random.Generator, size: int, steps: int, miss: float) -> Gram:
    """Estimate G from `size` independent stationary paths of `system`, each of `steps` states.

    Each entry gets a Student interval, and the intervals have a joint error probability of about `miss`.
    """
    if system.noise.kurtosis == np.inf:
        raise ValueError(f"{system.noise!r} has no fourth moment, so an estimate of G would have no error bound")
    # G = σ² I + E φ(A X) φ(A X)ᵀ, and only the second term is estimated.
    drift = system.link(system.simulate(rng, size, steps - 1, "stationary") @ system.A.T)
    averages = drift.transpose(0, 2, 1) @ drift / steps
    quantile = -stdtrit(size - 1, miss / (system.d * (system.d + 1)))
    radii = quantile * averages.std(axis=0, ddof=1) / np.sqrt(size)
    matrix = system.noise.variance * np.eye(system.d) + averages.mean(axis=0)
    return _make_gram(system, matrix, float(np.linalg.norm(radii, 2)), miss)


def _make_gram(system: Dynamics, matrix: Array, error: float, miss: float) -> Gram:
    """Return a `Gram` whose eigenvalue interval is that of `matrix` ± `error`, clipped by G ⪰ σ² I."""
    eigenvalue = float(np.linalg.eigvalsh(matrix)[0])
    lower_bound = system.noise.variance
    return Gram(matrix, error, miss, (max(eigenvalue - error, lower_bound), max(eigenvalue + error, lower_bound)))
