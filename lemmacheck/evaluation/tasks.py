"""Functions of a `ClaimEvaluator`, as the tasks of a plan."""

import warnings
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import numpy as np

from lemmacheck.claims import Claim, PremiseRejected
from lemmacheck.evaluation.evaluator import ClaimEvaluator
from lemmacheck.evaluation.faults import AuditAbortedError, create_fault
from lemmacheck.evaluation.profile import ClaimProfile
from lemmacheck.plan import Plan, gather_plans, run_plan
from lemmacheck.result import Fault

MIN_PLAN_COUNT = 8  # from this many plans upward, one task per plan is enough to occupy the workers


def _execute_task(profile: ClaimProfile, function: Callable[..., Any], arguments: tuple[Any, ...], claim: Claim) -> Any:
    try:
        # The search provokes numerical warnings, such as those of SciPy on a singular matrix.
        with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore", category=RuntimeWarning):
            return function(ClaimEvaluator(claim, profile), *arguments)
    except AuditAbortedError as error:
        return error.fault
    except (Exception, SystemExit, PremiseRejected) as error:
        return create_fault(error, claim)


def map_tasks[T, *Ts](
    profile: ClaimProfile, function: Callable[[ClaimEvaluator, *Ts], T], argument_tuples: Iterable[tuple[*Ts]]
) -> Plan[list[T]]:
    """Run `function(evaluator, *arguments)` as one task for each of `argument_tuples`.

    Raise AuditAbortedError if a task raises.
    """
    tasks = [partial(_execute_task, profile, function, arguments) for arguments in argument_tuples]
    results = (yield list(tasks)) if tasks else []
    for result in results:
        if isinstance(result, Fault):
            raise AuditAbortedError(result)
    return results


def run_task[T, *Ts](profile: ClaimProfile, function: Callable[[ClaimEvaluator, *Ts], T], *arguments: *Ts) -> Plan[T]:
    """Run `function(evaluator, *arguments)` as a single task."""
    (result,) = yield from map_tasks(profile, function, [arguments])
    return result


def _run_whole_plan[T, A](evaluator: ClaimEvaluator, create_plan: Callable[[ClaimProfile, A], Plan[T]], item: A) -> T:
    return run_plan(create_plan(evaluator.profile, item), evaluator.claim)


def map_plans[T, A](
    profile: ClaimProfile, create_plan: Callable[[ClaimProfile, A], Plan[T]], items: list[A]
) -> Plan[list[T]]:
    """Run `create_plan(profile, item)` for each of `items`: as one task each if there are many, else task by task."""
    if len(items) < MIN_PLAN_COUNT:
        return (yield from gather_plans([create_plan(profile, item) for item in items]))
    return (yield from map_tasks(profile, _run_whole_plan, [(create_plan, item) for item in items]))
