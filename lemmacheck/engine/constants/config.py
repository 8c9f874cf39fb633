"""Tuning values for unnamed constants. docs/constants.md describes the method."""

import math
from dataclasses import dataclass


@dataclass(frozen=True)
class ConstantConfig:
    """Precisions and budgets for the minimum constant scale. Fractions are of the budget of an ordinary point."""

    # Root finding, in the logarithm of the scale.
    log_scale_range: tuple[float, float] = (math.log(1e-12), math.log(1e300))  # a smaller scale counts as 0
    exact_log_scale_range: tuple[float, float] = (-3e3, 3e4)
    infeasible_log_scale: float = math.log(1e30)  # a point violated up to at least here has no constant
    min_violation_reduction: float = 1.1  # a violation that squaring the scale reduces by this may yet have a constant
    float_precision: float = 1e-8
    exact_precision: float = 1e-11
    min_exact_excess: float = 1e-3  # a smaller logarithm of the ratio suggests that the constant is in a minor term
    approximate_precision: float = 0.03
    precision_per_tolerance: int = 5  # the final sampled root is this many times as precise as the tolerance
    default_step: float = 0.35  # where a call only shows on which side the root lies
    min_step: float = 0.05
    step_growth: float = 3
    min_bracket_reduction: float = 0.45  # each step is at least this fraction of the precision from the bracket
    max_bound_bracket: float = 0.3  # the width of the bracket around a confidence bound...
    bound_bracket_fractions: tuple[float, float] = (0.3, 0.7)  # ...and its fraction of the radius: final, approximate
    upper_bound_range: float = 2  # an upper confidence bound is sought this far above the estimate
    min_probability: float = 1e-300
    max_relative_width: float = 0.7  # of the interval of a resolved scale

    # Rounding error.
    rounding_probe_offset: float = 1e-3  # the relative distance below a scale at which rounding error is checked
    max_score_error: float = 1e-6  # the change that rounding may cause in the score there
    min_sensitive_score: float = 1e-4  # at that distance; a smaller violation is checked more strictly
    max_rounding_uncertainty: float = 0.05
    min_zero_scale_slack: float = 10  # in rounding floors, for believing that every scale satisfies the relation

    # The search for the worst point.
    design_scales: tuple[float, ...] = (1.0, 1e-3, 1e3)  # tried until enough design points satisfy the premises
    zero_scale_substitute: float = 1e-3  # replaces a scale of 0, at which a small constant would be infinite
    design_fraction: float = 1 / 64
    search_fraction: float = 1 / 32
    min_search_samples: int = 128
    round_count: int = 3
    search_work_fraction: float = 1 / 1000
    candidates_per_round: int = 6
    remeasure_step: float = 0.8  # after a scale collapses on fresh samples, the next one tried is below this fraction
    retained_point_count: int = 3  # earlier maximizers that start the next round, and that are verified
    min_exact_gain: float = 1e-7  # relative, for a new maximum
    min_round_gain: float = 1e-4
    divergence_factor: float = 10  # a scale that still rose by this factor in the last round is diverging
    bound_approach_count: int = 6  # steps toward a bound at which the claim is undefined...
    bound_approach_factor: int = 8  # ...each of which divides the distance by this
    premise_mutant_count: int = 8  # per generation, where a premise determines the scale
    premise_stall_multiples: tuple[float, float] = (4, 0.5)  # of the design size: deterministic, random
    premise_generation_multiple: int = 3  # of the stall count

    # Verification.
    max_attempt_count: int = 3  # to find a scale that satisfies the relation at every verified point
    final_fraction: float = 0.5
    min_final_samples: int = 256
    sampled_headroom: float = 1.15  # many sampled points need nearly the maximum, and would be undecided at it
    exact_headroom: float = 1 + 1e-6
    raise_point_count: int = 3  # violated points whose own scale is computed
    max_size_doubling_count: int = 12  # to satisfy a premise such as n >= C...
    max_cost_multiple: float = 64  # ...up to this multiple of the cost limit
    min_point_divisor: int = 4  # sizes are doubled if under 1/4 of the design satisfies the premises

    # Several constants.
    tightening_fraction: float = 0.8  # a constant is reported alone if it needs less than this of the joint scale
    fixed_constant_headroom: float = 4  # over the joint scale, for the other constants in the sweep of one


