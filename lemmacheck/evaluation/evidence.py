"""The request to verify a point, and the evidence that results."""

from dataclasses import dataclass
from enum import Enum
from typing import Any, NamedTuple, Self

from lemmacheck.domains.point import Point
from lemmacheck.domains.serialization import deserialize_point
from lemmacheck.evaluation.profile import ClaimProfile
from lemmacheck.evaluation.unusable_points import UnusablePointError
from lemmacheck.random_streams import StreamKey
from lemmacheck.result import Estimate, Guarantee, PointResult, Replay, Status
from lemmacheck.scores import Score, ScoreStatus

_DECIDED_STATUSES = (Status.VIOLATED, Status.CONFIRMED, Status.WITHIN_TOLERANCE, Status.TRIVIAL)


class PointRole(Enum):
    """Why a point is verified. The value is the label of its random stream, and so is stored in reports."""

    ORDINARY = "point"
    SELECTED = "finalist"  # the search's best candidate, which gets a larger budget and supplies the claim's ratio
    ALTERNATE = "runner-up"  # another candidate of the search
    RETRY = "again"  # unresolved before, and now at a larger constant
    INFEASIBLE = "hopeless"  # no constant satisfied the relation here
    SWEEP_LIMIT = "far"  # the last point of a sweep along which the constant grows


class VerificationRequest(NamedTuple):
    """Verify `point` on samples from `stream`, with a type I error rate of at most `alpha`."""

    point: Point
    role: PointRole
    stream: StreamKey
    alpha: float

    @classmethod
    def from_indices(cls, profile: ClaimProfile, point: Point, role: PointRole, *indices: int, alpha: float) -> Self:
        """Return the request whose stream is keyed by `role` and by `indices`, which are unique within that role."""
        return cls(point, role, profile.derive_stream(role.value, *indices), alpha)

    @classmethod
    def from_replay(cls, replay: Replay) -> Self:
        """Return the request that produced the `replay` record of a sampled point."""
        # A claim that was pointwise when the record was written has a stream without a role.
        role = next((role for role in PointRole if replay.stream[2:3] == (role.value,)), PointRole.ORDINARY)
        return cls(deserialize_point(replay.coordinates), role, replay.stream, replay.alpha)


@dataclass(frozen=True)
class Evidence:
    """The result of verifying `point`. Only evidence with an informative `score` may supply the witness."""

    point: Point
    result: PointResult
    score: Score
    detectable: float | None = None  # the relative violation that would have been detected here
    smallest_probability: float | None = None
    role: PointRole = PointRole.ORDINARY

    @classmethod
    def from_failure(
        cls, point: Point, parameters: dict[str, Any], note: str, status: Status = Status.BEYOND_REACH
    ) -> Self:
        """Return the evidence at a `point` whose sides could not be computed, for the reason `note`."""
        unknown = Estimate(None, None, None)
        result = PointResult(
            parameters=parameters,
            status=status,
            guarantee=Guarantee.NUMERIC,
            left=unknown,
            operator="<=",
            right=unknown,
            note=note,
        )
        return cls(point, result, Score.from_status(ScoreStatus.UNRELIABLE))

    @classmethod
    def from_error(cls, point: Point, parameters: dict[str, Any], error: OverflowError) -> Self:
        """Return the evidence at a `point` that `error` made unusable."""
        if isinstance(error, UnusablePointError):
            return cls.from_failure(point, parameters, str(error), error.status)
        return cls.from_failure(point, parameters, f"beyond floating point: {error}")

    @property
    def is_decided(self) -> bool:
        """Whether the relation is known to hold or to fail at the point, up to the tolerance."""
        return self.result.status in _DECIDED_STATUSES and self.score.status is not ScoreStatus.UNRELIABLE

    @property
    def is_violation(self) -> bool:
        return self.result.status is Status.VIOLATED
