"""The audit of one claim, and the replay of one of its points, as plans."""

from collections.abc import Callable

from msgspec.structs import replace

from lemmacheck.claims import Claim
from lemmacheck.domains.serialization import deserialize_point
from lemmacheck.engine.claim_evidence import ClaimEvidence
from lemmacheck.engine.constants.strategy import gather_constant_evidence
from lemmacheck.engine.pointwise_strategy import gather_pointwise_evidence
from lemmacheck.engine.profiling import profile_claim
from lemmacheck.engine.sampled_strategy import gather_sampled_evidence
from lemmacheck.engine.slack import estimate_slack
from lemmacheck.engine.verdicts import compute_claim_result, create_claim_result
from lemmacheck.errors import ClaimError, UsageError
from lemmacheck.evaluation.evaluator import Call, ClaimEvaluator
from lemmacheck.evaluation.evidence import Evidence, VerificationRequest
from lemmacheck.evaluation.faults import AuditAbortedError
from lemmacheck.evaluation.profile import ClaimKind, ClaimProfile
from lemmacheck.evaluation.tasks import run_task
from lemmacheck.figures import record_figures
from lemmacheck.plan import Plan
from lemmacheck.pointwise.verification import verify_call
from lemmacheck.result import ClaimResult, Fault, Figure, PointResult, Replay, Verdict
from lemmacheck.sampling.extreme_draws import ExtremeEvaluator
from lemmacheck.sampling.sequential_test import verify_point
from lemmacheck.settings import Settings

type Strategy = Callable[[ClaimProfile, float], Plan[ClaimEvidence]]  # from a profile and the claim's alpha

_STRATEGIES: dict[ClaimKind, Strategy] = {
    ClaimKind.DETERMINISTIC: gather_pointwise_evidence,
    ClaimKind.RANDOM_POINTWISE: gather_pointwise_evidence,
    ClaimKind.SAMPLED: gather_sampled_evidence,
}


def create_error_result(claim: Claim, cause: Fault | str) -> ClaimResult:
    """Return the `error` result of `claim`. A `cause` that is only a message is located at the declaration."""
    fault = Fault(cause, claim.source.file, claim.source.line) if isinstance(cause, str) else cause
    return create_claim_result(claim, Verdict.ERROR, fault.message, error=fault)


def _record_witness_figures(evaluator: ClaimEvaluator, replay: Replay) -> tuple[Figure, ...]:
    space, profile, cost_model = evaluator.space, evaluator.profile, evaluator.cost_model
    values = space.decode_point(deserialize_point(replay.coordinates)) or {}
    size = max(cost_model.min_batch_size, min(replay.samples, cost_model.estimate_cost(values).batch_size))
    if not space.domains and not space.constants and size == evaluator.claim.min_batch:
        return profile.figures  # profiling made the same call
    stream = profile.derive_stream("figures") if profile.kind is ClaimKind.SAMPLED else replay.stream
    with record_figures() as figures:
        ExtremeEvaluator(evaluator).evaluate_call(Call(values, stream, size))
    return tuple(figures)


def audit_claim(claim: Claim, settings: Settings, alpha: float) -> Plan[ClaimResult]:
    """Audit `claim` under `settings`. `alpha` is the part of the run's error budget that is allocated to it."""
    try:
        profile = yield from run_task(ClaimProfile.from_declaration(claim, settings), profile_claim)
        if profile is None:
            return compute_claim_result(claim, ClaimEvidence(), alpha)
        strategy = gather_constant_evidence if profile.constants else _STRATEGIES[profile.kind]
        claim_evidence = yield from strategy(profile, alpha)
        result = compute_claim_result(claim, claim_evidence, alpha)
        if result.verdict is Verdict.PASS and profile.kind is ClaimKind.SAMPLED and not profile.constants:
            points = [evidence.point for evidence in claim_evidence.verified if evidence.is_decided]
            result = replace(result, slack=(yield from run_task(profile, estimate_slack, points)))
        if profile.figures and result.worst and result.worst.replay:
            result = replace(
                result, figures=(yield from run_task(profile, _record_witness_figures, result.worst.replay))
            )
    except AuditAbortedError as error:
        return create_error_result(claim, error.fault)
    except ClaimError as error:  # inconsistent batches are detected in the plan, where they are merged
        return create_error_result(claim, str(error))
    return result


def _replay_call(evaluator: ClaimEvaluator, replay: Replay) -> Evidence | None:
    point = deserialize_point(replay.coordinates)
    evaluator, values = ExtremeEvaluator(evaluator), evaluator.space.decode_point(point)
    return None if values is None else verify_call(evaluator, point, Call.from_replay(values, replay), replay.alpha)


def replay_point(claim: Claim, settings: Settings, point_result: PointResult) -> Plan[PointResult]:
    """Verify the reported `point_result` of `claim` again, under the same `settings` and on the same samples."""
    replay, evidence = point_result.replay, None
    if replay is None:
        raise UsageError(f"this point of {claim.id} was not stored for replay")
    try:
        profile = yield from run_task(ClaimProfile.from_declaration(claim, settings), profile_claim)
        if profile and profile.kind is ClaimKind.SAMPLED:
            evidence = yield from verify_point(profile, VerificationRequest.from_replay(replay))
        elif profile:
            evidence = yield from run_task(profile, _replay_call, replay)
    except AuditAbortedError as error:
        raise ClaimError(f"{error.fault.file}:{error.fault.line}: {error.fault.message}") from None
    if evidence is None:
        raise UsageError(f"the witness no longer satisfies the premises of {claim.id}")
    return replace(evidence.result, constants=point_result.constants)
