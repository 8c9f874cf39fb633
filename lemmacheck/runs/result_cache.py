"""The result cache for `--resume`: a file to which each result is appended as it finishes.

The file's name is a hash of everything that its numbers depend on. A different run into the same directory thus never
overwrites it, and a file that is found by name is valid.
"""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

import msgspec

from lemmacheck.errors import UsageError
from lemmacheck.loading.fingerprints import ENGINE_FINGERPRINT_NAMES
from lemmacheck.loading.targets import display_path
from lemmacheck.result import ClaimResult
from lemmacheck.runs.files import replace_files

CACHE_DIRECTORY_NAME = ".lemmacheck-resume"
FINISHED_FILE_NAME = "finished.jsonl"
CACHE_FORMAT = 1
_DIGEST_LENGTH = 16  # hexadecimal digits in a file name; the whole key is compared on reading


class CacheKey(msgspec.Struct, frozen=True):
    """Everything that a run's numbers depend on. It is the first line of a cache file."""

    format: int
    settings: dict[str, str] = {}
    installation: dict[str, str] = {}
    files: dict[str, str] = {}
    claims: tuple[str, ...] = ()

    @property
    def engine_version(self) -> tuple[object, ...]:
        return self.format, *(self.installation.get(name) for name in ENGINE_FINGERPRINT_NAMES)


class ResultCache:
    """The cache file for `key` in `output_directory`. With `resume`, `resumed_results` has its results by id."""

    def __init__(self, output_directory: Path, key: CacheKey, resume: bool) -> None:
        self._directory = output_directory / CACHE_DIRECTORY_NAME
        key_line = msgspec.json.encode(key, order="deterministic") + b"\n"
        self._file = self._directory / f"{hashlib.sha256(key_line).hexdigest()[:_DIGEST_LENGTH]}.jsonl"
        self.write_error: OSError | None = None
        try:
            # Kept without --resume too, so that a user who forgot the option can stop and add it.
            cached_results = _read_results(self._file, key)
            if resume:
                cached_results = _read_results(self._directory / FINISHED_FILE_NAME, key) | cached_results
                if not cached_results and not self._file.exists():
                    self._require_latest_key(key)
            self._directory.mkdir(parents=True, exist_ok=True)
            content = key_line + b"".join(map(_encode_result, cached_results.values()))
            replace_files(self._directory, {self._file.name: content, ".gitignore": b"*\n"})
        except OSError as error:
            raise UsageError(
                f"cannot write to {display_path(output_directory)}: {error.strerror}. Choose another --out"
            ) from None
        self.resumed_results = cached_results if resume else {}

    def add_result(self, result: ClaimResult) -> None:
        """Append `result`. A write error only disables the cache: the disk may have space again for the report."""
        if self.write_error:
            return
        try:
            with self._file.open("ab") as stream:
                stream.write(_encode_result(result))
                stream.flush()
                os.fsync(stream.fileno())
        except OSError as error:
            self.write_error = error

    def mark_finished(self) -> None:
        """Make this the cache file of the latest finished run, replacing the previous one."""
        with suppress(OSError):
            self._file.replace(self._directory / FINISHED_FILE_NAME)

    def _require_latest_key(self, key: CacheKey) -> None:
        """Raise UsageError if this version wrote the most recent cache file, and for a key other than `key`."""
        latest = max(self._directory.glob("*.jsonl"), key=lambda file: file.stat().st_mtime_ns, default=None)
        if latest is None:
            return
        cached_key = _read_key(latest)
        if cached_key and cached_key.engine_version != key.engine_version:
            return  # another version's results are recomputed
        if differences := _describe_differences(cached_key, key):
            raise UsageError(f"cannot resume: {'; '.join(differences)}. Revert that, or omit --resume to start again")


def _encode_result(result: ClaimResult) -> bytes:
    return msgspec.json.encode(result) + b"\n"


def _read_key(file: Path) -> CacheKey | None:
    with suppress(FileNotFoundError, msgspec.DecodeError), file.open("rb") as stream:
        return msgspec.json.decode(stream.readline(), type=CacheKey)
    return None


def _read_results(file: Path, key: CacheKey) -> dict[str, ClaimResult]:
    """Return the results in `file` by id, or none if its key is not `key`."""
    if _read_key(file) != key:
        return {}
    results = {}
    for line in file.read_bytes().splitlines()[1:]:
        with suppress(msgspec.DecodeError, UnicodeDecodeError):  # a killed run may leave a truncated line
            result = msgspec.json.decode(line, type=ClaimResult)
            results[result.id] = result
    return results


def _describe_differences(cached: CacheKey | None, current: CacheKey) -> list[str]:
    """Return a clause for each difference between the `cached` key and the `current` one."""
    if cached is None:
        return ["the result cache is corrupt"]
    old, new = cached.settings | cached.installation, current.settings | current.installation
    differences = [f"{name} was {old.get(name)} and is now {new.get(name)}" for name in _find_changed_keys(old, new)]
    for name in _find_changed_keys(cached.files, current.files):
        change = "is new" if name not in cached.files else "changed" if name in current.files else "was removed"
        differences.append(f"{name} {change}")
    if cached.claims != current.claims:
        differences.append(f"the selection changed ({len(cached.claims)} claims then, {len(current.claims)} now)")
    return differences


def _find_changed_keys(old: dict[str, str], new: dict[str, str]) -> list[str]:
    return [name for name in old | new if old.get(name) != new.get(name)]
