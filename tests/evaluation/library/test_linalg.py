"""The exact linear algebra, against NumPy and SciPy, and against identities on degenerate matrices."""

import math
from fractions import Fraction

import numpy as np
import pytest
from flint import arb, ctx, fmpq
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy import linalg as la
from scipy import linalg as sla

from lemmacheck.evaluation.exact.context import OperationLimitError
from lemmacheck.evaluation.exact.conversion import to_exact
from lemmacheck.evaluation.exact.library.lookup import find_implementation
from lemmacheck.evaluation.exact.library.spectra import compute_hermitian_eigenpairs
from lemmacheck.evaluation.exact.number import Exact
from lemmacheck.evaluation.exact.scalars import to_ball


class Operands:
    """Random matrices whose entries are rationals, real balls or complex balls in exact arithmetic."""

    def __init__(self, seed, size, kind):
        rng = np.random.default_rng(seed)

        def draw_array(*shape):
            x = rng.normal(size=shape)
            return {"rational": x.round(6), "ball": x, "complex": (x + 1j * rng.normal(size=shape)).round(6)}[kind]

        self.square, self.other, self.stack = draw_array(size, size), draw_array(size, size), draw_array(2, size, size)
        self.tall, self.wide, self.vector = draw_array(size + 2, size), draw_array(size, size + 1), draw_array(size)
        self.long_vector, self.integers = draw_array(size + 2), rng.integers(-5, 5, (size, size))
        self.definite = self.square @ self.square.conj().T + np.eye(size)
        self.definite = self.definite if kind == "ball" else self.definite.round(6)


def make_call(*arguments, **options):
    return arguments, options


def list_square_calls(x):
    return [make_call(x.square), make_call(x.stack)]


def list_rectangular_calls(x, **options):
    return [make_call(a, **options) for a in (x.square, x.tall, x.wide, x.stack)]


def list_svd_calls(x):
    return [c for o in ({}, {"full_matrices": False}, {"compute_uv": False}) for c in list_rectangular_calls(x, **o)]


def list_norm_calls(x):
    return [
        *(make_call(x.vector, order) for order in VECTOR_ORDERS),
        *(make_call(x.tall, order) for order in MATRIX_ORDERS),
        make_call(x.stack, keepdims=True),
        make_call(x.stack, 1, axis=(2, 0), keepdims=True),
        make_call(x.stack, 3, axis=1),
        make_call(x.integers),
    ]


def list_function_calls(x):
    return [*list_square_calls(x), make_call(x.definite)]


