"""The verdicts of the growth classifier on generated curves whose limits are known.

`python -m benchmarks.growth [SEED]` draws other curves.
"""

import math
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from scipy import special

from benchmarks.commands import print_table
from lemmacheck.engine.constants.classifier import classify_curve
from lemmacheck.engine.constants.curve import Curve, StopReason
from lemmacheck.result import Trend

CURVE_COUNT = 600  # of each of the four combinations of bounded or unbounded, and exact or noisy
DEFAULT_SEED = 2027

type Family = Callable[[np.random.Generator, np.ndarray, bool], np.ndarray]  # log K at the positions x = log n


def _draw_log_uniform(rng: np.random.Generator, low: float, high: float) -> float:
    return math.exp(rng.uniform(math.log(low), math.log(high)))


def _draw_knee(rng: np.random.Generator, x: np.ndarray, is_noisy: bool) -> float:
    """Return the position at which a bounded curve bends. Noise would hide a bend beyond the last position."""
    return rng.uniform(0.2 * x[-1], x[-1] - 1 if is_noisy else x[-1] + 7)


def _draw_exponent(rng: np.random.Generator, x: np.ndarray, is_noisy: bool) -> float:
    """Return the exponent of a power of n. Under noise it adds at least 40% over the last doubling of log n."""
    return _draw_log_uniform(rng, 0.7 / x[-1] if is_noisy else 0.005, 2)


def _add_offset(rng: np.random.Generator, log_scales: np.ndarray, is_noisy: bool) -> np.ndarray:
    """Add a constant of up to 100 times the last value of K, or under noise of up to half of it."""
    return np.logaddexp(log_scales, log_scales[-1] + math.log(_draw_log_uniform(rng, 1e-3, 0.5 if is_noisy else 100)))


def _draw_late_peak(rng: np.random.Generator, x: np.ndarray, is_noisy: bool) -> np.ndarray:
    peak = x[-1] * _draw_log_uniform(rng, 0.1, 1.5 if is_noisy else 100)
    return rng.uniform(0.5, 4) * (np.log(x) - x / peak)


def _draw_log_ratio(rng: np.random.Generator, x: np.ndarray, is_noisy: bool) -> np.ndarray:
    knee = x[-1] * _draw_log_uniform(rng, 0.01, 0.5 if is_noisy else 100)
    return rng.uniform(0.5, 3) * np.log(x / (x + knee))


def _draw_geometric_sum(rng: np.random.Generator, x: np.ndarray, is_noisy: bool) -> np.ndarray:
    excess = np.minimum(x - _draw_knee(rng, x, is_noisy), 10)
    return np.where(excess < -30, excess, np.log(-np.expm1(-np.exp(np.maximum(excess, -30)))))


def _draw_masked_power(rng: np.random.Generator, x: np.ndarray, is_noisy: bool) -> np.ndarray:
    """Return n**a / log(n)**b. Its minimum may lie beyond the last position only if it is exact."""
    degree, minimum = rng.uniform(1, 5), x[-1] * _draw_log_uniform(rng, 0.05, 0.4 if is_noisy else 8)
    return degree * (x / minimum - np.log(x))


BOUNDED_FAMILIES: dict[str, Family] = {
    "constant": lambda rng, x, _: np.zeros_like(x),
    "1 − n^−a": lambda rng, x, _: np.log1p(-rng.uniform(0.1, 1) * np.exp(-_draw_log_uniform(rng, 0.1, 2) * x)),
    "1 − (log n)^−a": lambda rng, x, _: np.log1p(-rng.uniform(0.1, 1) * (1 + x) ** -_draw_log_uniform(rng, 0.2, 3)),
    "1 + (log n)^−a": lambda rng, x, _: np.log1p(_draw_log_uniform(rng, 0.1, 10) * x ** -rng.uniform(0.5, 2)),
    "n^−a": lambda rng, x, _: -_draw_log_uniform(rng, 0.01, 1) * x,
    "Gaussian quantile / √(log n)": lambda rng, x, _: np.log(-special.ndtri_exp(-x - math.log(2)) / np.sqrt(x)),
    "n / (n + m)": lambda rng, x, is_noisy: -np.logaddexp(0, _draw_knee(rng, x, is_noisy) - x),
    "geometric sum": _draw_geometric_sum,
    "min(n, m)": lambda rng, x, _: np.minimum(x, rng.uniform(0.1, 0.9) * x[-1]),
    "(log n / (log n + m))^a": _draw_log_ratio,
    "(log n)^b / n^a": _draw_late_peak,
    "oscillation": lambda rng, x, _: _draw_log_uniform(rng, 1e-4, 0.05) * np.sin(rng.uniform(10, 100) * x),
}
UNBOUNDED_FAMILIES: dict[str, Family] = {
    "n^a": lambda rng, x, is_noisy: _draw_exponent(rng, x, is_noisy) * x,
    "c + n^a": lambda rng, x, is_noisy: _add_offset(rng, _draw_exponent(rng, x, is_noisy) * x, is_noisy),
    "n^a log n": lambda rng, x, is_noisy: _draw_exponent(rng, x, is_noisy) * x + np.log(x),
    "n^a / (log n)^b": _draw_masked_power,
    "(log n)^a": lambda rng, x, _: rng.uniform(0.5, 3) * np.log(x),
    "c + (log n)^a": lambda rng, x, is_noisy: _add_offset(rng, rng.uniform(0.5, 3) * np.log(x), is_noisy),
    "log n + c / n": lambda rng, x, _: np.log(x + _draw_log_uniform(rng, 0.1, 20) * np.exp(-x)),
    "⌈log₂ n⌉": lambda rng, x, _: np.log(np.ceil(x / math.log(2))),
    "log n / log log n": lambda rng, x, _: np.log(x / np.log(x + rng.uniform(2, 5))),
    "Gaussian maximum": lambda rng, x, _: np.log(2 * x + 1 - np.log1p(4 * np.pi * x) / 2) / 2,
}


