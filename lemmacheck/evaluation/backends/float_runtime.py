"""What the floating-point runtimes share: integers that do not wrap around, and equality premises."""

from typing import Any

import numpy as np

from lemmacheck.claims import Claim, PremiseRejected, assume
from lemmacheck.evaluation.closeness import (
    CLOSENESS_TESTS,
    MAX_EQUALITY_RESIDUAL,
    compute_equality_residual,
    states_equality,
)
from lemmacheck.evaluation.rewriting.operators import BINARY_OPERATORS
from lemmacheck.evaluation.rewriting.runtime import Function, Runtime

TIE_ULP_COUNT = 32  # floats this many units in the last place apart are taken to be equal

_NUMPY_TYPES = (np.ndarray, np.generic)
_GROWING_OPERATORS = frozenset({"Add", "Sub", "Mult", "Pow", "MatMult", "LShift"})
# The names of the NumPy functions and methods whose integer result can exceed their arguments.
_GROWING_FUNCTION_NAMES = frozenset(
    "add subtract multiply power square matmul vecdot sum prod cumsum cumprod cumulative_sum cumulative_prod dot vdot "  # noqa: SIM905
    "inner outer kron einsum tensordot trace convolve correlate polyval matrix_power reduce accumulate".split()
)


def _is_signed_integer(value: Any) -> bool:
    # Unsigned integers wrap by design.
    return isinstance(value, _NUMPY_TYPES) and value.dtype.kind == "i"


def _get_max_magnitude(value: Any) -> np.float64:
    if isinstance(value, np.ndarray):
        return np.float64(max(-int(value.min(initial=0)), int(value.max(initial=0))))
    return np.abs(np.asarray(value, float)).max(initial=0)


def _to_floats(value: Any) -> Any:
    is_integer_list = isinstance(value, list | range) and np.asarray(value).dtype.kind == "i"
    return np.asarray(value, float) if is_integer_list or _is_signed_integer(value) else value


def _select_unwrapped(result: Any, float_result: Any) -> Any:
    """Return the integer `result`, or `float_result` if that exceeds the range of its dtype."""
    return float_result if np.any(np.abs(float_result) >= np.iinfo(result.dtype).max) else result


def _apply_integer_operator(name: str, left: Any, right: Any, is_in_place: bool) -> Any:
    operator = BINARY_OPERATORS[name]
    if type(left) is int is type(right):
        return operator.function(left, right)
    result = operator.function(left, right)
    if _is_signed_integer(result):
        if name == "LShift":
            name, right = "Mult", np.exp2(np.asarray(right, float))
        a, b = _get_max_magnitude(left), _get_max_magnitude(right)
        bound = a**b if name == "Pow" else a + b if name in ("Add", "Sub") else a * b
        if bound * (np.shape(left)[-1] if name == "MatMult" else 1) >= np.iinfo(result.dtype).max:
            float_result = BINARY_OPERATORS[name].function(np.asarray(left, float), np.asarray(right, float))
            if _select_unwrapped(result, float_result) is float_result:
                return float_result
    return operator.in_place_function(left, right) if is_in_place else result


def _is_integral(value: Any) -> bool:
    return isinstance(value, int) or (isinstance(value, _NUMPY_TYPES) and value.dtype.kind in "bi")


def get_tie_tolerance(left: Any, right: Any) -> float:
    """Return the relative distance within which `left` and `right` are a tie; 0 unless they are real and inexact."""
    if type(left) is float is type(right):
        return TIE_ULP_COUNT * 2.0**-52
    if not all(isinstance(value, int | float | np.ndarray | np.generic) for value in (left, right)):
        return 0.0
    dtypes = [np.dtype(getattr(value, "dtype", type(value))) for value in (left, right)]
    if any(dtype.kind not in "biuf" for dtype in dtypes):
        return 0.0
    return TIE_ULP_COUNT * max((float(np.finfo(dtype).eps) for dtype in dtypes if dtype.kind == "f"), default=0.0)


def find_ties(left: Any, right: Any, tolerance: float) -> Any:
    """Return where `left` equals `right` within the relative `tolerance`."""
    return (left == right) | (abs(left - right) < tolerance * abs(right))


class FloatRuntime(Runtime):
    """Computes in floats. An integer result that would wrap around becomes a float."""

    def __init__(self, claim: Claim) -> None:
        super().__init__(claim)
        self.equality_residual = 0.0  # the largest in a closeness test that passed since the last premise

    def apply_binary(self, name: str, left: Any, right: Any, is_in_place: bool = False) -> Any:
        if name in _GROWING_OPERATORS and type(left) is not float and _is_integral(right) and _is_integral(left):
            return _apply_integer_operator(name, left, right, is_in_place)
        return BINARY_OPERATORS[name][is_in_place](left, right)

    def check_premise(self, condition: Any) -> None:
        """Replace `assume`."""
        assume(condition)
        if self.equality_residual > MAX_EQUALITY_RESIDUAL:
            raise PremiseRejected
        self.equality_residual = 0.0

    def record_closeness(self, result: Any, residual: Any) -> None:
        """Record the `result` of a test for equality, and the `residual` of each entry."""
        self.equality_residual = max(self.equality_residual, np.max(np.where(result, residual, 0.0), initial=0.0))

    def wrap_library_function(self, function: Function) -> Function:
        def call_closeness_test(*args: Any, **kwargs: Any) -> Any:
            result = function(*args, **kwargs)
            if states_equality(args, kwargs):
                self.record_closeness(result, compute_equality_residual(*args[:2]))
            return result

        def call_without_wraparound(*args: Any, **kwargs: Any) -> Any:
            result = function(*args, **kwargs)
            if not _is_signed_integer(result) or kwargs.keys() & {"dtype", "out"}:
                return result
            if not any(isinstance(x, int) or np.asarray(x).dtype.kind == "i" for x in args[:1] + args[1:][-1:]):
                return result  # a count of booleans
            first = np.asarray(args[0], float) if isinstance(args[0], int | tuple) else _to_floats(args[0])
            float_function = getattr(np, function.__name__) if hasattr(function, "__objclass__") else function
            return _select_unwrapped(result, float_function(first, *map(_to_floats, args[1:]), **kwargs))

        if function is assume:
            return self.check_premise
        if any(function is test for test in CLOSENESS_TESTS):
            return call_closeness_test
        is_growing = getattr(function, "__name__", None) in _GROWING_FUNCTION_NAMES and is_numpy_function(function)
        return call_without_wraparound if is_growing else function


def get_module_name(function: Any) -> str:
    """Return the name of the module that defines the library `function`, or the type that it is a method of."""
    owner = getattr(function, "__self__", None)
    if isinstance(function, np.ufunc):
        return "numpy" if getattr(np, function.__name__, None) is function else "scipy.special"
    if isinstance(owner, np.ufunc):
        return get_module_name(owner)
    return getattr(getattr(function, "__objclass__", function), "__module__", None) or ""


def is_numpy_function(function: Any) -> bool:
    return get_module_name(function).startswith("numpy")
