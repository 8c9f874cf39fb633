"""The limits toward which a claim is swept: those of its domains, and those that its worst point suggests."""

import math
from itertools import combinations
from typing import NamedTuple

import numpy as np

from lemmacheck.domains.arrays import Box, Simplex
from lemmacheck.domains.base import Values
from lemmacheck.domains.point import Point
from lemmacheck.domains.ranges import Range
from lemmacheck.domains.scalars import Scale
from lemmacheck.domains.serialization import format_value
from lemmacheck.domains.space import Space, get_scale_name
from lemmacheck.engine.constants.config import GROWTH_CONFIG
from lemmacheck.engine.constants.directions import ArrayDirection, Direction, LimitText, ScalarDirection
from lemmacheck.engine.constants.estimate import ConstantEstimate, get_finite_pins
from lemmacheck.engine.constants.held_parameters import get_held_names
from lemmacheck.engine.constants.minimum_constant import PointwiseSolver
from lemmacheck.engine.constants.sample_cache import Measurement
from lemmacheck.engine.constants.tracking import is_cheap_claim, refine_value
from lemmacheck.evaluation.evaluator import ClaimEvaluator


class Limit(NamedTuple):
    """Parameters that are swept together."""

    directions: tuple[Direction, ...]
    is_open: bool = True  # whether the domain excludes it. Any other limit is reported only if the constant grows
    holds_others: bool = False  # whether the other parameters keep their values at the worst point


def _list_open_limits(space: Space, names: list[str], point: Point, adds_pairs: bool) -> list[Limit]:
    """Return each unbounded or exclusive bound, and the joint limit of those toward which `point` lies far out."""
    config, single, joint = GROWTH_CONFIG, list[ScalarDirection](), list[ScalarDirection]()
    for name in names:
        domain, t = space.domains[name], point.coordinates.get(name, np.zeros(()))
        if not isinstance(domain, Range) or domain.sizes:
            continue
        for sign, bound, is_exclusive in ((-1, domain.low, domain.exclude_min), (1, domain.high, domain.exclude_max)):
            if bound is None or is_exclusive:
                single.append(ScalarDirection(name, sign))
                is_near = (t if sign < 0 else 1 - t) < config.joint_exclusive_distance and not isinstance(domain, Scale)
                if sign * t > config.joint_unbounded_coordinate if bound is None else is_near:
                    joint.append(single[-1])
    # A ridge such as d = n may stay below another maximum throughout the range of the search.
    pairs = [(a, b) for a, b in combinations(single, 2) if adds_pairs and a.name != b.name and [a, b] != joint]
    return [
        *(Limit((direction,)) for direction in single),
        *[Limit(tuple(joint))] * (len(joint) > 1),
        *(Limit(pair, is_open=False, holds_others=True) for pair in pairs[: config.max_pair_count]),
    ]


def _find_singularity(evaluator: ClaimEvaluator, worst: ConstantEstimate, name: str, values: Values) -> float | None:
    """Return the value of `name` at which the scale peaks near `worst`, if that peak is sharp."""
    config, solver = GROWTH_CONFIG, PointwiseSolver(evaluator)
    point = refine_value(solver, name, worst.point, worst.log_scale, is_exact=False, max_distance=1.0)
    peak = float(point.pins.get(name, values[name]))
    # The violation at the peak itself may be undefined, or lost in rounding error.
    near, far = (
        [{**values, name: peak * (1 + sign * distance)} for sign in (-1, 1)] for distance in config.sharp_peak_distances
    )
    if not all(map(evaluator.space.contains, far)):
        return None
    estimates = [
        solver.solve_values(point, row, worst.log_scale, Measurement((), 0.0), only_above=False) for row in near + far
    ]
    log_scales = [estimate.log_scale if estimate else -math.inf for estimate in estimates]
    if not max(worst.log_scale, *log_scales[:2]) > max(log_scales[2:]) + math.log(config.sharp_peak_factor):
        return None
    point = refine_value(solver, name, point, worst.log_scale, is_exact=False, max_distance=1.0, is_smooth=False)
    peak = float(point.pins.get(name, peak))
    rounded = float(f"{peak:.{config.singularity_digit_count}g}")
    return rounded if math.isclose(rounded, peak, rel_tol=config.singularity_tolerance) else peak


def _list_interior_limits(evaluator: ClaimEvaluator, worst: ConstantEstimate, name: str, values: Values) -> list[Limit]:
    """Return the members of the domain of the real number `name` at which the scale may diverge."""
    domain, value = evaluator.space.domains[name], values[name]
    assert isinstance(domain, Range)
    low, high = domain.get_bounds(values)
    max_distance = GROWTH_CONFIG.near_bound_fraction * (high - low if high - low < math.inf else 1.0)
    anchors = {0.0: low < 0 < high, low: not domain.exclude_min, high: not domain.exclude_max}
    limits = [
        Limit((ScalarDirection(name, 1 if anchor > value else -1, anchor),), is_open=False)
        for anchor, is_member in anchors.items()
        if is_member and 0 < abs(value - anchor) < max_distance
    ]
    has_scale = math.isfinite(worst.log_scale) and not worst.is_set_by_premise
    if value and has_scale and is_cheap_claim(evaluator):
        singularity = _find_singularity(evaluator, worst, name, values)
        directions = [ScalarDirection(name, sign, singularity) for sign in (-1, 1) if singularity is not None]
        limits += [Limit((direction,), is_open=False, holds_others=True) for direction in directions]
    return limits


