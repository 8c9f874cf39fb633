"""The state of one evaluation in exact arithmetic: its operation budget, and what weakens its result."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from flint import ctx


class UnsupportedError(BaseException):
    """Exact arithmetic cannot complete the call. It is not an `Exception`, so that no handler of a claim catches it."""


class OperationLimitError(UnsupportedError):
    """The call needs more operations than its limit."""


class FloatConversionError(UnsupportedError):
    """Library code converts an exact number to a float."""


class PrecisionError(UnsupportedError):
    """A ball became too wide. The call may succeed at a higher precision."""


@dataclass(slots=True)
class ExactContext:
    """Operations count work reproducibly, unlike a timeout. One is about one product of two small numbers."""

    remaining_operations: float = math.inf
    is_active: bool = False
    has_float_input: bool = False  # whether a value that was computed in floats entered as a ball
    has_assumption: bool = False  # whether overlapping balls were taken to be equal, or a result is not rigorous
    has_undefined_operation: bool = False  # a division by 0, or an argument outside a function's domain
    has_lost_precision: bool = False  # whether a ball became infinite

    def charge(self, operation_count: float) -> None:
        """Spend `operation_count` operations, before performing them.

        The methods of `Exact` never call this, since NumPy's loops over objects do not survive an exception.
        """
        if operation_count > self.remaining_operations:
            raise OperationLimitError("it needs too many operations")
        self.remaining_operations -= operation_count

    def reset(self, max_operation_count: float, is_active: bool) -> None:
        self.remaining_operations, self.is_active = max_operation_count, is_active
        self.has_float_input = self.has_assumption = self.has_undefined_operation = self.has_lost_precision = False


CONTEXT = ExactContext()


@contextmanager
def use_exact_context(precision: int, max_operation_count: float = math.inf) -> Iterator[ExactContext]:
    """Compute with balls of `precision` bits, and within `max_operation_count` operations."""
    CONTEXT.reset(max_operation_count, is_active=True)
    try:
        with ctx.workprec(precision):
            yield CONTEXT
    finally:
        CONTEXT.reset(math.inf, is_active=False)
