"""The verification of one point of a deterministic or random pointwise claim."""

import math
from dataclasses import replace

import numpy as np

from lemmacheck.domains.base import Values
from lemmacheck.domains.point import Point
from lemmacheck.domains.serialization import serialize_point, serialize_values
from lemmacheck.evaluation.comparison import Comparison
from lemmacheck.evaluation.evaluator import Call, ClaimEvaluator
from lemmacheck.evaluation.evidence import Evidence, VerificationRequest
from lemmacheck.evaluation.scoring import RELATIVE_FLOOR, estimate_ratio
from lemmacheck.evaluation.undefined_points import classify_errors, list_approaching_values
from lemmacheck.intervals.arithmetic import Interval
from lemmacheck.pointwise.config import POINTWISE_CONFIG
from lemmacheck.pointwise.rounding_error import check_rounding_error, compute_float_score
from lemmacheck.random_streams import StreamKey
from lemmacheck.result import Estimate, Guarantee, PointResult, Replay, Status
from lemmacheck.scores import Score, ScoreStatus


def _get_status(comparison: Comparison, tolerance: float) -> Status:
    if comparison.score.is_violation:
        return Status.VIOLATED
    if comparison.score.status is ScoreStatus.TRIVIAL:
        return Status.TRIVIAL
    if uncertainty := comparison.uncertainty:
        if uncertainty.max_excess < 0:
            return Status.CONFIRMED
        return Status.WITHIN_TOLERANCE if uncertainty.max_excess <= tolerance else Status.UNRESOLVED
    magnitude = max(abs(comparison.small) + abs(comparison.large), comparison.scale)
    has_slack = comparison.large - comparison.small > RELATIVE_FLOOR * magnitude
    return Status.CONFIRMED if has_slack else Status.WITHIN_TOLERANCE


def verify_call(evaluator: ClaimEvaluator, point: Point, call: Call, alpha: float) -> Evidence | None:
    """Return the evidence at `point` from `call`, checked for rounding error, or None if a premise is false.

    A `between` that misses with probability above `alpha` makes the guarantee asymptotic.
    """
    parameters, is_random = serialize_values(call.values), evaluator.claim.takes_rng
    try:
        finding = check_rounding_error(evaluator, call)
    except OverflowError as error:
        return Evidence.from_error(point, parameters, error)
    if finding is None:
        return None
    comparison = finding.comparison
    small, large = Interval(comparison.small, comparison.small), Interval(comparison.large, comparison.large)
    guarantee = Guarantee.CERTIFIED if finding.is_certified else Guarantee.NUMERIC
    if uncertainty := comparison.uncertainty:
        small, large = small._replace(high=uncertainty.small_high), large._replace(low=uncertainty.large_low)
        if is_random or uncertainty.miss:
            is_covered = uncertainty.miss is not None and uncertainty.miss <= alpha
            guarantee = Guarantee.FINITE_SAMPLE if is_covered else Guarantee.ASYMPTOTIC
    midpoints = [np.mean([bound for bound in side if math.isfinite(bound)] or side) for side in (small, large)]
    sides = [Estimate.of(midpoint, *side) for midpoint, side in zip(midpoints, (small, large), strict=True)]
    sides = [Estimate(None, None, None)] * 2 if comparison.is_scaled else sides
    left, right = sides if comparison.is_small_left else sides[::-1]
    status = _get_status(comparison, evaluator.budget.tolerance)
    sample_count = call.size if is_random else 0
    result = PointResult(
        parameters=parameters,
        status=status,
        guarantee=guarantee,
        left=left,
        operator=finding.symbol,
        right=right,
        ratio=estimate_ratio(midpoints[0], midpoints[1], small, large),
        samples=sample_count,
        component=comparison.entry_index,
        note="the interval of between() is too wide to decide" if status is Status.UNRESOLVED else finding.note,
        replay=Replay(serialize_point(point), call.stream, alpha, sample_count),
    )
    relative_width = (small.high - small.low + large.high - large.low) / abs(midpoints[1] or math.nan)
    detectable = max(2 * RELATIVE_FLOOR, float(relative_width)) if math.isfinite(relative_width) else None
    return Evidence(point, result, comparison.score, detectable)


def create_call(evaluator: ClaimEvaluator, values: Values, stream: StreamKey, work: float) -> Call:
    """Return a call at the parameter `values` on `stream`, with as many replicates as `work` covers in one batch."""
    if not evaluator.claim.takes_size:
        return Call(values, stream)
    cost_model = evaluator.cost_model
    return Call(values, stream, cost_model.compute_batch_size(cost_model.estimate_cost(values), work))


def verify_point(evaluator: ClaimEvaluator, request: VerificationRequest) -> tuple[Evidence | None, int]:
    """Return the evidence for `request`, or None if a premise is false, and the number of replicates drawn."""
    values = evaluator.space.decode_point(request.point)
    if values is None:
        return None, 0
    if evaluator.claim.takes_rng:
        evidence, sample_count = _verify_worst_batch(evaluator, request, values)
    else:
        evidence, sample_count = verify_call(evaluator, request.point, Call(values), request.alpha), 0
    if evidence is not None and evidence.result.status is Status.UNDEFINED and not evaluator.claim.takes_rng:
        evidence = _find_violation_around(evaluator, request, values) or evidence
    return evidence and replace(evidence, role=request.role), sample_count


def _find_violation_around(evaluator: ClaimEvaluator, request: VerificationRequest, values: Values) -> Evidence | None:
    """Return a violation at a point that approaches the parameter `values`, where the formula is undefined."""
    for nearby in list_approaching_values(evaluator, values):
        point = request.point.with_pins({name: value for name, value in nearby.items() if value is not values[name]})
        evidence = verify_call(evaluator, point, Call(nearby), request.alpha)
        if evidence is not None and evidence.is_violation:
            return evidence
    return None


def _verify_worst_batch(
    evaluator: ClaimEvaluator, request: VerificationRequest, values: Values
) -> tuple[Evidence | None, int]:
    point, _, stream, alpha = request
    fraction, min_sample_count = POINTWISE_CONFIG.budget_fraction, evaluator.claim.min_samples
    work = fraction * evaluator.budget.work_budget
    try:
        with classify_errors(evaluator, Call(values, stream, evaluator.cost_model.min_batch_size)):
            call = create_call(evaluator, values, stream, work)
            replicate_work = evaluator.cost_model.estimate_cost(values).replicate_work
    except OverflowError as error:
        return Evidence.from_error(point, serialize_values(values), error), 0
    requested_count = max(min_sample_count, min(fraction * evaluator.budget.sample_budget, work / replicate_work))
    if requested_count <= call.size:
        return verify_call(evaluator, point, call, alpha), call.size
    worst_call, worst_score, sample_count = call, Score.from_status(ScoreStatus.EXCLUDED), 0
    while sample_count < requested_count and not worst_score.is_violation:
        score, comparison = compute_float_score(evaluator, call)
        if score > worst_score:
            worst_call, worst_score = call, score
        sample_count += call.size
        if comparison and comparison.uncertainty and sample_count >= min_sample_count:
            break  # each further interval would need a part of alpha
        call = call._replace(stream=(*stream, sample_count))
    return verify_call(evaluator, point, worst_call, alpha / math.ceil(sample_count / call.size)), sample_count
