"""The strategy for a pointwise claim without unnamed constants: verify a design, search, and shrink.

A deterministic claim also has its integers enumerated. If nothing is found, the open ranges are extended.
"""

from collections import Counter
from typing import NamedTuple

from lemmacheck.domains.base import Values
from lemmacheck.domains.point import Point
from lemmacheck.engine.claim_evidence import ClaimEvidence
from lemmacheck.engine.config import STRATEGY_CONFIG
from lemmacheck.engine.coverage.strategy import extend_ranges
from lemmacheck.engine.enumeration import EnumerationSchedule, run_enumeration, schedule_enumeration
from lemmacheck.engine.extreme_strategy import search_extreme_draws
from lemmacheck.engine.premises.equalities import is_tolerance_artifact
from lemmacheck.engine.search_tasks import SearchRequest, compute_search_budget, run_search, select_design_points
from lemmacheck.engine.strict_equality import find_exact_equality
from lemmacheck.evaluation.cost_model import COST_CONFIG
from lemmacheck.evaluation.evaluator import Call, ClaimEvaluator
from lemmacheck.evaluation.evidence import Evidence, PointRole, VerificationRequest
from lemmacheck.evaluation.profile import ClaimKind, ClaimProfile
from lemmacheck.evaluation.tasks import map_tasks, run_task
from lemmacheck.plan import Plan
from lemmacheck.pointwise.certification import exceeds_floats
from lemmacheck.pointwise.rounding_error import compute_float_score
from lemmacheck.pointwise.verification import verify_call, verify_point
from lemmacheck.result import Guarantee, Status
from lemmacheck.sampling.extreme_draws import ExtremeEvaluator
from lemmacheck.scores import compute_boundary_distance
from lemmacheck.search.config import SEARCH_CONFIG
from lemmacheck.search.initial_design import select_generic_points
from lemmacheck.search.lattice import list_lattice_names
from lemmacheck.search.objective import Candidate
from lemmacheck.search.shapes import create_widest_layout
from lemmacheck.search.shrinking import shrink_point


class _Schedule(NamedTuple):
    """The design points and the search rounds of one claim."""

    points: list[Point]
    points_per_task: int
    rounds: tuple[tuple[float, ...], ...]
    has_arrays: bool
    is_cheap: bool  # whether a call costs no more than the engine's own work on it
    is_exhaustive: bool  # whether `points` is the whole space
    enumeration: EnumerationSchedule | None  # of a deterministic claim whose parameters are all discrete

    @property
    def is_enumeration_complete(self) -> bool:
        """Whether the enumeration covers the domain, and so replaces the search."""
        return self.enumeration is not None and self.enumeration.is_complete

    def has_converged(self, previous_score: float | None, score: float | None) -> bool:
        """Return whether a round that took the best score from `previous_score` to `score` should be the last.

        It never is if some arrays make the sides equal: every run converges there, which can hide a narrow violation.
        """
        if previous_score is None or score is None:
            return False
        min_gain = STRATEGY_CONFIG.min_round_gain * compute_boundary_distance(previous_score)
        if score > previous_score + min_gain + SEARCH_CONFIG.score_resolution:
            return False
        has_slack = bool(compute_boundary_distance(score) > SEARCH_CONFIG.near_equality)
        return has_slack if self.has_arrays else not self.is_cheap


def _create_schedule(evaluator: ClaimEvaluator) -> _Schedule:
    config, profile = STRATEGY_CONFIG, evaluator.profile
    points, is_exhaustive = select_design_points(evaluator, {})
    max_cost = max(map(evaluator.cost_model.get_point_cost, points), default=0.0) / COST_CONFIG.call_work
    is_random, is_cheap, rounds = profile.kind is ClaimKind.RANDOM_POINTWISE, max_cost < 1, config.rounds
    call_count = compute_search_budget(evaluator, {}) / (1 + max_cost * config.split_cost_weight)
    enumeration = None
    if not is_exhaustive and not is_random and len(list_lattice_names(evaluator.space)) == len(evaluator.space.domains):
        enumeration = schedule_enumeration(evaluator, Point({}), evaluator.budget.enumeration_budget)
    if is_exhaustive or (enumeration and enumeration.is_complete):
        rounds = ()
    elif is_random or profile.is_enumerable or call_count < config.min_split_call_count:
        rounds = ((1.0,),)
    elif (
        create_widest_layout(evaluator.space, {}).max_rank > 2 and is_cheap and evaluator.budget.has_extra_matrix_rounds
    ):
        rounds += config.matrix_rounds
    return _Schedule(
        points,
        config.points_per_task[is_random],
        rounds,
        evaluator.space.has_arrays,
        is_cheap,
        is_exhaustive,
        enumeration,
    )


