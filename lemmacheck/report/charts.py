"""The plots of one claim, as coordinates for an SVG template."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from statistics import fmean, pvariance
from typing import Any

from lemmacheck.report.axes import Axis, fit_axis, make_category_axis
from lemmacheck.report.number_format import is_finite
from lemmacheck.report.wording import describe_growth, truncate_text
from lemmacheck.result import ClaimResult, Estimate, Figure, Growth, PointResult, Status

LEFT, RIGHT, TOP, BOTTOM = 58, 408, 8, 188  # the plot area, in the SVG units of claim.html
_COLOR_COUNT = 6  # the classes color-0 to color-5 in claim.css

# The choice of the parameter on the x axis. A score is the fraction of variance that the parameter explains.
_BIN_COUNT = 3  # three bins detect a peak in the middle, which a correlation would miss
_MANY_VALUES_BONUS = 0.1  # for a parameter with more values than bins
_CATEGORY_PENALTY = 0.3  # a numeric axis is preferred
_MAX_CATEGORIES = 6
_CATEGORY_AXIS_CHARACTERS = 56  # for all labels together

_MAX_LINEAR_RATIO = 10  # a larger ratio makes the ratio plot logarithmic
# How far an interval may extend the y axis: in multiples of the largest estimate, or of the estimates' scale.
_MAX_LOG_EXTENSION, _MAX_LINEAR_EXTENSION = 100, 2


class Marker(StrEnum):
    """An SVG path from the centre of a point. Each series has its own, so that a plot is readable without colour."""

    DOT = "m-2.8 0a2.8 2.8 0 1 0 5.6 0a2.8 2.8 0 1 0-5.6 0"
    SQUARE = "m-3-3h6v6h-6z"
    TRIANGLE = "m0-4l4 7h-8z"
    DIAMOND = "m0-4l4 4-4 4-4-4z"
    PLUS = "m-4 0h8m-4-4v8"
    CROSS = "m-4-4l8 8m0-8l-8 8"
    DASH = "m-5 0h10"


@dataclass(frozen=True)
class Series:
    label: str
    marker: Marker
    css_class: str
    points: Sequence[tuple[float, Estimate]]
    has_line: bool = False


@dataclass(frozen=True)
class Plot:
    caption: str
    x_label: str
    y_label: str
    x_axis: Axis
    y_axis: Axis
    series: Sequence[Series]

    def to_svg_x(self, position: float) -> float:
        return round(LEFT + position * (RIGHT - LEFT), 1)

    def to_svg_y(self, position: float) -> float:
        return round(BOTTOM - position * (BOTTOM - TOP), 1)

    def build_paths(self, series: Series) -> tuple[str, str, str]:
        """Return the SVG path data of the markers, the intervals and the connecting line of `series`."""
        centres, intervals = [], []
        for x_value, y_value in series.points:
            x = self.to_svg_x(self.x_axis.get_position(x_value))
            if is_finite(y_value.estimate):
                centres.append(f"{x:g} {self.to_svg_y(self.y_axis.get_position(y_value.estimate)):g}")
            low = self.to_svg_y(self.y_axis.get_position(y_value.low) if is_finite(y_value.low) else 0)
            high = self.to_svg_y(self.y_axis.get_position(y_value.high) if is_finite(y_value.high) else 1)
            if low != high and (is_finite(y_value.low) or is_finite(y_value.high)):
                intervals.append(f"M{x:g} {low:g}V{high:g}")
        line = "M" + "L".join(centres) if series.has_line and centres else ""
        return "".join(f"M{centre}{series.marker}" for centre in centres), "".join(intervals), line


def build_plots(result: ClaimResult) -> list[Plot]:
    """Return every plot that `result` has the data for."""
    plots = [
        *_build_point_plots(result),
        *map(_build_growth_plot, result.growth),
        *map(_build_figure_plot, result.figures),
    ]
    return [plot for plot in plots if plot]


def find_informative_parameter(points: Sequence[PointResult]) -> str | None:
    """Return the parameter that best explains how close `points` are to a violation."""
    tightness_ranks = _compute_ranks([_compute_tightness(point) for point in points])
    scores = {}
    for name in points[0].parameters:
        values = [point.parameters.get(name) for point in points]
        if all(map(is_finite, values)) and len(set(values)) > 1:
            bins = [int(_BIN_COUNT * rank / len(points)) for rank in _compute_ranks(values)]
            bonus = _MANY_VALUES_BONUS if len(set(values)) > _BIN_COUNT else 0
            scores[name] = _compute_explained_variance(tightness_ranks, bins) + bonus
        elif all(isinstance(value, str | bool) for value in values) and 1 < len(set(values)) <= _MAX_CATEGORIES:
            scores[name] = _compute_explained_variance(tightness_ranks, values) - _CATEGORY_PENALTY
    return max(scores, key=scores.__getitem__, default=None)


def _compute_tightness(point: PointResult) -> float:
    """Return a number that increases as `point` approaches and passes a violation."""
    if point.constants:
        return next(iter(point.constants.values())).estimate or 0.0
    left, right = point.left.estimate, point.right.estimate
    if not (is_finite(left) and is_finite(right)):
        return -math.inf
    if point.ratio and is_finite(point.ratio.estimate):
        return point.ratio.estimate
    return 1 + (right - left if point.operator in (">=", ">") else left - right) / (max(abs(left), abs(right)) or 1)


def _compute_ranks(values: Sequence[Any]) -> list[float]:
    """Return the zero-based rank of each of `values`, averaged over ties."""
    ordered = sorted(values)
    return [(bisect_left(ordered, value) + bisect_right(ordered, value) - 1) / 2 for value in values]


def _compute_explained_variance(values: Sequence[float], groups: Sequence[object]) -> float:
    """Return the fraction of the variance of `values` that lies between their `groups`."""
    means = {key: fmean(v for v, group in zip(values, groups, strict=True) if group == key) for key in set(groups)}
    return pvariance([means[group] for group in groups]) / (pvariance(values) or 1)


def _compute_x_values(points: Sequence[PointResult], parameter: str | None) -> tuple[list[float], Axis | None]:
    """Return the x value of each of `points` along `parameter`, or else by tightness; and the axis, if categorical."""
    if parameter is None:
        order = sorted(range(len(points)), key=lambda index: _compute_tightness(points[index]))
        return [float(order.index(index) + 1) for index in range(len(points))], None
    values = [point.parameters[parameter] for point in points]
    if is_finite(values[0]):
        return values, None
    categories = sorted(set(map(str, values)))
    labels = [truncate_text(category, _CATEGORY_AXIS_CHARACTERS // len(categories)) for category in categories]
    return [categories.index(str(value)) for value in values], make_category_axis(labels)


def _build_point_plots(result: ClaimResult) -> list[Plot | None]:
    """Plot both sides at the points of `result`, and then the minimum constant or the ratio."""
    points = result.points
    if len(points) < 2:
        return []
    parameter = find_informative_parameter(points)
    x_values, x_axis = _compute_x_values(points, parameter)
    x_label = parameter or "points, from loosest to tightest"
    all_points = list(zip(x_values, points, strict=True))
    unviolated = [(x, point) for x, point in all_points if point.status != Status.VIOLATED]
    violated = [(x, point) for x, point in all_points if point.status == Status.VIOLATED]
    sides = [
        Series("right side", Marker.DASH, "bound", [(x, point.right) for x, point in all_points]),
        Series("left side", Marker.DOT, "color-0", [(x, point.left) for x, point in unviolated]),
        Series("left side, violated", Marker.CROSS, "violated", [(x, point.left) for x, point in violated]),
    ]
    caption = f"Both sides of left {points[0].operator} right."
    if parameter and len(result.domains) - len(result.constants) > 1:
        caption += " Other parameters vary too."
    plots = [_build_plot(caption, x_label, "value", sides, x_axis)]
    if result.constants:
        constant = next(iter(result.constants))
        minima = [(x, point.constants[constant]) for x, point in all_points if constant in point.constants]
        series = Series(f"minimum {constant}", Marker.DOT, "color-0", minima)
        caption = f"The minimum value of {constant} at each point."
        return [*plots, _build_plot(caption, x_label, constant, [series], x_axis)]
    ratios = [
        Series("ratio", Marker.DOT, "color-0", [(x, point.ratio) for x, point in unviolated if point.ratio]),
        Series("violated", Marker.CROSS, "violated", [(x, point.ratio) for x, point in violated if point.ratio]),
    ]
    if any(series.points for series in ratios):
        equality = [(x, Estimate(1, 1, 1)) for x in (min(x_values), max(x_values))]
        ratios.insert(0, Series("equality", Marker.DASH, "bound", equality, has_line=True))
        # Unobserved events give ratios of 0, and the linear axis that those select would hide 1 beside a large ratio.
        log = any((ratio.estimate or 0) > _MAX_LINEAR_RATIO for series in ratios for _, ratio in series.points) or None
        caption = "The ratio at the same points. Above 1 is a violation."
        plots.append(_build_plot(caption, x_label, "ratio", ratios, x_axis, log))
    return plots


def _build_growth_plot(growth: Growth) -> Plot | None:
    points = list(zip(growth.positions, growth.needed, strict=False))
    series = Series("minimum constant", Marker.DOT, "color-0", points, has_line=True)
    return _build_plot(f"{describe_growth(growth)}.", growth.parameter, "minimum constant", [series])


def _build_figure_plot(figure: Figure) -> Plot | None:
    markers = list(Marker)
    all_series = []
    for index, (label, y_values) in enumerate(figure.series.items()):
        points = list(zip(figure.x, y_values, strict=False))
        marker, css_class = markers[index % len(markers)], f"color-{index % _COLOR_COUNT}"
        all_series.append(Series(label, marker, css_class, points, has_line=True))
    x_values = [x for x in figure.x if is_finite(x)]
    x_axis = fit_axis(x_values, "x" in figure.log) if x_values else None
    return _build_plot(figure.title, figure.x_label, figure.y_label, all_series, x_axis, "y" in figure.log)


def _build_plot(
    caption: str,
    x_label: str,
    y_label: str,
    all_series: list[Series],
    x_axis: Axis | None = None,
    log_y: bool | None = None,
) -> Plot | None:
    """Plot the finite points of `all_series`, if any. An `x_axis` or `log_y` of None is fitted to them."""
    all_series = [replace(series, points=[(x, y) for x, y in series.points if is_finite(x)]) for series in all_series]
    all_series = [series for series in all_series if series.points]
    y_values = [y for series in all_series for _, y in series.points]
    estimates = [y.estimate for y in y_values if is_finite(y.estimate)]
    if not estimates:
        return None
    if log_y is None:
        log_y = fit_axis(estimates).log
    # On a logarithmic axis, a lower bound near zero would compress all other values.
    bounds = [bound for y in y_values for bound in ((y.high,) if log_y else (y.low, y.high)) if is_finite(bound)]
    # So would a very wide interval, which is clipped instead.
    low, high = min(estimates), max(estimates)
    linear_extension = _MAX_LINEAR_EXTENSION * max(high - low, abs(low), abs(high)) or math.inf
    extension = _MAX_LOG_EXTENSION * high if log_y else linear_extension
    bounds = [bound for bound in bounds if low - extension <= bound <= high + extension]
    x_axis = x_axis or fit_axis([x for series in all_series for x, _ in series.points])
    return Plot(caption, x_label, y_label, x_axis, fit_axis(estimates + bounds, log_y), all_series)
