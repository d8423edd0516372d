"""Whether an update can matter, judged from its changed paths. Most pushes end here, so nothing slow is imported."""

import os
import re
from collections.abc import Mapping
from functools import cache

from canary.config.source import find_source
from canary.config.watch import watched_files
from canary.hook.updates import Update
from canary.system.errors import UsageError
from canary.system.git import CommitTree, Repository
from canary.system.tree import Entry, Tree

_SYMLINK = re.compile(rb"\x00120000 blob \w+\t([^\x00]+)")


def is_idle(repository: Repository, update: Update, config_file: str | None) -> bool:
    """True when the config, the reviewer's files and the pinned cases are all as they were."""
    if update.old is None:
        return False
    old, new = (CommitTree(repository, side.object_id) for side in (update.old, update.new))
    changed = set(repository.records("diff-tree", "-r", "-z", "--name-only", "--no-renames", old.commit, new.commit))
    try:
        before, after = (_guarded(_Excerpt(side, new, changed), config_file) for side in (old, new))
    except UsageError:
        return False  # The full check says which side is at fault.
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

    def __init__(self, side: CommitTree, shared: CommitTree, changed: set[str]) -> None:
        self._side = side
        self._shared = shared
        self._changed = changed

    @property
    def entries(self) -> Mapping[str, Entry]:
        return self._side.entries

    def entry(self, path: str) -> Entry | None:
        return self._holder(path).entry(path)

    def content(self, path: str) -> bytes:
        return self._holder(path).content(path)

    def under(self, folder: str) -> list[str]:
        real = self.resolve(folder)
        changed = (path for path in self._changed if real == "." or path.startswith(f"{real}/"))
        return sorted({*changed, *_symlinks(self._shared, real)})

    def _holder(self, path: str) -> CommitTree:
        """Both sides look an unchanged path up in the same tree, so git is asked once."""
        return self._side if path in self._changed else self._shared


@cache
def _symlinks(tree: CommitTree, folder: str) -> list[str]:
    """A symlink can be unchanged while the file that it leads to is not."""
    _, listing, _ = tree.repository.attempt("--literal-pathspecs", "ls-tree", "-r", "-z", tree.commit, "--", folder)
    return [os.fsdecode(path) for path in _SYMLINK.findall(b"\0" + listing)]
