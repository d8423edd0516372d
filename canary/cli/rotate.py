"""`canary rotate`."""

from pathlib import Path

import click

from canary.config.editing import set_keys
from canary.config.loading import working_config
from canary.sources import supply
from canary.system.errors import UsageError
from canary.system.git import Repository
from canary.system.text import printable


@click.command("rotate")
@click.option("--config", "config_file", type=click.Path(path_type=Path), help="The config. Default: canary.toml.")
def command(config_file: Path | None) -> None:
    """Move to the next private set.

    Adds one to cases.generation, and moves cases.rev to the HEAD of cases.repo. Commit the config afterwards.

    \b
    Example:
      canary rotate && git commit -m 'Rotate the canary' canary.toml
    """
    config = working_config(Repository.here(), config_file)
    if not config.exists:
        raise UsageError("canary.toml: there is no config to rotate. Run `canary init` first.")
    if config.cases.dir is not None:
        raise UsageError(
            f"{config.source.file}: cases.dir names a ready-made set, which does not rotate. "
            "Replace it with `canary generate --out DIR --epoch LABEL`, or remove the key."
        )
    values: dict[str, str | int] = {"generation": config.cases.generation + 1}
    if source := supply.source_repository(config):
        values["rev"] = source.tree("HEAD").commit
    set_keys(config.folder / Path(config.source.file).name, "cases", values)
    epoch = supply.current_epoch(config.cases.model_copy(update=values))
    click.echo(printable(f"The epoch is now {epoch}. Commit {config.source.file} to move the team to it."))
