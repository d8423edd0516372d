"""`canary compare`."""

from pathlib import Path

import click

from canary.cli.asking import asking_options
from canary.run.job import Job
from canary.run.operands import Operands
from canary.run.options import Options
from canary.system.git import Repository


@click.command("compare")
@click.argument("old")
@click.argument("new", required=False)
@asking_options
def command(
    old: str, new: str | None, config_file: Path | None, repository: Repository | None, options: Options
) -> Job:
    """Is NEW worse than OLD?

    Each is a git revision, model:ID, or run:FILE (a saved --json). NEW defaults to the working tree. Both are asked
    about the same cases until the evidence is clear, and OLD's [cases] and [gate] judge. --model and --prompt change
    NEW, and --base-url holds for both.

    \b
    Examples:
      canary compare origin/main
      canary compare model:qwen2.5-coder:7b model:qwen2.5-coder:14b
      canary compare run:accepted.json
    """
    return Operands(repository, config_file, options).job(old, new)
