"""Sites, the files that they can be in, and the search for them. Files are parsed only as their sites are asked for."""

import posixpath
from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import PurePosixPath

from canary.model.case import Shape
from canary.model.languages import file_type
from canary.plant.dice import PLAIN_DICE, Dice
from canary.plant.language import Language, language_of
from canary.plant.matching import Match, find_matches, may_match
from canary.plant.memory import Barren, Memory
from canary.plant.planting import Planting, try_planting
from canary.plant.scope import Scope, Skipped, check_entry, source_text
from canary.plant.source import Function, SourceFile, Unparsable
from canary.plant.template import Template
from canary.system import bundled
from canary.system.tree import FolderTree, Tree

# An addition's twin is its author's code. A longer function too often holds a real fault.
MAX_ADDED_LINES = 30
_LEAST_SHARE_FOR_HOSTS = 0.1  # of the files. A few stray scripts do not make their language the repository's.
_FILES_KEPT_READ, _COMMIT_FILES_KEPT_READ = 250, 6


@dataclass(frozen=True, eq=False)
class Origin(ABC):
    """A file that a site can be in."""

    path: str
    language: Language

    @property
    def key(self) -> str | None:
        """Names all that its sites depend on: a blob or a commit, a space, and the path. None if nothing does."""
        return None

    @property
    def preview(self) -> "Origin | None":
        """A stand-in that is quicker to search, and has a site wherever this has one."""
        return None

    @abstractmethod
    def read(self) -> tuple[SourceFile, str]:
        """The file, and the part of its text that defects may go in. Raises Skipped."""

    @abstractmethod
    def shapes(self, match: Match) -> Sequence[Shape]: ...

    def functions(self, file: SourceFile) -> list[Function]:
        """Those that a defect may go in. Raises Unparsable."""
        return file.functions

    def part(self, function: Function) -> str:
        """The text of a function that defects may go in."""
        return function.text

    def planting(self, match: Match) -> Planting | None:
        return try_planting(match, PLAIN_DICE)


@dataclass(frozen=True, eq=False)
class TreeFile(Origin):
    tree: Tree
    scope: Scope

    @property
    def key(self) -> str | None:
        blob = self.tree.entries[self.path].object_id
        return blob and f"{blob} {self.path}"

    def read(self) -> tuple[SourceFile, str]:
        file = SourceFile(self.path, self.language, source_text(self.tree.content(self.path)))
        self.scope.check_text(file.text)
        return file, file.text

    def shapes(self, match: Match) -> Sequence[Shape]:
        function = match.function
        return ("edit", "addition") if function.removable and len(function.lines) <= MAX_ADDED_LINES else ("edit",)


@dataclass(frozen=True, eq=False)
class Host(Origin):
    """A new file for a defect that real code seldom has a site for."""

    defect: str
    text: str

    def read(self) -> tuple[SourceFile, str]:
        return SourceFile(self.path, self.language, self.text), self.text

    def shapes(self, match: Match) -> Sequence[Shape]:
        return ("addition",)


@dataclass(frozen=True, eq=False)
class Site:
    """One function and one defect."""

    name: str
    origin: Origin
    function: Function
    templates: Sequence[Template]
    """Those that may fit. Each is tried only when it is called for."""
    _tried: dict[str, Planting | None] = field(default_factory=dict)

    def plantings(self, dice: Dice) -> Iterator[Planting]:
        """For each template that fits, its first sound match, with the literals that proofs are made with."""
        for template in dice.shuffled(self.templates, lambda template: template.id):
            if template.id not in self._tried:
                planted = map(self.origin.planting, find_matches(self.function, template))
                self._tried[template.id] = next(filter(None, planted), None)
            if planting := self._tried[template.id]:
                yield planting


