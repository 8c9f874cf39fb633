"""The data of a streaming estimator, split into windows of complete buffers."""

from collections.abc import Iterator

from numpy.typing import ArrayLike

from nlds.layout import Group, compute_tiling, get_scratch, make_paths_contiguous
from nlds.stream import GroupSimulator, Stream
from nlds.validation import MAX_DIMENSION, Array, check_finite, check_memory, is_finite, to_float_array

# For each window: the index of its first buffer, its buffer count, and its tile.
type Windows = Iterator[tuple[int, int, Array]]


class Buffers:
    """`data` as `count` buffers: buffer t holds X_{tS}, ..., X_{tS+S}, for S = `span`.

    Steps after the last complete buffer are ignored.
    """

    def __init__(self, data: ArrayLike | Stream, span: int) -> None:
        self.span = self.pitch = span  # in a window, buffers start `pitch` steps apart
        self.is_single_path = False
        self._data: Array | Stream
        if isinstance(data, Stream):
            self._data, self.size, self.layout, steps = data, data.size, data.layout, data.steps
            self.count = steps // span
        else:
            self._data = self._check_paths(data)
            self.size, state_count, d = self._data.shape
            self.layout, steps = compute_tiling(self.size, state_count, d), state_count - 1
            self.count = (steps - span) // self.pitch + 1
        if self.count < 1:
            raise ValueError(f"the data have {max(steps, 0)} steps, fewer than buffer + gap = {span}")
        for group in self.layout.groups[:1]:
            check_memory(group.block_count, 2 * span, group.row_size, remedy="use a shorter buffer")

    def _check_paths(self, data: ArrayLike) -> Array:
        """Return `data` as paths (size, time, d), and set `pitch` and `is_single_path` from its shape."""
        if isinstance(data, Iterator):
            raise TypeError("data must be an array or the result of System.stream itself, not an iterator")
        array = to_float_array("data", data)
        if array.ndim not in (2, 3, 4) or not 1 <= array.shape[-1] <= MAX_DIMENSION:
            shapes = "(T + 1, d), (size, T + 1, d) or (size, N, S + 1, d)"
            raise ValueError(f"data must have shape {shapes} with d ≤ {MAX_DIMENSION}, not {array.shape}")
        if array.ndim == 4:
            size, count, self.pitch, d = array.shape
            if self.pitch != self.span + 1:
                raise ValueError(
                    f"each buffer must contain buffer + gap + 1 = {self.span + 1} states, not {self.pitch}"
                )
            array = array.reshape(size, count * self.pitch, d)
        self.is_single_path = array.ndim == 2
        return make_paths_contiguous(array[None] if self.is_single_path else array)

    def iterate_groups(self) -> Iterator[tuple[Group, Windows]]:
        """Yield each group of replicates with its windows. Each window invalidates the previous one."""
        if isinstance(self._data, Stream):
            for simulator in self._data.make_simulators():
                yield simulator.group, self._simulate_windows(simulator)
        else:
            for group in self.layout.groups:
                yield group, self._read_windows(self._data, group)

    def check_data_if_diverged(self, estimates: Array, group: Group) -> None:
        """Raise if `estimates` and the data of `group` are both not finite. Divergence on finite data is no error."""
        if not isinstance(self._data, Stream) and not is_finite(estimates):
            check_finite("data", self._data[group.replicates])

    def _iterate_ranges(self, group: Group) -> Iterator[tuple[int, int]]:
        """Yield the index of the first buffer and the buffer count of each window of `group`."""
        max_count = max(1, group.tile_steps // self.pitch)
        for first in range(0, self.count, max_count):
            yield first, min(max_count, self.count - first)

    def _simulate_windows(self, simulator: GroupSimulator) -> Windows:
        group = simulator.group
        for first, count in self._iterate_ranges(group):
            if first == 0:  # the first window is the longest
                memory = get_scratch("path", (group.block_count, count * self.span + 1, group.row_size))
            window = memory[:, : count * self.span + 1]
            simulator.fill_tile(window)
            yield first, count, window

    def _read_windows(self, paths: Array, group: Group) -> Windows:
        for first, count in self._iterate_ranges(group):
            states = paths[group.replicates, first * self.pitch : (first + count - 1) * self.pitch + self.span + 1]
            yield first, count, self.layout.pack_tile(states, "path")
