"""A timer, and the peak rates of this core, which bound the speed of any kernel."""

import math
import time
from collections.abc import Callable
from functools import cache

import numpy as np

import nlds
from nlds.kernels.compiler import jit_kernel
from nlds.kernels.vectors import Value, Variable, View, emit_fma, emit_loop
from nlds.layout import TILE_SIZE, allocate_aligned
from nlds.noises import NoiseSampler, draw_seeds

CHAIN_COUNT = 12  # enough independent multiply-adds to fill two pipelines with a latency of four or five cycles


def measure_min_time(call: Callable[[], object], duration: float) -> float:
    """Return the minimum time of `call` in seconds, over `duration` seconds of calls after one warm-up call."""
    call()
    min_time, deadline = math.inf, time.perf_counter() + duration
    while min_time == math.inf or time.perf_counter() < deadline:
        start_time = time.perf_counter()
        call()
        min_time = min(min_time, time.perf_counter() - start_time)
    return min_time


@jit_kernel
def _run_multiply_adds(data: View, factor: Value, round_count: Value, *, width: int) -> None:
    chains = [Variable(data.at(k * width).load(width)) for k in range(CHAIN_COUNT)]
    for _ in emit_loop(round_count):
        for chain in chains:
            chain.value = emit_fma(chain.value, factor, factor)
    for k, chain in enumerate(chains):
        data.at(k * width).store(chain.value)


@cache
def measure_multiply_add_time(duration: float) -> float:
    """Return the seconds per float64 multiply-add at the best vector width, timing each for `duration` seconds."""
    data, round_count = allocate_aligned(8 * CHAIN_COUNT), 100_000
    data.fill(1)

    def measure_width(width: int) -> float:
        return measure_min_time(lambda: _run_multiply_adds(data, 0.5, round_count, width=width), duration) / (
            round_count * CHAIN_COUNT * width
        )

    return min(map(measure_width, (2, 4, 8)))


@cache
def measure_random_word_time(duration: float) -> float:
    """Return the seconds per 64-bit SFC64 word stored as a uniform number, timed for `duration` seconds."""
    sampler = NoiseSampler(nlds.uniform(), draw_seeds(np.random.default_rng(0), 1)[0])
    return measure_min_time(lambda: sampler.draw_values(TILE_SIZE), duration) / TILE_SIZE


def measure_write_time(element_count: int, duration: float) -> float:
    """Return the seconds to allocate and fill `element_count` floats, timed for `duration` seconds."""
    return measure_min_time(lambda: np.empty(element_count).fill(1), duration)
