"""Claims 1 and 5, (61), Proposition 1 and Theorem 6: the variance of the last iterate and of the tail average."""

from typing import Any

import numpy as np
from numpy.random import Generator

from bounds import variance
from checks._replay import ReplayRun, compute_dot, compute_squared_norm
from checks._replay_config import IN_REGIME, RELAXED, make_config
from checks._systems import Array, Domains
from lemmacheck import E, Relation, always, assume, claim
from lemmacheck.domains import constant, reals


def compute_bounded_variances(run: ReplayRun, R: float) -> Array:
    """Return the samples of V_0, ..., V_{N-1} in (56) from `run`.

    Each is a squared variance term, times the indicator of the event D with radius `R` up to its buffer.
    """
    return compute_squared_norm(run.variance[:, 1:]) * np.logical_and.accumulate(run.radii <= R, axis=1)


CLAIM_1 = Domains(
    latex=r"\mathbb{E}\left[\sum_{r,j} \mathrm{Dg}(t,r,j) 1[\tilde{\mathcal D}^{0,t-1}]\right]"
    r" \le \frac{\gamma d \beta}{\zeta(1 - \gamma R)} + \frac{16 C_\eta \sigma^2 \gamma^2 R T}{T^{\alpha/2}}",
    uses=["lemma-6"],
    notes=["Possible scan error: (30) is barely legible, and is read from its proof and from (58)."],
)


@claim("claim-1/long-run", **RELAXED | CLAIM_1)
@claim("claim-1", **IN_REGIME | CLAIM_1)
def check_diagonal_terms(rng: Generator, size: int, **parameters: Any) -> Relation:
    """On the event D the diagonal terms sum to about gamma d beta / zeta on average, however long the run."""
    config = make_config(**parameters)
    run = config.sample_run(rng, size)
    steady_state = variance.settled_variance(config.system.d, config.gamma, config.R, config.beta, config.zeta)
    bound = steady_state + 16 * variance.truncation_error(
        config.T, config.gamma, config.R, config.tail_factor, config.proxy
    )
    return E(run.diagonal_terms.sum(axis=1) * (run.radius <= config.R), within=(0, None)) <= bound


POSITIVE = reals(0, None, exclude_min=True)


@claim(
    "eq-61/root",
    x=POSITIVE,
    c1=POSITIVE,
    c2=POSITIVE,
    latex=r"x^2 \le c_1 + c_2 x \implies x^2 \le \frac14\left(c_2 + \sqrt{c_2^2 + 4c_1}\right)^2",
)
def check_root_bound(x: float, c1: float, c2: float) -> Relation:
    """A positive x with x^2 <= c_1 + c_2 x is at most the positive root of that quadratic."""
    assume(x * x <= c1 + c2 * x)
    return always(x * x) <= variance.quadratic_root(c1, c2) ** 2


@claim(
    "eq-61/simplified",
    c1=POSITIVE,
    c2=POSITIVE,
    latex=r"\frac14\left(c_2 + \sqrt{c_2^2 + 4c_1}\right)^2 \le c_2^2 + 2c_1",
)
def check_simplified_root_bound(c1: float, c2: float) -> Relation:
    """The square of that root is at most c_2^2 + 2 c_1."""
    return always(variance.quadratic_root(c1, c2) ** 2) <= c2 * c2 + 2 * c1


PROPOSITION_1 = Domains(
    C=constant(),
    latex=r"\sup_s \tilde V_s \le \frac{2\gamma d\beta}{\zeta(1-\gamma R)}"
    r" + C\|\phi''\|\gamma^4T^2R^4B^2\frac{\sigma^2\sqrt\beta}{\zeta\lambda_{\min}}"
    r" + \frac{C\sigma^2\gamma^2RT^2}{T^{\alpha/2}} \quad + CR\sigma^2\left(\|\phi''\|^2\gamma^6T^4R^6B^2"
    r"\frac{\beta}{\zeta^2\lambda_{\min}^2} + \gamma^4T^2R^2B^2\right)",
    uses=["eq-27", "claim-1", "claim-2", "claim-3", "eq-61"],
    notes=[
        "The supremum is checked at the last buffer, for every number of buffers. On these systems the first term "
        "alone suffices, so the constant is not needed."
    ],
)


