"""The evaluation of series in `numpy.polynomial`, by the three-term recurrences of their bases."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from typing import Any

import numpy as np
from numpy import polynomial

from lemmacheck.evaluation.exact.library.matrices import charge_arithmetic, to_real_array
from lemmacheck.evaluation.exact.library.polynomials import find_roots
from lemmacheck.evaluation.exact.registry import register_implementation

# The basis polynomial of degree n + 1 at x, from n, x, and those of degrees n and n - 1.
type Recurrence = Callable[[int, Any, Any, Any], Any]

RECURRENCES: dict[Any, Recurrence] = {
    polynomial.polynomial.polyval: lambda n, x, current, previous: x * current,
    polynomial.chebyshev.chebval: lambda n, x, current, previous: (2 if n else 1) * x * current - previous,
    polynomial.hermite.hermval: lambda n, x, current, previous: 2 * (x * current - n * previous),
    polynomial.hermite_e.hermeval: lambda n, x, current, previous: x * current - n * previous,
    polynomial.laguerre.lagval: lambda n, x, current, previous: ((2 * n + 1 - x) * current - n * previous) / (n + 1),
    polynomial.legendre.legval: lambda n, x, current, previous: ((2 * n + 1) * x * current - n * previous) / (n + 1),
}
OPERATIONS_PER_DEGREE = 8


def generate_basis_values(recurrence: Recurrence, x: Any) -> Iterator[Any]:
    """Yield the basis polynomials at `x`, from degree 0."""
    previous, current = 0, x**0
    for degree in count():
        yield current
        charge_arithmetic(OPERATIONS_PER_DEGREE * np.size(x))
        previous, current = current, recurrence(degree, x, current, previous)


def evaluate_series(recurrence: Recurrence, x: Any, c: Any, tensor: bool = True) -> Any:
    x, coefficients = to_real_array(x), np.atleast_1d(to_real_array(c))
    if tensor:
        coefficients = coefficients.reshape(coefficients.shape + (1,) * x.ndim)
    charge_arithmetic(len(coefficients) * np.broadcast(x, coefficients[0]).size)
    return sum(a * value for a, value in zip(coefficients, generate_basis_values(recurrence, x[()]), strict=False))


for _function, _recurrence in RECURRENCES.items():
    register_implementation(_function)(partial(evaluate_series, _recurrence))


@register_implementation(polynomial.polynomial.polyroots)
def find_sorted_roots(c: Any) -> np.ndarray:
    return np.array(sorted(find_roots(to_real_array(c)[::-1])), object)
