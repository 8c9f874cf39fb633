"""The detection of overflow, underflow and undefined operations in a call."""

import contextlib
from enum import Enum

import numpy as np

from lemmacheck.errors import NotANumberError
from lemmacheck.evaluation.evaluator import Call, ClaimEvaluator


class FloatError(Enum):
    """The floating-point exceptions, by their names in NumPy."""

    OVERFLOW = "overflow"
    UNDERFLOW = "underflow"
    DIVISION_BY_ZERO = "divide by zero"
    INVALID_VALUE = "invalid value"


RANGE_ERRORS = frozenset({FloatError.OVERFLOW, FloatError.UNDERFLOW})
_DOMAIN_ERROR_TEXTS = ("math domain", "expected a", "NaN")  # in the ValueError of math, int() and SciPy


def detect_float_errors(evaluator: ClaimEvaluator, call: Call) -> set[FloatError]:
    """Repeat `call`, and return the floating-point exceptions that it signals."""
    errors: set[FloatError] = set()
    # Python's own floats do not signal, but NumPy's change the dtype of a result, so the call is made with each.
    values = {name: np.float64(value) if type(value) is float else value for name, value in call.values.items()}
    for variant in (call, call._replace(values=values)):
        with np.errstate(all="call", call=lambda name, _: errors.add(FloatError(name))), contextlib.suppress(Exception):
            try:
                evaluator.evaluate_call(variant)
            except OverflowError:
                errors.add(FloatError.OVERFLOW)
    return errors


def is_undefined_error(error: BaseException) -> bool:
    """Return whether `error` is raised in place of a NaN result."""
    message = str(error)
    is_domain_error = isinstance(error, ValueError) and any(text in message for text in _DOMAIN_ERROR_TEXTS)
    return is_domain_error or isinstance(error, NotANumberError | ZeroDivisionError | np.linalg.LinAlgError)


def is_numerical_error(error: BaseException) -> bool:
    """Return whether `error` is raised in place of a NaN or an infinite result."""
    return is_undefined_error(error) or isinstance(error, OverflowError)
