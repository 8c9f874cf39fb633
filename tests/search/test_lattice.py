import itertools

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from lemmacheck.domains import choice, integers, reals, vectors
from lemmacheck.domains.point import Point
from lemmacheck.domains.space import Space
from lemmacheck.search.lattice import Lattice, list_lattice_names

BOUNDS = st.tuples(st.integers(-9, 9), st.integers(0, 9)).map(lambda pair: (pair[0], sum(pair)))


def make_space(**domains):
    return Space(domains, {}, exclusive_gap=1e-12)


@settings(max_examples=40)
@given(BOUNDS, BOUNDS, st.integers(-5, 5))
def test_each_point_occurs_once_and_decodes_to_itself(first_bounds, second_bounds, low):
    space = make_space(
        a=integers(*first_bounds), b=integers(*second_bounds), k=integers(low, lambda a: a), kind=choice("x", "y", "z")
    )
    with np.errstate(all="ignore"):
        lattice = Lattice(space, Point({}))
        rows = list(filter(None, lattice.iter_rows()))
        decoded = lattice.decode_rows(rows)
        assert [space.decode_point(lattice.create_point(row)) for row in rows[-5:]] == decoded[-5:]
    expected = [
        (a, b, k, kind)
        for a in range(first_bounds[0], first_bounds[1] + 1)
        for b in range(second_bounds[0], second_bounds[1] + 1)
        for k in range(low, a + 1)
        for kind in "xyz"
    ]
    assert sorted((row["a"], row["b"], row["k"], row["kind"]) for row in decoded) == expected
    assert lattice.is_complete


def test_an_unbounded_lattice_starts_with_its_simplest_points():
    lattice = Lattice(make_space(a=integers(None, None), b=integers(5, None)), Point({}))
    rows = set(itertools.islice(lattice.iter_rows(), 1000))
    assert len(rows) == 1000 and rows >= set(itertools.product(range(-15, 16), range(5, 21)))
    assert not lattice.is_complete


def test_an_integer_that_another_domain_needs_is_held():
    with np.errstate(all="ignore"):
        space = make_space(
            d=integers(1, 4), v=vectors("d"), m=integers(1, 9), x=reals(0, lambda m: m), n=integers(1, lambda m: m)
        )
    assert list_lattice_names(space) == ["n"]
