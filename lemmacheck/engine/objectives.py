"""The score of a claim as an `Objective` of the search: the common base, and the pointwise kinds."""

import math
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from lemmacheck.domains.base import Values
from lemmacheck.domains.point import Point
from lemmacheck.domains.space import Layout
from lemmacheck.engine.config import STRATEGY_CONFIG
from lemmacheck.engine.premises.equalities import is_tolerance_artifact
from lemmacheck.engine.premises.model import ClaimPremiseModel
from lemmacheck.evaluation.backends.base import Arguments, Backend, Outcome, copy_arrays
from lemmacheck.evaluation.comparison import Comparison, compare_sides
from lemmacheck.evaluation.cost_model import COST_CONFIG, CostCache
from lemmacheck.evaluation.evaluator import Call, ClaimEvaluator
from lemmacheck.evaluation.scoring import RELATIVE_FLOOR, compute_scores
from lemmacheck.pointwise.certification import UnsupportedError, compare_exactly, count_exact_operations
from lemmacheck.pointwise.rounding_error import classify_exception
from lemmacheck.pointwise.verification import verify_call
from lemmacheck.random_streams import RewindableStream, StreamKey
from lemmacheck.result import Status
from lemmacheck.scores import ScoreArray, ScoreStatus
from lemmacheck.search.objective import Candidate, EnumerationLimits, Objective, ObjectiveValues
from lemmacheck.search.statistics import SearchStatistics
from lemmacheck.settings import Effort


class ClaimObjective(Objective):
    """A random claim is evaluated on common random numbers from `stream`, with as many replicates as `work` covers."""

    def __init__(self, evaluator: ClaimEvaluator, stream: StreamKey = (), work: float = 0.0) -> None:
        super().__init__(evaluator.space)
        self.evaluator, self.stream, self.work = evaluator, stream, work
        self._cost_model, self._cost_limit = evaluator.cost_model, evaluator.cost_model.limit
        self._cost_cache, self._rewindable_stream = CostCache(evaluator.cost_model), RewindableStream(stream)
        self._premise_model: ClaimPremiseModel | None = None

    @staticmethod
    def compute_budget(effort: Effort, width: int) -> float:
        """Return the budget of a whole search over `width` coordinates at `effort`."""
        config = STRATEGY_CONFIG
        multiple = min(1 + width * config.random_budget_per_coordinate, config.max_random_budget_multiple)
        return effort.work_budget / COST_CONFIG.call_work * multiple

    def clamp_point(self, point: Point) -> Point:
        return self._cost_model.clamp_to_cost_limit(point)

    def decode_rows(self, layout: Layout, vectors: np.ndarray) -> list[dict[str, Any] | None]:
        rows = layout.decode(vectors)
        self.spent_budget += STRATEGY_CONFIG.decode_cost * len(rows)
        for index, values in enumerate(rows) if self._cost_model.has_rule else ():
            cost = self._cost_model.evaluate_rule(values) if values is not None else 0.0
            if cost > self._cost_limit:
                # A cost that clamping cannot reduce comes from a closed range, and must be accepted.
                clamped_cost = self._cost_model.get_point_cost(self.clamp_point(layout.unpack(vectors[index])))
                self._cost_limit = max(self._cost_limit, clamped_cost)
                rows[index] = values if cost <= self._cost_limit else None
        return rows

    def _charge_budget(self, cost: float) -> None:
        self.spent_budget += cost

    def create_premise_model(self, rng: np.random.Generator) -> ClaimPremiseModel:
        self._premise_model = self._premise_model or ClaimPremiseModel(self.evaluator, self._charge_budget)
        self._premise_model.reset_constraints(rng)
        return self._premise_model

    def get_enumeration_limits(self, budget: float) -> EnumerationLimits | None:
        config = STRATEGY_CONFIG
        if not self.evaluator.profile.is_enumerable:
            return None
        if self._cost_model.has_rule or self.work:
            point_cost = config.enumeration_overhead + self.work / COST_CONFIG.call_work
            return EnumerationLimits(max(1, int(budget / point_cost)), 1)
        max_point_count = config.enumeration_multiple * self.evaluator.budget.evaluation_budget
        return EnumerationLimits(max_point_count, config.enumeration_batch_size)

    def collect_statistics(self) -> SearchStatistics:
        """Return the statistics of all evaluations so far."""
        return self.statistics

    def _create_random_arguments(self, values: Values, size: int) -> Arguments:
        return Arguments(copy_arrays(values), self._rewindable_stream.rewind(), size)


