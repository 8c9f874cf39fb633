"""Unconstrained BFGS maximization from several starts in lockstep, so that each batch of evaluations is large.

The inverse Hessian is stored as a factor. Finite differences follow the factor's columns, so that gradients stay
accurate where the curvature spans many orders of magnitude, as it does near singular matrices.
"""

from collections.abc import Callable
from dataclasses import dataclass, fields

import numpy as np

from lemmacheck.search.config import OPTIMIZER_CONFIG

type BatchFunction = Callable[[np.ndarray], np.ndarray]  # one value per row, -inf where it is undefined
type StopCondition = Callable[[np.ndarray, np.ndarray], np.ndarray]  # from the values, and those at the last checkpoint

_STEP_MULTIPLES = np.array(OPTIMIZER_CONFIG.step_multiples)


@dataclass
class _State:
    """The starts that have not stopped, along the first axis."""

    start_indices: np.ndarray
    positions: np.ndarray
    values: np.ndarray
    checkpoint_values: np.ndarray
    directions: np.ndarray  # the columns of the factor, each stored as a row
    gradients: np.ndarray  # along the directions

    def keep_active(self, is_active: np.ndarray) -> None:
        if not is_active.all():
            for field in fields(self):
                setattr(self, field.name, getattr(self, field.name)[is_active])


def _evaluate_offsets(function: BatchFunction, positions: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    """Return `function` at each of `positions` plus each of its `offsets`."""
    return function((positions[:, None] + offsets).reshape(-1, positions.shape[1])).reshape(offsets.shape[:2])


def _estimate_gradients(function: BatchFunction, state: _State) -> np.ndarray:
    lengths = np.sqrt((state.directions**2).sum(axis=2))
    steps = OPTIMIZER_CONFIG.difference_step * np.minimum(1, OPTIMIZER_CONFIG.max_direction_length / lengths)
    differences = (
        _evaluate_offsets(function, state.positions, state.directions * steps[..., None]) - state.values[:, None]
    )
    return np.where(np.isfinite(differences), differences / steps, 0.0)


def _run_line_search(function: BatchFunction, state: _State) -> np.ndarray:
    """Advance `state` by the best of a few multiples of the Newton step, and return them: 0 where none improves."""
    config, newton_steps = OPTIMIZER_CONFIG, state.gradients[:, None] @ state.directions
    values = _evaluate_offsets(function, state.positions, _STEP_MULTIPLES[:, None] * newton_steps)
    multiples, best_values = _STEP_MULTIPLES[values.argmax(axis=1)], values.max(axis=1)
    retry = np.flatnonzero((best_values <= state.values) | (multiples == _STEP_MULTIPLES[-1]))
    if len(retry):
        has_improved = (best_values > state.values)[retry, None]
        candidates = np.where(has_improved, config.long_step_multiples, config.short_step_multiples)
        values = _evaluate_offsets(function, state.positions[retry], candidates[..., None] * newton_steps[retry])
        best_candidates = candidates[np.arange(len(retry)), values.argmax(axis=1)]
        multiples[retry] = np.where(values.max(axis=1) > best_values[retry], best_candidates, multiples[retry])
        best_values[retry] = np.maximum(best_values[retry], values.max(axis=1))
    multiples = np.where(best_values > state.values, multiples, 0.0)
    state.positions = state.positions + multiples[:, None] * np.nan_to_num(newton_steps[:, 0])
    state.values = np.maximum(state.values, best_values)
    return multiples


def _update_hessian(state: _State, steps: np.ndarray, gradients: np.ndarray) -> None:
    """Apply the BFGS update for `steps` and the new `gradients`, where the curvature along the step is negative."""
    gradient_change = state.gradients - gradients
    curvature = (steps * gradient_change).sum(axis=1, keepdims=True)
    squared_lengths = (steps * steps).sum(axis=1, keepdims=True)
    weights = steps / np.sqrt(curvature * squared_lengths) - gradient_change / curvature
    is_valid = (curvature > OPTIMIZER_CONFIG.min_curvature * squared_lengths) & np.isfinite(weights)
    weights = np.where(is_valid, weights, 0.0)
    state.directions += weights[..., None] * (steps[:, None] @ state.directions)
    state.gradients = gradients + weights * (steps * gradients).sum(axis=1, keepdims=True)


def maximize_with_bfgs(
    function: BatchFunction,
    starts: np.ndarray,
    free_indices: np.ndarray,
    max_first_step: float,
    max_step_count: int,
    should_stop: StopCondition,
) -> tuple[np.ndarray, bool]:
    """Maximize `function` from each row of `starts`, over the coordinates at `free_indices`.

    Return the final positions, and whether any start improved.
    """
    config, final_positions, values = OPTIMIZER_CONFIG, starts.copy(), function(starts)
    directions = np.zeros((*values.shape, len(free_indices), starts.shape[1]))
    directions[:, np.arange(len(free_indices)), free_indices] = max_first_step
    state = _State(
        np.arange(len(starts)), starts, values, np.full_like(values, -np.inf), directions, directions[..., 0]
    )
    state.keep_active(np.isfinite(values))
    if not len(state.start_indices):
        return final_positions, False
    state.gradients = _estimate_gradients(function, state)
    # A coordinate with zero derivative stays fixed: it is irrelevant, or it keeps a start sparse or singular.
    norms = np.sqrt((state.gradients**2).sum(axis=1, keepdims=True))
    is_relevant = (np.abs(state.gradients) > config.min_relative_derivative * norms).any(axis=0)
    scales = 1 / np.sqrt(norms * np.maximum(1, norms / config.max_first_gain))
    state.directions = state.directions[:, is_relevant] * scales[..., None]
    state.gradients = state.gradients[:, is_relevant] * scales
    state.keep_active(norms[:, 0] > 0)
    has_improved = False
    for step_count in range(1, max_step_count + 1):
        if not len(state.start_indices):
            break
        multiples = _run_line_search(function, state)
        final_positions[state.start_indices] = state.positions
        has_improved |= bool(multiples.any())
        is_checkpoint = step_count % config.progress_interval == 0
        reference_values = state.checkpoint_values if is_checkpoint else np.array(-np.inf)
        is_active = (multiples > 0) & ~should_stop(state.values, reference_values)
        state.checkpoint_values = state.values if is_checkpoint else state.checkpoint_values
        state.keep_active(is_active)
        if is_active.any() and step_count < max_step_count:
            _update_hessian(state, multiples[is_active, None] * state.gradients, _estimate_gradients(function, state))
    return final_positions, has_improved
