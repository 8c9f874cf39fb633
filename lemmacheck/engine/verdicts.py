"""The verdict that follows from the evidence on a claim."""

from collections import Counter
from typing import Any

import numpy as np

from lemmacheck.claims import Claim
from lemmacheck.engine.claim_evidence import ClaimEvidence
from lemmacheck.engine.config import STRATEGY_CONFIG
from lemmacheck.engine.result_fields import (
    compute_power,
    describe_explored_ranges,
    describe_ranges,
    limit_accepted_ratio,
    select_plotted_points,
)
from lemmacheck.evaluation.evidence import Evidence, PointRole
from lemmacheck.evaluation.scoring import RELATIVE_FLOOR
from lemmacheck.result import ClaimResult, Guarantee, Status, Trend, Verdict
from lemmacheck.scores import Score
from lemmacheck.search.statistics import SearchStatistics

MAX_ROUNDED_EXCESS = 2 * RELATIVE_FLOOR  # of a ratio over 1
_ACCEPTED_STATUSES = (Status.CONFIRMED, Status.WITHIN_TOLERANCE)


def create_claim_result(claim: Claim, verdict: Verdict, reason: str, **fields: Any) -> ClaimResult:
    """Return a result with `verdict`, `reason`, the other `fields`, and everything in the declaration of `claim`."""
    return ClaimResult(
        id=claim.id,
        verdict=verdict,
        reason=reason,
        erratum=claim.erratum,
        repairs=claim.repairs,
        relaxes=claim.relaxes,
        uses=claim.uses,
        statement=claim.statement,
        latex=claim.latex,
        premises=claim.premises + claim.assumptions,
        notes=claim.notes,
        source=claim.source,
        domains={name: str(domain) for name, domain in claim.domains.items()},
        **fields,
    )


def _get_score(evidence: Evidence) -> Score:
    return evidence.score


def _get_complexity(evidence: Evidence) -> float:
    return sum(np.abs(t).sum() + np.size(t) for t in evidence.point.coordinates.values())


def _get_violation_rank(evidence: Evidence) -> tuple[bool, Score]:
    # A violation that the error budget covers ranks above a larger one that it does not.
    return evidence.result.guarantee is not Guarantee.ASYMPTOTIC, evidence.score


def _find_tightest(items: list[Evidence]) -> Evidence | None:
    """Return the informative evidence in `items` with the highest score.

    The maximum of noisy scores is biased upward, so a selected candidate with more samples wins a near tie.
    """
    items = [evidence for evidence in items if evidence.score.is_informative]
    if not items:
        return None
    best = max(items, key=_get_score)
    for evidence in items:
        ratio, best_ratio = evidence.result.ratio, best.result.ratio
        is_near_tie = ratio and best_ratio and ratio.estimate and ratio.estimate >= (best_ratio.low or 0.0)
        if evidence.role is PointRole.SELECTED and is_near_tie and evidence.result.samples > best.result.samples:
            best = evidence
    return best


def _describe_remedy(items: list[Evidence]) -> str:
    """Return a sentence, with a leading space, on what would decide the highest-scoring of `items`."""
    if not items:
        return ""
    worst = max(items, key=_get_score).result
    if worst.note:
        return f" At the worst of them, {worst.note}."
    if worst.samples_needed:
        return f" The worst of them needs about {worst.samples_needed:.0e} samples; raise the effort."
    return ""


def _is_suspect(evidence: Evidence) -> bool:
    """Return whether `evidence` indicates a violation, if only one within the tolerance."""
    result = evidence.result
    exceeds_bound = result.ratio is not None and (result.ratio.low or 0.0) > 1 + MAX_ROUNDED_EXCESS
    is_estimated = result.guarantee in (Guarantee.FINITE_SAMPLE, Guarantee.ASYMPTOTIC)
    return result.status is Status.SUSPECT or (
        result.status is Status.WITHIN_TOLERANCE and is_estimated and exceeds_bound
    )


def _describe_uncovered_points(claim: Claim, verified: list[Evidence]) -> str | None:
    """Return where the points lie that give no evidence, if they are most of the nontrivial ones in `verified`."""
    items = [evidence for evidence in verified if evidence.result.status not in (Status.TRIVIAL, Status.UNDEFINED)]
    uncovered = [evidence for evidence in items if not evidence.is_decided]
    if 2 * len(uncovered) <= len(items):
        return None
    ranges = describe_ranges(claim, uncovered, SearchStatistics())
    location = f" ({'; '.join(f'{name}: {text}' for name, text in ranges.items())})" if ranges else ""
    return f"{len(uncovered)} of {len(items)} points are beyond reach{location}.{_describe_remedy(uncovered)}"


