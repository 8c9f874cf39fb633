"""Format numbers, intervals and parameter values."""

import math
import re
from collections.abc import Mapping
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_EVEN, Context, Decimal
from typing import Any, TypeGuard

from lemmacheck.result import Estimate

_DEFAULT_DIGITS = 3
_PARAMETER_DIGITS = 6
_MAX_DIGITS = 12  # further digits are mostly rounding error
_MAX_ARRAY_ENTRIES = 150  # a larger array is printed as its shape
_MAX_PLAIN_INTEGER = 10**40  # a larger integer is printed with an exponent
_MAX_FLOAT = 1.7e308
# Magnitudes from 1 to this limit are printed without an exponent, which the `g` format does at this precision.
_FIXED_POINT_LIMIT, _FIXED_POINT_PRECISION = 1e5, 6


def is_finite(value: object) -> TypeGuard[float]:
    """Return whether `value` is a number within the range of a float."""
    return isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < _MAX_FLOAT


def format_number(value: float | None, digits: int = _DEFAULT_DIGITS, rounding: str = ROUND_HALF_EVEN) -> str:
    """Format `value` to `digits` significant digits, with the `decimal` mode `rounding`."""
    if value is None:
        return "n/a"
    if math.isfinite(value):
        value = float(Context(prec=digits, rounding=rounding).create_decimal(Decimal(str(value))))
    precision = max(digits, _FIXED_POINT_PRECISION) if 1 <= abs(value) < _FIXED_POINT_LIMIT else digits
    return re.sub(r"e\+?(-?)0*", r"e\1", f"{value + 0.0:.{precision}g}")


def format_interval(value: Estimate, digits: int = _DEFAULT_DIGITS) -> str:
    """Format `value` to `digits` significant digits, with its interval rounded outward unless it is exact."""
    estimate = format_number(value.estimate, digits)
    if value.low is None and value.high is None and value.estimate is None:
        return estimate
    if value.low is not None and format_number(value.low, _MAX_DIGITS) == format_number(value.high, _MAX_DIGITS):
        return estimate
    low = "-inf" if value.low is None else format_number(value.low, digits, ROUND_FLOOR)
    high = "inf" if value.high is None else format_number(value.high, digits, ROUND_CEILING)
    return f"{estimate} [{low}, {high}]"


def count_separating_digits(lower: float | None, upper: float | None, min_digits: int) -> int:
    """Return the fewest digits, from `min_digits`, that keep `lower` rounded up below `upper` rounded down."""
    if lower is not None and upper is not None:
        for digits in range(min_digits, _MAX_DIGITS):
            if float(format_number(lower, digits, ROUND_CEILING)) < float(format_number(upper, digits, ROUND_FLOOR)):
                return digits
    return min_digits


def format_ratio(ratio: Estimate | None) -> str:
    """Format `ratio` with enough digits that a small violation is not printed as 1."""
    if ratio is None:
        return ""
    if ratio.low is None or ratio.low <= 1:
        return format_interval(ratio)
    return format_interval(ratio, count_separating_digits(1, ratio.low, _DEFAULT_DIGITS))


def format_constants(constants: Mapping[str, Estimate]) -> str:
    return ", ".join(f"{name} = {format_interval(value)}" for name, value in constants.items())


def format_parameters(parameters: Mapping[str, Any], exact: bool = False) -> str:
    """Format `parameters` as `n = 3, x = [0.5, 1]`. With `exact`, every float round-trips."""
    return ", ".join(f"{name} = {_format_value(value, exact)}" for name, value in parameters.items())


def _format_value(value: Any, exact: bool) -> str:
    if isinstance(value, float):
        return repr(value).removesuffix(".0") if exact else format_number(value, _PARAMETER_DIGITS)
    if isinstance(value, int) and abs(value) >= _MAX_PLAIN_INTEGER:
        mantissa, exponent = f"{Decimal(value):.{_PARAMETER_DIGITS - 1}e}".split("e+")
        text = f"{mantissa.rstrip('0').rstrip('.')}e{exponent}"
        return f"{text} (in full in report.json)" if exact and Decimal(text) != value else text
    if not isinstance(value, list | tuple):
        return str(value)
    shape = _get_shape(value)
    if math.prod(shape) > _MAX_ARRAY_ENTRIES:
        return f"({' x '.join(map(str, shape))} entries, in report.json)"
    return f"[{', '.join(_format_value(entry, exact) for entry in value)}]"


def _get_shape(value: Any) -> tuple[int, ...]:
    return (len(value), *_get_shape(value[0])) if isinstance(value, list | tuple) and value else ()
