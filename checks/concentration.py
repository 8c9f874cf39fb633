"""Lemmas 10 to 12 and Theorem 8: the squared norm of a stable, sub-Gaussian system is sub-exponential.

Exponential moments near their limits are too heavy-tailed to sample, so these claims compute them exactly.
"""

from typing import Literal

import numpy as np
from numpy.linalg import norm
from numpy.random import Generator

import nlds
from bounds import mixing
from checks._noise_expectations import (
    DISCRETE_NOISES,
    compute_mgf_minus_one,
    enumerate_noise_sequences,
    estimate_enumeration_cost,
)
from checks._systems import (
    DIMENSIONS,
    HEAVY_TAILED,
    MATRICES,
    STABLE,
    STABLE_NORMS,
    SUB_GAUSSIAN_NOISES,
    Array,
    Domains,
    Family,
    estimate_stationary_cost,
    estimate_step_cost,
)
from lemmacheck import E, P, Relation, always, claim
from lemmacheck.domains import choice, integers, reals
from nlds import Link, Noise, System

# lambda, as a fraction of the largest value that a statement allows.
LAMBDA_FRACTIONS = reals(0, 1)
POSITIVE_NORMS = reals(0, 1, exclude_min=True, exclude_max=True)
PREMISES = ["Assumption 3", "Assumption 5"]

type Time = int | Literal["stationary"]
TIMES = choice("stationary", 1, 2, 10)


def _compute_max_lambda(noise: Noise) -> float:
    return float(mixing.square_mgf_limit(noise.c_eta * noise.variance))


@claim(
    "lemma-10",
    noise=SUB_GAUSSIAN_NOISES,
    lam=reals(None, _compute_max_lambda),
    latex=r"\lambda \le \frac{1}{4\nu^2} \;\Rightarrow\; \mathbb{E}\, e^{\lambda Y^2} \le 1 + 8\lambda\nu^2",
    erratum="The statement allows a negative lambda, where Jensen's inequality puts the left side above "
    "1 + lambda nu^2, and so above the bound. The proof and every use of the lemma have lambda >= 0, so nothing else "
    "is affected.",
    notes=["Lemmas 11 and 12 state a lower limit on lambda. The scan shows none here, but may have lost it."],
)
def check_square_mgf(noise: Noise, lam: float) -> Relation:
    """A centred nu^2-sub-Gaussian Y has E exp(lambda Y^2) <= 1 + 8 lambda nu^2 for any lambda <= 1 / (4 nu^2)."""
    return always(1 + compute_mgf_minus_one(noise, lam)) <= 1 + mixing.square_mgf_excess(
        lam, noise.c_eta * noise.variance
    )


@claim(
    "lemma-10/repaired",
    noise=SUB_GAUSSIAN_NOISES,
    lam=reals(0, _compute_max_lambda),
    latex=r"0 \le \lambda \le \frac{1}{4\nu^2} \;\Rightarrow\; \mathbb{E}\, e^{\lambda Y^2} - 1 \le 8\lambda\nu^2",
    repairs="lemma-10",
)
def check_square_mgf_repaired(noise: Noise, lam: float) -> Relation:
    """Lemma 10 holds for lambda >= 0. With 1 subtracted from both sides, the ratio measures the slack in the 8."""
    return always(compute_mgf_minus_one(noise, lam)) <= mixing.square_mgf_excess(lam, noise.c_eta * noise.variance)


@claim(
    "eq-94",
    **HEAVY_TAILED,
    cost=lambda d: 400 * estimate_step_cost(d),
    latex=r"\|X_{t+1}\|^2 \le \rho^2\|X_t\|^2 + 2\langle \eta_t, \phi(A^* X_t)\rangle + \|\eta_t\|^2",
    premises=["Assumption 5"],
)
def check_one_step_growth(
    rng: Generator, size: int, d: int, rho: float, matrix: Family, link: Link, noise: Noise
) -> Relation:
    """Apart from the terms in the noise, one step multiplies the squared norm by at most rho^2."""
    A, eta = matrix(d, rho), noise.sample(rng, (size, 8, d))
    X = System(A, link, noise).drive(eta)
    squares = rho**2 * norm(X[:, :-1], axis=2) ** 2 + norm(eta, axis=2) ** 2
    cross = 2 * np.sum(eta * link(X[:, :-1] @ A.T), axis=2)
    return always(norm(X[:, 1:], axis=2) ** 2, scale=squares) <= squares + cross


