"""Claims that crash or hang, full disks, and stale result caches."""

import errno
import os
from pathlib import Path

import pytest

from lemmacheck.loading.fingerprints import fingerprint_installation
from lemmacheck.result import ClaimResult
from lemmacheck.runs.paths import relativize_paths
from lemmacheck.runs.result_cache import CACHE_FORMAT, CacheKey, ResultCache

QUICK_OPTIONS = ["--effort", "quick", "--workers", 1]


def test_claims_that_exit_or_crash_are_errors_and_affect_no_other(write_file, run_cli, read_report):
    write_file(
        "checks/a.py",
        """
        import ctypes, faulthandler, resource
        claim("before", x=reals(0, 1))(lambda x: always(x) <= 1)
        claim("sys-exit")(lambda: sys.exit(0))
        claim("os-exit")(lambda: os._exit(0))
        claim("segfault")(lambda: (resource.setrlimit(resource.RLIMIT_CORE, (0, 0)), ctypes.string_at(0)))
        claim("after", x=reals(0, 1))(lambda x: always(x) <= 1)
        """,
    )
    assert run_cli("run", "--effort", "quick", "--workers", 2).status == 1
    claims = read_report()["claims"]
    assert [claim["verdict"] for claim in claims] == ["pass", "error", "error", "error", "pass"]
    assert [(claim["error"]["file"], claim["error"]["line"]) for claim in claims[1:4]] == [
        ("checks/a.py", line) for line in (9, 10, 11)
    ]
    assert "exit status 0" in claims[2]["error"]["message"]
    assert "Segmentation fault" in claims[3]["error"]["message"]


def test_a_timeout_is_an_error_that_resume_retries(gated_audit, run_cli, read_report, list_blocked_pids, has_exited):
    Path("gate").touch()
    assert run_cli("run", "-k", "gated", "--workers", 1, "--timeout", 2).status == 1
    assert "more than 2 s" in read_report()["claims"][0]["error"]["message"]
    assert all(map(has_exited, list_blocked_pids()))
    Path("gate").unlink()
    assert run_cli("run", "-k", "gated", "--workers", 1, "--resume").status == 0


def test_a_slow_first_call_is_no_error(write_file, run_cli):
    write_file(
        "a.py",
        """
        import functools
        compile_once = functools.cache(lambda: time.sleep(2))
        claim("slow", x=reals(0, 1))(lambda x: compile_once() or always(x) <= 1)
        """,
    )
    assert run_cli("run", "a.py", *QUICK_OPTIONS).status == 0


def test_resume_reruns_nothing_and_rejects_changes(write_file, write_claims, run_cli, monkeypatch):
    write_file("checks/a.py", "claim('a', n=integers(1, 3))(lambda n: (Path('called').touch(), always(n) <= 3)[1])")
    write_claims("checks/b.py", "b")
    bounds = write_file("bounds/b.py")
    assert "Nothing was saved" in run_cli("run", *QUICK_OPTIONS, "--resume").stderr
    Path("called").unlink()
    assert run_cli("run", *QUICK_OPTIONS, "--resume").status == 0
    assert not Path("called").exists()

    def get_resume_error(*options):
        completed = run_cli("run", *QUICK_OPTIONS, "--resume", *options)
        assert completed.status == 2
        return completed.stderr

    assert "--seed was 0 and is now 1" in get_resume_error("--seed", 1)
    assert "--set was not given and is now n=2" in get_resume_error("--set", "n=2")
    assert "the selection changed" in get_resume_error("-k", "a")
    with monkeypatch.context() as patch:
        edited = fingerprint_installation() | {"the code of nlds": "edited"}
        patch.setattr("lemmacheck.runs.run.fingerprint_installation", lambda: edited)
        assert "the code of nlds was" in get_resume_error()
    bounds.write_text("# edited")
    assert "bounds/b.py changed" in get_resume_error()


