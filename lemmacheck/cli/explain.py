"""`lemmacheck explain`."""

from collections.abc import Sequence
from pathlib import Path

from rich.syntax import Syntax
from rich.table import Column, Table
from rich.text import Text

from lemmacheck.claims import Claim
from lemmacheck.cli.list_claims import load_catalogue
from lemmacheck.cli.output import print_results
from lemmacheck.errors import UsageError
from lemmacheck.loading.selection import format_suggestion, runs_at_effort
from lemmacheck.loading.targets import display_path
from lemmacheck.report.wording import collapse_whitespace, escape_unprintable


def explain_claim(claim_id: str, target_paths: Sequence[Path]) -> None:
    """Print the claim `claim_id` in `target_paths`, or every part of the statement with that name."""
    catalogue = load_catalogue(target_paths)
    all_claims = [entry.claim for entry in catalogue.entries.values()]
    parts = [claim for claim in all_claims if _refers_to(claim_id, claim)]
    if not parts:
        raise UsageError(f"no claim has the id {claim_id!r}.{format_suggestion(claim_id, catalogue.entries)}")
    for claim in parts:
        grid = Table.grid(Column(style="dim", no_wrap=True), Column(overflow="fold"), padding=(0, 2))
        for label, text in _list_fields(claim, all_claims):
            if text:
                grid.add_row(Text(label), Text(escape_unprintable(text)))
        code = Syntax(escape_unprintable(claim.source.code), "python", theme="ansi_light", word_wrap=True)
        print_results(Text(collapse_whitespace(claim.id), "bold"), grid, "", code)


def _refers_to(name: str, claim: Claim) -> bool:
    """Return whether `name` is the id of `claim`, or of the statement that it is a part of."""
    return claim.id == name or claim.id.startswith(f"{name}/")


def _list_fields(claim: Claim, all_claims: Sequence[Claim]) -> list[tuple[str, str | None]]:
    """Return the labelled fields of `claim`, with those of `all_claims` that repair or use it."""
    dependents = [other for other in all_claims if any(_refers_to(name, claim) for name in other.uses)]
    return [
        ("statement", collapse_whitespace(claim.statement)),
        ("latex", claim.latex),
        ("domain", "\n".join(f"{name}: {domain}" for name, domain in claim.domains.items())),
        ("premises", "\n".join(claim.premises)),
        ("erratum", claim.erratum),
        ("repaired by", ", ".join(other.id for other in all_claims if other.repairs == claim.id)),
        ("repairs", claim.repairs),
        ("relaxes", claim.relaxes),
        ("uses", ", ".join(claim.uses)),
        ("used by", ", ".join(other.id for other in dependents)),
        ("notes", "\n".join(claim.notes)),
        ("effort", None if runs_at_effort(claim, "quick") else f"at least {claim.min_effort}"),
        ("source", f"{display_path(Path(claim.source.file))}:{claim.source.line}"),
    ]