@claim(
    "lemma-11/gaussian",
    d=DIMENSIONS,
    rho=POSITIVE_NORMS,
    matrix=MATRICES,
    t=integers(0, 12),
    share=LAMBDA_FRACTIONS,
    cost=lambda d, t: 5e4 + 40 * (d * (t + 1)) ** 2,
    latex=r"0 \le \lambda \le \frac{1-\rho}{2\rho C_\eta\sigma^2} \;\Rightarrow\;"
    r" \mathbb{E}\, e^{\lambda Z_{t+1}} \le 1,"
    r"\quad Z_{t+1} = \|X_{t+1}\|^2 - \sum_{s=0}^{t} \rho^{t-s}\|\eta_s\|^2",
    uses=["eq-94"],
    premises=[*PREMISES, "X_0 = 0", "the identity link and Gaussian noise"],
)
def check_gaussian_drift_mgf(d: int, rho: float, matrix: Family, t: int, share: float) -> Relation:
    """The excess Z of the squared state over the discounted squared noise has E exp(lambda Z) <= 1.

    For a linear Gaussian system Z is a quadratic form in the noise, and the limit on lambda is sharp.
    """
    count = d * (t + 1)
    system = System(matrix(d, rho), nlds.identity(), nlds.gaussian())
    response = system.drive(np.eye(count).reshape(count, t + 1, d))[:, -1]
    form = response @ response.T - np.diag(np.repeat(_compute_discounts(rho, t), d))
    factors = 1 - 2 * share * mixing.drift_mgf_limit(rho) * np.linalg.eigvalsh(form)
    return always(factors.prod() ** -0.5 if factors.min() > 0 else np.inf) <= 1


@claim(
    "lemma-11/discrete",
    **STABLE | {"d": integers(1, 2), "rho": POSITIVE_NORMS, "noise": DISCRETE_NOISES},
    t=integers(1, 2),
    share=LAMBDA_FRACTIONS,
    cost=lambda d, t: estimate_enumeration_cost(t + 1, d),
    latex=check_gaussian_drift_mgf.latex,
    uses=["eq-94"],
    premises=[*PREMISES, "X_0 = 0", "noise with finitely many values"],
)
def check_discrete_drift_mgf(
    d: int, rho: float, matrix: Family, link: Link, noise: Noise, t: int, share: float
) -> Relation:
    """E exp(lambda Z) <= 1 for every link, summed over all the sequences that the noise can draw."""
    A, (eta, probabilities) = matrix(d, rho), enumerate_noise_sequences(noise, t + 1, d)
    drift = link(System(A, link, noise).drive(eta[:, :-1])[:, -1] @ A.T)
    # The last noise's own square cancels. Omitting it keeps Z accurate as rho tends to 0 and lambda to infinity.
    Z = (
        np.sum(drift * (drift + 2 * eta[:, -1]), axis=1)
        - np.sum(eta[:, :-1] ** 2, axis=2) @ _compute_discounts(rho, t)[:-1]
    )
    return always(probabilities @ np.exp(share * mixing.drift_mgf_limit(rho, noise.variance, noise.c_eta) * Z)) <= 1


@claim(
    "eq-97",
    d=integers(1, None),
    noise=SUB_GAUSSIAN_NOISES,
    share=LAMBDA_FRACTIONS,
    latex=r"0 \le \beta \le \frac{1}{4dC_\eta\sigma^2} \;\Rightarrow\;"
    r" \mathbb{E}\, e^{\beta\|\eta\|^2} - 1 \le 8\beta d C_\eta\sigma^2",
    uses=["lemma-10"],
    premises=["Assumption 3"],
)
def check_noise_norm_mgf(d: int, noise: Noise, share: float) -> Relation:
    """The squared norm of a noise vector obeys Lemma 10 with d times the variance proxy."""
    proxy = d * noise.c_eta * noise.variance
    beta = share * mixing.square_mgf_limit(proxy)
    return always(np.expm1(d * np.log1p(compute_mgf_minus_one(noise, beta)))) <= mixing.square_mgf_excess(beta, proxy)


DISCOUNTED = Domains(d=integers(1, None), rho=STABLE_NORMS, t=integers(0, None), share=LAMBDA_FRACTIONS)


@claim(
    "eq-98",
    **DISCOUNTED,
    cost=lambda t: 1e4 + 10 * t,
    latex=r"\prod_{s=0}^{t} (1 + 8\lambda d \rho^{t-s} d C_\eta\sigma^2)"
    r" \le \exp\frac{8\lambda d C_\eta\sigma^2}{1-\rho}",
    uses=["eq-97"],
    erratum="Each factor of the product has d twice, and the product can then exceed the bound for any d >= 2. "
    "Equation (97) gives d once, and with that the step and Lemma 12 hold.",
)
def check_discounted_product(d: int, rho: float, t: int, share: float) -> Relation:
    """The product of the bounds (97), as printed, is at most the bound of Lemma 12; compared in logarithms."""
    lam = share * mixing.square_mgf_limit(d)
    factors = np.log1p(d * mixing.square_mgf_excess(lam * _compute_discounts(rho, t), d))
    return always(factors.sum()) <= lam * mixing.stable_second_moment(d, rho)


