"""Lemmas 17 and 2: the empirical second moment of a long path is well conditioned."""

import numpy as np
from numpy.random import Generator

from bounds import conditioning
from bounds.mixing import Real
from checks._empirical import compute_eigenvalues, compute_mean_outer, estimate_path_cost, sample_paths
from checks._regular import (
    ASSUMPTION_4,
    REGULAR_HEAVY_TAILED,
    REGULAR_PATHS,
    UP_TO_UNIT_ROOT,
    RegularSystem,
    bracket_mean,
    compute_printed_radius,
    compute_repaired_radius,
    estimate_second_moment,
)
from checks._systems import Array, Family, estimate_stationary_cost
from lemmacheck import P, Relation, assume, claim, loewner
from lemmacheck.domains import constant, integers, reals, sphere
from nlds import Link, Noise

PATHS = REGULAR_PATHS | {
    "cost": estimate_path_cost,
    "premises": ["Assumption 3", ASSUMPTION_4, "X_0 = 0", UP_TO_UNIT_ROOT],
}
# The scan does not show whether Lemma 17 requires delta < 1/2. It fails below 1/2, and its repairs also hold above.
ANY_DELTA = PATHS | {"delta": reals(0, 1, exclude_min=True, exclude_max=True)}
REPAIRED_PATHS = PATHS | {"premises": [*PATHS["premises"], "R is the repaired radius, for which D_T(R) is likely"]}

PRINTED_R = r",\quad R = C_\rho^2 C_\eta S(\rho,T)^2 d\sigma^2 \log\frac{2T}{\delta}"
REPAIRED_R = r",\quad R = 2 C_\rho^2 C_\eta S(\rho,T)^2 d\sigma^2 \log\frac{4Td}{\delta}"
RADIUS = r"\mathbb{P}\left(\sup_{t \le T}\|X_t\|^2 \le R\right) \ge 1-\frac{\delta}{2}"
LEMMA_17 = (
    r"T \ge C_3\left(d\log\frac{R}{\sigma^2} + \log\frac{1}{\delta}\right) \;\Rightarrow\; "
    r"\mathbb{P}\left(\sup_{t \le T}\|X_t\|^2 \le R,\ \hat G \succeq \frac{\sigma^2}{2} I\right) \ge 1-\delta"
)


@claim(
    "lemma-17/radius",
    **PATHS,
    latex=RADIUS + PRINTED_R,
    uses=["lemma-13"],
    erratum="R drops the constant of Lemma 13, so with Gaussian noise at d = 1 and rho = 0 the probability falls to 0 "
    "as T grows. Twice R, with log(4Td / delta), repairs it and changes no rate.",
)
def check_radius(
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
) -> Relation:
    """The first step of Section F: no squared state up to time T exceeds R, with probability 1 - delta / 2."""
    system = RegularSystem(d, rho, matrix, link, noise, c_rho)
    return P(sample_paths(system, rng, size, T).radius <= compute_printed_radius(system, T, delta)) >= 1 - delta / 2


@claim(
    "lemma-17/radius-repaired",
    **ANY_DELTA,
    latex=RADIUS + REPAIRED_R,
    uses=check_radius.uses,
    repairs="lemma-17/radius",
)
def check_radius_repaired(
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
) -> Relation:
    """No squared state up to time T exceeds the repaired R, with probability 1 - delta / 2."""
    system = RegularSystem(d, rho, matrix, link, noise, c_rho)
    return P(sample_paths(system, rng, size, T).radius <= compute_repaired_radius(system, T, delta)) >= 1 - delta / 2


