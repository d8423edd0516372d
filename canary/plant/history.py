"""Real commits, to plant defects in."""

import hashlib
import re
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from canary.model.case import Shape
from canary.model.diff import file_diff
from canary.model.lines import Difference, changed_lines, differences, split_lines
from canary.plant.dice import PLAIN_DICE
from canary.plant.language import language_of
from canary.plant.leaks import Screen, holds_secret
from canary.plant.matching import Match
from canary.plant.omitting import Elsewhere
from canary.plant.planting import Planting, try_planting
from canary.plant.scope import Skipped, is_test, source_text
from canary.plant.source import Function, SourceFile
from canary.plant.survey import Origin, Survey
from canary.plant.template import WHOLE_MATCH
from canary.system.git import CommitTree, Repository

RECENT_COMMITS = 5000
MAX_FILES = 12
MAX_CHANGED_LINES = 400
MAX_PART_LINES = 600
_MAX_FILES_IN_PARTS = 200  # A commit of more mostly moves or reformats code.
# A larger file is shown, but gets no defect. It tends to be in many commits, and would be parsed for each.
MAX_PARSED_CHARACTERS = 100_000
_LONG_CHARACTERS = 10_000
# A commit is its own clean twin. A function that was soon rewritten often held a real bug, so most of its lines must
# still stand this many commits later, or else today.
LASTING_COMMITS = 200
MIN_SHARE_STANDING = 0.8
_LEAST_ADDED_LINES = 2  # of a function. Most changes to one are of a single line, and seldom hold a site.

_ABSENT = "000000"
_PLAIN_MODES = {_ABSENT, "100644", "100755"}
_LAYOUT = b" \t\r\n'\",;"  # What a formatter may have changed since.


class _Touched(NamedTuple):
    path: str
    mode: str
    before: str | None
    after: str | None
    later: str | None = None
    """Blob ids. The last is of the file LASTING_COMMITS on, if it is still there and a defect may go in it."""


class Listed(NamedTuple):
    """A commit that has not been read yet. `touched` has only the files that may be shown."""

    id: str
    parent: str
    touched: tuple[_Touched, ...]
    key: str
    """It changes with any of the above."""


class Shown(NamedTuple):
    id: str
    source: str
    """The commit that holds the surrounding files: the parent or, for a part, the commit itself."""
    part: str = ""
    """A path."""

    @property
    def name(self) -> str:
        return f"{self.id} {self.part}"


@dataclass(frozen=True, eq=False)
class FileChange:
    path: str
    mode: str
    before: str | None
    after: str | None
    later: str | None
    """A blob id, as is `blob`, that of `after`."""
    blob: str | None

    @cached_property
    def split(self) -> tuple[list[str], list[str]]:
        return split_lines(self.before or ""), split_lines(self.after or "")

    @cached_property
    def differences(self) -> list[Difference]:
        return differences(*self.split)

    @cached_property
    def lines(self) -> tuple[list[str], list[str]]:
        return changed_lines(*self.split)

    @cached_property
    def added(self) -> str:
        return "".join(self.lines[1]).replace("\r\n", "\n")

    def diff(self) -> str:
        return file_diff(self.path, self.before, self.after, mode=self.mode)


@dataclass(frozen=True, eq=False)
class Commit:
    """What one diff shows of a commit."""

    key: str
    shown: Shown
    changes: list[FileChange]
    repository: Repository
    survey: Survey

    @cached_property
    def size(self) -> int:
        return sum(len(lines) for change in self.changes for lines in change.lines)

    @cached_property
    def files(self) -> "list[CommitFile]":
        """Those that may have a site."""
        return [
            CommitFile(change.path, language, self, change)
            for change in self.changes
            if change.later and len(change.after or "") <= MAX_PARSED_CHARACTERS
            if (language := language_of(change.path, self.survey.languages))
            if len(change.lines[1]) >= _LEAST_ADDED_LINES and self.survey.is_mentioned(language, change.added)
        ]

    @cached_property
    def holds_secret(self) -> bool:
        return any(holds_secret(it.path, text) for it in self.changes for text in (it.before, it.after) if text)


def read_commit(listed: Listed, repository: Repository, survey: Survey) -> list[Commit]:
    """The whole commit or, if that is too large to review, each file alone, as if the rest had landed first.

    What cannot have a site is left out, and most commits are told by that before all their files are read.
    """

    def text(blob: str | None) -> str | None:
        return blob and source_text(repository.blob(blob))

    @lru_cache(MAX_FILES)
    def read(it: _Touched) -> FileChange | None:
        with suppress(Skipped):
            return FileChange(it.path, it.mode, text(it.before), text(it.after), it.later, it.after)
        return None

    def shown(changes: list[FileChange], source: str, part: str = "") -> Commit:
        return Commit(listed.key, Shown(listed.id, source, part), changes, repository, survey)

    changes = filter(None, (read(it) for it in listed.touched if it.later and it.after))
    parts = [part for it in changes if (part := shown([it], listed.id, it.path)).files and part.size <= MAX_PART_LINES]
    if not parts or len(listed.touched) > MAX_FILES:
        return parts
    whole = shown([change for it in listed.touched if (change := read(it))], listed.parent)
    return parts if whole.size > MAX_CHANGED_LINES else [whole] * (len(whole.changes) == len(listed.touched))


