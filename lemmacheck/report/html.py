"""The report as one self-contained HTML file, and one result as a fragment for notebooks."""

import base64
import hashlib
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from lemmacheck.report import charts, number_format, overview, wording
from lemmacheck.report.dependencies import FailureSummary, find_consequences, group_by_statement
from lemmacheck.report.graph import build_graph
from lemmacheck.report.mathml import typeset_formula
from lemmacheck.report.outcome import Outcome, count_outcomes, get_outcome, is_as_declared, is_failure, list_findings
from lemmacheck.result import ClaimResult, Report, Status, Verdict


class _Badge(NamedTuple):
    symbol: str  # so that colour is never the only signal
    label: str  # in filters and legends


_BADGES = {
    Outcome.FAIL: _Badge("✗", "failed"),
    Outcome.ERROR: _Badge("!", "error"),
    Outcome.UNREFUTED: _Badge("≠", "erratum that passed"),
    Outcome.ERRATUM: _Badge("⊗", "erratum"),
    Outcome.INCONCLUSIVE: _Badge("?", "inconclusive"),
    Outcome.VACUOUS: _Badge("∅", "vacuous"),
    Outcome.PASS: _Badge("✓", "passed"),
    Outcome.RELAXED: _Badge("~", "premise relaxed"),
    Outcome.ABSENT: _Badge("–", "not in this run"),
}


def render_html(report: Report) -> str:
    consequences = find_consequences(report)
    # Anchors are numbered, since an id may contain any character. A statement's anchor is that of its first part.
    anchors = {result.id: f"claim-{index}" for index, result in enumerate(report.claims, 1)}
    anchors = {name: anchors[parts[0].id] for name, parts in group_by_statement(report.claims).items()} | anchors
    script = _read_asset("report.js")
    template = _get_environment().get_template("report.html")
    page = template.render(
        report=report,
        anchors=anchors,
        consequences=consequences,
        failure_summary=FailureSummary.from_consequences(consequences),
        findings=list_findings(report),
        outcome_counts=count_outcomes(report),
        headline=_format_headline(report),
        panels=overview.build_panels(report),
        graph=build_graph(report, consequences),
        style=_read_asset("claim.css") + _read_asset("report.css"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    return wording.escape_unprintable(page)


def render_fragment(result: ClaimResult) -> str:
    """Return `result` as HTML, with styles that are scoped to it."""
    template = _get_environment().get_template("fragment.html")
    fragment = template.render(result=result, anchors={}, consequences={}, style=_read_asset("claim.css"))
    return wording.escape_unprintable(fragment)


def _format_headline(report: Report) -> str:
    counts = count_outcomes(report)
    claims = wording.format_count(len(report.claims), "claim")
    if failed_count := counts.get(Outcome.FAIL, 0) + counts.get(Outcome.ERRATUM, 0):
        return f"{failed_count:,} of {claims} failed"
    if undecided_count := sum(not is_as_declared(result) for result in report.claims):
        return f"{undecided_count:,} of {claims} could not be decided"
    if not report.claims:
        return "No claim was audited"
    qualifier = " within their premises" if Outcome.RELAXED in counts else ""
    return f"No violation was found in {claims}{qualifier}"


def _read_asset(name: str) -> Markup:
    return Markup(files("lemmacheck.report").joinpath("templates", name).read_text(encoding="utf-8"))


@cache
def _get_environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("lemmacheck.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        charts=charts,
        number_format=number_format,
        overview=overview,
        wording=wording,
        badges=_BADGES,
        get_outcome=get_outcome,
        is_failure=is_failure,
        typeset_formula=typeset_formula,
        Outcome=Outcome,
        Status=Status,
        Verdict=Verdict,
    )
    return environment
