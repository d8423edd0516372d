"""`canary add`."""

from pathlib import Path

import click

from canary.config.loading import working_config
from canary.sources.fixes.fix import read_fix
from canary.sources.fixes.pinning import add_fix
from canary.system.git import Repository

_PATH = click.Path(path_type=Path)


@click.command("add")
@click.option("--fix", "revision", required=True, metavar="REV", help="The commit that fixed the bug.")
@click.option("--name", help="The name of the case's folder. Default: fix-COMMIT.")
@click.option("--repo", type=_PATH, metavar="DIR", help="The repository that holds the fix. Default: this one.")
@click.option("--out", type=_PATH, metavar="DIR", help="The folder of pinned cases. Default: cases.pinned.")
@click.option("--config", "config_file", type=_PATH, metavar="FILE", help="The config. Default: canary.toml.")
@click.argument("paths", nargs=-1)
def command(
    revision: str,
    name: str | None,
    repo: Path | None,
    out: Path | None,
    config_file: Path | None,
    paths: tuple[str, ...],
) -> None:
    """Turn a bug-fix commit into a pinned case and its twin.

    The case undoes the fix, less the tests, changelog, message and comments that would give it away.
    PATHS, from the top of the repository, keep only part of the commit.

    \b
    Examples:
      canary add --fix a1b2c3d
      canary add --fix HEAD --name double-charge src/billing.py
    """
    here = Repository.here()
    source = here if here and not repo else Repository.at(repo or Path())
    click.echo(add_fix(read_fix(source, revision, paths), working_config(here, config_file), out, name))
