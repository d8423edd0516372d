"""Running a template's own examples."""

import re
from collections.abc import Iterator

from canary.plant.dice import PLAIN_DICE
from canary.plant.language import Language
from canary.plant.matching import find_matches, run_rule
from canary.plant.operations import FILTERS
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
                raise template.error(name, _why_not(template, code, outcomes))
            pairs += [pair for planting in planted[:1] if (pair := _shown(planting, language))]
    return pairs


def _attempts(template: Template, file: SourceFile) -> Iterator[Planting | Unplantable]:
    for match in (match for function in file.functions for match in find_matches(function, template)):
        try:
            yield plant(match, PLAIN_DICE)
        except Unplantable as reason:
            yield reason


def _why_not(template: Template, code: str, outcomes: list[Planting | Unplantable]) -> str:
    if outcomes:
        used = re.findall(rf"\| *({'|'.join(FILTERS)})\b", "".join(template.bug.values()))
        idle = " or ".join(f"`{name}`" for name in dict.fromkeys(used)) if "same code" in str(outcomes[0]) else ""
        return f"{outcomes[0]}. Check that {idle} applies to what was captured." if idle else str(outcomes[0])
    for choices in template.mention_choices:
        if not any(word in code for word in choices):
            return f'it lacks "{"|".join(choices)}", which is in `mentions`.'
    return "`rule` matches nothing inside a function here."


def _shown(planting: Planting, language: Language) -> Pair | None:
    template, file = planting.match.template, planting.match.function.file
    origin = Host(file.path, language, template.defect, file.original)
    return make_pair(origin, planting, "edit" if template.offers("edit") else "addition", {})
