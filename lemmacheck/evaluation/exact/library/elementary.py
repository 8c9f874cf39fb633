"""NumPy's ufuncs, and the functions of `math` that correspond to them."""

import cmath
import math
from collections.abc import Callable
from functools import partial, reduce
from itertools import accumulate
from typing import Any

import numpy as np
from flint import acb, arb, fmpq

from lemmacheck.evaluation.exact import scalars
from lemmacheck.evaluation.exact.context import CONTEXT
from lemmacheck.evaluation.exact.conversion import require_scalar, to_exact_array, to_real_type
from lemmacheck.evaluation.exact.number import Exact
from lemmacheck.evaluation.exact.registry import (
    IMPLEMENTATIONS,
    register_elementwise,
    register_implementation,
    vectorize_scalar_function,
)
from lemmacheck.evaluation.exact.scalars import (
    ONE,
    ZERO,
    Scalar,
    add_scalars,
    compare_scalars,
    compute_power,
    compute_sign,
    divide_scalars,
    floor_scalar,
    multiply_scalars,
    normalize_scalar,
    select_extreme,
    subtract_scalars,
    to_ball,
    to_undefined,
)

_HALF = fmpq(1, 2)
_CIRCULAR_NAMES = ("sin", "cos", "tan", "sinh", "cosh", "tanh")
_INVERSE_DOMAINS = {"asin": (-1, 1), "acos": (-1, 1), "atanh": (-1, 1), "acosh": (1, math.inf)}


def _find_functions(name: str) -> list[Any]:
    return [getattr(module, name) for module in (np, math) if hasattr(module, name)]


def _apply_to_nonfinite(name: str, x: float) -> Scalar:
    with np.errstate(all="ignore"):
        result = float(getattr(np, name)(x))
    return require_scalar(result)


def _make_ball_function(name: str) -> Callable[[Scalar], Scalar]:
    def apply_function(x: Scalar) -> Scalar:
        if type(x) is float:
            return _apply_to_nonfinite(name, x)
        if name in _INVERSE_DOMAINS and type(x) is not acb:
            for bound, direction in zip(_INVERSE_DOMAINS[name], (-1, 1), strict=True):
                if (order := compare_scalars(x, bound)) == direction:
                    return to_undefined()
                if order == 0:  # a ball around the bound would leave the domain
                    return to_undefined(direction * math.inf) if name == "atanh" else getattr(arb(bound), name)()
        return getattr(to_ball(x), name)()

    return apply_function


for _name in ("exp", "expm1", *_CIRCULAR_NAMES, *(f"a{name}" for name in _CIRCULAR_NAMES)):
    register_elementwise(*_find_functions(_name))(_make_ball_function(_name))
compute_exp = _make_ball_function("exp")


@register_elementwise(np.log)
def compute_log(x: Scalar) -> Scalar:
    if type(x) is float:
        return _apply_to_nonfinite("log", x)
    if (sign := compute_sign(x)) == 0 or (sign == -1 and type(x) is not acb):
        return to_undefined(math.nan if sign else -math.inf)
    is_near_one = type(x) is fmpq and abs(x - 1) < _HALF  # where the conversion to a ball would lose digits
    return normalize_scalar(arb(x - 1).log1p() if is_near_one else to_ball(x).log())


@register_elementwise(np.log1p, math.log1p)
def compute_log1p(x: Scalar) -> Scalar:
    return x.log1p() if type(x) is arb and x > -1 else compute_log(add_scalars(x, ONE))


@register_elementwise(math.log)
def compute_logarithm(x: Scalar, base: Scalar | None = None) -> Scalar:
    """Return the logarithm of `x` to `base`, as a rational where `x` is a power of it."""
    if base is None:
        return compute_log(x)
    result = divide_scalars(compute_log(x), compute_log(base))
    exponent = result.unique_fmpz() if type(result) is arb else None
    if exponent is not None and type(x) is not arb and compute_power(base, fmpq(exponent)) == x:
        return fmpq(exponent)
    return result


