"""Link functions: φ(x) = ζ x + (1 - ζ) g(x), where g is max(x, 0) or tanh x."""

import math
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from nlds.validation import Array, Closed, check_real, check_type, to_float_array


@dataclass(frozen=True, repr=False)
class Link:
    """A 1-Lipschitz function with φ(0) = 0 and derivative in [`zeta`, 1], applied to each coordinate."""

    zeta: float
    smooth: bool
    name: str = field(compare=False)

    def __repr__(self) -> str:
        return self.name

    def __call__(self, x: ArrayLike) -> Array:
        x = to_float_array("x", x)
        if self.smooth:
            return self.zeta * x + (1 - self.zeta) * np.tanh(x)
        return np.maximum(x, self.zeta * x if self.zeta else 0.0)

    @property
    def curvature(self) -> float:
        """sup |φ''|, which is infinite if φ is not differentiable."""
        if self.zeta == 1:
            return 0.0
        return (1 - self.zeta) * 4 / math.sqrt(27) if self.smooth else math.inf

    def secant(self, x: ArrayLike, y: ArrayLike) -> Array:
        """Return (φ(`x`) - φ(`y`)) / (`x` - `y`) without cancellation, or the right derivative where `x` = `y`."""
        x, y = to_float_array("x", x), to_float_array("y", y)
        is_equal = x == y
        difference = np.where(is_equal, 1.0, x - y)
        if self.smooth:
            quotient = np.where(is_equal, 1.0, np.tanh(difference) / difference) * (1 - np.tanh(x) * np.tanh(y))
        else:
            quotient = np.where(is_equal, x >= 0, (np.maximum(x, 0) - np.maximum(y, 0)) / difference)
        return np.clip(self.zeta + (1 - self.zeta) * quotient, self.zeta, 1.0)


def check_link(link: object) -> Link:
    return check_type("link", link, Link, "nlds.leaky_relu(0.5)")


def identity() -> Link:
    """Return the link φ(x) = x."""
    return Link(1.0, False, "identity()")


def relu() -> Link:
    """Return the link φ(x) = max(x, 0), which is not expansive."""
    return Link(0.0, False, "relu()")


def leaky_relu(slope: float) -> Link:
    """Return the link φ(x) = max(x, `slope` x)."""
    slope = check_real("slope", slope, 0, 1, Closed.BOTH)
    return Link(slope, False, f"leaky_relu({slope:g})")


def smooth(zeta: float) -> Link:
    """Return the link φ(x) = `zeta` x + (1 - `zeta`) tanh x, which has a bounded second derivative."""
    zeta = check_real("zeta", zeta, 0, 1, Closed.BOTH)
    return Link(zeta, zeta < 1, f"smooth({zeta:g})")
