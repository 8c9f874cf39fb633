"""Tuning values of the search. Budgets are in plain calls of a claim; a range is for a log- or uniform draw."""

from dataclasses import dataclass


@dataclass(frozen=True)
class SearchConfig:
    """How the portfolio divides its budget, and when it stops."""

    # Global sampling, which precedes the local optimizers.
    sampling_fraction: float = 0.12  # of the budget, for exact objectives over arrays
    broad_sampling_fraction: float = 0.3  # where local optimizers gain little: noise, few calls or few coordinates
    min_local_call_count: int = 800  # fewer calls than this count as few
    sampling_fraction_after_violation: float = 0.5  # of the sampling budget
    sampling_batch_counts: tuple[int, int] = (3, 8)  # without and with arrays, since one batch has one shape
    first_batch_size: int = 4  # until the cost of a call is known
    max_sampling_batch_size: int = 256
    recorded_row_count: int = 4  # rows per batch that enter the reported ranges

    # Allocation among the optimizers.
    max_run_fraction: float = 1 / 4  # of the budget, for one run on an exact objective...
    max_small_run: tuple[float, float] = (1 / 2, 3000)  # ...or this fraction, up to this many calls, if that is more
    sampled_run_divisor: int = 5  # one run on a sampled objective gets at most 1/5 of the budget
    run_call_count: int = 1200  # one run makes at most this many calls...
    run_calls_per_coordinate: int = 120  # ...and this many per coordinate
    initial_spend: tuple[float, float] = (1 / 8, 1000)  # a fraction of the budget and its cap, which orders first runs
    initial_spend_range: tuple[float, float] = (0.2, 1)
    progress_weight: float = 3  # an optimizer that keeps improving the incumbent gets 1 + this times its weight
    progress_rate: float = 0.3  # of the moving average of improvements
    min_suitability: float = 0.03  # the remaining weight of an optimizer that does not suit the objective
    suitability_rate: float = 0.4  # of the moving average of suitability
    derivative_free_discount: float = 0.7  # in many dimensions, where gradients are informative
    margin_weight_without_ratio: float = 8.0  # of `maximize_margin`, if a side is 0 or the signs differ
    bound_weight_at_equality: float = 14.0  # of `minimize_bound`, if matrices of rank 3 or more give equality
    bound_weight_without_arrays: float = 1.0
    max_stall_fraction: float = 0.6  # of the base budget; after a violation, the search stops when it has no progress
    polish_fraction: float = 0.06  # of the budget, for refining the incumbent
    near_equality: float = 0.01  # a score this close to 0 counts as equality for allocation

    # Candidates.
    candidate_count: int = 24  # returned by a search
    pool_sizes: tuple[int, int] = (96, 192)  # the pool is cut to the first size when it exceeds the second
    final_verification_count: int = 3
    tie_verification_counts: tuple[int, int] = (2, 32)  # for a non-strict and for a strict relation
    min_relative_gain: float = 1e-3  # over the incumbent, for verifying a candidate immediately
    score_resolution: float = 1e-8  # smaller differences between scores are ties

    # Start points.
    incumbent_start_probability: float = 0.25
    elite_count: int = 48  # an elite start is one of this many best candidates...
    elite_exponent: int = 3  # ...at a rank proportional to a uniform number to this power
    generic_start_probability: float = 0.3  # of matrices without structure
    start_batch: tuple[float, int, int] = (1 / 8, 2, 32)  # fraction of the run's budget, minimum and maximum rows
    perturbation_batch: tuple[float, int, int] = (1 / 8, 2, 16)
    stationary_score: float = -1e-7  # a start between this score and 0 is on the plateau of equality...
    stationary_rank_score: float = -2.0  # ...and is ranked as if it had this one

    # Batches and niches.
    max_batch_coordinates: int = 2_000_000  # bounds the memory of a batch
    niches_per_decade: float = 1.5  # of a probability bound
    min_niche: int = -8

    # Array shapes.
    wide_layout_width: int = 16  # coordinates
    size_thresholds: tuple[float, float] = (0.15, 0.3)  # a uniform draw below these gives the largest, or a small, size
    low_rank_redraw_probability: float = 0.7  # counterexamples of rank 1 or 2 are found quickly
    wide_redraw_probability: float = 0.5  # runs in wide layouts are slow
    shrink_probability: float = 1 / 3  # that a resize decreases the size
    resize_log_step_range: tuple[float, float] = (-2, -0.5)
    resize_step_multiples: tuple[int, ...] = (1, 2, 4, 8, -8, 32, -32)  # tried until the size changes

    # Shrinking.
    shrink_pass_count: int = 2
    shrink_digit_counts: tuple[int, ...] = (0, 1, 2, 3, 5)  # decimals after the leading digit
    shrink_integer_count: int = 32  # the simplest integers, which are tried one by one
    max_bisected_integer: int = 2**64  # a larger one is only reduced to a power of ten
    shrink_entry_count: int = 200  # entries of an array that are rounded individually


