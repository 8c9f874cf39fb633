"""Parameter values as exact members of their domains.

A float stands for the decimal that reports print. Decoding rounds, so that decimal may lie just outside its domain,
where a true claim need not hold. It is then moved to a member nearby.
"""

import math
from fractions import Fraction
from typing import Any

import numpy as np
from flint import fmpq

from lemmacheck.domains.arrays import Semidefinite, Simplex, Sphere, Symmetric
from lemmacheck.domains.base import Domain, Fixed, Values
from lemmacheck.domains.ranges import Range
from lemmacheck.domains.rules import get_rule_parameters
from lemmacheck.domains.scalars import Choice, Constant, Integers
from lemmacheck.domains.space import Space
from lemmacheck.evaluation.exact.context import CONTEXT, UnsupportedError
from lemmacheck.evaluation.exact.conversion import require_scalar, to_exact
from lemmacheck.evaluation.exact.definiteness import find_positive_direction
from lemmacheck.evaluation.exact.number import Exact, convert_float, is_typed_float, parse_decimal
from lemmacheck.evaluation.exact.scalars import Scalar
from lemmacheck.evaluation.rewriting.runtime import Runtime

BOUND_INSET = 2.0**-46  # relative; a bound that was computed in floats is moved inward by this much
INITIAL_SHIFT_DIGITS = 17  # a matrix that rounding made indefinite is shifted by at least this fraction of its trace


def _read_decimal(x: Any) -> Exact:
    return Exact(parse_decimal(repr(float(x)))) if isinstance(x, float) else Exact(fmpq(require_scalar(x)))


def _map_entries(function: Any, value: Any) -> Any:
    CONTEXT.charge(np.size(value))
    return np.frompyfunc(function, 1, 1)(value)


def _evaluate_bound(bound: Any, direction: int, values: Values, runtime: Runtime) -> Scalar | None:
    """Return an exact `bound`, or one that is certainly inside it. `direction` is 1 for an upper bound."""
    if callable(bound):
        bound = runtime.resolve_callable(bound)(**{name: values[name] for name in get_rule_parameters(bound)})
    if isinstance(bound, float) and math.isfinite(bound) and not is_typed_float(bound):
        return parse_decimal(repr(float(bound - direction * BOUND_INSET * abs(bound))))
    scalar = None if bound is None else require_scalar(bound)
    return None if type(scalar) is float else scalar


def _clamp_to_range(domain: Range, value: Any, values: Values, runtime: Runtime) -> Any:
    for bound, direction, is_exclusive in ((domain.low, -1, domain.exclude_min), (domain.high, 1, domain.exclude_max)):
        if (limit := _evaluate_bound(bound, direction, values, runtime)) is None:
            continue
        entries = np.asarray(value, object)
        is_outside = np.array([not (limit - require_scalar(x)) * direction > 0 for x in entries.flat], bool)
        if isinstance(domain, Integers):
            if (value - limit) * direction > 0:
                raise UnsupportedError("rounding put an integer outside its domain")
        elif is_outside.any():
            if is_exclusive:
                raise UnsupportedError("rounding put a parameter on an exclusive bound")
            value = np.where(is_outside.reshape(entries.shape), to_exact(limit) * Exact(fmpq(1)), entries)[()]
    return value


def _shift_to_semidefinite(matrix: np.ndarray) -> np.ndarray:
    identity, shifted = np.eye(len(matrix), dtype=int), matrix
    shift = Exact(fmpq(1, 10**INITIAL_SHIFT_DIGITS)) * np.abs(matrix).sum()
    while find_positive_direction([[-x.value for x in row] for row in shifted]) is not None:
        shifted, shift = matrix + shift * identity, shift * 10
    return shifted


def _convert_parameter(domain: Domain, value: Any, values: Values, runtime: Runtime) -> Any:
    if isinstance(domain, Fixed) and domain.declared_domain is not None:
        domain = domain.declared_domain
    is_real = isinstance(value, float | Fraction) or (isinstance(value, np.ndarray) and value.dtype.kind in "fO")
    if isinstance(domain, Fixed | Choice) or (isinstance(value, float) and not math.isfinite(value)):
        return to_exact(value) if is_real else value.copy() if isinstance(value, np.ndarray) else value
    if isinstance(domain, Integers):
        return _clamp_to_range(domain, value, values, runtime)
    if not isinstance(domain, Range | Constant | Symmetric | Simplex | Sphere):  # its constraint is unknown
        return _map_entries(lambda x: Exact(convert_float(x, may_be_typed=False)), value) if is_real else value
    exact = _map_entries(_read_decimal, value)
    match domain:
        case Range():
            return _clamp_to_range(domain, exact, values, runtime)
        case Simplex():
            return exact / exact.sum()
        case Sphere():
            return exact / (exact @ exact) ** Exact(fmpq(1, 2))
        case Semidefinite():
            return _shift_to_semidefinite(exact)
    return exact


def convert_parameters(space: Space, values: Values, runtime: Runtime) -> dict[str, Any]:
    """Return the parameter `values` as exact members of `space`. `runtime` evaluates the bounds that are functions."""
    converted: dict[str, Any] = {}

    def convert_with_dependencies(name: str) -> None:
        if name not in converted:
            for dependency in space.declared[name].dependencies:
                convert_with_dependencies(dependency)
            converted[name] = _convert_parameter(space.declared[name], values[name], converted, runtime)

    for name in values:
        convert_with_dependencies(name)
    return converted
