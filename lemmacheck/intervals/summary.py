"""A sample in bounded memory: its extreme values, and four moments of the rest."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

EXTREME_COUNT = 129  # extremes stored on each side
_MAX_SORT_SIZE = 1024  # up to this size one sort is cheaper than two partitions
_BLOCK_SIZE = 12288  # values per block, so that the temporaries stay in the cache
_MIN_UNIT = 1e-300
_POWERS = np.array([[2], [3], [4]])


@dataclass(frozen=True)
class Moments:
    """Sums of the 2nd, 3rd and 4th powers of (x - mean) / unit. The unit keeps them within floating point."""

    count: int
    mean: np.ndarray
    unit: np.ndarray
    sums: np.ndarray

    @classmethod
    def from_rows(cls, rows: np.ndarray, width: np.ndarray) -> Moments:
        """Compute the moments of each of `rows`, whose range is at most `width`."""
        count = rows.shape[1]
        mean = np.add.reduce(rows, axis=1) / count
        unit = np.maximum(width, 1e-15 * np.abs(mean) + _MIN_UNIT)  # equal samples can differ from their rounded mean
        sums, centre, scale = np.zeros((3, len(rows))), mean[:, None], 1 / unit[:, None]
        step = max(256, _BLOCK_SIZE // len(rows))
        for start in range(0, count, step):
            block = rows[:, start : start + step] - centre
            block *= scale
            squares = block * block
            sums += np.vecdot(block, block), np.vecdot(squares, block), np.vecdot(squares, squares)
        return cls(count, mean, unit, sums)

    @classmethod
    def pool(cls, parts: Sequence[Moments]) -> Moments:
        """Combine `parts`, whose sums are shifted to the common mean by the binomial theorem."""
        if len(parts) == 1:
            return parts[0]
        count = sum(part.count for part in parts)
        counts = np.array([[part.count] for part in parts], float)
        means, units = np.array([part.mean for part in parts]), np.array([part.unit for part in parts])
        mean = means[0] + np.add.reduce(counts / count * (means - means[0]))
        unit = np.maximum.reduce(np.maximum(units, np.abs(means - mean)))
        shift = (means - mean) / unit
        rescaled = np.array([part.sums for part in parts]) * (units / unit)[:, None] ** _POWERS
        second, third, fourth = rescaled.swapaxes(0, 1)
        shift_term = counts * shift * shift
        sums = [
            second + shift_term,
            third + shift * (3 * second + shift_term),
            fourth + shift * (4 * third + shift * (6 * second + shift_term)),
        ]
        return cls(count, mean, unit, np.add.reduce(sums, axis=1))


@dataclass(frozen=True)
class Summary:
    """One row for each of several quantities that are measured on the same replicates."""

    extremes: np.ndarray  # sorted: EXTREME_COUNT values on each side, or all of a small sample
    bulk: Moments | None

    @classmethod
    def from_samples(cls, samples: np.ndarray) -> Summary:
        """Summarize `samples` of shape (size,) or (size, k)."""
        rows = np.array(samples.T, dtype=float, order="C", ndmin=2)
        if rows.shape[1] <= _MAX_SORT_SIZE:
            rows.sort()
            if rows.shape[1] <= 2 * EXTREME_COUNT:
                return cls(rows, None)
        else:
            rows.partition(EXTREME_COUNT - 1)
            rows[:, EXTREME_COUNT:].partition(rows.shape[1] - 2 * EXTREME_COUNT)
        extremes = np.concatenate([rows[:, :EXTREME_COUNT], rows[:, -EXTREME_COUNT:]], axis=1)
        if rows.shape[1] > _MAX_SORT_SIZE:
            extremes.sort()
        return cls(
            extremes,
            Moments.from_rows(
                rows[:, EXTREME_COUNT:-EXTREME_COUNT], extremes[:, EXTREME_COUNT] - extremes[:, EXTREME_COUNT - 1]
            ),
        )

    def merge(self, other: Summary) -> Summary:
        merged = Summary.from_samples(np.concatenate([self.extremes, other.extremes], axis=1).T)
        bulks = [bulk for bulk in (self.bulk, other.bulk, merged.bulk) if bulk]
        return Summary(merged.extremes, Moments.pool(bulks) if bulks else None)

    def select_rows(self, indices: slice) -> Summary:
        """Return the summary of the quantities at `indices`."""
        bulk = self.bulk
        selected_bulk = bulk and Moments(bulk.count, bulk.mean[indices], bulk.unit[indices], bulk.sums[:, indices])
        return Summary(self.extremes[indices], selected_bulk)

    def negate(self) -> Summary:
        """Return the summary of the negated sample."""
        bulk = self.bulk and Moments(
            self.bulk.count, -self.bulk.mean, self.bulk.unit, self.bulk.sums * [[1], [-1], [1]]
        )
        return Summary(-self.extremes[:, ::-1], bulk)

    @property
    def count(self) -> int:
        return self.extremes.shape[1] + (self.bulk.count if self.bulk else 0)

    @cached_property
    def mean(self) -> np.ndarray:
        mean = np.add.reduce(self.extremes, axis=1) / self.count
        if self.bulk:
            mean += self.bulk.count / self.count * self.bulk.mean
        return np.minimum(np.maximum(mean, self.extremes[:, 0]), self.extremes[:, -1])

    @cached_property
    def standard_deviation(self) -> np.ndarray:
        width, bulk = self.extremes[:, -1] - self.extremes[:, 0], self.bulk
        unit = np.maximum(width, bulk.unit if bulk else _MIN_UNIT)
        distances = (self.extremes - self.mean[:, None]) / unit[:, None]
        squares = np.vecdot(distances, distances)
        if bulk:
            squares += bulk.sums[0] * (bulk.unit / unit) ** 2 + bulk.count * ((bulk.mean - self.mean) / unit) ** 2
        return np.fmin(unit * np.sqrt(squares / max(self.count - 1, 1)), width)

    @property
    def is_constant(self) -> np.ndarray:
        return self.extremes[:, 0] == self.extremes[:, -1]
