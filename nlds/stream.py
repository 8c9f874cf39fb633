"""Paths that are simulated one chunk at a time."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from nlds.dynamics import Dynamics
from nlds.kernels.recursion import simulate_lanes, simulate_strips
from nlds.kernels.strips import BATCH_SIZE
from nlds.layout import SMALL_D, TILE_SIZE, Group, Tiling, compute_tiling, get_scratch, get_strip_width
from nlds.noises import NoiseSampler, draw_seeds
from nlds.validation import Array

_MAX_CHUNK_SIZE = 2**22  # elements, unless a single step has more

type NoiseSource = Callable[[int, int, int], Array]  # returns the next steps' noise, as a tile of the given shape


class GroupSimulator:
    """Simulates one `group` of replicates from `start` (zero if None), on the tiles that `noise` returns."""

    def __init__(self, system: Dynamics, layout: Tiling, group: Group, start: Array | None, noise: NoiseSource) -> None:
        self.system, self.layout, self.group, self.noise = system, layout, group, noise
        if start is None:
            self.state = np.zeros((group.block_count, 1, group.row_size))
        else:
            self.state = layout.pack_tile(start[group.replicates, None], "start").copy()

    def fill_tile(self, path: Array) -> None:
        """Write the current state and the following states to the tile `path`."""
        tile_steps = self.group.tile_steps
        for first in range(0, path.shape[1] - 1 or 1, tile_steps):
            self._run_kernel(path[:, first : first + tile_steps + 1])

    def write_paths(self, paths: Array) -> None:
        """Write the current state and the following states to this group's slice of `paths` (size, time, d)."""
        replicates, block_count, row_size, tile_steps = self.group
        if self.layout.lane_count == 1:
            self.fill_tile(paths[replicates])
            return
        for first in range(0, paths.shape[1] - 1 or 1, tile_steps):
            chunk = paths[replicates, first : first + tile_steps + 1]
            tile = get_scratch("path", (block_count, chunk.shape[1], row_size))
            self._run_kernel(tile)
            self.layout.unpack_tile(tile, chunk)

    def skip_steps(self, steps: int) -> None:
        """Advance the state by `steps` steps without storing the path."""
        _, block_count, row_size, tile_steps = self.group
        for first in range(0, steps, tile_steps):
            self._run_kernel(get_scratch("path", (block_count, min(tile_steps, steps - first) + 1, row_size)))

    def _run_kernel(self, path: Array) -> None:
        block_count, state_count, row_size = path.shape
        system, noise = self.system, self.noise(block_count, state_count - 1, row_size)
        d, zeta, smooth = system.d, system.link.zeta, system.link.smooth
        if d <= SMALL_D:
            simulate_lanes(system.A, zeta, self.state, noise, path, d=d, width=self.layout.lane_count, smooth=smooth)
        else:
            batch_size = BATCH_SIZE if block_count > BATCH_SIZE // 2 else 1
            strips = system.get_strips(width := get_strip_width(d, batch_size))
            simulate_strips(strips, zeta, self.state, noise, path, width=width, batch_size=batch_size, smooth=smooth)


class Stream:
    """Chunks of shape (size, k, d) whose concatenation along the time axis is X_0, ..., X_steps.

    Every chunk is a new array, and every iteration over the stream yields the same paths.
    """

    def __init__(self, system: Dynamics, rng: np.random.Generator, size: int, steps: int, start: Array | None) -> None:
        self.system, self.size, self.steps = system, size, steps
        self.layout = compute_tiling(size, steps, system.d)
        self._start = start
        self._seeds = draw_seeds(rng, len(self.layout.groups))

    def __repr__(self) -> str:
        return f"Stream({self.system!r}, size={self.size}, steps={self.steps})"

    def __iter__(self) -> Iterator[Array]:
        simulators, size, d = list(self.make_simulators()), self.size, self.system.d
        length = max(1, min(_MAX_CHUNK_SIZE, len(simulators) * TILE_SIZE) // (size * d)) if size else self.steps + 1
        for first in range(0, self.steps or 1, length):
            chunk = np.empty((size, min(length, self.steps - first) + 1, d))
            for simulator in simulators:
                simulator.write_paths(chunk)
            yield chunk[:, 1:] if first else chunk

    def make_simulators(self) -> Iterator[GroupSimulator]:
        """Yield a simulator at time 0 for each group."""
        for index, group in enumerate(self.layout.groups):
            sampler = NoiseSampler(self.system.noise, self._seeds[index].copy())
            yield GroupSimulator(self.system, self.layout, group, self._start, partial(_draw_noise_tile, sampler))


def _draw_noise_tile(sampler: NoiseSampler, block_count: int, steps: int, row_size: int) -> Array:
    # Time is the slowest axis of the draws, so the paths do not depend on the chunk boundaries.
    return sampler.draw_values(block_count * steps * row_size).reshape(steps, block_count, row_size).swapaxes(0, 1)
