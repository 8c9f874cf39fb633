"""Bounds on sums of independent variables."""

import numpy as np


def hoeffding_tail(n: int, t: float) -> float:
    """The probability that a mean of n independent variables in [0, 1] exceeds its expectation by t."""
    return np.exp(-2 * n * t**2)


def gaussian_tail(t: float) -> float:
    """The probability that a standard normal variable exceeds t >= 0."""
    return np.exp(-(t**2) / 2)
