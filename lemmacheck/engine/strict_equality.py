"""The points at which a strict relation may be an exact equality.

An optimizer only approaches such a point, so the tightest points are rounded to short decimals and simple fractions.
"""

import contextlib
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np

from lemmacheck.domains.base import Values
from lemmacheck.domains.point import Point
from lemmacheck.engine.config import STRATEGY_CONFIG
from lemmacheck.engine.exact_probes import probe_point
from lemmacheck.evaluation.evaluator import ClaimEvaluator
from lemmacheck.evaluation.evidence import Evidence
from lemmacheck.pointwise.certification import UnsupportedError


def _round_to_fractions(value: Any, max_denominator: int) -> Any:
    """Return the float or array `value` with each entry rounded to a fraction, which is a float where that is exact."""
    fractions = [Fraction(entry).limit_denominator(max_denominator) for entry in np.ravel(value).tolist()]
    is_dyadic = all(float(fraction) == fraction for fraction in fractions)
    array = np.array(fractions, float if is_dyadic else object).reshape(np.shape(value))
    return array if isinstance(value, np.ndarray) else array.item()


def _round_to_digits(value: Any, digit_count: int) -> Any:
    largest = np.abs(value).max(initial=0.0)
    rounded = np.round(value, digit_count - 1 - int(np.log10(largest or 1.0) // 1)) + 0.0
    return rounded if isinstance(value, np.ndarray) else float(rounded)


def _iter_rounded_pins(evaluator: ClaimEvaluator, values: Values) -> Iterator[dict[str, Any]]:
    config, domains = STRATEGY_CONFIG, evaluator.space.domains
    reals = {
        name: value
        for name, value in values.items()
        if name in domains and not domains[name].is_discrete and np.asarray(value).dtype == float
    }
    roundings: list[Callable[[Any], Any]] = [
        *(partial(_round_to_fractions, max_denominator=limit) for limit in config.equality_denominators),
        *(partial(_round_to_digits, digit_count=count) for count in config.equality_digit_counts),
    ]
    for round_value in roundings if reals else ():
        yield {name: round_value(value) for name, value in reals.items()}


def find_exact_equality(evaluator: ClaimEvaluator, points: list[Point]) -> Evidence | None:
    """Return the evidence of a violation at a rounded copy of one of `points`, if there is one."""
    space = evaluator.space
    rounded_points = (
        point.with_pins(pins)
        for point in points
        for pins in _iter_rounded_pins(evaluator, space.decode_point(point) or {})
    )
    for point in space.deduplicate_points(rounded_points):
        with contextlib.suppress(UnsupportedError):
            if (
                space.contains(space.decode_point(point) or {})
                and (probe := probe_point(evaluator, point))
                and probe.violation
            ):
                return probe.violation
    return None
