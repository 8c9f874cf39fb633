"""Section 7 and Appendix A. The conclusions from the paper's plots are stated for most draws, with explicit factors."""

from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

import nlds
from checks._experiment_setup import (
    BUFFER_SIZE,
    GAP,
    GLMTRON_STEP,
    HORIZON,
    LINK,
    NEWTON_STEP,
    Estimator,
    compute_sgd_step,
    fit_quasi_newton,
    fit_sgd_rer,
    measure_errors,
)
from checks._systems import Array, Domains
from lemmacheck import P, Relation, claim, figure
from nlds import Noise

SETTING = "d = 5, rho = 0.98, leaky ReLU of slope 0.5, and a new random basis for each draw"
RECONSTRUCTED = "Reconstructed: the setting of Section 7 is in the main body, which the audit did not read."
FULL_PATHS: dict[str, Any] = {
    "min_batch": 8,
    "premises": [SETTING, "T = 100,000, B = 240, u = 10, and the step 5 log(T) / T"],
    "notes": [RECONSTRUCTED],
}
# Whether GLMtron converges depends on the second moment alone, which a shorter path shows as well.
SHORT_HORIZON, GLMTRON_ITERATIONS = 10_000, 100
SHORT_PATHS: dict[str, Any] = FULL_PATHS | {"premises": [SETTING, "T = 10,000"], "min_batch": 16}
CONVERGENCE_THRESHOLD = 0.05  # far above the squared error of a converged run, below that of an oscillating one

NU = 4.1
STUDENT = nlds.student_t(NU, sigma=np.sqrt(NU / (NU - 2)))  # the textbook distribution, whose variance is not 1
BUFFER_SIZES = (10, 100, BUFFER_SIZE, 1000, 2000, 10_000)
METHODS = ("Quasi-Newton", "SGD-RER", "SGD-ER", "forward SGD")


def make_estimators(rng: Generator) -> list[Estimator]:
    """Return the estimators of METHODS, with the tuning of Section 7. SGD-ER shuffles with `rng`."""
    step = compute_sgd_step(HORIZON)
    shuffled = partial(nlds.sgd_er, link=LINK, rng=rng, step_size=step, buffer=BUFFER_SIZE, gap=GAP)
    return [fit_quasi_newton, fit_sgd_rer, shuffled, partial(nlds.forward_sgd, link=LINK, step_size=step)]


def make_glmtron_estimator(factor: float = 1, iterations: int = GLMTRON_ITERATIONS) -> Estimator:
    return partial(nlds.glmtron, link=LINK, step_size=factor * GLMTRON_STEP, iterations=iterations)


def _fit_prefix(T: int, estimator: Estimator, X: Array) -> Array:
    return estimator(X[:, : T + 1])


