"""`nlds` through its public interface, adapted to the peers' signatures."""

import numpy as np

import nlds
from benchmarks.peers.numpy_batched import SampleOrder
from nlds import Link, System
from nlds.validation import Array

simulate_paths, advance_states = System.simulate, System.advance


def simulate_coupled(
    system: System, rng: np.random.Generator, size: int, buffer_count: int, span: int
) -> tuple[Array, Array]:
    process = system.coupled(rng, size, buffer_count, span, 0)
    return process.path, process.restarted


def run_sgd(
    X: Array,
    link: Link,
    step_size: float,
    buffer: int,
    gap: int,
    burn_in: int,
    order: SampleOrder,
    rng: np.random.Generator,
) -> Array:
    if order is SampleOrder.RANDOM:
        return nlds.sgd_er(X, link, rng=rng, step_size=step_size, buffer=buffer, gap=gap, burn_in=burn_in)
    estimator = nlds.sgd_rer if order is SampleOrder.REVERSE else nlds.forward_sgd
    return estimator(X, link, step_size=step_size, buffer=buffer, gap=gap, burn_in=burn_in)


def simulate_and_fit(
    system: System, rng: np.random.Generator, size: int, buffer_count: int, step_size: float, buffer: int, gap: int
) -> Array:
    data = system.stream(rng, size, buffer_count * (buffer + gap))
    return nlds.sgd_rer(data, system.link, step_size=step_size, buffer=buffer, gap=gap, burn_in=0)


def run_descent(X: Array, link: Link, step_size: float, iterations: int, newton: bool) -> Array:
    return (nlds.quasi_newton if newton else nlds.glmtron)(X, link, step_size, iterations)
