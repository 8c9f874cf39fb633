"""Counts and ranges of the points that a search evaluated."""

from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

import numpy as np

from lemmacheck.domains.base import Values
from lemmacheck.domains.exact_numbers import Number
from lemmacheck.domains.serialization import serialize_values
from lemmacheck.result import Status

_NUMBER_TYPES = (int, float, Fraction)  # of the entries of an object array


@dataclass
class SearchStatistics:
    evaluation_count: int = 0
    sample_count: int = 0
    status_counts: Counter[Status] = field(default_factory=Counter)
    ranges: dict[str, tuple[Number, Number]] = field(default_factory=dict)  # by parameter
    undefined_example: dict[str, Any] | None = None  # the serialized parameters of the first undefined point

    def record_status(self, status: Status, count: int = 1) -> None:
        self.status_counts[status] += int(count)

    def record_unusable_point(self, values: Values, status: Status) -> None:
        """Count the parameter `values`, at which the sides could not be computed, under `status`."""
        self.record_status(status)
        if status is Status.UNDEFINED and self.undefined_example is None:
            self.undefined_example = serialize_values(values)

    def record_values(self, values: Values) -> None:
        """Extend the ranges to the numbers, float arrays and exact arrays among the parameter `values`."""
        for name, value in values.items():
            if isinstance(value, int | float | Fraction):
                self._extend_range(name, value, value)
            elif isinstance(value, np.ndarray) and value.dtype == float and value.size:
                self._extend_range(name, float(value.min()), float(value.max()))
            elif isinstance(value, np.ndarray) and value.size and all(type(x) in _NUMBER_TYPES for x in value.flat):
                self._extend_range(name, value.min(), value.max())

    def merge(self, other: SearchStatistics) -> None:
        self.evaluation_count += other.evaluation_count
        self.sample_count += other.sample_count
        self.status_counts += other.status_counts
        self.undefined_example = self.undefined_example or other.undefined_example
        for name, (low, high) in other.ranges.items():
            self._extend_range(name, low, high)

    def _extend_range(self, name: str, low: Number, high: Number) -> None:
        minimum, maximum = self.ranges.get(name, (low, high))
        self.ranges[name] = min(minimum, low), max(maximum, high)
