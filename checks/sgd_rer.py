"""Theorem 3: the error of SGD-RER on the original process, streamed."""

from typing import Any

import numpy as np
from numpy.random import Generator

import nlds
from bounds import regime
from bounds.sgd_rer import sgd_rer_error
from checks._replay_config import ASSUMPTIONS, RELAXED, ReplayConfig, Tuning, make_config, section_c4, snug
from checks._systems import Domains, diagonal, estimate_stationary_cost
from lemmacheck import E, Relation, claim
from lemmacheck.domains import constant
from nlds import Noise

THEOREM_3 = Domains(
    latex=r"\mathbb{E}\|\hat A_{t_0,N} - A^*\|_F^2 \le \frac{C d^2\beta}{\zeta^2\lambda_{\min}B(N - t_0)}"
    r" + \bar P d\,(\gamma^{7/2}T^2 + \gamma^6T^4) \quad + C\|A_0 - A^*\|_F^2"
    r"\frac{e^{-c_2\zeta\gamma B\lambda_{\min}t_0}}{(N - t_0)\zeta\gamma B\lambda_{\min}}"
    r" + \frac{C\gamma^2R\sigma^2d}{T^{\alpha/2-2}}",
    uses=["theorem-6", "theorem-7", "lemma-4", "lemma-5", "eq-20"],
    notes=[
        "Reconstructed: the theorem is stated in the main body. This is (93), the last line of its proof, with "
        "A_0 = 0 and half of the buffers as the burn-in t_0.",
        "The unnamed polynomial P is set to 0, which only lowers the bound.",
    ],
)


def build_error_relation(config: ReplayConfig, rng: Generator, size: int, t0: int, C: float, c2: float) -> Relation:
    """Return (93) for SGD-RER under `config`, with burn-in `t0` and constants `C` and `c2`, on `size` streams."""
    system = config.system
    data = system.stream(rng, size, int(config.T), "stationary")
    estimate = nlds.sgd_rer(
        data, system.link, step_size=config.gamma, buffer=config.B, gap=config.u, radius=config.R, burn_in=t0
    )
    layout = {
        "N": config.N,
        "t0": t0,
        "B": config.B,
        "u": config.u,
        "d": system.d,
        "distance": np.linalg.norm(system.A),
    }
    scales = {
        "gamma": config.gamma,
        "R": config.R,
        "beta": config.beta,
        "zeta": config.zeta,
        "lam": config.lam,
        "variance": config.variance,
    }
    bound = sgd_rer_error(**layout, **scales, C=C, c=c2)
    return E(((estimate - system.A) ** 2).sum(axis=(1, 2)), within=(0, None)) <= bound


def short_gap(d: int, rho: float, noise: Noise, N: int, stretch: int) -> tuple[int, int, float, float]:
    """Return the R and beta of `snug`, the minimum gap u with `rho`^u <= 1/1000, and B = `stretch` u."""
    u = int(regime.least_gap(1000, rho, alpha=0.5))
    _, _, R, beta = snug(d, rho, noise, N, stretch)
    return stretch * u, u, R, beta


def estimate_stream_cost(tuning: Tuning, d: int, rho: float, noise: Noise, N: int, stretch: int) -> float:
    B, u, _, _ = tuning(d, rho, noise, N, stretch)
    return estimate_stationary_cost(d, rho, N * (B + u))


@claim(
    "theorem-3/long-run",
    **RELAXED
    | THEOREM_3
    | {
        "tuning": short_gap,
        "cost": estimate_stream_cost,
        "relaxes": "items 2, 3, 5 and 6 of Section C.4: R and beta are no larger than the noise requires, the gap "
        "has rho^u <= 1/1000, and B is 1 to 4 gaps",
    },
    C=constant(),
    c2=constant(small=True),
)
def check_long_run_error(rng: Generator, size: int, C: float, c2: float, **parameters: Any) -> Relation:
    """Averaged over the last half of the buffers, SGD-RER has a squared error of order d^2 / T and a decaying bias."""
    config = make_config(**parameters)
    return build_error_relation(config, rng, size, config.N // 2, C, c2)


def compute_min_buffer_count(rho: float) -> int:
    """Return the buffer count at the minimum horizon of Section C.4, for the scalar linear system of norm `rho`."""
    T = regime.least_horizon(1, rho, 1)
    u = regime.least_gap(T, rho)
    return int(T // (regime.least_replay_buffer(u, 1, rho) + u))


@claim(
    "theorem-3",
    **THEOREM_3,
    tuning=section_c4,
    d=1,
    rho=0.1,
    noise=nlds.gaussian(),
    N=compute_min_buffer_count(0.1),
    stretch=1,
    cost=estimate_stream_cost,
    min_effort="thorough",
    min_samples=64,
    min_batch=32,
    premises=[ASSUMPTIONS, "all of Section C.4, with alpha = 10 and the unnamed constants at 1"],
)
def check_regime_error(rng: Generator, size: int, **parameters: Any) -> Relation:
    """At the minimum horizon that meets every premise, the squared error of SGD-RER is within its bound.

    The system is scalar and linear, and the average keeps the second half of the buffers. The constants are fixed at
    1, so that one pass over the stream decides the claim.
    """
    config = make_config(matrix=diagonal, link=nlds.identity(), step=1.0, **parameters)
    return build_error_relation(config, rng, size, config.N // 2, 1.0, 1.0)
