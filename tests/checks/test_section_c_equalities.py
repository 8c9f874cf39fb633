"""The instances at which the bounds of Section C are attained, so that none can be lowered."""

import numpy as np
import pytest

import nlds
from checks import _replay_config, _systems, contraction, coupling, decomposition, stability, variance

LINEAR = {"d": 1, "link": nlds.identity()}
ONE_STEP = LINEAR | {"states": 2, "B": 1, "path": np.ones((2, 1)), "truth": np.zeros(1)}


def assert_equality(relation, tolerance=1e-9):
    assert np.any(relation.right.value)
    np.testing.assert_allclose(relation.left.value, relation.right.value, rtol=tolerance)


def test_lemma_3_in_the_scalar_linear_system():
    system = LINEAR | {"rho": 0.7, "matrix": _systems.diagonal, "noise": nlds.gaussian(), "c_rho": 1.0}
    assert_equality(coupling.check_coupling_distance(np.random.default_rng(0), 32, N=2, B=3, u=1, **system))


def test_lemma_21_after_one_step():
    assert_equality(coupling.check_iterate_norm(1, 2, 1, np.ones((2, 1)), nlds.identity(), 0.5))


def test_lemma_5_where_bias_and_variance_agree():
    assert_equality(decomposition.check_bias_variance_bound(**ONE_STEP, start=np.ones(1), step=0.25))


def test_lemma_6_where_every_covariate_has_the_largest_norm():
    angles = np.arange(7.0)
    circle = {"d": 2, "states": 7, "B": 2, "path": np.c_[np.cos(angles), np.sin(angles)], "link": nlds.identity()}
    assert_equality(decomposition.check_telescoping_sum(1, **circle, truth=np.zeros(2), start=np.ones(2), step=0.3))


@pytest.mark.parametrize(
    ("claim", "shares"), [(contraction.check_max_contraction, 1), (contraction.check_min_contraction, 0)]
)
def test_lemma_16_as_the_step_vanishes(claim, shares):
    X = np.array([[1.0, 0.5], [0.3, 1.0]])
    assert_equality(claim(1e-6, d=2, B=2, X=X, zeta=0.5, shares=np.full(2, shares)), 1e-4)


def test_41_where_one_factor_differs():
    identity = [1.0, 0, 0, 1]
    first, second = np.array([identity, [0.5, 0.1, 0, 0.2]]), np.array([identity, [0.1, 0.3, 0.2, 0]])
    assert_equality(stability.check_product_difference(first, second))


def test_44_at_the_point_of_greatest_curvature():
    truth = np.array([np.arctanh(3**-0.5)])
    assert_equality(stability.check_slope_difference(0.5, truth + 1e-4, truth - 1e-4, truth, np.ones(1)), 1e-6)


def test_claim_1_over_a_long_run_of_rademacher_noise():
    system = LINEAR | {"rho": 0.0, "matrix": _systems.diagonal, "noise": nlds.rademacher(3)}
    parameters = {"tuning": _replay_config.snug, "N": 200, "stretch": 2, "step": 1.0}
    relation = variance.check_diagonal_terms(np.random.default_rng(0), 32, **system, **parameters)
    np.testing.assert_allclose(relation.left.samples, relation.right.value)


def test_the_closed_form_for_the_distance_of_outer_products():
    x, y = np.random.default_rng(0).standard_normal((2, 4))
    assert coupling.compute_outer_distance(x, y) == pytest.approx(np.linalg.norm(np.outer(x, x) - np.outer(y, y), 2))


@pytest.mark.parametrize("distance_to_1", [1e-4, 1e-12])
def test_the_repaired_38_stays_tight_as_rho_approaches_1(distance_to_1):
    """One resampled covariate of size sqrt(R) moves an iterate by gamma R |a*|, the term that Remark 3 suppresses."""
    system = {"d": 2, "rho": 1 - distance_to_1, "matrix": _systems.rotation, "link": nlds.identity(), "sigma": 1.0}
    data = dict.fromkeys(("starts", "first", "second"), np.zeros((2, 2))) | {"fresh": np.array([0, 1.0])}
    run = {"B": 2, "j": 1, "step": 1e-3, "kick": distance_to_1**-0.5, "covered": True}
    relation = stability.check_iterate_shift(C=1.0, **system, **data, **run)
    assert 0.005 < (relation.left.value / relation.right.value).max() < 1
