"""Subset simulation: a rare event, as a sequence of nested events of moderate probability (Au and Beck, 2001)."""

import math
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from lemmacheck.errors import ClaimError, NotANumberError
from lemmacheck.expressions.terms import Tail
from lemmacheck.intervals.summary import Summary
from lemmacheck.sampling.config import RARE_EVENT_CONFIG
from lemmacheck.sampling.tallies import SubsetTally
from lemmacheck.sampling.tally_interface import Tally


def compute_tail_scores(tail: Tail, points: np.ndarray, allows_nan: bool = False) -> np.ndarray:
    """Return `tail.score` of each row of `points`."""
    scores = np.asarray(tail.score(points.copy()), float)
    if scores.shape not in ((len(points),), (len(points), 1)):
        raise ClaimError(f"the score of tail() must map shape {points.shape} to ({len(points)},), not {scores.shape}")
    if not allows_nan and np.count_nonzero(np.isnan(scores)):
        raise NotANumberError("the score of tail() is NaN; it must be defined for every real vector")
    return scores.ravel()


class ParticleSet(NamedTuple):
    points: np.ndarray
    scores: np.ndarray
    acceptance_rate: float = 1.0  # of the Markov chain moves that produced them

    @classmethod
    def draw_normal(cls, tail: Tail, rng: np.random.Generator, particle_count: int) -> Self:
        points = rng.standard_normal((particle_count, tail.dim))
        return cls(points, compute_tail_scores(tail, points))

    def run_chains(
        self, tail: Tail, rng: np.random.Generator, indices: np.ndarray, threshold: float, step: float
    ) -> ParticleSet:
        """Run a chain from each of `indices` that preserves N(0, I) conditioned on score >= `threshold`."""
        points, scores, chain_length = self.points[indices], self.scores[indices], RARE_EVENT_CONFIG.chain_length
        all_points, all_scores, accepted_count = [], [], 0
        for noise in step * rng.standard_normal((chain_length, *points.shape)):
            proposals = math.sqrt(1 - step**2) * points + noise
            proposal_scores = compute_tail_scores(tail, proposals)
            is_accepted = proposal_scores >= threshold
            points = np.where(is_accepted[:, None], proposals, points)
            scores = np.where(is_accepted, proposal_scores, scores)
            all_points.append(points)
            all_scores.append(scores)
            accepted_count += int(np.count_nonzero(is_accepted))
        acceptance_rate = accepted_count / (chain_length * len(indices))
        return ParticleSet(np.concatenate(all_points), np.concatenate(all_scores), acceptance_rate)

    def resample_above(self, tail: Tail, rng: np.random.Generator, threshold: float, step: float) -> ParticleSet:
        """Return equally many particles, from chains that start at those with a score of at least `threshold`."""
        survivors = rng.permutation(np.flatnonzero(self.scores >= threshold))
        indices = np.resize(survivors, len(self.scores) // RARE_EVENT_CONFIG.chain_length)
        return self.run_chains(tail, rng, indices, threshold, step)

    def get_fraction_above(self, threshold: float) -> float:
        return int(np.count_nonzero(self.scores >= threshold)) / len(self.scores)

    def tune_step(self, step: float) -> float:
        """Return `step`, adjusted toward the target acceptance rate."""
        config = RARE_EVENT_CONFIG
        ratio = max(self.acceptance_rate / config.target_acceptance_rate, config.min_step_ratio)
        return min(1.0, step * ratio**config.step_exponent)


@dataclass(frozen=True)
class SubsetSimulation:
    """With `thresholds` and `steps` fixed in advance, each run is an unbiased estimate."""

    thresholds: tuple[float, ...]
    steps: tuple[float, ...]
    particle_count: int

    @property
    def evaluation_count(self) -> int:
        """The evaluations of the score per estimate."""
        return self.particle_count * (len(self.thresholds) + 1)

    def run_once(self, tail: Tail, rng: np.random.Generator) -> float:
        particles, estimate = ParticleSet.draw_normal(tail, rng, self.particle_count), 1.0
        for threshold, step in zip(self.thresholds, self.steps, strict=True):
            estimate *= particles.get_fraction_above(threshold)
            if not estimate:
                return 0.0
            particles = particles.resample_above(tail, rng, threshold, step)
        return estimate * particles.get_fraction_above(tail.threshold)

    def estimate_tail(self, tail: Tail, rng: np.random.Generator, evaluation_count: int) -> Tally:
        estimates = [self.run_once(tail, rng) for _ in range(math.ceil(evaluation_count / self.evaluation_count))]
        return SubsetTally(Summary.from_samples(np.array(estimates)), 0.0, 1.0)


class PilotRun(NamedTuple):
    log_probability: float  # biased, since the thresholds were chosen adaptively
    simulation: SubsetSimulation  # with the thresholds and steps that the run chose


def run_pilot(tail: Tail, rng: np.random.Generator, particle_count: int) -> PilotRun:
    """Run subset simulation for `tail` once with `particle_count` particles, and adaptive thresholds and steps."""
    config = RARE_EVENT_CONFIG
    particles, log_probability, step = ParticleSet.draw_normal(tail, rng, particle_count), 0.0, config.initial_step
    thresholds: list[float] = []
    steps: list[float] = []
    while len(thresholds) < config.max_threshold_count:
        higher_scores = np.sort(particles.scores[particles.scores > (thresholds[-1] if thresholds else -np.inf)])
        survivor_count = min(len(higher_scores), particle_count // config.chain_length)
        if not higher_scores.size or (threshold := higher_scores[-survivor_count]) >= tail.threshold:
            break
        log_probability += math.log(particles.get_fraction_above(threshold))
        for _ in range(config.max_tuning_count):  # a thin event narrows faster than one tuning per threshold follows
            used_step, descendants = step, particles.resample_above(tail, rng, threshold, step)
            step = descendants.tune_step(step)
            if descendants.acceptance_rate >= config.min_acceptance_rate:
                break
        thresholds.append(threshold)
        steps.append(used_step)
        particles = descendants
    hit_fraction = particles.get_fraction_above(tail.threshold)
    return PilotRun(
        log_probability + math.log(hit_fraction) if hit_fraction else -math.inf,
        SubsetSimulation(tuple(thresholds), tuple(steps), particle_count),
    )
