"""The verdicts on textbook statements that the engine was not tuned to, and on a false version of each."""

import argparse
import tempfile
from collections import Counter

from benchmarks.commands import print_table, run_python
from benchmarks.paper import COMPLETED_STATUSES
from lemmacheck.report import load
from lemmacheck.result import Verdict

EXPECTED_VERDICTS = {"true": Verdict.PASS, "false": Verdict.FAIL}  # by the prefix of a claim's id


def run_benchmark() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options are passed to `lemmacheck run`.")
    _, run_options = parser.parse_known_args()
    with tempfile.TemporaryDirectory() as output_directory:
        command = ["-m", "lemmacheck", "run", "benchmarks/textbook", *run_options, "--out", output_directory]
        run_python(*command, expected_statuses=COMPLETED_STATUSES)
        results = [(result.id.partition("/")[0], result) for result in load(output_directory).claims]
    counts = Counter((label, result.verdict) for label, result in results)
    rows = [(label, *(counts[label, verdict] for verdict in Verdict)) for label in EXPECTED_VERDICTS]
    print_table(("statement", *Verdict), rows)
    for label, result in results:
        if result.verdict != EXPECTED_VERDICTS.get(label):
            print(f"- `{result.id}`: {result.verdict}. {result.reason}")


if __name__ == "__main__":
    run_benchmark()
