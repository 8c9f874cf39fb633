"""Section B: the steps (9) to (12) of the Quasi-Newton analysis, and Theorems 1 and 2."""

from typing import Any

import numpy as np
from numpy.random import Generator

import nlds
from bounds import conditioning, quasi_newton
from checks._empirical import Paths, compute_mean_outer, estimate_path_cost, sample_paths
from checks._noise_expectations import DISCRETE_NOISES, enumerate_noise_sequences, estimate_enumeration_cost
from checks._regular import (
    ASSUMPTION_4,
    REGULAR_HEAVY_TAILED,
    REGULAR_PATHS,
    UP_TO_UNIT_ROOT,
    RegularSystem,
    bracket_mean,
    compute_printed_radius,
    estimate_second_moment,
)
from checks._systems import (
    EXPANSIVE_LINKS,
    HEAVY_TAILED,
    STABLE,
    Array,
    Domains,
    Family,
    estimate_stationary_cost,
    estimate_step_cost,
)
from lemmacheck import E, P, Relation, always, assume, between, claim, loewner
from lemmacheck.domains import constant, integers, reals, vectors
from nlds import Gram, Link, Noise, System

SHORT_PATHS = HEAVY_TAILED | {
    "link": EXPANSIVE_LINKS,
    "T": integers(1, 60),
    "premises": ["Assumption 1"],
}
STEPS = SHORT_PATHS | {
    "gamma": reals(0, 0.5, exclude_min=True),
    "m": integers(0, 12),
    "cost": lambda d, T, m: (4 + d + m) * estimate_path_cost(d, T),
    "premises": ["Assumption 1", "the empirical second moment is invertible"],
}
RECONSTRUCTED = "Reconstructed: the theorem and its assumptions are in the main body, and follow here from their proof."


def _compute_curvature(paths: Paths, A: Array) -> Array:
    """Return K_{a,i} for each row a = `A`[i], as (size, d, d, d): the slope-weighted second moment of `paths`."""
    x = paths.covariates
    slopes = paths.system.link.secant(x @ A.mT, x @ paths.system.A.T)
    return np.stack([compute_mean_outer(slopes[:, :, [i]] * x, x) for i in range(A.shape[-2])], axis=1)


def _compute_squared_error(A: Array, system: System) -> Array:
    return np.sum((A - system.A) ** 2, axis=(1, 2))


def _sample_gram_and_curvature(rng: Generator, size: int, system: System, T: int, a: Array) -> tuple[Array, Array]:
    """Sample `size` paths of `T` steps of `system`, and return G and the K_{a,i} of the first row at `a`."""
    paths = sample_paths(system, rng, size, T)
    return paths.G, _compute_curvature(paths, a[None])[:, 0]


ROWS = SHORT_PATHS | {"a": vectors("d"), "cost": lambda d, T: 4 * estimate_path_cost(d, T)}


@claim("eq-9/upper", **ROWS, latex=r"\hat K_{a,i} \preceq \hat G")
def check_curvature_upper_bound(
    rng: Generator, size: int, d: int, rho: float, matrix: Family, link: Link, noise: Noise, T: int, a: Array
) -> Relation:
    """At any row a, the curvature of the proxy loss is at most the empirical second moment."""
    G, K = _sample_gram_and_curvature(rng, size, System(matrix(d, rho), link, noise), T, a)
    return loewner(K) <= G


@claim("eq-9/lower", **ROWS, latex=r"\zeta \hat G \preceq \hat K_{a,i}")
def check_curvature_lower_bound(
    rng: Generator, size: int, d: int, rho: float, matrix: Family, link: Link, noise: Noise, T: int, a: Array
) -> Relation:
    """At any row a, the curvature of the proxy loss is at least zeta times the empirical second moment."""
    G, K = _sample_gram_and_curvature(rng, size, System(matrix(d, rho), link, noise), T, a)
    return loewner(link.zeta * G) <= K


def _build_error_recursion(paths: Paths, gamma: float, m: int, step_offset: int) -> Relation:
    """Return the first line of (10) on `paths` at step size `gamma`, with K applied at step `m` + `step_offset`."""
    system = paths.system
    iterates = [nlds.quasi_newton(paths.X, system.link, gamma, steps) for steps in (m, m + 1)]
    errors = [A - system.A for A in iterates]
    gradient = np.einsum("nijk,nik->nij", _compute_curvature(paths, iterates[0]), errors[step_offset]) - paths.N
    step = 2 * gamma * paths.solve_rows(paths.G, gradient, paths.is_invertible)
    scale = np.abs([*errors, step]).max(axis=(0, 2, 3), keepdims=True)[0] + system.rho
    return always(errors[1], given=paths.is_invertible, scale=scale) == errors[0] - step


RECURSION = (
    r"a_i(l+1) - a_i^* = a_i(l) - a_i^* - 2\gamma\hat G^{-1}\hat K_{l,i}(a_i(%s) - a_i^*) + 2\gamma\hat G^{-1}\hat N_i"
)


