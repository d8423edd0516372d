"""`canary compare`."""

from pathlib import Path

import click

from canary.cli.asking import asking_options
from canary.run.operands import Operands
from canary.run.plan import Options, Plan
from canary.system.git import Repository


@click.command("compare")
@click.argument("old")
@click.argument("new", nargs=-1)
@asking_options
def command(
    old: str, new: tuple[str, ...], config_file: Path | None, repository: Repository | None, options: Options
) -> Plan:
    """Is NEW worse than OLD? With several, which is the cheapest that is no worse?

    Each is a git revision, model:ID, or run:FILE (a saved --json). NEW defaults to the working tree. Both are asked
    about the same cases until the evidence is clear, and OLD's [cases] and [gate] judge. --model and --prompt change
    NEW, and --base-url holds for both.

    \b
    Examples:
      canary compare origin/main
      canary compare model:qwen2.5-coder:7b model:qwen2.5-coder:14b
      canary compare HEAD model:gpt-4.1-mini-2025-04-14 model:gpt-4.1-nano-2025-04-14
      canary compare run:accepted.json
    """
    return Operands(repository, config_file, options).plan(old, new)
