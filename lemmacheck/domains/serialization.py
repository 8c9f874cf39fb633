"""Parameter values and points as text and as JSON."""

import math
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import numpy as np

from lemmacheck.domains.exact_numbers import MAX_FLOAT, format_exact_number, format_rounded, requires_exact_arithmetic
from lemmacheck.domains.point import Point

MAX_FORMATTED_ENTRIES = 16
MAX_SERIALIZED_ENTRIES = 10**5
MAX_JSON_INTEGER = 10**4000  # Python refuses to convert an integer of over 4,300 digits to or from decimal text


def format_value(value: Any) -> str:
    """Return a short text for `value` that is the same in every process. It is for display, and need not be unique."""
    if isinstance(value, float | np.floating):
        return f"{value:.6g}"
    if type(value) in (int, Fraction):
        return format_exact_number(value)
    if isinstance(value, np.ndarray) and value.dtype.hasobject and 0 < value.size <= MAX_FORMATTED_ENTRIES:
        return f"[{', '.join(map(format_value, value))}]" if value.ndim else format_value(value.item())
    if isinstance(value, np.ndarray | np.generic):
        return str(value.tolist()) if value.size <= MAX_FORMATTED_ENTRIES else f"array of shape {value.shape}"
    text = getattr(value, "__name__", None) or repr(value)
    return type(value).__name__ if " at 0x" in text else text


def _serialize_value(value: Any) -> Any:
    if isinstance(value, np.ndarray | np.generic):
        return _serialize_value(value.tolist()) if value.size <= MAX_SERIALIZED_ENTRIES else format_value(value)
    if isinstance(value, list | tuple):
        return [_serialize_entry(item) for item in value]
    if isinstance(value, float):
        return value if math.isfinite(value) else str(value)
    if isinstance(value, int):
        return value if abs(value) < MAX_JSON_INTEGER else format_value(value)
    if isinstance(value, Fraction) and abs(value) <= MAX_FLOAT and value in (float(value), Fraction(str(float(value)))):
        return float(value)
    return value if value is None or isinstance(value, str) else format_value(value)


def _serialize_entry(entry: Any) -> Any:
    """Return an `entry` of an array in a form that `float` accepts."""
    if not requires_exact_arithmetic(entry):
        return _serialize_value(entry)
    return float(entry) if not entry or 1 / MAX_FLOAT < abs(entry) <= MAX_FLOAT else format_rounded(entry)


def serialize_values(values: Mapping[str, Any]) -> dict[str, Any]:
    """Return the parameter `values` as strict JSON."""
    return {name: _serialize_value(value) for name, value in values.items()}


def _serialize_pin(value: Any) -> Any:
    """Return `value` as JSON without loss. Hexadecimal text has no limit on its digits."""
    if isinstance(value, np.ndarray) and value.dtype.hasobject:
        return {"shape": list(value.shape), "entries": [_serialize_pin(entry) for entry in value.flat]}
    if isinstance(value, Fraction):
        return {"numerator": hex(value.numerator), "denominator": hex(value.denominator)}
    return {"integer": hex(value)} if requires_exact_arithmetic(value) else _serialize_value(value)


def _deserialize_pin(data: Any) -> Any:
    match data:
        case {"shape": shape, "entries": entries}:
            return np.array([_deserialize_pin(entry) for entry in entries], object).reshape(shape)
        case {"numerator": numerator, "denominator": denominator}:
            return Fraction(int(numerator, 16), int(denominator, 16))
        case {"integer": digits}:
            return int(digits, 16)
        case list():
            return np.array(data, float)
    return data


def serialize_point(point: Point) -> dict[str, Any]:
    pins = {name: _serialize_pin(value) for name, value in point.pins.items()}
    return {"free": serialize_values(point.coordinates), "pinned": pins}


def deserialize_point(data: dict[str, Any]) -> Point:
    """Return the point for which `serialize_point` gave `data`."""
    pins = {name: _deserialize_pin(value) for name, value in data["pinned"].items()}
    return Point({}, pins).with_coordinates(data["free"])
