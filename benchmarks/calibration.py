"""Miss rates of intervals and error rates of verdicts, on distributions with known means.

`python -m benchmarks.calibration [SCALE]` multiplies every run count by SCALE.
"""

import sys
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy import signal, special, stats
from threadpoolctl import threadpool_limits

from lemmacheck import E, P, check, claim
from lemmacheck.claims import Claim
from lemmacheck.domains import reals
from lemmacheck.evaluation.evaluator import ClaimEvaluator
from lemmacheck.evaluation.profile import ClaimKind, ClaimProfile
from lemmacheck.expressions.relations import Relation
from lemmacheck.expressions.terms import Tail, Term
from lemmacheck.intervals.binomial import compute_clopper_pearson_interval
from lemmacheck.intervals.summary import Summary
from lemmacheck.random_streams import create_generator
from lemmacheck.result import Verdict
from lemmacheck.sampling.batches import create_sampling_config, draw_batches
from lemmacheck.sampling.importance_sampling import choose_tail_method
from lemmacheck.sampling.tallies import MeanTally
from lemmacheck.sampling.tally_interface import IntervalMode
from lemmacheck.settings import Settings

INTERVAL_ALPHA = 0.01  # large enough for misses to be counted
RUN_ALPHA = 0.05
VIOLATION_FACTOR = 1.15  # the ratio of the two sides of a false claim
POINT_BUDGET_FRACTION = 1 / 8  # of an ordinary point at standard effort, for one interval
MAX_BATCH_SIZE = 2**21  # samples in memory at once


class Distribution(NamedTuple):
    """A sampler with its exact `mean` and its support [`low`, `high`]."""

    draw_samples: Callable[[np.random.Generator, Any], np.ndarray]
    mean: float
    low: float = -np.inf
    high: float = np.inf


def make_lognormal(sigma: float) -> Distribution:
    return Distribution(lambda rng, size: rng.lognormal(-(sigma**2) / 2, sigma, size), 1.0, 0.0)


def make_pareto(index: float) -> Distribution:
    return Distribution(lambda rng, size: rng.pareto(index, size) + 1, index / (index - 1), 1.0)


def make_student_t(degrees: float) -> Distribution:
    return Distribution(lambda rng, size: 1 + rng.standard_t(degrees, size), 1.0)


def make_opaque(distribution: Distribution) -> Distribution:
    """Return `distribution` on a spawned generator, whose draws the engine can neither weight nor assign to rows."""
    return distribution._replace(draw_samples=lambda rng, size: distribution.draw_samples(rng.spawn(1)[0], size))


DISTRIBUTIONS = {
    "Bernoulli(0.3)": Distribution(lambda rng, size: (rng.random(size) < 0.3) * 1.0, 0.3, 0.0, 1.0),
    "Bernoulli(0.01)": Distribution(lambda rng, size: (rng.random(size) < 0.01) * 1.0, 0.01, 0.0, 1.0),
    "Beta(10, 30)": Distribution(lambda rng, size: rng.beta(10, 30, size), 0.25, 0.0, 1.0),
    "exponential": Distribution(lambda rng, size: rng.exponential(size=size), 1.0, 0.0),
    "exponential, 0 in 98%": Distribution(
        lambda rng, size: rng.exponential(size=size) * (rng.random(size) < 0.02), 0.02, 0.0
    ),
    **{f"lognormal, σ = {sigma}": make_lognormal(sigma) for sigma in (1, 2, 4, 6)},
    **{f"Pareto({index})": make_pareto(index) for index in (4, 2.5, 1.5)},
    **{f"Student t({degrees})": make_student_t(degrees) for degrees in (5, 2.5, 1.5)},
    "t(4.1)⁴": Distribution(lambda rng, size: rng.standard_t(4.1, size) ** 4, 3 * 4.1**2 / (2.1 * 0.1), 0.0),
}

TAILS = {
    "Z ≥ 10": (Tail(lambda z: z[:, 0], 10.0, 1), special.ndtr(-10)),
    "two unequal modes": (Tail(lambda z: np.maximum(z[:, 0], 3 * z[:, 1] - 10), 5.0, 2), 2 * special.ndtr(-5)),
    "χ²(20) ≥ 80": (Tail(lambda z: np.vecdot(z, z), 80.0, 20), stats.chi2.sf(80, 20)),
    "χ²(5) ≤ 0.1": (Tail(lambda z: -np.vecdot(z, z), -0.1, 5), stats.chi2.cdf(0.1, 5)),
    "a slab of width 2e-4 in 3 dimensions": (
        Tail(lambda z: -np.abs(z[:, 0]), -1e-4, 3),
        special.erf(1e-4 / np.sqrt(2)),
    ),
    "19 of 20 signs": (Tail(lambda z: (z > 0).sum(axis=1), 19.0, 20), 21 / 2**20),
}


