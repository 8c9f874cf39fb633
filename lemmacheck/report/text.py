"""One result as plain text, for a failed test or a log."""

from pathlib import Path

from lemmacheck.report import wording
from lemmacheck.result import ClaimResult

_INDENT = " " * 14  # the width of the label column


def describe_result(result: ClaimResult, report_path: str | Path | None = None) -> str:
    """Return the verdict and fields of `result`. With the `report_path` of its run, the last is the replay command."""
    lines = [f"{wording.collapse_whitespace(result.id)}: {wording.format_verdict(result)}"]
    for label, text in wording.list_all_fields(result, report_path):
        lines.append(f"  {label}".ljust(len(_INDENT)) + text.replace("\n", "\n" + _INDENT))
    return "\n".join(lines)
