"""Tuning values of the extension of a range. A position is the decimal logarithm of a distance."""

from dataclasses import dataclass


@dataclass(frozen=True)
class CoverageConfig:
    # Start points.
    tightest_point_count: int = 2  # of a deterministic claim, which also starts from one generic point
    max_random_direction_count: int = 2  # a random claim follows the directions with the highest ratios...
    min_random_ratio: float = 0.25  # ...above this one...
    min_relative_position: float = 0.6  # ...at a point whose position is at least this fraction of the last one

    # Exact arithmetic.
    exact_positions: tuple[int, ...] = (16, 32, 64, 128, 256, 512, 1024)
    max_bound_digits: int = 12  # a bound with more digits may be rounded, so no exact value approaches it

    # Floating point. A profile has this many equally spaced positions, and ends where the explored range does.
    profile_point_count: int = 4
    max_position_multiple: float = 4  # the extension ends at this multiple of the last explored position...
    max_cost_multiple: float = 8  # ...or at this multiple of the cost limit
    extension_fractions: tuple[float, ...] = (1, 1 / 2, 1 / 4, 1 / 16, 0)  # tried until floats resolve a profile
    min_extension: float = 0.3  # in positions; a shorter extension is omitted
    min_relative_gap: float = 1e-14  # between a float and an exclusive bound other than 0
    bisection_step_count: int = 12  # toward the cost limit
    screening_work: float = 0.5  # work budgets at the last position of a sampled claim's first profile...
    extended_work: float = 8  # ...and of its extended one
    work_decay: float = 0.4  # per position before the last, where calls are usually cheaper
    repeat_count: int = 16  # calls per position of a random pointwise claim

    # Extrapolation.
    min_increment: float = 1e-6  # a smaller increase of the ratio may be rounding error
    saturation_fraction: float = 0.01  # a ratio that ends this fraction of its last increase from 1 has converged
    standard_error_count: float = 2  # a noisy increase must exceed this many standard errors
    error_multiples: tuple[float, float] = (1, -0.5)  # added to the last increase: to extend, and to report a gap
    noisy_step_count: int = 8  # a noisy ratio is extrapolated by at most this many times its last increase


COVERAGE_CONFIG = CoverageConfig()
