import itertools

import numpy as np
import pytest

from lemmacheck import E, P, check, claim
from lemmacheck.domains import vectors
from lemmacheck.evaluation.evaluator import ClaimEvaluator
from lemmacheck.evaluation.profile import ClaimKind, ClaimProfile
from lemmacheck.result import Verdict
from lemmacheck.sampling.ties import depends_on_ties
from lemmacheck.settings import Settings


def test_a_sampled_violation_from_ties_is_distinguished_from_a_true_one():
    @claim("signed-sums", a=vectors(9, -1, 1))
    def check_signed_sums(rng, size, a):
        return P(np.abs(rng.choice([-1.0, 1.0], (size, 9)) @ a) <= np.linalg.norm(a)) >= 0.8

    # Nine equal weights give 0.82 with the ties and 0.49 without; three give 0.75 either way.
    evaluator = ClaimEvaluator(
        check_signed_sums, ClaimProfile(Settings("quick"), check_signed_sums.id, ClaimKind.SAMPLED)
    )
    three_weights = np.array([0.3] * 3 + [0.0] * 6)
    signs = np.array(list(itertools.product([-1.0, 1.0], repeat=9)))
    equal_weights = [np.full(9, weight / 101) for weight in range(1, 101)]
    nine_weights = min(equal_weights, key=lambda a: np.mean(np.abs(signs @ a) <= np.linalg.norm(a)))
    assert np.mean(np.abs(signs @ nine_weights) <= np.linalg.norm(nine_weights)) < 0.7
    with np.errstate(all="ignore"):
        assert depends_on_ties(evaluator, {"a": nine_weights}, 0.1, 1e5, 20)
        assert not depends_on_ties(evaluator, {"a": three_weights}, 0.1, 1e5, 20)


def compute_residuals(rng, size, scale):
    x = rng.normal(0, scale, (size, 10))
    return np.abs((x - x.mean(axis=1, keepdims=True)).sum(axis=1))


def iterate_logistic_map(rng, size, scale):
    x = rng.random(size)
    for _ in range(80):
        x = 3.99 * x * (1 - x)
    return scale * x


@pytest.mark.parametrize("scale", [1e-16, 1.0, 1e12])
@pytest.mark.parametrize(
    ("draw_samples", "verdict"),
    [
        (compute_residuals, Verdict.PASS),
        (lambda rng, size, scale: scale * rng.random(size), Verdict.FAIL),
        (iterate_logistic_map, Verdict.FAIL),
    ],
)
def test_a_mean_violates_a_bound_of_zero_at_any_scale_unless_it_is_rounding_error(draw_samples, verdict, scale):
    zero_claim = claim("zero")(lambda rng, size: E(draw_samples(rng, size, scale), within=(0, None)) <= 0)
    assert check(zero_claim, effort="quick").verdict == verdict


@pytest.mark.parametrize(
    "function",
    [
        lambda rng, size: P(np.exp(-((2 * rng.standard_normal(size)) ** 4)) <= 0) <= 0,
        lambda rng, size: P(1 + 1e-15 * rng.standard_normal(size) > 1) >= 0.4,
    ],
    ids=["underflow", "absorption"],
)
def test_an_event_that_floats_cannot_resolve_does_not_fail(function):
    assert check(claim("unresolvable")(function), effort="quick").verdict in (Verdict.PASS, Verdict.INCONCLUSIVE)