def _verify_group(
    evaluator: ClaimEvaluator, points: list[Point], role: PointRole, group_index: int, alpha: float
) -> tuple[list[Evidence | None], int]:
    """Return the evidence at each of `points`, and the number of replicates drawn."""
    results = [
        verify_point(
            evaluator, VerificationRequest.from_indices(evaluator.profile, point, role, group_index, index, alpha=alpha)
        )
        for index, point in enumerate(points)
    ]
    items = [None if item and is_tolerance_artifact(evaluator, item) else item for item, _ in results]
    return items, sum(sample_count for _, sample_count in results)


class _ViolationOracle:
    """Verifies simplifications of `violation` on its random stream, and keeps the latest one that is violated."""

    def __init__(self, evaluator: ClaimEvaluator, violation: Evidence) -> None:
        assert violation.result.replay
        self.violation = violation
        self._evaluator, self._replay = evaluator, violation.result.replay
        self._budget = evaluator.budget.evaluation_budget * STRATEGY_CONFIG.shrink_budget_multiple
        values = evaluator.space.decode_point(violation.point) or {}
        self._requires_exact_arithmetic = not evaluator.claim.takes_rng and (
            exceeds_floats(values) or not compute_float_score(evaluator, Call(values))[0].is_violation
        )
        self._call_cost = STRATEGY_CONFIG.verification_cost if self._requires_exact_arithmetic else 1

    @property
    def has_budget(self) -> bool:
        return self._budget > 0

    def is_violation(self, point: Point, values: Values) -> bool:
        evaluator, call = self._evaluator, Call.from_replay(values, self._replay)
        self._budget -= self._call_cost + call.size * evaluator.cost_model.evaluate_rule(values) / COST_CONFIG.call_work
        try:
            is_candidate = self._requires_exact_arithmetic or compute_float_score(evaluator, call)[0].is_violation
            evidence = verify_call(evaluator, point, call, self._replay.alpha) if is_candidate else None
        except ArithmeticError, ValueError:
            return False  # an undefined corner does not invalidate the known violation
        if evidence is None or not evidence.is_violation or is_tolerance_artifact(evaluator, evidence):
            return False
        self.violation = evidence
        self._budget -= STRATEGY_CONFIG.shrink_step_cost
        return True


def _shrink_violation(evaluator: ClaimEvaluator, violation: Evidence) -> Evidence:
    oracle = _ViolationOracle(ExtremeEvaluator(evaluator), violation)
    shrink_point(evaluator.space, violation.point, oracle)
    return oracle.violation


def _search_in_rounds(
    profile: ClaimProfile, schedule: _Schedule, claim_evidence: ClaimEvidence, point_alpha: float
) -> Plan[None]:
    """Add the results of the rounds of `schedule` to `claim_evidence`."""
    config, is_interval_valued = STRATEGY_CONFIG, _is_interval_valued(claim_evidence)
    start_points = claim_evidence.get_best_points(config.start_point_count)
    best_score: float | None = None
    for round_index, budget_fractions in enumerate(schedule.rounds):
        requests = [
            (SearchRequest((round_index, index), fraction, start_points, {}),)
            for index, fraction in enumerate(budget_fractions)
        ]
        best_candidates: list[Candidate] = []
        for candidates, statistics in (yield from map_tasks(profile, run_search, requests)):
            best_candidates += candidates[: config.candidates_per_search]
            if is_interval_valued:  # the search ranked by optimistic bounds, so it decided no point
                statistics.status_counts.clear()
                statistics.ranges.clear()
            claim_evidence.statistics.merge(statistics)
        best_candidates.sort(key=lambda candidate: -candidate.score)
        start_points = [candidate.point for candidate in best_candidates]
        if is_interval_valued:  # the search selects for intervals that miss, so they are drawn again
            selected = start_points[: config.reverified_count]
            items, _ = yield from run_task(
                profile, _verify_group, selected, PointRole.SELECTED, round_index, point_alpha
            )
            claim_evidence.add_evidence(items)
        else:
            claim_evidence.add_evidence(candidate.evidence for candidate in best_candidates)
        previous_score, best_score = best_score, best_candidates[0].score if best_candidates else None
        if claim_evidence.violations or schedule.has_converged(previous_score, best_score):
            break


