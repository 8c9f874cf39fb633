"""The evaluation of a deterministic claim at every point of its lattice, or at the simplest ones."""

import contextlib
import itertools
import math
from typing import Any, NamedTuple

import numpy as np

from lemmacheck.domains.base import Values
from lemmacheck.domains.point import Point
from lemmacheck.engine.call_size import measure_call
from lemmacheck.engine.claim_evidence import ClaimEvidence
from lemmacheck.engine.config import ENUMERATION_CONFIG
from lemmacheck.engine.objectives import DeterministicObjective
from lemmacheck.evaluation.evaluator import Call, ClaimEvaluator
from lemmacheck.evaluation.evidence import Evidence
from lemmacheck.evaluation.profile import ClaimProfile
from lemmacheck.evaluation.tasks import map_tasks
from lemmacheck.plan import Plan
from lemmacheck.result import Status
from lemmacheck.scores import ScoreArray, ScoreStatus
from lemmacheck.search.lattice import Lattice
from lemmacheck.search.objective import Candidate, ObjectiveValues
from lemmacheck.search.statistics import SearchStatistics


class EnumerationSchedule(NamedTuple):
    """The rows of the lattice around `base_point` that each task evaluates."""

    base_point: Point
    row_ranges: list[range]
    is_complete: bool  # whether they cover the whole domain


class _TaskResult(NamedTuple):
    verified: list[Evidence]  # the first violation, if any, precedes the others
    statistics: SearchStatistics
    is_complete: bool  # whether each row was evaluated, and each possible violation verified


