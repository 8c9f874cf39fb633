"""Random errors in the last digits of floats.

The error of an entry is a hash of its magnitude and a salt, so that equal entries stay equal, and a symmetric matrix
stays symmetric.
"""

import math
import sys
from typing import Any

import numpy as np

MAX_ULP_COUNT = 4  # the largest error, in units in the last place
SHORT_BIT_COUNT = 26  # the product of two floats with this many significant bits is exact

_LOW_BITS, _MULTIPLIER = 2 ** (53 - SHORT_BIT_COUNT) - 1, 0x9E3779B97F4A7C15
_SCALAR_TYPES = (float, np.float64)


def draw_salt(rng: np.random.Generator) -> int:
    return int(rng.bit_generator.random_raw())


def advance_salt(salt: int) -> int:
    return (salt * 6364136223846793005 + 1442695040888963407) % 2**64  # Knuth's linear congruential generator


def is_float(value: Any) -> bool:
    """Return whether `value` is a real or complex float, or a plain array of them."""
    if type(value) is np.ndarray or isinstance(value, np.generic):
        return value.dtype.kind in "fc"
    return isinstance(value, float | complex)


def _get_bits(value: Any) -> np.ndarray:
    return np.asarray(np.abs(value), float).view(np.uint64)


def is_short_float(value: Any) -> Any:
    """Return where `value` has so few binary digits for its dtype that it is probably exact, like 0, 3 and 0.25."""
    if type(value) in _SCALAR_TYPES:
        return not math.isfinite(value) or (math.frexp(value)[0] * 2.0**SHORT_BIT_COUNT).is_integer()
    if not is_float(value):
        return True
    if np.iscomplexobj(value):
        return is_short_float(np.real(value)) & is_short_float(np.imag(value))
    missing_bit_count = max(0, 52 - np.finfo(np.result_type(value)).nmant) // 2
    return _get_bits(value) & ((_LOW_BITS << missing_bit_count) | _LOW_BITS) == 0


def is_generic_float(value: Any) -> bool:
    """Return whether `value` is of double precision, and no entry is short, subnormal or infinite."""
    if type(value) in _SCALAR_TYPES:
        return abs(value) >= sys.float_info.min and not is_short_float(value)
    if type(value) is not np.ndarray or value.dtype != float or not value.size:
        return False
    has_short_entry = np.count_nonzero(value.view(np.uint64) & _LOW_BITS) < value.size
    return not has_short_entry and bool(abs(value).min() >= sys.float_info.min)


def cast_like(original: Any, value: Any) -> Any:
    """Return `value` with the type and dtype of `original`."""
    return np.asarray(value, original.dtype) if isinstance(original, np.ndarray) else type(original)(value)


def _compute_relative_errors(value: Any, salt: int) -> Any:
    if type(value) in _SCALAR_TYPES:
        return MAX_ULP_COUNT * sys.float_info.epsilon * (salt * 2.0**-63 - 1)
    hashes = np.multiply(_get_bits(value) ^ salt, _MULTIPLIER).view(np.int64)
    return hashes * (MAX_ULP_COUNT * float(np.finfo(np.result_type(value)).eps) * 2.0**-63)


def round_randomly(value: Any, salt: int, is_exact: Any = False) -> Any:
    """Return the float `value` with an error in its last digits, except where `is_exact`."""
    return cast_like(value, value * (1 + _compute_relative_errors(value, salt) * (1 - is_exact)))


def add_rounding_error(value: Any, salt: int, magnitude: Any) -> Any:
    """Return the float `value` with an error in the last digits of `magnitude`, except where it is 0."""
    errors = _compute_relative_errors(value, salt) * magnitude
    if type(value) in _SCALAR_TYPES:
        return cast_like(value, value + errors) if value and math.isfinite(errors) else value
    return cast_like(value, np.where((value != 0) & np.isfinite(errors), value + errors, value))


def return_to_range(value: Any, may_underflow: Any, may_overflow: Any) -> Any:
    """Return `value` with the nearest normal floats where it is subnormal or 0, or infinite, by a range error."""
    if np.iscomplexobj(value):
        return value
    limits, magnitude = np.finfo(np.result_type(value)), np.abs(value)
    is_small, is_large = (magnitude < limits.tiny) & may_underflow, (magnitude == np.inf) & may_overflow
    if not np.any(is_small | is_large):
        return value
    return cast_like(value, np.copysign(np.where(is_small, limits.tiny, np.where(is_large, limits.max, value)), value))
