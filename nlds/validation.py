"""Argument validation, and the limits on array size and work."""

import math
from enum import Flag, auto
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

type Array = NDArray[np.float64]

MAX_DIMENSION = 4096
MAX_ARRAY_SIZE = 2**29  # elements in one array: 4 GiB
MAX_WORK = 10**13  # replicates × steps × d in one call: hours of computation


class Closed(Flag):
    """The bounds that an interval includes."""

    NEITHER = 0
    LOW = auto()
    HIGH = auto()
    BOTH = LOW | HIGH


def check_integer(name: str, value: Any, minimum: int = 0) -> int:
    """Return the argument `name` as an int of at least `minimum`. `value` may be an integral float, such as 1e5."""
    if type(value) is int and value >= minimum:
        return value
    if isinstance(value, bool) or not isinstance(value, Real) or not float(value).is_integer() or value < minimum:
        raise ValueError(f"{name} must be an integer of at least {minimum}, not {value!r}")
    return int(float(value))


def check_real(name: str, value: Any, low: float, high: float = math.inf, closed: Closed = Closed.LOW) -> float:
    """Return the argument `name` as a float between `low` and `high`. `value` may equal the bounds in `closed`."""
    if type(value) is float or (isinstance(value, Real) and not isinstance(value, bool)):
        x = float(value)
        if low < x < high or (x == low and Closed.LOW in closed) or (x == high and Closed.HIGH in closed):
            return x
    left, right = "[" if Closed.LOW in closed else "(", "]" if Closed.HIGH in closed else ")"
    raise ValueError(f"{name} must be a number in {left}{low:g}, {high:g}{right}, not {value!r}")


def check_type[T](name: str, value: Any, expected_type: type[T], example: str) -> T:
    """Return `value` if it is an `expected_type`; otherwise raise a TypeError that cites `name` and `example`."""
    if not isinstance(value, expected_type):
        raise TypeError(f"{name} must be a {expected_type.__name__}, such as {example}, not {value!r}")
    return value


def check_rng(rng: Any) -> np.random.Generator:
    return check_type("rng", rng, np.random.Generator, "numpy.random.default_rng(0)")


def to_float_array(name: str, value: ArrayLike) -> Array:
    """Return the argument `name` as a float64 array. `value` is not copied if it already is one."""
    array = np.asarray(value)
    if array.dtype.kind not in "fiub":
        raise TypeError(f"{name} must be an array of real numbers, not of {array.dtype}")
    return array.astype(np.float64, copy=False)


def is_finite(array: Array) -> bool:
    return np.count_nonzero(np.isfinite(array)) == array.size  # on small arrays, much faster than `all`


def check_finite(name: str, value: ArrayLike, *shapes: tuple[int, ...]) -> Array:
    """Return the argument `name` as a finite float64 array. If `shapes` are given, `value` must have one of them."""
    array = to_float_array(name, value)
    if shapes and array.shape not in shapes:
        raise ValueError(f"{name} must have shape {' or '.join(map(str, shapes))}, not {array.shape}")
    if not is_finite(array):
        raise ValueError(f"{name} must be finite, but contains NaN or infinity")
    return array


def check_memory(*shape: int, remedy: str = "request fewer values per call") -> None:
    """Raise a ValueError that suggests `remedy` if an array of `shape` exceeds `MAX_ARRAY_SIZE`."""
    if math.prod(shape) > MAX_ARRAY_SIZE:
        raise ValueError(
            f"an array of shape {shape} exceeds the limit of {MAX_ARRAY_SIZE:,} elements (4 GiB): {remedy}"
        )


def check_work(size: int, steps: int, d: int) -> None:
    """Raise a ValueError if `size` × `steps` × `d` exceeds `MAX_WORK`."""
    if size * steps * d > MAX_WORK:
        raise ValueError(f"replicates × steps × d = {size:,} × {steps:,} × {d} exceeds the limit of {MAX_WORK:.0e}")
