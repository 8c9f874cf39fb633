"""Lemmas 3, 4 and 21, and (15) and (20): the coupled process of Definition 2 approximates the original one."""

from typing import Any

import numpy as np
from numpy.linalg import norm
from numpy.random import Generator
from scipy.special import chdtrc

from bounds import coupling, regime
from checks._arbitrary_data import ARBITRARY_DATA, compute_max_squared_norm
from checks._regular import ASSUMPTION_4, REGULAR_HEAVY_TAILED, RegularSystem
from checks._replay import ReplayRun, compute_squared_norm, split_buffers
from checks._systems import EXPANSIVE, Array, Domains, estimate_stationary_cost
from lemmacheck import Relation, always, claim
from lemmacheck.domains import integers, reals
from nlds import Link, System

BUFFERS = Domains(d=integers(1, 4), N=integers(1, 3), B=integers(1, 6), u=integers(0, 6))
COUPLED = REGULAR_HEAVY_TAILED | BUFFERS
OPEN_UNIT_INTERVAL = reals(0, 1, exclude_min=True, exclude_max=True)

SUPREMUM_NOTE = "Possible scan error: the supremum has to cover the coupled process as well as the original one."
ZERO_START_NOTE = "The statement omits a_0 = 0, which it requires and which the algorithm satisfies."


def estimate_coupled_cost(d: int, rho: float, N: int, B: int, u: int) -> float:
    return (N + 1) * estimate_stationary_cost(d, rho) + 30 * d * N * (B + u + 1)


def sample_coupled_buffers(
    system: System, rng: Generator, size: int, N: int, B: int, u: int
) -> tuple[Array, Array, Array]:
    """Return `N` buffers of the original and of the coupled process, and their largest state norm (`size`, 1, 1)."""
    coupled = system.coupled(rng, size, N, B, u)
    X, X_coupled = split_buffers(coupled.path, B + u), coupled.restarted
    return (
        X,
        X_coupled,
        np.sqrt(np.maximum(compute_squared_norm(X), compute_squared_norm(X_coupled)).max(axis=(1, 2), keepdims=True)),
    )


def compute_outer_distance(x: Array, y: Array) -> Array:
    """Return the operator norm of `x` `x`' - `y` `y`', whose two eigenvalues follow from x + y and x - y."""
    return (np.abs(np.sum((x + y) * (x - y), axis=-1)) + norm(x + y, axis=-1) * norm(x - y, axis=-1)) / 2


@claim(
    "lemma-3",
    **COUPLED,
    cost=estimate_coupled_cost,
    latex=r"\|X^t_i - \tilde X^t_i\| \le C_\rho \rho^i \|X^t_0 - \tilde X^t_0\|",
    uses=["proposition-2"],
    premises=[ASSUMPTION_4],
)
def check_coupling_distance(rng: Generator, size: int, N: int, B: int, u: int, **system: Any) -> Relation:
    """Within each buffer the coupled process converges to the original one at the rate rho, on every path."""
    X, X_coupled, max_norm = sample_coupled_buffers(RegularSystem(**system), rng, size, N, B, u)
    distances = norm(X - X_coupled, axis=3)
    bound = coupling.coupling_distance(distances[:, :, :1], np.arange(1.0, B + u + 1), system["rho"], system["c_rho"])
    return always(distances[:, :, 1:], scale=max_norm) <= bound


@claim(
    "eq-15/outer-products",
    **COUPLED,
    cost=estimate_coupled_cost,
    latex=r"\|X^t_i X^{t\top}_i - \tilde X^t_i \tilde X^{t\top}_i\| \le 2 \sup_\tau \|X_\tau\|\,\|X^t_i-\tilde X^t_i\|",
    notes=[SUPREMUM_NOTE],
)
def check_outer_product_distance(rng: Generator, size: int, N: int, B: int, u: int, **system: Any) -> Relation:
    """The outer products of the two processes differ by at most twice the largest state times their distance."""
    X, X_coupled, max_norm = sample_coupled_buffers(RegularSystem(**system), rng, size, N, B, u)
    return always(compute_outer_distance(X, X_coupled)) <= 2 * max_norm * norm(X - X_coupled, axis=3)


