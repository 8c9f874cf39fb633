import linecache

import pytest

import lemmacheck
from lemmacheck.errors import UsageError
from lemmacheck.report import load

CELL = """
from lemmacheck import P, claim
from lemmacheck.domains import reals

@claim("coin", p=reals(0, 1))
def coin(rng, size, p):
    return P(rng.random(size) < p) <= 0.5
"""


def load_cell_claim(name="<cell 1>"):
    namespace = {"__name__": "__main__"}
    exec(compile(CELL, name, "exec"), namespace)
    return namespace["coin"]


def test_a_claim_from_a_cell_gives_an_immutable_result():
    result = lemmacheck.check(load_cell_claim(), effort="quick")
    assert (result.verdict, result.witness["p"] > 0.5) == ("fail", True)
    with pytest.raises(AttributeError):
        result.verdict = "pass"


def test_the_source_of_a_notebook_cell_is_recorded(monkeypatch):
    name = "/tmp/ipykernel_1/2.py"
    monkeypatch.setitem(linecache.cache, name, (len(CELL), None, CELL.splitlines(True), name))
    source = lemmacheck.check(load_cell_claim(name), effort="quick", p=0.1).source
    assert (source.file, source.line, "def coin" in source.code) == ("2.py", 5, True)


def test_keywords_pin_parameters():
    assert lemmacheck.check(load_cell_claim(), effort="quick", p=0.25).verdict == "pass"
    with pytest.raises(UsageError, match="no parameter q"):
        lemmacheck.check(load_cell_claim(), q=1)
    with pytest.raises(UsageError, match="@claim"):
        lemmacheck.check(lambda: True)


def test_the_numbers_are_those_of_the_command_line(write_file, run_cli):
    write_file("coin.py", CELL, imports=False)
    run_cli("run", "coin.py", "--effort", "quick", "--seed", 5, "--workers", 1)
    [recorded] = load("reports/latest").claims
    result = lemmacheck.check(load_cell_claim(), effort="quick", seed=5)
    assert (result.witness, result.ratio, result.samples) == (recorded.witness, recorded.ratio, recorded.samples)
