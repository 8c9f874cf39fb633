"""The search for the exact implementation of a library function."""

import sys
from collections.abc import Callable, Hashable
from functools import cache
from importlib import import_module
from types import MethodType
from typing import Any

from lemmacheck.evaluation.exact.registry import IMPLEMENTATIONS

# Each module of this package, and the library that it implements. It is imported only once a claim has imported that
# library, since `scipy.stats` takes longer to import than a small audit takes to run.
_LIBRARY_NAMES = {
    "builtins": "builtins",
    "elementary": "numpy",
    "arrays": "numpy",
    "norms": "numpy",
    "numpy_linalg": "numpy",
    "polynomials": "numpy",
    "polynomial_series": "numpy.polynomial",
    "math_special": "math",
    "scipy_linalg": "scipy.linalg",
    "scipy_special": "scipy.special",
    "scipy_stats": "scipy.stats",
}


@cache
def _import_implementations(module_name: str) -> None:
    import_module(f"{__package__}.{module_name}")


def find_implementation(function: Any) -> Callable[..., Any] | None:
    """Return the exact implementation of the library `function`, or None if it has none."""
    if not isinstance(function, Hashable):
        return None
    if function not in IMPLEMENTATIONS:
        for module_name, library_name in _LIBRARY_NAMES.items():
            if library_name in sys.modules:
                _import_implementations(module_name)
    # The entry for a method has the key (class, name). It takes the object, and returns the implementation or None.
    if isinstance(function, MethodType):
        bind = IMPLEMENTATIONS.get((type(function.__self__), getattr(function, "__name__", None)))
        if bind is not None:
            return bind(function.__self__)
    return IMPLEMENTATIONS.get(function)