@claim(
    "eq-109",
    **REPAIRED_PATHS,
    u=sphere("d"),
    tilt=reals(0, 4, exclude_min=True),
    exponent=reals(1, 10),
    latex=r"\mathbb{P}\left(|x^\top K_X x| \ge 2C_\eta\sigma^2\lambda\, x^\top \bar G x + \frac{\beta}{T}"
    r" \mid D_T(R)\right) \le \frac{2}{1-\delta} e^{-\lambda\beta}",
    uses=["lemma-17/radius"],
)
def check_cross_term(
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
    u: Array,
    tilt: float,
    exponent: float,
) -> Relation:
    """The cross term between drift and noise is small relative to the drift's own square.

    Here lambda is tilt / (sigma^2 sqrt(T)), the scale at which the bound is tightest, and beta is exponent / lambda.
    """
    system, lam = RegularSystem(d, rho, matrix, link, noise, c_rho), tilt / (noise.variance * np.sqrt(T))
    paths = sample_paths(system, rng, size, T)
    drift, eta = (paths.X[:, 1:] - paths.eta) @ u, paths.eta @ u
    threshold = 2 * noise.c_eta * noise.variance * lam * np.mean(drift**2, axis=1) + exponent / (lam * T)
    bounded = paths.radius <= compute_repaired_radius(system, T, delta)
    return P(np.abs(2 * np.mean(drift * eta, axis=1)) >= threshold, given=bounded) <= 2 * np.exp(-exponent) / (
        1 - delta
    )


@claim(
    "eq-110",
    **REPAIRED_PATHS,
    latex=r"\mathbb{P}\left(\lambda_{\min}(K_\eta) \le \sigma^2\left(1 - C\sqrt{\frac{d}{T}}"
    r" - C\sqrt{\frac{\log(1/\delta)}{T}}\right) \mid D_T(R)\right) \le \frac{\delta}{4}",
    uses=["lemma-17/radius"],
    notes=[
        "Possible scan error: the order in the event is read as a bound on the minimum eigenvalue.",
        "The paper requires some C that depends on the noise. This checks C = sqrt(2 max(kurtosis, 3)), because the "
        "minimum C converges too slowly for sampling to resolve: at d = 1 it tends to sqrt(2 (kurtosis - 1)) as "
        "delta -> 0, like 1 / sqrt(log(1 / delta)).",
    ],
)
def check_noise_gram(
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
) -> Relation:
    """The empirical second moment of the noise is nearly sigma^2 I from below."""
    system = RegularSystem(d, rho, matrix, link, noise, c_rho)
    paths = sample_paths(system, rng, size, T)
    min_eigenvalue = compute_eigenvalues(compute_mean_outer(paths.eta, paths.eta))[:, 0]
    lower_bound = conditioning.noise_gram_floor(T, delta, d, noise.variance, np.sqrt(2 * max(noise.kurtosis, 3)))
    return (
        P(min_eigenvalue <= lower_bound, given=paths.radius <= compute_repaired_radius(system, T, delta)) <= delta / 4
    )


def _build_conditioning_relation(
    rng: Generator, size: int, system: RegularSystem, T: int, delta: float, R: Real, C_3: float
) -> Relation:
    assume(T >= conditioning.conditioning_horizon(R, delta, system.d, system.noise.variance, C_3))
    paths = sample_paths(system, rng, size, T)
    return P((paths.radius <= R) & paths.is_conditioned) >= 1 - delta


@claim(
    "lemma-17",
    **PATHS,
    C_3=constant(depends_on=["noise"]),
    latex=LEMMA_17 + PRINTED_R,
    uses=["lemma-17/radius", "eq-109", "eq-110"],
    erratum="With the printed R the probability that the states stay bounded falls to 0 as T grows, so no C_3 exists. "
    "Twice R, with log(4Td / delta), repairs the lemma.",
)
def check_conditioning(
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
    C_3: float,
) -> Relation:
    """A long enough path stays within R and has a second moment above sigma^2 I / 2, with probability 1 - delta."""
    system = RegularSystem(d, rho, matrix, link, noise, c_rho)
    return _build_conditioning_relation(rng, size, system, T, delta, compute_printed_radius(system, T, delta), C_3)


