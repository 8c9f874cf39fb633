"""The object that rewritten code calls, and its traversal of the user's helpers."""

import functools
from collections.abc import Callable
from enum import Enum
from types import BuiltinMethodType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np

from lemmacheck.claims import Claim
from lemmacheck.evaluation.rewriting.compiler import RewrittenCode, bind_runtime, iter_code_objects, rewrite_code
from lemmacheck.evaluation.rewriting.operators import BINARY_OPERATORS, COMPARISONS
from lemmacheck.evaluation.user_code import is_user_file

type Function = Callable[..., Any]

MAX_CACHED_FUNCTION_COUNT = 1024  # a claim may create callable objects without end
_CachedFunction = type(functools.cache(len))


class Obstacle(Enum):
    """Why a function of the user is not rewritten."""

    NO_SOURCE = "the source of {}() is unavailable or has been edited"
    SHARED_STATE = "{}() modifies state that outlives the call"


def _modifies_shared_state(function: FunctionType, rewritten: RewrittenCode) -> bool:
    """Return whether `function` may store a number where a later call in another arithmetic would find it."""
    if not rewritten.mutated_names:
        return rewritten.assigns_globals
    code = function.__code__
    shared = {name: function.__globals__.get(name) for name in rewritten.mutated_names.intersection(code.co_names)}
    shared |= zip(reversed(code.co_varnames[: code.co_argcount]), reversed(function.__defaults__ or ()), strict=False)
    shared |= zip(code.co_freevars, (cell.cell_contents for cell in function.__closure__ or ()), strict=True)
    is_mutated = any(isinstance(shared.get(name), dict | list | set | np.ndarray) for name in rewritten.mutated_names)
    return is_mutated or rewritten.assigns_globals


