"""The proof graph, laid out in rows from top to bottom."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate, pairwise
from statistics import fmean
from typing import NamedTuple

lazy from scipy.optimize import isotonic_regression

from lemmacheck.report.dependencies import Consequence, find_reachable, get_statement_id, group_by_statement
from lemmacheck.report.outcome import Outcome, get_outcome, get_severity_rank
from lemmacheck.report.wording import truncate_text
from lemmacheck.result import ClaimResult, Report

# Lengths in SVG units, which match graph.html and the font in report.css.
_NODE_HEIGHT, _ROW_HEIGHT, _ARROWHEAD_LENGTH = 24, 56, 5
_NODE_GAP, _DUMMY_SLOT_WIDTH, _MARGIN = 8, 9, 6
_CHARACTER_WIDTH, _NODE_PADDING = 7, 28

_MAX_LABEL_LENGTH = 24
_LAYOUT_PASS_COUNT = 8  # alternately downward and upward

type Arc = tuple[str, str]  # from a statement to one that uses it


class Slot(NamedTuple):
    """A position in a row: a statement's node, or the dummy node through which its edges cross a later row."""

    name: str
    row: int


@dataclass
class Node:
    name: str
    parts: list[ClaimResult]  # the most severe first; empty if the statement is used but was not run
    uses: list[str]
    failed_dependencies: list[str]  # claim ids
    in_doubt: bool
    x: float = 0  # of its left edge
    y: float = 0  # of its centre

    @property
    def label(self) -> str:
        return truncate_text(self.name, _MAX_LABEL_LENGTH)

    @property
    def width(self) -> int:
        return _NODE_PADDING + _CHARACTER_WIDTH * len(self.label)

    @property
    def outcome(self) -> Outcome:
        return get_outcome(self.parts[0]) if self.parts else Outcome.ABSENT


@dataclass(frozen=True)
class Edge:
    source: str
    target: str
    path: str
    propagates_failure: bool


@dataclass(frozen=True)
class Graph:
    nodes: list[Node]
    edges: list[Edge]
    isolated_nodes: list[Node]
    width: float
    height: float


def build_graph(report: Report, consequences: Mapping[str, Consequence]) -> Graph:
    """Lay out the statements of `report`, and mark those that depend on a failure in `consequences`."""
    nodes = _build_nodes(report, consequences)
    uses = {name: node.uses for name, node in nodes.items()}
    ancestors = {name: find_reachable(name, uses) for name in nodes}
    arcs = [
        (source, target)
        for target in nodes
        for source in uses[target]
        # Transitive reduction: an arc that a longer path implies is omitted.
        if not any(source in ancestors[other] and other not in ancestors[other] for other in uses[target])
        or target in ancestors[target]
    ]
    rows = _assign_rows(arcs, ancestors)
    paths = [_list_slots(arc, rows) for arc in arcs]
    widths = {
        slot: nodes[slot.name].width + _NODE_GAP if slot.row == rows[slot.name] else _DUMMY_SLOT_WIDTH
        for path in paths
        for slot in path
    }
    centres = _compute_centres(paths, widths)
    for name, row in rows.items():
        nodes[name].x, nodes[name].y = centres[Slot(name, row)] - nodes[name].width / 2, _get_row_y(row)

    def propagates_failure(source: str, target: str) -> bool:
        upstream_ids = {*(part.id for part in nodes[source].parts), *nodes[source].failed_dependencies}
        return not upstream_ids.isdisjoint(nodes[target].failed_dependencies)

    return Graph(
        nodes=[node for name, node in nodes.items() if name in rows],
        edges=[
            Edge(*arc, _format_svg_path(path, centres), propagates_failure(*arc))
            for arc, path in zip(arcs, paths, strict=True)
        ],
        isolated_nodes=[node for name, node in nodes.items() if name not in rows],
        width=max((centres[slot] + widths[slot] / 2 for slot in widths), default=0) + _MARGIN,
        height=_get_row_y(max(rows.values(), default=0)) + _NODE_HEIGHT / 2 + _MARGIN,
    )


def _build_nodes(report: Report, consequences: Mapping[str, Consequence]) -> dict[str, Node]:
    parts_by_statement = group_by_statement(report.claims)
    used_statements = [get_statement_id(used) for result in report.claims for used in result.uses]
    nodes = {}
    for name in dict.fromkeys([*parts_by_statement, *used_statements]):
        parts = sorted(parts_by_statement.get(name, []), key=get_severity_rank)
        uses = sorted({get_statement_id(used) for result in parts for used in result.uses} - {name})
        failed_dependencies = [
            failed_id
            for failed_id, consequence in consequences.items()
            if name in consequence.carried + consequence.in_doubt
        ]
        in_doubt = any(name in consequences[failed_id].in_doubt for failed_id in failed_dependencies)
        nodes[name] = Node(name, parts, uses, failed_dependencies, in_doubt)
    return nodes


