"""The published and the hard claims: their known witnesses, and the verdicts that the search finds without them."""

import itertools
import math
import runpy
from fractions import Fraction
from functools import reduce
from pathlib import Path

import numpy as np
import pytest
from flint import acb, arb
from scipy import stats

from lemmacheck import check
from lemmacheck.claims import record_claims
from lemmacheck.evaluation.comparison import compare_sides
from lemmacheck.result import Guarantee, Verdict

with record_claims() as _claims:
    for _directory in ("published", "hard"):
        for _file in sorted((Path(__file__).parents[1] / "examples" / _directory / "checks").glob("[a-z]*.py")):
            runpy.run_path(str(_file))
CLAIMS = {claim.id: claim for claim in _claims}

SHAPIRO = np.array([0, 42, 2, 42, 4, 41, 5, 39, 4, 38, 2, 38, 0, 40]) / 42
VASC = dict(zip("abc", np.sin(np.array([4, 2, 1]) * np.pi / 7) ** 2, strict=True))
CUBE = {"Y": np.array([[1.0, 0], [0, 0]]), "Z": np.array([[1.0, 0], [1, 0]]), "v": np.array([0.6, -1])}
ADAM = {"T": 2000, "a": 0.5, "b1": 0.1, "b2": 0.1, "lam": 0.5, "C": 4, "period": 3}


def evaluate_sides(id, **values):
    return compare_sides(CLAIMS[id](**values))[:2]


def multiply_exactly(*matrices):
    """Return the product of `matrices` of integers or fractions, in exact arithmetic."""
    return reduce(np.dot, (np.array(matrix, object) for matrix in matrices))


@pytest.mark.parametrize(
    ("id", "values", "expected"),
    [
        ("shapiro", {"n": 14, "x": SHAPIRO}, (7, 202566829 / 28938140)),
        ("adam/lemma-10.4", {"b1": 0.1, "b2": 0.1, "g": np.arange(1, 101) ** -0.5}, (5.227203953, 4.958360539)),
        ("adam/theorem-4.1", ADAM, (2670.683970, 691.3454042)),
        ("monotone-cube", CUBE, (0.36, 0.08)),
        ("gaussian-mechanism", {"eps": 10, "delta": 1e-5}, (2.265374365e-5, 1e-5)),
        ("vasc", VASC, (1.72265625, 1.72265625)),
        ("pinsker", {"p": np.array([0.501, 0.499]), "q": np.array([0.5, 0.5])}, (0.001, 0.001000000333)),
        ("tomaszewski", {"n": 2, "a": np.ones(2)}, (0.5, 0.5)),
        ("tomaszewski", {"n": 4, "a": np.ones(4)}, (0.5, 7 / 8)),
        ("bentkus-dzindzalieta", {"n": 2, "a": np.ones(2), "s": 2}, (0.25, 0.25)),
    ],
)
def test_the_sides_at_a_published_witness(id, values, expected):
    assert evaluate_sides(id, **values) == pytest.approx(expected, rel=1e-9)


@pytest.mark.parametrize(
    ("id", "values", "probability", "bound"),
    [
        ("l1-concentration", {"S": 10, "n": 50, "delta": 0.1}, 0.6353536680, 0.1),
        ("dkw/two-samples", {"n": 5, "k": 3}, 5 / 14, 0.3305977764),
        ("dkw/massart", {"n": 100, "eps": 0.0898}, 0.3733078104, 0.3986542339),
    ],
)
def test_the_sides_at_a_sampled_witness(id, values, probability, bound):
    relation = CLAIMS[id](np.random.default_rng(0), 50_000, **values)
    assert relation.left.samples.mean() == pytest.approx(probability, abs=0.01)
    assert relation.right.value == pytest.approx(bound, rel=1e-9)


def test_recht_re_fails_at_five_matrices_of_rank_two():
    lifts = [np.array([Fraction(2, 5) if i == k else Fraction(-1, 10) for i in range(5)]) for k in range(5)]
    matrices = [np.eye(5, dtype=int) + lift + lift[:, None] for lift in lifts]
    assert (sum(matrices) == 5 * np.eye(5)).all()
    assert all(np.linalg.eigvalsh(matrix.astype(float))[0] > -1e-14 for matrix in matrices)
    permutation_mean = (
        sum(multiply_exactly(*order, np.ones(5, int)) for order in itertools.permutations(matrices)) / 120
    )
    assert (permutation_mean == Fraction(-19, 16)).all()
    floats = {name: matrix.astype(float) for name, matrix in zip("ABCDE", matrices, strict=True)}
    assert evaluate_sides("recht-re", **floats) == pytest.approx((19 / 16, 1))


def test_the_trace_of_a_word_exceeds_that_of_the_powers():
    A, B = np.diag([76, 0, 1]), np.array([[20, -14, 13], [-14, 2880, 3100], [13, 3100, 3380]])
    exact = multiply_exactly(*[A] * 4, B, A, *[B] * 4).trace(), multiply_exactly(*[A] * 5, *[B] * 5).trace()
    assert exact == (7608677695167720100, 7566365725138281700) and np.linalg.eigvalsh(B)[0] > 0
    assert evaluate_sides("trace-of-a-word/upper", A=1.0 * A, B=1.0 * B) == pytest.approx(exact)


