"""The minimum constant scale of a deterministic claim in exact arithmetic, at magnitudes far beyond floats."""

import math
from typing import Any

from lemmacheck.domains.base import Values
from lemmacheck.domains.point import Point
from lemmacheck.engine.constants.config import CONSTANT_CONFIG
from lemmacheck.engine.constants.estimate import ConstantEstimate, ConstantSolver
from lemmacheck.engine.constants.logarithms import compute_exact_exp
from lemmacheck.engine.constants.root_finding import RootFinder
from lemmacheck.engine.constants.sample_cache import Measurement
from lemmacheck.pointwise.certification import UnsupportedError, compare_exactly
lazy from lemmacheck.evaluation.exact.comparison import ExactComparison


def _compute_excess(comparison: ExactComparison) -> float:
    """Return the logarithm of the ratio, or only its sign where a float cannot distinguish that ratio from 1."""
    log_ratio, sign = comparison.log_ratio, 1 if comparison.is_violation else -1
    return log_ratio if sign * log_ratio > 0 else sign * math.inf


class ExactSolver(ConstantSolver):
    """Gives an unresolved estimate where exact arithmetic does not cover the claim."""

    def _get_constant_pins(self, log_scale: float) -> dict[str, Any]:
        scale = compute_exact_exp(log_scale)
        return {name: 1 / scale if item.is_small else scale for name, item in self.evaluator.space.constants.items()}

    def _compare_at_scale(self, values: Values, log_scale: float) -> ExactComparison | None:
        return compare_exactly(self.evaluator, {**values, **self._get_constant_pins(log_scale)})

    def compute_excess(self, values: Values, log_scale: float) -> float:
        """Return log(small / large) at `values` and exp(`log_scale`), or -inf if it is unknown or excluded."""
        try:
            comparison = self._compare_at_scale(values, log_scale)
        except UnsupportedError:
            return -math.inf
        return -math.inf if comparison is None else comparison.log_ratio

    def supports_values(self, values: Values) -> bool:
        """Return whether exact arithmetic reaches the relation at `values`, at a scale that the premises admit."""
        try:
            return any(self._compare_at_scale(values, math.log(scale)) for scale in CONSTANT_CONFIG.design_scales)
        except UnsupportedError:
            return False

    def is_violation_independent_of_scale(self, values: Values) -> bool | None:
        """Return whether the violation at `values` is as large far beyond floats as at their limit; None if unknown."""
        log_scale = CONSTANT_CONFIG.log_scale_range[1]
        try:
            near, far = (self._compare_at_scale(values, x) for x in (log_scale, 2 * log_scale))
        except UnsupportedError:
            return None
        if not (near and far and far.is_violation):
            return False
        # The ratio may be far beyond floats, so the sides are compared as balls.
        factor = CONSTANT_CONFIG.min_violation_reduction
        return not (far.large > 0 and near.large > 0 and near.small * far.large > factor * far.small * near.large)

    def _bracket_affine_root(self, finder: RootFinder) -> None:
        """Evaluate around the root of a margin that is affine in the scale, as where the constant is one term."""
        start, precision = finder.start, CONSTANT_CONFIG.exact_precision
        finder.compute_excess(start + 1, _compute_excess)
        first, second = finder.results[start], finder.results[start + 1]
        if first is None or second is None:
            return
        first_margin, second_margin = first.margin, second.margin
        fraction = first_margin / (first_margin - second_margin)
        is_small = all(constant.is_small for constant in self.evaluator.space.constants.values())
        sign = -1 if is_small else 1
        multiple = 1 + fraction * math.expm1(sign)
        if multiple > 0 and abs(log_root := start + sign * float(multiple.log())) < finder.max_log_scale:
            for offset in (-0.45 * precision, 0.45 * precision):
                finder.compute_excess(log_root + offset, _compute_excess)

    def _is_certainly_satisfied(self, finder: RootFinder, log_root: float) -> bool:
        """Return whether the relation holds just above `log_root`, and not merely has balls too wide to refute it."""
        log_scale = max(log_root, finder.min_log_scale)
        for offset in (0.0, CONSTANT_CONFIG.float_precision):
            finder.compute_excess(log_scale + offset, _compute_excess)
            if (comparison := finder.results[log_scale + offset]) is None or comparison.margin <= 0:
                return True
        return False

    def solve_values(
        self, point: Point, values: Values, log_start: float, measurement: Measurement, only_above: bool
    ) -> ConstantEstimate | None:
        config = CONSTANT_CONFIG
        finder = RootFinder(
            lambda log_scale: self._compare_at_scale(values, log_scale),
            log_start,
            config.exact_precision,
            config.exact_log_scale_range,
        )
        try:
            excess = finder.compute_excess(finder.start, _compute_excess)
            if only_above and excess <= 0:
                return None
            if not config.min_exact_excess < abs(excess) < math.inf:
                self._bracket_affine_root(finder)
            root = finder.find_root(_compute_excess)
            if root.satisfied < math.inf and not self._is_certainly_satisfied(finder, root.satisfied):
                return ConstantEstimate.from_failure(point)
        except UnsupportedError:
            return ConstantEstimate.from_failure(point)
        if root.violated == math.inf and not self.is_violation_independent_of_scale(values):
            return ConstantEstimate.from_failure(point)
        return self._create_estimate(finder, point, root, root.violated, root.satisfied)
