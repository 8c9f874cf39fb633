"""The interface of `System` that `nlds.stream` and `nlds.gram` use. `nlds.system` imports both of them."""

from typing import Literal, Protocol

import numpy as np

from nlds.links import Link
from nlds.noises import Noise
from nlds.validation import Array


class Dynamics(Protocol):
    """X_{t+1} = link(A X_t) + η_t in dimension `d`, with η_t drawn from `noise`."""

    @property
    def A(self) -> Array: ...

    @property
    def d(self) -> int: ...

    @property
    def link(self) -> Link: ...

    @property
    def noise(self) -> Noise: ...

    def get_strips(self, width: int) -> Array: ...

    def simulate(self, rng: np.random.Generator, size: int, steps: int, start: Literal["stationary"]) -> Array: ...
