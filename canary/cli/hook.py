"""`canary hook`. What only a changed reviewer needs is imported late, to keep every other push quick."""

import os
from pathlib import Path
from typing import Any

import click

from canary.hook.trigger import is_idle
from canary.hook.updates import pending_updates, proposed_update, staged_update
from canary.system.errors import Exit, UsageError
from canary.system.git import Repository


@click.command("hook")
@click.argument("remote", required=False)
@click.argument("url", required=False)
@click.option("--staged", is_flag=True, help="Judge the staged changes against HEAD, for a pre-commit hook.")
@click.option("--base", metavar="REV", help="Judge HEAD against REV, for CI. An inconclusive run always blocks.")
@click.option("--config", metavar="FILE", help="The config, as a path from the top of the repository.")
@click.option("--fresh", is_flag=True, help="Ask everything again, and reuse no stored answer or decision.")
@click.option("--markdown", type=Path, metavar="FILE", help="Write a job summary, if anything is asked.")
def command(remote: str | None, url: str | None, staged: bool, base: str | None, **options: Any) -> Exit:
    """Block a push that makes the reviewer worse.

    Git or a hook manager calls this. It asks nothing unless the push changes the reviewer.

    \b
    Examples:
      canary hook                      what would pushing this branch do?
      canary hook "$@"                 in .git/hooks/pre-push or .husky/pre-push
      canary hook --base origin/main   in CI
    """
    committing = "GIT_INDEX_FILE" in os.environ  # Opening the repository takes it out of the environment.
    repository = Repository.here()
    if repository is None:
        raise UsageError("This folder is not in a git working tree. Run `canary hook` from one.")
    if staged and base is not None:
        raise UsageError("--staged and --base each say what to judge. Give one.")
    if base is not None:
        updates = [proposed_update(repository, base)]
    else:
        updates = [staged_update(repository)] if staged else pending_updates(repository, remote, bool(url), committing)
    busy = [update for update in updates if not is_idle(repository, update, options["config"])]
    if not busy:
        click.echo("canary: the reviewer did not change, so nothing was asked.")
        return Exit.PASS

    from canary.cli.asking import judge_update

    # One blocked ref stops the whole push, so the rest need no calls.
    codes = (judge_update(repository, update, may_waive=base is None, **options) for update in busy)
    return next(filter(None, codes), Exit.PASS)
