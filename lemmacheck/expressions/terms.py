"""The sides of a relation, as expression trees over known and estimated quantities."""

from collections.abc import Callable, Iterator
from typing import Any, NoReturn

import numpy as np

from lemmacheck.errors import ClaimError
from lemmacheck.expressions.relations import Operator, Relation

_COMPARISONS: dict[str, tuple[Operator, bool]] = {  # the operator, and whether it is strict
    "less_equal": ("<=", False),
    "greater_equal": (">=", False),
    "equal": ("==", False),
    "less": ("<=", True),
    "greater": (">=", True),
}
OPERATIONS = frozenset(
    "add subtract multiply divide power negative absolute square sqrt exp log log1p expm1 minimum maximum".split()  # noqa: SIM905
)


def _make_operator(name: str) -> Callable[[Term, Any], Term]:
    return lambda self, other: apply_operation(name, self, other)


def _make_reflected_operator(name: str) -> Callable[[Term, Any], Term]:
    return lambda self, other: apply_operation(name, other, self)


class Term:
    """One side of a relation, or a subexpression of one."""

    __slots__ = ()

    __add__, __radd__ = _make_operator("add"), _make_reflected_operator("add")
    __sub__, __rsub__ = _make_operator("subtract"), _make_reflected_operator("subtract")
    __mul__, __rmul__ = _make_operator("multiply"), _make_reflected_operator("multiply")
    __truediv__, __rtruediv__ = _make_operator("divide"), _make_reflected_operator("divide")
    __pow__, __rpow__ = _make_operator("power"), _make_reflected_operator("power")

    def __neg__(self) -> Term:
        return apply_operation("negative", self)

    def __abs__(self) -> Term:
        return apply_operation("absolute", self)

    def __le__(self, other: Any) -> Relation:
        return Relation(self, "<=", to_term(other))

    def __ge__(self, other: Any) -> Relation:
        return Relation(self, ">=", to_term(other))

    def __eq__(self, other: Any) -> Relation:  # type: ignore[override]
        return Relation(self, "==", to_term(other))

    def __lt__(self, other: Any) -> Relation:
        return Relation(self, "<=", to_term(other), is_strict=True)

    def __gt__(self, other: Any) -> Relation:
        return Relation(self, ">=", to_term(other), is_strict=True)

    def __ne__(self, other: Any) -> NoReturn:
        raise ClaimError("the relations are <, <=, ==, >= and >; for a != b, write abs(a - b) > 0")

    def __float__(self) -> NoReturn:
        raise ClaimError("a term is not a number; use + - * / **, abs, np.sqrt, np.log or np.exp on it, not math's")

    def __bool__(self) -> NoReturn:
        raise ClaimError("a term has no truth value; return a relation such as P(event) <= bound")

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        name = ufunc.__name__
        if name in _COMPARISONS:
            operator, is_strict = _COMPARISONS[name]
            return Relation(to_term(inputs[0]), operator, to_term(inputs[1]), is_strict)
        if name == "not_equal":
            self.__ne__(None)
        if name not in OPERATIONS or method != "__call__" or options:
            raise ClaimError(f"np.{name} does not take a term; those that do are {', '.join(sorted(OPERATIONS))}")
        return apply_operation(name, *inputs)

    def iter_leaves(self) -> Iterator[Term]:
        """Yield the leaves of the expression tree, from left to right."""
        yield self


class Known(Term):
    """A number or an array. The relation must hold for each entry at which `given` is true."""

    __slots__ = ("given", "scale", "value")

    def __init__(self, value: Any, given: np.ndarray | None = None, scale: Any = None) -> None:
        self.value, self.given, self.scale = value, given, scale


class Matrix(Known):
    """Symmetric matrices in the last two axes, compared in the semidefinite order."""

    __slots__ = ()


class Between(Term):
    """A number that lies in [`low`, `high`], except with probability `miss`."""

    __slots__ = ("high", "low", "miss")

    def __init__(self, low: np.ndarray, high: np.ndarray, miss: float | None) -> None:
        self.low, self.high, self.miss = low, high, miss


class Mean(Term):
    """The expectation of independent `samples`, one row per replicate. Boolean samples give a probability."""

    __slots__ = ("given", "high", "low", "samples", "weights")

    def __init__(
        self, samples: np.ndarray, low: Any, high: Any, given: np.ndarray | None, weights: np.ndarray | None = None
    ) -> None:
        self.samples, self.low, self.high, self.given, self.weights = samples, low, high, given, weights


class Tail(Term):
    """P(`score`(Z) >= `threshold`) for a standard normal Z in `dim` dimensions, which the engine draws."""

    __slots__ = ("dim", "score", "threshold")

    def __init__(self, score: Callable[[np.ndarray], Any], threshold: float, dim: int) -> None:
        self.score, self.threshold, self.dim = score, threshold, dim


class Operation(Term):
    """The NumPy function `name`, applied to `operands`."""

    __slots__ = ("name", "operands")

    def __init__(self, name: str, operands: tuple[Term, ...]) -> None:
        self.name, self.operands = name, operands

    def iter_leaves(self) -> Iterator[Term]:
        for operand in self.operands:
            yield from operand.iter_leaves()


def to_term(value: Any) -> Term:
    return value if isinstance(value, Term) else Known(value)


def apply_operation(name: str, *operands: Any) -> Term:
    """Return the term for the NumPy function `name` of `operands`. If all are known, it is evaluated immediately."""
    terms = tuple(map(to_term, operands))
    known = [term for term in terms if isinstance(term, Known)]
    if len(known) < len(terms):
        if any(isinstance(term, Matrix) for term in known):
            raise ClaimError("loewner() combines with numbers and matrices only; use the conservative interval bound")
        return Operation(name, terms)
    term_type = Matrix if any(isinstance(term, Matrix) for term in known) else Known
    value = getattr(np, name)(*(term.value for term in known))
    conditions = [term.given for term in known if term.given is not None]
    scales = [term.scale for term in known if term.scale is not None]
    scale = None
    if scales and name in ("multiply", "divide"):
        scale = abs(getattr(np, name)(*(term.value if term.scale is None else term.scale for term in known)))
    elif scales:
        scale = sum(scales)
    return term_type(value, np.logical_and.reduce(conditions) if conditions else None, scale)
