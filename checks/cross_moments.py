"""Lemma 14: the fourth moments E <X_t, x>^2 <X_s, x>^2 of a stationary path decay with the lag t - s."""

from typing import Any

import numpy as np
from numpy.random import Generator
from scipy.special import erfc

import nlds
from bounds import mixing
from checks._linear import compute_linear_moments, estimate_moments_cost
from checks._regular import ASSUMPTION_4, REGULAR, REGULAR_HEAVY_TAILED, RegularSystem
from checks._systems import (
    STABLE,
    STABLE_NORMS,
    Array,
    Domains,
    Family,
    compute_window_length,
    estimate_stationary_cost,
)
from lemmacheck import E, Relation, always, claim
from lemmacheck.domains import choice, constant, integers, reals, sphere
from nlds import Link, Noise, System

LINEAR = STABLE.omit_keys("link") | {"u": sphere("d")}
LAGS = integers(0, 20)
LENGTHS = reals(0, None)
# A sampled cross moment needs frequent pairs of spikes. The exact claims cover rare spikes.
FREQUENT_NOISES = choice(nlds.gaussian(), nlds.rademacher(3.0), nlds.uniform(0.2), nlds.spikes(0.2))
C_ETA_ONLY = constant(depends_on=["noise"])

PREMISES = ["Assumption 3", "Assumption 5", "a stationary path"]
LINEAR_PREMISES = [*PREMISES, "the identity link, for which the moments are exact"]
USES = ["eq-125", "eq-127", "eq-128", "theorem-8"]

LEFT = r"\mathbb{E}\langle X_t,x\rangle^2\langle X_s,x\rangle^2 \le 2(x^\top Gx)^2 + "
PRINTED = LEFT + r"C \rho^{2(t-s)} \frac{d\sigma^2}{1-\rho}\, x^\top Gx \,\log\frac{d}{1-\rho}"
REPAIRED = LEFT + r"C \|x\|^2 \rho^{2(t-s)} \frac{d\sigma^2}{1-\rho}\, x^\top Gx \,\log\frac{ed}{1-\rho}"


@claim(
    "eq-125",
    **REGULAR | {"noise": FREQUENT_NOISES},
    u=sphere("d"),
    lag=integers(0, 4),
    cost=lambda d, rho, noise, lag: (
        2 * estimate_stationary_cost(d, rho, 3 * (lag + 1) * compute_window_length(rho, noise))
    ),
    latex=LEFT + r"2\,\mathbb{E}\langle X_t-\tilde X_t,x\rangle^2\langle X_s,x\rangle^2",
    uses=["proposition-2"],
    premises=[ASSUMPTION_4, "a stationary path"],
)
def check_decoupling(
    rng: Generator,
    size: int,
    d: int,
    rho: float,
    matrix: Family,
    link: Link,
    noise: Noise,
    c_rho: float,
    u: Array,
    lag: int,
) -> Relation:
    """The cross moment splits along a second path, which restarts independently at time s on the same noise."""
    system, window_length = RegularSystem(d, rho, matrix, link, noise, c_rho), compute_window_length(rho, noise)
    eta = noise.sample(rng, (size * window_length, lag, d))
    starts = (system.simulate(rng, size, window_length - 1, "stationary").reshape(-1, d) for _ in range(2))
    path, restarted = ((system.drive(eta, start)[:, [0, -1]] @ u).reshape(size, window_length, 2) for start in starts)
    early, late, difference = path[..., 0], path[..., 1], (path - restarted)[..., 1]
    return _estimate_mean_square(early * late) <= 2 * _estimate_mean_square(early) ** 2 + 2 * _estimate_mean_square(
        difference * early
    )


def _compute_truncation_terms(rho: float, R: float, length: float) -> tuple[float, float, float]:
    """Return the left side and the two right terms of (127) at |x| = `length`, for a scalar linear Gaussian system."""
    G = 1 / (1 - rho**2)
    return 3 * G**2 * length**2, R * G * length**2, G**2 * np.sqrt(105 * erfc(np.sqrt(R / (2 * G))))


TRUNCATED = Domains(rho=STABLE_NORMS, R=reals(0, None, exclude_min=True), length=LENGTHS)
TRUNCATED_LEFT = r"\mathbb{E}\|X\|^2\langle X,x\rangle^2 \le "


