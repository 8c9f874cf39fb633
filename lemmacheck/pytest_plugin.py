"""The pytest plugin's hooks. pytest loads this module in every project, so it imports the rest only for a claim."""

import re
import sys
from collections.abc import Generator
from pathlib import Path
from typing import Any

import pytest

lazy from lemmacheck.claims import Claim
lazy from lemmacheck.loading.targets import find_checks_directory, is_scanned, iter_files
lazy from lemmacheck.pytest_items import ChecksFile, allocate_alpha, collect_module_claim

_IMPORTS_LEMMACHECK = re.compile(rb"\b(?:from|import)\s+lemmacheck\b")
_IS_AUDIT_BY_DIRECTORY = pytest.StashKey[dict[Path, bool]]()


def __dir__() -> list[str]:
    """List only the hooks. pytest reads every listed attribute of a plugin, which would resolve the lazy imports."""
    return [name for name in globals() if name.startswith("pytest_")]


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("lemmacheck", "claims as tests (defaults come from [tool.lemmacheck])")
    group.addoption("--lemmacheck-effort", metavar="LEVEL", help="quick, standard or thorough")
    group.addoption("--lemmacheck-seed", metavar="N", type=int, help="root of all random streams")
    group.addoption("--lemmacheck-alpha", metavar="A", type=float, help="probability of a false fail in the whole run")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "lemmacheck: a claim that lemmacheck audits")
    config.stash[_IS_AUDIT_BY_DIRECTORY] = {}


@pytest.hookimpl(wrapper=True, trylast=True)
def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> Generator[None, list[Any], list[Any]]:
    collectors = yield
    if not _is_checks_file(file_path, parent.config):
        return collectors
    # pytest treats any file on its command line as a test module, and would import it without its `bounds`.
    other_collectors = [collector for collector in collectors if type(collector) is not pytest.Module]
    return [*other_collectors, ChecksFile.from_parent(parent, path=file_path)]


@pytest.hookimpl(tryfirst=True)
def pytest_pycollect_makeitem(collector: pytest.Collector, name: str, obj: object) -> list[pytest.Item] | None:
    # No claim exists before its module is imported, and naming `Claim` would import NumPy.
    if "lemmacheck.claims" not in sys.modules or type(obj) is not Claim:
        return None
    return collect_module_claim(collector, name, obj)


def pytest_collection_finish(session: pytest.Session) -> None:
    if "lemmacheck.pytest_items" in sys.modules:  # otherwise no claim was collected
        allocate_alpha(session.items)


def _is_checks_file(file: Path, config: pytest.Config) -> bool:
    """Return whether `file` is a claim file of an audit, and not a test module according to `config`."""
    if file.suffix != ".py" or "checks" not in file.parts:
        return False
    directory = find_checks_directory(file)
    if directory is None or not is_scanned(file, directory) or any(map(file.match, config.getini("python_files"))):
        return False
    # Unrelated projects have a checks/ too, whose files must not be run.
    is_audit = config.stash[_IS_AUDIT_BY_DIRECTORY]
    if directory not in is_audit:
        sources = (source for source in iter_files(directory) if source.suffix == ".py")
        is_audit[directory] = any(_IMPORTS_LEMMACHECK.search(source.read_bytes()) for source in sources)
    return is_audit[directory]
