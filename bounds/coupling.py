"""Lemmas 3, 4 and 21, and (20): the coupled process stays close to the original one, and so do its iterates."""

from bounds.mixing import Real
from bounds.regime import MIN_ALPHA


def coupling_distance(first: Real, i: Real, rho: Real, c_rho: Real = 1) -> Real:
    """Lemma 3: the distance to the coupled process i steps into a buffer, from the initial distance `first`."""
    return c_rho * rho**i * first


def coupled_outer_distance(largest: Real, i: Real, rho: Real, c_rho: Real = 1) -> Real:
    """Equation (15): the distance between the two processes' X X', where no state's norm exceeds `largest`."""
    return 2 * largest * coupling_distance(2 * largest, i, rho, c_rho)


def crude_iterate_norm(gamma: Real, R: Real, T: Real) -> Real:
    """Lemma 21: the norm of a row of an iterate that starts at 0, where R is the largest squared norm of a state."""
    return 2 * gamma * R * T


def coupled_iterate_distance(gamma: Real, R: Real, T: Real, rho: Real, u: Real) -> Real:
    """Lemma 4: the distance between a row of the two processes' iterates, with gaps of u samples."""
    return (16 * (gamma * R * T) ** 2 + 8 * gamma * R * T) * rho**u


def unbounded_data_probability(T: Real, alpha: Real = MIN_ALPHA) -> Real:
    """Equation (20): the probability that a squared covariate exceeds R, or a squared noise beta."""
    return (1 / T) ** alpha / 2
