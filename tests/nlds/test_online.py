import tracemalloc
from itertools import permutations

import numpy as np
import pytest
from scipy import stats

import nlds
from benchmarks.peers import numpy_batched
from benchmarks.peers.numpy_batched import SampleOrder

LEAKY, SMOOTH = nlds.leaky_relu(0.3), nlds.smooth(0.3)
# (d, size, steps, buffer, link): every layout, with several windows, and buffers longer than a tile.
SHAPES = [
    (1, 1, 300, 7, LEAKY),
    (1, 61, 2500, 1100, SMOOTH),
    (2, 3000, 25, 4, LEAKY),
    (3, 2, 60, 1, SMOOTH),
    (5, 1, 60, 4, LEAKY),
    (4, 30, 70, 5, nlds.identity()),
    (5, 19, 2000, 240, LEAKY),
    (8, 9, 50, 9, nlds.relu()),
    (9, 1, 50, 9, LEAKY),
    (16, 7, 700, 20, SMOOTH),
    (17, 2, 40, 1, LEAKY),
    (33, 11, 300, 20, LEAKY),
]


@pytest.mark.parametrize(("d", "size", "steps", "buffer", "link"), SHAPES, ids=repr)
def test_arrays_and_streams_match_numpy(d, size, steps, buffer, link, make_system, seeded_rng):
    stream = make_system(d, link).stream(seeded_rng, size, steps)
    X = np.concatenate(list(stream), axis=1)
    settings = {"step_size": 0.02 / d, "buffer": buffer, "gap": 3, "burn_in": 1}
    for estimator, order in ((nlds.sgd_rer, SampleOrder.REVERSE), (nlds.forward_sgd, SampleOrder.FORWARD)):
        expected = numpy_batched.run_sgd(X, link, **settings, order=order)
        np.testing.assert_allclose(estimator(X, link, **settings), expected, rtol=0, atol=1e-12)
        np.testing.assert_allclose(estimator(stream, link, **settings), expected, rtol=0, atol=1e-12)


def test_one_buffer_matches_a_worked_example():
    """The gap drops (9, 1). Then (2, 3) gives 0.6, and (1, 2) gives 0.6 - 0.1 (0.6 - 2)."""
    estimate = nlds.sgd_rer([[9], [1], [2], [3]], nlds.identity(), step_size=0.05, buffer=2, gap=1)
    assert estimate.shape == (1, 1)
    assert estimate[0, 0] == pytest.approx(0.74)


@pytest.mark.parametrize(("d", "size"), [(2, 30), (5, 2), (12, 30), (35, 3)])
def test_separate_buffers_from_a_given_start(d, size, make_system, seeded_rng):
    buffers, start = make_system(d).coupled(seeded_rng, size, 4, 5, 2).restarted, seeded_rng.normal(size=(size, d, d))
    expected = start.copy()
    for states in buffers.transpose(1, 2, 0, 3):
        numpy_batched.apply_sgd_updates(expected, states[6:1:-1], states[7:2:-1], LEAKY, 0.01)
    last = nlds.sgd_rer(buffers, LEAKY, step_size=0.01, buffer=5, gap=2, start=start, average=False)
    np.testing.assert_allclose(last, expected, atol=1e-13)


@pytest.mark.parametrize("d", [2, 12])
def test_a_sample_outside_the_radius_gives_zero(d, make_system, seeded_rng):
    X, settings = make_system(d).simulate(seeded_rng, 30, 3000), {"step_size": 0.01, "buffer": 7, "gap": 3}
    max_norms = (X[:, :-1].reshape(30, 300, 10, d)[:, :, 3:] ** 2).sum(axis=-1).max(axis=(1, 2))
    radius = np.median(max_norms)
    expected = nlds.sgd_rer(X, LEAKY, **settings) * (max_norms <= radius)[:, None, None]
    assert np.array_equal(nlds.sgd_rer(X, LEAKY, **settings, radius=radius), expected)


def test_the_default_burn_in_is_a_tenth(make_system, seeded_rng):
    X = make_system(2).simulate(seeded_rng, 30, 205)
    np.testing.assert_allclose(
        nlds.forward_sgd(X, LEAKY, step_size=0.01),
        numpy_batched.run_sgd(X, LEAKY, 0.01, 1, 0, 20, SampleOrder.FORWARD),
        atol=1e-13,
    )


@pytest.mark.parametrize("d", [2, 12])
def test_sgd_er_permutations_are_uniform_and_independent(d, seeded_rng):
    path, size = seeded_rng.normal(size=(9, d)), 3600
    orders = np.array([first + second for first in permutations((1, 2, 3)) for second in permutations((5, 6, 7))])
    outcomes = np.zeros((36, d, d))
    numpy_batched.apply_sgd_updates(outcomes, path[orders.T], path[orders.T + 1], LEAKY, 0.1)
    X = np.broadcast_to(path, (size, 9, d))
    estimates = nlds.sgd_er(X, LEAKY, rng=seeded_rng, step_size=0.1, buffer=3, gap=1, average=False)
    matches = np.abs(estimates[:, None] - outcomes).max(axis=(2, 3)) < 1e-11
    assert np.all(matches.sum(axis=1) == 1)
    assert stats.chisquare(matches.sum(axis=0)).pvalue > 1e-4
    assert stats.binomtest((matches[1:] & matches[:-1]).sum(), size - 1, 1 / 36).pvalue > 1e-4


def test_a_long_stream_has_bounded_peak_memory(make_system, seeded_rng):
    system = make_system(1)

    def fit_stream(steps):
        return nlds.sgd_rer(system.stream(seeded_rng, 1, steps), LEAKY, step_size=1e-4, buffer=100, gap=10)

    fit_stream(1000)
    tracemalloc.start()
    A = fit_stream(10**7)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2**21  # the path would take 80 MB
    assert A[0] == pytest.approx(system.A, abs=3e-3)


def test_zero_replicates_give_an_empty_array():
    assert nlds.sgd_rer(np.zeros((0, 9, 2)), LEAKY, step_size=0.1, buffer=2, gap=1).shape == (0, 2, 2)


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ({"data": np.zeros(50)}, "data must have shape"),
        ({"data": np.zeros((5, 2))}, "4 steps, fewer than buffer \\+ gap = 5"),
        ({"data": np.zeros((1, 3, 5, 2))}, "must contain buffer \\+ gap \\+ 1 = 6"),
        ({"data": np.full((50, 2), np.nan)}, "data must be finite"),
        ({"data": np.zeros((6, 4097))}, "d ≤ 4096"),
        ({"data": np.broadcast_to(0.0, (10**9, 2))}, "exceeds the limit"),
        ({"data": iter([])}, "not an iterator"),
        ({"link": np.tanh}, "link"),
        ({"step_size": -1}, "step_size"),
        ({"buffer": 0}, "buffer"),
        ({"radius": np.nan}, "radius"),
        ({"burn_in": 9}, "less than the number of buffers, 9"),
        ({"start": np.zeros((3, 3))}, "start must have shape"),
    ],
)
def test_invalid_input_raises_an_error_that_names_it(overrides, message):
    with pytest.raises((ValueError, TypeError), match=message):
        nlds.sgd_rer(**{"data": np.zeros((50, 2)), "link": LEAKY, "step_size": 0.1, "buffer": 4, "gap": 1} | overrides)
