import json
import os
import pty
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from xml.etree import ElementTree

import jsonschema
import pytest

from lemmacheck.report import load
from lemmacheck.workers import cluster

QUICK_OPTIONS = ["--effort", "quick", "--workers", 1]


@pytest.fixture
def example_claims(write_file):
    write_file("checks/__init__.py", '"""My paper.\n\nFrom the\nsecond draft."""', imports=False)
    write_file(
        "checks/a.py",
        """
        print("loading")
        claim("true", T=integers(1, 10**6), rho=reals(0, 1))(lambda T, rho: always(rho) <= T)
        claim("false", n=integers(0, 1000))(lambda n: always(n * n) <= 20 * n)
        claim("erratum", erratum="Known.")(lambda: always(2) <= 1)
        claim("fixed", erratum="No longer.")(lambda: always(1) <= 2)
        claim("empty")(lambda: assume(False))
        claim("expensive", min_effort="thorough")(lambda: always(1) <= 2)
        claim("coin", p=reals(0, 1))(lambda rng, size, p: P(rng.random(size) < p) <= 0.5)
        """,
    )


@pytest.mark.parametrize(("expression", "status"), [("true or erratum", 0), ("false", 1), ("fixed", 1), ("empty", 3)])
def test_exit_status(example_claims, run_cli, expression, status):
    assert run_cli("run", "-k", expression, *QUICK_OPTIONS).status == status


def test_the_report_records_the_run_and_a_pipe_gets_results_alone(example_claims, run_cli, tmp_path):
    pins = ["--set", "T=1e5", "--set", "rho=.5"]
    completed = run_cli(
        "run", tmp_path / "checks", "-k", "true or erratum or expensive", *QUICK_OPTIONS, *pins, "--alpha", "1e-4"
    )
    report = load("reports/latest")
    assert (report.title, report.targets, report.pinned) == ("My paper", ("checks",), {"T": 100000, "rho": 0.5})
    assert report.about == "From the second draft."
    assert all(report.about in Path("reports/latest", name).read_text() for name in ("report.html", "report.md"))
    assert [(claim.id, claim.alpha) for claim in report.claims] == [("true", 5e-5), ("erratum", 5e-5)]
    assert report.claims[0].witness == {"T": 100000, "rho": 0.5}
    assert report.command.startswith("lemmacheck run checks -k 'true or erratum or expensive' --effort quick --seed 0")
    assert {"lemmacheck", "python", "numpy"} <= report.versions.keys()
    assert not any(str(tmp_path).encode() in file.read_bytes() for file in Path("reports/latest").glob("*.*ml"))
    assert str(tmp_path) not in Path("reports/latest/report.json").read_text()
    assert "higher --effort: expensive" in completed.stderr
    assert completed.stdout.splitlines()[1].split()[:2] == ["true", "pass"]
    assert "\x1b" not in completed.stdout + completed.stderr
    assert "loading" not in completed.stdout


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["-k", "flase"], "Did you mean false?"),
        (["-k", "expensive"], "expensive needs --effort thorough"),
        (["--set", "Rho=1"], "Did you mean rho?"),
        (["--set", "rho=0,5"], "comma"),
        (["--set", "rho=2"], "outside its domain in true"),
        (["--alpha", "2"], "below 1"),
        (["--workers", "0"], "from 1 to 256"),
        (["--scheduler", "127.0.0.1:1"], "give one of them"),
        (["--seed", "x"], "--seed"),
    ],
)
def test_invalid_usage_names_the_cause_and_writes_nothing(example_claims, run_cli, options, cause):
    completed = run_cli("run", *QUICK_OPTIONS, *options)
    assert (completed.status, completed.stdout) == (2, "")
    assert cause in completed.stderr
    assert not Path("reports").exists()


