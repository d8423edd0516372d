"""Whether an update can matter, judged from its changed paths. Most pushes end here, so nothing slow is imported."""

import os
import re
from collections.abc import Callable, Mapping
from functools import cache
from typing import TypeVar

from canary.config.source import find_source
from canary.config.watch import watched_files
from canary.hook.updates import Snapshot, Update
from canary.system.errors import UsageError
from canary.system.git import CommitTree, MissingSubmodule, Repository
from canary.system.tree import Entry, Tree

_Found = TypeVar("_Found")
_SYMLINK = re.compile(rb"\x00120000 blob \w+\t([^\x00]+)")


def is_idle(repository: Repository, update: Update, config_file: str | None) -> bool:
    """True when the config, the reviewer's files and the pinned cases are all as they were."""
    return any(_is_same(repository, old, update.new, config_file) for old in update.standing)


def predates_config(repository: Repository, update: Update, config_file: str | None) -> bool:
    """True when there is no reviewer on either side: an orphan branch, or one cut before canary was adopted."""
    return not any(has_config(repository, side, config_file) for side in (update.new, *update.standing))


def has_config(repository: Repository, snapshot: Snapshot, config_file: str | None) -> bool:
    try:
        return find_source(CommitTree(repository, snapshot.object_id), config_file) is not None
    except UsageError:
        return True  # The full check says what is wrong with it.


def _is_same(repository: Repository, standing: Snapshot, pushed: Snapshot, config_file: str | None) -> bool:
    old, new = (CommitTree(repository, side.object_id) for side in (standing, pushed))
    options = "-r", "-z", "--no-renames", "--ignore-submodules=none"
    fields = repository.records("diff-tree", *options, old.commit, new.commit)
    changed = set(fields[1::2])
    moved = {path for about, path in zip(fields[::2], fields[1::2], strict=True) if "160000" in about[1:14].split()}
    sides = [_Excerpt(side, new, changed, moved) for side in (old, new)]
    try:
        before, after = (_guarded(side, config_file) for side in sides)
    except UsageError:
        return False  # The full check says which side is at fault.
    for error in (error for side in sides for error in side.unread):
        raise error
    return after is not None and before == after


def _guarded(tree: Tree, config_file: str | None) -> object:
    source = find_source(tree, config_file)
    if source is None:
        return None
    cases = source.table.get("cases")
    folder = cases.get("pinned") if isinstance(cases, dict) else None
    pinned = tree.under(source.path(folder)) if isinstance(folder, str) else []
    watched = {path: (content, tree.is_executable(path)) for path, content in watched_files(source).items()}
    # As text, because to Python `temperature = false` equals `temperature = 0`.
    return repr(source.table), watched, {path: tree.entry(path) and tree.read(path) for path in pinned}


class _Excerpt(Tree):
    """One side of an update. Its folders list only what could differ from the other side, so size costs nothing."""

    def __init__(self, side: CommitTree, shared: CommitTree, changed: set[str], moved: set[str]) -> None:
        self._side = side
        self._shared = shared
        self._changed = changed
        self._moved = tuple(f"{path}/" for path in moved)
        """The submodules among the changed paths."""
        self.unread: list[MissingSubmodule] = []
        """Kept, since a caller takes an error to mean that a name is no file."""

    @property
    def entries(self) -> Mapping[str, Entry]:
        return self._side.entries

    def entry(self, path: str) -> Entry | None:
        return self._unless_missing(self._holder(path).entry, path)

    def content(self, path: str) -> bytes:
        return self._holder(path).content(path)

    def under(self, folder: str) -> list[str]:
        real = self.resolve(folder)
        if f"{real}/".startswith(self._moved):
            return self._unless_missing(self._side.under, real) or []
        start = "" if real == "." else f"{real}/"
        changed = [path for path in self._changed if path.startswith(start)]
        inner = [path for top in self._moved if top.startswith(start) for path in self.under(top)]
        return sorted({*changed, *inner, *_symlinks(self._shared, real)})

    def _holder(self, path: str) -> CommitTree:
        """Both sides look an unchanged path up in the same tree, so git is asked once."""
        return self._side if path in self._changed or path.startswith(self._moved) else self._shared

    def _unless_missing(self, look: Callable[[str], _Found], path: str) -> _Found | None:
        """A submodule that did not move is the same on both sides, whether or not this clone has it."""
        try:
            return look(path)
        except MissingSubmodule as error:
            if f"{path}/".startswith(self._moved):
                self.unread.append(error)
            return None


@cache
def _symlinks(tree: CommitTree, folder: str) -> list[str]:
    """A symlink can be unchanged while the file that it leads to is not."""
    _, listing, _ = tree.repository.attempt("--literal-pathspecs", "ls-tree", "-r", "-z", tree.commit, "--", folder)
    return [os.fsdecode(path) for path in _SYMLINK.findall(b"\0" + listing)]
