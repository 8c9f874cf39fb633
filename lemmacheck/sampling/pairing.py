"""Pairing: means over the same replicates are combined row by row, so that their common noise cancels."""

from typing import Any

import numpy as np

from lemmacheck.expressions.terms import Known, Mean, Operation, Term
from lemmacheck.intervals.arithmetic import Interval, propagate_intervals
from lemmacheck.sampling.tallies import check_sample_range


def _is_linear(term: Term, column_count: int) -> bool:
    if isinstance(term, Mean):
        return term.given is None and term.weights is None
    if not isinstance(term, Operation):
        if type(term) is not Known or term.given is not None or np.shape(term.value) not in ((), (1,), (column_count,)):
            return False
        return bool(np.isfinite(np.asarray(term.value, float)).all())
    is_known = [isinstance(operand, Known) for operand in term.operands]
    is_scaling = (term.name == "multiply" and any(is_known)) or (term.name == "divide" and is_known[1])
    is_linear = is_scaling or term.name in ("add", "subtract", "negative")
    return is_linear and all(_is_linear(operand, column_count) for operand in term.operands)


def _combine_samples(term: Any) -> tuple[np.ndarray, Interval]:
    """Return the linear `term` evaluated per replicate, and the range of those values."""
    if isinstance(term, Mean):
        if term.samples.dtype != bool and np.isfinite(np.append(term.low, term.high)).any():
            check_sample_range(term.samples.min(axis=0), term.samples.max(axis=0), term.low, term.high)
        return term.samples.astype(float, copy=False), Interval(term.low, term.high)
    if isinstance(term, Known):
        value = np.asarray(term.value, float)
        return value, Interval(value, value)
    samples, ranges = zip(*map(_combine_samples, term.operands), strict=True)
    return getattr(np, term.name)(*samples), propagate_intervals(term.name, *ranges)


def pair_means(term: Term) -> Term:
    """Return `term` with each linear combination of several means replaced by one mean."""
    if not isinstance(term, Operation):
        return term
    column_counts = [leaf.samples.shape[1] for leaf in term.iter_leaves() if isinstance(leaf, Mean)]
    if len(column_counts) > 1 and _is_linear(term, max(column_counts)):
        samples, (low, high) = _combine_samples(term)
        return Mean(np.clip(samples, low, high, out=samples), low, high, None)  # clips rounding error only
    return Operation(term.name, tuple(map(pair_means, term.operands)))
