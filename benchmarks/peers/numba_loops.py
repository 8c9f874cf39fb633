"""Plain Numba: nested loops for each replicate with `fastmath`, and BLAS for sufficiently large matrices."""

import math

import numpy as np
from numba import njit

from benchmarks.peers.numpy_batched import SampleOrder
from nlds import Link, System
from nlds.kernels.random import NoiseFamily
from nlds.validation import Array

GAUSSIAN, RADEMACHER, UNIFORM, STUDENT_T, SPIKES = range(5)  # the compiled loops branch on integers
MIN_BLAS_DIMENSION = 16  # the smallest d at which the products use BLAS

jit_cached = njit(cache=True, fastmath=True, error_model="numpy")
jit_inline = njit(inline="always", fastmath=True, error_model="numpy")

type NoiseParameters = tuple[int, float, float]  # the family, its scale and its parameter
type LinkParameters = tuple[float, bool]  # the link's ζ, and whether it is smooth


def _get_parameters(system: System) -> tuple[Array, LinkParameters, NoiseParameters]:
    sigma, parameter = system.noise.sigma, system.noise.parameter
    match system.noise.family:
        case NoiseFamily.GAUSSIAN:
            noise = GAUSSIAN, sigma
        case NoiseFamily.RADEMACHER:
            noise = RADEMACHER, sigma
        case NoiseFamily.UNIFORM:
            noise = UNIFORM, sigma * math.sqrt(12)
        case NoiseFamily.STUDENT_T:
            noise = STUDENT_T, sigma * math.sqrt(1 - 2 / parameter)
        case NoiseFamily.SPIKES:
            noise = SPIKES, sigma / math.sqrt(parameter)
    return system.A, (system.link.zeta, system.link.smooth), (*noise, parameter)


@jit_inline
def _apply_link(z: float, link: LinkParameters) -> float:
    zeta, smooth = link
    return zeta * z + (1 - zeta) * math.tanh(z) if smooth else max(z, zeta * z)


@jit_inline
def _draw_noise(rng: np.random.Generator, noise: NoiseParameters) -> float:
    family, scale, parameter = noise
    if family == GAUSSIAN:
        return scale * rng.standard_normal()
    if family == STUDENT_T:
        return scale * rng.standard_t(parameter)
    u = rng.random() - 0.5
    if family == UNIFORM:
        return scale * u
    return math.copysign(scale, u) if family == RADEMACHER or 2 * abs(u) < parameter else 0.0


@jit_inline
def _multiply_row(A: Array, i: int, path: Array, t: int) -> float:
    z = 0.0
    for j in range(A.shape[1]):
        z += A[i, j] * path[t, j]
    return z


@jit_cached
def _fill_paths(A: Array, link: LinkParameters, noise: NoiseParameters, rng: np.random.Generator, paths: Array) -> None:
    for r in range(len(paths)):
        path = paths[r]  # iterating would hide from Numba that it is contiguous, and the products would not vectorize
        for t in range(len(path) - 1):
            for i in range(len(A)):
                path[t + 1, i] = _apply_link(_multiply_row(A, i, path, t), link) + _draw_noise(rng, noise)


@jit_cached
def _fill_paths_with_blas(
    A: Array, link: LinkParameters, noise: NoiseParameters, rng: np.random.Generator, states: Array
) -> None:
    """Fill `states` from `states[0]`. Time is the first axis."""
    transposed = np.ascontiguousarray(A.T)
    for t in range(len(states) - 1):
        z = np.dot(states[t], transposed, states[t + 1]).reshape(-1)
        for k in range(len(z)):
            z[k] = _apply_link(z[k], link) + _draw_noise(rng, noise)


@jit_cached
def _advance_states(
    A: Array, link: LinkParameters, noise: NoiseParameters, rng: np.random.Generator, size: int, steps: int
) -> Array:
    states, pair = np.empty((size, len(A))), np.empty((2, len(A)))
    for r in range(size):
        pair[0] = 0
        for t in range(steps):
            for i in range(len(A)):
                pair[~t & 1, i] = _apply_link(_multiply_row(A, i, pair, t & 1), link) + _draw_noise(rng, noise)
        for i in range(len(A)):
            states[r, i] = pair[steps & 1, i]
    return states


@jit_cached
def _fill_coupled_paths(
    A: Array, link: LinkParameters, noise: NoiseParameters, rng: np.random.Generator, paths: Array, restarted: Array
) -> Array:
    size, buffer_count, state_count, d = restarted.shape
    noise_values = np.empty((size, buffer_count * (state_count - 1), d))
    for r in range(size):
        path = paths[r]
        for b in range(buffer_count):
            restarted_path = restarted[r, b]
            for k in range(state_count - 1):
                t = b * (state_count - 1) + k
                for i in range(d):
                    noise_values[r, t, i] = eta = _draw_noise(rng, noise)
                    path[t + 1, i] = _apply_link(_multiply_row(A, i, path, t), link) + eta
                    restarted_path[k + 1, i] = _apply_link(_multiply_row(A, i, restarted_path, k), link) + eta
    return noise_values


def simulate_paths(system: System, rng: np.random.Generator, size: int, steps: int) -> Array:
    if system.d >= MIN_BLAS_DIMENSION and size > 1:
        states = np.empty((steps + 1, size, system.d))
        states[0] = 0
        _fill_paths_with_blas(*_get_parameters(system), rng, states)
        return states.swapaxes(0, 1)
    paths = np.empty((size, steps + 1, system.d))
    paths[:, 0] = 0
    _fill_paths(*_get_parameters(system), rng, paths)
    return paths


