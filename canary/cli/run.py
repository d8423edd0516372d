"""`canary run`."""

from pathlib import Path

import click

from canary.cli.asking import asking_options
from canary.config.loading import working_config
from canary.run.plan import Options, Plan, run_plan
from canary.system.git import Repository


@click.command("run")
@asking_options
def command(config_file: Path | None, repository: Repository | None, options: Options) -> Plan:
    """Is this reviewer good enough?

    Asks about the first 24 plain pairs and 12 hard ones (all of a --cases folder) and the pinned cases. The floors
    in [gate] judge the plain ones.

    \b
    Examples:
      canary run
      canary run --base-url http://127.0.0.1:11434/v1 --model qwen2.5-coder:7b
      canary run --pairs 96 --json accepted.json
    """
    return run_plan(working_config(repository, config_file), repository, options)
