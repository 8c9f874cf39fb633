"""Parse the values of command-line assignments, as in `--set T=1e5`."""

import ast
import math
import re
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any

from lemmacheck.errors import UsageError

_MAX_EXACT_INTEGER = 2**53  # above it, a float is not necessarily the integer that was typed


def parse_assignments(texts: Sequence[str]) -> dict[str, Any]:
    """Parse `texts` of the form NAME=VALUE, and return the values by name."""
    values: dict[str, Any] = {}
    for text in texts:
        name, _, value = (part.strip() for part in text.partition("="))
        if not name.isidentifier() or not value:
            raise UsageError(f"{text!r} must be NAME=VALUE, as in T=1000")
        if name in values:
            raise UsageError(f"{name} is given twice")
        values[name] = _parse_value(name, value)
    return values


def _parse_value(name: str, text: str) -> Any:
    """Parse `text`, the value of `name`, as a number, a list, True, False or None. Other text names a choice."""
    normalized = text.replace("−", "-")  # the minus sign of a formula copied from a PDF
    if re.fullmatch(r"[-+\d. ]*,[-+\d.,eE ]*", normalized):
        raise UsageError(
            f"{name}={text}: the comma is ambiguous. Write a decimal as 0.5, thousands as 100000 or 1e5, "
            "and a vector as [1, 2]"
        )
    with suppress(ValueError):
        return int(normalized)
    try:
        number = float(Fraction(normalized) if re.fullmatch(r"[-+]?\d+/0*[1-9]\d*", normalized) else normalized)
    except ValueError, OverflowError:
        return _parse_literal(name, normalized)
    if not math.isfinite(number):
        raise UsageError(f"{name}={text}: the value must be finite")
    # Large integers are usually written in scientific notation, as in 1e5.
    is_integer = "e" in normalized.lower() and number.is_integer() and abs(number) <= _MAX_EXACT_INTEGER
    return int(number) if is_integer else number


def _parse_literal(name: str, text: str) -> Any:
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    try:
        return ast.literal_eval(text)
    except ValueError, SyntaxError, TypeError:
        if text.startswith("["):
            raise UsageError(f"{name}={text}: write a vector as [1, 2] and a matrix as [[1, 0], [0, 1]]") from None
        return text
