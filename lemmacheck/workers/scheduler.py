"""Execute many plans concurrently on an executor."""

import pickle
import threading
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from queue import PriorityQueue, ShutDown, SimpleQueue
from typing import Any

from lemmacheck.plan import Plan
from lemmacheck.workers.executor import Executor, TaskFailedError

# The second task keeps a slot busy while the main thread computes a plan's next step.
PENDING_TASKS_PER_SLOT = 2


@dataclass
class _Job:
    """A plan in progress."""

    claim_id: str
    plan: Plan[Any]
    priority: int  # lower runs first
    task_count: int = 0  # of the current step
    pickled_results: dict[int, bytes] = field(default_factory=dict)  # of the current step, by task index
    is_finished: bool = False
    outcome: Any = None  # once finished: the plan's return value, or a TaskFailedError

    def finish(self, outcome: Any) -> None:
        self.is_finished, self.outcome = True, outcome


@dataclass(frozen=True, order=True)
class _QueuedTask:
    priority: int
    index: int
    job: _Job = field(compare=False)
    pickled_task: bytes = field(compare=False)


@dataclass(frozen=True)
class _Completion:
    """The end of the task with `index` in the current step of `job`."""

    job: _Job
    index: int
    reply: bytes | Exception


def execute_plans[T](
    plans: Iterable[tuple[str, Plan[T]]], executor: Executor
) -> Iterator[tuple[str, T | TaskFailedError]]:
    """Run `plans`, given with their claim ids, on `executor`. Yield each id and return value as its plan finishes.

    Earlier plans have priority, and a later one starts only when workers would otherwise be idle. One expensive claim
    thus uses all workers, few plans are in memory at once, and results arrive steadily.
    """
    dispatcher = _Dispatcher(executor)
    unstarted_jobs = (_Job(claim_id, plan, priority) for priority, (claim_id, plan) in enumerate(plans))
    active_job_count = 0
    try:
        while True:
            if (dispatcher.has_capacity or not active_job_count) and (job := next(unstarted_jobs, None)):
                active_job_count += 1
                _advance_job(job, dispatcher)
            elif active_job_count:
                completion = dispatcher.await_completion()
                job = completion.job
                if job.is_finished:  # another of its tasks failed
                    continue
                _record_completion(completion, dispatcher)
            else:
                return
            if job.is_finished:
                active_job_count -= 1
                yield job.claim_id, job.outcome
    finally:
        dispatcher.close()


def _record_completion(completion: _Completion, dispatcher: _Dispatcher) -> None:
    """Store the reply in `completion`, and advance its job through `dispatcher` if the step is complete."""
    job, reply = completion.job, completion.reply
    if isinstance(reply, TaskFailedError):
        job.finish(reply)
    elif isinstance(reply, Exception):
        raise reply
    else:
        job.pickled_results[completion.index] = reply
        if len(job.pickled_results) == job.task_count:
            _advance_job(job, dispatcher)


def _advance_job(job: _Job, dispatcher: _Dispatcher) -> None:
    """Send `job` the results of its current step, and submit its next tasks to `dispatcher` or finish it."""
    try:
        results = [pickle.loads(job.pickled_results[index]) for index in range(job.task_count)]
        tasks = job.plan.send(results) if results else next(job.plan)
        while not tasks:
            tasks = job.plan.send([])
        pickled_tasks = [pickle.dumps(task, pickle.HIGHEST_PROTOCOL) for task in tasks]
    except StopIteration as stop:
        job.finish(stop.value)
    except (Exception, SystemExit) as error:
        job.finish(TaskFailedError(f"{type(error).__name__}: {error}"))
    else:
        job.task_count, job.pickled_results = len(tasks), {}
        for index, pickled_task in enumerate(pickled_tasks):
            dispatcher.submit_task(_QueuedTask(job.priority, index, job, pickled_task))


class _Dispatcher:
    """Runs one thread per slot of `executor`, so that workers receive tasks while the main thread advances plans."""

    def __init__(self, executor: Executor) -> None:
        self._executor = executor
        self._tasks: PriorityQueue[_QueuedTask] = PriorityQueue()
        self._completions: SimpleQueue[_Completion] = SimpleQueue()
        self._thread_count = 0
        self._pending_count = 0

    @property
    def has_capacity(self) -> bool:
        return self._pending_count < PENDING_TASKS_PER_SLOT * self._executor.slot_count

    def submit_task(self, task: _QueuedTask) -> None:
        self._pending_count += 1
        self._tasks.put(task)
        if self._thread_count < min(self._executor.slot_count, self._pending_count):
            self._thread_count += 1
            threading.Thread(target=self._dispatch_tasks, daemon=True).start()

    def await_completion(self) -> _Completion:
        completion = self._completions.get()
        self._pending_count -= 1
        return completion

    def close(self) -> None:
        """Discard the queued tasks. Each thread exits after its current one."""
        self._tasks.shutdown(immediate=True)

    def _dispatch_tasks(self) -> None:
        while True:
            try:
                task = self._tasks.get()
            except ShutDown:
                return
            self._completions.put(_Completion(task.job, task.index, self._run_task(task)))

    def _run_task(self, task: _QueuedTask) -> bytes | Exception:
        if task.job.is_finished:
            return TaskFailedError("cancelled, because another task of the claim failed")
        try:
            return self._executor.run_task(task.job.claim_id, task.pickled_task)
        except Exception as error:
            return error
