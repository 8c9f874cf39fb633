import os
import subprocess
import sys
import textwrap
import time
from contextlib import suppress
from dataclasses import dataclass
from unittest import mock

import psutil
import pytest
from hypothesis import settings
lazy import numpy as np  # NumPy must load after the thread limits are set

from lemmacheck.cli import dispatch_command
from lemmacheck.settings import Settings
from lemmacheck.workers.executor import SINGLE_THREAD_ENVIRONMENT
lazy from lemmacheck.engine.profiling import profile_claim
lazy from lemmacheck.evaluation.evaluator import ClaimEvaluator
lazy from lemmacheck.evaluation.profile import ClaimProfile

os.environ.update(SINGLE_THREAD_ENVIRONMENT)
settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")

IMPORTS = """\
import os, sys, time
from pathlib import Path
import numpy as np
from lemmacheck import E, P, always, assume, claim
from lemmacheck.domains import choice, constant, integers, reals
"""
WAIT_TIMEOUT = 120  # seconds; it only keeps a failing test from hanging
POLL_INTERVAL = 0.05  # seconds


@dataclass
class CommandResult:
    status: int
    stdout: str
    stderr: str


@pytest.fixture
def make_evaluator():
    """Returns the profiled evaluator of `claim` at quick effort. Floating-point warnings are off, as in a task."""

    def make_evaluator(claim):
        initial_profile = ClaimProfile.from_declaration(claim, Settings("quick"))
        return ClaimEvaluator(claim, profile_claim(ClaimEvaluator(claim, initial_profile)))

    with np.errstate(all="ignore"):
        yield make_evaluator


@pytest.fixture
def write_file(tmp_path, monkeypatch):
    """Writes `text` to `name` in an empty working directory. With `imports`, a Python file starts with IMPORTS."""
    monkeypatch.chdir(tmp_path)

    def write_file(name, text="", imports=True):
        file = tmp_path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text((IMPORTS if imports and file.suffix == ".py" else "") + textwrap.dedent(text), encoding="utf-8")
        return file

    return write_file


@pytest.fixture
def write_claims(write_file):
    """Writes the file `name` with a true claim for each of `claim_ids`."""

    def write_claims(name, *claim_ids):
        lines = (f"claim({claim_id!r}, n=integers(1, 3))(lambda n: always(n) <= 3)\n" for claim_id in claim_ids)
        return write_file(name, "".join(lines))

    return write_claims


@pytest.fixture
def run_cli(tmp_path, monkeypatch, capfd):
    """Runs `lemmacheck` with `arguments` in this process, in an empty working directory."""
    monkeypatch.chdir(tmp_path)

    def run_cli(*arguments):
        capfd.readouterr()
        argv = ["lemmacheck", *map(str, arguments)]
        with mock.patch.object(sys, "argv", argv), pytest.raises(SystemExit) as exit_info:
            dispatch_command()
        return CommandResult(exit_info.value.code or 0, *capfd.readouterr())

    return run_cli


@pytest.fixture
def spawn_process():
    """Starts `python -m` with `arguments` and the Popen `options`. Kills it and its children after the test."""
    processes = []

    def spawn_process(*arguments, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | options
        processes.append(psutil.Popen([sys.executable, "-m", *map(str, arguments)], **options))
        return processes[-1]

    yield spawn_process
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            for member in [*process.children(recursive=True), process]:
                member.kill()
        process.communicate()


@pytest.fixture
def wait_until():
    """Polls `condition`, and returns its first truthy value."""

    def wait_until(condition):
        for _ in range(round(WAIT_TIMEOUT / POLL_INTERVAL)):
            if value := condition():
                return value
            time.sleep(POLL_INTERVAL)
        pytest.fail(f"the condition was still false after {WAIT_TIMEOUT} s")

    return wait_until


@pytest.fixture
def has_exited():
    """Returns whether the process `pid` has exited. In a container, an orphan may remain a zombie."""

    def has_exited(pid):
        try:
            return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return has_exited
