"""An optimizer that locates discontinuities along line segments."""

import numpy as np

from lemmacheck.scores import ScoreArray
from lemmacheck.search.array_generators import generate_starts
from lemmacheck.search.config import OPTIMIZER_CONFIG
from lemmacheck.search.mutations import mutate_rows
from lemmacheck.search.optimizer_run import OptimizerRun


def _evaluate_sides(run: OptimizerRun, rows: np.ndarray) -> tuple[ScoreArray, np.ndarray]:
    """Return the scores of `rows` and their pairs of sides, which are infinite where a premise is false."""
    scores, small, large = run.evaluate_rows(rows)
    sides = np.column_stack([small, large])
    return scores, np.where(np.isnan(sides), np.inf, sides)


def _draw_segments(run: OptimizerRun, starts: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Return the endpoints, in shape (2, count, width), of segments that begin at `starts`."""
    layout, config = run.layout, OPTIMIZER_CONFIG
    count = run.get_batch_size(*config.exact_segment_batch if run.objective.is_exact else config.sampled_segment_batch)
    first, second = starts[np.arange(count) % len(starts)], generate_starts(layout, rng, count)
    if run.objective.is_exact:
        mutants = mutate_rows(layout, first, count, rng, one_per_parent=True)
        is_long = rng.random((count, 1)) < config.long_segment_probability
        second = np.where(layout.continuous_mask, np.where(is_long, second, mutants), first)
    return np.array([first, second])


def bisect_discontinuities(run: OptimizerRun, starts: np.ndarray, rng: np.random.Generator) -> bool:
    """Bisect segments from `starts` toward a jump of a side, or the boundary of a premise.

    A step function is tightest at its jumps. If both sides jump at nearly the same position, only bisection finds the
    interval between the jumps. A wrong tail bound is violated where its event is last observed.
    """
    config, endpoints = OPTIMIZER_CONFIG, _draw_segments(run, starts, rng)
    count = endpoints.shape[1]
    scores, sides = _evaluate_sides(run, np.vstack([*endpoints]))
    scores, sides = scores.reshape(2, count), sides.reshape(2, count, 2)
    continuous_counts = np.zeros(count, int)  # consecutive steps in which both sides changed
    is_active, has_found_jump = (sides[0] != sides[1]).any(axis=1), False
    step_count = config.exact_bisection_count if run.objective.is_exact else config.sampled_bisection_count
    for step_index in range(step_count * (2 if run.is_polishing else 1)):
        if not is_active.any():
            break
        endpoints, scores, sides = endpoints[:, is_active], scores[:, is_active], sides[:, is_active]
        midpoints = endpoints.mean(axis=0)
        midpoint_scores, midpoint_sides = _evaluate_sides(run, midpoints)
        matches_first, matches_second = ((midpoint_sides == sides) & (sides[0] != sides[1])).any(axis=2)
        # The midpoint replaces the endpoint with which it has a side in common, or else the one with the lower score.
        replaces_second = np.where(matches_first != matches_second, matches_second, scores[1] < scores[0])
        replaced = replaces_second.astype(int), np.arange(len(midpoints))
        endpoints[replaced], scores[replaced], sides[replaced] = midpoints, midpoint_scores, midpoint_sides
        continuous_counts = np.where(matches_first | matches_second, 0, continuous_counts[is_active] + 1)
        is_active = (continuous_counts < config.max_continuous_count) & ~(matches_first & matches_second)
        has_found_jump |= step_index >= config.max_continuous_count and bool(is_active.any())
    return has_found_jump
