"""Proposition 2, Lemma 13 and Theorem 9: the bounds on the states that follow from regularity alone."""

import numpy as np
from numpy.linalg import norm
from numpy.random import Generator

import nlds
from bounds import mixing
from checks._linear import compute_linear_moments, estimate_moments_cost
from checks._regular import ASSUMPTION_4, REGULAR, REGULAR_HEAVY_TAILED, RegularSystem
from checks._systems import Array, Family, compute_window_length, estimate_stationary_cost, estimate_step_cost
from lemmacheck import E, P, Relation, always, assume, claim
from lemmacheck.domains import constant, integers, reals
from nlds import Link, Noise

POSSIBLY_UNSTABLE = reals(0, 2)
SAMPLED_NOISE = "sub-Gaussian noise: the theorem allows heavier tails, which theorem-9/fourth-moment-linear covers"


@claim(
    "proposition-2",
    **REGULAR_HEAVY_TAILED,
    t=integers(1, 40),
    start=reals(None, None),
    cost=lambda d, rho, t: estimate_stationary_cost(d, rho, 6 * t + 10),
    latex=r"\|X_t - \tilde X_t\| \le C_\rho \rho^t \|X_0 - \tilde X_0\|,\quad \tilde X_0 \sim \pi",
    premises=[ASSUMPTION_4, "rho < 1"],
    notes=[
        "Reconstructed: the scan truncates the statement and gives no rate. The rate here is that of the coupling "
        "that its proof refers to; the moments of the stationary distribution are checked as Theorem 9."
    ],
)
def check_ergodicity(
    rng: Generator,
    size: int,
    d: int,
    rho: float,
    matrix: Family,
    link: Link,
    noise: Noise,
    c_rho: float,
    t: int,
    start: float,
) -> Relation:
    """From any state, the process approaches a stationary path on the same noise exponentially fast.

    Taking means, its distribution approaches the stationary distribution as fast in Wasserstein distance.
    """
    system, eta = RegularSystem(d, rho, matrix, link, noise, c_rho), noise.sample(rng, (size, t, d))
    path, stationary = system.drive(eta, np.full(d, start)), system.drive(eta, system.stationary(rng, size))
    initial_distance, final_distance = norm((path - stationary)[:, [0, -1]], axis=2).T
    bound = mixing.distance_to_stationarity(t, initial_distance, rho, c_rho)
    return always(final_distance, scale=1e-4 * np.abs(stationary).max()) <= bound


@claim(
    "eq-101",
    **REGULAR_HEAVY_TAILED | {"rho": POSSIBLY_UNSTABLE},
    t=integers(1, 40),
    cost=lambda d, t: 40 * t * estimate_step_cost(d),
    latex=r"\|X_t\| \le C_\rho \sum_{s=0}^{t-1} \rho^{t-s-1} \|\eta_s\|",
    premises=[ASSUMPTION_4, "X_0 = 0"],
    notes=["The statement omits X_0 = 0, which it requires and which its proof uses."],
)
def check_state_noise_bound(
    rng: Generator, size: int, d: int, rho: float, matrix: Family, link: Link, noise: Noise, c_rho: float, t: int
) -> Relation:
    """The first part of Lemma 13: a state is no larger than the discounted sum of the noise before it."""
    eta = noise.sample(rng, (size, t, d))
    X = RegularSystem(d, rho, matrix, link, noise, c_rho).drive(eta)
    return always(norm(X[:, -1], axis=1)) <= c_rho * norm(eta, axis=2) @ rho ** np.arange(t)[::-1]


