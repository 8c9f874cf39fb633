"""Remove this machine's absolute paths from results."""

import re
from collections.abc import Iterable
from pathlib import Path

from msgspec.structs import replace

from lemmacheck.loading.distribution import INSTALLATION_ROOT, list_bundled_audits
from lemmacheck.result import ClaimResult
from lemmacheck.workers.remote_pool import COPY_DIRECTORY_PREFIX


def relativize_paths(result: ClaimResult, roots: Iterable[Path]) -> ClaimResult:
    """Return `result` with paths relative to one of the audit `roots`, an installation, or a cluster worker's copy."""
    directories = sorted((str(root) for root in (*roots, INSTALLATION_ROOT) if root.name), key=len, reverse=True)
    local_root = "|".join(map(re.escape, directories))
    bundled_audit = "".join(rf"(?:[/\\]{re.escape(name)})?" for name in list_bundled_audits())
    # These roots may be on another machine, so only their last components are known.
    root_suffix = rf"[/\\](?:site-packages{bundled_audit}|{COPY_DIRECTORY_PREFIX}\w+[/\\]\d+)"
    root_in_path = re.compile(rf"^(?:.*{root_suffix}|{local_root})[/\\]")
    root_in_text = re.compile(rf"(?<![^\s'\"(])(?:(?:{local_root})?[^\s'\"(]*{root_suffix}|{local_root})[/\\]")

    def strip_root(file: str) -> str:
        return Path(root_in_path.sub("", file)).as_posix() if file else file

    source, fault = result.source, result.error
    return replace(
        result,
        reason=root_in_text.sub("", result.reason),
        source=source and replace(source, file=strip_root(source.file)),
        error=fault and replace(fault, file=strip_root(fault.file), message=root_in_text.sub("", fault.message)),
    )
