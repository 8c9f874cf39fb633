"""The ReLU system of Section G, and its exact probabilities.

The first d - 1 coordinates are independent copies of the chain Y <- max(Y, 0) / 4 + eta, and <a_d, X_t> is
-epsilon / sqrt(d - 1) times their sum. So every quantity is a moment of the negative part of a sum of independent
terms, which a contour integral gives to full relative accuracy however small it is.
"""

from functools import cache, lru_cache

import numpy as np
from scipy import special

import nlds
from checks._systems import Array

# From this step on the chain's distribution is stationary up to rounding error, since the chain contracts by 1/4.
MIXING_STEPS = 30

_NODES, _WEIGHTS = special.roots_legendre(48)
_STATES, _STATE_WEIGHTS = 5 * (_NODES + 1), 5 * _WEIGHTS
_DRIFTS = np.append(0.0, _STATES / 4)
_CONTOUR = np.arange(0.125, 16, 0.25)


def make_hard_system(d: int, epsilon: float) -> nlds.System:
    """Return the system of (115) in dimension `d`, with the matrix A(`epsilon`)."""
    A = np.eye(d) / 4
    A[-1] = -epsilon / np.sqrt(d - 1)
    A[-1, -1] = 0
    return nlds.System(A, nlds.relu(), nlds.gaussian())


def compute_log_likelihood_ratio(X: Array, system: nlds.System, other: nlds.System) -> Array:
    """Return the log-density of each path in `X` under `system` minus that under `other`, for standard normal noise."""
    mean, other_mean = (model.link(X[:, :-1] @ model.A.T) for model in (system, other))
    return np.einsum("nti,nti->n", mean - other_mean, X[:, 1:] - (mean + other_mean) / 2)


def compute_log_activation_probability(d: int, t: int) -> float:
    """Return log P(<a_d, X_t> > 0) in dimension `d`, for `t` >= 1 and any epsilon > 0."""
    return float(_compute_log_negative_moments(d - 1, 0)[min(t, MIXING_STEPS) - 1])


def compute_divergence(d: int, epsilon: float, T: int) -> float:
    """Return the right side of (117) for `d` and `epsilon`: half the sum of E max(<a_d, X_t>, 0)^2 over 0 < t < `T`."""
    terms = np.exp(_compute_log_negative_moments(d - 1, 2))
    return float(
        epsilon**2
        / (2 * (d - 1))
        * (terms[: min(T - 1, MIXING_STEPS)].sum() + max(T - 1 - MIXING_STEPS, 0) * terms[-1])
    )


@cache
def _compute_drift_distributions() -> Array:
    """Return the distributions of max(Y_{t-1}, 0) / 4 on `_DRIFTS`, in row t - 1: an atom at 0, then quadrature."""
    density = np.exp(-((_STATES - _DRIFTS[:, None]) ** 2) / 2) / np.sqrt(2 * np.pi)
    transition = np.column_stack([special.ndtr(-_DRIFTS), density * _STATE_WEIGHTS])
    distributions = np.array([np.linalg.matrix_power(transition, t)[0] for t in range(MIXING_STEPS)])
    return distributions / distributions.sum(axis=1, keepdims=True)


@lru_cache(maxsize=4096)
def _compute_log_negative_moments(n: int, power: int) -> Array:
    """Return log E[(-S)^`power`; S < 0] for S a sum of `n` copies of Y_t, at t = 1, ..., MIXING_STEPS.

    It is power! / (2 pi i) times the integral of E exp(-s S) / s^(power + 1) up any line to the right of 0. On the
    line through the saddle point the integrand is nearly a Gaussian, and the midpoint rule converges geometrically.
    """
    distributions, pole_order, count = _compute_drift_distributions(), power + 1, float(n)
    s = np.full(MIXING_STEPS, np.sqrt(pole_order / count))
    for _ in range(8):
        tilted = distributions * np.exp(-np.outer(s, _DRIFTS))
        mass = tilted.sum(axis=1)
        mean = tilted @ _DRIFTS / mass
        # Newton's method on s - mean(s), with the pole's term pole_order / (n s) kept exact.
        derivative = 1 + tilted @ _DRIFTS**2 / mass - mean**2
        centre = s - (s - mean) / derivative
        saddle, s = s, centre / 2 + np.sqrt(centre**2 / 4 + pole_order / (count * derivative))
    width = 1 / np.sqrt(count * derivative + pole_order / saddle**2)
    u = np.outer(width, _CONTOUR)
    oscillations = special.expm1(-1j * u[:, :, None] * _DRIFTS)
    log_ratio = (
        special.log1p(np.einsum("tum,tm->tu", oscillations, tilted) / mass[:, None])
        + 1j * u * saddle[:, None]
        - u**2 / 2
    )
    integrand = (np.exp(count * log_ratio) / (1 + 1j * u / saddle[:, None]) ** pole_order).real
    integral = integrand.sum(axis=1) * width * (_CONTOUR[1] - _CONTOUR[0]) / np.pi
    return (
        special.gammaln(pole_order)
        + count * (np.log(mass) + saddle**2 / 2)
        - pole_order * np.log(saddle)
        + np.log(integral)
    )
