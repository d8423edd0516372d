"""`canary hook`. What only a changed reviewer needs is imported late, to keep every other push quick."""

import os
import sys
from pathlib import Path
from typing import Any

import click

from canary.hook.relay import leave_result, take_result
from canary.hook.trigger import has_config, is_idle, predates_config
from canary.hook.updates import (
    Snapshot,
    Update,
    announced_updates,
    listed_updates,
    proposed_update,
    staged_update,
    unpushed_update,
)
from canary.system.errors import Exit, UsageError
from canary.system.git import Repository
from canary.system.text import printable

_UNCHANGED = "the reviewer did not change, so nothing was asked."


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
        return _proposal(repository, base, options)
    if staged:
        return _judge(repository, [staged_update(repository)], options)
    if os.environ.get("PRE_COMMIT_TO_REF") or os.environ.get("PRE_COMMIT_LOCAL_BRANCH"):
        return _announced(repository, options)
    skipped = ",".join(os.environ.get(name, "") for name in ("SKIP", "PREK_SKIP"))
    if url and "canary" in map(str.strip, skipped.split(",")):
        _say("skipped, so nothing was checked.")
        return Exit.PASS
    lines = "" if sys.stdin.isatty() else os.fsdecode(sys.stdin.buffer.read())
    if lines.strip():
        return _listed(repository, remote or "origin", lines, options)
    if url:
        return _no_refs(repository, remote or "origin", options)
    if committing:
        return _judge(repository, [staged_update(repository)], options)
    _say("no refs came on standard input, so this looks only at HEAD.")
    update = unpushed_update(repository, remote or "origin")
    return _judge(repository, [update], options, "HEAD leaves the reviewer as it was, so nothing was asked.")


def _listed(repository: Repository, remote: str, lines: str, options: dict[str, Any]) -> Exit:
    code = Exit.USAGE
    try:
        code = _judge(repository, listed_updates(repository, remote, lines), options)
    finally:
        leave_result(repository, lines, options["config"], code)
    return code


def _announced(repository: Repository, options: dict[str, Any]) -> Exit:
    """Under pre-commit or prek, which tell of one ref however many are pushed."""
    if (code := take_result(repository, options["config"])) is not None:
        _say("this push was blocked above." if code else "see above.")
        return code
    ref = os.environ.get("PRE_COMMIT_REMOTE_BRANCH") or os.environ.get("PRE_COMMIT_TO_REF") or "the branch"
    ref = ref.removeprefix("refs/heads/")
    _say(f"this looks only at {ref}. To have every ref of a push judged, run `canary init` in this clone.")
    updates = announced_updates(repository, os.environ)
    return _judge(repository, updates, options, f"{ref} leaves the reviewer as it was, so nothing was asked.")


def _no_refs(repository: Repository, remote: str, options: dict[str, Any]) -> Exit:
    """git calls the hook even when it has nothing to push, and that looks just like input that was used up."""
    _say("no refs came on standard input, so nothing was checked.")
    try:
        update, config = unpushed_update(repository, remote), options["config"]
        at_stake = not is_idle(repository, update, config) and not predates_config(repository, update, config)
    except UsageError:
        at_stake = False  # Nothing about HEAD may stop a push that does not send it.
    if at_stake:
        _say(
            "NOT CHECKED: HEAD holds a change to the reviewer or its config. If this push sends it, "
            "an earlier step has used up the refs. Put `canary hook` ahead of that step."
        )
    return Exit.PASS


def _proposal(repository: Repository, base: str, options: dict[str, Any]) -> Exit:
    """With no config in `base` either, this is an error: a mistyped --config must not keep a required check green."""
    update, config = proposed_update(repository, base), options["config"]
    if is_idle(repository, update, config):
        _say(_UNCHANGED)
        return Exit.PASS
    fork = repository.ask("merge-base", *(side.object_id for side in (update.new, *update.standing)))
    cut = Update(Snapshot(fork, fork), update.new) if fork else None
    if cut and predates_config(repository, cut, config) and has_config(repository, update.standing[0], config):
        _say_unguarded(update, config)
        return Exit.PASS
    return _ask(repository, [update], options, may_waive=False)


def _judge(repository: Repository, updates: list[Update], options: dict[str, Any], idle: str = _UNCHANGED) -> Exit:
    config = options["config"]
    busy = [update for update in updates if not is_idle(repository, update, config)]
    if not busy:
        _say(idle)
    unguarded = [update for update in busy if predates_config(repository, update, config)]
    for update in unguarded:
        _say_unguarded(update, config)
    changed = [update for update in busy if update not in unguarded]
    return _ask(repository, changed, options, may_waive=True) if changed else Exit.PASS


def _ask(repository: Repository, updates: list[Update], options: dict[str, Any], may_waive: bool) -> Exit:
    from canary.cli.asking import judge_update

    # One blocked ref stops the whole push, so the rest need no calls.
    codes = (judge_update(repository, update, may_waive=may_waive, **options) for update in updates)
    return next(filter(None, codes), Exit.PASS)


def _say_unguarded(update: Update, config_file: str | None) -> None:
    _say(f"there is no {config_file or 'canary config'} in {update.new.name}, so nothing was checked there.")


def _say(text: str) -> None:
    click.echo(printable(f"canary: {text}"))
