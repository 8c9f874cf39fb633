"""The score of a sampled claim as an `Objective` of the search."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lemmacheck.domains.base import Values
from lemmacheck.engine.config import STRATEGY_CONFIG
from lemmacheck.engine.objectives import ClaimObjective
from lemmacheck.evaluation.cost_model import COST_CONFIG
from lemmacheck.evaluation.evaluator import ClaimEvaluator
from lemmacheck.evaluation.scoring import compute_scores
from lemmacheck.evaluation.unusable_points import UndefinedPointError
from lemmacheck.expressions.relations import Relation
from lemmacheck.expressions.terms import Known, Mean
from lemmacheck.random_streams import StreamKey
from lemmacheck.sampling.batches import draw_explored_summary, draw_plain_summary, may_hide_mass
from lemmacheck.sampling.config import PROPOSAL_CONFIG, TEST_CONFIG
from lemmacheck.sampling.margin import COMPLEMENT_SCALE, MarginEstimator
from lemmacheck.sampling.relation_summary import RelationSummary
from lemmacheck.sampling.tallies import CountTally
from lemmacheck.sampling.ties import depends_on_ties
from lemmacheck.scores import Score, ScoreStatus
from lemmacheck.search.objective import Candidate, ObjectiveValues


class _EventCount(NamedTuple):
    """`hits` failures in `trials` replicates, against `bound` on their probability. All are NaN at a false premise."""

    hits: float
    trials: float
    bound: float
    scale: float = 0.0  # of the rounding error in `bound`

    @property
    def is_too_rare(self) -> bool:
        """Whether even a violation would be unlikely to give enough hits."""
        return max(self.hits, self.bound * self.trials) < PROPOSAL_CONFIG.min_approximate_hit_count


def _count_event(relation: Relation, size: int) -> _EventCount | None:
    """Return the counts from `size` replicates, if `relation` only bounds one unconditional probability."""
    small, large = (relation.left, relation.right)[:: 1 if relation.operator == "<=" else -1]
    is_upper_bound = isinstance(small, Mean)
    event, bound = (small, large) if is_upper_bound else (large, small)
    if relation.operator == "==" or type(event) is not Mean or type(bound) is not Known:
        return None
    is_plain_event = event.given is event.weights is bound.given is None and event.samples.dtype == bool
    if not is_plain_event or event.samples.shape != (size,) or not isinstance(bound.value, float | int):
        return None
    hits = int(np.count_nonzero(event.samples))
    if is_upper_bound:
        return _EventCount(hits, size, bound.value) if bound.value >= 0 else None
    uses_complement = hits / size + bound.value > 1 and bound.value <= 1
    return _EventCount(size - hits, size, 1 - bound.value, COMPLEMENT_SCALE) if uses_complement else None


class SampledObjective(ClaimObjective):
    """The score of an approximate interval. A plain bound on a probability, the most common claim, has a fast path."""

    def __init__(self, evaluator: ClaimEvaluator, stream: StreamKey = (), work: float = 0.0) -> None:
        super().__init__(evaluator, stream, work)
        self._uses_fast_path = evaluator.claim.takes_size and not evaluator.profile.has_tail
        self._mean_count, self._has_hidden_mass = 0, False
        self._exploration_balance = 0  # successes less failures

    def _try_count_event(self, values: Values) -> _EventCount | None:
        config = STRATEGY_CONFIG
        try:
            work, max_size = self._cost_cache.estimate_cost(values)
            size = max(TEST_CONFIG.min_approximate_samples, self.evaluator.claim.min_batch, int(self.work / work))
            if size > max_size:
                return None
            relation = self.evaluator.backend.evaluate_single(self._create_random_arguments(values, size))
        except ArithmeticError, ValueError:  # the general path repeats the call, and classifies the error
            return None
        # A declared cost does not include the call itself.
        self.spent_budget += config.summary_cost if self._cost_model.has_rule else 1 - config.decode_cost
        if relation is None:
            return _EventCount(math.nan, math.nan, math.nan)
        self.spent_budget += size * work / COST_CONFIG.call_work
        self.statistics.sample_count += size
        count = _count_event(relation, size)
        self._uses_fast_path = count is not None
        return count

    def _draw_explored_summary(self, values: Values) -> RelationSummary | None:
        if self._exploration_balance <= -PROPOSAL_CONFIG.max_failed_exploration_count:  # as for compiled code
            return None
        summary, work = draw_explored_summary(self.evaluator, values, self.stream, self.work)
        self._exploration_balance += 1 if summary else -1
        self.spent_budget += work / COST_CONFIG.call_work
        self.statistics.sample_count += summary.sample_count if summary else 0
        return summary

    def _should_explore(self, summary: RelationSummary) -> bool:
        """Return whether to look for values that the plain `summary` lacks.

        No sample shows whether a mean has such values, so only some points are explored until one of them does.
        """
        if not may_hide_mass(summary, PROPOSAL_CONFIG.min_approximate_hit_count):
            return False
        if summary.has_probability:
            return not np.all(MarginEstimator(summary).estimate_approximate_sides().margin.high < 0)
        self._mean_count += 1
        return self._has_hidden_mass or self._mean_count % PROPOSAL_CONFIG.explored_mean_period == 1

    def _estimate_score(self, values: Values) -> Score:
        try:
            summary, work = draw_plain_summary(self.evaluator, values, self.stream, self.work)
        except OverflowError as error:
            self.spent_budget += STRATEGY_CONFIG.summary_cost
            if isinstance(error, UndefinedPointError):
                self.statistics.record_unusable_point(values, error.status)
            return Score.from_status(ScoreStatus.UNRELIABLE)
        self.spent_budget += STRATEGY_CONFIG.summary_cost + work / COST_CONFIG.call_work
        if summary is None:
            return Score.from_status(ScoreStatus.EXCLUDED)
        self.statistics.sample_count += summary.sample_count
        explored = self._draw_explored_summary(values) if self._should_explore(summary) else None
        if explored and explored.reveals_mass(summary):
            summary, self._has_hidden_mass = explored, True
        return MarginEstimator(summary).compute_scores().max()

    def evaluate_batch(self, rows: Sequence[Values | None]) -> ObjectiveValues:
        """Score `rows`. Outside the fast path, the returned sides only indicate whether the event was observed."""
        counts, general_scores = np.full((len(rows), len(_EventCount._fields)), np.nan), {}
        for index, values in enumerate(rows):
            if values is None:
                continue
            self.statistics.evaluation_count += 1
            if not (count := self._uses_fast_path and self._try_count_event(values)):
                general_scores[index] = self._estimate_score(values)
            elif count.is_too_rare and (summary := self._draw_explored_summary(values)):
                general_scores[index] = MarginEstimator(summary).compute_scores().max()
            else:
                counts[index] = count
        hits, trials, large, scale = counts.T
        small = np.where(hits == 0, 0.0, CountTally(hits, trials).estimate_approximate_interval().low)
        scores = compute_scores(small, large, scale).with_status(np.isnan(large), ScoreStatus.EXCLUDED)
        scores = scores.with_status(large >= 1, ScoreStatus.TRIVIAL)
        for index, score in general_scores.items():
            scores.set_score(index, score)
            small[index], large[index] = score.value > -1 or score.status is ScoreStatus.TRIVIAL, 0.0
        return ObjectiveValues(scores, small, large)

    def verify_candidate(self, candidate: Candidate) -> Candidate | None:
        values = self.space.decode_point(candidate.point) if candidate.score > 0 else None
        if not values or not self.space.has_arrays:
            return candidate
        repeat_count = STRATEGY_CONFIG.search_tie_repeat_count
        self.spent_budget += repeat_count * self.mean_cost
        return None if depends_on_ties(self.evaluator, values, candidate.score, self.work, repeat_count) else candidate
