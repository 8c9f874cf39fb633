"""Arithmetic on scalars: `int`, rationals, real and complex balls, and the floats inf, -inf and NaN."""

import math
import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from flint import acb, arb, fmpq, fmpz

from lemmacheck.evaluation.exact.context import CONTEXT

# An `int` has an integer type in the claim too. Every other scalar is a float or a complex number there.
type Scalar = Any

MAX_RATIONAL_BITS = 2**14  # a rational with a longer numerator or denominator becomes a ball
MAX_INTEGER_BITS = 2**20  # the same, for a power of an integer
MAX_ROOT_DEGREE = 64  # a rational power is tested for a rational value up to this denominator
BITS_PER_OPERATION = 512
ZERO, ONE = fmpq(0), fmpq(1)


def normalize_scalar(x: Scalar) -> Scalar:
    """Return the flint result `x` as a rational if it is exact and short, and as a ball if it is long."""
    kind = type(x)
    if kind is fmpq:
        if (bit_count := x.height_bits()) > BITS_PER_OPERATION:
            CONTEXT.remaining_operations -= (bit_count / BITS_PER_OPERATION) ** 1.7  # the cost of a gcd
            return arb(x) if bit_count > MAX_RATIONAL_BITS else x
    elif kind is arb:
        if not x.is_finite():
            CONTEXT.has_lost_precision = True
            return math.nan
        if x.is_exact():
            mantissa, exponent = x.man_exp()
            if abs(exponent) + mantissa.bit_length() < MAX_RATIONAL_BITS:
                return fmpq(2) ** int(exponent) * mantissa
    elif kind is acb:
        if x.imag.is_zero() or not x.is_finite():
            return normalize_scalar(x.real) if x.is_finite() else normalize_scalar(arb("nan"))
    elif kind is fmpz:
        return int(x)
    elif kind is int:
        CONTEXT.remaining_operations -= x.bit_length() // (8 * BITS_PER_OPERATION)
    return x


def to_ball(x: Scalar) -> Any:
    """Return `x` as an `arb`, or as an `acb` if it is complex."""
    return x if type(x) is arb or type(x) is acb else arb(x)


def to_undefined(value: float = math.nan) -> float:
    """Return `value`, which floats give for an operation outside its domain."""
    CONTEXT.has_undefined_operation = True
    return value


def compute_sign(x: Scalar) -> int | None:
    """Return the sign of `x`, or None for NaN. A complex number has that of its first nonzero part.

    A ball that contains 0 is assumed to be 0.
    """
    if type(x) is acb:
        return compute_sign(x.real) or compute_sign(x.imag)
    if x > 0:
        return 1
    if x < 0:
        return -1
    if type(x) is float:
        return None
    CONTEXT.has_assumption |= type(x) is arb and not x.is_exact()
    return 0


def compare_scalars(a: Scalar, b: Scalar) -> int | None:
    """Return the sign of `a` - `b`, or None if one is NaN."""
    if type(a) is float or type(b) is float:
        a, b = (x if type(x) is float else 0.0 for x in (a, b))
        return 0 if a == b else compute_sign(a - b)
    return 0 if a is b else compute_sign(a - b)


def _apply_to_nonfinite(function: Callable[[Any, Any], Any], a: Scalar, b: Scalar) -> Scalar:
    """Apply `function` as floats do. A finite operand matters only by its sign, and by whether it exceeds 1."""

    def to_representative(x: Scalar) -> np.float64:
        if type(x) is float:
            return np.float64(x)
        return np.float64((compute_sign(x) or 0) * 2.0 ** (compute_sign(abs(x) - 1) or 0))

    with np.errstate(all="ignore"):
        result = float(function(to_representative(a), to_representative(b)))
    return fmpq(int(result)) if math.isfinite(result) else result


def _make_ring_operation(function: Callable[[Any, Any], Any]) -> Callable[[Scalar, Scalar], Scalar]:
    def apply_operation(a: Scalar, b: Scalar) -> Scalar:
        if type(a) is float or type(b) is float:
            return _apply_to_nonfinite(function, a, b)
        return normalize_scalar(function(a, b))

    return apply_operation


add_scalars, multiply_scalars = _make_ring_operation(operator.add), _make_ring_operation(operator.mul)
_subtract_distinct = _make_ring_operation(operator.sub)


def subtract_scalars(a: Scalar, b: Scalar) -> Scalar:
    return ZERO if a is b and type(a) is arb else _subtract_distinct(a, b)


