"""Maps from the real line onto the range of a coordinate, which make the maximization unconstrained."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

_LINEAR_THRESHOLD = 1e-10  # below this the logarithmic scale is linear, so that an entry can change its sign
_MAX_POSITION = 100  # sinh does not overflow here, and the coordinate is already 1


class CoordinateTransform(NamedTuple):
    """Both functions take rows, and a mask of the signed coordinates."""

    to_coordinates: Callable[[np.ndarray, np.ndarray], np.ndarray]
    to_positions: Callable[[np.ndarray, np.ndarray], np.ndarray]
    max_first_step: float


def _from_log_odds(positions: np.ndarray, is_signed: np.ndarray) -> np.ndarray:
    odds = _LINEAR_THRESHOLD * np.sinh(np.minimum(np.maximum(positions, -_MAX_POSITION), _MAX_POSITION))
    return np.where(is_signed, odds, np.abs(odds)) / (1 + np.abs(odds))


def _to_log_odds(rows: np.ndarray, is_signed: np.ndarray) -> np.ndarray:
    return np.arcsinh(rows / (1 + 1e-15 - np.abs(rows)) / _LINEAR_THRESHOLD)


# A bound of the range is an extremum of the sine, so a maximum on that bound is a stationary point.
SINE_TRANSFORM = CoordinateTransform(
    lambda positions, is_signed: np.sin(positions) ** np.where(is_signed, 1, 2),
    lambda rows, is_signed: np.arcsin(np.where(is_signed, rows, np.sqrt(np.abs(rows)))),
    max_first_step=0.15,
)
LOG_ODDS_TRANSFORM = CoordinateTransform(_from_log_odds, _to_log_odds, max_first_step=1.0)
