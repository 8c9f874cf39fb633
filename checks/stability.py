"""Lemmas 7 and 8, and (41), (44), (139) and (153): SGD-RER is stable under resampling one noise vector."""

from dataclasses import replace
from functools import reduce
from typing import Any

import numpy as np
from numpy.linalg import norm
from numpy.random import Generator

import nlds
from bounds import regime, stability
from checks._replay import ReplayRun, compute_operator_norm
from checks._replay_config import ASSUMPTIONS, STEPS, ReplayConfig, estimate_run_cost, make_config, snug
from checks._systems import EXPANSIVE, MATRICES, SMOOTH_LINKS, Array, Domains, Family, rotation
from lemmacheck import Relation, always, claim
from lemmacheck.domains import choice, constant, integers, matrices, reals, vectors
from nlds import Link, System

# Two buffers. `starts` is in units of sqrt(R / d) and the noise in units of sqrt(beta), so that the event E holds.
# E bounds the resampled noise `fresh` in the row under study only: the other rows are `kick` times larger.
TWO_BUFFERS = Domains(
    d=integers(1, 2),
    B=integers(1, 3),
    j=integers(0, lambda B: B - 1),
    rho=reals(0, 1, exclude_max=True),
    matrix=MATRICES,
    link=SMOOTH_LINKS,
    sigma=choice(1.0, 0.05, 5.0),
    step=STEPS,
    starts=matrices(2, "d", -1, 1),
    first=matrices("B", "d", -1, 1),
    second=matrices("B", "d", -1, 1),
    fresh=vectors("d", -1, 1),
    kick=reals(1, None),
    cost=1.5e5,
)
PREMISES = [ASSUMPTIONS, "R, beta and gamma as in Section C.4, with T = 2 B; the statement does not involve the gap"]
PRINTED = TWO_BUFFERS | {"covered": False, "premises": [*PREMISES, "the events E and D"]}
REPAIRED = TWO_BUFFERS | {
    "covered": True,
    "premises": [*PREMISES, "the events E and D, and D for the resampled covariates too"],
}
UNBOUNDED_COVARIATES = (
    "The event bounds the resampled noise in the row under study, but not the covariates that it changes. "
)


def run_with_resampling(
    *,
    d: int,
    B: int,
    j: int,
    rho: float,
    matrix: Family,
    link: Link,
    sigma: float,
    step: float,
    starts: Array,
    first: Array,
    second: Array,
    fresh: Array,
    kick: float,
    covered: bool,
    distance: float | None = None,
) -> tuple[ReplayConfig, ReplayRun, ReplayRun]:
    """Return a configuration, a run, and that run with the noise of sample `j` in the first buffer resampled.

    `first` and `second` are the noise of the two buffers; TWO_BUFFERS gives the units. R is the minimum that Section
    C.4 and the event D allow. If `covered`, D also holds for the resampled run.
    """
    system = System(matrix(d, rho), link, nlds.gaussian(sigma))
    R, beta = float(regime.covariate_radius(2 * B, d, rho, sigma**2)), float(regime.noise_level(2 * B, sigma**2))
    config = ReplayConfig(system, 2, B, 0, R, beta, sigma**2 / (1 - rho**2), step)
    run = config.run_on_noise(starts * np.sqrt(R / d), np.sqrt(beta) * np.array([[first, second]]))
    resampled_run = run.resample_noise(system, j, np.sqrt(beta) * fresh * np.where(np.arange(d), kick, 1))
    config = replace(config, R=max(R, run.radius[0], resampled_run.radius[0] if covered else 0))
    return config, config.run_on_buffers(run.buffers, distance), config.run_on_buffers(resampled_run.buffers, distance)


def compute_iterate_shifts(run: ReplayRun, resampled_run: ReplayRun) -> tuple[Array, float]:
    """Return the distances between the iterates of `run` and `resampled_run`, and the scale of their cancellation."""
    return norm(run.iterates[0] - resampled_run.iterates[0], axis=1), np.abs(run.iterates).max()


