"""NumPy's array functions: construction, rearrangement, reductions and products."""

import math
import operator
from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np
from flint import fmpq

from lemmacheck.evaluation.exact.context import CONTEXT, UnsupportedError
from lemmacheck.evaluation.exact.conversion import require_scalar, to_claim_value, to_exact, to_exact_array
from lemmacheck.evaluation.exact.library.elementary import apply_along_axes, truncate_scalar
from lemmacheck.evaluation.exact.number import Exact
from lemmacheck.evaluation.exact.registry import IMPLEMENTATIONS, register_implementation, vectorize_scalar_function
from lemmacheck.evaluation.exact.scalars import ONE, ZERO, floor_scalar, select_extreme

_ONE = Exact(ONE)
_truncate_entries = vectorize_scalar_function(truncate_scalar)


def _find_functions(*names: str) -> list[Any]:
    return [getattr(owner, name) for name in names for owner in (np, np.ndarray) if hasattr(owner, name)]


def _has_inexact_entry(value: Any) -> bool:
    if isinstance(value, list | tuple):
        return any(map(_has_inexact_entry, value))
    return value.dtype.kind in "fcO" if isinstance(value, np.ndarray) else isinstance(value, Exact | float | complex)


@register_implementation(*_find_functions("astype"), np.float64.astype, np.int64.astype, np.bool_.astype)
def cast_entries(x: Any, dtype: Any, copy: bool = True) -> Any:
    """Convert `x` to `dtype`. Every float type holds exact numbers, and every signed integer type unbounded ones."""
    kind = np.dtype(dtype).kind
    if kind in "fc":
        return to_exact_array(x) * _ONE
    if kind == "b":
        return np.asarray(to_exact_array(x) != 0)
    if kind not in "iO":
        raise UnsupportedError(f"the dtype {np.dtype(dtype)} is not exact")
    return to_exact_array(x) if kind == "O" else _truncate_entries(x)


@register_implementation(np.array)
def create_array(x: Any, dtype: Any = None, *, copy: bool | None = True, ndmin: int = 0) -> Any:
    if dtype is None and not _has_inexact_entry(x) and np.asarray(x).dtype.kind not in "iufO":
        return np.array(x, copy=copy, ndmin=ndmin)
    if dtype is None and _has_inexact_entry(x) and not isinstance(x, np.ndarray):
        dtype = float  # one inexact entry makes the others inexact
    return np.array(to_exact(x) if dtype is None else cast_entries(x, dtype), ndmin=ndmin)


@register_implementation(np.asarray, np.asanyarray, np.ascontiguousarray)
def convert_to_array(x: Any, dtype: Any = None) -> Any:
    is_unchanged = isinstance(x, np.ndarray) and (dtype is None or (x.dtype == object and np.dtype(dtype).kind == "f"))
    return x if is_unchanged else create_array(x, dtype)


