"""Choosing a set's pairs: even over the defects, and every distinct site before any variant."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, count, islice

from canary.cases.case import Evidence, Shape
from canary.generate.dice import Dice
from canary.generate.matching import Match
from canary.generate.origins import CommitFile, Origin
from canary.generate.pairs import Pair, make_pair, variant_names
from canary.generate.planting import Planting, try_planting
from canary.generate.site import Site
from canary.generate.survey import Survey

Judge = Callable[[Origin, Planting], Evidence | None]

_MISSES_BEFORE_SPENT = 6


@dataclass(frozen=True)
class Choice:
    site: Site
    planting: Planting
    shape: Shape
    evidence: Evidence
    pair: Pair


class Selection:
    def __init__(self, survey: Survey, dice: Dice, judge: Judge, *, with_hosts: bool) -> None:
        self._survey, self._dice, self._judge, self._with_hosts = survey, dice, judge, with_hosts
        self._used: dict[str, deque[Site]] = {defect: deque() for defect in dice.shuffled(survey.defects)}
        self._passed_over: dict[str, list[Site]] = {defect: [] for defect in self._used}
        self._names: set[str] = set()
        self._commits: set[str] = set()
        self._counts: Counter[str] = Counter()
        self._seen: set[tuple[str, ...]] = set()

    def distinct(self) -> Iterator[Choice]:
        return self._evenly({defect: self._distinct(defect) for defect in self._used})

    def variants(self) -> Iterator[Choice]:
        """Of the sites and commits that `distinct` gave."""
        yield from self._evenly({defect: self._unused(defect, sites) for defect, sites in self._passed_over.items()})
        yield from self._evenly({defect: self._variants(sites) for defect, sites in self._used.items()})

    def _evenly(self, streams: dict[str, Iterator[Choice]]) -> Iterator[Choice]:
        while streams:
            defect = min(streams, key=lambda defect: self._counts[defect])
            if choice := next(streams[defect], None):
                self._counts[defect] += 1
                yield choice
            else:
                del streams[defect]

    def _distinct(self, defect: str) -> Iterator[Choice]:
        hosts = self._survey.host_sites(defect) if self._with_hosts else ()
        for choice in self._unused(defect, self._new_commits(defect, chain(self._survey.own_sites(defect), hosts))):
            if isinstance(choice.site.origin, CommitFile):
                self._commits.add(choice.site.origin.commit.id)
            yield choice

    def _new_commits(self, defect: str, sites: Iterable[Site]) -> Iterator[Site]:
        """Two pairs from one commit have the same twin, so the second is no new evidence."""
        for site in sites:
            if isinstance(site.origin, CommitFile) and site.origin.commit.id in self._commits:
                self._passed_over[defect].append(site)
            else:
                yield site

    def _unused(self, defect: str, sites: Iterable[Site]) -> Iterator[Choice]:
        for site in sites:
            if site.name not in self._names and (choice := self._choose(site, 0)):
                self._names.add(site.name)
                self._used[defect].append(site)
                yield choice

    def _variants(self, sites: deque[Site]) -> Iterator[Choice]:
        draws = count(1)
        while sites:
            site = sites.popleft()
            attempts = (self._choose(site, draw) for draw in islice(draws, _MISSES_BEFORE_SPENT))
            if choice := next(filter(None, attempts), None):
                sites.append(site)
                yield choice

    def _choose(self, site: Site, draw: int) -> Choice | None:
        """None if the site has no usable template, or this draw repeats an earlier pair."""
        dice = self._dice.at(site.name, draw)
        for plain in site.plantings(dice):
            shapes = self._shapes(site, plain.match)
            evidence = self._judge(site.origin, plain) if shapes else None
            if evidence is None:
                continue
            planting = (plain.match.template.literals and try_planting(plain.match, dice)) or plain
            shape = dice.pick(shapes, "shape")
            names = variant_names(planting, shape, dice)
            identity = site.name, shape, planting.bug.text, *names.values()
            if identity not in self._seen and (pair := make_pair(site.origin, planting, shape, names)):
                self._seen.add(identity)
                return Choice(site, planting, shape, evidence, pair)
        return None

    def _shapes(self, site: Site, match: Match) -> list[Shape]:
        """The shapes to draw from. A function that its file does not name is twice as likely to be an addition."""
        shapes = [it for it in site.origin.shapes(match) if it in self._survey.shapes and match.template.offers(it)]
        return [*shapes, "addition"] if "addition" in shapes and not match.function.named_elsewhere else shapes
