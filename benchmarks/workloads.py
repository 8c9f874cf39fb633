"""The workloads that `benchmarks.audits` measures in a subprocess. Each command prints one line of JSON."""

import json
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

import nlds
from lemmacheck import E, P, Relation, always, check, claim
from lemmacheck.claims import Claim
from lemmacheck.domains import integers, reals, vectors

LINK = nlds.leaky_relu(0.5)


class ClaimTimer:
    """Times a claim's own arithmetic. Building the relation from it counts as engine overhead."""

    def __init__(self) -> None:
        self.call_count, self.seconds = 0, 0.0

    def __enter__(self) -> None:
        self.call_count += 1
        self.seconds -= time.perf_counter()

    def __exit__(self, *_: object) -> None:
        self.seconds += time.perf_counter()


def make_timed_claims(timer: ClaimTimer) -> Iterator[Claim]:
    @claim("Monte Carlo: one binomial draw", n=integers(1, 1000), t=reals(0, 0.5))
    def check_hoeffding(rng: Generator, size: int, n: int, t: float) -> Relation:
        with timer:
            event, bound = rng.binomial(n, 0.5, size) / n - 0.5 >= t, np.exp(-2 * n * t**2)
        return P(event) <= bound

    @claim("Monte Carlo: a NumPy random walk", T=integers(1, 200), x=reals(0, 3))
    def check_maximum(rng: Generator, size: int, T: int, x: float) -> Relation:
        with timer:
            event = rng.standard_normal((size, T)).cumsum(axis=1).max(axis=1) >= x * np.sqrt(T)
        return P(event) <= np.exp(-(x**2) / 2)

    @claim("Monte Carlo: an nlds simulation", rho=reals(0, 0.9), T=integers(1, 200), cost=lambda T: 9 * T)
    def check_second_moment(rng: Generator, size: int, rho: float, T: int) -> Relation:
        with timer:
            squares = (nlds.System(rho * np.eye(3), LINK, nlds.gaussian()).advance(rng, size, T) ** 2).sum(axis=1)
        return E(squares, within=(0, None)) <= 3 / (1 - rho**2)

    @claim("deterministic: two numbers", x=reals(0, 10), y=reals(0, 10))
    def check_means(x: float, y: float) -> Relation:
        with timer:
            left, right = 2 * x * y, x * x + y * y
        return always(left) <= right

    @claim("deterministic: two vectors", n=integers(1, 8), x=vectors("n", -1, 1), y=vectors("n", -1, 1))
    def check_cauchy_schwarz(x: np.ndarray, y: np.ndarray) -> Relation:
        with timer:
            left, right = (x @ y) ** 2, (x @ x) * (y @ y)
        return always(left) <= right

    yield from (check_hoeffding, check_maximum, check_second_moment, check_means, check_cauchy_schwarz)


def measure_overhead() -> list[tuple[str, int, float, float]]:
    """Return each claim's id, call count, seconds in its own arithmetic, and total seconds."""
    timer, rows = ClaimTimer(), []
    for timed_claim in make_timed_claims(timer):
        check(timed_claim, effort="quick")  # imports and compiles
        timer.call_count, timer.seconds = 0, 0.0
        start_time = time.perf_counter()
        check(timed_claim)
        rows.append((timed_claim.id, timer.call_count, timer.seconds, time.perf_counter() - start_time))
    return rows


def audit_samples(sample_count: int) -> int:
    """Audit a claim that `sample_count` samples cannot decide, so that all are drawn. Return the number drawn."""

    @claim("undecidable", min_samples=sample_count, cost=1)
    def check_undecidable(rng: Generator, size: int) -> Relation:
        (child,) = rng.spawn(1)  # its draws cannot be weighted
        return P(child.random(size) < 20 / sample_count) <= 20 / sample_count

    return check(check_undecidable, effort="quick").samples


def fit_stream(steps: int) -> int:
    """Run SGD-RER on 32 streamed paths of `steps` steps, and return `steps`."""
    system = nlds.System(0.5 * np.eye(2), LINK, nlds.gaussian())
    nlds.sgd_rer(system.stream(np.random.default_rng(0), 32, steps), LINK, step_size=1e-3, buffer=240, gap=10)
    return steps


def time_workload(workload: Callable[[int], int], size: int) -> tuple[int, float]:
    """Return the result of `workload(size)` and its seconds, after a warm-up call."""
    workload(size // 100)  # imports and compiles
    start_time = time.perf_counter()
    return workload(size), time.perf_counter() - start_time


def dispatch_workload(name: str, size: str = "0") -> Any:
    return (
        measure_overhead()
        if name == "overhead"
        else time_workload({"samples": audit_samples, "horizon": fit_stream}[name], int(size))
    )


if __name__ == "__main__":
    print(json.dumps(dispatch_workload(*sys.argv[1:])))
