"""Textbook statements in optimization, each paired with a false version that has one error."""

import math

import numpy as np
from scipy import special

from lemmacheck import E, always, assume, claim
from lemmacheck.domains import constant, integers, matrices, psd, reals, sphere, vectors


def compute_logistic_gradient(A, x):
    """Return the gradient of sum(log(1 + exp(A @ x))) with respect to x."""
    return A.T @ special.expit(A @ x)


@claim(
    "true/gradient-descent-rate",
    d=integers(1, None),
    A=psd("d"),
    x0=vectors("d"),
    k=integers(1, None),
    C=constant(),
    cost=lambda d, k: k * d**2 + d**3,
)
def check_gradient_descent_rate(A, x0, k, C):
    """The convex rate of gradient descent: k steps of size 1/L on x'Ax / 2 leave a gap O(L ||x0||² / k)."""
    L = np.linalg.eigvalsh(A)[-1]
    assume(L > 0)
    x = x0
    for _ in range(k):
        x = x - A @ x / L
    return always(x @ A @ x / 2) <= C * L * (x0 @ x0) / k


@claim(
    "false/gradient-descent-rate",
    d=integers(1, None),
    A=psd("d"),
    x0=vectors("d"),
    k=integers(1, None),
    C=constant(),
    cost=lambda d, k: k * d**2 + d**3,
)
def check_gradient_descent_rate_accelerated_exponent(A, x0, k, C):
    """Claims the accelerated rate 1/k².

    At A = diag(1, 1/(2k)), x0 = (0, 1) the gap is asymptotic to 1/(4ek), so C grows like k.
    """
    L = np.linalg.eigvalsh(A)[-1]
    assume(L > 0)
    x = x0
    for _ in range(k):
        x = x - A @ x / L
    return always(x @ A @ x / 2) <= C * L * (x0 @ x0) / k**2


@claim(
    "true/gradient-descent-contraction",
    d=integers(1, None),
    eigenvalues=vectors("d", 0, None, exclude_min=True),
    x0=vectors("d"),
    k=integers(1, None),
    cost=lambda d, k: k * d,
)
def check_gradient_descent_contraction(eigenvalues, x0, k):
    """Linear convergence of gradient descent on a strongly convex quadratic.

    With step size 2 / (μ + L), each step contracts the distance to the minimizer by (L - μ) / (L + μ).
    """
    mu, L = eigenvalues.min(), eigenvalues.max()
    step = 2 / (mu + L)
    x = x0
    for _ in range(k):
        x = x - step * eigenvalues * x
    return always(np.linalg.norm(x)) <= ((L - mu) / (L + mu)) ** k * np.linalg.norm(x0)


@claim(
    "false/gradient-descent-contraction",
    d=integers(1, None),
    eigenvalues=vectors("d", 0, None, exclude_min=True),
    x0=vectors("d"),
    k=integers(1, None),
    cost=lambda d, k: k * d,
)
def check_gradient_descent_contraction_wrong_step(eigenvalues, x0, k):
    """Claims the optimal contraction factor for the step size 1/L.

    At eigenvalues = (1, 3), x0 = (1, 0), k = 1 the distance is 2/3 and the bound is 1/2.
    """
    mu, L = eigenvalues.min(), eigenvalues.max()
    step = 1 / L
    x = x0
    for _ in range(k):
        x = x - step * eigenvalues * x
    return always(np.linalg.norm(x)) <= ((L - mu) / (L + mu)) ** k * np.linalg.norm(x0)


@claim(
    "true/nesterov-rate",
    delta=reals(0, None, exclude_min=True),
    x0=reals(None, None),
    k=integers(1, None),
    cost=lambda k: 10 * k,
)
def check_nesterov_rate(delta, x0, k):
    """Nesterov's accelerated rate: on the 1-smooth Huber loss, the gap after k steps is at most 2 x0² / (k + 1)²."""
    x = y = x0
    t = 1
    for _ in range(k):
        x_next = y - np.clip(y, -delta, delta)
        t_next = (1 + math.sqrt(1 + 4 * t**2)) / 2
        y = x_next + (t - 1) / t_next * (x_next - x)
        x, t = x_next, t_next
    return always(special.huber(delta, x)) <= 2 * x0**2 / (k + 1) ** 2


