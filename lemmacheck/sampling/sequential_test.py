"""The sequential test of one point: plain draws, and a second phase where those cannot be trusted or cannot decide."""

from dataclasses import replace
from typing import Any

import numpy as np
from msgspec import structs

from lemmacheck.domains.point import Point
from lemmacheck.domains.serialization import serialize_point, serialize_values
from lemmacheck.evaluation.cost_model import COST_CONFIG
from lemmacheck.evaluation.evaluator import ClaimEvaluator
from lemmacheck.evaluation.evidence import Evidence, VerificationRequest
from lemmacheck.evaluation.profile import ClaimProfile
from lemmacheck.evaluation.tasks import run_task
from lemmacheck.plan import Plan
from lemmacheck.random_streams import StreamKey
from lemmacheck.result import Guarantee, Replay, Status
from lemmacheck.sampling.batches import create_call_config, create_plain_config, create_weighted_config
from lemmacheck.sampling.config import LATENT_CONFIG, TEST_CONFIG
from lemmacheck.sampling.decision import StageTest
from lemmacheck.sampling.dependence import are_rows_dependent
from lemmacheck.sampling.diagnostics import UNDECIDED_STATUSES, create_evidence, predict_sample_count
from lemmacheck.sampling.draws import SamplingConfig
from lemmacheck.sampling.stages import (
    FalsePremiseError,
    Phase,
    detach_error,
    draw_parallel_batches,
    get_budget_multiple,
)
from lemmacheck.sampling.ties import is_tail_rounded, measure_rounding_error


def _prepare_point(
    evaluator: ClaimEvaluator, point: Point, stream: StreamKey, budget_multiple: int
) -> tuple[dict[str, Any], SamplingConfig | OverflowError] | None:
    values = evaluator.space.decode_point(point)
    if values is None:
        return None
    try:
        return serialize_values(values), create_plain_config(evaluator, values, stream, budget_multiple)
    except OverflowError as error:
        return serialize_values(values), detach_error(error)


def _prepare_weighting(
    evaluator: ClaimEvaluator, point: Point, config: SamplingConfig, budget_multiple: int
) -> SamplingConfig | None:
    values = evaluator.space.decode_point(point) or {}
    work = budget_multiple * evaluator.budget.work_budget
    return create_weighted_config(evaluator, values, config, work, is_test=True)


def _measure_point_rounding(evaluator: ClaimEvaluator, point: Point, config: SamplingConfig) -> Any:
    return measure_rounding_error(evaluator, evaluator.space.decode_point(point) or {}, config)


def _is_point_tail_rounded(evaluator: ClaimEvaluator, point: Point, config: SamplingConfig) -> bool:
    try:
        return is_tail_rounded(evaluator, evaluator.space.decode_point(point) or {}, config)
    except OverflowError:  # rounding decides whether the claim is defined there
        return True


def _is_asymptotic(test: StageTest) -> bool:
    """Return whether an interval of `test` relies on the sample to show the tail."""
    return not all(tally.is_finite_sample for tally in test.summary.tallies)


def _needs_weighting(phase: Phase) -> bool:
    """Return whether the plain `phase` may miss a part of a mean, or is not expected to decide within its budget."""
    test = phase.test
    if test.status not in UNDECIDED_STATUSES:
        return test.status is not Status.TRIVIAL and test.decision.guarantee is not Guarantee.FINITE_SAMPLE
    with np.errstate(all="ignore"):
        if _is_asymptotic(test) or test.is_unresolvable.any():
            return True
        return test.is_budget_spent or not predict_sample_count(test) <= phase.config.sample_budget


