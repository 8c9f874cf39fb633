"""Exponentials, logarithms and error functions of one `Exact`, on the extended real line."""

import math
from typing import Any

from flint import acb, arb

from lemmacheck.evaluation.exact.library import elementary
from lemmacheck.evaluation.exact.library.matrices import HALF
from lemmacheck.evaluation.exact.number import Exact
from lemmacheck.evaluation.exact.scalars import ONE, ZERO, normalize_scalar, to_ball

INFINITY, NAN = Exact(math.inf), Exact(math.nan)
EXACT_ZERO, EXACT_ONE = Exact(ZERO), Exact(ONE)
MIN_ASYMPTOTIC_ARGUMENT = 100  # from here erfc follows from erfcx, since flint's erfc loses relative accuracy


def wrap_ball(ball: Any) -> Exact:
    return Exact(normalize_scalar(ball))


def is_finite(x: Exact) -> bool:
    return type(x.value) is not float


def apply_method(name: str, x: Exact, *parameters: Exact, **options: Any) -> Exact:
    """Return the result of flint's method `name` of the ball `x`."""
    return wrap_ball(getattr(to_ball(x.value), name)(*(to_ball(p.value) for p in parameters), **options))


def compute_pi() -> Exact:
    return Exact(arb.pi())


def compute_exp(x: Exact) -> Exact:
    return wrap_ball(elementary.compute_exp(x.value))


def compute_expm1(x: Exact) -> Exact:
    return apply_method("expm1", x) if is_finite(x) else compute_exp(x) - 1


def compute_log(x: Exact) -> Exact:
    """Unlike `np.log`, log 0 is not recorded as undefined, since it may be a step toward a finite result."""
    return wrap_ball(elementary.compute_log(x.value)) if x else -INFINITY


def compute_log1p(x: Exact) -> Exact:
    return wrap_ball(elementary.compute_log1p(x.value)) if x != -1 else -INFINITY


def compute_xlogy(x: Exact, y: Exact) -> Exact:
    return x * compute_log(y) if x else EXACT_ZERO


def compute_xlog1py(x: Exact, y: Exact) -> Exact:
    return x * compute_log1p(y) if x else EXACT_ZERO


def compute_entropy_term(x: Exact) -> Exact:
    return -INFINITY if x < 0 else -compute_xlogy(x, x)


def compute_relative_entropy_term(x: Exact, y: Exact) -> Exact:
    if x > 0 and y > 0:
        return x * compute_log(x / y)
    return EXACT_ZERO if not x and y >= 0 else INFINITY


def compute_softplus(x: Exact) -> Exact:
    if to_ball(x.value) > 0:
        return x + compute_log1p(compute_exp(-x))
    return compute_log1p(compute_exp(x))


def compute_expit(x: Exact) -> Exact:
    if to_ball(x.value) > 0:
        return 1 / (1 + compute_exp(-x))
    return (power := compute_exp(x)) / (1 + power)


def compute_logit(p: Exact) -> Exact:
    return INFINITY if p == 1 else compute_log(p / (1 - p))


def compute_erf(x: Exact) -> Exact:
    return apply_method("erf", x) if is_finite(x) else EXACT_ONE if x > 0 else -EXACT_ONE if x < 0 else NAN


def _is_asymptotic(x: Exact) -> bool:
    return type(x.value) is not acb and to_ball(x.value) > MIN_ASYMPTOTIC_ARGUMENT


def compute_erfc(x: Exact) -> Exact:
    if _is_asymptotic(x):
        return compute_exp(-x * x) * compute_erfcx(x)
    return apply_method("erfc", x) if is_finite(x) else 1 - compute_erf(x)


def compute_erfcx(x: Exact) -> Exact:
    if not _is_asymptotic(x):
        return compute_exp(x * x) * compute_erfc(x)
    return apply_method("hypgeom_u", x * x, HALF, HALF) / compute_pi() ** HALF if is_finite(x) else EXACT_ZERO


def compute_erfcinv(y: Exact) -> Exact:
    if to_ball(y.value) > 1:
        return -compute_erfcinv(2 - y)
    return apply_method("erfcinv", y) if y > 0 else NAN if y else INFINITY


def compute_erfinv(y: Exact) -> Exact:
    return apply_method("erfinv", y) if abs(to_ball(y.value)) < 0.5 else compute_erfcinv(1 - y)


def compute_normal_cdf(x: Exact) -> Exact:
    return compute_erfc(-x * HALF**HALF) / 2


def compute_normal_log_cdf(x: Exact) -> Exact:
    if to_ball(x.value) > 0:
        return compute_log1p(-compute_normal_cdf(-x))
    return compute_log(compute_erfcx(-x * HALF**HALF) / 2) - x * x / 2


def compute_normal_quantile(p: Exact) -> Exact:
    return -compute_erfcinv(2 * p) / HALF**HALF
