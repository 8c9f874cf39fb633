import numpy as np
import pytest

from bounds import quasi_newton


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (quasi_newton.newton_iterations(2, 9, 200, 3, 0.5, 4), 93),  # 20 log 100 = 92.1
        (quasi_newton.newton_iterations(0, 9, 200, 3, 0.5), 0),
        (quasi_newton.newton_error(3, 5, 2, 8, 1, 0.25, 0.5), 2 * 4 * 0.75**2 * 3 + 20),
        (quasi_newton.whitened_noise_mean(10, 3, 4), 1.2),
        (quasi_newton.newton_sub_gaussian_error(5, 36, 8, 0.06, 3, 0.5, 4, 2), 12 * np.log(10)),
        (quasi_newton.newton_heavy_tailed_error(5, 8, 3, 0.5, 4, 2), 7.2),
    ],
)
def test_values_match_the_printed_formulas(value, expected):
    assert value == pytest.approx(expected)
