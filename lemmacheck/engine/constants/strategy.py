"""The strategy for a claim with unnamed constants: find the worst point, sweep, and verify at the resulting scale."""

import math
from itertools import pairwise
from operator import attrgetter

from msgspec.structs import replace

from lemmacheck.domains.point import Point
from lemmacheck.engine.claim_evidence import ClaimEvidence
from lemmacheck.engine.constants.config import CONSTANT_CONFIG
from lemmacheck.engine.constants.estimate import ConstantEstimate, get_finite_pins
from lemmacheck.engine.constants.exact_solver import ExactSolver
from lemmacheck.engine.constants.held_parameters import has_held_range
from lemmacheck.engine.constants.limit_directions import list_limits
from lemmacheck.engine.constants.minimum_constant import create_solver
from lemmacheck.engine.constants.sample_cache import Measurement
from lemmacheck.engine.constants.single_constant import isolate_constant
from lemmacheck.engine.constants.sweep import SweepResult, run_sweep
from lemmacheck.engine.constants.sweep_grid import SweepRequest
from lemmacheck.engine.constants.tightening import minimize_each_constant, sweep_single_constant
from lemmacheck.engine.constants.wording import describe_joint_values, describe_tested_parameters
from lemmacheck.engine.constants.worst_case import find_worst_case, select_constant_design
from lemmacheck.engine.premises.equalities import is_tolerance_artifact
from lemmacheck.engine.search_tasks import Design, satisfies_premises, select_design_points
from lemmacheck.evaluation.evaluator import ClaimEvaluator
from lemmacheck.evaluation.evidence import Evidence, PointRole, VerificationRequest
from lemmacheck.evaluation.profile import ClaimKind, ClaimProfile
from lemmacheck.evaluation.tasks import map_plans, map_tasks, run_task
from lemmacheck.plan import Plan
from lemmacheck.pointwise import verification
from lemmacheck.pointwise.certification import exceeds_floats
from lemmacheck.random_streams import create_generator
from lemmacheck.result import Estimate, Growth, Status, Trend
from lemmacheck.sampling import sequential_test
from lemmacheck.search.initial_design import create_design


def _verify_points(
    profile: ClaimProfile, points: list[Point], role: PointRole, alpha: float
) -> Plan[list[Evidence | None]]:
    requests = [
        VerificationRequest.from_indices(profile, point, role, index, alpha=alpha / len(points))
        for index, point in enumerate(points)
    ]
    if profile.kind is ClaimKind.SAMPLED:
        return (yield from map_plans(profile, sequential_test.verify_point, requests))
    results = yield from map_tasks(profile, verification.verify_point, [(request,) for request in requests])
    return [evidence for evidence, _ in results]


def _remeasure_scale(evaluator: ClaimEvaluator, worst: ConstantEstimate, attempt_index: int) -> ConstantEstimate:
    """Measure the sampled scale of `worst` again, on samples that are independent of its selection."""
    config, stream = CONSTANT_CONFIG, evaluator.profile.derive_stream("level", "final", attempt_index)
    measurement = Measurement(stream, config.final_fraction, config.min_final_samples, is_approximate=False)
    estimate = create_solver(evaluator).find_minimum(worst.point, worst.log_scale if worst.scale else 0.0, measurement)
    return estimate if estimate and estimate.scale < math.inf else worst


def _remeasure_maximum(
    evaluator: ClaimEvaluator, worst: ConstantEstimate, others: list[ConstantEstimate], attempt_index: int
) -> ConstantEstimate:
    """Like `_remeasure_scale`, but go on to the largest `others` while fresh samples show a much smaller scale.

    A scale that a premise sets falls to 0 if one chance event made the point appear violated.
    """
    best, previous = _remeasure_scale(evaluator, worst, attempt_index), worst
    for estimate in sorted(others, key=attrgetter("log_low"), reverse=True):
        is_distinct = estimate.low < CONSTANT_CONFIG.remeasure_step * previous.low
        if is_distinct and estimate.is_resolved() and estimate.low > 2 * best.scale:
            best = max(best, _remeasure_scale(evaluator, estimate, attempt_index), key=attrgetter("log_scale"))
            previous = estimate
    return best


