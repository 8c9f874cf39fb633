"""The points that are chosen before any search: all points of a small space, or corners and a Latin hypercube."""

import itertools
from collections.abc import Callable

import numpy as np

from lemmacheck.domains.base import EMPTY
from lemmacheck.domains.point import Point
from lemmacheck.domains.space import Space
from lemmacheck.search.array_generators import generate_starts

type _PartialRow = tuple[tuple[float, ...], dict[str, object]]  # coordinates, and their values

ENUMERATION_MULTIPLE = 2  # a space with up to this multiple of the requested points is enumerated instead
POINTS_PER_CORNER = 3
MAX_GENERIC_OFFSET = 0.49  # of the magnitude of a coordinate from 1/2


def enumerate_points(space: Space, pins: dict[str, float], limit: int) -> np.ndarray | None:
    """Return one coordinate row per point of `space` under `pins`, or None if there are more than `limit`."""
    layout = space.create_layout(Point({}, pins))
    if space.size_names or layout.continuous_mask.any():
        return None
    rows: list[_PartialRow] = [((), layout.shared_values)]
    for name in layout.blocks:
        domain = space.domains[name]
        extended_rows: list[_PartialRow] = []
        for coordinates, values in rows:
            grid = domain.enumerate_coordinates(values, limit - len(extended_rows))
            if grid is None:
                return None
            if not len(grid):
                continue
            decoded = domain.decode(grid, {other: [values[other]] * len(grid) for other in domain.dependencies})
            pairs = zip(grid.tolist(), decoded, strict=True)
            extended_rows += [((*coordinates, t), {**values, name: value}) for t, value in pairs if value is not EMPTY]
        rows = extended_rows
    return np.array([coordinates for coordinates, _ in rows]).reshape(len(rows), layout.width)


def enumerate_design(space: Space, pins: dict[str, float], count: int) -> list[Point] | None:
    """Return all points of `space` under `pins`, if they are few enough to replace a design of `count` points."""
    rows = enumerate_points(space, pins, ENUMERATION_MULTIPLE * count)
    return None if rows is None else list(map(space.create_layout(Point({}, pins)).unpack, rows))


def _draw_latin_hypercube(rng: np.random.Generator, count: int, width: int) -> np.ndarray:
    # `scipy.stats.qmc` would import all of `scipy.stats` in every worker, which takes longer than a small audit.
    return (rng.random((width, count)).argsort(axis=1).T + rng.random((count, width))) / count


def _draw_corners(rng: np.random.Generator, count: int, width: int) -> np.ndarray:
    if 2**width <= count:
        return np.array(list(itertools.product((0.0, 1.0), repeat=width))).reshape(2**width, width)
    return np.vstack([np.zeros(width), np.ones(width), rng.integers(0, 2, (max(count - 2, 0), width))])


def create_design(
    space: Space, clamp_point: Callable[[Point], Point], pins: dict[str, float], rng: np.random.Generator, count: int
) -> list[Point]:
    """Return the simplest point of `space` under `pins`, and about `count` corners and Latin hypercube points.

    Arrays come from the generators of the search, and `clamp_point` limits the cost of each point.
    """
    if (all_points := enumerate_design(space, pins, count)) is not None:
        return all_points
    names = [name for name, domain in space.domains.items() if not domain.sizes and name not in pins]
    lower_bounds = np.array([-1.0 * space.domains[name].is_signed for name in names])
    corner_count = count // POINTS_PER_CORNER
    corners = _draw_corners(rng, corner_count, len(names))
    unit_rows = np.vstack([corners, _draw_latin_hypercube(rng, count - corner_count, len(names))])
    points = []
    for row in [np.zeros(len(names)), *(lower_bounds + unit_rows * (1 - lower_bounds))]:
        scalars = dict(zip(names, row, strict=True))
        layout = space.create_layout(clamp_point(Point({}, pins).with_coordinates(scalars)))
        points.append(clamp_point(layout.unpack(generate_starts(layout, rng, 1)[0]).with_coordinates(scalars)))
    return list({point.key: point for point in points}.values())


def select_generic_points(points: list[Point]) -> list[Point]:
    """Return the one of `points`, if any, with the most coordinates away from 0 and from the bounds."""

    def count_interior_coordinates(point: Point) -> int:
        return sum(int(np.count_nonzero(abs(abs(t) - 0.5) < MAX_GENERIC_OFFSET)) for t in point.coordinates.values())

    return sorted(points, key=count_interior_coordinates)[-1:]