class PointwiseObjective(ClaimObjective):
    """The score of the worst entry of a relation between known numbers."""

    is_exact = True

    def __init__(self, evaluator: ClaimEvaluator, stream: StreamKey = (), work: float = 0.0) -> None:
        super().__init__(evaluator, stream, work)
        self._uncounted_scores: list[ScoreArray] = []
        self.failure_count = 0  # calls that overflowed or were undefined
        self._pending_work = 0.0  # of the current batch

    @abstractmethod
    def _get_size(self, values: Values) -> int:
        """Return the number of replicates for a call at the parameter `values`."""

    @abstractmethod
    def _evaluate_calls(self, calls: Iterable[tuple[Values, int]]) -> Iterator[Outcome]:
        """Evaluate `calls`, which are pairs of parameter values and a size."""

    def _charge_call(self, values: Values) -> int:
        """Charge the work of a call at the parameter `values`, and return its size."""
        size = self._get_size(values)
        if self._cost_model.has_rule:
            self._pending_work += self._cost_model.evaluate_rule(values) * size
        return size

    def _compare_beyond_floats(self, values: Values) -> Comparison | None:
        """Return the comparison at the parameter `values`, where floats overflow, or None if it remains unknown."""
        return None

    def _handle_failure(self, call: Call, error: Exception) -> Comparison | None:
        """Return the comparison from `call`, which raised `error`, or else record why its point is unusable."""
        self._pending_work += STRATEGY_CONFIG.verification_cost * COST_CONFIG.call_work
        self.failure_count += 1
        status = classify_exception(self.evaluator, call, error).status
        comparison = self._compare_beyond_floats(call.values) if status is Status.BEYOND_REACH else None
        if comparison is None:
            self.statistics.record_unusable_point(call.values, status)
        return comparison

    def _list_calls(self, rows: Sequence[Values | None]) -> dict[int, tuple[Values, int]]:
        """Charge each of `rows` that is not None, and return its values and size by index."""
        if not self._cost_model.has_rule and not self.evaluator.claim.takes_rng:
            return {index: (values, 1) for index, values in enumerate(rows) if values is not None}
        calls = {}
        for index, values in enumerate(rows):
            if values is not None:
                try:
                    calls[index] = values, self._charge_call(values)
                except Exception as error:  # the call that measures an undeclared cost failed
                    self._handle_failure(Call(values, self.stream), error)
        return calls

    def evaluate_batch(self, rows: Sequence[Values | None]) -> ObjectiveValues:
        self._pending_work, has_replicates = 0.0, self.evaluator.claim.takes_rng
        calls, exact_scores = self._list_calls(rows), {}
        excluded_indices = [index for index, values in enumerate(rows) if values is None]
        call_count = len(rows) - len(excluded_indices)
        sides = [math.nan, math.nan, 0.0] * len(rows)  # a row whose sides stay NaN scores as unreliable
        for (index, (values, size)), outcome in zip(calls.items(), self._evaluate_calls(calls.values()), strict=True):
            comparison = None
            try:
                if (relation := outcome.get_relation()) is not None:
                    self.is_strict = relation.is_strict
                    comparison = compare_sides(relation, size if has_replicates else None)
            except Exception as error:
                if (comparison := self._handle_failure(Call(values, self.stream, size), error)) is None:
                    continue
            if comparison is None:
                excluded_indices.append(index)
                continue
            sides[3 * index : 3 * index + 3] = comparison[:3]
            if comparison.exact_score:
                exact_scores[index] = comparison.exact_score
        small, large, scale = np.array(sides).reshape(-1, 3).T
        scores = compute_scores(small, large, scale)
        if excluded_indices:
            scores.statuses[excluded_indices] = ScoreStatus.EXCLUDED
        for index, score in exact_scores.items():
            scores.set_score(index, score)
        self.spent_budget += (1 - STRATEGY_CONFIG.decode_cost) * call_count + self._pending_work / COST_CONFIG.call_work
        self.statistics.evaluation_count += call_count
        self._uncounted_scores.append(scores)
        return ObjectiveValues(scores, small, large)

    def rank_ties(self, result: ObjectiveValues) -> np.ndarray:
        small, large = result.small, result.large
        is_tie = small >= large - STRATEGY_CONFIG.tie_tolerance * np.abs(large) if self.is_strict else small > large
        if not is_tie.any():
            return np.empty(0, int)
        indices = np.flatnonzero(is_tie & (result.scores.values <= 0) & np.isfinite(large))
        return indices[np.argsort(-result.scores.values[indices], kind="stable")]

    @property
    def _backend(self) -> Backend:
        return self._premise_model.backend if self._premise_model else self.evaluator.backend

    def verify_candidate(self, candidate: Candidate) -> Candidate | None:
        values = self.space.decode_point(candidate.point)
        if values is None:
            return None
        self.spent_budget += STRATEGY_CONFIG.verification_cost
        call = Call(values, self.stream, self._get_size(values))
        evidence = verify_call(self.evaluator, candidate.point, call, alpha=0.0)
        if evidence is None or not evidence.score.is_informative or is_tolerance_artifact(self.evaluator, evidence):
            return None
        return Candidate(evidence.score.value, candidate.point, evidence)

    def collect_statistics(self) -> SearchStatistics:
        if self._uncounted_scores:
            scores, self._uncounted_scores = ScoreArray.concatenate(self._uncounted_scores), []
            has_slack = scores.is_informative & (scores.values < -2 * RELATIVE_FLOOR)
            is_equal = scores.is_informative & ~has_slack & (scores.values <= 0)
            for status, mask in (
                (Status.WITHIN_TOLERANCE, is_equal | (scores.statuses == ScoreStatus.BOTH_ZERO)),
                (Status.CONFIRMED, has_slack),
                (Status.TRIVIAL, scores.statuses == ScoreStatus.TRIVIAL),
            ):
                self.statistics.record_status(status, int(np.count_nonzero(mask)))
        return self.statistics


