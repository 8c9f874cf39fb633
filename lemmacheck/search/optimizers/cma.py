"""An evolution strategy with the rank-mu covariance update of CMA-ES."""

import numpy as np

from lemmacheck.scores import Score, ScoreStatus
from lemmacheck.search.config import OPTIMIZER_CONFIG
from lemmacheck.search.optimizer_run import OptimizerRun
from lemmacheck.search.optimizers.evolution import evolve_population, is_improvement


def adapt_covariance(run: OptimizerRun, starts: np.ndarray, rng: np.random.Generator) -> bool:
    """Learn the covariance of good steps from `starts[0]`, and so follow ridges, discontinuities and premises."""
    width, config = run.layout.width, OPTIMIZER_CONFIG
    if width > config.max_covariance_width:
        return evolve_population(run, starts, rng)
    fraction, minimum, maximum = config.cma_offspring_batch
    offspring_count = run.get_batch_size(fraction, minimum, maximum + width)
    parent_count = offspring_count // config.cma_offspring_per_parent
    weights = np.log(parent_count + 0.5) - np.log(np.arange(1, parent_count + 1))
    weights /= weights.sum()
    learning_rate = min(config.max_learning_rate, 2 / (weights @ weights) / (width + 2) ** 1.5)
    mean, best, stall_count = starts[0], Score.from_status(ScoreStatus.EXCLUDED), 0
    spread = 10 ** rng.uniform(*config.log_spread_range)
    is_relative = rng.random() < config.relative_spread_probability
    covariance = np.diag((spread * (np.abs(mean) + config.min_relative_spread if is_relative else np.ones(width))) ** 2)
    while stall_count < config.cma_max_stall_count:
        variances, axes = np.linalg.eigh(covariance)
        offsets = rng.standard_normal((offspring_count, width)) * np.sqrt(np.abs(variances)) @ axes.T
        offspring = run.layout.clip_rows(mean + offsets)
        scores = run.evaluate_rows(offspring).scores
        steps = offspring[scores.argsort_descending()[:parent_count]] - mean
        has_improved = is_improvement(scores.max(), best)
        best, stall_count = max(best, scores.max()), 0 if has_improved else stall_count + 1
        mean_step = weights @ steps
        update = (steps.T * weights) @ steps + np.outer(mean_step, mean_step)
        covariance = (1 - learning_rate) * covariance + learning_rate * update
        covariance *= 1.0 if has_improved else config.stall_contraction
        mean = mean + mean_step
    return True
