"""`lemmacheck list`."""

import sys
from collections.abc import Sequence
from pathlib import Path

from rich.table import Column, Table
from rich.text import Text

from lemmacheck.claims import Claim
from lemmacheck.cli.output import print_diagnostic, print_results
from lemmacheck.errors import UsageError
from lemmacheck.loading.catalogue import Catalogue
from lemmacheck.loading.keyword_expression import compile_matcher
from lemmacheck.loading.selection import format_suggestion, runs_at_effort
from lemmacheck.loading.targets import display_path, find_targets
from lemmacheck.report.outcome import ExitStatus
from lemmacheck.report.wording import collapse_whitespace


def list_claims(target_paths: Sequence[Path], expression: str) -> ExitStatus:
    """Print a row for each claim in `target_paths` that matches `expression`."""
    matcher = compile_matcher(expression)
    catalogue = load_catalogue(target_paths)
    claims = [entry.claim for entry in catalogue.entries.values() if matcher(entry.claim.id)]
    if not claims and not catalogue.import_failures:
        hint = f" by -k {expression!r}.{format_suggestion(expression, catalogue.entries)}" if catalogue.entries else ""
        raise UsageError(f"no claim was found{hint}")
    rows = [
        (collapse_whitespace(claim.id), _format_tags(claim), collapse_whitespace(claim.statement)) for claim in claims
    ]
    if sys.stdout.isatty():
        grid = Table.grid(Column(style="bold", overflow="fold"), Column(ratio=1), padding=(0, 2), expand=True)
        for claim_id, tags, statement in rows:
            grid.add_row(Text(claim_id), Text.assemble((tags and f"({tags}) ", "yellow"), statement))
        print_results(grid)
    else:
        sys.stdout.writelines("\t".join(row) + "\n" for row in rows)
    return ExitStatus.FAILURE if catalogue.import_failures else ExitStatus.SUCCESS


def load_catalogue(target_paths: Sequence[Path]) -> Catalogue:
    """Load the claims in `target_paths`, and print each import failure to stderr."""
    targets = find_targets(target_paths)
    if not targets.names:
        print_diagnostic("There is no ./checks, so this is the bundled audit.")
    catalogue = Catalogue(targets.files)
    for result in catalogue.import_failures.values():
        assert result.error
        print_diagnostic(f"error: {display_path(Path(result.error.file))}:{result.error.line}: {result.reason}")
    return catalogue


def _format_tags(claim: Claim) -> str:
    tags = {
        "erratum": claim.erratum is not None,
        "repair": claim.repairs is not None,
        "relaxed": claim.relaxes is not None,
        f"{claim.min_effort} effort": not runs_at_effort(claim, "quick"),
    }
    return ", ".join(tag for tag, applies in tags.items() if applies)
