import math

import numpy as np
import pytest

from lemmacheck import always, check, claim
from lemmacheck.domains import integers, psd, reals, simplex, sphere


def get_claim_id(tested_claim):
    return tested_claim.id


@pytest.mark.parametrize(
    "tested_claim",
    [
        claim("sinc", x=reals(-1, 1))(lambda x: always(np.sin(x) / x) <= 1),
        claim("reciprocal", t=reals(0, None))(lambda t: always(np.exp(-t)) <= 1 / t),
        claim("logarithm", x=reals(0, 1))(lambda x: always(math.log(x)) <= x - 1),
        claim("diagonal", x=reals(1, 2), y=reals(1, lambda x: x))(lambda x, y: always(np.log(x / y) / (x - y)) <= 1),
        claim("young", p=reals(1, 9), b=reals(0, None))(
            lambda p, b: always(b) <= 1 / p + b ** (p / (p - 1)) * (1 - 1 / p)
        ),
        claim("entropy", p=simplex(4))(lambda p: always(-p @ np.log(p)) <= np.log(4)),
        claim("inverse", A=psd(2))(lambda A: always(np.trace(np.linalg.inv(A)) * np.trace(A)) >= 4),
        claim("direction", u=sphere(2))(lambda u: always(u[0] * np.log(abs(u[0]))) <= 0.37),
    ],
    ids=get_claim_id,
)
def test_a_null_set_is_counted_and_shown(tested_claim):
    result = check(tested_claim, effort="quick")
    assert result.verdict == "pass", result
    assert result.counts["undefined"] > 0 and result.undefined_example.keys() == tested_claim.domains.keys()
    assert "undefined at" in str(result)


@pytest.mark.parametrize(
    "tested_claim",
    [
        claim("slow", x=reals(0, 1))(lambda x: always(math.log(x)) >= -500),
        claim("slow-at-one", x=reals(0, 1))(lambda x: always(math.log(1 - x)) >= -500),
        claim("infinite", x=reals(0, 1))(lambda x: always(np.log(1 - x)) >= -500),
    ],
    ids=get_claim_id,
)
def test_the_points_around_an_undefined_one_are_checked(tested_claim):
    assert check(tested_claim, effort="quick").verdict == "fail"


def compute_root(x):
    return np.sqrt(x - 0.3)


def test_a_region_is_an_error_at_the_line_of_the_nan():
    result = check(claim("region", x=reals(0, 1))(lambda x: always(compute_root(x) + 1) >= 0), effort="quick")
    assert result.verdict == "error" and result.error.line == compute_root.__code__.co_firstlineno + 1


def test_an_integer_value_is_an_error():
    result = check(claim("integer", n=integers(0, 5), x=reals(1, 2))(lambda n, x: always(x / n) <= 2), effort="quick")
    assert result.verdict == "error" and "n = 0" in result.error.message
