"""Scales and ticks for the report's plots. A position runs from 0 to 1."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from lemmacheck.report.number_format import format_number

# Limits that keep sums, differences and powers of plotted values within the range of a float.
_MAX_MAGNITUDE = 1e300
_MAX_EXPONENT = 301
_MIN_MARGIN = 1e-290

_TARGET_TICK_INTERVALS = 5
_MAX_TICK_INTERVALS = 5.5
_MIN_DECADES_FOR_POWER_TICKS = 2  # above it, a logarithmic axis has ticks at powers of ten only
_MIN_DECADES_FOR_LOG_TICKS = 0.9  # above it, at 1, 2 and 5 times those; below, at linear steps
_TICK_DIGITS, _NARROW_AXIS_TICK_DIGITS = 4, 8
_MIN_LOG_SCALE_RATIO = 50  # of the largest positive value to the smallest

_MARGIN_FRACTION = 0.05  # of the range of the values, on each side
_MIN_RELATIVE_MARGIN = 1e-7  # below it, tick labels would coincide, so the values count as constant
_CONSTANT_LOG_MARGIN = 0.3  # decades around a constant value
_CONSTANT_RELATIVE_MARGIN = 0.1


@dataclass(frozen=True)
class Axis:
    low: float  # on a logarithmic axis, both limits are base-10 exponents
    high: float
    log: bool = False
    categories: tuple[str, ...] = ()  # the labels at 0, 1, 2, ...

    def get_position(self, value: float) -> float:
        """Return the position of `value`, clamped to [0, 1]."""
        scaled = _scale_value(value, self.log)
        return min(max((scaled - self.low) / (self.high - self.low), 0.0), 1.0)

    def compute_ticks(self) -> list[tuple[float, str]]:
        """Return the position and label of each tick."""
        if self.categories:
            return [(self.get_position(index), label) for index, label in enumerate(self.categories)]
        span = self.high - self.low
        if self.log and span > _MIN_DECADES_FOR_POWER_TICKS:
            exponents = _list_multiples(math.ceil(span / _TARGET_TICK_INTERVALS), self.low, self.high)
            values = [10.0**exponent for exponent in exponents]
        elif self.log and span > _MIN_DECADES_FOR_LOG_TICKS:
            values = [
                mantissa * 10.0**exponent
                for exponent in range(math.floor(self.low), math.ceil(self.high))
                for mantissa in (1, 2, 5)
                if self.low <= math.log10(mantissa) + exponent <= self.high
            ]
        else:
            low, high = (10**self.low, 10**self.high) if self.log else (self.low, self.high)
            unit = 10.0 ** math.floor(math.log10((high - low) / _TARGET_TICK_INTERVALS))
            steps = (mantissa * unit for mantissa in (1, 2, 5, 10))
            values = _list_multiples(
                next(step for step in steps if (high - low) / step <= _MAX_TICK_INTERVALS), low, high
            )
        digits = _NARROW_AXIS_TICK_DIGITS if not self.log and span < 1 else _TICK_DIGITS
        return [(self.get_position(value), format_number(value, digits)) for value in values]


def fit_axis(values: Sequence[float], log: bool | None = None) -> Axis:
    """Return an axis that contains `values`. If `log` is None, it is logarithmic when they span decades above 0."""
    positive = [value for value in values if value > 0]
    if log is None:
        is_mostly_positive = min(values) >= 0 and 2 * len(positive) >= len(values)
        log = is_mostly_positive and max(positive) / _MIN_LOG_SCALE_RATIO > min(positive)
    log = log and bool(positive)
    scaled = [_scale_value(value, log) for value in (positive if log else values)]
    low, high = min(scaled), max(scaled)
    margin = _MARGIN_FRACTION * (high - low)
    if margin < max(_MIN_RELATIVE_MARGIN * abs(high), _MIN_MARGIN):
        linear_margin = max(_CONSTANT_RELATIVE_MARGIN * abs(high), _MIN_MARGIN) if high else 1.0
        margin = _CONSTANT_LOG_MARGIN if log else linear_margin
    if log:
        return Axis(max(low - margin, -_MAX_EXPONENT), min(high + margin, _MAX_EXPONENT), log=True)
    return Axis(low - margin, high + margin)


def make_category_axis(labels: Sequence[str]) -> Axis:
    """Return an axis with `labels` at 0, 1, 2, ..."""
    return Axis(-0.5, len(labels) - 0.5, categories=tuple(labels))


def _scale_value(value: float, log: bool) -> float:
    value = min(max(value, -_MAX_MAGNITUDE), _MAX_MAGNITUDE)
    if log:
        return math.log10(max(value, 1 / _MAX_MAGNITUDE)) if value > 0 else -math.inf
    return value


def _list_multiples(step: float, low: float, high: float) -> list[float]:
    return [index * step for index in range(math.ceil(low / step), math.floor(high / step) + 1)]
