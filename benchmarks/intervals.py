"""The run times of the confidence intervals and their peers, and of two small tail probabilities."""

import time
from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import special, stats
from threadpoolctl import threadpool_limits

from benchmarks.machine import measure_min_time
from lemmacheck import check, claim, tail
from lemmacheck.intervals.betting import compute_betting_interval
from lemmacheck.intervals.binomial import compute_clopper_pearson_interval
from lemmacheck.intervals.normal import compute_normal_interval
from lemmacheck.intervals.summary import Summary

ALPHA = 1e-6
TIMING_DURATION = 0.3  # seconds of timing for each table entry
D = 1000

type IntervalFunction = Callable[[], Any]  # returns the lower and the upper bound


def compute_lemma_19_score(z: np.ndarray) -> np.ndarray:
    """Return <a_d, X_2>, up to a positive factor. The columns of `z` are the other coordinates' noise at two steps."""
    return -(np.maximum(z[:, : D - 1], 0) / 4 + z[:, D - 1 :]).sum(axis=1)


TAILS = {
    "Lemma 19 at d = 1000, t = 2": (lambda: tail(compute_lemma_19_score, 0, 2 * (D - 1)) <= 0.01, 9.057445e-4),
    "a Gaussian tail": (lambda: tail(lambda z: z[:, 0], -special.ndtri(1e-23)) <= 1e-22, 1e-23),
}


def compute_bernstein_interval(x: np.ndarray) -> tuple[float, float]:
    """Return Maurer and Pontil's empirical Bernstein interval for the samples `x` in [0, 1]."""
    log_term = np.log(4 / ALPHA)
    radius = np.sqrt(2 * x.var(ddof=1) * log_term / len(x)) + 7 * log_term / (3 * (len(x) - 1))
    return x.mean() - radius, x.mean() + radius


def compute_naive_betting_interval(x: np.ndarray) -> tuple[float, float]:
    """Return the betting interval for `x` in [0, 1], summing the log wealth of each stake over every sample."""

    def compute_lower_bound(z: np.ndarray) -> float:
        stakes = 2.0 ** np.arange(-21, 6) * 2 ** np.floor(-np.log2(z.mean()))
        return max(np.expm1((np.log1p(c * z).sum() - np.log(56 / ALPHA)) / len(z)) / c for c in stakes)

    return compute_lower_bound(x), 1 - compute_lower_bound(1 - x)


def _make_cases() -> list[tuple[str, IntervalFunction, str, IntervalFunction]]:
    rng = np.random.default_rng(0)
    hits = rng.binomial(10**5, 0.3, 1000)

    def compute_quantile_interval(k: Any) -> tuple[Any, Any]:
        return stats.beta.ppf(ALPHA / 2, k, 10**5 - k + 1), stats.beta.isf(ALPHA / 2, k + 1, 10**5 - k)

    def make_mean_cases(x: np.ndarray) -> list[tuple[str, IntervalFunction, str, IntervalFunction]]:
        def compute_bounded_interval() -> Any:
            return compute_betting_interval(Summary.from_samples(x), 0.0, 1.0, ALPHA)

        name = f"of {len(x):,} draws of Beta(10, 30)"
        return [
            (
                f"bounded mean {name}",
                compute_bounded_interval,
                "NumPy, the same bets",
                lambda: compute_naive_betting_interval(x),
            ),
            (
                f"bounded mean {name}",
                compute_bounded_interval,
                "NumPy, empirical Bernstein",
                lambda: compute_bernstein_interval(x),
            ),
            (
                f"mean {name}, with the tail diagnostic",
                lambda: compute_normal_interval(Summary.from_samples(x), ALPHA),
                "SciPy `ttest_1samp`, without one",
                lambda: stats.ttest_1samp(x, 0).confidence_interval(1 - ALPHA),
            ),
        ]

    def compute_scalar_interval() -> Any:
        return compute_clopper_pearson_interval(hits[0], 10**5, ALPHA)

    return [
        (
            "a probability",
            compute_scalar_interval,
            "SciPy `binomtest`",
            lambda: stats.binomtest(hits[0], 10**5).proportion_ci(1 - ALPHA),
        ),
        (
            "a probability",
            compute_scalar_interval,
            "SciPy `beta.ppf`, unchecked",
            lambda: compute_quantile_interval(hits[0]),
        ),
        (
            "1,000 probabilities",
            lambda: compute_clopper_pearson_interval(hits, 10**5, ALPHA),
            "SciPy `beta.ppf`, unchecked",
            lambda: compute_quantile_interval(hits),
        ),
        *make_mean_cases(rng.beta(10, 30, 10**4)),
        *make_mean_cases(rng.beta(10, 30, 10**6)),
    ]


def _format_time_and_width(method: IntervalFunction) -> str:
    low, high = method()
    return f"{1e3 * measure_min_time(method, TIMING_DURATION):.3g} | {np.mean(high - low):.3g}"


def run_benchmark() -> None:
    with threadpool_limits(1):
        print(f"| interval at α = {ALPHA:g} | ms | width | peer | its ms | its width |\n" + "|---" * 6 + "|")
        for name, method, peer_name, peer in _make_cases():
            print(
                f"| {name} | {_format_time_and_width(method)} | {peer_name} | {_format_time_and_width(peer)} |",
                flush=True,
            )
    print("\n| `tail()` at standard effort | exact | estimate | interval | s |\n" + "|---" * 5 + "|")
    for name, (relation, exact) in TAILS.items():
        start_time = time.perf_counter()
        worst = check(claim("tail")(relation)).worst
        seconds = time.perf_counter() - start_time
        assert worst is not None
        side = worst.left
        print(f"| {name} | {exact:.4g} | {side.estimate:.4g} | {side.low:.4g} to {side.high:.4g} | {seconds:.2g} |")


if __name__ == "__main__":
    run_benchmark()
