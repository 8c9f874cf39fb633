"""Resolve targets to claim files, and each file to its audit."""

import ast
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from lemmacheck.errors import UsageError
from lemmacheck.loading.distribution import INSTALLATION_ROOT, list_bundled_audits

AUDIT_PACKAGES = ("bounds", "checks")
_MENTIONS_CLAIMS = re.compile(rb"lemmacheck|\bclaim\(")


@dataclass(frozen=True)
class Targets:
    """The files to scan for claims."""

    files: tuple[Path, ...]
    names: tuple[str, ...]  # as a report displays them; empty for the bundled audit

    @property
    def roots(self) -> tuple[Path, ...]:
        return tuple(dict.fromkeys(map(find_audit_root, self.files)))

    @property
    def config_directory(self) -> Path:
        """Where the search for defaults starts: the audit's root, so that the working directory changes no number."""
        return self.roots[0] if self.names and self.files else Path.cwd()

    @property
    def description(self) -> str:
        return ", ".join(self.names) or "the bundled audit"

    @property
    def title(self) -> str:
        return ", ".join(_read_title(root, self.files) for root in self.roots)

    @property
    def about(self) -> str:
        """The docstrings of the audits after their first lines, as one line."""
        bodies = (_read_docstring(root, self.files).partition("\n")[2] for root in self.roots)
        return " ".join(word for body in bodies for word in body.split())


def find_targets(requested_paths: Sequence[Path]) -> Targets:
    """Resolve `requested_paths`. If there are none, use `./checks`, or else the bundled audit."""
    if not requested_paths and not Path("checks").is_dir():
        return find_bundled_targets()
    paths = [path.expanduser() for path in requested_paths] or [Path("checks")]
    files = dict.fromkeys(file for path in paths for file in _expand_target(path))
    return Targets(tuple(files), tuple(dict.fromkeys(map(display_path, paths))))


def find_bundled_targets() -> Targets:
    """Return the bundled audit, which a wheel has in a directory of its own and a checkout at its root."""
    wheel_directories = (INSTALLATION_ROOT / name for name in list_bundled_audits())
    root = next(filter(Path.is_dir, wheel_directories), INSTALLATION_ROOT)
    return Targets(tuple(_expand_target(root / "checks")), ())


def find_checks_directory(file: Path) -> Path | None:
    """Return the nearest ancestor of `file` that is named `checks`, if any."""
    return next((directory for directory in file.parents if directory.name == "checks"), None)


def find_audit_root(file: Path) -> Path:
    """Return the parent of the `checks/` that contains `file`, or else the directory of `file`."""
    return (find_checks_directory(file) or file).parent


def display_path(path: Path) -> str:
    """Format `path` relative to the working directory if it is inside it, and otherwise as an absolute path."""
    path = path.resolve()
    return (path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path).as_posix()


def iter_files(directory: Path, skip_prefixes: tuple[str, ...] = (".", "__pycache__")) -> Iterator[Path]:
    """Yield the files under `directory` in a fixed order, except virtual environments and `skip_prefixes`."""
    for parent, subdirectories, names in os.walk(directory):
        subdirectories[:] = sorted(
            name
            for name in subdirectories
            if not name.startswith(skip_prefixes) and not Path(parent, name, "pyvenv.cfg").exists()
        )
        files = (Path(parent, name) for name in sorted(names) if not name.startswith(skip_prefixes))
        yield from filter(Path.is_file, files)


def iter_python_files(directory: Path) -> Iterator[Path]:
    """Yield the files under `directory` that may declare claims."""
    return (file for file in iter_files(directory) if is_scanned(file, directory))


def is_scanned(file: Path, directory: Path) -> bool:
    """Return whether a scan of `directory` for claims includes `file`."""
    is_private = any(part.startswith(("_", ".")) for part in file.relative_to(directory).parts)
    return file.suffix == ".py" and file.name != "conftest.py" and not is_private


def _expand_target(target: Path) -> list[Path]:
    path = target.resolve()
    if path.is_file():
        if path.suffix.lower() != ".py":
            raise UsageError(f"{target} is not a Python file: a target is a .py file or a directory")
        return [path]
    if not path.is_dir():
        raise UsageError(f"{target} does not exist: a target is a .py file or a directory. To select claims, use -k")
    files = iter_python_files(path / "checks" if (path / "checks").is_dir() else path)
    # Importing a file runs it, so unrelated scripts in the same directory are skipped.
    return [file for file in files if find_checks_directory(file) or _MENTIONS_CLAIMS.search(file.read_bytes())]


def _read_title(root: Path, files: Sequence[Path]) -> str:
    """Return the first line of the audit's docstring, or else the name of `root` or of its only one of `files`."""
    if docstring := _read_docstring(root, files):
        return docstring.splitlines()[0].rstrip(".")
    audit_files = [file for file in files if file.is_relative_to(root)]
    is_single_file = len(audit_files) == 1 and find_checks_directory(audit_files[0]) is None
    return audit_files[0].name if is_single_file else root.name


def _read_docstring(root: Path, files: Sequence[Path]) -> str:
    """Return the docstring of `checks/__init__.py` in `root`, if any of `files` is in that directory."""
    if not any(file.is_relative_to(root / "checks") for file in files):
        return ""
    try:
        return ast.get_docstring(ast.parse((root / "checks" / "__init__.py").read_bytes())) or ""
    except OSError, SyntaxError, ValueError:
        return ""
