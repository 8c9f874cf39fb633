"""The fit of one proposal to all modes of several targets."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from lemmacheck.evaluation.cost_model import COST_CONFIG
from lemmacheck.evaluation.scoring import ABSOLUTE_FLOOR
from lemmacheck.sampling.config import PROPOSAL_CONFIG
from lemmacheck.sampling.latent.mode_fit import Mode, ModeFitter, TargetSampler, TargetValues
from lemmacheck.sampling.latent.proposals import Mixture, Normal, Proposal, compute_log_sum, compute_log_weights


class Exploration(NamedTuple):
    """A sample from the defensive mixture."""

    latents: np.ndarray
    log_weights: np.ndarray
    targets: TargetValues

    def estimate_log_moments(self, power: int) -> np.ndarray:
        """Return the log of the expectation of each target to the `power`."""
        log_terms = power * self.targets.log_values + self.log_weights[:, None]
        return compute_log_sum(log_terms) - math.log(len(self.latents))

    def find_rare_targets(self) -> np.ndarray:
        """Return the indices of the targets on which plain sampling is inefficient, the least efficient first.

        The efficiency is the second moment under the best proposal over that of plain sampling; for an event it is
        its probability.
        """
        log_efficiencies = np.nan_to_num(2 * self.estimate_log_moments(1) - self.estimate_log_moments(2), nan=-np.inf)
        order = np.argsort(log_efficiencies, kind="stable")
        return order[log_efficiencies[order] < math.log(PROPOSAL_CONFIG.min_plain_efficiency)]


class Adaptation(NamedTuple):
    fitted: Mixture | None  # None if no mode was found
    is_negligible: np.ndarray  # per target: whether it is empty, or has a mass below the range of floats


def get_exploration_size(row_budget: float, dimension: int) -> int:
    """Return the rows of the exploration for a fit that may evaluate `row_budget` rows of `dimension` latents."""
    config = PROPOSAL_CONFIG
    size = min(config.exploration_work_fraction * row_budget, COST_CONFIG.max_batch_work / dimension)
    return min(int(size), config.exploration_size)


def create_sampler(
    compute_targets: Callable[[np.ndarray], TargetValues],
    blocks: np.ndarray,
    rng: np.random.Generator,
    row_budget: float,
    exploration_size: int,
) -> TargetSampler:
    """Return the sampler for a fit. Its `row_budget` also covers two samples of `exploration_size`."""
    round_size = min(PROPOSAL_CONFIG.round_size, int(row_budget / PROPOSAL_CONFIG.min_round_count), exploration_size)
    return TargetSampler(compute_targets, blocks, rng, round_size, exploration_size, row_budget - 2 * exploration_size)


def _widen_proposal(proposal: Proposal) -> Proposal:
    return proposal.widen() if isinstance(proposal, Normal) else proposal


class _TargetFit:
    """The modes of one target, found from the rows of `exploration` that the `known` proposals do not explain."""

    def __init__(self, sampler: TargetSampler, exploration: Exploration, target: int, known: list[Proposal]) -> None:
        self._sampler, self._fitter = sampler, ModeFitter(sampler, target, self._is_explained)
        log_values, self._margins = (array[:, target] for array in exploration.targets)
        order = np.argsort(-(log_values + exploration.log_weights), kind="stable")[: np.isfinite(log_values).sum()]
        self._latents, self._seeds, self._log_values = (
            exploration.latents,
            exploration.latents[order],
            log_values[order],
        )
        self._log_coverage = np.zeros(len(order))  # the largest density ratio of a proposal at each seed
        self.log_mass = float(exploration.estimate_log_moments(1)[target])
        self.modes: list[Mode] = []
        self.is_unreachable = False
        for proposal in known:
            self._cover_seeds(proposal)

    def _cover_seeds(self, proposal: Proposal) -> None:
        if len(self._seeds):
            log_ratios = -compute_log_weights(_widen_proposal(proposal), self._seeds)
            self._log_coverage = np.maximum(self._log_coverage, log_ratios)

    def _compute_min_coverage(self, log_values: np.ndarray) -> np.ndarray:
        """Return the log density ratio that explains rows with `log_values`. The ideal proposal is the target."""
        fraction = PROPOSAL_CONFIG.min_coverage_fraction if self.modes else 1
        return fraction * (log_values - self.log_mass) - PROPOSAL_CONFIG.coverage_slack

    def _is_explained(self, latents: np.ndarray, log_values: np.ndarray) -> np.ndarray:
        log_ratios = [-compute_log_weights(_widen_proposal(mode.proposal), latents) for mode in self.modes]
        return np.max([np.zeros(len(latents)), *log_ratios], axis=0) >= self._compute_min_coverage(log_values)

    def _take_seed(self) -> np.ndarray | None:
        """Return the heaviest row of the exploration that no proposal explains."""
        indices = np.flatnonzero(self._log_coverage < self._compute_min_coverage(self._log_values))
        if not indices.size:
            return None
        self._log_coverage[indices[0]] = np.inf
        return self._seeds[indices[0]]

    def _is_duplicate(self, mode: Mode) -> bool:
        config = PROPOSAL_CONFIG
        latents = mode.proposal.draw_latents(self._sampler.rng, config.min_hit_count)
        log_weights = compute_log_weights(mode.proposal, latents)
        return any(
            np.median(compute_log_weights(other.proposal, latents) - log_weights) < config.coverage_slack
            and mode.log_mass < other.log_mass + config.min_log_gain
            for other in self.modes
        )

    def _add_mode(self, mode: Mode) -> bool:
        """Add `mode` and its reflection if they are new, and return whether `mode` was."""
        if mode.log_mass == -np.inf:
            return False
        self._cover_seeds(mode.proposal)
        if self._is_duplicate(mode):
            return False
        self.modes.append(mode)
        self.log_mass = max(self.log_mass, mode.log_mass)
        if mode.proposal.reflect() is not mode.proposal:
            reflection = self._fitter.measure_reflection(mode)
            is_significant = reflection.log_mass > mode.log_mass + math.log(PROPOSAL_CONFIG.min_mode_fraction)
            if is_significant and not self._is_duplicate(reflection):
                self.modes.append(reflection)
                self._cover_seeds(reflection.proposal)
        return True

    def find_modes(self) -> None:
        """Fit modes until every seed is explained, and then drop those that are insignificant."""
        config, failure_count = PROPOSAL_CONFIG, 0
        if not len(self._seeds) and not np.isnan(self._margins).all():
            proposal, self.is_unreachable = self._fitter.climb_margin(self._latents[np.nanargmax(self._margins)])
            if proposal:
                self._add_mode(self._fitter.fit_mode(proposal.mean, proposal))
        for _ in range(config.max_fit_count):
            has_budget = failure_count < config.max_failed_fit_count and self._sampler.remaining_row_count > 0
            if not has_budget or (seed := self._take_seed()) is None:
                break
            failure_count += not self._add_mode(self._fitter.fit_mode(seed))
        modes = sorted(self.modes, key=lambda mode: -mode.log_mass)[: config.max_mode_count]
        self.modes = [mode for mode in modes if mode.log_mass >= modes[0].log_mass + math.log(config.min_mode_fraction)]

    def get_weighted_proposals(self) -> list[tuple[Proposal, float]]:
        """Return the proposals with fractions that sum to 1. A narrow normal is paired with a wider one."""
        log_masses = np.array([mode.log_mass for mode in self.modes])
        fractions = np.exp((log_masses - log_masses.max(initial=-np.inf)) / 2)
        parts: list[tuple[Proposal, float]] = []
        for (proposal, _), fraction in zip(self.modes, fractions / fractions.sum(), strict=True):
            is_narrow = isinstance(proposal, Normal) and proposal.scale.min() < PROPOSAL_CONFIG.min_safe_scale
            variants = [proposal, _widen_proposal(proposal)] if is_narrow else [proposal]
            parts += [(variant, fraction / len(variants)) for variant in variants]
        return parts


def adapt_proposal(sampler: TargetSampler, exploration: Exploration, targets: np.ndarray) -> Adaptation:
    """Fit a proposal to the `targets` of `sampler`, which are indices, starting from `exploration`."""
    parts: list[tuple[Proposal, float]] = []
    known: list[Proposal] = []
    is_negligible = np.zeros(exploration.targets.log_values.shape[1], bool)
    for target in targets:
        if sampler.remaining_row_count <= 0 or len(known) >= PROPOSAL_CONFIG.max_mode_count:
            break
        fit = _TargetFit(sampler, exploration, target, known)
        fit.find_modes()
        if fit.is_unreachable or (fit.modes and fit.log_mass < math.log(ABSOLUTE_FLOOR)):
            is_negligible[target] = True
        parts += fit.get_weighted_proposals()
        known = known + [mode.proposal for mode in fit.modes]
    return Adaptation(Mixture.from_weighted(parts) if parts else None, is_negligible)
