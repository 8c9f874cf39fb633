import numpy as np
import pytest
from scipy import integrate, special, stats

import nlds
from nlds.kernels.random import LANE_COUNT, STATE_WORD_COUNT, WARM_UP_ROUNDS
from nlds.noises import NoiseSampler, draw_seeds

SIGMA = 1.5
CONTINUOUS = {
    nlds.gaussian(SIGMA): stats.norm(scale=SIGMA),
    nlds.uniform(SIGMA): stats.uniform(-SIGMA * 3**0.5, SIGMA * 12**0.5),
    nlds.student_t(4.1, SIGMA): stats.t(4.1, scale=SIGMA * (2.1 / 4.1) ** 0.5),
    nlds.student_t(9, SIGMA): stats.t(9, scale=SIGMA * (7 / 9) ** 0.5),
}
DISCRETE = {nlds.rademacher(SIGMA): 1.0} | {nlds.spikes(p, SIGMA): p for p in (1e-6, 0.01, 0.3, 0.5, 1.0)}


def draw_numpy_words(state, round_count):
    """Return `round_count` words of NumPy's SFC64 from each lane's seed in `state`, as an array (rounds, lanes)."""
    columns = []
    for words in state[: 3 * LANE_COUNT].reshape(3, LANE_COUNT).T:
        generator = np.random.SFC64()
        generator.state = generator.state | {"state": {"state": np.append(words, np.uint64(1))}}
        columns.append(generator.random_raw(WARM_UP_ROUNDS + round_count)[WARM_UP_ROUNDS:])
    return np.transpose(columns)


def to_polar(first, second):
    return np.log((first | 1) / 2.0**64), ((second >> 12) + 0.5) / 2**52 * np.pi - np.pi / 2


def test_the_lanes_are_numpys_sfc64_bit_for_bit(seeded_rng):
    state = draw_seeds(seeded_rng, 1)[0]
    words = draw_numpy_words(state, 501)
    actual = NoiseSampler(nlds.uniform(), state).draw_values(500 * LANE_COUNT)
    assert np.array_equal(actual, (((words[:500] >> 12) + 0.5) / 2**52 - 0.5).ravel() * np.sqrt(12))
    assert np.array_equal(state[:LANE_COUNT] + state[LANE_COUNT : 2 * LANE_COUNT] + state[-1], words[500])


def test_normal_and_student_draws_are_the_published_transforms(seeded_rng):
    state = draw_seeds(seeded_rng, 1)[0]
    words = draw_numpy_words(state, 4000)
    logarithm, angle = to_polar(words[::2], words[1::2])
    radius = np.sqrt(-2 * logarithm) * np.where(words[1::2] & 1, -1, 1)
    normal = np.stack([radius * np.cos(angle), radius * np.sin(angle)], axis=1).ravel()
    np.testing.assert_allclose(
        NoiseSampler(nlds.gaussian(), state.copy()).draw_values(normal.size), normal, rtol=0, atol=2e-14
    )
    student = (np.sqrt(3 * np.expm1(-2 / 5 * logarithm)) * np.sin(angle)).ravel()
    np.testing.assert_allclose(
        NoiseSampler(nlds.student_t(5), state).draw_values(student.size), student, rtol=1e-13, atol=1e-14
    )


def test_the_normal_radius_is_exact_up_to_nine_standard_deviations():
    """Each lane is set to give one chosen word, from 2^62 down to 1."""
    words = 2 ** np.arange(62, -1, -2, dtype=np.uint64)
    state = np.zeros(STATE_WORD_COUNT, np.uint64)
    state[:LANE_COUNT] = words
    sampler = NoiseSampler(nlds.gaussian(), state)
    sampler.position = 2 * LANE_COUNT  # skips the warm-up
    radius = np.hypot(*sampler.draw_values(2 * LANE_COUNT).reshape(2, LANE_COUNT))
    np.testing.assert_allclose(stats.chi(2).sf(radius), (words | 1) / 2.0**64, rtol=1e-13)
    assert radius[-1] > 9.4


