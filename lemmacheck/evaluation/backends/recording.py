"""The backend that computes in floats, and keeps the operands of each comparison."""

import copy
from collections.abc import Iterable, Iterator

import numpy as np

from lemmacheck.claims import Claim
from lemmacheck.errors import NotANumberError
from lemmacheck.evaluation.backends.base import Arguments, Outcome, copy_arrays
from lemmacheck.evaluation.backends.nan_tracing import find_nan_origin
from lemmacheck.evaluation.backends.plain import PlainBackend
from lemmacheck.evaluation.backends.recording_runtime import RecordingRuntime
from lemmacheck.evaluation.faults import attach_location, attach_values
from lemmacheck.evaluation.recordings import Recording
from lemmacheck.expressions.relations import Relation

_NAN_EVENT_MESSAGE = "a NaN is compared inside an event, which makes it false; fix the formula, or use given="


def _get_bit_generator(rng: np.random.Generator) -> np.random.BitGenerator:
    # Through the base class, since a subclass may take this access for one by the claim.
    return vars(np.random.Generator)["bit_generator"].__get__(rng)


def list_included_values(relation: Relation) -> list[np.ndarray]:
    """Return the arrays that determine `relation`, with 0 where `given` excludes a replicate."""
    arrays: list[np.ndarray] = []
    for leaf in relation.get_leaves():
        values, given = np.asarray(getattr(leaf, "samples", getattr(leaf, "value", 0))), getattr(leaf, "given", None)
        arrays += [values] if given is None else [given, np.where(given.T, values.T, 0)]
    return arrays


def _have_equal_values(*outcomes: Outcome) -> bool:
    arrays, other_arrays = ([*list_included_values(relation) for relation in x.relations] for x in outcomes)
    return len(arrays) == len(other_arrays) and all(
        np.array_equal(a, b, equal_nan=a.dtype.kind == "f") for a, b in zip(arrays, other_arrays, strict=True)
    )


class RecordingBackend(PlainBackend):
    """Gives each outcome a `Recording`. Ties count as equalities, and a NaN that decides an event is an error."""

    def __init__(self, claim: Claim) -> None:
        super().__init__(claim)
        self._claim, self._plain, self._runtime = claim, PlainBackend(claim), RecordingRuntime(claim)
        self.function = self._runtime.resolve_callable(claim.function)
        self._is_supported = self.function is not claim.function

    def evaluate_batch(self, batch: Iterable[Arguments]) -> Iterator[Outcome]:
        for arguments in batch:
            yield (
                self._evaluate_call(arguments) if self._is_supported else next(self._plain.evaluate_batch([arguments]))
            )

    def _record_call(self, arguments: Arguments, inverts_nan_comparisons: bool = False) -> Outcome:
        recording = Recording()
        with self._runtime.record_into(recording, inverts_nan_comparisons):
            (outcome,) = super().evaluate_batch([arguments])
        return outcome._replace(recording=recording)

    def _evaluate_call(self, arguments: Arguments) -> Outcome:
        values, rng, size = arguments
        initial_values, initial_state = copy_arrays(values), rng and _get_bit_generator(rng).state

        def rewind_arguments() -> Arguments:
            """Return the arguments of the call. A subclass of Generator is replaced by its plain draws."""
            if rng is None:
                return Arguments(copy_arrays(initial_values), None, size)
            bit_generator = copy.deepcopy(_get_bit_generator(rng))
            bit_generator.state = initial_state or {}
            return Arguments(copy_arrays(initial_values), np.random.Generator(bit_generator), size)

        outcome = self._record_call(arguments)
        if outcome.error is not None:
            # Some code cannot run rewritten, such as a function that the claim itself compiles.
            (plain_outcome,) = self._plain.evaluate_batch([rewind_arguments()])
            if plain_outcome.error is None and (rng is None or type(rng) is np.random.Generator):
                self._is_supported = False
                return plain_outcome
        elif outcome.relations and outcome.recording and outcome.recording.has_nan_comparison and rng is not None:
            usual, inverted = (self._record_call(rewind_arguments(), is_inverted) for is_inverted in (False, True))
            if not (usual.recording and usual.recording.has_nan_comparison):
                return Outcome(error=OverflowError("an event is undefined in a far tail"))
            if not _have_equal_values(usual, inverted):
                error = NotANumberError(_NAN_EVENT_MESSAGE)
                attach_values(error, values)
                attach_location(error, find_nan_origin(self._claim, rewind_arguments()))
                return Outcome(error=error)
        return outcome
