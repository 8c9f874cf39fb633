"""Optimizers that apply BFGS to the ratio, the margin or the bound of a relation."""

from collections.abc import Callable

import numpy as np

from lemmacheck.domains.ranges import Range
from lemmacheck.domains.space import Layout
from lemmacheck.scores import compute_boundary_distance
from lemmacheck.search.config import OPTIMIZER_CONFIG
from lemmacheck.search.mutations import resample_singular_values
from lemmacheck.search.objective import ObjectiveValues
from lemmacheck.search.optimizer_run import OptimizerRun
from lemmacheck.search.optimizers.bfgs import StopCondition, maximize_with_bfgs
from lemmacheck.search.optimizers.transforms import LOG_ODDS_TRANSFORM, SINE_TRANSFORM, CoordinateTransform

_SNAP_DISTANCES = np.array(OPTIMIZER_CONFIG.snap_distances)[:, None]


def _get_norm_groups(layout: Layout) -> list[np.ndarray]:
    """Return masks of the coordinates that scale together: each array, or else all bounded real parameters."""
    domains = {name: layout.space.domains[name] for name in layout.blocks}
    arrays = [layout.create_mask([name]) for name, domain in domains.items() if domain.sizes and not domain.is_discrete]
    scalars = layout.create_mask(
        name
        for name, domain in domains.items()
        if isinstance(domain, Range) and not domain.is_discrete and not domain.is_unbounded
    )
    return arrays or ([scalars] if scalars.sum() > 1 else [])


class _TransformedProblem:
    """Maximizes through `transform`. Each of `norm_groups` keeps length 1, so that shrinking to 0 gains nothing."""

    def __init__(
        self, run: OptimizerRun, transform: CoordinateTransform, rng: np.random.Generator, norm_groups: list[np.ndarray]
    ) -> None:
        self._run, self._transform, self._rng = run, transform, rng
        self._is_continuous, self._is_signed = run.layout.continuous_mask, run.layout.lower_bounds < 0
        self._groups = np.array(norm_groups, float).reshape(len(norm_groups), run.layout.width)
        self.normalized_mask = self._groups.sum(axis=0) > 0

    def _to_rows(self, positions: np.ndarray) -> np.ndarray:
        rows = np.where(self._is_continuous, self._transform.to_coordinates(positions, self._is_signed), positions)
        if len(self._groups):
            lengths = np.sqrt(rows**2 @ self._groups.T) @ self._groups
            rows = rows / np.where(lengths > 0, lengths, 1.0)
        return np.where(np.isnan(rows), 0.0, rows)

    def maximize(
        self,
        starts: np.ndarray,
        free_mask: np.ndarray,
        compute_target: Callable[[ObjectiveValues], np.ndarray],
        max_step_count: int,
        should_stop: StopCondition,
    ) -> tuple[np.ndarray, bool]:
        """Maximize `compute_target` from `starts` over `free_mask`. Return the final rows, and whether any improved."""
        free_indices = np.flatnonzero(free_mask)
        max_free_count = self._run.get_batch_size(*OPTIMIZER_CONFIG.free_coordinate_batch)
        if len(free_indices) > max_free_count:
            free_indices = np.sort(self._rng.choice(free_indices, max_free_count, replace=False))

        def evaluate_positions(positions: np.ndarray) -> np.ndarray:
            result = self._run.evaluate_rows(self._to_rows(positions))
            values = compute_target(result)
            return np.where(result.scores.is_informative & np.isfinite(values), values, -np.inf)

        positions = np.where(self._is_continuous, self._transform.to_positions(starts, self._is_signed), starts)
        positions, has_improved = maximize_with_bfgs(
            evaluate_positions, positions, free_indices, self._transform.max_first_step, max_step_count, should_stop
        )
        return self._to_rows(positions), has_improved


