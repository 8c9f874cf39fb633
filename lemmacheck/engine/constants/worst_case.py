"""The search for the point with the largest minimum constant scale."""

import math
from collections.abc import Hashable
from typing import NamedTuple

from lemmacheck.domains.point import Point
from lemmacheck.engine.constants.config import CONSTANT_CONFIG
from lemmacheck.engine.constants.estimate import ConstantEstimate, ConstantSolver, get_finite_pins
from lemmacheck.engine.constants.minimum_constant import create_solver
from lemmacheck.engine.constants.sample_cache import Measurement
from lemmacheck.engine.search_tasks import Design, SearchRequest, run_search, select_design_points
from lemmacheck.evaluation.evaluator import ClaimEvaluator
from lemmacheck.evaluation.profile import ClaimKind
from lemmacheck.random_streams import create_generator
from lemmacheck.search.mutations import mutate_rows
from lemmacheck.search.statistics import SearchStatistics


class RunningMaximum:
    """The largest minimum scale among the points added. One call rules out a point that does not exceed it."""

    def __init__(
        self, solver: ConstantSolver, measurement: Measurement, log_start: float = 0.0, log_reference: float = -math.inf
    ) -> None:
        self._solver, self._measurement = solver, measurement
        self._log_start, self._log_reference = log_start if math.isfinite(log_start) else 0.0, log_reference
        self._seen_keys: set[Hashable] = set()
        self.resolved: ConstantEstimate | None = None  # the maximum among resolved or infeasible points
        self.unresolved: ConstantEstimate | None = None  # the maximum among the others

    @property
    def maximum(self) -> ConstantEstimate | None:
        return self.resolved or self.unresolved

    def add_point(self, point: Point) -> bool:
        """Return whether `point` becomes the resolved maximum."""
        evaluator, incumbent = self._solver.evaluator, self.resolved
        key = evaluator.space.compute_key(point.with_pins(evaluator.space.get_constant_pins(1.0)))
        if key is None or key in self._seen_keys or (incumbent and incumbent.is_infeasible):
            return False
        self._seen_keys.add(key)
        threshold = self._log_start
        if incumbent is not None:
            is_sampled = evaluator.profile.kind is ClaimKind.SAMPLED
            threshold = incumbent.log_low if is_sampled else incumbent.log_high + CONSTANT_CONFIG.min_exact_gain
        estimate = self._solver.find_minimum(point, threshold, self._measurement, only_above=incumbent is not None)
        return estimate is not None and self.add_estimate(estimate)

    def add_estimate(self, estimate: ConstantEstimate) -> bool:
        """Return whether `estimate` becomes the resolved maximum."""
        if not (estimate.is_infeasible or estimate.is_resolved(self._log_reference)):
            if self.unresolved is None or estimate.log_low > self.unresolved.log_low:
                self.unresolved = estimate
            return False
        if self.resolved is None or estimate.log_low > self.resolved.log_low:
            self.resolved = estimate
        return self.resolved is estimate


class WorstCase(NamedTuple):
    estimate: ConstantEstimate | None
    other_points: list[Point]  # also worth verifying
    statistics: SearchStatistics
    is_diverging: bool  # whether the scale was still rising steeply when the budget ran out


def select_constant_design(evaluator: ClaimEvaluator) -> Design:
    """Return design points that satisfy the premises at some constant scale."""
    points: list[Point] = []
    for scale in CONSTANT_CONFIG.design_scales:
        design = select_design_points(evaluator, evaluator.space.get_constant_pins(scale))
        points += design.points
        if design.is_exhaustive or len(points) > evaluator.budget.point_count // 2:
            break
    return Design(points, design.is_exhaustive)


