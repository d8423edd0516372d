"""Cases with a planted defect: plain ones in today's code, and hard ones in real commits."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from itertools import islice

from canary.config.cases import DEFAULT_PAIRS
from canary.model.case import Case, Expected, Origin
from canary.plant.choosing import Choice, Chooser, Judge
from canary.plant.recipe import Recipe
from canary.plant.selection import in_order
from canary.plant.survey import Survey
from canary.sources.source import Pair, Source
from canary.system import bundled


@dataclass(frozen=True)
class _Stream:
    recipe: Recipe
    choices: Callable[[], Iterator[Choice]]

    def pairs(self) -> Iterator[Pair]:
        return (_cases(self.recipe, choice) for choice in self.choices())


@dataclass(frozen=True)
class Planted:
    plain: Source
    """Edits and additions, even over the defects. A defect's hosts come after its own sites."""
    hard: Source
    """One pair for each real commit."""
    variants: Source
    """More pairs from the same sites. They are no new evidence."""
    files: int
    skipped: dict[str, str]
    """Reasons, by path. It grows as files are read."""
    verdicts: Counter[str]


@contextmanager
def planted(recipe: Recipe) -> Iterator[Planted]:
    shapes = recipe.survey().shapes
    survey = recipe.survey([shape for shape in shapes if shape != "commit"] or ("edit", "addition"))
    history = recipe.survey(("commit",))
    judge: Judge = recipe.evidence_without_tests
    verdicts: Counter[str] = Counter()

    def choices(survey: Survey, judge: Judge, *, variants: bool = False) -> Iterator[Choice]:
        with_hosts = recipe.tree is not None and (bool(recipe.settings.defects) or survey.has_own_sites())
        chooser = Chooser(survey, recipe.dice, judge, with_hosts=with_hosts, with_variants=variants)
        streams = {defect: chooser.choices(defect) for defect in recipe.dice.shuffled(survey.defects)}
        return (choice for choice in in_order(streams, with_variants=variants) if choice.is_variant == variants)

    if recipe.proving:
        from canary.plant.proving import TestedJudge

        judge = TestedJudge(survey.tree, recipe.proving)
        wanted = recipe.settings.pairs or DEFAULT_PAIRS
        verdicts.update(judge.settle(lambda judge: nullcontext(islice(choices(survey, judge), wanted))))
    yield Planted(
        _Stream(recipe, lambda: choices(survey, judge)),
        _Stream(recipe, lambda: choices(history, judge) if "commit" in shapes else iter(())),
        _Stream(recipe, lambda: choices(survey, judge, variants=True)),
        len(survey.files),
        survey.skipped,
        verdicts,
    )


def _cases(recipe: Recipe, choice: Choice) -> Pair:
    template = next(template for template in recipe.templates if template.id == choice.template)
    dice = recipe.dice.at("id", choice.pair.bug.change.diff, choice.site)
    origin: Origin = "host" if choice.is_hosted else "repository" if recipe.tree else "fixture"
    labels: list[Expected] = ["bug", "clean"]
    sides = {"bug": choice.pair.bug, "clean": choice.pair.twin}
    return [
        Case(
            id=dice.at(expected).key.hex()[:8],
            pair=dice.key.hex()[:8],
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
            source=choice.parent or (recipe.tree.commit if recipe.tree else bundled.SOURCE),
            origin=origin,
            difficulty="hard" if choice.shape == "commit" else "plain",
        )
        for expected in dice.at("order").shuffled(labels)
    ]
