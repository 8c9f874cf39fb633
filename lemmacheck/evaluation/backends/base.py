"""The interface through which every claim runs."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from lemmacheck.domains.base import Values
from lemmacheck.evaluation.recordings import Recording
from lemmacheck.expressions.relations import Relation, RelationChain


class Arguments(NamedTuple):
    """The inputs of one call. The claim receives those that it names, and may modify the arrays in `values`."""

    values: Values
    rng: np.random.Generator | None = None
    size: int = 1


class Outcome(NamedTuple):
    """The result of one call. It has no relation if a premise is false, or if the call raised `error`."""

    relations: RelationChain = ()
    error: BaseException | None = None
    recording: Recording | None = None  # from the recording backend

    def get_relation(self) -> Relation | None:
        """Return the only relation, or None if a premise is false. Raise `error` if there is one."""
        if self.error is not None:
            raise self.error
        if not self.relations:
            return None
        (relation,) = self.relations
        return relation


class Backend(ABC):
    """Runs one claim in one arithmetic."""

    @abstractmethod
    def evaluate_batch(self, batch: Iterable[Arguments]) -> Iterator[Outcome]:
        """Yield one outcome per item of `batch`, in order. An exception in one call does not affect the others.

        Items may share a generator, so a call that has an `rng` must finish before the next item is requested.
        """

    def evaluate_single(self, arguments: Arguments) -> Relation | None:
        """Return the relation for a batch of one call with `arguments`, or None if a premise is false."""
        (outcome,) = self.evaluate_batch((arguments,))
        return outcome.get_relation()


def copy_arrays(values: Values) -> dict[str, Any]:
    """Return `values` with copies of its arrays, for a call whose parameters are used again."""
    return {name: value.copy() if type(value) is np.ndarray else value for name, value in values.items()}