@claim(
    "lemma-13",
    **REGULAR | {"rho": POSSIBLY_UNSTABLE},
    T=integers(1, None),
    delta=reals(0, 0.5, exclude_min=True, exclude_max=True),
    C=constant(),
    cost=lambda d, T: 3 * (T + 2) * estimate_step_cost(d),
    latex=r"\mathbb{P}\left(\sup_{t \le T} \|X_t\| \le C C_\rho S(\rho,T) \sigma \sqrt{C_\eta d \log(T/\delta)}\right)"
    r" \ge 1-\delta",
    uses=["eq-101"],
    premises=["Assumption 3", ASSUMPTION_4, "X_0 = 0"],
    notes=["Possible scan error: the proof's bound on the largest noise vector lacks the factor sqrt(d)."],
)
def check_max_state_norm(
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
) -> Relation:
    """With probability 1 - delta no state up to time T exceeds a multiple of S(rho, T) sqrt(d log(T / delta))."""
    assume(rho < 1e100 ** (1 / T))  # the states do not overflow
    X = RegularSystem(d, rho, matrix, link, noise, c_rho).simulate(rng, size, T)
    bound = mixing.largest_state_norm(T, delta, d, rho, noise.variance, noise.c_eta, c_rho, C)
    return P(np.einsum("nti,nti->nt", X, X).max(axis=1) > bound**2) <= delta


def _sample_squared_drift(rng: Generator, size: int, system: RegularSystem) -> Array:
    """Return |phi(A X_t)|^2 along `size` stationary paths of `system`. The claims add the noise moments exactly."""
    X = system.simulate(rng, size, compute_window_length(system.rate, system.noise), "stationary")
    drift = system.link(X @ system.A.T)
    return np.einsum("nti,nti->nt", drift, drift)


@claim(
    "theorem-9/fourth-moment",
    **REGULAR,
    cost=lambda d, rho, noise: estimate_stationary_cost(d, rho, 4 * compute_window_length(rho, noise)),
    latex=r"\mathbb{E}\|X\|^4 \le \frac{C_\rho^4 M_4}{(1-\rho)^4}",
    uses=["eq-101", "proposition-2"],
    premises=[ASSUMPTION_4, "rho < 1", SAMPLED_NOISE],
)
def check_fourth_moment(
    rng: Generator, size: int, d: int, rho: float, matrix: Family, link: Link, noise: Noise, c_rho: float
) -> Relation:
    """The stationary fourth moment is at most C_rho^4 / (1 - rho)^4 times that of the noise."""
    drift, m4 = (
        _sample_squared_drift(rng, size, RegularSystem(d, rho, matrix, link, noise, c_rho)),
        noise.fourth_moment(d),
    )
    moment = m4 + E(np.mean(drift * (drift + (2 * d + 4) * noise.variance), axis=1), within=(0, None))
    return moment <= mixing.regular_fourth_moment(m4, rho, c_rho)


@claim(
    "theorem-9/fourth-moment-linear",
    **REGULAR_HEAVY_TAILED.omit_keys("link"),
    cost=estimate_moments_cost,
    latex=check_fourth_moment.latex,
    uses=check_fourth_moment.uses,
    premises=[ASSUMPTION_4, "rho < 1", "Assumption 6", "the identity link"],
)
def check_linear_fourth_moment(d: int, rho: float, matrix: Family, noise: Noise, c_rho: float) -> Relation:
    """The bound on the fourth moment holds for linear systems, where it is exact also for heavy-tailed noise."""
    moments = compute_linear_moments(RegularSystem(d, rho, matrix, nlds.identity(), noise, c_rho).A, noise)
    bound = mixing.regular_fourth_moment(noise.fourth_moment(d), rho, c_rho)
    return always(moments.compute_quadratic_product(np.eye(d), np.eye(d))) <= bound


@claim(
    "theorem-9/second-moment",
    **REGULAR,
    cost=lambda d, rho, noise: estimate_stationary_cost(d, rho, 4 * compute_window_length(rho, noise)),
    latex=r"\mathbb{E}\|X\|^2 \le \frac{C_\rho^2 d \sigma^2}{(1-\rho)^2}",
    uses=["eq-101", "proposition-2"],
    premises=[ASSUMPTION_4, "rho < 1", SAMPLED_NOISE],
)
def check_second_moment(
    rng: Generator, size: int, d: int, rho: float, matrix: Family, link: Link, noise: Noise, c_rho: float
) -> Relation:
    """The stationary second moment is at most C_rho^2 / (1 - rho)^2 times that of the noise."""
    drift = _sample_squared_drift(rng, size, RegularSystem(d, rho, matrix, link, noise, c_rho))
    moment = d * noise.variance + E(drift.mean(axis=1), within=(0, None))
    return moment <= mixing.regular_second_moment(d, rho, noise.variance, c_rho)
