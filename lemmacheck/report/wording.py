"""The text that all formats have in common. It is plain text, which each format escapes in its own way."""

import re
import shlex
from pathlib import Path
from typing import NamedTuple

from lemmacheck.report.number_format import (
    count_separating_digits,
    format_constants,
    format_interval,
    format_number,
    format_parameters,
    format_ratio,
)
from lemmacheck.report.outcome import Outcome, count_outcomes, get_outcome
from lemmacheck.result import ClaimResult, Growth, Guarantee, PointResult, Report, Status, Verdict

type Field = tuple[str, str]  # a label and its text

CAVEAT = "A pass means that a search found no violation in the range explored. It is evidence, not a proof."

GUARANTEE_DESCRIPTIONS = {
    Guarantee.CERTIFIED: "the witness was evaluated again in exact arithmetic, and no value computed in floats entered",
    Guarantee.NUMERIC: "floating point; a violation must exceed the rounding noise",
    Guarantee.FINITE_SAMPLE: "intervals valid at every sample size, within the run's error budget",
    Guarantee.ASYMPTOTIC: "depends on an approximation, and is outside the run's error budget",
    Guarantee.TREND: "inferred from the growth of the minimum constant, and is outside the run's error budget",
}

# Singular and plural.
_OUTCOME_PHRASES = {
    Outcome.FAIL: ("failed", "failed"),
    Outcome.ERROR: ("ended in an error", "ended in an error"),
    Outcome.UNREFUTED: ("passed though declared false", "passed though declared false"),
    Outcome.ERRATUM: ("failed as a declared erratum", "failed as declared errata"),
    Outcome.INCONCLUSIVE: ("was inconclusive", "were inconclusive"),
    Outcome.VACUOUS: ("was vacuous", "were vacuous"),
    Outcome.PASS: ("passed", "passed"),
    Outcome.RELAXED: ("ran with a premise relaxed", "ran with a premise relaxed"),
}
_WORST_POINT_LABELS = {Verdict.FAIL: "witness", Verdict.PASS: "tightest at"}

_SIDE_DIGITS = 4  # the minimum, for the sides of a relation
_POWER_DIGITS = 2  # for sample sizes and detection limits, which are approximate

# Control characters, bidirectional overrides, and code points that XML forbids.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
# These result from "\alpha" or "\rho" in a string that is not raw, so the original escape is restored.
_SOURCE_ESCAPES = {"\a": r"\a", "\b": r"\b", "\f": r"\f", "\r": r"\r", "\v": r"\v"}


class TableRow(NamedTuple):
    """The cells of one claim in a table."""

    claim_id: str
    verdict: str
    guarantee: str
    ratio: str
    constants: str
    points_held: str
    min_probability: str


def escape_unprintable(text: str) -> str:
    """Escape each character of `text` that would control a terminal or invalidate a file."""
    return _UNPRINTABLE.sub(lambda match: _SOURCE_ESCAPES.get(match[0], ascii(match[0])[1:-1]), text)


def collapse_whitespace(text: str) -> str:
    """Return `text` as one line, with unprintable characters escaped."""
    return " ".join(escape_unprintable(text).split())


def truncate_text(text: str, max_length: int) -> str:
    """Shorten `text` to `max_length` characters, including an ellipsis."""
    return text if len(text) <= max_length else text[: max_length - 1] + "…"


