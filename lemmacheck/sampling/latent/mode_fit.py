"""The fit of a proposal to one mode of a target: a nonnegative function of the latents, times their density."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lemmacheck.sampling.config import PROPOSAL_CONFIG
from lemmacheck.sampling.latent.proposals import (
    BinnedTilt,
    Normal,
    Proposal,
    Shell,
    SingleShift,
    compute_log_weights,
)
from lemmacheck.sampling.latent.regression import estimate_gradients, fit_additive_model, standardize_response


class TargetValues(NamedTuple):
    """One row per row of latents, and one column per target."""

    log_values: np.ndarray  # -inf outside the target's support
    margins: np.ndarray  # they rise toward the support, and reach 0 there; NaN if unknown


class Mode(NamedTuple):
    proposal: Proposal
    log_mass: float  # a quantile of the weighted values, which a better fit raises toward the mass of the mode


class ClimbResult(NamedTuple):
    proposal: Normal | None  # None if the support was not reached
    is_unreachable: bool = False  # whether the margin converged to a maximum below 0


@dataclass
class TargetSampler:
    """Evaluates targets on latents in `blocks`, about `round_size` rows at a time, and counts the rows."""

    compute_targets: Callable[[np.ndarray], TargetValues]
    blocks: np.ndarray
    rng: np.random.Generator
    round_size: int
    max_round_size: int
    remaining_row_count: float

    def evaluate_rows(self, latents: np.ndarray) -> TargetValues:
        self.remaining_row_count -= len(latents)
        return self.compute_targets(latents)


def compute_effective_count(log_terms: np.ndarray) -> float:
    """Return the number of equal terms whose sum would be as precise as that of exp(`log_terms`)."""
    if not np.isfinite(peak := log_terms.max(initial=-np.inf)):
        return 0.0
    terms = np.exp(log_terms - peak)
    return float(terms.sum() ** 2 / (terms @ terms))


def _compute_log_mass(log_terms: np.ndarray) -> float:
    return float(np.sort(log_terms)[int(PROPOSAL_CONFIG.mass_quantile * len(log_terms))])


def _temper_weights(log_weights: np.ndarray, min_effective_count: float) -> np.ndarray:
    """Return a power of the weights, as close to 1 as `min_effective_count` allows, normalized to sum 1."""
    log_weights = log_weights - log_weights.max()
    while compute_effective_count(log_weights) < min_effective_count:
        log_weights = log_weights * PROPOSAL_CONFIG.tempering_factor
    return np.exp(log_weights) / np.exp(log_weights).sum()


class ModeFitter:
    """Fits proposals to the `target`-th target of `sampler`.

    `is_explained(latents, log_values)` marks the rows of known modes, to which a search must not return.
    """

    def __init__(
        self,
        sampler: TargetSampler,
        target: int,
        is_explained: Callable[[np.ndarray, np.ndarray], np.ndarray] = lambda latents, _: np.zeros(len(latents), bool),
    ) -> None:
        self._sampler, self._target, self._blocks, self._is_explained = sampler, target, sampler.blocks, is_explained
        self._block_sizes = np.bincount(sampler.blocks)
        self._is_pooled = (self._block_sizes >= PROPOSAL_CONFIG.min_pooled_size)[sampler.blocks]

    def _evaluate_rows(self, latents: np.ndarray) -> TargetValues:
        return TargetValues(*(array[:, self._target] for array in self._sampler.evaluate_rows(latents)))

    def _average_blocks(self, values: np.ndarray) -> np.ndarray:
        """Return, for each latent, the mean of `values` over its block."""
        return (np.bincount(self._blocks, values) / self._block_sizes)[self._blocks]

    def _measure_modes(self, proposals: list[Proposal]) -> list[Mode]:
        """Measure all `proposals` in one round."""
        count = self._sampler.round_size // len(proposals)
        parts = [proposal.draw_latents(self._sampler.rng, count) for proposal in proposals]
        latents = np.concatenate(parts)
        log_values = self._evaluate_rows(latents).log_values
        log_values = np.where(self._is_explained(latents, log_values), -np.inf, log_values).reshape(len(parts), count)
        return [
            Mode(proposal, _compute_log_mass(values + compute_log_weights(proposal, part)))
            for proposal, part, values in zip(proposals, parts, log_values, strict=True)
        ]

    def _estimate_log_mean(self, proposal: Proposal) -> float:
        """Return a lower estimate of the log of the mass in the unexplained rows, from one round of `proposal`."""
        latents = proposal.draw_latents(self._sampler.rng, self._sampler.round_size)
        log_values = self._evaluate_rows(latents).log_values
        log_terms = (log_values + compute_log_weights(proposal, latents))[~self._is_explained(latents, log_values)]
        error = PROPOSAL_CONFIG.noise_deviation / math.sqrt(max(1.0, compute_effective_count(log_terms)))
        return float(np.logaddexp.reduce(log_terms, initial=-np.inf)) - math.log(len(latents)) - error

    def measure_reflection(self, mode: Mode) -> Mode:
        """Return the reflection of `mode`. Its mean weight measures it, since a quantile could miss its few hits."""
        proposal = mode.proposal.reflect()
        return Mode(proposal, min(mode.log_mass, self._estimate_log_mean(proposal)))

    def _select_best(self, modes: list[Mode]) -> Mode:
        """Return the best of `modes`. One of another type wins if it covers clearly more of the mass."""
        best, *others = sorted(modes, key=lambda mode: -mode.log_mass)
        min_log_mass = best.log_mass - PROPOSAL_CONFIG.max_contender_deficit
        contenders = [x for x in others if x.log_mass > min_log_mass and type(x.proposal) is not type(best.proposal)]
        if not contenders:
            return best
        log_means = [self._estimate_log_mean(mode.proposal) for mode in (best, *contenders)]
        log_means[0] += PROPOSAL_CONFIG.min_log_gain
        return (best, *contenders)[np.argmax(log_means)]

    def _search_path(self, create_proposal: Callable[[float], Proposal], max_distance: float) -> Mode:
        """Return the best `create_proposal(distance)`, on successively finer grids of the distance."""
        config = PROPOSAL_CONFIG
        low, high = config.path_resolution / 2, max(max_distance, config.path_resolution)
        while True:
            distances = np.geomspace(low, high, config.path_point_count)
            modes = self._measure_modes([create_proposal(distance) for distance in distances])
            index = max(range(len(modes)), key=lambda index: modes[index].log_mass)
            ratio = distances[1] / distances[0]
            if modes[index].log_mass == -np.inf or distances[index] * (ratio - 1) < config.path_resolution:
                return modes[index]
            low, high = distances[index] / ratio, distances[index] * ratio

    def _search_normal_path(self, end: Normal) -> Mode:
        """Search from the standard normal to somewhat beyond `end`."""
        length = max(1.0, math.sqrt(np.sum(end.mean**2 + 2 * np.log(end.scale) ** 2)))
        return self._search_path(
            lambda distance: Normal(end.mean * distance / length, end.scale ** (distance / length)),
            PROPOSAL_CONFIG.path_overshoot * length,
        )

    def _search_direction(self, direction: np.ndarray) -> Mode:
        unit, scale = direction / np.linalg.norm(direction), np.ones(len(direction))
        return self._search_path(lambda distance: Normal(distance * unit, scale), PROPOSAL_CONFIG.max_distance)

    def _search_seed_paths(self, seed: np.ndarray, is_optimized: bool) -> list[Mode]:
        """Return fits that give each block the mean and scale of `seed`, apart from its outliers.

        The direction of `seed` is also tried if it has few entries, or `is_optimized` by a climb.
        """
        config, dimension = PROPOSAL_CONFIG, len(seed)
        deviations = seed - self._average_blocks(seed)
        typical_deviations = self._average_blocks(np.abs(deviations))
        is_single = ~self._is_pooled | (np.abs(deviations) > config.outlier_deviation * typical_deviations)
        fractions = np.maximum(self._average_blocks(1.0 * ~is_single), 1e-9)
        mean = self._average_blocks(seed * ~is_single) / fractions
        scale = np.sqrt(self._average_blocks((seed - mean) ** 2 * ~is_single) / fractions)
        # A mean or scale within its sampling error is noise, and would be multiplied along the path.
        errors = config.noise_deviation / np.sqrt(self._block_sizes[self._blocks])
        scale = np.where(is_single | (np.abs(scale - 1) < errors / 2), 1.0, np.maximum(scale, config.min_scale))
        mean = np.where(is_single, seed, mean * (np.abs(mean) > errors * scale))
        modes = [self._search_normal_path(Normal(mean, scale))]
        if self._is_pooled.any() and (is_optimized or dimension <= config.max_ray_dimension):
            modes.append(self._search_normal_path(Normal(seed, np.ones(dimension))))
            # Where the draws are bounded, only the signs of large latents matter.
            modes.append(self._search_normal_path(Normal(config.sign_shift * np.sign(seed), np.ones(dimension))))
        index = np.abs(seed).argmax()
        columns = np.flatnonzero(self._blocks == self._blocks[index])
        if is_single[index] and len(columns) > 1:
            sign, limit = np.sign(seed[index]), config.path_overshoot * abs(seed[index])
            modes.append(self._search_path(lambda distance: SingleShift(dimension, columns, sign * distance), limit))
        columns = columns if len(columns) > 1 else np.arange(dimension)
        radius, norm = math.sqrt(len(columns)), float(np.linalg.norm(seed[columns]))
        if len(columns) > 1 and norm > radius:
            limit = config.path_overshoot * (norm - radius)
            modes.append(self._search_path(lambda distance: Shell(dimension, columns, radius + distance), limit))
        return modes

    def _draw_response(self, proposal: Proposal, count: int) -> tuple[np.ndarray, np.ndarray | None]:
        """Return `count` rows from `proposal`, and the most informative function of them that rises with the target."""
        latents = proposal.draw_latents(self._sampler.rng, count)
        log_values, margins = self._evaluate_rows(latents)
        is_supported = np.isfinite(log_values)
        options = (log_values, margins) if is_supported.mean() > 0.9 else (margins, log_values)
        responses = map(standardize_response, (*options, 1.0 * is_supported))
        return latents, next((response for response in responses if response is not None), None)

    def _search_binned_path(self, latents: np.ndarray, response: np.ndarray) -> Mode | None:
        """Search along the exponential tilts of an additive fit of `response` to `latents`, if there is one."""
        if not self._is_pooled.all() or (fit := fit_additive_model(latents, response, self._blocks)) is None:
            return None
        blocks, exponents = fit
        return self._search_path(
            lambda distance: BinnedTilt.from_exponents(blocks, distance * exponents), PROPOSAL_CONFIG.max_distance
        )

    def _improve_by_regression(self, best: Mode, centre: Proposal) -> Mode:
        """Return the best of `best` and of the paths that models of the target on rows from `centre` indicate."""
        config = PROPOSAL_CONFIG
        count = min(self._sampler.max_round_size, max(config.round_size, config.rows_per_latent * len(self._blocks)))
        latents, response = self._draw_response(centre, count)
        if response is None:
            return best
        modes = [best, *map(self._search_direction, estimate_gradients(latents, response, self._blocks))]
        modes += filter(None, [self._search_binned_path(latents, response)])
        return self._select_best(modes)

    def _follow_gradient(self, best: Mode, seed: np.ndarray) -> Mode:
        """Linearize the target near `best` or `seed`, and search along the result for as long as that improves it."""
        config = PROPOSAL_CONFIG
        for index in range(config.gradient_round_count):
            centre = best.proposal
            if not index and isinstance(centre, Normal) and (best.log_mass == -np.inf or centre.scale.max() > 1):
                # A wide normal covers several modes, whose gradients cancel.
                centre = Normal(seed, np.maximum(1.0, centre.scale * config.seed_scale_fraction))
            previous, best = best, self._improve_by_regression(best, centre)
            if not best.log_mass > previous.log_mass + config.min_log_gain or self._sampler.remaining_row_count < 0:
                break
        return best

    def _update_normal(self, proposal: Normal, latents: np.ndarray, weights: np.ndarray, shrinks: bool) -> Normal:
        """Match the moments of `latents` under `weights`. With `shrinks`, noise within a block is removed."""
        standardized = (latents - proposal.mean) / proposal.scale
        step = weights @ standardized
        if shrinks:  # the James-Stein estimator, toward the mean of the block
            common_step = self._average_blocks(step)
            retained = 1 - (weights @ weights) / np.maximum(self._average_blocks((step - common_step) ** 2), 1e-300)
            step = np.where(self._is_pooled, common_step + np.maximum(retained, 0) * (step - common_step), step)
        variance = weights @ (standardized - step * shrinks) ** 2
        variance = np.where(self._is_pooled, self._average_blocks(variance), variance)
        scale = np.maximum(proposal.scale * np.sqrt(variance), PROPOSAL_CONFIG.min_scale)
        return Normal(proposal.mean + proposal.scale * step, scale)

    def _refine_normal(self, proposal: Normal) -> Mode:
        """Apply the cross-entropy method to `proposal` until it stops improving."""
        config, best, stall_count = PROPOSAL_CONFIG, Mode(proposal, -np.inf), 0
        for _ in range(config.refinement_round_count):
            latents = proposal.draw_latents(self._sampler.rng, self._sampler.round_size)
            log_terms = self._evaluate_rows(latents).log_values + compute_log_weights(proposal, latents)
            is_hit, mode = np.isfinite(log_terms), Mode(proposal, _compute_log_mass(log_terms))
            is_even = compute_effective_count(log_terms) >= config.even_fraction * len(log_terms)
            is_stalled = best.log_mass > -np.inf and mode.log_mass < best.log_mass + config.min_refinement_gain
            stall_count = stall_count + 1 if is_stalled else 0
            has_converged = stall_count >= (1 if is_even else config.max_stall_count)
            best = mode if mode.log_mass >= best.log_mass else best
            if has_converged or is_hit.sum() < config.min_hit_count or self._sampler.remaining_row_count < 0:
                break
            weights = _temper_weights(log_terms[is_hit], config.min_effective_fraction * is_hit.sum())
            proposal = self._update_normal(proposal, latents[is_hit], weights, shrinks=True)
        return best

    def _improve_coordinates(self, latents: np.ndarray, margin: float) -> np.ndarray | None:
        """Return `latents` with each entry at the extreme that raises `margin`, or None if they gain too little."""
        config, sampler = PROPOSAL_CONFIG, self._sampler
        columns = np.repeat(sampler.rng.permutation(len(latents))[: sampler.max_round_size // 2], 2)
        extremes, rows = (
            np.resize([-1, 1], len(columns)) * config.coordinate_radius,
            np.tile(latents, (len(columns), 1)),
        )
        rows[np.arange(len(columns)), columns] = extremes
        gains = np.nan_to_num(self._evaluate_rows(rows).margins - margin, nan=0.0)
        if not np.maximum(gains, 0).sum() * len(latents) / (len(columns) / 2) > -margin * config.min_climb_progress:
            return None
        improved, order = latents.copy(), np.argsort(gains)[np.count_nonzero(gains <= 0) :]
        improved[columns[order]] = extremes[order]
        return improved

    def climb_margin(self, start: np.ndarray) -> ClimbResult:
        """Maximize the margin from the latents `start` by the cross-entropy method, until it reaches the support."""
        config, size = PROPOSAL_CONFIG, self._sampler.round_size
        scale = np.sqrt(self._average_blocks((start - self._average_blocks(start)) ** 2))
        proposal = Normal(start, np.where(self._is_pooled, np.maximum(scale, config.min_scale), np.maximum(scale, 1)))
        elite_count, best_margin, stall_count = int(config.elite_fraction * size), -np.inf, 0
        for _ in range(config.climb_round_count):
            latents = proposal.draw_latents(self._sampler.rng, size)
            np.clip(latents, -config.coordinate_radius, config.coordinate_radius, out=latents)
            log_values, margins = self._evaluate_rows(latents)
            if np.isfinite(log_values).mean() >= config.min_climb_hit_fraction:
                return ClimbResult(proposal)
            if np.isnan(margins).all() or self._sampler.remaining_row_count < 0:
                break
            margins = np.where(np.isfinite(log_values), np.inf, np.where(np.isnan(margins), -np.inf, margins))
            elite = np.argsort(-margins, kind="stable")[:elite_count]
            peak = margins[elite[0]]
            # A peak that is close to 0 relative to its neighbors suggests a thin support, not an empty one.
            progress = max(peak - best_margin, (peak - margins[elite[-1]]) * config.spread_weight)
            best_margin = max(best_margin, peak)
            stall_count = stall_count + 1 if progress <= -best_margin * config.min_climb_progress else 0
            if stall_count < config.max_stall_count:
                proposal = self._update_normal(proposal, latents[elite], np.full(elite_count, 1 / elite_count), False)
            elif (improved := self._improve_coordinates(latents[elite[0]], peak)) is None:
                return ClimbResult(None, is_unreachable=True)
            else:
                proposal, stall_count = Normal(improved, np.ones(len(improved))), 0
        return ClimbResult(None)

    def _release_latents(self, proposal: Normal) -> Mode:
        """Return the best of `proposal` and its variants in which all but the narrowest latents are standard again.

        A climb ignores the density, so the latents that the margin does not constrain drift anywhere.
        """
        masks = [proposal.scale > ratio * proposal.scale.min() for ratio in PROPOSAL_CONFIG.released_scale_ratios]
        variants = [Normal(np.where(mask, 0.0, proposal.mean), np.where(mask, 1.0, proposal.scale)) for mask in masks]
        return max(self._measure_modes([*variants, proposal]), key=lambda mode: mode.log_mass)

    def fit_mode(self, seed: np.ndarray, fallback: Normal | None = None) -> Mode:
        """Return a proposal for the mode near the latents `seed`. `fallback` is one that is known to reach it."""
        best = self._select_best(self._search_seed_paths(seed, fallback is not None))
        if len(seed) > 1:
            best = self._follow_gradient(best, seed)
        if self._is_pooled.all() and isinstance(best.proposal, Normal) and best.log_mass > -np.inf:
            # Near the origin, no latent is saturated, so an additive response shows all its terms.
            mean = best.proposal.mean
            centre = Normal(mean / max(1.0, np.abs(mean).max() / PROPOSAL_CONFIG.unsaturated_shift), np.ones(len(seed)))
            best = self._improve_by_regression(best, centre) if np.abs(mean).max() > 1 else best
        if best.log_mass == -np.inf and not (fallback := fallback or self.climb_margin(seed).proposal):
            return best
        if fallback:
            best = max(self._release_latents(fallback), best, key=lambda mode: mode.log_mass)
        return self._refine_normal(best.proposal) if isinstance(best.proposal, Normal) else best
