"""The signatures of `scipy.special`."""

import math
import operator
from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import Any

import numpy as np
from flint import acb, ctx, fmpq
from scipy import special

from lemmacheck.evaluation.exact.context import UnsupportedError
from lemmacheck.evaluation.exact.conversion import to_exact_array
from lemmacheck.evaluation.exact.library import gamma_functions, transcendental
from lemmacheck.evaluation.exact.library.continuous_laws import Beta, Gamma
from lemmacheck.evaluation.exact.library.elementary import apply_along_axes
from lemmacheck.evaluation.exact.library.gamma_functions import compute_binomial, compute_gamma, reserve_product
from lemmacheck.evaluation.exact.library.incomplete_functions import compute_beta_tail, compute_gamma_tail
from lemmacheck.evaluation.exact.library.laws import Law
from lemmacheck.evaluation.exact.library.matrices import HALF, charge_arithmetic, to_real_array
from lemmacheck.evaluation.exact.library.norms import find_extreme
from lemmacheck.evaluation.exact.library.polynomial_series import (
    RECURRENCES,
    Recurrence,
    generate_basis_values,
)
from lemmacheck.evaluation.exact.library.refinement import (
    charge_special_function,
    register_special_function,
    vectorize_special_function,
)
from lemmacheck.evaluation.exact.library.transcendental import (
    EXACT_ONE,
    EXACT_ZERO,
    INFINITY,
    NAN,
    apply_method,
    compute_exp,
    compute_log,
    is_finite,
    wrap_ball,
)
from lemmacheck.evaluation.exact.number import Exact
from lemmacheck.evaluation.exact.registry import register_implementation
from lemmacheck.evaluation.exact.scalars import MAX_INTEGER_BITS, MAX_RATIONAL_BITS, get_integer, to_ball

MAX_ORDER = 10**4  # of a Bessel, zeta or exponential integral function, whose cost flint does not bound
EXPENSIVE_OPERATION_COUNT = 200  # of a function that flint computes by a hypergeometric or Euler-Maclaurin series
MIN_QUADRATURE_ARGUMENT = 32  # from here up to the precision, flint may compute Bessel's K by quadrature
QUADRATURE_OPERATION_COUNT = 10**4

_COMPLEX_FUNCTIONS: dict[Any, Callable[..., Exact]] = {
    special.gamma: compute_gamma,
    special.rgamma: gamma_functions.compute_reciprocal_gamma,
    special.digamma: gamma_functions.compute_digamma,
    special.erf: transcendental.compute_erf,
    special.erfc: transcendental.compute_erfc,
    special.erfcx: transcendental.compute_erfcx,
    special.erfi: partial(apply_method, "erfi"),
    special.ndtr: transcendental.compute_normal_cdf,
    special.expm1: transcendental.compute_expm1,
}
_REAL_FUNCTIONS: dict[Any, Callable[..., Exact]] = {
    special.gammaln: gamma_functions.compute_log_gamma,
    special.beta: gamma_functions.compute_beta,
    special.betaln: gamma_functions.compute_log_beta,
    special.binom: compute_binomial,
    special.poch: gamma_functions.compute_rising_factorial,
    special.erfinv: transcendental.compute_erfinv,
    special.erfcinv: transcendental.compute_erfcinv,
    special.log_ndtr: transcendental.compute_normal_log_cdf,
    special.ndtri: transcendental.compute_normal_quantile,
    special.expit: transcendental.compute_expit,
    special.logit: transcendental.compute_logit,
    special.log_expit: lambda x: -transcendental.compute_softplus(-x),
    special.softplus: transcendental.compute_softplus,
    special.log1p: transcendental.compute_log1p,
    special.exprel: lambda x: EXACT_ONE if not x else x if x == INFINITY else transcendental.compute_expm1(x) / x,
    special.xlogy: transcendental.compute_xlogy,
    special.xlog1py: transcendental.compute_xlog1py,
    special.entr: transcendental.compute_entropy_term,
    special.rel_entr: transcendental.compute_relative_entropy_term,
    special.kl_div: lambda x, y: transcendental.compute_relative_entropy_term(x, y) - x + y,
    special.gammainc: partial(compute_gamma_tail, is_upper=False),
    special.gammaincc: partial(compute_gamma_tail, is_upper=True),
    special.betainc: lambda a, b, x: compute_beta_tail(a, b, x, 1 - x, is_upper=False),
    special.betaincc: lambda a, b, x: compute_beta_tail(a, b, x, 1 - x, is_upper=True),
    special.gammaincinv: lambda a, p: _invert_tail(Gamma(a), p, is_upper=False),
    special.gammainccinv: lambda a, p: _invert_tail(Gamma(a), p, is_upper=True),
    special.betaincinv: lambda a, b, p: _invert_tail(Beta(a, b), p, is_upper=False),
    special.expi: lambda x: apply_method("ei", x) if x else -INFINITY,
}
for _function, _implementation in (_COMPLEX_FUNCTIONS | _REAL_FUNCTIONS).items():
    register_special_function(_function, allows_complex=_function in _COMPLEX_FUNCTIONS)(_implementation)


