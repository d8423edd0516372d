"""Real commits, to plant defects in."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

from canary import limits
from canary.cases.diffing import differences, file_diff, split_lines
from canary.git import Repository

RECENT_COMMITS = 1000
MAX_FILES = 12
MAX_CHANGED_LINES = 600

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
    repository: Repository
    id: str
    parent: str
    touched: tuple[_Touched, ...]

    def change(self, path: str) -> FileChange | None:
        """None unless both sides are text of a usable size."""
        touched = next(touched for touched in self.touched if touched.path == path)
        contents = [self.repository.blob(blob) if blob else None for blob in (touched.before, touched.after)]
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
        room = MAX_CHANGED_LINES
        for touched in self.touched:
            change = self.change(touched.path)
            if change is None:
                return None
            old, new = split_lines(change.before or ""), split_lines(change.after or "")
            if len(set(old) ^ set(new)) > room:  # A quick lower bound.
                return None
            room -= sum(len(found.old) + len(found.new) for found in differences(old, new))
            changes.append(change)
        return changes if room >= 0 else None


def added_lines(before: str | None, after: str) -> set[int]:
    """0-based."""
    return {line for found in differences(split_lines(before or ""), split_lines(after)) for line in found.new}


def recent_commits(repository: Repository, tip: str, may_show: Callable[[str], bool]) -> Iterator[Commit]:
    """Commits with one parent that change only the contents of a few plain files, all of which may be shown."""
    if repository.run("rev-parse", "--show-prefix"):
        return  # Only a folder of the repository was offered, and commits reach beyond it.
    for commit, parent, fields in repository.raw_history(tip, RECENT_COMMITS):
        touched = []
        for about, path in zip(fields[::2], fields[1::2], strict=True):
            old_mode, new_mode, old, new, _ = about.removeprefix(":").split()
            modes = {old_mode, new_mode}
            if modes <= _PLAIN_MODES and len(modes - {_ABSENT}) == 1 and may_show(path):
                before, after = (None if old_mode == _ABSENT else old), (None if new_mode == _ABSENT else new)
                touched.append(_Touched(path, max(modes), before, after))
        if 0 < len(touched) == len(fields) // 2 <= MAX_FILES:
            yield Commit(repository, commit, parent, tuple(touched))