def _draw_chain(rng: np.random.Generator, size: int) -> np.ndarray:
    """Return a stationary AR(1) path of standard normals, with correlation 0.99 between adjacent rows."""
    noise = rng.standard_normal(size)
    noise[1:] *= np.sqrt(1 - 0.99**2)
    return signal.lfilter([1], [1, -0.99], noise)


def _draw_with_shared_term(rng: np.random.Generator, size: int, deviation: float = 0.3) -> np.ndarray:
    return rng.normal(0, deviation) + np.sqrt(1 - deviation**2) * rng.standard_normal(size)


# Each draws standard normal rows that are not independent.
DEPENDENT_ROWS: dict[str, Callable[[np.random.Generator, int], np.ndarray]] = {
    "a shared term": _draw_with_shared_term,
    "a Markov chain": _draw_chain,
    "a shared term, opaque": lambda rng, size: _draw_with_shared_term(rng.spawn(1)[0], size),
    "a weak shared term, opaque": lambda rng, size: _draw_with_shared_term(rng.spawn(1)[0], size, 0.02),
    "a Markov chain, opaque": lambda rng, size: _draw_chain(rng.spawn(1)[0], size),
}


def _draw_conditional_excess(rng: np.random.Generator, size: int) -> Term:
    x = rng.exponential(size=size)
    return P(x > 41, given=x > 40)


# Terms that plain sampling cannot measure, with their exact values.
WEIGHTED_TERMS: dict[str, tuple[Callable[[np.random.Generator, int], Term], float]] = {
    "P(|χ²(2000) / 2000 − 1| ≥ 0.3)": (
        lambda rng, size: P(np.abs(rng.chisquare(2000, size) / 2000 - 1) >= 0.3),
        stats.chi2.sf(2600, 2000) + stats.chi2.cdf(1400, 2000),
    ),
    "P(Laplace(0.1) ≥ 8)": (lambda rng, size: P(rng.laplace(0, 0.1, size) >= 8), np.exp(-80) / 2),
    "P(|sum of 50 signs| ≥ 44)": (
        lambda rng, size: P(np.abs(rng.choice([-1, 1], (size, 50)).sum(axis=1)) >= 44),
        2 * stats.binom.sf(46, 50, 0.5),
    ),
    "P(max of 20 normals ≥ 8)": (
        lambda rng, size: P(rng.standard_normal((20, size)).max(axis=0) >= 8),
        20 * special.ndtr(-8),
    ),
    "P(X > 41 | X > 40), exponential": (_draw_conditional_excess, np.exp(-1)),
    "E[U + 1(V < 1e-12) / 1e-12]": (lambda rng, size: E(rng.random(size) + (rng.random(size) < 1e-12) / 1e-12), 1.5),
    "E exp(5 Z)": (lambda rng, size: E(np.exp(5 * rng.standard_normal(size)), within=(0, None)), np.exp(12.5)),
}


class MissRates(NamedTuple):
    """Fractions of the runs."""

    low: float  # the lower bound is above the mean
    high: float  # the upper bound is below the mean
    bounded: float  # both bounds are finite


