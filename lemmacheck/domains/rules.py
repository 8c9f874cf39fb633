"""Rules: a bound, a size or a cost, given as a constant, a parameter's name, or a function of parameters."""

import inspect
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from lemmacheck.domains.serialization import format_value


@cache
def _get_required_arguments(function: Callable[..., Any]) -> tuple[str, ...]:
    parameters = inspect.signature(function).parameters.values()
    return tuple(p.name for p in parameters if p.default is p.empty and p.kind not in (p.VAR_KEYWORD, p.VAR_POSITIONAL))


def get_rule_parameters(rule: Any) -> tuple[str, ...]:
    """Return the names of the parameters that `rule` refers to."""
    if isinstance(rule, str):
        return (rule,)
    return _get_required_arguments(rule) if callable(rule) else ()


def evaluate_rule(rule: Any, values: Mapping[str, Any]) -> Any:
    """Return the value of `rule` at the parameter `values`."""
    if isinstance(rule, str):
        return values[rule]
    return rule(**{name: values[name] for name in _get_required_arguments(rule)}) if callable(rule) else rule


def format_rule(rule: Any) -> str:
    if isinstance(rule, str):
        return rule
    return f"f({', '.join(get_rule_parameters(rule))})" if callable(rule) else format_value(rule)
