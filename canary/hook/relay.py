"""One judgement for a push that calls canary twice.

pre-commit and prek first run the script that `canary init` left, which sees every ref, and then the listed hook,
which guards the clones that have no such script. The first leaves its result here for the second.
"""

import json
import os
from pathlib import Path

from canary.system.errors import Exit
from canary.system.git import Repository


def leave_result(repository: Repository, lines: str, config_file: str | None, code: Exit) -> None:
    """`lines` is what git said that it is pushing."""
    if "PRE_COMMIT_RUNNING_LEGACY" in os.environ or "PREK_RUNNING_LEGACY" in os.environ:
        refs = [line.rsplit(maxsplit=3) for line in lines.split("\n") if line.strip()]
        _file(repository).write_text(json.dumps([refs, config_file, code]))


def take_result(repository: Repository, config_file: str | None) -> Exit | None:
    """The result for the push that the hook manager tells of, if it has just been judged."""
    if not (ref := os.environ.get("PRE_COMMIT_REMOTE_BRANCH")):
        return None
    file = _file(repository)
    try:
        refs, judged_config, code = json.loads(file.read_text())
    except (FileNotFoundError, ValueError):
        return None
    revision = os.environ.get("PRE_COMMIT_TO_REF") or os.environ.get("PRE_COMMIT_LOCAL_BRANCH")
    if judged_config != config_file or not any(revision in fields[:2] and ref in fields[2:] for fields in refs):
        return None
    file.unlink(missing_ok=True)
    return Exit(code)


def _file(repository: Repository) -> Path:
    """One for each worktree, since several may push at once."""
    return Path(repository.run("rev-parse", "--absolute-git-dir"), "CANARY_PUSH")
