"""The configurations in which the claims of Section C run: a system, and the parameters of SGD-RER for it.

A claim declares one of the dictionaries at the end of this module, and calls `make_config(**parameters)`.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

import numpy as np
from numpy.random import Generator

import nlds
from bounds import regime
from bounds.conditioning import least_buffer_repaired
from bounds.stability import resampled_product_shift
from checks._regular import estimate_second_moment
from checks._replay import ReplayRun
from checks._systems import MATRICES, SMOOTH_LINKS, Array, Domains, Family, estimate_stationary_cost
from lemmacheck.domains import choice, integers, matrices, reals
from nlds import Link, Noise, System


@dataclass(frozen=True)
class ReplayConfig:
    """N buffers of B samples after gaps of u, with a step size that is the fraction `step` of the largest allowed.

    `lam` is an upper bound on the minimum eigenvalue of G, which is the conservative side for every bound of Section C.
    """

    system: System
    N: int
    B: int
    u: int
    R: float
    beta: float
    lam: float
    step: float
    alpha: float = regime.MIN_ALPHA

    @property
    def T(self) -> float:
        return float(self.N * (self.B + self.u))

    @property
    def zeta(self) -> float:
        return self.system.link.zeta

    @property
    def variance(self) -> float:
        return self.system.noise.variance

    @property
    def proxy(self) -> float:
        """C_eta sigma^2."""
        return self.system.noise.c_eta * self.variance

    @property
    def gamma(self) -> float:
        return float(self.step * regime.largest_step(self.B, self.R, self.zeta))

    @property
    def rate(self) -> float:
        return float(regime.contraction_rate(self.gamma, self.B, self.zeta, self.lam))

    @property
    def tail_factor(self) -> float:
        """T^(-alpha / 2), the square root of the probability that the data exceed their bounds."""
        return self.T ** (-self.alpha / 2)

    @property
    def product_shift(self) -> float:
        """Lemma 8's bound over the whole horizon."""
        curvature = self.system.link.curvature
        return float(resampled_product_shift(self.T, curvature, self.gamma, self.B, *self.stability_parameters))

    @property
    def stability_parameters(self) -> tuple[float, float, float, float]:
        """R, beta, zeta and lam, in the argument order of `bounds.stability`."""
        return self.R, self.beta, self.zeta, self.lam

    def run_on_buffers(self, buffers: Array, distance: float | None = None) -> ReplayRun:
        """Run SGD-RER on `buffers`, from a_0 at `distance` from a*, or from a_0 = 0 if `distance` is None."""
        truth = self.system.A[0]
        start = 0.0 if distance is None else truth + distance / np.sqrt(len(truth))
        return ReplayRun(buffers, self.B, truth, self.system.link, self.gamma, start)

    def sample_run(self, rng: Generator, size: int, distance: float | None = None) -> ReplayRun:
        """Run SGD-RER on `size` replicates of the coupled process. `distance` is as in `run_on_buffers`."""
        return self.run_on_buffers(self.system.coupled(rng, size, self.N, self.B, self.u).restarted, distance)

    def run_on_noise(self, starts: Array, eta: Array) -> ReplayRun:
        """Run SGD-RER on the coupled process with initial states `starts` (N, d) and noise `eta` (size, N, S, d)."""
        size, N, S, d = eta.shape
        states = self.system.drive(eta.reshape(size * N, S, d), np.tile(starts, (size, 1)))
        return self.run_on_buffers(states.reshape(size, N, S + 1, d))


# A tuning maps (d, rho, noise, N, stretch) to B, u, R and beta. `stretch` multiplies the minimum B that it allows.
# Reports show a tuning by its function name, as the value of the parameter `tuning`.
type Tuning = Callable[[int, float, Noise, int, int], tuple[int, int, float, float]]


def compute_buffer_constant(noise: Noise) -> float:
    """Return a value for the constant in Lemma 15's minimum B, which may depend only on the C_eta of `noise`."""
    return noise.c_eta**2


@lru_cache(maxsize=1024)
def section_c4(d: int, rho: float, noise: Noise, N: int, stretch: int) -> tuple[int, int, float, float]:
    """Return the B, u, R and beta that satisfy every item of Section C.4, at the minimum horizon of `N` buffers."""
    T, required_horizon = 0.0, 2.0
    while required_horizon > T:
        T = required_horizon
        u = int(regime.least_gap(T, rho))
        B = stretch * int(regime.least_replay_buffer(u, d, rho, compute_buffer_constant(noise)))
        required_horizon = float(N * (B + u))
    R = regime.covariate_radius(T, d, rho, noise.variance, noise.c_eta)
    return B, u, float(R), float(regime.noise_level(T, noise.variance, noise.c_eta))


def snug(d: int, rho: float, noise: Noise, N: int, stretch: int) -> tuple[int, int, float, float]:
    """Return B = `stretch`, u = 0, and the minimum R and beta that the range of `noise` guarantees.

    Normal noise is treated as bounded by 5 sigma.
    """
    max_square_ratios = {"gaussian": 25, "uniform": 3, "rademacher": 1, "spikes": noise.kurtosis}
    beta = noise.variance * max_square_ratios[noise.family]
    return stretch, 0, d * beta / (1 - rho) ** 2, beta


