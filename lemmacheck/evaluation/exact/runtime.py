"""The runtime of the exact backend."""

import functools
import math
from collections.abc import Iterator
from fractions import Fraction
from types import ModuleType
from typing import Any

import numpy as np
from flint import acb

from lemmacheck.claims import Claim, PremiseRejected, assume
from lemmacheck.evaluation.closeness import CLOSENESS_TESTS, MAX_EQUALITY_RESIDUAL, states_equality
from lemmacheck.evaluation.exact.context import CONTEXT, FloatConversionError, UnsupportedError
from lemmacheck.evaluation.exact.conversion import to_claim_value, to_exact, to_exact_array
from lemmacheck.evaluation.exact.library.lookup import find_implementation
from lemmacheck.evaluation.exact.number import Exact, convert_float, parse_decimal
from lemmacheck.evaluation.exact.scalars import normalize_scalar, to_ball
from lemmacheck.evaluation.rewriting.operators import BINARY_OPERATORS, COMPARISONS
from lemmacheck.evaluation.rewriting.runtime import Function, Obstacle, Runtime
from lemmacheck.expressions.terms import Term

ARRAY_CALL_OPERATIONS = 8  # the overhead of an operator or a function on arrays
# A function without an implementation may take time or memory that grows with an integer argument.
MAX_UNKNOWN_ARRAY_INTEGER, MAX_UNKNOWN_INTEGER = 2**11, 2**128

_NUMBER_TYPES = (Exact, int, float, complex, Fraction, np.number, np.bool_, np.ndarray)
_BITWISE_OPERATORS = frozenset({"BitAnd", "BitOr", "BitXor"})
_SPECIAL_METHOD_NAMES = {name: operator.function.__name__.rstrip("_") for name, operator in BINARY_OPERATORS.items()}
_SCALAR_ARRAY_ATTRIBUTES = frozenset({"ndim", "shape", "size", "T"})


def _iter_leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, tuple | list):
        for item in value:
            yield from _iter_leaves(item)
    else:
        yield value


def _has_float(value: Any) -> bool:
    """Return whether `value` has a finite float, which a library function must have computed."""
    if isinstance(value, tuple | list):
        return any(map(_has_float, value))
    if isinstance(value, np.ndarray) and value.dtype == object:
        return _has_float(value.tolist())
    is_numeric = isinstance(value, float | complex | np.generic | np.ndarray)
    return is_numeric and np.asarray(value).dtype.kind in "fc" and bool(np.isfinite(value).any())


def _is_boolean(value: Any) -> bool:
    return isinstance(value, bool | np.bool_) or (isinstance(value, np.ndarray) and value.dtype == bool)


def _are_numeric_operands(left: Any, right: Any) -> bool:
    if isinstance(left, _NUMBER_TYPES) and isinstance(right, _NUMBER_TYPES):
        return True
    has_array = isinstance(left, np.ndarray) or isinstance(right, np.ndarray)
    return has_array and (isinstance(left, list | tuple | range) or isinstance(right, list | tuple | range))


def _charge_operator(name: str, left: Any, right: Any) -> None:
    if type(left) is Exact is type(right):
        CONTEXT.charge(1)
    elif name == "MatMult":
        CONTEXT.charge(ARRAY_CALL_OPERATIONS + 2 * np.size(left) * np.size(right) / max(1, np.shape(left)[-1]))
    else:
        CONTEXT.charge(ARRAY_CALL_OPERATIONS + np.broadcast(left, right).size)


def _compute_residual(left: Any, right: Any) -> float:
    """Return the largest difference of `left` and `right` that is not 0, relative to the larger one or to 1."""
    pairs = ((to_ball(a.value), to_ball(b.value)) for a, b in np.broadcast(to_exact_array(left), to_exact_array(right)))
    residuals = (abs(a - b) / abs(a).max(abs(b)).max(a == 0 or b == 0) for a, b in pairs if abs(a - b) > 0)
    return max((max(float(residual), math.ulp(0)) for residual in residuals), default=0.0)


