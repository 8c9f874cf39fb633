"""The files of a report, and the function that renders each."""

from collections.abc import Callable

from lemmacheck.report.data import render_json, render_schema
from lemmacheck.report.html import render_html
from lemmacheck.report.junit import render_junit
from lemmacheck.report.latex import render_latex
from lemmacheck.report.markdown import render_markdown
from lemmacheck.result import Report

type Renderer = Callable[[Report], str]

FORMATS: dict[str, Renderer] = {
    "report.json": render_json,
    "report.schema.json": render_schema,
    "report.html": render_html,
    "report.md": render_markdown,
    "junit.xml": render_junit,
    "report.tex": render_latex,
}


def render(report: Report) -> dict[str, bytes]:
    """Return the content of each file of `report`, by file name."""
    return {name: renderer(report).encode() for name, renderer in FORMATS.items()}
