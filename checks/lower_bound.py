"""Section G: with the ReLU link, two systems can take exponentially many samples to distinguish."""

from typing import Any

import numpy as np
from numpy.random import Generator
from scipy.special import expit, ndtr

from bounds import lower_bound
from checks._relu import (
    compute_divergence,
    compute_log_activation_probability,
    compute_log_likelihood_ratio,
    make_hard_system,
)
from checks._systems import Array, estimate_step_cost
from lemmacheck import E, Relation, Term, always, assume, claim
from lemmacheck.domains import constant, integers, reals

DIMENSIONS = integers(2, None)
SMALL_EPSILONS = reals(0, 0.25, exclude_min=True)

# Just below the exponent that Lemma 19 allows, 0.00487. One value that works shows that the constant exists, and
# leaves the other constant to test the powers of epsilon and T.
RATE = 0.0048

EXACT_COST = 1e5
SAMPLED: dict[str, Any] = {
    "d": DIMENSIONS,
    "epsilon": SMALL_EPSILONS,
    "T": integers(2, None),
    "cost": lambda d, T: 8 * (T + 1) * estimate_step_cost(d) + d**2,
    "premises": ["X_0 = 0"],
}
TOTAL_VARIATION = r"\mathrm{TV}(X^\epsilon, X^0) \le "
LEMMA_20 = r"c_0 \left(\epsilon + \epsilon\sqrt{T} e^{-c_1 d}\right)"


@claim(
    "lemma-18/norm",
    d=DIMENSIONS,
    epsilon=reals(0, None),
    cost=lambda d: 2e4 + d**3,
    latex=r"\|A(\epsilon)\| = \sqrt{\frac{1}{16} + \epsilon^2}",
)
def check_matrix_norm(d: int, epsilon: float) -> Relation:
    """The matrix of (115) has norm sqrt(1/16 + epsilon^2)."""
    return always(make_hard_system(d, epsilon).rho) == lower_bound.hard_matrix_norm(epsilon)


@claim(
    "lemma-18/excursion",
    d=DIMENSIONS,
    epsilon=reals(0, np.sqrt(15) / 4, exclude_max=True),
    state=reals(None, None),
    p_1=constant(small=True),
    cost=lambda d: 3e4 + 4 * d**2,
    latex=r"\mathbb{P}\left(\langle X_{t+1}, e_i\rangle \ge \frac{1}{2} \mid X_t\right) \ge p_1",
    premises=["every coordinate of X_t equals `state`; for i < d only the i-th matters"],
    notes=["Possible scan error: the proof's last display has an equality where it needs >=."],
)
def check_excursion_probability(d: int, epsilon: float, state: float, p_1: float) -> Relation:
    """From any state, each coordinate exceeds 1/2 at the next step with a probability bounded away from 0."""
    mean = make_hard_system(d, epsilon).drive(np.zeros((1, 1, d)), np.full(d, state))[0, 1]
    return always(ndtr(mean.min() - 0.5)) >= p_1


@claim(
    "lemma-19",
    d=DIMENSIONS,
    t=integers(2, None),
    C_0=constant(),
    C_1=constant(small=True),
    cost=EXACT_COST,
    latex=r"-\log \mathbb{P}\left(\langle a_d(\epsilon), X_t\rangle > 0\right) \ge C_1 d - \log C_0",
    uses=["lemma-18"],
    premises=["X_0 = 0", "epsilon > 0, whose value does not change the event"],
)
def check_activation_probability(d: int, t: int, C_0: float, C_1: float) -> Relation:
    """The last unit is active with a probability that is exponentially small in d; exact, and in logarithms."""
    return always(-compute_log_activation_probability(d, t)) >= lower_bound.activation_exponent(d, C_0, C_1)