def _round_half_to_even(x: Scalar) -> int:
    nearest = floor_scalar(add_scalars(x, _HALF))
    return nearest - nearest % 2 if compare_scalars(add_scalars(x, _HALF), nearest) == 0 else nearest


def round_scalar(x: Scalar, digit_count: int = 0) -> Scalar:
    """Return `x` rounded to `digit_count` decimals, with ties to even."""
    if type(x) is float or (type(x) is int and digit_count >= 0):
        return x
    unit = fmpq(10) ** digit_count
    rounded = fmpq(_round_half_to_even(multiply_scalars(x, unit))) / unit
    return int(rounded) if type(x) is int else rounded


def truncate_scalar(x: Scalar) -> int:
    return floor_scalar(x) if x >= 0 or not x < 0 else -floor_scalar(-x)


def _keep_type(function: Callable[[Scalar], int]) -> Callable[[Scalar], Scalar]:
    """Return the rounding `function` as NumPy has it: the result has the type of the argument."""
    return lambda x: x if type(x) is float or type(x) is int else fmpq(function(x))


def _compute_sign_value(x: Scalar) -> Scalar:
    if type(x) is acb:
        return divide_scalars(x, abs(x))
    return math.nan if (sign := compute_sign(x)) is None else sign if type(x) is int else fmpq(sign)


def _compute_logaddexp(a: Scalar, b: Scalar) -> Scalar:
    larger, smaller = select_extreme(a, b, 1), select_extreme(a, b, -1)
    if type(larger) is float:
        return larger
    return add_scalars(larger, compute_log1p(normalize_scalar(compute_exp(subtract_scalars(smaller, larger)))))


def _compute_hypot(*sides: Scalar) -> Scalar:
    return compute_power(reduce(add_scalars, (compute_power(abs(x), 2) for x in sides)), _HALF)


def _compute_sinc(x: Scalar) -> Scalar:
    return to_ball(x).sinc_pi() if scalars.get_integer(x) is None else fmpq(x == 0)


def _compute_real_power(base: Scalar, exponent: Scalar) -> Scalar:
    return compute_power(to_real_type(base), exponent)


def _compute_ceiling(x: Scalar) -> int:
    return -floor_scalar(-x)


_SCALAR_FUNCTIONS: list[tuple[list[Any], Callable[..., Scalar]]] = [
    ([np.add], add_scalars),
    ([np.subtract], subtract_scalars),
    ([np.multiply], multiply_scalars),
    ([np.divide], divide_scalars),
    ([np.floor_divide], scalars.floor_divide_scalars),
    ([np.remainder], scalars.compute_remainder),
    ([np.power], compute_power),
    ([np.float_power, math.pow], _compute_real_power),
    ([np.negative], lambda x: -x),
    ([np.absolute, abs], abs),
    (_find_functions("fabs"), lambda x: to_real_type(abs(x))),
    ([np.square], lambda x: compute_power(x, 2)),
    ([np.reciprocal], lambda x: divide_scalars(1, x)),
    (_find_functions("sqrt"), lambda x: compute_power(x, _HALF)),
    (_find_functions("cbrt"), lambda x: multiply_scalars(compute_sign(x), compute_power(abs(x), fmpq(1, 3)))),
    (_find_functions("exp2"), partial(_compute_real_power, 2)),
    (_find_functions("log2"), lambda x: compute_logarithm(x, 2)),
    (_find_functions("log10"), lambda x: compute_logarithm(x, 10)),
    (_find_functions("hypot"), _compute_hypot),
    (_find_functions("atan2"), lambda y, x: arb.atan2(to_ball(y), to_ball(x))),
    (_find_functions("copysign"), lambda x, y: to_real_type(-abs(x) if compute_sign(y) == -1 else abs(x))),
    ([cmath.exp], compute_exp),
    ([np.logaddexp], _compute_logaddexp),
    ([np.sinc], _compute_sinc),
    ([np.sign], _compute_sign_value),
    ([np.maximum], lambda a, b: select_extreme(a, b, 1)),
    ([np.minimum], lambda a, b: select_extreme(a, b, -1)),
    ([np.floor], _keep_type(floor_scalar)),
    ([np.ceil], _keep_type(_compute_ceiling)),
    ([np.trunc], _keep_type(truncate_scalar)),
    ([np.rint], _keep_type(_round_half_to_even)),
    ([math.floor], floor_scalar),
    ([math.ceil], _compute_ceiling),
    ([math.trunc], truncate_scalar),
    ([np.conjugate], lambda x: x.conjugate() if type(x) is acb else x),
    ([np.real], lambda x: x.real if type(x) is acb else x),
    ([np.imag], lambda x: x.imag if type(x) is acb else ZERO),
    ([np.angle, cmath.phase], lambda x: acb(x).arg()),
]
for _functions, _function in _SCALAR_FUNCTIONS:
    register_elementwise(*_functions, operation_count=2)(_function)


