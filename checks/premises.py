"""Are the premises of Theorems 1 to 3 necessary? Each study drops one premise, and a control keeps them all.

The conclusion under test is the theorems' common rate, in the weak form that Markov's inequality gives for each: with
probability 1/2, the squared error is at most C d^2 / (zeta^2 n) after n samples. Here lambda_min(G) is replaced by
its lower bound sigma^2, and C is fixed at a value that the controls meet with a wide margin.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

import nlds
from bounds.quasi_newton import newton_heavy_tailed_error
from bounds.regime import largest_step
from checks._experiment_setup import compute_squared_error
from checks._systems import Array, diagonal
from lemmacheck import P, Relation, claim, figure
from lemmacheck.domains import choice
from nlds import Link, System

LINEAR, EXPANSIVE, SATURATING = nlds.identity(), nlds.smooth(0.5), nlds.smooth(0)
SATURATING_SIGMA = 10.0  # a sigma that drives tanh into saturation
CONCLUSION = r"\mathbb{P}\left(\|\hat A - A^*\|_F^2 \le \frac{%d\, d^2}{\zeta^2 n}\right) \ge \frac12"
NEWTON_C, REPLAY_C = 4, 8
ZERO_ZETA_NOTE = "At zeta = 0 the bound is infinite, so the bound of the control, with zeta = 1/2, is used instead."


def _get_effective_zeta(link: Link) -> float:
    return link.zeta or EXPANSIVE.zeta


def _build_conclusion(errors: Sequence[Array], sample_counts: Array, d: int, link: Link, C: float) -> Relation:
    """Return the conclusion for `errors` at the last of `sample_counts`, and plot the errors at all of them."""
    bounds = np.asarray(newton_heavy_tailed_error(1, sample_counts, d, _get_effective_zeta(link), C=C))
    series = {"median": np.median(errors, axis=1), "bound": bounds}
    figure("The error against the bound", sample_counts, series, x_label="n", y_label="squared error", log="xy")
    return P(errors[-1] <= bounds[-1]) >= 0.5


def check_quasi_newton_rate(
    rng: Generator, size: int, rho: float, link: Link, sigma: float, T: int, step: float
) -> Relation:
    system = System(diagonal(2, rho), link, nlds.gaussian(sigma))
    X, horizons = system.simulate(rng, size, T), np.array([T // 4, T // 2, T])
    errors = [compute_squared_error(nlds.quasi_newton(X[:, : n + 1], link, step, 100), system.A) for n in horizons]
    return _build_conclusion(errors, horizons, system.d, link, NEWTON_C)


def check_sgd_rer_rate(
    rng: Generator, size: int, rho: float, link: Link, sigma: float, N: int, u: int, excess: float, reverse: bool
) -> Relation:
    """`excess` is the step in units of its limit. Buffers hold two samples, since longer ones require tiny steps."""
    system, B = System([[rho]], link, nlds.rademacher(sigma)), 2
    estimator = nlds.sgd_rer if reverse else nlds.forward_sgd
    buffer_counts, errors = np.array([N // 64, N // 8, N]), []
    for buffer_count in buffer_counts:
        T = buffer_count * (B + u)
        # Rademacher noise keeps a stable path within R, and a random walk too except with probability 0.006.
        R = sigma**2 * (1 / (1 - rho) ** 2 if rho < 1 else 9 * T)
        step = excess * float(largest_step(B, R, _get_effective_zeta(link)))
        estimates = estimator(system.stream(rng, size, T), link, step_size=step, buffer=B, gap=u, radius=R)
        errors.append(compute_squared_error(estimates, system.A))
    return _build_conclusion(errors, B * buffer_counts, system.d, link, REPLAY_C)


def _make_study_factory(
    function: Callable[..., Relation], defaults: dict[str, Any]
) -> Callable[..., Callable[..., Relation]]:
    """Return a function that declares `function` as a claim, with its own statement and overrides of `defaults`."""

    def declare_study(claim_id: str, statement: str, **overrides: Any) -> Callable[..., Relation]:
        claim_function = partial(function)
        claim_function.__doc__ = statement
        return claim(claim_id, **defaults | overrides)(claim_function)

    return declare_study


_declare_newton_study = _make_study_factory(
    check_quasi_newton_rate,
    {"rho": 0.5, "link": LINEAR, "sigma": SATURATING_SIGMA, "T": 1000, "step": 0.25}
    | {"latex": CONCLUSION % NEWTON_C, "cost": lambda T: 200 * T + 5000, "min_batch": 32, "min_samples": 128},
)
_declare_replay_study = _make_study_factory(
    check_sgd_rer_rate,
    {"rho": 0.5, "link": LINEAR, "sigma": SATURATING_SIGMA, "N": 100_000, "u": 12, "excess": 1.0, "reverse": True}
    | {"latex": CONCLUSION % REPLAY_C, "cost": lambda N, u: N * (u + 6), "min_batch": 32, "min_samples": 96},
)

check_newton_control = _declare_newton_study(
    "premise/quasi-newton/control",
    "With every premise of Theorems 1 and 2 on the system and the step, Quasi-Newton meets the rate.",
    link=choice(LINEAR, EXPANSIVE),
    T=choice(30, 1000),
)
check_newton_at_unit_root = _declare_newton_study(
    "premise/quasi-newton/unit-root",
    "Quasi-Newton meets the rate on a random walk.",
    rho=1.0,
    relaxes="rho < 1, of Theorem 2",
)
check_newton_explosive = _declare_newton_study(
    "premise/quasi-newton/explosive",
    "Quasi-Newton meets the rate on an explosive system.",
    rho=1.5,
    T=30,
    relaxes="rho < 1, of Theorem 2",
    notes=[
        "The path is short, so that its second moment can still be inverted in floating point.",
        "Least squares fails here too, because the path approaches one line. Theorem 1 allows for that through log R*.",
    ],
)
check_newton_saturating = _declare_newton_study(
    "premise/quasi-newton/expansiveness",
    "Quasi-Newton meets the rate with tanh, whose slope has no positive lower bound.",
    link=SATURATING,
    relaxes="zeta > 0",
    notes=[ZERO_ZETA_NOTE],
)
check_newton_large_step = _declare_newton_study(
    "premise/quasi-newton/step-size",
    "Quasi-Newton meets the rate with a step above 1/4.",
    step=choice(0.75, 1.1),
    relaxes="the step 1/4",
)

check_replay_control = _declare_replay_study(
    "premise/sgd-rer/control",
    "With rho < 1, an expansive link, the step at its limit, a gap and reversal, SGD-RER meets the rate.",
    link=choice(LINEAR, EXPANSIVE),
    notes=["The rest of Section C.4 is not imposed: B is 2, u is 12, and R is the true range of the path."],
)
check_replay_at_unit_root = _declare_replay_study(
    "premise/sgd-rer/unit-root",
    "SGD-RER meets the rate on a random walk, with the step at the limit for its range.",
    rho=1.0,
    relaxes="rho < 1",
)
check_replay_saturating = _declare_replay_study(
    "premise/sgd-rer/expansiveness",
    "SGD-RER meets the rate with tanh, whose slope has no positive lower bound.",
    link=SATURATING,
    relaxes="zeta > 0",
    notes=[ZERO_ZETA_NOTE],
)
check_replay_large_step = _declare_replay_study(
    "premise/sgd-rer/step-size",
    "SGD-RER meets the rate with a step above its limit.",
    excess=choice(4.0, 64.0),
    relaxes="the limit on the step",
)
check_replay_without_gap = _declare_replay_study(
    "premise/sgd-rer/gap", "SGD-RER meets the rate with no gap between buffers.", u=0, relaxes="the gap"
)
check_replay_forward = _declare_replay_study(
    "premise/sgd-rer/reversal",
    "SGD meets the rate with each buffer in chronological order.",
    reverse=False,
    relaxes="reversal",
)