class Runtime:
    """Runs the function of `claim` and the user's helpers as written. A subclass changes the arithmetic."""

    optional_hooks: frozenset[str] = frozenset()  # of apply_invert, convert_literal and get_attribute
    changes_numbers = True  # whether its results must be kept out of caches and other shared state
    index_builder = np.s_

    def __init__(self, claim: Claim) -> None:
        self.stored_operand: Any = None  # the middle of a chained comparison
        self.has_exception_handler = False  # in any function so far
        self._claim_file_name = claim.source.file
        # By the id of the original, which the entry keeps alive. Hashing code is slow.
        self._codes: dict[int, tuple[CodeType, CodeType | Obstacle | None]] = {}
        self._library_functions: dict[int, tuple[Function, Function]] = {}
        self._cached_functions: dict[Any, Function] = {}

    def apply_binary(self, name: str, left: Any, right: Any, is_in_place: bool = False) -> Any:
        return BINARY_OPERATORS[name][is_in_place](left, right)

    def apply_comparison(self, name: str, left: Any, right: Any) -> Any:
        return COMPARISONS[name](left, right)

    def store_operand(self, value: Any) -> Any:
        self.stored_operand = value
        return value

    def wrap_library_function(self, function: Function) -> Function:
        """Return what to call in place of the library `function`. A method of an array arrives unbound."""
        return function

    def wrap_opaque_function(self, function: Function, obstacle: Obstacle) -> Function:
        """Return what to call in place of the user's `function`, which has an `obstacle`."""
        return function

    def resolve_callable(self, function: Any) -> Any:
        """Return what to call in place of `function`."""
        if (entry := self._library_functions.get(id(function))) is not None:
            return entry[1]
        if isinstance(getattr(function, "__self__", None), np.random.Generator):
            return function
        if type(function) is FunctionType:
            code = self._get_code(function)
            if isinstance(code, CodeType):
                return function if code is function.__code__ else self._copy_function(function, code)
            if code is not None:
                return self.wrap_opaque_function(function, code)
        elif type(function) is BuiltinMethodType and not isinstance(function.__self__, ModuleType | None):
            if isinstance(owner := function.__self__, np.ndarray | np.generic):
                return MethodType(self.resolve_callable(getattr(type(owner), function.__name__)), owner)
            return self.wrap_library_function(function)
        elif type(function) is not np.ufunc and (resolved := self._resolve_wrapper(function)):
            return resolved
        wrapped = self.wrap_library_function(function)
        if type(function) is not MethodType and len(self._library_functions) < MAX_CACHED_FUNCTION_COUNT:
            self._library_functions[id(function)] = function, wrapped
        return wrapped

    def resolve_arguments(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> tuple[list[Any], dict[str, Any]]:
        """Return `args` and `kwargs` with the user's functions resolved, for a library function that calls them."""

        def resolve_argument(value: Any) -> Any:
            return self.resolve_callable(value) if self.is_user_callable(value) else value

        return list(map(resolve_argument, args)), {name: resolve_argument(value) for name, value in kwargs.items()}

    def is_user_callable(self, value: Any) -> bool:
        """Return whether `value` is a function of the user, or a method, partial or cache of one."""
        if not callable(value):
            return False
        match value:
            case FunctionType():
                return self._get_code(value) is not None
            case MethodType():
                return self.is_user_callable(value.__func__)
            case functools.partial():
                return self.is_user_callable(value.func)
        return isinstance(value, _CachedFunction) and self.is_user_callable(value.__wrapped__)

    def clear_caches(self) -> None:
        """Discard the results of the user's cached functions."""
        self._cached_functions.clear()

    def _get_code(self, function: FunctionType) -> CodeType | Obstacle | None:
        """Return the rewritten code of `function`, or None if it belongs to a library."""
        original = function.__code__
        if id(original) not in self._codes:
            self._codes[id(original)] = original, self._create_code(function)
        return self._codes[id(original)][1]

    def _create_code(self, function: FunctionType) -> CodeType | Obstacle | None:
        if not is_user_file(function.__code__.co_filename, self._claim_file_name):
            return None
        if (rewritten := rewrite_code(function.__code__, self.optional_hooks)) is None:
            return Obstacle.NO_SOURCE
        if self.changes_numbers and _modifies_shared_state(function, rewritten):
            return Obstacle.SHARED_STATE
        self.has_exception_handler |= rewritten.has_exception_handler
        code = bind_runtime(rewritten.code, self)
        self._codes |= {id(inner): (inner, inner) for inner in iter_code_objects(code)}
        return code

    @staticmethod
    def _copy_function(function: FunctionType, code: CodeType) -> FunctionType:
        return FunctionType(
            code, function.__globals__, None, function.__defaults__, function.__closure__, function.__kwdefaults__
        )

    def _resolve_wrapper(self, function: Any) -> Function | None:
        """Return the replacement for a `function` that only forwards to another, or None for any other."""
        match function:
            case Claim():
                return self.resolve_callable(function.function)
            case functools.partial():
                return functools.partial(self.resolve_callable(function.func), *function.args, **function.keywords)
            case MethodType() if self.is_user_callable(function):
                return MethodType(self.resolve_callable(function.__func__), function.__self__)
            case np.vectorize() if self.is_user_callable(function.pyfunc):
                return self.vectorize_function(function)
            case type():
                return self._resolve_class(function)
        if isinstance(function, _CachedFunction) and self.is_user_callable(function):
            if self.changes_numbers and function not in self._cached_functions:
                self._cached_functions[function] = functools.cache(self.resolve_callable(function.__wrapped__))
            return self._cached_functions.get(function, function)
        method = getattr(type(function), "__call__", None)  # noqa: B004
        return MethodType(self.resolve_callable(method), function) if self.is_user_callable(method) else None

    def vectorize_function(self, function: np.vectorize) -> Function:
        """Return the replacement for the vectorized `function` of the user."""
        resolved = self.resolve_callable(function.pyfunc)
        return np.vectorize(resolved, function.otypes, excluded=function.excluded, signature=function.signature)

    def _resolve_class(self, cls: type[Any]) -> Function | None:
        initializer = cls.__init__
        is_plain_class = type(cls).__call__ is type.__call__ and not any(
            "__new__" in vars(base) for base in cls.__mro__[:-1]
        )
        if not is_plain_class or not self.is_user_callable(initializer):
            return None
        if self._get_code(initializer) is Obstacle.NO_SOURCE:  # generated, as for a dataclass
            return cls

        def create_instance(*args: Any, **kwargs: Any) -> Any:
            instance = object.__new__(cls)
            self.resolve_callable(initializer)(instance, *args, **kwargs)
            return instance

        return create_instance
