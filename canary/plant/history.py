"""Real commits, to plant defects in."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from canary.model.diff import differences, file_diff, split_lines
from canary.plant.language import language_of
from canary.plant.scope import Scope
from canary.system import limits
from canary.system.git import CommitTree

RECENT_COMMITS = 1000
MAX_FILES = 12
MAX_CHANGED_LINES = 600
# A commit is its own clean twin. It must have lasted almost whole, since rewritten code often held a real bug.
MAX_SHARE_REWRITTEN = 0.05

_ABSENT = "000000"
_PLAIN_MODES = {_ABSENT, "100644", "100755"}


@dataclass(frozen=True)
class _Touched:
    path: str
    mode: str
    before: str | None
    after: str | None
    """Blob ids."""


@dataclass(frozen=True)
class FileChange:
    path: str
    mode: str
    before: str | None
    after: str | None

    def diff(self) -> str:
        return file_diff(self.path, self.before, self.after, mode=self.mode)


@dataclass(frozen=True, eq=False)
class Commit:
    today: CommitTree
    scope: Scope
    id: str
    parent: str
    touched: tuple[_Touched, ...]

    def change(self, path: str) -> FileChange | None:
        """None unless both sides are text of a usable size."""
        touched = next(touched for touched in self.touched if touched.path == path)
        contents = [self.today.repository.blob(blob) if blob else None for blob in (touched.before, touched.after)]
        if any(content and (b"\0" in content or len(content) > limits.SOURCE_FILE_BYTES) for content in contents):
            return None
        try:
            before, after = (None if content is None else content.decode() for content in contents)
        except UnicodeDecodeError:
            return None
        return FileChange(path, touched.mode, before, after)

    @cached_property
    def changes(self) -> list[FileChange] | None:
        """All that the commit changes, or None if that would not make a case."""
        changes = []
        for touched in self.touched:
            if (change := self.change(touched.path)) is None:
                return None
            changes.append(change)
        return changes if self._has_lasted(changes) and _is_small(changes) else None

    def _has_lasted(self, changes: list[FileChange]) -> bool:
        """Whether what it wrote, in every source file, still stands. Code that was rewritten may have held a bug."""
        written = rewritten = 0
        for change in changes:
            if language_of(change.path) and self.scope.takes(change.path):
                lines = _distinct_lines(change.after or "") - _distinct_lines(change.before or "")
                entry = self.today.entry(change.path)
                standing = self.today.content(change.path) if entry and entry.is_file else b""
                written += len(lines)
                rewritten += len(lines - _distinct_lines(standing.decode(errors="replace")))
        return written > 0 and rewritten <= MAX_SHARE_REWRITTEN * written


def _distinct_lines(text: str) -> set[str]:
    return set(map(str.strip, text.split("\n"))) - {""}


def _is_small(changes: list[FileChange]) -> bool:
    room = MAX_CHANGED_LINES
    for change in changes:
        old, new = split_lines(change.before or ""), split_lines(change.after or "")
        if len(set(old) ^ set(new)) > room:  # A quick lower bound.
            return False
        room -= sum(len(found.old) + len(found.new) for found in differences(old, new))
    return room >= 0


def added_lines(before: str | None, after: str) -> set[int]:
    """0-based."""
    return {line for found in differences(split_lines(before or ""), split_lines(after)) for line in found.new}


def recent_commits(today: CommitTree, scope: Scope) -> Iterator[Commit]:
    """Commits with one parent that change only the contents of a few plain files, all of which may be shown."""
    if today.repository.run("rev-parse", "--show-prefix"):
        return  # Only a folder of the repository was offered, and commits reach beyond it.
    if today.repository.is_partial():
        return
    for commit, parent, fields in today.repository.raw_history(today.commit, RECENT_COMMITS):
        touched = []
        for about, path in zip(fields[::2], fields[1::2], strict=True):
            old_mode, new_mode, old, new, _ = about.removeprefix(":").split()
            modes = {old_mode, new_mode}
            if modes <= _PLAIN_MODES and len(modes - {_ABSENT}) == 1 and scope.may_show(path):
                before, after = (None if old_mode == _ABSENT else old), (None if new_mode == _ABSENT else new)
                touched.append(_Touched(path, max(modes), before, after))
        if 0 < len(touched) == len(fields) // 2 <= MAX_FILES:
            yield Commit(today, scope, commit, parent, tuple(touched))
