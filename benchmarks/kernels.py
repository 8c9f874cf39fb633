"""Time nlds against batched NumPy, JAX and plain Numba: `python -m benchmarks.kernels [-k TEXT]`.

All run in one process, on one core, in float64, on NumPy's fastest generator where they can. A time is the minimum over
repeated calls, excluding compilation. The limit is the largest of three times, each measured here: the multiply-adds at
the core's peak rate, the random words at the raw generator's rate, and filling an array the size of the result.
"""

import argparse
import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import partial
from types import ModuleType
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

import nlds
from benchmarks import machine
from benchmarks.peers import nlds_adapter, numpy_batched
from benchmarks.peers.numpy_batched import SampleOrder
from nlds.kernels.random import NoiseFamily

# JAX is optional in the tests, and must not be imported before `use_one_core` has run.
lazy from benchmarks.peers import jax_scan, numba_loops


class Implementation(StrEnum):
    NLDS = "nlds"
    NUMPY = "NumPy"
    JAX = "JAX"
    NUMBA = "Numba"


class Operation(StrEnum):
    SIMULATE = "simulate"
    ADVANCE = "advance"
    COUPLED = "coupled"
    STREAMED_SGD_RER = "simulate + SGD-RER"
    SGD_RER = "SGD-RER"
    FORWARD_SGD = "forward SGD"
    SGD_ER = "SGD-ER"
    QUASI_NEWTON = "Quasi-Newton"
    GLMTRON = "GLMtron"


ITERATION_COUNT = 20  # of Quasi-Newton and GLMtron
TIMING_DURATION = 0.2  # seconds of repeated calls for each time
WORDS_PER_DRAW = {NoiseFamily.RADEMACHER: 1 / 64, NoiseFamily.STUDENT_T: 2.0}  # 1 for the other families
SAMPLE_ORDERS = {
    Operation.SGD_RER: SampleOrder.REVERSE,
    Operation.FORWARD_SGD: SampleOrder.FORWARD,
    Operation.SGD_ER: SampleOrder.RANDOM,
}
LEAKY, SMOOTH, GAUSSIAN = nlds.leaky_relu(0.5), nlds.smooth(0.5), nlds.gaussian()


