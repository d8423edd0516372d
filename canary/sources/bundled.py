"""The hard pairs of the default set: whole changes to the bundled projects, each with one quiet defect."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from canary.model.case import Case, Expected
from canary.model.diff import Change, file_diff
from canary.plant.dice import Dice
from canary.plant.recipe import Recipe
from canary.plant.scope import Scope
from canary.sources.bundled_changes import Extra, Site, project_extras, proven_sites
from canary.sources.source import Pair
from canary.system import bundled


def bundled_defects() -> set[str]:
    return {site.defect for site in proven_sites()}


@dataclass(frozen=True)
class BundledChanges:
    recipe: Recipe

    def pairs(self) -> Iterator[Pair]:
        settings, dice = self.recipe.settings, self.recipe.dice.at("bundled")
        scope = Scope(settings.include, settings.exclude)
        wanted = [
            site
            for site in proven_sites()
            if not settings.defects or site.defect in settings.defects
            if not settings.languages or site.language in settings.languages
            if not settings.shapes or site.feature.shape in settings.shapes
            if all(map(scope.may_show, site.feature.after))
        ]
        for site in _spread(dice.shuffled(wanted, lambda site: site.name)):
            feature = site.feature
            extras = [extra for extra in project_extras(feature.project) if scope.may_show(extra.path)]
            # Each site of a feature gets another extra, so that no two have the same twin, nor a size to learn.
            first = dice.below(len(extras) or 1, feature.project, feature.name)
            yield _pair(site, extras[(first + site.number) % len(extras)] if extras else None, dice.at(site.name))


def _spread(sites: list[Site]) -> Iterator[Site]:
    """Every feature has a turn before any has another, and gives the defect that has come up least."""
    features: dict[tuple[str, str], list[Site]] = defaultdict(list)
    for site in sites:
        features[site.feature.project, site.feature.name].append(site)
    seen: Counter[str] = Counter()
    while any(features.values()):
        for left in filter(None, features.values()):
            chosen = min(left, key=lambda site: seen[site.defect])
            left.remove(chosen)
            seen[chosen.defect] += 1
            yield chosen


def _pair(site: Site, extra: Extra | None, dice: Dice) -> Pair:
    sides: dict[Expected, tuple[str, str]] = {"bug": (site.bug, site.twin), "clean": (site.twin, site.bug)}
    return [
        Case(
            id=dice.at(expected).key.hex()[:8],
            pair=dice.key.hex()[:8],
            expected=expected,
            defect=site.defect,
            language=site.language,
            shape=site.feature.shape,
            evidence="proven",
            site=site.name,
            change=_change(site, sides[expected][0], extra),
            location=site.location(*sides[expected]),
            explanation=site.explanation,
            source=bundled.SOURCE,
            origin="fixture",
            difficulty="hard",
        )
        for expected in dice.at("order").shuffled(sides)
    ]


def _change(site: Site, text: str, extra: Extra | None) -> Change:
    base = dict(site.feature.before)
    # An edited file is shown whole, since what makes the defect evident may stand anywhere in it.
    diffs = {
        path: file_diff(path, base.get(path), after, (1, after.count("\n")))
        for path, after in {**site.feature.after, site.path: text}.items()
    }
    if extra:
        base[extra.path] = extra.before
        diffs[extra.path] = file_diff(extra.path, extra.before, extra.after)
    return Change("".join(diff for _, diff in sorted(diffs.items())), base)
