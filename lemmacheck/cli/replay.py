"""`lemmacheck replay`."""

from collections.abc import Sequence
from pathlib import Path

import msgspec
from msgspec.structs import replace

from lemmacheck.cli.output import print_diagnostic, print_results
from lemmacheck.engine.audit import audit_claim, create_error_result, replay_point
from lemmacheck.errors import UsageError
from lemmacheck.loading.config import Config
from lemmacheck.loading.selection import format_suggestion, pin_claim
from lemmacheck.loading.targets import Targets, find_bundled_targets, find_targets
from lemmacheck.plan import Plan
from lemmacheck.report import load
from lemmacheck.report.outcome import ExitStatus, get_exit_status
from lemmacheck.report.terminal import render_details
from lemmacheck.result import ClaimResult, PointResult, Report, Status, Verdict
from lemmacheck.runs.paths import relativize_paths
from lemmacheck.runs.session import open_session
from lemmacheck.workers.executor import TaskFailedError
from lemmacheck.workers.scheduler import execute_plans

# Any other status is inconclusive.
_VERDICT_BY_STATUS = {
    Status.VIOLATED: Verdict.FAIL,
    Status.CONFIRMED: Verdict.PASS,
    Status.WITHIN_TOLERANCE: Verdict.PASS,
    Status.TRIVIAL: Verdict.VACUOUS,
}


def replay_claim(report_path: Path, claim_id: str, target_paths: Sequence[Path], timeout: float | None) -> ExitStatus:
    """Verify again the witness of `claim_id` in the report at `report_path`, with `timeout` seconds per task.

    The claim is loaded from `target_paths`, or else from the targets that the report records.
    """
    report = load(report_path)
    results = {result.id: result for result in report.claims}
    if claim_id in report.pending:
        raise UsageError(f"the run was stopped before it finished {claim_id}. Continue it with --resume")
    if claim_id not in results:
        raise UsageError(f"{report_path} has no claim {claim_id!r}.{format_suggestion(claim_id, results)}")
    recorded = results[claim_id]
    config = Config(report.effort, report.seed, report.alpha, workers=1, timeout=timeout)
    targets = find_targets(target_paths) if target_paths else _find_recorded_targets(report, report_path)
    with open_session(targets, report.pinned, config) as (catalogue, executor):
        if claim_id not in catalogue.entries:
            causes = "".join(f" {result.reason}" for result in catalogue.import_failures.values())
            raise UsageError(f"{claim_id} is not a claim of {targets.description}.{causes}")
        claim = pin_claim(catalogue.entries[claim_id].claim, report.pinned)
        plan: Plan[PointResult | ClaimResult]
        if recorded.worst and recorded.worst.replay:
            plan = replay_point(claim, config.settings, recorded.worst)
        else:
            print_diagnostic("The report has no witness for this claim, so all of it is run again.")
            plan = audit_claim(claim, config.settings, recorded.alpha or report.alpha)
        [(_, outcome)] = execute_plans([(claim_id, plan)], executor)
    if isinstance(outcome, TaskFailedError):
        result = create_error_result(claim, str(outcome))
    elif isinstance(outcome, PointResult):
        result = _build_witness_result(recorded, outcome)
    else:
        assert isinstance(outcome, ClaimResult)
        result = outcome
    print_results(render_details(relativize_paths(result, targets.roots)))
    return get_exit_status(replace(report, partial=False, claims=(result,)))


def _find_recorded_targets(report: Report, report_path: Path) -> Targets:
    """Resolve the targets of `report` against each ancestor of `report_path`, and then the working directory."""
    if not report.targets:
        return find_bundled_targets()
    for directory in (*report_path.resolve().parents, Path.cwd()):
        if all((directory / target).exists() for target in report.targets):
            return find_targets([directory / target for target in report.targets])
    raise UsageError(
        f"the report's claims were in {', '.join(report.targets)}, which was not found. "
        "Give their file or directory after the id"
    )


def _build_witness_result(recorded: ClaimResult, point: PointResult) -> ClaimResult:
    """Return the result that the replayed `point` alone supports, compared with the `recorded` one."""
    assert recorded.worst
    is_reproduced = all(
        msgspec.json.encode(getattr(point, field)) == msgspec.json.encode(getattr(recorded.worst, field))
        for field in ("status", "left", "right")
    )
    return ClaimResult(
        id=recorded.id,
        verdict=recorded.verdict if is_reproduced else _VERDICT_BY_STATUS.get(point.status, Verdict.INCONCLUSIVE),
        guarantee=recorded.guarantee if is_reproduced else point.guarantee,
        reason=(
            f"The replay gives the report's numbers. {recorded.reason}"
            if is_reproduced
            else f"The numbers differ from the report's, where this point was {recorded.worst.status}. "
            "Only this point was verified: run the claim again for a verdict on its whole domain."
        ),
        erratum=recorded.erratum,
        relaxes=recorded.relaxes,
        statement=recorded.statement,
        source=recorded.source,
        ratio=point.ratio,
        witness=point.parameters,
        worst=point,
        samples=point.samples,
    )
