import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from rich.console import Console

from lemmacheck.report import number_format, terminal
from lemmacheck.report.text import describe_result
from lemmacheck.result import Estimate


def make_exact(value):
    return Estimate(value, value, value)


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (Estimate(8.861, 8.759, 8.961), "8.86 [8.75, 8.97]"),
        (Estimate(0.0, 0.0, 1.234e-7), "0 [0, 1.24e-7]"),
        (Estimate(None, 12345.0, None), "n/a [12300, inf]"),
        (make_exact(0.5), "0.5"),
        (make_exact(1.00000031), "1.0000003"),
    ],
)
def test_a_ratio_is_short_but_never_hides_a_violation(value, expected):
    assert number_format.format_ratio(value) == expected


@settings(derandomize=True, deadline=None)
@given(st.floats(-1e300, 1e300), st.floats(1e-6, 1e3))
def test_a_printed_interval_contains_the_exact_one(low, width):
    high = low + width * max(abs(low), 1e-300)
    printed_low, printed_high = (
        number_format.format_interval(Estimate(low, low, high)).partition("[")[2][:-1].split(",")
    )
    assert float(printed_low) <= low
    assert high <= float(printed_high)


def test_a_failure_states_its_sides_witness_and_source(sample_report):
    description = describe_result(sample_report.claims[0], "out/report.json")
    for part in ("lemma-1/tail: fail", "0.5 [0.475, 0.525] <= 0.2", "n = 100, t = 0.25", "n = 12", "checks/coins.py:7"):
        assert part in description
    assert description.endswith("lemmacheck replay out/report.json lemma-1/tail")


def test_a_deterministic_counterexample_has_all_its_digits(sample_report):
    sides = {"left": make_exact(1.0000002), "right": make_exact(1.0)}
    point = replace(sample_report.claims[0].worst, guarantee="certified", parameters={"x": [1 / 3, 2.0]}, **sides)
    description = describe_result(replace(sample_report.claims[0], worst=point))
    assert "x = [0.3333333333333333, 2]" in description
    assert "1.0000002 <= 1 " in description


def test_a_violation_near_one_shows_its_gap(sample_report):
    sides = {"left": Estimate(0.99989, 0.99952, 0.999993), "operator": ">=", "right": make_exact(0.99999975)}
    description = describe_result(
        replace(sample_report.claims[0], worst=replace(sample_report.claims[0].worst, **sides))
    )
    assert "0.99989 [0.99952, 0.999993] >= 1 " in description


def test_a_large_array_is_printed_as_its_shape():
    assert number_format.format_parameters({"A": [[0.0] * 40] * 30}) == "A = (30 x 40 entries, in report.json)"


def test_an_error_names_its_own_line(sample_report):
    assert "checks/coins.py:31" in describe_result(sample_report.claims[-1])


@pytest.mark.parametrize("width", [80, 200])
def test_the_table_loses_nothing_at_any_width(sample_report, width):
    console = Console(file=io.StringIO(), width=width)
    console.print(terminal.render_table(sample_report))
    output = console.file.getvalue()
    for part in (
        *(result.id for result in sample_report.claims),
        "2.5 [2.37, 2.63]",
        "C = 1.5 [1.42, 1.58]",
        "2/3",
        "1e-5",
    ):
        assert part in output
    assert output.isascii()


@pytest.mark.parametrize("width", [80, 120])
def test_one_long_id_or_constant_does_not_widen_the_other_rows(sample_report, width):
    short_results = [replace(sample_report.claims[3], id=f"lemma-{n}", constants={}) for n in range(30)]
    long_result = replace(short_results[0], id="x" * 60, constants={name: Estimate(1.5, 1.25, 1.75) for name in "ABC"})
    console = Console(file=io.StringIO(), width=width)
    console.print(terminal.render_table(replace(sample_report, claims=(*short_results, long_result))))
    lines = console.file.getvalue().splitlines()
    assert [line.split()[:2] for line in lines[1:31]] == [[result.id, "pass"] for result in short_results]
    assert lines[1].index("pass") < 12
    assert "x" * 60 in lines[31]


def test_the_table_ends_with_what_failed_and_what_follows(sample_report):
    console = Console(file=io.StringIO(), width=200)
    console.print(terminal.render_table(sample_report))
    failed, follows, unexpected, _ = console.file.getvalue().splitlines()[-4:]
    assert failed == "What failed: lemma-1/tail, lemma-2."
    assert follows.endswith("Left in doubt: theorem-1.")
    assert unexpected == "Not as declared: lemma-2, claim-1, claim-2, claim-3."
