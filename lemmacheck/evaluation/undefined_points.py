"""Exceptions that are no fault of the claim: floating point caused them, or the formula is undefined on a null set."""

import itertools
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import Any

import numpy as np

from lemmacheck.domains.arrays import Simplex, Sphere
from lemmacheck.domains.base import Values
from lemmacheck.domains.point import Point
from lemmacheck.errors import NotANumberError
from lemmacheck.evaluation.backends.base import Arguments, Backend, copy_arrays
from lemmacheck.evaluation.backends.nan_tracing import find_nan_origin, has_nan
from lemmacheck.evaluation.backends.recording import RecordingBackend, list_included_values
from lemmacheck.evaluation.evaluator import Call, ClaimEvaluator
from lemmacheck.evaluation.faults import attach_location, attach_values, get_location
from lemmacheck.evaluation.float_errors import RANGE_ERRORS, detect_float_errors, is_undefined_error
from lemmacheck.evaluation.profile import ClaimKind
from lemmacheck.evaluation.unusable_points import UndefinedPointError, UnusablePointError
from lemmacheck.random_streams import create_generator

__all__ = ["UndefinedPointError", "UnusablePointError", "classify_errors", "classify_exception"]

NEARBY_DISTANCES = (1e-9, 1e-7, 1e-5) * 4  # as fractions of the way to a typical point
APPROACH_EXPONENTS = (0, 280, 1000)  # a nearby point is moved closer by these powers of 10
TYPICAL_COORDINATE_RANGE = (0.05, 0.4)  # in magnitude; away from 0, and from the far end of an unbounded range


def iter_nearby_values(evaluator: ClaimEvaluator, values: Values) -> Iterator[dict[str, Any]]:
    """Yield members of the domain around the parameter `values`, with the same integers and choices."""
    space, rng = evaluator.space, create_generator(evaluator.profile.derive_stream("nearby"))
    names = [name for name, domain in space.domains.items() if name in values and not domain.is_discrete]
    layout = space.create_layout(Point({}, {name: value for name, value in values.items() if name not in names}))
    for distance in NEARBY_DISTANCES if names else ():
        coordinates = rng.uniform(*TYPICAL_COORDINATE_RANGE, layout.width)
        coordinates *= np.where(layout.lower_bounds < 0, rng.choice((-1, 1), layout.width), 1)
        typical = layout.decode(np.where(layout.scale_mask, 0.0, coordinates)[None])[0]
        if typical is None:
            continue
        nearby = dict(values)
        for name in names:
            domain, value, target = space.domains[name], values[name], typical[name]
            if not isinstance(value, float | np.ndarray) or np.shape(value) != np.shape(target):
                continue
            if domain.is_scaled and np.any(value) and not isinstance(domain, Simplex):
                target = target * np.abs(value).max()
            moved = value + distance * rng.uniform(0.5, 1) * (target - value)
            nearby[name] = moved / np.linalg.norm(moved) if isinstance(domain, Sphere) else moved
        if space.contains(nearby):
            yield nearby


def _approach_value(value: Any, nearby: Any, factor: Fraction) -> Any:
    """Return `value` + `factor` * (`nearby` - `value`), in floats where they can hold it, and else in fractions."""
    if not isinstance(value, float | np.ndarray) or nearby is value:
        return value
    floats = value + float(factor) * (nearby - value)
    if np.all((floats != value) | (nearby == value)):
        return floats
    to_fractions = np.frompyfunc(lambda x: Fraction(repr(x)), 1, 1)
    return to_fractions(value) + (to_fractions(nearby) - to_fractions(value)) * factor


def list_approaching_values(evaluator: ClaimEvaluator, values: Values) -> list[dict[str, Any]]:
    """Return members of the domain that converge to the parameter `values` from two directions."""
    return [
        {name: _approach_value(value, nearby[name], Fraction(1, 10**exponent)) for name, value in values.items()}
        for nearby in itertools.islice(iter_nearby_values(evaluator, values), 2)
        for exponent in APPROACH_EXPONENTS
    ]


def _is_undefined(evaluator: ClaimEvaluator, call: Call, backend: Backend | None) -> bool:
    """Return whether `call` satisfies the premises, and gives a NaN or its exception without any overflow."""
    try:
        if evaluator.profile.kind is not ClaimKind.SAMPLED:
            evaluator.compare_call(call)
            return False
        relation = evaluator.evaluate_call(call, backend)
        if relation is None or not any(map(has_nan, list_included_values(relation))):
            return False
    except OverflowError:
        return False
    except Exception as error:
        if not is_undefined_error(error):
            raise
    return not detect_float_errors(evaluator, call) & RANGE_ERRORS


def classify_exception(evaluator: ClaimEvaluator, call: Call, error: Exception) -> UnusablePointError:
    """Return why `error` makes the point of `call` unusable. Raise `error` again if the claim is at fault."""
    attach_values(error, call.values)
    if isinstance(error, UnusablePointError):
        return error
    if isinstance(error, OverflowError):
        return UnusablePointError(f"beyond floating point: {error}")
    if not is_undefined_error(error):
        raise error
    backend = RecordingBackend(evaluator.claim) if evaluator.profile.kind is ClaimKind.SAMPLED else None
    if detect_float_errors(evaluator, call) & RANGE_ERRORS:
        return UnusablePointError("beyond floating point: the numbers overflow or underflow")
    if backend and not _is_undefined(evaluator, call, backend):  # then other draws caused it
        raise error
    nearby_calls = (call._replace(values=values) for values in iter_nearby_values(evaluator, call.values))
    if all(_is_undefined(evaluator, nearby_call, backend) for nearby_call in nearby_calls):
        raise error
    return UndefinedPointError()


def locate_nan(evaluator: ClaimEvaluator, call: Call, error: BaseException) -> None:
    """If `error` reports a NaN from `call`, attach the line at which that arose."""
    if isinstance(error, NotANumberError) and get_location(error) is None:
        rng = create_generator(call.stream) if evaluator.claim.takes_rng else None
        attach_location(error, find_nan_origin(evaluator.claim, Arguments(copy_arrays(call.values), rng, call.size)))


@contextmanager
def classify_errors(evaluator: ClaimEvaluator, call: Call) -> Iterator[None]:
    """Replace an exception from `call` by an `UnusablePointError`, unless the claim is at fault."""
    try:
        yield
    except Exception as error:
        try:
            unusable = classify_exception(evaluator, call, error)
        except NotANumberError:
            locate_nan(evaluator, call, error)
            raise
        raise unusable from None
