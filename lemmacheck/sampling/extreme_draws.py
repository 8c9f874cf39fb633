"""Calls of a random pointwise claim on draws from the far tails. Any draw in the support refutes such a claim.

The stream of such a call ends with `EXTREME_LABEL` and a label that determines its latents, so a witness replays.
"""

import base64
from collections.abc import Iterator

import numpy as np

from lemmacheck.domains.base import Values
from lemmacheck.evaluation.backends.base import Backend
from lemmacheck.evaluation.backends.perturbed import PerturbedBackend
from lemmacheck.evaluation.cost_model import COST_CONFIG
from lemmacheck.evaluation.evaluator import Call, ClaimEvaluator
from lemmacheck.evaluation.scoring import compute_scores
from lemmacheck.expressions.quantities import to_real_array
from lemmacheck.expressions.relations import Relation
from lemmacheck.expressions.terms import Known
from lemmacheck.random_streams import StreamKey, create_bit_generator, create_generator
from lemmacheck.sampling.config import EXTREME_CONFIG, PROPOSAL_CONFIG
from lemmacheck.sampling.latent.generator import LatentGenerator
from lemmacheck.sampling.latent.mode_fit import ModeFitter, TargetSampler, TargetValues
from lemmacheck.sampling.latent.model import LatentCallError, LatentLayout, evaluate_latent_call, find_unambiguous_size
from lemmacheck.sampling.latent.proposals import create_exploration
from lemmacheck.sampling.latent.row_structure import RowProbe

EXTREME_LABEL = "extreme"
_LATENT_TYPE = "<f4"  # of latents that are written in a stream


def _compute_row_scores(relation: Relation, size: int) -> np.ndarray:
    """Return the score of the worst entry in each of `size` rows, or NaN if `relation` has no such rows."""
    sides = relation.left, relation.right
    if any(type(side) is not Known for side in sides):
        return np.full(size, np.nan)
    left, right = np.broadcast_arrays(*(to_real_array(side.value, "a side") for side in sides))
    if left.shape[:1] != (size,) or not left.size:
        return np.full(size, np.nan)
    pairs = {"<=": [(left, right)], ">=": [(right, left)], "==": [(left, right), (right, left)]}[relation.operator]
    scores = np.max([compute_scores(*pair).values for pair in pairs], axis=0)
    for side in sides:
        scores = scores if side.given is None else np.where(side.given.T, scores.T, -np.inf).T
    return scores.reshape(size, -1).max(axis=1)


