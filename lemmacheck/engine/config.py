"""Tuning values of profiling and of the search strategies."""

from dataclasses import dataclass
from typing import NamedTuple


class ProfilingAttempt(NamedTuple):
    search_limit: float
    constant_scale: float
    point_count: int


@dataclass(frozen=True)
class ProfilingConfig:
    """How the first calls of a claim are chosen, and how far its unbounded parameters are followed."""

    # Tried until a point satisfies the premises. The limit grows slowly, since the cost of a call is still unknown.
    attempts: tuple[ProfilingAttempt, ...] = (
        ProfilingAttempt(8, 1.0, 12),
        ProfilingAttempt(64, 1e-3, 48),
        ProfilingAttempt(64, 1e3, 48),
        ProfilingAttempt(1024, 1.0, 200),
        ProfilingAttempt(1e6, 1e-6, 2000),
    )
    point_count: int = 6  # points that are called to determine the kind
    call_work: float = 1e5  # of one such call...
    max_call_size: int = 128  # ...with at most this many replicates
    max_repeated_work: float = 1e7  # a more expensive call is not repeated to check its randomness
    min_varied_sample_count: int = 12  # samples that differ from the mode, so that equal batches are no coincidence

    # Limits of the search and of a sweep. A step is one executed line, or 64 bytes of peak memory.
    max_search_entries: int = 256  # in the array parameters
    max_sweep_entries: int = 2**14
    max_search_steps: int = 2**13
    max_sweep_steps: int = 2**19
    max_random_sweep_steps: int = 2**16  # a random claim is called on many replicates
    declared_memory_weight: float = 0.5  # of those bytes, for a deterministic claim with a declared cost
    distance_exponents: range = range(2, 41)  # the powers of two that are tried
    max_measured_distance: float = 2**24  # steps are not measured beyond this
    max_scale_limit: float = 1e6  # for the search of an unbounded array's factor
    random_sweep_limits: tuple[float, float] = (1e12, 2.0**31)  # of a real number and of an integer
    deterministic_sweep_limits: tuple[float, float] = (1e150, 2.0**52)


