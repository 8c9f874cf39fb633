"""Bisection of a monotone predicate."""

from collections.abc import Callable
from typing import Any

import numpy as np


def bisect_boundary(
    is_below: Callable[[Any], Any],
    low: Any,
    high: Any,
    *,
    step_count: int = 64,
    is_converged: Callable[[Any, Any], bool] = lambda low, high: False,
    is_geometric: bool = False,
) -> tuple[Any, Any]:
    """Narrow [`low`, `high`] around the position at which `is_below` changes from true to false.

    Stop after `step_count` steps, or once `is_converged(low, high)`. The bounds may be arrays, for several problems.
    Unlike SciPy's root finders, this returns both sides of the bracket, and never evaluates the initial bounds.
    """
    for _ in range(step_count):
        if is_converged(low, high):
            break
        middle = np.sqrt(low * high) if is_geometric else (low + high) / 2
        below = is_below(middle)
        low, high = np.where(below, middle, low), np.where(below, high, middle)
    return (low, high) if np.ndim(low) else (float(low), float(high))