def measure_interval_misses(
    distribution: Distribution, sample_count: int, run_count: int, alpha: float
) -> dict[IntervalMode, MissRates]:
    """Return each mode's miss rates at `alpha`, over `run_count` runs of `sample_count` samples.

    Only the finite-sample interval is given the support of `distribution`, so the others depend on the tail diagnostic.
    """
    rng = create_generator(("calibration", sample_count))
    counts = np.zeros((len(IntervalMode), 3))
    batch_size = max(1, MAX_BATCH_SIZE // sample_count)
    for start in range(0, run_count, batch_size):
        summary = Summary.from_samples(
            distribution.draw_samples(rng, (min(batch_size, run_count - start), sample_count)).T
        )
        for row, mode in zip(counts, IntervalMode, strict=True):
            has_support = mode is IntervalMode.FINITE_SAMPLE
            support = (distribution.low, distribution.high) if has_support else (-np.inf, np.inf)
            low, high = MeanTally(summary, *support).compute_interval(alpha, mode)
            row += np.sum([low > distribution.mean, high < distribution.mean, np.isfinite(high - low)], axis=1)
    return {mode: MissRates(*row / run_count) for mode, row in zip(IntervalMode, counts, strict=True)}


def compute_max_binomial_miss_rate(trial_count: int, alpha: float) -> float:
    """Return the largest exact miss rate of Clopper–Pearson at `alpha`, over probabilities just outside its bounds."""
    hits = np.arange(trial_count + 1)
    low, high = compute_clopper_pearson_interval(hits, trial_count, alpha)
    p = np.concatenate([low[1:] * (1 - 1e-9), 1 - (1 - high[:-1]) * (1 - 1e-9)])[:, None]
    return float((stats.binom.pmf(hits, trial_count, p) * ((p < low) | (p > high))).sum(axis=1).max())


def measure_tail_misses(
    event: Tail, exact: float, run_count: int, alpha: float, evaluation_budget: int = 20_000
) -> tuple[str, MissRates]:
    """Return the methods that the pilot runs chose for `event`, and how often their intervals miss `exact`."""
    methods, counts = Counter[str](), np.zeros(3)
    for run_index in range(run_count):
        rng = create_generator(("calibration", run_index))
        method = choose_tail_method(event, rng, evaluation_budget)
        low, high = method.estimate_tail(event, rng, 3 * evaluation_budget).compute_interval(
            alpha, IntervalMode.RELAXED
        )
        methods[type(method).__name__] += 1
        counts += np.ravel([low > exact, high < exact, (low > 0) & (high < 1)])
    return ", ".join(methods), MissRates(*counts / run_count)


def measure_point_misses(
    create_term: Callable[[np.random.Generator, int], Term], exact: float, run_count: int, alpha: float
) -> dict[IntervalMode, MissRates]:
    """Return how often the intervals at `alpha` miss `exact`, under the sampling plan that the engine chooses."""
    tested_claim = claim("term")(lambda rng, size: create_term(rng, size) <= exact)
    evaluator = ClaimEvaluator(tested_claim, ClaimProfile(Settings(), tested_claim.id, ClaimKind.SAMPLED))
    counts = np.zeros((len(IntervalMode), 3))
    for run_index in range(run_count):
        config = create_sampling_config(evaluator, {}, ("calibration", run_index), POINT_BUDGET_FRACTION)
        summary = draw_batches(evaluator, {}, config, (), config.get_batch_sizes(config.sample_budget))
        assert summary is not None
        for row, mode in zip(counts, IntervalMode, strict=True):
            low, high = summary.tallies[0].compute_interval(alpha, mode)
            row += np.ravel([low > exact, high < exact, high - low < exact])
    return {mode: MissRates(*row / run_count) for mode, row in zip(IntervalMode, counts, strict=True)}


def make_dependent_claim(draw_rows: Callable[[np.random.Generator, int], np.ndarray], factor: float = 1.0) -> Claim:
    """Return a claim on the standard normal rows of `draw_rows` that is false by `factor`, or holds with equality."""
    return claim("dependent")(lambda rng, size: P(draw_rows(rng, size) > 0) == 0.5 / factor)


def make_weighted_claim(name: str, factor: float = 1.0) -> Claim:
    """Return a claim on the term `name` of `WEIGHTED_TERMS` that is false by `factor`, or holds with equality."""
    create_term, exact = WEIGHTED_TERMS[name]
    return claim("weighted")(lambda rng, size: create_term(rng, size) == exact / factor)


def make_mean_claim(distribution: Distribution, factor: float = 1.0) -> Claim:
    """Return a claim on the mean of `distribution` that is false by `factor`.

    If `factor` is 1 it holds with equality on its whole domain, so that the search can only select sampling noise.
    """

    @claim("mean", scale=reals(0.5, 2))
    def check_scaled_mean(rng: np.random.Generator, size: int, scale: float) -> Relation:
        mean = E(
            scale * distribution.draw_samples(rng, size), within=(scale * distribution.low, scale * distribution.high)
        )
        return mean == scale * distribution.mean if factor == 1 else mean <= scale * distribution.mean / factor

    return check_scaled_mean


def make_probability_claim(factor: float = 1.0) -> Claim:
    """Return a claim on a probability that is false by `factor`, or holds with equality if `factor` is 1."""

    @claim("probability", p=reals(0.05, 0.5))
    def check_uniform_cdf(rng: np.random.Generator, size: int, p: float) -> Relation:
        return P(rng.random(size) <= p) == p if factor == 1 else P(rng.random(size) <= p) <= p / factor

    return check_uniform_cdf


def count_verdicts(tested_claim: Claim, run_count: int, alpha: float) -> Counter[Verdict]:
    """Count the verdicts of `tested_claim` at quick effort and `alpha`, on `run_count` seeds."""
    return Counter(check(tested_claim, effort="quick", seed=seed, alpha=alpha).verdict for seed in range(run_count))


def _print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n### {title}\n")
    print("| " + " | ".join(header) + " |\n" + "|---" * len(header) + "|")
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)


