"""The gamma function and its ratios. They are exact at integers, unless the result would be too long."""

import math

from flint import acb, fmpq, fmpz

from lemmacheck.evaluation.exact.context import CONTEXT
from lemmacheck.evaluation.exact.library.transcendental import (
    EXACT_ONE,
    EXACT_ZERO,
    INFINITY,
    NAN,
    apply_method,
    compute_log,
    is_finite,
    wrap_ball,
)
from lemmacheck.evaluation.exact.number import Exact
from lemmacheck.evaluation.exact.scalars import BITS_PER_OPERATION, MAX_RATIONAL_BITS, get_integer, to_ball

MAX_PRODUCT_LENGTH = 64  # of a rising factorial of a ball that is multiplied out


def is_gamma_pole(x: Exact) -> bool:
    return (integer := get_integer(x.value)) is not None and integer <= 0


def reserve_product(factor_count: int, bits_per_factor: int, max_bit_count: int = MAX_RATIONAL_BITS) -> bool:
    """Return whether a product of integers has at most `max_bit_count` bits, and if so charge it."""
    if is_short := factor_count * bits_per_factor <= max_bit_count:
        CONTEXT.charge(4 * factor_count * bits_per_factor / BITS_PER_OPERATION)
    return is_short


def compute_gamma(x: Exact) -> Exact:
    if is_gamma_pole(x):
        return NAN if x else INFINITY
    if (n := get_integer(x.value)) is not None and reserve_product(n, n.bit_length()):
        return wrap_ball(fmpq(math.factorial(n - 1)))
    return apply_method("gamma", x) if is_finite(x) else x if x > 0 else NAN


def compute_reciprocal_gamma(x: Exact) -> Exact:
    if get_integer(x.value) is None:
        return apply_method("rgamma", x)
    return EXACT_ZERO if is_gamma_pole(x) else 1 / compute_gamma(x)


def compute_log_gamma(x: Exact) -> Exact:
    """Return log |gamma(x)|."""
    if is_gamma_pole(x) or not is_finite(x):
        return INFINITY
    return apply_method("lgamma", x) if to_ball(x.value) > 0 else wrap_ball(acb(x.value).lgamma().real)


def compute_digamma(x: Exact) -> Exact:
    if is_gamma_pole(x):
        return NAN if x else -INFINITY
    return apply_method("digamma", x)


def compute_rising_factorial(x: Exact, length: Exact) -> Exact:
    n = get_integer(length.value)
    if n is not None and n < 0:
        return 1 / reciprocal if (reciprocal := compute_rising_factorial(x + n, -length)) else INFINITY
    if n is not None and type(x.value) is fmpq and reserve_product(n, (abs(x.value) + n).height_bits()):
        CONTEXT.charge(n / 4)
        numerator, denominator = int(x.value.p), int(x.value.q)
        product = math.prod(range(numerator, numerator + n * denominator, denominator))
        return wrap_ball(fmpq(product, denominator**n))
    if n is not None and n <= MAX_PRODUCT_LENGTH:
        CONTEXT.charge(2 * n)
        return math.prod((x + index for index in range(n)), start=EXACT_ONE)
    if n is not None and is_gamma_pole(x) and is_gamma_pole(x + length):
        return (-1) ** (n % 2) * compute_rising_factorial(1 - x - length, length)
    return compute_gamma(x + length) * compute_reciprocal_gamma(x)


def compute_binomial(n: Exact, k: Exact, max_bit_count: int = MAX_RATIONAL_BITS) -> Exact:
    """Return gamma(n + 1) / (gamma(k + 1) gamma(n - k + 1))."""
    if is_gamma_pole(n + 1):
        return NAN
    if is_gamma_pole(k + 1) or is_gamma_pole(n - k + 1):
        return EXACT_ZERO
    total, chosen = get_integer(n.value), get_integer(k.value)
    if total is not None and chosen is not None:
        chosen = min(chosen, total - chosen)
        if reserve_product(chosen, (3 * total // max(chosen, 1)).bit_length(), max_bit_count):
            return Exact(fmpq(fmpz.bin_uiui(total, chosen) if total < 2**63 else math.comb(total, chosen)))
    elif chosen is not None:
        return compute_rising_factorial(n - k + 1, k) * compute_reciprocal_gamma(k + 1)
    return compute_gamma(n + 1) * compute_reciprocal_gamma(k + 1) * compute_reciprocal_gamma(n - k + 1)


def compute_beta(a: Exact, b: Exact) -> Exact:
    if (n := get_integer(a.value)) is not None and 0 < n <= MAX_PRODUCT_LENGTH:
        a, b = b, a
    return compute_gamma(b) / compute_rising_factorial(a, b)


def compute_log_beta(a: Exact, b: Exact) -> Exact:
    return compute_log(abs(compute_beta(a, b)))
