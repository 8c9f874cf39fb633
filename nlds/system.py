"""The system X_{t+1} = φ(A X_t) + η_t and its sampling methods."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from nlds.gram import Gram, estimate_gram, solve_gram
from nlds.layout import Tiling, compute_tiling, make_paths_contiguous, pack_strips
from nlds.links import Link, check_link
from nlds.noises import Noise
from nlds.stream import GroupSimulator, NoiseSource, Stream
from nlds.validation import (
    MAX_DIMENSION,
    Array,
    Closed,
    check_finite,
    check_integer,
    check_memory,
    check_real,
    check_type,
    check_work,
    is_finite,
    to_float_array,
)

type Start = ArrayLike | Literal["stationary"] | None

_MAX_CONTRACTING_NORM = 1 - 1e-14  # the norm of a rotation may round to just under 1
_MAX_DOUBLINGS = 40  # `burn_in` tries the powers of A below 2^40
_MAX_POWER_NORM = 1e100  # a power with a larger norm counts as divergent, before its square can overflow
_MIN_GRAM_PATHS = 32  # the error bound of `gram` relies on a normal approximation


@dataclass(frozen=True, eq=False)
class Coupled:
    """A stationary `path`, and its buffers `restarted` from independent stationary states on the same `noise`."""

    path: Array  # (size, N S + 1, d)
    noise: Array  # (size, N S, d)
    restarted: Array  # (size, N, S + 1, d)


@dataclass(frozen=True, eq=False, init=False, repr=False)
class System:
    """X_{t+1} = link(A X_t) + η_t.

    A `start` is None for zero, "stationary", or an array of shape (d,) or (size, d).
    """

    A: Array
    link: Link
    noise: Noise
    d: int
    _strips: dict[int, Array]

    def __init__(self, A: ArrayLike, link: Link, noise: Noise) -> None:
        matrix = np.array(to_float_array("A", A), copy=None, ndmin=2)
        if matrix.ndim != 2 or not 1 <= len(matrix) == matrix.shape[1] <= MAX_DIMENSION:
            raise ValueError(f"A must be a square matrix of 1 to {MAX_DIMENSION} rows, not of shape {np.shape(A)}")
        matrix = check_finite("A", matrix).copy()
        matrix.flags.writeable = False
        noise = check_type("noise", noise, Noise, "nlds.gaussian()")
        vars(self).update(A=matrix, link=check_link(link), noise=noise, d=len(matrix), _strips={})

    def __repr__(self) -> str:
        return f"System(d={self.d}, rho={self.rho:.4g}, {self.link!r}, {self.noise!r})"

    @cached_property
    def rho(self) -> float:
        """The operator norm of A."""
        return float(np.linalg.svd(self.A, compute_uv=False)[0])

    def get_strips(self, width: int) -> Array:
        """Return A in strips of `width` rows, the layout of the kernels for large d."""
        if width not in self._strips:
            self._strips[width] = pack_strips(self.A[None], width)[0]
        return self._strips[width]

    def burn_in(self, error: float = 1e-9) -> int:
        """Return the steps after which two paths on the same noise are within `error` times their initial distance."""
        error = check_real("error", error, 0, 1, Closed.NEITHER)
        if self.rho < _MAX_CONTRACTING_NORM:
            return math.ceil(math.log(error) / math.log(self.rho)) if self.rho else 1
        # φ' lies in [0, 1], so the powers of |A| bound the distance in each coordinate.
        power = self.A if self.link.zeta == 1 else np.abs(self.A)
        for doublings in range(_MAX_DOUBLINGS):
            norm = np.linalg.norm(power, 2)
            if norm <= error:
                return 2**doublings
            if norm > _MAX_POWER_NORM:
                break
            power = power @ power
        raise ValueError(
            f"the norm of A is {self.rho:.6g} and its powers do not vanish: no stationary distribution is known"
        )

    def stream(self, rng: np.random.Generator, size: int, steps: int, start: Start = None) -> Stream:
        """Return the paths of `simulate` in chunks, for a number of `steps` that does not fit in memory."""
        size, steps = check_integer("size", size), check_integer("steps", steps)
        check_work(size, steps, self.d)
        check_memory(size, self.d)
        if isinstance(start, str) and start == "stationary":
            return Stream(self, rng, size, steps, self.stationary(rng, size))
        return Stream(self, rng, size, steps, self._check_start(start, size))

    def simulate(self, rng: np.random.Generator, size: int, steps: int, start: Start = None) -> Array:
        """Draw `size` independent paths X_0, ..., X_steps from `start`, as an array (size, steps + 1, d)."""
        shape = check_integer("size", size), check_integer("steps", steps) + 1, self.d
        check_memory(*shape, remedy="use stream or advance")
        paths = np.empty(shape)
        for simulator in self.stream(rng, size, steps, start).make_simulators():
            simulator.write_paths(paths)
        return paths

    def advance(self, rng: np.random.Generator, size: int, steps: int, start: Start = None) -> Array:
        """Return the last states of `simulate` with the same arguments, as an array (size, d)."""
        stream = self.stream(rng, size, steps, start)
        states = np.empty((stream.size, self.d))
        for simulator in stream.make_simulators():
            simulator.skip_steps(stream.steps)
            stream.layout.unpack_tile(simulator.state, states[simulator.group.replicates, None])
        return states

    def stationary(self, rng: np.random.Generator, size: int) -> Array:
        """Draw `size` independent stationary states (size, d), by simulating `burn_in()` steps from zero."""
        return self.advance(rng, size, self.burn_in())

    def drive(self, noise: ArrayLike, start: ArrayLike | None = None) -> Array:
        """Return the paths (size, steps + 1, d) that `noise` (size, steps, d) produces from `start`."""
        noise = to_float_array("noise", noise)
        if noise.ndim not in (2, 3) or noise.shape[-1] != self.d:
            raise ValueError(f"noise must have shape (size, steps, {self.d}) or (steps, {self.d}), not {noise.shape}")
        if noise.ndim == 2:
            return self.drive(noise[None], start)[0]
        size, steps, d = noise.shape
        check_memory(size, steps + 1, d)
        noise, X0 = make_paths_contiguous(noise), self._check_start(start, size)
        layout, paths = compute_tiling(size, steps, d), np.empty((size, steps + 1, d))
        for group in layout.groups:
            GroupSimulator(self, layout, group, X0, _make_reader(layout, noise[group.replicates])).write_paths(paths)
        if not is_finite(paths[:, -1]):  # NaN propagates to the last state, so this check is sufficient
            check_finite("noise", noise)
        return paths

    def coupled(self, rng: np.random.Generator, size: int, buffers: int, buffer: int, gap: int) -> Coupled:
        """Draw `size` replicates of Definition 2's coupled process: `buffers` buffers of `buffer` + `gap` steps."""
        size, buffers = check_integer("size", size), check_integer("buffers", buffers, 1)
        span = check_integer("buffer", buffer, 1) + check_integer("gap", gap)
        check_memory(size, buffers, span + 1, self.d)
        starts = self.stationary(rng, size * (buffers + 1))
        noise = self.noise.sample(rng, (size, buffers * span, self.d))
        path = self.drive(noise, starts[:size])
        restarted = self.drive(noise.reshape(size * buffers, span, self.d), starts[size:])
        return Coupled(path, noise, restarted.reshape(size, buffers, span + 1, self.d))

    def gram(self, rng: np.random.Generator, size: int = 256, steps: int = 256, miss: float = 1e-12) -> Gram:
        """Return G = E X Xᵀ, exactly if the system is linear.

        Otherwise G is estimated from `size` stationary paths of `steps` states, with error probability about `miss`.
        """
        size, steps = check_integer("size", size, _MIN_GRAM_PATHS), check_integer("steps", steps, 1)
        miss = check_real("miss", miss, 0, 1, Closed.NEITHER)
        self.burn_in()  # raises if no stationary distribution is known
        if self.link.zeta == 1 or not self.A.any():
            return solve_gram(self)
        return estimate_gram(self, rng, size, steps, miss)

    def _check_start(self, start: ArrayLike | None, size: int) -> Array | None:
        if start is None:
            return None
        if isinstance(start, str):
            raise ValueError(f'start must be None, an array, or "stationary" in a method that takes rng, not {start!r}')
        states = np.empty((size, self.d))
        states[:] = check_finite("start", np.array(start, copy=None, ndmin=1), (self.d,), (size, self.d))
        return states


def _make_reader(layout: Tiling, noise: Array) -> NoiseSource:
    """Return a source of consecutive tiles of `noise`, packed for `layout`."""
    position = 0

    def read_tile(block_count: int, steps: int, row_size: int) -> Array:
        nonlocal position
        first, position = position, position + steps
        return layout.pack_tile(noise[:, first:position], "noise")

    return read_tile
