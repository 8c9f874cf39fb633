import pickle
import threading
from functools import partial
from operator import add

from lemmacheck.workers.executor import TaskFailedError
from lemmacheck.workers.scheduler import execute_plans


class InProcessExecutor:
    """An executor whose claims are the integers that their ids spell. It calls `before_task` with each id."""

    def __init__(self, slot_count, before_task=lambda claim_id: None):
        self.slot_count, self.before_task = slot_count, before_task

    def run_task(self, claim_id, task):
        self.before_task(claim_id)
        return pickle.dumps(pickle.loads(task)(int(claim_id)))


def make_two_step_plan(task_count):
    first_results = yield [partial(add, k) for k in range(task_count)]
    assert (yield []) == []
    return first_results, (yield [partial(add, sum(first_results))])


def test_results_are_in_task_order():
    values = dict(execute_plans([(str(n), make_two_step_plan(3)) for n in range(50)], InProcessExecutor(4)))
    assert values == {str(n): ([n, n + 1, n + 2], [4 * n + 3]) for n in range(50)}


def test_one_plan_uses_all_slots():
    def make_wide_plan():
        return (yield [partial(add, 1)] * 8)

    barrier = threading.Barrier(4, timeout=60)
    assert dict(execute_plans([("1", make_wide_plan())], InProcessExecutor(4, lambda _: barrier.wait()))) == {
        "1": [2] * 8
    }


def test_few_of_many_plans_are_active_at_once():
    started = []

    def generate_plans():
        for n in range(1000):
            started.append(n)
            yield str(n), make_two_step_plan(1)

    active_counts = [
        len(started) - finished_count
        for finished_count, _ in enumerate(execute_plans(generate_plans(), InProcessExecutor(2)))
    ]
    assert len(active_counts) == 1000
    assert max(active_counts) <= 4


def test_a_failure_aborts_only_its_own_plan():
    def fail_first_claim(claim_id):
        if claim_id == "1":
            raise TaskFailedError("crashed")

    def make_raising_plan():
        yield [partial(add, 1)]
        raise KeyError("lost")

    values = dict(
        execute_plans(
            [("1", make_two_step_plan(100)), ("2", make_raising_plan()), ("3", make_two_step_plan(1))],
            InProcessExecutor(1, fail_first_claim),
        )
    )
    assert (str(values["1"]), str(values["2"]), values["3"]) == ("crashed", "KeyError: 'lost'", ([3], [6]))
