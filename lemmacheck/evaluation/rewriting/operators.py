"""The operator table that all runtimes share. Rewritten code names an operator by its AST class."""

import operator
from collections.abc import Callable
from typing import Any, NamedTuple


class BinaryOperator(NamedTuple):
    function: Callable[[Any, Any], Any]
    in_place_function: Callable[[Any, Any], Any]


BINARY_OPERATORS = {
    "Add": BinaryOperator(operator.add, operator.iadd),
    "Sub": BinaryOperator(operator.sub, operator.isub),
    "Mult": BinaryOperator(operator.mul, operator.imul),
    "Div": BinaryOperator(operator.truediv, operator.itruediv),
    "FloorDiv": BinaryOperator(operator.floordiv, operator.ifloordiv),
    "Mod": BinaryOperator(operator.mod, operator.imod),
    "Pow": BinaryOperator(operator.pow, operator.ipow),
    "MatMult": BinaryOperator(operator.matmul, operator.imatmul),
    "LShift": BinaryOperator(operator.lshift, operator.ilshift),
    "RShift": BinaryOperator(operator.rshift, operator.irshift),
    "BitAnd": BinaryOperator(operator.and_, operator.iand),
    "BitOr": BinaryOperator(operator.or_, operator.ior),
    "BitXor": BinaryOperator(operator.xor, operator.ixor),
}
COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "Lt": operator.lt,
    "LtE": operator.le,
    "Gt": operator.gt,
    "GtE": operator.ge,
    "Eq": operator.eq,
    "NotEq": operator.ne,
}