class ExtremeEvaluator(ClaimEvaluator):
    """Like `evaluator`, but it also evaluates calls on extreme streams."""

    def __init__(self, evaluator: ClaimEvaluator) -> None:
        super().__init__(evaluator.claim, evaluator.profile, evaluator.backend)

    def _find_layout(self, values: Values, stream: StreamKey) -> LatentLayout | None:
        probe = RowProbe(self, values, stream)
        return probe.find_layout() or (probe.find_single_layout() if self.claim.takes_size else None)

    def _evaluate_latents(self, call: Call, layout: LatentLayout, latents: np.ndarray, backend: Backend) -> Relation:
        generator = LatentGenerator(create_bit_generator(call.stream), latents, layout.is_single, avoids_rounding=True)
        return evaluate_latent_call(backend, call.values, generator, call.size, has_margins=False).relation

    def _create_latents(self, call: Call, layout: LatentLayout) -> np.ndarray:
        """Return the one row that the stream of `call` spells out, or else the exploration with its index."""
        label, row_count = call.stream[-1], 1 if layout.is_single else call.size
        if isinstance(label, str):
            return np.tile(np.frombuffer(base64.b64decode(label), _LATENT_TYPE).astype(float), (row_count, 1))
        rng, radii = create_generator((*call.stream, "latents")), EXTREME_CONFIG.radii
        # The first rows set the scale of rounding error, so the components are shuffled.
        latents = rng.permutation(create_exploration(layout.blocks).draw_latents(rng, row_count))
        return np.fmod(latents, radii[label % len(radii)])

    def evaluate_call(self, call: Call, backend: Backend | None = None) -> Relation | None:
        if call.stream[-2:-1] != (EXTREME_LABEL,):
            return super().evaluate_call(call, backend)
        layout = self._find_layout(call.values, call.stream[:-2])
        if layout is None:
            raise LatentCallError("the draws of the claim cannot be made extreme")
        return self._evaluate_latents(call, layout, self._create_latents(call, layout), backend or self.backend)

    def has_stable_rows(self, call: Call) -> bool:
        """Return whether the same rows of `call` are violated under random rounding, and under other rank cutoffs."""
        backend = PerturbedBackend(self.claim, create_generator((*call.stream, "noise")))
        relations = [self.evaluate_call(call, backend) for _ in range(EXTREME_CONFIG.perturbed_call_count)]
        masks = [_compute_row_scores(x, call.size) > 0 for x in (self.evaluate_call(call), *relations) if x is not None]
        return all(np.array_equal(mask, masks[0]) for mask in masks)

    def _climb_scores(self, call: Call, layout: LatentLayout) -> np.ndarray | None:
        """Return latents with a violation, if the search from the best row of the exploration `call` finds any."""
        violations: list[np.ndarray] = []

        def compute_targets(latents: np.ndarray) -> TargetValues:
            latents = np.clip(latents, -EXTREME_CONFIG.radii[-1], EXTREME_CONFIG.radii[-1])
            size = find_unambiguous_size(max(len(latents), self.claim.min_batch), layout.fixed_lengths)
            padded = np.resize(latents, (size, latents.shape[1]))
            relation = self._evaluate_latents(call._replace(size=size), layout, padded, self.backend)
            scores = _compute_row_scores(relation, size)[: len(latents)]
            violations.extend(latents[[np.nanargmax(scores)]] if np.any(scores > 0) else ())
            return TargetValues(np.where(scores > 0, 0.0, -np.inf)[:, None], scores[:, None])

        size = min(call.size, PROPOSAL_CONFIG.round_size)
        sampler = TargetSampler(compute_targets, layout.blocks, create_generator(call.stream), size, size, np.inf)
        latents, is_stable = self._create_latents(call, layout)[:size], False
        try:
            scores = compute_targets(latents).margins[:, 0]
            if (is_stable := self.has_stable_rows(call)) and not np.isnan(scores).all():
                ModeFitter(sampler, 0).climb_margin(latents[np.nanargmax(scores)])
        except ArithmeticError, ValueError:
            pass  # the claim is undefined on a later round, which leaves the earlier ones
        return violations[-1] if is_stable and violations else None

    def iter_extreme_calls(self, values: Values, stream: StreamKey, climbs: bool) -> Iterator[Call]:
        """Yield calls at the parameter `values` on substreams of `stream`. With `climbs`, a search gives the last."""
        config, layout = EXTREME_CONFIG, self._find_layout(values, stream)
        if layout is None:
            return
        work, row_work = (
            config.work_fraction * self.budget.work_budget,
            layout.work + self.cost_model.evaluate_rule(values),
        )
        if layout.is_single:
            size, count = self.claim.min_batch or 1, int(work / (row_work + config.single_call_work))
        else:
            size = int(min(work / row_work, config.max_size, COST_CONFIG.max_batch_work / len(layout.blocks)))
            count = len(config.radii) * (size >= self.cost_model.min_batch_size)
            size = find_unambiguous_size(max(size, self.cost_model.min_batch_size), layout.fixed_lengths)
        calls = [Call(values, (*stream, EXTREME_LABEL, index), size) for index in range(count)]
        yield from calls
        if not climbs or layout.is_single or size < PROPOSAL_CONFIG.min_exploration_size:
            return
        if (latents := self._climb_scores(calls[-1], layout)) is not None:
            label = base64.b64encode(latents.astype(_LATENT_TYPE).tobytes()).decode()
            size = find_unambiguous_size(self.cost_model.min_batch_size, layout.fixed_lengths)
            yield Call(values, (*stream, EXTREME_LABEL, label), size)