def _prepare_starts(
    run: OptimizerRun, starts: np.ndarray, rng: np.random.Generator, moves_zeros: np.ndarray
) -> np.ndarray:
    """Return as many `starts` as the budget can finish, moved off the bounds, where a transform has zero derivative.

    `moves_zeros` is true for the coordinates at which 0 is treated as such a bound.
    """
    config = OPTIMIZER_CONFIG
    calls_per_step = int(run.layout.continuous_mask.sum()) + config.line_search_call_count
    max_count = int(run.call_budget / (config.min_step_count * calls_per_step))
    starts = starts[: max(1, min(config.target_batch_size // calls_per_step, max_count))]
    insets = 10 ** rng.uniform(*config.log_inset_range, (len(starts), 1))
    insets = insets * rng.uniform(*config.inset_factor_range, starts.shape)
    insets *= config.polish_inset_factor if run.is_polishing else 1.0
    moved = np.where(np.abs(starts) == 1, starts * (1 - insets), np.where((starts == 0) & moves_zeros, insets, starts))
    return np.where(run.layout.continuous_mask, moved, starts)


def _snap_to_bounds(run: OptimizerRun) -> None:
    """Evaluate the best row of `run` with the entries that are near 0 or a bound set to it."""
    if best := max(run.violations, key=lambda violation: violation.score, default=run.best_satisfied):
        row, magnitudes = best.vector, np.abs(best.vector)
        snapped = np.where(
            magnitudes < _SNAP_DISTANCES, 0.0, np.where(magnitudes > 1 - _SNAP_DISTANCES, np.sign(row), row)
        )
        snapped = np.where(run.layout.continuous_mask, snapped, row)
        is_new = (snapped != np.vstack([row, snapped[:-1]])).any(axis=1)
        if is_new.any():
            run.evaluate_rows(snapped[is_new])


def _maximize_score(
    run: OptimizerRun, transform: CoordinateTransform, starts: np.ndarray, rng: np.random.Generator
) -> bool:
    config = OPTIMIZER_CONFIG
    # Most runs converge to equality. Stopping early there leaves budget for more starts.
    equality_gap = config.polish_equality if run.is_polishing else 10 ** rng.uniform(*config.log_equality_range)
    min_progress = config.polish_min_progress if run.is_polishing else config.min_progress

    def should_stop(scores: np.ndarray, previous: np.ndarray) -> np.ndarray:
        is_equal = (-equality_gap < scores) & (scores <= 0)
        return is_equal | (scores - previous < min_progress * compute_boundary_distance(scores))

    _, has_improved = _TransformedProblem(run, transform, rng, []).maximize(
        starts, run.layout.continuous_mask, lambda result: result.scores.values, config.max_step_count, should_stop
    )
    _snap_to_bounds(run)
    return has_improved


def maximize_ratio(run: OptimizerRun, starts: np.ndarray, rng: np.random.Generator) -> bool:
    """Maximize the ratio of the sides from `starts`, on a nearly linear scale."""
    moves_zeros = (run.layout.lower_bounds == 0) & (rng.random() < OPTIMIZER_CONFIG.zero_inset_probability)
    return _maximize_score(run, SINE_TRANSFORM, _prepare_starts(run, starts, rng, moves_zeros), rng)


def maximize_ratio_on_log_scale(run: OptimizerRun, starts: np.ndarray, rng: np.random.Generator) -> bool:
    """Maximize the ratio of the sides from `starts`, on a scale that resolves entries near 0 and near the bounds."""
    moves_zeros = np.array(rng.random() < OPTIMIZER_CONFIG.zero_inset_probability)
    return _maximize_score(run, LOG_ODDS_TRANSFORM, _prepare_starts(run, starts, rng, moves_zeros), rng)


def maximize_margin(run: OptimizerRun, starts: np.ndarray, rng: np.random.Generator) -> bool:
    """Maximize the difference of the sides from `starts`, which is informative even where one side is 0."""
    layout, config = run.layout, OPTIMIZER_CONFIG
    norm_groups = _get_norm_groups(layout) if rng.random() < config.normalize_probability else []
    unit: float | None = None  # the magnitude of the first margins

    def compute_margins(result: ObjectiveValues) -> np.ndarray:
        nonlocal unit
        margins = result.small - result.large
        if unit is None:
            magnitudes = np.abs(margins[np.isfinite(margins) & (margins != 0)])
            unit = magnitudes.max() if len(magnitudes) else 1.0
        return np.arcsinh(margins / unit)

    def should_stop(values: np.ndarray, previous: np.ndarray) -> np.ndarray:
        return (np.abs(values) < config.zero_margin) | (values - previous < config.min_progress * np.abs(values))

    starts = _prepare_starts(run, starts, rng, layout.lower_bounds == 0)
    _, has_improved = _TransformedProblem(run, SINE_TRANSFORM, rng, norm_groups).maximize(
        starts, layout.continuous_mask & ~layout.scale_mask, compute_margins, config.max_step_count, should_stop
    )
    return has_improved


def minimize_bound(run: OptimizerRun, starts: np.ndarray, rng: np.random.Generator) -> bool:
    """Minimize the bound from `starts` over arrays of fixed length, and only then maximize the ratio.

    Maximizing the ratio directly converges to a plateau of equality. A bound is weakest where it nearly vanishes, which
    happens at nearly singular, closely aligned matrices that no random start is near.
    """
    config = OPTIMIZER_CONFIG
    problem = _TransformedProblem(run, SINE_TRANSFORM, rng, _get_norm_groups(run.layout))
    if not problem.normalized_mask.any():
        return False

    def compute_negative_log_bound(result: ObjectiveValues) -> np.ndarray:
        return -config.log_bound_weight * np.log(np.maximum(np.abs(result.small), np.abs(result.large)))

    def should_stop(values: np.ndarray, previous: np.ndarray) -> np.ndarray:
        return values - previous < config.min_bound_progress

    starts = _prepare_starts(run, starts, rng, run.layout.lower_bounds == 0)
    step_count = int(rng.integers(*config.bound_step_range))
    rows, has_improved = problem.maximize(
        starts, problem.normalized_mask, compute_negative_log_bound, step_count, should_stop
    )
    if has_improved and run.layout.max_rank > 1:
        # The minimization has aligned the leading singular vectors, but does not determine the singular values.
        fraction, minimum, maximum_per_start = config.spectrum_batch
        count = run.get_batch_size(fraction, minimum, maximum_per_start * len(rows))
        run.evaluate_rows(resample_singular_values(run.layout, rows, count, rng))
    return has_improved and _maximize_score(run, SINE_TRANSFORM, rows, rng)