@dataclass(frozen=True)
class GrowthConfig:
    """The measurement of a growth curve.

    A position is log n, or the logarithm of the inverse distance to a finite limit. A step is half a doubling of the
    position, counted back from the last grid point.
    """

    # Limits.
    near_bound_fraction: float = 0.03  # a worst point this close to a bound, to 0 or to another array starts a sweep
    joint_unbounded_coordinate: float = 0.8  # directions in which the worst point lies this far out...
    joint_exclusive_distance: float = 1e-3  # ...or this close to an exclusive bound, are also swept together
    max_pair_count: int = 6  # other pairs of directions
    max_swept_entry_count: int = 256
    sharp_peak_distances: tuple[float, float] = (1e-7, 1e-3)  # a scale that falls between these, relative to a peak...
    sharp_peak_factor: float = 1.2  # ...by this factor may have a singularity there
    singularity_digit_count: int = 4  # its location is rounded to these digits...
    singularity_tolerance: float = 1e-7  # ...if that changes it by less than this fraction
    max_inverse_distances: tuple[float, float] = (1e100, 1e12)  # in floats: from 0 if deterministic, and otherwise
    default_sweep_limit: float = 1e150
    exact_position: float = 1000 * math.log(10)
    limit_digit_count: int = 10  # a limit with more digits was computed in floats, and is not approached exactly
    min_swept_probability: float = 1e-8  # a sweep that resolves this has covered its range

    # Other cases: the options of a choice, and the values of a parameter that a constant may depend on.
    held_margins: tuple[float, ...] = (0.1, 0.01, 0.0)  # 0 stands for the inclusive bounds at the worst point
    central_held_margin: float = 0.5  # tried if the rise at the first margin slows, but does not end within the range
    decisive_log_rise: float = math.log(1e6)  # growth at the second margin must rise by this to be a failure
    max_case_count: int = 14
    min_case_growth: float = 1.1  # over one doubling, for sweeping another case

    # The grid.
    min_position: float = 0.6
    max_doubling_count: int = 12
    grid_digit_count: int = 12  # of a value beyond floats
    position_tolerance: float = 1.01  # of the largest position within the cost limit
    extension_cost_multiples: tuple[int, ...] = (4, 16)  # of the last grid point, for those that confirm growth
    peak_tolerance: float = 0.2  # in the position of a peak that a premise causes
    max_tight_decrease: float = 1.5  # a scale that falls by more in the last doubling would hide a missing factor

    # The search over the other parameters at a grid point. Fractions are of the whole search budget.
    search_fraction: float = 0.08
    near_search_fraction: float = 0.04
    far_search_fraction: float = 0.01
    far_position: float = 20
    min_search_call_count: int = 150
    search_work_fraction: float = 1 / 500
    max_search_log_scale: float = math.log(1e300)
    start_point_count: int = 5

    # Pointwise claims.
    pointwise_steps: tuple[int, ...] = (7, 6, 5, 4, 3, 2, 1, 0)
    approach_step_count: int = 3  # bisection steps toward the first unresolved position
    float_error: float = 1e-7  # in log K
    neighbor_counts: tuple[int, int] = (2, 24)  # of each grid point: at first, and if the curve is unclear
    min_size_per_neighbor: int = 8
    neighbor_step: float = 0.00137  # in position, for a real number
    premise_exponents: tuple[float, ...] = (1, -1, 2, -2, 4, -4)  # of n, for a number that may satisfy a premise
    peak_step: float = 0.15  # in the logarithm of the position

    # The continuation of a maximizer. Steps and distances are logarithms of factors.
    max_slope_denominator: int = 1000
    max_tracked_exponent: float = 8  # of n
    refinement_step: float = 1e-3
    min_refinement_step: float = 1e-16
    max_refinement_count: int = 60
    min_refinement_distance: float = 4  # the limit on a move is at least this
    refinement_tolerance: float = 1e-9  # in log K, as are the next three
    min_refinement_gain: float = 3e-7
    tracking_error: float = 1e-6
    min_movement_gain: float = 0.05  # over the previous maximizer, for one that counts as moving
    collapse_factor: float = 4  # a moving maximizer is lost where the scale falls this far below its trend

    # Sampled claims.
    coarse_steps: tuple[int, ...] = (4, 2, 0)
    sampled_steps: tuple[tuple[int, ...], ...] = ((4, 3, 2, 1, 0), (6, 5, 4, 3, 2, 1, 0))  # first and later attempts
    sample_fraction: float = 1 / 16  # of a point's budget, at each grid point
    min_sample_count: int = 256
    sample_multiples: tuple[int, ...] = (1, 4, 16, 64)  # successive attempts...
    unconditional_attempt_count: int = 2  # ...of which later ones are made only if they are likely to decide
    max_precise_index_width: float = 0.05  # of bounds on the index that more samples would not improve usefully
    extension_sample_multiple: float = 0.5
    approach_factors: tuple[float, ...] = (2**0.25, 2**0.125)  # of the position, toward the first unresolved one
    noise_onset_factor: float = 2 ** (1 / 6)
    scaling_exponents: tuple[float, ...] = (0.5, -0.5, 1, -1, 2, -2)  # of n, for another number of a maximizer
    min_scaling_step: float = 0.2  # in the logarithm of that number
    scaling_tolerance: float = 0.5  # in log K, as is the next
    line_search_error: float = 0.02
    max_scaled_name_count: int = 3
    fading_fraction: float = 1 / 3  # a violation that shrinks to this fraction is followed by a second extension
    admitting_scale_fraction: float = 0.9  # of a scale that a premise sets, at which the point is admitted again


