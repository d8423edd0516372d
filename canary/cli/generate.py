"""`canary generate`."""

from dataclasses import replace
from pathlib import Path

import click

from canary.cli.describing import describe_set
from canary.config.loading import working_config
from canary.model.case import SHAPES
from canary.plant.recipe import Proving
from canary.sources import supply
from canary.sources.folder import check_replaceable
from canary.sources.generation import generate
from canary.system.errors import UsageError
from canary.system.git import Repository, would_track
from canary.system.state import load_secret, state_dir
from canary.system.text import printable


def _filled(context: click.Context, option: click.Parameter, value: str | None) -> str | None:
    """An unset shell variable would otherwise give a set that anyone can make, or tests that cannot fail."""
    if value is not None and not value.strip():
        raise click.BadParameter("it is empty. Give it a value, or leave it out.")
    return value


@click.command("generate")
@click.option(
    "--repo", type=click.Path(path_type=Path), help="A git repository to read. Default: the bundled fixtures."
)
@click.option("--out", type=click.Path(path_type=Path), help="Where to write the set. Default: inside .git.")
@click.option("--pairs", type=click.IntRange(1), help="How many buggy cases, each with its twin. Default: up to 510.")
@click.option("--seed", callback=_filled, help="Stands in for the secret.")
@click.option("--epoch", callback=_filled, help="Stands in for the calendar period and generation.")
@click.option("--prove", metavar="COMMAND", callback=_filled, help="Prove the labels with the repository's own tests.")
@click.option("--defect", "defects", multiple=True, help="Only this defect. Repeatable.")
@click.option("--language", "languages", multiple=True, help="Only this language. Repeatable.")
@click.option("--shape", "shapes", multiple=True, type=click.Choice(SHAPES), help="Only this shape. Repeatable.")
@click.option("--config", "config_file", type=click.Path(path_type=Path), help="The config. Default: canary.toml.")
def command(
    repo: Path | None,
    out: Path | None,
    pairs: int | None,
    seed: str | None,
    epoch: str | None,
    prove: str | None,
    config_file: Path | None,
    **filters: tuple[str, ...],
) -> None:
    """Make a set of buggy diffs and their clean twins.

    \b
    Examples:
      canary generate --repo . --out ../private-set
      canary generate --repo . --prove 'pytest -x -q' --out ../private-set
      canary generate --repo . --defect escaped-bug --out ../past-bugs
      canary generate --defect null-check --language go --pairs 10 --out /tmp/set
    """
    repository = Repository.here()
    flags = {name: list(values) for name, values in filters.items()} | {"pairs": pairs}
    config = supply.with_flags(working_config(repository, config_file), repo, flags)
    if out:
        if Path.cwd().is_relative_to(out.resolve()):
            raise UsageError(f"{out}: a set replaces its whole folder, and you are in this one. Name a new folder.")
        check_replaceable(out)
    secret = load_secret(repository) if seed is None else seed.strip().encode()
    epoch = epoch or supply.current_epoch(config.cases)
    recipe = supply.recipe_for(config, secret, epoch)
    if prove is not None:
        recipe = replace(recipe, proving=Proving(prove, state_dir(repository) / "proofs"))
        if recipe.tree is None:
            click.echo("The tests run on the bundled fixtures. To prove your own code, add --repo DIR.", err=True)
    folder = out or supply.kept_folder(config, repository, secret, epoch)
    summary = generate(recipe, folder)
    click.echo(describe_set(summary, folder, epoch))
    if prove and not summary.verdicts:
        cause = "the set holds only hosts, escaped bugs and commits whose lines have since changed"
        click.echo(f"Warning: no test was run, because {cause}.", err=True)
    if out and would_track(out):
        warning = f"Warning: git would track {out}, and a set holds its answers. Add it to .gitignore, or move it."
        click.echo(printable(warning), err=True)
