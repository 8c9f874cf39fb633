import pickle
from fractions import Fraction

import msgspec
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lemmacheck import always, check, claim
from lemmacheck.domains import integers, psd, reals, vectors
from lemmacheck.domains.point import Point
from lemmacheck.domains.serialization import deserialize_point, format_value, serialize_point, serialize_values
from lemmacheck.domains.space import Space
from lemmacheck.search.initial_design import enumerate_points
from lemmacheck.search.statistics import SearchStatistics

FEW_EXAMPLES = settings(derandomize=True, max_examples=40, deadline=None)
LARGE_INTEGERS = st.builds(
    lambda sign, exponent, offset: sign * 10**exponent + offset,
    st.sampled_from([-1, 1]),
    st.sampled_from([13, 15, 16, 20, 308, 309, 1000]),
    st.integers(-50, 50),
)


@pytest.fixture(autouse=True, scope="module")
def _ignore_floating_point_warnings():
    with np.errstate(all="ignore"):
        yield


def make_space(**domains):
    return Space(domains, {}, exclusive_gap=1e-12)


def decode_column(space, coordinates):
    return [row["n"] for row in space.create_layout(Point({})).decode(np.reshape(coordinates, (-1, 1)))]


@FEW_EXAMPLES
@given(LARGE_INTEGERS, st.integers(0, 40))
def test_a_narrow_range_of_large_integers_decodes_to_each_member(low, width):
    space = make_space(n=integers(low, low + width))
    assert sorted(decode_column(space, enumerate_points(space, {}, 100))) == list(range(low, low + width + 1))
    members = [space.contains({"n": n}) for n in (low - 1, low, low + width, low + width + 1)]
    assert members == [False, True, True, False]


@pytest.mark.parametrize("high", [2**64 - 1, 10**30 + 1, 10**400 + 1], ids=format_value)
def test_a_wide_range_reaches_both_bounds_and_every_residue(high):
    numbers = decode_column(make_space(n=integers(3, high)), np.linspace(0, 1, 4000))
    assert (numbers[0], numbers[-1]) == (3, high) and numbers == sorted(numbers)
    assert {n % 4 for n in numbers if n > 2**60} == {0, 1, 2, 3}


def test_dependent_domains_follow_an_exact_pin():
    space = make_space(n=integers(1, None), k=integers(lambda n: n - 3, "n"), x=reals(lambda n: 1 / n, 1))
    values = space.decode_point(Point({}, {"n": 10**1000}).with_coordinates({"k": 0.3, "x": 0}))
    assert values == {"n": 10**1000, "k": 10**1000 - 2, "x": Fraction(1, 10**1000)}


def test_membership_is_exact():
    tiny = Fraction(1, 10**1000)
    assert reals(0, 1, True, True).contains(1 - tiny, {}) and not reals(0, 1).contains(1 + tiny, {})
    assert vectors(2, 0, None, exclude_min=True).contains(np.array([tiny, 10**1000], object), {})
    assert not psd(2).contains(np.array([[1, 2], [2, 1]], object) * 10**1000, {})


def test_exact_pins_survive_json_and_pickle():
    entries = np.array([[Fraction(1, 3), 10**5000], [0.5, 2]], object)
    point = Point({}, {"n": 10**5000 + 1, "m": 2**53 + 1, "x": Fraction(1, 10**5000), "A": entries})
    restored = deserialize_point(msgspec.json.decode(msgspec.json.encode(serialize_point(point))))
    assert restored.key == point.key == pickle.loads(pickle.dumps(point)).key
    assert [type(value) for value in restored.pins.values()] == [int, int, Fraction, np.ndarray]
    assert msgspec.json.decode(msgspec.json.encode(serialize_values(point.pins))) == {
        "n": "1e+5000 + 1",
        "m": 2**53 + 1,
        "x": "1e-5000",
        "A": [[1 / 3, "1e+5000"], [0.5, 2]],
    }


@pytest.mark.parametrize(
    ("value", "expected"),
    [(2**64, "18446744073709551616"), (1 - Fraction(1, 10**1000), "1 - 1e-1000"), (Fraction(-2, 3), "-2/3")],
)
def test_exact_numbers_have_a_short_text(value, expected):
    assert format_value(value) == expected


def test_ranges_hold_exact_numbers():
    statistics = SearchStatistics()
    statistics.record_values({"x": 0.5})
    statistics.record_values({"x": Fraction(1, 10**1000), "v": np.array([1, 10**400], object)})
    assert statistics.ranges == {"x": (Fraction(1, 10**1000), 0.5), "v": (1, 10**400)}


@pytest.mark.parametrize("low", [10**20, 10**400], ids=format_value)
def test_the_witness_among_large_integers_is_exact(low):
    @claim("offset", n=integers(low, low + 200))
    def check_offset(n):
        return always(abs(n - low - 137)) >= 1

    result = check(check_offset, effort="quick")
    assert (result.verdict, result.witness) == ("fail", {"n": low + 137})