def _format_miss_rates(misses: MissRates) -> str:
    return f"{misses.low:.2%} / {misses.high:.2%} ({misses.bounded:.0%})"


def _make_mean_row(name: str, distribution: Distribution, sample_count: int, run_count: int) -> list[object]:
    misses = measure_interval_misses(distribution, sample_count, run_count, INTERVAL_ALPHA)
    return [name, sample_count, run_count, *map(_format_miss_rates, misses.values())]


def _format_verdict_counts(tested_claim: Claim, run_count: int) -> str:
    counts = count_verdicts(tested_claim, run_count, RUN_ALPHA)
    return " / ".join(str(counts[verdict]) for verdict in (Verdict.PASS, Verdict.INCONCLUSIVE, Verdict.FAIL))


def run_benchmark(scale: float = 1.0) -> None:
    def scale_runs(run_count: int) -> int:
        return max(1, round(scale * run_count))

    guarantee = f"each bound may miss {INTERVAL_ALPHA / 2:.1%}"
    legend = f"misses of the lower / upper bound, and how often both were finite; {guarantee}"
    with threadpool_limits(1), np.errstate(all="ignore"):
        _print_table(
            "Clopper–Pearson: the exact miss rate at the worst probability, divided by α",
            ["trials", "α = 0.05", "α = 1e-9"],
            ([n, *(f"{compute_max_binomial_miss_rate(n, a) / a:.3f}" for a in (0.05, 1e-9))] for n in (10, 100, 1000)),
        )
        _print_table(
            f"Means: {legend}",
            ["distribution", "samples", "runs", "betting", "normal, strict", "normal, relaxed"],
            (
                _make_mean_row(name, distribution, sample_count, scale_runs(run_count))
                for name, distribution in DISTRIBUTIONS.items()
                for sample_count, run_count in ((200, 4000), (10_000, 2000), (100_000, 300))
            ),
        )
        tails = ((name, *measure_tail_misses(*case, scale_runs(100), INTERVAL_ALPHA)) for name, case in TAILS.items())
        _print_table(
            f"tail(), {scale_runs(100)} runs: {legend}",
            ["event", "method", "misses"],
            ([name, methods, _format_miss_rates(misses)] for name, methods, misses in tails),
        )
        terms = WEIGHTED_TERMS | {
            f"P(Z > 0), {name}": (lambda rng, size, draw_rows=draw_rows: P(draw_rows(rng, size) > 0), 0.5)
            for name, draw_rows in DEPENDENT_ROWS.items()
        }
        _print_table(
            f"Weighted draws and dependent rows, {scale_runs(400)} runs: misses of the lower / upper bound, and how "
            f"often the interval was narrower than the value; {guarantee}",
            ["term", "finite-sample", "strict", "relaxed"],
            (
                [name, *map(_format_miss_rates, measure_point_misses(*case, scale_runs(400), INTERVAL_ALPHA).values())]
                for name, case in terms.items()
            ),
        )
        pairs = {"P(U ≤ p)": (make_probability_claim(), make_probability_claim(VIOLATION_FACTOR))}
        pairs |= {
            name: (make_mean_claim(distribution), make_mean_claim(distribution, VIOLATION_FACTOR))
            for name, distribution in DISTRIBUTIONS.items()
        }
        pairs |= {
            name: (make_weighted_claim(name), make_weighted_claim(name, VIOLATION_FACTOR)) for name in WEIGHTED_TERMS
        }
        pairs |= {
            name: (make_dependent_claim(draw_rows), make_dependent_claim(draw_rows, VIOLATION_FACTOR))
            for name, draw_rows in DEPENDENT_ROWS.items()
        }
        _print_table(
            f"Complete audits with search, at quick effort and α = {RUN_ALPHA}: pass / inconclusive / fail",
            ["distribution", "true, at equality", "false by 15%"],
            (
                [name, _format_verdict_counts(true, scale_runs(14)), _format_verdict_counts(false, scale_runs(4))]
                for name, (true, false) in pairs.items()
            ),
        )


if __name__ == "__main__":
    run_benchmark(*map(float, sys.argv[1:]))
