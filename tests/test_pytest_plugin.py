import re
import shlex
from pathlib import Path

import pytest


@pytest.fixture
def run_pytest(spawn_process):
    def run_pytest(*arguments):
        process = spawn_process("pytest", "-p", "no:hypothesispytest", *arguments)
        return "".join(process.communicate())

    return run_pytest


@pytest.fixture
def example_project(write_file):
    write_file("pyproject.toml", '[tool.lemmacheck]\neffort = "quick"\nalpha = 0.0008')
    write_file("bounds/coins.py", "HALF = 0.5")
    write_file("shared.py", "test_imported = claim('imported')(lambda: always(2) <= 1)")
    write_file(
        "checks/coins.py",
        """
        from bounds.coins import HALF
        claim("lemma-1/false", p=reals(0, 1))(lambda rng, size, p: P(rng.random(size) < p) <= HALF)
        claim("true")(lambda: always(1) <= 2)
        claim("erratum", erratum="Known.")(lambda: always(2) <= 1)
        claim("fixed", erratum="No longer.")(lambda: always(1) <= 2)
        claim("raising-erratum", erratum="Known.")(lambda: 1 // 0)
        claim("relaxed", relaxes="x < 1")(lambda: always(2) <= 1)
        claim("empty")(lambda: assume(False))
        claim("expensive", min_effort="thorough")(lambda: always(1) <= 2)
        """,
    )
    write_file(
        "test_mine.py",
        """
        from shared import test_imported

        @claim("in-a-module")
        def test_claim():
            return always(1) <= 2

        alias = test_claim

        def test_plain():
            claim("local")(lambda: always(2) <= 1)
        """,
    )


def parse_outcomes(text):
    return {name: outcome for outcome, name in re.findall(r"^(PASSED|FAILED|XFAIL) \S+::(\S+)", text, re.MULTILINE)}


def parse_failure(text):
    return re.search(r"^lemma-1/false: fail\n(.*?)^  replay +([^\n]*)", text, re.MULTILINE | re.DOTALL).groups()


def test_verdicts_become_outcomes_and_a_failure_replays(example_project, run_pytest):
    text = run_pytest("-rA")
    assert parse_outcomes(text) == {
        **dict.fromkeys(["true", "in-a-module", "test_plain"], "PASSED"),
        **dict.fromkeys(["erratum", "relaxed"], "XFAIL"),
        **dict.fromkeys(["lemma-1/false", "fixed", "raising-erratum", "empty"], "FAILED"),
    }
    assert "needs --lemmacheck-effort=thorough" in text
    fields, command = parse_failure(text)
    assert ("p = " in fields, "0.5" in fields, "checks/coins.py:8" in fields) == (True, True, True)
    assert command.endswith("--lemmacheck-alpha=0.0001")  # one budget for the eight that ran
    assert parse_failure(run_pytest(*shlex.split(command)[1:])) == (fields, command)
    assert parse_failure(run_pytest("-n", 2)) == (fields, command)
    assert parse_outcomes(run_pytest("-rA", "--lf", "-k", "true or fixed or empty", "-x")) == {"fixed": "FAILED"}


def test_duplicate_ids_import_failures_and_invalid_settings_stop_collection(write_file, write_claims, run_pytest):
    write_claims("checks/a.py", "same")
    write_claims("checks/b.py", "same")
    write_file("checks/c.py", "import absent")
    write_claims("other/checks/d.py", "d")
    write_file("other/pyproject.toml", "[tool.lemmacheck]\nefort = 1")
    text = run_pytest()
    for cause in ["checks/a.py:6 and checks/b.py:6", "checks/c.py:6: ", "Did you mean effort?", "3 errors"]:
        assert cause in text


def test_a_project_without_claims_is_unaffected(write_file, run_pytest):
    write_file("checks/health.py", "open('ran', 'w')", imports=False)
    write_file(
        "test_light.py",
        """
        import sys
        def test_light():
            assert "lemmacheck.pytest_plugin" in sys.modules
            assert not {"numpy", "scipy", "numba", "rich", "msgspec", "lemmacheck.claims"} & sys.modules.keys()
        """,
        imports=False,
    )
    assert "1 passed" in run_pytest()
    assert not Path("ran").exists()
