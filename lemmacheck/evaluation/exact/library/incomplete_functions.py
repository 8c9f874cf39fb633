"""The regularized incomplete gamma and beta functions, with relative accuracy in both tails.

flint's lower gamma and beta functions can take seconds at large parameters, so series of known cost replace them.
"""

import math
from collections.abc import Callable

from flint import arb, ctx, fmpq

from lemmacheck.evaluation.exact.context import UnsupportedError
from lemmacheck.evaluation.exact.library.gamma_functions import compute_binomial
from lemmacheck.evaluation.exact.library.matrices import charge_arithmetic
from lemmacheck.evaluation.exact.library.refinement import charge_special_function
from lemmacheck.evaluation.exact.library.transcendental import EXACT_ONE, EXACT_ZERO, NAN, is_finite, wrap_ball
from lemmacheck.evaluation.exact.number import Exact
from lemmacheck.evaluation.exact.scalars import MAX_RATIONAL_BITS, get_integer, to_ball

MAX_TERM_COUNT = 2**20
SHORT_TERM_COUNT = 2**10  # a series of this length is cheaper than any alternative
TERMS_PER_BATCH = 32  # between two tests of convergence
MAX_CANCELLED_BITS = 2**11  # when a tail is computed as 1 minus the other one
MAX_GAMMA_SHAPE = 2**40  # for flint's upper incomplete gamma function
MAX_EXACT_TRIAL_COUNT = 256  # of a binomial tail that is summed in rationals


def _estimate_term_count(initial_ratio: arb, limit_ratio: arb, offset: arb) -> float:
    """Estimate the length of a series with ratios from `initial_ratio` to `limit_ratio` in about `offset` terms."""
    slowest_gap = (1 - initial_ratio.max(limit_ratio)).mid()
    geometric_count = float(ctx.prec / slowest_gap) if slowest_gap > 0 else math.inf
    if not limit_ratio < 1:
        return geometric_count
    return min(geometric_count, float((ctx.prec * (offset + ctx.prec)).sqrt() / (1 - limit_ratio)))


def _sum_series(numerator: arb, slope: arb, offset: arb) -> arb:
    """Sum the positive series with first term 1, and the term ratios (`numerator` + `slope` k) / (`offset` + k)."""
    if _estimate_term_count(numerator / offset, slope, offset) > MAX_TERM_COUNT:
        raise UnsupportedError("the series of an incomplete gamma or beta function is too long")
    total, term, tolerance = arb(0), arb(1), arb(2) ** -ctx.prec
    for start in range(0, MAX_TERM_COUNT, TERMS_PER_BATCH):
        charge_arithmetic(TERMS_PER_BATCH)
        for index in range(start, start + TERMS_PER_BATCH):
            total += term
            term *= (ratio := (numerator + slope * index) / (offset + index))
        # The ratios are monotone, so that a geometric series bounds the remainder.
        if (gap := 1 - ratio.max(slope)) > 0 and (
            remainder := (term / gap).abs_upper()
        ) <= tolerance * total.abs_upper():
            return total + arb(0, remainder)
    raise UnsupportedError("the series of an incomplete gamma or beta function does not converge")


def _subtract_from_one(compute_other_tail: Callable[[], arb], log_tail: arb) -> arb | None:
    """Return a tail of size about exp(`log_tail`) as 1 minus the other one, or None if too many bits would cancel."""
    if not (cancelled_bits := max(-float(log_tail) / math.log(2), 0)) <= MAX_CANCELLED_BITS:
        return None
    with ctx.workprec(ctx.prec + int(cancelled_bits)):
        tail = 1 - compute_other_tail()
    return tail if tail > 0 else None  # flint may round a tail near 1 to a crude bound


def _compute_upper_gamma(shape: Exact, x: Exact) -> arb:
    a = to_ball(shape.value)
    if not a < MAX_GAMMA_SHAPE:
        raise UnsupportedError(f"the shape of an incomplete gamma function exceeds {MAX_GAMMA_SHAPE}")
    charge_special_function(100 + 20 * float(a) ** 0.25)
    point = to_ball(x.value)
    # The function is monotone in both arguments. Its values at two corners avoid flint's overestimate of the radius.
    return (
        point.upper().gamma_upper(a.lower(), regularized=1).union(point.lower().gamma_upper(a.upper(), regularized=1))
    )


