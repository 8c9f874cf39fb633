"""The claims that a set of files declares."""

import importlib
import random
import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from lemmacheck.claims import Claim
from lemmacheck.errors import UsageError
from lemmacheck.loading.imports import AuditImporter
from lemmacheck.loading.targets import display_path, find_audit_root
from lemmacheck.result import ClaimResult, Fault, Verdict

_PACKAGE_DIRECTORY = Path(__file__).parents[1]
# Python reports a wrongly encoded source file only through the text of a SyntaxError.
_ENCODING_ERROR_TEXTS = ("null bytes", "unicode error", "Non-UTF-8")


@dataclass(frozen=True)
class CatalogueEntry:
    """A claim, the file that declared it, and the importer that must be active while it runs."""

    claim: Claim
    file: Path
    importer: AuditImporter


class Catalogue:
    """The claims of `files` by id, in file order. `import_failures` has an `error` for each file that raised."""

    def __init__(self, files: Sequence[Path] = ()) -> None:
        self.entries: dict[str, CatalogueEntry] = {}
        self.import_failures: dict[Path, ClaimResult] = {}
        self.importers: dict[Path, AuditImporter] = {}
        importlib.invalidate_caches()
        for file in files:
            self.add_file(file)

    def add_file(self, file: Path) -> list[CatalogueEntry]:
        """Import `file` and return its entries. Raise UsageError if one has the id of another claim."""
        root = find_audit_root(file)
        if root not in self.importers:
            self.importers[root] = AuditImporter(root)
        importer = self.importers[root]
        try:
            with importer.activate(), redirect_stdout(sys.stderr), _seed_global_generators():
                claims = importer.load_claims(file)
        except (Exception, SystemExit) as error:
            self.import_failures[file] = _make_import_failure(file, error)
            return []
        entries = [CatalogueEntry(claim, file, importer) for claim in claims]
        for entry in entries:
            existing = self.entries.setdefault(entry.claim.id, entry)
            if existing.claim is not entry.claim:
                raise UsageError(
                    f"two claims have the id {entry.claim.id!r}: "
                    f"{_format_location(existing)} and {_format_location(entry)}. Rename one"
                )
        return entries


@contextmanager
def _seed_global_generators() -> Iterator[None]:
    """Seed `random` and `np.random`, so that values drawn at import time are equal in every process."""
    python_state, numpy_state = random.getstate(), np.random.get_state()  # noqa: NPY002
    random.seed(0)
    np.random.seed(0)  # noqa: NPY002
    try:
        yield
    finally:
        random.setstate(python_state)
        np.random.set_state(numpy_state)  # noqa: NPY002


def _format_location(entry: CatalogueEntry) -> str:
    source, path = entry.claim.source, display_path(entry.file)
    return f"{path}:{source.line}" if Path(source.file) == entry.file else path


def _make_import_failure(file: Path, error: BaseException) -> ClaimResult:
    """Return the result for a `file` whose import raised `error`, located at the innermost frame of user code."""
    frames = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename:
        frames.append((error.filename, error.lineno))
    root = find_audit_root(file)
    in_audit = [
        (path, line) for path, line in frames if Path(path).is_relative_to(root) and "site-packages" not in path
    ]
    user_frames = [(path, line) for path, line in in_audit if not Path(path).is_relative_to(_PACKAGE_DIRECTORY)]
    path, line = (user_frames or in_audit or [(str(file), 1)])[-1]
    cause = error.msg if isinstance(error, SyntaxError) else str(error)
    if any(text in cause for text in _ENCODING_ERROR_TEXTS):
        cause += ". Save the file as UTF-8"
    name = file.relative_to(root).as_posix()
    message = f"{name} could not be imported, so its claims were not run. {type(error).__name__}: {cause}"
    return ClaimResult(id=name, verdict=Verdict.ERROR, reason=message, error=Fault(message, path, line or 1))
