"""The benchmark command: `python -m benchmarks [PART ...]`. Each part prints Markdown tables."""

import argparse
import subprocess
import sys

PARTS = ("kernels", "intervals", "search", "calibration", "growth", "audits", "paper", "textbook_verdicts")


def run_benchmarks() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description="Measure speed, memory and error rates.")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}. Default: all")
    parts = parser.parse_args().parts or PARTS
    if unknown := [part for part in parts if part not in PARTS]:
        parser.error(f"unknown part {', '.join(unknown)}; choose from {', '.join(PARTS)}")
    failed = False
    for part in parts:
        print(f"\n## {part}\n", flush=True)
        # In a separate process, so that no part inherits the threads, caches or memory of another.
        failed |= subprocess.run([sys.executable, "-m", f"benchmarks.{part}"]).returncode != 0
    return int(failed)


if __name__ == "__main__":
    sys.exit(run_benchmarks())
