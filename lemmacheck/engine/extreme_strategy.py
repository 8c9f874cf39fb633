"""The search for a draw far in the tails that violates a random pointwise claim."""

from lemmacheck.domains.point import Point
from lemmacheck.engine.claim_evidence import ClaimEvidence
from lemmacheck.evaluation.evaluator import Call, ClaimEvaluator
from lemmacheck.evaluation.evidence import Evidence
from lemmacheck.evaluation.float_errors import detect_float_errors
from lemmacheck.evaluation.profile import ClaimProfile
from lemmacheck.evaluation.tasks import run_task
from lemmacheck.plan import Plan
from lemmacheck.pointwise.verification import verify_call
from lemmacheck.sampling.config import EXTREME_CONFIG
from lemmacheck.sampling.extreme_draws import ExtremeEvaluator


def _verify_violation(evaluator: ExtremeEvaluator, point: Point, call: Call) -> Evidence | None:
    """Return the violation from `call`, if any. Far in the tails, a floating-point exception is no fault of a claim."""
    try:
        finding = evaluator.compare_call(call)
        if finding is None or finding.comparison.uncertainty or not finding.comparison.score.is_violation:
            return None
        if detect_float_errors(evaluator, call) or not evaluator.has_stable_rows(call):
            return None
        evidence = verify_call(evaluator, point, call, alpha=0.0)
    except ArithmeticError, ValueError:
        return None
    return evidence if evidence and evidence.is_violation else None


def _find_violation(plain_evaluator: ClaimEvaluator, points: list[Point]) -> tuple[Evidence | None, int]:
    """Return the first violation at one of `points`, and the number of replicates drawn."""
    evaluator, sample_count = ExtremeEvaluator(plain_evaluator), 0
    for index, point in enumerate(points):
        values, stream = evaluator.space.decode_point(point) or {}, evaluator.profile.derive_stream("tails", index)
        for call in evaluator.iter_extreme_calls(values, stream, climbs=index < EXTREME_CONFIG.climbed_point_count):
            sample_count += call.size
            if evidence := _verify_violation(evaluator, point, call):
                return evidence, sample_count
    return None, sample_count


def search_extreme_draws(profile: ClaimProfile, claim_evidence: ClaimEvidence) -> Plan[None]:
    """Add a violation to `claim_evidence`, if extreme draws give one at its best points or at a sample of the rest."""
    config = EXTREME_CONFIG
    ranked = [item for item in claim_evidence.verified if item.result.replay]
    points = [item.point for item in sorted(ranked, key=lambda item: item.score, reverse=True)]
    best, others = points[: config.climbed_point_count], points[config.climbed_point_count :]
    others = others[:: 1 + len(others) // config.max_point_count]
    evidence, sample_count = yield from run_task(profile, _find_violation, best + others)
    claim_evidence.add_evidence([evidence])
    claim_evidence.statistics.sample_count += sample_count
