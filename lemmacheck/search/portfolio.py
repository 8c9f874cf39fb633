"""The search: global sampling, then local optimizers that divide the budget according to their progress."""

import contextlib
import math
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from lemmacheck.domains.point import Point
from lemmacheck.domains.space import Layout
from lemmacheck.scores import ScoreArray, compute_boundary_distance
from lemmacheck.search.array_generators import generate_starts
from lemmacheck.search.config import PREMISE_CONFIG, SEARCH_CONFIG
from lemmacheck.search.initial_design import enumerate_points
from lemmacheck.search.mutations import mutate_rows
from lemmacheck.search.objective import Candidate, Objective
from lemmacheck.search.optimizer_run import BudgetExhaustedError, Optimizer, OptimizerRun
from lemmacheck.search.optimizers.bisection import bisect_discontinuities
from lemmacheck.search.optimizers.cma import adapt_covariance
from lemmacheck.search.optimizers.constrained import evolve_within_premises, maximize_within_premises
from lemmacheck.search.optimizers.evolution import evolve_population, sample_neighbors
from lemmacheck.search.optimizers.gradient import (
    maximize_margin,
    maximize_ratio,
    maximize_ratio_on_log_scale,
    minimize_bound,
)
from lemmacheck.search.shapes import create_widest_layout, draw_layout, resize_point


class StartKind(Enum):
    """Where an optimizer run starts."""

    RANDOM = auto()
    ELITE = auto()  # at one of the best candidates
    PERTURBED = auto()  # at mutants of one of them
    RESIZED = auto()  # at one of them, with an adjacent array size
    NICHE = auto()  # at the best point for one order of magnitude of a sampled bound
    INCUMBENT = auto()  # at the best candidate, to polish it


class Arm(NamedTuple):
    """An entry of the portfolio, with its prior `weight` in the budget."""

    start_kind: StartKind
    optimizer: Optimizer
    weight: float


DERIVATIVE_FREE_ARMS = (
    Arm(StartKind.RANDOM, evolve_population, 1.2),
    Arm(StartKind.RANDOM, adapt_covariance, 0.4),
    Arm(StartKind.ELITE, evolve_population, 1.0),
    Arm(StartKind.ELITE, adapt_covariance, 0.5),
    Arm(StartKind.RESIZED, evolve_population, 0.5),
)
SAMPLED_ARMS = (
    Arm(StartKind.RANDOM, bisect_discontinuities, 1.2),
    Arm(StartKind.ELITE, bisect_discontinuities, 1.2),
    Arm(StartKind.NICHE, sample_neighbors, 4.0),
)
EXACT_ARMS = (
    Arm(StartKind.RANDOM, maximize_ratio, 3.0),  # first: its suitability shows whether gradients are informative
    Arm(StartKind.RANDOM, minimize_bound, 6.0),
    Arm(StartKind.RANDOM, maximize_ratio_on_log_scale, 1.0),
    Arm(StartKind.RANDOM, maximize_margin, 1.0),
    Arm(StartKind.RANDOM, bisect_discontinuities, 1.2),
    Arm(StartKind.ELITE, bisect_discontinuities, 0.6),
    Arm(StartKind.ELITE, maximize_ratio_on_log_scale, 0.3),
    Arm(StartKind.PERTURBED, maximize_ratio, 0.8),
    Arm(StartKind.RESIZED, maximize_ratio, 0.5),
)
PREMISE_ARMS = (
    Arm(StartKind.RANDOM, maximize_within_premises, 12.0),
    Arm(StartKind.PERTURBED, maximize_within_premises, 4.0),
    Arm(StartKind.ELITE, maximize_within_premises, 2.0),
    Arm(StartKind.RANDOM, evolve_within_premises, 2.0),
    Arm(StartKind.ELITE, evolve_within_premises, 4.0),
)


