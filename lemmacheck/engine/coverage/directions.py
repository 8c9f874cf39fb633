"""The unbounded and exclusive bounds of a space, and the points on the way to them."""

import math
from fractions import Fraction
from typing import Any, NamedTuple

from lemmacheck.domains.base import Values
from lemmacheck.domains.exact_numbers import is_infinite, to_saturated_float
from lemmacheck.domains.point import Point
from lemmacheck.domains.ranges import Range
from lemmacheck.domains.space import Space
from lemmacheck.engine.coverage.config import COVERAGE_CONFIG
from lemmacheck.evaluation.evaluator import ClaimEvaluator
from lemmacheck.intervals.bisection import bisect_boundary


class _Geometry(NamedTuple):
    anchor: Any  # the exclusive bound, or the value from which an unbounded distance is measured
    unit: Any  # the distance from an exclusive bound at position 0; None in an unbounded direction


class OpenDirection(NamedTuple):
    """The parameter `name` tends to its lower (`sign` -1) or upper (1) bound, which is infinite or exclusive.

    A position is the decimal logarithm of the distance from the origin, or of the inverse distance to the bound.
    """

    name: str
    sign: int

    def _get_geometry(self, space: Space, values: Values) -> _Geometry:
        domain = space.domains[self.name]
        assert isinstance(domain, Range)
        low, high = domain.get_exact_bounds(values)
        bound = high if self.sign > 0 else low
        if not is_infinite(bound):
            return _Geometry(bound, 1 if is_infinite(low) or is_infinite(high) else Fraction(high) - Fraction(low))
        origin = min(max(0, low), high)
        return _Geometry(self.sign * math.ceil(self.sign * origin), None)

    def is_unbounded(self, space: Space, values: Values) -> bool:
        return self._get_geometry(space, values).unit is None

    def get_position(self, space: Space, point: Point) -> float:
        """Return the position of `point`, or 0 if a domain is empty there."""
        if (values := space.decode_point(point)) is None:
            return 0.0
        value = values.get(self.name, point.pins.get(self.name))
        if value is None:  # the scale of an array is not an argument of the claim
            value = space.decode_scalar(self.name, float(point.coordinates.get(self.name, 0.0)))
        anchor, unit = self._get_geometry(space, values)
        distance = self.sign * (Fraction(value) - Fraction(anchor))
        if unit is not None:
            distance = -unit / distance if distance else Fraction(1)
        return math.log10(max(1.0, to_saturated_float(distance)))

    def move_point(self, space: Space, point: Point, position: float) -> Point | None:
        """Return `point` with the parameter at `position`, or None if a domain is empty at `point`."""
        if (values := space.decode_point(point)) is None:
            return None
        anchor, unit = self._get_geometry(space, values)
        if space.domains[self.name].is_discrete:
            return point.with_pins({self.name: anchor + self.sign * round(10**position)})
        offset = 10**position if unit is None else -to_saturated_float(unit) * 10**-position
        return point.with_pins({self.name: to_saturated_float(anchor) + self.sign * offset})

    def move_point_exactly(self, space: Space, point: Point, position: int, shift: int = 0) -> Point | None:
        """Like `move_point`, in exact arithmetic. An integer is moved further by `shift`.

        Also return None for an exclusive bound that may be rounded, since the exact value could lie beyond it.
        """
        if (values := space.decode_point(point)) is None:
            return None
        anchor, unit = self._get_geometry(space, values)
        if unit is None:
            value = self.sign * (10**position + shift) + (anchor if 2 * abs(anchor) > 10**position else 0)
            return point.with_pins({self.name: value if space.domains[self.name].is_discrete else Fraction(value)})
        if isinstance(anchor, float):
            literal = f"{anchor:.{COVERAGE_CONFIG.max_bound_digits}g}"
            if float(literal) != anchor:
                return None
            anchor = Fraction(literal)
        return point.with_pins({self.name: anchor - self.sign * min(1, unit) * Fraction(1, 10**position)})

    def _limit_cost(self, evaluator: ClaimEvaluator, point: Point, position: float, cost_multiple: float) -> float:
        """Return the last position up to `position` whose cost is at most `cost_multiple` times the limit."""
        cost_model = evaluator.cost_model
        limit = cost_multiple * max(cost_model.limit, cost_model.get_point_cost(point))

        def is_affordable(position: float) -> bool:
            moved = self.move_point(evaluator.space, point, position)
            return moved is not None and cost_model.get_point_cost(moved) <= limit

        if not cost_model.has_rule or is_affordable(position):
            return position
        return bisect_boundary(is_affordable, 0.0, position, step_count=COVERAGE_CONFIG.bisection_step_count)[0]

    def get_explored_position(self, evaluator: ClaimEvaluator, point: Point) -> float:
        """Return the last position that the search can reach from `point`."""
        space, is_signed = evaluator.space, evaluator.space.domains[self.name].is_signed
        unpinned = Point(point.coordinates, {name: value for name, value in point.pins.items() if name != self.name})
        position = max(
            self.get_position(space, unpinned.with_coordinates({self.name: t})) for t in (-1.0 * is_signed, 1.0)
        )
        return self._limit_cost(evaluator, point, position, 1.0)

    def get_extended_position(self, evaluator: ClaimEvaluator, point: Point, explored_position: float) -> float:
        """Return the last position beyond `explored_position` that floats and the size of a call allow at `point`."""
        config = COVERAGE_CONFIG
        position = config.max_position_multiple * explored_position
        anchor, unit = self._get_geometry(evaluator.space, evaluator.space.decode_point(point) or {})
        if unit is None:
            position = min(position, math.log10(evaluator.profile.sweep_limits.get(self.name, 1.0)))
            if self.name in evaluator.profile.step_rates:  # the measured size of a call is its cost
                position = min(
                    position, math.log10(config.max_cost_multiple * evaluator.profile.search_limits[self.name])
                )
        elif anchor:
            position = min(position, math.log10(unit / abs(anchor) / config.min_relative_gap))
        position = self._limit_cost(evaluator, point, position, config.max_cost_multiple)
        return position if position >= explored_position + config.min_extension else explored_position


def list_open_directions(space: Space) -> list[OpenDirection]:
    """Return a direction for each unbounded or exclusive bound of a scalar parameter of `space`."""
    return [
        OpenDirection(name, sign)
        for name, domain in space.domains.items()
        if isinstance(domain, Range) and not domain.sizes
        for sign, bound, is_exclusive in ((-1, domain.low, domain.exclude_min), (1, domain.high, domain.exclude_max))
        if is_exclusive or bound is None or (isinstance(bound, float) and is_infinite(bound))
    ]


def select_joint_directions(directions: list[OpenDirection], space: Space, point: Point) -> list[OpenDirection]:
    """Return one of `directions` per parameter: the upper one if it is unbounded at `point`, and else the first."""
    values, selected = space.decode_point(point) or {}, dict[str, OpenDirection]()
    for direction in directions:
        if direction.name not in selected or direction.is_unbounded(space, values):
            selected[direction.name] = direction
    return list(selected.values())


def move_to_far_corner(evaluator: ClaimEvaluator, point: Point) -> Point | None:
    """Return `point` with each open scalar at the end of its explored range, or None if the design has it."""
    space, moved = evaluator.space, point
    directions = [direction for direction in list_open_directions(space) if direction.name in space.declared]
    directions = select_joint_directions(directions, space, point)
    if not 0 < len(directions) < len(space.domains):
        return None
    for direction in directions:
        moved = direction.move_point(space, moved, direction.get_explored_position(evaluator, moved)) or moved
    return moved
