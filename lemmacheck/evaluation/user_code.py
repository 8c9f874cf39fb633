"""The distinction between the user's code and library code."""

import os
import sysconfig
from functools import cache
from pathlib import Path

_SITE_PACKAGES = sysconfig.get_path("purelib")
_LIBRARY_PREFIXES = (
    *(
        directory + os.sep
        for directory in (sysconfig.get_path("stdlib"), _SITE_PACKAGES, str(Path(__file__).parents[1]))
    ),
    "<frozen ",
)


def is_library_file(file_name: str) -> bool:
    """Return whether `file_name` is part of Python, an installed package or lemmacheck."""
    return file_name.startswith(_LIBRARY_PREFIXES)


@cache
def is_user_file(file_name: str, claim_file_name: str) -> bool:
    """Return whether `file_name` is no library, or belongs to the installed package that has `claim_file_name`."""
    if not is_library_file(file_name):
        return True
    files = Path(file_name), Path(claim_file_name)
    is_installed = all(file.is_relative_to(_SITE_PACKAGES) for file in files)
    return is_installed and len({file.relative_to(_SITE_PACKAGES).parts[0] for file in files}) == 1
