import math

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from lemmacheck.intervals.bisection import bisect_boundary


@given(st.floats(0.01, 0.99), st.integers(0, 40))
def test_each_step_halves_the_bracket(boundary, step_count):
    low, high = bisect_boundary(lambda x: x <= boundary, 0.0, 1.0, step_count=step_count)
    assert low <= boundary < high == low + 2.0**-step_count


def test_arrays_are_independent_problems():
    squares = np.array([2.0, 3.0, 50.0])
    low, high = bisect_boundary(lambda x: x * x <= squares, np.zeros(3), np.full(3, 10.0))
    np.testing.assert_allclose([low, high], [np.sqrt(squares)] * 2, rtol=1e-15)


def test_a_geometric_bracket_stops_at_its_ratio():
    positions = []

    def is_below(x):
        positions.append(x)
        return x <= 1e-70

    low, high = bisect_boundary(is_below, 1e-100, 1e100, is_converged=lambda a, b: b <= 1.01 * a, is_geometric=True)
    assert low <= 1e-70 < high <= 1.01 * low
    assert len(positions) == math.ceil(math.log2(math.log(1e200) / math.log(1.01)))
