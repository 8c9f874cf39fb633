"""Section C.4: the parameters of SGD-RER for a horizon T, and the minimum horizon that satisfies their constraints.

The data come in N buffers of B samples, each after a gap of u, so that T = N (B + u). The step size is gamma,
R bounds the squared norm of a covariate, beta bounds a squared coordinate of the noise, and `lam` is the minimum
eigenvalue of G.
"""

import numpy as np

from bounds.mixing import Real

MIN_ALPHA = 10


def noise_level(T: Real, variance: Real = 1, c_eta: Real = 1, alpha: Real = MIN_ALPHA) -> Real:
    """Item 2 of Section C.4: beta."""
    return 4 * c_eta * variance * (alpha + 2) * np.log(2 * T)


def covariate_radius(T: Real, d: Real, rho: Real, variance: Real = 1, c_eta: Real = 1, alpha: Real = MIN_ALPHA) -> Real:
    """Item 3 of Section C.4: the minimum R."""
    return 16 * (alpha + 2) * d * c_eta * variance * np.log(T) / (1 - rho)


def least_gap(T: Real, rho: Real, alpha: Real = MIN_ALPHA) -> Real:
    """Item 5 of Section C.4: the minimum integer u with rho^u <= T^(-2 alpha), which is 1 at rho = 0."""
    with np.errstate(divide="ignore"):
        return np.maximum(1, np.ceil(2 * alpha * np.log(T) / -np.log(rho)))


def least_replay_buffer(u: Real, d: Real, rho: Real, C: Real = 1) -> Real:
    """Item 6 of Section C.4: the minimum integer B."""
    return np.ceil(np.maximum(C * d / ((1 - rho) * (1 - rho**2)), 10 * u))


def largest_step(B: Real, R: Real, zeta: Real) -> Real:
    """Item 7 of Section C.4: the largest gamma. Its other limit, 1 / (2 R), is never the smaller."""
    return zeta / (4 * B * R * (1 + zeta))


def contraction_rate(gamma: Real, B: Real, zeta: Real, lam: Real = 1) -> Real:
    """zeta gamma B lam: the fraction of the error that one buffer removes, up to a constant."""
    return zeta * gamma * B * lam


def burn_in_buffers(T: Real, rate: Real) -> Real:
    """The t_0 of Theorem 3, reconstructed: the buffer count that shrinks the bias by a factor T at `rate`."""
    return np.ceil(np.log(T) / rate)


def least_horizon(d: Real, rho: Real, zeta: Real, lam: Real = 1, alpha: Real = MIN_ALPHA, kept: Real = 3) -> Real:
    """The minimum T that meets Section C.4 and has `kept` buffers after the burn-in, with unnamed constants at 1."""
    T: Real = 2.0
    # Each parameter grows like log T, so the required horizon increases to the smallest fixed point.
    for _ in range(40):
        u = least_gap(T, rho, alpha)
        B = least_replay_buffer(u, d, rho)
        gamma = largest_step(B, covariate_radius(T, d, rho, alpha=alpha), zeta)
        T = (burn_in_buffers(T, contraction_rate(gamma, B, zeta, lam)) + kept) * (B + u)
    return T
