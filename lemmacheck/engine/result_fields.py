"""The fields of a result that describe the evidence: ranges, plotted points, power and ratio."""

from collections.abc import Iterable

import numpy as np
from msgspec.structs import replace

from lemmacheck.claims import Claim
from lemmacheck.domains.base import Fixed
from lemmacheck.domains.scalars import Choice, Constant
from lemmacheck.domains.serialization import format_value
from lemmacheck.engine.claim_evidence import ClaimEvidence
from lemmacheck.engine.config import STRATEGY_CONFIG
from lemmacheck.evaluation.evidence import Evidence
from lemmacheck.result import Estimate, Guarantee, PointResult, Power, Status
from lemmacheck.search.statistics import SearchStatistics


def limit_accepted_ratio(result: PointResult) -> PointResult:
    """Return `result` with a ratio of at most 1 if it was accepted, since any excess is then noise."""
    ratio = result.ratio
    if ratio is None or result.status is not Status.WITHIN_TOLERANCE:
        return result
    estimate, low, high = (x and min(x, 1.0) for x in (ratio.estimate, ratio.low, ratio.high))
    # A confidence bound above 1 shows how large a violation could remain.
    is_rounded = result.guarantee is Guarantee.NUMERIC and ratio.low == ratio.high
    return replace(result, ratio=Estimate(estimate, low, high if is_rounded else ratio.high))


def select_plotted_points(items: list[Evidence]) -> tuple[PointResult, ...]:
    results = [limit_accepted_ratio(evidence.result) for evidence in items if evidence.score.is_informative]
    return tuple(
        replace(result, parameters={k: v for k, v in result.parameters.items() if not isinstance(v, list)}, replay=None)
        for result in results[: STRATEGY_CONFIG.max_plotted_count]
    )


def describe_ranges(claim: Claim, items: Iterable[Evidence], statistics: SearchStatistics) -> dict[str, str]:
    """Return the range of each parameter of `claim` over `items` and `statistics`, which it extends."""
    rows, descriptions = [evidence.result.parameters for evidence in items], {}
    for row in rows:
        statistics.record_values(
            {k: np.array(v, float) if isinstance(v, list) and claim.domains[k].sizes else v for k, v in row.items()}
        )
    for name, domain in claim.domains.items():
        if isinstance(domain, Choice) and rows:
            descriptions[name] = ", ".join(dict.fromkeys(str(row[name]) for row in rows))
        elif name in statistics.ranges and not isinstance(domain, Fixed | Constant | Choice):
            low, high = map(format_value, statistics.ranges[name])
            descriptions[name] = "entries from " * bool(domain.sizes) + (low if low == high else f"{low} to {high}")
    return descriptions


def describe_explored_ranges(claim: Claim, claim_evidence: ClaimEvidence) -> dict[str, str]:
    """Return the range of each parameter of `claim` over the points that were decided."""
    items = [evidence for evidence in claim_evidence.verified if evidence.is_decided]
    return describe_ranges(claim, [*items, *filter(None, [claim_evidence.worst])], claim_evidence.statistics)


def compute_power(verified: list[Evidence], tightest: Evidence | None) -> Power:
    """Return the power at the `tightest` point, and the probability that was resolvable at every decided one."""
    probabilities = (
        evidence.smallest_probability
        for evidence in verified
        if evidence.is_decided and evidence.result.status is not Status.TRIVIAL
    )
    return Power(tightest.detectable if tightest else None, max(filter(None, probabilities), default=None))
