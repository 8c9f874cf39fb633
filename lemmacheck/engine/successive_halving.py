"""The selection of the best few among noisy candidates, by successive halving on fresh samples."""

import numpy as np

from lemmacheck.domains.point import Point
from lemmacheck.engine.config import STRATEGY_CONFIG
from lemmacheck.engine.objective_factory import create_objective
from lemmacheck.evaluation.evaluator import ClaimEvaluator
from lemmacheck.random_streams import StreamKey


def run_successive_halving(
    evaluator: ClaimEvaluator, points: list[Point], labels: StreamKey, count: int, work_fraction: float
) -> list[Point]:
    """Return the best `count` of `points`, the best first.

    Each round spends `work_fraction` of the work budget, on common random numbers from a new substream of `labels`.
    """
    candidates, round_index = evaluator.space.deduplicate_points(points), 0
    while len(candidates) > count or (not round_index and len(candidates) > 1):
        stream = evaluator.profile.derive_stream("race", *labels, round_index)
        objective = create_objective(evaluator, stream, work_fraction / len(candidates))
        scores = objective.evaluate_batch([evaluator.space.decode_point(point) for point in candidates]).scores
        ranking = scores.argsort_descending()[: np.count_nonzero(scores.is_informative)]
        retained_count = max(count, len(candidates) // STRATEGY_CONFIG.halving_divisor)
        candidates, round_index = [candidates[index] for index in ranking[:retained_count]], round_index + 1
    return candidates


def _generate_neighbors(evaluator: ClaimEvaluator, point: Point) -> list[Point]:
    """Return a few copies of `point` with one scalar changed. Open ranges come first, since they are expensive."""
    space, neighbors = evaluator.space, []
    for name, coordinate in sorted(point.coordinates.items(), key=lambda item: item[0] not in space.open_range_names):
        if not coordinate.ndim and name not in space.size_names:
            scaled = [np.clip(factor * coordinate, -1, 1) for factor in STRATEGY_CONFIG.neighbor_factors]
            neighbors += [
                point.with_coordinates({name: t}) for t in ((0.0, 1.0) if space.domains[name].is_discrete else scaled)
            ]
    return list(map(evaluator.cost_model.clamp_to_cost_limit, neighbors[: STRATEGY_CONFIG.max_neighbor_count]))


def select_candidates(evaluator: ClaimEvaluator, points: list[Point], count: int) -> list[Point]:
    """Select `count` of `points`, and then compare them with neighbors of the best one for as long as it changes.

    The search favours cheap points, whose scores are less noisy, so it stops short of the expensive ones.
    """
    config, space = STRATEGY_CONFIG, evaluator.space
    selected = run_successive_halving(evaluator, points, (), count, config.halving_work_fraction)
    for index in range(config.neighbor_round_count if count > 1 and selected else 0):
        incumbent = selected[0]
        if neighbors := _generate_neighbors(evaluator, incumbent):
            labels, work_fraction = ("variants", index), config.neighbor_work_fraction
            selected = run_successive_halving(evaluator, selected + neighbors, labels, count, work_fraction) or selected
        if space.compute_key(selected[0]) == space.compute_key(incumbent):
            break
    return selected
