"""Relations, and the chain of relations that one call of a claim returns."""

from typing import Any, Literal, NoReturn

from lemmacheck.errors import ClaimError

type Operator = Literal["<=", ">=", "=="]
type Symbol = Literal["<=", ">=", "==", "<", ">"]
type RelationChain = tuple[Relation, ...]

_STRICT_SYMBOLS: dict[Operator, Symbol] = {"<=": "<", ">=": ">"}


class Relation:
    """The statement `left operator right` about two terms, which their comparison operators construct.

    With `is_strict`, equality is a violation.
    """

    __slots__ = ("is_strict", "left", "operator", "right")

    def __init__(self, left: Any, operator: Operator, right: Any, is_strict: bool = False) -> None:
        self.left, self.operator, self.right, self.is_strict = left, operator, right, is_strict

    @property
    def symbol(self) -> Symbol:
        """The operator as the claim wrote it."""
        return _STRICT_SYMBOLS[self.operator] if self.is_strict else self.operator

    def __bool__(self) -> NoReturn:
        raise ClaimError(
            "a relation has no truth value, so it cannot be chained (a <= P(x) <= b), asserted, joined by 'and', or "
            "put in max(); return one relation, and write a claim for each part or use abs(P(x) - middle) <= radius"
        )

    def get_leaves(self) -> list[Any]:
        """Return the leaf terms of both sides, from left to right."""
        return [*self.left.iter_leaves(), *self.right.iter_leaves()]


def to_relation_chain(return_value: object) -> RelationChain:
    """Return the relations in a claim's `return_value`. A single relation is a chain of length 1."""
    if type(return_value) is Relation:
        return (return_value,)
    actual = "nothing; add a return" if return_value is None else f"{type(return_value).__name__}, not a relation"
    raise ClaimError(f"the claim returned {actual}. Return one such as P(event) <= bound or always(x) <= bound")