def _get_undefined_example(claim_evidence: ClaimEvidence) -> dict[str, Any] | None:
    results = (evidence.result for evidence in claim_evidence.verified)
    examples = (result.parameters for result in results if result.status is Status.UNDEFINED)
    return next(examples, claim_evidence.statistics.undefined_example)


def compute_claim_result(claim: Claim, claim_evidence: ClaimEvidence, alpha: float) -> ClaimResult:
    """Return the result of `claim` from `claim_evidence`, which was gathered with the error budget `alpha`."""
    verified, statistics = claim_evidence.verified, claim_evidence.statistics
    counts = statistics.status_counts + Counter(evidence.result.status for evidence in verified)
    accepted_count = sum(counts[status] for status in _ACCEPTED_STATUSES)
    accepted = [item for item in verified if item.result.status in _ACCEPTED_STATUSES and item.is_decided]
    undecided = [item for item in verified if item.result.status in (Status.UNRESOLVED, Status.SUSPECT)]
    resolvable_count = accepted_count + len(undecided)
    growing, unclear = (
        [g for g in claim_evidence.growth if g.trend is trend] for trend in (Trend.GROWS, Trend.UNCLEAR)
    )
    worst = claim_evidence.worst or _find_tightest(accepted) or _find_tightest(verified)
    guarantee = max((evidence.result.guarantee for evidence in accepted), key=list(Guarantee).index, default=None)
    verdict, simplest, power = Verdict.INCONCLUSIVE, None, None
    if violations := claim_evidence.violations:
        worst = max(violations, key=_get_violation_rank)
        simplest = claim_evidence.simplest or min(violations, key=_get_complexity)
        verdict, guarantee = Verdict.FAIL, worst.result.guarantee
        reason = (
            "No constant makes it hold at the witness." if worst.result.constants else "It is violated at the witness."
        )
    elif growing:
        verdict, guarantee, reason = Verdict.FAIL, Guarantee.TREND, f"No constant exists: {growing[0].law}."
    elif counts.total() == counts[Status.TRIVIAL] + counts[Status.UNDEFINED] and not claim_evidence.coverage_gaps:
        verdict = Verdict.VACUOUS
        reason = "The bound is trivial at every point." if counts else "No point satisfied the premises."
    elif suspects := list(filter(_is_suspect, verified)):
        worst = max(suspects, key=_get_score)
        reason = (
            f"Fresh samples suggest a violation at {len(suspects)} point(s), but not significantly."
            f"{_describe_remedy(suspects)}"
        )
    elif not accepted:
        reason = f"No point could be decided.{_describe_remedy(undecided or verified)}"
    elif len(undecided) > STRATEGY_CONFIG.max_unresolved_fraction * resolvable_count:
        worst = claim_evidence.worst or max(undecided, key=_get_score)
        reason = (
            f"{len(undecided)} of {resolvable_count} resolvable points are unresolved.{_describe_remedy(undecided)}"
        )
    elif unclear:
        guarantee, reason = Guarantee.TREND, f"It is unclear whether a constant exists: {unclear[0].law}."
    elif gaps := [*filter(None, [_describe_uncovered_points(claim, verified)]), *claim_evidence.coverage_gaps]:
        reason = " ".join(gaps)
    else:
        verdict, power = Verdict.PASS, compute_power(verified, worst)
        reason = f"No violation was found at {accepted_count:,} point{'s' * (accepted_count != 1)}"
        reason += ", which cover the whole domain." if claim_evidence.is_exhaustive else "."
        guarantee = Guarantee.TREND if claim_evidence.constants and claim_evidence.growth else guarantee
    worst_result = worst and limit_accepted_ratio(worst.result)
    return create_claim_result(
        claim,
        verdict,
        " ".join([reason, *claim_evidence.remarks]),
        guarantee=guarantee,
        ratio=worst_result and worst_result.ratio,
        witness=worst_result and worst_result.parameters,
        constants=claim_evidence.constants,
        worst=worst_result,
        simplest=simplest and simplest.result,
        points=select_plotted_points(verified),
        counts=dict(sorted(counts.items())),
        undefined_example=_get_undefined_example(claim_evidence),
        explored=describe_explored_ranges(claim, claim_evidence),
        growth=tuple(claim_evidence.growth),
        power=power,
        samples=statistics.sample_count + sum(evidence.result.samples for evidence in verified),
        evaluations=statistics.evaluation_count + len(verified),
        alpha=alpha,
    )
