"""The strategy for a sampled claim without unnamed constants: verify a design, search, and verify again."""

from lemmacheck.domains.point import Point
from lemmacheck.engine.claim_evidence import ClaimEvidence
from lemmacheck.engine.config import STRATEGY_CONFIG
from lemmacheck.engine.coverage.directions import move_to_far_corner
from lemmacheck.engine.coverage.strategy import extend_ranges
from lemmacheck.engine.premises.equalities import is_tolerance_artifact
from lemmacheck.engine.search_tasks import SearchRequest, run_search, select_design_points
from lemmacheck.engine.successive_halving import select_candidates
from lemmacheck.evaluation.evaluator import ClaimEvaluator
from lemmacheck.evaluation.evidence import Evidence, PointRole, VerificationRequest
from lemmacheck.evaluation.profile import ClaimProfile
from lemmacheck.evaluation.tasks import map_plans, map_tasks, run_task
from lemmacheck.plan import Plan
from lemmacheck.result import Status
from lemmacheck.sampling.sequential_test import verify_point
from lemmacheck.sampling.ties import depends_on_ties


def _replace_tie_violations(evaluator: ClaimEvaluator, items: list[Evidence]) -> list[Evidence]:
    """Return `items` without the violations that depend on ties. It stops at the worst violation that does not."""
    items, config = [item for item in items if not is_tolerance_artifact(evaluator, item)], STRATEGY_CONFIG
    works = [evaluator.budget.work_budget / divisor for divisor in config.tie_work_divisors]
    for index in sorted(range(len(items)), key=lambda index: items[index].score, reverse=True):
        evidence = items[index]
        if evidence.is_violation:
            values = evaluator.space.decode_point(evidence.point) or {}
            score, repeat_count = evidence.score.value, config.tie_repeat_count
            if not all(depends_on_ties(evaluator, values, score, work, repeat_count) for work in works):
                break
            note = "rounding decides whether the event occurs"
            items[index] = Evidence.from_failure(
                evidence.point, evidence.result.parameters, note, Status.WITHIN_TOLERANCE
            )
    return items


def _verify_points(profile: ClaimProfile, requests: list[VerificationRequest]) -> Plan[list[Evidence]]:
    items = [evidence for evidence in (yield from map_plans(profile, verify_point, requests)) if evidence]
    if any(evidence.is_violation for evidence in items):
        items = yield from run_task(profile, _replace_tie_violations, items)
    return items


def _search_candidates(profile: ClaimProfile, claim_evidence: ClaimEvidence) -> Plan[tuple[list[Point], list[Point]]]:
    """Return the best design points with the candidates of a broad search on few samples and of narrow ones on more.

    Also return the best candidate of each search that scored it as a violation.
    """
    config = STRATEGY_CONFIG
    points, suspects = claim_evidence.get_best_points(config.design_candidate_count), []
    start_points = points[: config.start_point_count]
    for stage_index, stage in enumerate(config.stages):
        if claim_evidence.violations:  # then the search only looks for a larger violation
            stage = tuple((budget_fraction / 2, work_fraction) for budget_fraction, work_fraction in stage[:1])
        requests = [
            (SearchRequest((stage_index, index), budget_fraction, start_points, {}, work_fraction),)
            for index, (budget_fraction, work_fraction) in enumerate(stage)
        ]
        for candidates, statistics in (yield from map_tasks(profile, run_search, requests)):
            start_points = [candidate.point for candidate in candidates[: config.start_point_count]] + start_points[:1]
            points += [candidate.point for candidate in candidates[: config.search_candidate_count]]
            suspects += [candidate.point for candidate in candidates[:1] if candidate.score > 0]
            claim_evidence.statistics.merge(statistics)
    return points, suspects


def _verify_suspects(
    profile: ClaimProfile, claim_evidence: ClaimEvidence, points: list[Point], alpha: float
) -> Plan[None]:
    """Add to `claim_evidence` a violation at one of `points`, or at the far corner of its tightest point.

    Successive halving can lose a point whose event is rare, and a wrong rate shows most in the far corner.
    """
    corner_tasks = [(point,) for point in claim_evidence.get_best_points(1)]
    points = [*points, *filter(None, (yield from map_tasks(profile, move_to_far_corner, corner_tasks)))]
    verified_keys = {evidence.point.key for evidence in claim_evidence.verified}
    points = list({point.key: point for point in points if point.key not in verified_keys}.values())
    requests = [
        VerificationRequest.from_indices(profile, point, PointRole.ALTERNATE, index, -1, alpha=alpha / len(points))
        for index, point in enumerate(points)
    ]
    claim_evidence.add_evidence(item for item in (yield from _verify_points(profile, requests)) if item.is_violation)


def gather_sampled_evidence(profile: ClaimProfile, alpha: float) -> Plan[ClaimEvidence]:
    """Allocate half of `alpha` to the design points, and half to the candidates and the extended ranges."""
    claim_evidence, config = ClaimEvidence(), STRATEGY_CONFIG
    extra_alpha = config.extra_alpha_fraction * alpha  # for the suspects, and again for the extended ranges
    suspects: list[Point] = []
    points, is_exhaustive = yield from run_task(profile, select_design_points, {})
    if is_exhaustive and len(points) <= config.selected_count:  # then every point gets the larger budget
        selected, roles = points, [PointRole.SELECTED] * len(points)
    else:
        requests = [
            VerificationRequest.from_indices(profile, point, PointRole.ORDINARY, index, alpha=alpha / 2 / len(points))
            for index, point in enumerate(points)
        ]
        is_single_group = is_exhaustive or len(requests) < 2 * config.first_point_count
        first_count = len(requests) if is_single_group else config.first_point_count
        for group in (requests[:first_count], requests[first_count:]):
            if group and not claim_evidence.violations:
                claim_evidence.add_evidence((yield from _verify_points(profile, group)))
        if is_exhaustive:
            candidates = claim_evidence.get_best_points(config.design_candidate_count)
        else:
            candidates, suspects = yield from _search_candidates(profile, claim_evidence)
        count = 1 if claim_evidence.violations else config.selected_count
        selected = yield from run_task(profile, select_candidates, candidates, count)
        roles = [PointRole.ALTERNATE if index and points else PointRole.SELECTED for index in range(len(selected))]
    requests = [
        VerificationRequest.from_indices(
            profile, point, role, index, alpha=(alpha / 2 - 2 * extra_alpha) / len(selected)
        )
        for index, (point, role) in enumerate(zip(selected, roles, strict=True))
    ]
    claim_evidence.add_evidence((yield from _verify_points(profile, requests)))
    if not claim_evidence.violations:
        yield from _verify_suspects(profile, claim_evidence, suspects, extra_alpha)
    if not claim_evidence.violations and not is_exhaustive:
        yield from extend_ranges(profile, claim_evidence, extra_alpha)
    return claim_evidence
