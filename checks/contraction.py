"""Lemma 16, Claim 6 and (64): one buffer's product H contracts."""

from typing import Any

import numpy as np
from numpy.random import Generator

from bounds import bias, conditioning
from bounds.regime import largest_step
from checks._arbitrary_data import compute_max_squared_norm
from checks._replay import compute_products
from checks._replay_config import IN_REGIME, STEPS, ReplayConfig, estimate_run_cost, make_config, snug
from checks._systems import EXPANSIVE, Array, BufferBound, Domains, Event
from lemmacheck import P, Relation, Term, assume, claim, loewner
from lemmacheck.domains import choice, constant, integers, matrices, reals, vectors

# The link enters only through its slopes, which may be any numbers in [zeta, 1].
ANY_BUFFER = Domains(
    d=integers(1, 3),
    B=integers(1, 5),
    X=matrices("B", "d", -1, 1),
    zeta=reals(0, 1, exclude_min=True),
    shares=vectors("B", 0, 1),
    cost=3e4,
)
EVENT_D_PREMISES = ["Assumption 1", "the event D: no covariate's squared norm exceeds R"]
ANY_LOAD = ANY_BUFFER | {
    "load": reals(0, 0.25, exclude_min=True, exclude_max=True),
    "premises": [*EVENT_D_PREMISES, "load = gamma B R < 1/4"],
}
SMALL_LOAD = ANY_BUFFER | {"step": STEPS, "premises": [*EVENT_D_PREMISES, "gamma B R <= zeta / (4 (1 + zeta))"]}
GRAM = r"\sum_i \tilde X_{-i} \tilde X_{-i}^\top"
SQUARE = r"\tilde H_{0,B-1}^\top \tilde H_{0,B-1}"


def compute_loss_and_gram(load: float, d: int, B: int, X: Array, zeta: float, shares: Array) -> tuple[Term, Array]:
    """Return I - H'H and 4 gamma X'X for the buffer `X`, where gamma B R = `load`.

    `shares` holds the position of each slope in [`zeta`, 1]. The claims compare I - H'H instead of H'H, so that the
    ratio of the sides measures tightness.
    """
    gamma = load / (B * compute_max_squared_norm(X))
    H = compute_products(X[None], 2 * gamma * (zeta + (1 - zeta) * shares))[0, 0]
    return loewner(np.eye(d) - H.T @ H, scale=1), 4 * gamma * X.T @ X


@claim(
    "lemma-16/lower",
    **ANY_LOAD,
    latex=rf"I - 4\gamma\left(1 + \frac{{2\gamma BR}}{{1 - 4\gamma BR}}\right) {GRAM} \preceq {SQUARE}",
)
def check_max_contraction(load: float, **buffer: Any) -> Relation:
    """A buffer removes at most 4 gamma times its Gram matrix, plus a second-order fraction."""
    loss, gram = compute_loss_and_gram(load, **buffer)
    return loss <= (1 + bias.second_order_share(load)) * gram


@claim(
    "lemma-16/upper",
    **ANY_LOAD,
    latex=rf"{SQUARE} \preceq I - 4\gamma\left(\zeta - \frac{{2\gamma BR}}{{1 - 4\gamma BR}}\right) {GRAM}",
)
def check_min_contraction(load: float, **buffer: Any) -> Relation:
    """A buffer removes at least 4 gamma zeta times its Gram matrix, minus a second-order fraction."""
    loss, gram = compute_loss_and_gram(load, **buffer)
    return loss >= (buffer["zeta"] - bias.second_order_share(load)) * gram


@claim(
    "lemma-16/small-step-lower",
    **SMALL_LOAD,
    latex=rf"I - 4\gamma\left(1 + \frac\zeta2\right) {GRAM} \preceq {SQUARE}",
    uses=["lemma-16/lower"],
)
def check_small_step_max_contraction(step: float, **buffer: Any) -> Relation:
    """With a small step, a buffer removes at most 4 gamma (1 + zeta / 2) times its Gram matrix."""
    loss, gram = compute_loss_and_gram(float(step * largest_step(1, 1, buffer["zeta"])), **buffer)
    return loss <= (1 + buffer["zeta"] / 2) * gram


@claim(
    "lemma-16/small-step-upper",
    **SMALL_LOAD,
    latex=rf"{SQUARE} \preceq I - 2\gamma\zeta {GRAM}",
    uses=["lemma-16/upper"],
)
def check_small_step_min_contraction(step: float, **buffer: Any) -> Relation:
    """With a small step, a buffer removes at least 2 gamma zeta times its Gram matrix."""
    loss, gram = compute_loss_and_gram(float(step * largest_step(1, 1, buffer["zeta"])), **buffer)
    return loss >= buffer["zeta"] / 2 * gram