def test_normal_tail_frequencies(seeded_rng):
    thresholds, sample_count = np.array([3.0, 4.0, 4.5, 5.0]), 10**8
    chunks = (nlds.gaussian().sample(seeded_rng, sample_count // 200) for _ in range(200))
    tail_values = np.concatenate([chunk[np.abs(chunk) > 3] for chunk in chunks])
    for side in (tail_values, -tail_values):
        low, high = stats.binom.interval(1 - 1e-5, sample_count, stats.norm.sf(thresholds))
        counts = (side[:, None] > thresholds).sum(axis=0)
        assert np.all((low <= counts) & (counts <= high))


@pytest.mark.parametrize("noise", CONTINUOUS, ids=repr)
def test_continuous_distributions_and_their_moments(noise, seeded_rng):
    distribution = CONTINUOUS[noise]
    assert stats.kstest(noise.sample(seeded_rng, 400_000), distribution.cdf).pvalue > 1e-4
    second, fourth = (
        2 * integrate.quad(lambda x, k=k: x**k * distribution.pdf(x), 0, distribution.support()[1])[0] for k in (2, 4)
    )
    assert noise.variance == pytest.approx(second, rel=1e-7)
    assert noise.fourth_moment(3) == pytest.approx(3 * fourth + 6 * second**2, rel=1e-6)


@pytest.mark.parametrize("noise", DISCRETE, ids=repr)
def test_discrete_distributions_and_their_constants(noise, seeded_rng):
    p, n = DISCRETE[noise], 400_000
    magnitude, draws = SIGMA / p**0.5, noise.sample(seeded_rng, n)
    counts = [np.isclose(draws, value).sum() for value in (magnitude, -magnitude, 0)]
    assert sum(counts) == n
    assert min(stats.binomtest(count, n, p / 2).pvalue for count in counts[:2]) > 1e-4
    assert noise.fourth_moment(2) == pytest.approx(2 * p * magnitude**4 + 2 * SIGMA**4)
    lam = np.geomspace(0.01, 100, 100_000) / magnitude
    required_constants = 2 * np.log1p(2 * p * np.sinh(lam * magnitude / 2) ** 2) / (SIGMA * lam) ** 2
    assert noise.c_eta == pytest.approx(required_constants.max(), rel=1e-4)
    assert noise.c_eta >= required_constants.max() * (1 - 1e-12)


@pytest.mark.parametrize("noise", list(CONTINUOUS)[:2], ids=repr)
def test_c_eta_of_light_tails_by_quadrature(noise):
    distribution, x = CONTINUOUS[noise], np.linspace(*np.clip(CONTINUOUS[noise].support(), -40, 40), 20_001)
    lam = np.geomspace(0.05, 5, 20)
    log_mgf = special.logsumexp(lam[:, None] * x + distribution.logpdf(x), axis=1) - special.logsumexp(
        distribution.logpdf(x)
    )
    assert noise.c_eta == pytest.approx((2 * log_mgf / (SIGMA * lam) ** 2).max(), rel=1e-3)


def test_heavy_tails_have_infinite_constants():
    assert nlds.student_t(9).c_eta == nlds.student_t(4).fourth_moment(1) == np.inf


@pytest.mark.parametrize("noise", [*list(CONTINUOUS)[:3], nlds.rademacher(), nlds.spikes(0.3)], ids=repr)
def test_draws_are_uncorrelated_and_independent_of_chunk_boundaries(noise, seeded_rng):
    state, n = draw_seeds(seeded_rng, 1)[0], 100_000
    expected, sampler = NoiseSampler(noise, state.copy()).draw_values(n).copy(), NoiseSampler(noise, state)
    chunks = [sampler.draw_values(count).copy() for count in (0, 1, 0, 31, 64, 5, 1000, n - 1101)]
    assert np.array_equal(np.concatenate(chunks), expected)
    for series in (np.sign(expected), np.abs(expected) > SIGMA):
        series = series - series.mean()
        assert max(abs(series[lag:] @ series[:-lag]) for lag in range(1, 200)) <= 5 * (series @ series) / n**0.5


@pytest.mark.parametrize("bit_generator", [np.random.PCG64, np.random.MT19937, np.random.Philox])
def test_samples_are_determined_by_the_generator_state(bit_generator):
    first, second = (np.random.Generator(bit_generator(1)) for _ in range(2))
    sample = nlds.gaussian().sample(first, (50, 40))
    assert np.array_equal(sample, nlds.gaussian().sample(second, (50, 40)))
    assert not np.any(sample == nlds.gaussian().sample(first, (50, 40)))
    assert stats.kstest(sample.ravel(), "norm").pvalue > 1e-4


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda rng: nlds.gaussian(-1), "sigma"),
        (lambda rng: nlds.student_t(2), "nu"),
        (lambda rng: nlds.spikes(0), "probability"),
        (lambda rng: nlds.uniform().sample(rng, (2, -1)), "shape"),
        (lambda rng: nlds.uniform().sample(rng, (10**6, 10**6)), "exceeds the limit"),
    ],
)
def test_invalid_input_raises_an_error_that_names_it(call, message, seeded_rng):
    with pytest.raises(ValueError, match=message):
        call(seeded_rng)