class _PointTest:
    """The phases of the test of `request`. There are at most two, whose error rates are fixed before any draw."""

    def __init__(self, profile: ClaimProfile, request: VerificationRequest) -> None:
        self._profile, self._request = profile, request
        self._rounding_error: Any = None

    def _create_second_phase(self, config: SamplingConfig) -> Phase:
        return Phase(self._profile, self._request, config, TEST_CONFIG.second_phase_fraction)

    def _run_stage(self, phase: Phase) -> Plan[None]:
        """Run a stage of `phase`, and measure the rounding error once that could affect a decision."""
        yield from phase.run_stage()
        test = phase.test
        may_be_rounding = test.status is Status.VIOLATED or (
            test.status in UNDECIDED_STATUSES and (test.has_zero_bound.any() or test.status is Status.SUSPECT)
        )
        if self._rounding_error is None and may_be_rounding and not test.summary.has_probability:
            self._rounding_error = yield from run_task(
                self._profile, _measure_point_rounding, self._request.point, phase.config
            )
        if np.any(self._rounding_error) and not np.any(test.rounding_error):
            phase.set_rounding_error(self._rounding_error)

    def _run_phase(self, phase: Phase) -> Plan[StageTest]:
        while not phase.is_finished:
            yield from self._run_stage(phase)
        return phase.test

    def _has_dependent_rows(self, phase: Phase) -> Plan[bool]:
        """Test the calls of the latest stage of `phase`, and before a rejection also further ones."""
        tuning, config, summary = LATENT_CONFIG, phase.config, phase.test.summary
        if are_rows_dependent(phase.stage_summary.calls, tuning.dependence_alpha):
            return True
        if phase.test.status is not Status.VIOLATED or not phase.is_finished:
            return False
        min_count, max_count = tuning.confirmation_call_range
        size = max(
            min(summary.sample_count // min_count, config.batch_size), config.min_batch_size, COST_CONFIG.min_batch_size
        )
        work = tuning.confirmation_work_fraction * self._profile.settings.budget.work_budget
        count = min(max(int(work / (size * config.replicate_work + COST_CONFIG.call_work)), min_count), max_count)
        added = yield from draw_parallel_batches(self._profile, self._request.point, config, "confirm", [size] * count)
        return are_rows_dependent(summary.calls + added.calls, tuning.confirmation_alpha)

    def _run_weighted_phase(self, plain: Phase) -> Plan[StageTest | None]:
        """Return the test on weighted draws, if it supersedes that of the `plain` phase."""
        point, budget_multiple = self._request.point, get_budget_multiple(self._request.role)
        config = yield from run_task(self._profile, _prepare_weighting, point, plain.config, budget_multiple)
        if config is None:
            return None
        try:
            test = yield from self._run_phase(self._create_second_phase(config))
        except OverflowError:
            if _is_asymptotic(plain.test):
                raise
            return None
        is_violation = test.status in (Status.VIOLATED, Status.SUSPECT)
        if is_violation and (yield from run_task(self._profile, _is_point_tail_rounded, point, config)):
            return None
        is_undecided = test.status in (Status.UNRESOLVED, Status.BEYOND_REACH)
        return None if is_undecided and not _is_asymptotic(plain.test) else test

    def run_phases(self, config: SamplingConfig) -> Plan[StageTest]:
        """Return the test that decides the point, starting with the plain draws of `config`."""
        may_weight = config.layout is not None
        has_second_phase = may_weight or config.tests_dependence
        phase = Phase(self._profile, self._request, config, 1 - TEST_CONFIG.second_phase_fraction * has_second_phase)
        while not phase.is_finished:
            yield from self._run_stage(phase)
            if config.tests_dependence and (yield from self._has_dependent_rows(phase)):
                return (yield from self._run_phase(self._create_second_phase(create_call_config(config))))
            if may_weight and _needs_weighting(phase):
                may_weight = False
                if test := (yield from self._run_weighted_phase(phase)):
                    return test
        return phase.test


def verify_point(profile: ClaimProfile, request: VerificationRequest) -> Plan[Evidence | None]:
    """Run a sequential test of the relation at `request.point`, on samples from `request.stream`.

    Return None if a premise is false. The type I error rate of a finite-sample violation is at most `request.alpha`.
    """
    point, role, stream, alpha = request
    prepared = yield from run_task(profile, _prepare_point, point, stream, get_budget_multiple(role))
    if prepared is None:
        return None
    parameters, config = prepared
    if isinstance(config, OverflowError):
        return Evidence.from_error(point, parameters, config)
    try:
        test = yield from _PointTest(profile, request).run_phases(config)
    except FalsePremiseError:
        return None
    except OverflowError as error:
        return Evidence.from_error(point, parameters, error)
    with np.errstate(all="ignore"):
        evidence = create_evidence(test, point)
    replay = Replay(serialize_point(point), stream, alpha, evidence.result.samples)
    return replace(evidence, result=structs.replace(evidence.result, parameters=parameters, replay=replay), role=role)
