"""The runtime of the recording backend."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import numpy as np

from lemmacheck.claims import Claim
from lemmacheck.evaluation.backends.float_runtime import FloatRuntime, find_ties, get_tie_tolerance, is_numpy_function
from lemmacheck.evaluation.backends.nan_tracing import has_nan
from lemmacheck.evaluation.recordings import Condition, Recording
from lemmacheck.evaluation.rewriting.operators import COMPARISONS
from lemmacheck.evaluation.rewriting.runtime import Function

_SHIFT_SIGNS = {"LtE": 1, "Gt": 1, "Lt": -1, "GtE": -1}  # the direction of the right operand that absorbs a tie
_MIRRORED = {"LtE": "GtE", "Gt": "Lt", "Lt": "Gt", "GtE": "LtE"}
_CONNECTIVES = {"BitAnd": np.minimum, "BitOr": np.maximum}
_CONNECTIVE_FUNCTIONS: dict[Any, np.ufunc] = {np.logical_and: np.minimum, np.logical_or: np.maximum}


def _is_real(value: Any) -> bool:
    return isinstance(value, int | float) or (isinstance(value, np.ndarray | np.generic) and value.dtype.kind in "biuf")


def _compare_with_ties(name: str, left: Any, right: Any) -> Any:
    """Return the comparison `name`, with floats that differ only in their last digits taken to be equal."""
    if not (tolerance := get_tie_tolerance(left, right)):
        return COMPARISONS[name](left, right)
    if name not in _SHIFT_SIGNS:
        return find_ties(left, right, tolerance) == (name == "Eq")
    if getattr(left, "size", 1) < getattr(right, "size", 1):  # shifting the smaller operand is nearly free
        name, left, right = _MIRRORED[name], right, left
    sign = np.sign(right) if isinstance(right, np.ndarray) else 1 if right > 0 else -1
    return COMPARISONS[name](left, right * (1 + _SHIFT_SIGNS[name] * tolerance * sign))


class RecordingRuntime(FloatRuntime):
    """Follows boolean arrays by identity, through connectives and reductions."""

    optional_hooks = frozenset({"apply_invert"})
    changes_numbers = False

    def __init__(self, claim: Claim) -> None:
        super().__init__(claim)
        self._recording = Recording()
        self._inverts_nan_comparisons = False

    @contextmanager
    def record_into(self, recording: Recording, inverts_nan_comparisons: bool) -> Iterator[None]:
        """Record one call. With `inverts_nan_comparisons`, each comparison of a NaN gives the opposite result."""
        self._recording, self._inverts_nan_comparisons = recording, inverts_nan_comparisons
        self.equality_residual = 0.0
        try:
            yield
        finally:
            self._recording, self._inverts_nan_comparisons = Recording(), False

    def apply_comparison(self, name: str, left: Any, right: Any) -> Any:
        if not (_is_real(left) and _is_real(right)):
            return COMPARISONS[name](left, right)
        result = _compare_with_ties(name, left, right)
        if has_nan(left) or has_nan(right):
            self._recording.has_nan_comparison = True
            result = result ^ ((np.isnan(left) | np.isnan(right)) & self._inverts_nan_comparisons)
        if not isinstance(result, np.ndarray):
            return result
        if name in _SHIFT_SIGNS:
            larger, smaller = (left, right) if name[0] == "G" else (right, left)
            self._recording.set_condition(result, Condition(larger, smaller, is_comparison=True))
        else:
            distance = np.abs(np.subtract(left, right, dtype=float))
            self._recording.set_condition(result, Condition(0.0, distance) if name == "Eq" else Condition(distance))
        return result

    def _get_margin(self, event: Any) -> Any:
        condition = self._recording.get_condition(event)
        return None if condition is None else condition.compute_margin()

    def _apply_connective(self, connective: np.ufunc, left: Any, right: Any, compute_result: Function) -> Any:
        margins = self._get_margin(left), self._get_margin(right)
        if all(margin is None for margin in margins):
            return compute_result()
        # An operand without a margin, such as the initial value of a running union, is certainly true or false.
        operands = (
            np.where(x, np.inf, -np.inf) if m is None else m for x, m in zip((left, right), margins, strict=True)
        )
        condition = Condition(connective(*operands))
        result = compute_result()
        self._recording.set_condition(result, condition)
        return result

    def apply_binary(self, name: str, left: Any, right: Any, is_in_place: bool = False) -> Any:
        if name not in _CONNECTIVES:
            return super().apply_binary(name, left, right, is_in_place)
        compute_result = partial(super().apply_binary, name, left, right, is_in_place)
        return self._apply_connective(_CONNECTIVES[name], left, right, compute_result)

    def _record_negation(self, operand: Any, result: Any) -> Any:
        if (condition := self._recording.get_condition(operand)) is not None:
            self._recording.set_condition(
                result, Condition(condition.smaller, condition.larger, condition.is_comparison)
            )
        return result

    def apply_invert(self, operand: Any) -> Any:
        return self._record_negation(operand, ~operand)

    def _record_reduction(self, is_conjunction: bool, result: Any, event: Any, *args: Any, **kwargs: Any) -> None:
        if not isinstance(result, np.ndarray) or "where" in kwargs:
            return
        if (margin := self._get_margin(event)) is not None and event.size:
            reduced = (np.min if is_conjunction else np.max)(np.broadcast_to(margin, event.shape), *args, **kwargs)
            self._recording.set_condition(result, Condition(reduced))

    def record_closeness(self, result: Any, residual: Any) -> None:
        super().record_closeness(result, residual)
        if isinstance(result, np.ndarray):
            self._recording.set_condition(result, Condition(np.where(result, 0.0, -residual)))

    def wrap_library_function(self, function: Function) -> Function:
        name = getattr(function, "__name__", None)

        def call_reduction(*args: Any, **kwargs: Any) -> Any:
            result = function(*args, **kwargs)
            if args:
                self._record_reduction(name == "all", result, *args, **kwargs)
            return result

        def call_logical_function(*args: Any, **kwargs: Any) -> Any:
            if kwargs or len(args) != getattr(function, "nin", None):
                return function(*args, **kwargs)
            if function is np.logical_not:
                return self._record_negation(args[0], function(*args))
            return self._apply_connective(_CONNECTIVE_FUNCTIONS[function], args[0], args[1], lambda: function(*args))

        if name in ("all", "any") and is_numpy_function(function):
            return call_reduction
        if any(function is other for other in (np.logical_not, *_CONNECTIVE_FUNCTIONS)):
            return call_logical_function
        return super().wrap_library_function(function)
