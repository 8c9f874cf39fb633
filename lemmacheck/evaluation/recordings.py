"""What the recording backend learns from one call: the margin of each event."""

import weakref
from typing import Any, NamedTuple

import numpy as np


class Condition(NamedTuple):
    """A boolean array that is true about where `larger` >= `smaller`."""

    larger: Any
    smaller: Any = 0.0
    is_comparison: bool = False  # whether these are the operands of one inequality in the claim

    def compute_margin(self) -> np.ndarray:
        return np.subtract(self.larger, self.smaller, dtype=float)


class Recording:
    """The conditions of the boolean arrays that are still alive."""

    def __init__(self) -> None:
        self.has_nan_comparison = False
        self._conditions: dict[int, tuple[weakref.ref[np.ndarray], Condition]] = {}

    def set_condition(self, event: np.ndarray, condition: Condition | None) -> None:
        """Keep `condition` for as long as `event` exists, so that a long loop holds no old operands."""
        key, owner = id(event), weakref.ref(self)  # a reference cycle would keep large arrays until a collection

        def discard_condition(_: object) -> None:
            if (recording := owner()) is not None:
                recording._conditions.pop(key, None)

        discard_condition(None)
        if condition is not None:
            self._conditions[key] = weakref.ref(event, discard_condition), condition

    def get_condition(self, event: Any) -> Condition | None:
        entry = self._conditions.get(id(event))
        return entry[1] if entry else None

    def compute_margin(self, event: np.ndarray) -> np.ndarray | None:
        """Return an array that is >= 0 where `event` holds and rises toward it, or None if that is unknown."""
        if (condition := self.get_condition(event)) is None:
            return None
        margin = np.broadcast_to(condition.compute_margin(), event.shape)
        is_inconsistent = (margin >= 0) != event
        if not is_inconsistent.any():
            return margin
        # Ties are expected. Any other disagreement means that an operand or the event was modified in place.
        magnitude = np.abs(condition.larger) + np.abs(condition.smaller)
        if np.any(
            is_inconsistent & (np.abs(margin) > 1e-5 * np.max(magnitude, where=np.isfinite(magnitude), initial=0))
        ):
            return None
        return np.where(
            is_inconsistent, np.where(event, 0.0, -np.finfo(float).tiny), np.nan_to_num(margin, nan=-np.inf)
        )