def sample_shrinkage(config: ReplayConfig, rng: Generator, size: int, distance: float) -> tuple[Array, Event]:
    """Return the fraction of a fixed vector's squared norm that one buffer removes, and whether the event D holds.

    Earlier buffers matter only through that vector and the iterate, which starts at `distance` from a*.
    """
    run = config.run_on_buffers(config.system.coupled(rng, size, 1, config.B, config.u).restarted, distance)
    return run.compute_shrinkage(np.eye(config.system.d)[-1]), run.radius <= config.R


ONE_BUFFER = EXPANSIVE | {
    "d": integers(1, 3),
    "rho": choice(0.0, 0.01, 0.5, 0.9),
    "B": integers(1, None),
    "step": STEPS,
    "distance": reals(0, 10),
    "C": constant(depends_on=["noise"]),
    "cost": lambda d, rho, noise, B: estimate_run_cost(snug, d, rho, noise, 1, B),
}
CONTRACTION_TEMPLATE = (
    r"\mathbb{P}\left(\|\tilde H^{v,\top}_{0,B-1} x\|^2 %s (1 - \zeta\gamma %s\lambda_{\min}) \|x\|^2"
    r" \,\middle|\, \tilde{\mathcal D}\right) \ge q_0"
)
THEOREM_10_PREMISES = ["Assumptions 1, 3 and 5", "gamma B R <= zeta / (4 (1 + zeta))", "P(D) >= 31/32"]


@claim(
    "claim-6",
    **ONE_BUFFER,
    least_buffer=conditioning.least_buffer,
    latex=CONTRACTION_TEMPLATE % (r"\le", "B"),
    uses=["lemma-15/sub-gaussian", "lemma-16"],
    premises=[*THEOREM_10_PREMISES, "B >= C d log(d / (1 - rho)) / ((1 - rho) (1 - rho^2))"],
    erratum="At d = 1 and rho = 0 the logarithm in the minimum B vanishes, so B = 1 is allowed for any constant. "
    "With a noise that is nonzero with probability p, a buffer then contracts with probability p, which can be below "
    "any universal q_0.",
    notes=["The claim takes q_0 = 1/31, from Lemma 15(1) and the minimum P(D) that Theorem 10 allows."],
)
@claim(
    "claim-6/repaired",
    **ONE_BUFFER,
    least_buffer=conditioning.least_buffer_repaired,
    latex=CONTRACTION_TEMPLATE % (r"\le", "B"),
    uses=["lemma-15/sub-gaussian-repaired", "lemma-16"],
    premises=[*THEOREM_10_PREMISES, "B >= C d log(e d / (1 - rho)) / ((1 - rho) (1 - rho^2))"],
    repairs="claim-6",
)
def check_contraction_probability(
    rng: Generator, size: int, B: int, distance: float, least_buffer: BufferBound, C: float, **system: Any
) -> Relation:
    """Given the past and the event D, a long enough buffer shrinks a vector by its rate with probability q_0."""
    assume(B >= least_buffer(system["d"], system["rho"], C))
    config = make_config(snug, N=1, stretch=B, **system)
    removed_fraction, bounded = sample_shrinkage(config, rng, size, distance)
    return P(removed_fraction >= config.rate, given=bounded) >= bias.CONTRACTION_PROBABILITY


FIRST_BUFFER = IN_REGIME | {"N": 2, "distance": reals(0, 10)}


@claim(
    "eq-64",
    **FIRST_BUFFER,
    latex=CONTRACTION_TEMPLATE % (r"\ge", ""),
    uses=["claim-6"],
    erratum="The event is stated as that of little contraction, the reverse of Claim 6, and its rate lacks the "
    "factor B, here and in (65). For the buffers that Section C.4 requires, its probability can be 0.",
    notes=["Theorem 5 itself has the factor B, and follows from the repaired step."],
)
def check_regime_contraction(rng: Generator, size: int, distance: float, **parameters: Any) -> Relation:
    """Given D, with probability q_0 a buffer removes at most a fraction zeta gamma lambda_min of a squared norm."""
    config = make_config(**parameters)
    removed_fraction, bounded = sample_shrinkage(config, rng, size, distance)
    return P(removed_fraction <= config.rate / config.B, given=bounded) >= bias.CONTRACTION_PROBABILITY


@claim("eq-64/repaired", **FIRST_BUFFER, latex=CONTRACTION_TEMPLATE % (r"\le", "B"), uses=["claim-6"], repairs="eq-64")
def check_regime_contraction_repaired(rng: Generator, size: int, distance: float, **parameters: Any) -> Relation:
    """Given D, with probability q_0 a buffer removes at least a fraction zeta gamma B lambda_min of a squared norm."""
    config = make_config(**parameters)
    removed_fraction, bounded = sample_shrinkage(config, rng, size, distance)
    return P(removed_fraction >= config.rate, given=bounded) >= bias.CONTRACTION_PROBABILITY