@claim(
    "eq-10",
    **STEPS,
    latex=RECURSION % "l+1",
    erratum="The first line of (10) applies the curvature to the error at step l + 1, where the update has the error "
    "at step l. Its second line has l, so the proof is unaffected.",
)
def check_error_recursion(
    rng: Generator,
    size: int,
    d: int,
    rho: float,
    matrix: Family,
    link: Link,
    noise: Noise,
    T: int,
    gamma: float,
    m: int,
) -> Relation:
    """One Quasi-Newton step changes the error of each row as the first line of (10) says."""
    return _build_error_recursion(
        sample_paths(System(matrix(d, rho), link, noise), rng, size, T), gamma, m, step_offset=1
    )


@claim("eq-10/repaired", **STEPS, latex=RECURSION % "l", repairs="eq-10")
def check_error_recursion_repaired(
    rng: Generator,
    size: int,
    d: int,
    rho: float,
    matrix: Family,
    link: Link,
    noise: Noise,
    T: int,
    gamma: float,
    m: int,
) -> Relation:
    """The recursion holds with the curvature applied to the error at step l."""
    return _build_error_recursion(
        sample_paths(System(matrix(d, rho), link, noise), rng, size, T), gamma, m, step_offset=0
    )


@claim(
    "eq-11",
    **STEPS,
    latex=r"\|A_m - A^*\|_F^2 \le 2\frac{\lambda_{\max}(\hat G)}{\lambda_{\min}(\hat G)}(1-2\gamma\zeta)^{2m}"
    r"\|A_0 - A^*\|_F^2 + \frac{2}{\zeta^2\lambda_{\min}(\hat G)}\sum_i \|\hat G^{-1/2}\hat N_i\|^2",
    uses=["eq-9", "eq-10"],
)
def check_unrolled_error(
    rng: Generator,
    size: int,
    d: int,
    rho: float,
    matrix: Family,
    link: Link,
    noise: Noise,
    T: int,
    gamma: float,
    m: int,
) -> Relation:
    """On every path, the error after m steps is a part that decays geometrically plus the whitened noise."""
    system = System(matrix(d, rho), link, noise)
    paths = sample_paths(system, rng, size, T)
    error, distance = _compute_squared_error(nlds.quasi_newton(paths.X, link, gamma, m), system), np.sum(system.A**2)
    whitened = paths.compute_whitened_noise(paths.G, paths.is_invertible).sum(axis=1)
    min_eigenvalue, max_eigenvalue = np.where(paths.is_invertible, paths.spectrum[:, [0, -1]].T, 1)
    bound = quasi_newton.newton_error(distance, whitened, min_eigenvalue, max_eigenvalue, m, gamma, link.zeta)
    return always(error, given=paths.is_invertible, scale=distance) <= bound


@claim(
    "eq-12",
    **STABLE | {"d": integers(1, 2), "noise": DISCRETE_NOISES},
    T=integers(1, 3),
    start=vectors("d", -10, 10),
    cost=lambda d, T: 4 * estimate_enumeration_cost(T, d),
    latex=r"\mathbb{E}\, \hat N_i^\top G^{-1} \hat N_i = \frac{d\sigma^2}{T}",
    premises=["noise with finitely many values", "G is the mean of E X_t X_t' over t < T, as it is at stationarity"],
)
def check_whitened_noise_mean(
    d: int, rho: float, matrix: Family, link: Link, noise: Noise, T: int, start: Array
) -> Relation:
    """Whitened by the true second moment, each row of the noise has mean square d sigma^2 / T.

    The mean is summed over all the sequences that the noise can draw. The identity holds from any start.
    """
    eta, probabilities = enumerate_noise_sequences(noise, T, d)
    paths = Paths(System(matrix(d, rho), link, noise), eta, start)
    G = np.einsum("n,nij->ij", probabilities, paths.G)
    assume(np.linalg.eigvalsh(G)[0] > 1e-4 * G.trace())
    mean = np.einsum("n,nij,nij->i", probabilities, paths.N @ np.linalg.inv(G), paths.N)
    return always(mean) == quasi_newton.whitened_noise_mean(T, d, noise.variance)


def _estimate_fit_cost(d: int, T: int, link: Link, passes: float) -> float:
    return estimate_path_cost(d, T) + passes / link.zeta * (T + d) * estimate_step_cost(d)


