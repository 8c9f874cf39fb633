"""Batched NumPy: a Python loop over time, with all replicates in each operation."""

from enum import Enum, auto

import numpy as np

from nlds import Link, Noise, System
from nlds.kernels.random import NoiseFamily
from nlds.validation import Array

CHUNK_SIZE = 2**15  # numbers drawn at once, so that they stay in the cache


class SampleOrder(Enum):
    """The order in which SGD uses the samples of a buffer."""

    REVERSE = auto()
    FORWARD = auto()
    RANDOM = auto()


def apply_link(link: Link, z: Array) -> Array:
    """Apply `link` to `z` in place, and return `z`."""
    if link.smooth:
        nonlinear_part = np.tanh(z)
        nonlinear_part *= 1 - link.zeta
        z *= link.zeta
        z += nonlinear_part
    elif link.zeta < 1:
        np.maximum(z, link.zeta * z if link.zeta else 0.0, out=z)
    return z


def sample_noise(noise: Noise, rng: np.random.Generator, shape: tuple[int, ...]) -> Array:
    sigma, parameter = noise.sigma, noise.parameter
    if noise.family == NoiseFamily.RADEMACHER:
        return rng.integers(2, size=shape, dtype=np.bool_) * (2 * sigma) - sigma
    if noise.family == NoiseFamily.UNIFORM:
        return rng.uniform(-sigma * 3**0.5, sigma * 3**0.5, shape)
    if noise.family == NoiseFamily.SPIKES:
        u = rng.random(shape)
        return ((u < parameter / 2).view(np.int8) - (u > 1 - parameter / 2).view(np.int8)) * (sigma / parameter**0.5)
    if noise.family == NoiseFamily.STUDENT_T:
        return rng.standard_t(parameter, shape) * (sigma * (1 - 2 / parameter) ** 0.5)
    draws = rng.standard_normal(shape)
    return draws if sigma == 1 else draws * sigma


def _fill_path(system: System, noise: Array, path: Array) -> None:
    """Fill `path` from `path[0]` and `noise`. Time is the first axis of both."""
    transposed = np.ascontiguousarray(system.A.T)
    product = np.multiply if system.d == 1 else np.dot
    for eta, x, next_x in zip(noise, path[:-1], path[1:], strict=True):
        apply_link(system.link, product(x, transposed, out=next_x))
        next_x += eta


def drive_paths(system: System, noise: Array, start: Array | float = 0.0) -> Array:
    size, steps, d = noise.shape
    path = np.empty((steps + 1, size, d))
    path[0] = start
    _fill_path(system, noise.swapaxes(0, 1), path)
    return path.swapaxes(0, 1)


def simulate_paths(
    system: System, rng: np.random.Generator, size: int, steps: int, start: Array | float = 0.0
) -> Array:
    path = np.empty((steps + 1, size, system.d))
    path[0] = start
    length = max(1, CHUNK_SIZE // path[0].size)
    for first in range(0, steps, length):
        chunk = path[first : first + length + 1]
        _fill_path(system, sample_noise(system.noise, rng, chunk[1:].shape), chunk)
    return path.swapaxes(0, 1)


def advance_states(system: System, rng: np.random.Generator, size: int, steps: int) -> Array:
    x = np.zeros((size, system.d))
    length = max(1, CHUNK_SIZE // x.size)
    for first in range(0, steps, length):
        x = simulate_paths(system, rng, size, min(length, steps - first), x)[:, -1]
    return x


def simulate_coupled(
    system: System, rng: np.random.Generator, size: int, buffer_count: int, span: int
) -> tuple[Array, Array]:
    starts = advance_states(system, rng, size * (buffer_count + 1), system.burn_in())
    noise = sample_noise(system.noise, rng, (size, buffer_count * span, system.d))
    restarted = drive_paths(system, noise.reshape(size * buffer_count, span, -1), starts[size:])
    return drive_paths(system, noise, starts[:size]), restarted.reshape(size, buffer_count, span + 1, -1)


def apply_sgd_updates(A: Array, x: Array, y: Array, link: Link, step_size: float) -> None:
    """Update `A` (size, d, d) in place with the samples `x` and `y` (time, size, d), in the given order."""
    for covariate, scaled, target in zip(x, 2 * step_size * x, y, strict=True):
        residual = apply_link(link, np.einsum("rij,rj->ri", A, covariate))
        residual -= target
        A -= np.einsum("ri,rj->rij", residual, scaled)


def _order_samples(states: Array, gap: int, order: SampleOrder, rng: np.random.Generator | None) -> tuple[Array, Array]:
    x, y = states[:, gap:-1].swapaxes(0, 1), states[:, gap + 1 :].swapaxes(0, 1)
    if order is SampleOrder.RANDOM and rng is not None:
        time_indices, replicates = rng.permuted(np.indices(x.shape[:2])[0], axis=0), np.arange(len(states))
        return x[time_indices, replicates], y[time_indices, replicates]
    return (x[::-1], y[::-1]) if order is SampleOrder.REVERSE else (x, y)


def run_sgd(
    X: Array,
    link: Link,
    step_size: float,
    buffer: int,
    gap: int,
    burn_in: int,
    order: SampleOrder,
    rng: np.random.Generator | None = None,
) -> Array:
    size, state_count, d = X.shape
    span = buffer + gap
    buffer_count = (state_count - 1) // span
    A, total = np.zeros((2, size, d, d))
    for t in range(buffer_count):
        apply_sgd_updates(A, *_order_samples(X[:, t * span : (t + 1) * span + 1], gap, order, rng), link, step_size)
        if t >= burn_in:
            total += A
    return total / (buffer_count - burn_in)


def simulate_and_fit(
    system: System, rng: np.random.Generator, size: int, buffer_count: int, step_size: float, buffer: int, gap: int
) -> Array:
    """Run SGD-RER on simulated paths, averaged over all buffers, with one buffer in memory at a time."""
    A, total = np.zeros((2, size, system.d, system.d))
    states = np.zeros((size, 1, system.d))
    for _ in range(buffer_count):
        states = simulate_paths(system, rng, size, buffer + gap, states[:, -1])
        apply_sgd_updates(A, *_order_samples(states, gap, SampleOrder.REVERSE, None), system.link, step_size)
        total += A
    return total / buffer_count


def run_descent(X: Array, link: Link, step_size: float, iterations: int, newton: bool) -> Array:
    """Run Quasi-Newton on `X` if `newton`, else GLMtron."""
    x = np.ascontiguousarray(X[:, :-1])
    size, T, d = x.shape
    transposed = np.ascontiguousarray(x.mT)
    cross = X[:, 1:].mT @ x
    inverse = np.linalg.inv(transposed @ x) if newton else None
    A, z = np.zeros((size, d, d)), np.empty((size, d, T))
    for _ in range(iterations):
        gradient = apply_link(link, np.matmul(A, transposed, out=z)) @ x - cross
        A -= 2 * step_size * (gradient / T if inverse is None else gradient @ inverse)
    return A
