"""Section G: two ReLU systems that take exponentially many samples to distinguish."""

import numpy as np

from bounds.mixing import Real


def hard_matrix_norm(epsilon: Real) -> Real:
    """Lemma 18(1): the operator norm of A(epsilon)."""
    return np.hypot(1 / 4, epsilon)


def activation_exponent(d: Real, C_0: Real, C_1: Real) -> Real:
    """Lemma 19: -log of the bound C_0 exp(-C_1 d) on the probability that the last unit is active."""
    return C_1 * d - np.log(C_0)


def relu_divergence(epsilon: Real, T: Real, d: Real, C_0: Real, C_1: Real) -> Real:
    """Equation (119): the bound on the KL divergence between the paths of A(epsilon) and A(0)."""
    return C_0 * epsilon**2 * (d * np.exp(-C_1 * d) * T + 1)


def relu_total_variation(epsilon: Real, T: Real, d: Real, c_0: Real, c_1: Real) -> Real:
    """Lemma 20: the bound on the total variation between the paths of A(epsilon) and A(0)."""
    return c_0 * epsilon * (1 + T**0.5 * np.exp(-c_1 * d))


def pinsker_total_variation(divergence: Real) -> Real:
    """Pinsker's bound on the total variation, from the KL divergence `divergence`."""
    return np.sqrt(divergence / 2)


def two_point_risk(epsilon: Real, total_variation: Real = 0.5) -> Real:
    """Equation (122): the minimum mean squared error on two matrices at Frobenius distance epsilon."""
    return (1 - total_variation) * epsilon**2 / 4


def relu_minimax_risk(T: Real, d: Real, c_0: Real, c_1: Real) -> Real:
    """Theorem 4: c_0 min(1, exp(c_1 d) / T)."""
    return c_0 * np.exp(np.minimum(0, c_1 * d - np.log(1.0 * T)))
