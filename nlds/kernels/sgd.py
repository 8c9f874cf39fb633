"""A ← A + rate (φ(A x) - y) xᵀ over the buffers of a window (blocks, time, row size); y is the state after x."""

from collections.abc import Iterator

from nlds.kernels.compiler import jit_kernel
from nlds.kernels.functions import apply_link, apply_link_to_dot
from nlds.kernels.strips import get_first_row
from nlds.kernels.vectors import Value, Variable, View, emit_fma, emit_if, emit_loop, emit_max, emit_min, make_constant


class _Schedule:
    """Sample k of buffer b is at time b `pitch` + `offset` + k `stride`. Buffers from `burn_in` on are averaged."""

    def __init__(self, *schedule_fields: Value) -> None:
        self.buffer_count, self.pitch, self.offset, self.stride, self.sample_count, self.burn_in = schedule_fields

    def loop_times(self, buffer: Value) -> Iterator[Value]:
        for k in emit_loop(self.sample_count):
            yield buffer * self.pitch + self.offset + k * self.stride


@jit_kernel
def run_sgd_lanes(
    iterate: View,
    total: View,
    window: View,
    zeta: Value,
    rate: Value,
    *schedule_fields: Value,
    d: int,
    width: int,
    smooth: bool,
) -> None:
    """Update `iterate` from `window`, and add it to `total` after each averaged buffer, for small `d`.

    Each lane holds one replicate, and the iterates (blocks, d², lanes) stay in registers. If `width` is 1, a vector
    holds a column instead, and the iterates are transposed.
    """
    schedule = _Schedule(*schedule_fields)
    row_count, vector_length = (d, width) if width > 1 else (1, d)
    padded_length = 1 << (vector_length - 1).bit_length()  # LLVM scalarizes other lengths between iterations
    for block in emit_loop(window.shape[0]):
        entries = [
            Variable((iterate.at(block) + k * vector_length).load(vector_length).resize_lanes(padded_length))
            for k in range(row_count * d)
        ]
        for buffer in emit_loop(schedule.buffer_count):
            for t in schedule.loop_times(buffer):
                sample = window.at(block, t)
                x = [(sample + j * width).load(width) for j in range(d)]
                for i in range(row_count):
                    row = entries[i * d : (i + 1) * d]
                    y = (sample + (d + i) * width).load(vector_length).resize_lanes(padded_length)
                    residual = apply_link_to_dot(x, [entry.value for entry in row], zeta, -y, smooth)
                    # At d = 1 each operation on the residual is on the critical path, so `rate` multiplies x.
                    step, direction = (residual, [rate * x[0]]) if d == 1 else (rate * residual, x)
                    for entry, coordinate in zip(row, direction, strict=True):
                        entry.value = emit_fma(step, coordinate, entry.value)
            with emit_if(buffer >= schedule.burn_in):
                for k, entry in enumerate(entries):
                    (total.at(block) + k * vector_length).accumulate(entry.value.resize_lanes(vector_length))
        for k, entry in enumerate(entries):
            (iterate.at(block) + k * vector_length).store(entry.value.resize_lanes(vector_length))


@jit_kernel
def run_sgd_strips(
    iterate: View,
    total: View,
    window: View,
    zeta: Value,
    rate: Value,
    *schedule_fields: Value,
    width: int,
    smooth: bool,
) -> None:
    """Update `iterate` from `window`, and add it to `total` after each averaged buffer, for large d.

    Rows are updated independently, so one strip of `width` rows at a time stays in the L1 cache. Each update is
    deferred, and applied in the same pass over the strip as the next prediction.
    """
    schedule, d = _Schedule(*schedule_fields), window.shape[2]

    def update_strip(replicate: Value, strip: Value) -> None:
        columns, i = iterate.at(replicate, strip), get_first_row(strip, width, d)
        step, pending_time = Variable(make_constant(0.0, width)), Variable(schedule.offset)

        def get_updated_column(j: Value) -> Value:
            coordinate = window.at(replicate, pending_time.value, j).load()
            return emit_fma(step.value, coordinate, (columns + j * width).load(width))

        for buffer in emit_loop(schedule.buffer_count):
            for t in schedule.loop_times(buffer):
                z = Variable(make_constant(0.0, width))
                for j in emit_loop(d):
                    column = get_updated_column(j)
                    (columns + j * width).store(column)
                    z.value = emit_fma(column, window.at(replicate, t, j).load(), z.value)
                y = window.at(replicate, t + 1, i).load(width)
                step.value, pending_time.value = rate * apply_link(z.value, zeta, -y, smooth), t
            with emit_if(buffer >= schedule.burn_in):
                for j in emit_loop(d):
                    (total.at(replicate, strip) + j * width).accumulate(get_updated_column(j))
        for j in emit_loop(d):
            (columns + j * width).store(get_updated_column(j))

    for replicate in emit_loop(window.shape[0]):
        for strip in emit_loop(iterate.shape[1]):
            update_strip(replicate, strip)


@jit_kernel
def update_max_norms(max_norms: View, window: View, *schedule_fields: Value, width: int) -> None:
    """Update `max_norms` (blocks, lanes), the running maximum of ‖x‖², with the samples of `window`."""
    schedule = _Schedule(*schedule_fields)
    for block in emit_loop(window.shape[0]):
        max_norm = Variable(max_norms.at(block).load(width))
        for buffer in emit_loop(schedule.buffer_count):
            for t in schedule.loop_times(buffer):
                norm = Variable(make_constant(0.0, width))
                for position in emit_loop(window.shape[2], step=width):
                    x = window.at(block, t, position).load(width)
                    norm.value = emit_fma(x, x, norm.value)
                max_norm.value = emit_max(max_norm.value, norm.value)
        max_norms.at(block).store(max_norm.value)


@jit_kernel
def shuffle_samples(
    pairs: View, order: View, uniforms: View, window: View, *schedule_fields: Value, width: int
) -> None:
    """Write each buffer of `window` to `pairs` as x, y, x, y, ..., permuted independently for each replicate.

    `uniforms` (blocks, buffers, samples × lanes) lie in (-½, ½). `order` is scratch memory for one buffer's
    permutations.
    """
    schedule, row_size = _Schedule(*schedule_fields), window.shape[2]
    for block in emit_loop(window.shape[0]):
        for buffer in emit_loop(schedule.buffer_count):
            for k in emit_loop(schedule.sample_count):  # inside-out Fisher–Yates shuffle
                for lane in emit_loop(width):
                    uniform = uniforms.at(block, buffer, k * width + lane).load() + 0.5
                    other = order.at(emit_min((uniform * (k + 1).to_float()).to_integer(), k) * width + lane)
                    order.at(k * width + lane).store(other.load())
                    other.store(buffer * schedule.pitch + schedule.offset + k * schedule.stride)
            for k in emit_loop(schedule.sample_count):
                target = pairs.at(block, 2 * (buffer * schedule.sample_count + k))
                sources = [window.at(block, order.at(k * width + lane).load(), lane) for lane in range(width)]
                for position in emit_loop(2 * row_size, step=width):
                    for lane_index, source in enumerate(sources):
                        (target + position + lane_index).store((source + position).load())
