"""The interval plot of all ratios, as positions in percent."""

import math
from dataclasses import dataclass

from lemmacheck.report.number_format import is_finite
from lemmacheck.result import ClaimResult, Report

_MIN_RATIO, _MAX_RATIO = 1e-9, 1e4  # ratios outside this range are clamped
_STRETCH_FACTOR = 6  # the scale is about linear in log10(ratio) within 1/6 of a decade from 1
_MARGIN_PERCENT = 3  # keeps a marker at either limit inside the plot
_TICK_LABELS = {0.001: "0.001", 0.5: "0.5", 1: "1", 2: "2", 100: "100"}
_MAX_ROWS_PER_PANEL = 30
_PANELS_PER_ROW = 3  # as many as report.css fits across a full-width page


@dataclass(frozen=True)
class Row:
    """The positions of the ratio of `result` and of its interval."""

    result: ClaimResult
    low: float
    estimate: float
    high: float


def get_position(ratio: float) -> float:
    """Return the position of `ratio` on a logarithmic scale that is stretched near 1, where verdicts are decided."""
    clamped = min(max(ratio, _MIN_RATIO), _MAX_RATIO)
    low, scaled, high = (math.asinh(_STRETCH_FACTOR * math.log10(value)) for value in (_MIN_RATIO, clamped, _MAX_RATIO))
    return round(_MARGIN_PERCENT + (100 - 2 * _MARGIN_PERCENT) * (scaled - low) / (high - low), 1)


def compute_ticks() -> list[tuple[float, str]]:
    """Return the position and label of each tick."""
    return [(get_position(value), label) for value, label in _TICK_LABELS.items()]


def build_panels(report: Report) -> list[list[Row]]:
    """Return the claims of `report` that have a ratio, the largest first, in panels that fill the page's grid."""
    rows = []
    for result in report.claims:
        ratio = result.ratio
        if ratio and (is_finite(ratio.estimate) or is_finite(ratio.low)):
            values = (ratio.low or 0, *(math.inf if value is None else value for value in (ratio.estimate, ratio.high)))
            rows.append(Row(result, *map(get_position, values)))
    rows.sort(key=lambda row: -row.estimate)
    panel_count = math.ceil(len(rows) / _MAX_ROWS_PER_PANEL)
    if panel_count > _PANELS_PER_ROW:
        panel_count = _PANELS_PER_ROW * math.ceil(panel_count / _PANELS_PER_ROW)
    return [
        rows[len(rows) * index // panel_count : len(rows) * (index + 1) // panel_count] for index in range(panel_count)
    ]
