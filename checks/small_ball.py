"""Lemma 15 and (103): the second moment of one buffer is, with constant probability, at least half its mean."""

import math
from typing import Any

import numpy as np
from numpy.random import Generator

from bounds import conditioning
from bounds.conditioning import SMALL_BALL_PROBABILITY
from bounds.mixing import Real
from checks._regular import ASSUMPTION_4, REGULAR_HEAVY_TAILED, RegularSystem, bracket_mean, estimate_second_moment
from checks._systems import STABLE, Array, Event, Family, estimate_stationary_cost
from lemmacheck import P, Relation, Term, assume, between, claim
from lemmacheck.domains import constant, integers, reals, sphere
from nlds import Link, Noise

BUFFERS = STABLE | {
    "u": sphere("d"),
    "B": integers(1, None),
    "C": constant(depends_on=["noise"]),
    "cost": lambda d, rho, B: estimate_stationary_cost(d, rho, 2 * B + 10),
    "premises": ["Assumption 3", "Assumption 5", "a stationary path"],
}

EVENT = r"x^\top \hat G_B x \ge \frac{1}{2} x^\top Gx"
PRINTED = r"B \ge \frac{C d}{(1-\rho)(1-\rho^2)} \log\frac{d}{1-\rho} \;\Rightarrow\; "
REPAIRED = r"B \ge \frac{C d}{(1-\rho)(1-\rho^2)} \log\frac{ed}{1-\rho} \;\Rightarrow\; "
UNCONDITIONAL = rf"\mathbb{{P}}\left({EVENT}\right) \ge p_0 = \frac{{1}}{{16}}"
CONDITIONAL = (
    rf"\mathbb{{P}}\left({EVENT} \mid \mathcal{{A}}\right)"
    r" \ge \frac{p_0 - \mathbb{P}(\mathcal{A}^c)}{\mathbb{P}(\mathcal{A})}"
)
TAU = (
    rf"\mathbb{{P}}\left({EVENT}\right) \ge \frac{{1}}{{8(1+\tau_B)}},\quad "
    r"\tau_B = \frac{C d\sigma^2}{x^\top Gx\, B(1-\rho)(1-\rho^2)} \log"
)


class Buffers:
    """`size` independent buffers of `B` stationary states, projected onto the unit vector `u`."""

    def __init__(self, rng: Generator, size: int, B: int, u: Array, *system: Any) -> None:
        self.gram = estimate_second_moment(*system)
        self.form = float(u @ self.gram.matrix @ u)
        self.squares = np.mean((RegularSystem(*system).simulate(rng, size, B - 1, "stationary") @ u) ** 2, axis=1)

    def estimate_probability(self, given: Event | None = None) -> Term:
        """Return the probability that x' G_B x is at least half of x'Gx, conditional on the event `given`."""
        lower, upper = (P(2 * self.squares >= self.form + sign * self.gram.error, given) for sign in (1, -1))
        return bracket_mean(lower, upper, self.gram)

    def build_conditional_relation(self, rng: Generator, removed_fraction: float) -> Relation:
        """Return the conditional form of Lemma 15(1) for a worst-case event.

        The event excludes only buffers with x' G_B x >= x'Gx / 2, each with probability `removed_fraction`.
        """
        removed = (2 * self.squares >= self.form) & (rng.random(len(self.squares)) < removed_fraction)
        excluded: Any = P(removed)
        return self.estimate_probability(given=~removed) >= conditioning.conditional_small_ball(excluded)

    def build_paley_zygmund_relation(self, B: int, min_buffer_size: Real, variance: float) -> Relation:
        """Return (103) for buffers of size `B`, from the `min_buffer_size` of Lemma 15(1) and the noise `variance`."""
        forms = np.maximum(self.form + np.array([-1, 1]) * self.gram.error, variance)
        low, high = np.asarray(conditioning.small_ball_probability(B, min_buffer_size, forms, variance))
        return self.estimate_probability() >= between(low, high, miss=self.gram.miss)


@claim(
    "eq-103",
    **BUFFERS,
    latex=TAU + r"\frac{d}{1-\rho}",
    uses=["lemma-14/logarithm"],
    erratum="At d = 1 and rho = 0 the logarithm makes tau_B vanish, and sparse noise then has a probability below 1/8 "
    "for any constant. With log(ed / (1 - rho)), as in the repair of Lemma 14, the step holds.",
)
def check_paley_zygmund(
    rng: Generator, size: int, d: int, rho: float, matrix: Family, link: Link, noise: Noise, u: Array, B: int, C: float
) -> Relation:
    """By the Paley-Zygmund inequality a buffer has half the mean square with probability 1 / (8 (1 + tau_B))."""
    buffers = Buffers(rng, size, B, u, d, rho, matrix, link, noise)
    return buffers.build_paley_zygmund_relation(B, conditioning.least_buffer(d, rho, C), noise.variance)


@claim("eq-103/repaired", **BUFFERS, latex=TAU + r"\frac{ed}{1-\rho}", uses=check_paley_zygmund.uses, repairs="eq-103")
def check_paley_zygmund_repaired(
    rng: Generator, size: int, d: int, rho: float, matrix: Family, link: Link, noise: Noise, u: Array, B: int, C: float
) -> Relation:
    """The Paley-Zygmund step holds with log(ed / (1 - rho)) in tau_B."""
    buffers = Buffers(rng, size, B, u, d, rho, matrix, link, noise)
    return buffers.build_paley_zygmund_relation(B, conditioning.least_buffer_repaired(d, rho, C), noise.variance)


