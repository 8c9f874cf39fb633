"""The experiments against values computed outside this project, and a premise study by a second method."""

from functools import partial

import numpy as np
import pytest
from scipy import stats

import nlds
from checks import _experiment_setup, experiments, rates

# Mean squared errors over 12 draws of Section 7's setting, from a separate implementation, to two digits.
REFERENCE_DRAWS = 12
METHOD_ERRORS = {"Quasi-Newton": 1.5e-4, "SGD-RER": 1.8e-4, "SGD-ER": 8.8e-4, "forward SGD": 2.3e-2}
GLMTRON_ERROR = 1.6e-4
BUFFER_ERRORS = {10: 7.5e-4, 100: 1.9e-4, 2000: 4.2e-4, 10_000: 1.8e-3}


def test_section_7_and_the_buffer_study_match_the_reference():
    rng, draw_count = np.random.default_rng(7), 32
    buffer_estimators = [partial(_experiment_setup.fit_sgd_rer, buffer=buffer) for buffer in BUFFER_ERRORS]
    estimators = [
        *experiments.make_estimators(rng),
        experiments.make_glmtron_estimator(iterations=250),
        *buffer_estimators,
    ]
    expected = [*(METHOD_ERRORS[name] for name in experiments.METHODS), GLMTRON_ERROR, *BUFFER_ERRORS.values()]
    errors = _experiment_setup.measure_errors(rng, draw_count, nlds.gaussian(), estimators)
    sampling_error = errors.std(axis=1, ddof=1) * np.sqrt(1 / draw_count + 1 / REFERENCE_DRAWS)
    np.testing.assert_array_less(np.abs(errors.mean(axis=1) - expected), 3 * sampling_error)


def test_glmtron_often_diverges_at_one_and_a_half_times_its_step():
    (errors,) = _experiment_setup.measure_errors(
        np.random.default_rng(7), 32, nlds.gaussian(), [experiments.make_glmtron_estimator(1.5)]
    )
    diverged_count = np.count_nonzero(errors > experiments.CONVERGENCE_THRESHOLD)
    # The reference implementation diverged on most of its draws.
    majority = REFERENCE_DRAWS // 2 + 1
    assert (
        stats.fisher_exact([[diverged_count, 32 - diverged_count], [majority, REFERENCE_DRAWS - majority]]).pvalue
        > 0.05
    )


def test_the_matrix_of_section_7():
    A = _experiment_setup.sample_system_matrix(np.random.default_rng(0), 5, 0.98)
    np.testing.assert_allclose(A, A.T, atol=1e-15)
    np.testing.assert_allclose(np.linalg.eigvalsh(A), [0.98 / 3] * 2 + [0.98] * 3)


def test_the_fitted_exponent_is_that_of_the_mean():
    """The variance changes with x, which would bias a regression of the logarithms."""
    x = np.array([1, 2, 4, 8])
    fitted = rates.fit_exponent(x, np.random.default_rng(0).chisquare(x**2, (4000, 4)))
    assert 1.9 < fitted.low < 2 < fitted.high < 2.1


def test_the_relu_sample_size_grows_at_the_stationary_rate_of_lemma_19():
    d = 20_000
    growth = np.log(rates.compute_steps_to_distinguish(d + 1, 0.25) / rates.compute_steps_to_distinguish(d, 0.25))
    assert growth == pytest.approx(0.0065812411 + 1.5 / d, rel=1e-3)  # the prefactor is d^(3/2)


def test_least_squares_also_violates_the_rate_on_an_explosive_system():
    """The failure is not due to rounding or too few iterations: with A = 1.5 I the path approaches one line."""
    system = nlds.System(1.5 * np.eye(2), nlds.identity(), nlds.gaussian(10))
    X = system.simulate(np.random.default_rng(0), 200, 30)
    fits = np.array([np.linalg.lstsq(path[:-1], path[1:], rcond=1e-15)[0].T for path in X])
    np.testing.assert_allclose(nlds.quasi_newton(X, system.link, 0.25, 100), fits, atol=1e-3)
    assert np.mean(_experiment_setup.compute_squared_error(fits, system.A) <= 16 / 30) < 0.2
