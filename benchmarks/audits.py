"""Complete audits: start-up time, the three entry points, the engine's overhead, and scaling with size."""

import json
import tempfile
from collections.abc import Iterator
from enum import StrEnum, auto
from pathlib import Path
from typing import Any

from benchmarks.commands import Measurement, print_table, run_python

SMALL_CLAIM = """
import numpy as np
from lemmacheck import P, claim
from lemmacheck.domains import integers, reals

@claim("hoeffding", n=integers(1, 1000), t=reals(0, 0.5))
def check_hoeffding(rng, size, n, t):
    return P(rng.binomial(n, 0.5, size) / n - 0.5 >= t) <= np.exp(-2 * n * t**2)
"""
MANY_CLAIMS = """
from lemmacheck import always, claim
from lemmacheck.domains import integers

for k in range({count}):
    claim(f"claim-{{k}}", n=integers(0, 10), k=k)(lambda n, k: always(2 * n * k) <= n**2 + k**2)
"""
LIBRARY_SCRIPT = """
import runpy, sys
from lemmacheck import check
from lemmacheck.claims import Claim

claims = [value for value in runpy.run_path("checks/examples.py").values() if isinstance(value, Claim)]
for claim in claims:
    assert check(claim, effort=sys.argv[1], alpha=1e-6 / len(claims)).verdict == ("fail" if claim.erratum else "pass")
"""


class ScalingAxis(StrEnum):
    """What a scaling measurement increases. `benchmarks.workloads` has a command for the first two."""

    SAMPLES = auto()
    HORIZON = auto()
    CLAIMS = auto()


def time_command(*arguments: object, directory: Path, repeat_count: int) -> str:
    """Return the minimum seconds of `repeat_count` runs of Python with `arguments` in `directory`, formatted."""
    return f"{min(run_python(*arguments, directory=directory).seconds for _ in range(repeat_count)):.2f}"


def write_audit(directory: Path, code: str) -> Path:
    (directory / "checks").mkdir(parents=True)
    (directory / "checks" / "examples.py").write_text(code, encoding="utf-8")
    return directory


def time_entry_points(directory: Path, effort: str, repeat_count: int) -> list[str]:
    """Time the audit in `directory` through the library, the command with 1 and 2 workers, and pytest."""
    commands = [
        ("-c", LIBRARY_SCRIPT, effort),
        *(("-m", "lemmacheck", "run", "--effort", effort, "--workers", workers) for workers in (1, 2)),
        ("-m", "pytest", f"--lemmacheck-effort={effort}"),
    ]
    return [time_command(*command, directory=directory, repeat_count=repeat_count) for command in commands]


def print_latency(root: Path) -> None:
    help_seconds = time_command("-m", "lemmacheck", "--help", directory=root, repeat_count=5)
    print(f"`lemmacheck --help` takes {help_seconds} s.\n")
    run_python("-m", "lemmacheck", "init", "template", directory=root)
    small_audit = write_audit(root / "small", SMALL_CLAIM)
    rows = [
        ("one small claim, standard effort", *time_entry_points(small_audit, "standard", 2)),
        ("the audit that `init` makes, quick effort", *time_entry_points(root / "template", "quick", 1)),
    ]
    print_table(("seconds, from command to verdict", "library", "command, 1 worker", "2 workers", "pytest"), rows)


def run_workload(*arguments: object) -> tuple[Any, Measurement]:
    """Run `benchmarks.workloads` with `arguments`, and return its JSON result and its measurement."""
    measurement = run_python("-m", "benchmarks.workloads", *arguments)
    return json.loads(measurement.output.splitlines()[-1]), measurement


def print_overhead() -> None:
    rows = [
        (
            name,
            f"{call_count:,}",
            f"{total:.2f}",
            f"{1 - claim_seconds / total:.0%}",
            f"{1e6 * (total - claim_seconds) / call_count:.1f}",
        )
        for name, call_count, claim_seconds, total in run_workload("overhead")[0]
    ]
    print_table(("claim, standard effort", "calls", "seconds", "engine fraction", "engine µs per call"), rows)


def measure_scaling(root: Path) -> Iterator[tuple[str, ...]]:
    """Yield a table row for each `ScalingAxis`, comparing a base size with ten times that size."""

    def measure_size(axis: ScalingAxis, size: int) -> tuple[float, float, float]:
        """Return the actual size, the seconds and the megabytes of a run with `axis` set to `size`."""
        if axis is ScalingAxis.CLAIMS:
            directory = write_audit(root / f"many-{size}", MANY_CLAIMS.format(count=size))
            measurement = run_python(
                "-m", "lemmacheck", "run", "--effort", "quick", "--workers", 2, directory=directory
            )
            return size, measurement.seconds, measurement.megabytes
        (actual_size, seconds), measurement = run_workload(axis, size)
        return actual_size, seconds, measurement.megabytes

    for axis, size in ((ScalingAxis.SAMPLES, 10**8), (ScalingAxis.HORIZON, 10**6), (ScalingAxis.CLAIMS, 100)):
        pairs = zip(measure_size(axis, size), measure_size(axis, 10 * size), (",.0f", ".2f", ".0f"), strict=True)
        yield axis, *(f"{small:{spec}} to {large:{spec}} ({large / small:.2f}x)" for small, large, spec in pairs)


def run_benchmark() -> None:
    with tempfile.TemporaryDirectory() as root:
        print_latency(Path(root))
        print_overhead()
        print_table(("scaled 10x", "size", "seconds", "MB, largest process"), measure_scaling(Path(root)))


if __name__ == "__main__":
    run_benchmark()
