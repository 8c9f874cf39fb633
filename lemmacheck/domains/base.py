"""The interface of a domain.

The search moves in coordinates. Each lies in [0, 1], or in [-1, 1] if the domain has both signs, and 0 is the simplest
value. A domain decodes coordinates to values.
"""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from lemmacheck.domains.point import to_hashable
from lemmacheck.domains.serialization import format_value

type Values = Mapping[str, Any]
type Columns = Mapping[str, Sequence[Any]]  # for each parameter, its value at each of several points

EMPTY = sentinel("EMPTY")  # decoded in place of a value where other parameters leave the domain empty
SCALE_COLUMN = "|scale|"  # the column that holds the factor of a scaled domain


class Domain:
    """A set of values. Subclass it to add a kind of parameter."""

    is_discrete = False  # whether a small change of a coordinate leaves the value unchanged
    is_scaled = False  # whether `decode` multiplies its values by an unbounded factor, `columns[SCALE_COLUMN]`

    @property
    def is_signed(self) -> bool:
        """Whether coordinates lie in [-1, 1]."""
        return False

    @property
    def sizes(self) -> tuple[Any, ...]:
        """The rule for the length of each axis of the coordinates."""
        return ()

    @property
    def dependencies(self) -> tuple[str, ...]:
        """The names of the parameters that `decode` reads."""
        return ()

    def fit_coordinates(self, values: Values) -> Self:
        """Return this domain with its coordinate range chosen for the typical `values` of its dependencies."""
        return self

    def decode(self, coordinates: np.ndarray, columns: Columns) -> Sequence[Any]:
        """Return one value per row of `coordinates`. `columns` holds the values of the dependencies in those rows."""
        raise NotImplementedError

    def enumerate_coordinates(self, values: Values, limit: int) -> np.ndarray | None:
        """Return one coordinate per member, given the other parameters' `values`; None if there are over `limit`."""
        return None

    def get_key(self, coordinates: np.ndarray, value: Any) -> Hashable:
        """Return a canonical form of `coordinates`, which decode to `value`. Equal keys must mean equal values."""
        return to_hashable(coordinates)

    def contains(self, value: Any, values: Values) -> bool:
        """Return whether `value` is a member. A rule that depends on a parameter missing from `values` is ignored."""
        raise NotImplementedError

    def coerce_value(self, value: Any) -> Any:
        """Convert `value`, as a user typed it, to the type that claims receive."""
        return value


@dataclass(frozen=True)
class Fixed(Domain):
    """The single `value`."""

    value: Any
    declared_domain: Domain | None = None  # set if the value was pinned after the declaration

    def __str__(self) -> str:
        return format_value(self.value)

    @property
    def dependencies(self) -> tuple[str, ...]:
        return self.declared_domain.dependencies if self.declared_domain else ()

    def contains(self, value: Any, values: Values) -> bool:
        return self.declared_domain is None or self.declared_domain.contains(value, values)

    def coerce_value(self, value: Any) -> Any:
        if self.declared_domain:
            return self.declared_domain.coerce_value(value)
        is_integral = isinstance(self.value, int) and isinstance(value, float) and value.is_integer()
        return int(value) if is_integral else value
