"""One run of many claims under one error budget."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from lemmacheck.claims import Claim
from lemmacheck.engine.audit import audit_claim, create_error_result
from lemmacheck.errors import UsageError
from lemmacheck.loading.catalogue import Catalogue
from lemmacheck.loading.fingerprints import collect_audit_files, fingerprint_installation, get_versions, hash_files
from lemmacheck.loading.keyword_expression import compile_matcher
from lemmacheck.loading.selection import format_suggestion, pin_claims, runs_at_effort
from lemmacheck.loading.targets import Targets
from lemmacheck.report import render
from lemmacheck.result import ClaimResult, Report
from lemmacheck.runs.files import replace_files, validate_output_directory
from lemmacheck.runs.paths import relativize_paths
from lemmacheck.runs.result_cache import CACHE_FORMAT, CacheKey, ResultCache
from lemmacheck.settings import Settings
from lemmacheck.workers.executor import Executor, TaskFailedError
from lemmacheck.workers.scheduler import execute_plans


class Run:
    """The claims of `catalogue` that match `expression`, with `pins` applied, and their results.

    The constructor opens the result cache in `output_directory`, and raises any UsageError before a claim runs.
    """

    def __init__(
        self,
        targets: Targets,
        catalogue: Catalogue,
        settings: Settings,
        *,
        expression: str,
        pins: dict[str, Any],
        output_directory: Path,
        resume: bool,
    ) -> None:
        self._targets, self._catalogue, self._settings, self._pins = targets, catalogue, settings, pins
        self.output_directory = output_directory
        matcher = compile_matcher(expression)
        matching = [entry.claim for entry in catalogue.entries.values() if matcher(entry.claim.id)]
        self.skipped_claims = [claim for claim in matching if not runs_at_effort(claim, settings.effort)]
        selected = [claim for claim in matching if runs_at_effort(claim, settings.effort)]
        if not selected and not catalogue.import_failures:
            raise UsageError(self._explain_empty_selection(expression))
        self.claims = pin_claims(selected, pins) if selected else []
        validate_output_directory(output_directory)
        self.cache = ResultCache(output_directory, self._build_cache_key(), resume)
        self.results = dict(self.cache.resumed_results)

    def audit_pending_claims(self, executor: Executor) -> Iterator[ClaimResult]:
        """Audit on `executor` the claims that have no result yet, and yield each result once it is cached."""
        pending = {claim.id: claim for claim in _sort_expensive_first(self.claims) if claim.id not in self.results}
        plans = ((claim.id, audit_claim(claim, self._settings, self._allocated_alpha)) for claim in pending.values())
        for claim_id, outcome in execute_plans(plans, executor):
            result = (
                create_error_result(pending[claim_id], str(outcome))
                if isinstance(outcome, TaskFailedError)
                else outcome
            )
            self.results[claim_id] = result = relativize_paths(result, self._catalogue.importers)
            # The machine may have caused a crash or a timeout, so --resume retries the claim.
            if not isinstance(outcome, TaskFailedError):
                self.cache.add_result(result)
            yield result

    def build_report(self, command: str) -> Report:
        """Return the report of the results so far. `command` is recorded as the way to reproduce them."""
        pending_ids = tuple(claim.id for claim in self.claims if claim.id not in self.results)
        roots = self._catalogue.importers
        import_failures = [relativize_paths(result, roots) for result in self._catalogue.import_failures.values()]
        return Report(
            title=self._targets.title,
            about=self._targets.about,
            seed=self._settings.seed,
            alpha=self._settings.alpha,
            effort=self._settings.effort,
            partial=bool(pending_ids),
            pending=pending_ids,
            command=command,
            targets=self._targets.names,
            pinned=self._pins,
            versions=get_versions(),
            claims=(*import_failures, *(self.results[claim.id] for claim in self.claims if claim.id in self.results)),
        )

    def write_report(self, report: Report) -> None:
        """Write `report` in every format to the output directory."""
        replace_files(self.output_directory, render(report))
        if not report.partial:
            self.cache.mark_finished()

    @property
    def _allocated_alpha(self) -> float:
        return self._settings.alpha / len(self.claims)

    def _build_cache_key(self) -> CacheKey:
        files_by_root = collect_audit_files(self._catalogue, self._targets.files)
        file_hashes: dict[str, str] = {}
        for root, files in files_by_root.items():
            prefix = f"{root.name}/" if len(files_by_root) > 1 else ""
            file_hashes |= {prefix + file.relative_to(root).as_posix(): hash_files([file]) for file in files}
        options = {f"--{name}": str(value) for name, value in vars(self._settings).items()}
        options["--set"] = " ".join(f"{name}={value!r}" for name, value in sorted(self._pins.items())) or "not given"
        claim_ids = tuple(sorted(claim.id for claim in self.claims))
        return CacheKey(CACHE_FORMAT, options, fingerprint_installation(), file_hashes, claim_ids)

    def _explain_empty_selection(self, expression: str) -> str:
        if self.skipped_claims:
            requirements = ", ".join(f"{claim.id} needs --effort {claim.min_effort}" for claim in self.skipped_claims)
            return f"no selected claim runs at {self._settings.effort} effort: {requirements}"
        if self._catalogue.entries:
            return f"no claim matches -k {expression!r}.{format_suggestion(expression, self._catalogue.entries)}"
        return f"no claim was found in {self._targets.description}. `lemmacheck init DIR` creates an example audit"


def _sort_expensive_first(claims: Sequence[Claim]) -> list[Claim]:
    """Budgets cap the work per claim, so the expensive `claims` are those that raise the cap or declare a cost."""
    return sorted(claims, key=lambda claim: (runs_at_effort(claim, "quick"), not claim.min_samples, claim.cost is None))
