"""Importance sampling of a claim's own draws: the choice of a proposal at one point, and weighted summaries."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NoReturn

import numpy as np

from lemmacheck.expressions.terms import Mean, Tail
from lemmacheck.sampling.calls import get_means
from lemmacheck.sampling.config import PROPOSAL_CONFIG
from lemmacheck.sampling.latent.adaptation import Exploration, adapt_proposal, create_sampler, get_exploration_size
from lemmacheck.sampling.latent.mode_fit import TargetValues
from lemmacheck.sampling.latent.model import LatentCallError, LatentLayout, LatentModel, LatentRows
from lemmacheck.sampling.latent.proposals import Mixture, compute_log_weights, create_defensive_mixture
from lemmacheck.sampling.relation_summary import RelationSummary, reshape_samples, summarize_relation
from lemmacheck.sampling.tallies import summarize_finite
from lemmacheck.sampling.weighted_tallies import (
    ImportanceTally,
    RatioTally,
    compute_deviations,
    create_ratio_tally,
    get_sample_values,
)


def _refuse_tail(tail: Tail) -> NoReturn:
    raise LatentCallError("tail() draws its own latents")


def _compute_median(mean: Mean, log_weights: np.ndarray) -> np.ndarray:
    """Return the weighted median of each column of `mean`, given its condition."""
    values, log_weights = np.broadcast_arrays(
        get_sample_values(mean), np.where(True if mean.given is None else mean.given, log_weights[:, None], -np.inf)
    )
    order = np.argsort(values, axis=0, kind="stable")
    weights = np.exp(log_weights - np.maximum(log_weights.max(axis=0), -1e300))
    totals = np.take_along_axis(weights, order, 0).cumsum(axis=0)
    ranks = (totals >= totals[-1] / 2).argmax(axis=0)[None]
    return np.take_along_axis(values, np.take_along_axis(order, ranks, 0), 0)[0].astype(float)


def _choose_centre(mean: Mean, log_weights: np.ndarray) -> np.ndarray:
    """Return the number to subtract from the samples of `mean`, so that typical rows add no noise through the weights.

    The weighted mean also cancels the noise of a condition, but a rare event keeps its 0 or 1.
    """
    median = _compute_median(mean, log_weights)
    if mean.given is None:
        return median
    weights = np.exp(log_weights)[:, None]
    shift = np.nan_to_num((weights * compute_deviations(mean, median)).sum(axis=0) / (weights * mean.given).sum(axis=0))
    is_rare = (mean.samples.dtype == bool) & (np.abs(shift) < PROPOSAL_CONFIG.min_plain_efficiency)
    return np.clip(np.where(is_rare, median, median + shift), mean.low, mean.high)


@dataclass(frozen=True, eq=False)
class Weighting:
    """The `proposal` for the latents in `layout`, and what its fit established. It is fixed before any estimate."""

    layout: LatentLayout
    proposal: Mixture
    centres: tuple[np.ndarray, ...] | None = None  # one per mean; None takes them from the samples, for ranking only
    is_exhaustive: bool = False
    is_rounded: bool = False
    is_truncated: bool = False

    def _create_part(
        self, weights: np.ndarray, values: np.ndarray, low: Any, high: Any, is_event: bool
    ) -> ImportanceTally:
        max_weight = self.proposal.max_weight
        summary = summarize_finite(values * weights, "a weighted sample")
        return ImportanceTally(
            summary,
            low * max_weight,
            high * max_weight,
            is_event,
            self.is_exhaustive,
            self.is_rounded,
            self.is_truncated,
        )

    def summarize_rows(self, rows: LatentRows, log_weights: np.ndarray, pairs_sides: bool = True) -> RelationSummary:
        log_weights = np.where(rows.is_undefined, -np.inf, log_weights)
        create_part = partial(self._create_part, np.exp(log_weights)[:, None])
        centres = iter(self.centres or ())

        def create_mean_tally(mean: Mean) -> RatioTally:
            centre = _choose_centre(mean, log_weights) if self.centres is None else next(centres, None)
            if centre is None or len(centre) not in (1, compute_deviations(mean, 0.0).shape[1]):
                raise LatentCallError("the relation has another form than in the fit of the proposal")
            return create_ratio_tally(mean, centre, create_part)

        return summarize_relation(rows.relation, len(log_weights), _refuse_tail, pairs_sides, create_mean_tally)

    def draw_summary(
        self, model: LatentModel, rng: np.random.Generator, size: int, pairs_sides: bool
    ) -> RelationSummary:
        """Summarize `size` weighted replicates of `model`."""
        latents = self.proposal.draw_latents(rng, size)
        return self.summarize_rows(
            model.evaluate_rows(latents), compute_log_weights(self.proposal, latents), pairs_sides
        )


class _TargetFunction:
    """The targets of a relation: each condition, and the distance of each sample from its median.

    They are followed by the unseen result of each comparison that is constant in the exploration `rows` of a mean.
    """

    def __init__(self, rows: LatentRows, log_weights: np.ndarray) -> None:
        self._medians = [_compute_median(mean, log_weights) for mean, _, _ in self._iter_means(rows)]
        has_numbers = any(mean.samples.dtype != bool for mean in get_means(rows.relation))
        self._constant_branches = {
            index: bool(event[0])
            for index, (event, _) in enumerate(rows.branches)
            if has_numbers and np.all(event == event[0])
        }

    def select_relation_targets(self, array: np.ndarray) -> np.ndarray:
        """Return the last axis of `array` without the targets of comparisons."""
        return array[..., : array.shape[-1] - len(self._constant_branches)]

    @staticmethod
    def _iter_means(rows: LatentRows) -> Iterator[tuple[Mean, np.ndarray, np.ndarray]]:
        size = len(rows.is_rounded)
        margins = [margin.reshape(size, -1) for margin in rows.margins]
        means = [reshape_samples(mean, size) for mean in get_means(rows.relation)]
        return zip(means, margins[::2], margins[1::2], strict=True)

    def compute_values(self, rows: LatentRows) -> TargetValues:
        pairs: list[tuple[np.ndarray, ...]] = []
        for (mean, margin, given_margin), median in zip(self._iter_means(rows), self._medians, strict=True):
            margin = np.where((median == 1) & (mean.weights is None), -margin, margin)
            if mean.given is not None:
                pairs.append((1.0 * mean.given, given_margin))
                margin = np.where(np.isnan(margin), given_margin, np.minimum(margin, given_margin))
            pairs.append(np.broadcast_arrays(np.abs(compute_deviations(mean, median)), margin))
        for index, usual_result in self._constant_branches.items():
            if index >= len(rows.branches):
                pairs.append((np.zeros((len(rows.is_rounded), 1)), np.full((len(rows.is_rounded), 1), np.nan)))
                continue
            event, margin = (array[:, None] for array in rows.branches[index])
            pairs.append((1.0 * (event != usual_result), -margin if usual_result else margin))
        values, margins = (np.hstack(arrays) for arrays in zip(*pairs, strict=True))
        with np.errstate(divide="ignore"):
            return TargetValues(np.log(values * ~rows.is_undefined[:, None]), margins)


def _has_rounded_targets(sample: Exploration, is_rounded: np.ndarray) -> bool:
    """Return whether the rows that are `is_rounded` contribute noticeably to a target of `sample`."""
    rounded_sample = sample._replace(log_weights=np.where(is_rounded, sample.log_weights, -np.inf))
    log_fractions = rounded_sample.estimate_log_moments(1) - sample.estimate_log_moments(1)
    return bool(np.any(log_fractions > math.log(PROPOSAL_CONFIG.max_rounded_fraction)))


def _compute_log_variance_gain(sample: Exploration) -> float:
    """Return the log of the largest factor by which weighting reduces the second moment of a target of `sample`."""
    weighted = sample._replace(log_weights=2 * sample.log_weights).estimate_log_moments(2)
    return float(np.nan_to_num(sample.estimate_log_moments(2) - weighted, nan=-np.inf).max())


def fit_weighting(
    model: LatentModel,
    layout: LatentLayout,
    rng: np.random.Generator,
    plain_work: float,
    fit_work: float,
    are_rows_independent: Callable[[np.ndarray], bool],
) -> Weighting | None:
    """Return a weighting for `model` that is fitted with about `fit_work`, or None if plain sampling is as good.

    `plain_work` is that of a plain replicate. `are_rows_independent` tests given latents. Raise LatentCallError if
    the claim is undefined on the latents.
    """
    config, row_work = PROPOSAL_CONFIG, plain_work + layout.work
    row_budget = fit_work / row_work
    size = get_exploration_size(row_budget, len(layout.blocks))
    size = min(size, config.single_exploration_size) if layout.is_single else size
    if size < config.min_exploration_size:
        return None
    proposal = create_defensive_mixture(layout.blocks)
    latents = proposal.draw_latents(rng, size)
    rows, log_weights = model.evaluate_rows(latents, has_margins=True), compute_log_weights(proposal, latents)
    function = _TargetFunction(rows, log_weights)
    sample = Exploration(latents, log_weights, function.compute_values(rows))
    if not (targets := sample.find_rare_targets()).size:
        return None
    is_negligible, fitted = np.zeros(sample.targets.margins.shape[1], bool), None
    if row_budget >= config.min_round_count * config.min_round_size:
        sampler = create_sampler(
            lambda latents: function.compute_values(model.evaluate_rows(latents, has_margins=True)),
            layout.blocks,
            rng,
            row_budget,
            size,
        )
        fitted, is_negligible = adapt_proposal(sampler, sample, targets)
    is_truncated = False
    if fitted is not None:
        proposal = create_defensive_mixture(layout.blocks, fitted)
        latents = proposal.draw_latents(rng, size)
        rows, log_weights = model.evaluate_rows(latents, has_margins=True), compute_log_weights(proposal, latents)
        sample = Exploration(latents, log_weights, function.compute_values(rows))
        is_fitted_row = compute_log_weights(fitted, latents) <= log_weights
        is_truncated = bool((rows.is_undefined & is_fitted_row).mean() > config.max_undefined_fraction)
    is_negligible = function.select_relation_targets(is_negligible)
    sample = sample._replace(targets=TargetValues(*map(function.select_relation_targets, sample.targets)))
    hit_counts = np.isfinite(sample.targets.log_values).sum(axis=0)
    is_cheaper = _compute_log_variance_gain(sample) > math.log(row_work / plain_work)
    if not (is_cheaper or is_truncated or is_negligible.any()) or not are_rows_independent(latents):
        return None
    is_exhaustive = model.is_complete and bool((is_negligible | (hit_counts >= config.min_hit_count)).all())
    is_rounded = _has_rounded_targets(sample, rows.is_rounded)
    if any(mean.samples.dtype != bool for mean in get_means(rows.relation)):  # a clipped value understates a mean
        is_rounded, is_truncated = False, is_truncated or is_rounded
    weighting = Weighting(layout, proposal, None, is_exhaustive, is_rounded, is_truncated)
    tallies = weighting.summarize_rows(rows, log_weights).tallies
    return replace(weighting, centres=tuple(tally.centre for tally in tallies if isinstance(tally, RatioTally)))
