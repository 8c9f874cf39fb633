"""A ← A - (Σ_t φ(A x_t) x_tᵀ - C) P, iterated for one replicate at a time so that its data stay in the cache."""

from nlds.kernels.compiler import jit_kernel
from nlds.kernels.functions import apply_link, compute_dot
from nlds.kernels.registers import get_interleaved_width, get_register_width
from nlds.kernels.strips import BATCH_SIZE, loop_batches, multiply_symmetric, multiply_vectors
from nlds.kernels.vectors import (
    Pointer,
    Value,
    Variable,
    View,
    emit_fma,
    emit_loop,
    emit_min,
    emit_select,
    make_constant,
)

CHUNK_SIZE = 256  # samples that stay in the L1 cache while each row of A is applied to them
CACHE_LINE_SIZE = 8  # floats in a cache line
MAX_CONDITION_NUMBER = 2.0**48  # divided by d, a condition number that rounding error alone can produce


def get_workspace_size(sample_count: int, small_d: int | None) -> int:
    """Return the number of floats in the `workspace` of `run_descent`; `small_d` is None if it uses none."""
    return CHUNK_SIZE + (sample_count + get_interleaved_width()) * small_d if small_d else 0


class _TimeVectorizedData:
    """The samples for small d: one per lane, copied to `workspace` in that layout."""

    def __init__(self, x: Pointer, sample_count: Value, workspace: Pointer, d: int) -> None:
        self.sample_count, self.d, self.lane_count = sample_count, d, get_interleaved_width()
        self.predictions, self.x = workspace, workspace + CHUNK_SIZE
        for j in range(d):  # zero padding contributes nothing to the sums
            last_vector = self._get_address(sample_count - sample_count % self.lane_count, j)
            last_vector.store(make_constant(0.0, self.lane_count))
        for t in emit_loop(sample_count):
            lane = t & (self.lane_count - 1)
            for j in range(d):
                (self._get_address(t - lane, j) + lane).store((x + t * d + j).load())

    def _get_address(self, t: Value, j: int) -> Pointer:
        """Return the address of coordinate `j` of the `lane_count` samples that start at time `t`."""
        return self.x + t * self.d + j * self.lane_count

    def add_moment(self, moment: Pointer, strip: Pointer, width: int, zeta: Value, smooth: bool) -> None:
        """Add Σ_t φ(`strip` x_t) x_tᵀ to `moment`."""
        d, lane_count = self.d, self.lane_count
        sum_width = get_register_width() * (4 if d <= 2 else 2 if d <= 6 else 1)  # d sums must fit in 16 registers
        for chunk_start in emit_loop(self.sample_count, step=CHUNK_SIZE):
            chunk_length = emit_min(self.sample_count - chunk_start, CHUNK_SIZE)
            for i in emit_loop(d):
                row = [(strip + j * width + i).load() for j in range(d)]
                for t in emit_loop(chunk_length, step=lane_count):
                    z = compute_dot(row, [self._get_address(chunk_start + t, j).load(lane_count) for j in range(d)])
                    (self.predictions + t).store(apply_link(z, zeta, -0.0, smooth))  # LLVM elides adding -0.0
                    # Each row prefetches 1/d of the next chunk.
                    for line_offset in range(0, lane_count, CACHE_LINE_SIZE):
                        (self._get_address(chunk_start + CHUNK_SIZE, 0) + i * CHUNK_SIZE + t + line_offset).prefetch()
                sums = [Variable(make_constant(0.0, sum_width)) for _ in range(d)]
                for t in emit_loop(chunk_length, step=lane_count):
                    for lane in range(0, lane_count, sum_width):
                        predictions = (self.predictions + t + lane).load(sum_width)
                        for j, total in enumerate(sums):
                            coordinates = (self._get_address(chunk_start + t, j) + lane).load(sum_width)
                            total.value = emit_fma(predictions, coordinates, total.value)
                for j, total in enumerate(sums):
                    (moment + j * width + i).accumulate(total.value.sum_lanes())


