import math

import numpy as np
import pytest

from lemmacheck import always, check, claim
from lemmacheck.domains import integers
from lemmacheck.domains.point import Point
from lemmacheck.engine.enumeration import schedule_enumeration


def test_a_pass_on_a_finite_domain_counts_each_point_once():
    @claim("triangle", n=integers(1, 150), k=integers(1, lambda n: n))
    def check_triangle(n, k):
        return always(k * (n - k)) <= n * n

    result = check(check_triangle, effort="quick")
    assert result.reason == "No violation was found at 11,325 points, which cover the whole domain."
    assert result.explored == {"n": "1 to 150", "k": "1 to 150"} and result.ratio.estimate == 0.25


def test_a_domain_beyond_the_budget_is_not_reported_as_covered():
    @claim("large", n=integers(1, 10**6))
    def check_large(n):
        return always(n) <= n * n

    result = check(check_large, effort="quick")
    assert result.verdict == "pass" and "whole domain" not in result.reason and 2**15 < result.evaluations < 2**16


def test_the_enumeration_stops_soon_after_a_violation_and_reports_the_first():
    @claim("wieferich", n=integers(2, 10**6))
    def check_wieferich(n):
        return always(int(pow(2, n - 1, n * n) == 1)) <= 0

    result = check(check_wieferich)
    assert result.simplest.parameters == {"n": 1093} and result.evaluations < 20_000


@pytest.mark.parametrize(
    ("function", "cost", "max_row_count"),
    [
        (lambda n: sum(k for k in range(n)), None, 2000),
        (lambda n: np.arange(n).sum(), None, 2000),
        (lambda n: math.factorial(n).bit_length(), None, 4000),
        (lambda n: n, lambda n: 1000 * n, 200),
    ],
    ids=["lines", "memory", "large integers", "cost"],
)
def test_a_large_call_shortens_the_schedule(make_evaluator, function, cost, max_row_count):
    @claim("work", n=integers(1, 20_000), cost=cost)
    def check_work(n):
        return always(function(n)) >= 0

    evaluator = make_evaluator(check_work)
    schedule = schedule_enumeration(evaluator, Point({}), 2**15)
    assert not schedule.is_complete and 50 < schedule.row_ranges[-1].stop < max_row_count
    assert schedule_enumeration(evaluator, Point({}), 2**15) == schedule