@claim(
    "lemma-7/earlier-iterates",
    **EXPANSIVE | {"d": integers(1, 3), "rho": choice(0.0, 0.6)},
    N=integers(2, 4),
    stretch=integers(1, 4),
    step=STEPS,
    k=integers(lambda stretch: stretch, lambda N, stretch: N * stretch - 1),
    cost=lambda d, rho, noise, N, stretch: 2 * estimate_run_cost(snug, d, rho, noise, N, stretch),
    latex=r"\bar{\tilde a}^s_i = \tilde a^s_i \text{ for } s < r, \quad \bar{\tilde a}^r_0 = \tilde a^r_0",
)
def check_earlier_iterates(rng: Generator, size: int, k: int, **parameters: Any) -> Relation:
    """Equations (36) and (37): resampling the noise of sample k changes no iterate before that sample's buffer."""
    config = make_config(snug, **parameters)
    run = config.sample_run(rng, size)
    resampled_run = run.resample_noise(config.system, k, config.system.noise.sample(rng, (size, config.system.d)))
    earlier = slice(1, k // config.B * config.B + 1)
    return always(resampled_run.iterates[:, earlier]) == run.iterates[:, earlier]


SHIFT = (
    r"\|\bar{\tilde a}^s_i - \tilde a^s_i\| \le C_2 \gamma R B \frac{\sqrt{R\beta}}{\zeta\lambda_{\min}}"
    r" + 8\gamma R B\|a_0 - a^*\| \text{ for } s > r"
)
ZERO_START_NOTE = (
    "With a_0 = 0, and with the term in its distance to a* that Remark 3 suppresses, which matters as rho -> 1."
)


@claim(
    "lemma-7/shift",
    **PRINTED,
    C=constant(),
    latex=SHIFT,
    uses=["eq-139", "lemma-7/bounded"],
    erratum=UNBOUNDED_COVARIATES + "A large resampled noise in another row moves the later iterates by any amount.",
    notes=[ZERO_START_NOTE],
)
@claim(
    "lemma-7/shift-repaired",
    **REPAIRED,
    C=constant(),
    latex=SHIFT,
    uses=["eq-139/repaired", "lemma-7/bounded"],
    repairs="lemma-7/shift",
    notes=[ZERO_START_NOTE],
)
def check_iterate_shift(C: float, **data: Any) -> Relation:
    """Equation (38): resampling one noise vector moves the iterates of later buffers by a multiple of gamma."""
    config, run, resampled_run = run_with_resampling(**data)
    shift, scale = compute_iterate_shifts(run, resampled_run)
    bound = stability.resampled_iterate_shift(
        config.gamma, config.B, *config.stability_parameters, C, float(norm(run.truth))
    )
    return always(shift[config.B :], scale=scale) <= bound


STEPWISE = (
    r"\|\bar{\tilde a}^r_i - \tilde a^r_i\| \le 4\min(i, j+1)\gamma\sqrt{R\beta}"
    r" + \sum_{k<\min(i,j)} 4\gamma R\|\tilde a^r_k - a^*\|"
)


@claim(
    "eq-139",
    **PRINTED,
    distance=reals(0, 2),
    latex=STEPWISE,
    erratum=UNBOUNDED_COVARIATES + "One step on a large resampled covariate moves the iterate past the bound.",
)
@claim("eq-139/repaired", **REPAIRED, distance=reals(0, 2), latex=STEPWISE, repairs="eq-139")
def check_stepwise_shift(**data: Any) -> Relation:
    """Each sample that the resampling changes adds a multiple of gamma to the shift, and later samples add nothing."""
    config, run, resampled_run = run_with_resampling(**data)
    shift, scale = compute_iterate_shifts(run, resampled_run)
    i, j = np.arange(1, 2 * config.B + 1), data["j"]
    errors = np.append(0, norm(run.iterates[0] - run.truth, axis=1).cumsum())[np.minimum(i, j)]
    bound = stability.resampled_steps_shift(np.minimum(i, j + 1), errors, config.gamma, config.R, config.beta)
    return always(shift[1:], scale=scale) <= bound


# A counterexample requires a second coordinate that affects the first, and a link whose slope can change.
INTERACTING_ROWS = {"d": 2, "B": integers(2, 3), "link": nlds.smooth(0.5), "matrix": rotation, "rho": reals(0.1, 0.9)}
PRODUCT_SHIFT = (
    r"\left\|\tilde H^{t-r}_{j+1,B-1}\prod_{s=r-1}^1 \tilde H^{t-s}_{0,B-1} - \mathcal R^{t-r}_{-j}\left["
    r"\tilde H^{t-r}_{j+1,B-1}\prod_{s=r-1}^1 \tilde H^{t-s}_{0,B-1}\right]\right\|"
    r" \le C B t \|\phi''\| \gamma^2 R^3 B \frac{\sqrt\beta}{\zeta\lambda_{\min}}"
)


@claim(
    "lemma-8",
    **PRINTED.omit_keys("kick") | INTERACTING_ROWS,
    C=constant(),
    latex=PRODUCT_SHIFT,
    uses=["lemma-7/shift", "eq-41", "eq-44"],
    erratum="Like Lemma 7, it is stated on an event that does not bound the resampled covariates. A resampled noise "
    "of order 1 / gamma in another row changes the later slopes by a fixed amount, and so the product by order "
    "gamma, not gamma^2.",
)
@claim(
    "lemma-8/repaired",
    **REPAIRED.omit_keys("kick"),
    C=constant(),
    latex=PRODUCT_SHIFT,
    uses=["lemma-7/shift-repaired", "eq-41", "eq-44"],
    repairs="lemma-8",
)
def check_product_shift(C: float, **data: Any) -> Relation:
    """Resampling one noise vector moves the product H over the later samples by a multiple of gamma^2.

    In the other rows, the resampled noise is measured in units of 1 / step: the size at which it moves an iterate.
    """
    config, run, resampled_run = run_with_resampling(kick=1 / data["step"], **data)
    next_index = data["j"] + 1
    shift = compute_operator_norm(
        run.compute_products()[0, next_index] - resampled_run.compute_products()[0, next_index]
    )
    return always(shift, scale=1e-3) <= C * config.product_shift


@claim(
    "eq-153",
    **REPAIRED | {"premises": ["Assumption 1", "gamma R <= 1", "the event D, for the resampled covariates too"]},
    distance=reals(0, 2),
    latex=r"\left\|\tilde H^{t-r_1}_{0,B-1} - \mathcal R^{t-r_1}_{-j_1} \tilde H^{t-r_1}_{0,B-1}\right\|"
    r" \le 4\gamma RB",
    uses=["eq-41"],
)
def check_buffer_product_shift(**data: Any) -> Relation:
    """Resampling one noise vector moves the product H over its own buffer by at most 4 gamma R B."""
    config, run, resampled_run = run_with_resampling(**data)
    R = max(run.radii[0, 0], resampled_run.radii[0, 0], 1e-100)
    gamma = config.step / R
    H, H_resampled = (
        replace(variant, gamma=gamma, buffers=variant.buffers[:, :1]).compute_products()[0, 0]
        for variant in (run, resampled_run)
    )
    return always(compute_operator_norm(H - H_resampled), scale=1e-3) <= stability.resampled_buffer_shift(
        gamma, config.B, R
    )


def make_contractions(entries: Array) -> Array:
    """Return each row of four `entries` as a 2 x 2 matrix, scaled down to norm 1 if its norm is larger."""
    factors = entries.reshape(-1, 2, 2)
    return factors / np.maximum(1, compute_operator_norm(factors))[:, None, None]


@claim(
    "eq-41",
    k=integers(1, 3),
    first=matrices("k", 4, -1, 1),
    second=matrices("k", 4, -1, 1),
    cost=4e4,
    latex=r"\left\|\prod_{l=1}^k A_l - \prod_{l=1}^k \bar A_l\right\| \le \sum_{l=1}^k \|A_l - \bar A_l\|",
    premises=["every factor has norm at most 1"],
)
def check_product_difference(first: Array, second: Array) -> Relation:
    """Two products of contractions differ by at most the sum of the differences between their factors."""
    A, other = make_contractions(first), make_contractions(second)
    difference = reduce(np.matmul, A) - reduce(np.matmul, other)
    return always(compute_operator_norm(difference), scale=1e-3) <= compute_operator_norm(A - other).sum()


@claim(
    "eq-44",
    d=integers(1, 3),
    zeta=reals(0, 1, exclude_min=True),
    a=vectors("d", -2, 2),
    other=vectors("d", -2, 2),
    truth=vectors("d", -1, 1),
    X=vectors("d", -4, 4),
    cost=2e4,
    latex=r"|\phi'(\xi) - \mathcal R\phi'(\xi)| \le \frac12\|\phi''\|\,\|\tilde a - \bar{\tilde a}\|\,\|\tilde X\|",
    premises=["Assumption 2"],
)
def check_slope_difference(zeta: float, a: Array, other: Array, truth: Array, X: Array) -> Relation:
    """The mean-value slopes of two iterates differ by at most half the curvature times their inputs' distance."""
    link = nlds.smooth(zeta)
    slopes = link.secant([a @ X, other @ X], truth @ X)
    return always(abs(slopes[0] - slopes[1]), scale=1e-3) <= link.curvature / 2 * norm(a - other) * norm(X)