@dataclass(frozen=True)
class StrategyConfig:
    """How a claim's budget is divided among its initial design, its searches and their candidates."""

    # The budget of a search, which grows with the number of coordinates up to a limit.
    enumeration_multiple: int = 4  # of the evaluation budget; a finite space of this size is enumerated
    enumeration_batch_size: int = 256
    enumeration_overhead: float = 5  # per point of an expensive claim, in calls
    budget_width_offset: float = 16  # the multiple is 1 + width, but at most this + sqrt(width)...
    max_budget_multiple: float = 28  # ...and at most this
    random_budget_per_coordinate: float = 1 / 4  # a random claim's multiple is 1 + this * width...
    max_random_budget_multiple: float = 4  # ...up to this

    # The engine's own cost, in plain calls.
    decode_cost: float = 0.25  # of a row, even one that is never evaluated
    verification_cost: float = 16  # of a check for rounding error
    exact_operation_cost: float = 0.2  # at a point where floats overflow
    max_unsupported_count: int = 8  # such points in a row that exact arithmetic refuses, after which it is not tried
    step_cost: float = 0.01  # of a line that a deterministic claim executes
    summary_cost: float = 4  # of summarizing a sampled call
    shrink_budget_multiple: float = 2  # of the evaluation budget
    shrink_step_cost: float = 40  # of an accepted simplification

    # The initial design.
    max_design_attempt_count: int = 6  # designs that are drawn until half of the points satisfy the premises
    premise_check_fraction: float = 1 / 64  # of the work budget; a more expensive point is assumed to satisfy them

    # Pointwise claims. A round lists the budget fractions of its concurrent searches.
    rounds: tuple[tuple[float, ...], ...] = ((0.15,), (0.15,), (0.35, 0.35))
    matrix_rounds: tuple[tuple[float, ...], ...] = ((0.35, 0.35), (0.35, 0.35))  # matrices need the most starts
    min_split_call_count: int = 4000  # a smaller budget is spent in one search
    split_cost_weight: float = 1 / 4  # a typical point costs this fraction of the most expensive design point
    points_per_task: tuple[int, int] = (16, 4)  # of a deterministic and of a random claim
    candidates_per_search: int = 6
    reverified_count: int = 2  # candidates per round whose intervals are drawn again
    held_enumeration_fraction: float = 1 / 512  # of the enumeration budget, if other parameters are held fixed
    min_round_gain: float = 1e-4  # relative; a round that gains less ends the search of a claim with slack
    tie_tolerance: float = 1e-14  # relative; closer sides of a strict relation may be exactly equal
    equality_point_count: int = 6  # the tightest points of a strict relation, which are rounded...
    equality_denominators: tuple[int, ...] = (1, 4, 12, 100)  # ...to fractions with at most these denominators...
    equality_digit_counts: tuple[int, ...] = (1, 3, 5)  # ...and to these numbers of significant digits

    # Sampled claims. A stage lists, for each concurrent search, its fractions of the budget and of the work per point.
    work_fraction: float = 1 / 3000  # the default work per evaluated point, as a fraction of the work budget
    stages: tuple[tuple[tuple[float, float], ...], ...] = (((0.5, 1 / 3000),), ((0.25, 1 / 400), (0.25, 1 / 40)))
    first_point_count: int = 10  # the other design points are verified only if none of these is violated
    start_point_count: int = 3  # the best points so far, from which a search starts
    design_candidate_count: int = 6  # design points that enter successive halving...
    search_candidate_count: int = 8  # ...and candidates of each search
    selected_count: int = 3
    halving_divisor: int = 3  # each round keeps one candidate in this many
    halving_work_fraction: float = 0.3  # of the work budget, per round
    neighbor_work_fraction: float = 0.4  # the same, against neighbors of the best candidate
    neighbor_round_count: int = 2
    max_neighbor_count: int = 8
    neighbor_factors: tuple[float, float] = (0.85, 1.15)  # applied to a continuous coordinate
    extra_alpha_fraction: float = 0.05  # for candidates that halving discarded, and as much for the extended ranges
    # One repeat of the check for ties spends 1/200 of the work budget. A second check rules out sampling noise.
    tie_work_divisors: tuple[int, int] = (200, 8)
    tie_repeat_count: int = 20
    search_tie_repeat_count: int = 6

    # Verdicts.
    max_unresolved_fraction: float = 0.1  # of the resolvable points, for a pass
    max_plotted_count: int = 80


@dataclass(frozen=True)
class EnumerationConfig:
    """How the integers of a deterministic claim are enumerated. Work is in minimal calls, such as of `n * n >= n`."""

    # The work of a call is the maximum of three estimates.
    lines_per_call: int = 64  # executed, also in libraries
    bytes_per_call: int = 64  # of peak memory, which is all that reveals arithmetic on large integers...
    memory_resolution: int = 4096  # ...rounded down to this, so that incidental allocations do not count
    cost_per_call: float = 256  # of a declared cost
    max_call_work: float = 512  # a larger call is not cheap, and ends the enumeration

    # The schedule measures the last rows of each segment.
    segment_sizes: tuple[int, int] = (8, 2**15)  # the minimum and the maximum
    segment_growth: float = 0.25  # the size of a segment, as a fraction of the rows before it
    measured_row_count: int = 4
    task_works: tuple[float, float] = (2**14, 2**16)  # of the first task, which runs alone, and of the others
    tasks_per_stage: int = 4

    # One task.
    batch_size: int = 256  # rows whose values exist at once
    chunk_size: int = 2**12  # rows between checks for a violation
    max_verification_count: int = 2**11  # of possible violations
    max_failure_count: int = 10**4  # of points that overflow or are undefined, which are slow to classify


ENUMERATION_CONFIG = EnumerationConfig()
PROFILING_CONFIG = ProfilingConfig()
STRATEGY_CONFIG = StrategyConfig()
