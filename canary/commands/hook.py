"""`canary hook`. What only a changed reviewer needs is imported late, to keep every other push quick."""

import os
from pathlib import Path
from typing import Any

import click

from canary.errors import Exit, UsageError
from canary.git import Repository
from canary.hook.trigger import is_idle
from canary.hook.updates import Update, pending_updates, proposed_update, staged_update
from canary.text import printable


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
    # One blocked ref stops the whole push, so the rest need no calls.
    codes = (_judge(repository, update, may_waive=base is None, **options) for update in busy)
    return next(filter(None, codes), Exit.PASS)


def _judge(
    repository: Repository, update: Update, may_waive: bool, config: str | None, fresh: bool, markdown: Path | None
) -> Exit:
    from canary.commands.outputs import Outputs, deliver
    from canary.hook.check import Unasked, check
    from canary.report.files import check_destinations

    outputs = Outputs({"markdown": markdown} if markdown else {}, config_file=config)
    check_destinations(outputs.files)
    checked = check(repository, update, config, fresh)
    if isinstance(checked, Unasked):
        for line in (f"the reviewer is the same as in {checked.same_as}, so nothing was asked.", *checked.notes):
            click.echo(printable(f"canary: {line}"))
        return Exit.PASS
    waived = may_waive and checked.waived
    code = deliver(checked.result, outputs, subject=checked.subject, unchecked=waived)
    return Exit.PASS if waived else code
