"""Which pairs a set gets, and in what order. The planters run in workers, and the set is the same with any number."""

from collections import Counter, deque
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, count, islice
from typing import NamedTuple, TypeVar

from canary.model.case import SHAPES, Evidence, Shape
from canary.model.lines import differences, split_lines
from canary.plant.dice import PLAIN_DICE
from canary.plant.history import (
    MAX_CHANGED_LINES,
    MAX_PART_LINES,
    Commit,
    CommitFile,
    Listed,
    Shown,
    read_commit,
    recent_commits,
)
from canary.plant.matching import find_matches
from canary.plant.memory import Barren, Memory
from canary.plant.pairs import Pair, make_pair, variant_names
from canary.plant.planting import Planting, try_planting
from canary.plant.proofs import Claim, claim_of
from canary.plant.recipe import Recipe
from canary.plant.survey import Host, Origin, Site, Survey, TreeFile
from canary.plant.workers import PROCESSES, Workers

_ENOUGH = 120  # pairs. Defects that are not quiet only make up this number.
_MOST_OF_A_KIND = 25  # One edit to a prompt may lose all the pairs of a template, so more would be no new evidence.
_PARTS_PER_COMMIT = 8
_SITES_PER_TURN = 2  # A file's other sites wait until every file has had its turn.
_FILES_PER_TASK = 2000
_COMMITS_PER_TASK = 8
_MISSES_BEFORE_SPENT = 6


class Search(NamedTuple):
    only_quiet: bool
    sizes: range
    """In changed lines."""


# Nearly every reviewer catches a defect that shows on any input, or in a small diff, so those tell few apart.
_QUIET = Search(True, range(12, MAX_PART_LINES + 1))
_SEARCHES = _QUIET, Search(False, range(40, MAX_CHANGED_LINES + 1)), *(Search(False, range(n, n + 20)) for n in (20, 0))
_ANY = Search(False, range(_QUIET.sizes.stop))


@dataclass(frozen=True)
class Choice:
    """Plain data, so that it can come from another process."""

    site: str
    defect: str
    template: str
    language: str
    shape: Shape
    evidence: Evidence | None
    """What it has without tests."""
    claim: Claim | None
    """What tests could prove. Only while proving."""
    pair: Pair
    is_hosted: bool
    place: int
    """The number of its file, or of its commit."""
    commit: Shown | None


Result = TypeVar("Result")
_Turn = tuple[int, str | None]  # a file's number, and the site to go on from
_Found = tuple[list[Choice], int, _Turn | None]


