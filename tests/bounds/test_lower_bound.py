import numpy as np
import pytest

from bounds import lower_bound


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (lower_bound.hard_matrix_norm(np.sqrt(3) / 4), 0.5),
        (np.exp(-lower_bound.activation_exponent(10, 3, 0.2)), 3 * np.exp(-2)),
        (lower_bound.relu_divergence(0.5, 7, 10, 8, 0.2), 140 * np.exp(-2) + 2),
        (lower_bound.relu_total_variation(0.25, 9, 10, 8, 0.2), 6 * np.exp(-2) + 2),
        (lower_bound.pinsker_total_variation(0.5), 0.5),
        (lower_bound.two_point_risk(3), 9 / 8),
        (lower_bound.relu_minimax_risk(100, 10, 0.5, 0.2), np.exp(2) / 200),
        (lower_bound.relu_minimax_risk(10**30, 10**9, 0.5, 0.2), 0.5),
    ],
)
def test_values_match_the_printed_formulas(value, expected):
    assert value == pytest.approx(expected)
