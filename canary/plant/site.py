"""A site: one function and one defect."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from canary.plant.dice import PLAIN_DICE, Dice
from canary.plant.matching import find_matches
from canary.plant.origins import Origin
from canary.plant.planting import Planting, try_planting
from canary.plant.source import Function
from canary.plant.template import Template


@dataclass(frozen=True, eq=False)
class Site:
    name: str
    origin: Origin
    function: Function
    templates: Sequence[Template]
    """Those that may fit. Each is tried only when it is called for."""
    _tried: dict[str, Planting | None] = field(default_factory=dict)

    def plantings(self, dice: Dice) -> Iterator[Planting]:
        """For each template that fits, its first sound match, with the literals that proofs are made with."""
        for template in dice.shuffled(self.templates, lambda template: template.id):
            if template.id not in self._tried:
                planted = (try_planting(match, PLAIN_DICE) for match in find_matches(self.function, template))
                self._tried[template.id] = next((it for it in planted if it and self.origin.accepts(it)), None)
            if planting := self._tried[template.id]:
                yield planting
