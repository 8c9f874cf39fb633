"""One run of a local optimizer: its evaluation budget, and the best rows that it evaluated."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from lemmacheck.domains.space import Layout
from lemmacheck.scores import ScoreStatus
from lemmacheck.search.config import SEARCH_CONFIG
from lemmacheck.search.objective import Objective, ObjectiveValues


class BudgetExhaustedError(Exception):
    """The run has spent its evaluation budget."""


class ScoredRow(NamedTuple):
    score: float
    vector: np.ndarray


class OptimizerRun:
    """Evaluates `objective` at coordinate vectors of `layout`, until `evaluation_budget` is spent."""

    def __init__(
        self, objective: Objective, layout: Layout, evaluation_budget: float, is_polishing: bool = False
    ) -> None:
        self.objective, self.layout = objective, layout
        self.call_budget = evaluation_budget / objective.mean_cost
        self.is_polishing = is_polishing  # whether the optimum is required to full precision
        self.best_satisfied: ScoredRow | None = None
        self.violations: list[ScoredRow] = []  # candidate violations, from each batch
        self.ties: list[ScoredRow] = []  # from each batch, a row that floats cannot tell from a violation
        self.niches: dict[int, ScoredRow] = {}  # the best row for each order of magnitude of a sampled bound
        self._budget_limit = objective.spent_budget + evaluation_budget

    def get_batch_size(self, fraction: float, minimum: int, maximum: int) -> int:
        """Return the number of rows that use `fraction` of the budget, from `minimum` to `maximum` if memory allows."""
        requested_size = min(max(fraction * self.call_budget, minimum), maximum)
        return max(1, int(min(requested_size, SEARCH_CONFIG.max_batch_coordinates / max(self.layout.width, 1))))

    @property
    def remaining_budget(self) -> float:
        return self._budget_limit - self.objective.spent_budget

    def check_budget(self) -> None:
        if self.remaining_budget <= 0:
            raise BudgetExhaustedError

    def evaluate_rows(self, vectors: np.ndarray, records_ranges: bool = False) -> ObjectiveValues:
        """Evaluate the rows of `vectors`. With `records_ranges`, some decided ones enter the reported ranges."""
        self.check_budget()
        rows = self.objective.decode_rows(self.layout, vectors)
        result = self.objective.evaluate_batch(rows)
        if records_ranges:
            excluded_count = int(np.count_nonzero(result.scores.statuses == ScoreStatus.EXCLUDED))
            self.objective.rejected_count += excluded_count - sum(row is None for row in rows)
            is_decided = result.scores.is_informative & (result.scores.values <= 0) & self.objective.is_exact
            for index in np.flatnonzero(is_decided)[: SEARCH_CONFIG.recorded_row_count]:
                self.objective.statistics.record_values(rows[index] or {})
        if not self.objective.is_exact:
            self._update_niches(vectors, result)
        scores = result.scores.values
        self.ties += [ScoredRow(scores[index], vectors[index].copy()) for index in self.objective.rank_ties(result)[:1]]
        best_index = int(scores.argmax())
        if scores[best_index] > 0:
            # The largest violation may be a rounding artifact that hides a real one, so two others are kept.
            violated = np.flatnonzero(scores > 0)
            indices = sorted({best_index, violated[0], violated[-1]})
            self.violations += [ScoredRow(scores[index], vectors[index].copy()) for index in indices]
            best_index = int(np.where(scores > 0, -np.inf, scores).argmax())
        if (self.best_satisfied.score if self.best_satisfied else -math.inf) < scores[best_index] <= 0:
            self.best_satisfied = ScoredRow(scores[best_index], vectors[best_index].copy())
        return result

    def _update_niches(self, vectors: np.ndarray, result: ObjectiveValues) -> None:
        scores, config = result.scores.values, SEARCH_CONFIG
        for index in np.flatnonzero((scores > -1) & (result.large > 0)):
            niche = max(config.min_niche, math.floor(config.niches_per_decade * math.log10(result.large[index])))
            if niche not in self.niches or scores[index] > self.niches[niche].score:
                self.niches[niche] = ScoredRow(scores[index], vectors[index].copy())


# An optimizer takes start rows, the most promising first, and returns whether it suits the objective.
type Optimizer = Callable[[OptimizerRun, np.ndarray, np.random.Generator], bool]
