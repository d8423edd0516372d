"""The progress bar."""

import contextlib
import os
import sys
from collections.abc import Callable, Iterator

from canary.system.text import printable


@contextlib.contextmanager
def progress(label: str, total: int | None) -> Iterator[Callable[[], None]]:
    """Show a bar while the block runs, and give it a function to call after each step.

    pre-commit holds a hook's output back until the hook ends, so under it the bar goes straight to the terminal.
    """
    with contextlib.ExitStack() as stack:
        terminal = sys.stderr
        if "PRE_COMMIT" in os.environ:
            with contextlib.suppress(OSError):
                terminal = stack.enter_context(open("/dev/tty", "w", encoding="utf-8"))  # noqa: PTH123
        if not terminal.isatty():
            yield lambda: None
            return

        from rich.console import Console
        from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

        columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
        bar = stack.enter_context(Progress(*columns, console=Console(file=terminal), transient=True))
        task = bar.add_task(printable(label), total=total)
        yield lambda: bar.advance(task)