@dataclass(frozen=True)
class Case:
    operation: Operation
    d: int
    size: int
    steps: int
    link: nlds.Link = LEAKY
    noise: nlds.Noise = GAUSSIAN

    def __str__(self) -> str:
        return f"{self.operation} d={self.d} size={self.size} steps={self.steps} {self.link} {self.noise}"

    @property
    def span(self) -> int:
        return min(250, self.steps // 2)

    def make_system(self) -> nlds.System:
        A = np.random.default_rng(0).standard_normal((self.d, self.d))
        return nlds.System(0.7 / np.linalg.norm(A, 2) * A, self.link, self.noise)

    def make_call(self) -> tuple[str, tuple[Any, ...]]:
        """Return the name of the function that runs this case in each implementation, and its arguments."""
        system, rng = self.make_system(), np.random.Generator(np.random.SFC64(0))
        gap = max(1, self.span // 25)
        sgd_settings = 0.02 / self.d, self.span - gap, gap
        match self.operation:
            case Operation.SIMULATE:
                return "simulate_paths", (system, rng, self.size, self.steps)
            case Operation.ADVANCE:
                return "advance_states", (system, rng, self.size, self.steps)
            case Operation.COUPLED:
                return "simulate_coupled", (system, rng, self.size, self.steps // self.span, self.span)
            case Operation.STREAMED_SGD_RER:
                return "simulate_and_fit", (system, rng, self.size, self.steps // self.span, *sgd_settings)
        X = system.simulate(rng, self.size, self.steps)
        if self.operation in SAMPLE_ORDERS:
            settings = (sgd_settings[0], 1, 0) if self.operation is Operation.FORWARD_SGD else sgd_settings
            return "run_sgd", (X, self.link, *settings, 0, SAMPLE_ORDERS[self.operation], rng)
        return "run_descent", (X, self.link, 0.1, ITERATION_COUNT, self.operation is Operation.QUASI_NEWTON)

    def count_work(self) -> tuple[float, float, float]:
        """Return the d × d matrix products, the noise draws and the states written, per replicate and step."""
        if self.operation is Operation.COUPLED:
            burn_in_ratio = self.make_system().burn_in() * (self.steps // self.span + 1) / self.steps
            return 2 + burn_in_ratio, 1 + burn_in_ratio, 3
        if self.operation in SAMPLE_ORDERS:
            return 2, 0, 0
        work_counts = {
            Operation.SIMULATE: (1, 1, 1),
            Operation.ADVANCE: (1, 1, 0),
            Operation.STREAMED_SGD_RER: (3, 1, 0),
        }
        return work_counts.get(self.operation, (2 * ITERATION_COUNT, 0, 0))


def _make_cases(operation: Operation, *settings: tuple[Any, ...]) -> list[Case]:
    return [Case(operation, *setting) for setting in settings]


CASES = [
    *_make_cases(Operation.SIMULATE, (1, 1024, 1000), (2, 1024, 1000), (5, 256, 1000), (8, 256, 1000), (32, 64, 1000)),
    *_make_cases(Operation.SIMULATE, (128, 64, 250), (12, 256, 500), (1, 1, 50_000), (5, 1, 50_000), (32, 1, 20_000)),
    *_make_cases(Operation.SIMULATE, (128, 1, 5000), (3, 8, 20_000), (2, 256, 10), (2, 100_000, 10), (5, 2000, 1000)),
    *_make_cases(
        Operation.SIMULATE, (3, 256, 1000, nlds.identity()), (3, 256, 1000, nlds.relu()), (3, 256, 1000, SMOOTH)
    ),
    *_make_cases(Operation.SIMULATE, (1, 1, 50_000, SMOOTH), (3, 256, 1000, LEAKY, nlds.rademacher())),
    *_make_cases(Operation.SIMULATE, (3, 256, 1000, LEAKY, nlds.uniform()), (3, 256, 250, LEAKY, nlds.student_t(4.1))),
    *_make_cases(Operation.SIMULATE, (3, 256, 1000, LEAKY, nlds.spikes(0.01))),
    *_make_cases(Operation.ADVANCE, (1, 100_000, 20), (5, 1024, 500), (32, 256, 200)),
    *_make_cases(Operation.COUPLED, (2, 1024, 100), (8, 64, 1000), (32, 16, 1000)),
    *_make_cases(
        Operation.STREAMED_SGD_RER, (1, 256, 5000), (2, 256, 5000), (5, 64, 5000), (8, 64, 5000), (32, 16, 2000)
    ),
    *_make_cases(
        Operation.STREAMED_SGD_RER, (128, 4, 1000), (1, 1, 25_000), (5, 1, 25_000), (2, 256, 10), (2, 100_000, 10)
    ),
    *_make_cases(Operation.STREAMED_SGD_RER, (5, 64, 5000, SMOOTH)),
    *_make_cases(Operation.SGD_RER, (1, 256, 5000), (5, 64, 5000), (32, 1, 10_000)),
    *_make_cases(Operation.FORWARD_SGD, (5, 64, 5000), (32, 8, 2000)),
    *_make_cases(Operation.SGD_ER, (5, 64, 5000), (32, 8, 2000)),
    *_make_cases(
        Operation.QUASI_NEWTON, (1, 256, 1000), (5, 1, 100_000), (2, 10_000, 20), (5, 32, 1000, SMOOTH), (32, 4, 2000)
    ),
    *_make_cases(Operation.QUASI_NEWTON, (128, 1, 2000)),
    *_make_cases(Operation.GLMTRON, (5, 64, 1000), (32, 4, 2000)),
]


@dataclass(frozen=True)
class CaseTiming:
    """`times` and `limit` are in nanoseconds per replicate and step."""

    case: Case
    times: dict[Implementation, float]
    limit: float
    limited_by: str

    @property
    def best_peer(self) -> Implementation:
        return min((name for name in self.times if name is not Implementation.NLDS), key=self.times.__getitem__)

    @property
    def speedup(self) -> float:
        return self.times[self.best_peer] / self.times[Implementation.NLDS]


def get_module(implementation: Implementation) -> ModuleType:
    match implementation:
        case Implementation.NLDS:
            return nlds_adapter
        case Implementation.NUMPY:
            return numpy_batched
        case Implementation.JAX:
            return jax_scan
        case Implementation.NUMBA:
            return numba_loops


def prepare_call(implementation: Implementation, function_name: str, arguments: tuple[Any, ...]) -> Callable[[], Any]:
    """Bind `arguments` to `function_name` of `implementation`. For JAX the data are first moved to its device."""
    module = get_module(implementation)
    if implementation is Implementation.JAX and isinstance(arguments[0], np.ndarray):
        arguments = module.jnp.asarray(arguments[0]), *arguments[1:]
    return partial(getattr(module, function_name), *arguments)


def measure_cases(small: bool = False, substring: str = "") -> Iterator[CaseTiming]:
    """Time each case whose description contains `substring`. If `small`, use tiny sizes as a smoke test."""
    duration = 0.0 if small else TIMING_DURATION
    for case in CASES:
        if substring.lower() in str(case).lower():
            yield _measure_case(
                replace(case, size=min(case.size, 3), steps=2 * case.d + 8) if small else case, duration
            )


def _measure_case(case: Case, duration: float) -> CaseTiming:
    call, count = case.make_call(), case.size * case.steps
    calls = {name: prepare_call(name, *call) for name in Implementation}
    with threadpool_limits(1):
        times = {name: machine.measure_min_time(run, duration) / count * 1e9 for name, run in calls.items()}
    products, draws, written = case.count_work()
    word_count = draws * case.d * WORDS_PER_DRAW.get(case.noise.family, 1)
    limits = {
        "arithmetic": products * case.d**2 * machine.measure_multiply_add_time(duration),
        "generator": word_count * machine.measure_random_word_time(duration),
        "memory": machine.measure_write_time(int(written * case.d * count), duration / 4) / count,
    }
    limited_by = max(limits, key=limits.__getitem__)
    return CaseTiming(case, times, limits[limited_by] * 1e9, limited_by)


def format_table(rows: Iterator[CaseTiming]) -> Iterator[str]:
    """Yield the lines of a Markdown table of `rows`."""
    headings = ["case", "d", "replicates", "steps", "link", "noise"]
    headings += [*Implementation, "best peer", "speed-up", "time / limit"]
    yield f"| {' | '.join(headings)} |"
    yield "|---" * len(headings) + "|"
    for row in rows:
        case, limit_ratio = row.case, row.times[Implementation.NLDS] / row.limit
        cells = [
            *(case.operation, case.d, f"{case.size:,}", f"{case.steps:,}", case.link, case.noise),
            *(f"{time:,.0f}" if time >= 100 else f"{time:.3g}" for time in row.times.values()),
            *(row.best_peer, f"{row.speedup:.1f}x", f"{limit_ratio:.1f} ({row.limited_by})"),
        ]
        yield f"| {' | '.join(map(str, cells))} |"


def use_one_core() -> None:
    """Restrict this process and XLA to one core. It must be called before JAX is imported."""
    os.environ["XLA_FLAGS"] = "--xla_cpu_multi_thread_eigen=false intra_op_parallelism_threads=1"
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})


def run_benchmark() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-k", default="", metavar="TEXT", help='only cases that contain this, such as "RER d=5"')
    parser.add_argument("--small", action="store_true", help="tiny sizes, as a smoke test")
    options = parser.parse_args()
    use_one_core()
    print("Nanoseconds per replicate and step.\n")
    for line in format_table(measure_cases(options.small, options.k)):
        print(line, flush=True)


if __name__ == "__main__":
    run_benchmark()
