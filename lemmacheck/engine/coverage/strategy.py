"""The extension of each open range, after the search of a claim without unnamed constants has found no violation."""

from typing import NamedTuple

from lemmacheck.domains.point import Point
from lemmacheck.domains.serialization import format_value
from lemmacheck.engine.claim_evidence import ClaimEvidence
from lemmacheck.engine.coverage.config import COVERAGE_CONFIG
from lemmacheck.engine.coverage.directions import OpenDirection, list_open_directions, select_joint_directions
from lemmacheck.engine.coverage.exact_extension import ExactExtension, has_constant_size
from lemmacheck.engine.coverage.extrapolation import RatioEstimate, SideEstimate, compute_ratios, extrapolate_limit
from lemmacheck.engine.coverage.ratio_profile import estimate_sides
from lemmacheck.engine.premises.equalities import is_tolerance_artifact
from lemmacheck.evaluation.evaluator import ClaimEvaluator
from lemmacheck.evaluation.evidence import Evidence, PointRole, VerificationRequest
from lemmacheck.evaluation.float_errors import is_numerical_error
from lemmacheck.evaluation.profile import ClaimKind, ClaimProfile
from lemmacheck.evaluation.tasks import map_tasks, run_task
from lemmacheck.plan import Plan
from lemmacheck.pointwise import verification
from lemmacheck.result import Status
from lemmacheck.sampling import sequential_test
from lemmacheck.search.initial_design import select_generic_points


class _Path(NamedTuple):
    """A `direction` from `start_point`, whose explored range ends at `explored_position`."""

    direction: OpenDirection
    start_point: Point
    explored_position: float


class _Extension(NamedTuple):
    """A `path` along which the ratio would reach 1, and the `far_points` that are verified up to `position`."""

    path: _Path
    position: float
    far_points: list[Point]
    is_highest: bool  # below a path that has levelled off, a rising one is taken to approach the same limit


def _describe_gap(evaluator: ClaimEvaluator, name: str, point: Point, ratio: float, remedy: str) -> str:
    if name in evaluator.space.declared:
        location = f"{name} = {format_value((evaluator.space.decode_point(point) or {})[name])}"
    else:
        location = f"a scale of {format_value(point.pins[name])} for {name.strip('|')}"
    forecast = "which suggests a violation" if ratio > 1 else "and at that rate it would reach 1"
    return (
        f"The ratio is about {ratio:.2g} and still rising at {location}, the last value tried, {forecast}. "
        f"To decide, {remedy}."
    )


def _would_reach_one(evaluator: ClaimEvaluator, ratios: list[RatioEstimate], error_multiple: float = 0) -> bool:
    limit = extrapolate_limit(ratios, error_multiple)
    return limit is not None and limit > 1 + evaluator.budget.tolerance


def _estimate_profile(
    evaluator: ClaimEvaluator, path: _Path, last_position: float, step: float, label: int, work: float
) -> list[RatioEstimate]:
    """Return the ratios along `path` at positions that end at `last_position`, or none if one is unknown."""
    config, sides = COVERAGE_CONFIG, list[SideEstimate]()
    for index in range(config.profile_point_count):
        point = path.direction.move_point(evaluator.space, path.start_point, last_position - index * step)
        stream = evaluator.profile.derive_stream("coverage", label, index)
        if not (estimate := point and estimate_sides(evaluator, point, stream, work * config.work_decay**index)):
            return []
        sides.insert(0, estimate)
    return compute_ratios(sides)


