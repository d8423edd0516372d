"""Making a set: the stage's one entry point."""

import hashlib
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, count, islice
from pathlib import Path
from typing import cast, get_args

from canary import bundled
from canary.cases.case import SHAPES, Case, Evidence, Expected, Shape
from canary.cases.manifest import write_set
from canary.config.cases import DEFAULT_PAIRS, CasesConfig
from canary.errors import UsageError
from canary.generate import fixtures
from canary.generate.dice import Dice
from canary.generate.language import languages
from canary.generate.origins import CommitFile, Host, Origin, TreeFile
from canary.generate.planting import Planting
from canary.generate.proofs import Claim, Verdict, claim_of, evidence_for
from canary.generate.scope import Scope
from canary.generate.selection import Choice, Judge, Selection
from canary.generate.survey import Survey
from canary.generate.template import Template
from canary.git import CommitTree
from canary.progress import progress
from canary.state import write_whole


@dataclass(frozen=True)
class Proving:
    command: str
    cache: Path


@dataclass(frozen=True)
class Recipe:
    """A set is a pure function of these, and of what the tests say."""

    tree: CommitTree | None
    """None for the bundled fixtures."""
    templates: Sequence[Template]
    settings: CasesConfig
    secret: bytes
    epoch: str
    proving: Proving | None = None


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


def open_survey(recipe: Recipe) -> Survey:
    settings = recipe.settings
    _check_names("defect", settings.defects, {template.defect for template in recipe.templates})
    _check_names("language", settings.languages, {language.name for language in languages().values()})
    can_be_proven = recipe.proving is not None or recipe.tree is None
    templates = [
        template
        for template in recipe.templates
        if (template.narrow or can_be_proven) and (not settings.defects or template.defect in settings.defects)
    ]
    # Tests run at one commit only, so a proven set has no others unless it asks for them.
    shapes: Sequence[Shape] = settings.shapes or (("edit", "addition") if recipe.proving else SHAPES)
    scope = Scope(settings.include, settings.exclude)
    return Survey(recipe.tree or bundled.fixtures_tree(), templates, _dice(recipe), scope, settings.languages, shapes)


def unproven_judge(recipe: Recipe) -> Judge:
    if recipe.tree is None:
        return fixtures.shipped_evidence
    return lambda origin, planting: evidence_for(planting.match.template, None)


