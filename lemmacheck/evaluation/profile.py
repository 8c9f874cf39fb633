"""The properties of a claim that every task on it needs."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Self

from lemmacheck.claims import Claim
from lemmacheck.random_streams import StreamKey
from lemmacheck.result import Figure
from lemmacheck.settings import Settings


class ClaimKind(Enum):
    """The kind of a claim, which selects its objective and its verification method."""

    DETERMINISTIC = auto()  # compares known numbers, and takes no `rng`
    RANDOM_POINTWISE = auto()  # takes `rng`, and must hold for every replicate
    SAMPLED = auto()  # compares probabilities or expectations


@dataclass(frozen=True)
class KindConfig:
    """Tuning values that differ between claim kinds."""

    min_replicate_count: int  # replicates or calls that the work budget must cover at the cost limit
    exclusive_gap: float  # the minimum relative distance between a searched value and an exclusive bound
    max_search_limit: float  # the maximum distance that the search goes in an unbounded direction


_KIND_CONFIGS = {
    ClaimKind.DETERMINISTIC: KindConfig(min_replicate_count=16, exclusive_gap=1e-12, max_search_limit=1e12),
    ClaimKind.RANDOM_POINTWISE: KindConfig(min_replicate_count=64, exclusive_gap=1e-6, max_search_limit=1e6),
    ClaimKind.SAMPLED: KindConfig(min_replicate_count=1024, exclusive_gap=1e-6, max_search_limit=1e6),
}


@dataclass(frozen=True)
class ClaimProfile:
    """What profiling determined about a claim. It is picklable, and travels with every task."""

    settings: Settings
    claim_id: str
    kind: ClaimKind
    constants: tuple[str, ...] = ()
    has_tail: bool = False  # whether the relation contains a tail()
    is_enumerable: bool = False  # whether the search can visit every point
    figures: tuple[Figure, ...] = ()  # recorded by the first calls
    search_limits: Mapping[str, float] = field(default_factory=dict)  # maximum distance per unbounded parameter
    sweep_limits: Mapping[str, float] = field(default_factory=dict)  # the same, for a parameter sweep
    step_rates: Mapping[str, float] = field(default_factory=dict)  # lines of Python per unit of such a parameter
    implied_cost: Callable[..., float] | None = None  # replaces a missing `cost` where several sizes are unbounded

    @classmethod
    def from_declaration(cls, claim: Claim, settings: Settings) -> Self:
        """Return the profile before any call of `claim`. Only a call can show that it is sampled."""
        kind = ClaimKind.RANDOM_POINTWISE if claim.takes_rng else ClaimKind.DETERMINISTIC
        return cls(settings, claim.id, kind, claim.constants)

    @property
    def kind_config(self) -> KindConfig:
        return _KIND_CONFIGS[self.kind]

    def derive_stream(self, *labels: int | str) -> StreamKey:
        """Return the key of this claim's random stream for the use that `labels` identify."""
        return self.settings.seed, self.claim_id, *labels
