"""Equalities of Section B, and its erratum by a second method."""

import numpy as np
import pytest

import nlds
from checks import quasi_newton
from checks._empirical import sample_paths
from checks._systems import diagonal, non_normal


@pytest.mark.parametrize("claim", [quasi_newton.check_curvature_upper_bound, quasi_newton.check_curvature_lower_bound])
def test_equation_9_is_an_equality_for_the_identity_link(claim):
    relation = claim(np.random.default_rng(0), 5, 3, 0.5, non_normal, nlds.identity(), nlds.gaussian(), 20, np.ones(3))
    np.testing.assert_allclose(relation.left.value, relation.right.value)


def test_equation_10_fails_in_the_scalar_linear_case_in_closed_form():
    # From 0, a step with gamma = 1/4 goes half way to least squares. The printed line is then off by half that step.
    point = (1, 0.5, diagonal, nlds.identity(), nlds.gaussian(), 20, 0.25, 0)
    X = sample_paths(nlds.System(0.5, nlds.identity(), nlds.gaussian()), np.random.default_rng(0), 5, 20).X[:, :, 0]
    step = np.sum(X[:, 1:] * X[:, :-1], axis=1) / np.sum(X[:, :-1] ** 2, axis=1) / 2
    for claim, excess in [
        (quasi_newton.check_error_recursion, step / 2),
        (quasi_newton.check_error_recursion_repaired, 0),
    ]:
        relation = claim(np.random.default_rng(0), 5, *point)
        np.testing.assert_allclose((relation.left.value - relation.right.value).ravel(), excess, atol=1e-12)


def test_equation_12_holds_on_stationary_paths():
    system = nlds.System(non_normal(2, 0.7), nlds.identity(), nlds.gaussian(2))
    paths = sample_paths(system, np.random.default_rng(0), 50_000, 10, stationary=True)
    whitened = paths.compute_whitened_noise(system.gram(np.random.default_rng(0)).matrix)
    assert whitened.mean(axis=0) == pytest.approx([2 * 4 / 10] * 2, rel=0.04)


def test_theorem_2_needs_the_constant_1_for_white_noise():
    point = {"d": 1, "rho": 0.0, "matrix": diagonal, "link": nlds.identity(), "noise": nlds.gaussian(), "c_rho": 1.0}
    relation = quasi_newton.check_heavy_tailed_rate(
        np.random.default_rng(0), 4000, **point, T=200, c_0=0.5, delta=0.25, C=1
    )
    assert relation.left.samples.mean() == pytest.approx(relation.right.low, rel=0.1)