def test_the_trace_of_a_word_is_negative():
    A = np.array([[1, 20, 210], [20, 402, 4240], [210, 4240, 44903]])
    B = np.array([[36501, -3820, 190], [-3820, 401, -20], [190, -20, 1]])
    assert multiply_exactly(B, A, B, A, A, B).trace() == -3164
    assert min(np.linalg.eigvalsh(A)[0], np.linalg.eigvalsh(B)[0]) > 0


def test_the_norm_of_a_word_exceeds_that_of_the_powers():
    A, B = np.diag([1000, 1, 0]), np.outer([0, 90, 90], [0, 90, 90]) + np.outer([1, -1, 1], [4, -4, 4])
    # A row is no longer than the norm, and the norm is at most the Frobenius norm.
    assert (multiply_exactly(A, A, B, A, B, B) ** 2).sum(axis=1).max() > (multiply_exactly(A, A, A, B, B, B) ** 2).sum()
    left, right = evaluate_sides("norm-of-a-word", A=1.0 * A, B=1.0 * B)
    assert left > right


def test_bapat_sunder_fails_at_a_pentagonal_bipyramid():
    root = arb(2).sqrt()
    rows = [
        (acb(1), acb(0)),
        (acb(0), acb(1)),
        *((acb(1) / root, (acb(2 * k) / 5).exp_pi_i() / root) for k in range(5)),
    ]
    A = [[x[0] * y[0].conjugate() + x[1] * y[1].conjugate() for y in rows] for x in rows]
    terms = [math.prod(A[i][j] for i, j in enumerate(order)) for order in itertools.permutations(range(7))]
    left, right = sum(term * term.conjugate() for term in terms).real, sum(terms).real
    assert left > right and (left / right).overlaps(arb(1237) / 1152)
    floats = np.array([[complex(entry) for entry in row] for row in rows])
    assert evaluate_sides("bapat-sunder", X=floats.real, Y=floats.imag) == pytest.approx((float(left), float(right)))


def test_ingleton_fails_for_the_and_and_the_or_of_two_bits():
    distribution = np.zeros((2, 2, 2, 2))
    for c, d in itertools.product((0, 1), repeat=2):
        distribution[c & d, c | d, c, d] = 1 / 4
    left, right = evaluate_sides("ingleton", p=distribution.ravel())
    # The right side is 0, and I(A; B) = 2 h(1/4) - 3/2 bits.
    assert left - right == pytest.approx(2 * stats.entropy([1, 3]) - 1.5 * math.log(2)) and left > right


def test_six_equal_weights_give_seven_in_32():
    tail_count = sum(math.comb(6, k) for k in range(7) if (2 * k - 6) ** 2 >= 6)
    assert Fraction(tail_count, 64) == Fraction(7, 32)
    assert evaluate_sides("signed-sums/quarter", n=6, a=np.ones(6), least=1 / 4) == (1 / 4, 7 / 32)


def test_first_fit_decreasing_needs_a_fourth_bin_at_a_larger_capacity():
    sizes = np.array([Fraction(size, 60) for size in (44, 24, 24, 22, 21, 17, 8, 8, 6, 6)])
    assert evaluate_sides("first-fit-decreasing", sizes=sizes, capacity=Fraction(61, 60)) == (4, 3)


def test_two_equal_weights_have_the_heavier_tail():
    exact = math.exp(-1.4), stats.chi2.sf(1.4, 1)
    relation = CLAIMS["quadratic-form-tail"](np.random.default_rng(0), 400_000, 2, np.full(2, 0.5), 1.4)
    assert exact[0] > 1.04 * exact[1]
    assert [side.samples.mean() for side in (relation.left, relation.right)] == pytest.approx(exact, abs=0.003)


@pytest.mark.parametrize(
    ("id", "effort"),
    [
        *((id, "quick") for id in ("gaussian-mechanism", "monotone-cube", "l1-concentration", "dkw/two-samples")),
        *((id, "standard") for id in ("adam/lemma-10.4", "ingleton", "signed-sums/quarter", "bapat-sunder")),
        *((id, "standard") for id in ("trace-of-a-word/upper", "trace-of-a-word/positive", "norm-of-a-word")),
    ],
)
@pytest.mark.parametrize("seed", [0, 1])
def test_a_false_claim_is_refuted_from_its_domain(id, effort, seed):
    assert check(CLAIMS[id], effort=effort, seed=seed).verdict == Verdict.FAIL


def test_adam_regret_is_refuted():
    assert check(CLAIMS["adam/theorem-4.1"], effort="quick").verdict == Verdict.FAIL


def test_shapiro_is_refuted_by_a_witness_that_exact_arithmetic_confirms():
    result = check(CLAIMS["shapiro"], effort="thorough")
    x = [Fraction(entry) for entry in result.witness["x"]]
    assert (result.verdict, result.guarantee) == (Verdict.FAIL, Guarantee.CERTIFIED)
    assert sum(x[i - 2] / (x[i - 1] + x[i]) for i in range(len(x))) < Fraction(len(x), 2)


@pytest.mark.parametrize(
    ("id", "effort"),
    [
        *((id, "quick") for id in ("vasc", "pinsker", "tomaszewski", "boettcher-wenzel")),
        *((id, "standard") for id in ("bentkus-dzindzalieta", "signed-sums/seven-in-32")),
    ],
)
def test_a_tight_claim_passes_with_ratio_1(id, effort):
    result = check(CLAIMS[id], effort=effort)
    assert result.verdict == Verdict.PASS and result.ratio.estimate == pytest.approx(1, abs=1e-3)
