"""The paper's audit at quick effort, with one worker and with two."""

import tempfile
from pathlib import Path

from benchmarks.commands import print_table, run_python

COMPLETED_STATUSES = (0, 1, 3)  # the exit statuses of a run in which every claim has a verdict


def run_benchmark() -> None:
    with tempfile.TemporaryDirectory() as temporary_directory:
        # The first run may have to compile the kernels, so it is excluded from the comparison.
        configurations = [("first run", 2), ("one worker", 1), ("two workers", 2)]
        command = ["-m", "lemmacheck", "run", "--effort", "quick", "--out"]
        runs = {
            name: run_python(
                *command, Path(temporary_directory, name), "--workers", workers, expected_statuses=COMPLETED_STATUSES
            )
            for name, workers in configurations
        }
        reports = {Path(temporary_directory, name, "report.json").read_bytes() for name in runs}
    rows = [
        (name, workers, f"{runs[name].seconds:.1f}", f"{runs[name].megabytes:.0f}") for name, workers in configurations
    ]
    print_table(("the paper at quick effort", "workers", "seconds", "MB, largest process"), rows)
    print(f"Two workers give {runs['one worker'].seconds / runs['two workers'].seconds:.2f}x.")
    print("The three reports are byte-identical." if len(reports) == 1 else "THE REPORTS DIFFER.")


if __name__ == "__main__":
    run_benchmark()
