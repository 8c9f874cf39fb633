"""The continuation of a maximizer from one grid point to the next: extrapolate its numbers, then refine them.

Numbers move by value, since coordinates resolve neither k = n / 2 nor x = 1 / n.
"""

import math
from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple, Protocol

from lemmacheck.domains.base import Values
from lemmacheck.domains.exact_numbers import MAX_FLOAT, is_infinite
from lemmacheck.domains.point import Point
from lemmacheck.domains.ranges import Range
from lemmacheck.domains.scalars import Integers
from lemmacheck.domains.space import Space
from lemmacheck.engine.config import PROFILING_CONFIG
from lemmacheck.engine.constants.config import GROWTH_CONFIG
from lemmacheck.engine.constants.directions import to_fraction
from lemmacheck.engine.constants.logarithms import compute_exact_exp, compute_log
from lemmacheck.evaluation.evaluator import ClaimEvaluator
from lemmacheck.evaluation.profile import ClaimKind


def is_cheap_claim(evaluator: ClaimEvaluator) -> bool:
    """Return whether the claim is deterministic and has no declared cost, so that many calls are affordable."""
    return evaluator.profile.kind is ClaimKind.DETERMINISTIC and evaluator.claim.cost is None


def is_size_limited(evaluator: ClaimEvaluator, name: str) -> bool:
    """Return whether the size of a call, and not floating point, limits the parameter `name`."""
    config = PROFILING_CONFIG
    default_limits = config.random_sweep_limits if evaluator.claim.takes_rng else config.deterministic_sweep_limits
    return evaluator.profile.sweep_limits.get(name, math.inf) < min(default_limits)


def is_within_size_limit(evaluator: ClaimEvaluator, name: str, value: Any) -> bool:
    """Return whether a call with `value` for `name` can be evaluated, as far as that parameter is concerned."""
    has_exact_fallback = not evaluator.claim.takes_rng and not is_size_limited(evaluator, name)
    return has_exact_fallback or bool(abs(value) <= evaluator.profile.sweep_limits.get(name, math.inf))


def maximize_locally(
    function: Callable[[float], float], step: float, max_distance: float, is_smooth: bool = True
) -> float:
    """Return a local maximizer of `function` near 0, from an initial `step`; or 0 if none is within `max_distance`.

    If `is_smooth`, stop once a parabola predicts no gain. Otherwise continue to the resolution of floats.
    """
    config, x = GROWTH_CONFIG, 0.0
    best = function(x)
    for _ in range(config.max_refinement_count if math.isfinite(best) else 0):
        left, right = function(x - step), function(x + step)
        if max(left, right) > best:
            x, best = (x - step, left) if left > right else (x + step, right)
            step *= 2
            if abs(x) > max_distance or best == math.inf:
                return 0.0
            continue
        curvature = 2 * best - left - right
        if curvature < math.inf:  # try the vertex of the parabola
            if curvature <= 0 or abs(right - left) <= is_smooth * math.sqrt(
                8 * curvature * config.refinement_tolerance
            ):
                break
            vertex = x + step * (right - left) / (2 * curvature)
            x, best = max((x, best), (vertex, function(vertex)), key=lambda pair: pair[1])
        step /= 8
        if step < config.min_refinement_step:
            break
    return x


class Observation(NamedTuple):
    """The maximizer's parameter `values` where the swept parameter has `size`."""

    size: Fraction
    values: Values


class ExcessSolver(Protocol):
    evaluator: ClaimEvaluator

    def decode_point(self, point: Point) -> Values | None: ...

    def compute_excess(self, values: Values, log_scale: float) -> float: ...


def _extrapolate_distance(
    sizes: tuple[Fraction, Fraction, Fraction], early: Fraction, late: Fraction
) -> list[Fraction]:
    """Return the distance at the last of `sizes` under each of several laws, from its values at the first two."""
    slope = (late - early) / (sizes[1] - sizes[0])
    slopes = slope.limit_denominator(GROWTH_CONFIG.max_slope_denominator), slope
    affine = [late + item * (sizes[2] - sizes[1]) for item in slopes]
    if early * late <= 0:
        return [*affine, late, late, late]
    first, second, third = map(compute_log, sizes)
    log_ratio = compute_log(late / early)
    exponent = log_ratio / (second - first)
    log_factors = (
        round(2 * exponent) / 2 * (third - second),
        exponent * (third - second),
        log_ratio * math.log(third / second) / math.log(second / first),
    )
    max_log_factor = GROWTH_CONFIG.max_tracked_exponent * third
    return [*affine, *(late * compute_exact_exp(x) if abs(x) < max_log_factor else late for x in log_factors)]


