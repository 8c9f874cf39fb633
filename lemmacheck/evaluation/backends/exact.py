"""The backend that runs a deterministic claim in exact arithmetic."""

import warnings
from collections.abc import Iterable, Iterator

from lemmacheck.claims import Claim
from lemmacheck.domains.space import Space
from lemmacheck.evaluation.backends.base import Arguments, Outcome
from lemmacheck.evaluation.backends.plain import PlainBackend
from lemmacheck.evaluation.exact.context import CONTEXT, UnsupportedError
from lemmacheck.evaluation.exact.parameters import convert_parameters
from lemmacheck.evaluation.exact.runtime import ExactRuntime


class ExactBackend(PlainBackend):
    """Yields relations whose sides are exact, or an `UnsupportedError`. Call it inside `use_exact_context`."""

    def __init__(self, claim: Claim, space: Space) -> None:
        super().__init__(claim)
        self._claim, self._space, self._runtime = claim, space, ExactRuntime(claim)

    def evaluate_batch(self, batch: Iterable[Arguments]) -> Iterator[Outcome]:
        for arguments in batch:
            try:
                with warnings.catch_warnings(action="ignore"):
                    outcome = self._evaluate_call(arguments)
            except UnsupportedError as error:
                outcome = Outcome(error=error)
            yield outcome

    def _evaluate_call(self, arguments: Arguments) -> Outcome:
        runtime = self._runtime
        runtime.start_call()
        self.function = runtime.resolve_callable(self._claim.function)
        values = convert_parameters(self._space, arguments.values, runtime)
        (outcome,) = super().evaluate_batch([Arguments(values)])
        if runtime.has_exception_handler and CONTEXT.has_undefined_operation:
            raise UnsupportedError("the claim may handle an exception that only floats raise")
        if outcome.error is not None:
            raise UnsupportedError(f"{type(outcome.error).__name__}: {outcome.error}") from outcome.error
        return outcome
