"""The minimum of each of several constants, which may be far below their joint scale."""

import math
from typing import NamedTuple

from lemmacheck.domains.point import Point
from lemmacheck.engine.constants.config import CONSTANT_CONFIG
from lemmacheck.engine.constants.estimate import ConstantEstimate
from lemmacheck.engine.constants.limit_directions import list_limits
from lemmacheck.engine.constants.single_constant import isolate_constant, release_point
from lemmacheck.engine.constants.sweep import SweepResult, find_hidden_growth
from lemmacheck.engine.constants.sweep_grid import SweepRequest
from lemmacheck.engine.constants.worst_case import find_worst_case
from lemmacheck.engine.search_tasks import Design
from lemmacheck.evaluation.evaluator import ClaimEvaluator


class HiddenGrowth(NamedTuple):
    """The growth of the constant `name` while the others are at `pins`."""

    name: str
    pins: dict[str, float]
    sweep: SweepResult


def minimize_each_constant(
    evaluator: ClaimEvaluator, pins: dict[str, float], joint: ConstantEstimate, design: Design
) -> dict[str, ConstantEstimate]:
    """Minimize the constants in turn, from the sufficient `pins`, and return those that fall well below `joint`.

    Each keeps its new value while the later ones are minimized, so that all values hold together.
    """
    config, space, minima = CONSTANT_CONFIG, evaluator.space, {}
    points, is_random = [release_point(space, point) for point in design.points], evaluator.claim.takes_rng
    max_scale = config.tightening_fraction * joint.low
    for name, constant in space.constants.items():
        isolated = isolate_constant(evaluator, name, pins)
        # The joint worst point, which comes first, often rules out a constant without any search.
        estimate = find_worst_case(isolated, Design(points[:1], is_exhaustive=True)).estimate
        if estimate is None or estimate.low < max_scale:
            is_searched = not design.is_exhaustive and not (is_random and evaluator.claim.cost)
            estimate = find_worst_case(isolated, Design(points, is_exhaustive=not is_searched)).estimate
        # A random claim may need a scale of 0 only because no point that needs more could be resolved.
        if estimate and estimate.is_resolved() and estimate.high < max_scale and (estimate.scale or not is_random):
            minima[name] = estimate
            headroom = config.sampled_headroom if is_random else config.exact_headroom
            pins = pins | {name: constant.get_value(max(headroom * estimate.high, math.exp(config.log_scale_range[0])))}
    return minima


def sweep_single_constant(
    evaluator: ClaimEvaluator, name: str, joint: ConstantEstimate, worst: ConstantEstimate
) -> HiddenGrowth | None:
    """Return growth of the constant `name`, from its `worst` point, that the `joint` scale of all constants hides."""
    # The others get headroom, since a value just below its supremum would make this constant grow.
    pins = evaluator.space.get_constant_pins(CONSTANT_CONFIG.fixed_constant_headroom * joint.scale)
    isolated = isolate_constant(evaluator, name, pins)
    worst = worst._replace(point=Point(worst.point.coordinates))
    for index, limit in enumerate(list_limits(isolated, worst)):
        if sweep := find_hidden_growth(isolated, SweepRequest(limit, worst, [], ("alone", name, index))):
            return HiddenGrowth(name, pins, sweep)
    return None
