"""The constant scale at which a relation starts to hold, from few calls of the claim."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from lemmacheck.engine.constants.config import CONSTANT_CONFIG
from lemmacheck.evaluation.float_errors import is_numerical_error

type ExcessFunction = Callable[[Any], float]  # of the result of an evaluation: positive where the relation is violated


def compute_log_ratio(small: Any, large: Any) -> float:
    """Return the maximum of log(`small` / `large`), which is positive if some entry of `small` is the larger."""
    ratios = np.where((small > 0) & (large > 0), np.log(small / large), np.where(small > large, np.inf, -np.inf))
    return float(np.max(np.where(large == np.inf, -np.inf, np.where(np.isnan(small - large), np.inf, ratios))))


class Bracket(NamedTuple):
    """Logarithms of constant scales around a root."""

    violated: float
    satisfied: float
    interpolated: float | None = None  # available if the excess is finite at both

    @property
    def estimate(self) -> float:
        return self.satisfied if self.interpolated is None else self.interpolated


class RootFinder:
    """Finds roots of decreasing functions of `evaluate`(log K). All of them reuse the same evaluations."""

    def __init__(
        self,
        evaluate: Callable[[float], Any],
        log_start: float,
        precision: float,
        log_scale_range: tuple[float, float] = CONSTANT_CONFIG.log_scale_range,
    ) -> None:
        self._evaluate, self._precision = evaluate, precision
        self.min_log_scale, self.max_log_scale = log_scale_range
        self.start = min(max(log_start, self.min_log_scale), self.max_log_scale)
        self.results: dict[float, Any] = {}  # by log scale; None where a premise is false
        self.errors: dict[float, Exception] = {}
        self._excesses: dict[tuple[float, ExcessFunction], float] = {}

    def compute_excess(self, log_scale: float, function: ExcessFunction) -> float:
        if log_scale not in self.results and log_scale not in self.errors:
            try:
                self.results[log_scale] = self._evaluate(log_scale)
            except (ArithmeticError, ValueError) as error:
                if not is_numerical_error(error):
                    raise
                self.errors[log_scale] = error
        if log_scale in self.errors:
            return math.inf  # an extreme scale may overflow or be undefined, which bounds the root like a violation
        if (log_scale, function) not in self._excesses:
            result = self.results[log_scale]
            self._excesses[log_scale, function] = -math.inf if result is None else function(result)
        return self._excesses[log_scale, function]

    @property
    def admissible_log_scales(self) -> list[float]:
        """The evaluated log scales at which the premises held."""
        return [log_scale for log_scale, result in self.results.items() if result is not None]

    def find_root(
        self,
        function: ExcessFunction,
        is_converged: Callable[[float, float], bool] | None = None,
        max_log_scale: float = math.inf,
    ) -> Bracket:
        """Bracket the root of `function`, to the precision or until `is_converged(violated, satisfied)`.

        Both bounds are -inf if every scale satisfies the relation, and inf if none up to `max_log_scale` does.
        """
        config, precision, max_log_scale = CONSTANT_CONFIG, self._precision, min(max_log_scale, self.max_log_scale)
        excesses = {x: self.compute_excess(x, function) for x in [*self.results, *self.errors] or [self.start]}
        step, widths = 0.0, [math.inf, math.inf]
        while True:
            high = min((x for x, excess in excesses.items() if excess <= 0), default=math.inf)
            low = max((x for x, excess in excesses.items() if excess > 0 and x < high), default=-math.inf)
            if high <= self.min_log_scale:
                return Bracket(-math.inf, -math.inf)
            if low >= max_log_scale and high == math.inf:
                return Bracket(math.inf, math.inf)
            if math.isinf(high - low):
                # If the constant multiplies the bound, the first step brackets the root.
                distance = abs(excesses[low if high == math.inf else high])
                predicted_step = distance + precision / 2 if distance < math.inf else config.default_step
                step = max(config.step_growth * step, predicted_step, config.min_step * (step > 0))
                x = min(low + step, max_log_scale) if high == math.inf else max(high - step, self.min_log_scale)
            else:
                decrease = excesses[low] - excesses[high]
                interpolated = low + (high - low) * excesses[low] / decrease if decrease < math.inf else None
                if high - low <= precision or (is_converged and is_converged(low, high)):
                    return Bracket(low, high, interpolated)
                x = interpolated if interpolated is not None and high - low < widths[-2] / 2 else (low + high) / 2
                inset = config.min_bracket_reduction * precision
                x = min(max(x, low + inset), high - inset)
                widths.append(high - low)
            excesses[x] = self.compute_excess(x, function)