class Planter:
    """What a worker does. No method depends on which others this process has run."""

    def __init__(self, recipe: Recipe) -> None:
        self.recipe = recipe
        shapes = recipe.settings.shapes or SHAPES
        self.survey = recipe.survey([shape for shape in shapes if shape != "commit"] or ("edit", "addition"))
        self.files: list[Origin] = [*self.survey.files, *(self.survey.hosts if recipe.tree else ())]
        self._history, self._quiet = (recipe.survey(("commit",), only_quiet=it) for it in (False, True))
        listed = recent_commits(recipe.tree, self._history) if recipe.tree and "commit" in shapes else ()
        self.commits: list[Listed] = recipe.dice.shuffled(listed, lambda commit: commit.id)
        self._sites = lru_cache(512)(self.survey.candidates)
        self.memory = self.survey.memory = self._history.memory = self._quiet.memory = Memory()

    def in_files(self, defect: str, turns: Sequence[_Turn]) -> _Found:
        """From the first file that has a site: its choices, how many turns that took, and the file's next turn."""
        for taken, (place, after) in enumerate(turns, 1):
            sites = self.survey.sites(self.files[place], defect, after)
            found = list(islice(filter(None, (self._of_site(self.survey, it, place) for it in sites)), _SITES_PER_TURN))
            if found:
                again = (place, found[-1][0].site) if len(found) == _SITES_PER_TURN else None
                return list(chain.from_iterable(found)), taken, again
        return [], len(turns), None

    def with_news(self, task: Callable[..., Result], *arguments: object) -> tuple[Result, dict[str, str], Barren]:
        """A task's result, and the files that it found to be skipped or barren."""
        learnt: Barren = []
        self.survey.learnt = self._history.learnt = self._quiet.learnt = learnt
        told, result = len(self.survey.skipped), task(self, *arguments)
        return result, dict(islice(self.survey.skipped.items(), told, None)), learnt

    def variant(self, place: int, defect: str, name: str, draw: int, template: str | None) -> Choice | None:
        site = next(site for site in self._sites(self.files[place], defect) if site.name == name)
        choices = self._choices(self.survey, site, place, draw)
        return next((choice for choice in choices if template in (None, choice.template)), None)

    def in_commits(self, places: Sequence[int], search: Search, used: Collection[str] = ()) -> list[Choice]:
        """A pair for each commit, or for a few parts of a large one, from a site that is not `used`."""
        assert self.recipe.tree
        survey, found = self._quiet if search.only_quiet else self._history, list[Choice]()
        for place in places:
            listed = self.commits[place]
            shown = read_commit(listed, self.recipe.tree.repository, survey)
            fitting = [it for it in shown if it.size in search.sizes]
            pairs = (
                self._in_commit(it, place, used) for it in self.recipe.dice.shuffled(fitting, lambda it: it.shown.name)
            )
            choices = list(chain.from_iterable(islice(filter(None, pairs), _PARTS_PER_COMMIT)))
            found += choices
            for number, each in enumerate(_SEARCHES):
                is_other_size = each.only_quiet == search.only_quiet and not any(it.size in each.sizes for it in shown)
                if is_other_size or (each == search and not choices):
                    survey.learnt.append((listed.key, 1 << number))
        return found

    def _in_commit(self, commit: Commit, place: int, used: Collection[str]) -> list[Choice]:
        dice, survey = self.recipe.dice.at(commit.shown.name), commit.survey
        sites = (
            site
            for defect in sorted(dice.shuffled(survey.defects), key=lambda it: it == "inverted-flag")
            for file in dice.shuffled(commit.files, lambda file: file.path)
            for site in survey.sites(file, defect)
            if site.name not in used
        )
        choices = next(filter(None, (self._of_site(survey, site, place) for site in sites)), [])
        return [] if choices and commit.holds_secret else choices

    def _of_site(self, survey: Survey, site: Site, place: int) -> list[Choice]:
        """One choice or none. While proving, one for each template, since the tests may refuse the first."""
        choices = self._choices(survey, site, place, 0)
        return list(choices if self.recipe.proving else islice(choices, 1))

    def _choices(self, survey: Survey, site: Site, place: int, draw: int) -> Iterator[Choice]:
        dice, origin = self.recipe.dice.at(site.name, draw), site.origin
        for plain in site.plantings(dice):
            match, template = plain.match, plain.match.template
            shapes = [it for it in origin.shapes(match) if it in survey.shapes and template.offers(it)]
            if "addition" in shapes and not match.function.named_elsewhere:  # It is likelier to have been added alone.
                shapes.append("addition")
            claim = self._claim(origin, plain) if self.recipe.proving else None
            # A proven set has commits that its tests cannot reach only if it asks for that shape.
            needs_claim = self.recipe.proving and isinstance(origin, CommitFile) and not self.recipe.settings.shapes
            evidence = None if needs_claim and not claim else self.recipe.evidence_without_tests(plain)
            if not shapes or not (claim or evidence):
                continue
            planting = (template.literals and not template.omission and try_planting(match, dice)) or plain
            shape = dice.pick(shapes, "shape")
            if pair := make_pair(origin, planting, shape, variant_names(planting, shape, dice)):
                yield Choice(
                    site=site.name,
                    defect=template.defect,
                    template=template.id,
                    language=origin.language.name,
                    shape=shape,
                    evidence=evidence,
                    claim=claim,
                    pair=pair,
                    is_hosted=isinstance(origin, Host),
                    place=place,
                    commit=origin.commit.shown if isinstance(origin, CommitFile) else None,
                )

    def _claim(self, origin: Origin, planting: Planting) -> Claim | None:
        """Tests run in today's tree alone, so a commit's claim is the same change to the same function there."""
        if not isinstance(origin, CommitFile):
            return claim_of(planting) if isinstance(origin, TreeFile) else None
        match = planting.match
        files = (file for file in self.survey.files if file.path == origin.path)
        functions = [it for file in files for it in self.survey.functions(file) if it.name == match.function.name]
        for today in (found for function in functions for found in find_matches(function, match.template)):
            again = try_planting(today, PLAIN_DICE, origin.elsewhere(match.function))
            if again and _edit(again) == _edit(planting):
                return claim_of(again)
        return None


