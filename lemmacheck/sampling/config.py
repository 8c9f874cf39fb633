"""Tuning values of sampling. docs/statistics.md gives the reasons for the significance levels."""

from dataclasses import dataclass


@dataclass(frozen=True)
class SequentialTestConfig:
    """Stage sizes, significance levels and stopping rules of the test at one point."""

    # Stages. The first has at least this many samples and this much work, so that drawing dominates deciding.
    first_stage_samples: int = 1024
    first_stage_work: float = 1e5
    first_stage_calls: int = 64  # where calls are the samples
    stage_growth: int = 4  # the factor between the sample counts of successive stages
    stage_rounding: float = 0.25  # a fractional number of stages this close to the next integer is rounded up
    selected_budget_multiple: int = 4  # the budget of the selected candidate, in ordinary budgets
    extra_stage_multiples: tuple[int, ...] = (2, 4, 8)  # stages past the budget, if a decision is predicted by then
    prediction_margin: float = 1.5  # the predicted sample count is too high by about this factor when hits are few
    max_prediction_multiple: float = 1e9  # a predicted sample count above this multiple of the current one is omitted
    abandon_budget_ratio: float = 16  # an unresolvable column is abandoned once 1/16 of the budget is spent
    weighted_rejection_ratio: float = 4  # an asymptotic rejection on weighted draws waits for 1/4 of the budget
    ratio_budget_ratio: float = 64  # the selected candidate spends at least 1/64 of its budget on the ratio

    # Significance levels.
    false_acceptance_rate: float = 1e-4  # for a point that is violated by more than the tolerance
    suspicion_run_alpha: float = 1e-3  # an unresolved point is suspect if it would be rejected at this run-wide alpha
    max_suspicion_alpha: float = 0.01
    weights_alpha: float = 1e-15  # for refusing valid likelihood ratios, per stage
    weights_tolerance: float = 1e-6  # allows for likelihood ratios that were computed in single precision
    obstacle_alpha: float = 0.01  # of the interval that shows whether more samples alone can decide
    approximate_standard_errors: float = 2.0  # the radius of the approximate interval that ranks points
    final_noise_multiple: float = 1.5  # of that radius at the budget: about the tolerance that the last stage can meet
    agreement_noise_multiple: float = 2.0  # of that radius; sides that differ by less may be equal
    max_even_radius: float = 0.7  # weights are uneven if that interval has a larger relative radius
    second_phase_fraction: float = 0.2  # of a point's error rates, for weighted draws or for calls as units

    # The rounding error of a mean, from perturbed calls on common random numbers.
    rounding_sample_count: int = 2048  # replicates per call...
    rounding_budget_divisor: int = 8  # ...but at most this fraction of the budget
    rounding_repeat_count: int = 3
    max_stable_change: float = 1e-4  # a smaller relative change of the samples is rounding error...
    rounding_standard_errors: float = 5.0  # ...and so is a larger one that alters their distribution this significantly
    max_changed_fraction: float = 0.25  # of a weighted estimate, for a rejection
    rounding_error_multiple: float = 4.0  # of the mean change

    # Tasks and batches.
    task_work: float = 1e7  # batches are grouped into tasks of about this work
    max_pending_task_count: int = 64  # bounds the summaries that wait to be merged
    max_work_multiple: float = 500  # a point is unresolvable if the minimum sample needs more work budgets than this
    min_approximate_samples: int = 16  # the minimum sample of an approximate summary


@dataclass(frozen=True)
class RareEventConfig:
    """Budgets of `tail()`, and of its subset simulation."""

    # Budgets.
    work_per_dimension: int = 2  # of one evaluation of the score
    dimension_overhead: int = 10  # the fixed cost of an evaluation, in dimensions
    threshold_work: float = 2e4  # the call overhead per threshold of an approximate subset simulation
    subset_budget_multiple: int = 3  # subset simulation gets a larger budget, since its chains repeat states
    min_estimate_counts: tuple[int, int] = (3, 16)  # independent runs, for an approximate summary and for a test
    chunk_entry_count: int = 2**17  # normal draws per chunk, which fits the cache

    # Subset simulation.
    chain_length: int = 5  # one particle in this many passes a threshold, and starts a chain of this length
    max_threshold_count: int = 430  # enough for a probability of 1e-300
    min_particle_count: int = 50
    pilot_particle_range: tuple[int, int] = (100, 2000)
    pilot_budget_divisor: int = 6  # the pilot run uses this fraction of the evaluations
    max_particle_count: int = 5000
    particles_per_threshold: int = 48  # with fewer, the runs vary too much for an interval
    run_count_range: tuple[int, int] = (12, 48)  # of independent runs within the planned evaluations
    initial_step: float = 0.8  # of the pilot's Markov chain
    target_acceptance_rate: float = 0.4
    min_acceptance_rate: float = 0.2  # below this, the step is tuned again at the same threshold...
    max_tuning_count: int = 3  # ...up to this many times
    min_step_ratio: float = 0.1  # the rate over its target is clipped here, and then raised to `step_exponent`
    step_exponent: float = 0.7

    # The choice of a method.
    min_direct_probability: float = 0.1  # a likelier event is counted
    min_effective_fraction: float = 0.01  # of the weighted rows; below it, subset simulation is used...
    max_pilot_deficit: float = 4.0  # ...unless its pilot's estimate is smaller than theirs by this factor


