"""Claims 2 to 4, Lemma 22 and (74): the cross terms of the variance nearly vanish on average.

Their means are orders of magnitude below their standard deviations, so sampling cannot resolve them. The runs are
therefore short, and the means are exact sums over every Rademacher noise sequence.
"""

from typing import Any

import numpy as np

from bounds import variance
from checks._replay import compute_dot, compute_squared_norm
from checks._replay_config import EXACT, enumerate_runs, enumerate_signs, estimate_exact_cost
from checks._systems import Array
from lemmacheck import Relation, always, claim
from lemmacheck.domains import constant, integers, reals, vectors

LEMMA_8_GAP_NOTE = (
    "Gap in the proof: it uses Lemma 8 on an event that does not bound the resampled covariates. Bounding them too "
    "adds another T^-alpha, which the bound absorbs."
)
BETWEEN = r"\sum_{r_2>r_1}\sum_{j_1,j_2} \mathrm{Cr}\, 1[\tilde{\mathcal D}^{0,t-1}]"


@claim(
    "claim-2",
    **EXACT,
    C=constant(),
    latex=r"\left|\mathbb{E}\sum_r\sum_{j_1\ne j_2} \mathrm{Cr}(t,r,r,j_1,j_2) 1[\tilde{\mathcal D}^{0,t-1}]\right|"
    r" \le C\left[\frac{\sigma^2\gamma^2RT^2}{T^{\alpha/2}}"
    r" + \|\phi''\|\gamma^4T^2R^4B^2\frac{\sigma^2\sqrt\beta}{\zeta\lambda_{\min}}\right]",
    uses=["lemma-7", "lemma-8"],
    notes=[LEMMA_8_GAP_NOTE],
)
def check_cross_terms_within_buffers(C: float, **system: Any) -> Relation:
    """The cross terms of samples in one buffer have a mean of order gamma^4, and mean 0 with a linear link."""
    config, run = enumerate_runs(**system)
    mean = run.cross_terms[:, run.lags == 0].sum(axis=1).mean()
    bound = variance.cross_terms_within(
        config.T, config.gamma, config.B, config.R, config.product_shift, config.tail_factor, config.variance, C
    )
    return always(abs(mean), scale=run.noise_scale / 1000) <= bound


@claim(
    "claim-3",
    **EXACT,
    C=constant(),
    latex=r"\left|\mathbb{E}\sum_{r_1\ne r_2}\sum_{j_1,j_2} \mathrm{Cr}\, 1[\tilde{\mathcal D}^{0,t-1}]\right|"
    r" \le \frac{C\gamma^2R(Bt)^2\sigma^2}{T^{\alpha/2}} \quad + C\left(\|\phi''\|\gamma^3T^2R^3B"
    r"\frac{\sqrt\beta}{\zeta\lambda_{\min}} + \gamma^2TRB\right)\sqrt{R C_\eta\sigma^2 \sup_s \tilde V_s}",
    uses=["lemma-7", "lemma-8", "lemma-9", "lemma-22", "eq-153"],
    notes=[LEMMA_8_GAP_NOTE],
)
def check_cross_terms_between_buffers(C: float, **system: Any) -> Relation:
    """The cross terms of samples in different buffers have a mean of order gamma^2 times sqrt(variance)."""
    config, run = enumerate_runs(**system)
    mean = run.cross_terms[:, run.lags != 0].sum(axis=1).mean()
    max_variance = compute_squared_norm(run.variance).mean(axis=0).max()
    bound = variance.cross_terms_between(
        config.T,
        config.gamma,
        config.B,
        config.R,
        config.product_shift,
        config.tail_factor,
        max_variance,
        config.variance,
        C,
    )
    return always(abs(mean), scale=run.noise_scale / 1000) <= bound


