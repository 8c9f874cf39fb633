"""Points are identified by their coordinates, however their values print."""

import numpy as np
import pytest

from lemmacheck import E, P, always, check, claim
from lemmacheck.domains import Domain, choice, constant, integers, reals, vectors
from lemmacheck.domains.point import Point
from lemmacheck.domains.space import Space
from lemmacheck.engine.audit import replay_point
from lemmacheck.engine.successive_halving import select_candidates
from lemmacheck.evaluation.evaluator import ClaimEvaluator
from lemmacheck.evaluation.profile import ClaimKind, ClaimProfile
from lemmacheck.plan import run_plan
from lemmacheck.settings import Settings


class Factor:
    def __init__(self, value):
        self.value = value

    def __repr__(self):
        return "factor"

    def __call__(self, x):
        return self.value * x


class Factors(Domain):
    def decode(self, coordinates, columns):
        return [Factor(1 + 4 * t) for t in coordinates]

    def contains(self, value, values):
        return 1 <= value.value <= 5

    def __str__(self):
        return "factors from 1 to 5"


FUNCTION_DOMAINS = {
    "lambdas": choice(lambda x: x, lambda x: 5 * x, lambda x: 2 * x),
    "equal reprs": choice(Factor(1), Factor(5), Factor(2)),
    "custom domain": Factors(),
}


def compute_keys(domain, *coordinates):
    space = Space({"x": domain}, {}, 1e-12)
    return [space.compute_key(Point({}).with_coordinates({"x": t})) for t in coordinates]


@pytest.mark.parametrize("domain", FUNCTION_DOMAINS.values(), ids=FUNCTION_DOMAINS)
def test_the_constant_covers_functions_that_print_alike(domain):
    @claim("scaled", f=domain, C=constant())
    def check_scaled(f, C):
        return always(f(1.0)) <= C

    assert check(check_scaled, effort="quick").constants["C"].estimate == pytest.approx(5, rel=1e-5)


def test_successive_halving_keeps_options_that_print_alike():
    @claim("scaled", f=FUNCTION_DOMAINS["equal reprs"])
    def check_scaled(rng, size, f):
        return P(rng.random(size) < f(0.1)) <= 0.6

    evaluator = ClaimEvaluator(check_scaled, ClaimProfile(Settings("quick"), "scaled", ClaimKind.SAMPLED))
    points = [Point({}).with_coordinates({"f": t}) for t in (0.1, 0.5, 0.9)]
    with np.errstate(all="ignore"):
        (best,) = select_candidates(evaluator, points, 1)
    assert evaluator.space.decode_point(best)["f"].value == 5


@pytest.mark.parametrize("domain", [integers(1, 3), choice("a", "b", "c")], ids=str)
def test_coordinates_in_one_discrete_cell_are_one_point(domain):
    first, same_cell, other_cell = compute_keys(domain, 0.1, 0.2, 0.5)
    assert first == same_cell != other_cell


def test_arrays_differ_where_their_repr_does_not():
    first = np.full(2000, 0.5)
    second = first.copy()
    second[1000] = 0.25
    assert repr(first) == repr(second)
    assert len(set(compute_keys(vectors(2000, 0, 1), first, second, first + 1e-13, first.copy()))) == 3


def test_a_pinned_number_is_the_point_with_that_value():
    space = Space({"x": reals(0, 2)}, {}, 1e-12)
    assert space.compute_key(Point({}, {"x": 1.0})) == space.compute_key(Point({}).with_coordinates({"x": 0.5}))


def test_a_design_point_replays_under_an_implied_cost():
    # Design points are verified as one task each, and a replay task by task. Both must estimate the same cost.
    @claim("two-sizes", m=integers(1, None), n=integers(1, None))
    def check_two_sizes(rng, size, m, n):
        return E(rng.random((size, m, n)).mean(axis=(1, 2)) * (1 + (m * n >= 10_000)), within=(0, 2)) <= 0.9

    result = check(check_two_sizes, effort="quick")
    assert "point" in result.simplest.replay.stream
    assert (
        run_plan(replay_point(check_two_sizes, Settings("quick"), result.simplest), check_two_sizes) == result.simplest
    )