def test_an_unresponsive_scheduler_is_a_usage_error(example_claims, run_cli, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(cluster, "CONNECT_TIMEOUT", 0.2)
    with socket.socket() as unresponsive_socket:
        unresponsive_socket.bind(("127.0.0.1", 0))
        completed = run_cli("run", "--scheduler", f"127.0.0.1:{unresponsive_socket.getsockname()[1]}")
    assert (completed.status, "no Dask scheduler responds" in completed.stderr) == (2, True)


def test_an_import_failure_is_an_error_and_other_files_are_reported(write_file, write_claims, run_cli):
    write_file("checks/a.py", "import absent")
    write_claims("checks/b.py", "b")
    completed = run_cli("run", *QUICK_OPTIONS)
    assert (completed.status, "checks/a.py:6" in completed.stdout) == (1, True)
    assert [(claim.id, claim.verdict) for claim in load("reports/latest").claims] == [
        ("checks/a.py", "error"),
        ("b", "pass"),
    ]


def test_markup_from_a_file_is_escaped_and_creates_no_file(write_file, run_cli, tmp_path):
    markup = "../../<script>x</script> | & лемма"
    lines = [
        f"@claim({markup!r}, word=choice({markup!r}))",
        "def false(word):",
        f"    {markup!r}",
        "    return always(2) <= 1",
    ]
    write_file("audit/a.py", "\n".join(lines))
    completed = run_cli("run", "audit/a.py", *QUICK_OPTIONS, "--out", "deep/er/out")
    assert (completed.status, f"{markup}: fail" in completed.stdout) == (1, True)
    created_files = [file for file in tmp_path.rglob("*") if file.is_file() and file.name != "a.py"]
    assert all(file.is_relative_to(tmp_path / "deep/er/out") for file in created_files)
    assert "<script>x" not in Path("deep/er/out/report.html").read_text(encoding="utf-8")
    assert ElementTree.parse("deep/er/out/junit.xml").find(".//testcase").get("name") == markup
    assert run_cli("replay", "deep/er/out", markup).status == 1


def test_a_real_report_validates_against_its_schema(example_claims, run_cli):
    run_cli("run", *QUICK_OPTIONS)
    data, schema = (json.loads(Path(f"reports/latest/report{kind}.json").read_bytes()) for kind in ("", ".schema"))
    assert {claim["verdict"] for claim in data["claims"]} == {"pass", "fail", "vacuous"}
    jsonschema.validate(data, schema)


def test_replay_reproduces_the_witness_and_detects_a_repair(example_claims, run_cli, tmp_path, monkeypatch):
    run_cli("run", "-k", "coin or empty", *QUICK_OPTIONS)
    monkeypatch.chdir("reports/latest")
    completed = run_cli("replay", "report.json", "coin")
    assert (completed.status, "gives the report's numbers" in completed.stdout) == (1, True)
    assert run_cli("replay", ".", "empty").status == 3
    assert "Did you mean coin?" in run_cli("replay", "report.json", "con").stderr
    file = tmp_path / "checks/a.py"
    file.write_text(file.read_text().replace("<= 0.5", "<= 0.5 + p"))
    completed = run_cli("replay", "report.json", "coin")
    assert "differ from the report's" in completed.stdout
    assert "coin: fail" not in completed.stdout


def test_a_terminal_gets_a_progress_bar(example_claims, spawn_process):
    reader, terminal = pty.openpty()
    run = spawn_process(
        "lemmacheck", "run", "-k", "true", *QUICK_OPTIONS, stderr=terminal, env=os.environ | {"TERM": "xterm"}
    )
    os.close(terminal)
    output = b""
    with suppress(OSError), open(reader, "rb", buffering=0) as stream:
        while chunk := stream.read(4096):
            output += chunk
    assert (run.wait(), b"1/1" in output) == (0, True)


def list_imported_modules(*arguments):
    command = [sys.executable, "-X", "importtime", "-m", "lemmacheck", *map(str, arguments)]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stderr.splitlines()
    return {line.rpartition("|")[2].strip() for line in lines}


def test_help_imports_no_large_library():
    modules = list_imported_modules("--help")
    assert "typer" in modules
    assert not modules & {"numpy", "rich", "pytest", "msgspec", "loky"}


def test_a_small_run_imports_only_what_it_needs(write_claims):
    write_claims("a.py", "a")
    modules = list_imported_modules("run", "a.py", *QUICK_OPTIONS)
    assert json.loads(Path("reports/latest/report.json").read_bytes())["claims"][0]["verdict"] == "pass"
    assert not modules & {"numba", "statsmodels", "pandas", "matplotlib", "distributed", "scipy.stats", "pytest"}


def test_a_report_without_a_graph_does_not_import_scipy():
    code = (
        "import sys; from lemmacheck.report import render; from lemmacheck.result import ClaimResult, Report;"
        "render(Report(seed=0, alpha=1e-6, effort='quick', claims=(ClaimResult(id='a', verdict='pass'),)));"
        "sys.exit('scipy' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_scheduler_without_dask_names_the_extra(write_claims):
    write_claims("a.py", "a")
    code = "import sys; sys.modules['distributed'] = None; import lemmacheck.cli; lemmacheck.cli.dispatch_command()"
    with socket.socket() as reserved_socket:
        reserved_socket.bind(("127.0.0.1", 0))
        arguments = ["run", "a.py", "--scheduler", f"127.0.0.1:{reserved_socket.getsockname()[1]}"]
        completed = subprocess.run([sys.executable, "-c", code, *arguments], capture_output=True, text=True)
    assert (completed.returncode, 'install the extra "cluster"' in completed.stderr) == (2, True)