def divide_scalars(a: Scalar, b: Scalar) -> Scalar:
    if type(a) is float or type(b) is float:
        return _apply_to_nonfinite(operator.truediv, a, b)
    if not compute_sign(b):
        return to_undefined((compute_sign(a) or math.nan) * math.inf)
    return normalize_scalar((fmpq(a) if type(a) is int else a) / b)


def floor_scalar(x: Scalar) -> int:
    """Return the floor of the finite real `x`. A ball that contains an integer is assumed to be that integer."""
    if type(x) is not arb:
        return x if type(x) is int else int(x.floor())
    if (result := x.floor().unique_fmpz()) is None:
        CONTEXT.has_assumption = True
        if (result := x.unique_fmpz()) is None:
            CONTEXT.has_lost_precision = True
    return int(result or 0)


def floor_divide_scalars(a: Scalar, b: Scalar) -> Scalar:
    if type(a) is int is type(b) and b:
        return a // b
    quotient = divide_scalars(a, b)
    return quotient if type(quotient) is float else fmpq(floor_scalar(quotient))


def compute_remainder(a: Scalar, b: Scalar) -> Scalar:
    if type(a) is int is type(b) and b:
        return a % b
    return subtract_scalars(a, multiply_scalars(b, floor_divide_scalars(a, b)))


def get_integer(x: Scalar) -> int | None:
    """Return `x` as an `int` if it is exactly one."""
    if type(x) is fmpq:
        return int(x.p) if x.q == 1 else None
    return x if type(x) is int else None


def _find_rational_root(base: fmpq, degree: int) -> fmpq | None:
    root = fmpq(base.p.root(degree), base.q.root(degree))
    return root if root**degree == base else None


def _raise_to_integer(base: Scalar, exponent: int, is_integer_type: bool) -> Scalar:
    if type(base) is int or type(base) is fmpq:
        if abs(base) == 1 or base == 0:
            exponent = 2 - exponent % 2
        bit_count = fmpq(base).height_bits() * abs(exponent)
        if is_integer_type and exponent > 0 and bit_count <= MAX_INTEGER_BITS:
            return normalize_scalar(base**exponent)
        if bit_count <= MAX_RATIONAL_BITS:
            return normalize_scalar(fmpq(base) ** exponent)
    if type(base) is arb and base.contains(0):  # flint's power of such a ball is NaN
        magnitude = (abs(base).upper() ** exponent).upper()
        return normalize_scalar(arb(0, magnitude))
    return normalize_scalar(to_ball(base) ** fmpz(exponent))


def compute_power(base: Scalar, exponent: Scalar) -> Scalar:
    if type(base) is float or type(exponent) is float:
        return _apply_to_nonfinite(operator.pow, base, exponent)
    integer_exponent, is_integer_type = get_integer(exponent), type(base) is int is type(exponent)
    if integer_exponent == 0:
        return 1 if is_integer_type else ONE
    if integer_exponent is not None:
        if integer_exponent < 0 and not compute_sign(base):
            return to_undefined(math.inf)
        return _raise_to_integer(base, integer_exponent, is_integer_type and integer_exponent > 0)
    if type(base) is acb or type(exponent) is acb:
        return normalize_scalar(acb(base) ** acb(exponent))
    if type(base) is arb and base.contains(0) and exponent > 0:
        CONTEXT.has_assumption |= not base >= 0
        return normalize_scalar(arb(0).union(abs(base).upper() ** to_ball(exponent)))
    if (sign := compute_sign(base)) != 1:
        return ZERO if not sign and exponent > 0 else to_undefined(math.nan if sign else math.inf)
    if type(base) is not arb and type(exponent) is fmpq and exponent.q <= MAX_ROOT_DEGREE:
        root = _find_rational_root(fmpq(base), int(exponent.q))
        if root is not None:
            return _raise_to_integer(root, int(exponent.p), is_integer_type=False)
    return normalize_scalar(to_ball(base) ** to_ball(exponent))


def select_extreme(a: Scalar, b: Scalar, sign: int) -> Scalar:
    """Return the maximum of `a` and `b` for `sign` 1, and the minimum for -1. Overlapping balls need no assumption."""
    if {type(a), type(b)} <= {int, fmpq, arb} and arb in (type(a), type(b)) and to_ball(a).overlaps(to_ball(b)):
        return to_ball(a).max(to_ball(b)) if sign > 0 else to_ball(a).min(to_ball(b))
    order = compare_scalars(a, b)
    return math.nan if order is None else a if order * sign >= 0 else b
