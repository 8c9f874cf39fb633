"""The outcome of a claim, which combines its verdict with its declarations, and the resulting exit status."""

from collections import Counter
from enum import IntEnum, StrEnum, auto

from lemmacheck.result import ClaimResult, Report, Verdict


class Outcome(StrEnum):
    """From the most severe to the least. The values are also used in the HTML report's classes and filter."""

    FAIL = auto()
    ERROR = auto()
    UNREFUTED = auto()  # a declared erratum that passed
    ERRATUM = auto()  # a declared erratum that failed
    INCONCLUSIVE = auto()
    VACUOUS = auto()
    PASS = auto()
    RELAXED = auto()  # any verdict but `error`, with a premise relaxed
    ABSENT = auto()  # a statement that is used but was not run


class ExitStatus(IntEnum):
    SUCCESS = 0  # every verdict is as declared
    FAILURE = 1
    NOT_RUN = 2  # invalid usage, no claim, lost workers, or a report that could not be written
    UNDECIDED = 3
    INTERRUPTED = 130


# Every other outcome is a success.
_EXIT_STATUS_BY_OUTCOME = {
    Outcome.FAIL: ExitStatus.FAILURE,
    Outcome.ERROR: ExitStatus.FAILURE,
    Outcome.UNREFUTED: ExitStatus.FAILURE,
    Outcome.INCONCLUSIVE: ExitStatus.UNDECIDED,
    Outcome.VACUOUS: ExitStatus.UNDECIDED,
}


def get_outcome(result: ClaimResult) -> Outcome:
    """Combine the verdict of `result` with its `erratum` and `relaxes`."""
    if result.verdict == Verdict.ERROR:
        return Outcome.ERROR
    if result.relaxes is not None:
        return Outcome.RELAXED
    if result.erratum is not None and result.verdict == Verdict.FAIL:
        return Outcome.ERRATUM
    if result.erratum is not None and result.verdict == Verdict.PASS:
        return Outcome.UNREFUTED
    return Outcome(result.verdict)


def get_severity_rank(result: ClaimResult) -> int:
    """Return a sort key for `result` that puts the most severe outcome first."""
    return list(Outcome).index(get_outcome(result))


def is_as_declared(result: ClaimResult) -> bool:
    """Return whether a run with only `result` would exit with 0."""
    return get_outcome(result) not in _EXIT_STATUS_BY_OUTCOME


def is_failure(result: ClaimResult) -> bool:
    """Return whether a run with only `result` would exit with 1."""
    return _EXIT_STATUS_BY_OUTCOME.get(get_outcome(result)) == ExitStatus.FAILURE


def get_exit_status(report: Report) -> ExitStatus:
    """Return the exit status for `report`. A failure takes precedence over an undecided or unfinished claim."""
    if any(map(is_failure, report.claims)):
        return ExitStatus.FAILURE
    if report.partial or not all(map(is_as_declared, report.claims)):
        return ExitStatus.UNDECIDED
    return ExitStatus.SUCCESS if report.claims else ExitStatus.NOT_RUN


def count_outcomes(report: Report) -> dict[Outcome, int]:
    """Return the number of claims with each outcome that occurs in `report`, the most severe first."""
    counts = Counter(map(get_outcome, report.claims))
    return {outcome: counts[outcome] for outcome in Outcome if counts[outcome]}


def list_findings(report: Report) -> list[ClaimResult]:
    """Return the results in `report` whose outcome is neither a pass nor relaxed, the most severe first."""
    findings = [result for result in report.claims if get_outcome(result) not in (Outcome.PASS, Outcome.RELAXED)]
    return sorted(findings, key=get_severity_rank)
