"""Write to the output directory without losing its contents."""

import os
from collections.abc import Mapping
from pathlib import Path

from lemmacheck.errors import UsageError
from lemmacheck.loading.targets import display_path
from lemmacheck.report import load
from lemmacheck.report.formats import FORMATS


def replace_files(directory: Path, contents: Mapping[str, bytes]) -> None:
    """Write `contents`, by file name, to `directory`.

    Every file is written in full before any is replaced, so that a full disk leaves all the previous ones.
    """
    temporary_files = {name: directory / f".{name}.{os.getpid()}.tmp" for name in contents}
    try:
        for name, file in temporary_files.items():
            with file.open("wb") as stream:
                stream.write(contents[name])
                stream.flush()
                os.fsync(stream.fileno())
        for name, file in temporary_files.items():
            file.replace(directory / name)
    finally:
        for file in temporary_files.values():
            file.unlink(missing_ok=True)


def validate_output_directory(output_directory: Path) -> None:
    """Raise UsageError if a report in `output_directory` would overwrite anything but a previous report."""
    # A report.tex may be the user's paper.
    existing_names = [name for name in FORMATS if os.path.lexists(output_directory / name)]
    if not existing_names:
        return
    try:
        load(output_directory / "report.json")
    except UsageError:
        raise UsageError(
            f"{display_path(output_directory)} contains {', '.join(existing_names)}, but no report.json that this "
            "lemmacheck wrote. Nothing was overwritten: choose another --out, or move the files"
        ) from None