def _try_bounds(evaluator: ClaimEvaluator, maximum: RunningMaximum) -> None:
    """Move each scalar of the maximizer to its bounds and to 0, since the scale may diverge only there."""
    config, pins = CONSTANT_CONFIG, evaluator.space.get_constant_pins(1.0)

    def try_coordinate(name: str, coordinate: float) -> bool:
        assert maximum.resolved
        point = maximum.resolved.point.with_coordinates({name: coordinate}).with_pins(pins)
        return maximum.add_point(evaluator.cost_model.clamp_to_cost_limit(point))

    for name, domain in evaluator.space.domains.items():
        for bound in () if domain.sizes else (0.0, 1.0, -1.0)[: 2 + domain.is_signed]:
            if (
                maximum.resolved is None
                or name not in maximum.resolved.point.coordinates
                or try_coordinate(name, bound)
            ):
                continue
            # The claim may be 0/0 at the bound itself, and rounding error may keep a search from its neighbourhood.
            for _ in range(0 if domain.is_discrete or evaluator.claim.takes_rng else config.bound_approach_count):
                distance = float(maximum.resolved.point.coordinates[name]) - bound
                if not try_coordinate(name, bound + distance / config.bound_approach_factor):
                    break


def _maximize_premise_scale(evaluator: ClaimEvaluator, maximum: RunningMaximum) -> None:
    """Mutate the maximizer. Where a premise sets the scale, the largest violation does not have the largest scale."""
    config, space = CONSTANT_CONFIG, evaluator.space
    rng = create_generator(evaluator.profile.derive_stream("level", "premise"))
    max_stall_count = int(evaluator.budget.point_count * config.premise_stall_multiples[evaluator.claim.takes_rng])
    stall_count = 0
    for _ in range(config.premise_generation_multiple * max_stall_count):
        if maximum.resolved is None or not maximum.resolved.is_set_by_premise or stall_count >= max_stall_count:
            return
        point = maximum.resolved.point.with_pins(space.get_constant_pins(1.0))
        layout = space.create_layout(point)
        if not layout.width:
            return
        mutants = mutate_rows(layout, layout.pack(point)[None], config.premise_mutant_count, rng)
        improvements = [
            maximum.add_point(evaluator.cost_model.clamp_to_cost_limit(layout.unpack(row))) for row in mutants
        ]
        stall_count = 0 if any(improvements) else stall_count + 1


def find_worst_case(evaluator: ClaimEvaluator, design: Design) -> WorstCase:
    """Starting from `design`, repeatedly search for a violation at the current scale, and adopt that point's scale."""
    config, profile = CONSTANT_CONFIG, evaluator.profile
    solver, statistics, is_diverging = create_solver(evaluator), SearchStatistics(), False
    measurement = Measurement(
        profile.derive_stream("level", "survey"), config.design_fraction, config.min_search_samples
    )
    maximum = RunningMaximum(solver, measurement)
    maximizers = [point for point in design.points if maximum.add_point(point)]
    for round_index in range(0 if design.is_exhaustive or maximum.maximum is None else config.round_count):
        previous = maximum.maximum
        assert previous
        if previous.is_infeasible:
            break
        pins = get_finite_pins(evaluator.space, previous.scale)
        start_points = [
            point.with_pins(pins) for point in (previous.point, *maximizers[-config.retained_point_count :])
        ]
        budget_fraction = 0.5 ** (round_index + 1)
        request = SearchRequest(
            ("level", round_index), budget_fraction, start_points, pins, config.search_work_fraction
        )
        candidates, search_statistics = run_search(evaluator, request)
        search_statistics.status_counts.clear()  # they refer to a scale that is not the final one
        statistics.merge(search_statistics)
        if profile.kind is ClaimKind.SAMPLED and not round_index:
            # The maximum over few samples is biased upward, so the maximizer is measured again with the candidates.
            stream = profile.derive_stream("level", "climb")
            measurement = Measurement(stream, config.search_fraction, config.min_search_samples)
            maximum = RunningMaximum(solver, measurement, previous.log_scale)
            maximum.add_point(previous.point)
        points = [candidate.point for candidate in candidates[: config.candidates_per_round]]
        maximizers += [point for point in points if maximum.add_point(point)]
        if not (round_index and evaluator.claim.takes_rng):
            _try_bounds(evaluator, maximum)
        if not round_index:
            _maximize_premise_scale(evaluator, maximum)
        current = maximum.maximum or previous
        is_diverging = current.scale > config.divergence_factor * previous.scale > 0
        if current.low <= previous.high * (1 + config.min_round_gain) and (round_index or evaluator.claim.takes_rng):
            break
    other_points = [maximum.unresolved.point] if maximum.unresolved and maximum.resolved else []
    return WorstCase(
        maximum.maximum, other_points + maximizers[-config.retained_point_count :], statistics, is_diverging
    )
