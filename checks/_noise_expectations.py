"""Exact expectations over the noise, where samples of an exponential would be too heavy-tailed to average."""

from functools import cache
from itertools import product

import numpy as np
from scipy.special import hyp1f1

import nlds
from checks._systems import Array
from lemmacheck.domains import choice
from nlds import Noise

DISCRETE_NOISES = choice(nlds.rademacher(3.0), nlds.spikes(0.01), nlds.spikes(0.3, 0.2))


def compute_mgf_minus_one(noise: Noise, lam: Array | float) -> Array:
    """Return E exp(`lam` Y^2) - 1 for one coordinate Y of a sub-Gaussian `noise`, accurately also as `lam` -> 0."""
    scaled = np.asarray(lam) * noise.variance
    if noise.family == "gaussian":
        return np.expm1(-np.log1p(-2 * scaled) / 2)
    if noise.family == "uniform":
        # The mean of exp(z u^2) - 1 over u in [0, 1], integrated by parts.
        z = 3 * scaled
        return np.expm1(z) - 2 * z / 3 * hyp1f1(1.5, 2.5, z)
    values, probabilities = _get_atoms(noise)
    return np.expm1(np.multiply.outer(lam, values**2)) @ probabilities


@cache
def enumerate_noise_sequences(noise: Noise, steps: int, d: int) -> tuple[Array, Array]:
    """Return all sequences of a discrete `noise`, of shape (count, `steps`, `d`), and their probabilities."""
    values, probabilities = _get_atoms(noise)
    indices = np.array(list(product(range(len(values)), repeat=steps * d)))
    return values[indices].reshape(-1, steps, d), probabilities[indices].prod(axis=1)


def estimate_enumeration_cost(steps: int, d: int) -> float:
    """Return the cost of simulating every three-valued noise sequence of `steps` steps in dimension `d`."""
    return 4e4 + 10 * steps * d * 3.0 ** (steps * d)


def _get_atoms(noise: Noise) -> tuple[Array, Array]:
    """Return the values of one coordinate of a discrete `noise`, and their probabilities."""
    if noise.family == "rademacher":
        return noise.sigma * np.array([-1.0, 1.0]), np.array([0.5, 0.5])
    if noise.family == "spikes":
        p = noise.parameter
        return noise.sigma / np.sqrt(p) * np.array([-1.0, 0.0, 1.0]), np.array([p / 2, 1 - p, p / 2])
    raise ValueError(f"noise must have finite support, but got {noise!r}")
