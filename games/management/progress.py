import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress_bar(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """On standard error, and only on a terminal, so that output can be piped."""
    if total <= 1 or not sys.stderr.isatty():
        yield lambda steps: None
        return
    # These are slow to import.
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True, soft_wrap=True)
    # Where the output goes to the terminal too, what is printed appears above the bar.
    with Progress(console=console, transient=True, redirect_stdout=sys.stdout.isatty()) as progress:
        task = progress.add_task(label, total=total)
        yield lambda steps: progress.advance(task, steps)
