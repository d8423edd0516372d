"""The sites of a tree, by defect and in a seeded order. Files are parsed only as their sites are asked for."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import chain, islice

from canary.model.case import SHAPES, Shape
from canary.plant.dice import Dice
from canary.plant.history import recent_commits
from canary.plant.language import language_of
from canary.plant.matching import may_match
from canary.plant.origins import CommitFile, Host, Origin, TreeFile, hosts
from canary.plant.scope import Scope, Skipped, check_entry
from canary.plant.site import Site
from canary.plant.source import Function, SourceFile, Unparsable
from canary.plant.template import Template
from canary.system.git import CommitTree
from canary.system.tree import Tree

_FIRST_SITES_PER_FILE = 2  # The rest wait until every file has had its turn.
_TREE_SITES_PER_COMMIT_SITE = 4
_FILES_KEPT_READ = 800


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
        self._dice, self._scope = dice, scope or Scope()
        self._templates: dict[str, dict[str, list[Template]]] = defaultdict(lambda: defaultdict(list))
        for template in templates:
            for language in template.language:
                if (not languages or language in languages) and any(map(template.offers, shapes)):
                    self._templates[language][template.defect].append(template)
        self._candidates: dict[tuple[Origin, str], list[Site]] = {}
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
            CommitFile(touched.path, standing[touched.path], commit)
            for commit in recent_commits(self.tree, self._scope)
            for touched in commit.touched
            if touched.after and touched.path in standing
        ]
        return self._dice.shuffled(files, lambda file: file.name)

    @cached_property
    def _hosts(self) -> list[Host]:
        wanted = hosts(self.tree, self.files, self._dice) if "addition" in self.shapes else ()
        return self._dice.shuffled(wanted, lambda host: host.name)

    def has_own_sites(self) -> bool:
        """A defect with many templates is likely to turn one up soon, so such are asked first."""
        counts = Counter(defect for known in self._templates.values() for defect in known for _ in known[defect])
        return any(next(self.own_sites(defect), None) for defect, _ in counts.most_common())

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
            self._functions(file)

    def _sites(self, origins: Sequence[Origin], defect: str) -> Iterator[Site]:
        waiting: list[Site] = []
        for origin in origins:
            if (origin, defect) not in self._candidates:
                self._candidates[origin, defect] = self._find_candidates(origin, defect)
            candidates, sound = iter(self._candidates[origin, defect]), []
            for site in islice(filter(self._is_sound, candidates), _FIRST_SITES_PER_FILE):
                sound.append(site)
                yield site
            untried = list(candidates)
            self._candidates[origin, defect] = sound + untried  # Letting the others go can free their whole file.
            waiting += untried
        yield from filter(self._is_sound, self._dice.shuffled(waiting, lambda site: site.name))

    def _find_candidates(self, origin: Origin, defect: str) -> list[Site]:
        if isinstance(origin, CommitFile):  # Slow to read and quick to search, so it is read for all defects at once.
            absent = (other for other in self._templates[origin.language.name] if not self._mentioned(origin, other))
            self._candidates |= {(origin, other): [] for other in absent}
        templates = self._mentioned(origin, defect)
        candidates = [
            Site(function.site(defect), origin, function, fitting)
            for function in (self._functions(origin) if templates else ())
            if (fitting := [template for template in templates if may_match(template, function.text)])
        ]
        return self._dice.shuffled(candidates, lambda site: site.name)

    def _mentioned(self, origin: Origin, defect: str) -> list[Template]:
        templates = self._templates[origin.language.name].get(defect, [])
        read = self._read(origin) if templates else None
        return [template for template in templates if read and may_match(template, read[1])]

    def _functions(self, origin: Origin) -> list[Function]:
        try:
            read = self._read(origin)
            return origin.functions(read[0]) if read else []
        except Unparsable:
            self._skip(origin, "unparsable")
            return []

    def _is_sound(self, site: Site) -> bool:
        # In the order of the site's first draw, so that the planting which is found here is the one that is used.
        if not any(site.plantings(self._dice.at(site.name, 0))):
            return False
        if site.function.file.is_misindented:  # Slow to tell, so it is asked last.
            self._skip(site.origin, "unparsable")
        return not site.function.file.is_misindented

    def _read_now(self, origin: Origin) -> tuple[SourceFile, str] | None:
        try:
            return origin.read()
        except Skipped as reason:
            self._skip(origin, str(reason))
            return None

    def _skip(self, origin: Origin, reason: str) -> None:
        if isinstance(origin, TreeFile):
            self.skipped[origin.path] = reason
