"""The minimum constant scale at one point, and the interface of the solvers that find it."""

import math
from abc import ABC, abstractmethod
from typing import Any, NamedTuple, Self

from lemmacheck.domains.base import Values
from lemmacheck.domains.point import Point
from lemmacheck.domains.space import Space
from lemmacheck.engine.constants.config import CONSTANT_CONFIG
from lemmacheck.engine.constants.logarithms import compute_float_exp, compute_log_difference
from lemmacheck.engine.constants.root_finding import Bracket, RootFinder
from lemmacheck.engine.constants.sample_cache import Measurement
from lemmacheck.evaluation.evaluator import ClaimEvaluator


class ConstantEstimate(NamedTuple):
    """The logarithm of the minimum scale at `point`, and its interval.

    `log_low` is infinite if no scale satisfies the relation, and `log_high` if none could be shown to.
    """

    log_scale: float
    log_low: float
    log_high: float
    point: Point  # if infeasible, with the constants pinned at the largest scale tried
    is_set_by_premise: bool = False  # whether the scale satisfies the claim by making a premise false
    probability: float = 1.0  # the smallest bound on a probability at this scale

    @classmethod
    def from_failure(cls, point: Point) -> Self:
        return cls(-math.inf, -math.inf, math.inf, point)

    @property
    def scale(self) -> float:
        return compute_float_exp(self.log_scale)

    @property
    def low(self) -> float:
        return compute_float_exp(self.log_low)

    @property
    def high(self) -> float:
        return compute_float_exp(self.log_high)

    @property
    def is_infeasible(self) -> bool:
        return self.log_low == math.inf

    def is_resolved(self, log_reference: float = -math.inf) -> bool:
        """Return whether the interval is narrow relative to the scale, or to a larger exp(`log_reference`)."""
        log_max_width = math.log(CONSTANT_CONFIG.max_relative_width) + max(self.log_scale, log_reference)
        return self.log_high < math.inf and bool(compute_log_difference(self.log_high, self.log_low) <= log_max_width)


def get_finite_pins(space: Space, scale: float) -> dict[str, float]:
    """Return pins for the constants of `space` at `scale`, or at a substitute if `scale` is 0 or infinite."""
    return space.get_constant_pins(scale if 0 < scale < math.inf else CONSTANT_CONFIG.zero_scale_substitute)


class ConstantSolver(ABC):
    """Finds the minimum scale at points of the claim of `evaluator`."""

    def __init__(self, evaluator: ClaimEvaluator) -> None:
        self.evaluator = evaluator

    def decode_point(self, point: Point) -> Values | None:
        space = self.evaluator.space
        return space.decode_point(point.with_pins(space.get_constant_pins(1.0)))

    def find_minimum(
        self, point: Point, log_start: float, measurement: Measurement, only_above: bool = False
    ) -> ConstantEstimate | None:
        """Estimate the minimum scale at `point` by `measurement`, starting from exp(`log_start`).

        Return None if no scale satisfies the premises, or with `only_above` if the start may be sufficient.
        """
        values = self.decode_point(point)
        return None if values is None else self.solve_values(point, values, log_start, measurement, only_above)

    @abstractmethod
    def solve_values(
        self, point: Point, values: Values, log_start: float, measurement: Measurement, only_above: bool
    ) -> ConstantEstimate | None:
        """Implement `find_minimum` at a `point` that decodes to `values`."""

    def _get_constant_pins(self, log_scale: float) -> dict[str, Any]:
        return self.evaluator.space.get_constant_pins(math.exp(log_scale))

    def _create_estimate(
        self, finder: RootFinder, point: Point, root: Bracket, log_low: float, log_high: float
    ) -> ConstantEstimate | None:
        if not finder.admissible_log_scales:
            if not finder.results:
                raise finder.errors[finder.start]
            return None
        if log_low == math.inf:
            max_log_scale = max(finder.admissible_log_scales)
            if max_log_scale < CONSTANT_CONFIG.infeasible_log_scale:
                return ConstantEstimate.from_failure(point)
            point = point.with_pins(self._get_constant_pins(min(max_log_scale, CONSTANT_CONFIG.log_scale_range[1])))
        if root.violated in finder.errors:  # overflow determined the root, not the claim
            return ConstantEstimate(-math.inf, -math.inf, root.satisfied, point)
        is_set_by_premise = root.satisfied in finder.results and finder.results[root.satisfied] is None
        log_scale = root.estimate
        return ConstantEstimate(log_scale, min(log_low, log_scale), max(log_high, log_scale), point, is_set_by_premise)