@dataclass(frozen=True, eq=False)
class CommitFile(Origin):
    commit: Commit
    change: FileChange
    is_rough: bool = False

    @cached_property
    def preview(self) -> Origin | None:
        is_long = len(self.change.after or "") > _LONG_CHARACTERS
        return replace(self, is_rough=True) if is_long and not self.is_rough else None

    @property
    def key(self) -> str:
        return f"{self.commit.key} {self.commit.survey.name} {self.path}"

    def read(self) -> tuple[SourceFile, str]:
        file = SourceFile(self.path, self.language, self.change.after or "")
        self.commit.survey.scope.check_text(file.text)
        return file, self.change.added

    def shapes(self, match: Match) -> Sequence[Shape]:
        return ("commit",)

    def functions(self, file: SourceFile) -> list[Function]:
        old, new = set(self.change.split[0]), self.change.split[1]
        lines = {number for number in self._written if new[number] not in old}
        return file.rough_functions_at(lines) if self.is_rough else file.functions_at(lines)

    def part(self, function: Function) -> str:
        lines = zip(function.lines, split_lines(function.text), strict=False)
        return "".join(line for number, line in lines if number in self._written)

    def planting(self, match: Match) -> Planting | None:
        """Only if the bug changes lines that the commit adds, and that still stand."""
        function, whole = match.function, match.captures[WHOLE_MATCH] or range(0)
        touched = range(function.text.count("\n", 0, whole.start), function.text.count("\n", 0, whole.stop) + 1)
        if self._written.isdisjoint(function.lines.start + line for line in touched):
            return None
        planting = try_planting(match, PLAIN_DICE, self.elsewhere(function) if match.template.omission else None)
        if planting is None or not self._is_lasting(function):
            return None
        lines = split_lines(function.text)
        # An insertion counts as a change to the line above it.
        changed = [n for it in differences(lines, split_lines(planting.bug.text)) for n in it.old or [it.old.start - 1]]
        written = [number for number in changed if lines[number].strip(" \t\n}")] or changed
        are_added = self._added.issuperset(function.lines.start + number for number in written)
        are_added &= len(self._added.intersection(function.lines)) >= _LEAST_ADDED_LINES
        is_evident = not planting.evident or any(function.lines.start + it in self._added for it in planting.evident)
        return planting if are_added and is_evident and all(self._stands(lines[it]) for it in changed) else None

    def _is_lasting(self, function: Function) -> bool:
        lines = [line for line in function.text.split("\n") if re.search(r"\w", line)]
        return sum(map(self._stands, lines)) >= MIN_SHARE_STANDING * len(lines)

    def _stands(self, line: str) -> bool:
        return self.change.later == self.change.blob or line.encode().translate(None, _LAYOUT) in self._standing

    @cached_property
    def elsewhere(self) -> Callable[[Function], Elsewhere]:
        return lru_cache(MAX_FILES)(self._elsewhere)

    def _elsewhere(self, function: Function) -> Elsewhere:
        added, removed, tests = [], [], []
        for change in self.commit.changes:
            old, new = change.split
            own = function.lines if change is self.change else ()
            lines = [new[number] for found in change.differences for number in found.new if number not in own]
            if is_test(change.path) and change is not self.change:
                tests += lines
            else:
                added += lines
                removed += [old[number] for found in change.differences for number in found.old]
        return Elsewhere(*("".join(lines).replace("\r\n", "\n") for lines in (added, removed, tests)))

    @cached_property
    def _standing(self) -> bytes:
        content = self.commit.repository.blob(self.change.later) if self.change.later else b""
        return content.translate(None, _LAYOUT)

    @cached_property
    def _written(self) -> set[int]:
        """The lines that read like an added one. It takes no diff, which is slow, and few files turn out to need."""
        added = set(self.change.lines[1])
        return {number for number, line in enumerate(self.change.split[1]) if line in added and line.strip(" \t\r\n})")}

    @cached_property
    def _added(self) -> set[int]:
        return {line for found in self.change.differences for line in found.new}


def added_lines(before: str | None, after: str) -> set[int]:
    """0-based."""
    return {line for found in differences(split_lines(before or ""), split_lines(after)) for line in found.new}


def recent_commits(tree: CommitTree, survey: Survey) -> list[Listed]:
    """Commits with one parent that change a few source files, and one that a defect may go in."""
    if tree.repository.run("rev-parse", "--show-prefix"):
        return []  # Only a folder of the repository was offered, and commits reach beyond it.
    if tree.repository.is_partial():
        return []
    screen, scope = Screen(tree), survey.scope
    is_shown = cache(lambda path: screen.may_show(path) and scope.may_show(path))
    is_plantable = cache(
        lambda path: language_of(path, survey.languages) and scope.takes(path) and not scope.is_tooling(path)
    )
    later: dict[str, str | None] = {path: entry.object_id for path, entry in tree.entries.items() if entry.is_file}
    newer: deque[list[_Touched]] = deque()
    listed = []
    for commit, parent, fields in tree.repository.raw_history(tree.commit, RECENT_COMMITS):
        if len(newer) > LASTING_COMMITS:
            later.update((undone.path, undone.before) for undone in newer.popleft())
        touched = [
            it
            for about, path in zip(fields[::2], fields[1::2], strict=True)
            if is_shown(path) and (it := _touched(about, path))
        ]
        newer.append(touched)
        if len(touched) <= _MAX_FILES_IN_PARTS:
            touched = [it._replace(later=later.get(it.path)) if is_plantable(it.path) else it for it in touched]
            if any(it.after and it.later for it in touched):
                key = hashlib.sha256(repr((commit, parent, touched)).encode()).hexdigest()[:16]
                listed.append(Listed(commit, parent, tuple(touched), key))
    return listed


def _touched(about: str, path: str) -> _Touched | None:
    """None unless the contents of a plain file change."""
    old_mode, new_mode, old, new, _ = about.removeprefix(":").split()
    before, after = (None if old_mode == _ABSENT else old), (None if new_mode == _ABSENT else new)
    is_plain = {old_mode, new_mode} <= _PLAIN_MODES and old != new
    return _Touched(path, new_mode if after else old_mode, before, after) if is_plain else None
