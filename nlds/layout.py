"""The memory layout of replicates and matrices for the kernels.

The kernels process tiles of shape (blocks, time, d × lanes) that fit in the L2 cache. Up to d = 8 a block holds one
replicate in each SIMD lane. For larger d, or for very few replicates, it holds one replicate, and a tile is a plain
array.
"""

import math
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np

from nlds.kernels.registers import get_register_capacity
from nlds.kernels.transpose import transpose_tile
from nlds.validation import Array, check_memory

SMALL_D = 8  # the largest d for which the kernels keep a whole state in registers
TILE_SIZE = 2**15  # elements: 256 KiB, which fits in the L2 cache
MAX_GROUP_COUNT = 512  # approximate: beyond it groups grow instead, which bounds the overhead of seeds and calls
_MIN_GROUP_SIZE = 8  # replicates per pass over A, at large d
_MAX_SCRATCH_SIZE = 2**21  # elements; a larger buffer is not kept for reuse
_MIN_LANES = 8  # the square size of `transpose_tile`
_MAX_PADDING_RATIO = 1.4  # the factor by which wider blocks may increase the padded replicate count

type ScratchName = Literal["draws", "iterate", "noise", "order", "pairs", "path", "start", "strips", "total"]


class Group(NamedTuple):
    """Replicates that are simulated together, in tiles of shape (`block_count`, time, `row_size`)."""

    replicates: slice
    block_count: int
    row_size: int
    tile_steps: int  # the steps that fill a tile


@dataclass(frozen=True)
class Tiling:
    """A partition of the replicates into `groups`, with `lane_count` replicates of dimension `d` per block."""

    d: int
    lane_count: int
    groups: tuple[Group, ...]

    def pack_tile(self, array: Array, name: ScratchName) -> Array:
        """Return one group's `array` (replicates, time, d) as a tile, valid until the scratch `name` is next used."""
        if self.lane_count == 1:
            return array
        tile = get_scratch(name, (-(-len(array) // self.lane_count), array.shape[1], self.d * self.lane_count))
        transpose_tile(array, tile, into_tile=True)
        return tile

    def unpack_tile(self, tile: Array, array: Array) -> None:
        """Copy `tile` to one group's `array` (replicates, time, d)."""
        if self.lane_count == 1:
            array[...] = tile
        else:
            transpose_tile(array, tile, into_tile=False)


@lru_cache(maxsize=256)
def compute_tiling(size: int, steps: int, d: int) -> Tiling:
    """Return the tiling of `size` replicates of `steps` steps in dimension `d`.

    It must not depend on the processor, because it assigns the random draws to the replicates.
    """
    lanes = 1
    if d <= SMALL_D and size > 2:
        # The smaller d is, the more replicates are required to hide the latency of a step.
        width = 32 if d <= 2 else 16 if d <= 4 else _MIN_LANES
        lanes = width if _round_up(size, width) <= _MAX_PADDING_RATIO * _round_up(size, _MIN_LANES) else _MIN_LANES
    unit = lanes if d <= SMALL_D else _MIN_GROUP_SIZE
    group_size = unit * max(1, TILE_SIZE // ((steps + 1) * d * unit), size // (unit * MAX_GROUP_COUNT))
    groups = []
    for first in range(0, size, group_size):
        count = min(group_size, size - first)
        blocks, row_size = -(-count // lanes), d * lanes
        groups.append(Group(slice(first, first + count), blocks, row_size, max(1, TILE_SIZE // (blocks * row_size))))
    return Tiling(d, lanes, tuple(groups))


def _round_up(count: int, unit: int) -> int:
    return -(-count // unit) * unit


def make_paths_contiguous(array: Array) -> Array:
    """Return `array` (replicates, time, d) with its last two axes contiguous, copying it only if necessary."""
    if array.strides[1:] == (8 * array.shape[2], 8) and array.flags.aligned:
        return array
    check_memory(*array.shape)
    return np.array(array, order="C")


def allocate_aligned(count: int) -> Array:
    """Return `count` uninitialized floats aligned to a cache line, so that no vector load crosses two lines."""
    memory = np.empty(count + 7)
    offset = -memory.ctypes.data % 64 // 8
    return memory[offset : offset + count]


_scratch_buffers = threading.local()  # maps each scratch name to a buffer and its most recent view
_EMPTY_SCRATCH = np.empty(0), np.empty(0)


def get_scratch(name: ScratchName, shape: tuple[int, ...]) -> Array:
    """Return the thread-local scratch array `name` with the given `shape`.

    Its memory is reused, because page faults on a new allocation cost more than a small simulation.
    """
    buffer, view = _scratch_buffers.__dict__.get(name, _EMPTY_SCRATCH)
    if view.shape != shape:
        count = math.prod(shape)
        if len(buffer) < count:
            buffer = allocate_aligned(count)
        view = buffer[:count].reshape(shape)
        if count <= _MAX_SCRATCH_SIZE:
            setattr(_scratch_buffers, name, (buffer, view))
    return view


def get_strip_width(d: int, vector_count: int) -> int:
    """Return the rows per strip in dimension `d`, for a loop that keeps `vector_count` strip columns in registers."""
    return next((rows for rows in (32, 16) if rows <= d and rows * vector_count <= get_register_capacity()), SMALL_D)


def allocate_strips(count: int, d: int, width: int) -> Array:
    """Return `count` zero matrices of size `d` × `d` as an array (count, strips, d × `width`)."""
    strips = allocate_aligned(count * _round_up(d, width) * d).reshape(count, -(-d // width), d * width)
    strips.fill(0)
    return strips


def pack_strips(matrices: Array, width: int) -> Array:
    """Return a copy of `matrices` (count, d, d) in strips of `width` rows."""
    strips = allocate_strips(len(matrices), matrices.shape[1], width)
    for strip, rows in _pair_strip_views(strips, matrices):
        strip[...] = rows
    return strips


def unpack_strips(strips: Array, matrices: Array) -> None:
    """Copy `strips` to `matrices` (count, d, d)."""
    for strip, rows in _pair_strip_views(strips, matrices):
        rows[...] = strip


def _pair_strip_views(strips: Array, matrices: Array) -> Iterator[tuple[Array, Array]]:
    """Yield a view of each strip in `strips`, with a view of the corresponding rows of `matrices`."""
    count, d, _ = matrices.shape
    width = strips.shape[2] // d
    for strip in range(strips.shape[1]):
        first_row = max(0, min(strip * width, d - width))
        yield strips[:, strip].reshape(count, d, width)[:, :, :d].mT, matrices[:, first_row : first_row + width]
