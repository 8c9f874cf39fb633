"""Section B: the error of the Quasi-Newton method. Theorems 1 and 2 are reconstructed from their proofs."""

import numpy as np

from bounds.conditioning import self_normalised_noise
from bounds.mixing import Real


def newton_iterations(distance: Real, R: Real, T: Real, d: Real, zeta: Real, variance: Real = 1) -> Real:
    """Theorem 1: the minimum number of steps from a start at squared Frobenius distance `distance`."""
    return np.ceil(10 / zeta * np.log(np.maximum(distance * T * R / (variance * d**2), 1)))


def newton_error(distance: Real, noise: Real, least: Real, largest: Real, m: Real, gamma: Real, zeta: Real) -> Real:
    """Equation (11): the squared error after m steps from squared distance `distance`.

    `least` and `largest` are the extreme eigenvalues of the empirical second moment, and `noise` the sum of Lemma 1.
    """
    return 2 * (largest * (1 - 2 * gamma * zeta) ** (2 * m) * distance + noise / zeta**2) / least


def whitened_noise_mean(T: Real, d: Real, variance: Real = 1) -> Real:
    """Equation (12): E N_i' G^(-1) N_i, for each row i."""
    return d * variance / T


def newton_sub_gaussian_error(
    least: Real, R: Real, T: Real, delta: Real, d: Real, zeta: Real, variance: Real = 1, C: Real = 1
) -> Real:
    """Theorem 1: the squared error, where `least` is the minimum eigenvalue of the empirical second moment."""
    return self_normalised_noise(R, T, delta, d, variance, C) / (zeta**2 * least)


def newton_heavy_tailed_error(least: Real, T: Real, d: Real, zeta: Real, variance: Real = 1, C: Real = 1) -> Real:
    """Theorem 2: the mean squared error on the event of Lemma 2, where `least` is the minimum eigenvalue of G."""
    return C * d * whitened_noise_mean(T, d, variance) / (zeta**2 * least)