@claim(
    "false/nesterov-rate",
    delta=reals(0, None, exclude_min=True),
    x0=reals(None, None),
    k=integers(1, None),
    cost=lambda k: 10 * k,
)
def check_nesterov_rate_momentum_sign(delta, x0, k):
    """Reverses the sign of the momentum term.

    At delta = 0.05, x0 = 1, k = 20 the gap is 0.0176 and the bound is 0.00454.
    """
    x = y = x0
    t = 1
    for _ in range(k):
        x_next = y - np.clip(y, -delta, delta)
        t_next = (1 + math.sqrt(1 + 4 * t**2)) / 2
        y = x_next + (t - 1) / t_next * (x - x_next)
        x, t = x_next, t_next
    return always(special.huber(delta, x)) <= 2 * x0**2 / (k + 1) ** 2


@claim(
    "true/subgradient-rate",
    G=reals(0, None, exclude_min=True),
    R=reals(0, None, exclude_min=True),
    x0=reals(lambda R: -R, lambda R: R),
    T=integers(1, None),
    cost=lambda T: 5 * T,
)
def check_subgradient_rate(G, R, x0, T):
    """The subgradient method: on G|x| with step size R / (G sqrt(T)), the mean iterate has a gap <= RG / sqrt(T)."""
    step = R / (G * np.sqrt(T))
    x, total = x0, 0
    for _ in range(T):
        total += x
        x = x - step * G * np.sign(x)
    return always(G * abs(total / T)) <= R * G / np.sqrt(T)


@claim(
    "false/subgradient-rate",
    G=reals(0, None, exclude_min=True),
    R=reals(0, None, exclude_min=True),
    x0=reals(lambda R: -R, lambda R: R),
    T=integers(1, None),
    cost=lambda T: 5 * T,
)
def check_subgradient_rate_wrong_step(G, R, x0, T):
    """Omits the square root of T in the step size.

    At G = R = x0 = 1, T = 16 the gap is 17/32 and the bound is 1/4.
    """
    step = R / (G * T)
    x, total = x0, 0
    for _ in range(T):
        total += x
        x = x - step * G * np.sign(x)
    return always(G * abs(total / T)) <= R * G / np.sqrt(T)


@claim(
    "true/hedge-regret",
    T=integers(1, None),
    n=integers(1, None),
    losses=matrices("T", "n", 0, 1),
    eta=reals(0, None, exclude_min=True),
    cost=lambda T, n: 10 * T * n,
)
def check_hedge_regret(T, n, losses, eta):
    """The regret of Hedge with n experts, T rounds and losses in [0, 1] is at most log(n) / η + ηT / 8."""
    cumulative = np.zeros(n)
    learner_loss = 0
    for loss in losses:
        learner_loss += special.softmax(-eta * cumulative) @ loss
        cumulative += loss
    return always(learner_loss - cumulative.min()) <= np.log(n) / eta + eta * T / 8


@claim(
    "false/hedge-regret",
    T=integers(1, None),
    n=integers(1, None),
    losses=matrices("T", "n", 0, 1),
    eta=reals(0, None, exclude_min=True),
    cost=lambda T, n: 10 * T * n,
)
def check_hedge_regret_wrong_constant(T, n, losses, eta):
    """Has 16 instead of the constant 8 from Hoeffding's lemma.

    At T = 1, n = 2, losses = [[0, 1]], eta = 3 the regret is 0.5 and the bound is 0.419.
    """
    cumulative = np.zeros(n)
    learner_loss = 0
    for loss in losses:
        learner_loss += special.softmax(-eta * cumulative) @ loss
        cumulative += loss
    return always(learner_loss - cumulative.min()) <= np.log(n) / eta + eta * T / 16


@claim("true/log-sum-exp-smoothing", n=integers(1, None), x=vectors("n"), mu=reals(0, None, exclude_min=True))
def check_log_sum_exp_smoothing(n, x, mu):
    """Log-sum-exp smoothing: μ log Σ exp(x_i / μ) exceeds max x by at most μ log n."""
    return always(mu * special.logsumexp(x / mu)) <= x.max() + mu * np.log(n)


@claim("false/log-sum-exp-smoothing", n=integers(1, None), x=vectors("n"), mu=reals(0, None, exclude_min=True))
def check_log_sum_exp_smoothing_inverted_parameter(n, x, mu):
    """Confuses the temperature μ with its inverse in the error term.

    At x = (0, 0), mu = 2 the left side is 1.386 and the bound is 0.347.
    """
    return always(mu * special.logsumexp(x / mu)) <= x.max() + np.log(n) / mu


