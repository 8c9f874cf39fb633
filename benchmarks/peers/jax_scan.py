"""JAX: `jit` around a `scan` over time, with all replicates in each step, in double precision."""

from collections.abc import Callable
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array, lax

from benchmarks.peers.numpy_batched import SampleOrder
from nlds import Link, Noise, System
from nlds.kernels.random import NoiseFamily

jax.config.update("jax_enable_x64", True)
MAX_FUSED_DIMENSION = 8  # up to this d, a fused multiply and sum is faster than a call to the matrix library


def _apply_link(link: Link, z: Array) -> Array:
    if link.smooth:
        return link.zeta * z + (1 - link.zeta) * jnp.tanh(z)
    return z if link.zeta == 1 else jnp.maximum(z, link.zeta * z)


def _sample_noise(noise: Noise, key: Array, shape: tuple[int, ...]) -> Array:
    sigma, parameter = noise.sigma, noise.parameter
    if noise.family == NoiseFamily.GAUSSIAN:
        return sigma * jax.random.normal(key, shape)
    if noise.family == NoiseFamily.STUDENT_T:
        return sigma * (1 - 2 / parameter) ** 0.5 * jax.random.t(key, parameter, shape)
    u = jax.random.uniform(key, shape, minval=-1)
    if noise.family == NoiseFamily.UNIFORM:
        return sigma * 3**0.5 * u
    probability = parameter or 1.0
    return jnp.where(jnp.abs(u) <= probability, jnp.copysign(sigma / probability**0.5, u), 0.0)


def _draw_seed(rng: np.random.Generator | None) -> int:
    return 0 if rng is None else int(rng.integers(2**62))


def _step_state(system: System, x: Array, eta: Array) -> Array:
    z = (x[..., None, :] * system.A).sum(axis=-1) if system.d <= MAX_FUSED_DIMENSION else x @ system.A.T
    return _apply_link(system.link, z) + eta


def _drive_paths(system: System, start: Array, noise: Array) -> Array:
    """Return the states that `noise` produces from `start`. Time is the first axis."""
    states = lax.scan(lambda x, eta: (_step_state(system, x, eta),) * 2, start, noise)[1]
    return jnp.concatenate([start[None], states])


def _advance_states(system: System, key: Array, size: int, steps: int) -> Array:
    noise = _sample_noise(system.noise, key, (steps, size, system.d))
    return lax.scan(lambda x, eta: (_step_state(system, x, eta), None), jnp.zeros((size, system.d)), noise)[0]


def _jit_with_rng(body: Callable[..., Any]) -> Callable[..., Any]:
    """Compile `body(system, key, ...)` for each value of its other arguments; the wrapper takes `rng` for `key`."""

    def call_with_key(seed: int, system: System, arguments: tuple[Any, ...]) -> Any:
        return body(system, jax.random.key(seed), *arguments)

    compiled = jax.jit(call_with_key, static_argnums=(1, 2))
    return lambda system, rng, *arguments: jax.block_until_ready(compiled(_draw_seed(rng), system, arguments))


@_jit_with_rng
def _simulate_paths(system: System, key: Array, size: int, steps: int) -> Array:
    return _drive_paths(system, jnp.zeros((size, system.d)), _sample_noise(system.noise, key, (steps, size, system.d)))


def simulate_paths(system: System, rng: np.random.Generator, size: int, steps: int) -> np.ndarray:
    return np.asarray(_simulate_paths(system, rng, size, steps)).swapaxes(0, 1)


advance_states = _jit_with_rng(_advance_states)


@_jit_with_rng
def _simulate_coupled(system: System, key: Array, size: int, buffer_count: int, span: int) -> tuple[Array, Array]:
    start_key, noise_key = jax.random.split(key)
    starts = _advance_states(system, start_key, size * (buffer_count + 1), system.burn_in()).reshape(
        buffer_count + 1, size, -1
    )
    noise = _sample_noise(system.noise, noise_key, (buffer_count, span, size, system.d))
    path = _drive_paths(system, starts[0], noise.reshape(-1, size, system.d))
    return path, _drive_paths(system, starts[1:], noise.swapaxes(0, 1))