@dataclass(frozen=True)
class LatentConfig:
    """How the draws of a claim are matched with latent normals, and how its rows are tested for dependence."""

    # The structural test.
    min_probe_size: int = 5  # rows of the first call
    max_probe_size: int = 59  # the second call has this many rows, if they cost at most...
    probe_call_multiple: float = 10  # ...this many calls
    probe_round_count: int = 2  # calls in which the latents of half of the rows are replaced...
    probe_shift: float = 1.0  # ...by ones with this shift, in alternating directions
    max_unpacked_count: int = 4  # an axis of this length before the replicate axis holds separate variables
    max_draw_count: int = 256  # calls of `rng` that are followed; a longer loop is too slow on latents
    max_dimension_multiple: int = 64  # a call is aborted if it draws this many times the expected latents
    max_branch_count: int = 8  # comparisons inside the samples of a mean that are followed
    max_plain_choice_mass: float = 1e-3  # a rarer option of `choice` is moved into the tail of its latent
    max_block_count: int = 8  # with more draws than this, those of one method and shape form one block

    # The statistical test, where the structure is unknown.
    dependence_alpha: float = 1e-5
    max_tested_column_count: int = 8
    min_effective_count: float = 32  # deviations that a column needs for normal statistics
    pilot_call_count: int = 16  # calls that are tested before the first stage, for a claim without a declared cost...
    pilot_work_fraction: float = 1 / 200  # ...with this fraction of the work budget
    opaque_call_multiple: float = 2.0  # the rows of its later calls cost this many calls...
    min_opaque_call_size: int = 256  # ...or are this many
    confirmation_call_range: tuple[int, int] = (16, 256)  # further calls that are tested before a rejection...
    confirmation_work_fraction: float = 1 / 8  # ...as many as this fraction of the work budget covers...
    confirmation_alpha: float = 1e-3  # ...at this significance level, since a false alarm only costs power

    # Calls as sampling units.
    min_call_count: int = 256  # per budget, if calls can be that small
    unit_call_multiple: float = 2.0  # the overhead of one such call, in calls of a deterministic claim
    coupled_size_multiple: float = 2.0  # of the root of the budget, so that a bias of 1 / size stays below the noise