def _screen_paths(evaluator: ClaimEvaluator, paths: list[_Path]) -> _Extension | None:
    """Return the extension of the highest of `paths` whose ratio may reach 1. All have the same direction."""
    config, profiles = COVERAGE_CONFIG, []
    for path in paths:
        step = path.explored_position / config.profile_point_count
        if ratios := _estimate_profile(evaluator, path, path.explored_position, step, 0, config.screening_work):
            profiles.append((ratios, path))
    profiles.sort(key=lambda item: -item[0][-1].value)
    for rank, (ratios, path) in enumerate(profiles):
        if _would_reach_one(evaluator, ratios, config.error_multiples[0]):
            direction, start_point, explored_position = path
            position = direction.get_extended_position(evaluator, start_point, explored_position)
            positions = dict.fromkeys([(explored_position + position) / 2, position])
            far_points = [direction.move_point(evaluator.space, start_point, position) for position in positions]
            return _Extension(path, position, list(filter(None, far_points)), is_highest=not rank)
    return None


def _find_gap(evaluator: ClaimEvaluator, extension: _Extension) -> str | None:
    """Return a sentence if the ratio is rising at the last position of `extension` that is known, and would reach 1."""
    config, path = COVERAGE_CONFIG, extension.path
    fractions = (1.0, 0.0) if evaluator.claim.takes_rng else config.extension_fractions
    length = extension.position - path.explored_position
    for position in dict.fromkeys(path.explored_position + fraction * length for fraction in fractions):
        step = min(position / config.profile_point_count, position - path.explored_position or position)
        if ratios := _estimate_profile(evaluator, path, position, step, 1, config.extended_work):
            break
    point = path.direction.move_point(evaluator.space, path.start_point, position)
    if point is None or not _would_reach_one(evaluator, ratios, config.error_multiples[1]):
        return None
    if ratios[-1].value > 1 and not evaluator.claim.takes_rng:  # verification has shown it to be rounding error
        return None
    remedy = (
        "bound the parameter, or fix it at a value further out" + " and raise the effort" * evaluator.claim.takes_rng
    )
    return _describe_gap(evaluator, path.direction.name, point, ratios[-1].value, remedy)


def _select_start_points(evaluator: ClaimEvaluator, verified: list[Evidence]) -> list[Point]:
    """Return the tightest points of `verified`, and the most generic one, since a tight point may be degenerate."""
    points = [evidence.point for evidence in verified]
    return evaluator.space.deduplicate_points(
        points[: COVERAGE_CONFIG.tightest_point_count] + select_generic_points(points)
    )


def _extend_exactly(
    evaluator: ClaimEvaluator, start_point: Point, directions: list[OpenDirection], claim_evidence: ClaimEvidence
) -> bool:
    """Add the probes along `directions` to `claim_evidence`, and return whether they were enough to extrapolate."""
    extension = ExactExtension(evaluator, start_point, directions)
    extension.probe_positions()
    claim_evidence.statistics.merge(extension.collect_statistics())
    claim_evidence.add_evidence(probe.violation for probe in extension.probes.values())
    positions = [position for position in COVERAGE_CONFIG.exact_positions if position in extension.probes]
    ratios = compute_ratios([extension.get_sides(position) for position in positions])
    if _would_reach_one(evaluator, ratios) and not claim_evidence.coverage_gaps:
        point, remedy = extension.probes[positions[-1]].point, "bound the parameter, or restate it by its logarithm"
        claim_evidence.coverage_gaps.append(
            _describe_gap(evaluator, directions[0].name, point, ratios[-1].value, remedy)
        )
    return extension.is_supported or len(positions) >= COVERAGE_CONFIG.profile_point_count


def _plan_deterministic_paths(evaluator: ClaimEvaluator, verified: list[Evidence]) -> tuple[list[_Path], ClaimEvidence]:
    """Extend each direction exactly if possible. Return the remaining paths, and the evidence from the others."""
    directions, claim_evidence, paths = list_open_directions(evaluator.space), ClaimEvidence(), []
    exact_directions = [direction for direction in directions if has_constant_size(evaluator, direction)]
    visited_keys = set()
    for point in _select_start_points(evaluator, verified) if directions else ():
        for direction in directions:
            moved = direction.move_point(evaluator.space, point, 1.0)
            key = direction, moved and evaluator.space.compute_key(moved)
            if key in visited_keys or claim_evidence.violations:
                continue
            visited_keys.add(key)
            if direction in exact_directions and _extend_exactly(evaluator, point, [direction], claim_evidence):
                continue
            exact_directions = [other for other in exact_directions if other != direction]
            paths.append(_Path(direction, point, direction.get_explored_position(evaluator, point)))
        joint_directions = select_joint_directions(exact_directions, evaluator.space, point)
        if len(joint_directions) > 1 and not claim_evidence.violations:
            _extend_exactly(evaluator, point, joint_directions, claim_evidence)
    return paths, claim_evidence


