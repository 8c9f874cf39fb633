"""The rewrite follows the user's code wherever it is, and keeps its meaning."""

import ast
import functools
import importlib
import linecache
import sys
from dataclasses import dataclass

import numba
import numpy as np
import pytest

from lemmacheck import always, check, claim
from lemmacheck.domains import integers
from lemmacheck.evaluation.rewriting.runtime import Runtime


def iterate_values(steps):
    """The result is 10 - 10 * 0.9**steps, which floats cannot resolve after 350 steps."""
    value = 0.0
    for _ in range(steps):
        value = 1 + 0.9 * value
    return value


class Solver:
    def __init__(self, steps):
        self.steps, self.value = steps, iterate_values(steps)

    def solve(self):
        return iterate_values(self.steps)

    def __call__(self):
        return self.solve()

    def __add__(self, offset):
        return self.solve() + offset

    @property
    def solution(self):
        return self.solve()

    @classmethod
    def solve_new(cls, steps):
        return cls(steps).solve()


class DerivedSolver(Solver):
    def solve(self):
        self.__private = super().solve()
        self.__private += 0.0
        return self.__private


def add_logging(function):
    @functools.wraps(function)
    def call_function(*args):
        return function(*args)

    return call_function


@claim("callee", steps=integers(1, 500))
def state_callee(steps):
    return always(iterate_values(steps)) <= 10


cached, decorated, vectorized = (
    functools.cache(iterate_values),
    add_logging(iterate_values),
    np.vectorize(iterate_values),
)
first_lambda, second_lambda = (lambda steps: 0.5 * iterate_values(steps)), (lambda steps: iterate_values(steps))


@numba.njit
def iterate_compiled(steps):
    value = 0.0
    for _ in range(steps):
        value = 1 + 0.9 * value
    return value


HELPERS = {
    "function": iterate_values,
    "method": lambda steps: Solver(steps).solve(),
    "initializer": lambda steps: Solver(steps).value,
    "property": lambda steps: Solver(steps).solution,
    "class method": lambda steps: Solver.solve_new(steps),
    "callable object": lambda steps: Solver(steps)(),
    "operator": lambda steps: Solver(steps) + 0,
    "super": lambda steps: DerivedSolver(steps).solve(),
    "second lambda on a line": second_lambda,
    "cache": cached,
    "decorator": decorated,
    "partial": functools.partial(iterate_values),
    "vectorize": lambda steps: vectorized([steps])[0],
    "map": lambda steps: next(map(iterate_values, [steps])),
    "callback": lambda steps: functools.reduce(lambda a, b: a + b, [iterate_values(steps), 0.0]),
    "claim": lambda steps: state_callee(steps=steps).left.value,
    "numba": iterate_compiled,
}


def check_error_bound(helper, factor):
    @claim("error", steps=400)
    def state_error_bound(steps):
        return always(10 - helper(steps)) <= factor * 0.9**steps

    return check(state_error_bound, effort="quick")


def assert_is_followed(helper):
    assert check_error_bound(helper, 10).verdict == "pass"
    result = check_error_bound(helper, 9)
    assert (result.verdict, result.guarantee) == ("fail", "certified")
    assert result.ratio.estimate == pytest.approx(10 / 9)


@pytest.mark.parametrize("name", HELPERS)
def test_a_helper_is_followed(name):
    assert_is_followed(HELPERS[name])


SOURCE = """\
import numpy as np

def iterate_values(steps):
    value = np.float64(0.0)
    for _ in range(steps):
        value = 1 + 0.9 * value
    return value
"""


@pytest.fixture
def helper_module(write_file, tmp_path, monkeypatch):
    write_file("rewriting_helpers.py", SOURCE, imports=False)
    monkeypatch.syspath_prepend(tmp_path)
    yield importlib.import_module("rewriting_helpers")
    del sys.modules["rewriting_helpers"]


def test_another_module_is_followed(helper_module):
    assert_is_followed(lambda steps: helper_module.iterate_values(steps))


def test_a_notebook_cell_is_followed(monkeypatch):
    name, namespace = "<ipython-input-1-0123456789ab>", {}
    monkeypatch.setitem(linecache.cache, name, (len(SOURCE), None, SOURCE.splitlines(keepends=True), name))
    for statement in ast.parse(SOURCE).body:  # as IPython does
        exec(compile(ast.Module([statement]), name, "exec"), namespace)
    assert_is_followed(namespace["iterate_values"])


def test_an_edited_source_is_not_used(helper_module, write_file):
    write_file("rewriting_helpers.py", SOURCE.replace("0.9", "0.99"), imports=False)
    result = check(
        claim("edited", steps=5)(lambda steps: always(helper_module.iterate_values(steps)) <= 4), effort="quick"
    )
    assert (result.verdict, result.guarantee) == ("fail", "numeric")
    assert result.worst.left.estimate == pytest.approx(4.0951)
    assert "iterate_values" in result.worst.note


@dataclass
class Solution:
    steps: int

    def __post_init__(self):
        self.value = iterate_values(self.steps)


def test_a_float_from_code_that_was_not_followed_certifies_nothing():
    assert check_error_bound(lambda steps: Solution(steps).value, 10).verdict != "fail"


def test_a_memo_table_receives_floats_only():
    table = {}

    def look_up_square(x):
        if x not in table:
            table[x] = (x / 3) ** 2
        return table[x]

    result = check(claim("memo", n=integers(1, 5))(lambda n: always(look_up_square(n)) <= 2), effort="quick")
    assert result.verdict == "fail"
    assert table == {n: (n / 3) ** 2 for n in range(1, 6)}


def use_many_constructs(x, *rest, scale=2.0):
    def count_down(n):
        nonlocal x
        x += 1
        yield from range(n, 0, -1)

    calls, grid = [], np.zeros((2, 3))
    view = grid[0]
    grid[calls.append("index") or 0, 1:] += 1.5
    view *= scale
    match x:
        case 1.5 | -2.0:
            label = "literal"
        case float(value) if 0 < value < 1 < value + 1:
            label = "chain"
        case _:
            label = "other"
    try:
        1 / len(rest)
    except ZeroDivisionError:
        label += "!"
    pairs = [(i, y) for i in count_down(3) if 0 <= (y := i - 2) <= calls.count("index") < 2]
    return f"{x + 1:.2f}", label, calls, grid.tolist(), pairs, ~3, 2 not in [*rest]


@pytest.mark.parametrize("arguments", [(1.5,), (0.5, 2), (7, 1, 2)])
def test_rewritten_code_computes_what_the_original_does(arguments):
    rewritten = Runtime(state_callee).resolve_callable(use_many_constructs)
    assert rewritten.__code__ is not use_many_constructs.__code__
    assert rewritten(*arguments) == use_many_constructs(*arguments)
