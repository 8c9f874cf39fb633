"""The messages that a worker process and its parent exchange, after the initial `WorkerConfig`."""

from dataclasses import dataclass


@dataclass(frozen=True)
class WorkerReady:
    """The worker has loaded the claims."""


@dataclass(frozen=True)
class TaskRequest:
    claim_id: str
    pickled_task: bytes


@dataclass(frozen=True)
class TaskSuccess:
    pickled_result: bytes


@dataclass(frozen=True)
class TaskFailure:
    message: str


type TaskReply = TaskSuccess | TaskFailure
