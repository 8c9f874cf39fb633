"""The objects of Section C for the first row of SGD-RER: iterates, products H, bias, variance and resampling.

Samples are numbered k = 0, 1, ... in the order processed, so that the paper's sample -j of buffer t is k = t B + j.
Every array has the replicates in its first axis.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Self

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike, NDArray
lazy import numba

from checks._systems import Array
from nlds import Link, System


@cache
def _compile_kernel(kernel: Callable[..., None]) -> Callable[..., None]:
    try:
        return numba.njit(cache=True)(kernel)
    except RuntimeError:  # no writable cache directory
        return numba.njit(kernel)


def _fill_iterates(X: Array, weights: Array, offsets: Array, zeta: float, smooth: bool, path: Array) -> None:
    """Fill `path` from `path`[:, 0] by a <- a + (offset - weight phi(<a, x>)) x, over the samples x of `X`."""
    size, steps, d = X.shape
    for n in range(size):
        for k in range(steps):
            z = 0.0
            for i in range(d):
                z += path[n, k, i] * X[n, k, i]
            scale = offsets[n, k] - weights[n, k] * (zeta * z + (1 - zeta) * (np.tanh(z) if smooth else max(z, 0.0)))
            for i in range(d):
                path[n, k + 1, i] = path[n, k, i] + scale * X[n, k, i]


def _fill_products(X: Array, weights: Array, products: Array) -> None:
    """Fill `products` backwards by products[:, k] = (I - weight x x') products[:, k + 1], over the samples x of `X`."""
    size, steps, d = X.shape
    for n in range(size):
        for k in range(steps - 1, -1, -1):
            for j in range(d):
                z = 0.0
                for i in range(d):
                    z += X[n, k, i] * products[n, k + 1, i, j]
                for i in range(d):
                    products[n, k, i, j] = products[n, k + 1, i, j] - weights[n, k] * z * X[n, k, i]


def _copy_contiguous(array: ArrayLike, shape: tuple[int, ...]) -> Array:
    """Return a copy of `array` broadcast to `shape`, in the one memory layout that the kernels are compiled for."""
    result = np.empty(shape)
    result[...] = array
    return result


def compute_iterates(
    X: Array, weights: ArrayLike, offsets: ArrayLike, start: ArrayLike, link: Link | None = None
) -> Array:
    """Return the iterates of a <- a + (offset - weight phi(<a, x>)) x from `start`, over the samples x of `X`.

    `weights` and `offsets` broadcast to (size, steps), and the result has shape (size, steps + 1, d). phi is `link`, or
    the identity if `link` is None.
    """
    size, steps, d = X.shape
    path = np.empty((size, steps + 1, d))
    path[:, 0] = start
    zeta, smooth = (link.zeta, link.smooth) if link else (1.0, False)
    weights, offsets = _copy_contiguous(weights, (size, steps)), _copy_contiguous(offsets, (size, steps))
    _compile_kernel(_fill_iterates)(_copy_contiguous(X, X.shape), weights, offsets, zeta, smooth, path)
    return path


def compute_products(X: Array, weights: ArrayLike) -> Array:
    """Return the suffix products of I - weight x x' over `X` and `weights`, of shape (size, steps + 1, d, d).

    Entry k is the product over the samples from k on, so the last entry is I.
    """
    size, steps, d = X.shape
    result = np.empty((size, steps + 1, d, d))
    result[:, -1] = np.eye(d)
    _compile_kernel(_fill_products)(_copy_contiguous(X, X.shape), _copy_contiguous(weights, (size, steps)), result)
    return result


def compute_dot(x: Array, y: Array) -> Array:
    """Return the inner products of `x` and `y` along the last axis."""
    return np.einsum("...i,...i->...", x, y)


def compute_squared_norm(x: Array) -> Array:
    return compute_dot(x, x)


def compute_operator_norm(matrices: Array) -> Array:
    return np.sqrt(np.linalg.eigvalsh(matrices @ matrices.swapaxes(-1, -2))[..., -1])


def split_buffers(path: Array, span: int) -> Array:
    """Split `path` (size, T + 1, d) into complete buffers (size, N, `span` + 1, d). Adjacent buffers share a state."""
    return sliding_window_view(path, span + 1, axis=1)[:, ::span].swapaxes(2, 3)


@dataclass(frozen=True, eq=False)
class ReplayRun:
    """SGD-RER on buffers (size, N, S + 1, d), of which it uses the last B transitions, latest first.

    `truth` is a*, `start` is a_0, and the step size `gamma` is a number or one for each replicate, (size, 1).
    """

    buffers: Array
    B: int
    truth: Array
    link: Link
    gamma: float | Array
    start: float | Array = 0.0

    @cached_property
    def covariates(self) -> Array:
        """The covariate of each sample, of shape (size, N B, d)."""
        size, _, _, d = self.buffers.shape
        return self.buffers[:, :, -self.B - 1 : -1][:, :, ::-1].reshape(size, -1, d)

    @cached_property
    def targets(self) -> Array:
        return self.buffers[:, :, -self.B :, 0][:, :, ::-1].reshape(len(self.buffers), -1)

    @cached_property
    def noise(self) -> Array:
        """The epsilon of each sample."""
        return self.targets - self.link(compute_dot(self.covariates, self.truth))

    @cached_property
    def radii(self) -> Array:
        """The largest squared norm of a covariate in each buffer, (size, N)."""
        return compute_squared_norm(self.covariates).reshape(len(self.buffers), -1, self.B).max(axis=2)

    @property
    def radius(self) -> Array:
        """The minimum R for which the event D holds."""
        return self.radii.max(axis=1)

    @cached_property
    def iterates(self) -> Array:
        """Update (13). Entry k is the iterate before sample k: (size, N B + 1, d)."""
        return compute_iterates(self.covariates, 2 * self.gamma, 2 * self.gamma * self.targets, self.start, self.link)

    @cached_property
    def slopes(self) -> Array:
        """The phi'(xi) of (17)."""
        if self.link.zeta == 1:
            return np.ones(self.targets.shape)
        return self.link.secant(
            compute_dot(self.iterates[:, :-1], self.covariates), compute_dot(self.covariates, self.truth)
        )

    @cached_property
    def weights(self) -> Array:
        """Sample k multiplies the error by P = I - weight x x'."""
        return 2 * self.gamma * self.slopes

    def compute_products(self, stop: int | None = None) -> Array:
        """Return the products H over the samples before index `stop`, or over all samples. Entry k starts at k."""
        return compute_products(self.covariates[:, :stop], self.weights[:, :stop])

    def apply_products(self, x: ArrayLike, first_buffer: int = 0) -> Array:
        """Return `x`' times the products H over 0, 1, 2, ... complete buffers, starting at `first_buffer`."""
        first_sample = first_buffer * self.B
        return compute_iterates(self.covariates[:, first_sample:], self.weights[:, first_sample:], 0.0, x)[:, :: self.B]

    def compute_shrinkage(self, x: Array) -> Array:
        """Return |`x`|^2 - |H'`x`|^2 over all samples, summed per step to avoid cancellation at a small gamma."""
        X, weights = self.covariates, self.weights
        projections = compute_dot(compute_iterates(X, weights, 0.0, x)[:, :-1], X)
        return compute_dot(weights * (2 - weights * compute_squared_norm(X)), projections**2)

    @cached_property
    def bias(self) -> Array:
        """The bias (22) minus a*, after 0, 1, ..., N buffers."""
        return self.apply_products(self.start - self.truth)

    @cached_property
    def variance(self) -> Array:
        """The variance term (23) after 0, 1, ..., N buffers."""
        return compute_iterates(self.covariates, self.weights, 2 * self.gamma * self.noise, 0.0)[:, :: self.B]

    @cached_property
    def directions(self) -> Array:
        """Each covariate, times the product H over all later samples."""
        return np.einsum("nki,nkij->nkj", self.covariates, self.compute_products()[:, 1:])

    @cached_property
    def noise_terms(self) -> Array:
        """The contribution of each sample's noise to the last variance term."""
        return (2 * self.gamma * self.noise)[:, :, None] * self.directions

    @property
    def diagonal_terms(self) -> Array:
        """The Dg of (28), one for each sample."""
        return compute_squared_norm(self.noise_terms)

    @property
    def noise_scale(self) -> float:
        """The mean sum of the squared noise terms before any H is applied: the scale of the cancellation in Cr."""
        return float(compute_dot((2 * self.gamma * self.noise) ** 2, compute_squared_norm(self.covariates)).mean())

    @cached_property
    def cross_terms(self) -> Array:
        """The Cr of (29), one for each ordered pair of samples, and 0 for a sample with itself."""
        return self.noise_terms @ self.noise_terms.swapaxes(1, 2) * (1 - np.eye(self.noise_terms.shape[1]))

    @cached_property
    def lags(self) -> NDArray[np.int64]:
        """For each pair of samples, the buffer index of the first minus that of the second."""
        buffer_index = np.arange(self.targets.shape[1]) // self.B
        return buffer_index[:, None] - buffer_index

    def resample_noise(self, system: System, k: int, new_noise: ArrayLike) -> Self:
        """Apply the operator (39): return this run of `system` with `new_noise` as the noise vector of sample `k`.

        Only the rest of that buffer changes, because each coupled buffer has an independent initial state.
        """
        r, j = divmod(k, self.B)
        buffers = self.buffers.copy()
        states = buffers[:, r, -j - 2 :]
        eta = states[:, 1:] - system.link(states[:, :-1] @ system.A.T)
        eta[:, 0] = new_noise
        states[:] = system.drive(eta, states[:, 0])
        return replace(self, buffers=buffers)
