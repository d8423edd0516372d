"""The sites of a tree, by defect and in a seeded order. Files are parsed only as their sites are asked for."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain, islice

from canary.cases.case import SHAPES, Shape
from canary.generate.dice import Dice
from canary.generate.history import recent_commits
from canary.generate.language import language_of
from canary.generate.matching import Match, Unparsable, find_matches, may_match
from canary.generate.origins import CommitFile, Host, Origin, TreeFile, hosts
from canary.generate.scope import Scope, Skipped, check_entry
from canary.generate.source import SourceFile
from canary.generate.template import Template
from canary.git import CommitTree
from canary.tree import Tree

_FIRST_SITES_PER_FILE = 2  # The rest wait until every file has had its turn.
_TREE_SITES_PER_COMMIT_SITE = 4
_FILES_KEPT_READ = 1024


@dataclass(frozen=True, eq=False)
class Site:
    """One function and one defect."""

    name: str
    origin: Origin
    matches: tuple[Match, ...]


class Survey:
    def __init__(
        self,
        tree: Tree,
        templates: Sequence[Template],
        dice: Dice,
        scope: Scope | None = None,
        languages: Collection[str] = (),
        shapes: Collection[Shape] = SHAPES,
    ) -> None:
        self.tree, self.shapes = tree, shapes
        self.skipped: dict[str, str] = {}
        """Reasons, by path. What is wrong inside a file is known only once it has been read."""
        self.appetite = 0
        """While a defect has fewer sites than this, it is looked for in any file that is parsed anyway."""
        self._dice, self._scope = dice, scope or Scope()
        self._templates: dict[str, dict[str, list[Template]]] = defaultdict(lambda: defaultdict(list))
        for template in templates:
            for language in template.language:
                if (not languages or language in languages) and any(map(template.offers, shapes)):
                    self._templates[language][template.defect].append(template)
        self._found: dict[tuple[Origin, str], list[Site]] = {}
        self._counts: Counter[tuple[type, str]] = Counter()
        self._read = lru_cache(_FILES_KEPT_READ)(self._read_now)

    @property
    def defects(self) -> list[str]:
        """Those that have a template in a language of the tree."""
        present = {file.language.name for file in self.files}
        return sorted({defect for language in present for defect in self._templates[language]})

    @cached_property
    def files(self) -> list[Origin]:
        files: list[Origin] = []
        for path, entry in self.tree.entries.items():
            language = language_of(path)
            try:
                if language and language.name in self._templates:
                    self._scope.check_path(path)
                    check_entry(entry)
                    files.append(TreeFile(path, language, self.tree, self._scope))
                elif entry.kind == "submodule":
                    check_entry(entry)
            except Skipped as reason:
                self.skipped[path] = str(reason)
        return self._dice.shuffled(files, lambda file: file.name)

    @cached_property
    def commit_files(self) -> list[Origin]:
        if "commit" not in self.shapes or not isinstance(self.tree, CommitTree):
            return []
        standing = {file.path: file.language for file in self.files}
        files: list[Origin] = [
            CommitFile(touched.path, standing[touched.path], commit, self._scope, self.tree)
            for commit in recent_commits(self.tree.repository, self.tree.commit, self._scope.may_show)
            for touched in commit.touched
            if touched.after and touched.path in standing
        ]
        return self._dice.shuffled(files, lambda file: file.name)

    @cached_property
    def _hosts(self) -> list[Host]:
        wanted = hosts(self.tree, self.files, self._dice) if "addition" in self.shapes else ()
        return self._dice.shuffled(wanted, lambda host: host.name)

    def own_sites(self, defect: str) -> Iterator[Site]:
        """From the tree and its history. A function can come up more than once."""
        in_tree = self._sites(self.files if {"edit", "addition"} & set(self.shapes) else [], defect)
        yield from islice(in_tree, self._dice.below(_TREE_SITES_PER_COMMIT_SITE + 1, defect))
        for site in self.commit_sites(defect):
            yield from chain([site], islice(in_tree, _TREE_SITES_PER_COMMIT_SITE))
        yield from in_tree

    def commit_sites(self, defect: str) -> Iterator[Site]:
        return self._sites(self.commit_files, defect)

    def host_sites(self, defect: str) -> Iterator[Site]:
        return self._sites([host for host in self._hosts if host.defect == defect], defect)

    def parse_everything(self) -> None:
        """Makes `skipped` complete."""
        for file in self.files:
            self._scan(file, self._templates[file.language.name], always=True)

    def _sites(self, origins: Sequence[Origin], defect: str) -> Iterator[Site]:
        waiting = []
        for origin in origins:
            if (origin, defect) not in self._found:
                self._look_for(origin, defect)
            sites = self._found[origin, defect]
            yield from sites[:_FIRST_SITES_PER_FILE]
            waiting += sites[_FIRST_SITES_PER_FILE:]
        yield from self._dice.shuffled(waiting, lambda site: site.name)

    def _look_for(self, origin: Origin, defect: str) -> None:
        others = [] if isinstance(origin, Host) else self._templates[origin.language.name]
        unknown = [other for other in others if other != defect and (origin, other) not in self._found]
        if isinstance(origin, CommitFile):  # Slow to read and quick to search, so it is read for all defects at once.
            self._found |= {(origin, other): [] for other in unknown if not self._mentioned(origin, [other])}
        if self._mentioned(origin, [defect]):
            self._scan(origin, [defect, *(it for it in unknown if self._counts[type(origin), it] < self.appetite)])
        else:
            self._found[origin, defect] = []

    def _mentioned(self, origin: Origin, defects: Collection[str]) -> list[Template]:
        by_defect = self._templates[origin.language.name]
        templates = [template for defect in defects for template in by_defect.get(defect, ())]
        read = self._read(origin) if templates else None
        return [template for template in templates if read and may_match(template, read[1])]

    def _scan(self, origin: Origin, defects: Collection[str], *, always: bool = False) -> None:
        templates = self._mentioned(origin, defects)
        by_site: dict[str, list[Match]] = defaultdict(list)
        if (templates or always) and (read := self._read(origin)):
            try:
                for match in origin.usable(find_matches(read[0], templates)):
                    by_site[match.site].append(match)
            except Unparsable:
                self._skip(origin, "unparsable")
        self._found |= {(origin, defect): [] for defect in defects}
        for name in self._dice.shuffled(by_site):
            defect = by_site[name][0].template.defect
            self._found[origin, defect].append(Site(name, origin, tuple(by_site[name])))
            self._counts[type(origin), defect] += 1

    def _read_now(self, origin: Origin) -> tuple[SourceFile, str] | None:
        try:
            return origin.read()
        except Skipped as reason:
            self._skip(origin, str(reason))
            return None

    def _skip(self, origin: Origin, reason: str) -> None:
        if isinstance(origin, TreeFile):
            self.skipped[origin.path] = reason
