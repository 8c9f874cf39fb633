import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

import nlds
from benchmarks.peers import numpy_batched

LEAKY, SMOOTH = nlds.leaky_relu(0.3), nlds.smooth(0.3)
# (d, size, steps, link): every layout, with partial vectors, several groups and several tiles.
SHAPES = [
    (1, 1, 40_000, LEAKY),
    (1, 61, 1500, SMOOTH),
    (2, 3000, 11, LEAKY),
    (3, 2, 50, SMOOTH),
    (3, 5, 2000, nlds.relu()),
    (4, 30, 70, nlds.identity()),
    (5, 19, 1000, LEAKY),
    (8, 9, 30, LEAKY),
    (9, 1, 30, LEAKY),
    (35, 2, 30, LEAKY),
    (16, 7, 600, SMOOTH),
    (33, 21, 150, LEAKY),
    (128, 6, 50, LEAKY),
]


def make_rng():
    return np.random.default_rng(5)


@pytest.mark.parametrize(("d", "size", "steps", "link"), SHAPES, ids=repr)
def test_drive_matches_numpy_on_the_same_noise(d, size, steps, link, make_system, seeded_rng):
    system, noise, start = (
        make_system(d, link),
        seeded_rng.normal(size=(size, steps, d)),
        seeded_rng.normal(size=(size, d)),
    )
    np.testing.assert_allclose(
        system.drive(noise, start), numpy_batched.drive_paths(system, noise, start), rtol=0, atol=1e-12
    )


@pytest.mark.parametrize(("d", "size", "steps", "link"), SHAPES, ids=repr)
def test_simulate_stream_and_advance_follow_one_path_of_the_model(d, size, steps, link, make_system):
    system, start = make_system(d, link, nlds.uniform(2)), np.arange(d)
    X = system.simulate(make_rng(), size, steps, start)
    assert np.array_equal(X[:, 0], np.tile(start, (size, 1)))
    assert np.array_equal(np.concatenate(list(system.stream(make_rng(), size, steps, start)), axis=1), X)
    assert np.array_equal(system.advance(make_rng(), size, steps, start), X[:, -1])
    noise = (X[:, 1:] - link(X[:, :-1] @ system.A.T)).ravel()
    assert stats.kstest(noise, stats.uniform(-(12**0.5), 2 * 12**0.5).cdf).pvalue > 1e-4
    assert len(np.unique(noise.round(11))) >= noise.size - 2  # no draw is used twice


@settings(derandomize=True, deadline=None, database=None, max_examples=60)
@given(st.sampled_from([2, 5, 12, 17, 35]), st.integers(0, 70), st.integers(0, 20))
def test_sizes_that_are_not_multiples_of_the_vector_width(d, size, steps):
    system, noise = nlds.System(np.tri(d) / d, LEAKY, nlds.gaussian()), make_rng().normal(size=(size, steps, d))
    np.testing.assert_allclose(system.drive(noise), numpy_batched.drive_paths(system, noise), rtol=0, atol=1e-13)
    assert np.array_equal(system.simulate(make_rng(), size, steps)[:, -1], system.advance(make_rng(), size, steps))
    assert np.concatenate(list(system.stream(make_rng(), size, steps)), axis=1).shape == (size, steps + 1, d)


def test_the_kernels_tanh_is_accurate_at_every_scale():
    x = np.concatenate([np.geomspace(1e-300, 1e300, 2000), np.linspace(0, 25, 20_000)])
    x = np.concatenate([x, -x])[:, None]
    actual = nlds.System(1, nlds.smooth(0), nlds.gaussian()).drive(np.zeros((len(x), 1, 1)), x)[:, 1]
    np.testing.assert_allclose(actual, np.tanh(x), rtol=1e-15)


def test_any_array_layout_gives_the_same_path(make_system, seeded_rng):
    system, noise = make_system(2), seeded_rng.integers(-5, 5, (30, 40, 2))
    expected = system.drive(noise.astype(float))
    strided = np.repeat(noise.astype(float), 2, axis=0)[::2]
    for variant in (noise, noise.tolist(), noise.astype(np.float32), np.asfortranarray(noise, float), strided):
        assert np.array_equal(system.drive(variant), expected)
    assert np.array_equal(system.drive(noise.astype(float)[::-1]), expected[::-1])
    np.testing.assert_allclose(system.drive(noise[0]), expected[0])


def test_streams_can_be_stored_interleaved_and_replayed(make_system, seeded_rng):
    system, start = make_system(5), np.ones(5)
    stream, expected = system.stream(make_rng(), 8, 5000, start), system.simulate(make_rng(), 8, 5000, start)
    start[:] = 7
    chunks = [chunk for chunk, _ in zip(stream, system.stream(seeded_rng, 8, 5000), strict=True)]
    assert len(chunks) > 3
    assert np.array_equal(np.concatenate(chunks, axis=1), expected)
    assert np.array_equal(np.concatenate(list(pickle.loads(pickle.dumps(stream))), axis=1), expected)


def test_scratch_memory_is_thread_local(make_system):
    system = make_system(5)
    with ThreadPoolExecutor(3) as pool:
        results = list(pool.map(lambda _: system.advance(make_rng(), 16, 20_000), range(6)))
    assert all(np.array_equal(result, system.advance(make_rng(), 16, 20_000)) for result in results)


def test_stationary_states_of_a_linear_system(seeded_rng):
    system = nlds.System(0.9, nlds.identity(), nlds.gaussian(2))
    X = system.simulate(seeded_rng, 20_000, 1, "stationary")
    for t in (0, 1):
        assert stats.kstest(X[:, t, 0], stats.norm(scale=2 / 0.19**0.5).cdf).pvalue > 1e-4
    assert 0.9 ** system.burn_in(1e-6) <= 1e-6 < 0.9 ** (system.burn_in(1e-6) - 1)