def _estimate_work(evaluator: ClaimEvaluator, values: Values) -> float:
    """Return the work of a call at the parameter `values`, in minimal calls. A call that is not cheap has no limit."""
    config = ENUMERATION_CONFIG
    work = evaluator.cost_model.evaluate_rule(values) / config.cost_per_call

    def call_claim() -> None:
        with contextlib.suppress(Exception):  # the enumeration reaches this point too, and classifies the error
            evaluator.compare_call(Call(values))

    if work <= config.max_call_work:
        measure_call(call_claim, includes_libraries=True)  # fills the caches, whose state differs between workers
        line_count, peak_bytes = measure_call(call_claim, includes_libraries=True)
        memory_work = peak_bytes // config.memory_resolution * config.memory_resolution / config.bytes_per_call
        work = max(work, line_count // config.lines_per_call, memory_work, 1)
    return work if work <= config.max_call_work else math.inf


def schedule_enumeration(evaluator: ClaimEvaluator, base_point: Point, budget: float) -> EnumerationSchedule:
    """Divide the simplest rows of the lattice around `base_point` into tasks, up to `budget` minimal calls."""
    config, lattice = ENUMERATION_CONFIG, Lattice(evaluator.space, base_point)
    is_small = evaluator.profile.is_enumerable and not evaluator.cost_model.has_rule  # no larger than a search
    rows, row_ranges = lattice.iter_rows(), list[range]()
    start = stop = 0
    total_work = task_work = 0.0
    is_exhausted = False
    while total_work < budget:
        size = min(max(config.segment_sizes[0], int(stop * config.segment_growth)), config.segment_sizes[1])
        segment = list(itertools.islice(rows, size))
        is_exhausted = len(segment) < size
        points = [row for row in segment if row is not None]
        work = float(len(segment))
        if points and not is_small:
            # Consecutive integers include the residues that a premise accepts.
            samples = filter(None, lattice.decode_rows(points[-config.measured_row_count :]))
            work *= np.mean([_estimate_work(evaluator, values) for values in samples] or [1.0])
        if work == math.inf:
            is_exhausted = False
            break
        stop, total_work, task_work = stop + len(segment), total_work + work * (not is_small), task_work + work
        if is_exhausted:
            break
        if task_work >= config.task_works[bool(row_ranges)]:
            row_ranges.append(range(start, stop))
            start, task_work = stop, 0.0
    row_ranges += [range(start, stop)] * (start < stop)
    return EnumerationSchedule(base_point, row_ranges, is_exhausted and lattice.is_complete)


class _RangeEnumerator:
    """Evaluates rows of the lattice around `base_point`, and verifies those that may be violations."""

    def __init__(self, evaluator: ClaimEvaluator, base_point: Point) -> None:
        self.objective, self.lattice = DeterministicObjective(evaluator), Lattice(evaluator.space, base_point)
        self.verified: list[Evidence] = []
        self.has_violation = self.has_unverified_rows = False
        self._remaining_verification_count = ENUMERATION_CONFIG.max_verification_count

    def _verify_row(self, row: tuple[Any, ...]) -> Evidence | None:
        candidate = self.objective.verify_candidate(Candidate(0.0, self.lattice.create_point(row)))
        if candidate is not None:
            self.has_violation |= candidate.evidence.is_violation
        return candidate and candidate.evidence

    def _find_violation(self, rows: list[tuple[Any, ...]], indices: np.ndarray) -> None:
        """Verify the `rows` at `indices` in order, until one is a violation."""
        selected_indices = indices[: self._remaining_verification_count]
        self.has_unverified_rows |= len(selected_indices) < len(indices)
        for index in selected_indices:
            self._remaining_verification_count -= 1
            if (evidence := self._verify_row(rows[index])) and evidence.is_violation:
                self.verified.append(evidence)
                return

    def evaluate_rows(self, rows: list[tuple[Any, ...]]) -> None:
        objective, config = self.objective, ENUMERATION_CONFIG
        batches = (self.lattice.decode_rows(batch) for batch in itertools.batched(rows, config.batch_size))  # noqa: B911
        scores, small, large = zip(*map(objective.evaluate_batch, batches), strict=True)
        result = ObjectiveValues(ScoreArray.concatenate(scores), np.concatenate(small), np.concatenate(large))
        ties, values = objective.rank_ties(result), result.scores.values
        self._find_violation(rows, np.union1d(np.flatnonzero(values > 0), ties if objective.is_strict else ties[:1]))
        # The highest score may be a rounding artifact, so the highest one that is satisfied is the fallback.
        for index in dict.fromkeys([int(values.argmax()), int(np.where(values > 0, -np.inf, values).argmax())]):
            if values[index] > -np.inf and (evidence := self._verify_row(rows[index])):
                self.verified.append(evidence)
                break
        is_decided = (result.scores.statuses > ScoreStatus.UNRELIABLE) & (values <= 0)
        decided_rows = list(itertools.compress(rows, is_decided.tolist()))
        for index, name in enumerate(self.lattice.names):
            if decided_rows and name in objective.space.integer_names:
                column = [row[index] for row in decided_rows]
                objective.statistics.record_values({name: min(column)})
                objective.statistics.record_values({name: max(column)})


def _enumerate_range(evaluator: ClaimEvaluator, base_point: Point, row_range: range) -> _TaskResult:
    config, enumerator = ENUMERATION_CONFIG, _RangeEnumerator(evaluator, base_point)
    rows = itertools.islice(enumerator.lattice.iter_rows(), row_range.start, row_range.stop)
    chunks = itertools.batched((row for row in rows if row is not None), config.chunk_size)  # noqa: B911
    for chunk in chunks:
        enumerator.evaluate_rows(list(chunk))
        if enumerator.has_violation or enumerator.objective.failure_count > config.max_failure_count:
            break
    is_complete = next(chunks, None) is None and not enumerator.has_unverified_rows
    return _TaskResult(enumerator.verified, enumerator.objective.collect_statistics(), is_complete)


def run_enumeration(profile: ClaimProfile, schedule: EnumerationSchedule, claim_evidence: ClaimEvidence) -> Plan[None]:
    """Add the results of `schedule` to `claim_evidence`, up to the first violation or incomplete task."""
    first_range, other_ranges = schedule.row_ranges[:1], schedule.row_ranges[1:]
    for stage in (first_range, *itertools.batched(other_ranges, ENUMERATION_CONFIG.tasks_per_stage)):  # noqa: B911
        results = yield from map_tasks(profile, _enumerate_range, [(schedule.base_point, rows) for rows in stage])
        for verified, statistics, _ in results:
            claim_evidence.add_evidence(verified)
            claim_evidence.simplest = claim_evidence.simplest or next((x for x in verified if x.is_violation), None)
            claim_evidence.statistics.merge(statistics)
        if claim_evidence.violations or not all(result.is_complete for result in results):
            return
    claim_evidence.is_exhaustive = (
        schedule.is_complete and not claim_evidence.statistics.status_counts[Status.BEYOND_REACH]
    )