def format_count(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def format_title(report: Report) -> str:
    return f"Numerical audit: {report.title}" if report.title else "Numerical audit"


def format_verdict(result: ClaimResult) -> str:
    """Return the verdict of `result`, qualified by what the claim declared."""
    if result.relaxes is not None:
        return f"{result.verdict} (relaxed)"
    if get_outcome(result) == Outcome.UNREFUTED:
        return "pass (declared false)"
    return str(result.verdict) if result.erratum is None else f"{result.verdict} (erratum)"


def format_summary(report: Report) -> str:
    """Return the outcome counts of `report` as a sentence."""
    clauses = [f"{count:,} {_OUTCOME_PHRASES[outcome][count > 1]}" for outcome, count in count_outcomes(report).items()]
    claims = format_count(len(report.claims), "claim")
    sentence = f"{claims}: {', '.join(clauses)}." if clauses else "No claim was audited."
    if report.partial:
        return f"Partial run, stopped with {format_count(len(report.pending), 'claim')} unfinished. {sentence}"
    return sentence


def format_settings(report: Report) -> str:
    pins = f", with {format_parameters(report.pinned)} pinned" if report.pinned else ""
    return f"Effort {report.effort}, seed {report.seed}, error budget {format_number(report.alpha)}{pins}."


def format_replay_command(result: ClaimResult, report_path: str | Path = "report.json") -> str | None:
    """Return the command that replays the witness of `result` from `report_path`, or None if it has no witness."""
    if result.worst is None:
        return None
    arguments = [str(report_path), result.id]
    separator = ["--"] if any(argument.startswith("-") for argument in arguments) else []
    return shlex.join(["lemmacheck", "replay", *separator, *arguments])


def format_sides(point: PointResult) -> tuple[str, str]:
    """Format both sides at `point`; for a violation, with enough digits to separate their intervals."""
    digits = _SIDE_DIGITS
    if point.status == Status.VIOLATED:
        lower, upper = sorted((point.left, point.right), key=lambda side: side.estimate or 0)
        digits = count_separating_digits(lower.high, upper.low, digits)
    return format_interval(point.left, digits), format_interval(point.right, digits)


def format_relation(point: PointResult) -> str:
    """Format the relation at `point`, with its status."""
    left, right = format_sides(point)
    remarks = [point.status.replace("-", " ")]
    if point.samples:
        remarks.append(format_count(point.samples, "sample"))
    if point.component is not None:
        remarks.append(f"component {point.component}")
    if point.samples_needed:
        remarks.append(f"about {format_number(point.samples_needed, _POWER_DIGITS)} samples would decide it")
    return f"{left} {point.operator} {right} ({', '.join(remarks)})"


def format_point(point: PointResult) -> str:
    """Format the parameters of `point`."""
    # Rounded parameters may no longer be a deterministic counterexample.
    exact = point.status == Status.VIOLATED and point.guarantee in (Guarantee.CERTIFIED, Guarantee.NUMERIC)
    return format_parameters(point.parameters, exact) or "no parameters"


def format_points_held(result: ClaimResult) -> str:
    """Return the number of points of `result` at which the relation held, over the number tested."""
    held_count = result.counts.get(Status.CONFIRMED, 0) + result.counts.get(Status.WITHIN_TOLERANCE, 0)
    return f"{held_count}/{sum(result.counts.values())}" if result.counts else ""


def format_min_probability(result: ClaimResult) -> str:
    """Format the smallest resolvable probability of `result`, if it has one."""
    probability = result.power.smallest_probability if result.power else None
    return "" if probability is None else format_number(probability, _POWER_DIGITS)


def format_row(result: ClaimResult) -> TableRow:
    row = TableRow(
        claim_id=result.id,
        verdict=format_verdict(result),
        guarantee=result.guarantee or "",
        ratio=format_ratio(result.ratio) if result.slack is None else f"slack {format_number(result.slack)}",
        constants=format_constants(result.constants),
        points_held=format_points_held(result),
        min_probability=format_min_probability(result),
    )
    return TableRow(*map(collapse_whitespace, row))


def describe_growth(growth: Growth) -> str:
    """Return the growth rate in `growth`, with the limit that its sweep approaches."""
    return growth.law if "→" in growth.law else f"{growth.law} as {growth.parameter} → {growth.toward}"


def format_reason(result: ClaimResult) -> str:
    """Return the reason for the verdict of `result`."""
    text = result.reason
    if result.error and result.error.message not in text:
        text = f"{text} {result.error.message}".strip()
    if get_outcome(result) == Outcome.UNREFUTED:
        return f"This is declared an erratum, so it should fail. {text}".strip()
    return text


def format_location(result: ClaimResult) -> str:
    """Return the file and line of the error of `result`, or else of its claim."""
    location = result.error or result.source
    return f"{location.file}:{location.line}" if location else ""


def list_evidence_fields(result: ClaimResult) -> list[Field]:
    """Return the witnesses, ratio, constants and growth rates of `result`."""
    fields = []
    if worst := result.worst:
        label = _WORST_POINT_LABELS.get(result.verdict, "worst at")
        fields += [(label, format_point(worst)), ("sides", format_relation(worst)), ("remark", worst.note or "")]
    elif result.witness:
        fields.append(("at", format_parameters(result.witness)))
    fields.append(("ratio", format_ratio(result.ratio)))
    if result.slack is not None:
        fields.append(("slack", f"the threshold could be tightened by a factor of about {format_number(result.slack)}"))
    if result.simplest and (worst is None or result.simplest.parameters != worst.parameters):
        fields += [("simplest", format_point(result.simplest)), ("its sides", format_relation(result.simplest))]
    qualifier = " (which hold together)" if len(result.constants) > 1 else ""
    fields.append(("constants", format_constants(result.constants) + qualifier))
    fields += [("growth", describe_growth(growth)) for growth in result.growth]
    return _clean_fields(fields)


def list_coverage_fields(result: ClaimResult) -> list[Field]:
    """Return the point counts, power, work and guarantee of `result`."""
    counts = [f"{count:,} {status.replace('-', ' ')}" for status, count in result.counts.items() if count]
    work = [format_count(n, noun) for n, noun in ((result.samples, "sample"), (result.evaluations, "evaluation")) if n]
    power = []
    if result.power and result.power.detectable is not None:
        percent = format_number(100 * result.power.detectable, _POWER_DIGITS)
        power.append(f"a violation of {percent}% at the tightest point would have been detected")
    if min_probability := format_min_probability(result):
        power.append(f"probabilities down to {min_probability} were resolvable")
    guarantee = f"{result.guarantee}: {GUARANTEE_DESCRIPTIONS[result.guarantee]}" if result.guarantee else ""
    return _clean_fields(
        [
            ("points", ", ".join(counts)),
            ("undefined at", format_parameters(result.undefined_example or {})),
            ("power", "; ".join(power)),
            ("work", ", ".join(work)),
            ("guarantee", guarantee),
        ]
    )


def list_declared_fields(result: ClaimResult) -> list[Field]:
    """Return the fields of `result` that the claim's author declared."""
    fields = [("erratum", result.erratum or ""), ("repairs", result.repairs or ""), ("relaxes", result.relaxes or "")]
    fields += [("premise", text) for text in result.premises] + [("note", text) for text in result.notes]
    return _clean_fields(fields)


def list_all_fields(result: ClaimResult, report_path: str | Path | None = None) -> list[Field]:
    """Return every text field of `result`. With the `report_path` of its run, the last is the replay command."""
    explored = "; ".join(f"{name}: {value_range}" for name, value_range in result.explored.items() if value_range)
    replay_command = None if report_path is None else format_replay_command(result, report_path)
    return _clean_fields(
        [
            ("statement", collapse_whitespace(result.statement)),
            ("reason", format_reason(result)),
            *list_evidence_fields(result),
            *list_declared_fields(result),
            ("explored", explored),
            *list_coverage_fields(result),
            ("source", format_location(result)),
            ("replay", replay_command or ""),
        ]
    )


def _clean_fields(fields: list[Field]) -> list[Field]:
    """Drop the empty `fields`, and escape unprintable characters in the others."""
    return [(label, escape_unprintable(text)) for label, text in fields if text]
