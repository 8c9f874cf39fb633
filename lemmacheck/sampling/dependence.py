"""The statistical test of whether the rows of a call are independent, for claims whose draws the engine cannot follow.

Draws that are common to a call make its mean vary too much between calls, and a chain correlates adjacent rows.
"""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from scipy import special

from lemmacheck.evaluation.scoring import ABSOLUTE_FLOOR, RELATIVE_FLOOR
from lemmacheck.expressions.relations import Relation
from lemmacheck.sampling.calls import get_means
from lemmacheck.sampling.config import LATENT_CONFIG


class CallStatistics(NamedTuple):
    """Statistics of a few columns of one call. The sums are of the deviations from `mean`, divided by `unit`."""

    size: int
    mean: np.ndarray
    unit: np.ndarray
    sums: np.ndarray  # of the squares, the fourth powers, the products of adjacent rows, and their squares

    @classmethod
    def from_relation(cls, relation: Relation, size: int, margins: Sequence[np.ndarray] = ()) -> Self:
        """The `margins` of the events show dependence even if the events never occur."""
        columns = [np.zeros((size, 1)), *(margin.reshape(size, -1)[:, :1] for margin in margins)]
        for mean in get_means(relation):
            samples = mean.samples.reshape(size, -1)
            if mean.given is not None:
                columns.append(mean.given.reshape(size, -1)[:, :1])
                samples = np.where(mean.given.reshape(size, -1), samples, 0)
            columns.append(samples[:, :: -(-samples.shape[1] // LATENT_CONFIG.max_tested_column_count)])
        rows = np.array(np.hstack(columns[1:] or columns).T, float, order="C")
        mean_values = rows.mean(axis=1)
        rows -= mean_values[:, None]
        unit = np.maximum(np.abs(rows).max(axis=1), ABSOLUTE_FLOOR)
        rows /= unit[:, None]
        squares, products = rows * rows, rows[:, 1:] * rows[:, :-1]
        sums = squares.sum(axis=1), np.vecdot(squares, squares), products.sum(axis=1), np.vecdot(products, products)
        return cls(size, mean_values, unit, np.array(sums))


def are_rows_dependent(calls: Sequence[CallStatistics], alpha: float) -> bool:
    """Return whether `calls` reject independent rows at a significance of about `alpha`."""
    if not calls:
        return False
    sizes, means, units, sums = map(np.array, zip(*calls, strict=True))
    sizes, row_count = sizes[:, None], sizes.sum()
    with np.errstate(all="ignore"):
        offsets = means - (sizes * means).sum(axis=0) / row_count
        unit = np.maximum(units, np.abs(offsets)).max(axis=0)
        offsets, powers = offsets / unit, np.array([2, 4, 2, 4])[:, None]
        squares, fourths, products, product_squares = (sums * (units / unit)[:, None] ** powers).sum(axis=0)
        between = sizes * offsets**2
        total = squares + between.sum(axis=0)
        is_testable = total**2 >= LATENT_CONFIG.min_effective_count * (fourths + (between * offsets**2).sum(axis=0))
        is_testable &= unit > RELATIVE_FLOOR * np.abs(means).max(axis=0)  # equal rows differ from their rounded mean
        p_values = [special.ndtr(-products / np.sqrt(product_squares))]
        if len(calls) > 1:
            p_values.append(special.chdtrc(len(calls) - 1, between.sum(axis=0) * (row_count - 1) / total))
    return bool(np.any(is_testable & (np.array(p_values) < alpha / np.size(p_values))))
