"""The latent generator, against SciPy's distribution functions and NumPy's own generator."""

import flint
import numpy as np
import pytest
from scipy import special, stats

from lemmacheck.sampling.latent.generator import LatentGenerator, OpaqueGeneratorError
from lemmacheck.sampling.latent.laws import LAWS

LATENTS = np.array([-30.0, -12.0, -5.0, -1.1, -0.2, 0.3, 2.0, 6.0, 11.0, 20.0, 30.0])
CONTINUOUS_LAWS = [
    ("normal", (1, 2), stats.norm(1, 2)),
    ("lognormal", (0.5, 0.3), stats.lognorm(0.3, scale=np.exp(0.5))),
    ("exponential", (3,), stats.expon(scale=3)),
    ("laplace", (1, 0.1), stats.laplace(1, 0.1)),
    ("logistic", (1, 2), stats.logistic(1, 2)),
    ("gumbel", (1, 2), stats.gumbel_r(1, 2)),
    ("rayleigh", (2,), stats.rayleigh(scale=2)),
    ("weibull", (1.5,), stats.weibull_min(1.5)),
    ("pareto", (3,), stats.lomax(3)),
    ("standard_cauchy", (), stats.cauchy()),
    ("standard_t", (3,), stats.t(3)),
    ("standard_t", (1e7,), stats.t(1e7)),
    ("gamma", (2.5, 3), stats.gamma(2.5, scale=3)),
    ("chisquare", (2000,), stats.chi2(2000)),
    ("chisquare", (30000,), stats.chi2(30000)),
]
DISCRETE_LAWS = [
    *(("binomial", case, stats.binom(*case)) for case in [(1, 0.5), (40, 0.9), (10**5, 0.3), (10**12, 1e-11)]),
    *(("poisson", (mean,), stats.poisson(mean)) for mean in (1e-20, 3, 2e4)),
    ("geometric", (0.01,), stats.geom(0.01)),
]
ARGUMENTS = {
    **{method: arguments for method, arguments, _ in CONTINUOUS_LAWS + DISCRETE_LAWS},
    **dict.fromkeys(["random", "standard_normal", "standard_exponential"], ()),
    **dict.fromkeys(["uniform", "integers", "beta", "f"], (2, 7)),
    **dict.fromkeys(["power", "standard_gamma", "standard_t"], (0.7,)),
    "triangular": (0, 1, 4),
    "dirichlet": ([0.1, 1, 3],),
    "multinomial": (20, [0.2, 0.7, 0.1]),
    "negative_binomial": (3, 0.3),
    "choice": ([3, 5, 8],),
    "multivariate_normal": ([0, 1], [[2, 1], [1, 1]]),
}


def create_latent_generator(latents, **options):
    return LatentGenerator(np.random.SFC64(0), np.reshape(latents, (len(latents), -1)), **options)


@pytest.mark.parametrize(("method", "arguments", "law"), CONTINUOUS_LAWS)
def test_a_continuous_draw_has_the_tail_mass_of_its_latent(method, arguments, law):
    values = getattr(create_latent_generator(LATENTS), method)(*arguments, len(LATENTS))
    masses = np.where(LATENTS > 0, law.sf(values), law.cdf(values))
    assert masses == pytest.approx(special.ndtr(-np.abs(LATENTS)), rel=1e-6, abs=0)


@pytest.mark.parametrize("has_array_parameter", [False, True])
@pytest.mark.parametrize(("method", "arguments", "law"), DISCRETE_LAWS)
def test_a_count_is_the_least_that_reaches_the_level_of_its_latent(method, arguments, law, has_array_parameter):
    first = np.full(len(LATENTS), arguments[0]) if has_array_parameter else arguments[0]
    counts = getattr(create_latent_generator(LATENTS), method)(first, *arguments[1:], size=len(LATENTS))
    masses = special.ndtr(-np.abs(LATENTS))
    is_upper_quantile = (law.sf(counts) <= masses) & (masses < law.sf(counts - 1))
    is_lower_quantile = (law.cdf(counts - 1) < masses) & (masses <= law.cdf(counts))
    assert np.where(LATENTS > 0, is_upper_quantile, is_lower_quantile).all()


def test_the_expansions_for_large_parameters_are_accurate_in_the_far_tails():
    counts = create_latent_generator(LATENTS).binomial(10**7, 0.2, len(LATENTS))
    masses = np.where(LATENTS > 0, stats.binom.sf(counts, 10**7, 0.2), stats.binom.cdf(counts, 10**7, 0.2))
    assert masses == pytest.approx(special.ndtr(-np.abs(LATENTS)), rel=0.03, abs=0)  # one count is 2.4% at z = 30
    value = create_latent_generator([20.0, 0.0]).standard_gamma(1e5, 2)[0]
    with flint.ctx.workprec(2000):
        mass = float(flint.arb(value).gamma_upper(10**5, regularized=1))
    assert mass == pytest.approx(special.ndtr(-20), rel=1e-8, abs=0)


@pytest.mark.parametrize("method", [*LAWS, "choice", "multivariate_normal"])
def test_standard_latents_give_the_distribution_of_numpy(method):
    rng, size = np.random.default_rng(1), 2003
    generator = create_latent_generator(rng.standard_normal((size, 3)))
    actual, expected = (getattr(source, method)(*ARGUMENTS[method], size=size) for source in (generator, rng))
    assert (actual.shape, actual.dtype) == (expected.shape, expected.dtype) and generator.used_latent_count
    columns = zip(actual.reshape(size, -1).T, expected.reshape(size, -1).T, strict=True)
    assert min(stats.ks_2samp(*pair, method="asymp").pvalue for pair in columns) > 1e-4


@pytest.mark.parametrize(
    ("draw_rows", "column_count"),
    [
        (lambda rng: rng.standard_normal((2, 7, 3)).swapaxes(0, 1), 6),
        (lambda rng: rng.normal(np.zeros((3, 7))).T, 3),
        (lambda rng: rng.standard_normal(21).reshape(7, 3), 3),
    ],
)
def test_each_replicate_gets_its_own_row_of_latents(draw_rows, column_count):
    latents = np.arange(42.0).reshape(7, 6)
    assert np.array_equal(draw_rows(create_latent_generator(latents)).reshape(7, -1), latents[:, :column_count])


def test_other_draws_are_plain():
    generator, plain = create_latent_generator(LATENTS), np.random.Generator(np.random.SFC64(0))
    assert np.array_equal(generator.normal(size=3), plain.normal(size=3))
    assert np.array_equal(generator.vonmises(0, 1, len(LATENTS)), plain.vonmises(0, 1, len(LATENTS)))
    assert generator.used_latent_count == 0


def test_a_uniform_value_reaches_tiny_levels_and_is_flagged_near_one():
    generator = create_latent_generator(LATENTS)
    values = generator.random(len(LATENTS))
    assert 0 < values[0] < 1e-190 and values[-1] < 1
    assert np.array_equal(generator.is_rounded, LATENTS > 7)


def test_the_bit_generator_is_refused():
    generator = create_latent_generator(LATENTS)
    with pytest.raises(OpaqueGeneratorError):
        generator.bit_generator.random_raw()
    assert generator.is_opaque