class Survey:
    def __init__(
        self,
        tree: Tree,
        templates: Sequence[Template],
        dice: Dice,
        scope: Scope | None = None,
        languages: Collection[str] = (),
        shapes: Collection[Shape] = ("edit", "addition"),
        known: Mapping[str, Language] | None = None,
    ) -> None:
        """Source files in a language that is not `known` are counted as skipped."""
        self._known = known
        self.name = "quiet" if all(template.quiet for template in templates) else "all"
        self.tree, self.shapes, self.scope = tree, shapes, scope or Scope()
        self.skipped: dict[str, str] = {}
        """Reasons, by path. What is wrong inside a file is known only once it has been read."""
        self.memory = Memory()
        self.learnt: Barren = []
        """To be added to `memory`, by the process that keeps it."""
        self._bits = {defect: 1 << n for n, defect in enumerate(sorted({it.defect for it in templates}))}
        self._dice = dice
        self._templates: dict[str, dict[str, list[Template]]] = defaultdict(lambda: defaultdict(list))
        for template in templates:
            for language in template.language:
                if not languages or language in languages:
                    self._templates[language][template.defect] += [template] * any(map(template.offers, shapes))
        self.languages = {
            suffix: language
            for template in templates
            for suffix, language in template.dialects.items()
            if language.name in self._templates
        }
        """Those that some template serves, by extension."""
        kept = _COMMIT_FILES_KEPT_READ if "commit" in shapes else _FILES_KEPT_READ
        self._read, self.functions = lru_cache(kept)(self._read_now), lru_cache(kept)(self._functions)

    @cached_property
    def defects(self) -> list[str]:
        """Those that have a template in a language of the tree."""
        present = {file.language.name for file in self.files}
        return sorted({defect for name in present for defect, found in self._templates[name].items() if found})

    @cached_property
    def files(self) -> list[Origin]:
        """In a seeded order."""
        files: list[Origin] = []
        for path, entry in self.tree.entries.items():
            try:
                if language := language_of(path, self.languages):
                    self.scope.check_path(path)
                    check_entry(entry)
                    files.append(TreeFile(path, language, self.tree, self.scope))
                elif entry.kind == "submodule":
                    check_entry(entry)
                elif self._known and (kind := file_type(path)) and not language_of(path, self._known):
                    self.scope.check_path(path)
                    raise Skipped(f"{kind.language} (no templates)")
            except Skipped as reason:
                self.skipped[path] = str(reason)
        return self._dice.shuffled(files, lambda file: file.path)

    @cached_property
    def hosts(self) -> list[Host]:
        found = _hosts(self.tree, self.files, self._dice) if "addition" in self.shapes else ()
        return self._dice.shuffled(found, lambda host: host.path)

    def sites(self, origin: Origin, defect: str, after: str | None = None) -> Iterator[Site]:
        """The sound ones, in a seeded order. `after` names one to go on from."""
        key, bit = origin.key, self._bits[defect]
        if key and self.memory.barren.get(key, 0) & bit:
            return
        # A commit that is searched again in a later epoch has a site, so its previews would save nothing.
        preview = None if key in self.memory.barren else origin.preview
        may_have = not preview or any(map(self._has_planting, self.candidates(preview, defect)))
        candidates, is_barren = iter(self.candidates(origin, defect) if may_have else ()), not after
        if after:
            next(site for site in candidates if site.name == after)
        for site in filter(self._is_sound, candidates):
            is_barren = False
            yield site
        if key and is_barren and origin.path not in self.skipped:  # A reason to skip it must be found each time.
            self.learnt.append((key, bit))

    def candidates(self, origin: Origin, defect: str) -> list[Site]:
        """In a seeded order. Not all of them are sound."""
        templates = self._templates[origin.language.name].get(defect, [])
        read = self._read(origin) if templates else None
        mentioned = [template for template in templates if read and may_match(template, read[1])]
        sites = [
            Site(function.site(defect), origin, function, fitting)
            for function, part in ((it, origin.part(it)) for it in (self.functions(origin) if mentioned else ()))
            if (fitting := [template for template in mentioned if may_match(template, part)])
        ]
        return self._dice.shuffled(sites, lambda site: site.name)

    def is_mentioned(self, language: Language, text: str) -> bool:
        return any(may_match(it, text) for found in self._templates[language.name].values() for it in found)

    def own_sites(self, defect: str) -> Iterator[Site]:
        return (site for file in self.files for site in self.sites(file, defect))

    def _has_planting(self, site: Site) -> bool:
        # In the order of the site's first draw, so that the planting which is found here is the one that is used.
        return any(site.plantings(self._dice.at(site.name, 0)))

    def _is_sound(self, site: Site) -> bool:
        if not self._has_planting(site):
            return False
        if site.function.file.is_misindented:  # Slow to tell, so it is asked last.
            self._skip(site.origin, "unparsable")
        return not site.function.file.is_misindented

    def _functions(self, origin: Origin) -> list[Function]:
        try:
            read = self._read(origin)
            return origin.functions(read[0]) if read else []
        except Unparsable:
            self._skip(origin, "unparsable")
            return []

    def _skip(self, origin: Origin, reason: str) -> None:
        if isinstance(origin, TreeFile):
            self.skipped[origin.path] = reason

    def _read_now(self, origin: Origin) -> tuple[SourceFile, str] | None:
        try:
            return origin.read()
        except Skipped as reason:
            self._skip(origin, str(reason))
            return None


def _hosts(tree: Tree, files: Sequence[Origin], dice: Dice) -> Iterator[Host]:
    """The bundled hosts in the languages of `files`, each at a free path."""
    folders: dict[str, set[str]] = {}
    counts = Counter(file.language.name for file in files)
    for file in files:
        if counts[file.language.name] >= _LEAST_SHARE_FOR_HOSTS * len(files):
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
