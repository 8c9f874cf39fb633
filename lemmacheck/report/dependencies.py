"""Which statements depend on a failed claim, and whether its repair carries them.

A dependent statement is *carried* if the repair passes, and so does each dependent part or its own repair. Otherwise
it is *in doubt*.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Self

from lemmacheck.result import ClaimResult, Report, Verdict

_NUMBER_WIDTH = 20  # numbers in ids are zero-padded to this many digits for sorting
_VERDICT_PHRASES = {
    Verdict.PASS: "passes",
    Verdict.FAIL: "fails too",
    Verdict.INCONCLUSIVE: "is inconclusive",
    Verdict.VACUOUS: "is vacuous",
    Verdict.ERROR: "ended in an error",
}


@dataclass(frozen=True)
class Consequence:
    """What follows from one failed claim. Each statement that depends on it is either carried or in doubt."""

    failed: ClaimResult
    repairs: tuple[ClaimResult, ...]
    repaired: bool
    carried: tuple[str, ...]
    in_doubt: tuple[str, ...]

    def format_text(self) -> str:
        sentences = [f"Its repair {repair.id} {_VERDICT_PHRASES[repair.verdict]}." for repair in self.repairs]
        if self.carried:
            sentences.append(f"Dependent on it, and carried by the repair: {', '.join(self.carried)}.")
        if self.in_doubt:
            sentences.append(f"Dependent on it, and left in doubt: {', '.join(self.in_doubt)}.")
        if not self.carried and not self.in_doubt:
            sentences.append("No other statement in this run is declared to depend on it.")
        return " ".join(sentences)


@dataclass(frozen=True)
class FailureSummary:
    """What follows from all the failures of a run."""

    failed: tuple[str, ...]  # claim ids
    unrepaired: tuple[str, ...]
    carried: tuple[str, ...]  # statement ids
    in_doubt: tuple[str, ...]

    @classmethod
    def from_consequences(cls, consequences: Mapping[str, Consequence]) -> Self:
        """Merge `consequences`, which are keyed by the id of the failed claim."""
        in_doubt = sort_ids(name for consequence in consequences.values() for name in consequence.in_doubt)
        carried = {name for consequence in consequences.values() for name in consequence.carried}
        unrepaired = sort_ids(name for name, consequence in consequences.items() if not consequence.repaired)
        return cls(sort_ids(consequences), unrepaired, sort_ids(carried.difference(in_doubt)), in_doubt)

    def format_text(self) -> str:
        """Return the summary without the ids in doubt, which each format lists in its own way."""
        failed_count, repaired_count = len(self.failed), len(self.failed) - len(self.unrepaired)
        if repaired_count == failed_count:
            sentences = [f"{'It' if failed_count == 1 else 'Each'} has a repaired version that passes."]
        elif repaired_count:
            verb = "has" if repaired_count == 1 else "have"
            sentences = [f"{repaired_count} of the {failed_count} {verb} a repaired version that passes."]
        else:
            sentences = ["There is no repaired version that passes."]
        if len(self.carried) == 1:
            sentences.append("1 statement depends on a failed claim and is carried by its repair.")
        elif self.carried:
            sentences.append(f"{len(self.carried)} statements depend on a failed claim and are carried by its repair.")
        if self.carried and not self.in_doubt:
            sentences.append("None is left in doubt.")
        elif not self.in_doubt:
            sentences.append("No statement in this run is declared to depend on a failure.")
        return " ".join(sentences)

    def list_fields(self) -> list[tuple[str, str]]:
        """Return what failed and what follows, as labelled plain text."""
        if not self.failed:
            return []
        in_doubt = f" Left in doubt: {', '.join(self.in_doubt)}." if self.in_doubt else ""
        return [("What failed", f"{', '.join(self.failed)}."), ("What follows", self.format_text() + in_doubt)]


def get_statement_id(claim_id: str) -> str:
    """Return the part of `claim_id` before the slash: `lemma-17` for `lemma-17/radius`."""
    return claim_id.partition("/")[0]


def sort_ids(ids: Iterable[str]) -> tuple[str, ...]:
    """Return the distinct `ids` in natural order, with `lemma-9` before `lemma-10`."""

    def pad_numbers(name: str) -> str:
        return re.sub(r"\d+", lambda match: match[0].zfill(_NUMBER_WIDTH), name)

    return tuple(sorted(set(ids), key=lambda name: (pad_numbers(name), name)))


def group_by_statement(results: Iterable[ClaimResult]) -> dict[str, list[ClaimResult]]:
    """Group `results` by statement id."""
    parts = defaultdict(list)
    for result in results:
        parts[get_statement_id(result.id)].append(result)
    return dict(parts)


def find_reachable(start: str, edges: Mapping[str, Iterable[str]]) -> set[str]:
    """Return the nodes that one or more `edges` lead to from `start`. Cycles are allowed."""
    visited: set[str] = set()
    frontier = [start]
    while frontier:
        unvisited = set(edges.get(frontier.pop(), ())) - visited
        visited |= unvisited
        frontier += unvisited
    return visited


def find_consequences(report: Report) -> dict[str, Consequence]:
    """Return the consequence of each claim in `report` that failed within its premises, by id."""
    parts = group_by_statement(report.claims)
    direct_dependents, repairs = defaultdict(set), defaultdict(list)
    for result in report.claims:
        if result.repairs is not None:
            repairs[result.repairs].append(result)
        for name in result.uses:
            for used_id in [part.id for part in parts[name]] if name in parts else [name]:
                direct_dependents[used_id].add(result.id)

    def is_repaired(result: ClaimResult) -> bool:
        return any(repair.verdict == Verdict.PASS and repair.relaxes is None for repair in repairs[result.id])

    def all_pass_or_repaired(results: list[ClaimResult]) -> bool:
        # Claims with a relaxed premise count only for a statement that has no other.
        decisive_results = [result for result in results if result.relaxes is None] or results
        return all(result.verdict == Verdict.PASS or is_repaired(result) for result in decisive_results)

    def build_consequence(failed: ClaimResult) -> Consequence:
        dependent_ids = find_reachable(failed.id, direct_dependents)
        dependents = group_by_statement(result for result in report.claims if result.id in dependent_ids)
        dependents.pop(get_statement_id(failed.id), None)
        repaired = is_repaired(failed)
        carried = sort_ids(name for name, results in dependents.items() if repaired and all_pass_or_repaired(results))
        in_doubt = sort_ids(name for name in dependents if name not in carried)
        return Consequence(failed, tuple(repairs[failed.id]), repaired, carried, in_doubt)

    failures = [result for result in report.claims if result.verdict == Verdict.FAIL and result.relaxes is None]
    return {failed.id: build_consequence(failed) for failed in failures}
