"""Models of a response as a function of the latents, which show in which direction a proposal should move."""

import math

import numpy as np

from lemmacheck.sampling.config import PROPOSAL_CONFIG
from lemmacheck.sampling.latent.proposals import BIN_COUNT, BIN_MASSES, find_bins


def standardize_response(values: np.ndarray) -> np.ndarray | None:
    """Return `values` without outliers, with mean 0 and variance 1, or None if they do not vary."""
    finite = values[np.isfinite(values)]
    if not finite.size or finite.min() == finite.max():
        return None
    low, high = np.quantile(finite, [0.1, 0.9])
    low, high = (2 * low - high, 2 * high - low) if low < high else (finite.min(), finite.max())
    clipped = (np.clip(np.nan_to_num(values, nan=low), low, high) - low) / (high - low)
    return (clipped - clipped.mean()) / clipped.std()


def _regress_columns(
    features: np.ndarray, response: np.ndarray, penalty: np.ndarray | float = 0.0
) -> tuple[np.ndarray, float]:
    """Return the coefficients of `response` on `features` under a quadratic `penalty`, and the residual variance."""
    centred = features - features.mean(axis=0)
    matrix = centred.T @ centred + penalty
    matrix[np.diag_indices_from(matrix)] += 1e-9 * matrix.diagonal().mean() + 1e-300
    coefficients = np.linalg.solve(matrix, response @ centred)
    return coefficients, float(np.var(response - centred @ coefficients))


def estimate_gradients(latents: np.ndarray, response: np.ndarray, blocks: np.ndarray) -> list[np.ndarray]:
    """Regress `response` on the sum of each of `blocks` of `latents`, and unless that explains it, on each latent."""
    config, (count, dimension), block_count = PROPOSAL_CONFIG, latents.shape, blocks.max() + 1
    gradients = []
    if block_count < min(dimension, count // 2):
        coefficients, residual = _regress_columns(latents @ (blocks[:, None] == np.arange(block_count)), response)
        gradients += [coefficients[blocks]] * (residual < 1 - config.min_explained_fraction)
        if residual < config.min_explained_fraction:
            return gradients
    gradient, error = response @ (latents - latents.mean(axis=0)), math.sqrt(count) * latents.std(axis=0)
    if count >= 2 * dimension:
        gradient, residual = _regress_columns(latents, response)
        error = math.sqrt(residual * count / (count - dimension)) / error
    gradient = gradient * (np.abs(gradient) > math.sqrt(2 * math.log(dimension)) * error)
    return gradients + [gradient] * bool(gradient.any())


def _regress_bins(
    features: np.ndarray, feature_count: int, gains: np.ndarray, response: np.ndarray
) -> tuple[np.ndarray, float]:
    """Regress `response` on the sum of the `gains` of the latents in each bin. `features` are the bins' indices."""
    count = len(features)
    indices = (features + feature_count * np.arange(count)[:, None]).ravel()
    sums = np.bincount(indices, np.tile(gains, count), count * feature_count).reshape(count, -1)
    differences = np.diff(np.eye(feature_count), axis=0)  # penalizing them gives an empty bin its neighbor's value
    return _regress_columns(sums, response, differences.T @ differences * np.mean(gains**2))


def fit_additive_model(
    latents: np.ndarray, response: np.ndarray, blocks: np.ndarray
) -> tuple[np.ndarray, np.ndarray] | None:
    """Fit `response` by a sum of one step function per block of `latents`, if necessary with a factor for each latent.

    Return the block of each latent and the function of each block, whose sum has variance 1, or None without a fit.
    """
    config, (count, dimension) = PROPOSAL_CONFIG, latents.shape
    feature_count = BIN_COUNT * (blocks.max() + 1)
    if count < config.rows_per_bin * feature_count:
        return None
    features = find_bins(latents) + BIN_COUNT * blocks
    steps, residual = _regress_bins(features, feature_count, np.ones(dimension), response)
    exponents = steps.reshape(-1, BIN_COUNT)
    if residual > config.min_explained_fraction and count >= 2 * dimension:
        gains, _ = _regress_columns(latents, response)
        for _ in range(config.alternation_count):
            steps, _ = _regress_bins(features, feature_count, gains, response)
            gains, scaled_residual = _regress_columns(steps[features], response)
        if scaled_residual * count / (count - dimension) < residual / 2:
            exponents = gains[:, None] * steps.reshape(-1, BIN_COUNT)[blocks]
            blocks, residual = np.arange(dimension), scaled_residual
    exponents = exponents - (exponents @ BIN_MASSES)[:, None]
    variance = np.bincount(blocks) @ (exponents**2 @ BIN_MASSES)
    return (
        (blocks, exponents / math.sqrt(variance)) if residual <= config.max_binned_residual and variance > 0 else None
    )
