"""Matrix products for large d, vectorized across the rows of a matrix.

A matrix is split into strips of `width` rows, each stored in column-major order. The last strip is aligned with the
last row, so it may overlap the previous one: recomputing some rows costs less than masking them.
"""

from collections.abc import Iterator

from nlds.kernels.vectors import Operand, Pointer, Value, Variable, emit_fma, emit_loop, emit_min, make_constant

BATCH_SIZE = 4  # products computed from each load of a column


def get_first_row(strip: Value, width: int, d: Value) -> Value:
    """Return the index of the first matrix row in strip number `strip`."""
    return emit_min(strip * width, d - width)


def loop_batches(count: Value, batch_size: int) -> Iterator[list[Value]]:
    """Emit a loop over range(`count`), `batch_size` indices at a time. The last index pads the last batch."""
    for first in emit_loop(count, step=batch_size):
        yield [first, *(emit_min(first + k, count - 1) for k in range(1, batch_size))]


def multiply_vectors(strip: Pointer, width: int, column_count: Operand, vectors: list[Pointer]) -> list[Value]:
    """Return the product of `strip` (`width` × `column_count`) with each of `vectors`."""
    sums = [Variable(make_constant(0.0, width)) for _ in vectors]
    for j in emit_loop(column_count):
        column = (strip + j * width).load(width)
        for total, vector in zip(sums, vectors, strict=True):
            total.value = emit_fma(column, (vector + j).load(), total.value)
    return [total.value for total in sums]


def multiply_symmetric(target: Pointer, strip: Pointer, width: int, symmetric: Pointer, d: Value) -> None:
    """Write the product of `strip` and the `d` × `d` matrix `symmetric` to `target`."""
    for batch in loop_batches(d, BATCH_SIZE):
        for j, column in zip(batch, multiply_vectors(strip, width, d, [symmetric + j * d for j in batch]), strict=True):
            (target + j * width).store(column)