def _compute_lower_gamma(shape: Exact, point: Exact) -> arb:
    a, x = to_ball(shape.value), to_ball(point.value)
    if x > a + 1:
        return 1 - _compute_upper_gamma(shape, point)
    log_factor = a * x.log() - x - (a + 1).lgamma()
    if _estimate_term_count(x / (a + 1), arb(0), a + 1) > SHORT_TERM_COUNT:
        tail = _subtract_from_one(lambda: _compute_upper_gamma(shape, point), log_factor)
        if tail is not None:
            return tail
    return log_factor.exp() * _sum_series(x, arb(0), a + 1)


def compute_gamma_tail(shape: Exact, x: Exact, is_upper: bool) -> Exact:
    """Return P(`shape`, `x`), or Q = 1 - P if `is_upper`."""
    if not (shape >= 0 and x >= 0 and (shape or x) and (is_finite(shape) or is_finite(x))):
        return NAN
    if not (shape and x and is_finite(shape) and is_finite(x)):
        return EXACT_ONE if (x < shape) == is_upper else EXACT_ZERO
    return wrap_ball((_compute_upper_gamma if is_upper else _compute_lower_gamma)(shape, x))


def _compute_beta_log_factor(a: arb, b: arb, x: arb, y: arb) -> arb:
    charge_special_function(30)
    return a * x.log() + b * y.log() + (a + b).lgamma() - (a + 1).lgamma() - b.lgamma()


def _sum_beta_series(a: arb, b: arb, x: arb, y: arb) -> arb:
    return _compute_beta_log_factor(a, b, x, y).exp() * _sum_series((a + b) * x, x, a + 1)


def _enclose_beta_by_corners(*arguments: Exact) -> arb:
    """Return I_x(a, b) for the `arguments` a, b and x, by monotonicity, so that their radii are not amplified."""
    a, b, x = (to_ball(argument.value) for argument in arguments)
    lowest = _sum_beta_series(a.upper(), b.lower(), x.lower(), 1 - x.lower())
    return lowest.union(_sum_beta_series(a.lower(), b.upper(), x.upper(), 1 - x.upper()))


def _compute_small_beta_tail(*arguments: Exact) -> arb:
    """Return I_x(a, b) for the `arguments` a, b, x and y = 1 - x, where x is below the mean."""
    a, b, x, y = (to_ball(argument.value) for argument in arguments)
    if x > y and _estimate_term_count((a + b) * x / (a + 1), x, a + 1) > SHORT_TERM_COUNT:
        swapped = [arguments[index] for index in (1, 0, 3)]
        tail = _subtract_from_one(lambda: _enclose_beta_by_corners(*swapped), _compute_beta_log_factor(a, b, x, y))
        if tail is not None:
            return tail
    return _sum_beta_series(a, b, x, y)


def _sum_binomial_tail(trial_count: int, min_count: int, x: Exact, y: Exact) -> Exact:
    charge_arithmetic(5 * (trial_count - min_count + 1), trial_count * x.value.height_bits())
    term = compute_binomial(Exact(trial_count), Exact(min_count)).value * x.value**min_count
    term, total = term * y.value ** (trial_count - min_count), fmpq(0)
    for index in range(min_count, trial_count + 1):
        total, term = total + term, term * (x.value * (trial_count - index) / (y.value * (index + 1)))
    return wrap_ball(total)


def compute_beta_tail(a: Exact, b: Exact, x: Exact, y: Exact, is_upper: bool) -> Exact:
    """Return I_x(a, b), or 1 minus that if `is_upper`. The caller computes `y` = 1 - `x` without cancellation."""
    if is_upper:
        a, b, x, y = b, a, y, x
    if not (is_finite(a) and is_finite(b) and a and b):
        raise UnsupportedError("a parameter of an incomplete beta function is 0 or infinite")
    if not (a > 0 and b > 0 and x >= 0 and y >= 0):
        return NAN
    if not (x and y):
        return EXACT_ONE if x else EXACT_ZERO
    m, n = get_integer(a.value), get_integer(b.value)
    is_rational = type(x.value) is fmpq is type(y.value)
    if m and n and is_rational and m + n <= min(MAX_EXACT_TRIAL_COUNT, MAX_RATIONAL_BITS // x.value.height_bits()):
        return _sum_binomial_tail(m + n - 1, m, x, y)
    if to_ball((x * (b + 1) - y * (a + 1)).value) > 0:
        return wrap_ball(1 - _compute_small_beta_tail(b, a, y, x))
    return wrap_ball(_compute_small_beta_tail(a, b, x, y))