class DeterministicObjective(PointwiseObjective):
    def __init__(self, evaluator: ClaimEvaluator, stream: StreamKey = (), work: float = 0.0) -> None:
        super().__init__(evaluator)
        # Decoded arrays belong to one call, but a fixed array is common to all.
        self._has_fixed_arrays = any(isinstance(value, np.ndarray) for value in self.space.fixed_values.values())
        self._unsupported_count = 0  # consecutive calls that exact arithmetic refused

    @staticmethod
    def compute_budget(effort: Effort, width: int) -> float:
        config = STRATEGY_CONFIG
        multiple = min(1 + width, config.budget_width_offset + math.sqrt(width), config.max_budget_multiple)
        return effort.evaluation_budget * multiple

    def _get_size(self, values: Values) -> int:
        return 1

    def _compare_beyond_floats(self, values: Values) -> Comparison | None:
        config, operation_count = STRATEGY_CONFIG, count_exact_operations(self.evaluator)
        if self._unsupported_count >= config.max_unsupported_count:
            return None
        try:
            exact, self._unsupported_count = compare_exactly(self.evaluator, values), 0
        except UnsupportedError:
            exact, self._unsupported_count = None, self._unsupported_count + 1
        operation_count = count_exact_operations(self.evaluator) - operation_count
        self._pending_work += operation_count * config.exact_operation_cost * COST_CONFIG.call_work
        return exact.to_comparison() if exact and exact.is_accurate and not exact.has_undefined_operation else None

    def _evaluate_calls(self, calls: Iterable[tuple[Values, int]]) -> Iterator[Outcome]:
        batch = [Arguments(copy_arrays(values) if self._has_fixed_arrays else values) for values, _ in calls]
        for name, rate in self.evaluator.profile.step_rates.items():
            distance = min(
                self.evaluator.profile.search_limits[name] * len(batch), sum(abs(x.values[name]) for x in batch)
            )
            self._pending_work += rate * distance * STRATEGY_CONFIG.step_cost * COST_CONFIG.call_work
        return self._backend.evaluate_batch(batch)


class RandomPointwiseObjective(PointwiseObjective):
    def _get_size(self, values: Values) -> int:
        if not self.evaluator.claim.takes_size:
            return 1
        return self._cost_model.compute_batch_size(self._cost_cache.estimate_cost(values), self.work)

    def _charge_call(self, values: Values) -> int:
        size = super()._charge_call(values)
        self._pending_work += self.work + COST_CONFIG.call_work
        self.statistics.sample_count += size
        return size

    def _evaluate_calls(self, calls: Iterable[tuple[Values, int]]) -> Iterator[Outcome]:
        return self._backend.evaluate_batch(self._create_random_arguments(*call) for call in calls)
