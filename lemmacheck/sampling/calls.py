"""The calls of a sampled claim that make up one batch, combined into one relation."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from lemmacheck.domains.base import Values
from lemmacheck.errors import ClaimError
from lemmacheck.evaluation.backends.base import Arguments, Backend, Outcome, copy_arrays
from lemmacheck.expressions.relations import Relation
from lemmacheck.expressions.terms import Mean, Operation, Term

RANDOM_PREMISE_MESSAGE = "assume() depends on the random draws; to condition on an event, pass it as given="
CHANGING_FORM_MESSAGE = "the relation changes its form from one batch of replicates to the next"

type Combiner = Callable[[list[Any]], np.ndarray]  # from the corresponding arrays of several calls


def get_means(relation: Relation) -> list[Mean]:
    return [leaf for leaf in relation.get_leaves() if isinstance(leaf, Mean)]


def compute_margins(outcome: Outcome, means: list[Mean]) -> list[np.ndarray]:
    """Return the margins of the samples and then of `given`, for each of the `means` of `outcome`; NaN if unknown."""
    recording, margins = outcome.recording, []
    for mean in means:
        for event in (mean.samples, mean.given):
            margin = (
                recording.compute_margin(event) if recording and event is not None and event.dtype == bool else None
            )
            shape = mean.samples.shape[:1] if event is None else event.shape
            margins.append(np.broadcast_to(np.nan, shape) if margin is None else np.asarray(margin, float))
    return margins


def has_rows(mean: Mean, size: int) -> bool:
    """Return whether the samples and the condition of `mean` have `size` nonempty rows that broadcast."""
    arrays = [array for array in (mean.samples, mean.given) if array is not None]
    is_nonempty = all(array.shape[:1] == (size,) and array.size for array in arrays)
    return is_nonempty and len({array.size for array in arrays} - {size}) < 2


def _map_term_means(term: Term, transform: Callable[[Mean], Mean]) -> Term:
    if isinstance(term, Operation):
        return Operation(term.name, tuple(_map_term_means(operand, transform) for operand in term.operands))
    return transform(term) if isinstance(term, Mean) else term


def map_means(relation: Relation, transform: Callable[[Mean], Mean]) -> Relation:
    """Return `relation` with `transform` applied to each of its means, from left to right."""
    left, right = (_map_term_means(side, transform) for side in (relation.left, relation.right))
    return Relation(left, relation.operator, right, relation.is_strict)


def _combine_means(means: Sequence[Mean], combine: Combiner) -> Mean:
    given, weights = (
        None if getattr(means[0], name) is None else combine([getattr(mean, name) for mean in means])
        for name in ("given", "weights")
    )
    return Mean(combine([mean.samples for mean in means]), means[0].low, means[0].high, given, weights)


def combine_relations(relations: Sequence[Relation | None], combine: Combiner) -> Relation | None:
    """Return the first of `relations`, with the arrays of them all. They must all be None, or none of them."""
    present = [relation for relation in relations if relation is not None]
    if len(present) not in (0, len(relations)):
        raise ClaimError(RANDOM_PREMISE_MESSAGE)
    if not present:
        return None
    mean_lists = list(map(get_means, present))
    if len(set(map(len, mean_lists))) > 1:
        raise ClaimError(CHANGING_FORM_MESSAGE)
    groups = zip(*mean_lists, strict=True)
    return map_means(present[0], lambda _: _combine_means(next(groups), combine))


def evaluate_calls(
    backend: Backend, values: Values, rng: np.random.Generator, sizes: Iterable[int], combine: Combiner
) -> Relation | None:
    """Call the claim at the parameter `values` once for each of `sizes`, and `combine` the results."""
    outcomes = backend.evaluate_batch(Arguments(copy_arrays(values), rng, size) for size in sizes)
    return combine_relations([outcome.get_relation() for outcome in outcomes], combine)
