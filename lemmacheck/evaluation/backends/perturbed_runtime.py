"""The runtime of the perturbed backend."""

import math
from collections.abc import Callable
from functools import partial, reduce
from itertools import pairwise
from typing import Any

import numpy as np

from lemmacheck.claims import Claim
from lemmacheck.evaluation.backends.float_runtime import FloatRuntime, find_ties, get_module_name, get_tie_tolerance
from lemmacheck.evaluation.backends.random_rounding import (
    MAX_ULP_COUNT,
    add_rounding_error,
    advance_salt,
    cast_like,
    draw_salt,
    is_float,
    is_generic_float,
    is_short_float,
    return_to_range,
    round_randomly,
)
from lemmacheck.evaluation.rewriting.runtime import Function, Obstacle

MAX_CUTOFF_DECADES = 9  # a default rank cutoff grows by up to this many powers of 10
SPLIT_DECADES = (-2, 3)  # a quadrature is split at 0, and at random points with magnitudes in this range
SPLIT_COUNT = 3
ENTRIES_PER_OPERATION = 512  # rounding this many entries takes as long as the overhead of one operation

_ENTRYWISE_OPERATORS = frozenset({"Add", "Sub", "Mult", "Div", "Pow"})
# Functions that select, move or round their arguments, or whose results are integers.
_EXACT_NAMES = frozenset(
    "absolute fabs negative positive sign copysign conjugate floor ceil trunc rint maximum minimum fmax fmin heaviside "  # noqa: SIM905
    "remainder fmod floor_divide divmod modf frexp ldexp nextafter spacing ulp rvs block_diag toeplitz".split()
)
# The NumPy functions outside its subpackages that round and are no ufuncs. Methods of arrays have the same names.
_INEXACT_NUMPY_NAMES = frozenset(
    "sum nansum cumsum cumulative_sum prod cumprod cumulative_prod mean nanmean average std var cov corrcoef dot vdot "  # noqa: SIM905
    "inner outer kron einsum tensordot trace cross convolve correlate polyval polyfit poly roots interp trapezoid "
    "linspace logspace geomspace diff gradient sinc angle quantile percentile".split()
)
_LINEAR_NAMES = frozenset("sum mean cumsum trace dot vdot inner matmul vecdot einsum tensordot convolve".split())  # noqa: SIM905
_INEXACT_MODULES = ("math", "cmath", "statistics", "scipy", "numpy.linalg", "numpy.fft", "numpy.polynomial")
_UNDERFLOWING_NAMES = frozenset("exp exp2 erfc ndtr expit gammainc gammaincc betainc sf cdf pdf pmf prod".split())  # noqa: SIM905
_CUTOFF_KEYWORDS = {"matrix_rank": "rtol", "pinv": "rtol", "lstsq": "rcond", "null_space": "rcond", "orth": "rcond"}


class PerturbationLimitError(RuntimeError):
    """A call has too many operations to perturb each."""


def _map_floats(function: Callable[[Any], Any], value: Any) -> Any:
    """Apply `function` to `value` if it is a float, or to the floats in it if it is a tuple."""
    if isinstance(value, tuple) and (type(value) is tuple or hasattr(value, "_make")):
        items = [_map_floats(function, item) for item in value]
        return value._make(items) if hasattr(value, "_make") else tuple(items)
    return function(value) if is_float(value) else value


def _is_number(value: Any) -> bool:
    if type(value) is np.ndarray:
        return value.dtype.kind in "biufc"
    return isinstance(value, (float, complex, np.number)) or (type(value) is int and abs(value) < 2**63)


