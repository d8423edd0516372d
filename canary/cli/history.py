"""`canary history`."""

import click

from canary.report.history import to_history
from canary.run.store import open_store
from canary.system.git import Repository


@click.command("history")
@click.option("--limit", type=click.IntRange(min=1), default=30, show_default=True, help="How many runs to show.")
def command(limit: int) -> None:
    """Print the scores of past runs and comparisons, newest first.

    \b
    Examples:
      canary history
      canary history --limit 200
    """
    with open_store(Repository.here()) as store:
        click.echo(to_history(store.history(limit)))
