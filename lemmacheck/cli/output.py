"""Results go to stdout and everything else to stderr, so that a pipe receives only results."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console, RenderableType
lazy from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

PIPE_WIDTH = 10_000  # columns, so that no row wraps


def print_results(*renderables: RenderableType) -> None:
    """Print `renderables` to stdout: styled on a terminal, and otherwise as plain, unwrapped lines."""
    console = Console(markup=False, highlight=False, emoji=False)
    if console.is_terminal:
        for renderable in renderables:
            console.print(renderable)
        return
    console.width = PIPE_WIDTH
    for renderable in renderables:
        for line in console.render_lines(renderable, pad=False) or [[]]:
            print("".join(segment.text for segment in line).rstrip())


def print_diagnostic(message: str) -> None:
    """Print `message` to stderr."""
    print(message, file=sys.stderr, flush=True)


@contextmanager
def show_progress(total_count: int, completed_count: int) -> Iterator[Callable[[str], None]]:
    """Show a bar at `completed_count` of `total_count`, on a terminal only.

    Yield a function that advances the bar by one and sets its description.
    """
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    columns = BarColumn(), MofNCompleteColumn(), TimeElapsedColumn(), TextColumn("{task.description}", markup=False)
    with Progress(*columns, console=Console(stderr=True), transient=True, refresh_per_second=2) as bar:
        task = bar.add_task("", total=total_count, completed=completed_count)
        yield lambda description: bar.update(task, advance=1, description=description)