@claim("proposition-1/long-run", **RELAXED | PROPOSITION_1)
@claim("proposition-1", **IN_REGIME | PROPOSITION_1)
def check_last_iterate_variance(rng: Generator, size: int, C: float, **parameters: Any) -> Relation:
    """On the event D, the last iterate's variance is twice the diagonal bound, plus terms of higher order in gamma."""
    config = make_config(**parameters)
    steady_state = variance.settled_variance(config.system.d, config.gamma, config.R, config.beta, config.zeta)
    excess = variance.last_variance_excess(
        config.T, config.gamma, config.B, config.R, config.product_shift, config.tail_factor, config.variance, C
    )
    return (
        E(compute_bounded_variances(config.sample_run(rng, size), config.R)[:, -1], within=(0, None))
        <= 2 * steady_state + excess
    )


CLAIM_5 = Domains(
    elapsed=reals(0, 0.9),
    C=constant(),
    latex=r"\left|\mathbb{E}\left[(\tilde a^{t_1-1,v}_B)^\top \sum_{t_2>t_1} \prod_{s=t_1}^{t_2-1}"
    r" \tilde H^s_{0,B-1}\, \tilde a^{t_1-1,v}_B 1[\tilde{\mathcal D}^{0,N-1}]\right]\right|"
    r" \le \frac{C \tilde V_{t_1-1}}{\zeta\gamma B\lambda_{\min}}"
    r" + \frac{16 (N - t_1) \gamma^2 R C_\eta \sigma^2 T^2}{T^{\alpha/2}}",
    uses=["theorem-11"],
    notes=[
        "Possible scan error: the proof bounds the probability of D where it needs that of its complement.",
        "Possible scan error: zeta is illegible in (80), and is taken from (84).",
    ],
)


@claim("claim-5/long-run", **RELAXED | CLAIM_5)
@claim("claim-5", **IN_REGIME | CLAIM_5)
def check_covariance_sum(rng: Generator, size: int, elapsed: float, C: float, **parameters: Any) -> Relation:
    """A variance term's covariances with its images under later buffers sum to its variance over the contraction rate.

    The term is that after t_1 buffers, which are the fraction `elapsed` of them all.
    """
    config = make_config(**parameters)
    run, t1 = config.sample_run(rng, size), max(1, int(elapsed * config.N))
    v = run.variance[:, t1]
    covariance_sum = compute_dot(run.apply_products(v, t1)[:, 1:].sum(axis=1), v) * (run.radius <= config.R)
    slack = (
        16
        * (config.N - t1)
        * variance.truncation_error(config.T**2, config.gamma, config.R, config.tail_factor, config.proxy)
    )
    return abs(E(covariance_sum)) <= C / config.rate * E(compute_bounded_variances(run, config.R)[:, t1 - 1]) + slack


THEOREM_6 = Domains(
    skipped=reals(0, 0.9),
    C=constant(),
    latex=r"\mathbb{E}\left[\|\hat{\tilde a}^v_{t_0,N}\|^2 1[\tilde{\mathcal D}^{0,N-1}]\right]"
    r" \le \frac{C_1 d\beta}{\zeta^2\lambda_{\min} B(N - t_0)} + \bar P\,(\gamma^{7/2}T^2 + \gamma^6T^4)",
    uses=["proposition-1", "claim-4", "claim-5"],
    notes=[
        "The unnamed polynomial P is set to 0, which only lowers the bound. The premise that gamma is at least of "
        "order 1 / T names no constant, and is not imposed."
    ],
)


@claim("theorem-6/long-run", **RELAXED | THEOREM_6)
@claim("theorem-6", **IN_REGIME | THEOREM_6)
def check_averaged_variance(rng: Generator, size: int, skipped: float, C: float, **parameters: Any) -> Relation:
    """On the event D, the variance of the tail average falls like one over the number of samples averaged.

    The burn-in t_0 is the fraction `skipped` of the buffers.
    """
    config = make_config(**parameters)
    run, t0 = config.sample_run(rng, size), int(skipped * config.N)
    error = compute_squared_norm(run.variance[:, t0 + 1 :].mean(axis=1)) * (run.radius <= config.R)
    bound = variance.averaged_variance(
        config.B * (config.N - t0), config.system.d, config.beta, config.zeta, config.lam, C
    )
    return E(error, within=(0, None)) <= bound