@dataclass(frozen=True)
class ClassifierConfig:
    """The classification of a growth curve. `python -m benchmarks growth` measures the effect of a change."""

    # Intervals. That of a sampled point has a radius of two standard errors.
    relative_error_floor: float = 1e-12  # of log K
    roughness_point_count: int = 8
    roughness_multiple: float = 4  # of the median residual
    max_roughness: float = 0.3  # in log K; a larger one on a steep curve is a jump between regimes
    change_fraction: float = 0.4  # of each interval, for detecting a change of the index
    rise_fraction: float = 0.75  # of each interval, for detecting a rise or its end

    # The growth index, in log n unless stated otherwise: 1 for log n, 0 for log log n, and -1 for 1 - 1 / log n.
    index_doubling_count: float = 3.1  # a triple starts at most this far before the last position...
    final_doubling_counts: tuple[float, float] = (0.6, 1.1)  # ...and ends this close to it, or if noise ended it
    drift_multiple: float = 2  # of a geometric extrapolation, since a drift may decay like a power
    drift_horizon: float = 1.2  # in the logarithm of the position, for a fall that the intervals cannot exclude
    acceleration_ratio: float = 1.5  # of successive falls; a fall that is linear in log n has 1.41

    # Growth.
    min_growth_point_count: int = 5  # for three successive indices
    min_growth_index: float = 0.15
    min_log_log_position: float = 300  # a sweep that ends here or later can show growth like a power of log log n
    min_rise_positions: tuple[float, ...] = (2.5, 5, 8, 12, 30, 300)  # a sweep that ends at these positions...
    min_rise_factors: tuple[float, ...] = (4, 2.5, 1.6, 1.3, 1.1, 1.01)  # ...must rise by these over two doublings

    # Convergence.
    max_convergence_index: float = -0.27  # for the midpoint of bounds on the index that exclude growth
    steady_point_count: int = 4
    # A sampled sweep is too short to separate slow convergence from c + log log n. The second entry of each pair is
    # for such a sweep, and still excludes a factor of sqrt(log log n), which adds over 10% per doubling.
    rise_tolerances: tuple[float, float] = (0.03, 0.08)  # relative; a smaller rise over the last doubling is flat...
    max_flat_indices: tuple[float, float] = (-0.27, 0.35)  # ...unless it is steady, with an index above this
    flat_resolution: float = 0.2  # a flat curve must exclude this relative rise over its last doubling
    sustained_fraction: float = 0.98  # of the exponent of a hidden power, from one grid point to the next
    horizon_multiple: float = 16  # of the last position, before which a hidden power must turn the curve upward

    # The description of the growth rate.
    exponent_grid: tuple[float, float, int] = (1e-4, 12, 1200)  # geometric
    parameter_penalty: float = 4  # in squared standard errors
    model_error: float = 0.02  # relative
    min_steep_log_rise: float = 2  # over the last three points, for a curve that counts as steep
    max_fitted_log_rise: float = 30  # after a larger rise no offset matters, and the last slope is the exponent
    superpolynomial_exponent: float = 3  # the last local exponent must exceed this...
    superpolynomial_ratio: float = 1.3  # ...and this multiple of the median
    max_log_degree: float = 6
    linear_tolerance: float = 0.06  # an exponent this close to 1 is omitted
    log_linear_tolerance: float = 0.15


CONSTANT_CONFIG = ConstantConfig()
GROWTH_CONFIG = GrowthConfig()
CLASSIFIER_CONFIG = ClassifierConfig()
