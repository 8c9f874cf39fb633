"""Fingerprints of the code that a run's numbers depend on: the user's files, and this installation."""

import hashlib
import platform
from collections.abc import Iterable, Sequence
from importlib.metadata import version
from pathlib import Path

from lemmacheck.loading.distribution import INSTALLATION_ROOT, list_bundled_packages
from lemmacheck.loading.targets import AUDIT_PACKAGES, find_checks_directory, iter_files
lazy from lemmacheck.loading.catalogue import Catalogue

NUMERICAL_LIBRARIES = ("numpy", "scipy", "numba", "statsmodels", "python-flint")
ENGINE_FINGERPRINT_NAMES = ("lemmacheck", "the code of lemmacheck")  # its entries in `fingerprint_installation`
_DIGEST_LENGTH = 12  # hexadecimal digits of a package's hash, which error messages print


def collect_audit_files(catalogue: Catalogue, target_files: Sequence[Path]) -> dict[Path, list[Path]]:
    """Return the files that each audit of `catalogue` depends on, by its root.

    They are its `target_files`, all of bounds/ and checks/, the modules imported from its directory, and the Python
    files next to a target outside checks/.
    """
    files_by_root = {}
    for root, importer in catalogue.importers.items():
        targets = [file for file in target_files if file.is_relative_to(root)]
        package_files = (file for package in AUDIT_PACKAGES for file in iter_files(root / package))
        files = {*targets, *importer.claims_by_file, *package_files}
        if any(file.parent == root and not find_checks_directory(file) for file in targets):
            files.update(filter(Path.is_file, root.glob("*.py")))
        files_by_root[root] = sorted(files)
    return files_by_root


def hash_files(files: Iterable[Path]) -> str:
    """Return a SHA-256 digest of the contents of `files`, in order."""
    digest = hashlib.sha256()
    for file in files:
        digest.update(hashlib.sha256(file.read_bytes()).digest())
    return digest.hexdigest()


def get_versions() -> dict[str, str]:
    """Return the versions of lemmacheck, Python and the numerical libraries."""
    library_versions = {name: version(name) for name in NUMERICAL_LIBRARIES}
    return {"lemmacheck": version("lemmacheck"), "python": platform.python_version()} | library_versions


def fingerprint_installation() -> dict[str, str]:
    """Return the versions and source hashes that must be equal for a task to give the same numbers."""
    # An edit in a checkout changes no version, so the source is hashed too.
    hashes = {f"the code of {name}": _hash_package(name) for name in ("lemmacheck", *list_bundled_packages())}
    return get_versions() | {"python": ".".join(platform.python_version_tuple()[:2])} | hashes


def _hash_package(name: str) -> str:
    return hash_files(file for file in iter_files(INSTALLATION_ROOT / name) if file.suffix == ".py")[:_DIGEST_LENGTH]
