"""The figures that are reported for a stage test: its worst column, ratio, sensitivity and required sample count."""

import math

import numpy as np
from scipy import special

from lemmacheck.domains.point import Point
from lemmacheck.evaluation.evidence import Evidence
from lemmacheck.evaluation.scoring import RELATIVE_FLOOR, estimate_ratio
from lemmacheck.intervals.arithmetic import Interval, propagate_intervals
from lemmacheck.result import Estimate, PointResult, Status
from lemmacheck.sampling.config import TEST_CONFIG
from lemmacheck.sampling.decision import StageTest
from lemmacheck.sampling.tallies import CountTally
from lemmacheck.scores import Score, ScoreStatus

UNDECIDED_STATUSES = (Status.UNRESOLVED, Status.SUSPECT, Status.BEYOND_REACH)
_RARE_EVENT_NOTE = (
    "the bound is too small for plain sampling, and no weighting of the draws reached it; draw fewer numbers per "
    "replicate, each from a method of rng with a size axis, or use tail() or P(weights=)"
)
_UNKNOWN_TAIL_NOTE = (
    "the tail of the samples is too uncertain to reject; it would help to give E() the range as within="
)
_NOISE_NOTE = "the bound is smaller than the noise of the average; reduce the variance of the samples"


def find_worst_column(test: StageTest) -> tuple[int, Score]:
    """Return the index and the score of the highest-scoring column among those that have the status of `test`."""
    scores = test.estimator.compute_scores().with_status(~test.decision.columns, ScoreStatus.EXCLUDED)
    index = scores.argmax()
    return index, scores.get_score(index)


def estimate_column_ratio(test: StageTest, column_index: int) -> Estimate | None:
    estimates, sides = test.estimator.estimates.get_column(column_index), test.decision.sides.get_column(column_index)
    ratio = estimate_ratio(estimates.small.low, estimates.large.low, sides.small, sides.large)
    if ratio is None or test.summary.paired_difference is None or not sides.large.low > 0:
        return ratio
    from_margin = propagate_intervals(
        "add", Interval(1.0, 1.0), propagate_intervals("divide", sides.margin, sides.large)
    )
    from_sides = Interval(ratio.low or 0.0, math.inf if ratio.high is None else ratio.high)
    return Estimate.of(ratio.estimate, *from_sides.intersect(from_margin))


def predict_sample_count(test: StageTest) -> float:
    """Return about how many samples would decide the undecided `test`, if its estimates are exact."""
    estimates, columns = test.estimator.estimates, test.decision.columns
    margin = estimates.margin.low

    def compute_multiples(radius: np.ndarray, target_radius: np.ndarray) -> np.ndarray:
        # Without any hit an interval shrinks like 1/n, and otherwise like 1/sqrt(n).
        multiples = (radius / target_radius) ** np.where(estimates.small.low == 0, 1, 2)
        return np.where((target_radius > 0) & (multiples >= 0), multiples, np.inf)[columns]

    to_accept = compute_multiples(test.decision.sides.margin.high - margin, test.max_accepted_margin - margin).max()
    to_reject = math.inf
    if test.is_estimate_violated.any():
        sides, _ = test.compute_confidence_sides(test.significance.rejection, test.rejection_modes[-1])
        to_reject = compute_multiples(margin - sides.margin.low, margin).min()
    return test.summary.sample_count * max(1.0, min(to_accept, to_reject))


def is_decision_expected(test: StageTest, sample_count: int) -> bool:
    """Return whether the estimates of the undecided `test` predict a decision within `sample_count` samples."""
    if predict_sample_count(test) <= TEST_CONFIG.prediction_margin * sample_count:
        return True
    # A bound that the tail diagnostic withholds is often available on a larger sample.
    if test.status is Status.SUSPECT:
        return True
    margin = test.approximate_sides.margin
    has_wide_slack = margin.high + 2 * margin.radius <= test.max_accepted_margin
    return bool(test.obstacle and has_wide_slack[test.decision.columns].all())


def _compute_detectable_violation(test: StageTest, column_index: int) -> float | None:
    """Return a relative violation that the samples of the column would have rejected, and not accepted, if any."""
    estimates = test.estimator.estimates.get_column(column_index)
    sides, _ = test.compute_confidence_sides(test.significance.rejection, test.rejection_modes[-1])
    margin, unit = estimates.margin.low, test.tolerance_unit[column_index]
    radius = margin - sides.margin.low[column_index]
    if test.summary.has_probability and estimates.small.low < estimates.large.low:
        # A probability at its bound is noisier than the smaller one that was sampled.
        trial_counts = [tally.trials.min() for tally in test.summary.tallies if isinstance(tally, CountTally)]
        if trial_counts:
            z, count = -special.ndtri(test.significance.rejection / 2), min(trial_counts)
            radius = max(radius, z * np.sqrt(abs(estimates.large.low) / count) + z**2 / count)
        else:
            radius = radius * estimates.large.low / estimates.small.low
    # The second term allows for a sample that falls short of the violation.
    width = radius * (1 + special.ndtri(test.significance.acceptance) / special.ndtri(test.significance.rejection))
    relative_width = float((width + test.rounding_floor[column_index]) / unit)
    return relative_width if math.isfinite(relative_width) else None


def _diagnose_undecided(test: StageTest, column_index: int) -> tuple[int | None, str | None]:
    """Return the sample count that would decide `test`, and a note on what else would."""
    if test.obstacle is not None:
        return None, test.obstacle
    predicted_count, note = predict_sample_count(test), None
    is_feasible = predicted_count < TEST_CONFIG.max_prediction_multiple * test.summary.sample_count
    if test.status is Status.SUSPECT and not is_feasible:
        note = _UNKNOWN_TAIL_NOTE
    elif test.status is Status.BEYOND_REACH:
        is_noisy = not test.summary.has_probability and test.approximate_sides.margin.radius[column_index] > 0
        note = _NOISE_NOTE if is_noisy else _RARE_EVENT_NOTE
    return int(predicted_count) if is_feasible else None, note


def create_evidence(test: StageTest, point: Point) -> Evidence:
    """Return the evidence from `test` at `point`. It lacks parameters and replay."""
    summary, estimator = test.summary, test.estimator
    column_index, score = find_worst_column(test)
    estimates, sides = estimator.estimates.get_column(column_index), test.decision.sides.get_column(column_index)
    required_count, note = (
        _diagnose_undecided(test, column_index) if test.status in UNDECIDED_STATUSES else (None, None)
    )
    result = PointResult(
        parameters={},
        status=test.status,
        guarantee=test.decision.guarantee,
        left=Estimate.of(estimates.left.low, *sides.left),
        operator=summary.symbol,
        right=Estimate.of(estimates.right.low, *sides.right),
        ratio=estimate_column_ratio(test, column_index),
        samples=summary.sample_count,
        component=column_index if estimator.column_count > 1 else None,
        samples_needed=required_count,
        note=note,
    )
    alpha, multiple = estimator.allocate_alpha(test.significance.acceptance), test.budget_ratio
    probabilities = filter(None, (tally.compute_smallest_probability(alpha, multiple) for tally in summary.tallies))
    smallest_probability = max(probabilities, default=None)  # every term and column must be resolved
    if smallest_probability is not None:
        smallest_probability = max(smallest_probability, float(np.max(RELATIVE_FLOOR * estimator.complement_scale)))
    detectable = _compute_detectable_violation(test, column_index)
    return Evidence(point, result, score, detectable, smallest_probability)
