"""Theorems 10 and 11: the product of H over many buffers decays, and the sum of such products is bounded."""

import math
from typing import Any

import numpy as np
from numpy.random import Generator

import nlds
from bounds import bias, conditioning, regime
from checks._arbitrary_data import ARBITRARY_DATA, run_on_path
from checks._replay import ReplayRun, compute_operator_norm
from checks._replay_config import RELAXED, compute_buffer_constant, estimate_run_cost, make_config, section_e
from checks._systems import EXPANSIVE_LINKS, Array, BufferBound, Domains
from lemmacheck import P, Relation, always, claim
from lemmacheck.domains import choice, constant, integers, reals

PREMISES = ["Assumptions 1, 3 and 5", "gamma B R <= zeta / (4 (1 + zeta))", "the event D, of probability >= 31/32"]
PRINTED = "B >= C d log(d / (1 - rho)) / ((1 - rho) (1 - rho^2))"
REPAIRED = "B >= C d log(e d / (1 - rho)) / ((1 - rho) (1 - rho^2)), with C = C_eta^2"
DECAY = (
    r"\mathbb{P}\left(\left\|\prod_{s=1}^n \tilde H^{s,\top}_{0,B-1}\right\|"
    r" \ge 2(1 - \zeta\gamma B\lambda_{\min})^{c_4 n} \,\middle|\, \tilde{\mathcal D}\right) \le \exp(-c_3 n + c_5 d)"
)
SUM = (
    r"\mathbb{P}\left(\|F_{a,N}\| \ge C\left(d + \log\frac N\delta + \frac{1}{\zeta\gamma B\lambda_{\min}}\right)"
    r" \,\middle|\, \tilde{\mathcal D}\right) \le \delta"
)


@claim(
    "theorem-10/norm",
    **ARBITRARY_DATA,
    latex=r"\left\|\prod_s \tilde H^{s,\top}_{0,B-1}\right\| \le 1",
    uses=["lemma-16"],
    premises=["Assumption 1", PREMISES[1], "the event D"],
)
def check_product_norm(step: float, **data: Any) -> Relation:
    """On the event D, the product of H over any buffers has norm at most 1."""
    run = run_on_path(step=float(step * regime.largest_step(data["B"], 1, data["link"].zeta)), **data)
    return always(compute_operator_norm(run.compute_products()[0, 0])) <= 1


def compute_prefix_products(run: ReplayRun) -> Array:
    """Return the products of H over the first 0, 1, ..., N buffers of `run`, of shape (size, N + 1, d, d)."""
    return np.stack([run.apply_products(x) for x in np.eye(len(run.truth))], axis=2)


SECTION_E = RELAXED.omit_keys("relaxes") | {
    "tuning": section_e,
    "d": integers(1, 2),
    "rho": choice(0.0, 0.3),
    "link": EXPANSIVE_LINKS,
    "stretch": integers(1, 2),
    "premises": [*PREMISES, REPAIRED],
    "cost": lambda d, rho, noise, N, stretch: d * estimate_run_cost(section_e, d, rho, noise, N, stretch),
}


@claim(
    "theorem-10/decay-repaired",
    **SECTION_E,
    c4=constant(small=True),
    level=reals(0.02, 0.5),
    latex=r"\mathbb{P}\left(\left\|\prod_{s=1}^n \tilde H^{s,\top}_{0,B-1}\right\|"
    r" \ge 2(1 - \zeta\gamma B\lambda_{\min})^{c_4 n} \,\middle|\, \tilde{\mathcal D}\right)"
    r" \le \max\{e^{-n/8 + d}, \mathrm{level}\}",
    uses=["claim-6/repaired", "theorem-10/norm"],
    repairs="theorem-10/decay",
    notes=[
        "Samples cannot confirm a probability of exp(-c_3 n), so this checks the rate of decay, with c_3 = 1/8, "
        "c_5 = 1 and the bound held above `level`. The far tail is the subject of theorem-10/quiet-repaired."
    ],
)
def check_product_decay(rng: Generator, size: int, c4: float, level: float, **parameters: Any) -> Relation:
    """Given D, the norm of the product over n buffers decays at a constant multiple of the contraction rate."""
    config = make_config(**parameters)
    run = config.sample_run(rng, size)
    exceeds_envelope = compute_operator_norm(compute_prefix_products(run)[:, -1]) > bias.product_envelope(
        config.N, config.rate, c4
    )
    return P(exceeds_envelope, given=run.radius <= config.R) <= max(
        np.exp(bias.product_log_tail(config.N, config.system.d, 1 / 8)), level
    )


@claim(
    "theorem-11/repaired",
    **SECTION_E,
    delta=reals(0.02, 0.9),
    C=constant(),
    latex=SUM,
    uses=["theorem-10/decay-repaired", "theorem-10/norm"],
    repairs="theorem-11",
)
def check_product_sum(rng: Generator, size: int, delta: float, C: float, **parameters: Any) -> Relation:
    """Given D, with probability 1 - delta the products over 0 to N - 1 buffers sum to about one over the rate."""
    config = make_config(**parameters)
    run = config.sample_run(rng, size)
    F = compute_operator_norm(compute_prefix_products(run)[:, :-1].sum(axis=1))
    bound = bias.summed_products_norm(config.N, -np.log(delta), config.system.d, config.rate, C)
    return P(F >= bound, given=run.radius <= config.R) <= delta


