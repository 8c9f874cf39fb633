"""Timing of subprocesses. No large library is imported here, since a child's peak memory starts at its parent's."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[1]


class Measurement(NamedTuple):
    seconds: float
    megabytes: float  # the peak of the largest process
    output: str


def run_python(*arguments: object, directory: Path = ROOT, expected_statuses: Sequence[int] = (0,)) -> Measurement:
    """Run Python with `arguments` in `directory`. Exit with its output unless its status is in `expected_statuses`."""
    command = [sys.executable, *map(str, arguments)]
    with tempfile.TemporaryFile("w+") as output:
        start_time = time.perf_counter()
        process = subprocess.Popen(command, cwd=directory, stdout=output, stderr=output)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start_time
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        text = output.read()
    if process.returncode not in expected_statuses:
        sys.exit(f"{' '.join(command)} exited with status {process.returncode}:\n{text}")
    return Measurement(seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10), text)


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"| {' | '.join(headings)} |\n|---|{'--:|' * (len(headings) - 1)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
    print()
