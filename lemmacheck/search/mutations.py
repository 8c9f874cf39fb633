"""Random mutations of coordinate rows: small and large, additive and multiplicative, and toward structure.

The numbers in an operator define its distribution, and `_OPERATOR_PROBABILITIES` weights the operators.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from lemmacheck.domains.space import Layout
from lemmacheck.search.array_generators import generate_sinusoids


class _MutationBatch(NamedTuple):
    """The rows that one operator mutates, and its random inputs."""

    rows: np.ndarray
    noise: np.ndarray  # normal, with a random scale per row
    strength: np.ndarray  # uniform, one number per row
    parents: np.ndarray
    lower_bounds: np.ndarray
    rng: np.random.Generator


def _add_noise(batch: _MutationBatch) -> np.ndarray:
    return batch.rows + 0.5 * batch.noise


def _scale_entries(batch: _MutationBatch) -> np.ndarray:
    return batch.rows * np.exp(2 * batch.noise)


def _scale_distance_to_bound(batch: _MutationBatch) -> np.ndarray:
    return np.copysign(1, batch.rows) * (1 - (1 - np.abs(batch.rows)) * np.exp(2 * batch.noise))


def _add_sinusoid(batch: _MutationBatch) -> np.ndarray:
    return batch.rows + 0.3 * batch.noise[:, :1] * generate_sinusoids(batch.rng, batch.rows.shape)


def _move_to_bound(batch: _MutationBatch) -> np.ndarray:
    """Set entries to 0 in 60% of the rows, and to the bound of their sign in the rest."""
    return np.where(batch.strength < 0.6, 0.0, np.copysign(1, batch.rows))


def _equalize_magnitudes(batch: _MutationBatch) -> np.ndarray:
    """Give entries the magnitude of a random entry of their row."""
    count, width = batch.rows.shape
    return np.copysign(batch.rows[np.arange(count), batch.rng.integers(width, size=count)][:, None], batch.rows)


def _resample_entries(batch: _MutationBatch) -> np.ndarray:
    """Negate entries in 30% of the rows, and draw them uniformly in the rest."""
    uniform = batch.lower_bounds + (1 - batch.lower_bounds) * batch.rng.random(batch.rows.shape)
    return np.where(batch.strength < 0.3, -batch.rows, uniform)


def _add_parent_difference(batch: _MutationBatch) -> np.ndarray:
    """Add a multiple of the difference of two parents, as differential evolution does."""
    first, second = batch.parents[batch.rng.integers(len(batch.parents), size=(2, len(batch.rows)))]
    return batch.rows + (first - second) * (0.3 + batch.strength) + 1e-3 * batch.noise * batch.rows


# The last operator changes every coordinate.
_OPERATOR_PROBABILITIES: dict[Callable[[_MutationBatch], np.ndarray], float] = {
    _add_noise: 0.22,
    _scale_entries: 0.22,
    _scale_distance_to_bound: 0.06,
    _add_sinusoid: 0.05,
    _move_to_bound: 0.12,
    _equalize_magnitudes: 0.09,
    _resample_entries: 0.12,
    _add_parent_difference: 0.12,
}


def _draw_structured_masks(layout: Layout, count: int, rng: np.random.Generator) -> np.ndarray:
    """Return `count` masks, each over one parameter of `layout`.

    A mask covers all entries (30%); or a column (35%) or row (35%) of a matrix; or a prefix (25%), a suffix (25%) or
    every other entry (20%) of a vector.
    """
    masks = np.zeros((count, layout.width), bool)
    block_indices, (selector, position) = rng.integers(len(layout.blocks), size=(count, 1)), rng.random((2, count, 1))
    for block_index, (indices, shape) in enumerate(layout.blocks.values()):
        mask: np.ndarray | bool = True
        if shape and 0 not in shape:
            row, column = np.divmod(np.arange(indices.stop - indices.start), shape[-1])
            pivot = (position * shape[-1]).astype(int)
            if len(shape) == 2:
                mask = np.where(selector < 0.65, column == pivot, row == (position * shape[0]).astype(int))
            else:
                mask = np.where(selector < 0.8, (column <= pivot) == (selector < 0.55), column % 2 == pivot % 2)
            mask = mask | (selector < 0.3)
        masks[:, indices] = mask & (block_indices == block_index)
    return masks


def resample_singular_values(layout: Layout, parents: np.ndarray, count: int, rng: np.random.Generator) -> np.ndarray:
    """Return `count` rows whose matrices have nearly the singular vectors of `parents`, and new singular values.

    Successive singular values differ by 0.4 to 2 decades per row, varied by 40% per value.
    """
    rows, decades = parents[np.arange(count) % len(parents)], rng.uniform(0.4, 2, (count, 1))
    for indices, shape in layout.blocks.values():
        if len(shape) == 2 and min(shape) > 1:
            # The noise also randomizes the null space vectors of a singular matrix.
            noise = 10 ** (-decades * rng.uniform(2, 6, (count, 1))) * rng.standard_normal(rows[:, indices].shape)
            left, _, right = np.linalg.svd((rows[:, indices] + noise).reshape(count, *shape), full_matrices=False)
            gaps = decades * rng.uniform(0.6, 1.4, (count, min(shape)))
            spectrum = 10 ** (gaps[:, :1] - gaps.cumsum(axis=1))
            rows[:, indices] = (left * spectrum[:, None] @ right).reshape(count, -1)
    return layout.clip_rows(rows)


def mutate_rows(
    layout: Layout, parents: np.ndarray, count: int, rng: np.random.Generator, one_per_parent: bool = False
) -> np.ndarray:
    """Return `count` mutants of `parents`, mostly of the first ones, or in order with `one_per_parent`.

    A mutant changes a structured subset (30%), a random subset (50%) or all (20%) of the coordinates. The noise spans
    five decades for continuous coordinates, and two for discrete ones.
    """
    selector, strength, density, parent_rank = rng.random((4, count, 1))
    rows = parents if one_per_parent else parents[(len(parents) * parent_rank[:, 0] ** 2).astype(int)]
    if not layout.width:
        return rows
    uniform = rng.random(rows.shape)
    mask = (uniform < density**3) | (uniform == uniform.min(axis=1, keepdims=True)) | (selector > 0.8)
    if layout.width > len(layout.blocks):
        mask = np.where(selector < 0.3, _draw_structured_masks(layout, count, rng), mask)
    noise = rng.standard_normal(rows.shape)
    noise = np.where(selector < 0.25, noise[:, :1], noise)  # a structured subset usually moves as a whole
    noise *= np.where(layout.continuous_mask, 10 ** (-5 * strength**2), 10 ** (-2 * strength**2))
    mutants, start = np.empty_like(rows), 0
    row_counts = rng.multinomial(count, list(_OPERATOR_PROBABILITIES.values())).tolist()
    for operator, row_count in zip(_OPERATOR_PROBABILITIES, row_counts, strict=True):
        part, start = slice(start, start + row_count), start + row_count
        if row_count:
            batch = _MutationBatch(rows[part], noise[part], strength[part], parents, layout.lower_bounds, rng)
            mutants[part] = operator(batch)
    mask[part] = True
    return layout.clip_rows(np.where(mask, mutants, rows))
