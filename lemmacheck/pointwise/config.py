"""Tuning values of pointwise verification."""

from dataclasses import dataclass


@dataclass(frozen=True)
class PointwiseConfig:
    """Budgets and thresholds for verifying one point. docs/arithmetic.md describes the checks."""

    budget_fraction: float = 1 / 16  # of the effort's work and samples, for the replicates at one point

    # Exact arithmetic. Each pair of operation limits is for a point that seems to hold, and for any other.
    initial_precision: int = 192  # in bits
    final_precision: int = 1280  # spans the range of floats; twice the bits of the longest parameter are added
    call_operation_limits: tuple[int, int] = (10_000, 200_000)
    task_operation_limits: tuple[int, int] = (100_000, 600_000)  # past these, a task's calls get the minimum limit
    min_operation_limit: int = 1000
    max_failure_count: int = 4  # consecutive unsupported calls, after which a point that seems to hold gets none
    max_size_multiple: float = 16  # of an integer's sweep limit; beyond it only exact arithmetic is tried
    max_disagreement: float = 1e-6  # in score, between exact arithmetic and floats that perturbation leaves stable

    # Perturbation. Each pair of repeat counts is for a point that holds, and for a violation.
    deterministic_repeat_counts: tuple[int, int] = (2, 6)
    random_repeat_counts: tuple[int, int] = (1, 3)
    call_perturbation_limits: tuple[int, int] = (10_000, 100_000)  # in a longer call only parameters are perturbed
    task_perturbation_limits: tuple[int, int] = (30_000, 100_000)  # operations, past which a task uses...
    min_repeat_counts: tuple[int, int] = (0, 3)  # ...these counts, except for a violation that shows no noise
    simulated_interval_repeat_counts: tuple[int, int] = (0, 1)  # such an interval is far wider than its rounding error
    tie_repeat_counts: tuple[int, int] = (40, 12)  # deterministic and random; a few repeats can all miss a tie
    min_noise_multiple: float = 1000  # the margin of a violation must exceed its rounding noise by this factor
    min_interval_noise_multiple: float = 20  # the same, for between()
    max_relative_noise: float = 1e-4  # of the sides; a point with more rounding noise decides nothing


POINTWISE_CONFIG = PointwiseConfig()
