"""Making a set: the stage's one entry point."""

import os
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count, islice
from pathlib import Path

from canary.config.cases import AMPLE_SITES, DEFAULT_PAIRS
from canary.model.case import Case, Expected
from canary.plant.choosing import Choice, Chooser, Judge
from canary.plant.recipe import Recipe
from canary.plant.selection import in_order
from canary.plant.survey import Survey
from canary.plant.workers import shared_out
from canary.sources.folder import write_set
from canary.system import bundled
from canary.system.errors import UsageError
from canary.system.progress import progress
from canary.system.text import counted

_FILES_FOR_WORKERS = 100
_WORKERS = 3  # Each reads and parses files for itself, so more would cost memory for little gain.


@dataclass
class Summary:
    defects: Counter[str] = field(default_factory=Counter)
    shapes: Counter[str] = field(default_factory=Counter)
    evidence: Counter[str] = field(default_factory=Counter)
    sites: set[str] = field(default_factory=set)
    hosted: int = 0
    verdicts: Counter[str] = field(default_factory=Counter)
    skipped: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)


def generate(recipe: Recipe, folder: Path) -> Summary:
    summary = Summary()
    survey = recipe.survey()
    if "commit" in survey.shapes and (recipe.tree or recipe.settings.shapes) and not _has_history(survey):
        summary.notes.append(
            "No usable history, so the set uses the other shapes. "
            "`commit` needs a full clone, and a recent commit that adds a site and whose code still stands."
        )
        if set(survey.shapes) == {"commit"}:
            survey = recipe.survey(("edit", "addition"))
    wanted = recipe.settings.pairs or DEFAULT_PAIRS
    judge: Judge = recipe.evidence_without_tests
    if recipe.proving:
        from canary.plant.proving import TestedJudge

        judge = TestedJudge(survey.tree, recipe.proving)
        summary.verdicts.update(judge.settle(lambda judge: _choices(recipe, survey, judge)))
    with _choices(recipe, survey, judge) as choices:
        write_set(folder, _cases(recipe, survey, choices, summary), recipe.epoch)
    if (made := summary.defects.total()) < (recipe.settings.pairs or 0):
        summary.notes.append(
            f"Only {made} of {wanted} pairs: the {len(summary.sites)} sites gave no more variants that differ."
        )
    if len(summary.sites) < min(wanted, AMPLE_SITES) and not recipe.settings.defects:
        summary.notes.append(
            f"Only {counted(len(summary.sites), 'site')}, so a comparison will see only large losses. "
            f"The gate is built for {DEFAULT_PAIRS}: use a larger repository, or the bundled fixtures."
        )
    summary.skipped.update(survey.skipped.values())
    return summary


def _has_history(survey: Survey) -> bool:
    return any(next(survey.commit_sites(defect), None) for defect in survey.defects)


@contextmanager
def _choices(recipe: Recipe, survey: Survey, judge: Judge) -> Iterator[Iterator[Choice]]:
    # Hosts fill out a repository's own sites. Alone, they would say nothing about its code.
    with_hosts = recipe.tree is not None and (bool(recipe.settings.defects) or survey.has_own_sites())
    with_variants = recipe.settings.pairs is not None  # A variant is no new evidence, so only a stated size has any.
    chooser = Chooser(survey, recipe.dice, judge, with_hosts=with_hosts, with_variants=with_variants)
    defects, wanted = recipe.dice.shuffled(survey.defects), recipe.settings.pairs or DEFAULT_PAIRS
    # While proving, the judge keeps count, so it must stay in this process.
    alone = recipe.proving or len(survey.files) < _FILES_FOR_WORKERS or os.cpu_count() == 1
    processes = 1 if alone else min(len(defects), _WORKERS)
    with shared_out(chooser, defects, survey.skipped, processes, wanted) as streams:
        yield islice(in_order(streams, with_variants=with_variants), wanted)


def _cases(recipe: Recipe, survey: Survey, choices: Iterator[Choice], summary: Summary) -> Iterator[Case]:
    templates = {template.id: template for template in recipe.templates}
    dice = recipe.dice
    ids: set[str] = set()

    def new_id(*names: object) -> str:
        candidates = (dice.at("id", attempt, *names).key.hex()[:8] for attempt in count())
        ids.add(chosen := next(candidate for candidate in candidates if candidate not in ids))
        return chosen

    with progress("Planting", recipe.settings.pairs) as advance:
        for choice in choices:
            template = templates[choice.template]
            pair = new_id(choice.pair.bug.change.diff)
            source = recipe.tree.commit if recipe.tree else bundled.SOURCE
            labels: list[Expected] = ["bug", "clean"]
            for expected in dice.at(pair).shuffled(labels):
                side = choice.pair.bug if expected == "bug" else choice.pair.twin
                yield Case(
                    id=new_id(pair, expected),
                    pair=pair,
                    expected=expected,
                    defect=template.defect,
                    language=choice.language,
                    shape=choice.shape,
                    evidence=choice.evidence,
                    site=choice.site,
                    change=side.change,
                    location=side.location,
                    min_severity=template.min_severity,
                    template=template.id,
                    explanation=template.explanation,
                    source=choice.parent or source,
                )
            summary.defects[template.defect] += 1
            summary.shapes[choice.shape] += 1
            summary.evidence[choice.evidence] += 1
            summary.sites.add(choice.site)
            summary.hosted += choice.is_hosted
            advance()
    if not summary.sites:
        raise UsageError(_no_sites(recipe, survey))


def _no_sites(recipe: Recipe, survey: Survey) -> str:
    place = recipe.tree.repository.root if recipe.tree else "The bundled fixtures"
    skipped = ", ".join(f"{number} {reason}" for reason, number in Counter(survey.skipped.values()).most_common())
    read = counted(len(survey.files), "source file")
    return (
        f"{place}: no site to plant a defect in ({read}; skipped: {skipped or 'none'}). "
        "Loosen the filters or cases.include, commit more code, or leave out the repository to use the bundled "
        "fixtures. `canary templates list` shows what was found."
    )
