import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lemmacheck.domains import choice, integers, matrices, psd, reals, simplex, sphere, symmetric, vectors
from lemmacheck.domains.point import Point
from lemmacheck.domains.space import Space
from lemmacheck.errors import ClaimError
from lemmacheck.search.initial_design import enumerate_points

FEW_EXAMPLES = settings(derandomize=True, max_examples=40, deadline=None)
BOUNDS = st.none() | st.floats(-1e9, 1e9)
COORDINATES = st.sampled_from([0.0, 1.0, -1.0]) | st.floats(-1, 1)


@pytest.fixture(autouse=True, scope="module")
def _ignore_floating_point_warnings():
    with np.errstate(all="ignore"):
        yield


def make_space(**domains):
    return Space(domains, {}, exclusive_gap=1e-12)


def draw_values(data, space):
    sizes = Point({}).with_coordinates({name: abs(data.draw(COORDINATES)) for name in space.size_names})
    layout = space.create_layout(sizes)
    row = np.array(data.draw(st.lists(COORDINATES, min_size=layout.width, max_size=layout.width)))
    return space.decode_point(layout.unpack(np.where(layout.lower_bounds < 0, row, np.abs(row))))


@FEW_EXAMPLES
@given(BOUNDS, st.none() | st.floats(1e-3, 1e9), st.booleans(), st.booleans(), st.data())
def test_reals_respect_their_bounds(low, width, exclude_min, exclude_max, data):
    high = None if width is None else (low or 0.0) + width
    x = draw_values(data, make_space(x=reals(low, high, exclude_min, exclude_max)))["x"]
    assert type(x) is float and math.isfinite(x)
    assert low is None or (x > low if exclude_min else x >= low)
    assert high is None or (x < high if exclude_max else x <= high)


@FEW_EXAMPLES
@given(st.floats(-1e9, 1e9), st.floats(0, 1e9))
def test_inclusive_bounds_are_decoded_exactly(low, width):
    space = make_space(x=reals(low, low + width))
    layout = space.create_layout(Point({}))
    assert {row["x"] for row in layout.decode(np.array([layout.lower_bounds, [1.0]]))} == {low, low + width}


@FEW_EXAMPLES
@given(st.integers(-(10**6), 10**6) | st.integers(-30, 5), st.integers(0, 40))
def test_the_enumeration_contains_each_integer_once(low, width):
    space = make_space(n=integers(low, low + width))
    rows = space.create_layout(Point({})).decode(enumerate_points(space, {}, 100))
    assert sorted(row["n"] for row in rows) == list(range(low, low + width + 1))


def test_the_enumeration_respects_dependent_bounds():
    space = make_space(n=integers(1, 3), k=integers(2, lambda n: n), kind=choice("a", "b"))
    rows = space.create_layout(Point({})).decode(enumerate_points(space, {}, 100))
    expected = {(n, k, kind) for n, k in [(2, 2), (3, 2), (3, 3)] for kind in "ab"}
    assert len(rows) == 6 and {(row["n"], row["k"], row["kind"]) for row in rows} == expected


@FEW_EXAMPLES
@given(st.data())
def test_arrays_satisfy_their_constraints(data):
    space = make_space(
        n=integers(1, 4),
        top=reals(0.5, None),
        x=vectors("n", 0, lambda top: 1 / top, exclude_min=True),
        M=matrices(2, "n"),
        S=symmetric("n"),
        A=psd("n"),
        p=simplex("n", exclude_min=True),
        u=sphere(lambda n: n + 1),
    )
    values = draw_values(data, space)
    n, top, x, M, S, A, p, u = values.values()
    assert [array.shape for array in (x, M, S, A, p, u)] == [(n,), (2, n), (n, n), (n, n), (n,), (n + 1,)]
    assert (x > 0).all() and (x <= 1 / top).all() and np.isfinite(M).all()
    assert (S == S.T).all() and (A == A.T).all() and np.linalg.eigvalsh(A)[0] >= -1e-14 * A.trace() - 1e-300
    assert p.min() > 0 and p.sum() == pytest.approx(1) and u @ u == pytest.approx(1)


def test_a_domain_that_another_parameter_leaves_empty_gives_no_point():
    space = make_space(a=reals(0, 1), b=reals(0.5, lambda a: a))
    assert space.decode_point(Point({}).with_coordinates({"a": 0.25})) is None
    assert space.decode_point(Point({}).with_coordinates({"a": 0.75, "b": 1})) == {"a": 0.75, "b": 0.75}


@pytest.mark.parametrize(
    ("domains", "message"),
    [
        ({"x": reals(2, 1)}, "is empty"),
        ({"x": choice()}, "at least one value"),
        ({"size": integers(1, 3), "x": vectors("sise")}, "did you mean 'size'"),
        ({"a": reals(0, lambda b: b), "b": reals(0, lambda a: a)}, "depend on each other"),
        ({"x": reals(0, math.nan)}, "must be a number"),
        ({"x": vectors(2.5)}, "non-negative integers"),
        ({"x": matrices(2000, 2000)}, "1,000,000 entries"),
    ],
)
def test_an_invalid_domain_raises_a_descriptive_error(domains, message):
    with pytest.raises(ClaimError, match=message):
        make_space(**domains).decode_point(Point({}))
