"""The slack of a bound on a probability: the factor by which the threshold of its event could be tightened."""

import math
from dataclasses import dataclass

import numpy as np

from lemmacheck.domains.point import Point
from lemmacheck.evaluation.backends.base import Arguments, Outcome, copy_arrays
from lemmacheck.evaluation.backends.recording import RecordingBackend
from lemmacheck.evaluation.evaluator import ClaimEvaluator
from lemmacheck.expressions.terms import Known, Mean
from lemmacheck.random_streams import create_generator


@dataclass(frozen=True)
class SlackConfig:
    """Sample sizes. A tail count is the number of samples beyond the quantile that determines the slack."""

    min_tail_count: int = 8  # a point with fewer is skipped
    tail_counts: tuple[int, int] = (32, 1000)  # to rank the points, and to measure the tightest on fresh samples
    work_fractions: tuple[float, float] = (1 / 256, 1 / 16)  # of the work budget, per point


SLACK_CONFIG = SlackConfig()


def _compute_exceedance_ratios(outcome: Outcome) -> tuple[np.ndarray, float] | None:
    """Return a ratio per replicate, and the bound on the probability that it reaches 1. None for any other relation."""
    relation = outcome.get_relation()
    if relation is None or outcome.recording is None or relation.operator == "==":
        return None
    small, large = (relation.left, relation.right)[:: 1 if relation.operator == "<=" else -1]
    event, bound = (small, large) if type(small) is Mean else (large, small)
    if type(event) is not Mean or type(bound) is not Known or event.weights is not None or np.ndim(bound.value):
        return None
    condition = outcome.recording.get_condition(event.samples)
    if condition is None or not condition.is_comparison or outcome.recording.compute_margin(event.samples) is None:
        return None
    larger, smaller, probability = condition.larger, condition.smaller, float(bound.value)
    if event is large:  # a lower bound limits the complement
        larger, smaller, probability = smaller, larger, 1 - probability
    if np.all(smaller > 0):
        ratios = np.broadcast_to(larger / smaller, event.samples.shape)
    elif np.all(larger < 0):  # a lower tail, as in P(X <= -t)
        ratios = np.broadcast_to(smaller / larger, event.samples.shape)
    else:
        return None
    return (ratios if event.given is None or event.given.ndim > 1 else ratios[event.given]), probability


def _estimate_slack(
    evaluator: ClaimEvaluator, backend: RecordingBackend, point: Point, stage_index: int
) -> float | None:
    config, values = SLACK_CONFIG, evaluator.space.decode_point(point) or {}
    rng = create_generator(evaluator.profile.derive_stream("slack", stage_index))
    replicate_work, max_size = evaluator.cost_model.estimate_cost(values)
    max_count = config.work_fractions[stage_index] * evaluator.budget.work_budget / replicate_work
    batches: list[np.ndarray] = []
    size, drawn_count, probability = evaluator.cost_model.min_batch_size, 0, 0.0
    while evaluator.cost_model.min_batch_size <= size <= max_count:
        (outcome,) = backend.evaluate_batch([Arguments(copy_arrays(values), rng, size)])
        if outcome.error is not None or (result := _compute_exceedance_ratios(outcome)) is None:
            return None
        ratios, probability = result
        if not 0 < probability < 1 or max_count * probability < config.min_tail_count:
            return None
        batches.append(ratios)
        drawn_count += size
        size = min(max_size, int(min(max_count, config.tail_counts[stage_index] / probability)) - drawn_count)
    if sum(map(len, batches)) * probability < config.min_tail_count:
        return None
    quantile = np.max(np.quantile(np.concatenate(batches), 1 - probability, axis=0, method="inverted_cdf"))
    return 1 / float(quantile) if quantile > 0 else math.inf


def estimate_slack(evaluator: ClaimEvaluator, points: list[Point]) -> float | None:
    """Return the smallest slack at `points`, or None if the claim does not bound the probability of one comparison."""
    if not evaluator.claim.takes_size:
        return None
    backend = RecordingBackend(evaluator.claim)
    estimates = [(_estimate_slack(evaluator, backend, point, 0), point) for point in points]
    known = [(slack, point) for slack, point in estimates if slack is not None and slack < math.inf]
    if not known:
        return None
    slack, point = min(known, key=lambda item: item[0])
    return _estimate_slack(evaluator, backend, point, 1) or slack