VECTOR_ORDERS = [None, 0, 1, 2, 3, 0.5, -1, np.inf, -np.inf]
MATRIX_ORDERS = [None, "fro", "nuc", 1, -1, 2, -2, np.inf, -np.inf]
CALLS = {
    la.solve: lambda x: [make_call(x.square, x.vector), make_call(x.stack, x.wide), make_call(x.stack, x.vector)],
    **dict.fromkeys([la.inv, la.det, la.slogdet, la.eig, la.eigvals], list_square_calls),
    **dict.fromkeys([sla.inv, sla.det, sla.eig, sla.eigvals], list_square_calls),
    **dict.fromkeys([la.svdvals, sla.svdvals], list_rectangular_calls),
    **dict.fromkeys([la.svd, sla.svd], list_svd_calls),
    **dict.fromkeys([la.norm, sla.norm], list_norm_calls),
    **dict.fromkeys([sla.expm, sla.logm, sla.sqrtm], list_function_calls),
    **dict.fromkeys([la.eigh, la.eigvalsh], lambda x: [*list_square_calls(x), make_call(x.square, "U")]),
    **dict.fromkeys(
        [sla.eigh, sla.eigvalsh],
        lambda x: [make_call(x.square, check_finite=False), make_call(x.other, x.definite, lower=False)],
    ),
    la.matrix_rank: lambda x: [*list_rectangular_calls(x), make_call(x.tall, 1.5), make_call(x.wide, rtol=0.5)],
    la.pinv: lambda x: [*list_rectangular_calls(x), make_call(x.tall, 0.5), make_call(x.square, hermitian=True)],
    sla.pinv: lambda x: [make_call(x.wide), make_call(x.tall, atol=1, rtol=0.2, return_rank=True)],
    la.lstsq: lambda x: [
        make_call(x.tall, x.long_vector),
        make_call(x.wide, x.square),
        make_call(x.wide, x.vector, 0.5),
    ],
    sla.lstsq: lambda x: [make_call(x.tall, x.long_vector), make_call(x.wide, x.square)],
    la.cholesky: lambda x: [make_call(x.definite), make_call(np.triu(x.definite), upper=True)],
    sla.cholesky: lambda x: [make_call(x.definite), make_call(np.tril(x.definite), lower=True)],
    sla.cho_factor: lambda x: [make_call(np.triu(x.definite))],
    sla.cho_solve: lambda x: [make_call((x.definite, lower), x.vector) for lower in (False, True)],
    la.qr: lambda x: [c for mode in ("reduced", "complete", "r") for c in list_rectangular_calls(x, mode=mode)],
    sla.qr: lambda x: [make_call(x.tall, mode=mode) for mode in ("full", "economic", "r")],
    la.vector_norm: lambda x: [make_call(x.stack), make_call(x.stack, axis=(0, 2), ord=1, keepdims=True)],
    la.matrix_norm: lambda x: [make_call(x.stack), make_call(x.stack, ord=2, keepdims=True)],
    la.cond: lambda x: [make_call(x.tall), *(make_call(x.stack, order) for order in MATRIX_ORDERS)],
    la.matrix_power: lambda x: [make_call(x.stack, -3), make_call(x.square, 0), make_call(x.integers, 5)],
    la.multi_dot: lambda x: [make_call([x.vector, x.square, x.wide]), make_call([x.vector, x.square, x.vector])],
    sla.fractional_matrix_power: lambda x: [make_call(x.definite, -0.3), make_call(x.square, 1.5)],
    sla.solve: lambda x: [
        make_call(x.square, x.wide),
        make_call(x.square, x.vector, assume_a="sym"),
        make_call(x.definite, x.vector, assume_a="pos"),
    ],
    sla.solve_triangular: lambda x: [
        make_call(x.definite, x.vector),
        make_call(x.square, x.wide, "C", lower=True, unit_diagonal=True),
        make_call(x.definite, x.wide, 1),
    ],
    sla.null_space: lambda x: [make_call(x.wide), make_call(x.square), make_call(x.tall, 0.5)],
    sla.orth: lambda x: [make_call(x.wide), make_call(x.tall, 0.5)],
    sla.block_diag: lambda x: [make_call(x.wide, 2, x.vector), make_call(x.integers, 1)],
    sla.toeplitz: lambda x: [make_call(x.vector), make_call(x.vector, x.long_vector), make_call(x.integers[0])],
    sla.solve_sylvester: lambda x: [make_call(x.square, x.other, x.definite)],
    sla.solve_continuous_lyapunov: lambda x: [make_call(x.definite + x.other / 9, x.other)],
    sla.solve_discrete_lyapunov: lambda x: [make_call(x.square / 5, x.other)],
}


def test_every_registered_function_is_compared(list_registered_functions):
    assert list_registered_functions("norms", "numpy_linalg", "scipy_linalg") == CALLS.keys()


@pytest.mark.parametrize("kind", ["rational", "ball", "complex"])
@pytest.mark.parametrize("function", CALLS, ids=lambda function: f"{function.__module__[:5]}.{function.__name__}")
@settings(max_examples=4)
@given(seed=st.integers(0, 2**32), size=st.integers(1, 4))
def test_results_match_floats(function, kind, seed, size, compare_with_floats):
    for arguments, options in CALLS[function](Operands(seed, size, kind)):
        compare_with_floats(function, *arguments, **options)


def call_implementation(function, *arguments, **options):
    return find_implementation(function)(*arguments, **options)


def assert_encloses(actual, expected, max_radius):
    for difference in np.ravel(actual - to_exact(expected)):
        assert to_ball(difference.value).contains(0)
        assert to_ball(difference.value).rad() <= max_radius


DEGENERATE_MATRICES = {
    "zero": np.zeros((3, 3)),
    "identity": np.eye(3),
    "rank-one": np.outer([0.1, 0.2, 0.7], [0.1, 0.2, 0.7]).round(3),
    "ones": np.ones((5, 5)),
    "repeated": np.ones((4, 4)) + np.eye(4),
    "repeated-irrational": np.kron(np.eye(2), [[2, 1], [1, 1]]),
    "graded": np.array([[1e12, 1, 0], [1, 1, 1e-12], [0, 1e-12, 1e-12]]),
    "nearly-repeated": np.array([[1e12, 1e-12], [1e-12, 1e12]]),
    "tiny": np.full((3, 3), 1e-12),
    "complex": np.array([[1, 1j, 0], [-1j, 1, 0], [0, 0, 2]]),
}


