"""Streaming estimators, which use each sample once: A ← A - 2γ (φ(A X_t) - X_{t+1}) X_tᵀ, with γ = `step_size`.

`data` is a stream, paths (size, T + 1, d), one path (T + 1, d), or buffers (size, N, buffer + gap + 1, d). The first
`gap` samples of each buffer are dropped. The iteration begins at `start` (by default zero). The result is the mean of
the iterates after each buffer, excluding the first `burn_in` (by default a tenth), or the last iterate if `average` is
false. It is zero for a replicate in which a sample that is used has ‖X_t‖² > `radius`.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from nlds.buffers import Buffers
from nlds.kernels.sgd import run_sgd_lanes, run_sgd_strips, shuffle_samples, update_max_norms
from nlds.layout import (
    SMALL_D,
    Group,
    Tiling,
    allocate_strips,
    get_scratch,
    get_strip_width,
    pack_strips,
    unpack_strips,
)
from nlds.links import Link, check_link
from nlds.noises import NoiseSampler, draw_seeds, uniform
from nlds.stream import Stream
from nlds.validation import Array, Closed, check_finite, check_integer, check_memory, check_real

_BURN_IN_DIVISOR = 10  # the default burn_in is a tenth of the buffers


def sgd_rer(
    data: ArrayLike | Stream,
    link: Link,
    *,
    step_size: float,
    buffer: int,
    gap: int,
    radius: float = math.inf,
    burn_in: int | None = None,
    start: ArrayLike | None = None,
    average: bool = True,
) -> Array:
    """Run SGD with reverse experience replay on `data`: the `buffer` samples of each buffer in reverse order."""
    return _SgdMethod(link, step_size, buffer, gap, reverse=True).fit_data(data, radius, burn_in, start, average)


def forward_sgd(
    data: ArrayLike | Stream,
    link: Link,
    *,
    step_size: float,
    buffer: int = 1,
    gap: int = 0,
    radius: float = math.inf,
    burn_in: int | None = None,
    start: ArrayLike | None = None,
    average: bool = True,
) -> Array:
    """Run SGD on the samples of `data` in time order."""
    return _SgdMethod(link, step_size, buffer, gap).fit_data(data, radius, burn_in, start, average)


def sgd_er(
    data: ArrayLike | Stream,
    link: Link,
    *,
    rng: np.random.Generator,
    step_size: float,
    buffer: int,
    gap: int,
    radius: float = math.inf,
    burn_in: int | None = None,
    start: ArrayLike | None = None,
    average: bool = True,
) -> Array:
    """Run SGD with experience replay on `data`: `rng` permutes each buffer independently for each replicate."""
    shuffler = NoiseSampler(uniform(math.sqrt(1 / 12)), draw_seeds(rng, 1)[0])
    return _SgdMethod(link, step_size, buffer, gap, shuffler=shuffler).fit_data(data, radius, burn_in, start, average)


class _Schedule(NamedTuple):
    """The time indices of a window's samples. The field order must match `nlds.kernels.sgd._Schedule`."""

    buffer_count: int
    pitch: int
    offset: int
    stride: int
    sample_count: int
    burn_in: int


