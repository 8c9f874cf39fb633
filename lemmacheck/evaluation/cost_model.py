"""The cost of calling a claim, in units of one arithmetic operation on an array entry."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from lemmacheck.claims import Claim
from lemmacheck.domains.base import Values
from lemmacheck.domains.point import Point
from lemmacheck.domains.rules import evaluate_rule
from lemmacheck.domains.space import Space
from lemmacheck.errors import ClaimError
from lemmacheck.evaluation.backends.base import Arguments, Backend, copy_arrays
from lemmacheck.evaluation.faults import attach_values
from lemmacheck.evaluation.profile import ClaimProfile
from lemmacheck.intervals.bisection import bisect_boundary
from lemmacheck.random_streams import count_drawn_words, create_bit_generator


@dataclass(frozen=True)
class CostConfig:
    """Tuning values of the cost model."""

    call_work: float = 1e4  # the overhead of one call, whatever its size
    draw_work: float = 2e3  # the overhead of each method call on `rng`
    replicate_work: float = 4  # the engine's work per replicate
    max_batch_work: int = 2**21  # bounds the memory of one call
    min_batch_size: int = 3  # the smallest `size`; with fewer replicates, axes are easily confused
    max_batch_size: int = 2**16
    unvectorized_batch_size: int = 256  # calls per batch of a claim without `size`
    cheapest_point_multiple: float = 8  # the cost limit is at least this multiple of the cheapest point's cost
    clamp_step_count: int = 12  # bisection steps toward the cost limit
    cache_warmup_count: int = 24  # measurements before cached estimates are used
    cache_tolerance: float = 4  # the factor by which measurements with one cache key may differ


COST_CONFIG = CostConfig()


class CostEstimate(NamedTuple):
    replicate_work: float  # including its part of the call overhead
    batch_size: int


class _CountingGenerator(np.random.Generator):
    """Records the number of values that each method call draws, also in spawned generators."""

    draw_sizes: list[int]

    def __getattribute__(self, name: str) -> Any:
        attribute = super().__getattribute__(name)
        if name.startswith("_") or not callable(attribute):
            return attribute

        def call_and_count(*args: Any, **kwargs: Any) -> Any:
            result = attribute(*args, **kwargs)
            for child in result if name == "spawn" else ():
                child.draw_sizes = self.draw_sizes
            self.draw_sizes.append(0 if name == "spawn" else np.size(result))
            return result

        return call_and_count


class CostModel:
    """The cost of `claim` at points of `space`. An undeclared cost is measured by a call through `backend`."""

    def __init__(self, claim: Claim, profile: ClaimProfile, space: Space, backend: Backend) -> None:
        self._claim, self._profile, self._space, self._backend = claim, profile, space, backend
        self.rule = profile.implied_cost or claim.cost
        self.min_batch_size = max(COST_CONFIG.min_batch_size, claim.min_batch)
        # The maximum cost per replicate in an unbounded direction, or toward an exclusive bound.
        self.limit = profile.settings.budget.work_budget / profile.kind_config.min_replicate_count

    @property
    def has_rule(self) -> bool:
        """Whether the cost is declared or implied."""
        return self.rule is not None

    def evaluate_rule(self, values: Values) -> float:
        """Return the declared or implied cost per replicate at the parameter `values`, or 0 without a rule."""
        try:
            cost = float(evaluate_rule(self.rule, values) or 0.0)
            if not cost >= 0:
                raise ClaimError(f"cost must be a number of at least 0, not {cost}")
        except OverflowError, ZeroDivisionError:
            return math.inf
        except Exception as error:
            attach_values(error, values)
            raise
        return cost

    def get_point_cost(self, point: Point) -> float:
        """Return the value of the rule at `point`, or 0 if a domain is empty there."""
        values = self._space.decode_point(point)
        return 0.0 if values is None else self.evaluate_rule(values)

    def estimate_cost(self, values: Values) -> CostEstimate:
        """Return the cost at the parameter `values`: the declared one, or else the count of random numbers drawn."""
        work, call_work = self.evaluate_rule(values), COST_CONFIG.call_work
        if self._claim.cost is None and self._claim.takes_rng:
            work, draw_count = self._measure_draws(values)
            call_work += COST_CONFIG.draw_work * draw_count
        work += COST_CONFIG.replicate_work
        if not self._claim.takes_size:
            return CostEstimate(work + call_work, COST_CONFIG.unvectorized_batch_size)
        largest_size = min(COST_CONFIG.max_batch_size, int(COST_CONFIG.max_batch_work / work))
        batch_size = max(1, self._claim.min_batch, largest_size)
        return CostEstimate(work + call_work / batch_size, batch_size)

    def _measure_draws(self, values: Values) -> tuple[float, int]:
        """Return the numbers per replicate that a small call at `values` draws or returns, and its calls on `rng`."""
        rng = _CountingGenerator(create_bit_generator(self._profile.derive_stream("price")))
        rng.draw_sizes = []
        size = self.min_batch_size if self._claim.takes_size else 1
        relation = self._backend.evaluate_single(Arguments(copy_arrays(values), rng, size))
        leaves = relation.get_leaves() if relation is not None else []
        returned_count = sum(np.size(getattr(leaf, "samples", getattr(leaf, "value", 0))) for leaf in leaves)
        return max(sum(rng.draw_sizes), count_drawn_words(rng), returned_count) / size, len(rng.draw_sizes)

    def compute_batch_size(self, estimate: CostEstimate, work: float) -> int:
        """Return the number of replicates that `work` covers at the cost `estimate`, within one batch."""
        return max(self.min_batch_size, min(estimate.batch_size, int(work / estimate.replicate_work)))

    def clamp_to_cost_limit(self, point: Point) -> Point:
        """Move the open-range parameters of `point` toward their cheapest values until it is within the cost limit."""
        cost = self.get_point_cost(point) if self.has_rule else 0.0
        if cost <= self.limit:
            return point
        cheapest_coordinates = {}
        for name in self._space.open_range_names:
            if name in point.coordinates and name not in point.pins:
                costs = {t: self.get_point_cost(point.with_coordinates({name: t})) for t in (0.5, 0.0, 1.0)}
                if len(set(costs.values())) > 1 or cost == math.inf:
                    cheapest_coordinates[name] = min(costs, key=costs.__getitem__)

        def interpolate_point(fraction: float) -> Point:
            return point.with_coordinates(
                {name: t + fraction * (point.coordinates[name] - t) for name, t in cheapest_coordinates.items()}
            )

        limit = max(self.limit, COST_CONFIG.cheapest_point_multiple * self.get_point_cost(interpolate_point(0.0)))
        if not cheapest_coordinates or cost <= limit:
            return point
        fraction, _ = bisect_boundary(
            lambda fraction: self.get_point_cost(interpolate_point(fraction)) <= limit,
            0.0,
            1.0,
            step_count=COST_CONFIG.clamp_step_count,
        )
        return interpolate_point(fraction)


class CostCache:
    """Avoids the extra call that measures an undeclared cost, once the integer parameters are seen to determine it."""

    def __init__(self, cost_model: CostModel) -> None:
        self._cost_model = cost_model
        self._estimates: dict[tuple[int, ...], CostEstimate] = {}
        self._measurement_count, self._is_predictable = 0, True

    def estimate_cost(self, values: Values) -> CostEstimate:
        if self._cost_model.has_rule:
            return self._cost_model.estimate_cost(values)
        key = tuple(value.bit_length() for value in values.values() if type(value) is int)
        is_reliable = self._is_predictable and self._measurement_count >= COST_CONFIG.cache_warmup_count
        if is_reliable and key in self._estimates:
            return self._estimates[key]
        estimate = self._cost_model.estimate_cost(values)
        cached_work, tolerance = self._estimates.setdefault(key, estimate).replicate_work, COST_CONFIG.cache_tolerance
        self._is_predictable &= cached_work / tolerance <= estimate.replicate_work <= cached_work * tolerance
        self._measurement_count += 1
        return estimate
