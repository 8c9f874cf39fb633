"""An executor on a Dask cluster. Each Dask worker forwards its tasks to local processes: see `remote_pool`."""

import math
import time
import uuid
from contextlib import suppress
from pathlib import Path

lazy from distributed import Client, KilledWorker

from lemmacheck.errors import UsageError
from lemmacheck.workers.executor import WorkerConfig, WorkersLostError
from lemmacheck.workers.remote_pool import (
    BundleRequest,
    RemoteReply,
    SourceBundle,
    build_bundle,
    close_pool,
    run_remote_task,
)

CONNECT_TIMEOUT = 10  # seconds
FIRST_WORKER_TIMEOUT = 60  # seconds
SLOT_REFRESH_INTERVAL = 5  # seconds between queries of the thread count, since workers may join and leave
SLOTS_PER_THREAD = 2  # a second task in flight hides the network latency
MAX_BUNDLE_BYTES = 100 * 2**20  # the bundle passes through the scheduler's memory


class ClusterExecutor:
    """Runs tasks through the Dask scheduler at `address`. Workers receive `config` and a copy of `files_by_root`."""

    def __init__(self, address: str, config: WorkerConfig, files_by_root: dict[Path, list[Path]]) -> None:
        try:
            client_class = Client  # resolves the lazy import
        except ImportError:
            raise UsageError('--scheduler needs Dask: install the extra "cluster", or "dask[distributed]"') from None
        byte_count = sum(file.stat().st_size for files in files_by_root.values() for file in files)
        if byte_count > MAX_BUNDLE_BYTES:
            raise UsageError(
                f"the audit's files total {byte_count >> 20} MB, above the limit of {MAX_BUNDLE_BYTES >> 20} MB for a "
                "cluster. Move data from bounds/ and checks/ to a directory that the workers can read"
            )
        self._bundle = build_bundle(config, files_by_root)
        self._run_id = uuid.uuid4().hex
        try:
            self._client = client_class(address, timeout=CONNECT_TIMEOUT, set_as_default=False)
        except (OSError, ValueError) as error:
            raise UsageError(f"no Dask scheduler responds at {address}: {error}") from None
        try:
            self._client.wait_for_workers(1, timeout=FIRST_WORKER_TIMEOUT)
        except TimeoutError:
            self._client.close()
            raise UsageError(f"the scheduler at {address} had no worker for {FIRST_WORKER_TIMEOUT} s") from None
        self._slot_count = 1
        self._last_refresh_time = -math.inf

    @property
    def slot_count(self) -> int:
        if time.monotonic() - self._last_refresh_time > SLOT_REFRESH_INTERVAL and self._client.status == "running":
            with suppress(OSError):
                self._slot_count = max(1, SLOTS_PER_THREAD * sum(self._client.nthreads().values()))
            self._last_refresh_time = time.monotonic()
        return self._slot_count

    def run_task(self, claim_id: str, task: bytes) -> bytes:
        # The bundle is sent on request, so a worker that joins late receives it too.
        reply = self._submit_task(claim_id, task, None)
        if isinstance(reply, BundleRequest):
            reply = self._submit_task(claim_id, task, self._bundle)
        if isinstance(reply, Exception):
            raise reply
        assert isinstance(reply, bytes)
        return reply

    def close(self) -> None:
        with suppress(Exception):  # if the scheduler is unreachable, the pools close after their idle timeout
            self._client.run(close_pool, self._run_id, on_error="ignore", callback_timeout=CONNECT_TIMEOUT)
        self._client.close()

    def _submit_task(self, claim_id: str, task: bytes, bundle: SourceBundle | None) -> RemoteReply:
        try:
            # Dask reschedules the task of a lost worker.
            return self._client.submit(run_remote_task, self._run_id, claim_id, task, bundle, pure=False).result()
        except KilledWorker as error:
            # Claims run in child processes and cannot kill a Dask worker, so this is no claim's error.
            raise WorkersLostError(f"the cluster lost workers repeatedly: {error}") from None
        except Exception as error:
            raise WorkersLostError(f"the cluster failed: {type(error).__name__}: {error}") from None
