"""The declaration of a claim."""

import ast
import inspect
import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cached_property
from typing import Any

from lemmacheck.domains.base import Domain, Fixed
from lemmacheck.domains.rules import get_rule_parameters
from lemmacheck.domains.scalars import Constant
from lemmacheck.domains.space import require_parameters
from lemmacheck.errors import ClaimError, UsageError
from lemmacheck.result import Source
from lemmacheck.settings import EFFORTS

_ENGINE_ARGUMENTS = ("rng", "size")
_recorders: list[list[Claim]] = []


class PremiseRejected(BaseException):
    """A premise is false at this point. It is not an `Exception`, so that a claim's own handlers do not catch it."""


def assume(condition: Any) -> None:
    """State a premise: the point is discarded if `condition` is false."""
    if getattr(condition, "size", 1) != 1:
        raise ClaimError(
            f"assume() takes one truth value, not {condition.size}; "
            "use np.all(...), or given= to condition on a random event"
        )
    if not condition:
        raise PremiseRejected


@dataclass(frozen=True, eq=False, repr=False)
class Claim:
    """A function that returns a relation, and the domains over which the relation is claimed to hold."""

    id: str
    function: Callable[..., Any]
    domains: Mapping[str, Domain]
    erratum: str | None = None
    repairs: str | None = None
    relaxes: str | None = None
    uses: tuple[str, ...] = ()
    latex: str | None = None
    premises: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    cost: float | Callable[..., float] | None = None
    min_effort: str = "quick"
    min_samples: int = 0
    min_batch: int = 1
    validation_error: str | None = None  # deferred to the audit, so that the file's other claims still run

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.function(*args, **kwargs)

    def __repr__(self) -> str:
        return f"<claim {self.id}>"

    @cached_property
    def statement(self) -> str:
        return inspect.getdoc(self.function) or ""

    @cached_property
    def source(self) -> Source:
        function = inspect.unwrap(getattr(self.function, "func", self.function))
        code = getattr(function, "__code__", None)
        if code is None:
            return Source("<unknown>", 0)
        try:
            text = textwrap.dedent(inspect.getsource(function))
        except OSError:
            text = ""
        return Source(code.co_filename, code.co_firstlineno, text)

    @cached_property
    def assumptions(self) -> tuple[str, ...]:
        """The conditions in the function's own calls of `assume`."""
        try:
            nodes = ast.walk(ast.parse(self.source.code))
        except SyntaxError:
            return ()
        calls = (node for node in nodes if isinstance(node, ast.Call) and node.args)
        return tuple(ast.unparse(call.args[0]) for call in calls if ast.unparse(call.func).split(".")[-1] == "assume")

    @cached_property
    def arguments(self) -> tuple[str, ...]:
        """The names of the keyword arguments that the function is called with."""
        parameters = inspect.signature(self.function).parameters
        if any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters.values()):
            return (*self.domains, *(name for name in _ENGINE_ARGUMENTS if name in parameters.keys() - self.domains))
        return tuple(name for name in parameters if name in self.domains or name in _ENGINE_ARGUMENTS)

    @cached_property
    def takes_rng(self) -> bool:
        return "rng" in self.arguments

    @cached_property
    def takes_size(self) -> bool:
        return "size" in self.arguments

    @property
    def constants(self) -> tuple[str, ...]:
        """The names of the unnamed constants."""
        return tuple(name for name, domain in self.domains.items() if isinstance(domain, Constant))

    def validate(self) -> None:
        """Raise ClaimError if the declaration is invalid."""
        if self.validation_error:
            raise ClaimError(self.validation_error)
        require_parameters(get_rule_parameters(self.function), [*self.domains, *_ENGINE_ARGUMENTS], "the function")
        require_parameters(get_rule_parameters(self.cost), self.domains, "cost")
        for name, domain in self.domains.items():
            require_parameters(getattr(domain, "depends_on", ()), self.domains, f"the constant {name}")
            if name in _ENGINE_ARGUMENTS:
                raise ClaimError(f"the engine supplies {name}, so it cannot be a parameter; rename it")
        if self.takes_size and not self.takes_rng:
            raise ClaimError("the function takes size but no rng; add rng, and draw every random number from it")

    def pinned(self, /, **values: Any) -> Claim:
        """Return a copy of this claim in which the parameters or constants named in `values` are fixed."""
        domains = dict(self.domains)
        for name, raw_value in values.items():
            if name not in domains:
                matches = get_close_matches(name, domains, 1)
                hint = f"did you mean {matches[0]}?" if matches else f"it has {', '.join(domains) or 'none'}"
                raise UsageError(f"{self.id} has no parameter {name}; {hint}")
            value = domains[name].coerce_value(raw_value)
            if not domains[name].contains(value, {}):
                raise UsageError(f"{name} = {raw_value!r} is outside its domain in {self.id}: {domains[name]}")
            domains[name] = Fixed(value, declared_domain=domains[name])
        return replace(self, domains=domains)