class _Entries(NamedTuple):
    """For each entry of the array `name`: its nearest bound or 0, and its signed distance from that as a fraction."""

    name: str
    value: np.ndarray
    anchors: np.ndarray
    distances: np.ndarray
    unit: float

    def create_direction(self, rates: np.ndarray) -> ArrayDirection:
        """Return the direction in which the entries with positive `rates` tend to their anchors."""
        index = np.unravel_index(np.argmax(rates), rates.shape)
        label, anchor = f"{self.name}[{', '.join(map(str, index))}]", format_value(self.anchors[index])
        size = f"1/|{label} - {anchor}|" if self.anchors[index] else f"1/|{label}|"
        offsets = np.copysign(self.unit, self.distances) * (rates > 0)
        limit = np.where(rates > 0, self.anchors, self.value)
        return ArrayDirection(self.name, limit, offsets, rates, LimitText(label, anchor, size))


def _measure_entries(name: str, value: np.ndarray, anchors: list[float], unit: float) -> _Entries:
    nearest = np.array(anchors)[np.abs(value[..., None] - anchors).argmin(axis=-1)]
    return _Entries(name, value, nearest, (value - nearest) / unit, unit)


def _list_entry_limits(space: Space, names: list[str], values: Values) -> list[Limit]:
    """Return limits in which one entry of an array tends to a bound or to 0, and one in which all nearby entries do."""
    config, limits, nearby = GROWTH_CONFIG, [], []
    for name in names:
        domain = space.domains[name]
        if (
            not isinstance(domain, Box | Simplex)
            or not 0 < (value := values[name]).size <= config.max_swept_entry_count
        ):
            continue
        if isinstance(domain, Box):
            low, high = domain.get_bounds(values)
            is_open = {0.0: False} if low < 0 < high else {}
            is_open |= {
                x: flag for x, flag in ((low, domain.exclude_min), (high, domain.exclude_max)) if abs(x) < math.inf
            }
            unit = high - low if high - low < math.inf else float(np.abs(value).max())
        else:
            is_open, unit = {0.0: domain.exclude_min and value.size > 1}, 1.0
        if not (is_open and unit):
            continue
        for anchor, is_exclusive in is_open.items():
            entries = _measure_entries(name, value, [anchor], unit)
            distances = np.where(entries.distances == 0, np.inf, np.abs(entries.distances))
            if is_exclusive or distances.min() < config.near_bound_fraction:
                rates = (np.arange(value.size) == distances.argmin()).reshape(value.shape).astype(float)
                limits.append(Limit((entries.create_direction(rates),), is_exclusive, holds_others=True))
        entries = _measure_entries(name, value, list(is_open), unit)
        is_near = (entries.distances != 0) & (np.abs(entries.distances) < config.near_bound_fraction)
        nearby += [(entries, -np.log(np.where(is_near, np.abs(entries.distances), 1)))] * bool(is_near.any())
    if sum(np.count_nonzero(rates) for _, rates in nearby) > 1:
        nearby.sort(key=lambda item: -item[1].max())
        directions = tuple(entries.create_direction(rates / nearby[0][1].max()) for entries, rates in nearby)
        limits.append(Limit(directions, is_open=False, holds_others=True))
    return limits


def _list_coincidence_limits(space: Space, names: list[str], values: Values) -> list[Limit]:
    """Return a limit for each pair of arrays that nearly coincide in `values`."""
    config, limits = GROWTH_CONFIG, []
    arrays = [name for name in names if isinstance(space.domains[name], Box | Simplex)]
    for name, other in combinations(arrays, 2):
        value, target = values[name], values[other]
        if value.shape == target.shape and 0 < value.size <= config.max_swept_entry_count:
            distance, unit = np.abs(value - target).max(), np.abs(target).max()
            if 0 < distance < config.near_bound_fraction * unit:
                text, offsets = LimitText(name, other, f"1/|{name} - {other}|"), (value - target) * unit / distance
                direction = ArrayDirection(name, target, offsets, np.ones(value.shape), text)
                limits.append(Limit((direction,), is_open=False, holds_others=True))
    return limits


def list_limits(evaluator: ClaimEvaluator, worst: ConstantEstimate) -> list[Limit]:
    """Return the limits to sweep from `worst`. Parameters that a constant may depend on have none."""
    space, held_names = evaluator.space, get_held_names(evaluator.space)
    point = worst.point.with_pins(get_finite_pins(space, worst.scale))
    values = space.decode_point(point) or {}
    names = [name for name in space.domains if name not in (*held_names, *map(get_scale_name, held_names))]
    limits = _list_open_limits(space, names, point, adds_pairs=is_cheap_claim(evaluator))
    for name in names:
        if isinstance(space.domains[name], Range) and type(values.get(name)) is float:
            limits += _list_interior_limits(evaluator, worst, name, values)
    return limits + _list_entry_limits(space, names, values) + _list_coincidence_limits(space, names, values)
