"""What a project's own tests said about a planted defect, and what that makes of its label."""

import hashlib
from dataclasses import dataclass
from typing import Literal

from canary.model.case import Evidence
from canary.plant.planting import Planting
from canary.plant.splicing import Splicer
from canary.plant.template import Template

Verdict = Literal["proven", "survived", "twin fails", "breaks the build", "not accepted"]


@dataclass(frozen=True)
class Claim:
    """That the tests fail with one text at a path and pass with another."""

    name: str
    path: str
    bug: str
    twin: str | None
    """None when the twin is the code as it stands."""

    @property
    def digest(self) -> str:
        """Covers the whole file, so a proof lapses when the file or the template's output changes."""
        return hashlib.sha256(f"{self.bug}\0{self.twin}".encode()).hexdigest()[:16]


def claim_of(planting: Planting) -> Claim:
    match, splicer = planting.match, Splicer(planting.match)
    twin = None if planting.twin is planting.author else splicer.put(planting.twin.text).text
    return Claim(
        f"{match.site} {match.template.id}", match.function.file.path, splicer.put(planting.bug.text).text, twin
    )


def evidence_for(template: Template, verdict: Verdict | None) -> Evidence | None:
    """None drops the pair."""
    if verdict == "proven":
        return "proven"
    return "pattern" if template.narrow and verdict in (None, "survived") else None
