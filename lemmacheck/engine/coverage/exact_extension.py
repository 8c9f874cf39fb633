"""The extension of a deterministic claim's ranges in exact arithmetic, far beyond the range of floats."""

from fractions import Fraction

from lemmacheck.domains.point import Point
from lemmacheck.engine.coverage.config import COVERAGE_CONFIG
from lemmacheck.engine.coverage.directions import OpenDirection
from lemmacheck.engine.coverage.extrapolation import SideEstimate, compute_ratios
from lemmacheck.engine.exact_probes import Probe, probe_point
from lemmacheck.evaluation.evaluator import ClaimEvaluator
from lemmacheck.pointwise.certification import UnsupportedError
from lemmacheck.search.statistics import SearchStatistics


def has_constant_size(evaluator: ClaimEvaluator, direction: OpenDirection) -> bool:
    """Return whether profiling found that a call stays small along `direction`."""
    profile, space = evaluator.profile, evaluator.space
    max_limit = profile.kind_config.max_search_limit
    is_scalar = direction.name in space.declared and direction.name not in space.size_names
    return is_scalar and profile.search_limits.get(direction.name, max_limit) >= max_limit


class ExactExtension:
    """Probes the points that result from moving `start_point` along all of `directions` at once."""

    def __init__(self, evaluator: ClaimEvaluator, start_point: Point, directions: list[OpenDirection]) -> None:
        self._evaluator, self._start_point, self._directions = evaluator, start_point, directions
        self.probes: dict[int, Probe] = {}  # by position
        self.is_supported = True  # whether exact arithmetic could evaluate every probe

    def _probe_position(self, position: int) -> Probe | None:
        space = self._evaluator.space
        has_integer = any(space.domains[direction.name].is_discrete for direction in self._directions)
        for shift in range(1 + has_integer):  # a premise may ask for an odd integer
            point: Point | None = self._start_point
            try:
                for direction in self._directions:
                    point = point and direction.move_point_exactly(space, point, position, shift)
                probe = point and probe_point(self._evaluator, point)
            except UnsupportedError, ArithmeticError, TypeError:  # the others come from the function of a bound
                self.is_supported = False
                return None
            if probe:
                self.probes[position] = probe
                return probe
        return None

    def _refine_maximum(self) -> None:
        """Bisect around the highest ratio while it has a lower one on each side, since a violation may end again."""
        while True:
            positions = sorted(self.probes)
            ratios = [ratio.value for ratio in compute_ratios([self.get_sides(position) for position in positions])]
            index = max(range(len(ratios)), key=ratios.__getitem__, default=0)
            if not 0 < index < len(positions) - 1 or ratios[index] - ratios[-1] < COVERAGE_CONFIG.min_increment:
                return
            before, position, after = positions[index - 1 : index + 2]
            midpoint = (position + (after if after - position > position - before else before)) // 2
            if midpoint in self.probes or not (probe := self._probe_position(midpoint)) or probe.violation:
                return

    def get_sides(self, position: int) -> SideEstimate:
        return SideEstimate(self.probes[position].small, self.probes[position].large)

    def probe_positions(self) -> None:
        """Probe increasing positions, up to the first violation or the first call that exact arithmetic refuses."""
        for position in COVERAGE_CONFIG.exact_positions:
            probe = self._probe_position(position)
            if not self.is_supported or (probe and probe.violation):
                return
        self._refine_maximum()

    def collect_statistics(self) -> SearchStatistics:
        statistics = SearchStatistics(evaluation_count=len(self.probes))
        for probe in self.probes.values():
            statistics.record_values({name: Fraction(probe.values[name]) for name, _ in self._directions})
        return statistics
