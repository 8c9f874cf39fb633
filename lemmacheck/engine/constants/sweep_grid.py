"""The grid points of a sweep toward one limit, and the minimum constant scale at each."""

import math
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from lemmacheck.domains.base import Values
from lemmacheck.domains.point import Point
from lemmacheck.domains.ranges import Range
from lemmacheck.engine.constants.config import GROWTH_CONFIG
from lemmacheck.engine.constants.curve import Curve, StopReason
from lemmacheck.engine.constants.estimate import ConstantEstimate, ConstantSolver, get_finite_pins
from lemmacheck.engine.constants.exact_solver import ExactSolver
from lemmacheck.engine.constants.held_parameters import get_held_pins
from lemmacheck.engine.constants.limit_directions import Limit
from lemmacheck.engine.constants.logarithms import compute_log
from lemmacheck.engine.constants.minimum_constant import create_solver
from lemmacheck.engine.constants.sample_cache import Measurement
from lemmacheck.engine.constants.tracking import is_size_limited, is_within_size_limit
from lemmacheck.engine.constants.worst_case import RunningMaximum
from lemmacheck.engine.search_tasks import SearchRequest, compute_search_budget, run_search
from lemmacheck.evaluation.evaluator import ClaimEvaluator
from lemmacheck.evaluation.profile import ClaimKind
from lemmacheck.intervals.bisection import bisect_boundary
from lemmacheck.pointwise.certification import exceeds_floats
from lemmacheck.random_streams import StreamKey

type GridEstimates = dict[float, ConstantEstimate]  # by position

# What libraries raise for a value that is too large for them, such as "lam value too large" from NumPy.
_RANGE_ERRORS = (ArithmeticError, ValueError, TypeError, MemoryError, RecursionError)


def get_last_estimate(estimates: GridEstimates) -> ConstantEstimate:
    return estimates[max(estimates)]


def mirror_interval(estimate: ConstantEstimate) -> ConstantEstimate:
    """Give an `estimate` without an upper bound one that is as far from its scale as its lower bound."""
    if estimate.log_high < math.inf or estimate.log_scale == -math.inf:
        return estimate if estimate.log_high < math.inf else estimate._replace(log_high=-math.inf)
    return estimate._replace(
        log_high=estimate.log_scale + math.log(2 - math.exp(estimate.log_low - estimate.log_scale))
    )


class SweepCase(NamedTuple):
    """The values at which a sweep holds choices, and the parameters that a constant may depend on."""

    coordinates: Mapping[str, float] = frozendict()
    held_margin: float = GROWTH_CONFIG.held_margins[0]


class SweepRequest(NamedTuple):
    """Sweep from `worst` toward `limit`, on the random streams that `labels` identify."""

    limit: Limit
    worst: ConstantEstimate
    fallback_points: list[Point]  # tried where the budget is too small to resolve the worst point
    labels: StreamKey
    case: SweepCase = SweepCase()


class MeasuredCurve(NamedTuple):
    estimates: GridEstimates
    curve: Curve


