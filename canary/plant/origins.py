"""The three places that a site can be in: a file of the tree, a commit's added lines, or a bundled host."""

import posixpath
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

from canary.model.case import Shape
from canary.model.diff import differences, split_lines
from canary.plant.dice import Dice
from canary.plant.history import Commit, added_lines
from canary.plant.language import Language, language_of
from canary.plant.matching import Match
from canary.plant.planting import Planting
from canary.plant.scope import Scope, Skipped, source_text
from canary.plant.source import Function, SourceFile
from canary.system import bundled
from canary.system.tree import FolderTree, Tree

# An addition's twin is its author's code. A longer function too often holds a real fault.
MAX_ADDED_LINES = 30


@dataclass(frozen=True, eq=False)
class Origin(ABC):
    path: str
    language: Language

    @property
    def name(self) -> str:
        return self.path

    @abstractmethod
    def read(self) -> tuple[SourceFile, str]:
        """The file, and the part of its text that defects may go in. Raises Skipped."""

    @abstractmethod
    def shapes(self, match: Match) -> Sequence[Shape]: ...

    def functions(self, file: SourceFile) -> list[Function]:
        """Those that a defect may go in. Raises Unparsable."""
        return file.functions

    def accepts(self, planting: Planting) -> bool:
        return True


@dataclass(frozen=True, eq=False)
class TreeFile(Origin):
    tree: Tree
    scope: Scope

    def read(self) -> tuple[SourceFile, str]:
        file = SourceFile(self.path, self.language, source_text(self.tree.content(self.path)))
        self.scope.check_text(file.text)
        return file, file.text

    def shapes(self, match: Match) -> Sequence[Shape]:
        function = match.function
        return ("edit", "addition") if function.removable and len(function.lines) <= MAX_ADDED_LINES else ("edit",)


@dataclass(frozen=True, eq=False)
class CommitFile(Origin):
    commit: Commit

    @property
    def name(self) -> str:
        return f"{self.commit.id}:{self.path}"

    def read(self) -> tuple[SourceFile, str]:
        change = self.commit.change(self.path)
        if change is None or change.after is None:
            raise Skipped("no text")
        file = SourceFile(self.path, self.language, change.after)
        self.commit.scope.check_text(file.text)
        old = set((change.before or "").split("\n"))
        return file, "\n".join(line for line in change.after.split("\n") if line not in old)

    def shapes(self, match: Match) -> Sequence[Shape]:
        return ("commit",)

    def functions(self, file: SourceFile) -> list[Function]:
        return [it for it in file.functions if not self._added.isdisjoint(it.lines)] if self._added else []

    def accepts(self, planting: Planting) -> bool:
        """Only if the bug changes lines that the commit adds. An insertion counts as a change to the line above it."""
        function = planting.match.function
        changed = differences(split_lines(function.text), split_lines(planting.bug.text))
        lines = (line for found in changed for line in found.old or [found.old.start - 1])
        return self._added.issuperset(function.lines.start + line for line in lines)

    @cached_property
    def _added(self) -> set[int]:
        """The lines that the commit adds to the file, or none if it would not make a case."""
        change = next((change for change in self.commit.changes or () if change.path == self.path), None)
        return added_lines(change.before, change.after) if change and change.after else set()


@dataclass(frozen=True, eq=False)
class Host(Origin):
    """A new file for a defect that real code seldom has a site for."""

    defect: str
    text: str

    def read(self) -> tuple[SourceFile, str]:
        return SourceFile(self.path, self.language, self.text), self.text

    def shapes(self, match: Match) -> Sequence[Shape]:
        return ("addition",)


def hosts(tree: Tree, files: Iterable[Origin], dice: Dice) -> Iterator[Host]:
    """The bundled hosts in the languages of `files`, each at a free path."""
    folders: dict[str, set[str]] = {}
    for file in files:
        folders.setdefault(file.language.name, set()).add(posixpath.dirname(file.path))
    homes = {language: _shallowest(found) for language, found in folders.items()}
    shelf = FolderTree(bundled.TEMPLATES / "hosts")
    for stored in shelf.entries:
        defect, _, name = stored.partition("/")
        language = language_of(name)
        if language and language.name in homes:
            path = posixpath.join(dice.pick(homes[language.name], stored), name)
            joins_a_package = "/" in name and posixpath.dirname(path) in folders[language.name]
            if path not in tree.entries and not joins_a_package:
                yield Host(path, language, defect, shelf.content(stored).decode())


def _shallowest(folders: set[str]) -> list[str]:
    """A host looks out of place deep in a package that is about something else, or in a tool's hidden folder."""
    depths = {folder: len(PurePosixPath(folder).parts) for folder in folders if not folder.startswith(".")} or {"": 0}
    least = min(depths.values())
    return sorted(folder for folder, depth in depths.items() if depth == least)
