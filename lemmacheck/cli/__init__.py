"""The `lemmacheck` command."""

import io
import os
import sys

from lemmacheck.errors import UsageError
from lemmacheck.workers.executor import SINGLE_THREAD_ENVIRONMENT

# Renamed, because importing the submodule `app` binds that name in this package.
lazy from lemmacheck.cli.app import app as typer_app
lazy from lemmacheck.report.outcome import ExitStatus


def main() -> None:
    """Run the command in `sys.argv`, first restarting the interpreter with a fixed hash seed if claims will run."""
    # A domain built from a set of strings must have the same order here, in the workers and in the next run.
    if os.name == "posix" and os.environ.get("PYTHONHASHSEED") != "0" and sys.argv[1:2] in (["run"], ["replay"]):
        os.execve(sys.executable, [sys.executable, *sys.orig_argv[1:]], os.environ | {"PYTHONHASHSEED": "0"})
    dispatch_command()


def dispatch_command() -> None:
    """Run the command in `sys.argv` in this process, and exit with its status."""
    os.environ.update(SINGLE_THREAD_ENVIRONMENT)  # before NumPy is imported
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a Greek letter must not abort a run on an ASCII terminal
    try:
        typer_app(prog_name="lemmacheck")
    except UsageError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(ExitStatus.NOT_RUN)
