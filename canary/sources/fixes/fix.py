"""A bug-fix commit, less everything that would tell a reviewer what it fixed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from canary.plant.scope import Scope, Skipped, check_entry, source_text
from canary.sources.fixes.comments import without_touched_comments
from canary.sources.saved_diff import plain_text
from canary.system.errors import UsageError
from canary.system.git import CommitTree, Repository
from canary.system.text import listed

_GIVEAWAYS = {
    "test code": re.compile(
        r"(^|/)(__snapshots__|fixtures|specs|[\w.]*Tests?)/|(Tests?|Spec|_spec)\.\w+$|\.(snap|golden)$"
    ),
    "changelog or docs": re.compile(
        r"(?i)(^|/)(docs?|documentation|\.changeset|changelog(\.d|s)?|newsfragments|release-?notes)/|^(changes|news)/"
        r"|(^|/)(change(s|log)|news|history|release[-_]?notes|authors|contributors|readme|todo)(\.(txt|ya?ml|html))?$"
        r"|\.(mdx?|markdown|rst|adoc)$"
    ),
    "lock file": re.compile(r"\.lock$|-lock\.json$|(^|/)go\.sum$"),
}


@dataclass(frozen=True)
class FixedFile:
    path: str
    buggy: str | None
    fixed: str | None
    """None where the file does not exist."""


@dataclass(frozen=True)
class Fix:
    commit: str
    parent: str
    files: list[FixedFile]
    left_out: dict[str, str]
    """The reason, by path."""


def read_fix(repository: Repository, revision: str, paths: Sequence[str] = ()) -> Fix:
    """What a commit changed against its first parent: in `paths`, if any are given."""
    after = repository.tree(revision)
    if (parent := repository.commit_id(f"{after.commit}^")) is None:
        raise UsageError(
            f"{revision}: it has no parent here, so there is no code before the fix. "
            "Name a later commit or, in a shallow clone, run `git fetch --unshallow`."
        )
    before = CommitTree(repository, parent)
    options = "-r", "-z", "--name-only", "--no-renames", "--relative"
    files, left_out = [], {}
    for path in repository.records("diff-tree", *options, parent, after.commit, "--", *paths):
        try:
            if path not in paths:
                _check_path(path)
            files.append(_fixed_file(path, _text(before, path), _text(after, path)))
        except Skipped as reason:
            left_out[path] = str(reason)
    if not files:
        found = listed([f"{path} ({reason})" for path, reason in left_out.items()]) if left_out else "nothing"
        raise UsageError(f"{revision}: it changes {found}, which leaves no code to review. Name the fix itself.")
    return Fix(after.commit, parent, files, left_out)


def _check_path(path: str) -> None:
    Scope().check_path(path)
    for reason, pattern in _GIVEAWAYS.items():
        if pattern.search(path):
            raise Skipped(reason)


def _text(tree: CommitTree, path: str) -> str | None:
    if (entry := tree.entry(path)) is None:
        return None
    check_entry(entry)
    return plain_text(source_text(tree.content(path)).removeprefix("\ufeff"))


def _fixed_file(path: str, buggy: str | None, fixed: str | None) -> FixedFile:
    old, new = without_touched_comments(path, buggy or "", fixed or "")
    if old == new:
        raise Skipped("no code changed")
    return FixedFile(path, None if buggy is None else old, None if fixed is None else new)