@dataclass(frozen=True)
class ProposalConfig:
    """The proposals for the latents, and their fit. Distances and radii are in standard deviations."""

    # The mixture.
    defensive_fraction: float = 0.15  # of plain draws, whose reciprocal bounds the weights
    exploration_fraction: float = 0.2
    wide_scales: tuple[float, ...] = (2.0, 4.0, 12.0)
    narrow_scales: tuple[float, ...] = (0.5, 0.05)
    coordinate_radius: float = 38.5  # the normal tail beyond it underflows
    diagonal_radius: float = 80.0  # larger, since a sum of bounded values responds less than linearly to a shift
    max_diagonal_count: int = 16
    min_plain_efficiency: float = 1 / 32  # below this, a fitted proposal repays the higher cost of its draws

    # Budgets.
    round_size: int = 256  # rows per call during a fit
    min_round_size: int = 96
    exploration_size: int = 2048  # also the limit of any other call during a fit
    single_exploration_size: int = 128  # where each row is a call
    min_exploration_size: int = 64
    min_round_count: int = 40  # rounds that the budget of a fit must cover
    fit_work_multiple: float = 2.0  # of the work of an ordinary point, for the fit...
    min_fit_works: tuple[float, float] = (3e6, 3e7)  # ...but at least this, for a measurement and for a test
    exploration_work_fraction: float = 1 / 16  # of that, for the exploration
    min_sample_count: int = 1024  # of a weighted estimate, if its work covers one fit
    approximate_size_range: tuple[int, int] = (128, 512)  # rows of an exploration that only ranks a point
    approximate_overhead: float = 1e5  # the work of such an exploration, apart from its rows
    max_approximate_work: float = 5e5  # its rows may cost this, even at a point with less work
    min_approximate_hit_count: int = 4  # an event with fewer plain hits is explored
    max_failed_exploration_count: int = 8  # a search stops exploring once failures exceed successes by this many
    explored_mean_period: int = 16  # a search explores one mean in this many, until one has hidden mass
    max_batch_size: int = 2**14  # which keeps the densities of all components in the cache
    min_plain_hit_count: int = 4096  # with this many hits expected in the budget, a measurement stays plain

    # Modes.
    max_mode_count: int = 12
    max_failed_fit_count: int = 2  # fits per target that find no mode, or a known one...
    max_fit_count: int = 12  # ...and all its fits
    min_mode_fraction: float = 1e-4  # of the largest mode's mass; a smaller mode is left to the exploration
    min_coverage_fraction: float = 0.5  # a proposal explains a row at this fraction of the ideal log density ratio...
    coverage_slack: float = 2.0  # ...less this
    mass_quantile: float = 0.7  # of the weighted values, which measures a fit
    min_log_gain: float = 1.0  # of that measure, for an improvement
    max_contender_deficit: float = 15.0  # in that measure, which the resolution of a path makes noisy
    min_safe_scale: float = 0.8  # a narrower normal alone could give the weights an infinite variance

    # The search along a path of proposals.
    path_point_count: int = 8
    path_resolution: float = 0.7
    path_overshoot: float = 2.0  # the multiple of a seed's distance at which its path ends
    max_distance: float = 200.0
    min_pooled_size: int = 8  # the latents of a block of this size share their scale
    outlier_deviation: float = 5.0  # in mean absolute deviations of the block
    noise_deviation: float = 3.0  # in standard errors
    sign_shift: float = 2.0  # of each latent, at the end of the path along the signs of a seed
    unsaturated_shift: float = 0.5  # the largest one for a regression near the origin
    max_ray_dimension: int = 32  # up to here, the direction of a seed is informative by itself

    # Regression.
    gradient_round_count: int = 4
    rows_per_latent: int = 8
    alternation_count: int = 3  # between a step function and the factors of its latents
    rows_per_bin: float = 1.4
    seed_scale_fraction: float = 0.25  # of the scale of a wide fit, for the rows around its seed
    min_explained_fraction: float = 0.1  # of the variance; a smaller part counts as none
    max_binned_residual: float = 0.3  # the unexplained fraction of the variance

    # The cross-entropy method.
    refinement_round_count: int = 10
    min_refinement_gain: float = 0.2
    even_fraction: float = 0.05  # with this fraction of effective rows, one round without a gain ends the method
    min_hit_count: int = 16
    min_effective_fraction: float = 0.3  # of the hits; the weights are tempered to retain it...
    tempering_factor: float = 0.7  # ...by multiplying their logarithms by this
    min_scale: float = 1e-13
    climb_round_count: int = 30
    min_climb_hit_fraction: float = 0.4  # which ends a climb
    released_scale_ratios: tuple[float, ...] = (3.0, 300.0)  # to the narrowest scale, for latents that are reset
    elite_fraction: float = 0.125
    min_climb_progress: float = 0.03  # a round stalls if it gains less than this fraction of the remaining margin...
    spread_weight: float = 0.1  # ...and the spread of its best margins, times this, is also less
    max_stall_count: int = 2

    # Checks of the fitted proposal.
    max_rounded_fraction: float = 1e-3  # of an estimate, from rows whose values were rounded or clipped
    max_undefined_fraction: float = 0.01  # of the rows from the fitted proposal
    row_work: float = 60  # of weighting one row...
    latent_work: float = 8  # ...and each of its latents


@dataclass(frozen=True)
class ExtremeDrawConfig:
    """The draws from the far tails on which a random pointwise claim is evaluated."""

    radii: tuple[float, ...] = (37.0, 8.0)  # of the latents in alternate calls; the smaller one avoids overflow
    work_fraction: float = 1 / 100  # of the work budget, per call
    max_size: int = 1024
    single_call_work: float = 2e4  # the overhead of a call that is one replicate
    max_point_count: int = 24
    perturbed_call_count: int = 3  # repeats in which the same rows must be violated
    climbed_point_count: int = 3  # the best points, at which the score is also maximized over the latents


TEST_CONFIG = SequentialTestConfig()
RARE_EVENT_CONFIG = RareEventConfig()
LATENT_CONFIG = LatentConfig()
PROPOSAL_CONFIG = ProposalConfig()
EXTREME_CONFIG = ExtremeDrawConfig()