def _compare_methods(rng: Generator, size: int, noise: Noise) -> Array:
    """Return the final errors of METHODS on `size` paths with `noise`, and plot the error against the horizon."""
    horizons = (HORIZON // 100, HORIZON // 30, HORIZON // 10, HORIZON // 3, HORIZON)
    errors = measure_errors(rng, size, noise, make_estimators(rng))

    def compute_medians() -> dict[str, Array]:
        figure_rng = rng.spawn(1)[0]
        estimators = [partial(_fit_prefix, T, method) for method in make_estimators(figure_rng) for T in horizons]
        curves = measure_errors(figure_rng, size, noise, estimators).reshape(len(METHODS), len(horizons), size)
        return dict(zip(METHODS, np.median(curves, axis=2), strict=True))

    figure(
        "The error against the sample count",
        horizons,
        compute_medians,
        x_label="samples",
        y_label="median squared error",
        log="xy",
    )
    return errors


def _stack_events(*events: Array) -> Array:
    return np.column_stack(events)


@claim("experiment/section-7/streaming", **FULL_PATHS, noise=nlds.gaussian(), min_samples=96, cost=4e6)
def check_streaming_methods(rng: Generator, size: int, noise: Noise) -> Relation:
    """On most draws SGD-RER is within a factor 3 of Quasi-Newton and beats SGD-ER, which beats forward SGD."""
    offline, reverse, shuffled, forward = _compare_methods(rng, size, noise)
    return P(_stack_events(reverse <= 3 * offline, reverse < shuffled, shuffled < forward)) >= 0.5


@claim("experiment/section-7/offline", **SHORT_PATHS, noise=nlds.gaussian(), min_samples=96, cost=2e6)
def check_offline_methods(rng: Generator, size: int, noise: Noise) -> Relation:
    """On most draws Quasi-Newton beats GLMtron after 30 iterations each, and 200 bring GLMtron within 25% of it."""
    iteration_counts = (3, 10, 30, 200)
    newton_estimators = [
        partial(nlds.quasi_newton, link=LINK, step_size=NEWTON_STEP, iterations=m) for m in iteration_counts
    ]
    errors = measure_errors(
        rng,
        size,
        noise,
        newton_estimators + [make_glmtron_estimator(iterations=m) for m in iteration_counts],
        SHORT_HORIZON,
    )
    newton_errors, glmtron_errors = np.split(errors, 2)
    series = {"Quasi-Newton": newton_errors.T, "GLMtron": glmtron_errors.T}
    figure(
        "The error against iterations",
        iteration_counts,
        series,
        x_label="iterations",
        y_label="mean squared error",
        log="xy",
    )
    return P(_stack_events(newton_errors[2] < glmtron_errors[2], glmtron_errors[3] <= 1.25 * newton_errors[3])) >= 0.5


@claim("experiment/appendix-a/buffer", **FULL_PATHS, noise=nlds.gaussian(), min_samples=96, cost=1e6)
def check_buffer_sizes(rng: Generator, size: int, noise: Noise) -> Relation:
    """On most draws, buffers of 100 to 2000 are within a factor 5 of 240, and 10,000 is over 3 times worse."""
    errors = measure_errors(rng, size, noise, [partial(fit_sgd_rer, buffer=buffer) for buffer in BUFFER_SIZES])
    figure(
        "The error against B", BUFFER_SIZES, {"SGD-RER": errors.T}, x_label="B", y_label="mean squared error", log="xy"
    )
    ratios = errors / errors[BUFFER_SIZES.index(BUFFER_SIZE)]
    return P(_stack_events(ratios[1:-1].max(axis=0) <= 5, ratios[-1] > 3)) >= 0.5


def _measure_convergence(
    rng: Generator, size: int, noises: dict[str, Noise], factors: tuple[float, ...]
) -> list[np.ndarray]:
    """Return for each of `noises` whether GLMtron converges at `factors` times its step, as (len(factors), size)."""
    estimators = [make_glmtron_estimator(factor) for factor in factors]
    convergence = {
        name: measure_errors(rng, size, noise, estimators, SHORT_HORIZON) < CONVERGENCE_THRESHOLD
        for name, noise in noises.items()
    }
    steps, series = GLMTRON_STEP * np.array(factors), {name: converged.T for name, converged in convergence.items()}
    figure("GLMtron against its step", steps, series, x_label="step", y_label="fraction of draws that converge")
    return list(convergence.values())


STABILITY_LIMIT_NOTE = (
    "Appendix A reports divergence at about 1.5 times the step. That is near the stability limit: over random bases "
    "about 4 draws in 10 diverge."
)


@claim(
    "experiment/appendix-a/glmtron-step",
    **Domains(SHORT_PATHS, notes=[RECONSTRUCTED, STABILITY_LIMIT_NOTE]),
    noise=nlds.gaussian(),
    min_samples=256,
    cost=1.5e6,
)
def check_glmtron_step(rng: Generator, size: int, noise: Noise) -> Relation:
    """GLMtron converges at its step on at least 3 draws in 4, and fails at 1.5 times that on at least 1 in 10."""
    ((baseline, larger, _),) = _measure_convergence(rng, size, {repr(noise): noise}, (1, 1.5, 3))
    return P(_stack_events(baseline, ~larger)) >= np.array([0.75, 0.1])


@claim("experiment/appendix-a/heavy-tails", **FULL_PATHS, noise=STUDENT, min_samples=192, cost=4e6)
def check_heavy_tails(rng: Generator, size: int, noise: Noise) -> Relation:
    """With Student-t noise too, on most draws SGD-RER is within a factor 5 of Quasi-Newton and beats both others."""
    offline, reverse, shuffled, forward = _compare_methods(rng, size, noise)
    return P(_stack_events(reverse <= 5 * offline, reverse < shuffled, reverse < forward)) >= 0.5


@claim("experiment/appendix-a/heavy-tails-glmtron", **SHORT_PATHS, min_samples=256, cost=2e6)
def check_heavy_tails_glmtron(rng: Generator, size: int) -> Relation:
    """Student-t noise makes GLMtron fail at its step on at least 1 draw in 4, through its variance of 1.95.

    With half the step, or with the same tails at variance 1, GLMtron converges on at least 3 draws in 4.
    """
    noises = {"Student-t": STUDENT, "Student-t of variance 1": nlds.student_t(NU)}
    (halved, baseline), (_, rescaled) = _measure_convergence(rng, size, noises, (0.5, 1))
    return P(_stack_events(~baseline, halved, rescaled)) >= np.array([0.25, 0.75, 0.75])