class GeneratedCurve(NamedTuple):
    family: str
    curve: Curve


def _draw_range(rng: np.random.Generator, is_noisy: bool) -> tuple[float, StopReason]:
    """Return a last position and a stop reason like those of real sweeps."""
    ranges = (
        [(rng.uniform(7, 12), StopReason.COST)] * 2
        + [(rng.uniform(21, 28), StopReason.FLOAT_RANGE)] * 2
        + [(rng.uniform(4, 12), StopReason.NOISE)]
        if is_noisy
        else [
            (rng.uniform(8, 15), StopReason.COST),
            (_draw_log_uniform(rng, 27, 345), StopReason.FLOAT_RANGE),
            (1000 * math.log(10), StopReason.EXACT_RANGE),
        ]
    )
    return ranges[rng.integers(len(ranges))]


def generate_curves(families: dict[str, Family], is_noisy: bool, count: int, seed: int) -> Iterator[GeneratedCurve]:
    """Yield `count` curves of `families`. The standard error of a noisy one is 0.1% to 3%, and may rise fourfold."""
    rng, names = np.random.default_rng([seed, is_noisy, len(families)]), list(families)
    for index in range(count):
        name, (last_position, stop_reason) = names[index % len(names)], _draw_range(rng, is_noisy)
        positions = last_position * 2 ** (-np.arange(5 if is_noisy else 8)[::-1] / 2)
        log_scales = families[name](rng, positions, is_noisy) + rng.uniform(-5, 5)
        if is_noisy:
            errors = _draw_log_uniform(rng, 1e-3, 0.03) * np.geomspace(1 / rng.uniform(1, 4), 1, len(positions))
            log_scales = log_scales + errors * rng.standard_normal(len(positions))
        else:
            errors = np.full(len(positions), 1e-12 if stop_reason is StopReason.EXACT_RANGE else 5e-8)
            log_scales = log_scales + errors * rng.uniform(-1, 1, len(positions))
        yield GeneratedCurve(
            name,
            Curve(
                positions,
                log_scales,
                log_scales - 2 * errors,
                log_scales + 2 * errors,
                stop_reason,
                is_sampled=is_noisy,
            ),
        )


def count_trends(families: dict[str, Family], is_noisy: bool, count: int, seed: int) -> dict[str, Counter[Trend]]:
    """Classify the curves of `generate_curves`, and count the trends by family."""
    counts: dict[str, Counter[Trend]] = {name: Counter() for name in families}
    for name, curve in generate_curves(families, is_noisy, count, seed):
        counts[name][classify_curve(curve)] += 1
    return counts


def _format_counts(counts: Counter[Trend]) -> str:
    return " / ".join(str(counts[trend]) for trend in (Trend.SETTLES, Trend.UNCLEAR, Trend.GROWS))


def run_benchmark(seed: int = DEFAULT_SEED) -> None:
    for title, families in (("Bounded", BOUNDED_FAMILIES), ("Unbounded", UNBOUNDED_FAMILIES)):
        print(f"\n### {title} curves: pass / inconclusive / fail\n")
        columns = [count_trends(families, is_noisy, CURVE_COUNT, seed) for is_noisy in (False, True)]
        rows = [[name, *(_format_counts(column[name]) for column in columns)] for name in families]
        totals = ["all", *(_format_counts(sum(column.values(), Counter())) for column in columns)]
        print_table(["K", "exact", "with sampling noise"], [*rows, totals])


if __name__ == "__main__":
    run_benchmark(*map(int, sys.argv[1:]))