@register_implementation(np.full)
def fill_array(shape: Any, fill_value: Any, dtype: Any = None) -> Any:
    shape = tuple(map(operator.index, shape if isinstance(shape, tuple | list | np.ndarray) else [shape]))
    CONTEXT.charge(math.prod(shape) // 4)
    return np.broadcast_to(create_array(fill_value, dtype), shape).copy()


def _get_dtype(x: Any) -> Any:
    return float if _has_inexact_entry(x) else np.asarray(x).dtype


@register_implementation(np.full_like)
def fill_like(x: Any, fill_value: Any, dtype: Any = None, shape: Any = None) -> Any:
    return fill_array(np.shape(x) if shape is None else shape, fill_value, dtype or _get_dtype(x))


def _register_constant_array(name: str, value: int) -> None:
    IMPLEMENTATIONS[getattr(np, name)] = lambda shape, dtype=float: fill_array(shape, value, dtype)
    IMPLEMENTATIONS[getattr(np, f"{name}_like")] = lambda x, dtype=None, shape=None: fill_like(x, value, dtype, shape)


for _name, _value in (("zeros", 0), ("empty", 0), ("ones", 1)):
    _register_constant_array(_name, _value)


def _register_pattern(function: Callable[..., np.ndarray]) -> None:
    @register_implementation(function)
    def create_pattern(N: Any, M: Any = None, k: int = 0, dtype: Any = float) -> Any:
        N, M = operator.index(N), operator.index(N if M is None else M)
        CONTEXT.charge(N * M)
        return cast_entries(function(N, M, k, bool), dtype)


_register_pattern(np.eye)
_register_pattern(np.tri)
IMPLEMENTATIONS[np.identity] = lambda n, dtype=float: IMPLEMENTATIONS[np.eye](n, dtype=dtype)


@register_implementation(np.arange)
def create_progression(start: Any, stop: Any = None, step: Any = 1, dtype: Any = None) -> Any:
    start, stop, step = map(to_exact, (0, start, step) if stop is None else (start, stop, step))
    count = max(0, -floor_scalar(((start - stop) / step).value))
    CONTEXT.charge(count // 4)
    if all(type(x.value) is int and abs(x.value) < 2**62 for x in (start, stop, step)):
        values = np.arange(start.value, stop.value, step.value)
    else:
        values = start + step * to_exact(np.arange(count)) + 0 * stop
    return values if dtype is None else cast_entries(values, dtype)


@register_implementation(np.linspace)
def create_linear_grid(start: Any, stop: Any, num: int = 50, endpoint: bool = True) -> Any:
    fractions = to_exact(create_progression(num)) / max(1, num - endpoint)
    start, stop = to_exact_array(start), to_exact_array(stop)
    fractions = fractions.reshape(-1, *[1] * np.broadcast(start, stop).ndim)
    return start * (1 - fractions) + stop * fractions


@register_implementation(np.logspace)
def create_logarithmic_grid(start: Any, stop: Any, num: int = 50, endpoint: bool = True, base: Any = 10) -> Any:
    return to_exact(base) ** create_linear_grid(start, stop, num, endpoint)


@register_implementation(np.geomspace)
def create_geometric_grid(start: Any, stop: Any, num: int = 50, endpoint: bool = True) -> Any:
    return to_exact(start) * create_logarithmic_grid(0, 1, num, endpoint, to_exact(stop) / to_exact(start))


def _register_rearrangement(function: Callable[..., Any], estimate_growth: Callable[..., Any] | None = None) -> None:
    """Register a `function` that only moves entries. Floats in its arguments are converted when they are used."""

    @register_implementation(function)
    def rearrange_entries(*args: Any, **kwargs: Any) -> Any:
        size = sum(x.size for x in args if isinstance(x, np.ndarray))
        CONTEXT.charge(size / 8 + (estimate_growth(*args, **kwargs) // 4 if estimate_growth else 0))
        if args and type(args[0]) is Exact and hasattr(function, "__objclass__"):
            args = to_exact_array(args[0]), *args[1:]
        result = function(*args, **kwargs)
        # NumPy would let an exact number be assigned to a float array only by rounding it.
        return to_exact(result) if isinstance(result, np.ndarray) and result.dtype.kind in "fc" else result


for _function in _find_functions(
    *"reshape ravel flatten transpose swapaxes moveaxis squeeze expand_dims copy concatenate stack vstack hstack "  # noqa: SIM905
    "column_stack block append insert delete roll flip flipud fliplr where select take take_along_axis compress "
    "diagonal triu tril atleast_1d atleast_2d split array_split sort argsort argmax argmin partition searchsorted "
    "unique nonzero flatnonzero count_nonzero shape ndim size tolist item fill fill_diagonal array_equal".split()
):
    _register_rearrangement(_function)
_register_rearrangement(np.tile, lambda A, reps: np.size(A) * math.prod(np.ravel(reps).tolist()))
for _function in _find_functions("repeat"):
    _register_rearrangement(_function, lambda a, repeats, axis=None: np.size(a) * int(np.max(repeats)))
_register_rearrangement(np.diag, lambda v, k=0: len(v) ** 2)


@register_implementation(*_find_functions("all"))
def are_all_true(x: Any, *args: Any, **kwargs: Any) -> Any:
    return np.all(_to_booleans(x), *args, **kwargs)


@register_implementation(*_find_functions("any"))
def is_any_true(x: Any, *args: Any, **kwargs: Any) -> Any:
    return np.any(_to_booleans(x), *args, **kwargs)


def _to_booleans(x: Any) -> np.ndarray:
    return cast_entries(x, bool) if _has_inexact_entry(x) else np.asarray(x)


def _count_product_operations(name: str, arrays: list[np.ndarray]) -> float:
    sizes = [array.size for array in arrays]
    if name in ("dot", "matmul", "inner") and arrays[0].ndim:
        return 2 * math.prod(sizes) / max(1, arrays[0].shape[-1])
    if name in ("outer", "kron", "convolve", "correlate", "tensordot", "einsum"):
        return math.prod(sizes)
    return 3 * sum(sizes) if name != "vander" else sizes[0] ** 2


def _register_arithmetic(name: str, array_count: int) -> None:
    """Register a function that NumPy computes from the operators of the entries of its first `array_count` arrays."""

    @register_implementation(*_find_functions(name))
    def apply_to_objects(*args: Any, dtype: Any = None, **kwargs: Any) -> Any:
        first = int(name == "einsum")
        arrays = [to_exact_array(x) if dtype is None else cast_entries(x, dtype) for x in args[first:][:array_count]]
        CONTEXT.charge(_count_product_operations(name, arrays))
        result = getattr(np, name)(*args[:first], *arrays, *args[first + array_count :], **kwargs)
        return result if isinstance(result, np.ndarray | tuple | list) else to_exact(result)


for _name in ("sum", "prod", "cumsum", "cumprod", "trace", "diff", "vander"):
    _register_arithmetic(_name, 1)
for _name in (
    "dot",
    "vdot",
    "inner",
    "outer",
    "matmul",
    "vecdot",
    "kron",
    "tensordot",
    "cross",
    "convolve",
    "correlate",
):
    _register_arithmetic(_name, 2)
_register_arithmetic("einsum", 32)


def _register_extreme(sign: int, *names: str) -> None:
    @register_implementation(*_find_functions(*names))
    def find_extreme(x: Any, axis: Any = None, *, keepdims: bool = False, initial: Any = None) -> Any:
        if isinstance(x, np.ndarray) and x.dtype == bool:
            return getattr(np, names[0])(x, axis, keepdims=keepdims)
        initial_values = [] if initial is None else [require_scalar(initial)]

        def select_from_slice(entries: list[Exact]) -> Exact:
            return Exact(reduce(lambda a, b: select_extreme(a, b, sign), [x.value for x in entries] + initial_values))

        return apply_along_axes(select_from_slice, x, axis, keepdims)


_register_extreme(1, "max", "amax")
_register_extreme(-1, "min", "amin")


@register_implementation(np.ptp)
def compute_range(x: Any, axis: Any = None) -> Any:
    return IMPLEMENTATIONS[np.max](x, axis) - IMPLEMENTATIONS[np.min](x, axis)


@register_implementation(*_find_functions("clip"))
def clip_entries(x: Any, min: Any = None, max: Any = None) -> Any:
    x = x if min is None else IMPLEMENTATIONS[np.maximum](x, min)
    return x if max is None else IMPLEMENTATIONS[np.minimum](x, max)


def _compute_mean(entries: list[Exact], ddof: Any = 0) -> Exact:
    return sum(entries, Exact(ZERO)) / (len(entries) - ddof)


@register_implementation(*_find_functions("mean"))
def compute_mean(x: Any, axis: Any = None, *, keepdims: bool = False) -> Any:
    return apply_along_axes(_compute_mean, x, axis, keepdims)


@register_implementation(np.average)
def compute_average(x: Any, axis: Any = None, weights: Any = None) -> Any:
    if weights is None:
        return compute_mean(x, axis)
    x, weights = to_exact_array(x), to_exact_array(weights)
    if weights.shape != x.shape:
        return np.moveaxis(x, axis, -1) @ weights / weights.sum()
    return (x * weights).sum(axis) / weights.sum(axis)


@register_implementation(*_find_functions("var"))
def compute_variance(x: Any, axis: Any = None, *, ddof: Any = 0, keepdims: bool = False) -> Any:
    squares = abs(to_exact_array(x) - compute_mean(x, axis, keepdims=True)) ** 2
    return apply_along_axes(lambda entries: _compute_mean(entries, ddof), squares, axis, keepdims)


@register_implementation(*_find_functions("std"))
def compute_standard_deviation(x: Any, axis: Any = None, **options: Any) -> Any:
    return compute_variance(x, axis, **options) ** Exact(fmpq(1, 2))


@register_implementation(np.cov)
def compute_covariance(m: Any, y: Any = None, rowvar: bool = True, bias: bool = False, ddof: Any = None) -> Any:
    arrays = (to_exact_array(x) for x in (m, y) if x is not None)
    rows = np.vstack([x if rowvar or x.ndim == 1 else x.T for x in arrays])
    CONTEXT.charge(2 * rows.size * len(rows))
    rows = rows - compute_mean(rows, 1, keepdims=True)
    return (rows @ rows.T.conj() / (rows.shape[1] - (int(not bias) if ddof is None else ddof))).squeeze()


@register_implementation(np.corrcoef)
def compute_correlation(x: Any, y: Any = None, rowvar: bool = True) -> Any:
    covariance = compute_covariance(x, y, rowvar)
    return covariance / np.multiply.outer(*[np.diagonal(covariance)] * 2) ** Exact(fmpq(1, 2))


@register_implementation(np.quantile)
def compute_quantile(x: Any, q: Any, axis: Any = None, *, keepdims: bool = False) -> Any:
    if np.ndim(q):
        return np.array([to_claim_value(compute_quantile(x, level, axis, keepdims=keepdims)) for level in q], object)

    def interpolate_slice(entries: list[Exact]) -> Exact:
        entries, position = sorted(entries), to_exact(q) * (len(entries) - 1) * _ONE
        index = floor_scalar(position.value)
        return entries[index] + (position - index) * (entries[min(index + 1, len(entries) - 1)] - entries[index])

    return apply_along_axes(interpolate_slice, x, axis, keepdims)


IMPLEMENTATIONS[np.median] = lambda x, axis=None, **options: compute_quantile(x, 0.5, axis, **options)
IMPLEMENTATIONS[np.percentile] = lambda x, q, axis=None, **options: compute_quantile(
    x, to_exact(q) / 100, axis, **options
)


@register_implementation(np.isclose)
def find_close_entries(a: Any, b: Any, rtol: Any = 1e-5, atol: Any = 1e-8) -> Any:
    a, b = to_exact_array(a), to_exact_array(b)
    return np.asarray(abs(a - b) <= to_exact(atol) + to_exact(rtol) * abs(b))[()]


IMPLEMENTATIONS[np.allclose] = lambda *args, **kwargs: bool(np.all(find_close_entries(*args, **kwargs)))


@register_implementation(np.nan_to_num)
def replace_nan(x: Any, *, nan: Any = 0) -> Any:
    if np.any(IMPLEMENTATIONS[np.isinf](x)):
        raise UnsupportedError("nan_to_num() replaces infinity by the largest float")
    return np.where(IMPLEMENTATIONS[np.isnan](x), to_exact(nan) * _ONE, to_exact_array(x))


IMPLEMENTATIONS[np.nansum] = lambda x, *args, **kwargs: IMPLEMENTATIONS[np.sum](replace_nan(x), *args, **kwargs)
IMPLEMENTATIONS[np.ndarray.conj] = IMPLEMENTATIONS[np.ndarray.conjugate] = IMPLEMENTATIONS[np.conjugate]
