"""`canary templates`."""

from pathlib import Path

import click

from canary.cli.describing import coloured_diff, describe_inventory
from canary.config.loading import working_config
from canary.plant.checking import check_template
from canary.plant.inventory import take_inventory
from canary.plant.template import (
    bundled_template_files,
    describes_language,
    load_languages,
    own_template_files,
    read_template,
)
from canary.plant.workers import isolated
from canary.sources import supply
from canary.system.errors import Exit, UsageError
from canary.system.git import Repository
from canary.system.text import printable
from canary.system.tree import FolderTree, Tree

_CONFIG = click.option("--config", "config_file", type=click.Path(path_type=Path), help="Default: canary.toml.")


@click.group("templates")
def command() -> None:
    """See where templates fit, and check your own."""


@command.command("list")
@click.option("--repo", type=click.Path(path_type=Path), help="A git repository. Default: that of the config.")
@_CONFIG
def list_sites(repo: Path | None, config_file: Path | None) -> None:
    """Count the sites of each defect, and say why files were skipped.

    \b
    Example:
      canary templates list --repo .
    """
    config = supply.with_flags(working_config(Repository.here(), config_file), repo, {})
    click.echo(describe_inventory(take_inventory(supply.recipe_for(config, b"", ""))))


@command.command("check")
@click.argument("files", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--diffs", is_flag=True, help="Print the pair that each example gives.")
@_CONFIG
def check(files: tuple[Path, ...], diffs: bool, config_file: Path | None) -> Exit:
    """Run each template's examples. Default: the bundled templates and yours, or with --diffs only yours.

    \b
    Examples:
      canary templates check
      canary templates check --diffs canary-templates/no-timeout.yaml
    """
    config = working_config(Repository.here(), config_file)
    known = load_languages(config)
    wanted: list[tuple[Tree, str]] = [
        (FolderTree(file.parent), file.name)
        for file in map(Path.resolve, files)
        if not describes_language(FolderTree(file.parent.parent), f"{file.parent.name}/{file.name}")
    ]
    if not files:
        own = own_template_files(config)
        wanted = own if diffs and own else bundled_template_files() + own
    broken = 0
    for tree, path in wanted:
        try:
            pairs = isolated(check_template, read_template(tree, path, known))
        except UsageError as error:
            click.echo(printable(str(error)), err=True)
            broken += 1
            continue
        for pair in pairs if diffs else ():
            for label, side in (("bug", pair.bug), ("twin", pair.twin)):
                click.echo(printable(f"{path}: {label}, at line {side.location.start_line}"))
                click.echo(coloured_diff(side.change.diff))
    click.echo(f"{len(wanted)} checked, {broken} broken.")
    return Exit.USAGE if broken else Exit.PASS
