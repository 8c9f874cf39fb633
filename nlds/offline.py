"""Offline estimators, which minimize the proxy loss with gradient (1/T) Σ (φ(A X_t) - X_{t+1}) X_tᵀ.

`X` of shape (size, T + 1, d) gives estimates (size, d, d), and one path (T + 1, d) gives (d, d).
"""

import math

import numpy as np
from numpy.typing import ArrayLike

from nlds.kernels.descent import get_workspace_size, invert_grams, run_descent
from nlds.kernels.strips import BATCH_SIZE
from nlds.layout import (
    SMALL_D,
    allocate_strips,
    get_scratch,
    get_strip_width,
    make_paths_contiguous,
    pack_strips,
    unpack_strips,
)
from nlds.links import Link, check_link
from nlds.validation import (
    MAX_DIMENSION,
    Array,
    Closed,
    check_finite,
    check_integer,
    check_memory,
    check_real,
    check_work,
    is_finite,
    to_float_array,
)

_CONVERGENCE_TOLERANCE = 1e-11  # the relative change at which the default iteration stops
_MIN_ZETA = 0.01  # the lower bound on ζ in the default iteration limit, which keeps that limit finite
_MAX_STEP_SIZE = 0.25  # the default iteration limit assumes the contraction rate 2γζ only up to this γ
_LOG_CONTRACTION = 30  # the default iteration limit contracts the error by e^-30


def quasi_newton(X: ArrayLike, link: Link, step_size: float = 0.25, iterations: int | None = None) -> Array:
    """Iterate A ← A - 2γ ∇L(A) Ĝ⁻¹ from zero on the paths `X`, with γ = `step_size`.

    If `iterations` is None, iterate until convergence. The estimate is zero for a path whose Ĝ is singular.
    """
    step_size = check_real("step_size", step_size, 0, closed=Closed.NEITHER)
    if iterations is not None:
        return _fit_paths(X, link, step_size, iterations, newton=True)
    limit = math.ceil(_LOG_CONTRACTION / (2 * min(step_size, _MAX_STEP_SIZE) * max(check_link(link).zeta, _MIN_ZETA)))
    return _fit_paths(X, link, step_size, limit, newton=True, tolerance=_CONVERGENCE_TOLERANCE)


def glmtron(X: ArrayLike, link: Link, step_size: float, iterations: int) -> Array:
    """Iterate A ← A - 2γ ∇L(A) from zero on the paths `X`, `iterations` times, with γ = `step_size`."""
    return _fit_paths(X, link, check_real("step_size", step_size, 0, closed=Closed.NEITHER), iterations, newton=False)


def _fit_paths(
    X: ArrayLike, link: Link, step_size: float, iterations: int, newton: bool, tolerance: float = 0.0
) -> Array:
    """Run Quasi-Newton if `newton`, else GLMtron, for `iterations` steps or to a relative change of `tolerance`."""
    link, iterations, data = check_link(link), check_integer("iterations", iterations), to_float_array("X", X)
    if data.ndim not in (2, 3) or data.shape[-2] < 2 or not 1 <= data.shape[-1] <= MAX_DIMENSION:
        raise ValueError(
            f"X must have shape (size, T + 1, d) or (T + 1, d) with T ≥ 1 and d ≤ {MAX_DIMENSION}, not {data.shape}"
        )
    paths = data if data.ndim == 3 else data[None]
    size, T, d = paths[:, 1:].shape
    check_memory(size, d, d)
    check_work(size, T * iterations, d)
    paths = make_paths_contiguous(paths)
    x, y = paths[:, :-1], paths[:, 1:]

    linear = link.zeta == 1
    with np.errstate(over="ignore", invalid="ignore"):
        cross = y.mT @ x
        gram = np.matmul(x.mT, x, out=np.empty((size, d, d))) if newton or linear else cross
    if not (is_finite(cross) and is_finite(gram)):
        check_finite("X", paths)
        raise ValueError(f"the second moments of X overflow: its largest magnitude is {np.abs(paths).max():.3g}")
    if newton:
        preconditioner = gram.copy()
        invert_grams(preconditioner, gram, 2 * step_size if T >= d else 0.0)
    else:
        preconditioner = np.broadcast_to(2 * step_size / T * np.eye(d), (size, d, d))

    width, small_d = get_strip_width(d, BATCH_SIZE), d if d <= SMALL_D and not linear else None
    strips, estimates = allocate_strips(size, d, width), np.empty((size, d, d))
    memory = get_scratch("path", (get_workspace_size(T, small_d),)), get_scratch("strips", (2, d * width))
    arrays = strips, gram if linear else x, pack_strips(cross, width), preconditioner, *memory
    run_descent(
        *arrays, link.zeta, iterations, tolerance**2, linear=linear, small_d=small_d, width=width, smooth=link.smooth
    )
    unpack_strips(strips, estimates)
    return estimates if data.ndim == 3 else estimates[0]
