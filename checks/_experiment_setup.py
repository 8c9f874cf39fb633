"""The setup of the experiments: the system of Section 7, its tuning, and the error of an estimate."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.random import Generator

import nlds
from checks._systems import Array
from nlds import Link, Noise, System

type Estimator = Callable[[Array], Array]

D, RHO, HORIZON, LINK = 5, 0.98, 100_000, nlds.leaky_relu(0.5)
BUFFER_SIZE, GAP = 240, 10
NEWTON_STEP, GLMTRON_STEP = 0.2, 0.017

_PATH_BATCH_SIZE = 8  # limits memory use


def compute_squared_error(estimates: Array, A: Array) -> Array:
    """Return the squared Frobenius distance of `estimates` to `A`, or infinity where the estimator diverged."""
    with np.errstate(over="ignore", invalid="ignore"):
        return np.nan_to_num(np.sum((estimates - A) ** 2, axis=(-2, -1)), nan=np.inf, posinf=np.inf)


def sample_system_matrix(rng: Generator, d: int, rho: float) -> Array:
    """Sample a symmetric `d` x `d` matrix with a uniformly random orthogonal eigenbasis.

    Half of the eigenvalues, rounded up, are `rho`, and the others are `rho` / 3.
    """
    basis = np.linalg.qr(rng.standard_normal((d, d)))[0]
    return basis * np.where(np.arange(d) < d / 2, rho, rho / 3) @ basis.T


def compute_sgd_step(T: int) -> float:
    return 5 * float(np.log(T)) / T


def fit_quasi_newton(X: Array, link: Link = LINK) -> Array:
    # At link slope 1/2, 30 iterations reduce the initial distance by a factor of at least 1000.
    return nlds.quasi_newton(X, link, NEWTON_STEP, 30)


def fit_sgd_rer(X: Array, buffer: int = BUFFER_SIZE) -> Array:
    return nlds.sgd_rer(X, LINK, step_size=compute_sgd_step(HORIZON), buffer=buffer, gap=GAP)


def measure_errors(rng: Generator, size: int, noise: Noise, estimators: Sequence[Estimator], T: int = HORIZON) -> Array:
    """Return the squared errors (len(`estimators`), `size`) on shared paths of `T` steps of Section 7's system."""
    errors = np.empty((len(estimators), size))
    for start_index in range(0, size, _PATH_BATCH_SIZE):
        matrices = np.array(
            [sample_system_matrix(rng, D, RHO) for _ in range(min(_PATH_BATCH_SIZE, size - start_index))]
        )
        X = np.concatenate([System(A, LINK, noise).simulate(rng, 1, T) for A in matrices])
        errors[:, start_index : start_index + _PATH_BATCH_SIZE] = [
            compute_squared_error(estimator(X), matrices) for estimator in estimators
        ]
    return errors
