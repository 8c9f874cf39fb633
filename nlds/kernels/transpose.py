"""Conversion between arrays (replicate, time, coordinate) and tiles (block, time, coordinate × lane)."""

from nlds.kernels.compiler import jit_kernel
from nlds.kernels.vectors import Pointer, Value, View, emit_loop, emit_min, emit_select, emit_shuffle

SQUARE_SIZE = 8  # the side of the squares that are transposed in registers


def _transpose_square(rows: list[Value]) -> list[Value]:
    """Transpose the square with the given `rows`, by swapping off-diagonal blocks of size 1, 2 and 4."""
    for block in (1, 2, 4):
        upper = [SQUARE_SIZE + lane - block if lane & block else lane for lane in range(SQUARE_SIZE)]
        lower = [SQUARE_SIZE + lane if lane & block else lane + block for lane in range(SQUARE_SIZE)]
        rows = [
            emit_shuffle(rows[k & ~block], rows[k | block], lower if k & block else upper) for k in range(SQUARE_SIZE)
        ]
    return rows


@jit_kernel
def transpose_tile(array: View, tile: View, *, into_tile: bool) -> None:
    """Copy `array` to `tile` if `into_tile`, else `tile` to `array`. The last two axes of both are contiguous.

    Padding lanes map to the last replicate. They are stored first, so that the replicate's own lane overwrites them.
    """
    replicate_count, length = array.shape[0], array.shape[1] * array.shape[2]
    width = tile.shape[2] // array.shape[2]

    def copy_square(array_pointers: list[Pointer], tile_pointers: list[Pointer], side: int) -> None:
        sources, targets = (array_pointers, tile_pointers) if into_tile else (tile_pointers, array_pointers)
        rows = [pointer.load(side) for pointer in sources]
        for pointer, row in reversed(list(zip(targets, _transpose_square(rows) if side > 1 else rows, strict=True))):
            pointer.store(row)

    for block in emit_loop(tile.shape[0]):
        first = block * width
        for lane in emit_loop(width if into_tile else emit_min(width, replicate_count - first), step=SQUARE_SIZE):
            paths = [array.at(emit_min(first + lane + k, replicate_count - 1)) for k in range(SQUARE_SIZE)]
            lanes = tile.at(block) + lane
            for offset in emit_loop(emit_select(length < SQUARE_SIZE, length, 0)):
                array_pointers = [path + offset for path in paths]
                copy_square(array_pointers, [lanes + offset * width + k for k in range(SQUARE_SIZE)], 1)
            for square_start in emit_loop(emit_select(length < SQUARE_SIZE, 0, length), step=SQUARE_SIZE):
                offset = emit_min(square_start, length - SQUARE_SIZE)  # the last square overlaps the one before
                array_pointers = [path + offset for path in paths]
                copy_square(array_pointers, [lanes + (offset + k) * width for k in range(SQUARE_SIZE)], SQUARE_SIZE)
