"""A run gives the same report on any executor, and after any interruption."""

import json
import os
import signal
import subprocess
from pathlib import Path

import psutil
import pytest

_cached_report = {}


@pytest.fixture
def reference_report(gated_audit, run_cli, read_report):
    """The report of a run with one worker. It has no absolute path, so all tests can use the same one."""
    if not _cached_report:
        assert run_cli("run", "--workers", 1, "--out", "reference").status == 1
        _cached_report.update(read_report("reference"))
        assert [claim["verdict"] for claim in _cached_report["claims"]] == ["pass", "fail", "error", "pass"]
    return _cached_report


@pytest.fixture
def blocked_run(reference_report, spawn_process, wait_until, list_blocked_pids):
    """A run that has cached every result but one, and its worker processes."""
    Path("gate").touch()
    run = spawn_process("lemmacheck", "run", "--workers", 1)
    wait_until(lambda: list_blocked_pids() and count_cached_results())
    return run, [child.pid for child in run.children(recursive=True)]


def count_cached_results():
    return sum(len(file.read_bytes().splitlines()) - 1 for file in Path("reports/latest").glob(".*/*.jsonl"))


@pytest.mark.parametrize("workers", [2, 4])
def test_the_worker_count_changes_no_number(reference_report, run_cli, read_report, workers):
    run_cli("run", "--workers", workers)
    assert read_report() == reference_report


def test_the_working_directory_and_hash_seed_change_no_number(reference_report, spawn_process, read_report, tmp_path):
    environment = os.environ | {"PYTHONHASHSEED": "123"}
    spawn_process("lemmacheck", "run", "..", "--workers", 1, cwd=tmp_path / "bounds", env=environment).communicate()
    assert read_report("bounds/reports/latest")["claims"] == reference_report["claims"]


def test_a_domain_built_from_a_set_has_one_order_in_all_processes(write_file, spawn_process, read_report):
    write_file("a.py", "claim('a', word=choice(*set('abcdefgh')))(lambda word: always(ord(word)) <= ord('g'))")
    spawn_process("lemmacheck", "run", "a.py", "--workers", 1, env=os.environ | {"PYTHONHASHSEED": "123"}).communicate()
    assert read_report()["claims"][0]["witness"]["word"].strip("'") == "h"


def test_another_seed_gives_other_numbers(reference_report, run_cli, read_report):
    run_cli("run", "--workers", 1, "--seed", 4)
    assert read_report()["claims"][0]["points"] != reference_report["claims"][0]["points"]


def test_a_killed_run_resumes(reference_report, blocked_run, run_cli, read_report, wait_until, has_exited):
    run, workers = blocked_run
    run.kill()
    wait_until(lambda: all(map(has_exited, workers)))
    Path("gate").unlink()
    finished_count = count_cached_results()
    with next(Path("reports/latest").glob(".*/*.jsonl")).open("ab") as cache_file:
        cache_file.write(b'{"id":"gated","verdict":"pa')
    assert f"Resuming with {finished_count} finished" in run_cli("run", "--resume", "--workers", 2).stderr
    assert read_report() == reference_report


@pytest.mark.parametrize("signal_number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_writes_a_partial_report_and_resumes(
    reference_report, blocked_run, run_cli, read_report, has_exited, signal_number
):
    run, workers = blocked_run
    run.send_signal(signal_number)
    _, stderr = run.communicate()
    assert (run.returncode, "--resume" in stderr, "Traceback" in stderr) == (130, True, False)
    assert all(map(has_exited, workers))
    partial = read_report()
    assert partial["partial"]
    assert "gated" in partial["pending"]
    assert partial["claims"]
    assert all(claim in reference_report["claims"] for claim in partial["claims"])
    Path("gate").unlink()
    run_cli("run", "--resume", "--workers", 1)
    assert read_report() == reference_report


def test_a_cluster_gives_the_same_report_even_after_losing_a_worker(
    reference_report, run_cli, spawn_process, read_report, wait_until, list_blocked_pids, write_file, has_exited
):
    pytest.importorskip("distributed")
    file = Path("cluster/scheduler.json").resolve()
    file.parent.mkdir()
    local_options = [
        "--host",
        "127.0.0.1",
        "--no-dashboard",
        "--dashboard-address",
        "127.0.0.1:0",
        "--scheduler-file",
        file,
    ]
    options = {"cwd": file.parent, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    spawn_process("distributed.cli.dask_scheduler", *local_options, "--port", 0, **options)
    wait_until(lambda: file.exists() and file.read_text().endswith("}"))
    address = json.loads(file.read_text())["address"]
    workers = [
        spawn_process("distributed.cli.dask_worker", *local_options, "--nthreads", 1, "--no-nanny", **options)
        for _ in "ab"
    ]

    run_cli("run", "--scheduler", address)
    assert read_report() == reference_report
    assert not any(worker.children() for worker in workers)

    Path("gate").touch()
    run = spawn_process("lemmacheck", "run", "--scheduler", address, "--out", "after-loss")
    wait_until(lambda: len(list_blocked_pids()) == 2)  # one claim is running on both workers
    worker_pid = list_blocked_pids()[0]
    # The workers run their own copies, as they must on another machine.
    Path("bounds/tails.py").unlink()
    psutil.Process(worker_pid).parent().kill()
    wait_until(lambda: has_exited(worker_pid))
    Path("gate").unlink()
    run.communicate()
    assert read_report("after-loss") == reference_report

    write_file("exits.py", "claim('exits')(lambda: os._exit(7))\nclaim('fine')(lambda: always(1) <= 2)")
    run_cli("run", "exits.py", "--scheduler", address)
    assert [claim["verdict"] for claim in read_report()["claims"]] == ["error", "pass"]
