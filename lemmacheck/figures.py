"""Curves that a claim records for the report."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, Literal

import numpy as np

from lemmacheck.errors import ClaimError
from lemmacheck.result import Estimate, Figure

_recorded_figures: ContextVar[list[Figure] | None] = ContextVar("recorded_figures", default=None)


def figure(
    title: str,
    x: Any,
    series: Mapping[str, Any] | Callable[[], Mapping[str, Any]],
    *,
    x_label: str = "",
    y_label: str = "",
    log: Literal["", "x", "y", "xy"] = "",
) -> None:
    """Attach the curves `series` over `x` to the claim's result. They do not affect the verdict.

    Each series has one value per x, or one row of values per replicate, plotted as a mean and two standard errors.
    If `series` is expensive, pass a function, which is called only when the figure is recorded. `log` names the
    logarithmic axes.
    """
    figures = _recorded_figures.get()
    if figures is None:
        return
    if log not in ("", "x", "y", "xy"):
        raise ClaimError(f'log= names the logarithmic axes: "", "x", "y" or "xy", not {log!r}')
    positions = np.asarray(x, float)
    curves = {}
    for label, values in (series() if callable(series) else series).items():
        rows = np.atleast_2d(np.asarray(values, float))
        if rows.shape[1:] != positions.shape or not np.isfinite(positions).all():
            raise ClaimError(f"figure() needs finite x, and a value of {label!r} for each of the {positions.size}")
        errors = 2 * rows.std(axis=0) / np.sqrt(max(len(rows) - 1, 1))
        curves[str(label)] = tuple(Estimate.of(m, m - e, m + e) for m, e in zip(rows.mean(axis=0), errors, strict=True))
    figures.append(Figure(str(title), str(x_label), str(y_label), log, tuple(positions.tolist()), curves))


@contextmanager
def record_figures() -> Iterator[list[Figure]]:
    """Yield a list that collects the figures of every `figure` call inside the block."""
    figures: list[Figure] = []
    with _recorded_figures.set(figures):
        yield figures
