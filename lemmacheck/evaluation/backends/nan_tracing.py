"""The search for the line at which a call first produces a NaN."""

import sys
from typing import Any

import numpy as np

from lemmacheck.claims import Claim
from lemmacheck.evaluation.backends.base import Arguments
from lemmacheck.evaluation.backends.float_runtime import get_module_name
from lemmacheck.evaluation.backends.plain import PlainBackend
from lemmacheck.evaluation.faults import Location
from lemmacheck.evaluation.rewriting.runtime import Function, Runtime


def has_nan(value: Any) -> bool:
    """Return whether `value` is a float or a float array with a NaN."""
    if isinstance(value, np.ndarray):
        return value.dtype.kind == "f" and bool(np.isnan(value.min(initial=0)))
    return isinstance(value, float | np.floating) and bool(value != value)


class _NanTracer(Runtime):
    changes_numbers = False
    origin: Location | None = None

    def _check_result[T](self, result: T) -> T:
        if self.origin is None and has_nan(result):
            frame = sys._getframe(2)  # the caller of the hook
            self.origin = Location(frame.f_code.co_filename, frame.f_lineno)
        return result

    def apply_binary(self, name: str, left: Any, right: Any, is_in_place: bool = False) -> Any:
        return self._check_result(super().apply_binary(name, left, right, is_in_place))

    def wrap_library_function(self, function: Function) -> Function:
        if not get_module_name(function).startswith(("numpy", "scipy", "math")):
            return function
        return lambda *args, **kwargs: self._check_result(function(*args, **kwargs))


def find_nan_origin(claim: Claim, arguments: Arguments) -> Location | None:
    """Call `claim` with `arguments`, and return the location of the first operation whose result has a NaN."""
    tracer, backend = _NanTracer(claim), PlainBackend(claim)
    backend.function = tracer.resolve_callable(claim.function)
    next(backend.evaluate_batch([arguments]))
    return tracer.origin