def _get_sufficient_pins(evaluator: ClaimEvaluator, estimate: ConstantEstimate, headroom: float) -> dict[str, float]:
    """Return pins at the upper bound of `estimate`, and at least at `headroom` times its scale."""
    fallback = estimate.scale * (2 if evaluator.profile.kind is ClaimKind.SAMPLED else 1)
    upper_bound = estimate.high if estimate.high < 2 * estimate.scale else fallback
    return get_finite_pins(evaluator.space, max(upper_bound, headroom * estimate.scale))


def _is_within_cost_limit(evaluator: ClaimEvaluator, point: Point) -> bool:
    return evaluator.cost_model.get_point_cost(point) <= CONSTANT_CONFIG.max_cost_multiple * evaluator.cost_model.limit


def _double_sizes_until_admissible(evaluator: ClaimEvaluator, point: Point) -> Point | None:
    """Double the unbounded integers of `point` until it satisfies the premises; None if that costs too much."""
    space = evaluator.space
    names = [name for name in space.open_range_names if space.domains[name].is_discrete]
    for _ in range(CONSTANT_CONFIG.max_size_doubling_count):
        values = space.decode_point(point)
        if values is None or not _is_within_cost_limit(evaluator, point):
            break
        if satisfies_premises(evaluator, point, math.inf):
            return point
        point = point.with_pins({name: 2 * values[name] for name in names})
    return None


def _find_admissible_points(
    evaluator: ClaimEvaluator, design_points: list[Point], other_points: list[Point], pins: dict[str, float]
) -> list[Point]:
    """Return points that satisfy the premises under `pins`, whose scale may exclude most of the cheap ones."""
    space, count, names = evaluator.space, evaluator.budget.point_count, evaluator.space.open_range_names
    # The last grid points themselves get so few samples that no small probability is resolvable there.
    grid_points = [point for point in other_points if point.pins.keys() & set(names)]
    moved_points = [point.with_coordinates({name: t}) for point in grid_points for name in names for t in (0.5, 1.0)]
    candidates = (point.with_pins(pins) for point in design_points + moved_points)
    points = [
        point
        for point in candidates
        if _is_within_cost_limit(evaluator, point) and satisfies_premises(evaluator, point, math.inf)
    ]
    if len(points) < count // CONSTANT_CONFIG.min_point_divisor:
        rng = create_generator(evaluator.profile.derive_stream("past premises"))
        starts = create_design(space, evaluator.cost_model.clamp_to_cost_limit, pins, rng, count)
        points += filter(None, (_double_sizes_until_admissible(evaluator, point) for point in starts))
    return points


def _get_constant_value(evaluator: ClaimEvaluator, name: str, estimate: ConstantEstimate) -> Estimate:
    get_value = evaluator.space.constants[name].get_value
    return Estimate.of(get_value(estimate.scale), *sorted(map(get_value, (estimate.low, estimate.high))))


def _select_verification_points(
    evaluator: ClaimEvaluator, worst: ConstantEstimate, other_points: list[Point], is_exhaustive: bool
) -> tuple[list[Point], dict[str, Estimate]]:
    """Return the points to verify at a sufficient scale, `worst` first, and the constants to report."""
    is_sampled, config = evaluator.profile.kind is ClaimKind.SAMPLED, CONSTANT_CONFIG
    pins = _get_sufficient_pins(evaluator, worst, config.sampled_headroom if is_sampled else config.exact_headroom)
    # The design is drawn again, since the larger scale may exclude the first one.
    design_points = [] if is_exhaustive else select_design_points(evaluator, pins).points
    if worst.is_set_by_premise and not is_exhaustive:
        design_points = _find_admissible_points(evaluator, design_points, other_points, pins)
    worst_point = worst.point.with_pins(_get_sufficient_pins(evaluator, worst, 1.0))
    points = [worst_point, *(point.with_pins(pins) for point in (*other_points, *design_points))]
    constants = {name: _get_constant_value(evaluator, name, worst) for name in evaluator.space.constants}
    return list({evaluator.space.compute_key(point): point for point in points}.values()), constants


def _retry_unresolved(
    profile: ClaimProfile, items: list[Evidence], worst: ConstantEstimate, alpha: float
) -> Plan[list[Evidence]]:
    """Verify the unresolved `items` again at a larger scale, since any scale shows that a constant exists."""
    unresolved = [item for item in items if item.result.status is Status.UNRESOLVED and not item.result.note]
    if not unresolved:
        return items
    pins = yield from run_task(profile, _get_sufficient_pins, worst, 2 * CONSTANT_CONFIG.sampled_headroom)
    points = [evidence.point.with_pins(pins) for evidence in unresolved]
    retried = yield from _verify_points(profile, points, PointRole.RETRY, alpha)
    return [item for item in items if not any(item is other for other in unresolved)] + list(filter(None, retried))


