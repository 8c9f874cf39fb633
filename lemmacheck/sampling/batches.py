"""The plan for the batches at one point: their sizes, their sampling unit, and whether their draws are weighted."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from lemmacheck.domains.base import Values
from lemmacheck.evaluation.backends.base import Arguments, copy_arrays
from lemmacheck.evaluation.cost_model import COST_CONFIG
from lemmacheck.evaluation.evaluator import Call, ClaimEvaluator
from lemmacheck.evaluation.faults import attribute_errors_to
from lemmacheck.evaluation.undefined_points import UnusablePointError, classify_errors
from lemmacheck.expressions.terms import Tail
from lemmacheck.intervals.normal import TAIL_CONFIG
from lemmacheck.random_streams import StreamKey, create_generator
from lemmacheck.sampling.calls import compute_margins, get_means, has_rows
from lemmacheck.sampling.config import LATENT_CONFIG, PROPOSAL_CONFIG, RARE_EVENT_CONFIG, TEST_CONFIG
from lemmacheck.sampling.dependence import CallStatistics, are_rows_dependent
from lemmacheck.sampling.draws import USE_RNG_REMEDY, SamplingConfig, draw_planned_batches, get_recording_backend
from lemmacheck.sampling.importance_sampling import TailMethod, choose_tail_method
from lemmacheck.sampling.latent.branches import BranchBackend
from lemmacheck.sampling.latent.model import LatentModel, find_unambiguous_size
from lemmacheck.sampling.latent.proposals import create_defensive_mixture
from lemmacheck.sampling.latent.row_structure import RowProbe, RowRelation
from lemmacheck.sampling.latent.weighting import Weighting, fit_weighting
from lemmacheck.sampling.margin import MarginEstimator
from lemmacheck.sampling.relation_summary import RelationSummary
from lemmacheck.sampling.subset_simulation import SubsetSimulation, run_pilot

__all__ = [
    "USE_RNG_REMEDY",
    "SamplingConfig",
    "create_call_config",
    "create_plain_config",
    "create_sampling_config",
    "create_weighted_config",
    "draw_approximate_summary",
    "draw_batches",
    "draw_explored_summary",
    "draw_plain_summary",
    "may_hide_mass",
]


def _find_tails(evaluator: ClaimEvaluator, values: Values, stream: StreamKey) -> list[Tail]:
    if not evaluator.profile.has_tail:
        return []
    relation = evaluator.evaluate_call(Call(values, stream, evaluator.cost_model.min_batch_size))
    return [leaf for leaf in relation.get_leaves() if isinstance(leaf, Tail)] if relation is not None else []


def _create_budget_config(
    evaluator: ClaimEvaluator, values: Values, stream: StreamKey, budget_multiple: float, approximate: bool
) -> SamplingConfig:
    claim, budget, rare = evaluator.claim, evaluator.budget, RARE_EVENT_CONFIG
    work, batch_size = evaluator.cost_model.estimate_cost(values)
    if tails := _find_tails(evaluator, values, stream):
        if not claim.takes_rng:  # the claim is called once per batch, so only its scores cost per replicate
            work, batch_size = evaluator.cost_model.evaluate_rule(values), COST_CONFIG.max_batch_size
        work += rare.work_per_dimension * sum(tail.dim + rare.dimension_overhead for tail in tails)
        batch_size = min(batch_size, math.ceil(COST_CONFIG.max_batch_work / work))
    cost_limit = TEST_CONFIG.max_work_multiple * budget.work_budget / TAIL_CONFIG.min_sample_count
    if work > cost_limit and not claim.min_samples:
        effort = evaluator.profile.settings.effort
        raise UnusablePointError(
            f"cost per replicate {work:.3g} exceeds the limit {cost_limit:.3g} for {effort=}; "
            "increase effort or set min_samples"
        )
    if approximate:
        min_sample_count = max(TEST_CONFIG.min_approximate_samples, claim.min_batch)
    else:
        min_sample_count = max(TAIL_CONFIG.min_sample_count, claim.min_samples)
    sample_budget = max(min_sample_count, int(budget_multiple * min(budget.sample_budget, budget.work_budget / work)))
    methods: list[TailMethod] = []
    for index, tail in enumerate(tails):
        rng = create_generator((*stream, "pilot", index))
        with attribute_errors_to(values):
            methods.append(
                run_pilot(tail, rng, rare.min_particle_count).simulation
                if approximate
                else choose_tail_method(tail, rng, sample_budget)
            )
    if not approximate and any(isinstance(method, SubsetSimulation) for method in methods):
        sample_budget *= rare.subset_budget_multiple
    estimate_size = max((method.evaluation_count for method in methods), default=0)
    sample_budget = max(sample_budget, rare.min_estimate_counts[not approximate] * estimate_size)
    batch_size, min_batch_size = max(batch_size, estimate_size), max(claim.min_batch, estimate_size)
    return SamplingConfig(
        stream,
        work,
        batch_size,
        sample_budget,
        tuple(methods),
        min_batch_size=min_batch_size,
        is_recorded=not approximate,
    )


def create_call_config(config: SamplingConfig, is_coupled: bool = True) -> SamplingConfig:
    """Return `config` with calls as the samples.

    Rows that are `is_coupled` may have a mean that depends on the size of the call, so their calls stay large.
    """
    size = COST_CONFIG.call_work / config.replicate_work
    if is_coupled:
        size = max(size, LATENT_CONFIG.coupled_size_multiple * math.sqrt(config.sample_budget))
    size = min(size, config.sample_budget / LATENT_CONFIG.min_call_count, config.batch_size)
    call_size = max(int(size), config.min_batch_size, COST_CONFIG.min_batch_size)
    work = config.replicate_work + LATENT_CONFIG.unit_call_multiple * COST_CONFIG.call_work / call_size
    sample_budget = int(config.sample_budget * config.replicate_work / work)
    return replace(
        config,
        stream=(*config.stream, "calls"),
        replicate_work=work,
        sample_budget=max(sample_budget, TAIL_CONFIG.min_sample_count * call_size),
        call_size=call_size,
        tests_dependence=False,
    )


def _has_dependent_pilot(evaluator: ClaimEvaluator, values: Values, config: SamplingConfig) -> bool:
    """Test a few small calls for dependence."""
    count, work = LATENT_CONFIG.pilot_call_count, LATENT_CONFIG.pilot_work_fraction * evaluator.budget.work_budget
    size = max(evaluator.cost_model.min_batch_size, int(work / (count * config.replicate_work)))
    if count * size > config.sample_budget:
        return False
    rng, calls = create_generator((*config.stream, "dependence")), []
    batch = (Arguments(copy_arrays(values), rng, size) for _ in range(count))
    for outcome in get_recording_backend(evaluator).evaluate_batch(batch):
        if outcome.error is not None or (relation := outcome.get_relation()) is None:
            return False  # the first stage reports it
        means = get_means(relation)
        if not all(has_rows(mean, size) for mean in means):
            return False
        calls.append(CallStatistics.from_relation(relation, size, compute_margins(outcome, means)))
    return are_rows_dependent(calls, LATENT_CONFIG.dependence_alpha)


def create_plain_config(
    evaluator: ClaimEvaluator, values: Values, stream: StreamKey, budget_multiple: float, approximate: bool = False
) -> SamplingConfig:
    """Like `create_sampling_config`, but the draws are never weighted."""
    with classify_errors(evaluator, Call(values, stream, evaluator.cost_model.min_batch_size)):
        config = _create_budget_config(evaluator, values, stream, budget_multiple, approximate)
    if approximate or not evaluator.claim.takes_rng:
        return config
    probe = RowProbe(evaluator, values, stream)
    relation, layout = probe.find_structure(get_recording_backend(evaluator), config.replicate_work)
    tests_dependence = relation in (RowRelation.UNKNOWN, RowRelation.LONG)
    config = replace(config, layout=None if config.tail_methods else layout, tests_dependence=tests_dependence)
    if relation in (RowRelation.INDEPENDENT, RowRelation.LONG):
        return config
    if relation is RowRelation.UNKNOWN and evaluator.claim.cost is not None:
        return config  # a declared cost may hide an expensive setup in each call
    if relation is RowRelation.UNKNOWN and not _has_dependent_pilot(evaluator, values, config):
        # The effect of an undetected dependence grows with the size of a call, and many calls reveal it.
        size = int(LATENT_CONFIG.opaque_call_multiple * COST_CONFIG.call_work / config.replicate_work)
        size = max(size, config.min_batch_size, LATENT_CONFIG.min_opaque_call_size)
        return replace(config, batch_size=min(config.batch_size, size))
    return create_call_config(config, is_coupled=relation is not RowRelation.SHARED)


def create_weighted_config(
    evaluator: ClaimEvaluator, values: Values, config: SamplingConfig, work: float, is_test: bool = False
) -> SamplingConfig | None:
    """Return a plan to spend about `work` on weighted draws, or None if the plain ones of `config` are as good.

    With `is_test` the draws decide a point, and the fit has a larger minimum budget.
    """
    tuning, layout = PROPOSAL_CONFIG, config.layout
    if layout is None:
        return None
    backend, stream = get_recording_backend(evaluator), (*config.stream, "weighted")
    plain_work = config.replicate_work * (config.call_size or 1)
    fit_work = max(tuning.min_fit_works[is_test], tuning.fit_work_multiple * min(work, evaluator.budget.work_budget))
    rng = create_generator((*stream, "pilot", "latents"))

    def are_rows_independent(latents: np.ndarray) -> bool:
        size = find_unambiguous_size(max(LATENT_CONFIG.max_probe_size, config.min_batch_size), layout.fixed_lengths)
        probe = RowProbe(evaluator, values, stream)
        return layout.is_single or probe.test_rows(backend, rng.choice(latents, size)) is RowRelation.INDEPENDENT

    try:
        model = LatentModel(
            evaluator, get_recording_backend(evaluator, BranchBackend), values, layout, (*stream, "pilot")
        )
        weighting = fit_weighting(model, layout, rng, plain_work, fit_work, are_rows_independent)
    except OverflowError:  # the claim is undefined in a far tail, where plain draws do not go
        return None
    if weighting is None:
        return None
    row_work = plain_work + layout.work
    sample_budget = max(min(config.sample_budget, work / row_work), min(tuning.min_sample_count, fit_work / row_work))
    batch_size = min(config.batch_size, tuning.max_batch_size, COST_CONFIG.max_batch_work // len(layout.blocks))
    return replace(
        config,
        stream=stream,
        replicate_work=row_work,
        batch_size=max(1, batch_size),
        sample_budget=int(sample_budget),
        weighting=weighting,
        call_size=None,
    )


def may_hide_mass(summary: RelationSummary, min_hit_count: float) -> bool:
    """Return whether values that are rare in the plain `summary` may matter. An event needs `min_hit_count` hits."""
    return any(tally.may_hide_mass(min_hit_count) for tally in summary.tallies)


def create_sampling_config(
    evaluator: ClaimEvaluator,
    values: Values,
    stream: StreamKey,
    budget_multiple: float = 1.0,
    approximate: bool = False,
) -> SamplingConfig:
    """Plan the sampling at the parameter `values` on `stream`, for `budget_multiple` times an ordinary budget.

    The draws are weighted where that measures the terms better, whatever they are compared with. An `approximate`
    sample is plain, and may be smaller than a test requires. Raise OverflowError if the point is unusable.
    """
    tuning, config = PROPOSAL_CONFIG, create_plain_config(evaluator, values, stream, budget_multiple, approximate)
    if config.tests_dependence and evaluator.claim.cost is not None:
        # Recording would slow the many small calls of a simulation, whose decisions `verify_point` records anyway.
        return replace(config, is_recorded=False, tests_dependence=False)
    if config.layout is None:
        return config
    config = replace(config, plan=(stream, budget_multiple, [values[name] for name in evaluator.profile.constants]))
    size = min(config.batch_size, config.sample_budget, tuning.exploration_size)
    pilot = draw_planned_batches(evaluator, values, config, ("pilot",), config.get_batch_sizes(size))
    hit_fraction = min(tuning.min_plain_efficiency, tuning.min_plain_hit_count / config.sample_budget)
    if pilot is None or not may_hide_mass(pilot, hit_fraction * size):
        return config
    return create_weighted_config(evaluator, values, config, config.sample_budget * config.replicate_work) or config


def _is_plan_outdated(summary: RelationSummary) -> bool:
    """Return whether `summary` misses an event whose probability matters, or finds it empty."""
    rare_tallies = [
        tally
        for tally in summary.tallies
        if tally.is_probability and tally.may_hide_mass(PROPOSAL_CONFIG.min_approximate_hit_count)
    ]
    if not rare_tallies:
        return False
    margin = MarginEstimator(summary).estimate_approximate_sides().margin
    is_assumed_empty = any(np.any(tally.estimate_approximate_interval().radius <= 2.0**-52) for tally in rare_tallies)
    return is_assumed_empty or not np.all((margin.high < 0) | (margin.low > 0))


def draw_batches(
    evaluator: ClaimEvaluator, values: Values, config: SamplingConfig, labels: StreamKey, batch_sizes: Sequence[int]
) -> RelationSummary | None:
    """Like `draw_planned_batches`, but draw again under a new plan if the samples show that `config` is unsuitable.

    It is if the rows are dependent, or if it was made for other constants and does not reach the event.
    """
    summary = draw_planned_batches(evaluator, values, config, labels, batch_sizes)
    if summary is not None and are_rows_dependent(summary.calls, LATENT_CONFIG.dependence_alpha):
        config = create_call_config(config)
        return draw_planned_batches(evaluator, values, config, labels, config.get_batch_sizes(config.sample_budget))
    if summary is None or config.plan is None:
        return summary
    stream, budget_multiple, constants = config.plan
    if constants == [values[name] for name in evaluator.profile.constants] or not _is_plan_outdated(summary):
        return summary
    updated = replace(
        create_sampling_config(evaluator, values, stream, budget_multiple), pairs_sides=config.pairs_sides
    )
    if (updated.sample_budget, updated.batch_size) != (config.sample_budget, config.batch_size):
        batch_sizes = updated.get_batch_sizes(updated.sample_budget)
    return draw_planned_batches(evaluator, values, updated, labels, batch_sizes)


def draw_plain_summary(
    evaluator: ClaimEvaluator, values: Values, stream: StreamKey, work: float
) -> tuple[RelationSummary | None, float]:
    """Like `draw_approximate_summary`, but the draws are never weighted."""
    config = create_plain_config(evaluator, values, stream, work / evaluator.budget.work_budget, approximate=True)
    summary = draw_planned_batches(evaluator, values, config, (), config.get_batch_sizes(config.sample_budget))
    if summary is None:
        return None, 0.0
    simulations = [method for method in config.tail_methods if isinstance(method, SubsetSimulation)]
    overhead = RARE_EVENT_CONFIG.threshold_work * sum(len(simulation.thresholds) for simulation in simulations)
    return summary, config.replicate_work * config.sample_budget + overhead


def draw_explored_summary(
    evaluator: ClaimEvaluator, values: Values, stream: StreamKey, work: float
) -> tuple[RelationSummary | None, float]:
    """Summarize one call whose latents explore the tails, for ranking. Return None if that is impossible."""
    tuning, (min_size, max_size) = PROPOSAL_CONFIG, PROPOSAL_CONFIG.approximate_size_range
    if not evaluator.claim.takes_size or evaluator.profile.has_tail:
        return None, 0.0
    layout = RowProbe(evaluator, values, stream).find_layout()
    if layout is None:
        return None, COST_CONFIG.call_work
    row_work, overhead = layout.work + evaluator.cost_model.evaluate_rule(values), tuning.approximate_overhead
    size = min(int(max(work, overhead) / row_work), max(max_size, int(work / row_work)), tuning.max_batch_size)
    if min_size * row_work > max(work, tuning.max_approximate_work):
        return None, 2 * COST_CONFIG.call_work
    size, weighting = max(size, min_size), Weighting(layout, create_defensive_mixture(layout.blocks))
    model = LatentModel(evaluator, evaluator.backend, values, layout, stream)
    try:
        summary = weighting.draw_summary(model, create_generator((*stream, "latents")), size, pairs_sides=True)
    except OverflowError:
        summary = None
    return summary, size * row_work + overhead


def draw_approximate_summary(
    evaluator: ClaimEvaluator, values: Values, stream: StreamKey, work: float
) -> tuple[RelationSummary | None, float]:
    """Sample the parameter `values` on `stream` for about `work`, and return the summary and the actual work.

    The summary is weighted if the plain one misses the values that matter.
    """
    summary, spent_work = draw_plain_summary(evaluator, values, stream, work)
    if summary is None or not may_hide_mass(summary, PROPOSAL_CONFIG.min_approximate_hit_count):
        return summary, spent_work
    explored, explored_work = draw_explored_summary(evaluator, values, stream, work)
    return explored if explored and explored.reveals_mass(summary) else summary, spent_work + explored_work