class _RowVectorizedData:
    """The samples for large d: the predictions of a batch stay in registers between the two products."""

    def __init__(self, x: Pointer, sample_count: Value, d: Value) -> None:
        self.x, self.sample_count, self.d = x, sample_count, d

    def add_moment(self, moment: Pointer, strip: Pointer, width: int, zeta: Value, smooth: bool) -> None:
        """Add Σ_t φ(`strip` x_t) x_tᵀ to `moment`."""
        d = self.d
        for batch in loop_batches(self.sample_count, BATCH_SIZE):
            xs = [self.x + t * d for t in batch]
            predictions = [
                emit_select(batch[0] + k < self.sample_count, apply_link(z, zeta, -0.0, smooth), 0)
                for k, z in enumerate(multiply_vectors(strip, width, d, xs))
            ]
            for j in emit_loop(d):
                (xs[0] + (d + j) * BATCH_SIZE).prefetch()
                column = (moment + j * width).load(width)
                for prediction, x in zip(predictions, xs, strict=True):
                    column = emit_fma(prediction, (x + j).load(), column)
                (moment + j * width).store(column)


@jit_kernel
def invert_grams(inverse: View, gram: View, factor: Value) -> None:
    """Overwrite `inverse`, a copy of `gram`, with `factor` times each matrix's inverse, or zero if it is singular.

    Gauss-Jordan elimination needs no pivoting on Gram matrices. The condition number is measured after scaling to a
    unit diagonal.
    """
    d = gram.shape[1]
    for r in emit_loop(gram.shape[0]):
        is_invertible, condition = Variable(d > 0), Variable(make_constant(0.0))
        for k in emit_loop(d):
            pivots = inverse.at(r, k)
            reciprocal = make_constant(1.0) / (pivots + k).load()
            is_invertible.value &= reciprocal > 0
            (pivots + k).store(make_constant(1.0))
            for j in emit_loop(d):
                (pivots + j).store((pivots + j).load() * reciprocal)
            for other in emit_loop(d - 1):
                row = inverse.at(r, emit_select(other < k, other, other + 1))
                multiple = -(row + k).load()
                (row + k).store(make_constant(0.0))
                for j in emit_loop(d):
                    (row + j).store(emit_fma(multiple, (pivots + j).load(), (row + j).load()))
        for k in emit_loop(d):
            condition.value += gram.at(r, k, k).load() * inverse.at(r, k, k).load()
        is_invertible.value &= condition.value * d.to_float() < MAX_CONDITION_NUMBER
        for k in emit_loop(d * d):
            entry = inverse.at(r) + k
            entry.store(emit_select(is_invertible.value, entry.load() * factor, 0))


@jit_kernel
def run_descent(
    estimate: View,
    x: View,
    C: View,
    P: View,
    workspace: View,
    strip_scratch: View,
    zeta: Value,
    iterations: Value,
    squared_tolerance: Value,
    *,
    linear: bool,
    small_d: int | None,
    width: int,
    smooth: bool,
) -> None:
    """Update `estimate` in place, at most `iterations` times.

    `estimate` and `C` are in strips of `width` rows, and `P` is symmetric. If `linear`, `x` is the Gram matrix.
    `strip_scratch` holds two strips. A strip has converged once ‖change‖² ≤ `squared_tolerance` ‖strip‖².
    """
    replicate_count, sample_count, d = x.shape
    gradient, change = strip_scratch.at(0), strip_scratch.at(1)
    for r in emit_loop(replicate_count):
        data = (
            _TimeVectorizedData(x.at(r), sample_count, workspace.at(), small_d)
            if small_d
            else _RowVectorizedData(x.at(r), sample_count, d)
        )
        for s in emit_loop(estimate.shape[1]):
            strip, converged = estimate.at(r, s), Variable(make_constant(0) > 0)
            for _ in emit_loop(iterations, break_flag=converged):
                if linear:
                    multiply_symmetric(gradient, strip, width, x.at(r), d)
                for offset in emit_loop(d * width, step=width):
                    cross = C.at(r, s, offset).load(width)
                    (gradient + offset).store((gradient + offset).load(width) - cross if linear else -cross)
                if not linear:
                    data.add_moment(gradient, strip, width, zeta, smooth)
                multiply_symmetric(change, gradient, width, P.at(r), d)
                excess = Variable(make_constant(0.0, width))
                for offset in emit_loop(d * width, step=width):
                    step = (change + offset).load(width)
                    column = (strip + offset).load(width) - step
                    (strip + offset).store(column)
                    excess.value += step * step - squared_tolerance * column * column
                converged.value = excess.value.sum_lanes() <= 0
