"""`lemmacheck bound`."""

import importlib
import inspect
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from lemmacheck.cli.output import print_diagnostic
from lemmacheck.errors import UsageError
from lemmacheck.loading.imports import AuditImporter
from lemmacheck.loading.selection import format_suggestion
from lemmacheck.loading.targets import display_path, find_bundled_targets, iter_python_files
from lemmacheck.loading.values import parse_assignments

type BoundFunction = Callable[..., Any]


def print_bound(name: str | None, assignments: Sequence[str], audit_directory: Path | None) -> None:
    """Print the value at `assignments` of the function `name` in `audit_directory`. Without a name, list them all."""
    root = _resolve_root(audit_directory)
    with AuditImporter(root).activate():
        functions = _load_functions(root)
        if name is None:
            for qualified_name, function in functions.items():
                docstring = " ".join((inspect.getdoc(function) or "").split())
                print(f"{_format_usage(qualified_name, function)}\t{docstring}")
            return
        qualified_name = _resolve_name(name, functions)
        value = _evaluate_function(qualified_name, functions[qualified_name], parse_assignments(assignments))
        print(_format_value(value))


def _resolve_root(audit_directory: Path | None) -> Path:
    if audit_directory is None and not Path("bounds").is_dir() and not Path("checks").is_dir():
        print_diagnostic("There is no ./bounds, so this is the bundled audit.")
        return find_bundled_targets().roots[0]
    root = (audit_directory or Path()).expanduser().resolve()
    if not (root / "bounds").is_dir():
        raise UsageError(f"{display_path(root / 'bounds')} is not a directory")
    return root


def _load_functions(root: Path) -> dict[str, BoundFunction]:
    """Return the public functions of bounds/ in `root`, by `module.function`."""
    functions = {}
    for file in [root / "bounds" / "__init__.py", *iter_python_files(root / "bounds")]:
        module_name = ".".join(file.relative_to(root).with_suffix("").parts).removesuffix(".__init__")
        try:
            module = importlib.import_module(module_name)
        except (Exception, SystemExit) as error:
            raise UsageError(f"{display_path(file)} could not be imported. {type(error).__name__}: {error}") from None
        for name, value in vars(module).items():
            is_defined_here = callable(value) and getattr(value, "__module__", None) == module_name
            if is_defined_here and not name.startswith("_") and not inspect.isclass(value):
                functions[f"{module_name}.{name}".removeprefix("bounds.")] = value
    return functions


def _resolve_name(name: str, functions: dict[str, BoundFunction]) -> str:
    """Return the one key of `functions` that equals `name` or has it as a dotted suffix."""
    requested = name.replace("-", "_").removeprefix("bounds.")
    matches = [requested] if requested in functions else [key for key in functions if key.endswith(f".{requested}")]
    if len(matches) > 1:
        raise UsageError(f"{name} is ambiguous: write {' or '.join(matches)}")
    if not matches:
        valid_names = functions if "." in requested else dict.fromkeys(key.rpartition(".")[2] for key in functions)
        suggestion = format_suggestion(name, valid_names)
        raise UsageError(f"bounds/ has no function {name!r}.{suggestion} `lemmacheck bound` lists them")
    return matches[0]


def _evaluate_function(qualified_name: str, function: BoundFunction, values: dict[str, Any]) -> Any:
    """Call `function` with `values`. Raise a UsageError that names `qualified_name` if it raises or is undefined."""
    signature = inspect.signature(function)
    # Arrays hold floats, since NumPy's integers overflow silently and reject negative powers.
    arguments = {name: np.array(value, float) if _is_array(value) else value for name, value in values.items()}
    try:
        signature.bind_partial(**arguments)  # reports a mistyped name before the missing one
        signature.bind(**arguments)
    except TypeError as error:
        usage = _format_usage(qualified_name, function)
        raise UsageError(f"{qualified_name}: {error}. Usage: lemmacheck bound {usage}") from None
    try:
        with np.errstate(all="ignore"):
            result = function(**arguments)
    except Exception as error:
        hints = "".join(f"{name}={value} is not a number. " for name, value in values.items() if isinstance(value, str))
        raise UsageError(f"{hints}{qualified_name} raised {type(error).__name__}: {error}") from None
    if isinstance(result, complex) or (np.asarray(result).dtype.kind == "f" and np.isnan(result).any()):
        raise UsageError(f"{qualified_name} is not defined at these values: it returned {_format_value(result)}")
    return result


def _is_array(value: Any) -> bool:
    try:
        return isinstance(value, list) and np.array(value).dtype.kind in "iuf"
    except ValueError:
        raise UsageError(f"the rows of {value} differ in length") from None


def _format_usage(qualified_name: str, function: BoundFunction) -> str:
    arguments = (
        f"{name}=" if parameter.default is parameter.empty else f"[{name}={parameter.default}]"
        for name, parameter in inspect.signature(function).parameters.items()
    )
    return " ".join([qualified_name, *arguments])


def _format_value(value: Any) -> str:
    fields = value._asdict() if hasattr(value, "_asdict") else getattr(value, "__dict__", value)
    if isinstance(fields, dict) and fields:
        return "\n".join(f"{name} = {_format_value(field)}" for name, field in fields.items())
    if isinstance(value, tuple):
        return " ".join(map(_format_value, value))
    return str(value.tolist() if isinstance(value, np.ndarray | np.generic) else value)