def test_other_runs_preserve_an_unfinished_cache(tmp_path):
    unfinished_key, finished_key = CacheKey(CACHE_FORMAT, claims=("a", "b")), CacheKey(CACHE_FORMAT, claims=("c",))
    result = ClaimResult(id="a", verdict="pass")
    ResultCache(tmp_path, unfinished_key, resume=False).add_result(result)
    ResultCache(tmp_path, finished_key, resume=False).mark_finished()
    assert ResultCache(tmp_path, unfinished_key, resume=False).resumed_results == {}
    assert ResultCache(tmp_path, unfinished_key, resume=True).resumed_results == {"a": result}


def test_a_cache_of_another_format_is_not_read(tmp_path):
    ResultCache(tmp_path, CacheKey(CACHE_FORMAT + 1), resume=False).add_result(ClaimResult(id="a", verdict="pass"))
    assert ResultCache(tmp_path, CacheKey(CACHE_FORMAT), resume=True).resumed_results == {}


@pytest.mark.parametrize("name", ["lemmacheck", "the code of lemmacheck"])
def test_another_version_recomputes_the_results(name, run_cli, write_file, monkeypatch):
    write_file("checks/a.py", "claim('a', n=integers(1, 3))(lambda n: (Path('called').touch(), always(n) <= 3)[1])")
    installation = fingerprint_installation()
    assert name in installation
    with monkeypatch.context() as patch:
        patch.setattr("lemmacheck.runs.run.fingerprint_installation", lambda: installation | {name: "earlier"})
        assert run_cli("run", *QUICK_OPTIONS).status == 0
    Path("called").unlink()
    assert run_cli("run", *QUICK_OPTIONS, "--resume").status == 0
    assert Path("called").exists()


def test_a_full_disk_preserves_user_files_and_the_previous_report(
    write_file, write_claims, run_cli, monkeypatch, read_report
):
    write_claims("a.py", "a")
    write_file("out/notes.txt", "mine")
    command = ["run", "a.py", *QUICK_OPTIONS, "--out", "out"]
    run_cli(*command)

    def read_output_files():
        return {file.name: file.read_bytes() for file in Path("out").iterdir() if file.is_file()}

    def fill_at_third_file(_):
        if len(list(Path("out").glob("*.tmp"))) == 3:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    previous_contents = read_output_files()
    assert previous_contents["notes.txt"] == b"mine"
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fill_at_third_file)
        completed = run_cli(*command, "--seed", 1)
    assert (completed.status, "No space left" in completed.stderr, "pass" in completed.stdout) == (2, True, True)
    assert read_output_files() == previous_contents
    assert "Resuming with 1 finished" in run_cli(*command, "--seed", 1, "--resume").stderr
    assert read_report("out")["seed"] == 1


def test_a_users_own_report_is_not_overwritten(write_file, write_claims, run_cli):
    write_claims("a.py", "a")
    paper = write_file("report.tex", "my paper")
    completed = run_cli("run", "a.py", *QUICK_OPTIONS, "--out", ".")
    assert (completed.status, "report.tex" in completed.stderr, paper.read_text()) == (2, True, "my paper")
    assert "cannot write to report.tex" in run_cli("run", "a.py", *QUICK_OPTIONS, "--out", "report.tex").stderr


def test_a_thousand_claims_are_reported_in_order(write_file, run_cli, read_report):
    write_file("many.py", "for k in range(1000):\n    claim(f'claim-{k}', k=k)(lambda k: always(k) <= 1000)")
    assert run_cli("run", "many.py", "--effort", "quick", "--workers", 2).status == 0
    assert [claim["id"] for claim in read_report()["claims"]] == [f"claim-{k}" for k in range(1000)]


@pytest.mark.parametrize(
    "directory",
    ["/home/me/my paper", "/tmp/lemmacheck-copy-a_1/0", "/home/me/my paper/.venv/lib/site-packages/nlds_audit"],
)
def test_no_machine_path_is_left_in_a_result(directory):
    result = ClaimResult(id="a", verdict="error", reason=f"No file '{directory}/checks/data.csv', for x/y.")
    assert relativize_paths(result, [Path("/home/me/my paper")]).reason == "No file 'checks/data.csv', for x/y."
