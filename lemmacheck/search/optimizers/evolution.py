"""Optimizers that only mutate, for integers, step functions and sampled scores."""

import numpy as np

from lemmacheck.scores import Score, ScoreArray, compute_boundary_distance
from lemmacheck.search.config import OPTIMIZER_CONFIG
from lemmacheck.search.mutations import mutate_rows
from lemmacheck.search.optimizer_run import OptimizerRun


def is_improvement(score: Score, best: Score) -> bool:
    """Return whether `score` exceeds `best` by enough to count as progress."""
    if not (score.is_informative and best.is_informative):
        return score > best
    min_gain = OPTIMIZER_CONFIG.min_improvement * compute_boundary_distance(score.value)
    return bool(score.value > best.value + min_gain + 10.0**-OPTIMIZER_CONFIG.score_digits)


def evolve_population(run: OptimizerRun, starts: np.ndarray, rng: np.random.Generator) -> bool:
    """Select the best few of many mutants of `starts[0]`. Offspring win ties, so the population crosses plateaus."""
    config = OPTIMIZER_CONFIG
    offspring_count = run.get_batch_size(*config.offspring_batch)
    parents, parent_scores = starts[:1], run.evaluate_rows(starts[:1]).scores
    stall_count = 0
    while stall_count < config.max_stall_count:
        offspring = mutate_rows(run.layout, parents, offspring_count, rng)
        rows = np.vstack([offspring, parents])
        scores = ScoreArray.concatenate([run.evaluate_rows(offspring).scores, parent_scores])
        ranking = ScoreArray(scores.values.round(config.score_digits), scores.statuses).argsort_descending()
        selected = ranking[: max(2, offspring_count // config.offspring_per_parent)]
        has_improved = is_improvement(scores.get_score(selected[0]), parent_scores.get_score(0))
        stall_count = 0 if has_improved else stall_count + 1
        parents, parent_scores = rows[selected], scores[selected]
    return True


def sample_neighbors(run: OptimizerRun, starts: np.ndarray, rng: np.random.Generator) -> bool:
    """Evaluate one generation of mutants of `starts`, which stays local even if other regions score higher."""
    run.evaluate_rows(mutate_rows(run.layout, starts, OPTIMIZER_CONFIG.neighbor_count, rng))
    return True
