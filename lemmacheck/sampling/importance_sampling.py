"""The choice of an estimator for P(score(Z) >= t) far in the tail.

If a proposal can be fitted to the event, the estimate comes from importance sampling, and otherwise from subset
simulation. The method is fixed before the draws that enter the estimate, so that it is unbiased.
"""

import math
from dataclasses import dataclass
from functools import partial

import numpy as np

from lemmacheck.evaluation.cost_model import COST_CONFIG
from lemmacheck.expressions.terms import Tail
from lemmacheck.intervals.summary import Summary
from lemmacheck.sampling.config import PROPOSAL_CONFIG, RARE_EVENT_CONFIG
from lemmacheck.sampling.latent.adaptation import Exploration, adapt_proposal, create_sampler, get_exploration_size
from lemmacheck.sampling.latent.mode_fit import TargetValues, compute_effective_count
from lemmacheck.sampling.latent.proposals import Mixture, compute_log_weights, create_defensive_mixture
from lemmacheck.sampling.subset_simulation import SubsetSimulation, compute_tail_scores, run_pilot
from lemmacheck.sampling.tallies import CountTally
from lemmacheck.sampling.tally_interface import Tally
from lemmacheck.sampling.weighted_tallies import ImportanceTally, RatioTally


def _get_chunk_sizes(tail: Tail, evaluation_count: int) -> list[int]:
    size = min(math.ceil(RARE_EVENT_CONFIG.chunk_entry_count / tail.dim), PROPOSAL_CONFIG.max_batch_size)
    return [min(size, evaluation_count - start) for start in range(0, evaluation_count, size)]


def _compute_targets(tail: Tail, latents: np.ndarray) -> TargetValues:
    """Return the event of `tail` as a target. A score that overflows to NaN in an extreme row is outside it."""
    margins = compute_tail_scores(tail, latents, allows_nan=True)[:, None] - tail.threshold
    return TargetValues(np.where(margins >= 0, 0.0, -np.inf), margins)


@dataclass(frozen=True)
class DirectSampling:
    """Plain Monte Carlo, for an event that is not rare."""

    evaluation_count = 1

    def estimate_tail(self, tail: Tail, rng: np.random.Generator, evaluation_count: int) -> Tally:
        sizes = _get_chunk_sizes(tail, evaluation_count)
        scores = [compute_tail_scores(tail, rng.standard_normal((size, tail.dim))) for size in sizes]
        return CountTally.from_events(np.concatenate(scores)[:, None] >= tail.threshold)


@dataclass(frozen=True)
class ImportanceSampling:
    """Weighted draws from `proposal`. With `is_negligible`, its fit found the event empty, or beyond floats."""

    proposal: Mixture
    is_negligible: bool = False
    evaluation_count = 1

    def _draw_weights(self, tail: Tail, rng: np.random.Generator, size: int) -> np.ndarray:
        latents = self.proposal.draw_latents(rng, size)
        is_hit, weights = np.isfinite(_compute_targets(tail, latents).log_values[:, 0]), np.zeros(size)
        weights[is_hit] = np.exp(compute_log_weights(self.proposal, latents[is_hit]))
        return weights

    def estimate_tail(self, tail: Tail, rng: np.random.Generator, evaluation_count: int) -> Tally:
        weights = np.concatenate(
            [self._draw_weights(tail, rng, size) for size in _get_chunk_sizes(tail, evaluation_count)]
        )
        summary, max_weight = Summary.from_samples(weights), self.proposal.max_weight
        part = ImportanceTally(summary, 0.0, max_weight, is_event=True, is_exhaustive=self.is_negligible)
        return RatioTally(0.0, part, None, 0.0, 1.0, is_probability=True)


type TailMethod = DirectSampling | SubsetSimulation | ImportanceSampling


def _fit_proposal(tail: Tail, rng: np.random.Generator, row_budget: float) -> tuple[ImportanceSampling, Exploration]:
    """Return a method that is fitted with about `row_budget` evaluations of the score, and a sample from it."""
    blocks, compute_targets = np.zeros(tail.dim, np.intp), partial(_compute_targets, tail)
    size = max(get_exploration_size(row_budget, tail.dim), PROPOSAL_CONFIG.min_exploration_size)

    def draw_sample(proposal: Mixture) -> Exploration:
        latents = proposal.draw_latents(rng, size)
        return Exploration(latents, compute_log_weights(proposal, latents), compute_targets(latents))

    sampler = create_sampler(compute_targets, blocks, rng, row_budget, size)
    fitted, is_negligible = adapt_proposal(sampler, draw_sample(create_defensive_mixture(blocks)), np.arange(1))
    proposal = create_defensive_mixture(blocks, fitted)
    return ImportanceSampling(proposal, bool(is_negligible[0])), draw_sample(proposal)


def _clamp_particle_count(tail: Tail, requested: float, minimum: int, maximum: int) -> int:
    config = RARE_EVENT_CONFIG
    memory_limit = max(config.min_particle_count, COST_CONFIG.max_batch_work // tail.dim)
    return int(min(max(requested, minimum), maximum, memory_limit)) // config.chain_length * config.chain_length


def _plan_simulation(tail: Tail, rng: np.random.Generator, evaluation_count: int) -> tuple[SubsetSimulation, float]:
    """Return subset simulation for `evaluation_count` evaluations, and its pilot's estimate of the log probability."""
    config = RARE_EVENT_CONFIG
    depth = len(run_pilot(tail, rng, config.min_particle_count).simulation.thresholds) + 1
    requested_count = evaluation_count / (config.pilot_budget_divisor * depth)
    pilot = run_pilot(tail, rng, _clamp_particle_count(tail, requested_count, *config.pilot_particle_range))
    max_count, min_count = (evaluation_count / (run_count * depth) for run_count in config.run_count_range)
    requested_count = np.clip(config.particles_per_threshold * depth, min_count, max_count)
    particle_count = _clamp_particle_count(tail, requested_count, config.min_particle_count, config.max_particle_count)
    return SubsetSimulation(pilot.simulation.thresholds, pilot.simulation.steps, particle_count), pilot.log_probability


def choose_tail_method(tail: Tail, rng: np.random.Generator, evaluation_count: int) -> TailMethod:
    """Return the method for an estimate of `tail` that may evaluate its score about `evaluation_count` times."""
    config, tuning = RARE_EVENT_CONFIG, PROPOSAL_CONFIG
    if DirectSampling().estimate_tail(tail, rng, tuning.round_size).get_estimate() >= config.min_direct_probability:
        return DirectSampling()
    row_budget = max(tuning.fit_work_multiple * evaluation_count, tuning.min_round_count * tuning.min_round_size)
    method, sample = _fit_proposal(tail, rng, row_budget)
    log_terms = sample.targets.log_values[:, 0] + sample.log_weights
    if method.is_negligible or compute_effective_count(log_terms) >= config.min_effective_fraction * len(log_terms):
        return method
    # Subset simulation follows the score, and so loses a mode toward which the score increases late.
    simulation, log_probability = _plan_simulation(tail, rng, evaluation_count)
    has_lost_mode = sample.estimate_log_moments(1)[0] > log_probability + math.log(config.max_pilot_deficit)
    return method if has_lost_mode else simulation
