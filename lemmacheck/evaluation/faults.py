"""The conversion of an exception to a `Fault` that names a line of the claim and the point."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from lemmacheck.claims import Claim
from lemmacheck.domains.base import Values
from lemmacheck.domains.serialization import format_value
from lemmacheck.errors import ClaimError
from lemmacheck.result import Fault

_VALUES_ATTRIBUTE, _LOCATION_ATTRIBUTE = "_lemmacheck_values", "_lemmacheck_location"


class Location(NamedTuple):
    file: str
    line: int


class AuditAbortedError(Exception):
    """The claim caused `fault`, which ends its audit."""

    def __init__(self, fault: Fault) -> None:
        self.fault = fault


def attach_values(error: BaseException, values: Values) -> None:
    """Record that `error` arose at the parameter `values`."""
    vars(error)[_VALUES_ATTRIBUTE] = values


def attach_location(error: BaseException, location: Location | None) -> None:
    """Record that the cause of `error` is at `location`, which its traceback does not show."""
    vars(error)[_LOCATION_ATTRIBUTE] = location


def get_location(error: BaseException) -> Location | None:
    return vars(error).get(_LOCATION_ATTRIBUTE)


@contextmanager
def attribute_errors_to(values: Values) -> Iterator[None]:
    """Attach the parameter `values` to any exception that leaves the block."""
    try:
        yield
    except BaseException as error:
        attach_values(error, values)
        raise


def create_fault(error: BaseException, claim: Claim) -> Fault:
    """Locate `error` where it was attached, or at the innermost frame in the file of `claim`, or at its return."""
    source, values = claim.source, vars(error).get(_VALUES_ATTRIBUTE, {})
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == source.file]
    returns = [offset for offset, text in enumerate(source.code.splitlines()) if text.lstrip().startswith("return")]
    line = frames[-1].lineno if frames else source.line + (returns[-1] if returns and values else 0)
    message = str(error) if isinstance(error, ClaimError) else f"{type(error).__name__}: {error}"
    if isinstance(error, SystemExit):
        message = f"the claim called sys.exit({error.code!r}); return a relation instead"
    if isinstance(error, ZeroDivisionError):
        message += "; exclude this point from the domain, or discard it with assume()"
    point = ", ".join(f"{name} = {format_value(value)}" for name, value in values.items())
    return Fault(
        message + (f" (at {point})" if point else ""), *get_location(error) or (source.file, line or source.line)
    )