@claim(
    "lemma-22",
    **EXACT
    | {
        "cost": lambda d, N, B: 4 * estimate_exact_cost(d, N, B),
        "relaxes": f"{EXACT['relaxes']}; and alpha >= 10: R is so small that a buffer leaves D with a sizeable "
        "probability, which replaces T^-alpha",
    },
    share=reals(0.01, 1),
    latex=rf"\left|\mathbb{{E}}{BETWEEN}\right| \le 2\gamma^2R(Bt)^2\frac{{C_\eta\sigma^2}}{{T^{{\alpha/2}}}}"
    rf" + \left|\mathbb{{E}}{BETWEEN}\, \mathcal R^{{t-r_1}}_{{-j_1}} 1[\tilde{{\mathcal D}}^{{t-r_1}}]\right|",
    uses=["eq-20"],
)
def check_resampled_event_error(share: float, **system: Any) -> Relation:
    """Requiring that the later buffer also stay bounded after its resampling barely changes the mean cross term.

    R is the fraction `share` of the largest squared norm that a covariate can have.
    """
    config, run = enumerate_runs(**system)
    R = share * config.R
    later_terms = (run.cross_terms * (run.lags > 0)).sum(axis=2) * (run.radius <= R)[:, None]
    bounded_probability = np.zeros_like(later_terms)
    for k in range(config.B, config.N * config.B):
        resampled_runs = (
            run.resample_noise(config.system, k, new_noise)
            for new_noise in system["sigma"] * enumerate_signs(config.system.d)
        )
        bounded_probability[:, k] = np.mean([other.radii[:, k // config.B] <= R for other in resampled_runs], axis=0)
    tail_factor = np.sqrt((run.radii > R).mean(axis=0).max())
    slack = 2 * variance.truncation_error(config.T**2, config.gamma, R, tail_factor, config.proxy)
    return always(abs(later_terms.sum(axis=1).mean()), scale=run.noise_scale / 1000) <= slack + abs(
        compute_dot(later_terms, bounded_probability).mean()
    )


@claim(
    "eq-74",
    **EXACT.omit_keys("relaxes") | {"cost": lambda d, N, B: 2 * estimate_exact_cost(d, N, B)},
    k=integers(lambda B: B, lambda N, B: N * B - 1),
    fresh=vectors("d", -1, 1),
    latex=r"\mathbb{E}\left[2\gamma\sum_{r,j} \varepsilon^{t_2-r}_{-j} \mathcal R^{t_2-r}_{-j}\left["
    r"\tilde X^{t_2-r,\top}_{-j} \tilde H^{t_2-r}_{j+1,B-1} \prod_{s=r-1}^1 \tilde H^{t_2-s}_{0,B-1}\right]"
    r" \tilde a^{t_1-1,v}_B\right] = 0",
)
def check_resampled_term_mean(k: int, fresh: Array, **system: Any) -> Relation:
    """A sample's noise is uncorrelated with its resampled direction, against an earlier variance term.

    This holds for each sample `k` and each resampled noise `fresh`. The sides are the means of the positive and
    negative parts.
    """
    config, run = enumerate_runs(**system)
    direction = run.resample_noise(config.system, k, system["sigma"] * fresh).directions[:, k]
    term = 2 * config.gamma * run.noise[:, k] * compute_dot(direction, run.variance[:, k // config.B])
    return always(np.maximum(term, 0).mean(), scale=run.noise_scale / 1000) == np.maximum(-term, 0).mean()


@claim(
    "claim-4",
    **EXACT,
    t1=integers(1, lambda N: N - 1),
    C=constant(),
    latex=r"\left|\mathbb{E}\left[(\tilde a^{t_1-1,v}_B)^\top\left(\tilde a^{t_2-1,v}_B - \prod_{s=t_2-1}^{t_1}"
    r"\tilde H^{s,\top}_{0,B-1}\,\tilde a^{t_1-1,v}_B\right) 1[\tilde{\mathcal D}^{0,N-1}]\right]\right|"
    r" \le C\,\mathrm{Poly}\cdot(\gamma^{7/2}T^2 + \gamma^5T^3 + \gamma^6T^4)",
    uses=["eq-74", "lemma-8", "proposition-1"],
    notes=[
        "The unnamed polynomial is taken to be the powers of R that make each term dimensionless.",
        LEMMA_8_GAP_NOTE,
        "Gap in the proof: it absorbs terms of order gamma^2 T^(2 - alpha/2) into gamma^(7/2) T^2, which needs a "
        "lower bound on gamma. Theorem 6 assumes one, and the claim does not.",
    ],
)
def check_innovation_covariance(t1: int, C: float, **system: Any) -> Relation:
    """A variance term is nearly uncorrelated with what the noise of later buffers adds to it."""
    config, run = enumerate_runs(**system)
    v = run.variance[:, t1]
    mean = compute_dot(v, run.variance[:, -1] - run.apply_products(v, t1)[:, -1]).mean()
    return always(abs(mean), scale=run.noise_scale / 1000) <= variance.innovation_covariance(
        config.T, config.gamma, config.R, C
    )