@claim(
    "eq-98/repaired",
    **DISCOUNTED,
    cost=check_discounted_product.cost,
    latex=r"\prod_{s=0}^{t} (1 + 8\lambda \rho^{t-s} d C_\eta\sigma^2)"
    r" \le \exp\frac{8\lambda d C_\eta\sigma^2}{1-\rho}",
    uses=["eq-97"],
    repairs="eq-98",
)
def check_discounted_product_repaired(d: int, rho: float, t: int, share: float) -> Relation:
    """With d once in each factor, the product is at most the bound of Lemma 12; compared in logarithms."""
    lam = share * mixing.square_mgf_limit(d)
    factors = np.log1p(mixing.square_mgf_excess(lam * _compute_discounts(rho, t), d))
    return always(factors.sum()) <= lam * mixing.stable_second_moment(d, rho)


@claim(
    "lemma-12",
    **DISCOUNTED,
    noise=SUB_GAUSSIAN_NOISES,
    cost=lambda t: 1e4 + 60 * t,
    latex=r"0 \le \lambda \le \frac{1}{4dC_\eta\sigma^2} \;\Rightarrow\;"
    r" \log \mathbb{E} \exp\left(\lambda \sum_{s=0}^{t} \rho^{t-s}\|\eta_s\|^2\right)"
    r" \le \frac{8\lambda d C_\eta\sigma^2}{1-\rho}",
    uses=["eq-97", "eq-98"],
    premises=PREMISES,
)
def check_discounted_noise_mgf(d: int, rho: float, t: int, share: float, noise: Noise) -> Relation:
    """The discounted sum of the squared noise is sub-exponential, uniformly in time."""
    lam = share * mixing.square_mgf_limit(d * noise.c_eta * noise.variance)
    log_mgf = d * np.log1p(compute_mgf_minus_one(noise, lam * _compute_discounts(rho, t))).sum()
    return always(log_mgf) <= lam * mixing.stable_second_moment(d, rho, noise.variance, noise.c_eta)


@claim(
    "theorem-8/mgf",
    **STABLE,
    t=TIMES,
    share=LAMBDA_FRACTIONS,
    cost=lambda d, rho: estimate_stationary_cost(d, rho, 10),
    latex=r"0 \le \lambda \le \lambda^* \;\Rightarrow\;"
    r" \mathbb{E}\, e^{\lambda\|X\|^2} - 1 \le \exp\frac{8\lambda d C_\eta\sigma^2}{1-\rho} - 1",
    uses=["lemma-11", "lemma-12", "proposition-2"],
    premises=PREMISES,
)
def check_state_mgf(
    rng: Generator, size: int, d: int, rho: float, matrix: Family, link: Link, noise: Noise, t: Time, share: float
) -> Relation:
    """The squared state is sub-exponential up to lambda*, at stationarity and at any time after a start at 0."""
    lam = share * mixing.state_mgf_limit(d, rho, noise.variance, noise.c_eta)
    squares = _sample_squared_states(rng, size, System(matrix(d, rho), link, noise), t)
    bound = np.expm1(lam * mixing.stable_second_moment(d, rho, noise.variance, noise.c_eta))
    return E(np.expm1(lam * squares), within=(0, None)) <= bound


@claim(
    "theorem-8/tail",
    **STABLE,
    t=TIMES,
    beta=reals(0, None, exclude_min=True),
    cost=check_state_mgf.cost,
    latex=r"\mathbb{P}\left(\|X\|^2 > \frac{8dC_\eta\sigma^2}{1-\rho} + \beta\right) \le e^{-\lambda^*\beta}",
    uses=["theorem-8/mgf"],
    premises=PREMISES,
)
def check_state_tail(
    rng: Generator, size: int, d: int, rho: float, matrix: Family, link: Link, noise: Noise, t: Time, beta: float
) -> Relation:
    """The squared state exceeds the bound on its mean by beta with probability at most exp(-lambda* beta)."""
    squares = _sample_squared_states(rng, size, System(matrix(d, rho), link, noise), t)
    mean_bound = mixing.stable_second_moment(d, rho, noise.variance, noise.c_eta)
    return P(squares > mean_bound + beta) <= mixing.state_tail(beta, d, rho, noise.variance, noise.c_eta)


@claim(
    "theorem-8/mean",
    **STABLE,
    t=TIMES,
    cost=check_state_mgf.cost,
    latex=r"\mathbb{E}\|X\|^2 \le \frac{8dC_\eta\sigma^2}{1-\rho}",
    uses=["theorem-8/mgf"],
    premises=PREMISES,
)
def check_state_mean(
    rng: Generator, size: int, d: int, rho: float, matrix: Family, link: Link, noise: Noise, t: Time
) -> Relation:
    """The mean squared state is at most 8 d C_eta sigma^2 / (1 - rho)."""
    squares = _sample_squared_states(rng, size, System(matrix(d, rho), link, noise), t)
    return E(squares, within=(0, None)) <= mixing.stable_second_moment(d, rho, noise.variance, noise.c_eta)


def _compute_discounts(rho: float, t: int) -> Array:
    return rho ** np.arange(t, -1.0, -1)


def _sample_squared_states(rng: Generator, size: int, system: System, t: Time) -> Array:
    X = system.stationary(rng, size) if t == "stationary" else system.advance(rng, size, t)
    return np.einsum("ni,ni->n", X, X)
