"""Lemma 1 and its steps (112) to (114): the noise, whitened by the empirical second moment, is small."""

import numpy as np
from numpy.random import Generator

from bounds import conditioning
from bounds.mixing import Real
from checks._empirical import Paths, estimate_path_cost, sample_paths
from checks._regular import (
    ASSUMPTION_4,
    REGULAR_PATHS,
    UP_TO_UNIT_ROOT,
    RegularSystem,
    compute_printed_radius,
    compute_repaired_radius,
)
from checks._systems import STABLE, Array, Family
from lemmacheck import P, Relation, always, assume, claim
from lemmacheck.domains import constant, integers, reals
from nlds import Link, Noise, System

# These steps hold for any dynamics, so they need no C_rho.
ANY_PATH = STABLE | {"rho": REGULAR_PATHS["rho"], "T": integers(1, None), "cost": estimate_path_cost}
LEMMA_1 = REGULAR_PATHS | {
    "C": constant(depends_on=["noise"]),
    "C_3": constant(depends_on=["noise"]),
    "cost": estimate_path_cost,
    "uses": ["lemma-17", "eq-112", "eq-113", "eq-114"],
    "premises": ["Assumption 3", ASSUMPTION_4, "X_0 = 0", UP_TO_UNIT_ROOT],
}
STATEMENT = (
    r"T \ge C_3\left(d\log\frac{R}{\sigma^2} + \log\frac{1}{\delta}\right) \;\Rightarrow\; "
    r"\mathbb{P}\left(\sum_i \|\hat G^{-1/2}\hat N_i\|^2 \le \frac{C\sigma^2}{T}\left[d^2\log\left(1+\frac{R}{\sigma^2}"
    r"\right) + d\log\frac{2d}{\delta}\right],\ D_T(R,2)\right) \ge 1-2\delta"
)


def _compute_regularised_gram(paths: Paths) -> Array:
    """Return V_T = T (sigma^2 I + G) for each of `paths`."""
    return paths.T * (paths.G + paths.system.noise.variance * np.eye(paths.system.d))


def _compute_log_volume(paths: Paths) -> Array:
    """Return half the logarithm of det(V_T) / det(V) for each of `paths`."""
    return np.log1p(paths.spectrum / paths.system.noise.variance).sum(axis=1) / 2


@claim(
    "eq-112",
    **ANY_PATH,
    delta=reals(0, 1, exclude_min=True, exclude_max=True),
    latex=r"\mathbb{P}\left(\hat N_i^\top \bar V_T^{-1} \hat N_i > \frac{2C_\eta\sigma^2}{T^2}"
    r"\log\frac{\det(\bar V_T)^{1/2}}{\delta\,\det(V)^{1/2}}\right) \le \delta",
    premises=["Assumption 3", "X_0 = 0", UP_TO_UNIT_ROOT],
)
def check_self_normalised_bound(
    rng: Generator, size: int, d: int, rho: float, matrix: Family, link: Link, noise: Noise, T: int, delta: float
) -> Relation:
    """Each row of the noise obeys the self-normalised bound of Abbasi-Yadkori, Pal and Szepesvari."""
    paths = sample_paths(System(matrix(d, rho), link, noise), rng, size, T)
    bound = conditioning.self_normalised_row(_compute_log_volume(paths)[:, None], T, delta, noise.variance, noise.c_eta)
    return P(paths.compute_whitened_noise(_compute_regularised_gram(paths)) > bound) <= delta


@claim(
    "eq-113",
    **ANY_PATH,
    latex=r"\frac{1}{2}\log\frac{\det \bar V_T}{\det V} \le d \log\left(1 + \frac{R}{\sigma^2}\right)",
    premises=["D_T(R), with the minimum R for which it occurs"],
)
def check_log_volume(
    rng: Generator, size: int, d: int, rho: float, matrix: Family, link: Link, noise: Noise, T: int
) -> Relation:
    """Bounded states bound the determinant in (112); compared in logarithms."""
    paths = sample_paths(System(matrix(d, rho), link, noise), rng, size, T)
    return always(_compute_log_volume(paths)) <= conditioning.largest_log_volume(paths.radius, d, noise.variance)


@claim(
    "eq-114",
    **ANY_PATH,
    latex=r"\frac{1}{3T} \hat N_i^\top \hat G^{-1} \hat N_i \le \hat N_i^\top \bar V_T^{-1} \hat N_i",
    premises=["the empirical second moment dominates sigma^2 I / 2"],
)
def check_unregularised_bound(
    rng: Generator, size: int, d: int, rho: float, matrix: Family, link: Link, noise: Noise, T: int
) -> Relation:
    """On a well-conditioned path, dropping the regulariser costs at most a factor 3."""
    paths = sample_paths(System(matrix(d, rho), link, noise), rng, size, T)
    whitened = paths.compute_whitened_noise(paths.G, paths.is_conditioned)
    return always(whitened / (3 * T), given=paths.is_conditioned) <= paths.compute_whitened_noise(
        _compute_regularised_gram(paths)
    )


def _build_whitened_noise_relation(
    rng: Generator, size: int, system: System, T: int, delta: float, R: Real, C: float, C_3: float
) -> Relation:
    d, variance = system.d, system.noise.variance
    assume(T >= conditioning.conditioning_horizon(R, delta, d, variance, C_3))
    paths = sample_paths(system, rng, size, T)
    total = paths.compute_whitened_noise(paths.G, paths.is_conditioned).sum(axis=1)
    within_bound = total <= conditioning.self_normalised_noise(R, T, delta, d, variance, C)
    return P(~(within_bound & paths.is_conditioned & (paths.radius <= R))) <= 2 * delta


@claim(
    "lemma-1",
    **LEMMA_1,
    latex=STATEMENT,
    erratum="The event includes D_T(R) with the R of Lemma 17, whose probability falls to 0 as T grows, so no "
    "constants exist. Twice R, with log(4Td / delta), repairs it; R enters the bound only through a logarithm.",
)
def check_whitened_noise(
    rng: Generator,
    size: int,
    d: int,
    rho: float,
    matrix: Family,
    link: Link,
    noise: Noise,
    c_rho: float,
    T: int,
    delta: float,
    C: float,
    C_3: float,
) -> Relation:
    """With probability 1 - 2 delta a long path is bounded and well conditioned, and its whitened noise is O(1 / T)."""
    system = RegularSystem(d, rho, matrix, link, noise, c_rho)
    return _build_whitened_noise_relation(rng, size, system, T, delta, compute_printed_radius(system, T, delta), C, C_3)


@claim("lemma-1/repaired", **LEMMA_1, latex=STATEMENT, repairs="lemma-1")
def check_whitened_noise_repaired(
    rng: Generator,
    size: int,
    d: int,
    rho: float,
    matrix: Family,
    link: Link,
    noise: Noise,
    c_rho: float,
    T: int,
    delta: float,
    C: float,
    C_3: float,
) -> Relation:
    """Lemma 1 holds with twice the printed R and log(4Td / delta)."""
    system = RegularSystem(d, rho, matrix, link, noise, c_rho)
    return _build_whitened_noise_relation(
        rng, size, system, T, delta, compute_repaired_radius(system, T, delta), C, C_3
    )