def _raise_scale(evaluator: ClaimEvaluator, worst: ConstantEstimate, violations: list[Evidence]) -> ConstantEstimate:
    """Return the largest of `worst` and the scales at the top `violations`, on the samples that showed them."""
    solver, config = create_solver(evaluator), CONSTANT_CONFIG
    for evidence in sorted(violations, key=lambda item: item.score, reverse=True)[: config.raise_point_count]:
        assert evidence.result.replay
        measurement, log_start = (
            Measurement(evidence.result.replay.stream, 1.0),
            worst.log_scale if worst.scale else 0.0,
        )
        estimate = solver.find_minimum(evidence.point, log_start, measurement)
        if evaluator.profile.kind is ClaimKind.DETERMINISTIC and not (estimate and estimate.scale > worst.scale):
            # Exact arithmetic found a violation at which floating point cannot locate the root.
            estimate = ExactSolver(evaluator).find_minimum(evidence.point, log_start, measurement)
        is_usable = estimate and (estimate.is_infeasible or estimate.log_scale < config.log_scale_range[1])
        worst = estimate if estimate and is_usable and estimate.scale > worst.scale else worst
    return worst


def _amend_result(evidence: Evidence, **changes: object) -> Evidence:
    return Evidence(evidence.point, replace(evidence.result, **changes), evidence.score)


def _verify_infeasible_point(
    profile: ClaimProfile, claim_evidence: ClaimEvidence, point: Point, alpha: float
) -> Plan[ClaimEvidence]:
    """Verify, on fresh samples, a `point` that was violated even at the largest scale."""
    (evidence,) = yield from _verify_points(profile, [point], PointRole.INFEASIBLE, alpha)
    if evidence and evidence.is_violation and not (yield from run_task(profile, is_tolerance_artifact, evidence)):
        constants = dict.fromkeys(profile.constants, Estimate(None, None, None))
        return ClaimEvidence([_amend_result(evidence, constants=constants)], claim_evidence.statistics)
    note = "no constant seemed to satisfy the relation"
    claim_evidence.add_evidence([evidence and _amend_result(evidence, status=Status.SUSPECT, note=note)])
    return claim_evidence


def _select_growth_witness(
    evaluator: ClaimEvaluator, sweep: SweepResult, name: str | None, pins: dict[str, float]
) -> Point:
    """Return a late point of the growing `sweep` at an early scale: of all constants, or of `name` beside `pins`."""
    final = [estimate for estimate in sweep.estimates[sweep.curve.find_index(2) :] if estimate.scale]
    # A witness that floats can hold is easier to check by hand.
    in_floats = [estimate for estimate in sweep.estimates if estimate.scale and not exceeds_floats(estimate.point.pins)]
    candidates = [
        items for items in (in_floats, final) if items and items[-1].log_low > items[0].log_high + math.log(2)
    ]
    estimates = candidates[0] if candidates else final
    smallest = min(estimates, key=lambda estimate: estimate.log_scale)
    if smallest.scale == math.inf:
        smallest = min(filter(lambda item: item.scale, sweep.estimates), key=lambda estimate: estimate.log_scale)
    isolated = evaluator if name is None else isolate_constant(evaluator, name, pins)
    return estimates[-1].point.with_pins(pins | _get_sufficient_pins(isolated, smallest, 1.0))


def _verify_growth_witness(
    profile: ClaimProfile, claim_evidence: ClaimEvidence, point: Point, alpha: float
) -> Plan[ClaimEvidence]:
    (witness,) = yield from _verify_points(profile, [point], PointRole.SWEEP_LIMIT, alpha)
    claim_evidence.worst, claim_evidence.verified, claim_evidence.constants = witness, [], {}
    claim_evidence.statistics.record_status(Status.VIOLATED, witness is not None and witness.is_violation)
    return claim_evidence