def _get_range(space: Space, name: str) -> Range:
    domain = space.domains[name]
    assert isinstance(domain, Range)
    return domain


def _get_anchor(domain: Range, value: Any) -> Fraction:
    """Return the number from which `value` is scaled: 0 or the nearest constant bound of `domain`."""
    bounds = [] if domain.is_discrete else [x for x in domain.get_bounds({}) if not is_infinite(x)]
    return min(map(to_fraction, [0, *bounds]), key=lambda anchor: abs(to_fraction(value) - anchor) or math.inf)


def _pin_values(space: Space, point: Point, values: Values, targets: dict[str, Fraction], is_exact: bool) -> Point:
    """Return `point` with each of `targets` converted and clipped to its domain, given the other `values`."""
    for name, target in targets.items():
        domain, row = _get_range(space, name), {**values, **point.pins}
        low, high = domain.get_integer_bounds(row) if isinstance(domain, Integers) else domain.get_exact_bounds(row)
        value: Any = min(max(round(target) if domain.is_discrete else target, low), high)
        if not domain.is_discrete:
            is_float = not is_exact and (not value or 1 / MAX_FLOAT < abs(value) < MAX_FLOAT)
            value = float(value) if is_float else to_fraction(value)
        point = point.with_pins({name: value})
    return point


def predict_maximizers(
    space: Space,
    names: list[str],
    point: Point,
    size: Fraction,
    history: tuple[Observation, Observation],
    is_exact: bool,
) -> list[Point]:
    """Return variants of `point`, whose swept parameter has `size`, in which the numbers `names` continue `history`."""
    (early, late), predictions = history, {}
    for name in (
        names if min(early.size, late.size, size) > 1 and compute_log(late.size) != compute_log(early.size) else ()
    ):
        if early.values[name] != late.values[name]:
            anchor = _get_anchor(_get_range(space, name), late.values[name])
            distances = (to_fraction(item.values[name]) - anchor for item in history)
            predictions[name] = [anchor + x for x in _extrapolate_distance((early.size, late.size, size), *distances)]
    return [
        _pin_values(space, point, late.values, dict(zip(predictions, row, strict=True)), is_exact)
        for row in zip(*predictions.values(), strict=True)
    ]


def scale_value(space: Space, point: Point, values: Values, name: str, log_factor: float, is_exact: bool) -> Point:
    """Return `point` with `name` at exp(`log_factor`) times the distance from its anchor that it has in `values`."""
    anchor = _get_anchor(_get_range(space, name), values[name])
    factor = 1 + Fraction(math.expm1(log_factor)) if abs(log_factor) < 1 else compute_exact_exp(log_factor)
    return _pin_values(space, point, values, {name: anchor + (to_fraction(values[name]) - anchor) * factor}, is_exact)


def refine_value(
    solver: ExcessSolver,
    name: str,
    point: Point,
    log_scale: float,
    is_exact: bool,
    max_distance: float,
    is_smooth: bool = True,
) -> Point:
    """Maximize the violation at exp(`log_scale`) over the number `name`, within a factor exp(`max_distance`)."""
    config, space, values = GROWTH_CONFIG, solver.evaluator.space, solver.decode_point(point)
    if values is None:
        return point
    excesses: dict[Any, float] = {}

    def compute_excess(log_factor: float) -> float:
        moved = scale_value(space, point, values, name, log_factor, is_exact)
        if (value := moved.pins[name]) not in excesses:
            row = solver.decode_point(moved)
            is_usable = row is not None and space.contains(row) and is_within_size_limit(solver.evaluator, name, value)
            excesses[value] = solver.compute_excess(row or {}, log_scale) if is_usable else -math.inf
        return excesses[value]

    min_step = 1 / max(abs(values[name]), 1) if space.domains[name].is_discrete else 0.0
    log_factor = maximize_locally(compute_excess, max(config.refinement_step, min_step), max_distance, is_smooth)
    if not compute_excess(log_factor) > compute_excess(0.0) + config.min_refinement_gain:
        return point
    return scale_value(space, point, values, name, log_factor, is_exact)


def refine_maximizer(
    solver: ExcessSolver, names: list[str], point: Point, log_scale: float, is_exact: bool, max_distance: float
) -> Point:
    """Apply `refine_value` to each of `names` in turn."""
    for name in names:
        point = refine_value(solver, name, point, log_scale, is_exact, max_distance)
    return point
