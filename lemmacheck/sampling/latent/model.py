"""A claim at one point, as a function from rows of latents to replicates."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np

from lemmacheck.domains.base import Values
from lemmacheck.evaluation.backends.base import Arguments, Backend, copy_arrays
from lemmacheck.evaluation.backends.plain import PlainBackend
from lemmacheck.evaluation.evaluator import ClaimEvaluator
from lemmacheck.expressions.relations import Relation
from lemmacheck.expressions.terms import Mean
from lemmacheck.random_streams import StreamKey, create_bit_generator
from lemmacheck.sampling.calls import combine_relations, compute_margins, get_means, map_means
from lemmacheck.sampling.config import LATENT_CONFIG, PROPOSAL_CONFIG
from lemmacheck.sampling.latent.branches import BranchRecording
from lemmacheck.sampling.latent.generator import Draw, LatentGenerator
from lemmacheck.sampling.latent.laws import LAWS


class LatentCallError(OverflowError):
    """The claim could not be evaluated on latents that the engine chose, which is no fault of the claim."""


def _assign_blocks(draws: list[Draw]) -> np.ndarray:
    """Return a block for each latent of `draws`, so that the latents of one block probably have the same role."""
    keys: dict[object, int] = {}
    blocks: list[np.ndarray] = []
    for index, (method, shape, axis, latent_count, _) in enumerate(draws):
        part_count = LAWS[method].latent_count
        if len(draws) > LATENT_CONFIG.max_block_count:  # the steps of a loop
            key: object = method, latent_count
        else:
            key, leading_count = index, math.prod(shape[:axis])
            is_unpacked = (
                leading_count <= LATENT_CONFIG.max_unpacked_count and latent_count > leading_count * part_count
            )
            part_count *= leading_count if is_unpacked else 1  # as in x, y = rng.random((2, size, n))
        indices = [keys.setdefault((key, part), len(keys)) for part in range(part_count)]
        blocks.append(np.repeat(indices, latent_count // part_count))
    return np.concatenate(blocks)


@dataclass(frozen=True, eq=False)
class LatentLayout:
    """The latents of one replicate."""

    blocks: np.ndarray  # the block of each latent
    work: float  # of computing one replicate's draws and weight
    fixed_lengths: frozenset[int]  # of the axes that are not replicate axes
    is_single: bool  # whether each call gives one replicate

    @classmethod
    def from_draws(cls, draws: list[Draw], is_single: bool) -> Self | None:
        """Return the layout of the `draws` of one call, or None if they use no latents."""
        latent_draws = [draw for draw in draws if draw.latent_count]
        if not latent_draws:
            return None
        config = PROPOSAL_CONFIG
        works = (draw.work + config.latent_work * draw.latent_count for draw in latent_draws)
        lengths = (length for draw in draws for axis, length in enumerate(draw.shape) if axis != draw.replicate_axis)
        return cls(_assign_blocks(latent_draws), config.row_work + sum(works), frozenset(lengths), is_single)


def find_unambiguous_size(min_size: int, fixed_lengths: Iterable[int]) -> int:
    """Return the first size from `min_size` that divides none of `fixed_lengths`, and so identifies replicate axes."""
    size = min_size
    while any(length and not length % size for length in fixed_lengths):
        size += 1
    return size


class LatentCall(NamedTuple):
    relation: Relation
    margins: list[np.ndarray]  # of the samples and then of `given`, for each mean; NaN if unknown
    generator: LatentGenerator
    branches: list[tuple[np.ndarray, np.ndarray]]  # the results and margins of comparisons, if they were kept


def evaluate_latent_call(
    backend: Backend, values: Values, generator: LatentGenerator, size: int, has_margins: bool = True
) -> LatentCall:
    """Call the claim at the parameter `values` with `generator`. Raise LatentCallError unless it gives a relation."""
    (outcome,) = backend.evaluate_batch([Arguments(copy_arrays(values), generator, size)])
    if generator.is_opaque or outcome.error is not None or not outcome.relations:
        raise LatentCallError(f"the claim is undefined in a far tail: {outcome.error!r}") from outcome.error
    (relation,) = outcome.relations
    margins = compute_margins(outcome, get_means(relation)) if has_margins else []
    branches = outcome.recording.branches if isinstance(outcome.recording, BranchRecording) else []
    return LatentCall(relation, margins, generator, branches)


class LatentRows(NamedTuple):
    """The replicates for rows of latents. Every sample is finite and within its declared range."""

    relation: Relation
    margins: list[np.ndarray]
    is_rounded: np.ndarray  # the rows in which a draw was clipped, or has few significant digits
    is_undefined: np.ndarray  # the rows in which a sample was not finite, and has been replaced
    branches: list[tuple[np.ndarray, np.ndarray]]


class LatentModel:
    """The claim of `evaluator` at the parameter `values`, run by `backend`. Other draws come from `stream`."""

    def __init__(
        self, evaluator: ClaimEvaluator, backend: Backend, values: Values, layout: LatentLayout, stream: StreamKey
    ) -> None:
        self._claim, self._backend, self._values, self._layout = evaluator.claim, backend, values, layout
        self._bit_generator = create_bit_generator(stream)
        self.is_complete = True  # whether every draw so far was a function of the given latents

    def _evaluate_call(self, latents: np.ndarray, size: int, has_margins: bool) -> LatentCall:
        def evaluate_with(backend: Backend) -> LatentCall:
            generator = LatentGenerator(self._bit_generator, latents, self._layout.is_single)
            return evaluate_latent_call(backend, self._values, generator, size, has_margins)

        try:
            call = evaluate_with(self._backend)
        except LatentCallError:  # a NaN in the event of one extreme row, whose weight is negligible
            call = evaluate_with(PlainBackend(self._claim))
        has_plain_draws = not all(draw.latent_count or 0 in draw.shape for draw in call.generator.draws)
        self.is_complete &= not has_plain_draws and call.generator.used_latent_count <= latents.shape[1]
        return call

    def _evaluate_calls(self, latents: np.ndarray, has_margins: bool) -> tuple[list[LatentCall], Any]:
        """Return the calls for `latents`, and the function that combines their arrays into one row for each."""
        count, min_size = len(latents), max(1, self._claim.min_batch)
        if self._layout.is_single:
            calls = [self._evaluate_call(row[None], min_size, has_margins) for row in latents]
            return calls, lambda arrays: np.array([array[0] if self._claim.takes_size else array for array in arrays])
        size = find_unambiguous_size(max(count, min_size, LATENT_CONFIG.min_probe_size), self._layout.fixed_lengths)
        padded = latents if size == count else np.resize(latents, (size, latents.shape[1]))
        return [self._evaluate_call(padded, size, has_margins)], lambda arrays: arrays[0][:count]

    def evaluate_rows(self, latents: np.ndarray, has_margins: bool = False) -> LatentRows:
        """Return the replicates for `latents`. Raise LatentCallError if the claim cannot compute them."""
        calls, combine = self._evaluate_calls(latents, has_margins)
        count = len(latents)
        is_undefined = np.zeros(count, bool)

        def replace_undefined(array: np.ndarray, is_used: Any) -> np.ndarray:
            is_finite = np.isfinite(array)
            if is_finite.all():
                return array
            is_undefined[:] |= (~is_finite.reshape(count, -1) & np.reshape(is_used, (count, -1))).any(axis=1)
            return np.where(is_finite, array, 0.0)

        def clean_mean(mean: Mean) -> Mean:
            if mean.weights is not None:
                weights = replace_undefined(mean.weights, mean.samples)
                return Mean(mean.samples, mean.low, mean.high, None, weights)
            if mean.samples.dtype == bool:
                return mean
            samples = replace_undefined(mean.samples, np.ones(count, bool) if mean.given is None else mean.given)
            return Mean(np.clip(samples, mean.low, mean.high), mean.low, mean.high, mean.given)

        try:
            relation = combine_relations([call.relation for call in calls], combine)
            assert relation is not None
            relation = map_means(relation, clean_mean)
            margins = [combine(arrays) for arrays in zip(*(call.margins for call in calls), strict=True)]
        except (ValueError, IndexError) as error:
            raise LatentCallError(f"the samples have an unexpected shape in a far tail: {error}") from error
        is_rounded = np.concatenate([call.generator.is_rounded for call in calls])[:count]
        branches = [] if self._layout.is_single else [(a[:count], b[:count]) for a, b in calls[0].branches]
        return LatentRows(relation, margins, is_rounded, is_undefined, branches)