def _plan_random_paths(evaluator: ClaimEvaluator, verified: list[Evidence]) -> tuple[list[_Path], ClaimEvidence]:
    """Return a path for each of the few directions with the highest ratio near the end of the explored range."""
    config, space, paths = COVERAGE_CONFIG, evaluator.space, dict[OpenDirection, _Path]()
    for evidence in verified:
        if evidence.result.ratio and (evidence.result.ratio.estimate or 0.0) < config.min_random_ratio:
            continue
        for direction in list_open_directions(space):
            if direction not in paths and len(paths) < config.max_random_direction_count:
                position = direction.get_position(space, evidence.point)
                explored_position = direction.get_explored_position(evaluator, evidence.point)
                if position >= config.min_relative_position * explored_position > 0:
                    paths[direction] = _Path(direction, evidence.point, explored_position)
    return list(paths.values()), ClaimEvidence()


def _verify_pointwise(evaluator: ClaimEvaluator, request: VerificationRequest) -> Evidence | None:
    try:
        return verification.verify_point(evaluator, request)[0]
    except Exception as error:
        if not is_numerical_error(error):
            raise
        return None  # floats were not expected to reach this point


def _verify_far_point(profile: ClaimProfile, request: VerificationRequest) -> Plan[Evidence | None]:
    if profile.kind is ClaimKind.SAMPLED:
        evidence = yield from sequential_test.verify_point(profile, request)
    else:
        evidence = yield from run_task(profile, _verify_pointwise, request)
    return None if evidence is None or (yield from run_task(profile, is_tolerance_artifact, evidence)) else evidence


def extend_ranges(profile: ClaimProfile, claim_evidence: ClaimEvidence, alpha: float) -> Plan[None]:
    """Add to `claim_evidence` a violation beyond the explored ranges, or the gaps that may hide one.

    `alpha` is divided evenly among the points that are verified.
    """
    verified = [evidence for evidence in claim_evidence.verified if evidence.score.is_informative]
    verified.sort(key=lambda evidence: evidence.score, reverse=True)
    plan_paths = _plan_deterministic_paths if profile.kind is ClaimKind.DETERMINISTIC else _plan_random_paths
    paths, exact_evidence = yield from run_task(profile, plan_paths, verified)
    claim_evidence.add_evidence(exact_evidence.verified)
    claim_evidence.statistics.merge(exact_evidence.statistics)
    claim_evidence.coverage_gaps += exact_evidence.coverage_gaps
    if claim_evidence.violations:
        return
    directions = dict.fromkeys(path.direction for path in paths)
    groups = [([path for path in paths if path.direction == direction],) for direction in directions]
    extensions = list(filter(None, (yield from map_tasks(profile, _screen_paths, groups))))
    far_points = [point for extension in extensions for point in extension.far_points]
    for index, point in enumerate(far_points):
        # The second index separates these streams from those of the search's selected candidates.
        request = VerificationRequest.from_indices(
            profile, point, PointRole.SELECTED, index, -1, alpha=alpha / len(far_points)
        )
        evidence = yield from _verify_far_point(profile, request)
        if evidence and evidence.result.status in (Status.VIOLATED, Status.CONFIRMED) and evidence.score.is_informative:
            claim_evidence.add_evidence([evidence])
        if claim_evidence.violations:
            return
    gap_tasks = [(extension,) for extension in extensions if extension.is_highest]
    claim_evidence.coverage_gaps += filter(None, (yield from map_tasks(profile, _find_gap, gap_tasks)))
