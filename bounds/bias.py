"""Lemma 16 and Theorems 5, 7, 10 and 11: the products H contract, so the bias of SGD-RER decays.

Here `rate` is zeta gamma B lambda_min(G), and `distance` is the norm of a_0 - a*.
"""

import numpy as np

from bounds.conditioning import SMALL_BALL_PROBABILITY, conditional_small_ball
from bounds.mixing import Real

# The q_0 of Claim 6, at the minimum probability that Theorem 10 allows for its conditioning event.
CONTRACTION_PROBABILITY = conditional_small_ball(SMALL_BALL_PROBABILITY / 2)


def second_order_share(load: Real) -> Real:
    """Lemma 16: the maximum change of a slope due to products of two or more steps, where load = gamma B R < 1/4."""
    return 2 * load / (1 - 4 * load)


def mean_bias_shrinkage(t: Real, rate: Real, c: Real = 1) -> Real:
    """Theorem 5: 1 - (1 - c rate)^t, the minimum fraction of the mean squared bias that t buffers remove."""
    with np.errstate(divide="ignore"):
        return -np.expm1(t * np.log1p(-np.minimum(c * rate, 1)))


def averaged_bias(distance: Real, N: Real, t0: Real, rate: Real, C: Real = 1, c: Real = 1) -> Real:
    """Theorem 7: the mean squared bias of a row, averaged over the buffers after the first t0."""
    return C * distance**2 * np.exp(-c * rate * t0) * np.minimum(1, 1 / ((N - t0) * rate))


def product_envelope(n: Real, rate: Real, c: Real = 1) -> Real:
    """Theorem 10(2): the high-probability upper bound on the norm of the product over n buffers."""
    return 2 * np.exp(c * n * np.log1p(-rate))


def product_log_tail(n: Real, d: Real, c: Real = 1, C: Real = 1) -> Real:
    """Theorem 10(2): the log-probability that the norm of the product over n buffers reaches `product_envelope`."""
    return C * d - c * n


def summed_products_norm(N: Real, confidence: Real, d: Real, rate: Real, C: Real = 1) -> Real:
    """Theorem 11: the norm of F, the sum of the products over up to N buffers, where confidence = log(1 / delta)."""
    return C * (d + np.log(N) + confidence + 1 / rate)
