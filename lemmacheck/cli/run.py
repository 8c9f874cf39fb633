"""`lemmacheck run`."""

import shlex
import signal
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from lemmacheck.errors import UsageError
from lemmacheck.loading.config import read_config
from lemmacheck.loading.targets import Targets, display_path, find_targets
from lemmacheck.loading.values import parse_assignments
from lemmacheck.runs.session import open_session
from lemmacheck.settings import Settings
from lemmacheck.workers.executor import Executor, WorkersLostError

# Lazy, so that these are imported after the workers have started, in parallel with them.
lazy from lemmacheck.cli.output import print_diagnostic, print_results, show_progress
lazy from lemmacheck.report.outcome import ExitStatus, get_exit_status, is_as_declared
lazy from lemmacheck.report.terminal import render_details, render_table
lazy from lemmacheck.report.wording import collapse_whitespace
lazy from lemmacheck.result import Report
lazy from lemmacheck.runs.run import Run

STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


def run_audit(
    target_paths: Sequence[Path],
    expression: str,
    assignments: Sequence[str],
    overrides: dict[str, Any],
    *,
    scheduler_address: str | None,
    resume: bool,
) -> ExitStatus:
    """Audit the claims in `target_paths` that match `expression`, and write and print the report.

    `assignments` are the values of `--set`, and `overrides` are the fields of `Config` that options set.
    """
    if scheduler_address is not None and overrides["workers"] is not None:
        raise UsageError("--workers counts local processes, and --scheduler uses the cluster's: give one of them")
    targets = find_targets(target_paths)
    config = read_config(targets.config_directory).apply_overrides(**overrides)
    pins = parse_assignments(assignments)
    with _handle_stop_signals(), open_session(targets, pins, config, scheduler_address) as (catalogue, executor):
        run = Run(
            targets,
            catalogue,
            config.settings,
            expression=expression,
            pins=pins,
            output_directory=config.output_directory.expanduser(),
            resume=resume,
        )
        _print_selection(run, targets, config.settings, resume)
        abort_status = _audit_with_progress(run, executor)
    report = run.build_report(_format_command(targets, config.settings, expression, assignments))
    _write_and_print_report(run, report)
    return abort_status or get_exit_status(report)


@contextmanager
def _handle_stop_signals() -> Iterator[None]:
    """Raise KeyboardInterrupt on the first stop signal. Ignore later ones, so that the report is still written."""

    def raise_interrupt(*_: object) -> None:
        for signal_number in STOP_SIGNALS:
            signal.signal(signal_number, signal.SIG_IGN)
        raise KeyboardInterrupt

    previous_handlers = {
        signal_number: signal.signal(signal_number, raise_interrupt)
        for signal_number in STOP_SIGNALS
        if signal.getsignal(signal_number) is not signal.SIG_IGN  # as SIGHUP is under nohup
    }
    try:
        yield
    finally:
        for signal_number, handler in previous_handlers.items():
            if signal.getsignal(signal_number) is raise_interrupt:
                signal.signal(signal_number, handler)


def _print_selection(run: Run, targets: Targets, settings: Settings, resume: bool) -> None:
    claim_count = f"{len(run.claims)} claim{'' if len(run.claims) == 1 else 's'}"
    origin = targets.description if targets.names else f"{targets.description}, since there is no ./checks,"
    print_diagnostic(f"Auditing {claim_count} of {origin} at {settings.effort} effort.")
    if run.skipped_claims:
        skipped_ids = ", ".join(claim.id for claim in run.skipped_claims)
        print_diagnostic(f"Skipped without a higher --effort: {skipped_ids}.")
    if resume and run.results:
        print_diagnostic(f"Resuming with {len(run.results)} finished.")
    elif resume:
        print_diagnostic("Nothing was saved, so all are run.")


def _audit_with_progress(run: Run, executor: Executor) -> ExitStatus | None:
    """Audit the pending claims of `run` on `executor`. Return an exit status only if the run is aborted."""
    try:
        with show_progress(len(run.claims), len(run.results)) as advance_progress:
            for result in run.audit_pending_claims(executor):
                advance_progress(f"{collapse_whitespace(result.id)}: {result.verdict}")
    except KeyboardInterrupt:
        return ExitStatus.INTERRUPTED
    except WorkersLostError as error:
        print_diagnostic(f"error: {error}")
        return ExitStatus.NOT_RUN
    return None


def _write_and_print_report(run: Run, report: Report) -> None:
    """Write `report` to the output directory of `run`, and print it even if that fails."""
    try:
        run.write_report(report)  # before printing, which raises if the terminal or the pipe is closed
        write_error = None
    except OSError as error:
        write_error = error
    report_path = None if write_error else display_path(run.output_directory / "report.json")
    for result in report.claims:
        if not is_as_declared(result):
            print_results(render_details(result, report_path), "")
    print_results(render_table(report))
    if run.cache.write_error:
        print_diagnostic(f"warning: not every result was saved for --resume: {run.cache.write_error.strerror}")
    if write_error:
        raise UsageError(
            f"cannot write the report to {display_path(run.output_directory)}: {write_error.strerror}. "
            "Any previous report is kept. Fix the cause, and run the same command with --resume"
        )
    print_diagnostic(f"Report: {display_path(run.output_directory / 'report.html')}")
    if report.partial:
        print_diagnostic("The run was stopped. To continue, run the same command with --resume.")


def _format_command(targets: Targets, settings: Settings, expression: str, assignments: Sequence[str]) -> str:
    """Return the command that reproduces the numbers: `targets`, `expression`, `settings` and `assignments` only."""
    arguments = ["lemmacheck", "run", *targets.names, *(["-k", expression] if expression else [])]
    arguments += ["--effort", settings.effort, "--seed", str(settings.seed), "--alpha", repr(settings.alpha)]
    for assignment in assignments:
        arguments += ["--set", assignment]
    return shlex.join(arguments)
