"""The choice of array sizes: at random, or adjacent to those of a good point."""

import numpy as np

from lemmacheck.domains.point import Point
from lemmacheck.domains.space import Layout, Space
from lemmacheck.search.config import SEARCH_CONFIG
from lemmacheck.search.objective import Objective


def create_widest_layout(space: Space, pins: dict[str, float]) -> Layout:
    """Return the layout of `space` under `pins` with every size at its maximum."""
    return space.create_layout(Point({}, pins).with_coordinates(dict.fromkeys(space.size_names, 1.0)))


def draw_layout(objective: Objective, pins: dict[str, float], rng: np.random.Generator) -> Layout:
    """Return a layout under `pins` with random sizes, within the cost limit of `objective`."""
    space, config = objective.space, SEARCH_CONFIG
    largest_threshold, small_threshold = config.size_thresholds

    def draw_once() -> Layout:
        coordinates = {}
        for name in space.size_names:
            t, selector = rng.random(2)
            coordinates[name] = 1.0 if selector < largest_threshold else t**3 if selector < small_threshold else t
        return space.create_layout(objective.clamp_point(Point({}, pins).with_coordinates(coordinates)))

    layout = draw_once()
    if not space.size_names:
        return layout
    if layout.max_rank in (1, 2) and rng.random() < config.low_rank_redraw_probability:
        layout = draw_once()
    if layout.width > 2 * config.wide_layout_width and rng.random() < config.wide_redraw_probability:
        return min(layout, draw_once(), key=lambda other: other.width)
    return layout


def _stretch_array(block: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    return block[np.ix_(*(np.arange(new) * old // new for new, old in zip(shape, block.shape, strict=True)))]


def _pad_array(block: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    return np.pad(block, [(0, max(new - old, 0)) for new, old in zip(shape, block.shape, strict=True)])


def resize_point(objective: Objective, point: Point, rng: np.random.Generator) -> tuple[Layout, np.ndarray]:
    """Return a layout with one size of `point` changed, and `point` in it, its arrays tiled, stretched or padded."""
    space, config = objective.space, SEARCH_CONFIG
    names = [name for name in space.size_names if name not in point.pins]
    name, old_size_key = names[rng.integers(len(names))], space.create_layout(point).size_key
    step = (-1 if rng.random() < config.shrink_probability else 1) * 10 ** rng.uniform(*config.resize_log_step_range)
    for multiple in config.resize_step_multiples:
        coordinate = np.clip(point.coordinates.get(name, 0.0) + multiple * step, 0, 1)
        layout = space.create_layout(objective.clamp_point(point.with_coordinates({name: coordinate})))
        if layout.size_key != old_size_key:
            break
    if resize_array := (None, _stretch_array, _pad_array)[rng.integers(3)]:  # `pack` tiles by default
        arrays = {name: block for name, block in point.coordinates.items() if block.ndim and block.size}
        point = point.with_coordinates(
            {name: resize_array(arrays[name], shape) for name, (_, shape) in layout.blocks.items() if name in arrays}
        )
    return layout, layout.pack(point)
