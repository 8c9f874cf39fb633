"""The quantities that a claim compares: probabilities, expectations, numbers and matrices."""

from collections.abc import Callable
from numbers import Integral, Real
from typing import Any

import numpy as np

from lemmacheck.errors import ClaimError, NotANumberError
from lemmacheck.expressions.terms import Between, Known, Matrix, Mean, Tail, Term, apply_operation

MAX_TAIL_DIMENSION = 10**5


def _to_boolean_array(event: Any, argument_name: str) -> np.ndarray:
    array = np.asarray(event)
    if array.dtype != bool:
        raise ClaimError(
            f"{argument_name} takes a boolean array, not {array.dtype}; compare first, as in P(x >= t), or use E()"
        )
    return array


def _to_condition(given: Any) -> np.ndarray | None:
    return None if given is None else _to_boolean_array(given, "given=")


def to_real_array(values: Any, argument_name: str) -> np.ndarray:
    """Return `values` as a float array, or raise a ClaimError that names `argument_name`."""
    array = np.asarray(values)
    if array.dtype.kind not in "biuf" and not (
        array.dtype == object and all(hasattr(x, "__float__") for x in array.flat)
    ):
        # A fractional power of a negative Python float is complex where NumPy's is NaN.
        error_type = NotANumberError if array.dtype.kind == "c" else ClaimError
        raise error_type(f"{argument_name} must be real numbers, not {array.dtype if array.ndim else repr(values)}")
    return array.astype(float, copy=False)


def P(event: Any, given: Any = None, weights: Any = None) -> Term:
    """The probability of `event`, which holds one boolean per replicate.

    `given` conditions on another event. `weights` are likelihood ratios, for replicates from a proposal distribution.
    """
    event, given = _to_boolean_array(event, "P()"), _to_condition(given)
    if weights is None:
        return Mean(event, 0.0, 1.0, given)
    weights = to_real_array(weights, "weights")
    if given is None:
        return Mean(event, 0.0, 1.0, None, weights)
    joint = event & (given[:, None] if event.ndim > given.ndim else given)
    quotient = apply_operation("divide", Mean(joint, 0.0, 1.0, None, weights), Mean(given, 0.0, 1.0, None, weights))
    return apply_operation("minimum", quotient, 1.0)


def E(samples: Any, within: tuple[Any, Any] = (None, None), given: Any = None) -> Term:
    """The expectation of `samples`, conditioned on `given`.

    Each finite bound in `within` gives a finite-sample confidence bound on its side.
    """
    if np.asarray(samples).dtype == bool:
        return P(samples, given)
    if not isinstance(within, tuple | list) or len(within) != 2:
        raise ClaimError(f"within= takes (low, high), where either may be None, not {within!r}")
    low = to_real_array(-np.inf if within[0] is None else within[0], "the bounds in within=")
    high = to_real_array(np.inf if within[1] is None else within[1], "the bounds in within=")
    if np.count_nonzero(~(low <= high)):
        raise ClaimError(f"within= needs low <= high, not {within!r}")
    return Mean(to_real_array(samples, "the samples of E()"), low, high, _to_condition(given))


def always(x: Any, given: Any = None, scale: Any = None) -> Term:
    """The number or array `x`. The relation must hold for each entry, or for each at which `given` is true.

    `scale` is the magnitude of the terms that cancelled in `x`; a violation must exceed 1e-9 of it.
    """
    if given is None and scale is None:
        return x if isinstance(x, Term) else Known(x)
    return Known(x, _to_condition(given), scale)


def loewner(M: Any, given: Any = None, scale: Any = None) -> Term:
    """Like `always`, for symmetric matrices `M` in the semidefinite order. A number c on the other side means cI."""
    matrices = np.asarray(M)
    if matrices.ndim < 2 or matrices.shape[-1] != matrices.shape[-2]:
        raise ClaimError(f"loewner() takes square matrices, of shape (d, d) or (size, d, d), not {matrices.shape}")
    return Matrix(matrices, _to_condition(given), scale)


def between(low: Any, high: Any, miss: float | None = None) -> Term:
    """A number that is known only to lie between `low` and `high`, except with probability `miss`."""
    low, high = np.broadcast_arrays(*(to_real_array(bound, "the bounds of between()") for bound in (low, high)))
    if np.any(low > high):
        raise ClaimError(f"between() needs low <= high, not {low} and {high}")
    if miss is not None and not 0 <= miss < 1:
        raise ClaimError(f"miss= is the probability that the interval misses, from 0 to below 1, not {miss!r}")
    return Between(low, high, miss)


def tail(score: Callable[[np.ndarray], Any], t: float, dim: int = 1) -> Term:
    """P(`score`(Z) >= `t`) for a standard normal Z in `dim` dimensions, however small the probability.

    `score` maps an array of shape (size, dim) to one of shape (size,).
    """
    if not callable(score):
        raise ClaimError("tail() takes a function from (size, dim) to (size,) first; for samples use P()")
    if not isinstance(dim, Integral) or not 1 <= dim <= MAX_TAIL_DIMENSION:
        raise ClaimError(f"dim= must be an integer from 1 to {MAX_TAIL_DIMENSION:,}, not {dim!r}")
    if not isinstance(t, Real) or t != t:
        raise ClaimError(f"the threshold of tail() must be one number, not {t!r}")
    return Tail(score, float(t), int(dim))
