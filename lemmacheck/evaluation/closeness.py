"""Equality premises. In `assume`, a test such as `np.isclose` stands for equality, not for its tolerance."""

import math
from typing import Any

import numpy as np

CLOSENESS_TESTS = (np.isclose, np.allclose, math.isclose)
MAX_EQUALITY_TOLERANCE = 1e-4  # a test with a wider tolerance means what it says
MAX_EQUALITY_RESIDUAL = 1e-12  # relative; a smaller difference is rounding error


def states_equality(args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool:
    """Return whether a closeness test with `args` and `kwargs` stands for the equality of its first two arguments."""
    tolerances = [*args[2:4], *(value for name, value in kwargs.items() if name.endswith("tol"))]
    return len(args) >= 2 and all(np.all(tolerance <= MAX_EQUALITY_TOLERANCE) for tolerance in tolerances)


def compute_equality_residual(left: Any, right: Any) -> Any:
    """Return the difference of `left` and `right`, relative to their magnitude unless one is 0."""
    magnitude = np.maximum(np.abs(left), np.abs(right))
    unit = np.where(np.equal(left, 0) | np.equal(right, 0), 1.0, np.max(magnitude, initial=0.0))
    return np.abs(np.subtract(left, right)) / unit