# Both theorems have universal constants, but the constant in their minimum B may depend on the noise. Where the
# printed logarithm vanishes, at d = 1 and A* = 0, that constant drops out and the theorems can be checked exactly:
# with a noise that is 0 except with probability p, the product stays 1 for as long as the noise is 0.
SPARSE_NOISE = Domains(p=reals(0, 0.5, exclude_min=True), stretch=integers(1, 4), cost=1e5)
SPARSE_SYSTEM = "d = 1, A* = 0, the identity link, the largest step, and noise that is 0 except with probability p"
AS_PRINTED = SPARSE_NOISE | {"least_buffer": conditioning.least_buffer, "premises": [*PREMISES, PRINTED, SPARSE_SYSTEM]}
AS_REPAIRED = SPARSE_NOISE | {
    "least_buffer": conditioning.least_buffer_repaired,
    "premises": [*PREMISES, REPAIRED, SPARSE_SYSTEM],
}
VANISHING_LOGARITHM = (
    "At d = 1 and rho = 0 the logarithm in the minimum B vanishes, so B = 1 is allowed for every noise. "
)
CONSEQUENCE = "This checks a consequence of the theorem on the system that refutes the printed form, not all of it."
SCALES = np.geomspace(1, 1e6, 200)


def compute_sparse_rates(p: float, stretch: int, least_buffer: BufferBound) -> tuple[float, float]:
    """Return the contraction rate, and -log P(all covariates of a buffer are 0), for spikes of probability `p`.

    B is `stretch` times the minimum that `least_buffer` allows.
    """
    B = stretch * max(1.0, np.ceil(least_buffer(1, 0.0, compute_buffer_constant(nlds.spikes(p)))))
    return float(regime.contraction_rate(regime.largest_step(B, 1 / p, 1), B, 1)), -B * math.log1p(-p)


TAIL_CONSTANTS = {"C2": constant(), "c3": constant(small=True), "c4": constant(small=True), "c5": constant()}


@claim(
    "theorem-10/decay",
    **AS_PRINTED | TAIL_CONSTANTS,
    latex=DECAY,
    uses=["claim-6", "theorem-10/norm"],
    erratum=VANISHING_LOGARITHM + "If the noise is 0 except with probability p, the product over n buffers is 1 with "
    "probability (1 - p)^n, so c_3 would have to be below every p.",
    notes=["Possible scan error: the proof's exponents mix a - b and b - a; both are read as n - 1."],
)
@claim(
    "theorem-10/quiet-repaired",
    **AS_REPAIRED | TAIL_CONSTANTS,
    latex=DECAY,
    uses=["claim-6/repaired", "theorem-10/norm"],
    repairs="theorem-10/decay",
    notes=[CONSEQUENCE],
)
def check_sparse_product_decay(
    p: float, stretch: int, least_buffer: BufferBound, C2: float, c3: float, c4: float, c5: float
) -> Relation:
    """For every n >= C_2, the product over n buffers reaches its envelope with exponentially small probability.

    Once the envelope is below 1, that probability is at least that of n all-zero buffers. Logarithms are compared.
    """
    rate, zero_exponent = compute_sparse_rates(p, stretch, least_buffer)
    n = np.ceil(SCALES / p * SCALES ** (math.log(1 / p) / math.log(SCALES[-1])))
    is_applicable = (n >= C2) & (bias.product_envelope(n, rate, c4) <= 1)
    return always(np.where(is_applicable, c3 * n, 0)) <= zero_exponent * n + c5


@claim(
    "theorem-11",
    **AS_PRINTED,
    C=constant(),
    latex=SUM,
    uses=["theorem-10/decay", "theorem-10/norm"],
    erratum=VANISHING_LOGARITHM
    + "If the noise is 0 except with probability p, the sum reaches log(1 / delta) / p with "
    "probability about delta, while the bound is of order log(1 / delta) + 1 / p.",
)
@claim(
    "theorem-11/quiet-repaired",
    **AS_REPAIRED,
    C=constant(),
    latex=SUM,
    uses=["theorem-10/quiet-repaired", "theorem-10/norm"],
    repairs="theorem-11",
    notes=[CONSEQUENCE],
)
def check_sparse_product_sum(p: float, stretch: int, least_buffer: BufferBound, C: float) -> Relation:
    """For every delta, the sum F of the products stays below its bound with probability 1 - delta.

    Each all-zero buffer at the start adds 1 to F. So the bound must cover the N whose first N - 1 buffers are all zero
    with probability above delta.
    """
    rate, zero_exponent = compute_sparse_rates(p, stretch, least_buffer)
    confidence = SCALES / (1000 * p)
    N = np.ceil(confidence / zero_exponent)
    return always(N) <= bias.summed_products_norm(N, confidence, 1, rate, C)