def _edit(planting: Planting) -> list[list[str]]:
    old, new = split_lines(planting.author.text), split_lines(planting.bug.text)
    changes = ((old[it.old.start : it.old.stop], new[it.new.start : it.new.stop]) for it in differences(old, new))
    return ["".join(lines).split() for change in changes for lines in change]


Judge = Callable[[Sequence[Choice]], Sequence[Evidence | None]]


class Chooser:
    """`judge` gives the evidence for `batch` choices at a time. None drops a choice."""

    def __init__(self, planter: Planter, workers: Workers[Planter], judge: Judge, batch: int) -> None:
        self._planter, self._workers, self._judge, self._batch = planter, workers, judge, batch
        self._recipe = planter.recipe
        self._used: set[str] = set()
        """Sites. A function is one site, in the tree and in every commit."""
        self._used_commits: dict[Shown, int] = {}
        """With the number of each."""
        self._originals: list[Choice] = []
        """The plain pairs so far. The others hold many files each, and are not kept."""

    def plain(self) -> Iterator[Choice]:
        """The defects take turns for as long as each has sites."""
        survey, files = self._planter.survey, self._planter.files
        defects, own = self._recipe.dice.shuffled(survey.defects), range(len(survey.files))
        streams = {defect: self._in_files(defect, own) for defect in defects}
        firsts = {defect: list(islice(stream, 1)) for defect, stream in streams.items()}
        streams = {defect: chain(firsts[defect], stream) for defect, stream in streams.items()}
        # Hosts fill out a repository's own sites. Alone, they would say nothing about its code.
        with_hosts = bool(self._recipe.settings.defects) or any(firsts.values())

        def hosted(defect: str) -> Iterator[Choice]:
            places = [n for n, file in enumerate(files) if isinstance(file, Host) and file.defect == defect]
            yield from self._in_files(defect, places if with_hosts else ())

        counts: Counter[str] = Counter()
        if self._recipe.proving:  # No host can be proven, so every other site comes first.
            yield from self._judged(_evenly(streams, counts), counts)
            streams = {defect: iter(()) for defect in defects}
        yield from self._judged(_evenly({it: chain(streams[it], hosted(it)) for it in defects}, counts), counts)

    def hard(self) -> Iterator[Choice]:
        """One pair for each diff: those with a quiet defect, and then others until there are enough."""
        counts: Counter[str] = Counter()
        for choice in self._judged(it for it in self._in_commits(_QUIET) if counts[it.template] < _MOST_OF_A_KIND):
            counts[choice.template] += 1
            yield choice
        others = chain.from_iterable(map(self._in_commits, _SEARCHES[1:]))
        room = max(_ENOUGH, self._recipe.settings.pairs or 0) - len(self._used_commits)
        yield from islice(self._judged(others), max(room, 0))

    def variants(self) -> Iterator[Choice]:
        """More from the commits and sites that were used. Two pairs of one commit have the same twin."""
        commits = deque(dict.fromkeys(self._used_commits.values()))
        refused: set[str] = set()
        while commits:
            place, used = commits.popleft(), refused | self._used
            choices = self._workers.start(Planter.in_commits, [place], _ANY, used)()
            refused.update(choice.site for choice in choices)
            commits += [place] * bool(choices)
            yield from self._judged(choices)
        originals = self._originals
        counts = Counter(choice.defect for choice in originals)
        streams = {defect: self._variants([it for it in originals if it.defect == defect]) for defect in counts}
        yield from _evenly(streams, counts)

    def _variants(self, originals: list[Choice]) -> Iterator[Choice]:
        seen = {hash(choice.pair.bug.change.diff) for choice in originals}
        waiting, draws = deque(originals), count(1)
        while waiting:
            first = waiting.popleft()
            template = first.template if first.claim else None  # A variant inherits its proof.
            for draw in islice(draws, _MISSES_BEFORE_SPENT):
                choice = self._workers.start(Planter.variant, first.place, first.defect, first.site, draw, template)()
                if choice and hash(choice.pair.bug.change.diff) not in seen:
                    seen.add(hash(choice.pair.bug.change.diff))
                    waiting.append(first)
                    yield replace(choice, evidence=first.evidence) if first.claim else choice
                    break

    def _start(self, task: Callable[..., Result], *arguments: object) -> Callable[[], Result]:
        pending = self._workers.start(Planter.with_news, task, *arguments)

        def result() -> Result:
            value: Result
            value, skipped, barren = pending()
            self._planter.survey.skipped.update(skipped)
            self._planter.memory.add(barren)
            return value

        return result

    def _in_files(self, defect: str, places: Iterable[int]) -> Iterator[Choice]:
        """The search starts at once, and stays one file ahead of the reader."""
        turns: deque[_Turn] = deque((place, None) for place in places)

        def ask() -> Callable[[], _Found] | None:
            return self._start(Planter.in_files, defect, list(islice(turns, _FILES_PER_TASK))) if turns else None

        def stream(pending: Callable[[], _Found] | None) -> Iterator[Choice]:
            while pending:
                choices, taken, again = pending()
                for _ in range(taken):
                    turns.popleft()
                turns.extend([again] if again else [])
                pending = ask()
                yield from choices

        return stream(ask())

    def _in_commits(self, search: Search) -> Iterator[Choice]:
        barren, bit, used = self._planter.memory.barren, 1 << _SEARCHES.index(search), set(self._used_commits)
        places = [place for place, it in enumerate(self._planter.commits) if not barren.get(it.key, 0) & bit]
        chunks = (places[start : start + _COMMITS_PER_TASK] for start in range(0, len(places), _COMMITS_PER_TASK))
        tasks = (self._start(Planter.in_commits, chunk, search) for chunk in chunks)
        pending = deque(islice(tasks, 2 * PROCESSES))
        while pending:
            result = pending.popleft()
            pending += islice(tasks, 1)
            yield from (choice for choice in result() if choice.commit not in used)

    def _judged(self, choices: Iterable[Choice], counts: Counter[str] | None = None) -> Iterator[Choice]:
        """Each site's first choice that has evidence. The others are taken back out of `counts`."""
        waiting = iter(choices)
        while batch := list(islice(waiting, self._batch)):
            fresh = [choice for choice in batch if choice.site not in self._used]
            evidence = dict(zip(map(id, fresh), self._judge(fresh), strict=True))
            for choice in batch:
                if evidence.get(id(choice)) and choice.site not in self._used:
                    judged = replace(choice, evidence=evidence[id(choice)])
                    self._used.add(choice.site)
                    if choice.commit:
                        self._used_commits[choice.commit] = choice.place
                    else:
                        self._originals.append(judged)
                    yield judged
                elif counts is not None:
                    counts[choice.defect] -= 1


def _evenly(streams: Mapping[str, Iterator[Choice]], counts: Counter[str]) -> Iterator[Choice]:
    streams = dict(streams)
    while streams:
        defect = min(streams, key=counts.__getitem__)
        if choice := next(streams[defect], None):
            counts[defect] += 1
            yield choice
        else:
            del streams[defect]
