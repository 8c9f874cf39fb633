"""Theorem 3, as equation (93) states it: the error of the tail-averaged SGD-RER."""

import numpy as np

from bounds.mixing import Real
from bounds.regime import MIN_ALPHA, contraction_rate
from bounds.variance import averaged_variance, truncation_error


def sgd_rer_error(
    *,
    N: Real,
    t0: Real,
    B: Real,
    u: Real,
    d: Real,
    distance: Real,
    gamma: Real,
    R: Real,
    beta: Real,
    zeta: Real,
    lam: Real = 1,
    variance: Real = 1,
    alpha: Real = MIN_ALPHA,
    polynomial: Real = 0,
    C: Real = 1,
    c: Real = 1,
) -> Real:
    """The mean squared Frobenius error after N buffers, of which the average omits the first t0.

    The symbols are those of bounds.regime. `distance` is the Frobenius norm of A_0 - A*, and `polynomial` the value
    of the unnamed polynomial in R, B, beta, 1 / zeta, 1 / lam and the curvature.
    """
    T, rate = 1.0 * N * (B + u), contraction_rate(gamma, B, zeta, lam)
    noise = d * averaged_variance(B * (N - t0), d, beta, zeta, lam)
    bias = distance**2 * np.exp(-c * rate * t0) / ((N - t0) * rate)
    truncation = d * truncation_error(T * T, gamma, R, T ** (-alpha / 2), variance)
    return C * (noise + bias + truncation) + polynomial * d * (gamma**3.5 * T**2 + gamma**6 * T**4)
