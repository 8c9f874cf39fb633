"""One phase of the sequential test: stages of increasing size on fresh samples, under one sampling plan."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from lemmacheck.domains.point import Point
from lemmacheck.evaluation.evaluator import ClaimEvaluator
from lemmacheck.evaluation.evidence import PointRole, VerificationRequest
from lemmacheck.evaluation.profile import ClaimProfile
from lemmacheck.evaluation.tasks import map_tasks
from lemmacheck.plan import Plan
from lemmacheck.random_streams import StreamKey
from lemmacheck.result import Guarantee, Status
from lemmacheck.sampling.config import TEST_CONFIG
from lemmacheck.sampling.decision import SignificanceLevels, StageTest
from lemmacheck.sampling.diagnostics import estimate_column_ratio, find_worst_column, is_decision_expected
from lemmacheck.sampling.draws import SamplingConfig, draw_planned_batches, merge_summaries
from lemmacheck.sampling.relation_summary import RelationSummary
from lemmacheck.sampling.tallies import SubsetTally


class FalsePremiseError(Exception):
    """The point does not satisfy the premises."""


def get_budget_multiple(role: PointRole) -> int:
    return TEST_CONFIG.selected_budget_multiple if role is PointRole.SELECTED else 1


def _draw_task_batches(
    evaluator: ClaimEvaluator, point: Point, config: SamplingConfig, labels: StreamKey, batch_sizes: list[int]
) -> RelationSummary | OverflowError | None:
    try:
        return draw_planned_batches(evaluator, evaluator.space.decode_point(point) or {}, config, labels, batch_sizes)
    except OverflowError as error:
        return detach_error(error)


def detach_error(error: OverflowError) -> OverflowError:
    """Return `error` without its traceback and parameter values, so that it can be the result of a task."""
    return type(error)(*error.args)


def draw_parallel_batches(
    profile: ClaimProfile, point: Point, config: SamplingConfig, label: int | str, sizes: list[int]
) -> Plan[RelationSummary]:
    """Summarize batches of `sizes` on the substream `label`. Raise FalsePremiseError or OverflowError if unusable."""
    batches_per_task = max(1, int(TEST_CONFIG.task_work / (config.batch_size * config.replicate_work)))
    batches_per_round = TEST_CONFIG.max_pending_task_count * batches_per_task
    merged: list[RelationSummary | None] = []
    for round_start in range(0, len(sizes), batches_per_round):
        starts = range(round_start, min(len(sizes), round_start + batches_per_round), batches_per_task)
        tasks = [(point, config, (label, start), sizes[start : start + batches_per_task]) for start in starts]
        for summary in (yield from map_tasks(profile, _draw_task_batches, tasks)):
            if isinstance(summary, OverflowError):
                raise summary
            with np.errstate(all="ignore"):
                merged = [merge_summaries([*merged, summary])]
    if merged[0] is None:
        raise FalsePremiseError
    return merged[0]


def _get_stage_sizes(config: SamplingConfig, budget_multiple: int) -> list[int]:
    """Return the cumulative sample counts. They are fixed before any draw, so that alpha can be divided evenly."""
    growth, budget = TEST_CONFIG.stage_growth, config.sample_budget
    first_size = max(TEST_CONFIG.first_stage_samples, TEST_CONFIG.first_stage_work / config.replicate_work)
    first_size = max(first_size, TEST_CONFIG.first_stage_calls * (config.call_size or 0))
    early_stage_count = max(0, math.floor(math.log(budget / first_size, growth) + TEST_CONFIG.stage_rounding))
    sizes = [math.ceil(budget / growth**remaining) for remaining in range(early_stage_count, -1, -1)]
    extra_multiples = [multiple for multiple in TEST_CONFIG.extra_stage_multiples if multiple > budget_multiple]
    return sizes + [budget * multiple // budget_multiple for multiple in extra_multiples]


def _is_ratio_precise(test: StageTest) -> bool:
    """Return whether the selected candidate has measured the claim's ratio, or has spent an ordinary budget on it.

    Subset simulation converges slowly, and may use the candidate's whole budget.
    """
    ratio = estimate_column_ratio(test, find_worst_column(test)[0])
    is_slow = any(isinstance(tally, SubsetTally) for tally in test.summary.tallies)
    if (test.budget_ratio <= TEST_CONFIG.selected_budget_multiple and not is_slow) or not (ratio and ratio.estimate):
        return test.budget_ratio <= TEST_CONFIG.ratio_budget_ratio
    radii = [abs(bound - ratio.estimate) for bound in (ratio.low, ratio.high) if bound is not None]
    return bool(radii) and min(radii) <= test.tolerance * ratio.estimate


def _should_stop(test: StageTest, is_selected: bool, max_sample_count: int) -> bool:
    is_undecided = test.status in (Status.UNRESOLVED, Status.SUSPECT)
    if test.is_budget_spent:
        return not (is_undecided and is_decision_expected(test, max_sample_count))
    if test.is_weighted and test.summary.has_probability and test.status in (Status.UNRESOLVED, Status.BEYOND_REACH):
        # Plain draws remain as a fallback, so a proposal that fits poorly is given up.
        is_early = test.budget_ratio > TEST_CONFIG.abandon_budget_ratio
        return not (is_early or is_decision_expected(test, max_sample_count))
    if is_undecided:
        return False
    if test.status is Status.BEYOND_REACH:
        return not is_selected and bool(test.is_abandoned[test.decision.columns].all())
    if test.is_weighted and test.status is Status.VIOLATED and test.decision.guarantee is Guarantee.ASYMPTOTIC:
        # Only the exploration draws a mode that the fit has missed, and it needs many rows for that.
        return test.budget_ratio <= TEST_CONFIG.weighted_rejection_ratio
    if test.status is Status.TRIVIAL or not is_selected:
        return True
    if test.status is Status.WITHIN_TOLERANCE and test.find_violated_columns(test.approximate_sides).any():
        return False  # more samples may establish a violation below the tolerance
    return _is_ratio_precise(test)


class Phase:
    """The stages of `request` under `config`, which get `alpha_fraction` of the point's error rates."""

    test: StageTest  # of the latest stage
    stage_summary: RelationSummary  # of the samples that it added

    def __init__(
        self, profile: ClaimProfile, request: VerificationRequest, config: SamplingConfig, alpha_fraction: float
    ) -> None:
        self.config, self._profile, self._request = config, profile, request
        self._stage_sizes = _get_stage_sizes(config, get_budget_multiple(request.role))
        stage_count = len(self._stage_sizes) / alpha_fraction
        self._significance = SignificanceLevels.from_alpha(request.alpha, profile.settings.alpha, stage_count)
        self._stage_index, self._rounding_error = 0, 0.0

    @property
    def is_finished(self) -> bool:
        if self._stage_index in (0, len(self._stage_sizes)):
            return bool(self._stage_index)
        if self.config.weighting and self.config.weighting.is_rounded and self.test.is_estimate_violated.any():
            return True  # such draws cannot reject
        with np.errstate(all="ignore"):
            return _should_stop(self.test, self._request.role is PointRole.SELECTED, self._stage_sizes[-1])

    def run_stage(self) -> Plan[None]:
        """Draw the next stage, and test all samples so far."""
        config, previous = self.config, self.test.summary if self._stage_index else None
        stage_size = self._stage_sizes[self._stage_index]
        # Only a second batch can reveal that a bound or a range was computed from the samples.
        sizes = config.get_batch_sizes(max(1, stage_size - (previous.sample_count if previous else 0)), not previous)
        try:
            added = yield from draw_parallel_batches(
                self._profile, self._request.point, config, self._stage_index, sizes
            )
        except FalsePremiseError:
            merge_summaries([previous, None])  # raises ClaimError if the premise held before
            raise
        self._stage_index, self.stage_summary = self._stage_index + 1, added
        with np.errstate(all="ignore"):
            self.test = StageTest(
                previous.merge(added) if previous else added,
                self._significance,
                self._profile.settings.budget.tolerance,
                max(1.0, config.sample_budget / stage_size),
                self._rounding_error,
                is_weighted=config.weighting is not None,
            )

    def set_rounding_error(self, rounding_error: Any) -> None:
        """Repeat the latest test with the `rounding_error` of the margin, which also applies to later ones."""
        self._rounding_error = rounding_error
        with np.errstate(all="ignore"):
            self.test = replace(self.test, rounding_error=rounding_error)
