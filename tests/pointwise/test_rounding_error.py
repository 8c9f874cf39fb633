import math
from fractions import Fraction

import numpy as np
import pytest
from scipy import integrate, special

from lemmacheck import always, assume, check, claim, loewner
from lemmacheck.domains import integers, matrices, psd, reals, simplex, sphere, vectors
from lemmacheck.evaluation.evaluator import Call, ClaimEvaluator
from lemmacheck.evaluation.profile import ClaimProfile
from lemmacheck.pointwise.certification import compare_exactly, count_exact_operations
from lemmacheck.pointwise.config import POINTWISE_CONFIG
from lemmacheck.pointwise.rounding_error import RoundingArtifactError, check_rounding_error
from lemmacheck.settings import Settings

SQRT_2 = math.sqrt(2)


def make_unprofiled_evaluator(tested_claim):
    return ClaimEvaluator(tested_claim, ClaimProfile.from_declaration(tested_claim, Settings("quick")))


def check_rounding_at(function, **values):
    """Return the finding of the rounding-error check of the claim `function` at the parameter `values`."""
    with np.errstate(all="ignore"):
        return check_rounding_error(make_unprofiled_evaluator(claim("x", **values)(function)), Call(values, (), 1))


def force_floats(x=0.0):
    """Return `x`, after a call that the exact backend does not cover."""
    special.kelvin(1.0)
    return x


def test_exact_arithmetic_corrects_the_sides():
    def compute_quotient(x):
        return (1 - np.cos(x)) / x**2

    assert compute_quotient(1.06e-8) > 0.98
    comparison = check_rounding_at(lambda x: always(compute_quotient(x)) <= 0.5, x=1.06e-8).comparison
    assert comparison.small == pytest.approx(0.5) and not comparison.score.is_violation


def test_exact_arithmetic_reaches_beyond_floats():
    statement = claim("log", n=integers(1, None), x=reals(0, 1))(lambda n, x: always(np.log(n)) <= n * np.log1p(x))
    comparison = compare_exactly(make_unprofiled_evaluator(statement), {"n": 10**1000, "x": Fraction(1, 10**1000)})
    assert comparison.is_violation and comparison.log_ratio == pytest.approx(math.log(1000 * math.log(10)))


@pytest.mark.parametrize(
    ("function", "is_certified"),
    [
        (lambda x: always(math.exp(x)) <= 1 + x, True),
        (lambda x: always(x * np.pi) <= x * 3, True),
        (lambda x: always(x * SQRT_2) <= x, False),
        (lambda x: always(force_floats(x)) <= x / 2, False),
    ],
)
def test_a_violation_is_certified_unless_a_float_entered(function, is_certified):
    finding = check_rounding_at(function, x=0.001)
    assert finding.comparison.score.is_violation and finding.is_certified == is_certified


def test_a_small_power_of_a_rounding_error_is_not_a_violation():
    singular = np.outer([0.3, 0.7, 0.1], [0.3, 0.7, 0.1])
    with pytest.raises(RoundingArtifactError):
        check_rounding_at(
            lambda A: always(np.abs(np.linalg.eigvalsh(force_floats(A))[:2]).max() ** 0.1) <= 1e-6, A=singular
        )


def test_a_claim_too_expensive_for_exact_arithmetic_spends_a_bounded_budget():
    evaluator = make_unprofiled_evaluator(claim("sum", x=0.3)(lambda x: always(np.full(10**5, x).cumsum()[-1]) <= 1))
    findings = [check_rounding_error(evaluator, Call({"x": 0.3}, (), 1)) for _ in range(30)]
    assert all(finding.comparison.score.is_violation and not finding.is_certified for finding in findings)
    assert count_exact_operations(evaluator) <= POINTWISE_CONFIG.task_operation_limits[1] * 1.5


def get_claim_id(tested_claim):
    return tested_claim.id


def state_equality_premise(x, y):
    assume(np.isclose(x + y, 1))
    return always(x * y) <= 1 / 4


def integrate_density(x):
    return integrate.quad(lambda t: np.exp(-abs(t)) / 2, -np.inf, x)[0]


