"""The interface between the scheduler and the processes that execute its tasks."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

# Workers are the unit of parallelism, and the rounding of a threaded BLAS depends on the core count.
SINGLE_THREAD_ENVIRONMENT = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS", "NUMBA_NUM_THREADS"), "1"
)


@dataclass(frozen=True)
class WorkerConfig:
    """What a worker needs to load the same claims as the main process."""

    files: tuple[Path, ...]
    pins: dict[str, Any]
    task_timeout: float  # seconds


class TaskFailedError(Exception):
    """A task raised, crashed its process or timed out. The verdict on its claim is `error`."""


class WorkersLostError(Exception):
    """The executor cannot continue, for a reason that no claim caused."""


class Executor(Protocol):
    @property
    def slot_count(self) -> int:
        """The number of concurrent `run_task` calls that keeps every worker busy."""

    def run_task(self, claim_id: str, task: bytes) -> bytes:
        """Run the pickled `task` on the claim `claim_id`, and return its pickled result. Blocking and thread-safe."""

    def close(self) -> None:
        """Stop all work immediately."""
