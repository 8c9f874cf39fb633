"""`lemmacheck init`."""

import os
import shlex
from pathlib import Path

from lemmacheck.errors import UsageError
from lemmacheck.loading.targets import display_path, iter_files

TEMPLATE_DIRECTORY = Path(__file__).parent / "template"
# Any project may have these already, and the audit works without the template's.
OPTIONAL_FILES = ("pyproject.toml", "README.md", ".gitignore")


def create_audit(directory: Path) -> None:
    """Copy the template to `directory`, without overwriting any file."""
    directory = directory.expanduser()
    template_files = {
        file.relative_to(TEMPLATE_DIRECTORY).as_posix(): file
        for file in iter_files(TEMPLATE_DIRECTORY, skip_prefixes=("__pycache__",))
    }
    existing_names = [name for name in template_files if os.path.lexists(directory / name)]
    if conflicts := [name for name in existing_names if name not in OPTIONAL_FILES]:
        raise UsageError(f"{display_path(directory)} already has {', '.join(conflicts)}. Nothing was written")
    for name, template_file in template_files.items():
        destination = directory / name
        if name in existing_names:
            print(f"kept    {display_path(destination)}")
            continue
        try:
            destination.parent.mkdir(parents=True, exist_ok=True)
            with destination.open("xb") as stream:
                stream.write(template_file.read_bytes())
        except OSError as error:
            raise UsageError(f"cannot write {display_path(destination)}: {error.strerror}") from None
        print(f"created {display_path(destination)}")
    print(f"\nNext:\n  cd {shlex.quote(display_path(directory))}\n  lemmacheck run")
