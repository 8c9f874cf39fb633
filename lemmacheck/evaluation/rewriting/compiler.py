"""The rewritten code of a function, compiled from its source."""

import __future__

import ast
import inspect
import warnings
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType
from typing import NamedTuple

from lemmacheck.evaluation.rewriting.transformer import RUNTIME_PLACEHOLDER, HookInserter

_MUTATING_METHODS = frozenset({"append", "extend", "insert", "add", "update", "setdefault"})


class RewrittenCode(NamedTuple):
    code: CodeType
    mutated_names: frozenset[str]  # variables whose items the function may assign
    assigns_globals: bool
    has_exception_handler: bool


def iter_code_objects(code: CodeType) -> Iterator[CodeType]:
    """Yield `code` and all code that is nested in it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from iter_code_objects(constant)


def _get_first_line(node: ast.stmt | ast.expr) -> int:
    return min(item.lineno for item in (node, *getattr(node, "decorator_list", ())))


def _find_mutated_names(nodes: list[ast.AST]) -> frozenset[str]:
    targets = [
        item.value
        for item in nodes
        if (isinstance(item, ast.Subscript) and isinstance(item.ctx, ast.Store))
        or (isinstance(item, ast.Attribute) and item.attr in _MUTATING_METHODS)
    ]
    return frozenset(target.id for target in targets if isinstance(target, ast.Name))


class _SourceFile:
    """The top-level statements of the file `name` with `text`, compiled with `flags`. Each part is computed once."""

    def __init__(self, name: str, text: str, flags: int) -> None:
        self._name, self._text, self._flags = name, text, flags | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        self._statements = ast.parse(text, name).body
        self._whole_codes = self._compile_statements(self._statements)
        self._unused_copies: dict[frozenset[str], list[ast.stmt]] = {}  # parsing is faster than a deep copy
        self._rewritten_codes: dict[tuple[frozenset[str], tuple[int, ...]], list[CodeType]] = {}

    def _compile_statements(self, statements: list[ast.stmt]) -> list[CodeType]:
        return list(iter_code_objects(compile(ast.Module(statements), self._name, "exec", self._flags, True)))

    def _rewrite_statements(self, indices: tuple[int, ...], optional_hooks: frozenset[str]) -> list[CodeType]:
        if optional_hooks not in self._unused_copies:
            self._unused_copies[optional_hooks] = ast.parse(self._text, self._name).body
        if (optional_hooks, indices) not in self._rewritten_codes:
            module = ast.Module([self._unused_copies[optional_hooks][index] for index in indices])
            module = ast.fix_missing_locations(HookInserter(optional_hooks).visit(module))
            self._rewritten_codes[optional_hooks, indices] = self._compile_statements(module.body)
        return self._rewritten_codes[optional_hooks, indices]

    def rewrite_function(self, original: CodeType, optional_hooks: frozenset[str]) -> RewrittenCode | None:
        """Return the rewritten code of `original`, or None if this file does not compile to it."""
        line = original.co_firstlineno

        def select_codes(codes: list[CodeType]) -> list[CodeType]:
            return [code for code in codes if (code.co_qualname, code.co_firstlineno) == (original.co_qualname, line)]

        indices = tuple(
            i for i, node in enumerate(self._statements) if _get_first_line(node) <= line <= (node.end_lineno or 0)
        )
        statements = [self._statements[index] for index in indices]
        # A file is compiled whole, and a notebook cell by statement. No match means that the source has been edited.
        if original not in (candidates := select_codes(self._whole_codes)):
            candidates = select_codes(self._compile_statements(statements))
        if original not in candidates:
            return None
        code = select_codes(self._rewrite_statements(indices, optional_hooks))[candidates.index(original)]
        nodes = (node for node in ast.walk(ast.Module(statements)) if isinstance(node, ast.FunctionDef | ast.Lambda))
        function_node = next((node for node in nodes if _get_first_line(node) == line), ast.Module(statements))
        inner_nodes = list(ast.walk(function_node))
        return RewrittenCode(
            code,
            _find_mutated_names(inner_nodes),
            any(isinstance(node, ast.Global) for node in inner_nodes),
            any(isinstance(node, ast.ExceptHandler) for node in inner_nodes),
        )


_get_source_file = lru_cache(maxsize=64)(_SourceFile)


@lru_cache(maxsize=4096)
def _rewrite_code(original: CodeType, file_name: str, optional_hooks: frozenset[str]) -> RewrittenCode | None:
    flags = original.co_flags & __future__.annotations.compiler_flag
    try:
        with warnings.catch_warnings(action="ignore"):  # the import has shown them
            source_file = _get_source_file(file_name, "".join(inspect.findsource(original)[0]), flags)
            return source_file.rewrite_function(original, optional_hooks)
    except OSError, SyntaxError:
        return None


def rewrite_code(original: CodeType, optional_hooks: frozenset[str]) -> RewrittenCode | None:
    """Return `original` with calls of the runtime and its `optional_hooks`, or None if its source is unavailable."""
    return _rewrite_code(original, original.co_filename, optional_hooks)  # code equality ignores the file


def bind_runtime(code: CodeType, runtime: object) -> CodeType:
    """Return the rewritten `code` with `runtime` as a constant, so that the function's globals need no change."""
    constants = (
        bind_runtime(constant, runtime)
        if isinstance(constant, CodeType)
        else runtime
        if type(constant) is str and constant == RUNTIME_PLACEHOLDER
        else constant
        for constant in code.co_consts
    )
    return code.replace(co_consts=tuple(constants))