@claim(
    "eq-117",
    d=integers(2, 3),
    epsilon=reals(0, 1),
    T=integers(5, 20),
    cost=lambda d, T: 8 * T * estimate_step_cost(d),
    min_samples=2**19,
    latex=r"\mathrm{KL}(X^\epsilon \| X^0) = \frac{1}{2}\sum_{t=1}^{T-1}"
    r" \mathbb{E}\,\mathrm{ReLU}(\langle a_d(\epsilon), X_t\rangle)^2",
    premises=["X_0 = 0"],
    notes=["Possible scan error: (116) lacks the factor 1/2 that (117) has."],
)
def check_divergence_formula(rng: Generator, size: int, d: int, epsilon: float, T: int) -> Relation:
    """The mean log-likelihood ratio of simulated paths equals the sum in (117), which is computed exactly."""
    system, other = make_hard_system(d, epsilon), make_hard_system(d, 0)
    eta = system.noise.sample(rng, (size, T, d))
    # Negating the last coordinate's noise preserves its distribution, and cancels the zero-mean part of the ratio.
    mirrored = eta * np.append(np.ones(d - 1), -1)
    ratios = sum(compute_log_likelihood_ratio(system.drive(noise), system, other) for noise in (eta, mirrored))
    return E(ratios / 2) == compute_divergence(d, epsilon, T)


@claim(
    "eq-119",
    d=DIMENSIONS,
    epsilon=SMALL_EPSILONS,
    T=integers(1, None),
    C_0=constant(),
    C_1=RATE,
    cost=EXACT_COST,
    latex=r"\mathrm{KL}(X^\epsilon \| X^0) \le C_0 \left(\epsilon^2 d T e^{-C_1 d} + \epsilon^2\right)",
    uses=["eq-117", "lemma-19", "theorem-8"],
    premises=["X_0 = 0"],
)
def check_divergence_bound(d: int, epsilon: float, T: int, C_0: float, C_1: float) -> Relation:
    """After the first step, each adds to the divergence an amount that is exponentially small in d."""
    return always(compute_divergence(d, epsilon, T)) <= lower_bound.relu_divergence(epsilon, T, d, C_0, C_1)


def _sample_log_ratios(rng: Generator, size: int, d: int, epsilon: float, T: int) -> Array:
    """Return the log-likelihood ratio L of `size` paths of `T` steps of A(`epsilon`) in dimension `d`.

    Given the first d - 1 coordinates, L is normal with mean half its variance, and under A(0) it has the opposite
    sign. So an even function of L has the same mean under either system, and under their mixture.
    """
    system = make_hard_system(d, epsilon)
    return compute_log_likelihood_ratio(system.simulate(rng, size, T), system, make_hard_system(d, 0))


def _estimate_total_variation(rng: Generator, size: int, d: int, epsilon: float, T: int) -> Term:
    """Return the mean of |p - q| / (p + q) under the mixture of the path distributions of A(`epsilon`) and A(0)."""
    return E(np.tanh(np.abs(_sample_log_ratios(rng, size, d, epsilon, T)) / 2), within=(0, 1))


@claim(
    "lemma-20/pinsker",
    **SAMPLED,
    latex=TOTAL_VARIATION + r"\sqrt{\mathrm{KL}(X^\epsilon \| X^0)/2}",
    uses=["eq-117"],
)
def check_pinsker_bound(rng: Generator, size: int, d: int, epsilon: float, T: int) -> Relation:
    """The total variation, estimated from the likelihood ratio, is within Pinsker's bound on the exact divergence."""
    return _estimate_total_variation(rng, size, d, epsilon, T) <= lower_bound.pinsker_total_variation(
        compute_divergence(d, epsilon, T)
    )


