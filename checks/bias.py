"""Theorems 5 and 7: the bias of the last iterate and of the tail average decays."""

from typing import Any

import numpy as np
from numpy.random import Generator

from bounds import bias
from checks._replay import compute_squared_norm
from checks._replay_config import IN_REGIME, RELAXED, make_config
from checks._systems import Domains
from lemmacheck import E, Relation, claim
from lemmacheck.domains import constant, reals

DISTANCES = reals(0.01, 10)

THEOREM_5 = Domains(
    distance=DISTANCES,
    c0=constant(small=True),
    latex=r"\mathbb{E}\left[\|\tilde a^{t-1,b}_B - a^*\|^2 1[\tilde{\mathcal D}^{0,t-1}]\right]"
    r" \le \|a_0 - a^*\|^2 (1 - c_0 \zeta\gamma B\lambda_{\min})^t",
    uses=["eq-64", "claim-6", "theorem-10/norm"],
    notes=[
        "Possible scan error: item 6 of Section C.4 lacks the logarithm that Claim 6 requires of B.",
    ],
)


@claim("theorem-5/long-run", **RELAXED | THEOREM_5)
@claim("theorem-5", **IN_REGIME | THEOREM_5)
def check_last_iterate_bias(rng: Generator, size: int, distance: float, c0: float, **parameters: Any) -> Relation:
    """On the event D, each buffer shrinks the mean squared bias by a constant multiple of the contraction rate.

    The sides are the removed fractions of the initial squared error, since the remaining ones are both close to 1.
    """
    config = make_config(**parameters)
    run = config.sample_run(rng, size, distance)
    removed_fraction = np.where(run.radius <= config.R, run.compute_shrinkage((run.start - run.truth) / distance), 1)
    return E(removed_fraction) >= bias.mean_bias_shrinkage(config.N, config.rate, c0)


THEOREM_7 = Domains(
    distance=DISTANCES,
    skipped=reals(0, 0.9),
    C=constant(),
    c2=constant(small=True),
    latex=r"\mathbb{E}\left[\|\hat{\tilde a}^b_{t_0,N} - a^*\|^2 1[\tilde{\mathcal D}^{0,N-1}]\right] \le C"
    r" \|a_0 - a^*\|^2 e^{-c_2\zeta\gamma B\lambda_{\min} t_0}"
    r" \min\left\{1, \frac{1}{(N - t_0)\zeta\gamma B\lambda_{\min}}\right\}",
    uses=["theorem-5"],
)


@claim("theorem-7/long-run", **RELAXED | THEOREM_7)
@claim("theorem-7", **IN_REGIME | THEOREM_7)
def check_averaged_bias(
    rng: Generator, size: int, distance: float, skipped: float, C: float, c2: float, **parameters: Any
) -> Relation:
    """The squared bias of the tail average decays exponentially in the burn-in t_0, and like 1 / (N - t_0) after it.

    The burn-in is the fraction `skipped` of the buffers.
    """
    config = make_config(**parameters)
    run, t0 = config.sample_run(rng, size, distance), int(skipped * config.N)
    error = compute_squared_norm(run.bias[:, t0 + 1 :].mean(axis=1)) * (run.radius <= config.R)
    return E(error, within=(0, None)) <= bias.averaged_bias(distance, config.N, t0, config.rate, C, c2)