@dataclass(frozen=True)
class OptimizerConfig:
    """Step sizes and stopping rules of the local optimizers. A batch is (fraction of the budget, min, max rows)."""

    # BFGS.
    difference_step: float = 1e-6  # of a finite difference, as a fraction of a direction...
    max_direction_length: float = 0.1  # ...whose length is clipped to this
    max_first_gain: float = 0.2  # the increase that the first step aims for
    step_multiples: tuple[float, ...] = (0.3, 1, 3)  # of the Newton step, in the line search
    long_step_multiples: tuple[float, ...] = (8, 24, 80)  # tried if the longest step was best
    short_step_multiples: tuple[float, ...] = (0.08, 0.01, 5e-4)  # tried if no step improved
    progress_interval: int = 6  # steps between tests of progress
    min_curvature: float = 1e-12  # below this, the Hessian is not updated
    min_relative_derivative: float = 1e-5  # a coordinate with a smaller partial derivative stays fixed

    # Gradient optimizers.
    max_step_count: int = 120
    free_coordinate_batch: tuple[float, int, int] = (1 / 5, 2, 160)  # coordinates that move in one run
    line_search_call_count: int = 4  # per step, in addition to one call per coordinate
    target_batch_size: int = 90  # calls per step over all starts
    min_step_count: int = 20  # that the budget must cover for each start
    log_inset_range: tuple[float, float] = (-5, -1.5)  # the distance of a start from a bound, per row...
    inset_factor_range: tuple[float, float] = (0.2, 1)  # ...times this, per entry...
    polish_inset_factor: float = 1e-3  # ...and this, when polishing
    zero_inset_probability: float = 0.8  # otherwise zeros stay exact, which preserves sparsity
    snap_distances: tuple[float, ...] = (1e-9, 1e-6, 1e-4, 1e-2)  # entries this close to a bound are tried on it
    log_equality_range: tuple[float, float] = (-6, -2.5)  # a run ends this close to equality...
    polish_equality: float = 1e-9  # ...or this close, when polishing
    min_progress: float = 0.02  # relative, per progress interval
    polish_min_progress: float = 1e-5
    normalize_probability: float = 0.75  # that `maximize_margin` holds each array at length 1
    zero_margin: float = 1e-14  # relative to the first margins
    bound_step_range: tuple[int, int] = (10, 26)  # steps of `minimize_bound`
    log_bound_weight: float = 0.05  # scales its objective to that of a score
    min_bound_progress: float = 1e-3
    spectrum_batch: tuple[float, int, int] = (1 / 8, 8, 150)  # the maximum is per start

    # Evolution.
    offspring_batch: tuple[float, int, int] = (1 / 7, 6, 80)
    offspring_per_parent: int = 8
    max_stall_count: int = 4  # generations without improvement
    min_improvement: float = 1e-4  # relative to the distance from the boundary
    score_digits: int = 12  # scores that agree to this many decimals are ties
    neighbor_count: int = 16

    # Covariance adaptation.
    max_covariance_width: int = 64  # coordinates
    cma_offspring_batch: tuple[float, int, int] = (1 / 12, 8, 40)  # the maximum grows by the number of coordinates
    cma_offspring_per_parent: int = 3
    max_learning_rate: float = 0.45
    log_spread_range: tuple[float, float] = (-1.7, -0.5)  # the initial standard deviation
    relative_spread_probability: float = 0.5  # that it is proportional to each coordinate...
    min_relative_spread: float = 0.02  # ...plus this
    cma_max_stall_count: int = 8
    stall_contraction: float = 0.6  # of the covariance, after a generation without improvement

    # Bisection.
    exact_segment_batch: tuple[float, int, int] = (1 / 12, 2, 40)
    sampled_segment_batch: tuple[float, int, int] = (1 / 12, 2, 8)
    exact_bisection_count: int = 13  # doubled when polishing
    sampled_bisection_count: int = 6
    long_segment_probability: float = 0.25  # otherwise the second endpoint is a mutation of the first
    max_continuous_count: int = 3  # consecutive steps that change both sides, after which a segment has no jump


@dataclass(frozen=True)
class PremiseConfig:
    """When and how the search follows premises."""

    min_rejected_fraction: float = 0.7  # of the globally sampled points; with fewer, premises are not followed
    call_cost: float = 2  # of a call that records the constraints...
    operation_cost: float = 0.05  # ...and of each of its operators
    difference_step: float = 1e-7  # of a finite difference

    # Reading premises as constraints.
    max_alternative_count: int = 4  # the last tests before a premise, which may have decided it
    max_new_constraint_count: int = 24  # tests that one point may reveal
    max_guard_violation: float = 0.5  # relative; a call ends at a comparison of two numbers that fails by more
    max_operation_count: int = 5000  # of one call

    # Projection.
    max_projection_step_count: int = 24
    max_projection_failure_count: int = 6  # consecutive, among design points
    step_multiples: tuple[float, ...] = (1, 0.4, 0.1, 0.01)  # of the Newton step, tried until one makes progress
    max_residual_ratio: float = 0.995  # a step that reduces the residual less is no progress
    max_step_multiple: float = 1e4  # of the largest distance to one constraint
    relative_overshoot: float = 0.01  # a step aims inside an inequality by this fraction of that distance...
    min_overshoot: float = 1e-14  # ...plus this
    rounding_attempt_count: int = 32  # neighbouring floats that are tried at an equality

    # An equality holds if relative changes of the parameters, of this size, can change it by much more than it is off.
    sensitivity_step: float = 1e-13
    sensitivity_pair_count: int = 4
    max_relative_residual: float = 0.1

    # Sequential quadratic programming.
    max_solver_step_count: int = 60
    max_solver_run_count: int = 4  # each new constraint restarts the solver
    line_search_call_count: int = 3  # per step, in addition to one call per coordinate
    loss_tolerance: float = 1e-10
    undefined_loss: float = 1e6
    rank_tolerance: float = 1e-4  # of equalities with unit gradients
    margin_probability: float = 0.25  # that a run maximizes the difference of the sides, and not their ratio

    # Evolution.
    max_stall_count: int = 12  # mutants without improvement


PREMISE_CONFIG = PremiseConfig()
SEARCH_CONFIG = SearchConfig()
OPTIMIZER_CONFIG = OptimizerConfig()