@claim(
    "lemma-15/sub-gaussian",
    **BUFFERS,
    latex=PRINTED + UNCONDITIONAL,
    uses=["eq-103", "lemma-14/logarithm"],
    erratum="At d = 1 and rho = 0 the logarithm is 0 and allows B = 1, where noise that is nonzero once in 100 draws "
    "gives a probability of 0.01, below 1/16. With log(ed / (1 - rho)) the lemma holds.",
)
def check_small_ball(
    rng: Generator, size: int, d: int, rho: float, matrix: Family, link: Link, noise: Noise, u: Array, B: int, C: float
) -> Relation:
    """Lemma 15(1): along any x, a long enough buffer has half the mean square with probability at least 1/16."""
    assume(B >= conditioning.least_buffer(d, rho, C))
    return Buffers(rng, size, B, u, d, rho, matrix, link, noise).estimate_probability() >= SMALL_BALL_PROBABILITY


@claim(
    "lemma-15/sub-gaussian-repaired",
    **BUFFERS,
    latex=REPAIRED + UNCONDITIONAL,
    uses=check_small_ball.uses,
    repairs="lemma-15/sub-gaussian",
)
def check_small_ball_repaired(
    rng: Generator, size: int, d: int, rho: float, matrix: Family, link: Link, noise: Noise, u: Array, B: int, C: float
) -> Relation:
    """Lemma 15(1) holds once the minimum buffer has log(ed / (1 - rho))."""
    assume(B >= conditioning.least_buffer_repaired(d, rho, C))
    return Buffers(rng, size, B, u, d, rho, matrix, link, noise).estimate_probability() >= SMALL_BALL_PROBABILITY


# The fraction of the buffers with x' G_B x >= x'Gx / 2 that the conditioning event removes.
REMOVED_FRACTIONS = reals(0, 0.5)


@claim(
    "lemma-15/conditional",
    **BUFFERS,
    share=REMOVED_FRACTIONS,
    latex=PRINTED + CONDITIONAL,
    uses=["lemma-15/sub-gaussian"],
    erratum="An event of probability 1 gives the first part of the lemma, which fails at d = 1, rho = 0 and "
    "B = 1. The same repair, log(ed / (1 - rho)), applies here.",
)
def check_conditional_small_ball(
    rng: Generator,
    size: int,
    d: int,
    rho: float,
    matrix: Family,
    link: Link,
    noise: Noise,
    u: Array,
    B: int,
    share: float,
    C: float,
) -> Relation:
    """Lemma 15(1), given any event whose complement has probability below 1/16: the probability stays above q_0."""
    assume(B >= conditioning.least_buffer(d, rho, C))
    return Buffers(rng, size, B, u, d, rho, matrix, link, noise).build_conditional_relation(rng, share)


@claim(
    "lemma-15/conditional-repaired",
    **BUFFERS,
    share=REMOVED_FRACTIONS,
    latex=REPAIRED + CONDITIONAL,
    uses=check_conditional_small_ball.uses,
    repairs="lemma-15/conditional",
)
def check_conditional_small_ball_repaired(
    rng: Generator,
    size: int,
    d: int,
    rho: float,
    matrix: Family,
    link: Link,
    noise: Noise,
    u: Array,
    B: int,
    share: float,
    C: float,
) -> Relation:
    """The conditional form of Lemma 15(1) holds once the minimum buffer has log(ed / (1 - rho))."""
    assume(B >= conditioning.least_buffer_repaired(d, rho, C))
    return Buffers(rng, size, B, u, d, rho, matrix, link, noise).build_conditional_relation(rng, share)


def _compute_min_heavy_buffer(d: int, rho: float, noise: Noise, c_rho: float) -> int:
    return math.ceil(conditioning.least_heavy_buffer(noise.fourth_moment(d), rho, noise.variance, c_rho))


@claim(
    "lemma-15/heavy-tailed",
    **REGULAR_HEAVY_TAILED | {"c_rho": reals(1, None)},
    u=sphere("d"),
    extra=integers(0, None),
    cost=lambda d, rho, noise, c_rho, extra: estimate_stationary_cost(
        d, rho, 2 * (_compute_min_heavy_buffer(d, rho, noise, c_rho) + extra)
    ),
    latex=r"B \ge \frac{4 C_\rho^6 M_4}{(1-\rho)^4(1-\rho^2)\sigma^4} \;\Rightarrow\; " + UNCONDITIONAL,
    uses=["lemma-14/heavy-tailed"],
    premises=[ASSUMPTION_4, "Assumption 6", "a stationary path", "B is `extra` more than the allowed minimum"],
    notes=["Gap in the proof: its constants give p_0 = 1/24 here. The claim checks the 1/16 of the first part."],
)
def check_heavy_tailed_small_ball(
    rng: Generator,
    size: int,
    d: int,
    rho: float,
    matrix: Family,
    link: Link,
    noise: Noise,
    c_rho: float,
    u: Array,
    extra: int,
) -> Relation:
    """Lemma 15(2): with only a fourth moment, a longer buffer has half the mean square with constant probability."""
    B = _compute_min_heavy_buffer(d, rho, noise, c_rho) + extra
    return Buffers(rng, size, B, u, d, rho, matrix, link, noise, c_rho).estimate_probability() >= SMALL_BALL_PROBABILITY
