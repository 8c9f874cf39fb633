"""The ratio of a claim at several positions along one direction, in floating point."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from lemmacheck.domains.base import Values
from lemmacheck.domains.point import Point
from lemmacheck.engine.coverage.config import COVERAGE_CONFIG
from lemmacheck.engine.coverage.extrapolation import SideEstimate
from lemmacheck.evaluation.evaluator import Call, ClaimEvaluator
from lemmacheck.evaluation.float_errors import is_numerical_error
from lemmacheck.evaluation.profile import ClaimKind
from lemmacheck.pointwise.rounding_error import check_rounding_error
from lemmacheck.random_streams import StreamKey
from lemmacheck.sampling.batches import draw_approximate_summary
from lemmacheck.sampling.config import TEST_CONFIG
from lemmacheck.sampling.margin import MarginEstimator


def _estimate_pointwise_sides(
    evaluator: ClaimEvaluator, values: Values, stream: StreamKey, work: float
) -> SideEstimate | None:
    """Return the mean sides at the worst entry of small calls, of which a deterministic claim needs one."""
    size = evaluator.cost_model.min_batch_size if evaluator.claim.takes_size else 1
    count = COVERAGE_CONFIG.repeat_count if evaluator.claim.takes_rng else 1
    compare_call = evaluator.compare_call if evaluator.claim.takes_rng else partial(check_rounding_error, evaluator)
    findings = [compare_call(Call(values, (*stream, index), size)) for index in range(count)]
    sides = np.array([finding.comparison[:2] for finding in findings if finding], float)
    if not len(sides):
        return None
    small, large = sides.T
    return SideEstimate(small.mean(), large.mean(), (small - large).std() / math.sqrt(len(sides)))


def _estimate_sampled_sides(
    evaluator: ClaimEvaluator, values: Values, stream: StreamKey, work: float
) -> SideEstimate | None:
    summary, _ = draw_approximate_summary(evaluator, values, stream, work)
    if summary is None:
        return None
    estimator = MarginEstimator(summary)
    column = estimator.compute_scores().argmax()
    estimates, margin = estimator.estimates.get_column(column), estimator.estimate_approximate_sides().margin
    standard_error = (margin.high - margin.low)[column] / (2 * TEST_CONFIG.approximate_standard_errors)
    return SideEstimate(estimates.small.low, estimates.large.low, standard_error)


def estimate_sides(evaluator: ClaimEvaluator, point: Point, stream: StreamKey, work: float) -> SideEstimate | None:
    """Estimate the sides at `point`, for `work` work budgets. Return None if they are unknown or a premise is false."""
    values = evaluator.space.decode_point(point)
    is_sampled = evaluator.profile.kind is ClaimKind.SAMPLED
    estimate: Callable[..., SideEstimate | None] = _estimate_sampled_sides if is_sampled else _estimate_pointwise_sides
    try:
        sides = None if values is None else estimate(evaluator, values, stream, work * evaluator.budget.work_budget)
    except Exception as error:
        if not is_numerical_error(error):
            raise
        return None
    return sides if sides and np.isfinite(sides).all() else None