def _run_sweeps(
    profile: ClaimProfile, claim_evidence: ClaimEvidence, worst: ConstantEstimate, fallback_points: list[Point]
) -> Plan[list[SweepResult]]:
    worst = worst._replace(point=Point(worst.point.coordinates)) if exceeds_floats(worst.point.pins) else worst
    limits = yield from run_task(profile, list_limits, worst)
    tasks = [(SweepRequest(limit, worst, fallback_points, ("walk", index)),) for index, limit in enumerate(limits)]
    sweeps = yield from map_tasks(profile, run_sweep, tasks)
    claim_evidence.growth = [sweep.growth for sweep in sweeps if sweep.is_reported]
    for growth in claim_evidence.growth:
        for value in growth.positions:
            claim_evidence.statistics.record_values({growth.parameter: value})
    return sweeps


def _select_worst_estimate(worst: ConstantEstimate, sweeps: list[SweepResult]) -> ConstantEstimate:
    """Return the largest of `worst` and the estimates of `sweeps`. A point beyond floats must be clearly larger."""
    config = CONSTANT_CONFIG
    estimates = [
        estimate
        for sweep in sweeps
        for estimate in sweep.estimates
        if estimate.is_resolved() and estimate.log_high < config.log_scale_range[1]
    ]
    return max(
        [worst, *estimates],
        key=lambda item: item.log_low - exceeds_floats(item.point.pins) * math.log(config.exact_headroom) / 2,
    )


def _select_sweep_points(sweeps: list[SweepResult]) -> list[Point]:
    """Return the last grid point in floats of each of `sweeps`, and the first after those that a premise sets."""
    points = []
    for sweep in filter(attrgetter("is_reported"), sweeps):
        estimates = [estimate for estimate in sweep.estimates if not exceeds_floats(estimate.point.pins)]
        points += [estimate.point for estimate in estimates[-1:]]
        points += [b.point for a, b in pairwise(estimates) if a.is_set_by_premise and not b.is_set_by_premise][-1:]
    return points


def _remove_unbounded_dependencies(evaluator: ClaimEvaluator, violations: list[Evidence]) -> list[Evidence]:
    """Return `violations` without those whose constant exceeds every float, as one that depends on a parameter may."""
    if not has_held_range(evaluator.space) or evaluator.profile.kind is not ClaimKind.DETERMINISTIC:
        return violations
    solver, log_start = ExactSolver(evaluator), CONSTANT_CONFIG.log_scale_range[1]

    def is_beyond_floats(evidence: Evidence) -> bool:
        values = solver.decode_point(evidence.point) or {}
        is_violated = solver.compute_excess(values, log_start) > 0
        return is_violated and solver.is_violation_independent_of_scale(values) is False

    return [evidence for evidence in violations if not is_beyond_floats(evidence)]


def _has_held_range(evaluator: ClaimEvaluator) -> bool:
    return has_held_range(evaluator.space)


def _describe_coverage(evaluator: ClaimEvaluator, sweeps: list[SweepResult]) -> str:
    return describe_tested_parameters(
        evaluator.space, [(item.growth, item.curve, item.texts) for item in sweeps if item.is_reported]
    )


def _tighten_constants(
    evaluator: ClaimEvaluator, worst: ConstantEstimate, design: Design
) -> tuple[dict[str, ConstantEstimate], dict[str, Estimate], str]:
    """Return the estimates of the constants that alone need less than `worst`, their values, and a remark on them."""
    minima = minimize_each_constant(evaluator, _get_sufficient_pins(evaluator, worst, 1.0), worst, design)
    values = {name: _get_constant_value(evaluator, name, estimate) for name, estimate in minima.items()}
    return minima, values, describe_joint_values(worst.scale, minima)


def _examine_each_constant(
    profile: ClaimProfile, claim_evidence: ClaimEvidence, worst: ConstantEstimate, design: Design, alpha: float
) -> Plan[ClaimEvidence]:
    """Minimize each constant below the joint scale of `worst`, and sweep those whose growth that scale would hide."""
    minima, values, remark = yield from run_task(profile, _tighten_constants, worst, design)
    tasks = [(name, worst, estimate) for name, estimate in minima.items()]
    for name, pins, sweep in filter(None, (yield from map_tasks(profile, sweep_single_constant, tasks))):
        claim_evidence.growth.insert(0, sweep.growth)
        claim_evidence.remarks = [f"The other constants were fixed at a scale of {max(pins.values()):.3g}."]
        point = yield from run_task(profile, _select_growth_witness, sweep, name, pins)
        return (yield from _verify_growth_witness(profile, claim_evidence, point, alpha))
    claim_evidence.constants |= values
    claim_evidence.remarks.append(remark)
    return claim_evidence