def _invert_tail(law: Law, p: Exact, is_upper: bool) -> Exact:
    return law.compute_quantile(p, is_upper) if law.is_valid() else NAN


def _charge_order(order: Exact) -> None:
    if not abs(order) <= MAX_ORDER:
        raise UnsupportedError(f"the order of a special function exceeds {MAX_ORDER}")
    charge_special_function(EXPENSIVE_OPERATION_COUNT + float(abs(to_ball(order.value))))


@register_special_function(special.loggamma, allows_complex=True)
def compute_principal_log_gamma(z: Exact) -> Exact:
    return apply_method("lgamma", z) if type(z.value) is acb or z > 0 else NAN if z else INFINITY


@register_special_function(special.huber, operation_count=5)
def compute_huber_loss(delta: Exact, r: Exact) -> Exact:
    if delta < 0:
        return INFINITY
    return r * r / 2 if abs(r) <= delta else delta * (abs(r) - delta / 2)


@register_special_function(special.pseudo_huber)
def compute_pseudo_huber_loss(delta: Exact, r: Exact) -> Exact:
    if not delta > 0:
        return INFINITY if delta else EXACT_ZERO
    return r * r / (1 + (1 + (r / delta) ** 2) ** HALF)


@register_special_function(special.expn)
def compute_exponential_integral(n: Exact, x: Exact) -> Exact:
    _charge_order(n)
    if operator.index(n) < 0 or x < 0:
        return NAN
    return apply_method("expint", x, n) if x else 1 / (n - 1) if n > 1 else INFINITY


register_special_function(special.exp1)(partial(compute_exponential_integral, EXACT_ONE))


def _compute_hurwitz_zeta(s: Exact, q: Exact) -> Exact:
    _charge_order(s)
    if not q > 0:
        raise UnsupportedError("the offset of a zeta function is not positive")
    return apply_method("zeta", s, q) if s > 1 else INFINITY if s == 1 else NAN


def _compute_riemann_zeta(s: Exact) -> Exact:
    _charge_order(s.imag if s.real > 0 else s)
    return INFINITY if s == 1 else apply_method("zeta", s)


@register_implementation(special.zeta)
def compute_zeta(x: Any, q: Any = None) -> Any:
    if q is None:
        return vectorize_special_function(_compute_riemann_zeta, allows_complex=True)(x)
    return vectorize_special_function(_compute_hurwitz_zeta)(x, q)


@register_special_function(special.polygamma)
def compute_polygamma(n: Exact, x: Exact) -> Exact:
    if not (order := operator.index(n)):
        return gamma_functions.compute_digamma(x)
    return _compute_hurwitz_zeta(n + 1, x) * compute_gamma(n + 1) * (1 if order % 2 else -1)


@register_implementation(special.lambertw)
def compute_lambert_w(z: Any, k: Any = 0) -> Any:
    def compute_entry(z: Exact, branch: Exact) -> Exact:
        return wrap_ball(acb(z.value).lambertw(operator.index(branch))) if z or not branch else -INFINITY

    return vectorize_special_function(compute_entry, allows_complex=True)(z, k)


def _compute_bessel(kind: str, is_scaled: bool, order: Exact, x: Exact) -> Exact:
    _charge_order(order)
    if x < 0:
        if kind in "yk" or (n := get_integer(order.value)) is None:
            return NAN
        return _compute_bessel(kind, is_scaled, order, -x) * (-1) ** (n % 2)
    if not x and kind in "yk" and order >= 0:
        return INFINITY if kind == "k" else -INFINITY
    if kind == "k" and MIN_QUADRATURE_ARGUMENT < to_ball(x.value) < ctx.prec:
        charge_special_function(QUADRATURE_OPERATION_COUNT)
    return apply_method(f"bessel_{kind}", x, order, **({"scaled": True} if is_scaled else {}))


for _kind in "jyik":
    for _suffix in ("", "e") if _kind in "ik" else ("",):
        _implementation = partial(_compute_bessel, _kind, bool(_suffix))
        register_special_function(getattr(special, f"{_kind}v{_suffix}"))(_implementation)
        for _order in range(2):
            register_special_function(getattr(special, f"{_kind}{_order}{_suffix}"))(
                partial(_implementation, Exact(_order))
            )


def _evaluate_basis_polynomial(recurrence: Recurrence, n: Exact, x: Exact) -> Exact:
    _charge_order(n)
    return next(islice(generate_basis_values(recurrence, x), operator.index(n), None))


for _function, _series in {
    special.eval_chebyt: np.polynomial.chebyshev.chebval,
    special.eval_hermite: np.polynomial.hermite.hermval,
    special.eval_hermitenorm: np.polynomial.hermite_e.hermeval,
    special.eval_laguerre: np.polynomial.laguerre.lagval,
    special.eval_legendre: np.polynomial.legendre.legval,
}.items():
    register_special_function(_function)(partial(_evaluate_basis_polynomial, RECURRENCES[_series]))


