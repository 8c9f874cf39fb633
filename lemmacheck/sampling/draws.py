"""The replicates at one point, drawn in batches on keyed streams."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial, reduce
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from lemmacheck.domains.base import Values
from lemmacheck.errors import ClaimError, NotANumberError
from lemmacheck.evaluation.backends.base import Arguments, Backend, copy_arrays
from lemmacheck.evaluation.backends.plain import PlainBackend
from lemmacheck.evaluation.backends.recording import RecordingBackend
from lemmacheck.evaluation.evaluator import Call, ClaimEvaluator
from lemmacheck.evaluation.faults import attribute_errors_to
from lemmacheck.evaluation.float_errors import RANGE_ERRORS, FloatError, detect_float_errors
from lemmacheck.evaluation.undefined_points import classify_errors
from lemmacheck.expressions.relations import Relation
from lemmacheck.random_streams import StreamKey, create_generator, is_unused
from lemmacheck.sampling.calls import RANDOM_PREMISE_MESSAGE, evaluate_calls, get_means
from lemmacheck.sampling.dependence import CallStatistics
from lemmacheck.sampling.importance_sampling import TailMethod
from lemmacheck.sampling.latent.model import LatentLayout, LatentModel
from lemmacheck.sampling.latent.weighting import Weighting
from lemmacheck.sampling.relation_summary import RelationSummary, summarize_relation
from lemmacheck.sampling.tallies import InfiniteSampleError, create_tally
from lemmacheck.sampling.weighted_tallies import create_call_tally

USE_RNG_REMEDY = "draw every random number from the rng argument, not from np.random or a generator of your own"

_backends: WeakKeyDictionary[ClaimEvaluator, dict[type, Backend]] = WeakKeyDictionary()


@dataclass(frozen=True)
class SamplingConfig:
    """How one point is sampled."""

    stream: StreamKey
    replicate_work: float
    batch_size: int
    sample_budget: int
    tail_methods: tuple[TailMethod, ...] = ()  # one per tail()
    pairs_sides: bool = True
    min_batch_size: int = 1
    is_recorded: bool = True  # whether ties, NaN and integer overflow inside events are handled
    layout: LatentLayout | None = None  # present if the replicates may be weighted
    weighting: Weighting | None = None  # present if they are
    call_size: int | None = None  # present if rows are dependent; each call of this size is then one sample
    plan: tuple[StreamKey, float, list[Any]] | None = None  # the stream, budget multiple and constants that gave it
    tests_dependence: bool = False  # whether only the samples can show that rows are dependent

    def get_batch_sizes(self, sample_count: int, prefer_several: bool = False) -> list[int]:
        """Divide `sample_count` into nearly equal batches; with `prefer_several`, into at least two if possible.

        Where calls are the samples, each batch consists of whole calls.
        """
        unit = self.call_size or 1
        unit_count = math.ceil(sample_count / unit)
        min_count = 2 if prefer_several and sample_count >= 2 * max(self.min_batch_size, unit) else 1
        count = max(math.ceil(unit_count / max(1, self.batch_size // unit)), min_count)
        return [unit * (unit_count // count + (index < unit_count % count)) for index in range(count)]


def get_recording_backend(
    evaluator: ClaimEvaluator, backend_type: type[RecordingBackend] = RecordingBackend
) -> Backend:
    """Return the backend for draws that decide a point. One that `evaluator` was given on purpose is kept."""
    if type(evaluator.backend) is not PlainBackend:
        return evaluator.backend
    backends = _backends.setdefault(evaluator, {})
    if backend_type not in backends:
        backends[backend_type] = backend_type(evaluator.claim)
    return backends[backend_type]


def draw_relation(
    evaluator: ClaimEvaluator, backend: Backend, call: Call, rng: np.random.Generator, call_size: int | None = None
) -> Relation | None:
    """Return the relation with the `call.size` replicates of `call`, from calls of `call_size` rows if not None."""
    values, _, size = call
    if call_size:
        return evaluate_calls(backend, values, rng, [call_size] * (size // call_size), np.concatenate)
    if evaluator.claim.takes_size or not evaluator.claim.takes_rng:
        return backend.evaluate_single(Arguments(copy_arrays(values), rng, size))
    return evaluate_calls(backend, values, rng, [1] * size, np.array)


def _check_rng_usage(evaluator: ClaimEvaluator, relation: Relation) -> None:
    """Raise ClaimError unless `relation` could have been computed without `rng`."""
    sample_arrays = [mean.samples for mean in get_means(relation) if mean.samples.ndim]
    if sample_arrays and not evaluator.claim.takes_rng:
        raise ClaimError(f"P() and E() need replicates, so the claim must take rng and size; {USE_RNG_REMEDY}")
    if any(np.any(samples != samples[0]) and not np.isnan(samples).any() for samples in sample_arrays):
        raise ClaimError(f"the samples vary although rng was not used; {USE_RNG_REMEDY}")


def _draw_plain_batch(
    evaluator: ClaimEvaluator, backend: Backend, call: Call, config: SamplingConfig
) -> RelationSummary | None:
    rng = create_generator(call.stream)
    relation = draw_relation(evaluator, backend, call, rng, config.call_size)
    if relation is None:
        return None
    if is_unused(rng):
        _check_rng_usage(evaluator, relation)
    methods = iter(config.tail_methods)
    summary = summarize_relation(
        relation,
        call.size,
        lambda tail: next(methods).estimate_tail(tail, rng, call.size),
        config.pairs_sides,
        partial(create_call_tally, call_size=config.call_size) if config.call_size else create_tally,
    )
    if config.tests_dependence:
        return replace(summary, calls=(CallStatistics.from_relation(relation, call.size),))
    return summary


def _draw_batch(evaluator: ClaimEvaluator, call: Call, config: SamplingConfig) -> RelationSummary | None:
    """Summarize the replicates of `call`. Distinguish overflow from a sample that is really undefined or infinite."""
    backend = get_recording_backend(evaluator) if config.is_recorded else evaluator.backend
    if weighting := config.weighting:
        model = LatentModel(evaluator, backend, call.values, weighting.layout, call.stream)
        rng = create_generator((*call.stream, "latents"))
        return weighting.draw_summary(model, rng, call.size, config.pairs_sides)
    with classify_errors(evaluator, call):
        try:
            return _draw_plain_batch(evaluator, backend, call, config)
        except NotANumberError:
            if FloatError.OVERFLOW in detect_float_errors(evaluator, call):
                raise OverflowError("the numbers overflow") from None
            raise
        except InfiniteSampleError as error:
            float_errors = detect_float_errors(evaluator, call)
            if FloatError.DIVISION_BY_ZERO in float_errors and not float_errors & RANGE_ERRORS:
                raise ClaimError(f"{error}, by a division by 0 or a log of 0; exclude that case with given=") from None
            raise


def draw_planned_batches(
    evaluator: ClaimEvaluator, values: Values, config: SamplingConfig, labels: StreamKey, batch_sizes: Sequence[int]
) -> RelationSummary | None:
    """Summarize batches of `batch_sizes` at the parameter `values`, on the substream `labels` of `config.stream`.

    Return None if a premise is false. Raise OverflowError if the point is unusable, through no fault of the claim.
    """
    total = None
    with attribute_errors_to(values):
        for index, size in enumerate(batch_sizes):
            summary = _draw_batch(evaluator, Call(values, (*config.stream, *labels, index), size), config)
            if summary is None and not index:
                return None
            total = merge_summaries([total, summary] if index else [summary])
    return total


def merge_summaries(summaries: Sequence[RelationSummary | None]) -> RelationSummary | None:
    """Merge the `summaries` of one point. They must all be None, for a false premise, or none of them."""
    present = [summary for summary in summaries if summary is not None]
    if len(present) not in (0, len(summaries)):
        raise ClaimError(RANDOM_PREMISE_MESSAGE)
    return reduce(RelationSummary.merge, present) if present else None