@pytest.mark.parametrize("is_irrational", [False, True])
@pytest.mark.parametrize("name", DEGENERATE_MATRICES)
def test_decompositions_enclose_degenerate_matrices(name, is_irrational, exact_context):
    a = to_exact(DEGENERATE_MATRICES[name]) * (Exact(arb(2).sqrt()) if is_irrational else 1)
    identity, radius = np.eye(len(a)), 1e-20 * abs(DEGENERATE_MATRICES[name]).max()
    values, vectors = compute_hermitian_eigenpairs(a)
    assert is_irrational or name == "complex" or not exact_context.has_assumption
    assert_encloses(vectors * values @ vectors.conj().T, a, radius)
    assert_encloses(vectors.conj().T @ vectors, identity, 1e-20)
    assert_encloses(call_implementation(la.svdvals, a)[::-1], values, radius)
    u, s, vh = call_implementation(la.svd, a)
    assert_encloses(u * s @ vh, a, 1e16 * radius)
    assert_encloses(u.conj().T @ u, identity, 1e-4)
    q, r = call_implementation(la.qr, a)
    assert_encloses(q @ r, a, radius)
    values, vectors = call_implementation(la.eig, a)
    assert_encloses(a @ vectors, vectors * values, radius)
    root = call_implementation(sla.sqrtm, a)
    assert_encloses(root @ root, a, radius)
    assert_encloses(a @ call_implementation(la.pinv, a) @ a, a, radius)
    assert not exact_context.has_float_input
    assert not exact_context.has_lost_precision


@settings(max_examples=60)
@given(
    entries=st.lists(st.sampled_from([0, 0, 1, -1, 0.3, 1e-12, 1e12]), min_size=9, max_size=9),
    is_irrational=st.booleans(),
)
def test_spectra_enclose_the_trace_and_the_determinant(entries, is_irrational, call_exactly):
    with ctx.workprec(192):
        a = to_exact(np.reshape(entries, (3, 3)).astype(float)) * (Exact(arb(3).sqrt()) if is_irrational else 1)
        for function, matrix in [(la.eigvals, a), (la.eigvalsh, a + a.T)]:
            values = call_exactly(function, matrix)
            assert_encloses(values.sum(), matrix.trace(), 1e-3)
            assert_encloses(values.prod(), call_exactly(la.det, matrix), math.inf)
        assert_encloses((call_exactly(la.svdvals, a) ** 2).sum(), (a * a).sum(), 1e-20)


def test_rational_matrices_are_decided_exactly(exact_context):
    singular = [[0.1, 0.2, 0.3], [0.2, 0.4, 0.6], [0.3, 0.6, 1.0]]
    assert call_implementation(la.det, singular).value == 0
    assert call_implementation(la.eigvalsh, singular)[0].value == 0
    assert call_implementation(la.svdvals, singular)[-1].value == 0
    assert call_implementation(la.matrix_rank, singular) == 2
    assert call_implementation(la.matrix_rank, [[1, 0], [0, Fraction(1, 10**100)]]) == 2
    assert call_implementation(la.matrix_rank, [[1, 0], [0, Fraction(1, 10**100)]], 1e-50) == 1
    assert call_implementation(la.norm, [0.3, 0.4]).value == fmpq(1, 2)
    assert call_implementation(la.cond, singular).value == math.inf
    for function in (la.inv, la.cholesky):
        with pytest.raises(la.LinAlgError):
            call_implementation(function, singular)
    assert not exact_context.has_assumption


def test_the_rank_of_a_singular_ball_matrix_is_an_assumption(exact_context):
    assert call_implementation(la.matrix_rank, to_exact(np.ones((2, 2))) * Exact(arb.pi())) == 1
    assert exact_context.has_assumption


def test_functions_of_a_jordan_block(exact_context):
    assert_encloses(call_implementation(sla.sqrtm, [[4, 1], [0, 4]]), [[2, 0.25], [0, 2]], 0)
    assert_encloses(call_implementation(sla.logm, [[1, 3], [0, 1]]), [[0, 3], [0, 0]], 0)
    assert_encloses(call_implementation(sla.expm, [[0, 3], [0, 0]]), [[1, 3], [0, 1]], 1e-50)


def test_integer_powers_do_not_wrap_around(call_exactly):
    assert call_exactly(la.matrix_power, np.array([[1, 1], [1, 0]]), 100)[0, 1].value == 354224848179261915075


def test_a_large_matrix_exceeds_the_operation_limit(call_exactly):
    with pytest.raises(OperationLimitError):
        call_exactly(la.eigvalsh, np.random.default_rng(0).normal(size=(200, 200)))


def test_an_option_that_is_not_implemented_is_refused(call_exactly):
    with pytest.raises(TypeError):
        call_exactly(sla.qr, np.eye(2), pivoting=True)
