"""A point of a parameter space, in coordinates."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np


def to_hashable(value: Any) -> Hashable:
    """Return a dictionary key that distinguishes `value`, a number or an array, from every other."""
    if not isinstance(value, np.ndarray):
        return value
    return value.shape, tuple(value.flat) if value.dtype.hasobject else value.tobytes()


@dataclass(frozen=True)
class Point:
    """Coordinates by parameter name. A point holds only numbers, so that it can be sent between processes.

    A pin may be an integer of any size, a `Fraction`, or an object array of those.
    """

    coordinates: Mapping[str, np.ndarray]
    pins: Mapping[str, Any] = field(default_factory=dict)  # values that override the coordinates

    @property
    def key(self) -> Hashable:
        """Equal for points with equal coordinates and pins."""
        fields = self.coordinates, self.pins
        return tuple(frozendict({name: to_hashable(value) for name, value in items.items()}) for items in fields)

    def with_pins(self, pins: Mapping[str, Any]) -> Point:
        return Point(self.coordinates, {**self.pins, **pins})

    def with_coordinates(self, coordinates: Mapping[str, Any]) -> Point:
        return Point({**self.coordinates, **{name: np.asarray(t, float) for name, t in coordinates.items()}}, self.pins)