def _is_interval_valued(claim_evidence: ClaimEvidence) -> bool:
    statistical_guarantees = Guarantee.FINITE_SAMPLE, Guarantee.ASYMPTOTIC
    return any(evidence.result.guarantee in statistical_guarantees for evidence in claim_evidence.verified)


def _schedule_held_enumerations(evaluator: ClaimEvaluator, points: list[Point]) -> list[EnumerationSchedule]:
    """Return an enumeration of the integers for each of `points`, which holds the other parameters."""
    if not evaluator.space.integer_names.intersection(list_lattice_names(evaluator.space)):
        return []
    budget = STRATEGY_CONFIG.held_enumeration_fraction * evaluator.budget.enumeration_budget
    return [schedule_enumeration(evaluator, point, budget) for point in evaluator.space.deduplicate_points(points)]


def _enumerate_integers(profile: ClaimProfile, schedule: _Schedule, claim_evidence: ClaimEvidence) -> Plan[None]:
    """Run the enumeration of `schedule`, or else short ones around the tightest point and a generic one."""
    if schedule.enumeration is None:
        points = claim_evidence.get_best_points(1) + select_generic_points(schedule.points)
        for enumeration in (yield from run_task(profile, _schedule_held_enumerations, points)):
            yield from run_enumeration(profile, enumeration, claim_evidence)
        return
    yield from run_enumeration(profile, schedule.enumeration, claim_evidence)
    if claim_evidence.is_exhaustive:  # then each verified point was also counted as a row
        statistics = claim_evidence.statistics
        statistics.evaluation_count -= len(claim_evidence.verified)
        statistics.status_counts -= Counter(evidence.result.status for evidence in claim_evidence.verified)
    elif not schedule.rounds and not claim_evidence.violations:  # it was to replace the search, but fell short
        yield from _search_in_rounds(profile, schedule._replace(rounds=((1.0,),)), claim_evidence, 0.0)


def gather_pointwise_evidence(profile: ClaimProfile, alpha: float) -> Plan[ClaimEvidence]:
    """Divide `alpha` among the points that may be verified. Only a random `between` uses it."""
    claim_evidence, config = ClaimEvidence(), STRATEGY_CONFIG
    is_deterministic = profile.kind is ClaimKind.DETERMINISTIC
    schedule = yield from run_task(profile, _create_schedule)
    points, step = schedule.points, schedule.points_per_task
    point_alpha = alpha / (len(points) + config.reverified_count * len(schedule.rounds) + 1)
    groups = [
        (points[start : start + step], PointRole.ORDINARY, start, point_alpha) for start in range(0, len(points), step)
    ]
    for items, sample_count in (yield from map_tasks(profile, _verify_group, groups)):
        claim_evidence.add_evidence(items)
        claim_evidence.statistics.sample_count += sample_count
    is_decided = all(evidence.result.status is not Status.BEYOND_REACH for evidence in claim_evidence.verified)
    claim_evidence.is_exhaustive = schedule.is_exhaustive and is_deterministic and is_decided
    yield from _search_in_rounds(profile, schedule, claim_evidence, point_alpha)
    if schedule.is_enumeration_complete:
        yield from _enumerate_integers(profile, schedule, claim_evidence)
    is_strict = any(evidence.result.operator in ("<", ">") for evidence in claim_evidence.verified)
    if is_deterministic and is_strict and not claim_evidence.violations:
        tightest_points = claim_evidence.get_best_points(config.equality_point_count)
        claim_evidence.add_evidence([(yield from run_task(profile, find_exact_equality, tightest_points))])
    if not is_deterministic and not claim_evidence.violations:
        yield from search_extreme_draws(profile, claim_evidence)
    if not claim_evidence.violations and not claim_evidence.is_exhaustive:
        yield from extend_ranges(profile, claim_evidence, point_alpha)  # the part of alpha that no point above used
    if is_deterministic and schedule.rounds and not claim_evidence.violations:  # last, since it takes longest
        yield from _enumerate_integers(profile, schedule, claim_evidence)
    if (violations := claim_evidence.violations) and not _is_interval_valued(claim_evidence):
        # An enumeration has found the simplest violation, which need not be near the worst one.
        start = claim_evidence.simplest or max(violations, key=lambda evidence: evidence.score)
        claim_evidence.simplest = yield from run_task(profile, _shrink_violation, start)
    return claim_evidence
