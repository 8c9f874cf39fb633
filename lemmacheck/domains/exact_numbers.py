"""Integers and fractions that floats cannot represent."""

import math
import sys
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from fractions import Fraction
from typing import Any

type Number = int | float | Fraction

MAX_FLOAT = sys.float_info.max
_DECIMAL_CONTEXT = Context(prec=6, Emax=MAX_EMAX, Emin=MIN_EMIN)
_MAX_PLAIN_INTEGER = 10**30  # a larger integer is formatted with an exponent
_MAX_PLAIN_DENOMINATOR = 1000
_MAX_RELATIVE_REMAINDER = Fraction(1, 10**15)  # a smaller remainder is formatted, since a float would lose it


def is_infinite(value: Any) -> bool:
    """Like `math.isinf`, which overflows on a large integer."""
    return abs(value) == math.inf


def requires_exact_arithmetic(value: Any) -> bool:
    """Return whether `value` is a fraction, or an integer beyond the range of floats."""
    return type(value) is Fraction or (type(value) is int and abs(value) > MAX_FLOAT)


def to_saturated_float(value: Any) -> float:
    """Return the float nearest to `value`. It is finite if `value` is."""
    return value if isinstance(value, float) else float(max(-MAX_FLOAT, min(MAX_FLOAT, value)))


def _round_to_decimal(value: int | Fraction) -> Decimal:
    return _DECIMAL_CONTEXT.divide(value.numerator, value.denominator).normalize(_DECIMAL_CONTEXT)


def format_rounded(value: int | Fraction) -> str:
    """Return `value` to six significant digits, as a literal that `float` parses."""
    rounded = _round_to_decimal(value)
    return f"{float(rounded):.6g}" if abs(rounded.adjusted()) < sys.float_info.max_10_exp else f"{rounded:e}"


def format_exact_number(value: int | Fraction) -> str:
    """Return a short text for `value`, such as `1e+400 + 7` or `1 - 1e-1000`."""
    if value.denominator <= _MAX_PLAIN_DENOMINATOR and abs(value.numerator) < _MAX_PLAIN_INTEGER:
        return str(value)
    remainder = value - Fraction(_round_to_decimal(value))
    if not 0 < abs(remainder) < _MAX_RELATIVE_REMAINDER * abs(Fraction(value)):
        return format_rounded(value)
    return f"{format_rounded(value)} {'+' if remainder > 0 else '-'} {format_exact_number(abs(remainder))}"
