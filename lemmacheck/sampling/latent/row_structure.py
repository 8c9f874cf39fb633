"""The structural test of whether the rows of a call are independent: does a row change with other rows' latents?"""

import math
from enum import Enum, auto
from itertools import count
from typing import NamedTuple

import numpy as np

from lemmacheck.domains.base import Values
from lemmacheck.evaluation.backends.base import Backend
from lemmacheck.evaluation.backends.plain import PlainBackend
from lemmacheck.evaluation.cost_model import COST_CONFIG
from lemmacheck.evaluation.evaluator import ClaimEvaluator
from lemmacheck.evaluation.scoring import RELATIVE_FLOOR
from lemmacheck.random_streams import StreamKey, create_bit_generator, create_generator
from lemmacheck.sampling.calls import get_means
from lemmacheck.sampling.config import LATENT_CONFIG
from lemmacheck.sampling.latent.generator import Draw, LatentGenerator
from lemmacheck.sampling.latent.model import LatentCall, LatentCallError, LatentLayout, evaluate_latent_call


class RowRelation(Enum):
    """How the rows of one call are related."""

    INDEPENDENT = auto()  # each is a function of its own draws
    SHARED = auto()  # each is a function of its own draws, and of draws that are common to all
    COUPLED = auto()  # a row depends on the draws of other rows
    LONG = auto()  # a loop whose first draws belong to rows; the rest is not followed
    UNKNOWN = auto()  # the draws cannot be assigned to rows


class RowStructure(NamedTuple):
    relation: RowRelation
    layout: LatentLayout | None = None  # present if replicates may be weighted


def _find_prime_size(min_size: int, lengths: set[int]) -> int:
    """Return a prime that divides none of `lengths`, so that no other length is a multiple of it by construction."""
    primes = (size for size in count(min_size) if all(size % divisor for divisor in range(2, math.isqrt(size) + 1)))
    return next(size for size in primes if all(length % size for length in lengths if length))


def _list_arrays(call: LatentCall) -> list[np.ndarray]:
    arrays = (array for mean in get_means(call.relation) for array in (mean.samples, mean.given, mean.weights))
    return [array for array in arrays if array is not None] + call.margins


def _have_equal_rows(first: LatentCall, second: LatentCall, mask: np.ndarray) -> bool:
    arrays, other_arrays = _list_arrays(first), _list_arrays(second)
    return len(arrays) == len(other_arrays) and all(
        a.shape == b.shape
        and a.shape[:1] == mask.shape
        and (np.array_equal(a[mask], b[mask], True) or np.allclose(a[mask], b[mask], RELATIVE_FLOOR, 0.0, True))
        for a, b in zip(arrays, other_arrays, strict=True)
    )


class RowProbe:
    """Small calls of the claim of `evaluator` at the parameter `values`, all with the plain draws of `stream`."""

    def __init__(self, evaluator: ClaimEvaluator, values: Values, stream: StreamKey) -> None:
        self._claim, self._values, self._stream = evaluator.claim, values, (*stream, "structure")
        self._last_draws: list[Draw] = []

    def _evaluate_call(self, backend: Backend, latents: np.ndarray, single_size: int = 0) -> LatentCall:
        generator = LatentGenerator(create_bit_generator(self._stream), latents, is_single=bool(single_size))
        self._last_draws = generator.draws
        return evaluate_latent_call(backend, self._values, generator, single_size or len(latents))

    def _record_draws(self, size: int, is_single: bool = False) -> list[Draw]:
        latents = np.empty((1 if is_single else size, 0))
        return self._evaluate_call(PlainBackend(self._claim), latents, size * is_single).generator.draws

    def find_single_layout(self) -> LatentLayout | None:
        """Return the layout in which every draw of the smallest call belongs to one replicate."""
        try:
            return LatentLayout.from_draws(self._record_draws(max(1, self._claim.min_batch), True), is_single=True)
        except LatentCallError:
            return None

    def _record_two_calls(self, min_size: int) -> tuple[list[Draw], list[Draw], int]:
        """Return the draws of a small call, and the draws and size of one whose replicate axes are unambiguous."""
        first_size = max(LATENT_CONFIG.min_probe_size, self._claim.min_batch)
        first_draws = self._record_draws(first_size)
        lengths = {length for draw in first_draws for length in draw.shape}
        size = _find_prime_size(max(min_size, first_size + 1), lengths)
        return first_draws, self._record_draws(size), size

    def find_layout(self) -> LatentLayout | None:
        """Return the layout of the latents, without testing the rows."""
        if not self._claim.takes_size:
            return self.find_single_layout()
        try:
            return LatentLayout.from_draws(self._record_two_calls(0)[1], is_single=False)
        except LatentCallError:
            return None

    def test_rows(self, backend: Backend, latents: np.ndarray) -> RowRelation:
        """Replace some rows of `latents`, and test whether the others keep their samples and margins."""
        config, rng = LATENT_CONFIG, create_generator((*self._stream, "replacements"))
        base = self._evaluate_call(backend, latents)
        for index in range(config.probe_round_count):
            is_kept = rng.permutation(len(latents)) < len(latents) / 2
            replacements = rng.normal(config.probe_shift * (-1) ** index, 1, latents.shape)
            other = self._evaluate_call(backend, np.where(is_kept[:, None], latents, replacements))
            if not _have_equal_rows(base, other, is_kept):
                draws = base.generator.draws
                # Draws for a subset of the rows, or in a flat array, change rows without coupling them.
                is_flat = any(draw.latent_count and len(latents) not in draw.shape for draw in draws)
                return RowRelation.UNKNOWN if is_flat or draws != other.generator.draws else RowRelation.COUPLED
        return RowRelation.INDEPENDENT

    def _classify_calls(self, backend: Backend, replicate_work: float) -> RowStructure:
        config = LATENT_CONFIG
        affordable_size = int(config.probe_call_multiple * COST_CONFIG.call_work / replicate_work)
        first_draws, draws, size = self._record_two_calls(min(config.max_probe_size, affordable_size))
        layout = LatentLayout.from_draws(draws, is_single=False)
        common_draws = [(draw.method, draw.shape) for draw in draws if draw.replicate_axis is None and all(draw.shape)]
        first_shapes = [(draw.method, draw.shape) for draw in first_draws]
        # Draws that grow with the size belong to rows, in a way that their shapes do not show.
        if layout is None or any(common_draws.count(draw) > first_shapes.count(draw) for draw in set(common_draws)):
            return RowStructure(RowRelation.UNKNOWN)
        latents = create_generator((*self._stream, "latents")).standard_normal((size, len(layout.blocks)))
        relation = self.test_rows(backend, latents)
        if relation is not RowRelation.INDEPENDENT:
            return RowStructure(relation)
        if common_draws:  # a call of one row is then an independent replicate
            return RowStructure(RowRelation.SHARED, self.find_single_layout())
        return RowStructure(relation, layout)

    def find_structure(self, backend: Backend, replicate_work: float) -> RowStructure:
        """Test the rows through `backend`, on calls whose size allows for `replicate_work`."""
        if not self._claim.takes_size:
            return RowStructure(RowRelation.INDEPENDENT, self.find_single_layout())
        try:
            return self._classify_calls(backend, replicate_work)
        except LatentCallError:  # a real error occurs again in the plain draws
            if len(self._last_draws) < LATENT_CONFIG.max_draw_count:
                return RowStructure(RowRelation.UNKNOWN)
        # Only the start of a long loop was followed.
        is_shared = any(draw.replicate_axis is None and all(draw.shape) for draw in self._last_draws)
        return RowStructure(RowRelation.SHARED if is_shared else RowRelation.LONG)