def simulate_coupled(
    system: System, rng: np.random.Generator, size: int, buffer_count: int, span: int
) -> tuple[np.ndarray, ...]:
    return tuple(np.asarray(part).swapaxes(0, -2) for part in _simulate_coupled(system, rng, size, buffer_count, span))


def _apply_sgd_updates(A: Array, x: Array, y: Array, link: Link, step_size: float, reverse: bool) -> Array:
    def apply_update(A: Array, sample: tuple[Array, Array]) -> tuple[Array, None]:
        covariate, target = sample
        residual = _apply_link(link, (A * covariate[:, None]).sum(axis=-1)) - target
        return A - (2 * step_size * residual)[:, :, None] * covariate[:, None], None

    return lax.scan(apply_update, A, (x, y), reverse=reverse)[0]


@partial(jax.jit, static_argnums=range(2, 8))
def _run_sgd(
    X: Array, seed: int, link: Link, step_size: float, buffer: int, gap: int, burn_in: int, order: SampleOrder
) -> Array:
    size, state_count, d = X.shape
    span = buffer + gap
    buffer_count = (state_count - 1) // span
    x, y = (
        X[:, k : k + buffer_count * span].swapaxes(0, 1).reshape(buffer_count, span, size, d)[:, gap:] for k in (0, 1)
    )
    if order is SampleOrder.RANDOM:
        shuffled = jax.random.bits(jax.random.key(seed), (buffer_count, buffer, size, 1), jnp.uint32).argsort(axis=1)
        x, y = (jnp.take_along_axis(part, shuffled, axis=1) for part in (x, y))

    def process_buffer(
        carry: tuple[Array, Array], data: tuple[Array, Array, Array]
    ) -> tuple[tuple[Array, Array], None]:
        A = _apply_sgd_updates(carry[0], data[0], data[1], link, step_size, order is SampleOrder.REVERSE)
        return (A, carry[1] + data[2] * A), None

    weights = (jnp.arange(buffer_count) >= burn_in) / (buffer_count - burn_in)
    return lax.scan(process_buffer, (jnp.zeros((size, d, d)),) * 2, (x, y, weights))[0][1]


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
    return _run_sgd(X, _draw_seed(rng), link, step_size, buffer, gap, burn_in, order).block_until_ready()


@_jit_with_rng
def simulate_and_fit(
    system: System, key: Array, size: int, buffer_count: int, step_size: float, buffer: int, gap: int
) -> Array:
    def process_buffer(carry: tuple[Array, Array, Array], key: Array) -> tuple[tuple[Array, Array, Array], None]:
        x, A, total = carry
        states = _drive_paths(system, x, _sample_noise(system.noise, key, (buffer + gap, *x.shape)))
        A = _apply_sgd_updates(A, states[gap:-1], states[gap + 1 :], system.link, step_size, reverse=True)
        return (states[-1], A, total + A), None

    zero = jnp.zeros((size, system.d, system.d))
    return lax.scan(process_buffer, (zero[:, 0], zero, zero), jax.random.split(key, buffer_count))[0][2] / buffer_count


@partial(jax.jit, static_argnums=range(1, 5))
def _run_descent(X: Array, link: Link, step_size: float, iterations: int, newton: bool) -> Array:
    x = X[:, :-1]
    transposed, cross = x.mT, X[:, 1:].mT @ x
    inverse = jnp.linalg.inv(transposed @ x) if newton else None

    def update_estimate(_: Array, A: Array) -> Array:
        gradient = _apply_link(link, A @ transposed) @ x - cross
        return A - 2 * step_size * (gradient / x.shape[1] if inverse is None else gradient @ inverse)

    return lax.fori_loop(0, iterations, update_estimate, jnp.zeros_like(cross))


def run_descent(X: Array, link: Link, step_size: float, iterations: int, newton: bool) -> Array:
    return _run_descent(X, link, step_size, iterations, newton).block_until_ready()
