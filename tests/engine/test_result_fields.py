import numpy as np
import pytest
from scipy import special, stats

from lemmacheck import E, P, always, check, claim
from lemmacheck.domains import reals


@pytest.mark.parametrize(
    ("function", "expected"),
    [
        (lambda rng, size, delta: P(rng.exponential(1, size) <= 3 * np.log(1 / delta)) >= 1 - delta, 3),
        (lambda rng, size, delta: P(rng.exponential(1, size) > 2 * np.log(1 / delta)) <= delta, 2),
        (lambda rng, size, delta: P(rng.standard_normal(size) <= 1.5 * stats.norm.ppf(delta)) <= delta, 1.5),
    ],
)
def test_the_slack_is_the_threshold_over_the_quantile(function, expected):
    result = check(claim("tail", delta=reals(0.01, 0.1))(function), effort="quick")
    assert result.verdict == "pass" and result.slack == pytest.approx(expected, rel=0.1)
    assert "tightened by a factor" in str(result)


def test_a_claim_without_a_threshold_has_no_slack():
    assert check(claim("mean")(lambda rng, size: E(rng.random(size)) <= 1), effort="quick").slack is None


@pytest.mark.parametrize("seed", range(3))
def test_a_pass_has_no_ratio_above_one(seed):
    result = check(
        claim("coin", p=reals(0.3, 0.6))(lambda rng, size, p: P(rng.random(size) < p) == p), effort="quick", seed=seed
    )
    assert result.verdict == "pass"
    assert max(point.ratio.estimate for point in (result, result.worst, *result.points)) <= 1 < result.ratio.high


def test_a_pass_does_not_rest_on_a_small_part_of_the_domain():
    # The exact backend does not cover kelvin, and floats overflow from x = 710.
    statement = claim("overflow", x=reals(1, 1e4))(
        lambda x: always(np.exp(x) / np.exp(x)) <= 2 + special.kelvin(0)[0].real
    )
    result = check(statement, effort="quick")
    assert result.verdict == "inconclusive" and "beyond reach (x: " in result.reason
    assert float(result.explored["x"].split(" to ")[-1]) < 710
