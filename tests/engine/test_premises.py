import numpy as np
import pytest

from lemmacheck import always, assume, check, claim
from lemmacheck.domains import integers, reals, vectors
from lemmacheck.domains.point import Point
from lemmacheck.engine.premises.model import project_points


def test_the_projection_onto_a_plane_is_the_orthogonal_one(make_evaluator):
    normal, start = np.array([1.0, 2.0, -0.5]), np.array([0.3, 0.4, 0.6])

    @claim("plane", x=vectors(3, -1, 1))
    def check_plane(x):
        assume(np.isclose(x @ normal, 0.1))
        return always(x.sum()) <= 3

    evaluator = make_evaluator(check_plane)
    (point,) = project_points(evaluator, [Point({"x": start})], np.random.default_rng(0))
    x = evaluator.space.decode_point(point)["x"]
    np.testing.assert_allclose(x, start - normal * (start @ normal - 0.1) / (normal @ normal), atol=1e-7)
    assert abs(x @ normal - 0.1) < 1e-15


@pytest.mark.parametrize("high", [10**9, 10**15, None])
def test_the_projection_solves_a_congruence(make_evaluator, high):
    @claim("congruence", n=integers(1, high))
    def check_congruence(n):
        assume(n % 100_003 == 77_777)
        return always(n) >= 1

    evaluator = make_evaluator(check_congruence)
    (point,) = project_points(evaluator, [Point({}).with_coordinates({"n": 0.8})], np.random.default_rng(0))
    assert evaluator.space.decode_point(point)["n"] % 100_003 == 77_777


def test_the_ratio_is_the_constrained_maximum():
    @claim("ellipse", x=reals(-1, 1), y=reals(-1, 1))
    def check_ellipse(x, y):
        assume(np.isclose(4 * x * x + 9 * y * y, 1))
        return always(x + y) <= 1

    assert check(check_ellipse, effort="quick").ratio.estimate == pytest.approx(np.sqrt(1 / 4 + 1 / 9), rel=1e-6)


def test_a_contradictory_premise_is_vacuous():
    @claim("contradiction", x=reals(0, 1), y=reals(0, 1))
    def check_contradiction(x, y):
        assume(np.isclose(x + y, 2.001))
        return always(x) <= 0

    assert check(check_contradiction, effort="quick").verdict == "vacuous"
