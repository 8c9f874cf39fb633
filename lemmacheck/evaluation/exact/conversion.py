"""Conversions between a claim's values and arrays of `Exact`.

In a claim, an integer is an `int` and an integer array has dtype int64 unless it would overflow, so that both can
index. Any other number is an `Exact`, and any other numeric array has dtype object.
"""

from typing import Any

import numpy as np
from flint import fmpq

from lemmacheck.evaluation.exact.context import CONTEXT, UnsupportedError
from lemmacheck.evaluation.exact.number import Exact, to_scalar
from lemmacheck.evaluation.exact.scalars import Scalar

_INT64_RANGE = range(-(2**63), 2**63)


def require_scalar(x: Any) -> Scalar:
    """Return the scalar for the number or 0-d array `x`."""
    scalar = to_scalar(x[()] if isinstance(x, np.ndarray) and not x.ndim else x)
    if scalar is NotImplemented:
        raise UnsupportedError(f"a {type(x).__name__} is used as a number")
    return scalar


def to_real_type(scalar: Scalar) -> Scalar:
    """Return `scalar`, without an integer type."""
    return fmpq(scalar) if type(scalar) is int else scalar


def _convert_entry(x: Any) -> Exact:
    # An `int` among objects was assigned to an entry of a float array.
    return x if type(x) is Exact else Exact(to_real_type(require_scalar(x)))


_convert_entries, _convert_integers = np.frompyfunc(_convert_entry, 1, 1), np.frompyfunc(lambda x: Exact(int(x)), 1, 1)


def _has_only_integers(x: Any) -> bool:
    return all(map(_has_only_integers, x)) if isinstance(x, list | tuple | range) else type(x) is int


def to_exact(x: Any) -> Any:
    """Return the number `x` as an `Exact`, or the array or nested sequence `x` as a new array of `Exact`."""
    if type(x) is Exact:
        return x
    if not isinstance(x, np.ndarray | list | tuple | range):
        return Exact(require_scalar(x))
    if isinstance(x, range):
        CONTEXT.charge(abs((x.stop - x.start) // x.step))
    # NumPy would store a list with integers of 64 bits as floats.
    is_integer_list = not isinstance(x, np.ndarray) and _has_only_integers(x)
    array = np.array(x, object) if is_integer_list else np.asarray(x)
    CONTEXT.charge(array.size / 4)
    return _convert_integers(array) if is_integer_list or array.dtype.kind in "biu" else _convert_entries(array)


def to_exact_array(x: Any) -> np.ndarray:
    """Like `to_exact`, but a number becomes a 0-d array."""
    return np.asarray(to_exact(x), object)


def to_claim_value(x: Any) -> Any:
    """Return the result `x` of exact arithmetic as a claim holds it. Tuples and lists are converted by item."""
    if type(x) is Exact:
        return x.value if type(x.value) is int else x
    if isinstance(x, np.ndarray):
        if x.dtype != object or not x.size:
            return x
        if not x.ndim:
            return to_claim_value(x[()])
        if all(type(entry) is Exact and type(entry.value) is int and entry.value in _INT64_RANGE for entry in x.flat):
            return np.array([entry.value for entry in x.flat], np.int64).reshape(x.shape)
    elif isinstance(x, tuple | list) and any(isinstance(item, Exact | np.ndarray) for item in x):
        items = map(to_claim_value, x)
        return x._make(items) if hasattr(x, "_make") else type(x)(items)
    return x
