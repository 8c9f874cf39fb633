"""The interface between the search and the premises of its objective."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lemmacheck.domains.space import Layout
from lemmacheck.search.config import PREMISE_CONFIG


class Constraints(NamedTuple):
    """The premises at one point. They hold where each of `margins` is at least 0, or 0 where `is_equality`."""

    margins: np.ndarray
    is_equality: np.ndarray
    are_satisfied: bool  # up to the tolerance that the premises state
    small: float  # the sides, continued beyond the premises; NaN where they are unknown
    large: float

    @property
    def residuals(self) -> np.ndarray:
        """The margins of the constraints that are violated, and 0 for the others."""
        return np.where(self.is_equality, self.margins, np.minimum(self.margins, 0.0))


class PremiseModel(ABC):
    """Learns the constraints from the points that it evaluates, so their number may change between calls."""

    @abstractmethod
    def evaluate_constraints(self, layout: Layout, vectors: np.ndarray) -> Sequence[Constraints | None]:
        """Return the constraints at each row of `vectors` in `layout`, or None where they are unknown."""

    @abstractmethod
    def accepts_row(self, layout: Layout, vector: np.ndarray) -> bool:
        """Return whether the point at `vector` in `layout` satisfies the premises."""

    def evaluate_row(self, layout: Layout, vector: np.ndarray) -> Constraints | None:
        return self.evaluate_constraints(layout, vector[None])[0]

    def estimate_jacobian(self, layout: Layout, vector: np.ndarray, constraints: Constraints) -> np.ndarray:
        """Return the derivatives by each continuous coordinate at `vector`: of the margins, and last of both sides."""
        indices = np.flatnonzero(layout.continuous_mask)
        steps = np.where(vector[indices] > 0.5, -1, 1) * PREMISE_CONFIG.difference_step
        vectors = np.tile(vector, (len(indices), 1))
        vectors[np.arange(len(indices)), indices] += steps
        base = np.append(constraints.margins, constraints[-2:])
        columns = [
            np.append(moved.margins, moved[-2:]) if moved and len(moved.margins) == len(constraints.margins) else base
            for moved in self.evaluate_constraints(layout, vectors)
        ]
        return np.nan_to_num((np.transpose(columns) - base[:, None]) / steps, posinf=0.0, neginf=0.0)
