"""Cases with a planted defect: plain ones in today's code, and hard ones in real commits."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from canary.model.case import Case, Evidence, Expected, Origin
from canary.plant.choosing import Choice, Chooser, Planter
from canary.plant.leaks import holds_secret
from canary.plant.memory import remembered
from canary.plant.proofs import Prover, evidence_for
from canary.plant.recipe import Recipe
from canary.plant.workers import Workers
from canary.sources.source import Pair, Source
from canary.system import bundled

_PROVEN_AT_ONCE = 8  # Not the number of cores, since the set must be the same on every machine.


@dataclass(frozen=True)
class Planted:
    """Each source can be read once, and no site comes twice in `plain` and `hard` together."""

    plain: Source
    """Edits and additions, even over the defects. A defect's hosts come after its own sites."""
    hard: Source
    """One pair for each real commit."""
    variants: Source
    """More pairs from the commits and sites that have been read. They are no new evidence."""
    files: int
    skipped: dict[str, str]
    """Reasons, by path. It grows as files are read, as `verdicts` does as pairs are proven."""
    verdicts: Counter[str]


@contextmanager
def planted(recipe: Recipe) -> Iterator[Planted]:
    planter, verdicts, ids = Planter(recipe), Counter[str](), set[str]()
    templates = {template.id: template for template in recipe.templates}
    prover = Prover(planter.survey.tree, recipe.proving.command) if recipe.proving else None
    if planter.commits:
        holds_secret("", "")  # The scanner is slow to load, so the workers inherit it.

    def judge(choices: Sequence[Choice]) -> list[Evidence | None]:
        claims = [choice.claim for choice in choices if choice.claim]
        said = prover.verdicts(claims, recipe.proving.cache) if prover and recipe.proving else {}
        verdicts.update(said.values())
        return [evidence_for(templates[it.template], said[it.claim]) if it.claim else it.evidence for it in choices]

    def new_id(*names: object) -> str:
        candidates = (recipe.dice.at("id", attempt, *names).key.hex()[:8] for attempt in count())
        ids.add(chosen := next(candidate for candidate in candidates if candidate not in ids))
        return chosen

    def cases(choice: Choice) -> Pair:
        assert choice.evidence
        template, pair = templates[choice.template], new_id(choice.pair.bug.change.diff)
        origin: Origin = "host" if choice.is_hosted else "repository" if recipe.tree else "fixture"
        labels: list[Expected] = ["bug", "clean"]
        sides = {"bug": choice.pair.bug, "clean": choice.pair.twin}
        return [
            Case(
                id=new_id(pair, expected),
                pair=pair,
                expected=expected,
                defect=template.defect,
                language=choice.language,
                shape=choice.shape,
                evidence=choice.evidence,
                site=choice.site,
                change=sides[expected].change,
                location=sides[expected].location,
                min_severity=template.min_severity,
                template=template.id,
                explanation=template.explanation,
                source=choice.commit.source if choice.commit else recipe.tree.commit if recipe.tree else bundled.SOURCE,
                origin=origin,
                difficulty="hard" if choice.commit else "plain",
                introduced_by=choice.commit.id if choice.commit else None,
            )
            for expected in recipe.dice.at(pair).shuffled(labels)
        ]

    kept = _remembered(planter, recipe.cache / "planted") if recipe.cache and not prover else nullcontext()
    with kept, Workers(planter) as workers:
        chooser = Chooser(planter, workers, judge, _PROVEN_AT_ONCE if prover else 1)
        plain, hard, variants = (_Stream(map(cases, it())) for it in (chooser.plain, chooser.hard, chooser.variants))
        yield Planted(plain, hard, variants, len(planter.survey.files), planter.survey.skipped, verdicts)


def _remembered(planter: Planter, file: Path) -> AbstractContextManager[None]:
    recipe = planter.recipe
    settings = recipe.settings.model_dump(include={"defects", "languages", "shapes", "include", "exclude"})
    dialects = {suffix: it.syntax for template in recipe.templates for suffix, it in template.dialects.items()}
    rules = settings, recipe.templates, dialects, sorted({file.language.name for file in planter.survey.files})
    blobs = (entry.object_id or "" for entry in planter.survey.tree.entries.values())
    return remembered(planter.memory, file, rules, {*(commit.key for commit in planter.commits), *blobs})


@dataclass(frozen=True)
class _Stream:
    waiting: Iterator[Pair]

    def pairs(self) -> Iterator[Pair]:
        return self.waiting
