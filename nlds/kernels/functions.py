"""Elementary functions on vectors, without branches or tables, to within a few units in the last place."""

import math
from collections.abc import Callable, Sequence
from functools import reduce

import numpy as np

from nlds.kernels.vectors import Operand, Value, emit_fma, emit_max, emit_min

LOG_2 = math.log(2)
_EXTRA_TAYLOR_TERMS = 6  # computed beyond the requested term count, then removed by economization
_MAX_CHAIN_LENGTH = 4  # dependent multiply-adds in a dot product; separate chains overlap their latencies


def float_to_bits(number: float) -> int:
    return int(np.float64(number).view(np.int64))


def _economize_series(get_coefficient: Callable[[int], float], low: float, high: float, term_count: int) -> list[float]:
    """Return `term_count` coefficients of a near-minimax polynomial on [`low`, `high`], by Chebyshev economization.

    `get_coefficient(k)` is the Taylor coefficient of degree k.
    """
    series = np.polynomial.Polynomial([get_coefficient(k) for k in range(term_count + _EXTRA_TAYLOR_TERMS)])
    truncated = series.convert(domain=[low, high], kind=np.polynomial.Chebyshev).truncate(term_count)
    return list(truncated.convert(kind=np.polynomial.Polynomial).coef)


_HALF_PI_SQUARED = (math.pi / 2) ** 2
_SINE = _economize_series(lambda k: (-1) ** k / math.factorial(2 * k + 1), 0, _HALF_PI_SQUARED, 9)
_COSINE = _economize_series(lambda k: (-1) ** k / math.factorial(2 * k), 0, _HALF_PI_SQUARED, 9)
_ARTANH = _economize_series(lambda k: 2 / (2 * k + 1), 0, (3 - math.sqrt(8)) ** 2, 8)
_EXPM1 = _economize_series(lambda k: 1 / math.factorial(k + 2), -LOG_2 / 2, LOG_2 / 2, 11)
_TANH_NUMERATOR, _TANH_DENOMINATOR = (10395, 1260, 21), (10395, 4725, 210, 1)  # from Lambert's continued fraction


def _evaluate_polynomial(x: Value, coefficients: Sequence[float]) -> Operand:
    result: Operand = coefficients[-1]
    for coefficient in reversed(coefficients[:-1]):
        result = emit_fma(result, x, coefficient)
    return result


def compute_log_fraction(word: Value, factor: float) -> Value:
    """Return `factor` × log(`word` / 2^64), for a positive unsigned `word`."""
    # Write the word as 2^exponent m with m in [√½, √2); then log m = 2 artanh((m - 1) / (m + 1)).
    sqrt_half_bits = float_to_bits(math.sqrt(0.5))
    shifted = word.to_float().to_bits() + (float_to_bits(1.0) - sqrt_half_bits)
    exponent = ((shifted >> 52) | float_to_bits(2.0**52)).from_bits() - (2.0**52 + 1023 + 64)
    m = ((shifted & (2**52 - 1)) + sqrt_half_bits).from_bits()
    s = (m - 1) / (m + 1)
    return emit_fma(s, _evaluate_polynomial(s * s, [factor * term for term in _ARTANH]), exponent * (factor * LOG_2))


def compute_sin(angle: Value) -> Value:
    """Return the sine of `angle`, which must lie in [-π/2, π/2]."""
    return angle * _evaluate_polynomial(angle * angle, _SINE)


def compute_cos(angle: Value) -> Operand:
    """Return the cosine of `angle`, which must lie in [-π/2, π/2]."""
    return _evaluate_polynomial(angle * angle, _COSINE)


def _reduce_argument(x: Value, unit: float) -> tuple[Value, Value]:
    """Return 2^k and `x` - k `unit`, where k is the integer nearest to `x` / `unit`."""
    rounding_bias = (
        1.5 * 2.0**52 + 1023
    )  # adding it rounds to an integer k, and leaves the exponent of 2^k in the low bits
    rounded = emit_fma(x, 1 / unit, rounding_bias)
    return (rounded.to_bits() << 52).from_bits(), emit_fma(rounded - rounding_bias, -unit, x)


def compute_expm1(x: Value) -> Value:
    """Return exp(`x`) - 1, for |`x`| < 700."""
    power, remainder = _reduce_argument(x, LOG_2)
    return emit_fma(
        power * remainder * remainder, _evaluate_polynomial(remainder, _EXPM1), emit_fma(power, remainder, power - 1)
    )


def compute_tanh(x: Value) -> Value:
    """Return tanh(`x`) by the addition formula.

    It combines tanh(k log(2) / 2) = (2^k - 1) / (2^k + 1) with a rational approximation for the remainder.
    """
    power, remainder = _reduce_argument(emit_min(emit_max(x, -20), 20), LOG_2 / 2)  # tanh rounds to ±1 beyond ±20
    numerator, denominator = (
        remainder * _evaluate_polynomial(remainder * remainder, _TANH_NUMERATOR),
        _evaluate_polynomial(remainder * remainder, _TANH_DENOMINATOR),
    )
    return emit_fma(power - 1, denominator, (power + 1) * numerator) / emit_fma(
        power + 1, denominator, (power - 1) * numerator
    )


def apply_link(z: Value, zeta: Value, addend: Operand, smooth: bool) -> Value:
    """Return φ(`z`) + `addend`, for the link with the parameters `zeta` and `smooth`."""
    linear = emit_fma(zeta, z, addend)
    return emit_fma(1 - zeta, compute_tanh(z), linear) if smooth else emit_max(z + addend, linear)


def apply_link_to_dot(
    weights: Sequence[Value], inputs: Sequence[Value], zeta: Value, addend: Operand, smooth: bool
) -> Value:
    """Return φ(`weights` · `inputs`) + `addend`, with the shortest dependency chain from `inputs`."""
    if len(weights) == 1 and not smooth:
        return emit_max(emit_fma(weights[0], inputs[0], addend), emit_fma(zeta * weights[0], inputs[0], addend))
    return apply_link(compute_dot(weights, inputs), zeta, addend, smooth)


def compute_dot(left: Sequence[Value], right: Sequence[Value]) -> Value:
    """Return the dot product of `left` and `right`."""
    if len(left) > _MAX_CHAIN_LENGTH:
        half = len(left) // 2
        return compute_dot(left[:half], right[:half]) + compute_dot(left[half:], right[half:])
    return reduce(lambda total, k: emit_fma(left[k], right[k], total), range(1, len(left)), left[0] * right[0])