def test_burn_in_where_the_norm_is_not_below_one(seeded_rng):
    system = nlds.System([[0.5, 3], [0, 0.5]], LEAKY, nlds.gaussian())
    noise = seeded_rng.normal(size=(system.burn_in(), 2))
    assert np.linalg.norm(system.drive(noise, [0, 1])[-1] - system.drive(noise)[-1]) <= 1e-9
    for A in ([[0, -1], [1, 0]], [[1.1]]):
        with pytest.raises(ValueError, match="no stationary distribution"):
            nlds.System(A, nlds.identity(), nlds.gaussian()).stationary(seeded_rng, 1)


def test_coupled_paths_have_the_same_noise_and_independent_starts(make_system, seeded_rng):
    system = make_system(2)
    coupled = system.coupled(seeded_rng, 3000, buffers=3, buffer=4, gap=2)
    np.testing.assert_allclose(
        coupled.path, numpy_batched.drive_paths(system, coupled.noise, coupled.path[:, 0]), atol=1e-12
    )
    for t in range(3):
        buffer = coupled.restarted[:, t]
        expected = numpy_batched.drive_paths(system, coupled.noise[:, 6 * t : 6 * t + 6], buffer[:, 0])
        np.testing.assert_allclose(buffer, expected, atol=1e-12)
        assert stats.pearsonr(buffer[:, 0, 0], coupled.path[:, 6 * t, 0]).pvalue > 1e-4
        assert stats.ks_2samp(buffer[:, 0, 0], coupled.path[:, -1, 0]).pvalue > 1e-4


def test_gram_of_a_linear_system_is_the_series(make_system, seeded_rng):
    system = make_system(3, nlds.identity(), nlds.uniform(2))
    series = 4 * sum((power := np.linalg.matrix_power(system.A, k)) @ power.T for k in range(200))
    gram = system.gram(seeded_rng)
    np.testing.assert_allclose(gram.matrix, series, atol=1e-12)
    assert gram.error == gram.miss == 0
    assert gram.least_eigenvalue == pytest.approx([np.linalg.eigvalsh(series)[0]] * 2)


def test_an_estimated_gram_covers_the_integral(seeded_rng):
    """In one dimension the stationary density is the fixed point of the transition kernel on a grid."""
    x = np.linspace(-15, 15, 601)
    transition = stats.norm.pdf(x, LEAKY(0.8 * x)[:, None]) * (x[1] - x[0])
    exact = np.linalg.matrix_power(transition, 128)[300] @ x**2
    gram = nlds.System(0.8, LEAKY, nlds.gaussian()).gram(seeded_rng, size=1024, steps=1024, miss=1e-4)
    low, high = gram.least_eigenvalue
    assert low <= exact <= high < low + 0.1
    assert abs(gram.matrix[0, 0] - exact) <= gram.error


def test_a_system_copies_its_matrix():
    A = np.asfortranarray(np.tri(2))
    system = nlds.System(A, LEAKY, nlds.gaussian())
    A[:] = 0
    assert system.drive(np.zeros((1, 2)), [1, 2])[1].tolist() == [1, 3]


def test_counts_may_be_integral_floats(make_system):
    system = make_system(2)
    assert np.array_equal(system.simulate(make_rng(), np.int32(30), 1e2), system.simulate(make_rng(), 30, 100))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda s, rng: nlds.System(np.ones((2, 3)), s.link, s.noise), "square"),
        (lambda s, rng: nlds.System(np.broadcast_to(0.0, (4097, 4097)), s.link, s.noise), "1 to 4096 rows"),
        (lambda s, rng: nlds.System([[np.nan]], s.link, s.noise), "A must be finite"),
        (lambda s, rng: nlds.System([[1j]], s.link, s.noise), "real numbers"),
        (lambda s, rng: nlds.System(s.A, np.tanh, s.noise), "link must be a Link"),
        (lambda s, rng: nlds.System(s.A, s.link, nlds.gaussian), "noise must be a Noise"),
        (lambda s, rng: s.simulate(0, 1, 1), "rng must be a Generator"),
        (lambda s, rng: s.simulate(rng, -1, 1), "size"),
        (lambda s, rng: s.simulate(rng, 1, 2.5), "steps"),
        (lambda s, rng: s.simulate(rng, 1, 1, "zero"), "start"),
        (lambda s, rng: s.simulate(rng, 4, 1, np.zeros(3)), r"shape \(2,\) or \(4, 2\)"),
        (lambda s, rng: s.simulate(rng, 1000, 10**7), "use stream"),
        (lambda s, rng: s.advance(rng, 10**6, 10**9), "exceeds the limit"),
        (lambda s, rng: s.advance(rng, 1, 10**400), "exceeds the limit"),
        (lambda s, rng: s.coupled(rng, 10**4, 10**4, 100, 1), "exceeds the limit"),
        (lambda s, rng: s.drive(np.zeros((4, 5, 3))), "noise must have shape"),
        (lambda s, rng: s.drive([[np.nan, 0], [0, 0]]), "noise must be finite"),
        (lambda s, rng: nlds.System(s.A, s.link, nlds.student_t(3)).gram(rng), "no fourth moment"),
    ],
)
def test_invalid_input_raises_an_error_that_names_it(call, message, make_system, seeded_rng):
    with pytest.raises((ValueError, TypeError), match=message):
        call(make_system(2), seeded_rng)