@claim(
    "true/cocoercivity",
    n=integers(1, None),
    d=integers(1, None),
    A=matrices("n", "d"),
    x=vectors("d"),
    y=vectors("d"),
    cost=lambda n, d: n * d * min(n, d),
)
def check_cocoercivity(A, x, y):
    """The Baillon-Haddad theorem: the logistic loss has a 1/L-cocoercive gradient with L = ||A||² / 4."""
    L = np.linalg.norm(A, 2) ** 2 / 4
    difference = compute_logistic_gradient(A, x) - compute_logistic_gradient(A, y)
    return always(difference @ difference) <= L * (difference @ (x - y))


@claim(
    "false/cocoercivity",
    n=integers(1, None),
    d=integers(1, None),
    A=matrices("n", "d"),
    x=vectors("d"),
    y=vectors("d"),
    cost=lambda n, d: n * d * min(n, d),
)
def check_cocoercivity_missing_square(A, x, y):
    """Omits the square of ||A|| in the smoothness constant.

    At A = [[4]], x = (0.25,), y = (0,) the left side is 0.854 and the right side is 0.231.
    """
    L = np.linalg.norm(A, 2) / 4
    difference = compute_logistic_gradient(A, x) - compute_logistic_gradient(A, y)
    return always(difference @ difference) <= L * (difference @ (x - y))


@claim("true/kantorovich", d=integers(1, None), A=psd("d"), x=sphere("d"), cost=lambda d: d**3)
def check_kantorovich(A, x):
    """The Kantorovich inequality: (x'Ax)(x'A⁻¹x) <= (μ + L)² / (4μL) for a unit vector x and μI ⪯ A ⪯ LI."""
    eigenvalues = np.linalg.eigvalsh(A)
    mu, L = eigenvalues[0], eigenvalues[-1]
    assume(mu > 0)
    return always((x @ A @ x) * (x @ np.linalg.solve(A, x))) <= (mu + L) ** 2 / (4 * mu * L)


@claim("false/kantorovich", d=integers(1, None), A=psd("d"), x=sphere("d"), cost=lambda d: d**3)
def check_kantorovich_missing_square(A, x):
    """Omits the square on the ratio of the arithmetic and geometric means.

    At A = diag(1, 4), x = (1, 1) / sqrt(2) the product is 1.5625 and the bound is 1.25.
    """
    eigenvalues = np.linalg.eigvalsh(A)
    mu, L = eigenvalues[0], eigenvalues[-1]
    assume(mu > 0)
    return always((x @ A @ x) * (x @ np.linalg.solve(A, x))) <= (mu + L) / (2 * np.sqrt(mu * L))


@claim(
    "true/nonexpansive-projection",
    d=integers(1, None),
    x=vectors("d"),
    y=vectors("d"),
    radius=reals(0, None, exclude_min=True),
)
def check_nonexpansive_projection(x, y, radius):
    """The projection theorem: Euclidean projection onto a closed convex set, here a ball, is nonexpansive."""
    x_projected = radius * x / max(np.linalg.norm(x), radius)
    y_projected = radius * y / max(np.linalg.norm(y), radius)
    return always(np.linalg.norm(x_projected - y_projected)) <= np.linalg.norm(x - y)


@claim(
    "false/nonexpansive-projection",
    d=integers(1, None),
    x=vectors("d"),
    y=vectors("d"),
    radius=reals(0, None, exclude_min=True),
)
def check_nonexpansive_projection_nonconvex_set(x, y, radius):
    """Drops convexity and projects onto a sphere.

    At x = (0.1,), y = (-0.1,), radius = 1 the distance increases from 0.2 to 2.
    """
    assume(x.any() and y.any())
    x_projected = radius * x / np.linalg.norm(x)
    y_projected = radius * y / np.linalg.norm(y)
    return always(np.linalg.norm(x_projected - y_projected)) <= np.linalg.norm(x - y)


@claim(
    "true/constant-step-sgd",
    mu=reals(0, None, exclude_min=True),
    step=reals(0, lambda mu: 1 / mu, exclude_min=True),
    sigma=reals(0, None),
    x0=reals(None, None),
    k=integers(1, None),
    cost=lambda k: 5 * k,
    min_batch=500,
)
def check_constant_step_sgd(rng, size, mu, step, sigma, x0, k):
    """Constant-step SGD: on μx² / 2 with η <= 1/μ and noise variance σ², E x_k² <= (1 - ημ)^k x0² + ησ² / μ."""
    x = np.full(size, x0)
    for _ in range(k):
        x = x - step * (mu * x + sigma * rng.standard_normal(size))
    return E(x**2, within=(0, None)) <= (1 - step * mu) ** k * x0**2 + step * sigma**2 / mu


