"""Lemmas 7 and 8 and Proposition 3: the iterates stay bounded, and are stable under resampling one noise vector.

The symbols are those of bounds.regime; `curvature` is the supremum of |phi''|.
"""

import numpy as np

from bounds.bias import summed_products_norm
from bounds.mixing import Real
from bounds.regime import contraction_rate


def iterate_excursion(R: Real, beta: Real, zeta: Real, lam: Real = 1, C: Real = 1) -> Real:
    """Equation (34): the maximum by which an iterate's distance to a* exceeds that of a_0."""
    return C * np.sqrt(R * beta) / (zeta * lam)


def likely_iterate_excursion(
    N: Real, delta: Real, d: Real, gamma: Real, B: Real, R: Real, beta: Real, zeta: Real, lam: Real = 1, C: Real = 1
) -> Real:
    """Proposition 3: the bound on the excursion of (34) that holds with probability 1 - N delta."""
    memory = summed_products_norm(N, -np.log(delta), d, contraction_rate(gamma, B, zeta, lam), C)
    return 2 * gamma * B * np.sqrt(R * beta) * memory


def resampled_steps_shift(steps: Real, errors: Real, gamma: Real, R: Real, beta: Real) -> Real:
    """Equation (139): the shift of an iterate after `steps` changed samples.

    `errors` is the sum of the distances to a* of the iterates that were updated with a changed covariate.
    """
    return 4 * gamma * (steps * np.sqrt(R * beta) + R * errors)


def resampled_iterate_shift(
    gamma: Real, B: Real, R: Real, beta: Real, zeta: Real, lam: Real = 1, C: Real = 1, distance: Real = 0
) -> Real:
    """Lemma 7, (38): the shift of an iterate in a later buffer than the resampled noise.

    `distance` is the norm of a_0 - a*, which the first form of (38) has and Remark 3 then suppresses.
    """
    return gamma * R * B * (iterate_excursion(R, beta, zeta, lam, C) + 8 * distance)


def resampled_product_shift(
    steps: Real,
    curvature: Real,
    gamma: Real,
    B: Real,
    R: Real,
    beta: Real,
    zeta: Real,
    lam: Real = 1,
    C: Real = 1,
    distance: Real = 0,
) -> Real:
    """Lemma 8: the shift of a product H over samples that the resampling does not change, where steps = B t."""
    return steps * curvature * gamma * R**1.5 * resampled_iterate_shift(gamma, B, R, beta, zeta, lam, C, distance)


def resampled_buffer_shift(gamma: Real, B: Real, R: Real) -> Real:
    """Equation (153): the shift of the product H over the buffer that contains the resampled noise."""
    return 4 * gamma * R * B
