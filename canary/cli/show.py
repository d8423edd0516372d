"""`canary show`."""

from pathlib import Path

import click

from canary.cli.describing import describe_pair
from canary.config.loading import working_config
from canary.sources import supply
from canary.system.git import Repository


@click.command("show")
@click.argument("case")
@click.option("--cases", "folder", type=click.Path(path_type=Path), help="The folder that holds the case.")
@click.option("--config", "config_file", type=click.Path(path_type=Path), help="The config. Default: canary.toml.")
def command(case: str, folder: Path | None, config_file: Path | None) -> None:
    """Print a case with its answer and its twin.

    CASE is an id from a report, or the start of one.

    \b
    Examples:
      canary show 7f3a9c21
      canary show 7f3a --cases ../private-set
    """
    repository = Repository.here()
    click.echo(describe_pair(supply.find_pair(working_config(repository, config_file), repository, folder, case)))
