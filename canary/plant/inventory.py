"""Counting every site of a tree, for `canary templates list`."""

from collections import Counter
from dataclasses import dataclass, field

from canary.plant.dice import PLAIN_DICE
from canary.plant.recipe import Recipe
from canary.plant.workers import isolated


@dataclass
class DefectSites:
    usable: set[str] = field(default_factory=set)
    needing_proof: set[str] = field(default_factory=set)
    hosts: int = 0
    by_template: dict[str, int] = field(default_factory=Counter)


@dataclass(frozen=True)
class Inventory:
    defects: dict[str, DefectSites]
    files: int
    skipped: dict[str, str]


def take_inventory(recipe: Recipe) -> Inventory:
    """The sites in the tree itself. Its history can add more."""
    return isolated(_count, recipe)


def _count(recipe: Recipe) -> Inventory:
    survey = recipe.survey(("edit", "addition"), loose_too=True)
    for file in survey.files:  # Makes `skipped` complete.
        survey.functions(file)
    defects = {defect: DefectSites() for defect in survey.defects}
    for defect, found in defects.items():
        for site in survey.own_sites(defect):
            for planting in site.plantings(PLAIN_DICE):
                template = planting.match.template
                if not any(map(template.offers, site.origin.shapes(planting.match))):
                    continue
                usable = recipe.evidence_without_tests(planting)
                (found.usable if usable else found.needing_proof).add(site.name)
                found.by_template[template.id] += 1
        found.needing_proof -= found.usable
        if recipe.tree:
            hosts = (host for host in survey.hosts if host.defect == defect)
            found.hosts = sum(1 for host in hosts for _ in survey.sites(host, defect))
    return Inventory(defects, sum(file.path not in survey.skipped for file in survey.files), survey.skipped)