def generate(recipe: Recipe, folder: Path) -> Summary:
    summary = Summary()
    survey = open_survey(recipe)
    if "commit" in survey.shapes and (recipe.tree or recipe.settings.shapes) and not _has_history(survey):
        summary.notes.append("No usable history: no recent commit adds a site, so the set uses the other shapes.")
        if set(survey.shapes) == {"commit"}:
            survey = open_survey(replace(recipe, settings=recipe.settings.model_copy(update={"shapes": []})))
    wanted = recipe.settings.pairs or DEFAULT_PAIRS
    survey.appetite = 2 * math.ceil(wanted / max(len(survey.defects), 1))
    judge = _proven_judge(recipe, recipe.proving, survey, summary) if recipe.proving else unproven_judge(recipe)
    write_set(folder, _cases(recipe, survey, judge, summary), recipe.epoch)
    if (made := summary.defects.total()) < (recipe.settings.pairs or 0):
        summary.notes.append(
            f"Only {made} of {wanted} pairs: the {len(summary.sites)} sites gave no more variants that differ."
        )
    if len(summary.sites) < min(wanted, DEFAULT_PAIRS // 2) and not recipe.settings.defects:
        summary.notes.append(
            f"Only {len(summary.sites)} sites, so a comparison will see only large losses. The gate is built for "
            f"{DEFAULT_PAIRS}: use a larger repository, or the bundled fixtures."
        )
    summary.skipped.update(survey.skipped.values())
    return summary


def _dice(recipe: Recipe) -> Dice:
    return Dice(recipe.secret).at(recipe.epoch)


def _check_names(kind: str, names: Sequence[str], known: set[str]) -> None:
    if unknown := set(names) - known:
        raise UsageError(f'No template has the {kind} "{min(unknown)}". Use one of {", ".join(sorted(known))}.')


def _has_history(survey: Survey) -> bool:
    return any(next(survey.commit_sites(defect), None) for defect in survey.defects)


def _choices(recipe: Recipe, survey: Survey, judge: Judge) -> Iterator[Choice]:
    # Hosts fill out a repository's own sites. Alone, they would say nothing about its code.
    has_own = (next(survey.own_sites(defect), None) for defect in survey.defects)
    with_hosts = recipe.tree is not None and (bool(recipe.settings.defects) or any(has_own))
    selection = Selection(survey, _dice(recipe), judge, with_hosts=with_hosts)
    if recipe.settings.pairs is None:  # A variant is no new evidence, so only a stated size calls for any.
        return islice(selection.distinct(), DEFAULT_PAIRS)
    return islice(chain(selection.distinct(), selection.variants()), recipe.settings.pairs)


def _proven_judge(recipe: Recipe, proving: Proving, survey: Survey, summary: Summary) -> Judge:
    """Choose as if every open claim held, prove those that were chosen, and repeat until none is open."""
    from canary.generate.prover import Prover

    prover = Prover(survey.tree, proving.command)
    verdicts: dict[Claim, Verdict] = {}
    unproven: dict[Claim, None] = {}

    def cache_file(claim: Claim) -> Path:
        return proving.cache / hashlib.sha256(f"{proving.command}\0{claim.name}\0{claim.digest}".encode()).hexdigest()

    def judge(origin: Origin, planting: Planting) -> Evidence | None:
        if not isinstance(origin, TreeFile):
            return evidence_for(planting.match.template, None)
        claim = claim_of(planting)
        stored = cache_file(claim).read_text("utf-8") if cache_file(claim).is_file() else None
        if stored not in get_args(Verdict):
            unproven[claim] = None
            return "proven"
        verdicts[claim] = cast(Verdict, stored)
        return evidence_for(planting.match.template, verdicts[claim])

    while True:
        unproven.clear()
        for _ in _choices(recipe, survey, judge):
            pass
        if not unproven:
            summary.verdicts.update(verdicts.values())
            return judge
        prover.prove(list(unproven), lambda claim, verdict: write_whole(cache_file(claim), verdict.encode()))


def _cases(recipe: Recipe, survey: Survey, judge: Judge, summary: Summary) -> Iterator[Case]:
    dice = _dice(recipe)
    ids: set[str] = set()

    def new_id(*names: object) -> str:
        candidates = (dice.at("id", attempt, *names).key.hex()[:8] for attempt in count())
        ids.add(chosen := next(candidate for candidate in candidates if candidate not in ids))
        return chosen

    with progress("Planting", recipe.settings.pairs) as advance:
        for choice in _choices(recipe, survey, judge):
            template, origin = choice.planting.match.template, choice.site.origin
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
                    language=origin.language.name,
                    shape=choice.shape,
                    evidence=choice.evidence,
                    site=choice.site.name,
                    change=side.change,
                    location=side.location,
                    min_severity=template.min_severity,
                    template=template.id,
                    explanation=template.explanation,
                    source=origin.commit.parent if isinstance(origin, CommitFile) else source,
                )
            summary.defects[template.defect] += 1
            summary.shapes[choice.shape] += 1
            summary.evidence[choice.evidence] += 1
            summary.sites.add(choice.site.name)
            summary.hosted += isinstance(origin, Host)
            advance()
    if not summary.sites:
        raise UsageError(_no_sites(recipe, survey))


def _no_sites(recipe: Recipe, survey: Survey) -> str:
    place = recipe.tree.repository.root if recipe.tree else "The bundled fixtures"
    skipped = ", ".join(f"{number} {reason}" for reason, number in Counter(survey.skipped.values()).most_common())
    return (
        f"{place}: no site to plant a defect in ({len(survey.files)} source files; skipped: {skipped or 'none'}). "
        "Loosen the filters or cases.include, commit more code, or leave out the repository to use the bundled "
        "fixtures. `canary templates list` shows what was found."
    )
