import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from lemmacheck.expressions.terms import OPERATIONS
from lemmacheck.intervals.arithmetic import Interval, propagate_intervals

NUMBERS = st.integers(-3, 3).map(float) | st.floats(-50, 50).filter(lambda x: abs(x) > 1e-9)


@st.composite
def draw_enclosed_number(draw):
    """Return a number, and an enclosing interval that may be a point or unbounded."""
    low, number, high = map(np.float64, sorted(draw(NUMBERS) for _ in range(3)))
    enclosures = [(low, high), (number, number), (number, high), (low, number), (-np.inf, high), (low, np.inf)]
    return number, Interval(*draw(st.sampled_from(enclosures)))


@pytest.mark.parametrize("name", sorted(OPERATIONS))
@given(st.tuples(draw_enclosed_number(), draw_enclosed_number()))
def test_the_result_contains_the_function_of_any_numbers_in_the_operands(name, operands):
    function = getattr(np, name)
    numbers, intervals = zip(*operands[: function.nin], strict=True)
    if name == "power":  # a negative base has a power only for an exponent known to be an integer
        assume(numbers[0] >= 0 or intervals[1].low == intervals[1].high)
    with np.errstate(all="ignore"):
        exact, (low, high) = function(*numbers), propagate_intervals(name, *intervals)
    if np.isfinite(exact):
        assert low - 1e-12 * abs(exact) <= exact <= high + 1e-12 * abs(exact)


@pytest.mark.parametrize(
    ("name", "operands", "expected"),
    [
        ("multiply", [(0, 0), (-np.inf, np.inf)], (0, 0)),
        ("multiply", [(-1, 2), (-3, 1)], (-6, 3)),
        ("divide", [(1, 2), (0, 4)], (0.25, np.inf)),
        ("divide", [(1, 2), (-1, 1)], (-np.inf, np.inf)),
        ("absolute", [(-3, 2)], (0, 3)),
        ("power", [(-3, 2), (2, 2)], (0, 9)),
        ("power", [(0, 2), (-1, -1)], (0.5, np.inf)),
        ("power", [(-1, 4), (0.5, 0.5)], (0, 2)),
        ("sqrt", [(-1, 4)], (0, 2)),
    ],
)
def test_the_result_is_the_tightest_enclosure(name, operands, expected):
    with np.errstate(all="ignore"):
        assert propagate_intervals(name, *(Interval(*np.array(bounds, float)) for bounds in operands)) == expected
