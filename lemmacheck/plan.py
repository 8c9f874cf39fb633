"""Plans: computations that do not specify where they run.

A plan is a generator. It yields a list of tasks, is sent their results in the same order, and finally returns its
value. A task is a pure function of the claim, so the value is the same wherever and however often a task runs.
"""

from collections.abc import Callable, Generator, Sequence
from typing import Any

# Tasks and their results are picklable: they hold nothing that a user's file defines.
type Task = Callable[[Any], Any]
type Plan[T] = Generator[list[Task], list[Any], T]


def run_plan[T](plan: Plan[T], claim: object) -> T:
    """Execute `plan` in this process, passing `claim` to each task, and return its value."""
    results: Any = None
    while True:
        try:
            tasks = plan.send(results)
        except StopIteration as stop:
            return stop.value
        results = [task(claim) for task in tasks]


def gather_plans[T](plans: Sequence[Plan[T]]) -> Plan[list[T]]:
    """Advance `plans` in lockstep, so that their tasks can run concurrently, and return their values in order."""
    values: dict[int, T] = {}
    replies: dict[int, Any] = dict.fromkeys(range(len(plans)))
    while replies:
        requests: dict[int, list[Task]] = {}
        for index, reply in replies.items():
            try:
                requests[index] = plans[index].send(reply)
            except StopIteration as stop:
                values[index] = stop.value
        results = iter((yield [task for tasks in requests.values() for task in tasks]) if requests else ())
        replies = {index: [next(results) for _ in tasks] for index, tasks in requests.items()}
    return [values[index] for index in range(len(plans))]
