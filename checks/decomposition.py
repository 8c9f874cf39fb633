"""Lemmas 5, 6 and 9, and (21), (27) and (136): the error of SGD-RER, split into bias, diagonal and cross terms."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.linalg import norm
from numpy.random import Generator

import nlds
from bounds.variance import effective_step
from checks._arbitrary_data import ARBITRARY_DATA, run_on_path
from checks._replay import ReplayRun, compute_dot, compute_squared_norm
from checks._replay_config import STEPS, estimate_run_cost, make_config, snug
from checks._systems import EXPANSIVE, Array
from lemmacheck import Relation, always, claim, loewner
from lemmacheck.domains import choice, integers, reals

UNROLLED = (
    r"(\tilde a_n - a^*)^\top = (a_0 - a^*)^\top P_0 \cdots P_{n-1}"
    r" + 2\gamma \sum_{k<n} %s \varepsilon_k \tilde X_k^\top P_{k+1} \cdots P_{n-1}"
)


def compute_unrolled_iterate(run: ReplayRun, noise_terms: Array) -> Array:
    """Return the last iterate of `run` as a* + the initial error times the product of all H + sum(`noise_terms`)."""
    return run.truth + (run.start - run.truth) @ run.compute_products()[:, 0] + noise_terms.sum(axis=1)


def compute_cancellation_scale(run: ReplayRun) -> Array:
    """Return the magnitude of the terms that cancel in the error of an iterate of `run`, for each replicate."""
    steps = (2 * run.gamma * np.abs(run.targets) * norm(run.covariates, axis=2)).sum(axis=1, keepdims=True)
    return norm(run.truth) + np.abs(run.start).max() + steps


@claim(
    "eq-21",
    **EXPANSIVE | {"d": integers(1, 4), "rho": choice(0.0, 0.5, 0.9)},
    N=integers(1, 3),
    stretch=integers(1, 6),
    u=integers(0, 2),
    step=STEPS,
    distance=reals(0, 2),
    cost=lambda d, rho, noise, N, stretch, u: 2 * estimate_run_cost(snug, d, rho, noise, N, stretch + u),
    latex=UNROLLED % "",
    premises=["Assumption 1"],
)
def check_bias_variance_decomposition(
    rng: Generator, size: int, u: int, distance: float, **parameters: Any
) -> Relation:
    """The last iterate of SGD-RER on the coupled process is a* plus the bias (22) plus the variance term (23).

    The left side comes from the estimator itself, and the right side from the products H.
    """
    config = replace(make_config(snug, **parameters), u=u)
    run, start = config.sample_run(rng, size, distance), config.system.A + distance / np.sqrt(config.system.d)
    last = nlds.sgd_rer(
        run.buffers, run.link, step_size=config.gamma, buffer=config.B, gap=u, start=start, average=False
    )
    return always(last[:, 0], scale=compute_cancellation_scale(run)) == compute_unrolled_iterate(run, run.noise_terms)


def run_partial_buffer(**data: Any) -> tuple[ReplayRun, Array]:
    """Return the run on `data` that stops at sample `data["j"]` of its last buffer, and its last iterate."""
    j = data.pop("j")
    run = run_on_path(**data)
    sample_count = run.targets.shape[1] - run.B + j
    # A buffer of one sample is the pair of a covariate and its target, so any sequence of samples is a run.
    pairs = np.stack([run.covariates, np.broadcast_to(run.targets[:, :, None], run.covariates.shape)], axis=2)
    return replace(run, buffers=pairs[:, :sample_count], B=1), run.iterates[:, sample_count]


PARTIAL_BUFFER = ARBITRARY_DATA | {"j": integers(1, lambda B: B), "cost": 1e5, "premises": ["Assumption 1"]}


@claim(
    "eq-136",
    **PARTIAL_BUFFER,
    latex=UNROLLED % r"\phi'(\xi_k)",
    erratum="Each noise term carries a factor phi'(xi) that the recursion (18) does not produce. "
    "After one step from a* with slope 1/2, the formula gives half the true error.",
    notes=["The proof of Proposition 3 only bounds this factor by 1, so nothing that follows changes."],
)
def check_unrolled_iterate(**data: Any) -> Relation:
    """An iterate partway through a buffer is a* plus the bias plus the noise terms, each times its slope."""
    run, iterate = run_partial_buffer(**data)
    return always(iterate, scale=compute_cancellation_scale(run)) == compute_unrolled_iterate(
        run, run.slopes[:, :, None] * run.noise_terms
    )


@claim("eq-136/repaired", **PARTIAL_BUFFER, latex=UNROLLED % "", repairs="eq-136")
def check_unrolled_iterate_repaired(**data: Any) -> Relation:
    """An iterate partway through a buffer is a* plus the bias plus the noise terms, as in (21)."""
    run, iterate = run_partial_buffer(**data)
    return always(iterate, scale=compute_cancellation_scale(run)) == compute_unrolled_iterate(run, run.noise_terms)


@claim(
    "lemma-5",
    **ARBITRARY_DATA,
    latex=r"\|\tilde a^{t-1}_B - a^*\|^2"
    r" \le 2\left(\|\tilde a^{t-1,b}_B - a^*\|^2 + \|\tilde a^{t-1,v}_B\|^2\right)",
    uses=["eq-21"],
)
def check_bias_variance_bound(**data: Any) -> Relation:
    """On any data, the squared error is at most twice the squared bias plus twice the squared variance term."""
    run = run_on_path(**data)
    error = compute_squared_norm(run.iterates[:, -1] - run.truth)
    parts = compute_squared_norm(run.bias[:, -1]) + compute_squared_norm(run.variance[:, -1])
    return always(error, scale=np.sqrt(error) * compute_cancellation_scale(run)[0]) <= 2 * parts


@claim(
    "lemma-6",
    **ARBITRARY_DATA | {"step": reals(0, 1, exclude_min=True, exclude_max=True)},
    k=integers(1, lambda states, B: (states - 1) // B),
    latex=r"S^t_k \preceq \frac{1}{\hat\gamma}\left(I - \prod_{s=1}^t \tilde H^{t-s,\top}_{0,B-1}"
    r" \prod_{s=t}^1 \tilde H^{t-s}_{0,B-1}\right), \quad \hat\gamma = 4\gamma(1 - \gamma R)",
    premises=["Assumption 1", "the event D: no covariate's squared norm exceeds R", "gamma R < 1"],
)
def check_telescoping_sum(k: int, **data: Any) -> Relation:
    """The outer products of the propagated covariates, weighted by their slopes, telescope to at most I - H'H.

    The sum S_k omits the last k - 1 buffers.
    """
    run = run_on_path(**data)
    sample_count = run.targets.shape[1] - (k - 1) * run.B
    directions, H = run.directions[0, :sample_count], run.compute_products()[0, 0]
    S = directions.T * run.slopes[0, :sample_count] @ directions
    return loewner(effective_step(run.gamma, run.radius[0]) * S, scale=1) <= np.eye(len(H)) - H.T @ H


@claim(
    "eq-27",
    **ARBITRARY_DATA,
    latex=r"\|\tilde a^{t-1,v}_B\|^2 = \sum_{r,j} \mathrm{Dg}(t,r,j)"
    r" + \sum_{(r_1,j_1) \ne (r_2,j_2)} \mathrm{Cr}(t,r_1,r_2,j_1,j_2)",
    uses=["eq-21"],
)
def check_variance_expansion(**data: Any) -> Relation:
    """The squared variance term is the sum of the diagonal terms (28) and the cross terms (29)."""
    run = run_on_path(**data)
    return (
        always(compute_squared_norm(run.variance[0, -1]), scale=run.noise_scale)
        == run.diagonal_terms.sum() + run.cross_terms.sum()
    )


@claim(
    "lemma-9",
    **ARBITRARY_DATA | {"states": integers(3, 7), "B": integers(1, lambda states: (states - 1) // 2), "cost": 1e5},
    latex=r"\sum_{r_2 > r_1} \sum_{j_1,j_2} \mathrm{Cr} = 2\gamma \sum_{r_1=1}^{t-1} \sum_{j_1}"
    r" (\tilde a^{t-r_1-1,v}_B)^\top \prod_{s=r_1}^1 \tilde H^{t-s}_{0,B-1} \prod_{s=1}^{r_1-1}"
    r" \tilde H^{t-s,\top}_{0,B-1} \tilde H^{t-r_1,\top}_{j_1+1,B-1} \tilde X^{t-r_1}_{-j_1}"
    r" \varepsilon^{t-r_1}_{-j_1}",
    uses=["eq-21"],
    notes=["Possible scan error: the factor 2 gamma is illegible in (54), and is taken from (144)."],
)
def check_cross_term_regrouping(**data: Any) -> Relation:
    """The cross terms between buffers sum to each noise term times the variance term from before its buffer."""
    run = run_on_path(**data)
    propagated = np.einsum("ti,tij->tj", run.variance[0, :-1], run.compute_products()[0, : -1 : run.B])
    regrouped = compute_dot(np.repeat(propagated, run.B, axis=0), run.noise_terms[0]).sum()
    return always(run.cross_terms[0, run.lags > 0].sum(), scale=run.noise_scale) == regrouped
