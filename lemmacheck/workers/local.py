"""A pool of worker processes on this machine."""

import threading

lazy from loky import cpu_count

from lemmacheck.workers.executor import TaskFailedError, WorkerConfig, WorkersLostError
from lemmacheck.workers.process import WorkerCrashedError, WorkerProcess

MAX_ATTEMPTS = 3  # per task, since another claim or a memory shortage can cause a crash


class LocalWorkerPool:
    """Runs tasks in processes that load `config`.

    `slot_count` processes start immediately, so that they load the claims while the caller does. More start on demand.
    """

    def __init__(self, config: WorkerConfig, slot_count: int) -> None:
        self.slot_count = slot_count
        self._config = config
        self._lock = threading.Lock()
        self._is_closed = False
        self._failure_messages: dict[str, str] = {}  # the first of each claim, by id
        self._workers: set[WorkerProcess] = set()
        self._idle_workers = [self._start_worker() for _ in range(slot_count)]

    def run_task(self, claim_id: str, task: bytes) -> bytes:
        try:
            return self._run_with_retries(claim_id, task)
        except TaskFailedError as error:
            raise TaskFailedError(self._failure_messages.setdefault(claim_id, str(error))) from None

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            for worker in self._workers:
                if worker.is_alive:
                    worker.kill()

    def _run_with_retries(self, claim_id: str, task: bytes) -> bytes:
        for attempt_index in range(MAX_ATTEMPTS):
            if claim_id in self._failure_messages:  # its remaining tasks would hang or crash too
                raise TaskFailedError(self._failure_messages[claim_id])
            # A retry uses a new process, whose state no other claim can have corrupted.
            worker = self._acquire_worker(require_new=attempt_index > 0)
            try:
                return worker.run_task(claim_id, task)
            except WorkerCrashedError as error:
                exit_description = str(error)
            finally:
                self._release_worker(worker)
        raise TaskFailedError(
            f"The claim terminated its worker process {MAX_ATTEMPTS} times in a row, with {exit_description}."
        )

    def _acquire_worker(self, require_new: bool) -> WorkerProcess:
        with self._lock:
            if self._is_closed:
                raise WorkersLostError("the workers were stopped")
            return self._idle_workers.pop() if self._idle_workers and not require_new else self._start_worker()

    def _release_worker(self, worker: WorkerProcess) -> None:
        with self._lock:
            if worker.is_alive:
                self._idle_workers.append(worker)
            else:
                self._workers.discard(worker)

    def _start_worker(self) -> WorkerProcess:
        try:
            worker = WorkerProcess(self._config)
        except OSError as error:
            raise WorkersLostError(f"a worker process could not be started: {error}") from None
        self._workers.add(worker)
        return worker


def count_usable_cores() -> int:
    """Return the core count that CPU affinity and a container's quota allow."""
    # `os.process_cpu_count` reads the affinity but not the cgroup quota; loky reads both.
    return cpu_count()
