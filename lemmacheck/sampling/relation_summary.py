"""A relation whose samples have been replaced by tallies."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from lemmacheck.errors import ClaimError, NotANumberError
from lemmacheck.expressions.quantities import to_real_array
from lemmacheck.expressions.relations import Operator, Relation, Symbol
from lemmacheck.expressions.terms import Between, Known, Matrix, Mean, Operation, Tail, Term
from lemmacheck.intervals.arithmetic import Interval, propagate_intervals
from lemmacheck.sampling.calls import CHANGING_FORM_MESSAGE, map_means
from lemmacheck.sampling.config import PROPOSAL_CONFIG
from lemmacheck.sampling.dependence import CallStatistics
from lemmacheck.sampling.pairing import pair_means
from lemmacheck.sampling.tallies import ExactTally, IntervalTally, create_tally
from lemmacheck.sampling.tally_interface import Tally

type Expression = int | tuple[str, tuple[Expression, ...]]  # the index of a tally, or an operation and its operands


class SideIntervals(NamedTuple):
    left: Interval
    right: Interval
    difference: Interval  # left - right


@dataclass(frozen=True)
class RelationSummary:
    """`left operator right` as expressions over `tallies`, from `sample_count` replicates."""

    left: Expression
    operator: Operator
    right: Expression
    paired_difference: Expression | None  # left - right per replicate, if that is a plain mean
    tallies: tuple[Tally, ...]
    sample_count: int
    is_strict: bool = False  # it is reported, but equality cannot be established by sampling
    calls: tuple[CallStatistics, ...] = ()  # one per call, where the rows are tested for dependence

    def merge(self, other: RelationSummary) -> RelationSummary:
        if self._structure != other._structure:
            raise ClaimError(CHANGING_FORM_MESSAGE)
        tallies = tuple(first.merge(second) for first, second in zip(self.tallies, other.tallies, strict=True))
        sample_count = self.sample_count + other.sample_count
        return replace(self, tallies=tallies, sample_count=sample_count, calls=self.calls + other.calls)

    @property
    def symbol(self) -> Symbol:
        return Relation(None, self.operator, None, self.is_strict).symbol

    @property
    def _structure(self) -> tuple[object, ...]:
        return self.left, self.operator, self.right, [(type(tally), tally.column_count) for tally in self.tallies]

    @property
    def column_count(self) -> int:
        """The number of relations that are stated at once."""
        return max([tally.column_count for tally in self.tallies])

    @property
    def has_probability(self) -> bool:
        return any(tally.is_probability for tally in self.tallies)

    def reveals_mass(self, plain: RelationSummary) -> bool:
        """Return whether this weighted summary measures a term that the `plain` one of the same point misses."""
        for tally, plain_tally in zip(self.tallies, plain.tallies, strict=False):
            estimate, plain_estimate = tally.get_estimate(), plain_tally.get_estimate()
            if plain_tally.is_probability and plain_tally.may_hide_mass(PROPOSAL_CONFIG.min_approximate_hit_count):
                return True
            if np.any(~(np.abs(estimate - plain_estimate) <= plain_tally.get_standard_deviation() / 2)):
                return True
        return False

    def enclose_sides(self, get_interval: Callable[[Tally], Interval]) -> SideIntervals:
        """Propagate `get_interval` of each tally to the sides and their difference."""
        leaves = [get_interval(tally) for tally in self.tallies]
        left, right = _evaluate_expression(self.left, leaves), _evaluate_expression(self.right, leaves)
        difference = Interval(left.low - right.high, left.high - right.low)
        if self.paired_difference is not None:
            difference = difference.intersect(_evaluate_expression(self.paired_difference, leaves))
        return SideIntervals(left, right, difference)


def _evaluate_expression(expression: Expression, leaves: list[Interval]) -> Interval:
    if isinstance(expression, int):
        return leaves[expression]
    name, operands = expression
    return propagate_intervals(name, *[_evaluate_expression(operand, leaves) for operand in operands])


def _reshape_rows(array: np.ndarray, size: int, argument_name: str) -> np.ndarray:
    if array.ndim == 0 or len(array) != size:
        raise ClaimError(
            f"{argument_name} has shape {array.shape}, but {size} replicates were requested; take rng and size, and "
            "give one value for each replicate, in shape (size,) or (size, k)"
        )
    return array.reshape(size, array.size // size)


def reshape_samples(term: Mean, size: int) -> Mean:
    """Return `term` with all arrays in shape (`size`, k)."""
    given = term.given if term.given is None else _reshape_rows(term.given, size, "given=")
    weights = term.weights if term.weights is None else _reshape_rows(term.weights, size, "weights=")
    samples = _reshape_rows(term.samples, size, "the argument of P() or E()")
    low, high = (_flatten_bound(bound, term.samples.shape[1:]) for bound in (term.low, term.high))
    return Mean(samples, low, high, given, weights)


def _flatten_bound(bound: float | np.ndarray, shape: tuple[int, ...]) -> float | np.ndarray:
    if not isinstance(bound, np.ndarray) or bound.size == 1:
        return bound.item() if isinstance(bound, np.ndarray) else bound
    try:
        return np.broadcast_to(bound, shape).ravel()
    except ValueError:
        raise ClaimError(
            f"a bound in within= has shape {bound.shape}; give one number, or one for each column of the samples"
        ) from None


def _create_known_tally(term: Term, size: int, column_count: int) -> Tally:
    if isinstance(term, Between):
        bounds = term.low.ravel(), term.high.ravel()
    else:
        assert isinstance(term, Known)
        if isinstance(term, Matrix) or term.given is not None:
            raise ClaimError("loewner() and always(given=) cannot be in one relation with P() or E()")
        bounds = (to_real_array(term.value, "a side of the relation").ravel(),) * 2
    if np.count_nonzero(np.isnan(bounds)):
        raise NotANumberError("a number in the relation is NaN; fix the formula, or exclude the point with assume()")
    if len(bounds[0]) not in (1, column_count) and (column_count > 1 or len(bounds[0]) == size):
        raise ClaimError(
            f"a bound has {len(bounds[0])} values, but the samples have {column_count} column(s); a bound that differs "
            "between replicates belongs inside the event or the expectation"
        )
    return IntervalTally(Interval(*bounds), term.miss) if isinstance(term, Between) else ExactTally(bounds[0])


def summarize_relation(
    relation: Relation,
    size: int,
    estimate_tail: Callable[[Tail], Tally],
    pairs_sides: bool = True,
    create_mean_tally: Callable[[Mean], Tally] = create_tally,
) -> RelationSummary:
    """Summarize `relation` from one batch of `size` replicates. With `pairs_sides`, also tally left - right."""
    relation = map_means(relation, lambda mean: reshape_samples(mean, size))
    left, right = relation.left, relation.right
    means = [[leaf for leaf in side.iter_leaves() if isinstance(leaf, Mean)] for side in (left, right)]
    arrays = [array for side in means for mean in side for array in (mean.samples, mean.given, mean.weights)]
    column_counts = {array.shape[1] for array in arrays if array is not None} | {1}
    if len(column_counts) > 2 or 0 in column_counts:
        raise ClaimError(
            f"the samples must all have the same number of columns, at least 1, not {sorted(column_counts)}"
        )
    tallies: list[Tally] = []

    def build_expression(term: Term) -> Expression:
        match term:
            case Operation():
                return term.name, tuple(map(build_expression, term.operands))
            case Mean():
                tallies.append(create_mean_tally(term))
            case Tail():
                tallies.append(estimate_tail(term))
            case _:
                tallies.append(_create_known_tally(term, size, max(column_counts)))
        return len(tallies) - 1

    sides = build_expression(pair_means(left)), build_expression(pair_means(right))
    difference = pair_means(left - right) if pairs_sides and all(means) else None
    paired_difference = build_expression(difference) if isinstance(difference, Mean) else None
    return RelationSummary(
        sides[0], relation.operator, sides[1], paired_difference, tuple(tallies), size, relation.is_strict
    )
