"""Carrying out a plan for `run` and `compare`, with the options that they share, and for the hook."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from canary.cli.outputs import Outputs, check_destinations, deliver, output_options
from canary.hook.check import Unasked, check
from canary.hook.updates import Update
from canary.review.build import Overrides
from canary.run.loop import decide
from canary.run.plan import Options, Plan
from canary.run.preview import preview
from canary.system.errors import Exit
from canary.system.git import Repository
from canary.system.text import printable

_PATH = click.Path(path_type=Path)
_COUNT = click.IntRange(min=1)
_OPTIONS = (
    click.option(
        "--config", "config_file", type=_PATH, metavar="FILE", help="Default: canary.toml, or pyproject.toml."
    ),
    click.option("--cases", type=_PATH, metavar="DIR", help="A set, or a folder of pinned cases."),
    click.option("--pairs", type=_COUNT, metavar="N", help="Use the first N pairs of the set."),
    click.option("--base-url", metavar="URL", help="An OpenAI-compatible endpoint."),
    click.option("--model", metavar="ID", help="An exact model id."),
    click.option("--prompt", type=_PATH, metavar="FILE", help="A Jinja2 prompt."),
    click.option("--concurrency", type=_COUNT, metavar="N", help="Calls under way at once."),
    click.option("--strict", is_flag=True, help="Ask about every case twice, and fail on any flake."),
    click.option("--fresh", is_flag=True, help="Reuse no stored answer or decision."),
    click.option("--dry-run", is_flag=True, help="Show the calls and their cost, and send nothing."),
)


def asking_options(make_plan: Callable[..., Plan]) -> Callable[..., Exit]:
    """Turn a function that makes a plan into a command's body."""

    @functools.wraps(make_plan)
    def command(outputs: Outputs, dry_run: bool, **given: Any) -> Exit:
        overrides = Overrides(**{name: given.pop(name) for name in ("base_url", "model", "prompt")})
        flags = {name: given.pop(name) for name in ("cases", "pairs", "concurrency", "strict", "fresh")}
        repository = Repository.here()
        plan = make_plan(repository=repository, options=Options(overrides=overrides, **flags), **given)
        if dry_run:
            click.echo(preview(plan, repository))
            return Exit.PASS
        return deliver(decide(plan, repository), outputs)

    decorated: Callable[..., Exit] = output_options(command)
    for option in reversed(_OPTIONS):
        decorated = option(decorated)
    return decorated


def judge_update(
    repository: Repository, update: Update, may_waive: bool, config: str | None, fresh: bool, markdown: Path | None
) -> Exit:

    outputs = Outputs({"markdown": markdown} if markdown else {}, config_file=config)
    check_destinations(outputs.files)
    checked = check(repository, update, config, fresh)
    if isinstance(checked, Unasked):
        for line in checked.notes:
            click.echo(printable(f"canary: {line}"))
        return Exit.PASS
    return deliver(checked.record, outputs, subject=checked.subject, unchecked=may_waive and checked.waived)