@claim(
    "eq-127",
    **TRUNCATED,
    latex=TRUNCATED_LEFT + r"R\,x^\top Gx + \sqrt{\mathbb{E}\|X\|^8\,\mathbb{P}(\|X\|^2 > R)}",
    premises=["d = 1, the identity link and Gaussian noise"],
    erratum="The last term does not grow with x, while the other two are quadratic in it. It needs a factor |x|^2, "
    "which is 1 at the unit vectors where the paper uses it.",
)
def check_truncation(rho: float, R: float, length: float) -> Relation:
    """The mixed fourth moment is bounded by splitting at |X|^2 = R."""
    moment, bulk, tail = _compute_truncation_terms(rho, R, length)
    return always(moment) <= bulk + tail


@claim(
    "eq-127/repaired",
    **TRUNCATED,
    latex=TRUNCATED_LEFT + r"R\,x^\top Gx + \|x\|^2\sqrt{\mathbb{E}\|X\|^8\,\mathbb{P}(\|X\|^2 > R)}",
    premises=check_truncation.premises,
    repairs="eq-127",
)
def check_truncation_repaired(rho: float, R: float, length: float) -> Relation:
    """The split at |X|^2 = R holds with a factor |x|^2 on its last term."""
    moment, bulk, tail = _compute_truncation_terms(rho, R, length)
    return always(moment) <= bulk + length**2 * tail


@claim(
    "eq-128",
    **LINEAR,
    C=C_ETA_ONLY,
    cost=estimate_moments_cost,
    latex=TRUNCATED_LEFT + r"C \frac{d\sigma^2}{1-\rho}\, x^\top Gx \,\log\frac{d}{1-\rho}",
    uses=["eq-127", "theorem-8"],
    premises=LINEAR_PREMISES,
    erratum="At d = 1 the logarithm tends to 0 with rho, and the left side does not. "
    "With log(ed / (1 - rho)) the step holds.",
)
def check_mixed_moment(d: int, rho: float, matrix: Family, noise: Noise, u: Array, C: float) -> Relation:
    """The mixed fourth moment is at most x'Gx times the typical squared norm, up to a logarithm."""
    moments = compute_linear_moments(matrix(d, rho), noise)
    bound = C * (u @ moments.G @ u) * mixing.truncation_level(d, rho, noise.variance)
    return always(moments.compute_quadratic_product(np.eye(d), np.outer(u, u))) <= bound


@claim(
    "eq-128/repaired",
    **LINEAR,
    C=C_ETA_ONLY,
    cost=estimate_moments_cost,
    latex=TRUNCATED_LEFT + r"C \frac{d\sigma^2}{1-\rho}\, x^\top Gx \,\log\frac{ed}{1-\rho}",
    uses=check_mixed_moment.uses,
    premises=LINEAR_PREMISES,
    repairs="eq-128",
)
def check_mixed_moment_repaired(d: int, rho: float, matrix: Family, noise: Noise, u: Array, C: float) -> Relation:
    """The bound on the mixed fourth moment holds with log(ed / (1 - rho))."""
    moments = compute_linear_moments(matrix(d, rho), noise)
    bound = C * (u @ moments.G @ u) * mixing.truncation_level_repaired(d, rho, noise.variance)
    return always(moments.compute_quadratic_product(np.eye(d), np.outer(u, u))) <= bound


def _build_printed_relation(d: int, rho: float, matrix: Family, noise: Noise, x: Array, lag: int, C: float) -> Relation:
    moments = compute_linear_moments(matrix(d, rho), noise)
    return always(moments.compute_cross_moment(x, lag)) <= mixing.cross_moment(
        x @ moments.G @ x, lag, d, rho, noise.variance, C
    )


@claim(
    "lemma-14/scale",
    **LINEAR | {"rho": reals(0.5, 1, exclude_max=True)},
    length=LENGTHS,
    lag=LAGS,
    C=C_ETA_ONLY,
    cost=estimate_moments_cost,
    latex=PRINTED,
    uses=USES,
    premises=[*LINEAR_PREMISES, "rho >= 1/2, which excludes the erratum of the logarithm"],
    erratum="The last term is quadratic in x and the other two are quartic, so no constant suffices as x grows; (129) "
    "has the same form. A factor |x|^2 repairs it, and Lemma 15 uses unit vectors only.",
)
def check_scaled_cross_moment(
    d: int, rho: float, matrix: Family, noise: Noise, u: Array, length: float, lag: int, C: float
) -> Relation:
    """Lemma 14(1), for a vector x of any length: the cross moment exceeds 2 (x'Gx)^2 by O(rho^(2 lag))."""
    return _build_printed_relation(d, rho, matrix, noise, length * u, lag, C)


