"""The immutable results of a run. `report.json` is a `Report`, field for field."""

import math
from enum import StrEnum
from typing import Any, Literal, Self

from msgspec import Struct

from lemmacheck.renderers import RENDERERS, DisplayFormat


class _JsonEnum(StrEnum):
    """Members compare, print and serialize as their JSON strings."""

    __repr__ = str.__repr__


class Verdict(_JsonEnum):
    """The conclusion about a claim."""

    PASS = "pass"
    FAIL = "fail"
    INCONCLUSIVE = "inconclusive"
    VACUOUS = "vacuous"
    ERROR = "error"


class Guarantee(_JsonEnum):
    """The kind of evidence for a verdict or a status, from strongest to weakest."""

    CERTIFIED = "certified"
    NUMERIC = "numeric"
    FINITE_SAMPLE = "finite-sample"
    ASYMPTOTIC = "asymptotic"
    TREND = "trend"


class Status(_JsonEnum):
    """The conclusion about one point."""

    VIOLATED = "violated"
    CONFIRMED = "confirmed"
    WITHIN_TOLERANCE = "within-tolerance"
    TRIVIAL = "trivial"
    BEYOND_REACH = "beyond-reach"
    UNDEFINED = "undefined"
    UNRESOLVED = "unresolved"
    SUSPECT = "suspect"


class Trend(_JsonEnum):
    """The behaviour of the minimum constant along a parameter sweep."""

    GROWS = "grows"
    SETTLES = "settles"
    UNCLEAR = "unclear"


class Estimate(Struct, frozen=True):
    """A number and its interval. Null represents an infinite or unknown value."""

    estimate: float | None
    low: float | None
    high: float | None

    @classmethod
    def of(cls, estimate: Any, low: Any, high: Any) -> Self:
        """Convert `estimate`, `low` and `high` to floats, and each non-finite one to None."""
        return cls(*(float(x) if math.isfinite(x) else None for x in (estimate, low, high)))


class Replay(Struct, frozen=True):
    """The coordinates, random stream, alpha and sample count that reproduce the verification of a point."""

    coordinates: dict[str, Any]
    stream: tuple[int | str, ...]
    alpha: float
    samples: int


class PointResult(Struct, frozen=True, kw_only=True):
    """The relation `left operator right` at one point. Arrays are lists, and other objects their repr."""

    parameters: dict[str, Any]
    status: Status
    guarantee: Guarantee
    left: Estimate
    operator: Literal["<=", ">=", "==", "<", ">"]
    right: Estimate
    ratio: Estimate | None = None
    samples: int = 0
    component: int | None = None  # the worst of several relations stated at once
    constants: dict[str, Estimate] = {}  # the minimum values that satisfy the relation at this point
    samples_needed: int | None = None  # to decide an unresolved point
    note: str | None = None
    replay: Replay | None = None


class Growth(Struct, frozen=True):
    """The minimum constant along a sweep toward one unbounded or exclusive bound of a parameter."""

    parameter: str
    toward: str
    trend: Trend
    law: str  # the growth rate in words, as in "C grows like log n"
    positions: tuple[float, ...]
    needed: tuple[Estimate, ...]


class Power(Struct, frozen=True):
    """The sensitivity of a pass."""

    detectable: float | None  # the relative violation that the tightest point would have shown
    smallest_probability: float | None  # the smallest probability bound that was resolvable at every decided point


class Figure(Struct, frozen=True):
    """Curves that a claim recorded with `figure`."""

    title: str
    x_label: str
    y_label: str
    log: Literal["", "x", "y", "xy"]
    x: tuple[float, ...]
    series: dict[str, tuple[Estimate, ...]]


class Source(Struct, frozen=True):
    """A location in the user's code. `file` is relative to the audit's directory."""

    file: str
    line: int
    code: str = ""


class Fault(Struct, frozen=True):
    """The cause and location of an `error` verdict."""

    message: str
    file: str
    line: int


class ClaimResult(Struct, frozen=True, kw_only=True):
    """The verdict on one claim, and the evidence for it."""

    id: str
    verdict: Verdict
    guarantee: Guarantee | None = None
    reason: str = ""  # the verdict in a sentence or two
    erratum: str | None = None
    repairs: str | None = None
    relaxes: str | None = None
    uses: tuple[str, ...] = ()
    statement: str = ""
    latex: str | None = None
    premises: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    source: Source | None = None
    ratio: Estimate | None = None
    slack: float | None = None  # the factor by which the threshold of the claim's event could be tightened
    witness: dict[str, Any] | None = None
    constants: dict[str, Estimate] = {}
    worst: PointResult | None = None  # the witness in full; for a pass, the tightest point
    simplest: PointResult | None = None  # the simplest violation
    points: tuple[PointResult, ...] = ()  # a selection to plot, with scalar parameters only
    counts: dict[Status, int] = {}
    undefined_example: dict[str, Any] | None = None  # the parameters of one point that `counts` has as undefined
    domains: dict[str, str] = {}  # as declared
    explored: dict[str, str] = {}  # the ranges that were evaluated
    growth: tuple[Growth, ...] = ()
    power: Power | None = None
    figures: tuple[Figure, ...] = ()
    samples: int = 0
    evaluations: int = 0
    alpha: float | None = None  # the part of the error budget that is allocated to this claim
    error: Fault | None = None

    def __str__(self) -> str:
        return RENDERERS[DisplayFormat.TEXT](self)

    def __rich__(self) -> Any:
        return RENDERERS[DisplayFormat.RICH](self)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str:
        return RENDERERS[DisplayFormat.HTML](self)


class Report(Struct, frozen=True, kw_only=True):
    """One run."""

    format: Literal[1] = 1
    title: str = ""
    about: str = ""  # the audit's description of its scope
    seed: int
    alpha: float
    effort: str
    partial: bool = False  # the run was stopped, and `pending` names the claims that it did not finish
    pending: tuple[str, ...] = ()
    command: str = ""
    targets: tuple[str, ...] = ()
    pinned: dict[str, Any] = {}
    versions: dict[str, str] = {}
    claims: tuple[ClaimResult, ...] = ()
