"""Random start coordinates with the structure that counterexamples tend to have.

A generator returns an array of `shape`, with entries in [-1, 1], whose first axis indexes independent draws. The
numbers in a generator define its distribution; `_VECTOR_GENERATORS` and the two matrix tables weight the generators.
"""

from collections.abc import Callable

import numpy as np

from lemmacheck.domains.space import Layout

type Shape = tuple[int, ...]
type Rng = np.random.Generator
type ArrayGenerator = Callable[[Rng, Shape], np.ndarray]


def _draw_per_array(rng: Rng, shape: Shape, low: float = 0.0, high: float = 1.0) -> np.ndarray:
    """Return one uniform number from `low` to `high` per array, which broadcasts against `shape`."""
    return low + (high - low) * rng.random((shape[0],) + (1,) * (len(shape) - 1))


def _draw_signs(rng: Rng, shape: Shape) -> np.ndarray:
    """Return signs that are all positive in 45% of the arrays, all negative in 10%, and independent in the rest."""
    selector = _draw_per_array(rng, shape)
    return np.copysign(1.0, np.where(selector < 0.55, 0.45 - selector, rng.random(shape) - 0.5))


def generate_uniform(rng: Rng, shape: Shape) -> np.ndarray:
    return rng.uniform(-1, 1, shape)


def generate_corners(rng: Rng, shape: Shape) -> np.ndarray:
    """Entries in {-1, 0, 1}, at a density of at least 20%."""
    return _draw_signs(rng, shape) * (rng.random(shape) < _draw_per_array(rng, shape, 0.2, 1.3))


def generate_mixed_scales(rng: Rng, shape: Shape) -> np.ndarray:
    """Log-uniform magnitudes, over one to ten decades."""
    return _draw_signs(rng, shape) * 10 ** (-rng.random(shape) * _draw_per_array(rng, shape, 1, 3.2) ** 2)


def generate_sparse(rng: Rng, shape: Shape) -> np.ndarray:
    """One to four nonzero entries, which have magnitude 1 in half of the arrays."""
    ranks = rng.random((shape[0], np.prod(shape[1:], dtype=int))).argsort(axis=1).reshape(shape)
    is_nonzero = ranks < np.floor(1 + 4 * _draw_per_array(rng, shape) ** 1.5)
    return is_nonzero * _draw_signs(rng, shape) * np.where(_draw_per_array(rng, shape) < 0.5, 1.0, rng.random(shape))


def generate_sinusoids(rng: Rng, shape: Shape) -> np.ndarray:
    """One to three periods along the last axis, at a random phase."""
    phases = np.floor(1 + 2.4 * _draw_per_array(rng, shape) ** 3) * np.arange(shape[-1]) / shape[-1]
    return np.cos(2 * np.pi * (phases + _draw_per_array(rng, shape)))


def generate_periodic(rng: Rng, shape: Shape) -> np.ndarray:
    """A pattern of period 1 to 5, often alternately zero, with a small sinusoid added at each offset."""
    period = (1, 2, 2, 2, 3, 3, 4, 5)[rng.integers(8)]
    result = np.zeros(shape)
    for offset in range(period):
        alternating = 0.8 if offset % 2 or period == 1 else 0.0
        base = np.where(_draw_per_array(rng, shape) < 0.6, alternating, _draw_per_array(rng, shape, -1, 1))
        amplitude = 10 ** _draw_per_array(rng, shape, -1.7, -0.6) * (_draw_per_array(rng, shape) < 0.8)
        drift = amplitude * generate_sinusoids(rng, shape)
        values = np.where(base == 0, np.maximum(drift + amplitude * _draw_per_array(rng, shape), 0), base + drift)
        result[..., offset::period] = values[..., offset::period]
    return result


def generate_decaying(rng: Rng, shape: Shape) -> np.ndarray:
    """Polynomial decay (45%), geometric decay (35%) or a step (20%) along the last axis, reversed in 30%."""
    index, selector, rate = np.arange(shape[-1]), _draw_per_array(rng, shape), _draw_per_array(rng, shape)
    decay = np.where(selector < 0.45, (1.0 + index) ** (-2 * rate), np.exp(-index * 10 ** (3 * rate - 2)))
    step = np.where(index <= rate * shape[-1], 1.0, _draw_per_array(rng, shape, -1, 1).clip(0))
    values = np.where(selector > 0.8, step, decay)
    return np.where(_draw_per_array(rng, shape) < 0.7, values, values[..., ::-1]) * _draw_signs(rng, shape)


