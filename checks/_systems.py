"""The domains that the paper's claims share: dimensions, norms, matrices, links and noises.

A claim declares `**STABLE`, overrides what its lemma needs (`**STABLE | {"d": integers(1, None)}`), and builds its
system with `System(matrix(d, rho), link, noise)`.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

import nlds
from lemmacheck.domains import choice, integers, reals

type Array = NDArray[np.float64]
type Event = NDArray[np.bool]

# A family maps (d, rho) deterministically to a d x d matrix of operator norm rho.
# Its function name is public: reports show it, and `--set matrix=NAME` selects it.
type Family = Callable[[int, float], Array]

# The minimum B as a function of (d, rho, C), as printed or repaired.
type BufferBound = Callable[[int, float, float], Any]


class Domains(dict[str, Any]):
    """Keyword arguments of `claim` that several claims share."""

    def __or__(self, changes: dict[str, Any]) -> Domains:  # type: ignore[override]
        return Domains({**self, **changes})

    def omit_keys(self, *names: str) -> Domains:
        return Domains({name: domain for name, domain in self.items() if name not in names})


def diagonal(d: int, rho: float) -> Array:
    """Return `rho` I of size `d`: every direction mixes as slowly as the norm allows."""
    return rho * np.eye(d)


def alternating(d: int, rho: float) -> Array:
    """Return diag(-`rho`, `rho`/2, -`rho`/3, ...) of size `d`: both signs, and an ill-conditioned second moment."""
    return np.diag(rho * (-1.0) ** np.arange(1, d + 1) / np.arange(1, d + 1))


def rotation(d: int, rho: float) -> Array:
    """Return `rho` times a signed cyclic shift: a rotation by 90 degrees at `d` = 2, and -`rho` at `d` = 1."""
    shift = np.roll(np.eye(d), 1, axis=0)
    shift[0] *= -1
    return rho * shift


def non_normal(d: int, rho: float) -> Array:
    """Return a Jordan block of size `d`, whose norm `rho` is far above its spectral radius."""
    return _scale_to_norm(np.eye(d) / 2 + np.eye(d, k=1), rho)


def random(d: int, rho: float) -> Array:
    """Return a dense matrix of normal entries, seeded by its size `d` and scaled to norm `rho`."""
    return _scale_to_norm(np.random.default_rng(d).standard_normal((d, d)), rho)


def _scale_to_norm(matrix: Array, rho: float) -> Array:
    return rho / np.linalg.norm(matrix, 2) * matrix


MATRICES = choice(diagonal, alternating, rotation, non_normal, random)

# Links by the assumptions that they meet: a bounded second derivative, then expansive, then only 1-Lipschitz.
_SMOOTH = (nlds.identity(), nlds.smooth(0.5))
_EXPANSIVE = (*_SMOOTH, nlds.leaky_relu(0.5), nlds.leaky_relu(0.1))
SMOOTH_LINKS = choice(*_SMOOTH)
EXPANSIVE_LINKS = choice(*_EXPANSIVE)
LINKS = choice(*_EXPANSIVE, nlds.relu())

# The scales differ, so that a wrong power of sigma is detected. The spikes are +-10 with probability 0.005 each.
_SUB_GAUSSIAN = (nlds.gaussian(1.0), nlds.rademacher(3.0), nlds.uniform(0.2), nlds.spikes(0.01))
SUB_GAUSSIAN_NOISES = choice(*_SUB_GAUSSIAN)
NOISES = choice(*_SUB_GAUSSIAN, nlds.student_t(4.1))

DIMENSIONS = integers(1, 6)
STABLE_NORMS = reals(0, 1, exclude_max=True)

# Assumptions 3 and 5, with any 1-Lipschitz link.
STABLE = Domains(d=DIMENSIONS, rho=STABLE_NORMS, matrix=MATRICES, link=LINKS, noise=SUB_GAUSSIAN_NOISES)
# Assumption 1 as well.
EXPANSIVE = STABLE | {"link": EXPANSIVE_LINKS}
# Assumption 6 in place of 3.
HEAVY_TAILED = STABLE | {"noise": NOISES}


def estimate_step_cost(d: int) -> float:
    """Return the cost of one step of one replicate in dimension `d`, in the units of a claim's `cost`."""
    return d * (1 + d / 16)


def estimate_stationary_cost(d: int, rho: float, steps: float = 0) -> float:
    """Return the cost of a burn-in at rate `rho` to within 1e-9 of stationarity, plus `steps` further steps."""
    return estimate_step_cost(d) * (1 + steps + 24 / max(-np.log(max(rho, 1e-12)), 1e-300))


def compute_window_length(rho: float, noise: nlds.Noise) -> int:
    """Return the step count over which a fourth moment's time average has light tails, given `rho` and `noise`."""
    return int(16 / (1 - rho) + 8 * noise.kurtosis)