@claim(
    "lemma-20/likelihood-ratio",
    **SAMPLED,
    c_0=constant(),
    c_1=RATE / 2,
    latex=TOTAL_VARIATION + LEMMA_20,
    uses=["eq-119", "lemma-20/pinsker"],
)
def check_total_variation(
    rng: Generator, size: int, d: int, epsilon: float, T: int, c_0: float, c_1: float
) -> Relation:
    """The two distributions are close in total variation, estimated from the likelihood ratio of simulated paths."""
    return _estimate_total_variation(rng, size, d, epsilon, T) <= lower_bound.relu_total_variation(
        epsilon, T, d, c_0, c_1
    )


@claim(
    "lemma-20/divergence",
    d=DIMENSIONS,
    epsilon=SMALL_EPSILONS,
    T=integers(1, None),
    c_0=constant(),
    c_1=RATE / 2,
    cost=EXACT_COST,
    latex=r"\sqrt{\mathrm{KL}(X^\epsilon \| X^0)/2} \le " + LEMMA_20,
    uses=check_total_variation.uses,
    premises=["X_0 = 0"],
)
def check_total_variation_by_pinsker(d: int, epsilon: float, T: int, c_0: float, c_1: float) -> Relation:
    """Pinsker's bound on the exact divergence gives Lemma 20 at dimensions and horizons too large to simulate."""
    distance = lower_bound.pinsker_total_variation(compute_divergence(d, epsilon, T))
    return always(distance) <= lower_bound.relu_total_variation(epsilon, T, d, c_0, c_1)


@claim(
    "eq-122",
    **SAMPLED,
    latex=r"\mathrm{TV} \le \frac{1}{2} \;\Rightarrow\; \inf_{\mathcal{A}} \frac{1}{2}\mathbb{E}\left["
    r"\|\mathcal{A}(X^0) - A(0)\|_F^2 + \|\mathcal{A}(X^\epsilon) - A(\epsilon)\|_F^2\right] \ge \frac{\epsilon^2}{8}",
    uses=["lemma-20"],
)
def check_two_point_risk(rng: Generator, size: int, d: int, epsilon: float, T: int) -> Relation:
    """While the total variation is at most 1/2, even the posterior mean has a mean squared error of epsilon^2 / 8."""
    assume(lower_bound.pinsker_total_variation(compute_divergence(d, epsilon, T)) <= 0.5)
    posterior = expit(_sample_log_ratios(rng, size, d, epsilon, T))
    distance = np.sum((make_hard_system(d, epsilon).A - make_hard_system(d, 0).A) ** 2)
    return distance * E(posterior * (1 - posterior), within=(0, 0.25)) >= lower_bound.two_point_risk(epsilon)


@claim(
    "theorem-4",
    d=DIMENSIONS,
    T=integers(1, None),
    c_0=constant(small=True),
    c_1=RATE,
    cost=EXACT_COST,
    latex=r"\inf_{\mathcal{A}} \sup_{\|A^*\| \le 1/2} \mathbb{E}\|\mathcal{A}(X) - A^*\|_F^2"
    r" \ge c_0 \min\left(1, \frac{e^{c_1 d}}{T}\right)",
    uses=["lemma-18/norm", "lemma-20", "eq-122"],
    premises=["the ReLU link and standard normal noise", "X_0 = 0"],
    notes=[
        "Reconstructed: the theorem is in the main body, and follows here from its proof.",
        "The left side is the two-point bound of (122), a lower bound on the minimax risk.",
    ],
)
def check_minimax_risk(d: int, T: int, c_0: float, c_1: float) -> Relation:
    """No estimator of a ReLU system is accurate before the horizon is exponential in the dimension."""
    distance_per_epsilon = lower_bound.pinsker_total_variation(compute_divergence(d, 1, T))
    # The best epsilon makes Pinsker's bound 2/3, unless the norm of A(epsilon) would then exceed 1/2.
    epsilon = 1 / max(3 * distance_per_epsilon / 2, 4 / np.sqrt(3))
    return always(lower_bound.two_point_risk(epsilon, distance_per_epsilon * epsilon)) >= lower_bound.relu_minimax_risk(
        T, d, c_0, c_1
    )
