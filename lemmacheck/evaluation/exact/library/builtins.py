"""Python's built-in functions, the integer functions of `math`, and the terms of a relation."""

import math
import operator
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import reduce
from typing import Any

import numpy as np
from flint import acb, arb, fmpq

from lemmacheck.evaluation.exact.context import CONTEXT, UnsupportedError
from lemmacheck.evaluation.exact.conversion import require_scalar, to_exact
from lemmacheck.evaluation.exact.library.elementary import round_scalar, truncate_scalar
from lemmacheck.evaluation.exact.number import Exact, parse_decimal, to_scalar
from lemmacheck.evaluation.exact.registry import register_implementation
from lemmacheck.evaluation.exact.scalars import BITS_PER_OPERATION, normalize_scalar, select_extreme
from lemmacheck.expressions.quantities import always, between, loewner
from lemmacheck.expressions.terms import Term

MAX_FACTOR_COUNT = 20_000  # a product of more consecutive integers is computed as a ball


@register_implementation(always)
def create_known_term(x: Any, given: Any = None, scale: Any = None) -> Term:
    return always(x if isinstance(x, Term) else to_exact(x), given, scale)


@register_implementation(loewner)
def create_matrix_term(M: Any, given: Any = None, scale: Any = None) -> Term:
    return loewner(to_exact(M), given, scale)


@register_implementation(between)
def refuse_interval(*args: Any, **kwargs: Any) -> Term:
    raise UnsupportedError("between() is not exact")


@register_implementation(float, np.float64, np.float32, np.float16, np.longdouble)
def convert_to_real(x: Any = 0) -> Any:
    if isinstance(x, str):
        return Exact(parse_decimal(x) if math.isfinite(float(x)) else float(x))
    return to_exact(x) * Exact(fmpq(1))


@register_implementation(int, np.int64, np.int32)
def convert_to_integer(x: Any = 0, *args: Any) -> int:
    return int(x, *args) if isinstance(x, str | bytes) else truncate_scalar(require_scalar(x))


@register_implementation(complex)
def convert_to_complex(real: Any = 0, imag: Any = 0) -> Exact:
    return Exact(normalize_scalar(acb(require_scalar(real)) + acb(0, 1) * require_scalar(imag)))


@register_implementation(Fraction)
def convert_to_fraction(*args: Any) -> Fraction:
    values = (x.value if type(x) is Exact else x for x in args)
    return Fraction(*(Fraction(int(x.p), int(x.q)) if type(x) is fmpq else x for x in values))


@register_implementation(round)
def round_number(x: Any, ndigits: int | None = None) -> Any:
    rounded = round_scalar(require_scalar(x), ndigits or 0)
    return int(rounded) if ndigits is None else Exact(rounded)


@register_implementation(pow)
def raise_to_power(base: Any, exp: Any, mod: Any = None) -> Any:
    if mod is None:
        return to_exact(base) ** to_exact(exp)
    base, exp, mod = map(operator.index, (base, exp, mod))
    CONTEXT.charge(exp.bit_length() * (1 + mod.bit_length() / BITS_PER_OPERATION) ** 2 / 8)
    return pow(base, exp, mod)


@register_implementation(divmod)
def divide_with_remainder(a: Any, b: Any) -> tuple[Any, Any]:
    return to_exact(a) // to_exact(b), to_exact(a) % to_exact(b)


@register_implementation(range)
def create_range(*args: Any) -> range:
    numbers = range(*args)
    CONTEXT.charge(max(0, (numbers.stop - numbers.start) // numbers.step) // 16)  # a library may iterate over it
    return numbers


@register_implementation(isinstance)
def is_instance(x: Any, types: Any) -> bool:
    return isinstance((0j if type(x.value) is acb else 0.0) if type(x) is Exact else x, types)


@register_implementation(np.isscalar)
def is_scalar(x: Any) -> bool:
    return type(x) is Exact or np.isscalar(x)


@register_implementation(type)
def get_type(x: Any) -> type:
    return (complex if type(x.value) is acb else float) if type(x) is Exact else type(x)


def _fold_items(function: Callable[[Any, Any], Any], items: Iterable[Any], total: Any) -> Any:
    for item in items:
        is_numeric = all(isinstance(x, np.ndarray) or to_scalar(x) is not NotImplemented for x in (total, item))
        CONTEXT.charge(getattr(item, "size", 1))
        total = function(to_exact(total), to_exact(item)) if is_numeric else function(total, item)
    return total


@register_implementation(sum)
def sum_items(items: Iterable[Any], /, start: Any = 0) -> Any:
    return _fold_items(operator.add, items, start)


@register_implementation(math.fsum)
def sum_reals(items: Iterable[Any]) -> Any:
    return _fold_items(operator.add, items, Exact(fmpq(0)))


@register_implementation(math.prod)
def multiply_items(items: Iterable[Any], /, start: Any = 1) -> Any:
    return _fold_items(operator.mul, items, start)


def _register_extreme(function: Callable[..., Any], sign: int) -> None:
    @register_implementation(function)
    def find_extreme(*args: Any, **kwargs: Any) -> Any:
        items = list(args[0] if len(args) == 1 else args)
        CONTEXT.charge(len(items))
        values = list(map(to_scalar, items))
        # Unlike NumPy, Python does not propagate NaN.
        if kwargs or any(x is NotImplemented or (type(x) is float and x != x) for x in values):
            return function(items, **kwargs)
        return Exact(reduce(lambda a, b: select_extreme(a, b, sign), values))


_register_extreme(max, 1)
_register_extreme(min, -1)


@register_implementation(math.factorial)
def compute_factorial(n: Any) -> Any:
    return compute_falling_factorial(n, n)


@register_implementation(math.perm)
def compute_falling_factorial(n: Any, k: Any = None) -> Any:
    n, k = operator.index(n), operator.index(n if k is None else k)
    if not 0 <= k <= n or k * n.bit_length() <= 16 * MAX_FACTOR_COUNT:
        CONTEXT.charge(min(abs(k), abs(n)) // 4)
        return math.perm(n, k)
    return Exact(normalize_scalar((arb(n + 1).lgamma() - arb(n - k + 1).lgamma()).exp()))


@register_implementation(math.comb)
def compute_binomial(n: Any, k: Any) -> Any:
    n, k = operator.index(n), operator.index(k)
    k = min(k, n - k) if 0 <= k <= n else k
    if not 0 <= k <= n or k * n.bit_length() <= 16 * MAX_FACTOR_COUNT:
        CONTEXT.charge(min(abs(k), abs(n)) // 4)
        return math.comb(n, k)
    return to_exact(compute_falling_factorial(n, k)) / to_exact(compute_factorial(k))


@register_implementation(math.isclose)
def is_close(a: Any, b: Any, *, rel_tol: Any = 1e-9, abs_tol: Any = 0.0) -> bool:
    a, b = to_exact(a), to_exact(b)
    return bool(abs(a - b) <= max(max(abs(a), abs(b)) * rel_tol, to_exact(abs_tol)))


# They move their arguments, or compute with integers in about linear time.
for _function in (
    len,
    list,
    tuple,
    set,
    dict,
    zip,
    enumerate,
    reversed,
    sorted,
    bool,
    all,
    any,
    math.gcd,
    math.lcm,
    math.isqrt,
):
    register_implementation(_function)(_function)