@claim(
    "lemma-17/repaired",
    **ANY_DELTA,
    C_3=constant(depends_on=["noise"]),
    latex=LEMMA_17 + REPAIRED_R,
    uses=check_conditioning.uses,
    repairs="lemma-17",
)
def check_conditioning_repaired(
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
    C_3: float,
) -> Relation:
    """Lemma 17 holds with the repaired R."""
    system = RegularSystem(d, rho, matrix, link, noise, c_rho)
    return _build_conditioning_relation(rng, size, system, T, delta, compute_repaired_radius(system, T, delta), C_3)


@claim(
    "eq-130",
    **REGULAR_HEAVY_TAILED,
    N=integers(1, 4),
    B=integers(1, 8),
    gap=integers(0, lambda B: B),
    cost=lambda d, rho, N, B: (N + 1) * estimate_stationary_cost(d, rho) + 4 * estimate_path_cost(d, 2 * N * B),
    latex=r"\frac{1}{2N}\sum_{t} \tilde G^{(t)} \preceq \hat G + 4 M^* C_\rho \rho^u I",
    uses=["lemma-3"],
    premises=[ASSUMPTION_4, "a stationary path", "the gap u is at most B"],
    notes=["Possible scan error: the matrix J, which the proof then builds from this sum, lacks the 1/N."],
)
def check_coupled_gram(
    rng: Generator,
    size: int,
    d: int,
    rho: float,
    matrix: Family,
    link: Link,
    noise: Noise,
    c_rho: float,
    N: int,
    B: int,
    gap: int,
) -> Relation:
    """The empirical second moment dominates half that of independent buffers, up to the coupling error."""
    coupled = RegularSystem(d, rho, matrix, link, noise, c_rho).coupled(rng, size, N, B, gap)
    states, restarted = coupled.path[:, :-1], coupled.restarted.reshape(size, -1, d)
    max_squared_norm = np.sum(np.concatenate([coupled.path, restarted], axis=1) ** 2, axis=2).max(axis=1)
    error = 4 * c_rho * rho**gap * max_squared_norm[:, None, None] * np.eye(d)
    buffers = coupled.restarted[:, :, gap:-1].reshape(size, -1, d)
    return loewner(compute_mean_outer(buffers, buffers) / 2) <= compute_mean_outer(states, states) + error


@claim(
    "lemma-2",
    **REGULAR_HEAVY_TAILED,
    T=integers(1, None),
    delta=reals(0, 0.5, exclude_min=True, exclude_max=True),
    C=constant(),
    C_1=constant(),
    c_0=constant(small=True),
    cost=lambda d, rho, T: estimate_stationary_cost(d, rho) + estimate_path_cost(d, T) + 100 * d**2,
    latex=r"T \ge C d \log\frac{1}{\delta} \log\frac{R}{\sigma^2} \max\left(\frac{4C_\rho^6 M_4}{(1-\rho)^4(1-\rho^2)"
    r"\sigma^4}, \frac{\log(R C_1 C_\rho/\sigma^2)}{\log(1/\rho)}\right) \;\Rightarrow\; "
    r"\mathbb{P}\left(\hat G \succeq c_0 G,\ \lambda_{\max}(\hat G) \le R\right) \ge 1-\delta",
    uses=["eq-130", "lemma-15/heavy-tailed", "theorem-9"],
    premises=[ASSUMPTION_4, "Assumption 6", "a stationary path"],
)
def check_heavy_tailed_conditioning(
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
    C_1: float,
    c_0: float,
) -> Relation:
    """With only a fourth moment, a long path's second moment is between c_0 G and R I with probability 1 - delta."""
    R, m4 = conditioning.heavy_radius(T, delta, d, rho, noise.variance, c_rho), noise.fourth_moment(d)
    assume(T >= conditioning.heavy_horizon(R, delta, d, m4, rho, noise.variance, c_rho, C, C_1))
    paths = sample_paths(RegularSystem(d, rho, matrix, link, noise, c_rho), rng, size, T, stationary=True)
    G = estimate_second_moment(d, rho, matrix, link, noise, c_rho)
    for_every_g, for_some_g = paths.compute_w_events(G, c_0, R)
    return bracket_mean(P(~for_some_g), P(~for_every_g), G) <= delta