def generate_low_rank(rng: Rng, shape: Shape) -> np.ndarray:
    """Matrices of exactly or nearly low rank. Half of the square ones are symmetric."""
    count, row_count, column_count = shape
    rank = min(row_count, column_count)
    left, right = (np.linalg.qr(rng.standard_normal((count, size, rank)))[0] for size in (row_count, column_count))
    right = np.where(_draw_per_array(rng, shape) < 0.5, left, right) if row_count == column_count else right
    spectrum = np.abs(generate_mixed_scales(rng, (count, 1, rank))) ** _draw_per_array(rng, shape, 0.2, 1)
    spectrum *= np.arange(rank) <= rank * _draw_per_array(rng, shape, 0, 1.5)
    product = (left * spectrum) @ right.mT
    return product / np.abs(product).max(axis=(1, 2), keepdims=True)


def generate_flattened(rng: Rng, shape: Shape) -> np.ndarray:
    """Vectors that are flattened matrices of 2 to 8 columns, with zero or decaying trailing columns."""
    widths = [width for width in range(2, 9) if shape[1] % width == 0] or [1]
    width = widths[rng.integers(len(widths))]
    generate_matrices = (generate_zero_columns, generate_decaying_columns)[rng.integers(2)]
    return generate_matrices(rng, (shape[0], shape[1] // width, width)).reshape(shape)


def generate_zero_columns(rng: Rng, shape: Shape) -> np.ndarray:
    """Matrices whose trailing columns, and sometimes rows, are 0. BFGS keeps these zeros, and so the rank."""
    has_all_rows = shape[1] != shape[2] or rng.random() < 0.25
    row_count = shape[1] if has_all_rows else min(shape[1], 3 + int((shape[1] - 2) * rng.random() ** 2))
    max_rank = max(1, min(row_count, shape[2]) - 1)
    rank = min(2, max_rank) if rng.random() < 0.15 else rng.integers(1, max_rank + 1)
    return generate_uniform(rng, shape) * (np.arange(shape[2]) < rank) * (np.arange(shape[1]) < row_count)[:, None]


def generate_decaying_columns(rng: Rng, shape: Shape) -> np.ndarray:
    """Matrices whose columns shrink by 0.5 to 2.5 decades each: factors of nearly singular matrices."""
    return generate_uniform(rng, shape) * 10 ** -(rng.uniform(0.5, 2.5) * np.arange(shape[2]))


def generate_graded(rng: Rng, shape: Shape) -> np.ndarray:
    """Matrices whose rows and columns have their own scales, over up to three decades. Some are zero."""
    result = generate_uniform(rng, shape)
    for axis_shape in ((shape[0], shape[1], 1), (shape[0], 1, shape[2])):
        is_nonzero = rng.random(axis_shape) > _draw_per_array(rng, shape, -0.6, 0.6)
        scales = is_nonzero * 10 ** (-rng.random(axis_shape) * _draw_per_array(rng, shape, -1, 3).clip(0))
        result *= scales / np.maximum(scales.max(axis=(1, 2), keepdims=True), 1e-300)
    return result


def generate_banded(rng: Rng, shape: Shape) -> np.ndarray:
    """Diagonal, triangular, shift, tridiagonal or bidiagonal matrices, 30% of them with entries of 1."""
    offset = np.arange(shape[2]) - np.arange(shape[1])[:, None]
    mask = (offset == 0, offset >= 0, offset == 1, abs(offset) <= 1, (offset == 0) | (offset == 1))[rng.integers(5)]
    has_unit_entries = _draw_per_array(rng, shape) < 0.3
    return mask * np.where(
        has_unit_entries, 1.0, (generate_uniform, generate_mixed_scales)[rng.integers(2)](rng, shape)
    )


def _repeat_by_weight(weights: dict[ArrayGenerator, int]) -> list[ArrayGenerator]:
    return [generator for generator, weight in weights.items() for _ in range(weight)]


_VECTOR_GENERATORS = _repeat_by_weight(
    {
        generate_uniform: 2,
        generate_flattened: 1,
        generate_corners: 1,
        generate_mixed_scales: 1,
        generate_sparse: 2,
        generate_periodic: 2,
        generate_decaying: 2,
        generate_sinusoids: 1,
    }
)
_GENERIC_MATRIX_GENERATORS = _repeat_by_weight(
    {generate_uniform: 1, generate_zero_columns: 7, generate_decaying_columns: 2}
)
_MATRIX_GENERATORS = _repeat_by_weight(
    {
        generate_uniform: 2,
        generate_zero_columns: 2,
        generate_decaying_columns: 1,
        generate_low_rank: 1,
        generate_graded: 1,
        generate_corners: 1,
        generate_mixed_scales: 1,
        generate_sparse: 1,
        generate_banded: 1,
        generate_periodic: 1,
    }
)


def _generate_scalars(rng: Rng, count: int, is_continuous: np.ndarray) -> np.ndarray:
    """Return `count` rows of scalars that are uniform (45%), 0 or 1 (17%), near 0 (26%) or near 1 (12%).

    Where `is_continuous` is false, 72% are uniform.
    """
    selector, uniform, depth, sign = rng.random((4, count, len(is_continuous)))
    selector = np.where(is_continuous, selector, 2 * selector - 1)
    near_bound = np.where(selector < 0.88, 10 ** (-uniform * (1 + 2.2 * depth) ** 2), 1 - 10 ** (-6 * uniform**2))
    magnitudes = np.where(selector < 0.45, uniform, np.where(selector < 0.62, uniform < 0.65, near_bound))
    return np.copysign(magnitudes, sign - 0.45)


def _generate_related_arrays(rng: Rng, shape: Shape, parameter_count: int, is_generic: bool) -> list[np.ndarray]:
    """Return a block of `shape` per parameter: from one generator (60%), independent (28%) or nearly equal (12%)."""
    matrix_generators = _GENERIC_MATRIX_GENERATORS if is_generic else _MATRIX_GENERATORS
    generators = _VECTOR_GENERATORS if len(shape) == 2 else matrix_generators
    selector = 0.0 if is_generic else rng.random()
    if selector < 0.6:
        stacked_shape = (parameter_count * shape[0], *shape[1:])
        return np.split(generators[rng.integers(len(generators))](rng, stacked_shape), parameter_count)
    blocks = [generators[rng.integers(len(generators))](rng, shape) for _ in range(parameter_count)]
    if selector > 0.88:
        blocks[1:] = [blocks[0] + block * 10 ** _draw_per_array(rng, shape, -4, -0.5) for block in blocks[1:]]
    return blocks


def generate_starts(layout: Layout, rng: Rng, count: int, is_generic: bool = False) -> np.ndarray:
    """Return `count` coordinate rows of `layout`. In 60% of the calls all unbounded arrays have one scale.

    With `is_generic` they always do, and matrices have no structure but their spectrum.
    """
    rows = np.zeros((count, layout.width))
    scalar_indices = [indices.start for indices, shape in layout.blocks.values() if not shape]
    rows[:, scalar_indices] = _generate_scalars(rng, count, layout.continuous_mask[scalar_indices])
    if layout.scale_mask.any() and (is_generic or rng.random() < 0.6):
        rows[:, layout.scale_mask] = rows[:, layout.scale_mask][:, :1] * (rng.random((count, 1)) < 0.3)
    slices_by_shape: dict[Shape, list[slice]] = {}
    for indices, shape in layout.blocks.values():
        if shape and 0 not in shape:
            slices_by_shape.setdefault((count, *shape), []).append(indices)
    for shape, slices in slices_by_shape.items():
        for indices, block in zip(slices, _generate_related_arrays(rng, shape, len(slices), is_generic), strict=True):
            is_scaled_down = rng.random() < 0.2
            scaled = block * 10 ** _draw_per_array(rng, shape, -2.5, 0) if is_scaled_down else block
            rows[:, indices] = scaled.reshape(count, -1)
    return np.where(layout.lower_bounds < 0, rows, np.abs(rows)).clip(-1, 1)