@claim(
    "lemma-14/scale-repaired",
    **LINEAR,
    length=LENGTHS,
    lag=LAGS,
    C=C_ETA_ONLY,
    cost=estimate_moments_cost,
    latex=REPAIRED,
    uses=USES,
    premises=LINEAR_PREMISES,
    repairs="lemma-14/scale",
)
def check_scaled_cross_moment_repaired(
    d: int, rho: float, matrix: Family, noise: Noise, u: Array, length: float, lag: int, C: float
) -> Relation:
    """Lemma 14(1) holds for every x, with the factor |x|^2 and with log(ed / (1 - rho))."""
    moments, x = compute_linear_moments(matrix(d, rho), noise), length * u
    bound = mixing.cross_moment_repaired(x @ moments.G @ x, length, lag, d, rho, noise.variance, C)
    return always(moments.compute_cross_moment(x, lag)) <= bound


@claim(
    "lemma-14/logarithm",
    **LINEAR,
    lag=LAGS,
    C=C_ETA_ONLY,
    cost=estimate_moments_cost,
    latex=PRINTED,
    uses=USES,
    premises=[*LINEAR_PREMISES, "|x| = 1"],
    notes=["It fails only at t = s. The scan does not distinguish t > s from t >= s, but Lemma 15's proof uses t = s."],
    erratum="At d = 1 the logarithm tends to 0 with rho, so the required constant at t = s grows like 1 / rho. "
    "With log(ed / (1 - rho)) the lemma holds.",
)
def check_unit_cross_moment(d: int, rho: float, matrix: Family, noise: Noise, u: Array, lag: int, C: float) -> Relation:
    """Lemma 14(1), for a unit vector x: the cross moment exceeds 2 (x'Gx)^2 by O(rho^(2 lag))."""
    return _build_printed_relation(d, rho, matrix, noise, u, lag, C)


@claim(
    "lemma-14/logarithm-repaired",
    **STABLE | {"noise": FREQUENT_NOISES},
    u=sphere("d"),
    lag=LAGS,
    C=C_ETA_ONLY,
    cost=lambda d, rho, noise, lag: estimate_stationary_cost(d, rho, 3 * (lag + compute_window_length(rho, noise))),
    latex=REPAIRED,
    uses=USES,
    premises=[*PREMISES, "|x| = 1"],
    repairs="lemma-14/logarithm",
)
def check_unit_cross_moment_repaired(
    rng: Generator,
    size: int,
    d: int,
    rho: float,
    matrix: Family,
    link: Link,
    noise: Noise,
    u: Array,
    lag: int,
    C: float,
) -> Relation:
    """With log(ed / (1 - rho)), Lemma 14(1) holds at unit vectors for every link."""
    window_length = compute_window_length(rho, noise)
    path = System(matrix(d, rho), link, noise).simulate(rng, size, window_length - 1 + lag, "stationary") @ u
    cross, form = _estimate_mean_square(path[:, :window_length] * path[:, lag:]), _estimate_mean_square(path)
    return cross <= mixing.cross_moment_repaired(form, 1, lag, d, rho, noise.variance, C)


@claim(
    "lemma-14/heavy-tailed",
    **REGULAR_HEAVY_TAILED.omit_keys("link"),
    u=sphere("d"),
    length=LENGTHS,
    lag=LAGS,
    cost=estimate_moments_cost,
    latex=LEFT + r"8\|x\|^4 C_\rho^6 \rho^{2(t-s)} \frac{M_4}{(1-\rho)^4}",
    uses=["eq-125", "theorem-9"],
    premises=[ASSUMPTION_4, "Assumption 6", *LINEAR_PREMISES[2:]],
)
def check_heavy_tailed_cross_moment(
    d: int, rho: float, matrix: Family, noise: Noise, c_rho: float, u: Array, length: float, lag: int
) -> Relation:
    """Lemma 14(2): with only a fourth moment, the cross moment exceeds 2 (x'Gx)^2 by O(rho^(2 lag))."""
    moments, x = (
        compute_linear_moments(RegularSystem(d, rho, matrix, nlds.identity(), noise, c_rho).A, noise),
        length * u,
    )
    bound = mixing.heavy_cross_moment(x @ moments.G @ x, length, lag, noise.fourth_moment(d), rho, c_rho)
    return always(moments.compute_cross_moment(x, lag)) <= bound


def _estimate_mean_square(values: Array) -> Any:
    """Return the mean square of a stationary quantity, from `values` with one independent path per row."""
    return E(np.mean(values**2, axis=1), within=(0, None))
