"""Proposition 3 and the first part of Lemma 7: the distance of the iterates to a* is bounded."""

from typing import Any

import numpy as np
from numpy.random import Generator

from bounds import stability
from checks._replay import compute_squared_norm
from checks._replay_config import IN_REGIME, RELAXED, ReplayConfig, make_config
from checks._systems import Array, Domains, Event
from lemmacheck import P, Relation, always, claim
from lemmacheck.domains import constant, reals

DISTANCES = reals(0, 1)


def sample_excursion(config: ReplayConfig, rng: Generator, size: int, distance: float) -> tuple[Array, Event]:
    """Return the maximum distance of an iterate to a* minus the initial `distance`, and whether D and E hold."""
    run = config.sample_run(rng, size, distance)
    errors = np.sqrt(compute_squared_norm(run.iterates - run.truth))
    # A bounded noise may equal beta exactly, and is recovered here only up to rounding error.
    bounded = (run.radius <= config.R) & ((run.noise**2).max(axis=1) <= config.beta * (1 + 1e-9))
    return errors.max(axis=1) - errors[:, 0], bounded


PROPOSITION_3 = Domains(
    distance=DISTANCES,
    failure=reals(0.02, 0.9),
    C=constant(),
    latex=r"\mathbb{P}\left(\max_{t,j}\|\tilde a^{t-1}_j - a^*\| \le \|a_0 - a^*\| + 2\gamma B\sqrt{R\beta}\, C"
    r"\left(d + \log\frac N\delta + \frac{1}{\zeta\gamma B\lambda_{\min}}\right) \,\middle|\,"
    r" \tilde{\mathcal D} \cap \mathcal E\right) \ge 1 - N\delta",
    uses=["eq-136", "theorem-11"],
    notes=[
        "Gap in the proof: it applies Theorem 11, which conditions on D alone, given the event E as well. Within "
        "Section C.4 the two conditional distributions differ by less than T^-alpha."
    ],
)


@claim("proposition-3/long-run", **RELAXED | PROPOSITION_3)
@claim("proposition-3", **IN_REGIME | PROPOSITION_3)
def check_excursion_probability(
    rng: Generator, size: int, distance: float, failure: float, C: float, **parameters: Any
) -> Relation:
    """Given D and E, no iterate's excursion exceeds the noise of the buffers that it still depends on.

    The probability that one does is at most `failure`, which is N delta.
    """
    config = make_config(**parameters)
    excursion, bounded = sample_excursion(config, rng, size, distance)
    bound = stability.likely_iterate_excursion(
        config.N, failure / config.N, config.system.d, config.gamma, config.B, *config.stability_parameters, C
    )
    return P(excursion > bound, given=bounded) <= failure


@claim(
    "lemma-7/bounded",
    **IN_REGIME,
    distance=DISTANCES,
    C=constant(),
    latex=r"\mathbb{P}\left[\hat{\mathcal D} \cap \mathcal E \cap \left\{\max_{r,j}\|\tilde a^r_j - a^*\|"
    r" \le \|a_0 - a^*\| + C\frac{\sqrt{R\beta}}{\zeta\lambda_{\min}}\right\}\right] \ge 1 - T^{-\alpha}",
    uses=["proposition-3", "eq-20"],
    notes=[
        "A probability of T^-alpha is too small to sample, so the bound is checked on every sampled path on which "
        "D and E hold. The probability of those events is eq-20."
    ],
)
def check_excursion_bound(rng: Generator, size: int, distance: float, C: float, **parameters: Any) -> Relation:
    """Equations (34) and (35): no iterate's excursion exceeds a multiple of sqrt(R beta) / (zeta lambda_min)."""
    config = make_config(**parameters)
    excursion, bounded = sample_excursion(config, rng, size, distance)
    return always(excursion, given=bounded, scale=1e-3) <= stability.iterate_excursion(*config.stability_parameters, C)
