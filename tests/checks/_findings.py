"""Fills the measured columns of docs/findings.md from the reference report: `python -m tests.checks._findings`.

In each row whose first cell is a claim id, the cells under the headings in `COLUMNS` are regenerated.
"""

from tests.checks._audit import REFERENCE_RESULTS, ROOT

PAGE = ROOT / "docs" / "findings.md"


def format_estimate(estimate):
    """Return `estimate` to two significant digits."""
    if estimate is None or estimate.estimate is None:
        return "none"
    return f"{float(f'{estimate.estimate:.2g}'):g}".replace("e-0", "e-")


COLUMNS = {
    "constants": lambda result: ", ".join(
        f"{name} = {format_estimate(value)}" for name, value in result.constants.items()
    ),
    "ratio": lambda result: format_estimate(result.ratio),
    "measured": lambda result: format_estimate(result.worst.left),
    "verdict": lambda result: result.verdict,
}


def update_tables(page):
    """Return the Markdown text `page` with its measured cells set from the reference report."""
    lines, headings = [], []
    for line in page.splitlines():
        cells = [cell.strip() for cell in line[1:-1].split("|")] if line.startswith("| ") else []
        if cells and cells[0] == "claim":
            headings = cells
        elif cells and headings:
            result = REFERENCE_RESULTS[cells[0].strip("`")]
            cells = [
                COLUMNS[name](result) if name in COLUMNS else cell for name, cell in zip(headings, cells, strict=True)
            ]
            line = f"| {' | '.join(cells)} |"
        elif not line:
            headings = []
        lines.append(line)
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(update_tables(PAGE.read_text(encoding="utf-8")), encoding="utf-8")
