"""`canary export`."""

import json
import shlex
import sys
from pathlib import Path

import click

from canary.cli.export.promptfoo import CONFIG, export, graded
from canary.config.loading import working_config
from canary.review.build import Overrides
from canary.sources import supply
from canary.system.errors import UsageError
from canary.system.git import Repository
from canary.system.text import counted, printable

_PATH = click.Path(path_type=Path)


def _grade(context: click.Context, _: click.Parameter, wanted: bool) -> None:
    if wanted:
        try:
            click.echo(json.dumps(graded(json.load(sys.stdin.buffer))))
        except (ValueError, LookupError, TypeError):
            raise UsageError("--grade: its input is not from an export of this release. Export again.") from None
        context.exit()


@click.command("export")
@click.option("--grade", is_flag=True, is_eager=True, hidden=True, expose_value=False, callback=_grade)
@click.option("--to", type=click.Choice(["promptfoo"]), required=True, expose_value=False, help="The tool.")
@click.option("--out", type=_PATH, metavar="DIR", default="canary-promptfoo", show_default=True, help="Where to write.")
@click.option("--cases", "folder", type=_PATH, metavar="DIR", help="A set, or a folder of pinned cases.")
@click.option("--pairs", type=click.IntRange(min=1), metavar="N", help="Only the first N pairs.")
@click.option("--config", "config_file", type=_PATH, metavar="FILE", help="The config. Default: canary.toml.")
@click.option("--base-url", metavar="URL", help="The endpoint, in place of the config's.")
@click.option("--model", metavar="ID", help="The model, in place of the config's.")
@click.option("--prompt", type=_PATH, metavar="FILE", help="The prompt, in place of the config's.")
def command(
    out: Path,
    folder: Path | None,
    pairs: int | None,
    config_file: Path | None,
    base_url: str | None,
    model: str | None,
    prompt: Path | None,
) -> None:
    """Write the cases, your prompt and your endpoint as a folder that promptfoo runs.

    \b
    Examples:
      canary export --to promptfoo
      canary export --to promptfoo --cases ../private-set --pairs 10 --out ../eval
    """
    repository = Repository.here()
    config = working_config(repository, config_file)
    rotating = supply.current_set(config, repository, folder)
    asked = (*supply.pinned_cases(config), *(rotating.first(pairs) if pairs else rotating).cases)
    cases = list({case.id: case for case in asked}.values())
    export(cases, config, Overrides(base_url, model, prompt), out)
    lines = (
        f"Exported {counted(len(cases), 'case')} with their answers. If you publish them, run `canary rotate`.",
        f"Run them:  promptfoo eval -c {shlex.quote(str(out / CONFIG))}",
    )
    click.echo(printable("\n".join(lines)))
