"""The distance to which an unbounded parameter can be followed before a call becomes too large."""

import math
from dataclasses import dataclass
from inspect import Parameter, Signature
from typing import NamedTuple

from lemmacheck.domains.base import Values
from lemmacheck.domains.point import Point
from lemmacheck.domains.ranges import Range
from lemmacheck.domains.rules import get_rule_parameters
from lemmacheck.domains.scalars import Scale
from lemmacheck.domains.space import Space, compute_shape
from lemmacheck.engine.call_size import measure_call, measure_integer_work
from lemmacheck.engine.config import PROFILING_CONFIG
from lemmacheck.evaluation.backends.base import Arguments, copy_arrays
from lemmacheck.evaluation.cost_model import COST_CONFIG
from lemmacheck.evaluation.evaluator import ClaimEvaluator
from lemmacheck.random_streams import create_generator


class Limits(NamedTuple):
    """Maximum distances from the origin of one parameter."""

    search_limit: float
    sweep_limit: float
    is_size_limited: bool = False  # whether the size of a call determined `sweep_limit`
    step_rate: float = 0.0  # the measured steps of a call at `search_limit`, per unit of distance


@dataclass(frozen=True)
class ImpliedCost:
    """A product of powers of parameters, which keeps them from all being at their limits at once."""

    exponents: tuple[tuple[str, float], ...]

    @property
    def __signature__(self) -> Signature:
        return Signature([Parameter(name, Parameter.KEYWORD_ONLY) for name, _ in self.exponents])

    def __call__(self, **values: float) -> float:
        return math.prod(max(1.0, abs(values[name])) ** exponent for name, exponent in self.exponents)


def compute_implied_cost(evaluator: ClaimEvaluator, limits: dict[str, Limits]) -> ImpliedCost | None:
    """Return a cost under which each parameter alone is too expensive at its sweep limit in `limits`.

    Return None if the claim declares a cost, or if fewer than two parameters are limited by the size of a call.
    """
    sweep_limits = {name: limit.sweep_limit for name, limit in limits.items() if limit.is_size_limited}
    if evaluator.cost_model.has_rule or len(sweep_limits) < 2:
        return None
    max_cost = 2 * evaluator.cost_model.limit
    return ImpliedCost(tuple((name, math.log(max_cost, limit)) for name, limit in sweep_limits.items()))


def _measure_steps(evaluator: ClaimEvaluator, values: Values, memory_weight: float) -> float:
    """Return the size of a call at `values`, even if it raises. Its memory counts with `memory_weight`."""
    rng = create_generator(evaluator.profile.derive_stream("probe", 0)) if evaluator.claim.takes_rng else None
    arguments = Arguments(copy_arrays(values), rng, evaluator.cost_model.min_batch_size)
    line_count, peak_bytes = measure_call(lambda: list(evaluator.backend.evaluate_batch([arguments])))
    # Rounded to 64 KiB, so that incidental allocations do not count.
    return line_count + (peak_bytes >> 16) * 1024 * memory_weight


def _measure_point(evaluator: ClaimEvaluator, point: Point, name: str, memory_weight: float) -> float:
    """Return the steps at `point`, or with each number whose range depends on `name` at its middle, if more."""
    space = evaluator.space
    names = [other for other, domain in space.domains.items() if name in domain.dependencies and not domain.sizes]
    middle = point.with_coordinates(dict.fromkeys(set(names) - set(space.size_names), 0.5))
    rows = [values for variant in space.deduplicate_points([point, middle]) if (values := space.decode_point(variant))]
    counts_integers = not evaluator.claim.takes_rng and space.domains[name].is_discrete
    return max(
        _measure_steps(evaluator, values, memory_weight)
        + (measure_integer_work(evaluator.claim, values) if counts_integers else 0.0)
        for values in rows
    )


def _count_array_entries(space: Space, point: Point) -> int:
    values = space.create_layout(point).shared_values
    return sum(math.prod(compute_shape(domain, values)) for domain in space.domains.values() if domain.sizes)


def _get_default_limits(evaluator: ClaimEvaluator, domain: Range) -> Limits:
    config = PROFILING_CONFIG
    search_limit = (
        config.max_scale_limit if isinstance(domain, Scale) else evaluator.profile.kind_config.max_search_limit
    )
    sweep_limits = config.random_sweep_limits if evaluator.claim.takes_rng else config.deterministic_sweep_limits
    return Limits(search_limit, sweep_limits[domain.is_discrete])


def compute_limits(evaluator: ClaimEvaluator, point: Point, name: str, domain: Range) -> Limits:
    """Double the parameter `name`, of `domain`, at a `point` that satisfies the premises, until a call is too large."""
    config, space, cost_model = PROFILING_CONFIG, evaluator.space, evaluator.cost_model
    defaults, is_array_size = _get_default_limits(evaluator, domain), name in space.size_names
    max_sweep_steps = config.max_random_sweep_steps if evaluator.claim.takes_rng else config.max_sweep_steps
    low, high = domain.get_exact_bounds(space.decode_point(point) or {})
    origin, sign = math.floor(min(max(0.0, low), high)), 1 if high == math.inf else -1
    is_undeclared = not cost_model.has_rule or (name not in get_rule_parameters(cost_model.rule) and domain.is_discrete)
    # A declared cost counts array entries. A deterministic claim has no replicates to amortize its lines of Python.
    is_interpreted = domain.is_discrete and not evaluator.claim.takes_rng
    is_measuring = (is_undeclared or is_interpreted) and not isinstance(domain, Scale)
    search_limit = sweep_limit = 2.0 ** config.distance_exponents[0]
    step_rate, history = 0.0, [0.0, 0.0]
    baseline: tuple[float, float] | None = None  # the cost and the steps at the smallest distance
    for distance in (2.0**exponent for exponent in config.distance_exponents):
        moved_point = point.with_pins({name: domain.coerce_value(origin + sign * int(distance))})
        entry_count = _count_array_entries(space, moved_point) if is_array_size else 0
        values = space.decode_point(moved_point) if entry_count <= config.max_sweep_entries else None
        cost = steps = 0.0
        if values is not None:
            cost = cost_model.evaluate_rule(values)
            if (
                is_measuring
                and (is_undeclared or cost <= cost_model.limit)
                and distance <= config.max_measured_distance
            ):
                # Measuring is slow, so the size of a large call is extrapolated as a power.
                is_large = history[-2] > config.max_search_steps
                steps = (
                    history[-1] ** 2 / history[-2]
                    if is_large
                    else _measure_point(
                        evaluator, moved_point, name, 1.0 if is_undeclared else config.declared_memory_weight
                    )
                )
                history.append(steps)
            baseline = baseline or (cost, steps)
            steps -= baseline[1]
        if entry_count > config.max_sweep_entries or steps > max_sweep_steps:
            return Limits(min(search_limit, defaults.search_limit), sweep_limit, True, step_rate)
        sweep_limit = distance
        cost_limit = max(cost_model.limit, COST_CONFIG.cheapest_point_multiple * baseline[0] if baseline else 0.0)
        if cost <= cost_limit and entry_count <= config.max_search_entries and steps <= config.max_search_steps:
            search_limit, step_rate = distance, max(0.0, steps) / distance
        elif not (is_measuring and (is_undeclared or cost <= cost_limit)) and not is_array_size:
            break
    return Limits(min(search_limit, defaults.search_limit), defaults.sweep_limit, False, step_rate)
