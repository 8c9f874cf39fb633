"""The AST transformation. It starts from the source, since the compiler folds constants in floating point."""

import ast
from collections.abc import Container
from typing import Any

from lemmacheck.evaluation.rewriting.operators import COMPARISONS

RUNTIME_PLACEHOLDER = "<lemmacheck runtime>"  # a constant of the compiled code, which a `Runtime` then replaces


def _get_member(name: str) -> ast.Attribute:
    return ast.Attribute(ast.Constant(RUNTIME_PLACEHOLDER), name)


def _call_hook(name: str, location: ast.AST, *arguments: Any) -> ast.expr:
    nodes = [argument if isinstance(argument, ast.expr) else ast.Constant(argument) for argument in arguments]
    return ast.copy_location(ast.Call(ast.copy_location(_get_member(name), location), nodes), location)


def _is_premise(node: ast.Call) -> bool:
    name = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
    return name == "assume" and len(node.args) == 1 and not node.keywords


class HookInserter(ast.NodeTransformer):
    """Replaces calls, binary operators and comparisons by methods of a `Runtime`, and uses its `optional_hooks`."""

    def __init__(self, optional_hooks: Container[str]) -> None:
        self._optional_hooks = optional_hooks

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        is_premise = _is_premise(node)
        node.func = _call_hook("resolve_callable", node.func, node.func)
        if is_premise and isinstance(condition := node.args[0], ast.BoolOp) and isinstance(condition.op, ast.And):
            # Each conjunct becomes a premise, so that passing it counts as progress.
            calls: list[ast.expr] = [ast.copy_location(ast.Call(node.func, [x]), node) for x in condition.values]
            return ast.copy_location(ast.BoolOp(ast.Or(), calls), node)
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        return _call_hook("apply_binary", node, type(node.op).__name__, self.visit(node.left), self.visit(node.right))

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.expr:
        self.generic_visit(node)
        is_hooked = isinstance(node.op, ast.Invert) and "apply_invert" in self._optional_hooks
        return _call_hook("apply_invert", node, node.operand) if is_hooked else node

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        self.generic_visit(node)
        names = [type(operator).__name__ for operator in node.ops]
        if not all(name in COMPARISONS for name in names):
            return node
        links, left = [], node.left
        for name, right in zip(names[:-1], node.comparators, strict=False):
            links.append(_call_hook("apply_comparison", node, name, left, _call_hook("store_operand", node, right)))
            left = _get_member("stored_operand")
        last = _call_hook("apply_comparison", node, names[-1], left, node.comparators[-1])
        return ast.copy_location(ast.BoolOp(ast.And(), [*links, last]), node) if links else last

    def visit_AugAssign(self, node: ast.AugAssign) -> list[ast.stmt]:
        self.generic_visit(node)
        statements: list[ast.stmt] = []

        def evaluate_once(name: str, value: ast.expr) -> ast.Name:
            statements.append(ast.Assign([ast.Name(name, ast.Store())], value))
            return ast.Name(name)

        target = node.target
        if not isinstance(target, ast.Name):
            target.value = evaluate_once("<container>", target.value)
        if isinstance(target, ast.Subscript):
            target.slice = evaluate_once("<index>", ast.Subscript(_get_member("index_builder"), target.slice))
        current = target.__replace__(ctx=ast.Load())
        value = _call_hook("apply_binary", node, type(node.op).__name__, current, node.value, True)
        return [ast.copy_location(statement, node) for statement in (*statements, ast.Assign([target], value))]

    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        is_hooked = type(node.value) in (float, complex) and "convert_literal" in self._optional_hooks
        return _call_hook("convert_literal", node, node) if is_hooked else node

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        self.generic_visit(node)
        # The compiler mangles a private name only where it is written as an attribute.
        is_hooked = isinstance(node.ctx, ast.Load) and not node.attr.startswith("__") and node.attr != "assume"
        if is_hooked and "get_attribute" in self._optional_hooks:
            return _call_hook("get_attribute", node, node.value, node.attr)
        return node

    def visit_match_case(self, node: ast.match_case) -> ast.match_case:
        pattern, node.pattern = node.pattern, ast.MatchAs()  # a pattern cannot contain calls
        self.generic_visit(node)
        node.pattern = pattern
        return node