@claim(
    "eq-15/decay",
    **COUPLED,
    cost=estimate_coupled_cost,
    latex=r"2 \sup_\tau \|X_\tau\|\, \|X^t_i - \tilde X^t_i\| \le 4 \sup_\tau \|X_\tau\|^2 C_\rho \rho^i",
    uses=["lemma-3"],
    premises=[ASSUMPTION_4],
    notes=[SUPREMUM_NOTE],
)
def check_outer_product_decay(rng: Generator, size: int, N: int, B: int, u: int, **system: Any) -> Relation:
    """That bound on the outer products decays at the rate rho through the buffer."""
    X, X_coupled, max_norm = sample_coupled_buffers(RegularSystem(**system), rng, size, N, B, u)
    bound = coupling.coupled_outer_distance(max_norm, np.arange(B + u + 1.0), system["rho"], system["c_rho"])
    return always(2 * max_norm * norm(X - X_coupled, axis=3), scale=max_norm**2) <= bound


@claim(
    "lemma-21",
    **ARBITRARY_DATA.omit_keys("truth", "start") | {"step": OPEN_UNIT_INTERVAL},
    latex=r"\|a^t_i\| \le 2 \gamma R_{\max} T",
    premises=["Assumption 1", "gamma < 1 / (2 R_max)", "a_0 = 0"],
    notes=[ZERO_START_NOTE],
)
def check_iterate_norm(d: int, states: int, B: int, path: Array, link: Link, step: float) -> Relation:
    """On any data, no row of an iterate of SGD-RER is longer than 2 gamma R_max T."""
    R = compute_max_squared_norm(path)
    run = ReplayRun(split_buffers(path[None], B), B, np.zeros(d), link, step / (2 * R))
    return always(norm(run.iterates, axis=2).max()) <= coupling.crude_iterate_norm(run.gamma, R, states - 1)


@claim(
    "lemma-4",
    **EXPANSIVE | BUFFERS,
    step=OPEN_UNIT_INTERVAL,
    cost=estimate_coupled_cost,
    latex=r"\|a^t_i - \tilde a^t_i\| \le (16 \gamma^2 R_{\max}^2 T^2 + 8 \gamma R_{\max} T) \rho^u",
    uses=["lemma-3", "eq-15", "lemma-21"],
    premises=["Assumptions 1 and 5", "gamma < 1 / (2 R_max)", "a_0 = 0"],
    notes=[ZERO_START_NOTE],
)
def check_coupled_iterate_distance(
    rng: Generator, size: int, N: int, B: int, u: int, step: float, **model: Any
) -> Relation:
    """The iterates on the original and the coupled process differ by a polynomial in T times rho^u, on every path."""
    system = RegularSystem(**model)
    X, X_coupled, max_norm = sample_coupled_buffers(system, rng, size, N, B, u)
    # The lemma is pathwise, so each path has the step size that its own R_max allows. A path of zeros allows any.
    R = np.where(max_norm > 1e-50, max_norm, 1.0)[:, 0] ** 2
    gamma = step / (2 * R)
    original, coupled = (ReplayRun(data, B, system.A[0], system.link, gamma).iterates for data in (X, X_coupled))
    bound = coupling.coupled_iterate_distance(gamma, R, N * (B + u), model["rho"], u)
    return always(norm(original - coupled, axis=2), scale=step) <= bound


@claim(
    "eq-20",
    T=integers(2, 10**6),
    d=integers(1, 100),
    rho=reals(0, 1, exclude_max=True),
    alpha=reals(regime.MIN_ALPHA, 20),
    latex=r"\mathbb{P}\left[\left(\hat{\mathcal D}^{0,N-1} \cap \bigcap_r \mathcal E^r_{0,B-1}\right)^c\right]"
    r" \le \frac{1}{2T^\alpha}",
    uses=["theorem-8"],
    premises=["R and beta as in Section C.4", "the linear system with A* = rho I and normal noise"],
    notes=[
        "The probability is far too small to sample, so the left side is the union bound with exact chi-squared "
        "tails, which is at least the probability itself.",
        "Possible scan error: the right side is barely legible, and is read as the proof of Claim 5 uses it.",
    ],
)
def check_data_bounds(T: int, d: int, rho: float, alpha: float) -> Relation:
    """Except with probability 1 / (2 T^alpha), R bounds the covariates of both processes, and beta both noises."""
    covariate = chdtrc(d, (1 - rho**2) * regime.covariate_radius(T, d, rho, alpha=alpha))
    noise = chdtrc(1, regime.noise_level(T, alpha=alpha))
    return always(2 * T * (covariate + noise)) <= coupling.unbounded_data_probability(T, alpha)
