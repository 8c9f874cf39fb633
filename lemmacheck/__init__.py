"""Audit proofs numerically: state a lemma in NumPy, and search for parameters that violate it."""

from lemmacheck.report.display import register_display_methods

# Lazy, so that `--help` and the pytest plugin do not import NumPy.
lazy from lemmacheck.claims import assume, claim
lazy from lemmacheck.expressions.quantities import E, P, always, between, loewner, tail
lazy from lemmacheck.expressions.relations import Relation
lazy from lemmacheck.expressions.terms import Term
lazy from lemmacheck.figures import figure
lazy from lemmacheck.runs.in_process import check

__all__ = ["E", "P", "Relation", "Term", "always", "assume", "between", "check", "claim", "figure", "loewner", "tail"]

register_display_methods()
