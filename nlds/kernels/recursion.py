"""X_{t+1} = φ(A X_t) + η_t on a tile.

`state` (blocks, 1, row size) is copied to the first step of `path` (blocks, steps + 1, row size), and is then
overwritten with the last step.
"""

from nlds.kernels.compiler import jit_kernel
from nlds.kernels.functions import apply_link, apply_link_to_dot
from nlds.kernels.strips import get_first_row, loop_batches, multiply_vectors
from nlds.kernels.vectors import Pointer, Value, Variable, View, emit_loop


@jit_kernel
def simulate_lanes(
    A: View, zeta: Value, state: View, noise: View, path: View, *, d: int, width: int, smooth: bool
) -> None:
    """Fill `path` from `state` and `noise` for small `d`: one replicate per lane, with the states in registers."""
    rows = [[A.at(i, j).load() for j in range(d)] for i in range(d)]
    for block in emit_loop(noise.shape[0]):
        x = [Variable(state.at(block, 0, i * width).load(width)) for i in range(d)]

        def store_state(target: Pointer, x: list[Variable] = x) -> None:
            for i, coordinate in enumerate(x):
                (target + i * width).store(coordinate.value)

        store_state(path.at(block))
        for t in emit_loop(noise.shape[1]):
            previous, eta = [coordinate.value for coordinate in x], noise.at(block, t)
            for i in range(d):
                x[i].value = apply_link_to_dot(rows[i], previous, zeta, (eta + i * width).load(width), smooth)
            store_state(path.at(block, t + 1))
        store_state(state.at(block))


@jit_kernel
def simulate_strips(
    A: View, zeta: Value, state: View, noise: View, path: View, *, width: int, batch_size: int, smooth: bool
) -> None:
    """Fill `path` from `state` and `noise` for large d: one replicate per block, with `A` in strips of `width` rows.

    Each strip is multiplied by `batch_size` replicates at a time.
    """
    replicate_count, step_count, d = noise.shape

    def copy_states(source: View, source_step: Value | int, target: View) -> None:
        for r in emit_loop(replicate_count):
            for strip in emit_loop(A.shape[0]):
                i = get_first_row(strip, width, d)
                target.at(r, 0, i).store(source.at(r, source_step, i).load(width))

    copy_states(state, 0, path)
    for t in emit_loop(step_count):
        for strip in emit_loop(A.shape[0]):
            i = get_first_row(strip, width, d)
            for indices in loop_batches(replicate_count, batch_size):
                sums = multiply_vectors(A.at(strip), width, d, [path.at(r, t) for r in indices])
                for r, z in zip(indices, sums, strict=True):
                    path.at(r, t + 1, i).store(apply_link(z, zeta, noise.at(r, t, i).load(width), smooth))
    copy_states(path, step_count, state)