class PortfolioSearch:
    """Maximizes `objective` under `pins` within `budget`.

    `base_budget` is the budget per coordinate. It limits polishing, and the search after a violation is found.
    """

    def __init__(
        self, objective: Objective, pins: dict[str, float], rng: np.random.Generator, budget: float, base_budget: float
    ) -> None:
        self._objective, self._space, self._pins, self._rng = objective, objective.space, pins, rng
        self._budget, self._base_budget = budget, base_budget
        self._widest_layout = create_widest_layout(self._space, pins)
        self._pool: list[Candidate] = []  # the result of each run; only incumbents have been verified
        # A tail bound is often tight where it is near 1, which must not divert the search from the far tail.
        self._niches: dict[int, Candidate] = {}
        self._ties: list[Candidate] = []  # one per run
        self._incumbent: Candidate | None = None
        self._last_improvement = 0.0  # the budget that had been spent when the incumbent last changed
        self.evaluations_to_violation: int | None = None

    def find_candidates(self, initial_points: Sequence[Point] = ()) -> list[Candidate]:
        """Evaluate `initial_points`, search, and return the best candidates in descending order of score."""
        for point in initial_points:
            layout = self._space.create_layout(Point(point.coordinates, self._pins))
            self._evaluate_rows(layout, layout.pack(point)[None])
        if not self._try_enumeration():
            self._sample_globally()
            self._run_portfolio()
            self._polish_incumbent()
        self._verify_ties()
        others = (candidate for candidate in self._pool if candidate is not self._incumbent)
        ranked = sorted(others, key=lambda candidate: -candidate.score)
        for candidate in ranked[: SEARCH_CONFIG.final_verification_count]:
            if candidate.score > self._best_score and candidate.evidence is None:
                self._verify_candidate(candidate)
        if self._incumbent is None:
            return []
        candidates = [self._incumbent, *(candidate for candidate in ranked if candidate.score <= self._best_score)]
        return candidates[: SEARCH_CONFIG.candidate_count]

    @property
    def _best_score(self) -> float:
        return self._incumbent.score if self._incumbent else -math.inf

    @property
    def _has_verified_violation(self) -> bool:
        return self._objective.is_exact and self._best_score > 0

    def _evaluate_rows(self, layout: Layout, vectors: np.ndarray) -> None:
        run = OptimizerRun(self._objective, layout, math.inf)
        run.evaluate_rows(vectors, records_ranges=True)
        self._record_run(run)

    def _try_enumeration(self) -> bool:
        limits = self._objective.get_enumeration_limits(self._budget)
        if limits is None or (rows := enumerate_points(self._space, self._pins, limits.max_point_count)) is None:
            return False
        layout = self._space.create_layout(Point({}, self._pins))
        for start in range(0, len(rows), limits.batch_size):
            self._evaluate_rows(layout, rows[start : start + limits.batch_size])
        return True

    def _sample_globally(self) -> None:
        objective, config = self._objective, SEARCH_CONFIG
        batch_fraction = 1 / config.sampling_batch_counts[self._space.has_arrays]
        while True:
            has_few_calls = self._budget / objective.mean_cost < config.min_local_call_count
            is_broad = not (objective.is_exact and self._space.has_arrays) or has_few_calls
            budget = self._budget * (config.broad_sampling_fraction if is_broad else config.sampling_fraction)
            stop_fraction = config.sampling_fraction_after_violation if self._has_verified_violation else 1
            if objective.spent_budget >= budget * stop_fraction:
                return
            layout = draw_layout(objective, self._pins, self._rng)
            max_size = (
                config.max_sampling_batch_size if objective.statistics.evaluation_count else config.first_batch_size
            )
            batch_size = OptimizerRun(objective, layout, budget).get_batch_size(batch_fraction, 1, max_size)
            self._evaluate_rows(layout, generate_starts(layout, self._rng, batch_size))

    def _verify_candidate(self, candidate: Candidate) -> Candidate | None:
        """Return `candidate` as verified, and make it the incumbent if it still has the best score."""
        verified = self._objective.verify_candidate(candidate)
        if verified is not None and verified.score > self._best_score:
            if self._objective.is_exact:  # a sampled score decides no point
                self._objective.statistics.record_values(self._space.decode_point(verified.point) or {})
            self._incumbent, self._last_improvement = verified, self._objective.spent_budget
            if verified.score > 0 and self.evaluations_to_violation is None:
                self.evaluations_to_violation = self._objective.statistics.evaluation_count
        return verified

    def _verify_ties(self) -> None:
        """Verify the highest ties. A strict relation gets more, since its equalities have no larger score."""
        count = SEARCH_CONFIG.tie_verification_counts[self._objective.is_strict]
        for candidate in sorted(self._ties, key=lambda candidate: -candidate.score)[:count]:
            if not self._has_verified_violation:
                self._verify_candidate(candidate)

    def _should_verify(self, score: float) -> bool:
        """Return whether `score` exceeds the incumbent's by enough to check it for rounding error now."""
        best_score = self._best_score
        if not self._objective.is_exact or self._incumbent is None or score > 0 >= best_score:
            return score > best_score
        # A score near 1 represents a large ratio, whose leading digits matter.
        unit = min(float(compute_boundary_distance(best_score)), abs(1 - best_score))
        return bool(score > best_score + SEARCH_CONFIG.min_relative_gain * unit + SEARCH_CONFIG.score_resolution)

    def _record_run(self, run: OptimizerRun) -> None:
        """Add to the pool the best row of `run` that is not a rounding artifact."""
        violations = sorted(run.violations, key=lambda violation: -violation.score)
        indices = sorted({0, len(violations) // 2, len(violations) - 1}) if violations else []
        for score, vector in [*(violations[index] for index in indices), *filter(None, [run.best_satisfied])]:
            candidate = Candidate(float(score), run.layout.unpack(vector))
            if accepted := self._verify_candidate(candidate) if self._should_verify(score) else candidate:
                self._pool.append(accepted)
                break
        if tie := max(run.ties, key=lambda row: row.score, default=None):
            self._ties.append(Candidate(float(tie.score), run.layout.unpack(tie.vector)))
        for niche, (score, vector) in run.niches.items():
            if niche not in self._niches or score > self._niches[niche].score:
                self._niches[niche] = Candidate(float(score), run.layout.unpack(vector))
        retained_size, max_size = SEARCH_CONFIG.pool_sizes
        if len(self._pool) > max_size:
            self._pool = sorted(self._pool, key=lambda candidate: -candidate.score)[:retained_size]

    def _draw_elite_point(self) -> Point:
        config = SEARCH_CONFIG
        digit_count = round(-math.log10(config.score_resolution))
        ranked = sorted(self._pool, key=lambda candidate: -round(candidate.score, digit_count))
        return ranked[int(min(len(ranked), config.elite_count) * self._rng.random() ** config.elite_exponent)].point

    def _choose_start(self, start_kind: StartKind) -> tuple[Layout, np.ndarray | None]:
        """Return the layout for a run of `start_kind`, and its start row, or None if that is random."""
        if start_kind is StartKind.RANDOM or not self._pool:
            return draw_layout(self._objective, self._pins, self._rng), None
        if self._incumbent and (
            start_kind is StartKind.INCUMBENT or self._rng.random() < SEARCH_CONFIG.incumbent_start_probability
        ):
            point = self._incumbent.point
        else:
            point = self._draw_elite_point()
        if start_kind is StartKind.NICHE and self._niches:
            point = list(self._niches.values())[self._rng.integers(len(self._niches))].point
        if start_kind is StartKind.RESIZED:
            return resize_point(self._objective, point, self._rng)
        layout = self._space.create_layout(point)
        return layout, layout.pack(point)

    def _order_starts(self, run: OptimizerRun, rows: np.ndarray) -> np.ndarray:
        """Evaluate `rows`, and return them in a random order that favours high scores."""
        scores, config = run.evaluate_rows(rows, records_ranges=True).scores, SEARCH_CONFIG
        is_stationary = (scores.values > config.stationary_score) & (scores.values <= 0)
        scores = ScoreArray(np.where(is_stationary, config.stationary_rank_score, scores.values), scores.statuses)
        ranks = scores.argsort_descending().argsort()
        return rows[np.argsort((1 + ranks) * self._rng.random(len(rows)) + len(rows) * ~scores.is_informative)]

    def _run_optimizer(self, start_kind: StartKind, optimizer: Optimizer, max_budget: float) -> bool:
        """Run `optimizer` from a start of `start_kind` within `max_budget`. Return whether it suits the objective."""
        config, rng = SEARCH_CONFIG, self._rng
        layout, row = self._choose_start(start_kind)
        max_call_count = config.run_call_count + config.run_calls_per_coordinate * layout.width
        budget = min(max_budget, self._objective.mean_cost * max_call_count)
        run = OptimizerRun(self._objective, layout, budget, is_polishing=start_kind is StartKind.INCUMBENT)
        if optimizer in (maximize_within_premises, evolve_within_premises):
            has_gradients = layout.continuous_mask.any() and self._objective.is_exact
            optimizer = optimizer if has_gradients else evolve_within_premises
        elif not layout.continuous_mask.any() and optimizer is not adapt_covariance and self._objective.is_exact:
            optimizer = evolve_population
        is_suitable = True
        with contextlib.suppress(BudgetExhaustedError):
            if not layout.width:
                run.evaluate_rows(np.zeros((1, 0)))
            elif row is None:
                is_generic = optimizer is minimize_bound or rng.random() < config.generic_start_probability
                rows = generate_starts(layout, rng, run.get_batch_size(*config.start_batch), is_generic)
                is_suitable = optimizer(
                    run, rows if optimizer is minimize_bound else self._order_starts(run, rows), rng
                )
            elif start_kind is StartKind.PERTURBED:
                rows = mutate_rows(layout, row[None], run.get_batch_size(*config.perturbation_batch), rng)
                is_suitable = optimizer(run, self._order_starts(run, rows), rng)
            else:
                is_suitable = optimizer(run, row[None], rng)
        self._record_run(run)
        return is_suitable

    def _select_arms(self) -> list[Arm]:
        """Return the applicable arms, with weights adjusted to what global sampling found."""
        config, weights = SEARCH_CONFIG, dict[Optimizer, float]()
        if self._incumbent and abs(self._best_score) >= 1:
            weights[maximize_margin] = config.margin_weight_without_ratio
        if self._widest_layout.max_rank > 2 and compute_boundary_distance(self._best_score) < config.near_equality:
            weights[minimize_bound] = config.bound_weight_at_equality
        if not self._space.has_arrays:
            weights[minimize_bound] = config.bound_weight_without_arrays
        is_applicable = {
            StartKind.RESIZED: any(name not in self._pins for name in self._space.size_names),
            StartKind.NICHE: bool(self._niches),
        }
        objective = self._objective
        arms = DERIVATIVE_FREE_ARMS + (EXACT_ARMS if objective.is_exact else SAMPLED_ARMS)
        if objective.rejected_count > PREMISE_CONFIG.min_rejected_fraction * objective.statistics.evaluation_count:
            arms += PREMISE_ARMS
        return [
            arm._replace(weight=weights.get(arm.optimizer, arm.weight))
            for arm in arms
            if is_applicable.get(arm.start_kind, True)
        ]

    def _get_max_run_budget(self) -> float:
        config = SEARCH_CONFIG
        if not self._objective.is_exact:
            return self._budget / config.sampled_run_divisor
        small_fraction, small_limit = config.max_small_run
        return max(self._budget * config.max_run_fraction, min(self._budget * small_fraction, small_limit))

    def _run_portfolio(self) -> None:
        """Repeatedly run the arm that has spent least relative to its weight."""
        objective, config, arms = self._objective, SEARCH_CONFIG, self._select_arms()
        budget_limit = self._budget * (1 - config.polish_fraction)
        derivative_free_count = sum(arm in DERIVATIVE_FREE_ARMS for arm in arms)
        prior_weights = np.array([arm.weight for arm in arms])
        spent, progress, suitability = np.zeros(len(arms)), np.zeros(len(arms)), np.ones(len(arms))
        offset_fraction, max_offset = config.initial_spend
        offsets = min(self._budget * offset_fraction, max_offset) * self._rng.uniform(
            *config.initial_spend_range, len(arms)
        )
        max_stall_budget = self._base_budget * config.max_stall_fraction
        while objective.spent_budget < budget_limit:
            spent_before, max_budget = objective.spent_budget, self._get_max_run_budget()
            if self._has_verified_violation:  # continue only while larger violations are being found
                if spent_before > self._last_improvement + max_stall_budget:
                    return
                max_budget = min(max_budget, max_stall_budget)
            weights = prior_weights * (1 + config.progress_weight * progress) * (config.min_suitability + suitability)
            if self._widest_layout.width > config.wide_layout_width and objective.is_exact:
                weights[:derivative_free_count] *= (
                    1 - config.derivative_free_discount * suitability[derivative_free_count]
                )
            index = int(np.argmin((spent + offsets) / weights))
            start_kind, optimizer, _ = arms[index]
            is_suitable = self._run_optimizer(start_kind, optimizer, min(max_budget, budget_limit - spent_before + 1))
            spent[index] += objective.spent_budget - spent_before + 1
            objective.spent_budget = max(objective.spent_budget, spent_before + 1)
            progress[index] += config.progress_rate * ((self._last_improvement > spent_before) - progress[index])
            suitability[index] += config.suitability_rate * (is_suitable - suitability[index])

    def _polish_incumbent(self) -> None:
        """Refine the incumbent, unless its sides are already equal."""
        objective, config = self._objective, SEARCH_CONFIG
        optimizers: list[Optimizer] = [bisect_discontinuities, evolve_population]
        if objective.is_exact:
            optimizers.insert(0, maximize_ratio)
        budget_limit = objective.spent_budget + min(self._budget * config.polish_fraction, self._base_budget)
        for index, optimizer in enumerate(optimizers):
            is_at_equality = -config.score_resolution < self._best_score <= 0
            if self._incumbent and not is_at_equality and objective.spent_budget < budget_limit:
                max_budget = (budget_limit - objective.spent_budget) / min(2, len(optimizers) - index)
                self._run_optimizer(StartKind.INCUMBENT, optimizer, max_budget)
