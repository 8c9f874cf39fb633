from functools import reduce

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from lemmacheck.intervals.summary import EXTREME_COUNT, Summary

DISTRIBUTIONS = [
    lambda rng, shape: rng.standard_normal(shape),
    lambda rng, shape: rng.lognormal(0, 3, shape),
    lambda rng, shape: rng.integers(0, 3, shape) * 1.0,
    lambda rng, shape: 1e4 + rng.random(shape),
]
SIZES = st.sampled_from([0, 1, 2 * EXTREME_COUNT, 2 * EXTREME_COUNT + 1, 1025, 15_000]) | st.integers(0, 700)


@given(st.lists(SIZES, min_size=1, max_size=5), st.sampled_from(DISTRIBUTIONS), st.sampled_from([1e-200, 1.0, 1e200]))
@example([259], DISTRIBUTIONS[-1], 1e-200)
def test_merged_summaries_describe_the_concatenated_sample(sizes, draw_samples, scale):
    rng = np.random.default_rng(sizes)
    parts = [draw_samples(rng, (size, 2)) for size in [*sizes, 2]]
    merged = reduce(Summary.merge, (Summary.from_samples(scale * part) for part in parts))
    rows = np.sort(np.concatenate(parts).T)
    assert merged.count == rows.shape[1]
    np.testing.assert_allclose(merged.mean / scale, rows.mean(axis=1), rtol=1e-12, atol=1e-12)
    np.testing.assert_allclose(merged.standard_deviation / scale, rows.std(axis=1, ddof=1), rtol=1e-9)
    if merged.bulk is None:
        np.testing.assert_array_equal(merged.extremes, scale * rows)
        return
    np.testing.assert_array_equal(
        merged.extremes, scale * np.hstack([rows[:, :EXTREME_COUNT], rows[:, -EXTREME_COUNT:]])
    )
    distances = rows[:, EXTREME_COUNT:-EXTREME_COUNT] - rows[:, EXTREME_COUNT:-EXTREME_COUNT].mean(
        axis=1, keepdims=True
    )
    for power, sums in zip((2, 3, 4), merged.bulk.sums, strict=True):
        error = sums * (merged.bulk.unit / scale) ** power - (distances**power).sum(axis=1)
        # Scaling the samples and rounding their mean shift each distance by a few units in the last place.
        shift = 4 * np.spacing(np.abs(rows[:, EXTREME_COUNT:-EXTREME_COUNT]).max(axis=1))
        input_error = power * shift * (np.abs(distances) ** (power - 1)).sum(axis=1)
        assert np.all(np.abs(error) <= 1e-8 * (np.abs(distances) ** power).sum(axis=1) + input_error + 1e-18)


def test_the_negated_summary_is_the_summary_of_the_negated_sample():
    x = np.random.default_rng(0).exponential(size=2000)
    negated, expected = Summary.from_samples(x).negate(), Summary.from_samples(-x)
    np.testing.assert_array_equal(negated.extremes, expected.extremes)
    np.testing.assert_allclose(negated.bulk.sums, expected.bulk.sums)


@pytest.mark.parametrize("value", [0.0, 0.1, 1e300 / 3e4])
def test_equal_samples_have_their_value_as_mean_and_zero_standard_deviation(value):
    summary = Summary.from_samples(np.full(3001, value)).merge(Summary.from_samples(np.full(777, value)))
    assert (summary.mean, summary.standard_deviation) == (value, 0)
    assert np.isfinite(summary.bulk.sums).all()


def test_the_samples_are_not_modified():
    x = np.random.default_rng(0).random(3000)
    original = x.copy()
    Summary.from_samples(x)
    np.testing.assert_array_equal(x, original)
