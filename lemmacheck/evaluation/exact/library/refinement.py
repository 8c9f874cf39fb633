"""The entrywise evaluation of special functions, with more precision where cancellation requires it."""

import math
import operator
from collections.abc import Callable
from typing import Any

from flint import acb, arb, ctx, fmpq

from lemmacheck.evaluation.exact.context import CONTEXT, UnsupportedError
from lemmacheck.evaluation.exact.conversion import to_real_type
from lemmacheck.evaluation.exact.number import Exact
from lemmacheck.evaluation.exact.registry import register_implementation, vectorize_scalar_function
from lemmacheck.evaluation.exact.scalars import MAX_RATIONAL_BITS, Scalar, get_integer

BASE_PRECISION = 256  # bits up to which a special function costs its nominal operation count
DEFAULT_OPERATION_COUNT = 20


def charge_special_function(operation_count: float) -> None:
    CONTEXT.charge(operation_count * max(1, ctx.prec / BASE_PRECISION) ** 1.6)


def _get_flags() -> tuple[bool, ...]:
    return CONTEXT.has_lost_precision, CONTEXT.has_assumption, CONTEXT.has_undefined_operation


def _set_flags(*flags: bool) -> None:
    CONTEXT.has_lost_precision, CONTEXT.has_assumption, CONTEXT.has_undefined_operation = flags


def _evaluate_with_refinement(function: Callable[..., Any], operation_count: float, arguments: list[Scalar]) -> Scalar:
    """Evaluate `function`, and again at a precision that covers the length of its arguments if it is inaccurate."""
    outer_flags = _get_flags()
    _set_flags(False, False, False)
    try:
        result = function(*map(Exact, arguments)).value
        if any(_get_flags()) or (type(result) in (arb, acb) and result.rel_accuracy_bits() < ctx.prec // 2):
            bit_count = max((x.height_bits() for x in arguments if type(x) is fmpq), default=0)
            _set_flags(False, False, False)
            with ctx.workprec(3 * ctx.prec + min(2 * bit_count, MAX_RATIONAL_BITS)):
                charge_special_function(operation_count)
                result = function(*map(Exact, arguments)).value
        if type(result) is float and not CONTEXT.has_lost_precision and float not in map(type, arguments):
            CONTEXT.has_undefined_operation = True
        return result
    finally:
        _set_flags(*map(operator.or_, outer_flags, _get_flags(), strict=True))


def vectorize_special_function(
    function: Callable[..., Any],
    operation_count: float = DEFAULT_OPERATION_COUNT,
    allows_complex: bool = False,
    is_integer_type: bool = False,
) -> Callable[..., Any]:
    """Return `function` of `Exact` numbers as one that broadcasts a claim's numbers and arrays, and propagates NaN."""

    def evaluate_entry(*arguments: Scalar) -> Scalar:
        if not allows_complex and acb in map(type, arguments):
            raise UnsupportedError("a function of real numbers has a complex argument")
        if any(type(x) is float and math.isnan(x) for x in arguments):
            return math.nan
        charge_special_function(operation_count)
        result = _evaluate_with_refinement(function, operation_count, list(map(to_real_type, arguments)))
        return get_integer(result) if is_integer_type and type(result) is fmpq else to_real_type(result)

    return vectorize_scalar_function(evaluate_entry)


def register_special_function[F: Callable[..., Any]](*library_functions: Any, **options: Any) -> Callable[[F], F]:
    """Return a decorator that registers its function of `Exact` numbers, vectorized with `options`."""

    def register_function(function: F) -> F:
        register_implementation(*library_functions)(vectorize_special_function(function, **options))
        return function

    return register_function