@dataclass
class _SgdMethod:
    """An SGD variant. The sample order is random if `shuffler` is given, and otherwise set by `reverse`."""

    link: Link
    step_size: float
    buffer: int
    gap: int
    reverse: bool = False
    shuffler: NoiseSampler | None = None

    def __post_init__(self) -> None:
        self.link, self.step_size = check_link(self.link), check_real("step_size", self.step_size, 0)
        self.buffer, self.gap = check_integer("buffer", self.buffer, 1), check_integer("gap", self.gap)

    def fit_data(
        self, data: ArrayLike | Stream, radius: float, burn_in: int | None, start: ArrayLike | None, average: bool
    ) -> Array:
        radius = check_real("radius", radius, 0, closed=Closed.BOTH)
        buffers = Buffers(data, self.buffer + self.gap)
        layout, size, d = buffers.layout, buffers.size, buffers.layout.d
        burn_in = buffers.count // _BURN_IN_DIVISOR if burn_in is None else check_integer("burn_in", burn_in)
        if burn_in >= buffers.count:
            raise ValueError(f"burn_in must be less than the number of buffers, {buffers.count}, not {burn_in}")
        skip_count = burn_in if average else buffers.count - 1
        check_memory(size, d, d)
        estimates = np.empty((size, d, d))
        if start is not None:
            estimates[:] = check_finite("start", np.atleast_2d(start), (d, d), (size, d, d))

        offset, stride = (buffers.span - 1, -1) if self.reverse else (self.gap, 1)
        for group, windows in buffers.iterate_groups():
            matrices = estimates[group.replicates]
            state = _SgdState(self, layout, group, None if start is None else matrices)
            max_norms = np.zeros((group.block_count, layout.lane_count)) if radius < math.inf else None
            for first_buffer, count, window in windows:
                schedule = _Schedule(count, buffers.pitch, offset, stride, self.buffer, skip_count - first_buffer)
                if max_norms is not None:
                    update_max_norms(max_norms, window, *schedule, width=layout.lane_count)
                state.apply_window(window, schedule)
            state.write_totals(matrices)
            buffers.check_data_if_diverged(matrices, group)
            if max_norms is not None:
                matrices[max_norms.ravel()[: len(matrices)] > radius] = 0
        estimates /= float(buffers.count - skip_count)
        return estimates[0] if buffers.is_single_path else estimates


class _SgdState:
    """One group's iterates and their running totals, in the kernels' layout."""

    def __init__(self, method: _SgdMethod, layout: Tiling, group: Group, start: Array | None) -> None:
        self.method, self.layout, d = method, layout, layout.d
        if d <= SMALL_D:
            shape = group.block_count, d, group.row_size
            self.iterate, self.total = get_scratch("iterate", shape), get_scratch("total", shape)
            self.total.fill(0)
            if start is None:
                self.iterate.fill(0)
            else:
                self.iterate = layout.pack_tile(start, "iterate") if layout.lane_count > 1 else start.mT.copy()
        else:
            self.width = width = get_strip_width(d, vector_count=2)  # a prediction and a deferred update
            self.iterate = allocate_strips(group.block_count, d, width) if start is None else pack_strips(start, width)
            self.total = allocate_strips(group.block_count, d, width)

    def apply_window(self, window: Array, schedule: _Schedule) -> None:
        method, d = self.method, self.layout.d
        if method.shuffler is not None:
            window, schedule = _shuffle_window(window, schedule, method.shuffler, self.layout.lane_count)
        arguments = self.iterate, self.total, window, method.link.zeta, -2 * method.step_size, *schedule
        if d <= SMALL_D:
            run_sgd_lanes(*arguments, d=d, width=self.layout.lane_count, smooth=method.link.smooth)
        else:
            run_sgd_strips(*arguments, width=self.width, smooth=method.link.smooth)

    def write_totals(self, matrices: Array) -> None:
        if self.layout.d > SMALL_D:
            unpack_strips(self.total, matrices)
        else:
            self.layout.unpack_tile(self.total, matrices if self.layout.lane_count > 1 else matrices.mT)


def _shuffle_window(window: Array, schedule: _Schedule, sampler: NoiseSampler, lanes: int) -> tuple[Array, _Schedule]:
    """Return the samples of `window` as (x, y) pairs in an order drawn from `sampler`, and their schedule."""
    blocks, _, row_size = window.shape
    buffer_count, sample_count = schedule.buffer_count, schedule.sample_count
    pairs = get_scratch("pairs", (blocks, 2 * buffer_count * sample_count, row_size))
    order = get_scratch("order", (sample_count * lanes,)).view(np.int64)
    uniforms = sampler.draw_values(blocks * buffer_count * sample_count * lanes).reshape(blocks, buffer_count, -1)
    shuffle_samples(pairs, order, uniforms, window, *schedule, width=lanes)
    return pairs, schedule._replace(pitch=2 * sample_count, offset=0, stride=2)
