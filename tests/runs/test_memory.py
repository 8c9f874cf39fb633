"""Memory depends on the batch size, and not on the sample count or the length of a stream."""

import tracemalloc

import pytest

from benchmarks import workloads
from lemmacheck import P, check, claim


def measure_peak_memory(workload, *arguments):
    """Return the result of `workload(*arguments)`, and its peak memory in bytes."""
    tracemalloc.start()
    try:
        return workload(*arguments), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(("workload", "size"), [(workloads.audit_samples, 10**7), (workloads.fit_stream, 10**5)])
def test_peak_memory_is_nearly_constant_in_the_work(workload, size):
    workload(size // 10)  # imports and compiles
    (small_count, small_peak), (large_count, large_peak) = (
        measure_peak_memory(workload, size),
        measure_peak_memory(workload, 10 * size),
    )
    assert large_count >= 10 * small_count
    assert large_peak <= 1.2 * small_peak + 2**19  # the smaller run does not fill the bounded result queue


def test_a_wide_draw_with_no_declared_cost_gets_small_batches():
    sizes = []

    @claim("wide")
    def wide(rng, size):
        sizes.append(size)
        return P(rng.random((size, 100_000)).mean(axis=1) > 0.6) <= 0.5

    assert check(wide, effort="quick").verdict == "pass"
    assert max(sizes) * 100_000 * 8 < 64 * 2**20
    first_run_sizes = sizes.copy()
    sizes.clear()
    check(wide, effort="quick")
    assert sizes == first_run_sizes
