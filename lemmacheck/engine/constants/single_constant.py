"""One constant of a claim, with the others fixed."""

from collections.abc import Mapping
from dataclasses import replace

from lemmacheck.domains.base import Fixed
from lemmacheck.domains.point import Point
from lemmacheck.domains.space import Space
from lemmacheck.engine.constants.held_parameters import get_held_names
from lemmacheck.evaluation.evaluator import ClaimEvaluator


def isolate_constant(evaluator: ClaimEvaluator, name: str, pins: Mapping[str, float]) -> ClaimEvaluator:
    """Return an evaluator whose only constant is `name`. The others have their values in `pins`."""
    space, claim = evaluator.space, evaluator.claim
    domains = {other: Fixed(pins[other], domain) for other, domain in space.constants.items() if other != name}
    # A fixed value suffices only where the parameters that it depends on stay fixed too.
    constant = replace(space.constants[name], depends_on=tuple(get_held_names(space)))
    isolated = replace(claim, domains={**claim.domains, **domains, name: constant})
    return ClaimEvaluator(isolated, replace(evaluator.profile, constants=(name,)))


def release_point(space: Space, point: Point) -> Point:
    """Return `point` without pins for the constants of `space`, which would override fixed values."""
    return Point(point.coordinates, {name: value for name, value in point.pins.items() if name not in space.constants})
