import re

from hypothesis import example, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from lemmacheck.report import axes, charts, html, overview
from lemmacheck.result import Estimate


def make_points(sample_report, rows):
    template = sample_report.claims[0].worst
    return tuple(
        replace(template, parameters=parameters, ratio=Estimate(ratio, ratio, ratio)) for parameters, ratio in rows
    )


def test_the_informative_parameter_is_the_one_that_explains_the_ratio(sample_report):
    rows = [({"unrelated": 7 * n % 12, "fixed": 1, "peak": n}, 1 / (1 + (n - 5.5) ** 2)) for n in range(12)]
    assert charts.find_informative_parameter(make_points(sample_report, rows)) == "peak"
    rows = [({"unrelated": n // 2, "noise": "ab"[n % 2]}, n % 2) for n in range(12)]
    assert charts.find_informative_parameter(make_points(sample_report, rows)) == "noise"


def test_a_marker_is_positioned_by_its_axes():
    series = charts.Series("", charts.Marker.DASH, "", [(10, Estimate(0.5, 0.0, None))])
    plot = charts.Plot("", "", "", axes.Axis(0, 2, log=True), axes.Axis(0, 1), [series])
    x, y = (charts.LEFT + charts.RIGHT) // 2, (charts.TOP + charts.BOTTOM) // 2
    assert plot.build_paths(series) == (f"M{x} {y}m-5 0h10", f"M{x} {charts.BOTTOM}V{charts.TOP}", "")


@settings(derandomize=True, deadline=None)
@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1, max_size=4), st.none() | st.booleans())
@example([1, 1.00001], None)
@example([1e6, 1e6 + 2], None)
def test_any_values_get_an_axis_with_distinct_ticks(values, log):
    axis = axes.fit_axis(values, log)
    positions = [axis.get_position(value) for value in sorted(values)]
    assert positions == sorted(positions)
    labels = [label for _, label in axis.compute_ticks()]
    assert 2 <= len(set(labels)) == len(labels) <= 8


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.lists(st.tuples(st.floats() | st.integers(0, 10**400), *[st.none() | st.floats()] * 3), max_size=4))
def test_extreme_numbers_give_finite_path_data(sample_report, rows):
    template = sample_report.claims[0].worst
    extreme_points = [
        replace(template, parameters={"n": n}, left=Estimate(*estimate), ratio=Estimate(*estimate))
        for n, *estimate in rows
    ]
    page = html.render_fragment(
        replace(sample_report.claims[0], points=(template, *extreme_points), worst=[template, *extreme_points][-1])
    )
    assert not re.search(r' d="[^"]*(nan|inf)', page)


def test_one_wide_interval_does_not_compress_a_plot(sample_report):
    narrow_points = make_points(sample_report, [({"n": n}, n / 10) for n in range(1, 6)])
    wide_point = replace(narrow_points[0], parameters={"n": 6}, ratio=Estimate(0, 0, 1e5))
    axis = charts.build_plots(replace(sample_report.claims[0], points=(*narrow_points, wide_point)))[1].y_axis
    assert axis.get_position(1) - axis.get_position(0.5) > 0.25


def test_the_overview_puts_violations_right_of_one_and_first(sample_report):
    [rows] = overview.build_panels(sample_report)
    assert [row.low > overview.get_position(1) for row in rows] == [True] * 3 + [False] * 4
    assert all(0 < row.low < row.estimate < row.high < 100 for row in rows)