def gather_constant_evidence(profile: ClaimProfile, alpha: float) -> Plan[ClaimEvidence]:
    """Only an infeasible point can be reported as violated, and at most one is verified, so it gets all of `alpha`."""
    design = yield from run_task(profile, select_constant_design)
    worst, other_points, statistics, is_diverging = yield from run_task(profile, find_worst_case, design)
    claim_evidence = ClaimEvidence(statistics=statistics)
    if worst is None:
        return claim_evidence
    other_points = design.points if design.is_exhaustive else other_points
    swept_scale, sweeps, points = -math.inf, list[SweepResult](), list[Point]()
    contradicting: list[Evidence] = []
    for attempt_index in range(CONSTANT_CONFIG.max_attempt_count):
        if worst.is_infeasible:
            return (yield from _verify_infeasible_point(profile, claim_evidence, worst.point, alpha))
        if worst.scale > 2 * swept_scale and (worst.is_resolved() or not attempt_index):
            fallback_points = design.points[1 : 1 + CONSTANT_CONFIG.retained_point_count]
            sweeps = yield from _run_sweeps(profile, claim_evidence, worst, fallback_points)
            for sweep in sweeps:
                if sweep.growth.trend is Trend.GROWS:
                    point = yield from run_task(profile, _select_growth_witness, sweep, None, {})
                    return (yield from _verify_growth_witness(profile, claim_evidence, point, alpha))
            for estimate in filter(None, (sweep.infeasible for sweep in sweeps)):
                return (yield from _verify_infeasible_point(profile, claim_evidence, estimate.point, alpha))
            if not design.is_exhaustive:
                other_points = [worst.point, *other_points, *_select_sweep_points(sweeps)]
            worst = _select_worst_estimate(worst, sweeps)
            swept_scale = worst.scale

        # Every point is verified at the current scale. A violation only shows that the scale must increase.
        if profile.kind is ClaimKind.SAMPLED:
            estimates = [estimate for sweep in sweeps for estimate in sweep.estimates]
            worst = yield from run_task(profile, _remeasure_maximum, worst, estimates, attempt_index)
        points, claim_evidence.constants = yield from run_task(
            profile, _select_verification_points, worst, other_points, design.is_exhaustive
        )
        results = yield from _verify_points(profile, points, PointRole.ORDINARY, alpha)
        first = results[0]
        claim_evidence.worst = first if first and first.score.is_informative and not first.is_violation else None
        items = yield from _retry_unresolved(profile, list(filter(None, results)), worst, alpha)
        claim_evidence.verified = [evidence for evidence in items if not evidence.is_violation]
        contradicting = [evidence for evidence in items if evidence.result.status in (Status.VIOLATED, Status.SUSPECT)]
        if contradicting:
            contradicting = yield from run_task(profile, _remove_unbounded_dependencies, contradicting)
        if not contradicting:
            break
        other_points = [worst.point, *other_points]
        worst = yield from run_task(profile, _raise_scale, worst, contradicting)
    claim_evidence.add_evidence(
        _amend_result(evidence, status=Status.SUSPECT, note="the minimum constant kept increasing")
        for evidence in contradicting
        if evidence.is_violation
    )
    # If nothing was verified, the scale excludes every point within the cost limit.
    claim_evidence.statistics.record_status(Status.BEYOND_REACH, not claim_evidence.verified)
    has_outgrown_sweeps = worst.scale > CONSTANT_CONFIG.divergence_factor * swept_scale > 0
    if (has_outgrown_sweeps or (is_diverging and not claim_evidence.growth)) and not (
        yield from run_task(profile, _has_held_range)
    ):
        description = "the minimum constant was still increasing steeply when the search ended"
        claim_evidence.growth.append(Growth("", "", Trend.UNCLEAR, description, (), ()))
    claim_evidence.remarks += filter(None, [(yield from run_task(profile, _describe_coverage, sweeps))])
    if len(profile.constants) > 1 and not contradicting and worst.is_resolved() and worst.scale:
        verified_design = Design(points, design.is_exhaustive)
        return (yield from _examine_each_constant(profile, claim_evidence, worst, verified_design, alpha))
    return claim_evidence
