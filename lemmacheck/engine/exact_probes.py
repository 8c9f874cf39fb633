"""The evaluation of a deterministic claim at a point that only exact arithmetic can represent."""

from typing import Any, NamedTuple

from lemmacheck.domains.base import Values
from lemmacheck.domains.point import Point
from lemmacheck.evaluation.evaluator import Call, ClaimEvaluator
from lemmacheck.evaluation.evidence import Evidence
from lemmacheck.pointwise.certification import UnsupportedError, compare_exactly
from lemmacheck.pointwise.verification import verify_call


class Probe(NamedTuple):
    """The sides of `small <= large`, as balls, at `point`, which decodes to `values`."""

    point: Point
    values: Values
    small: Any
    large: Any
    violation: Evidence | None


def probe_point(evaluator: ClaimEvaluator, point: Point) -> Probe | None:
    """Return the probe at `point`, or None if a premise is false. Raise UnsupportedError if it decides nothing."""
    values = evaluator.space.decode_point(point)
    if values is None or (exact := compare_exactly(evaluator, values)) is None:
        return None
    if exact.has_undefined_operation or not (exact.is_violation or exact.is_accurate):
        raise UnsupportedError("the sides are undefined or inaccurate")
    evidence = verify_call(evaluator, point, Call(values), alpha=0.0) if exact.is_violation else None
    if exact.is_violation and not (evidence and evidence.is_violation):
        raise UnsupportedError("the violation is not certified")
    return Probe(point, values, exact.small, exact.large, evidence)
