"""The evaluation of a deterministic claim in exact arithmetic, within an operation budget."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from lemmacheck.domains.base import Values
from lemmacheck.evaluation.backends.base import Arguments
from lemmacheck.evaluation.evaluator import ClaimEvaluator
from lemmacheck.evaluation.exact.context import CONTEXT, PrecisionError, UnsupportedError, use_exact_context
from lemmacheck.evaluation.faults import attribute_errors_to
from lemmacheck.pointwise.config import POINTWISE_CONFIG
lazy from lemmacheck.evaluation.backends.exact import ExactBackend
lazy from lemmacheck.evaluation.exact.comparison import ExactComparison, compare_exact_sides

__all__ = ["UnsupportedError", "compare_exactly", "compare_within_budget", "count_exact_operations", "exceeds_floats"]


@dataclass
class _ExactUsage:
    """The use of exact arithmetic by one task. It ends with the task, so that results do not depend on the worker."""

    backend: ExactBackend
    operation_count: float = 0.0
    budget_counts: list[float] = field(default_factory=lambda: [0.0, 0.0])  # of those, the ones under each budget
    failure_count: int = 0  # consecutive


_usages: WeakKeyDictionary[ClaimEvaluator, _ExactUsage] = WeakKeyDictionary()


def _get_usage(evaluator: ClaimEvaluator) -> _ExactUsage:
    if evaluator not in _usages:
        _usages[evaluator] = _ExactUsage(ExactBackend(evaluator.claim, evaluator.space))
    return _usages[evaluator]


def count_exact_operations(evaluator: ClaimEvaluator) -> float:
    """Return the exact operations that `evaluator` has performed so far."""
    return _usages[evaluator].operation_count if evaluator in _usages else 0.0


def _count_bits(value: Any) -> int:
    if isinstance(value, np.ndarray) and value.dtype == object:
        return max(map(_count_bits, value.flat), default=0)
    return max(x.bit_length() for x in value.as_integer_ratio()) if isinstance(value, int | Fraction) else 0


def exceeds_floats(values: Values) -> bool:
    """Return whether the parameter `values` hold a fraction, or an integer that NumPy cannot hold."""
    return any(
        isinstance(value, Fraction) or _count_bits(value) > (63 if isinstance(value, int) else 0)
        for value in values.values()
    )


def _evaluate_at_precision(
    usage: _ExactUsage, values: Values, precision: int, limit: float
) -> tuple[ExactComparison | None, bool]:
    """Return the comparison at the parameter `values`, and whether a higher `precision` could change it."""
    with use_exact_context(precision, limit), attribute_errors_to(values), np.errstate(all="ignore"):
        try:
            relation = usage.backend.evaluate_single(Arguments(values))
            comparison = None if relation is None else compare_exact_sides(relation)
        except UnsupportedError:
            if not CONTEXT.has_lost_precision and not (CONTEXT.has_assumption and CONTEXT.has_undefined_operation):
                raise
            raise PrecisionError("the balls became too wide") from None
        finally:
            usage.operation_count += limit - CONTEXT.remaining_operations
        if CONTEXT.has_lost_precision:
            raise PrecisionError("the balls became too wide")
        is_final = not CONTEXT.has_assumption and (comparison is None or comparison.is_precise)
        return comparison, not is_final and not CONTEXT.has_float_input


def compare_exactly(
    evaluator: ClaimEvaluator, values: Values, max_operation_count: float = POINTWISE_CONFIG.call_operation_limits[0]
) -> ExactComparison | None:
    """Return the worst entry at the parameter `values` in exact arithmetic, or None if a premise is false.

    `values` may hold integers of any size and fractions. Raise UnsupportedError if the claim is not covered, needs over
    `max_operation_count` operations, or is undefined there.
    """
    if evaluator.claim.takes_rng:
        raise UnsupportedError("the claim draws random numbers")
    usage, config = _get_usage(evaluator), POINTWISE_CONFIG
    bit_count = max(map(_count_bits, values.values()), default=0)
    try:
        comparison, may_change = _evaluate_at_precision(
            usage, values, config.initial_precision + bit_count, max_operation_count
        )
        if not may_change:
            return comparison
    except PrecisionError:
        pass
    return _evaluate_at_precision(usage, values, config.final_precision + 2 * bit_count, max_operation_count)[0]


def compare_within_budget(evaluator: ClaimEvaluator, values: Values, seems_to_hold: bool) -> ExactComparison | None:
    """Like `compare_exactly`, within the budget of the task. A point that `seems_to_hold` gets a smaller one."""
    if evaluator.claim.takes_rng:
        raise UnsupportedError("the claim draws random numbers")
    usage, config, index = _get_usage(evaluator), POINTWISE_CONFIG, int(not seems_to_hold)
    if seems_to_hold and usage.failure_count >= config.max_failure_count:
        raise UnsupportedError("earlier calls were not supported")
    has_budget = usage.budget_counts[index] < config.task_operation_limits[index]
    limit = config.call_operation_limits[index] if has_budget else config.min_operation_limit
    initial_count, usage.failure_count = usage.operation_count, usage.failure_count + 1
    try:
        comparison = compare_exactly(evaluator, values, limit)
    finally:
        usage.budget_counts[index] += usage.operation_count - initial_count
    usage.failure_count = 0
    return comparison
