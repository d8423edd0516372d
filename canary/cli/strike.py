"""`canary strike`."""

from pathlib import Path
from typing import Any

import click

from canary.config.editing import set_keys
from canary.config.loading import working_config
from canary.sources import supply
from canary.sources.source import mark
from canary.system.errors import UsageError
from canary.system.git import Repository
from canary.system.text import printable


@click.command("strike")
@click.argument("name", metavar="CASE")
@click.option("--cases", "folder", type=click.Path(path_type=Path), help="The folder that holds the case.")
@click.option("--config", "config_file", type=click.Path(path_type=Path), help="The config. Default: canary.toml.")
def command(name: str, folder: Path | None, config_file: Path | None) -> None:
    """Leave a wrong case out of every set.

    Adds a mark for its site to cases.struck, which holds in every epoch and for every secret. Commit the config
    afterwards.

    \b
    Example:
      canary strike 7f3a9c21
    """
    repository = Repository.here()
    config = working_config(repository, config_file)
    if not config.exists:
        raise UsageError("canary.toml: there is no config to record this in. Run `canary init` first.")
    case = supply.find_pair(config, repository, folder, name)[0]
    if case.must_keep:
        raise UsageError(f"{case.id}: this is the pinned case {case.site.removeprefix('pinned/')}. Delete its files.")
    if mark(case) in config.cases.struck:
        click.echo(printable(f"{case.id} is struck out already."))
        return
    values: dict[str, Any] = {"struck": [*config.cases.struck, mark(case)]}
    set_keys(config.folder / Path(config.source.file).name, "cases", values)
    click.echo(
        printable(
            f'Struck out {case.id} ({case.defect}) and its twin, as "{mark(case)}" in cases.struck. '
            f"Commit {config.source.file} to leave them out for the team."
        )
    )
