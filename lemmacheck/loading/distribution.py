"""What the distribution ships beside the engine, as its entry points in pyproject.toml declare."""

from functools import cache
from pathlib import Path
lazy from importlib.metadata import PackageNotFoundError, distribution

# The directory that contains the `lemmacheck` package: site-packages, or the root of a checkout.
INSTALLATION_ROOT = Path(__file__).resolve().parents[2]


def list_bundled_packages() -> tuple[str, ...]:
    """Return the names of the packages in `INSTALLATION_ROOT` that claims may import, apart from the engine."""
    return _read_entry_points("lemmacheck.bundled_packages")


def list_bundled_audits() -> tuple[str, ...]:
    """Return the names of the directories in `INSTALLATION_ROOT` where a wheel installs an audit."""
    return _read_entry_points("lemmacheck.bundled_audits")


@cache
def _read_entry_points(group: str) -> tuple[str, ...]:
    try:
        return tuple(entry_point.module for entry_point in distribution("lemmacheck").entry_points.select(group=group))
    except PackageNotFoundError:  # `check` also works from a source tree that is not installed
        return ()
