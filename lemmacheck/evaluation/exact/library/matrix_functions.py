"""Functions of square matrices: powers, the exponential and the logarithm."""

import math
from collections.abc import Callable

import numpy as np
from flint import acb, ctx

from lemmacheck.evaluation.exact.context import UnsupportedError
from lemmacheck.evaluation.exact.library.elimination import invert_matrix
from lemmacheck.evaluation.exact.library.jacobi import bound_matrix_norm
from lemmacheck.evaluation.exact.library.matrices import (
    build_identity,
    build_zeros,
    charge_arithmetic,
    charge_elimination,
    compute_adjoint,
    from_flint,
    get_real_part,
    is_complex,
    is_rational,
    multiply_matrices,
    require_finite,
    require_square,
    to_ball_matrix,
    to_flint,
)
from lemmacheck.evaluation.exact.library.roots import find_rational_polynomial_roots
from lemmacheck.evaluation.exact.library.spectra import (
    compute_eigenvalues,
    compute_hermitian_eigenpairs,
)
from lemmacheck.evaluation.exact.number import Exact
from lemmacheck.evaluation.exact.scalars import get_integer, normalize_scalar, to_ball

# The Taylor coefficient of a scalar function, from the point and the order.
type TaylorCoefficient = Callable[[Exact, int], Exact]


def compute_integer_power(matrix: np.ndarray, exponent: int) -> np.ndarray:
    power = build_identity(require_square(matrix))
    base = invert_matrix(matrix) if exponent < 0 else matrix
    for bit in f"{abs(exponent):b}":
        power = multiply_matrices(power, power, base) if bit == "1" else multiply_matrices(power, power)
    return power


def compute_matrix_exponential(matrix: np.ndarray) -> np.ndarray:
    size, balls = require_square(matrix), to_ball_matrix(matrix)
    squaring_count = min(float((bound_matrix_norm(balls) + 1).log_base(2)), 2 * ctx.prec)
    charge_arithmetic(20 + size**3 * (2 * math.sqrt(ctx.prec) + squaring_count) / 10)
    return from_flint(balls.exp())


def _find_interpolation_nodes(matrix: np.ndarray) -> list[Exact]:
    """Return the roots of a polynomial that annihilates `matrix`. Equal ones are adjacent, and one object."""
    if is_rational(matrix):
        charge_elimination(converted := to_flint(matrix), 1)
        return find_rational_polynomial_roots(converted.minpoly())
    nodes: list[Exact] = []
    for value in compute_eigenvalues(matrix):
        index = nodes.index(value) if value in nodes else len(nodes)
        nodes.insert(index, nodes[index] if index < len(nodes) else value)
    return nodes


def _apply_scalar_function(matrix: np.ndarray, compute_coefficient: TaylorCoefficient) -> np.ndarray:
    """Return the primary matrix function: by diagonalization if `matrix` is Hermitian, else by interpolation."""
    size = require_square(matrix)
    if all(a == b for a, b in zip(matrix.flat, compute_adjoint(matrix).flat, strict=True)):
        values, vectors = compute_hermitian_eigenpairs(matrix)
        images = np.array([compute_coefficient(value, 0) for value in values], object)
        require_finite(images)
        return multiply_matrices(vectors * images, compute_adjoint(vectors))
    nodes = _find_interpolation_nodes(matrix)
    charge_arithmetic(10 * size**2 * len(nodes))
    differences = [compute_coefficient(node, 0) for node in nodes]
    result, product = build_zeros(size, size), build_identity(size)
    for order, node in enumerate(nodes, 1):  # Newton's form of the Hermite interpolant
        result = result + product * differences[0]
        product = multiply_matrices(product, matrix - build_identity(size) * node)
        differences = [
            compute_coefficient(low, order) if low is high else (differences[i + 1] - differences[i]) / (high - low)
            for i, (low, high) in enumerate(zip(nodes, nodes[order:], strict=False))
        ]
    require_finite(result)
    has_real_result = not is_complex(matrix) and all(node.imag or node >= 0 for node in nodes)
    return get_real_part(result) if has_real_result else result


def compute_fractional_power(matrix: np.ndarray, exponent: Exact) -> np.ndarray:
    if (integer := get_integer(exponent.value)) is not None:
        return compute_integer_power(matrix, integer)

    def compute_coefficient(x: Exact, order: int) -> Exact:
        base = Exact(acb(x.value)) if x < 0 else x
        return math.prod(((exponent - index) / (index + 1) for index in range(order)), start=base ** (exponent - order))

    return _apply_scalar_function(matrix, compute_coefficient)


def _compute_logarithm_coefficient(x: Exact, order: int) -> Exact:
    if not x:
        raise UnsupportedError("a singular matrix has no logarithm")
    return -((-x) ** -order) / order if order else Exact(normalize_scalar(acb(to_ball(x.value)).log()))


def compute_matrix_logarithm(matrix: np.ndarray) -> np.ndarray:
    return _apply_scalar_function(matrix, _compute_logarithm_coefficient)