def advance_states(system: System, rng: np.random.Generator, size: int, steps: int) -> Array:
    if system.d < MIN_BLAS_DIMENSION or size == 1:
        return _advance_states(*_get_parameters(system), rng, size, steps)
    states = np.zeros((5, size, system.d))
    for first in range(0, steps, 4):
        chunk = states[: min(4, steps - first) + 1]
        _fill_paths_with_blas(*_get_parameters(system), rng, chunk)
        states[0] = chunk[-1]
    return states[0]


def simulate_coupled(
    system: System, rng: np.random.Generator, size: int, buffer_count: int, span: int
) -> tuple[Array, Array]:
    starts = advance_states(system, rng, size * (buffer_count + 1), system.burn_in()).reshape(
        size, buffer_count + 1, -1
    )
    paths, restarted = (
        np.empty((size, buffer_count * span + 1, system.d)),
        np.empty((size, buffer_count, span + 1, system.d)),
    )
    paths[:, 0], restarted[:, :, 0] = starts[:, 0], starts[:, 1:]
    _fill_coupled_paths(*_get_parameters(system), rng, paths, restarted)
    return paths, restarted


@jit_inline
def _apply_sgd_updates(
    A: Array, path: Array, first: int, offsets: Array, link: LinkParameters, step_size: float
) -> None:
    for offset in offsets:
        t = first + offset
        for i in range(len(A)):
            step = 2 * step_size * (_apply_link(_multiply_row(A, i, path, t), link) - path[t + 1, i])
            for j in range(len(A)):
                A[i, j] -= step * path[t, j]


@jit_inline
def _accumulate_iterate(totals: Array, r: int, A: Array) -> None:
    for i in range(len(A)):
        for j in range(len(A)):
            totals[r, i, j] += A[i, j]


@jit_cached
def _run_sgd(
    X: Array,
    link: LinkParameters,
    step_size: float,
    offsets: Array,
    span: int,
    burn_in: int,
    rng: np.random.Generator | None,
) -> Array:
    size, state_count, d = X.shape
    buffer_count = (state_count - 1) // span
    A, totals = np.empty((d, d)), np.zeros((size, d, d))
    for r in range(size):
        A[:], path = 0, X[r]
        for b in range(buffer_count):
            if rng is not None:
                for k in range(len(offsets)):
                    other = int(rng.random() * (k + 1))
                    offsets[k], offsets[other] = offsets[other], offsets[k]
            _apply_sgd_updates(A, path, b * span, offsets, link, step_size)
            if b >= burn_in:
                _accumulate_iterate(totals, r, A)
    return totals / (buffer_count - burn_in)


def _get_sample_offsets(buffer: int, gap: int, order: SampleOrder) -> np.ndarray:
    return np.arange(gap + buffer - 1, gap - 1, -1) if order is SampleOrder.REVERSE else np.arange(gap, gap + buffer)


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
    shuffler = rng if order is SampleOrder.RANDOM else None
    return _run_sgd(
        X, (link.zeta, link.smooth), step_size, _get_sample_offsets(buffer, gap, order), buffer + gap, burn_in, shuffler
    )


@jit_cached
def _simulate_and_fit(
    true_A: Array,
    link: LinkParameters,
    noise: NoiseParameters,
    rng: np.random.Generator,
    size: int,
    buffer_count: int,
    step_size: float,
    offsets: Array,
) -> Array:
    d = len(true_A)
    A, totals, window = np.empty((d, d)), np.zeros((size, d, d)), np.empty((1, offsets[0] + 2, d))
    path = window[0]
    for r in range(size):
        A[:], path[-1] = 0, 0
        for _ in range(buffer_count):
            for i in range(d):
                path[0, i] = path[-1, i]
            _fill_paths(true_A, link, noise, rng, window)
            _apply_sgd_updates(A, path, 0, offsets, link, step_size)
            _accumulate_iterate(totals, r, A)
    return totals / buffer_count


def simulate_and_fit(
    system: System, rng: np.random.Generator, size: int, buffer_count: int, step_size: float, buffer: int, gap: int
) -> Array:
    return _simulate_and_fit(
        *_get_parameters(system),
        rng,
        size,
        buffer_count,
        step_size,
        _get_sample_offsets(buffer, gap, SampleOrder.REVERSE),
    )


@jit_cached
def _run_descent(X: Array, link: LinkParameters, step_size: float, iterations: int, newton: bool) -> Array:
    size, state_count, d = X.shape
    estimates, gradient = np.zeros((size, d, d)), np.empty((d, d))
    for r in range(size):
        A, path = estimates[r], X[r]
        P = 2 * step_size * (np.linalg.inv(path[:-1].T @ path[:-1]) if newton else np.eye(d) / (state_count - 1))
        for _ in range(iterations):
            gradient[:] = 0
            for t in range(state_count - 1):
                for i in range(d):
                    residual = _apply_link(_multiply_row(A, i, path, t), link) - path[t + 1, i]
                    for j in range(d):
                        gradient[i, j] += residual * path[t, j]
            for i in range(d):
                for j in range(d):
                    A[i, j] -= _multiply_row(gradient, i, P, j)
    return estimates


def run_descent(X: Array, link: Link, step_size: float, iterations: int, newton: bool) -> Array:
    return _run_descent(X, (link.zeta, link.smooth), step_size, iterations, newton)
