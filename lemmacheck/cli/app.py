"""The commands and their options. Their implementations are imported lazily, so that `--help` starts quickly."""

from pathlib import Path
from typing import Annotated
lazy from importlib.metadata import version

import typer
from typer import Argument, Exit, Option

lazy from lemmacheck.cli.bound import print_bound
lazy from lemmacheck.cli.explain import explain_claim
lazy from lemmacheck.cli.init import create_audit
lazy from lemmacheck.cli.list_claims import list_claims
lazy from lemmacheck.cli.replay import replay_claim
lazy from lemmacheck.cli.run import run_audit

app = typer.Typer(
    help="Audit proofs numerically: state a lemma in NumPy, and search for parameters that violate it.",
    epilog="Start with: lemmacheck init my-paper && cd my-paper && lemmacheck run",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)

# Not `type` statements: Typer ignores the `Annotated` metadata inside one.
TargetsArgument = Annotated[
    list[Path] | None,
    Argument(metavar="[TARGET]...", help="Python files or directories. Default: ./checks, else the bundled audit."),
]
ExpressionOption = Annotated[
    str, Option("-k", metavar="EXPR", help='Select by id as pytest does: "lemma-17 and not repaired".')
]
TimeoutOption = Annotated[
    float | None,
    Option(metavar="SECONDS", help="Time limit for one task. Default: 300, 900 or 3600, by effort."),
]
ClaimIdArgument = Annotated[str, Argument(metavar="ID", help="A claim's id, as `lemmacheck list` shows it.")]


def _print_version(is_requested: bool) -> None:
    if is_requested:
        print(f"lemmacheck {version('lemmacheck')}")
        raise Exit


@app.callback()
def _declare_global_options(
    show_version: Annotated[
        bool, Option("--version", callback=_print_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


@app.command("run")
def handle_run(
    targets: TargetsArgument = None,
    expression: ExpressionOption = "",
    effort: Annotated[str | None, Option(metavar="LEVEL", help="quick, standard (default) or thorough.")] = None,
    seed: Annotated[int | None, Option(metavar="N", help="Root of all random streams. Default: 0.")] = None,
    alpha: Annotated[
        float | None, Option(metavar="A", help="Probability of a false fail in the whole run. Default: 1e-6.")
    ] = None,
    pins: Annotated[
        list[str] | None, Option("--set", metavar="NAME=VALUE", help="Pin a parameter or constant. Repeatable.")
    ] = None,
    workers: Annotated[int | None, Option(metavar="N", help="Local processes. Default: the usable cores.")] = None,
    scheduler: Annotated[str | None, Option(metavar="ADDRESS", help="Run on this Dask scheduler's workers.")] = None,
    timeout: TimeoutOption = None,
    resume: Annotated[bool, Option("--resume", help="Continue a run that was stopped.")] = False,
    output_directory: Annotated[
        Path | None, Option("--out", metavar="DIR", help="Directory for the report. Default: reports/latest.")
    ] = None,
) -> None:
    """Audit claims and write a report.

    Exit status: 0 all as declared; 1 a fail, an error, or an erratum that passed; 2 invalid usage or no claim
    selected; 3 something inconclusive or vacuous; 130 interrupted.
    """
    overrides = {
        "effort": effort,
        "seed": seed,
        "alpha": alpha,
        "workers": workers,
        "timeout": timeout,
        "output_directory": output_directory,
    }
    raise Exit(run_audit(targets or [], expression, pins or [], overrides, scheduler_address=scheduler, resume=resume))


@app.command("list")
def handle_list(targets: TargetsArgument = None, expression: ExpressionOption = "") -> None:
    """List claims without running them."""
    raise Exit(list_claims(targets or [], expression))


@app.command("explain")
def handle_explain(claim_id: ClaimIdArgument, targets: TargetsArgument = None) -> None:
    """Show a claim's statement, domain and code."""
    explain_claim(claim_id, targets or [])


@app.command("bound")
def handle_bound(
    name: Annotated[str | None, Argument(metavar="[NAME]", help="A function of bounds/. Omit it to list them.")] = None,
    assignments: Annotated[list[str] | None, Argument(metavar="[KEY=VALUE]...", help="Its arguments.")] = None,
    audit_directory: Annotated[
        Path | None,
        Option("--audit", metavar="DIR", help="The audit's directory. Default: this one, else the bundled audit."),
    ] = None,
) -> None:
    """Evaluate a function of bounds/."""
    print_bound(name, assignments or [], audit_directory)


@app.command("replay")
def handle_replay(
    report: Annotated[Path, Argument(metavar="REPORT", help="A report.json, or its directory.")],
    claim_id: ClaimIdArgument,
    targets: Annotated[
        list[Path] | None, Argument(metavar="[TARGET]...", help="Where the claim is. Default: as the report says.")
    ] = None,
    timeout: TimeoutOption = None,
) -> None:
    """Verify a report's witness again, on the same samples."""
    raise Exit(replay_claim(report, claim_id, targets or [], timeout))


@app.command("init")
def handle_init(directory: Annotated[Path, Argument(metavar="DIR", help="A new or existing directory.")]) -> None:
    """Create an audit with an example of each kind of claim."""
    create_audit(directory)
