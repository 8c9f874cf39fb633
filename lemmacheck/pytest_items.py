"""Claims as pytest items."""

import shlex
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import pytest

from lemmacheck.claims import Claim
from lemmacheck.errors import UsageError
from lemmacheck.loading.catalogue import Catalogue
from lemmacheck.loading.config import read_config
from lemmacheck.loading.imports import AuditImporter
from lemmacheck.loading.selection import runs_at_effort
from lemmacheck.loading.targets import display_path, find_audit_root
from lemmacheck.report.outcome import Outcome, get_outcome
from lemmacheck.report.text import describe_result
from lemmacheck.report.wording import collapse_whitespace
from lemmacheck.result import Verdict
from lemmacheck.settings import Settings
lazy from lemmacheck.runs.in_process import audit_in_process

_CATALOGUES_BY_ROOT = pytest.StashKey[dict[Path, Catalogue]]()
_SETTINGS_BY_ROOT = pytest.StashKey[dict[Path, Settings]]()
_VARIABLE_NAMES_BY_ID = pytest.StashKey[dict[str, str]]()


class UnexpectedVerdictError(AssertionError):
    """The verdict is not the one that the claim declares."""


class ExpectedFailureError(AssertionError):
    """An erratum failed, or a claim did not pass outside its premises: pytest's xfail."""


class ClaimItem(pytest.Item):
    """The test of `claim`, which runs with `importer` active."""

    def __init__(self, *, claim: Claim, importer: AuditImporter | None = None, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.claim = claim
        self._importer = importer
        self.settings = _get_settings(self.config, find_audit_root(self.path))
        self.allocated_alpha = self.settings.alpha
        self.add_marker("lemmacheck")
        if not runs_at_effort(claim, self.settings.effort):
            self.add_marker(pytest.mark.skip(reason=f"needs --lemmacheck-effort={claim.min_effort}"))
        if claim.relaxes is None and claim.erratum is not None:
            reason = f"erratum: {claim.erratum}"
            self.add_marker(pytest.mark.xfail(reason=reason, strict=True, raises=ExpectedFailureError))

    def runtest(self) -> None:
        with self._importer.activate() if self._importer else nullcontext():
            result = audit_in_process(self.claim, self.settings, self.allocated_alpha)
        outcome = get_outcome(result)
        if outcome in (Outcome.PASS, Outcome.RELAXED) and result.verdict == Verdict.PASS:
            return
        if outcome == Outcome.RELAXED:
            reason = f"{result.verdict} without the premise: {result.relaxes}"
            self.add_marker(pytest.mark.xfail(reason=reason, raises=ExpectedFailureError))
        message = f"{describe_result(result)}\n  replay      {self._format_replay_command()}"
        if outcome in (Outcome.ERRATUM, Outcome.RELAXED):
            raise ExpectedFailureError(message)
        raise UnexpectedVerdictError(message)

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, UnexpectedVerdictError | ExpectedFailureError):
            return str(excinfo.value)
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        source = self.claim.source
        return self.path, max(source.line - 1, 0) if Path(source.file) == self.path else 0, self.name

    def _format_replay_command(self) -> str:
        # A claim that runs alone gets all of alpha, so passing its allocation reproduces the numbers.
        options = {"effort": self.settings.effort, "seed": self.settings.seed, "alpha": self.allocated_alpha}
        flags = [f"--lemmacheck-{name}={value}" for name, value in options.items()]
        return shlex.join(["pytest", f"{display_path(self.path)}::{self.name}", *flags])


class ChecksFile(pytest.File):
    """A file in an audit's checks/."""

    def collect(self) -> Iterator[ClaimItem]:
        file = self.path.resolve()
        catalogue = self.config.stash.setdefault(_CATALOGUES_BY_ROOT, {}).setdefault(find_audit_root(file), Catalogue())
        try:
            entries = catalogue.add_file(file)
        except UsageError as error:
            raise self.CollectError(str(error)) from None
        if file in catalogue.import_failures and (fault := catalogue.import_failures[file].error):
            raise self.CollectError(f"{display_path(Path(fault.file))}:{fault.line}: {fault.message}")
        for entry in entries:
            name = _make_item_name(entry.claim)
            yield ClaimItem.from_parent(self, name=name, claim=entry.claim, importer=entry.importer)


def collect_module_claim(collector: pytest.Collector, variable_name: str, claim: Any) -> list[pytest.Item]:
    """Return the item for `claim`, bound to `variable_name`, if `collector` is the module that defines it."""
    if not isinstance(collector, pytest.Module) or Path(claim.source.file).resolve() != collector.path.resolve():
        return []
    first_name = collector.stash.setdefault(_VARIABLE_NAMES_BY_ID, {}).setdefault(claim.id, variable_name)
    if first_name == variable_name:
        return [ClaimItem.from_parent(collector, name=_make_item_name(claim), claim=claim)]
    if getattr(collector.obj, first_name) is not claim:
        raise collector.CollectError(
            f"two claims have the id {claim.id!r}: {first_name} and {variable_name}. Rename one"
        )
    return []


def allocate_alpha(items: Sequence[pytest.Item]) -> None:
    """Split alpha evenly among the claims in `items` that will run. Every xdist worker collects all `items`."""
    claim_items = [item for item in items if isinstance(item, ClaimItem)]
    runnable_items = [item for item in claim_items if runs_at_effort(item.claim, item.settings.effort)]
    for item in runnable_items:
        item.allocated_alpha = item.settings.alpha / len(runnable_items)


def _make_item_name(claim: Claim) -> str:
    return collapse_whitespace(claim.id).replace("::", ":")  # "::" separates the parts of a node id


def _get_settings(config: pytest.Config, root: Path) -> Settings:
    """Return the defaults of the audit in `root`, overridden by the options in `config`."""
    settings_by_root = config.stash.setdefault(_SETTINGS_BY_ROOT, {})
    if root not in settings_by_root:
        overrides = {name: config.getoption(f"lemmacheck_{name}") for name in ("effort", "seed", "alpha")}
        try:
            settings_by_root[root] = read_config(root).apply_overrides(**overrides).settings
        except UsageError as error:
            raise pytest.Collector.CollectError(f"lemmacheck: {error}") from None
    return settings_by_root[root]
