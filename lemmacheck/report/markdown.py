"""Markdown, for a pull request."""

import re

from lemmacheck.report import wording
from lemmacheck.report.dependencies import FailureSummary, find_consequences
from lemmacheck.report.outcome import is_failure, list_findings
from lemmacheck.result import ClaimResult, Report

# Markdown's metacharacters, and what code hosts parse as formulas, mentions, references, emoji and autolinks.
_METACHARACTERS = re.compile(r"[\\`*_\[\]<>|&~$@#]|:(?=\S)|(?<=www)\.")


def render_markdown(report: Report) -> str:
    lines = [
        f"# {_escape_text(wording.format_title(report))}",
        "",
        f"**{_escape_text(wording.format_summary(report))}**",
        "",
    ]
    consequences = find_consequences(report)
    for label, text in FailureSummary.from_consequences(consequences).list_fields():
        lines += [f"{label}: {_escape_text(text)}", ""]
    lines += [f"{_escape_text(f'{report.about} {wording.format_settings(report)}')} {wording.CAVEAT}", ""]
    for result in list_findings(report):
        lines += [f"## {_escape_text(result.id)}: {wording.format_verdict(result)}", ""]
        fields = [
            ("reason", wording.format_reason(result)),
            ("erratum", result.erratum),
            *wording.list_evidence_fields(result),
        ]
        if result.id in consequences:
            fields.append(("what follows", consequences[result.id].format_text()))
        fields += [("source", wording.format_location(result)), ("replay", wording.format_replay_command(result))]
        lines += [*(f"- **{label}**: {_escape_text(text)}" for label, text in fields if text), ""]
    if report.pending:
        lines += ["## Unfinished", "", f"Not audited: {_escape_text(', '.join(report.pending))}", ""]
    lines += [
        "## All claims",
        "",
        "A ratio above 1 is a violation. *Held* counts the points at which the claim held.",
        "",
    ]
    lines += [
        "| claim | verdict | guarantee | ratio and interval | constants | held | smallest resolvable probability |"
    ]
    lines += ["|---|---|---|---|---|--:|--:|", *map(_format_row, report.claims)]
    return "\n".join(lines) + "\n"


def _format_row(result: ClaimResult) -> str:
    row = wording.TableRow(*map(_escape_text, wording.format_row(result)))
    if is_failure(result):
        row = row._replace(verdict=f"**{row.verdict}**")
    return f"| {' | '.join(row)} |"


def _escape_text(text: str) -> str:
    return _METACHARACTERS.sub(r"\\\g<0>", wording.collapse_whitespace(text))
