"""Scores rank points by how close they are to a violation, which is a value above 0.

Sides of equal sign score in (-1, 1), by their ratio. Other sides have no ratio, and score outside that interval, by
their margin. A point without a usable margin has a status that gives the reason, and ranks below every value.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, NamedTuple, Self

import numpy as np


class ScoreStatus(IntEnum):
    """Whether a point has a score value. A higher status ranks first."""

    INFORMATIVE = 0
    BOTH_ZERO = -1  # both sides are exactly 0
    TRIVIAL = -2  # the relation holds for any value of the bounded side, as in P <= 1.3
    UNRELIABLE = -3  # overflow, NaN or rounding error determined the sides
    EXCLUDED = -4  # a premise is false, a domain is empty, or the cost exceeds the limit


class Score(NamedTuple):
    """The score of one point. Tuple order is rank order, since `value` is -inf unless the score is informative."""

    value: float
    status: ScoreStatus = ScoreStatus.INFORMATIVE

    @classmethod
    def from_status(cls, status: ScoreStatus) -> Self:
        return cls(-math.inf, status)

    @property
    def is_informative(self) -> bool:
        return self.status is ScoreStatus.INFORMATIVE

    @property
    def is_violation(self) -> bool:
        return self.value > 0

    @property
    def is_satisfied(self) -> bool:
        """Whether the sides are known, and satisfy the relation."""
        return self.value <= 0 and self.status > ScoreStatus.UNRELIABLE


@dataclass(slots=True, eq=False)
class ScoreArray:
    """The fields of several scores, as arrays of equal shape."""

    values: np.ndarray
    statuses: np.ndarray

    @classmethod
    def concatenate(cls, arrays: Sequence[Self]) -> Self:
        values, statuses = [array.values for array in arrays], [array.statuses for array in arrays]
        return cls(np.concatenate(values), np.concatenate(statuses))

    @property
    def is_informative(self) -> np.ndarray:
        return self.statuses == ScoreStatus.INFORMATIVE

    def __getitem__(self, index: Any) -> ScoreArray:
        return ScoreArray(self.values[index], self.statuses[index])

    def __setitem__(self, index: Any, scores: Self) -> None:
        self.values[index], self.statuses[index] = scores.values, scores.statuses

    def __lt__(self, other: Self) -> np.ndarray:
        return (self.values < other.values) | (self.statuses < other.statuses)

    def get_score(self, index: int) -> Score:
        """Return the score at the flat `index`."""
        return Score(self.values.item(index), ScoreStatus(self.statuses.item(index)))

    def set_score(self, index: int, score: Score) -> None:
        self.values[index], self.statuses[index] = score

    def with_status(self, mask: Any, status: ScoreStatus) -> ScoreArray:
        """Return a copy that has `status`, and no value, where `mask` is true."""
        return ScoreArray(np.where(mask, -np.inf, self.values), np.where(mask, status, self.statuses))

    def reshape(self, *shape: int) -> ScoreArray:
        return ScoreArray(self.values.reshape(shape), self.statuses.reshape(shape))

    def broadcast_to(self, shape: tuple[int, ...]) -> ScoreArray:
        if self.values.shape == shape:
            return self
        return ScoreArray(np.broadcast_to(self.values, shape), np.broadcast_to(self.statuses, shape))

    def maximum(self, other: Self) -> ScoreArray:
        """Return the elementwise maximum of these scores and `other`."""
        return ScoreArray(np.maximum(self.values, other.values), np.maximum(self.statuses, other.statuses))

    def argmax(self) -> int:
        """Return the flat index of the first highest score."""
        index = int(self.values.argmax())
        return int(self.statuses.argmax()) if self.statuses.item(index) else index

    def max(self) -> Score:
        return self.get_score(self.argmax())

    def argsort_descending(self) -> np.ndarray:
        """Return the indices from the highest score to the lowest. Equal scores keep their order."""
        return np.lexsort((-self.statuses, -self.values))


def compute_boundary_distance(value: np.ndarray | float) -> np.ndarray:
    """Return the distance of a score `value` from the boundary between satisfaction and violation."""
    return np.abs(value) - (np.abs(value) >= 1)
