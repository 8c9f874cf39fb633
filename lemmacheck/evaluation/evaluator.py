"""Reproducible calls of one claim."""

from typing import NamedTuple, Self

from lemmacheck.claims import Claim
from lemmacheck.domains.base import Values
from lemmacheck.domains.space import Space
from lemmacheck.evaluation.backends.base import Arguments, Backend, copy_arrays
from lemmacheck.evaluation.backends.plain import PlainBackend
from lemmacheck.evaluation.comparison import Comparison, compare_sides
from lemmacheck.evaluation.cost_model import CostModel
from lemmacheck.evaluation.faults import attribute_errors_to
from lemmacheck.evaluation.profile import ClaimProfile
from lemmacheck.expressions.relations import Relation, Symbol
from lemmacheck.random_streams import StreamKey, create_generator
from lemmacheck.result import Replay


class Call(NamedTuple):
    """A call that can be repeated exactly, on any backend."""

    values: Values
    stream: StreamKey = ()
    size: int = 1

    @classmethod
    def from_replay(cls, values: Values, replay: Replay) -> Self:
        """Return a call at the parameter `values` with the stream and size of the pointwise record `replay`."""
        return cls(values, replay.stream, max(replay.samples, 1))


class Finding(NamedTuple):
    """The comparison of the sides from one call."""

    comparison: Comparison
    symbol: Symbol
    is_certified: bool = False
    note: str | None = None


class ClaimEvaluator:
    """Binds `claim` to its `profile`, its parameter space, its cost model and a `backend`, by default the plain one."""

    def __init__(self, claim: Claim, profile: ClaimProfile, backend: Backend | None = None) -> None:
        self.claim, self.profile, self.budget = claim, profile, profile.settings.budget
        self.backend = backend or PlainBackend(claim)
        self.space = Space(claim.domains, profile.search_limits, profile.kind_config.exclusive_gap)
        self.cost_model = CostModel(claim, profile, self.space, self.backend)

    def evaluate_call(self, call: Call, backend: Backend | None = None) -> Relation | None:
        """Return the relation from `call`, or None if a premise is false. `backend` overrides the evaluator's."""
        rng = create_generator(call.stream) if self.claim.takes_rng else None
        return (backend or self.backend).evaluate_single(Arguments(copy_arrays(call.values), rng, call.size))

    def compare_call(self, call: Call, backend: Backend | None = None) -> Finding | None:
        """Like `evaluate_call`, but reduce a pointwise relation to its worst entry; None also if there is no entry."""
        relation = self.evaluate_call(call, backend)
        if relation is None:
            return None
        with attribute_errors_to(call.values):
            comparison = compare_sides(relation, call.size if self.claim.takes_size else None)
        return None if comparison is None else Finding(comparison, relation.symbol)
