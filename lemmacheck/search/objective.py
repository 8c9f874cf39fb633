"""The interface between the search and the function that it maximizes."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from lemmacheck.domains.base import Values
from lemmacheck.domains.point import Point
from lemmacheck.domains.space import Layout, Space
from lemmacheck.scores import ScoreArray
from lemmacheck.search.premises.model import PremiseModel
from lemmacheck.search.statistics import SearchStatistics


class Candidate(NamedTuple):
    """A `point` with an informative `score`."""

    score: float
    point: Point
    evidence: Any = None  # whatever `Objective.verify_candidate` attached; the search does not read it


class ObjectiveValues(NamedTuple):
    """The score of each row, and its sides `small <= large`, which are NaN where they are unknown."""

    scores: ScoreArray
    small: np.ndarray
    large: np.ndarray


class EnumerationLimits(NamedTuple):
    max_point_count: int
    batch_size: int


class Objective(ABC):
    """A score on `space`. Budgets are in plain calls, and an expensive call counts as several."""

    is_exact = False  # whether the sides are free of sampling noise
    is_strict = False  # whether equal sides are a violation

    def __init__(self, space: Space) -> None:
        self.space = space
        self.spent_budget = 0.0
        self.rejected_count = 0  # start points at which a premise was false
        self.statistics = SearchStatistics()

    @property
    def mean_cost(self) -> float:
        """The budget spent per evaluation so far."""
        return max(1.0, self.spent_budget / max(self.statistics.evaluation_count, 1))

    @abstractmethod
    def evaluate_batch(self, rows: Sequence[Values | None]) -> ObjectiveValues:
        """Score the parameter values in `rows`, and charge their cost. A row that is None is excluded."""

    def decode_rows(self, layout: Layout, vectors: np.ndarray) -> list[dict[str, Any] | None]:
        """Return the parameter values for each row of `vectors` in `layout`, or None for a row to exclude."""
        return layout.decode(vectors)

    def clamp_point(self, point: Point) -> Point:
        """Return `point`, or a nearby one if it is too expensive to evaluate."""
        return point

    def verify_candidate(self, candidate: Candidate) -> Candidate | None:
        """Return `candidate` with a score that is not a rounding artifact, or None."""
        return candidate

    def create_premise_model(self, rng: np.random.Generator) -> PremiseModel | None:
        """Return a model of the premises that has learned nothing yet, and charges its calls to this objective."""
        return None

    def rank_ties(self, result: ObjectiveValues) -> np.ndarray:
        """Return the rows of `result` that only `verify_candidate` can tell from a violation, the likeliest first."""
        return np.empty(0, int)

    def get_enumeration_limits(self, budget: float) -> EnumerationLimits | None:
        """Return how a finite space may be enumerated within `budget`, or None if it may not."""
        return None
