"""The backend that exposes rounding error, by rounding each inexact operation at random."""

import math
from collections.abc import Container, Iterable, Iterator
from typing import Any

import numpy as np

from lemmacheck.claims import Claim
from lemmacheck.domains.base import Values
from lemmacheck.domains.space import Space
from lemmacheck.evaluation.backends.base import Arguments, Outcome
from lemmacheck.evaluation.backends.perturbed_runtime import PerturbedRuntime
from lemmacheck.evaluation.backends.plain import PlainBackend
from lemmacheck.evaluation.backends.random_rounding import draw_salt, is_float, is_short_float, round_randomly


class PerturbedBackend(PlainBackend):
    """Runs `claim` with rounding errors that `rng` determines, and that differ from call to call.

    A call with more than `max_operation_count` inexact operations has a `PerturbationLimitError`.
    """

    def __init__(self, claim: Claim, rng: np.random.Generator, max_operation_count: float = math.inf) -> None:
        super().__init__(claim)
        self._runtime = PerturbedRuntime(claim, rng, max_operation_count)
        self.function = self._runtime.resolve_callable(claim.function)

    @property
    def operation_count(self) -> int:
        """The work of all calls so far, in rounded operations on small operands."""
        return self._runtime.operation_count

    def evaluate_batch(self, batch: Iterable[Arguments]) -> Iterator[Outcome]:
        for arguments in batch:
            self._runtime.start_call()
            yield from super().evaluate_batch([arguments])


def find_exact_parameters(space: Space, values: Values) -> set[str]:
    """Return the names of the `values` that decoding in `space` probably did not round.

    One short entry is not sufficient: the unit vector (1, 1e-9) is rounded, and so is a bound 1 - x at a tiny x.
    """
    short_names = {name for name, value in values.items() if is_float(value) and np.all(is_short_float(value))}
    return short_names - space.dependent_domains.keys()


def perturb_values(values: Values, rng: np.random.Generator, exact_names: Container[str]) -> dict[str, Any]:
    """Return `values` with different rounding errors, except for those in `exact_names`."""
    return {
        name: round_randomly(value, draw_salt(rng)) if is_float(value) and name not in exact_names else value
        for name, value in values.items()
    }
