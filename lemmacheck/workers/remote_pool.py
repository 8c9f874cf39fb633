"""A run's state on one Dask worker: a copy of the user's files, and local processes that have loaded them.

Claims never run inside the Dask worker. A crash or a hang thus affects one child process and no other task, and no
module of one run stays imported for the next.
"""

import tempfile
import threading
import time
from dataclasses import dataclass, replace
from pathlib import Path

from lemmacheck.loading.fingerprints import fingerprint_installation
from lemmacheck.loading.targets import find_audit_root
from lemmacheck.workers.executor import TaskFailedError, WorkerConfig, WorkersLostError
from lemmacheck.workers.local import LocalWorkerPool

IDLE_TIMEOUT = 60  # seconds after which a pool closes, in case its run was killed
IDLE_POLL_INTERVAL = 1  # seconds
# The files of the audit with index N are copied to COPY_DIRECTORY_PREFIX*/N/.
COPY_DIRECTORY_PREFIX = "lemmacheck-copy-"


@dataclass(frozen=True)
class SourceBundle:
    """Everything that is sent to a Dask worker. Paths are relative, and start with the index of their audit."""

    config: WorkerConfig
    file_contents: dict[Path, bytes]
    installation_fingerprint: dict[str, str]


@dataclass(frozen=True)
class BundleRequest:
    """The reply of a Dask worker that has no pool for the run, and needs the `SourceBundle` to create one."""


# Errors are returned, because Dask would log a raised one as its own failure.
type RemoteReply = bytes | BundleRequest | TaskFailedError | WorkersLostError


def build_bundle(config: WorkerConfig, files_by_root: dict[Path, list[Path]]) -> SourceBundle:
    """Read the files in `files_by_root`, and rewrite the paths in `config` to point into the bundle."""
    directories = {root: Path(str(index)) for index, root in enumerate(files_by_root)}

    def get_bundle_path(file: Path, root: Path) -> Path:
        return directories[root] / file.relative_to(root)

    return SourceBundle(
        replace(config, files=tuple(get_bundle_path(file, find_audit_root(file)) for file in config.files)),
        {get_bundle_path(file, root): file.read_bytes() for root, files in files_by_root.items() for file in files},
        fingerprint_installation(),
    )


class RemoteWorkerPool:
    """Unpacks `bundle` for a local pool. Raises WorkersLostError if this installation differs from the sender's."""

    def __init__(self, bundle: SourceBundle) -> None:
        fingerprint = fingerprint_installation()
        differences = [
            f"{name} is {fingerprint.get(name)} there and {expected} here"
            for name, expected in bundle.installation_fingerprint.items()
            if fingerprint.get(name) != expected
        ]
        if differences:
            raise WorkersLostError(f"a cluster worker has a different installation: {'; '.join(differences)}")
        self._temporary_directory = tempfile.TemporaryDirectory(prefix=COPY_DIRECTORY_PREFIX)
        directory = Path(self._temporary_directory.name).resolve()
        for file, content in bundle.file_contents.items():
            (directory / file).parent.mkdir(parents=True, exist_ok=True)
            (directory / file).write_bytes(content)
        files = tuple(directory / file for file in bundle.config.files)
        self.local_pool = LocalWorkerPool(replace(bundle.config, files=files), slot_count=0)
        self.active_task_count = 0
        self.last_use_time = time.monotonic()

    def close(self) -> None:
        self.local_pool.close()
        self._temporary_directory.cleanup()


_pools: dict[str, RemoteWorkerPool] = {}  # by run id
_closed_run_ids: set[str] = set()
_lock = threading.RLock()


def run_remote_task(run_id: str, claim_id: str, task: bytes, bundle: SourceBundle | None) -> RemoteReply:
    """Run `task` on the claim `claim_id` in the pool of `run_id`, which is created from `bundle` if necessary."""
    try:
        with _lock:
            if run_id not in _pools:
                if bundle is None or run_id in _closed_run_ids:
                    return BundleRequest()
                _pools[run_id] = RemoteWorkerPool(bundle)
                threading.Thread(target=_close_when_idle, args=(run_id,), daemon=True).start()
            pool = _pools[run_id]
            pool.active_task_count += 1
        try:
            return pool.local_pool.run_task(claim_id, task)
        finally:
            with _lock:
                pool.active_task_count -= 1
                pool.last_use_time = time.monotonic()
    except (TaskFailedError, WorkersLostError) as error:
        return error


def close_pool(run_id: str) -> None:
    """Stop the running tasks of `run_id`, and reject those that are still in transit."""
    with _lock:
        _closed_run_ids.add(run_id)
        if run_id in _pools:
            _pools.pop(run_id).close()


def _close_when_idle(run_id: str) -> None:
    while run_id in _pools:
        time.sleep(IDLE_POLL_INTERVAL)
        with _lock:
            pool = _pools.get(run_id)
            if pool and not pool.active_task_count and time.monotonic() - pool.last_use_time > IDLE_TIMEOUT:
                _pools.pop(run_id).close()
