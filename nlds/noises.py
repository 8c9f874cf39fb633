"""Noise distributions with independent, symmetric coordinates of standard deviation sigma."""

import math
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray
lazy from scipy.optimize import minimize_scalar

from nlds.kernels.random import DRAW_PADDING, STATE_WORD_COUNT, NoiseFamily, draw_noise
from nlds.layout import TILE_SIZE, allocate_aligned, get_scratch
from nlds.validation import Array, Closed, check_integer, check_memory, check_real, check_rng


@dataclass(frozen=True, repr=False)
class Noise:
    """A noise distribution, with the constants that appear in the paper's bounds."""

    family: NoiseFamily
    sigma: float
    kurtosis: float  # E η⁴ / σ⁴ of one coordinate
    parameter: float = 0.0  # the degrees of freedom, or the probability of a spike

    def __post_init__(self) -> None:
        object.__setattr__(self, "sigma", check_real("sigma", self.sigma, 0))

    def __repr__(self) -> str:
        arguments = [f"{self.parameter:g}"] if self.parameter else []
        if self.sigma != 1:
            arguments.append(f"sigma={self.sigma:g}")
        return f"{self.family}({', '.join(arguments)})"

    @property
    def variance(self) -> float:
        return self.sigma**2

    @property
    def c_eta(self) -> float:
        """The smallest C with E exp(λη) ≤ exp(C σ² λ² / 2) for all λ; infinite if there is none."""
        if self.family == NoiseFamily.STUDENT_T:
            return math.inf
        return _compute_spikes_c_eta(self.parameter) if self.family == NoiseFamily.SPIKES else 1.0

    def fourth_moment(self, d: int) -> float:
        """Return E‖η‖⁴ in dimension `d`."""
        d = check_integer("d", d, 1)
        return self.variance**2 * d * (self.kurtosis + d - 1) if self.sigma else 0.0

    def sample(self, rng: np.random.Generator, shape: int | tuple[int, ...]) -> Array:
        """Draw an array of independent coordinates with the given `shape`, seeded from `rng`."""
        lengths = [check_integer("shape", n) for n in (shape if isinstance(shape, (tuple, list)) else [shape])]
        check_memory(*lengths)
        count = math.prod(lengths)
        # Aligning an array costs more than a short draw.
        output = (np.empty if count < TILE_SIZE else allocate_aligned)(count + DRAW_PADDING)
        return NoiseSampler(self, draw_seeds(rng, 1)[0]).draw_values(count, output).reshape(lengths)


def draw_seeds(rng: np.random.Generator, count: int) -> NDArray[np.uint64]:
    """Draw from `rng` the initial states of `count` independent `NoiseSampler`s."""
    return check_rng(rng).bit_generator.random_raw((count, STATE_WORD_COUNT))


class NoiseSampler:
    """An infinite sequence of coordinates of `noise`. Drawing from it advances `state` in place."""

    def __init__(self, noise: Noise, state: NDArray[np.uint64]) -> None:
        self.noise, self.state, self.position = noise, state, 0

    def draw_values(self, count: int, output: Array | None = None) -> Array:
        """Return the next `count` values, as a view of `output` or of scratch memory that the next call reuses.

        `output` must have at least `count` + `DRAW_PADDING` elements.
        """
        if output is None:
            output = get_scratch("draws", (count + DRAW_PADDING,))
        if not count:
            return output[:0]
        noise = self.noise
        start = draw_noise(self.state, output, self.position, count, noise.sigma, noise.parameter, family=noise.family)
        self.position += count
        return output[start : start + count]


@cache
def _compute_spikes_c_eta(p: float) -> float:
    """Maximize 2 log E exp(λη) / λ² over s = λ / √`p`. For `p` ≥ 1/3 the supremum is the limit at 0."""
    if p >= 1 / 3:
        return 1.0

    def compute_loss(s: float) -> float:
        log_excess = math.log(p / 2) + s + 2 * math.log(-math.expm1(-s))  # log of p (cosh s - 1)
        return -2 * float(np.logaddexp(0, log_excess)) / (p * s * s)

    bounds = 1e-6, 10 - 4 * math.log(p)  # the maximizer grows like -2 log p
    result = minimize_scalar(compute_loss, bounds=bounds, method="bounded", options={"xatol": 1e-10})
    return max(1.0, -float(result.fun))


def gaussian(sigma: float = 1.0) -> Noise:
    """Return normal noise of standard deviation `sigma`."""
    return Noise(NoiseFamily.GAUSSIAN, sigma, 3.0)


def rademacher(sigma: float = 1.0) -> Noise:
    """Return noise that is ±`sigma` with equal probabilities."""
    return Noise(NoiseFamily.RADEMACHER, sigma, 1.0)


def uniform(sigma: float = 1.0) -> Noise:
    """Return noise that is uniform on ±√3 `sigma`."""
    return Noise(NoiseFamily.UNIFORM, sigma, 1.8)


def student_t(nu: float, sigma: float = 1.0) -> Noise:
    """Return Student's t noise with `nu` > 2 degrees of freedom, scaled to standard deviation `sigma`."""
    nu = check_real("nu", nu, 2, closed=Closed.NEITHER)
    return Noise(NoiseFamily.STUDENT_T, sigma, 3 + 6 / (nu - 4) if nu > 4 else math.inf, nu)


def spikes(probability: float, sigma: float = 1.0) -> Noise:
    """Return noise that is ±`sigma` / √`probability` with total probability `probability`, and 0 otherwise."""
    probability = check_real("probability", probability, 0, 1, Closed.HIGH)
    return Noise(NoiseFamily.SPIKES, sigma, 1 / probability, probability)