def section_e(d: int, rho: float, noise: Noise, N: int, stretch: int) -> tuple[int, int, float, float]:
    """Return `stretch` times the repaired minimum B of Theorem 10, with the u, R and beta of `snug`.

    The premises of the theorem do not constrain R.
    """
    return snug(d, rho, noise, N, stretch * math.ceil(least_buffer_repaired(d, rho, compute_buffer_constant(noise))))


def make_config(
    tuning: Tuning, d: int, rho: float, matrix: Family, link: Link, noise: Noise, N: int, stretch: int, step: float
) -> ReplayConfig:
    """Return the configuration of `N` buffers that `tuning` gives for the system with A* = `matrix`(`d`, `rho`)."""
    lam = estimate_second_moment(d, rho, matrix, link, noise).least_eigenvalue[1]
    return ReplayConfig(System(matrix(d, rho), link, noise), N, *tuning(d, rho, noise, N, stretch), lam, step)


def estimate_run_cost(tuning: Tuning, d: int, rho: float, noise: Noise, N: int, stretch: int) -> float:
    """Return the cost of one coupled run of `N` buffers under `tuning`, with its slopes and products."""
    B, u, _, _ = tuning(d, rho, noise, N, stretch)
    return (N + 1) * estimate_stationary_cost(d, rho) + N * (B + u) * (12 + 8 * d)


@lru_cache
def enumerate_signs(count: int) -> Array:
    """Return all 2^`count` vectors of `count` signs, one per row."""
    return np.array(list(product((-1.0, 1.0), repeat=count)))


def enumerate_runs(
    d: int, rho: float, matrix: Family, link: Link, sigma: float, N: int, B: int, step: float, starts: Array
) -> tuple[ReplayConfig, ReplayRun]:
    """Return a configuration and a run with one replicate per Rademacher noise sequence, so that means are exact.

    `starts` holds the initial state of each buffer, in units of the range `sigma` / (1 - `rho`) of the process. Since G
    has trace at most d sigma^2 / (1 - rho^2), its minimum eigenvalue needs no estimate. The event D has probability 1,
    so the terms in T^-alpha are omitted.
    """
    system = System(matrix(d, rho), link, nlds.rademacher(sigma))
    config = ReplayConfig(system, N, *snug(d, rho, system.noise, N, B), sigma**2 / (1 - rho**2), step, alpha=math.inf)
    return config, config.run_on_noise(
        starts * sigma / (1 - rho), sigma * enumerate_signs(N * B * d).reshape(-1, N, B, d)
    )


def estimate_exact_cost(d: int, N: int, B: int) -> float:
    return 1e5 + 2 ** (N * B * d) * N * B * 80


STEPS = reals(0, 1, exclude_min=True)

# The scales differ, so that a wrong power of sigma is detected. Rarer spikes would leave the means unresolved.
_SAMPLED = Domains(
    d=integers(1, 3),
    matrix=MATRICES,
    link=SMOOTH_LINKS,
    noise=choice(nlds.rademacher(3.0), nlds.gaussian(1.0), nlds.uniform(0.2), nlds.spikes(0.25)),
    step=STEPS,
    cost=estimate_run_cost,
)

ASSUMPTIONS = "Assumptions 1, 2, 3 and 5"
_RELAXED_ITEMS = (
    "items 2, 3, 5 and 6 of Section C.4: R and beta are no larger than the noise requires, and B and the gap are free"
)

# Buffers are long here: at rho = 0.1 the gap alone requires B above 600.
IN_REGIME = _SAMPLED | {
    "tuning": section_c4,
    "rho": choice(0.0, 0.001, 0.1),
    "N": integers(2, 4),
    "stretch": integers(1, 2),
    "premises": [
        ASSUMPTIONS,
        "all of Section C.4, with alpha = 10",
        "at most 4 buffers, so the constants are far below those that a long run requires",
    ],
}
# Within the regime, a horizon within the cost limit ends long before the bias decays.
# Here the horizon is long enough to test the rates.
RELAXED = _SAMPLED | {
    "tuning": snug,
    "rho": choice(0.0, 0.3, 0.6),
    "N": integers(2, None),
    "stretch": integers(1, 4),
    "premises": [ASSUMPTIONS, "gamma B R <= zeta / (4 (1 + zeta))"],
    "relaxes": _RELAXED_ITEMS,
}
EXACT = Domains(
    N=integers(2, 3),
    B=integers(1, lambda N: 6 // N),
    d=integers(1, lambda N, B: min(2, 8 // (N * B))),
    rho=reals(0, 0.9),
    matrix=MATRICES,
    link=SMOOTH_LINKS,
    sigma=reals(0.1, 10),
    step=STEPS,
    starts=matrices("N", "d", -1, 1),
    cost=estimate_exact_cost,
    premises=[*RELAXED["premises"], "Rademacher noise; expectations are exact, given the buffers' initial states"],
    relaxes=_RELAXED_ITEMS,
)
