"""How the error scales with the horizon and the dimension, as exponents fitted to simulations."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.random import Generator
lazy from statsmodels.genmod import families
lazy from statsmodels.genmod.generalized_linear_model import GLM

import nlds
from checks._experiment_setup import (
    GAP,
    LINK,
    compute_sgd_step,
    compute_squared_error,
    fit_quasi_newton,
    sample_system_matrix,
)
from checks._relu import compute_divergence
from checks._systems import Array, diagonal
from lemmacheck import Relation, Term, always, between, claim, figure
from lemmacheck.domains import integers
from nlds import Link, System

EXPONENT_ALPHA = 1e-6
BUFFER_SIZE = 100
DIMENSIONS = (4, 8, 16, 32)
NEWTON_HORIZONS = (400, 1600, 6400, 25_600)
# The step 5 log(T) / T adds an error of its own, which falls faster than 1 / T and is small at these horizons.
REPLAY_HORIZONS = (20_000, 50_000, 125_000, 320_000)
FITTED: dict[str, Any] = {
    "min_batch": 80,
    "min_samples": 80,
    "notes": ["The exponent is the slope of a Gamma regression of the squared error, with a robust interval."],
}

# A method maps (rng, size, system, T) to the squared errors of `size` replicates at horizon T.
type Method = Callable[[Generator, int, System, int], Array]


def fit_exponent(x: Sequence[int], errors: Array) -> Term:
    """Return an interval for the p of E error = c `x`^p, from independent `errors` of shape (size, len(`x`))."""
    design = np.vander(np.tile(np.log(x), len(errors)), 2)
    fit = GLM(errors.ravel(), design, families.Gamma(families.links.Log())).fit(cov_type="HC0")
    low, high = fit.conf_int(EXPONENT_ALPHA)[0]
    return between(low, high)  # the coverage is only asymptotic, so no `miss` is declared


def _measure_newton_errors(rng: Generator, size: int, system: System, T: int) -> Array:
    return compute_squared_error(fit_quasi_newton(system.simulate(rng, size, T), system.link), system.A)


def _measure_replay_errors(rng: Generator, size: int, system: System, T: int, step: float | None = None) -> Array:
    data = system.stream(rng, size, T)
    estimates = nlds.sgd_rer(data, system.link, step_size=step or compute_sgd_step(T), buffer=BUFFER_SIZE, gap=GAP)
    return compute_squared_error(estimates, system.A)


def _plot_errors(name: str, x: Sequence[int], series: dict[str, Array]) -> None:
    figure(f"The error against {name}", x, series, x_label=name, y_label="mean squared error", log="xy")


def _estimate_horizon_exponent(
    rng: Generator, size: int, method: Method, system: System, horizons: Sequence[int]
) -> Term:
    errors = np.column_stack([method(rng, size, system, T) for T in horizons])
    _plot_errors("T", horizons, {"measured": errors, "d² / T": system.d**2 / np.array(horizons)})
    return fit_exponent(horizons, errors)


def _estimate_dimension_exponent(rng: Generator, size: int, method: Method, rho: float, link: Link, T: int) -> Term:
    # With A = rho I and an odd link, G is the same multiple of I in every dimension.
    systems = [System(diagonal(d, rho), link, nlds.gaussian()) for d in DIMENSIONS]
    errors = np.column_stack([method(rng, size, system, T) for system in systems])
    _plot_errors("d", DIMENSIONS, {"measured": errors, "d² / T": np.square(DIMENSIONS) / T})
    return fit_exponent(DIMENSIONS, errors)


IN_HORIZON: dict[str, Any] = FITTED | {"d": 5, "rho": 0.8, "link": LINK}
IN_DIMENSION: dict[str, Any] = FITTED | {"rho": 0.5, "link": nlds.smooth(0.5)}
LINEAR_DECAY = r"\mathbb{E}\|\hat A - A^*\|_F^2 \propto T^{p}, \quad |p + 1| \le 0.2"
QUADRATIC_GROWTH = r"\mathbb{E}\|\hat A - A^*\|_F^2 \propto d^{p}, \quad |p - 2| \le 0.25"
STEP_PREMISES = ["the step 5 log(T) / T of Section 7, which is above the limit of Section C.4"]


@claim("rate/quasi-newton-horizon", **IN_HORIZON, cost=lambda d: sum(NEWTON_HORIZONS) * d * d, latex=LINEAR_DECAY)
def check_newton_horizon_rate(rng: Generator, size: int, d: int, rho: float, link: Link) -> Relation:
    """The mean squared error of Quasi-Newton falls like 1 / T."""
    system = System(sample_system_matrix(rng, d, rho), link, nlds.gaussian())
    return abs(_estimate_horizon_exponent(rng, size, _measure_newton_errors, system, NEWTON_HORIZONS) + 1) <= 0.2


@claim(
    "rate/sgd-rer-horizon",
    **IN_HORIZON,
    cost=lambda d: sum(REPLAY_HORIZONS) * d,
    latex=LINEAR_DECAY,
    premises=STEP_PREMISES,
)
def check_replay_horizon_rate(rng: Generator, size: int, d: int, rho: float, link: Link) -> Relation:
    """The mean squared error of SGD-RER falls like 1 / T."""
    system = System(sample_system_matrix(rng, d, rho), link, nlds.gaussian())
    return abs(_estimate_horizon_exponent(rng, size, _measure_replay_errors, system, REPLAY_HORIZONS) + 1) <= 0.2


@claim("rate/quasi-newton-dimension", **IN_DIMENSION, T=1000, cost=lambda T: 2000 * T, latex=QUADRATIC_GROWTH)
def check_newton_dimension_rate(rng: Generator, size: int, rho: float, link: Link, T: int) -> Relation:
    """The mean squared error of Quasi-Newton grows like d^2."""
    return abs(_estimate_dimension_exponent(rng, size, _measure_newton_errors, rho, link, T) - 2) <= 0.25


@claim(
    "rate/sgd-rer-dimension",
    **IN_DIMENSION,
    T=40_000,
    cost=lambda T: 100 * T,
    latex=QUADRATIC_GROWTH,
    premises=STEP_PREMISES,
)
def check_replay_dimension_rate(rng: Generator, size: int, rho: float, link: Link, T: int) -> Relation:
    """The mean squared error of SGD-RER grows like d^2."""
    return abs(_estimate_dimension_exponent(rng, size, _measure_replay_errors, rho, link, T) - 2) <= 0.25


@claim(
    "rate/forward-sgd-bias",
    min_batch=32,
    min_samples=32,
    notes=FITTED["notes"],
    rho=0.8,
    link=nlds.identity(),
    step=0.02,
    cost=4 * sum(REPLAY_HORIZONS),
    latex=r"\mathbb{E}\|\hat A - A^*\|_F^2 \propto T^{p}, \quad p \ge -0.2",
)
def check_forward_sgd_bias(rng: Generator, size: int, rho: float, link: Link, step: float) -> Relation:
    """At a fixed step, the error of averaged forward SGD stops falling with T: it is bias."""
    system = System(diagonal(2, rho), link, nlds.gaussian())
    estimates = [nlds.forward_sgd(system.stream(rng, size, T), link, step_size=step) for T in REPLAY_HORIZONS]
    forward = compute_squared_error(np.array(estimates), system.A).T
    reverse = np.column_stack([_measure_replay_errors(rng, size, system, T, step) for T in REPLAY_HORIZONS])
    _plot_errors("T", REPLAY_HORIZONS, {"forward SGD": forward, "SGD-RER at the same step": reverse})
    return fit_exponent(REPLAY_HORIZONS, forward) >= -0.2


def compute_steps_to_distinguish(d: int, epsilon: float) -> float:
    """Return the stationary step count that adds 1 to the KL divergence between A(`epsilon`) and A(0) of size `d`."""
    long_horizon = 10**250  # makes the non-stationary initial steps negligible
    return long_horizon / compute_divergence(d, epsilon, long_horizon)


@claim(
    "rate/relu-sample-size",
    d=integers(2, 20_000),
    epsilon=0.25,
    cost=3e6,
    latex=r"T^*(d + 1) \ge e^{0.0065}\, T^*(d), \quad T^*(d) = \lim_{T \to \infty} T / \mathrm{KL}_T",
    notes=["The divergence is computed by quadrature, not sampled: the required step count is far too large."],
)
def check_relu_sample_size(d: int, epsilon: float) -> Relation:
    """With ReLU, each further dimension multiplies the required sample size by a constant factor above 1."""
    plotted_dimensions = [2, 10, 30, 100, 300, 1000, 2000, 3000, 4000, 5000]
    series = {"steps": [compute_steps_to_distinguish(dimension, epsilon) for dimension in plotted_dimensions]}
    figure(
        "The sample size that ReLU requires",
        plotted_dimensions,
        series,
        x_label="d",
        y_label="steps for a KL of 1",
        log="y",
    )
    return (
        always(np.log(compute_steps_to_distinguish(d + 1, epsilon) / compute_steps_to_distinguish(d, epsilon)))
        >= 0.0065
    )
