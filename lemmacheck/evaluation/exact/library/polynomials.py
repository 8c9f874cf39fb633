"""NumPy's polynomials with descending coefficients."""

import operator
from typing import Any

import numpy as np
from flint import fmpq_poly

from lemmacheck.evaluation.exact.context import CONTEXT
from lemmacheck.evaluation.exact.conversion import to_exact, to_exact_array
from lemmacheck.evaluation.exact.library.elimination import compute_pseudoinverse
from lemmacheck.evaluation.exact.library.matrices import (
    build_array,
    build_zeros,
    charge_arithmetic,
    charge_elimination,
    compute_euclidean_norm,
    get_real_part,
    is_complex,
    is_rational,
    multiply_matrices,
    require_finite,
    require_square,
    to_flint,
    to_float_array,
    to_real_array,
)
from lemmacheck.evaluation.exact.library.numpy_linalg import restore_integer_type
from lemmacheck.evaluation.exact.library.roots import (
    find_ball_polynomial_roots,
    find_rational_polynomial_roots,
    order_like_reference,
)
from lemmacheck.evaluation.exact.number import Exact
from lemmacheck.evaluation.exact.registry import register_implementation
from lemmacheck.evaluation.exact.scalars import ONE


def _to_coefficients(p: Any) -> np.ndarray:
    coefficients = np.atleast_1d(to_real_array(p))
    if coefficients.ndim != 1:
        raise ValueError(f"expected a vector of coefficients, got shape {coefficients.shape}")
    return coefficients


def _trim_leading_zeros(coefficients: np.ndarray) -> np.ndarray:
    """Return `coefficients` from the first nonzero one, or else only the last one."""
    return coefficients[next((index for index, entry in enumerate(coefficients) if entry), -1) :]


@register_implementation(np.roots)
def find_roots(p: Any) -> np.ndarray:
    require_finite(coefficients := _trim_leading_zeros(_to_coefficients(p)))
    if len(coefficients) < 2:
        return build_zeros(0)
    ascending = [entry.value for entry in coefficients[::-1]]
    if is_rational(coefficients):
        roots = find_rational_polynomial_roots(fmpq_poly(ascending))
    else:
        roots = find_ball_polynomial_roots(ascending, is_real=not is_complex(coefficients))
    return order_like_reference(roots, np.roots(to_float_array(coefficients / coefficients[0])))


@register_implementation(np.poly)
def expand_roots(seq_of_zeros: Any) -> Any:
    if (roots := np.atleast_1d(to_real_array(seq_of_zeros))).ndim > 1:
        require_square(roots)
        charge_elimination(matrix := to_flint(roots), 1)
        return build_array(matrix.charpoly().coeffs()[::-1])
    coefficients = build_array([ONE])
    for root in roots:
        coefficients = multiply_polynomials(coefficients, [1, -root])
    if not any(entry.imag for entry in coefficients):  # the roots are in conjugate pairs
        coefficients = get_real_part(coefficients)
    return coefficients if roots.size else Exact(ONE)


@register_implementation(np.polyval)
def evaluate_polynomial(p: Any, x: Any) -> Any:
    x = to_exact(x)
    value = np.full(np.shape(x), Exact(0))[()]
    for coefficient in to_exact_array(p):
        charge_arithmetic(2 * max(np.size(x), np.size(coefficient)))
        value = value * x + coefficient
    return value


@register_implementation(np.polyder)
def differentiate_polynomial(p: Any, m: Any = 1) -> np.ndarray:
    if m < 0:
        raise ValueError(f"the order m must be nonnegative, got {m}")
    coefficients = _to_coefficients(p)
    for _ in range(min(operator.index(m), len(coefficients))):
        CONTEXT.charge(len(coefficients))
        coefficients = coefficients[:-1] * np.arange(len(coefficients) - 1, 0, -1)
    return restore_integer_type(coefficients, p)


@register_implementation(np.polyint)
def integrate_polynomial(p: Any, m: Any = 1, k: Any = None) -> np.ndarray:
    coefficients, constants = _to_coefficients(p), _to_coefficients(0 if k is None else k)
    if m < 0 or 1 < len(constants) < m:
        raise ValueError(f"the order m = {m} must be nonnegative, and k must have 1 or m entries")
    CONTEXT.charge(operator.index(m) * (len(coefficients) + operator.index(m)))
    for index in range(m):
        coefficients = np.append(coefficients / np.arange(len(coefficients), 0, -1), constants[index % len(constants)])
    return coefficients


@register_implementation(np.polymul)
def multiply_polynomials(a1: Any, a2: Any) -> np.ndarray:
    first, second = (_trim_leading_zeros(_to_coefficients(p)) for p in (a1, a2))
    charge_arithmetic(2 * first.size * second.size)
    return restore_integer_type(np.convolve(first, second), a1, a2)


@register_implementation(np.polyadd)
def add_polynomials(a1: Any, a2: Any) -> np.ndarray:
    shorter, total = sorted(map(_to_coefficients, (a1, a2)), key=len)
    total[len(total) - len(shorter) :] += shorter
    return restore_integer_type(total, a1, a2)


@register_implementation(np.polysub)
def subtract_polynomials(a1: Any, a2: Any) -> np.ndarray:
    return add_polynomials(a1, -to_exact_array(a2))


@register_implementation(np.polyfit)
def fit_polynomial(x: Any, y: Any, deg: Any, *, w: Any = None) -> np.ndarray:
    x, y = _to_coefficients(x), to_real_array(y)
    charge_arithmetic(3 * len(x) * (size := operator.index(deg) + 1))
    weights = 1 if w is None else _to_coefficients(w)[:, None]
    design = x[:, None] ** np.arange(size - 1, -1, -1) * weights
    inverse, rank = compute_pseudoinverse(design)
    if rank < size:  # NumPy minimizes the norm of the solution after it scales the columns
        scales = np.array(list(map(compute_euclidean_norm, design.T)), object)
        inverse = compute_pseudoinverse(design / scales)[0] / scales[:, None]
    return multiply_matrices(inverse, y.reshape(len(y), -1) * weights).reshape(size, *y.shape[1:])
