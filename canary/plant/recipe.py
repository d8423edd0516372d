"""What a set is made from."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from canary.config.cases import CasesConfig
from canary.model.case import Evidence, Shape
from canary.plant.dice import Dice
from canary.plant.language import languages
from canary.plant.planting import Planting
from canary.plant.proofs import evidence_for, shipped_verdict
from canary.plant.scope import Scope
from canary.plant.survey import Survey
from canary.plant.template import Template
from canary.system import bundled
from canary.system.errors import UsageError
from canary.system.git import CommitTree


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
    cache: Path | None = None
    """A folder for what was learnt about each commit. It changes no set."""

    @property
    def dice(self) -> Dice:
        return Dice(self.secret).at(self.epoch)

    def survey(self, shapes: Sequence[Shape], *, loose_too: bool = False, only_quiet: bool = False) -> Survey:
        """Templates that are not narrow take part only where they can be proven, or with `loose_too`."""
        settings = self.settings
        _check_names("defect", settings.defects, {template.defect for template in self.templates})
        known = languages() | {suffix: it for template in self.templates for suffix, it in template.dialects.items()}
        _check_names("language", settings.languages, {language.name for language in known.values()})
        loose_too = loose_too or self.proving is not None or self.tree is None
        templates = [
            template
            for template in self.templates
            if (template.narrow or loose_too) and (not settings.defects or template.defect in settings.defects)
            if template.quiet or not only_quiet
        ]
        scope = Scope(settings.include, settings.exclude)
        tree = self.tree or bundled.fixtures_tree()
        return Survey(tree, templates, self.dice, scope, settings.languages, shapes, known if self.tree else None)

    def evidence_without_tests(self, planting: Planting) -> Evidence | None:
        return evidence_for(planting.match.template, None if self.tree else shipped_verdict(planting))


def _check_names(kind: str, names: Sequence[str], known: set[str]) -> None:
    if unknown := set(names) - known:
        raise UsageError(f'No template has the {kind} "{min(unknown)}". Use one of {", ".join(sorted(known))}.')
