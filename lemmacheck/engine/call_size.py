"""The size of a call, in lines, memory and integer arithmetic. Unlike its duration, they are reproducible."""

import sys
import tracemalloc
from collections.abc import Callable
from typing import Any, NamedTuple

from lemmacheck.claims import Claim
from lemmacheck.domains.base import Values
from lemmacheck.evaluation.backends.base import Arguments, copy_arrays
from lemmacheck.evaluation.backends.plain import PlainBackend
from lemmacheck.evaluation.rewriting.runtime import Function, Runtime
from lemmacheck.evaluation.user_code import is_library_file

BITS_PER_STEP = 512  # a quotient of integers this long takes about as long as a line, and its time is quadratic


class CallSize(NamedTuple):
    line_count: int
    peak_bytes: int


def measure_call(function: Callable[[], object], includes_libraries: bool = False) -> CallSize:
    """Call `function`, and return its size. Only with `includes_libraries` do lines outside the user's code count."""
    line_count = 0

    def count_line(frame: Any, event: str, _: Any) -> Any:
        nonlocal line_count
        line_count += 1
        return count_line

    def trace_frame(frame: Any, event: str, _: Any) -> Any:
        return count_line if includes_libraries or not is_library_file(frame.f_code.co_filename) else None

    previous_tracer, was_tracing = sys.gettrace(), tracemalloc.is_tracing()
    tracemalloc.start()
    tracemalloc.reset_peak()
    initial_bytes = tracemalloc.get_traced_memory()[0]
    sys.settrace(trace_frame)
    try:
        function()
    finally:
        sys.settrace(previous_tracer)
        peak_bytes = tracemalloc.get_traced_memory()[1] - initial_bytes
        if not was_tracing:
            tracemalloc.stop()
    return CallSize(line_count, peak_bytes)


class _IntegerWorkCounter(Runtime):
    changes_numbers = False
    step_count = 0.0

    def _count_steps(self, result: Any) -> Any:
        if type(result) is int:
            self.step_count += (result.bit_length() // BITS_PER_STEP) ** 2
        return result

    def apply_binary(self, name: str, left: Any, right: Any, is_in_place: bool = False) -> Any:
        return self._count_steps(super().apply_binary(name, left, right, is_in_place))

    def wrap_library_function(self, function: Function) -> Function:
        if getattr(function, "__name__", None) not in ("factorial", "comb", "perm", "prod", "pow"):
            return function
        return lambda *args, **kwargs: self._count_steps(function(*args, **kwargs))


def measure_integer_work(claim: Claim, values: Values) -> float:
    """Return the time, in lines, that the deterministic `claim` spends on long integers at the parameter `values`."""
    counter, backend = _IntegerWorkCounter(claim), PlainBackend(claim)
    backend.function = counter.resolve_callable(claim.function)
    next(backend.evaluate_batch([Arguments(copy_arrays(values))]))
    return counter.step_count