@contextmanager
def record_claims() -> Iterator[list[Claim]]:
    """Yield a list that collects every claim declared inside the block."""
    _recorders.append([])
    try:
        yield _recorders[-1]
    finally:
        _recorders.pop()


def _to_tuple(option_value: Any) -> tuple[Any, ...]:
    """Return `option_value`, one item or a list of them, as a tuple in which each claim is replaced by its id."""
    items = option_value if isinstance(option_value, list | tuple) else [option_value]
    return tuple(item.id if isinstance(item, Claim) else item for item in items)


def _get_validation_error(option: str, value: Any) -> str | None:
    match option:
        case "uses" | "premises" | "notes":
            is_valid, expected = all(isinstance(item, str) for item in value), "a list of strings"
        case "cost":
            is_valid = value is None or callable(value) or isinstance(value, int | float)
            expected = "a number or a function"
        case "min_effort":
            is_valid, expected = isinstance(value, str) and value in EFFORTS, f"one of {', '.join(EFFORTS)}"
        case "min_samples" | "min_batch":
            is_valid, expected = isinstance(value, int) and value >= 0, "a non-negative integer"
        case _:
            is_valid, expected = value is None or (isinstance(value, str) and bool(value)), "a non-empty string"
    if is_valid:
        return None
    return f"{option}= is an option of claim() and takes {expected}; a parameter needs another name"


def claim(
    id: str,
    /,
    *,
    erratum: str | None = None,
    repairs: str | Claim | None = None,
    relaxes: str | None = None,
    uses: Sequence[str | Claim] = (),
    latex: str | None = None,
    premises: Sequence[str] = (),
    notes: Sequence[str] = (),
    cost: float | Callable[..., float] | None = None,
    min_effort: str = "quick",
    min_samples: int = 0,
    min_batch: int = 1,
    **domains: Any,
) -> Callable[[Callable[..., Any]], Claim]:
    """Declare, under `id`, that the decorated function's relation holds for all parameter values in `domains`."""
    if not isinstance(id, str) or not id.strip():
        raise ClaimError('claim() takes an id first, as in @claim("lemma-1", n=integers(1, 10))')
    options: dict[str, Any] = {"erratum": erratum, "repairs": _to_tuple(repairs)[0], "relaxes": relaxes, "latex": latex}
    options |= {"uses": _to_tuple(uses), "premises": _to_tuple(premises), "notes": _to_tuple(notes), "cost": cost}
    options |= {"min_effort": min_effort, "min_samples": min_samples, "min_batch": min_batch}
    errors = {option: error for option, value in options.items() if (error := _get_validation_error(option, value))}
    valid_options = {option: value for option, value in options.items() if option not in errors}
    declared_domains = {name: value if isinstance(value, Domain) else Fixed(value) for name, value in domains.items()}

    def declare_claim(function: Callable[..., Any]) -> Claim:
        # Decorators may be stacked, to state one function over several domains.
        body = function.function if isinstance(function, Claim) else function
        declared = Claim(
            id, body, declared_domains, validation_error=next(iter(errors.values()), None), **valid_options
        )
        for recorder in _recorders:
            recorder.append(declared)
        return declared

    return declare_claim