def _apply_counting_function(function: Callable[..., Exact], is_exact: bool, *arguments: Any) -> Any:
    """Apply `function` to `arguments`. If `is_exact`, they are integers, and so is a result that is not too long."""
    if is_exact and any(get_integer(x.value) is None for array in arguments for x in to_exact_array(array).flat):
        raise ValueError("exact=True requires integer arguments")
    return vectorize_special_function(partial(function, is_exact=is_exact), is_integer_type=is_exact)(*arguments)


def _get_max_bit_count(is_exact: bool) -> int:
    return MAX_INTEGER_BITS if is_exact else MAX_RATIONAL_BITS


def _compute_factorial(n: Exact, is_exact: bool) -> Exact:
    if n < 0:
        return EXACT_ZERO
    if is_exact and reserve_product(count := operator.index(n), count.bit_length(), MAX_INTEGER_BITS):
        return Exact(fmpq(math.factorial(count)))
    return compute_gamma(n + 1)


def _compute_double_factorial(n: Exact, is_exact: bool) -> Exact:
    if (count := operator.index(n)) < 0:
        return EXACT_ZERO
    if reserve_product(count // 2, count.bit_length(), _get_max_bit_count(is_exact)):
        charge_arithmetic(count / 4, count)
        return Exact(fmpq(math.prod(range(count, 0, -2))))
    return 2 ** (n / 2) * compute_gamma(n / 2 + 1) * ((2 / transcendental.compute_pi()) ** HALF if count % 2 else 1)


def _count_combinations(n: Exact, k: Exact, is_exact: bool) -> Exact:
    return compute_binomial(n, k, _get_max_bit_count(is_exact)) if 0 <= k <= n else EXACT_ZERO


def _count_multisets(n: Exact, k: Exact, is_exact: bool) -> Exact:
    return EXACT_ONE if not k and n >= 0 else _count_combinations(n + k - 1, k, is_exact)


def _count_permutations(n: Exact, k: Exact, is_exact: bool) -> Exact:
    if not 0 <= k <= n:
        return EXACT_ZERO
    if is_exact and reserve_product(operator.index(k), operator.index(n).bit_length(), MAX_INTEGER_BITS):
        return Exact(fmpq(math.perm(n, k)))
    return gamma_functions.compute_rising_factorial(n - k + 1, k)


@register_implementation(special.factorial)
def compute_factorials(n: Any, exact: bool = False) -> Any:
    return _apply_counting_function(_compute_factorial, exact, n)


@register_implementation(special.factorial2)
def compute_double_factorials(n: Any, exact: bool = False) -> Any:
    return _apply_counting_function(_compute_double_factorial, exact, n)


@register_implementation(special.comb)
def count_combinations(N: Any, k: Any, *, exact: bool = False, repetition: bool = False) -> Any:
    return _apply_counting_function(_count_multisets if repetition else _count_combinations, exact, N, k)


@register_implementation(special.perm)
def count_permutations(N: Any, k: Any, exact: bool = False) -> Any:
    return _apply_counting_function(_count_permutations, exact, N, k)


def _shift_exponents(x: Any, axis: Any) -> tuple[np.ndarray, np.ndarray]:
    """Return `x` minus its finite maxima along `axis`, and those maxima."""

    def find_shift(entries: list[Exact]) -> Exact:
        return maximum if is_finite(maximum := find_extreme(entries, 1)) else EXACT_ZERO

    shifts = apply_along_axes(find_shift, x := np.atleast_1d(to_real_array(x)), axis, keepdims=True)
    return x - shifts, shifts


_compute_exps, _compute_logs = (vectorize_special_function(function, 4) for function in (compute_exp, compute_log))


@register_implementation(special.logsumexp)
def compute_log_sum_exp(a: Any, axis: Any = None, b: Any = None, keepdims: bool = False) -> Any:
    a, weights = np.broadcast_arrays(to_real_array(a), to_real_array(1 if b is None else b))
    exponents, shifts = _shift_exponents(np.where(weights.astype(bool), a, np.array(-INFINITY)), axis)
    result = shifts + _compute_logs((weights * _compute_exps(exponents)).sum(axis, keepdims=True))
    return result if keepdims else result.squeeze(axis)[()]


@register_implementation(special.softmax)
def compute_softmax(x: Any, axis: Any = None) -> np.ndarray:
    powers = _compute_exps(_shift_exponents(x, axis)[0])
    return (powers / powers.sum(axis, keepdims=True)).reshape(np.shape(x))


@register_implementation(special.log_softmax)
def compute_log_softmax(x: Any, axis: Any = None) -> np.ndarray:
    exponents = _shift_exponents(x, axis)[0]
    return (exponents - compute_log_sum_exp(exponents, axis, keepdims=True)).reshape(np.shape(x))
