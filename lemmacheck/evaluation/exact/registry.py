"""The table from library functions to their exact implementations."""

from collections.abc import Callable
from typing import Any

import numpy as np

from lemmacheck.evaluation.exact.context import CONTEXT
from lemmacheck.evaluation.exact.conversion import to_exact
from lemmacheck.evaluation.exact.number import Exact
from lemmacheck.evaluation.exact.scalars import Scalar, normalize_scalar

# An implementation takes the claim's arguments unconverted, charges its work to `CONTEXT` beforehand, and returns
# `Exact` numbers, arrays of them, integers or booleans. It raises UnsupportedError for a case that it does not cover.
IMPLEMENTATIONS: dict[Any, Callable[..., Any]] = {}


def register_implementation[F: Callable[..., Any]](*library_functions: Any) -> Callable[[F], F]:
    """Return a decorator that makes its function the implementation of `library_functions`."""

    def register_function(implementation: F) -> F:
        IMPLEMENTATIONS.update(dict.fromkeys(library_functions, implementation))
        return implementation

    return register_function


def vectorize_scalar_function(function: Callable[..., Scalar], operation_count: float = 1) -> Callable[..., Any]:
    """Return `function` of scalars as one that broadcasts numbers and arrays, at `operation_count` per entry."""

    def apply_to_entries(*entries: Exact) -> Exact:
        return Exact(normalize_scalar(function(*(entry.value for entry in entries))))

    def apply_to_arrays(*arguments: Any) -> Any:
        operands = list(map(to_exact, arguments))
        if all(type(operand) is Exact for operand in operands):
            CONTEXT.charge(operation_count)
            return apply_to_entries(*operands)
        broadcast = np.broadcast(*operands)
        CONTEXT.charge(operation_count * broadcast.size)
        # A loop, since a ufunc over objects would go on after an exception.
        return np.array([apply_to_entries(*entries) for entries in broadcast], object).reshape(broadcast.shape)

    return apply_to_arrays


def register_elementwise[F: Callable[..., Scalar]](
    *library_functions: Any, operation_count: float = 4
) -> Callable[[F], F]:
    """Like `register_implementation`, for a function of scalars that is applied to each entry."""

    def register_function(function: F) -> F:
        register_implementation(*library_functions)(vectorize_scalar_function(function, operation_count))
        return function

    return register_function