@claim(
    "theorem-1",
    **REGULAR_PATHS | {"link": EXPANSIVE_LINKS},
    C=constant(depends_on=["noise"]),
    C_3=constant(depends_on=["noise"]),
    cost=lambda d, T, link: _estimate_fit_cost(d, T, link, 10 * np.log(10 * T)),
    latex=r"\mathbb{P}\left(\lambda_{\min}(\hat G) \ge \frac{\sigma^2}{2},\ \|A_m - A^*\|_F^2 \le \frac{C\sigma^2"
    r"\left[d^2\log(1+R^*/\sigma^2) + d\log(2d/\delta)\right]}{T\zeta^2\lambda_{\min}(\hat G)}\right) \ge 1-\delta",
    uses=["eq-11", "lemma-1"],
    premises=[
        "Assumption 1",
        "Assumption 3",
        ASSUMPTION_4,
        "X_0 = 0",
        "m is the minimum number of steps allowed",
        UP_TO_UNIT_ROOT,
    ],
    notes=[
        RECONSTRUCTED,
        "Gap in the proof: it uses Lemma 1 with the printed R. The theorem itself is checked with that R*, which "
        "enters only through logarithms.",
    ],
)
def check_sub_gaussian_rate(
    rng: Generator,
    size: int,
    d: int,
    rho: float,
    matrix: Family,
    link: Link,
    noise: Noise,
    c_rho: float,
    T: int,
    delta: float,
    C: float,
    C_3: float,
) -> Relation:
    """With probability 1 - delta, Quasi-Newton has a squared error of order d^2 / T, whatever the mixing time."""
    system = RegularSystem(d, rho, matrix, link, noise, c_rho)
    R = compute_printed_radius(system, T, delta)
    assume(T >= conditioning.conditioning_horizon(R, delta, d, noise.variance, C_3))
    paths = sample_paths(system, rng, size, T)
    m = int(quasi_newton.newton_iterations(np.sum(system.A**2), R, T, d, link.zeta, noise.variance))
    error = _compute_squared_error(nlds.quasi_newton(paths.X, link, iterations=m), system)
    min_eigenvalue = np.where(paths.is_conditioned, paths.spectrum[:, 0], 1)
    bound = quasi_newton.newton_sub_gaussian_error(min_eigenvalue, R, T, delta, d, link.zeta, noise.variance, C)
    return P(paths.is_conditioned & (error <= bound)) >= 1 - delta


HEAVY_TAILED_RATE = Domains(
    REGULAR_HEAVY_TAILED,
    link=EXPANSIVE_LINKS,
    T=integers(1, None),
    c_0=0.5,
    delta=0.25,
    C=constant(),
    cost=lambda d, rho, T, link: estimate_stationary_cost(d, rho) + _estimate_fit_cost(d, T, link, 25),
    uses=["eq-11", "eq-12", "lemma-2"],
    premises=[
        "Assumption 1",
        ASSUMPTION_4,
        "Assumption 6",
        "a stationary path",
        "the iteration has converged",
    ],
    notes=[RECONSTRUCTED, "W is the event of Lemma 2 at the given c_0 and delta; the proof has C = 2 / c_0^2."],
)
ERROR_ON_W, RATE = r"\|A_m - A^*\|_F^2\, 1(\mathcal{W})", r"\frac{C d^2\sigma^2}{\zeta^2 T \lambda_{\min}(G)}"


def _sample_errors_on_w(
    rng: Generator, size: int, T: int, c_0: float, delta: float, C: float, **model: Any
) -> tuple[list[Array], tuple[float, float], Gram]:
    """Return the squared errors on the event W, the interval of the bound with constant `C`, and the estimate of G.

    W depends on G, `c_0` and `delta`, so there are two arrays of errors: where W holds for every G in its interval, and
    where it holds for some.
    """
    system = RegularSystem(**model)
    d, link, variance = system.d, system.link, system.noise.variance
    G = estimate_second_moment(**model)
    paths = sample_paths(system, rng, size, T, stationary=True)
    error = _compute_squared_error(nlds.quasi_newton(paths.X, link), system)
    events = paths.compute_w_events(G, c_0, conditioning.heavy_radius(T, delta, d, system.rate, variance, system.c_rho))
    high, low = np.asarray(
        quasi_newton.newton_heavy_tailed_error(np.array(G.least_eigenvalue), T, d, link.zeta, variance, C)
    )
    return [error * event for event in events], (low, high), G


# The errors are heavy-tailed, and the few samples of quick effort do not bound their mean.
@claim("theorem-2", **HEAVY_TAILED_RATE, min_effort="standard", latex=rf"\mathbb{{E}}[{ERROR_ON_W}] \le {RATE}")
def check_heavy_tailed_rate(rng: Generator, size: int, **parameters: Any) -> Relation:
    """With only a fourth moment, Quasi-Newton's mean squared error on well-conditioned paths is of order d^2 / T."""
    errors, bound, G = _sample_errors_on_w(rng, size, **parameters)
    for_every_g, for_some_g = (E(error, within=(0, None)) for error in errors)
    return bracket_mean(for_every_g, for_some_g, G) <= between(*bound, miss=G.miss)


@claim(
    "theorem-2/markov",
    **HEAVY_TAILED_RATE | {"d": integers(1, 3), "link": nlds.identity()},
    latex=rf"\mathbb{{P}}\left({ERROR_ON_W} > 3{RATE}\right) \le 1/3",
)
def check_heavy_tailed_quantile(rng: Generator, size: int, **parameters: Any) -> Relation:
    """Theorem 2 with Markov's inequality, for linear systems: at most 1 path in 3 exceeds 3 times the bound."""
    (error, _), (bound, _), _ = _sample_errors_on_w(
        rng, size, **parameters
    )  # G is exact, so each interval is one value
    return P(error > 3 * bound) <= 1 / 3
