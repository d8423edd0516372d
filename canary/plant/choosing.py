"""One defect's pairs, in order: each of its sites once, and then variants of them."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain, count, islice

from canary.model.case import Evidence, Shape
from canary.plant.dice import Dice
from canary.plant.matching import Match
from canary.plant.origins import CommitFile, Host, Origin
from canary.plant.pairs import Pair, make_pair, variant_names
from canary.plant.planting import Planting, try_planting
from canary.plant.site import Site
from canary.plant.survey import Survey

Judge = Callable[[Origin, Planting], Evidence | None]

_MISSES_BEFORE_SPENT = 6


@dataclass(frozen=True)
class Choice:
    """Plain data, so that it can come from another process."""

    site: str
    template: str
    language: str
    shape: Shape
    evidence: Evidence
    pair: Pair
    is_variant: bool
    is_hosted: bool
    commit: str | None
    parent: str | None


class Chooser:
    def __init__(self, survey: Survey, dice: Dice, judge: Judge, *, with_hosts: bool, with_variants: bool) -> None:
        self._survey, self._dice, self._judge = survey, dice, judge
        self._with_hosts, self._with_variants = with_hosts, with_variants

    def choices(self, defect: str) -> Iterator[Choice]:
        """They do not depend on what is chosen for any other defect."""
        used: dict[str, Site] = {}
        seen: set[tuple[str, ...]] = set()
        for site in chain(self._survey.own_sites(defect), self._survey.host_sites(defect) if self._with_hosts else ()):
            if site.name not in used and (choice := self._choose(site, 0, seen)):
                used[site.name] = site
                yield choice
        sites, draws = deque(used.values() if self._with_variants else ()), count(1)
        while sites:
            site = sites.popleft()
            attempts = (self._choose(site, draw, seen) for draw in islice(draws, _MISSES_BEFORE_SPENT))
            if choice := next(filter(None, attempts), None):
                sites.append(site)
                yield choice

    def _choose(self, site: Site, draw: int, seen: set[tuple[str, ...]]) -> Choice | None:
        """None if the site has no usable template, or this draw repeats an earlier pair."""
        dice, origin = self._dice.at(site.name, draw), site.origin
        for plain in site.plantings(dice):
            template, shapes = plain.match.template, self._shapes(site, plain.match)
            evidence = self._judge(origin, plain) if shapes else None
            if evidence is None:
                continue
            planting = (template.literals and try_planting(plain.match, dice)) or plain
            shape = dice.pick(shapes, "shape")
            names = variant_names(planting, shape, dice)
            identity = site.name, shape, planting.bug.text, *names.values()
            if identity not in seen and (pair := make_pair(origin, planting, shape, names)):
                seen.add(identity)
                commit = origin.commit if isinstance(origin, CommitFile) else None
                return Choice(
                    site=site.name,
                    template=template.id,
                    language=origin.language.name,
                    shape=shape,
                    evidence=evidence,
                    pair=pair,
                    is_variant=draw > 0,
                    is_hosted=isinstance(origin, Host),
                    commit=commit.id if commit else None,
                    parent=commit.parent if commit else None,
                )
        return None

    def _shapes(self, site: Site, match: Match) -> list[Shape]:
        """The shapes to draw from. A function that its file does not name is twice as likely to be an addition."""
        shapes = [it for it in site.origin.shapes(match) if it in self._survey.shapes and match.template.offers(it)]
        return [*shapes, "addition"] if "addition" in shapes and not match.function.named_elsewhere else shapes
