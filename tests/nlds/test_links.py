import numpy as np
import pytest
from flint import arb
from hypothesis import given, settings
from hypothesis import strategies as st

import nlds

LINKS = [nlds.identity(), nlds.relu(), nlds.leaky_relu(0.25), nlds.smooth(0.25), nlds.smooth(0)]
POINTS = st.floats(-50, 50)


def test_links_match_their_formulas():
    x = np.array([-2.0, 0.0, 3.0])
    assert nlds.identity()(x).tolist() == [-2, 0, 3]
    assert nlds.relu()(x).tolist() == [0, 0, 3]
    assert nlds.leaky_relu(0.25)(x).tolist() == [-0.5, 0, 3]
    assert nlds.smooth(0.25)(3) == pytest.approx(0.75 + 0.75 * 0.9950547536867305)


@settings(derandomize=True, deadline=None, database=None)
@given(st.sampled_from(LINKS), POINTS, POINTS)
def test_secant_is_the_difference_quotient(link, x, y):
    quotient = link.secant(x, y)
    assert link.zeta <= quotient <= 1
    assert quotient * (x - y) == pytest.approx(link(x) - link(y), abs=1e-12)


def test_secant_is_stable_for_close_points():
    x, link = 0.7, nlds.smooth(0.25)
    derivative = float(0.25 + 0.75 / arb(x).cosh() ** 2)
    assert link.secant(x, [x, np.nextafter(x, 1)]) == pytest.approx([derivative] * 2, rel=1e-14)
    assert nlds.leaky_relu(0.25).secant([-1, 1, 1e-300], [-1, 1, -1e-300]).tolist() == [0.25, 1, 0.625]


def test_curvature_is_the_largest_second_difference():
    link, h = nlds.smooth(0.25), 1e-3
    assert link.curvature == pytest.approx(np.abs(np.diff(link(np.arange(-3, 3, h)), 2)).max() / h**2, rel=1e-5)
    assert [link.curvature for link in LINKS[:3]] == [0, np.inf, np.inf]


def test_links_compare_by_value():
    assert len({nlds.relu(), nlds.leaky_relu(0), nlds.smooth(1), nlds.identity()}) == 2
    assert repr(nlds.leaky_relu(0.5)) == "leaky_relu(0.5)"


@pytest.mark.parametrize("slope", [-0.1, 1.5, np.nan, "0.5", None])
def test_a_slope_outside_the_unit_interval_raises(slope):
    with pytest.raises(ValueError, match=r"slope must be a number in \[0, 1\]"):
        nlds.leaky_relu(slope)
