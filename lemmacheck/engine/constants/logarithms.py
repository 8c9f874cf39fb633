"""Conversions between numbers of any magnitude and their logarithms."""

import math
import sys
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from fractions import Fraction
from typing import Any

import numpy as np

from lemmacheck.domains.exact_numbers import Number

MAX_FLOAT_LOG = math.log(sys.float_info.max)


def compute_log(value: Number) -> float:
    """Return the logarithm of the non-negative `value`, which is -inf at 0."""
    if not value:
        return -math.inf
    return math.log(value.numerator) - math.log(value.denominator) if type(value) is Fraction else math.log(value)


def compute_float_exp(log_value: float) -> float:
    """Like `math.exp`, but return inf on overflow."""
    return math.exp(log_value) if log_value < MAX_FLOAT_LOG else math.inf


def compute_exact_exp(log_value: float, digit_count: int = 17) -> Fraction:
    """Return exp(`log_value`), rounded to `digit_count` significant digits."""
    return Fraction(Decimal(log_value).exp(Context(prec=digit_count, Emax=MAX_EMAX, Emin=MIN_EMIN)))


def compute_log_difference(log_minuend: Any, log_subtrahend: Any) -> Any:
    """Return log(exp(`log_minuend`) - exp(`log_subtrahend`)), or -inf where that difference is not positive."""
    with np.errstate(all="ignore"):
        difference = log_minuend + np.log(-np.expm1(log_subtrahend - log_minuend))
    return np.where(log_minuend > log_subtrahend, difference, -np.inf)
