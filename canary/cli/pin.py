"""`canary pin`."""

from pathlib import Path

import click

from canary.config.loading import working_config
from canary.sources import supply
from canary.sources.fixes.pinning import add_pair
from canary.system.errors import UsageError
from canary.system.git import Repository

_PATH = click.Path(path_type=Path)


@click.command("pin")
@click.argument("case")
@click.option("--name", help="The name of the case's folder. Default: DEFECT-ID.")
@click.option("--cases", "folder", type=_PATH, metavar="DIR", help="The folder that holds the case.")
@click.option("--out", type=_PATH, metavar="DIR", help="The folder of pinned cases. Default: cases.pinned.")
@click.option("--config", "config_file", type=_PATH, metavar="FILE", help="The config. Default: canary.toml.")
def command(case: str, name: str | None, folder: Path | None, out: Path | None, config_file: Path | None) -> None:
    """Keep a generated case and its twin for good.

    They become pinned cases, which run beside every set. Losing one blocks a push.

    \b
    Examples:
      canary pin 7f3a9c21
      canary pin 7f3a --name double-charge
    """
    repository = Repository.here()
    config = working_config(repository, config_file)
    pair = supply.find_pair(config, repository, folder, case)
    if pair[0].must_keep:
        raise UsageError(f"{pair[0].id}: it is pinned already, as {pair[0].site.removeprefix('pinned/')}.")
    click.echo(add_pair(pair, config, out, name or f"{pair[0].defect}-{pair[0].pair}"))