class PerturbedRuntime(FloatRuntime):
    """Rounds inexact results at random, and varies what else a library chooses: rank cutoffs and quadrature nodes."""

    def __init__(self, claim: Claim, rng: np.random.Generator, max_operation_count: float) -> None:
        super().__init__(claim)
        self._rng, self._max_operation_count = rng, max_operation_count
        self.operation_count = 0  # of the roundings so far
        self.start_call()

    def start_call(self) -> None:
        self._salt, self.equality_residual = draw_salt(self._rng), 0.0
        self._remaining_operation_count = self._max_operation_count

    def _start_operation(self, result: Any) -> None:
        self._salt = advance_salt(self._salt)
        self.operation_count += 1 + getattr(result, "size", 1) // ENTRIES_PER_OPERATION
        self._remaining_operation_count -= 1
        if self._remaining_operation_count < 0:
            raise PerturbationLimitError

    def _round_value(self, value: Any, is_exact: Any = False) -> Any:
        self._start_operation(value)
        return round_randomly(value, self._salt, is_exact)

    def _round_sum(self, total: Any, magnitude: Any) -> Any:
        """Add an error in proportion to the `magnitude` of the terms of `total`.

        After cancellation a sum takes only a few values, so perturbing its terms often leaves it unchanged.
        """
        self._start_operation(total)
        return add_rounding_error(total, self._salt, magnitude)

    def _call_linear_function(self, function: Function, *args: Any, **kwargs: Any) -> Any:
        """Call `function`, which sums products of the entries of its `args`."""
        result = self._round_result(function(*self._round_arguments(*args), **kwargs), *args)
        if not is_float(result) or all(np.all(is_short_float(x)) for x in args):
            return result
        return self._round_sum(result, abs(function(*(abs(x) if is_float(x) else x for x in args), **kwargs)))

    def apply_binary(self, name: str, left: Any, right: Any, is_in_place: bool = False) -> Any:
        if name in _ENTRYWISE_OPERATORS and _is_number(left) and _is_number(right):
            result = self._round_entries(name, super().apply_binary(name, left, right), left, right)
        elif name == "MatMult" and _is_number(left) and _is_number(right):
            result = self._call_linear_function(partial(super().apply_binary, name), left, right)
        else:
            return super().apply_binary(name, left, right, is_in_place)
        if is_in_place and isinstance(left, np.ndarray) and np.can_cast(result.dtype, left.dtype, "same_kind"):
            left[...] = result
            return left
        return result

    def _round_entries(self, name: str, result: Any, left: Any, right: Any) -> Any:
        if not is_float(result):
            return result
        is_sum = name in ("Add", "Sub")
        if is_generic_float(result):
            return self._round_sum(result, abs(left) + abs(right)) if is_sum else self._round_value(result)
        is_exact = is_short_float(result) & is_short_float(left) & is_short_float(right)
        has_zero_operand = (left == 0) | (right == 0)
        if is_sum:
            addend = right if name == "Add" else -1.0 * right
            is_exact = has_zero_operand | (is_exact & (result - addend == left) & (result - left == addend))
            result = self._round_sum(result, (abs(left) + abs(right)) * (1 - is_exact))
        else:
            result = self._round_value(result, is_exact)
        if type(result) is float and 1e-300 < abs(result) < math.inf:
            return result
        is_regular = np.logical_not(has_zero_operand) & np.isfinite(left) & np.isfinite(right)
        return return_to_range(result, is_regular & (not is_sum), is_regular)

    def apply_comparison(self, name: str, left: Any, right: Any) -> Any:
        # Perturbed floats are never equal by chance, so an equality that they nearly satisfy is taken to hold.
        if name in ("Eq", "NotEq") and (tolerance := get_tie_tolerance(left, right)):
            return find_ties(left, right, tolerance) == (name == "Eq")
        return super().apply_comparison(name, left, right)

    def _round_arguments(self, *args: Any) -> list[Any]:
        """Perturb `args`, which exposes cancellation inside the function that takes them."""
        return [self._round_value(x, is_short_float(x)) if is_float(x) else x for x in args]

    def _round_result(self, result: Any, *args: Any) -> Any:
        if is_generic_float(result):
            return self._round_value(result)
        has_short_arguments = all(np.all(is_short_float(x)) for x in args)
        return _map_floats(lambda x: self._round_value(x, is_short_float(x) & has_short_arguments), result)

    def _perturb_normwise(self, value: Any) -> Any:
        """Perturb each entry of `value` in proportion to the largest, which is the error model of linear algebra."""
        largest = np.abs(value).max(axis=tuple(range(np.ndim(value)))[-2:], keepdims=True, initial=0)
        noise = self._rng.uniform(-1, 1, np.shape(value))
        if noise.ndim >= 2 and noise.shape[-1] == noise.shape[-2]:
            noise = (noise + noise.mT) / 2
        return cast_like(value, value + MAX_ULP_COUNT * np.finfo(np.result_type(value)).eps * largest * noise)

    def _wrap_linear_algebra(self, function: Function) -> Function:
        def call_normwise(*args: Any, **kwargs: Any) -> Any:
            keyword = _CUTOFF_KEYWORDS.get(function.__name__)
            has_default_cutoff = all(x is None for x in kwargs.values()) and len(args) <= 1 + (keyword == "rcond")
            if keyword and has_default_cutoff and args:
                keyword = "cond" if function.__name__ == "lstsq" and "scipy" in get_module_name(function) else keyword
                kwargs = {keyword: 1e-15 * 10 ** self._rng.uniform(0, MAX_CUTOFF_DECADES)}
            result = function(*(_map_floats(self._perturb_normwise, x) for x in args), **kwargs)
            return _map_floats(self._perturb_normwise, result)

        return call_normwise

    def _wrap_quadrature(self, function: Function) -> Function:
        def integrate_in_parts(integrand: Function, low: float, high: float, *args: Any, **kwargs: Any) -> Any:
            integrand = self.resolve_callable(integrand)
            if len(args) > 1 or kwargs.keys() - {"args", "epsabs", "epsrel", "limit"} or not low < high:
                return self._round_result(function(integrand, low, high, *args, **kwargs), math.pi)
            magnitudes = 10 ** self._rng.uniform(*SPLIT_DECADES, SPLIT_COUNT)
            origin = min(max(0.0, low), high)
            splits = np.concatenate([[origin], origin + magnitudes, origin - magnitudes])
            bounds = [low, *np.sort(splits[(low < splits) & (splits < high)]), high]
            value, error = np.sum([function(integrand, *part, *args, **kwargs) for part in pairwise(bounds)], axis=0)
            return float(value + error * self._rng.uniform(-1, 1)), float(error)

        return integrate_in_parts

    def _wrap_entrywise(self, function: Function, name: str) -> Function:
        def call_entrywise(*args: Any, **kwargs: Any) -> Any:
            resolved_args, kwargs = self.resolve_arguments(args, kwargs)
            if "out" in kwargs or len(args) > getattr(function, "nin", math.inf):
                return function(*resolved_args, **kwargs)
            if name in _LINEAR_NAMES:
                return self._call_linear_function(function, *resolved_args, **kwargs)
            result = self._round_result(function(*self._round_arguments(*resolved_args), **kwargs), *args)
            if not is_float(result) or is_generic_float(result):
                return result
            is_regular = all(np.all(np.isfinite(x) & np.not_equal(x, 0)) for x in args if is_float(x))
            return return_to_range(result, name in _UNDERFLOWING_NAMES and is_regular, is_regular)

        return call_entrywise

    def wrap_opaque_function(self, function: Function, obstacle: Obstacle) -> Function:
        return lambda *args, **kwargs: self._round_result(function(*args, **kwargs), *args)

    def wrap_library_function(self, function: Function) -> Function:
        wrapped = super().wrap_library_function(function)
        name, module_name = getattr(function, "__name__", ""), get_module_name(function)
        if function is sum:  # its items may come from a generator, which can be read only once
            return lambda items, start=0: reduce(partial(self.apply_binary, "Add"), items, start)
        if isinstance(function, type) or name in _EXACT_NAMES or name.endswith("close"):
            return wrapped
        if hasattr(function, "py_func"):  # compiled by Numba
            return self.wrap_opaque_function(function, Obstacle.NO_SOURCE)
        if name == "quad" and module_name.startswith("scipy.integrate"):
            return self._wrap_quadrature(function)
        if module_name.startswith(("numpy.linalg", "scipy.linalg")) and "norm" not in name and wrapped is function:
            return self._wrap_linear_algebra(function)
        is_inexact_numpy = module_name.startswith("numpy") and name in _INEXACT_NUMPY_NAMES
        if is_inexact_numpy or isinstance(function, np.ufunc) or module_name.startswith(_INEXACT_MODULES):
            return self._wrap_entrywise(wrapped, name)
        if function is pow:
            return self._wrap_entrywise(wrapped, name)
        return wrapped
