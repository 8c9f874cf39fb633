import math
import traceback

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import special

from lemmacheck import E, P, always, assume, check, claim, figure, tail
from lemmacheck.domains import constant, integers, matrices, reals, vectors
from lemmacheck.domains.space import Space
from lemmacheck.evaluation.backends.base import Arguments
from lemmacheck.evaluation.backends.exact import ExactBackend
from lemmacheck.evaluation.backends.perturbed import PerturbedBackend
from lemmacheck.evaluation.backends.plain import PlainBackend
from lemmacheck.evaluation.backends.recording import RecordingBackend
from lemmacheck.evaluation.exact.context import OperationLimitError, use_exact_context
from lemmacheck.evaluation.faults import create_fault

BACKEND_FACTORIES = {
    "plain": PlainBackend,
    "perturbed": lambda statement: PerturbedBackend(statement, np.random.default_rng(0)),
    "recording": RecordingBackend,
    "exact": lambda statement: ExactBackend(statement, Space(statement.domains, {}, 1e-12)),
}
for_each_backend = pytest.mark.parametrize("create_backend", BACKEND_FACTORIES.values(), ids=BACKEND_FACTORIES)


def evaluate_batch(backend, points, max_operation_count=math.inf):
    with use_exact_context(192, max_operation_count):
        return list(backend.evaluate_batch([Arguments(values) for values in points]))


def accumulate_in_place(n, x, v, A):
    total = np.zeros((3, 3))
    row = total[0]
    for k in range(n):
        total += A / (k + 1)
        row[k % 3] *= x
        total[1:, 0] -= v[1:]
    return total