@claim(
    "false/constant-step-sgd",
    mu=reals(0, None, exclude_min=True),
    step=reals(0, lambda mu: 1 / mu, exclude_min=True),
    sigma=reals(0, None),
    x0=reals(None, None),
    k=integers(1, None),
    cost=lambda k: 5 * k,
    min_batch=500,
)
def check_constant_step_sgd_squared_step(rng, size, mu, step, sigma, x0, k):
    """Has η² instead of η in the noise term.

    At mu = sigma = 1, step = 0.1, x0 = 0, k = 50 the expectation is 0.0526 and the bound is 0.01.
    """
    x = np.full(size, x0)
    for _ in range(k):
        x = x - step * (mu * x + sigma * rng.standard_normal(size))
    return E(x**2, within=(0, None)) <= (1 - step * mu) ** k * x0**2 + step**2 * sigma**2 / mu


@claim(
    "true/randomized-kaczmarz",
    d=integers(1, None),
    m=integers(lambda d: d, None),
    A=matrices("m", "d"),
    x0=vectors("d"),
    k=integers(1, None),
    cost=lambda m, d, k: 5 * k * d + m * d**2,
    min_batch=500,
)
def check_randomized_kaczmarz(rng, size, m, A, x0, k):
    """The Strohmer-Vershynin rate of the randomized Kaczmarz method for Ax = 0.

    Sampling rows in proportion to their squared norms gives E||x_k||² <= (1 - σ_min² / ||A||_F²)^k ||x0||².
    """
    squared_norms = (A**2).sum(axis=1)
    singular_values = np.linalg.svd(A, compute_uv=False)
    assume(singular_values[-1] > 0)
    x = np.tile(x0, (size, 1))
    for _ in range(k):
        index = rng.choice(m, size, p=squared_norms / squared_norms.sum())
        x = x - ((A[index] * x).sum(axis=1) / squared_norms[index])[:, None] * A[index]
    rate = 1 - singular_values[-1] ** 2 / squared_norms.sum()
    return E((x**2).sum(axis=1), within=(0, None)) <= rate**k * (x0 @ x0)


@claim(
    "false/randomized-kaczmarz",
    d=integers(1, None),
    m=integers(lambda d: d, None),
    A=matrices("m", "d"),
    x0=vectors("d"),
    k=integers(1, None),
    cost=lambda m, d, k: 5 * k * d + m * d**2,
    min_batch=500,
)
def check_randomized_kaczmarz_spectral_norm(rng, size, m, A, x0, k):
    """Uses the spectral norm instead of the Frobenius norm in the rate.

    At A = diag(1, 2), x0 = (1, 0), k = 1 the expectation is 0.8 and the bound is 0.75.
    """
    squared_norms = (A**2).sum(axis=1)
    singular_values = np.linalg.svd(A, compute_uv=False)
    assume(singular_values[-1] > 0)
    x = np.tile(x0, (size, 1))
    for _ in range(k):
        index = rng.choice(m, size, p=squared_norms / squared_norms.sum())
        x = x - ((A[index] * x).sum(axis=1) / squared_norms[index])[:, None] * A[index]
    rate = 1 - singular_values[-1] ** 2 / singular_values[0] ** 2
    return E((x**2).sum(axis=1), within=(0, None)) <= rate**k * (x0 @ x0)


@claim(
    "true/newton-quadratic-convergence",
    a=reals(0, None, exclude_min=True),
    x=reals(0, None, exclude_min=True),
    C=constant(),
)
def check_newton_quadratic_convergence(a, x, C):
    """Local quadratic convergence of Newton's method for x² = a: near the root, a step squares the relative error."""
    root = math.sqrt(a)
    assume(abs(x - root) <= root / 2)
    x_next = (x + a / x) / 2
    return always(abs(x_next - root)) <= C * (x - root) ** 2 / root


@claim(
    "false/newton-quadratic-convergence",
    a=reals(0, None, exclude_min=True),
    x=reals(0, None, exclude_min=True),
    C=constant(),
)
def check_newton_quadratic_convergence_global_domain(a, x, C):
    """Drops the hypothesis that x is near the root.

    The next error is (x - sqrt(a))² / 2x, so C grows like sqrt(a) / x as x tends to 0.
    """
    root = math.sqrt(a)
    x_next = (x + a / x) / 2
    return always(abs(x_next - root)) <= C * (x - root) ** 2 / root
