"""Everything that a strategy found out about a claim."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from lemmacheck.domains.point import Point
from lemmacheck.evaluation.evidence import Evidence
from lemmacheck.result import Estimate, Growth
from lemmacheck.search.statistics import SearchStatistics


@dataclass
class ClaimEvidence:
    verified: list[Evidence] = field(default_factory=list)
    statistics: SearchStatistics = field(default_factory=SearchStatistics)
    simplest: Evidence | None = None
    worst: Evidence | None = None  # set where the witness is not the point with the highest score
    constants: dict[str, Estimate] = field(default_factory=dict)
    growth: list[Growth] = field(default_factory=list)
    coverage_gaps: list[str] = field(default_factory=list)  # sentences; each one makes a pass inconclusive
    remarks: list[str] = field(default_factory=list)  # sentences that follow the reason for the verdict
    is_exhaustive: bool = False  # whether every point of the domain was evaluated

    def add_evidence(self, items: Iterable[Evidence | None]) -> None:
        self.verified += filter(None, items)

    @property
    def violations(self) -> list[Evidence]:
        return [evidence for evidence in self.verified if evidence.is_violation]

    def get_best_points(self, count: int) -> list[Point]:
        """Return the `count` verified points with the highest scores."""
        return [evidence.point for evidence in sorted(self.verified, key=lambda item: item.score, reverse=True)[:count]]