TRUE_CLAIMS = [
    # Decoding rounds these parameters out of their domains.
    claim("bound", L=reals(0.1, 10), step=reals(0, lambda L: 1 / L))(lambda L, step: always(step * L) <= 1),
    claim("computed-bound", x=reals(0, 5 / 3))(lambda x: always(3 * x) <= 5),
    claim("pi", x=reals(0, np.pi))(lambda x: always(np.sin(x)) >= 0),
    claim("simplex", p=simplex(5))(lambda p: always(p.sum()) == 1),
    claim("sphere", u=sphere(2), v=sphere(2))(lambda u, v: always((u - v) @ (u - v)) <= 2 - 2 * (u @ v)),
    claim("psd", A=psd(3))(lambda A: loewner(A) >= 0),
    claim("zero", x=reals(-5, 5))(lambda x: always(np.sin(x) ** 2 + np.cos(x) ** 2 - 1) == 0),
    claim("tie", x=reals(0.1, 5))(lambda x: always(math.floor(np.sqrt(x) ** 2 / x)) >= 1),
    claim("strict", x=reals(0, 1, exclude_min=True))(lambda x: always(np.sin(x)) < x),
    claim("isclose", x=reals(0, 1), y=reals(0, 1))(state_equality_premise),
    # These have no exact evaluation.
    claim("float-zero", x=reals(-5, 5))(lambda x: always(np.sin(force_floats(x)) ** 2 + np.cos(x) ** 2 - 1) == 0),
    claim("float32", x=vectors(5, -1, 1))(
        lambda x: always(force_floats(x.astype(np.float32)).sum() * 3) == (3 * x).sum()
    ),
    claim("float-rank", A=matrices(4, 3))(
        lambda A: always(np.linalg.matrix_rank(force_floats(A.T @ A))) == np.linalg.matrix_rank(A)
    ),
    claim("centered", d=integers(1, 6))(
        lambda rng, size, d: always(((z := rng.standard_normal((size, d))).T - z.mean(axis=1)).sum(axis=0)) == 0
    ),
    claim("float-wraparound", n=integers(1, 30))(lambda n: always(np.arange(1, force_floats(n) + 1).prod()) >= 1),
    claim("float-underflow", t=reals(1, 45))(lambda t: always(-np.log(special.ndtr(-force_floats(t)))) <= t**2 + 2),
    claim("float-absorption", n=integers(1, 70))(lambda n: always((force_floats(1) + 2.0**-n) - 1) >= 2.0**-n),
]
FALSE_CLAIMS = [
    claim("tiny", x=reals(0, 1e-30))(lambda x: always(1.00001 * x) <= x),
    claim("floor", x=reals(0, 5))(lambda x: always(math.floor(2 * x)) <= 2 * math.floor(x)),
    claim("step", n=integers(1, 3), a=vectors("n", -1, 1))(lambda a: always(float(abs(a[0]) < 1)) >= 0.5),
    claim("strict", x=reals(0, 1))(lambda x: always(np.sin(x)) < x),
    claim("strict-matrix", A=psd(2))(lambda A: loewner(A) > 0),
    claim("strict-count")(lambda rng, size: always(rng.integers(0, 5, size)) > 0),
    claim("below-floats", x=reals(1, 2))(lambda x: always(x + 1e-40) <= x),
    claim("matrix-below-floats", A=psd(2))(lambda A: loewner(A @ A + np.eye(2)) >= A @ A + (1 + 1e-30) * np.eye(2)),
    claim("underflow", t=reals(1000, 2000))(lambda t: always(np.exp(-t)) <= np.exp(-2 * t)),
    claim("overflow", n=integers(2000, 2010))(lambda n: always(3**n) <= 2.0**n),
    claim("large-integers", n=integers(100, 110))(lambda n: always(2**n + (n == 107)) == 2**n),
    claim("float-entry", s=reals(1e15, 1e16))(lambda s: always(np.array([force_floats(s), 1])) == np.array([s, 2])),
    claim("float-direction", s=reals(1e5, 1e6))(
        lambda s: loewner(np.diag([force_floats(s) ** 2, 2.0])) <= np.diag([2 * s**2, 1.0])
    ),
]


@pytest.mark.parametrize("tested_claim", TRUE_CLAIMS, ids=get_claim_id)
def test_rounding_fails_no_true_claim(tested_claim):
    result = check(tested_claim, effort="quick")
    assert result.verdict == "pass", result
    assert result.ratio is None or result.ratio.estimate <= 1


def test_a_quadrature_that_misses_the_peak_is_no_violation():
    assert integrate_density(2000) < 0.5
    with pytest.raises(RoundingArtifactError):
        check_rounding_at(lambda x: always(integrate_density(x)) >= 0.5, x=2000.0)


@pytest.mark.parametrize("tested_claim", FALSE_CLAIMS, ids=get_claim_id)
def test_a_violation_is_not_taken_for_rounding(tested_claim):
    assert check(tested_claim, effort="quick").verdict == "fail"
