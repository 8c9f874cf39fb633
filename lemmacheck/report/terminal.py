"""Results as Rich renderables. Users' text is wrapped in `Text`, which Rich never parses as markup."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from lemmacheck.report import wording
from lemmacheck.report.dependencies import FailureSummary, find_consequences
from lemmacheck.report.outcome import Outcome, get_outcome, is_as_declared
from lemmacheck.result import ClaimResult, Report

_STYLES = {
    Outcome.FAIL: "bold red",
    Outcome.ERROR: "bold magenta",
    Outcome.UNREFUTED: "bold red",
    Outcome.ERRATUM: "red",
    Outcome.INCONCLUSIVE: "yellow",
    Outcome.VACUOUS: "yellow",
    Outcome.PASS: "green",
    Outcome.RELAXED: "cyan",
}
# In a long table, a column's width is this quantile of its cells', so that a few long cells do not widen every row.
_WIDTH_QUANTILE = 0.85
_MAX_SHORT_TABLE_ROWS = 20
_MIN_DOUBLE_GAP_WIDTH = 100  # a narrower terminal has one space between columns


class _Heading(StrEnum):
    """The columns of the table, in order."""

    CLAIM = "claim"
    VERDICT = "verdict"
    GUARANTEE = "guarantee"
    HELD = "held"
    RATIO = "ratio"
    MIN_PROBABILITY = "min P"
    CONSTANTS = "constants"


def render_table(report: Report) -> RenderableType:
    """Return a row for each claim of `report`, then what failed, what follows, and the run's summary."""
    return _ResultTable(report)


def render_details(result: ClaimResult, report_path: str | Path | None = None) -> RenderableType:
    """Return every field of `result`. With the `report_path` of its run, the last is the replay command."""
    verdict = wording.format_verdict(result), _STYLES[get_outcome(result)]
    heading = Text.assemble((wording.collapse_whitespace(result.id), "bold"), ": ", verdict)
    grid = Table.grid(Column(style="dim", no_wrap=True), Column(overflow="fold"), padding=(0, 1))
    for label, text in wording.list_all_fields(result, report_path):
        grid.add_row(label, Text(text))
    return Group(heading, Padding(grid, (0, 0, 0, 2), expand=False))


@dataclass(frozen=True)
class _ResultTable:
    report: Report

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        results = self.report.claims
        if results:
            yield from _render_rows(results, options.max_width)
            yield Text("held: points where it held, of all tested. ratio: above 1 is a violation.", "dim")
            if any(result.slack is not None for result in results):
                yield Text("slack: the factor by which the threshold of the event could be tightened.", "dim")
            if any(map(wording.format_min_probability, results)):
                yield Text("min P: the smallest resolvable probability.", "dim")
            yield Text()
        failure_summary = FailureSummary.from_consequences(find_consequences(self.report))
        for label, text in failure_summary.list_fields():
            yield Text.assemble((f"{label}: ", "bold"), wording.collapse_whitespace(text))
        unexpected_ids = [result.id for result in results if not is_as_declared(result)]
        if unexpected_ids and set(unexpected_ids) != set(failure_summary.failed):
            id_list = wording.collapse_whitespace(", ".join(unexpected_ids))
            yield Text.assemble(("Not as declared: ", "bold red"), f"{id_list}.")
        yield Text(wording.format_summary(self.report), "bold")


def _format_cells(result: ClaimResult) -> dict[_Heading, str]:
    row = wording.format_row(result)
    cells = row.claim_id, row.verdict, row.guarantee, row.points_held, row.ratio, row.min_probability, row.constants
    return dict(zip(_Heading, cells, strict=True))


def _render_rows(results: Sequence[ClaimResult], max_width: int) -> Iterator[Text]:
    """Yield the table of `results` without its empty columns. Cells beyond `max_width` go on a second line."""
    rows = [_format_cells(result) for result in results]
    gap = 2 if max_width >= _MIN_DOUBLE_GAP_WIDTH else 1
    offsets, offset = {}, 0
    for column in _Heading:
        if lengths := sorted(cell_len(row[column]) for row in rows if row[column]):
            width = lengths[-1 if len(rows) <= _MAX_SHORT_TABLE_ROWS else int(_WIDTH_QUANTILE * len(lengths))]
            offsets[column] = offset
            offset += max(width, len(column)) + gap
    header, _ = _align_cells({column: column.value for column in offsets}, offsets, gap, max_width, "")
    header.stylize("bold")
    yield header
    for result, row in zip(results, rows, strict=True):
        line, overflow = _align_cells(row, offsets, gap, max_width, _STYLES[get_outcome(result)])
        yield line
        if overflow:
            cells = (row[column] if column == _Heading.CONSTANTS else f"{column} {row[column]}" for column in overflow)
            yield Text(f"    {'; '.join(cells)}", "dim")


def _align_cells(
    row: dict[_Heading, str], offsets: dict[_Heading, int], gap: int, max_width: int, verdict_style: str
) -> tuple[Text, list[_Heading]]:
    """Return a line with the cells of `row` at or after their `offsets`, and the columns that exceed `max_width`."""
    line = Text(row[_Heading.CLAIM])
    overflow: list[_Heading] = []
    for column in filter(row.get, list(offsets)[1:]):
        offset = max(offsets[column], line.cell_len + gap)
        if overflow or offset + cell_len(row[column]) > max_width:
            overflow.append(column)
        else:
            line.pad_right(offset - line.cell_len)
            line.append(row[column], verdict_style if column == _Heading.VERDICT else "")
    return line, overflow