class SweepGrid(ABC):
    """Steps count down from `max_position`, which the cost limit allows. Floating point allows `float_position`."""

    def __init__(self, evaluator: ClaimEvaluator, request: SweepRequest) -> None:
        self.evaluator, self.request, self.directions = evaluator, request, request.limit.directions
        self.space, self.solver, self.worst = evaluator.space, create_solver(evaluator), request.worst
        self.error_message: str | None = None  # of the exception that ended the sweep
        self.infeasible: ConstantEstimate | None = None  # a grid point at which no scale satisfies the relation
        space, cost_model, point = self.space, evaluator.cost_model, request.worst.point
        self.pins: dict[str, Any] = get_finite_pins(space, self.worst.scale)
        values = space.decode_point(point.with_pins(self.pins)) or {}
        held_pins = get_held_pins(space, values, request.case.held_margin)
        self.pins |= held_pins
        # The scale at another case, or at other held values, says nothing about this sweep.
        is_same_case = not request.case.coordinates and all(np.array_equal(values[k], v) for k, v in held_pins.items())
        self.log_reference = self.worst.log_scale if is_same_case else -math.inf
        swept_names = {direction.name for direction in self.directions}
        self.free_names = [
            name
            for name, domain in space.domains.items()
            if isinstance(domain, Range) and not domain.sizes and name in space.declared
            if name not in (*swept_names, *held_pins, *space.size_names)
        ]
        self.maximizers = [point]  # settings of the other parameters that were worst at some grid point
        self.start = point.with_pins(self.pins)
        self.cost_limit = 2 * max(cost_model.limit, cost_model.get_point_cost(self.start))
        self.float_position = min(direction.get_float_position(evaluator, self.start) for direction in self.directions)
        # Other sizes may have to shrink for this one to go far.
        sizes = [name for name in space.open_range_names if space.domains[name].is_discrete]
        smaller = point.with_coordinates({name: t / 2 for name, t in point.coordinates.items() if name in sizes})
        if self.find_max_position(smaller, self.cost_limit) > self.find_max_position(point, self.cost_limit):
            self.maximizers = [smaller]
        self.max_position = self.find_max_position(self.maximizers[0], self.cost_limit)
        self._extensions: dict[Hashable, GridEstimates] = {}

    @abstractmethod
    def measure_curve(self) -> MeasuredCurve:
        """Measure grid points until their curve settles, or the budget is spent."""

    @property
    def is_cost_limited(self) -> bool:
        return self.max_position < self.float_position

    @property
    def range_stop_reason(self) -> StopReason:
        """Why a sweep that reaches `max_position` ends there."""
        if self.max_position > self.float_position:
            return StopReason.EXACT_RANGE
        is_expensive = self.is_cost_limited or any(
            is_size_limited(self.evaluator, item.name) for item in self.directions
        )
        return StopReason.COST if is_expensive else StopReason.FLOAT_RANGE

    def move_point(self, point: Point, position: float) -> Point:
        """Return `point` with the swept parameters at `position`."""
        pins = {name: value for name, value in point.pins.items() if name in self.free_names} | self.pins
        start = Point(point.coordinates, pins).with_coordinates(self.request.case.coordinates)
        is_exact = position > self.float_position
        return start.with_pins(
            {d.name: d.compute_value(self.space, start, position, is_exact) for d in self.directions}
        )

    def compute_size(self, point: Point) -> Fraction:
        return self.directions[0].compute_size(self.space, point.with_pins(self.pins))

    def compute_position(self, point: Point) -> float:
        """Return the position of `point`, which differs from the requested one if its value was rounded."""
        return compute_log(self.compute_size(point))

    def find_max_position(self, point: Point, cost_limit: float) -> float:
        """Return the position up to which `point` costs at most `cost_limit`."""

        def is_within_limit(position: float) -> bool:
            return self.evaluator.cost_model.get_point_cost(self.move_point(point, float(position))) <= cost_limit

        if is_within_limit(self.float_position):
            return self.float_position
        position, _ = bisect_boundary(
            is_within_limit,
            GROWTH_CONFIG.min_position,
            self.float_position,
            is_converged=lambda low, high: high <= GROWTH_CONFIG.position_tolerance * low,
            is_geometric=True,
        )
        return position

    def list_positions(self, last_position: float, steps: tuple[int, ...]) -> list[float]:
        """Return the positions `steps` half-doublings before `last_position`, compressed to fit a short domain."""
        start = self.move_point(self.maximizers[-1], min(last_position, self.float_position))
        domain_starts = (1.001 * direction.get_min_position(self.space, start) for direction in self.directions)
        first_position = max(GROWTH_CONFIG.min_position, *domain_starts)
        compression = min(1.0, max(0.0, math.log2(last_position / first_position) / 2))
        positions = [last_position * 2 ** (-compression * step / 2) for step in steps]
        return [position for position in positions if position >= 0.999 * min(first_position, last_position)]

    @contextmanager
    def report_range_errors(self) -> Iterator[None]:
        """Leave the block if the claim raises at an extreme value, and keep the message for the result."""
        try:
            yield
        except _RANGE_ERRORS as error:
            self.error_message = self.error_message or f"{type(error).__name__}: {error}"

    def search_other_parameters(self, position: float, log_scale: float, budget_fraction: float) -> list[Point]:
        """Return the two best points that a search with `budget_fraction` finds at `position` and exp(`log_scale`)."""
        evaluator, space, config = self.evaluator, self.space, GROWTH_CONFIG
        has_dependent_bound = any(space.domains[direction.name].dependencies for direction in self.directions)
        if has_dependent_bound or self.request.limit.holds_others or position > self.float_position:
            return []
        pins = dict(self.move_point(Point(self.maximizers[-1].coordinates), position).pins)
        pins |= get_finite_pins(space, math.exp(min(log_scale, config.max_search_log_scale)))
        if not (space.create_layout(Point({}, pins)).width or set(space.size_names) - set(pins)):
            return []
        if not evaluator.claim.takes_rng and not evaluator.cost_model.has_rule:
            budget_fraction = max(
                budget_fraction, config.min_search_call_count / compute_search_budget(evaluator, pins)
            )
        labels, start_points = (
            (*self.request.labels, round(position * 100)),
            self.maximizers[-config.start_point_count :],
        )
        request = SearchRequest(labels, budget_fraction, start_points, pins, config.search_work_fraction)
        with self.report_range_errors():
            return [candidate.point for candidate in run_search(evaluator, request)[0][:2]]
        return []

    def _is_affordable(self, values: Values, pinned_names: Iterable[str]) -> bool:
        if not all(is_within_size_limit(self.evaluator, name, values[name]) for name in pinned_names):
            return False
        cost_model = self.evaluator.cost_model
        return exceeds_floats(values) or cost_model.evaluate_rule(values) <= 2 * self.cost_limit

    def find_maximum(
        self,
        points: list[Point],
        log_start: float,
        sample_multiple: float = 1,
        solver: ConstantSolver | None = None,
        incumbent: ConstantEstimate | None = None,
    ) -> ConstantEstimate | None:
        """Return the largest scale among the grid `points`, or None if all violate the domains or premises."""
        config = GROWTH_CONFIG
        measurement = Measurement(
            self.evaluator.profile.derive_stream(*self.request.labels, str(sample_multiple)),
            config.sample_fraction * sample_multiple,
            int(config.min_sample_count * sample_multiple),
        )
        maximum, failure = RunningMaximum(solver or self.solver, measurement, log_start, self.log_reference), None
        if incumbent:
            maximum.add_estimate(incumbent)
        for point in points:
            with self.report_range_errors():
                values, pinned_names = self.space.decode_point(point), point.pins.keys() & self.free_names
                if values and self.space.contains(values) and self._is_affordable(values, pinned_names):
                    maximum.add_point(point)
                continue
            failure = ConstantEstimate.from_failure(point)
        return maximum.maximum or failure

    def estimate_at(
        self, position: float, points: list[Point], log_start: float, sample_multiple: float = 1
    ) -> ConstantEstimate | None:
        """Like `find_maximum`, for `points` moved to `position`."""
        solver = ExactSolver(self.evaluator) if position > self.float_position else None
        moved_points = [self.move_point(point, position) for point in points]
        return self.find_maximum(moved_points, log_start, sample_multiple, solver)

    def is_resolved(self, estimate: ConstantEstimate | None) -> bool:
        return estimate is not None and (
            estimate.is_resolved(self.log_reference) or estimate.log_scale == self.worst.log_scale == -math.inf
        )

    def create_curve(self, estimates: GridEstimates, stop_reason: StopReason) -> MeasuredCurve:
        """Return `estimates` in order, with their curve. An integer that several positions round to counts once."""
        unique = {round(self.compute_position(item.point), 9): position for position, item in estimates.items()}
        estimates = {position: estimates[position] for key, position in sorted(unique.items()) if key > 0}
        rows = [(self.compute_position(item.point), *mirror_interval(item)[:3]) for item in estimates.values()]
        positions, log_scales, log_lows, log_highs = np.reshape(rows, (-1, 4)).T
        return MeasuredCurve(
            estimates,
            Curve(
                positions,
                log_scales,
                log_lows,
                log_highs,
                stop_reason,
                self.log_reference,
                self.evaluator.profile.kind is ClaimKind.SAMPLED,
            ),
        )

    def estimate_extension(self, last: ConstantEstimate, cost_multiple: float = 1) -> GridEstimates:
        """Return two estimates on few samples beyond the grid point `last`, or none if either is unavailable.

        They exceed the cost limit, since a rise that this limit cuts short may be about to end.
        """
        config = GROWTH_CONFIG
        if (key := (last.point.key, cost_multiple)) in self._extensions:
            return self._extensions[key]
        positions = [math.sqrt(self.max_position * self.compute_position(last.point)), self.max_position]
        if self.is_cost_limited:
            cost_model = self.evaluator.cost_model
            cost = cost_multiple * cost_model.get_point_cost(self.move_point(last.point, self.max_position))
            self.cost_limit = max(self.cost_limit, cost * config.extension_cost_multiples[-1])
            positions = [self.find_max_position(last.point, item * cost) for item in config.extension_cost_multiples]
        extension = {}
        for position in positions:
            estimate = self.estimate_at(position, [last.point], last.log_scale, config.extension_sample_multiple)
            # A premise sets the scale exactly, so there an unresolved estimate shows that the violation has ended.
            if estimate and not estimate.is_infeasible and (estimate.log_high < math.inf or last.is_set_by_premise):
                extension[position] = estimate
        self._extensions[key] = extension if len(extension) == len(positions) else {}
        return self._extensions[key]

    def refine_peak(self, estimates: GridEstimates) -> list[ConstantEstimate]:
        """Return estimates near the maximum of `estimates`, after which a premise stops excluding the point."""
        peak_position = max(estimates, key=lambda position: estimates[position].log_scale)
        next_position = min((position for position in estimates if position > peak_position), default=peak_position)
        peaks = [estimates[peak_position]]
        if not peaks[0].is_set_by_premise or estimates[next_position].scale > peaks[0].scale / 2:
            return []

        def try_position(position: float) -> bool:
            estimate = self.estimate_at(float(position), [peaks[-1].point], peaks[-1].log_scale)
            is_higher = bool(estimate and estimate.is_resolved() and estimate.log_scale >= peaks[-1].log_scale)
            peaks.extend([estimate] if estimate and is_higher else [])
            return is_higher

        tolerance = GROWTH_CONFIG.peak_tolerance
        bisect_boundary(
            try_position, peak_position, next_position, is_converged=lambda low, high: high - low <= tolerance
        )
        return peaks[1:]
