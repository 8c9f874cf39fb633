import math

import msgspec
import numpy as np
import pytest

from lemmacheck import always, check, claim
from lemmacheck.domains import integers, reals
from lemmacheck.engine.audit import replay_point
from lemmacheck.engine.coverage.extrapolation import RatioEstimate, extrapolate_limit
from lemmacheck.plan import run_plan
from lemmacheck.result import PointResult
from lemmacheck.settings import Settings


@pytest.mark.parametrize(
    ("function", "expected"),
    [
        (lambda k: 1 - 0.6**k, 1),
        (lambda k: 0.9 - 1 / k, 0.9),
        (lambda k: 1 - k**-2, 1),
        (lambda k: 1 - k**-0.5, 1),
        (lambda k: k / 100, math.inf),
        (lambda k: k * k / 1000, math.inf),
    ],
)
def test_the_limit_of_an_exact_sequence(function, expected):
    assert extrapolate_limit([RatioEstimate(function(k)) for k in range(4, 8)]) == pytest.approx(expected, abs=0.01)


def test_noise_around_a_constant_is_rarely_a_rise():
    rows = 1 + 0.02 * np.random.default_rng(0).standard_normal((1000, 4))
    limits = [extrapolate_limit([RatioEstimate(value, 0.02) for value in row]) for row in rows]
    assert sum(limit is not None for limit in limits) < 40


def test_a_witness_beyond_floats_is_replayed_from_json():
    @claim("far", x=reals(0, 1, exclude_min=True))
    def check_far(x):
        return always(np.log(1 / x)) <= 2000

    result = check(check_far, effort="quick")
    assert (result.verdict, result.guarantee, result.witness) == ("fail", "certified", {"x": "1e-1024"})
    stored = msgspec.json.decode(msgspec.json.encode(result.worst), type=PointResult)
    replayed = run_plan(replay_point(check_far, Settings("quick"), stored), check_far)
    assert replayed.status == "violated" and replayed.left.estimate == pytest.approx(1024 * math.log(10))


def test_a_gap_names_the_parameter_and_lies_at_the_end_of_the_explored_range():
    @claim("harmonic", n=integers(1, None))
    def check_harmonic(n):
        return always(np.sum(1 / np.arange(1, n + 1))) <= 25

    result = check(check_harmonic, effort="quick")
    assert result.verdict == "inconclusive" and f"rising at n = {result.explored['n'].split()[-1]}," in result.reason