class ExactRuntime(Runtime):
    """Reads literals as the decimals typed, and refuses any result that a library computed in floats."""

    optional_hooks = frozenset({"convert_literal", "get_attribute"})

    def __init__(self, claim: Claim) -> None:
        super().__init__(claim)
        self.start_call()

    def start_call(self) -> None:
        self.clear_caches()  # their results have the precision of an earlier call
        self._equality_residual = 0.0  # of the closeness tests that passed since the last premise
        self._last_equality: tuple[Any, Any] | None = None  # the operands of the last comparison, if it was ==

    def convert_literal(self, value: float | complex) -> Exact:
        if isinstance(value, complex):
            return Exact(normalize_scalar(acb(0, parse_decimal(repr(value.imag)))))
        return Exact(parse_decimal(repr(value)) if math.isfinite(value) else value)

    def apply_binary(self, name: str, left: Any, right: Any, is_in_place: bool = False) -> Any:
        if type(left) is Exact is type(right) and name != "MatMult":
            CONTEXT.charge(1)
            return to_claim_value(BINARY_OPERATORS[name].function(left, right))
        if not _are_numeric_operands(left, right):
            return self._apply_to_objects(name, left, right, is_in_place)
        if name == "Add" and left is np.True_ is right:
            raise UnsupportedError("the sum of two comparisons is 2 for Python's floats, and 1 for NumPy's")
        if (
            _is_boolean(left) and _is_boolean(right) and name in ("Add", "Mult", "MatMult")
        ) or name in _BITWISE_OPERATORS:
            CONTEXT.charge(1)
            return super().apply_binary(name, left, right, is_in_place)
        operands = to_exact(left), to_exact(right)
        _charge_operator(name, *operands)
        result = to_claim_value(BINARY_OPERATORS[name].function(*operands))
        if not (is_in_place and isinstance(left, np.ndarray)):
            return result
        if left.dtype != object and result.dtype == object:
            raise UnsupportedError("an array of a fixed dtype is modified in place")
        left[...] = result
        return left

    def _apply_to_objects(self, name: str, left: Any, right: Any, is_in_place: bool) -> Any:
        CONTEXT.charge(1)
        for sequence, count in ((left, right), (right, left)):
            if isinstance(sequence, list | tuple | str) and isinstance(count, int | Exact) and name == "Mult":
                CONTEXT.charge(len(sequence) * count.__index__())
        method = getattr(type(left), f"__{_SPECIAL_METHOD_NAMES[name]}__", None)
        is_user_operator = self.is_user_callable(method) and not is_in_place
        if is_user_operator and (result := self.resolve_callable(method)(left, right)) is not NotImplemented:
            return result
        return self._require_exact(super().apply_binary(name, left, right, is_in_place), "an operator")

    def apply_comparison(self, name: str, left: Any, right: Any) -> Any:
        self._last_equality = None
        if not _are_numeric_operands(left, right):
            CONTEXT.charge(1)
            return COMPARISONS[name](left, right)
        if type(left) is int is type(right):
            CONTEXT.charge(1)
            return COMPARISONS[name](left, right)
        left, right = to_exact(left), to_exact(right)
        _charge_operator(name, left, right)
        self._last_equality = (left, right) if name == "Eq" else None
        result = COMPARISONS[name](left, right)
        return np.bool_(result) if type(result) is bool else result

    def get_attribute(self, owner: Any, name: str) -> Any:
        if name in ("real", "imag") and isinstance(owner, np.ndarray):
            return self.resolve_callable(getattr(np, name))(owner)
        if type(owner) in (Exact, int) and not hasattr(owner, name):
            owner = to_exact_array(owner)  # it may be a NumPy scalar in floats
            return to_claim_value(getattr(owner, name)) if name in _SCALAR_ARRAY_ATTRIBUTES else getattr(owner, name)
        if name == "dtype" and isinstance(owner, np.ndarray) and owner.dtype == object:
            return np.dtype(float)
        if isinstance(owner, ModuleType | type):
            return getattr(owner, name)
        descriptor = getattr(type(owner), name, None)
        if isinstance(descriptor, property) and self.is_user_callable(descriptor.fget):
            return self.resolve_callable(descriptor.fget)(owner)
        if isinstance(descriptor, functools.cached_property) and self.is_user_callable(descriptor.func):
            return self.resolve_callable(descriptor.func)(owner)
        value = getattr(owner, name)
        # Code that was not followed may have computed it, however few digits it has.
        return Exact(convert_float(float(value), may_be_typed=False)) if isinstance(value, float) else value

    def wrap_opaque_function(self, function: Function, obstacle: Obstacle) -> Function:
        def refuse_call(*args: Any, **kwargs: Any) -> Any:
            raise UnsupportedError(obstacle.value.format(function.__name__))

        return refuse_call

    def vectorize_function(self, function: np.vectorize) -> Function:
        resolved = self.resolve_callable(function.pyfunc)
        vectorized = np.vectorize(resolved, [object], excluded=function.excluded, signature=function.signature)
        return lambda *args, **kwargs: to_claim_value(to_exact(vectorized(*args, **kwargs)))

    def _check_premise(self, condition: Any) -> None:
        """Replace `assume`. Floats decide an equality premise that a point can satisfy only up to rounding."""
        residual, self._equality_residual = self._equality_residual, 0.0
        try:
            assume(condition)
        except PremiseRejected:
            residual = _compute_residual(*self._last_equality) if self._last_equality else math.inf
            if not 0 < residual <= MAX_EQUALITY_RESIDUAL:
                raise
        if residual > MAX_EQUALITY_RESIDUAL:
            raise PremiseRejected
        if residual:
            raise UnsupportedError("an equality premise holds only up to rounding error")

    def _require_exact(self, result: Any, name: str) -> Any:
        if _has_float(result):
            raise UnsupportedError(f"{name} has no exact implementation")
        return result

    def wrap_library_function(self, function: Function) -> Function:
        if function is assume:
            return self._check_premise
        if function is super or function is locals or function is vars:  # they inspect their caller's frame
            return function
        if function is map:
            return lambda mapped, *args, strict=False: map(self.resolve_callable(mapped), *args, strict=strict)
        if hasattr(function, "py_func"):  # compiled by Numba
            return self.resolve_callable(function.py_func)
        implementation, name = find_implementation(function), f"{getattr(function, '__name__', 'a function')}()"
        is_closeness_test = any(function is test for test in CLOSENESS_TESTS)
        is_array_function = str(getattr(function, "__module__", "")).startswith(("numpy", "scipy"))

        def call_exactly(*args: Any, **kwargs: Any) -> Any:
            CONTEXT.charge(1)
            if (isinstance(function, np.ufunc) or function is abs) and any(isinstance(x, Term) for x in args):
                return function(*args, **kwargs)
            resolved_args, kwargs = self.resolve_arguments(args, kwargs)
            if implementation is None:
                return self._call_unknown_function(function, name, is_array_function, resolved_args, kwargs)
            result = implementation(*resolved_args, **kwargs)
            if is_closeness_test and states_equality(args, kwargs) and np.all(result):
                self._equality_residual = max(self._equality_residual, _compute_residual(*args[:2]))
            return to_claim_value(result)

        return call_exactly

    def _call_unknown_function(
        self, function: Function, name: str, is_array_function: bool, args: list[Any], kwargs: dict[str, Any]
    ) -> Any:
        """Call `function` as it is. That is exact if it only applies operators to its arguments, or moves them."""
        max_integer = MAX_UNKNOWN_ARRAY_INTEGER if is_array_function else MAX_UNKNOWN_INTEGER
        leaves = list(_iter_leaves([args, list(kwargs.values())]))
        is_container_method = type(getattr(function, "__self__", None)) in (list, dict, set)
        if not is_container_method and any(isinstance(leaf, int) and abs(leaf) > max_integer for leaf in leaves):
            raise UnsupportedError(f"{name} has no exact implementation for large integers")
        CONTEXT.charge(sum(getattr(leaf, "size", 1) for leaf in leaves if isinstance(leaf, _NUMBER_TYPES)) / 4)
        try:
            result = function(*args, **kwargs)
        except (TypeError, AttributeError, FloatConversionError) as error:
            raise UnsupportedError(f"{name} has no exact implementation") from error
        if isinstance(result, np.ndarray):
            CONTEXT.charge(result.size / 4)
        return result if is_container_method else self._require_exact(result, name)
