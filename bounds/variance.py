"""Lemmas 6 and 22, Claims 1 to 5, Proposition 1 and Theorem 6: the variance of SGD-RER.

The symbols are those of bounds.regime. In addition, `shift` is Lemma 8's bound over T steps with its constant at 1,
and `rare` is T^(-alpha / 2), the square root of the probability that the data exceed their bounds.
"""

import numpy as np

from bounds.mixing import Real


def effective_step(gamma: Real, R: Real) -> Real:
    """The gamma-hat of Lemma 6."""
    return 4 * gamma * (1 - gamma * R)


def settled_variance(d: Real, gamma: Real, R: Real, beta: Real, zeta: Real) -> Real:
    """The leading term of Claim 1: the steady-state variance of a row of the last iterate."""
    return gamma * d * beta / (zeta * (1 - gamma * R))


def truncation_error(pairs: Real, gamma: Real, R: Real, rare: Real, variance: Real = 1) -> Real:
    """The contribution of out-of-bounds data to `pairs` products of two noise terms, up to a constant."""
    return pairs * gamma**2 * R * variance * rare


def cross_terms_within(
    T: Real, gamma: Real, B: Real, R: Real, shift: Real, rare: Real, variance: Real = 1, C: Real = 1
) -> Real:
    """Claim 2: the mean sum of the cross terms within buffers."""
    return C * (truncation_error(T * T, gamma, R, rare, variance) + gamma**2 * T * B * R * variance * shift)


def cross_terms_gain(T: Real, gamma: Real, B: Real, R: Real, shift: Real, variance: Real = 1) -> Real:
    """Claim 3: the coefficient of the square root of the largest variance, up to a constant."""
    return gamma * T * (shift + gamma * R * B) * np.sqrt(R * variance)


def cross_terms_between(
    T: Real, gamma: Real, B: Real, R: Real, shift: Real, rare: Real, largest: Real, variance: Real = 1, C: Real = 1
) -> Real:
    """Claim 3: the mean sum of the cross terms between buffers, where no last iterate's variance exceeds `largest`."""
    gain = cross_terms_gain(T, gamma, B, R, shift, variance)
    return C * (truncation_error(T * T, gamma, R, rare, variance) + gain * np.sqrt(largest))


def last_variance_excess(
    T: Real, gamma: Real, B: Real, R: Real, shift: Real, rare: Real, variance: Real = 1, C: Real = 1
) -> Real:
    """Proposition 1: the maximum by which the variance of a last iterate exceeds twice `settled_variance`."""
    within = cross_terms_within(T, gamma, B, R, shift, rare, variance)
    return C * (within + gamma**2 * T**2 * R * variance * (shift**2 + (gamma * R * B) ** 2))


def quadratic_root(c1: Real, c2: Real) -> Real:
    """Equation (61): the largest x with x^2 <= c1 + c2 x."""
    return (c2 + np.sqrt(c2**2 + 4 * c1)) / 2


def innovation_covariance(T: Real, gamma: Real, R: Real, C: Real = 1) -> Real:
    """Claim 4, with powers of R for its unnamed polynomial."""
    return C * ((gamma * R) ** 3.5 * T**2 + (gamma * R) ** 5 * T**3 + (gamma * R) ** 6 * T**4)


def averaged_variance(samples: Real, d: Real, beta: Real, zeta: Real, lam: Real = 1, C: Real = 1) -> Real:
    """The leading term of Theorem 6: the variance of a row of an average over samples = B (N - t0) samples."""
    return C * d * beta / (zeta**2 * lam * samples)
