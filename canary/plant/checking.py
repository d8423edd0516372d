"""Running a template's own examples."""

from collections.abc import Iterator

from canary.plant.dice import PLAIN_DICE
from canary.plant.language import Language
from canary.plant.matching import find_matches, may_match, run_rule
from canary.plant.pairs import Pair, make_pair
from canary.plant.planting import Planting, Unplantable, plant
from canary.plant.source import SourceFile, Unparsable
from canary.plant.survey import Host
from canary.plant.template import Template


def check_template(template: Template) -> list[Pair]:
    """The pairs that its examples give. Raises UsageError, naming the file and the field, if one is wrong."""
    dialects = template.dialects
    for language in dialects.values():
        run_rule(template, language.parse(""))
    if not any(map(template.offers, template.shapes)):
        raise template.error("shapes", "an edit needs `before` or `twin`, or its clean side would change nothing.")
    suffix, language = next(item for item in dialects.items() if item[1].name == template.language[0])
    pairs = []
    for field, examples in (("match", template.examples.match), ("skip", template.examples.skip)):
        for number, code in enumerate(examples):
            name = f"examples.{field}.{number}"
            try:
                outcomes = list(_attempts(template, SourceFile(f"example{suffix}", language, code)))
            except Unparsable:
                raise template.error(name, f"this is not valid {language.name}.") from None
            planted = [outcome for outcome in outcomes if isinstance(outcome, Planting)]
            if field == "skip" and planted:
                raise template.error(name, "the template plants a defect here. Narrow `rule` or `where`.")
            if field == "match" and not planted:
                raise template.error(name, outcomes[0] if outcomes else _why_no_match(template, code))
            pairs += [pair for planting in planted[:1] if (pair := _shown(planting, language))]
    return pairs


def _attempts(template: Template, file: SourceFile) -> Iterator[Planting | Unplantable]:
    for match in (match for function in file.functions for match in find_matches(function, template)):
        try:
            yield plant(match, PLAIN_DICE)
        except Unplantable as reason:
            yield reason


def _why_no_match(template: Template, code: str) -> str:
    if not may_match(template, code):
        return "it lacks one of `mentions`."
    return "`rule` matches nothing inside a function here."


def _shown(planting: Planting, language: Language) -> Pair | None:
    template, file = planting.match.template, planting.match.function.file
    origin = Host(file.path, language, template.defect, file.original)
    return make_pair(origin, planting, "edit" if template.offers("edit") else "addition", {})
