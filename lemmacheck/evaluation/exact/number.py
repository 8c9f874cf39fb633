"""`Exact`, the number that a claim computes with in place of a float."""

import math
import operator
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np
from flint import acb, arb, fmpq, fmpz

from lemmacheck.evaluation.exact import scalars
from lemmacheck.evaluation.exact.context import CONTEXT, FloatConversionError, UnsupportedError
from lemmacheck.evaluation.exact.scalars import Scalar

MAX_TYPED_DIGITS = 12  # a float with more significant digits was computed, not typed
FLOAT_RELATIVE_ERROR = 2.0**-46  # assumed for a computed float, which may have been rounded a few dozen times
_CONSTANTS: dict[float, Callable[[], arb]] = {
    math.pi: arb.pi,
    math.pi / 2: lambda: arb.pi() / 2,
    math.tau: lambda: 2 * arb.pi(),
    math.e: arb.const_e,
    np.euler_gamma: arb.const_euler,
}


@lru_cache(maxsize=4096)
def parse_decimal(text: str) -> fmpq:
    """Return the value of the finite decimal number `text`."""
    return fmpq(*Decimal(text).as_integer_ratio())


def is_typed_float(x: float) -> bool:
    """Return whether `x` is a named constant, or has so few digits that it was typed as a decimal."""
    return abs(x) in _CONSTANTS or float(f"{x:.{MAX_TYPED_DIGITS}g}") == x


def convert_float(x: float, may_be_typed: bool = True) -> Scalar:
    """Return the number that the float `x`, which did not arise in exact arithmetic, stands for."""
    if not math.isfinite(x):
        return x
    if abs(x) in _CONSTANTS:
        return _CONSTANTS[abs(x)]() * (1 if x > 0 else -1)
    if may_be_typed and is_typed_float(x):
        return parse_decimal(repr(x))
    CONTEXT.has_float_input = True
    return arb(x, abs(x) * FLOAT_RELATIVE_ERROR)


def to_scalar(x: Any) -> Scalar:
    """Return the scalar for the number `x` of any type, or NotImplemented if it is not a number."""
    if type(x) is Exact:
        return x.value
    match x:
        case int() | np.integer() | np.bool_() | fmpz():
            return int(x)
        case float() | np.floating():
            return convert_float(float(str(x)))  # the shortest decimal at the precision of its type
        case Fraction() | Decimal():
            return fmpq(*x.as_integer_ratio())
        case complex() | np.complexfloating():
            return scalars.normalize_scalar(acb(to_scalar(x.real), to_scalar(x.imag)))
        case fmpq() | arb() | acb():
            return x
    return NotImplemented


def _make_operator(function: Callable[[Scalar, Scalar], Scalar], is_reflected: bool = False) -> Callable[..., Any]:
    def apply_operator(self: Exact, other: Any) -> Any:
        value = other.value if type(other) is Exact else to_scalar(other)
        if value is NotImplemented:
            return NotImplemented
        return Exact(function(value, self.value) if is_reflected else function(self.value, value))

    return apply_operator


def _make_operators(function: Callable[[Scalar, Scalar], Scalar]) -> tuple[Callable[..., Any], Callable[..., Any]]:
    return _make_operator(function), _make_operator(function, is_reflected=True)


def _make_comparison(*true_signs: int | None) -> Callable[..., Any]:
    def apply_comparison(self: Exact, other: Any) -> Any:
        value = to_scalar(other)
        return value if value is NotImplemented else scalars.compare_scalars(self.value, value) in true_signs

    return apply_comparison


class Exact:
    """A scalar with Python's operators. An operation outside its domain gives what it gives in NumPy."""

    __slots__ = ("value",)

    def __init__(self, value: Scalar) -> None:
        self.value = value

    __add__, __radd__ = _make_operators(scalars.add_scalars)
    __sub__, __rsub__ = _make_operators(scalars.subtract_scalars)
    __mul__, __rmul__ = _make_operators(scalars.multiply_scalars)
    __truediv__, __rtruediv__ = _make_operators(scalars.divide_scalars)
    __floordiv__, __rfloordiv__ = _make_operators(scalars.floor_divide_scalars)
    __mod__, __rmod__ = _make_operators(scalars.compute_remainder)
    __pow__, __rpow__ = _make_operators(scalars.compute_power)
    __lshift__, __rlshift__ = _make_operators(operator.lshift)
    __rshift__, __rrshift__ = _make_operators(operator.rshift)
    __and__, __rand__ = _make_operators(operator.and_)
    __or__, __ror__ = _make_operators(operator.or_)
    __xor__, __rxor__ = _make_operators(operator.xor)
    __lt__, __le__, __eq__ = _make_comparison(-1), _make_comparison(-1, 0), _make_comparison(0)
    __gt__, __ge__, __ne__ = _make_comparison(1), _make_comparison(1, 0), _make_comparison(-1, 1, None)

    def __repr__(self) -> str:
        return f"Exact({self.value})"

    def __hash__(self) -> int:
        value = self.value
        if type(value) is fmpq:
            return hash(Fraction(int(value.p), int(value.q)))
        # Equal balls need not have equal midpoints, so only their comparison can tell them apart.
        return 0 if type(value) is arb or type(value) is acb else hash(value)

    def __neg__(self) -> Exact:
        return Exact(-self.value)

    def __pos__(self) -> Exact:
        return self

    def __abs__(self) -> Exact:
        return Exact(abs(self.value))

    def __bool__(self) -> bool:
        return scalars.compute_sign(self.value) != 0

    def __index__(self) -> int:
        if (integer := scalars.get_integer(self.value)) is None:
            raise UnsupportedError("a real number is used as an integer")
        return integer

    def __float__(self) -> float:
        if CONTEXT.is_active:
            raise FloatConversionError("a library function needs floats")
        return float(scalars.to_ball(self.value))

    def conjugate(self) -> Exact:
        return Exact(self.value.conjugate()) if type(self.value) is acb else self

    @property
    def real(self) -> Exact:
        return Exact(scalars.normalize_scalar(self.value.real)) if type(self.value) is acb else self

    @property
    def imag(self) -> Exact:
        return Exact(scalars.normalize_scalar(self.value.imag) if type(self.value) is acb else scalars.ZERO)
