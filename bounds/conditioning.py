"""Lemmas 1, 2, 15 and 17: when the empirical second moment is well conditioned, and the whitened noise is small."""

import numpy as np

from bounds.mixing import (
    Real,
    geometric_sum,
    regular_fourth_moment,
    regular_second_moment,
    truncation_level,
    truncation_level_repaired,
)

# The p_0 of Lemma 15.
SMALL_BALL_PROBABILITY = 1 / 16


def least_buffer(d: Real, rho: Real, C: Real = 1) -> Real:
    """Lemma 15(1) as printed: the minimum B, which is 0 at d = 1, rho = 0."""
    return C * truncation_level(d, rho) / (1 - rho**2)


def least_buffer_repaired(d: Real, rho: Real, C: Real = 1) -> Real:
    """Lemma 15(1) with log(e d / (1 - rho))."""
    return C * truncation_level_repaired(d, rho) / (1 - rho**2)


def least_heavy_buffer(m4: Real, rho: Real, variance: Real = 1, c_rho: Real = 1) -> Real:
    """Lemma 15(2): the minimum B, where m4 = E|eta|^4."""
    return 4 * c_rho**2 * regular_fourth_moment(m4, rho, c_rho) / ((1 - rho**2) * variance**2)


def small_ball_probability(B: Real, least: Real, form: Real, variance: Real = 1) -> Real:
    """Equation (103): 1 / (8 (1 + tau_B)), where `least` is Lemma 15(1)'s minimum B and form = x'Gx at |x| = 1."""
    return 1 / (8 * (1 + variance * least / (form * B)))


def conditional_small_ball(excluded: Real) -> Real:
    """Lemma 15(1): q_0, given an event whose complement has probability `excluded`."""
    return (SMALL_BALL_PROBABILITY - excluded) / (1 - excluded)


def state_radius(
    T: Real, delta: Real, d: Real, rho: Real, variance: Real = 1, c_eta: Real = 1, c_rho: Real = 1
) -> Real:
    """Lemmas 1 and 17 as printed: the R stated to bound |X_t|^2 for all t <= T. It is the R* of Theorem 1."""
    return (c_rho * geometric_sum(rho, T + 1)) ** 2 * c_eta * d * variance * np.log(2 * T / delta)


def state_radius_repaired(
    T: Real, delta: Real, d: Real, rho: Real, variance: Real = 1, c_eta: Real = 1, c_rho: Real = 1
) -> Real:
    """Twice the printed R, with log(4 T d / delta): a union bound over the coordinates of the noise."""
    return 2 * state_radius(T, delta / (2 * d), d, rho, variance, c_eta, c_rho)


def conditioning_horizon(R: Real, delta: Real, d: Real, variance: Real = 1, C: Real = 1) -> Real:
    """Lemmas 1 and 17, and Theorem 1: the minimum T."""
    return C * (d * np.log(R / variance) - np.log(delta))


def noise_gram_floor(T: Real, delta: Real, d: Real, variance: Real = 1, C: Real = 1) -> Real:
    """Equation (110): the lower bound on the minimum eigenvalue of the noise's empirical second moment."""
    return variance * (1 - C * (np.sqrt(d / T) + np.sqrt(-np.log(delta) / T)))


def self_normalised_row(log_volume: Real, T: Real, delta: Real, variance: Real = 1, c_eta: Real = 1) -> Real:
    """Equation (112), where log_volume is half the logarithm of det(V_T) / det(V)."""
    return 2 * c_eta * variance / T**2 * (log_volume - np.log(delta))


def largest_log_volume(R: Real, d: Real, variance: Real = 1) -> Real:
    """The logarithm of the right side of (113)."""
    return d * np.log1p(R / variance)


def self_normalised_noise(R: Real, T: Real, delta: Real, d: Real, variance: Real = 1, C: Real = 1) -> Real:
    """Lemma 1: the bound on the sum over the rows of |G^(-1/2) N_i|^2, with G the empirical second moment."""
    return C * variance * d / T * (largest_log_volume(R, d, variance) + np.log(2 * d / delta))


def heavy_radius(T: Real, delta: Real, d: Real, rho: Real, variance: Real = 1, c_rho: Real = 1) -> Real:
    """Lemma 2: R, from Markov's inequality."""
    return 4 * T * regular_second_moment(d, rho, variance, c_rho) / delta


def heavy_horizon(
    R: Real, delta: Real, d: Real, m4: Real, rho: Real, variance: Real = 1, c_rho: Real = 1, C: Real = 1, C_1: Real = 1
) -> Real:
    """Lemma 2: the minimum T, where m4 = E|eta|^4."""
    with np.errstate(divide="ignore"):
        gap = np.log(R * C_1 * c_rho / variance) / -np.log(rho)
    buffer = np.maximum(least_heavy_buffer(m4, rho, variance, c_rho), gap)
    return C * d * -np.log(delta) * np.log(R / variance) * buffer
