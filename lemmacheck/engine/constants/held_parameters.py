"""The parameters that a constant may depend on, which a sweep holds fixed."""

import math
from typing import Any

from lemmacheck.domains.base import Values
from lemmacheck.domains.ranges import Range
from lemmacheck.domains.space import Space
from lemmacheck.engine.constants.config import GROWTH_CONFIG


def get_held_names(space: Space) -> list[str]:
    """Return the free parameters of `space` that a constant may depend on, in topological order."""
    names = {name for constant in space.constants.values() for name in constant.depends_on}
    return [name for name in space.domains if name in names]


def has_held_range(space: Space) -> bool:
    """Return whether a constant may depend on a number, so that its supremum may be infinite."""
    return any(isinstance(space.domains[name], Range) for name in get_held_names(space))


def _move_from_limits(domain: Range, value: Any, values: Values, margin: float) -> Any:
    low, high = domain.get_bounds(values)
    origin = min(max(0.0, low), high)
    if domain.is_discrete:
        return min(max(value, math.ceil(origin - 1 / margin)), math.floor(origin + 1 / margin))
    gap = margin * (high - low if high - low < math.inf else 1.0)
    minimum = origin - 1 / margin if low == -math.inf else low + gap
    return min(max(value, minimum), origin + 1 / margin if high == math.inf else high - gap)


def get_held_pins(space: Space, values: Values, margin: float) -> dict[str, Any]:
    """Return pins for the held numbers in `values`, at a relative `margin` from each bound and within 1 / `margin`.

    Near a limit of its domain, a held parameter may postpone convergence beyond the end of any sweep. A `margin` of 0
    keeps a value that is at a bound, and moves the others by the default margin.
    """
    pins: dict[str, Any] = {}
    for name in get_held_names(space):
        if isinstance(domain := space.domains[name], Range):
            is_kept = domain.sizes or domain.dependencies or (not margin and values[name] in domain.get_bounds({}))
            gap = margin or GROWTH_CONFIG.held_margins[0]
            pins[name] = values[name] if is_kept else _move_from_limits(domain, values[name], values, gap)
    return pins


def has_extreme_held_value(space: Space, values: Values) -> bool:
    """Return whether a held parameter is close to an open limit, where the constant may exceed every float."""
    pins = get_held_pins(space, values, GROWTH_CONFIG.held_margins[0])
    return any(pins[name] != values[name] for name in space.open_range_names if name in pins)
