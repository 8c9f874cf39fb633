"""The settings of a run: its effort, seed and error budget."""

from dataclasses import dataclass

from lemmacheck.errors import UsageError


@dataclass(frozen=True)
class Effort:
    """Budgets for one claim. Work is in the units of `cost`, so that no budget depends on the clock."""

    tolerance: float  # the fraction by which an interval may exceed the bound and still count as equality
    point_count: int  # corner and space-filling points in the initial design
    sample_budget: int  # maximum replicates at an ordinary point
    work_budget: float  # maximum work at an ordinary point
    evaluation_budget: int  # calls of a deterministic claim per coordinate of its domain
    enumeration_budget: int  # minimal calls of a deterministic claim, to enumerate its integers
    has_extra_matrix_rounds: bool = True  # whether claims about matrices get additional search rounds


EFFORTS = {
    "quick": Effort(0.10, 12, 2**17, 6e6, 200, 2**15, has_extra_matrix_rounds=False),
    "standard": Effort(0.02, 24, 2**21, 4e7, 2500, 2**20),
    "thorough": Effort(0.01, 40, 2**23, 1.5e8, 25000, 2**23),
}


@dataclass(frozen=True)
class Settings:
    """Everything that a run's numbers depend on, apart from the claims."""

    effort: str = "standard"
    seed: int = 0
    alpha: float = 1e-6

    def __post_init__(self) -> None:
        if self.effort not in EFFORTS:
            raise UsageError(f"effort must be one of {', '.join(EFFORTS)}, not {self.effort!r}")
        if isinstance(self.seed, bool) or not isinstance(self.seed, int) or not 0 <= self.seed < 2**63:
            raise UsageError(f"seed must be an integer from 0 to 2**63 - 1, not {self.seed!r}")
        if not isinstance(self.alpha, float) or not 1e-100 <= self.alpha < 1:
            raise UsageError(f"alpha must be at least 1e-100 and below 1, not {self.alpha!r}")

    @property
    def budget(self) -> Effort:
        return EFFORTS[self.effort]