def _register_predicate(name: str, predicate: Callable[[float], bool]) -> None:
    @register_implementation(*_find_functions(name))
    def apply_predicate(x: Any) -> Any:
        entries = to_exact_array(x)
        floats = [entry.value if type(entry.value) is float else 0.0 for entry in entries.flat]
        return np.array(list(map(predicate, floats)), bool).reshape(entries.shape)[()]


for _name in ("isnan", "isinf", "isfinite"):
    _register_predicate(_name, getattr(math, _name))


@register_implementation(np.round, np.around, np.ndarray.round)
def round_entries(x: Any, decimals: int = 0) -> Any:
    return vectorize_scalar_function(lambda entry: round_scalar(entry, decimals))(x)


def apply_along_axes(function: Callable[[list[Exact]], Any], x: Any, axis: Any = None, keepdims: bool = False) -> Any:
    """Reduce `x` over `axis`, by calling `function` on the list of entries of each slice."""
    array = to_exact_array(x)
    CONTEXT.charge(array.size)
    axes = np.lib.array_utils.normalize_axis_tuple(range(array.ndim) if axis is None else axis, array.ndim)
    moved = np.moveaxis(array, axes, range(-len(axes), 0))
    shape = moved.shape[: array.ndim - len(axes)]
    slices = moved.reshape(math.prod(shape), math.prod(moved.shape[len(shape) :]))
    result = np.array([function(list(entries)) for entries in slices], object).reshape(shape)
    return np.expand_dims(result, axes) if keepdims else result


def _register_ufunc_methods(ufunc: np.ufunc) -> None:
    apply_ufunc = IMPLEMENTATIONS[ufunc]

    @register_implementation(ufunc.reduce)
    def reduce_entries(x: Any, axis: Any = 0, keepdims: bool = False) -> Any:
        return apply_along_axes(partial(reduce, apply_ufunc), x, axis, keepdims)

    @register_implementation(ufunc.accumulate)
    def accumulate_entries(x: Any, axis: int = 0) -> Any:
        rows = np.moveaxis(to_exact_array(x), axis, 0)
        return np.moveaxis(np.array(list(accumulate(rows, apply_ufunc)), object).reshape(rows.shape), 0, axis)

    @register_implementation(ufunc.outer)
    def apply_to_pairs(a: Any, b: Any) -> Any:
        a, b = to_exact_array(a), to_exact_array(b)
        return apply_ufunc(a.reshape(a.shape + (1,) * b.ndim), b)


for _ufunc in (np.add, np.subtract, np.multiply, np.divide, np.power, np.maximum, np.minimum, np.logaddexp):
    _register_ufunc_methods(_ufunc)


def _add_ufunc_method(ufunc: np.ufunc) -> None:
    # NumPy applies a ufunc to an object by calling the method of that name, as in the operations on terms.
    setattr(Exact, ufunc.__name__, lambda self: IMPLEMENTATIONS[ufunc](self))


for _name in ("sqrt", "exp", "expm1", "log", "log1p"):
    _add_ufunc_method(getattr(np, _name))
