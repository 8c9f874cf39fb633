"""The backend that runs a claim as written."""

from collections.abc import Iterable, Iterator

from lemmacheck.claims import Claim, PremiseRejected
from lemmacheck.evaluation.backends.base import Arguments, Backend, Outcome
from lemmacheck.evaluation.faults import attach_values
from lemmacheck.expressions.relations import to_relation_chain


class PlainBackend(Backend):
    """Calls the function of `claim` once per item. A subclass may replace `function` by a rebound copy."""

    def __init__(self, claim: Claim) -> None:
        self.function = claim.function
        self._argument_names = claim.arguments
        self._takes_exactly_parameters = set(claim.arguments) == set(claim.domains)

    def evaluate_batch(self, batch: Iterable[Arguments]) -> Iterator[Outcome]:
        for values, rng, size in batch:
            keywords = values
            if not self._takes_exactly_parameters:
                available = {**values, "rng": rng, "size": size}
                keywords = {name: available[name] for name in self._argument_names}
            try:
                outcome = Outcome(to_relation_chain(self.function(**keywords)))
            except PremiseRejected:
                outcome = Outcome()
            except (Exception, SystemExit) as error:
                attach_values(error, values)
                outcome = Outcome(error=error)
            yield outcome
