"""The expressions of `-k`, in pytest's grammar. pytest's own parser is not public.

disjunction: conjunction ("or" conjunction)*
conjunction: operand ("and" operand)*
operand:     "not" operand | "(" disjunction ")" | substring
"""

import re
from collections import deque
from collections.abc import Callable
from typing import NoReturn

from lemmacheck.errors import UsageError

type IdMatcher = Callable[[str], bool]

_SUBSTRING = re.compile(r"[\w:+\-.\[\]\\/]+")
# Any other character is a token by itself: a parenthesis, or one that the parser rejects.
_TOKEN = re.compile(rf"{_SUBSTRING.pattern}|[^ \t]")


def compile_matcher(expression: str) -> IdMatcher:
    """Return a predicate on claim ids. Substrings of `expression` ignore case, and a blank one matches every id."""
    if not expression.strip():
        return lambda _: True
    try:
        return _Parser(expression).parse_expression()
    except RecursionError:
        raise UsageError(f"-k {expression!r} is nested too deeply. Simplify it") from None


class _Parser:
    """A recursive-descent parser for `expression`, with a method for each rule of the grammar."""

    def __init__(self, expression: str) -> None:
        self._expression = expression
        self._tokens = deque(_TOKEN.findall(expression.strip()))

    def parse_expression(self) -> IdMatcher:
        matcher = self._parse_disjunction()
        if self._tokens:
            self._reject_token("'and', 'or' or the end of input")
        return matcher

    def _parse_disjunction(self) -> IdMatcher:
        operands = [self._parse_conjunction()]
        while self._accept_token("or"):
            operands.append(self._parse_conjunction())
        return lambda claim_id: any(operand(claim_id) for operand in operands)

    def _parse_conjunction(self) -> IdMatcher:
        operands = [self._parse_operand()]
        while self._accept_token("and"):
            operands.append(self._parse_operand())
        return lambda claim_id: all(operand(claim_id) for operand in operands)

    def _parse_operand(self) -> IdMatcher:
        if self._accept_token("not"):
            negated = self._parse_operand()
            return lambda claim_id: not negated(claim_id)
        if self._accept_token("("):
            enclosed = self._parse_disjunction()
            if not self._accept_token(")"):
                self._reject_token("')'")
            return enclosed
        if not self._tokens or self._tokens[0] in ("and", "or") or not _SUBSTRING.fullmatch(self._tokens[0]):
            self._reject_token("a substring, 'not' or '('")
        substring = self._tokens.popleft().lower()
        return lambda claim_id: substring in claim_id.lower()

    def _accept_token(self, token: str) -> bool:
        """Consume the next token if it is `token`, and return whether it was."""
        is_next = bool(self._tokens) and self._tokens[0] == token
        if is_next:
            self._tokens.popleft()
        return is_next

    def _reject_token(self, expected: str) -> NoReturn:
        actual = repr(self._tokens[0]) if self._tokens else "the end of input"
        raise UsageError(
            f"-k {self._expression!r}: expected {expected}, got {actual}. "
            "Combine substrings of ids with and, or, not and parentheses"
        )
