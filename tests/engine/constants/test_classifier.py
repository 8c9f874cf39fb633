"""The classifier on curves whose limits are known in closed form."""

import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.growth import BOUNDED_FAMILIES, UNBOUNDED_FAMILIES, count_trends
from lemmacheck.engine.constants.classifier import classify_curve
from lemmacheck.engine.constants.curve import Curve, StopReason
from lemmacheck.engine.constants.growth_index import Variable, bound_final_index
from lemmacheck.engine.constants.growth_law import describe_growth_rate
from lemmacheck.result import Trend

CURVE_COUNT, SEED = 300, 11
EXACT_POSITION = 1000 * math.log(10)


def create_curve(function, last_position=36.0, radius=1e-11, stop_reason=StopReason.FLOAT_RANGE):
    """Return the curve K = `function`(log n), with intervals of relative `radius`."""
    positions = last_position * 2 ** (-np.arange(8)[::-1] / 2)
    log_scales = np.log(function(positions))
    return Curve(positions, log_scales, log_scales - radius, log_scales + radius, stop_reason)


@pytest.mark.parametrize("is_noisy", [False, True])
@pytest.mark.parametrize(
    ("families", "expected", "wrong"),
    [(BOUNDED_FAMILIES, Trend.SETTLES, Trend.GROWS), (UNBOUNDED_FAMILIES, Trend.GROWS, Trend.SETTLES)],
    ids=["bounded", "unbounded"],
)
def test_no_generated_curve_is_misclassified_and_most_are_decided(families, expected, wrong, is_noisy):
    counts = sum(count_trends(families, is_noisy, CURVE_COUNT, SEED).values(), Counter())
    assert counts[wrong] == 0
    assert counts[expected] > CURVE_COUNT / 2


@settings(max_examples=25)
@given(offset=st.floats(0, 100), index=st.floats(0.05, 3), sign=st.sampled_from([-1, 1]))
def test_the_index_is_the_exponent_whatever_the_offset(offset, index, sign):
    curve = create_curve(lambda x: 2 + offset + sign * x ** (sign * index))
    low, high = bound_final_index(curve, Variable.LOG)
    assert low <= sign * index <= high < low + 0.01


@pytest.mark.parametrize(
    ("stop_reason", "expected"),
    [
        (StopReason.COST, Trend.GROWS),
        (StopReason.NOISE, Trend.UNCLEAR),
        (StopReason.LOST_MAXIMIZER, Trend.UNCLEAR),
        (StopReason.PREMISE, Trend.SETTLES),
    ],
)
def test_the_stop_reason_decides_whether_a_rise_is_growth(stop_reason, expected):
    assert classify_curve(create_curve(np.exp, 9, 0.01, stop_reason)) == expected


@pytest.mark.parametrize(
    ("function", "last_position", "expected"),
    [
        (np.log, 36, Trend.UNCLEAR),
        (np.log, EXACT_POSITION, Trend.GROWS),
        (lambda x: 2 - x**-0.05, EXACT_POSITION, Trend.UNCLEAR),
        (lambda x: np.log(x) / (np.log(x) + 50), EXACT_POSITION, Trend.UNCLEAR),
        (lambda x: -np.expm1(-np.exp(x) / 1e9), 14, Trend.UNCLEAR),
        (lambda x: np.exp(x / 20) / x**4, 36, Trend.UNCLEAR),
        (lambda x: 100 + x, 14, Trend.UNCLEAR),
    ],
)
def test_a_borderline_curve_needs_a_long_range(function, last_position, expected):
    assert classify_curve(create_curve(function, last_position)) == expected


@pytest.mark.parametrize(
    ("function", "last_position", "expected"),
    [
        (lambda x: 5 + np.exp(x), 12, "like n"),
        (lambda x: np.exp(0.3 * x), EXACT_POSITION, "like n^0.3"),
        (lambda x: 3 + x, 36, "like log n"),
        (np.sqrt, 36, "like (log n)^0.5"),
        (np.log, EXACT_POSITION, "like log log n"),
        (lambda x: np.exp(np.exp(x)), 5, "faster than any power of n"),
        (lambda x: 1 / x, 36, None),
    ],
)
def test_the_growth_rate_is_named(function, last_position, expected):
    assert describe_growth_rate(create_curve(function, last_position), "n") == expected