def _assign_rows(arcs: list[Arc], ancestors: Mapping[str, set[str]]) -> dict[str, int]:
    """Return a row for each statement in `arcs`: below its `ancestors`, and as near as possible to its dependents."""

    # The ancestor count is a topological order that is also defined on a cycle, where some arc must point up.
    def get_sort_key(name: str) -> tuple[int, str]:
        return len(ancestors[name] | {name}), name

    above, below = defaultdict(set), defaultdict(set)
    for upper, lower in (sorted(arc, key=get_sort_key) for arc in arcs):
        above[lower].add(upper)
        below[upper].add(lower)
    order = sorted({*above, *below}, key=get_sort_key)
    rows: dict[str, int] = {}
    for name in order:
        rows[name] = max((rows[upper] + 1 for upper in above[name]), default=0)
    for name in reversed(order):
        if len(below[name]) > len(above[name]):
            rows[name] = min(rows[lower] for lower in below[name]) - 1
    return rows


def _list_slots(arc: Arc, rows: Mapping[str, int]) -> list[Slot]:
    """Return one slot for each row that `arc` spans, from its source to its target."""
    upper, lower = sorted(arc, key=rows.__getitem__)
    slots = [*(Slot(upper, row) for row in range(rows[upper], rows[lower])), Slot(lower, rows[lower])]
    return slots if upper == arc[0] else slots[::-1]


def _get_row_y(row: int) -> float:
    return _MARGIN + _NODE_HEIGHT / 2 + row * _ROW_HEIGHT


def _format_svg_path(path: list[Slot], centres: Mapping[Slot, float]) -> str:
    direction = path[1].row - path[0].row
    border_offset = direction * _NODE_HEIGHT / 2
    data = f"M{centres[path[0]]:g} {_get_row_y(path[0].row) + border_offset:g}"
    for source, target in pairwise(path):
        x0, y0 = centres[source], _get_row_y(source.row) + border_offset
        x1, y1 = centres[target], _get_row_y(target.row) - border_offset - direction * _ARROWHEAD_LENGTH
        control_y = (y0 + y1) / 2
        data += f"V{y0:g}C{x0:g} {control_y:g} {x1:g} {control_y:g} {x1:g} {y1:g}"
    return data


def _compute_centres(paths: list[list[Slot]], widths: Mapping[Slot, int]) -> dict[Slot, float]:
    """Return the x of each slot in `paths`, by the barycentre heuristic, which also removes most crossings."""
    neighbours: dict[Slot, set[Slot]] = defaultdict(set)
    for path in paths:
        for source, target in pairwise(path):
            neighbours[source].add(target)
            neighbours[target].add(source)
    slots_by_row = defaultdict(list)
    for slot in neighbours:
        slots_by_row[slot.row].append(slot)
    centres = dict.fromkeys(neighbours, 0.0)
    for pass_index in range(_LAYOUT_PASS_COUNT):
        for row in sorted(slots_by_row, reverse=bool(pass_index % 2)):
            barycentres = {slot: fmean(centres[other] for other in neighbours[slot]) for slot in slots_by_row[row]}
            centres |= _remove_overlaps(barycentres, widths)
    left = min((centres[slot] - widths[slot] / 2 for slot in centres), default=0) - _MARGIN
    return {slot: round(centre - left) for slot, centre in centres.items()}


def _remove_overlaps(requested: Mapping[Slot, float], widths: Mapping[Slot, int]) -> dict[Slot, float]:
    """Return the centres nearest to the `requested` ones, in least squares, at which slots of `widths` are disjoint."""
    slots = sorted(requested, key=requested.__getitem__)
    right_edges = accumulate(widths[slot] for slot in slots)
    packed = {slot: right_edge - widths[slot] / 2 for slot, right_edge in zip(slots, right_edges, strict=True)}
    shifts = [requested[slot] - packed[slot] for slot in slots]
    centres: dict[Slot, float] = {}
    # Slots are disjoint exactly if their shifts from the packed positions are non-decreasing.
    for start, stop in pairwise(isotonic_regression(shifts).blocks):
        # SciPy's running means have rounding errors that would reorder tied slots in the next pass.
        mean_shift = fmean(shifts[start:stop])
        centres |= {slot: packed[slot] + mean_shift for slot in slots[start:stop]}
    return centres
