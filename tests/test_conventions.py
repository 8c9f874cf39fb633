"""Naming conventions that ruff has no rule for."""

import ast
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
DIRECTORIES = ["lemmacheck", "nlds", "bounds", "checks", "benchmarks", "examples", "tests", "docs"]
PUBLIC_NAMES = {
    "lemmacheck": {"load", "render", "main"}.union(
        *(import_module(module).__all__ for module in ("lemmacheck", "lemmacheck.domains"))
    ),
    "nlds": set(import_module("nlds").__all__),
    # Options of a choice(), which reports display and users pass to --set.
    "checks": {"alternating", "diagonal", "random", "rotation", "snug"},
}


@pytest.mark.parametrize("directory", DIRECTORIES)
def test_only_public_functions_have_one_word_names(directory):
    one_word_names = [
        f"{file.relative_to(ROOT)}: {node.name}"
        for file in (ROOT / directory).rglob("*.py")
        for node in ast.parse(file.read_bytes()).body
        if isinstance(node, ast.FunctionDef)
        and "_" not in node.name.strip("_")
        and not node.name.endswith("__")
        and node.name not in PUBLIC_NAMES.get(directory, ())
        and (directory != "bounds" or node.name.startswith("_"))  # `lemmacheck bound` takes these names
    ]
    assert one_word_names == []
