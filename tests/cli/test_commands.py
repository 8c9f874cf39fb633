import math
from importlib.metadata import version
from pathlib import Path

import pytest


@pytest.fixture
def example_audit(write_file):
    write_file(
        "bounds/tails.py",
        '''
        def hoeffding(n, t, width=1):
            """Hoeffding's bound."""
            return np.exp(-2 * n * (t / width) ** 2)
        def rate(n): return np.sqrt(n)
        ''',
    )
    write_file("bounds/other.py", "def rate(n): return n")
    write_file(
        "checks/a.py",
        '''
        @claim("lemma-1/tail", n=integers(1, 10), erratum="Off by [red]two[/red].")
        def tail(n):
            """A statement
            on two lines."""
            raise SystemExit("never called")
        claim("theorem-2", uses=["lemma-1"], repairs="lemma-1/tail", min_effort="thorough")(lambda: None)
        ''',
    )


def test_version_is_printed(run_cli):
    assert run_cli("--version").stdout == f"lemmacheck {version('lemmacheck')}\n"


def test_list_writes_one_line_per_claim_to_a_pipe(example_audit, run_cli):
    assert (
        run_cli("list").stdout
        == "lemma-1/tail\terratum\tA statement on two lines.\ntheorem-2\trepair, thorough effort\t\n"
    )
    assert run_cli("list", "-k", "not lemma").stdout.startswith("theorem-2")
    assert run_cli("list", "-k", "absent").status == 2


def test_list_says_when_it_shows_the_bundled_audit(run_cli):
    completed = run_cli("list", "-k", "lemma-17")
    assert ("bundled audit" in completed.stderr, "lemma-17/radius\t" in completed.stdout) == (True, True)


def test_explain_shows_a_statements_parts(example_audit, run_cli):
    text = " ".join(run_cli("explain", "lemma-1").stdout.split())
    for part in ["domain n: ", "Off by [red]two[/red].", "repaired by theorem-2", "used by theorem-2", "checks/a.py:7"]:
        assert part in text
    assert 'raise SystemExit("never called")' in text
    completed = run_cli("explain", "theorem2")
    assert (completed.status, "Did you mean theorem-2?" in completed.stderr) == (2, True)


def test_bound_evaluates_and_lists(example_audit, run_cli):
    assert float(run_cli("bound", "hoeffding", "n=1e2", "t=.1").stdout) == pytest.approx(math.exp(-2))
    assert run_cli("bound", "tails.rate", "n=[4, 9]").stdout == "[2.0, 3.0]\n"
    assert "tails.hoeffding n= t= [width=1]\tHoeffding's bound.\n" in run_cli("bound").stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["hoefding"], "Did you mean hoeffding?"),
        (["rate", "n=1"], "other.rate or tails.rate"),
        (["hoeffding", "n=1"], "missing a required argument: 't'"),
        (["hoeffding", "n=1", "T=1"], "unexpected keyword argument 'T'"),
        (["hoeffding", "n=1", "t=half"], "t=half is not a number"),
        (["other.rate", "n=1", "--audit", "checks"], "checks/bounds is not a directory"),
        (["tails.rate", "n=-1"], "not defined at these values"),
    ],
)
def test_bound_rejects_invalid_input_with_the_cause(example_audit, run_cli, arguments, cause):
    completed = run_cli("bound", *arguments)
    assert (completed.status, cause in completed.stderr) == (2, True)


def test_a_new_audit_passes_until_a_false_claim_is_added(run_cli, spawn_process, write_file, monkeypatch):
    assert run_cli("init", "my paper").status == 0
    monkeypatch.chdir("my paper")
    assert run_cli("run", "--effort", "quick", "--workers", 2).status == 0
    stdout, _ = spawn_process("pytest", "--lemmacheck-effort=quick").communicate()
    assert "7 passed, 1 xfailed" in stdout
    write_file("my paper/checks/mine.py", "claim('mine', n=integers(0, 1000))(lambda n: always(n * n) <= 20 * n)")
    assert run_cli("run", "-k", "mine", "--workers", 1).status == 1
    assert spawn_process("pytest", "-q", "-k", "mine").wait() == 1


def test_init_never_overwrites(run_cli, write_file):
    user_file = write_file("pyproject.toml", "# mine")
    assert run_cli("init", ".").status == 0
    Path("checks/examples.py").write_text("# edited")
    completed = run_cli("init", ".")
    assert (completed.status, "checks/examples.py" in completed.stderr) == (2, True)
    assert (user_file.read_text(), Path("checks/examples.py").read_text()) == ("# mine", "# edited")
    assert run_cli("init", "pyproject.toml").status == 2