# The parameters are positive and distinct, so that no result is ill-conditioned, and no comparison is a tie.
EXPRESSIONS = [
    accumulate_in_place,
    lambda n, x, v, A: np.log(1 + math.exp(x)) / np.sqrt(n) + n**-2 + x**n + 2 ** (1 / n),
    lambda n, x, v, A: [n // 2, n % 3, -n // 2, x // 0.123, x % 0.123, *divmod(n, 4), n << 3, n & 5, pow(n, 5, 7)],
    lambda n, x, v, A: [math.floor(x * 7.77), math.ceil(x * 7.77), int(-x * 7.77), round(x * 7.77), float(n)],
    lambda n, x, v, A: [math.log(x, 3), math.log2(n), math.log10(x), math.hypot(x, n), math.atan2(x, -n)],
    lambda n, x, v, A: [math.factorial(n), math.comb(9, n), math.perm(9, n), math.prod(v), math.fsum(v), sum(v, 1)],
    lambda n, x, v, A: [max(v), min(x, n, 0.5), abs(-x), sorted(v)[1], max(range(3), key=lambda i: v[i]), len(v)],
    lambda n, x, v, A: [f(v / 4) for f in (np.sin, np.cos, np.tan, np.sinh, np.cosh, np.tanh, np.arcsin, np.arccos)],
    lambda n, x, v, A: [f(v / 4) for f in (np.arctan, np.arcsinh, np.arctanh, np.expm1, np.log1p, np.cbrt, np.sinc)],
    lambda n, x, v, A: [f(v * 7.77 - 9.01) for f in (np.floor, np.ceil, np.trunc, np.rint, np.round, np.sign, np.abs)],
    lambda n, x, v, A: [f(v, x) for f in (np.maximum, np.minimum, np.logaddexp, np.power, np.hypot, np.copysign)],
    lambda n, x, v, A: [np.arccosh(1 + v), np.exp2(v), np.reciprocal(v), np.square(v), np.clip(v, 0.7, 1.3)],
    lambda n, x, v, A: [A.sum(0), A.mean(axis=1), A.var(0, ddof=1), A.std(1), A.max(0), np.min(A, 1), A.prod(0)],
    lambda n, x, v, A: [v.cumsum(), np.cumprod(v), np.maximum.accumulate(v), np.add.reduce(A), np.ptp(A, axis=0)],
    lambda n, x, v, A: [A @ v, v @ A, A.T.dot(v), np.cross(v, A[0]), np.einsum("ij,j->i", A, v), np.diag(A)],
    lambda n, x, v, A: np.kron(A, np.eye(2))[:3, :3] + np.outer(v, v) + np.diag(v) + np.triu(A) + np.tri(3),
    lambda n, x, v, A: np.subtract.outer(v, v) + np.cov(A) + np.vander(v) + np.full((3, 3), x) + np.ones_like(A),
    lambda n, x, v, A: [np.trace(A), np.vdot(v, v), np.median(A), np.quantile(v, 0.3), np.average(v, weights=A[0])],
    lambda n, x, v, A: np.concatenate([np.convolve(v, [1, -0.5]), np.diff(v), np.tile(v, 2), np.repeat(v, 2), [x]]),
    lambda n, x, v, A: np.r_[np.linspace(0, x, 4), np.geomspace(1, n + 1, 3), np.logspace(0, x, 3), np.arange(n) / 2],
    lambda n, x, v, A: [np.where(v > x, v, 0), np.sort(v), v[np.argsort(-v)], np.roll(v, 1), (v > x) + 0.5 * (v < 1)],
    lambda n, x, v, A: [(v > x).sum(), (v > x).mean(), v.argmax(), np.all(v > 0), (A < x).any(), np.isclose(x, n)],
    lambda n, x, v, A: [(np.arange(n) ** 2).sum(), np.mean([1, n]), np.array([n, 1]).astype(float)[0] / 4, v.item(0)],
    lambda n, x, v, A: [(v * 7.77).astype(int), np.array([1, x, n]), np.asarray(v, dtype=float), np.zeros(3, int) + n],
    lambda n, x, v, A: [abs(v + 1j * x), ((v + 1j) ** 2).real, (1 / (v - 2j)).imag, np.exp(1j * v).conj().imag],
    lambda n, x, v, A: [isinstance(x, float), isinstance(n, int), np.isscalar(x), np.ndim(x), v.sum().item(), A.size],
    lambda n, x, v, A: [np.isfinite(v), np.isnan(v), np.minimum(v, np.inf), np.exp(-np.inf * v), np.nan_to_num(v)],
    lambda n, x, v, A: [
        np.linalg.solve(A + 9 * np.eye(3), v),
        np.linalg.eigvalsh(A + A.T) + 99,
        np.linalg.norm(A, axis=0),
    ],
    lambda n, x, v, A: [special.gammaln(v + 3), special.erf(v), special.softmax(v), special.rel_entr(v + 9, x)],
]


@for_each_backend
@pytest.mark.parametrize("expression", EXPRESSIONS, ids=range(len(EXPRESSIONS)))
@settings(max_examples=5)
@given(st.integers(1, 9), arrays(int, 13, elements=st.integers(1, 999), unique=True))
def test_a_backend_agrees_with_numpy(create_backend, expression, n, digits):
    numbers = 0.2 + digits / 521
    values = {"n": n, "x": float(numbers[0]), "v": numbers[1:4], "A": numbers[4:].reshape(3, 3)}
    domains = {"n": integers(1, 9), "x": reals(0, 3), "v": vectors(3, 0, 3), "A": matrices(3, 3, 0, 3)}
    statement = claim("expression", **domains)(lambda n, x, v, A: always(np.array(expression(n, x, v, A))) <= 0)
    (outcome,) = evaluate_batch(create_backend(statement), [values])
    actual = np.asarray(outcome.get_relation().left.value, float)
    np.testing.assert_allclose(actual, np.array(expression(**values), float), rtol=1e-9, atol=1e-12, strict=True)


@for_each_backend
def test_the_outcomes_of_a_batch_are_independent(create_backend):
    @claim("mixed", x=reals(0, 4))
    def check_mixed(x):
        assume(x != 1)
        if x == 2:
            raise KeyError("missing")
        return None if x == 3 else always(x) <= 4

    outcomes = evaluate_batch(create_backend(check_mixed), [{"x": float(x)} for x in range(5)])
    assert [len(outcome.relations) for outcome in outcomes] == [1, 0, 0, 0, 1]
    assert [outcome.error is not None for outcome in outcomes] == [False, False, True, True, False]


def test_each_error_names_its_own_point():
    @claim("reciprocal", x=reals(0, 1), y=reals(0, 1))
    def check_reciprocal(x, y):
        return always(y / x) <= 1

    batch = [Arguments({"x": x, "y": y}) for x, y in ((0.0, 0.25), (0.0, 0.5), (1.0, 1.0))]
    first, second, _ = PlainBackend(check_reciprocal).evaluate_batch(batch)
    assert create_fault(first.error, check_reciprocal).message.endswith("(at x = 0, y = 0.25)")
    assert create_fault(second.error, check_reciprocal).message.endswith("(at x = 0, y = 0.5)")


@pytest.mark.parametrize(
    "expression",
    [
        lambda n: sum(0.5 for _ in range(n)),
        lambda n: np.arange(n).sum(),
        lambda n: np.ones((n, n)).sum(),
        lambda n: np.eye(n).sum(),
        lambda n: len([0] * n),
        lambda n: np.tile([1], n).sum(),
        lambda n: np.linspace(0, 1, n).sum(),
    ],
)
@pytest.mark.parametrize("n", [10**6, 10**100])
def test_the_operation_limit_refuses_a_large_size_before_allocating_it(expression, n):
    statement = claim("size", n=integers(1, None))(lambda n: always(expression(n)) <= n)
    (outcome,) = evaluate_batch(BACKEND_FACTORIES["exact"](statement), [{"n": n}], max_operation_count=1000)
    assert isinstance(outcome.error, OperationLimitError)


def record_caller(callers):
    frames = (frame.f_code.co_qualname for frame, _ in traceback.walk_stack(None))
    callers.add("PlainBackend.evaluate_batch" in frames)


def make_claims(callers):
    @claim("deterministic", n=integers(1, None), x=vectors("n", -1, 1))
    def check_deterministic(x):
        record_caller(callers)
        return always(np.linalg.eigvalsh(np.outer(x, x))[-1]) <= 0.9

    @claim("certified", x=reals(0, 1))
    def check_certified(x):
        record_caller(callers)
        figure("line", [0, 1], {"x": [0, 1]})
        return always(np.exp(x)) <= 1 + x

    @claim("random-pointwise", x=reals(0, 1))
    def check_random_pointwise(rng, size, x):
        record_caller(callers)
        return always(x * rng.random(size)) <= 1

    @claim("sampled", p=reals(0.2, 0.5))
    def check_sampled(rng, size, p):
        record_caller(callers)
        return P(rng.random(size) < p) <= p / 2

    @claim("unvectorized")
    def check_unvectorized(rng):
        record_caller(callers)
        return E(rng.random(), within=(0, 1)) <= 0.9

    @claim("tail")
    def check_tail():
        record_caller(callers)
        return tail(lambda z: z[:, 0], 5) <= 1e-6

    @claim("constant", n=integers(1, None), C=constant())
    def check_constant(rng, size, n, C):
        record_caller(callers)
        return E(abs(rng.binomial(n, 0.5, size) - n / 2)) <= C * n**0.5

    return [value for name, value in locals().items() if name.startswith("check_")]


@pytest.mark.parametrize("claim_id", [statement.id for statement in make_claims(set())])
def test_every_call_of_an_audit_goes_through_a_backend(claim_id):
    callers = set()
    (statement,) = (statement for statement in make_claims(callers) if statement.id == claim_id)
    assert check(statement, effort="quick").verdict in ("pass", "fail")
    assert callers == {True}
