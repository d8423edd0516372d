"""Cases and sets: changes together with their answer key."""

import hashlib
import json
from dataclasses import asdict, dataclass
from typing import Literal

from canary.model.answer import Severity
from canary.model.diff import Change

Expected = Literal["bug", "clean"]
Shape = Literal["edit", "addition", "commit"]
Evidence = Literal["proven", "pattern", "pinned"]
Origin = Literal["fixture", "host", "repository", "history", "pinned"]
Difficulty = Literal["plain", "hard"]

SHAPES: tuple[Shape, ...] = ("edit", "addition", "commit")


@dataclass(frozen=True)
class Location:
    """Lines are 1-based, inclusive, and counted after the change."""

    path: str
    start_line: int
    end_line: int
    function: str | None = None
    also: tuple[int, ...] = ()
    """Other lines of the file that a reviewer may name for the defect: where it shows, or where it could be mended."""

    def as_data(self) -> dict[str, object]:
        return {key: value for key, value in asdict(self).items() if key != "also" or value}


@dataclass(frozen=True)
class Case:
    id: str
    pair: str
    expected: Expected
    defect: str
    language: str
    shape: Shape
    evidence: Evidence
    site: str
    """The same text for every variant made from one place in the code. Only distinct sites are evidence."""
    change: Change
    location: Location | None = None
    min_severity: Severity | None = None
    template: str | None = None
    explanation: str | None = None
    """What goes wrong, for `canary show`."""
    source: str | None = None
    """The commit that holds the surrounding files, or `bundled`."""
    origin: Origin = "repository"
    difficulty: Difficulty = "plain"
    must_keep: bool = False
    """Losing this one case blocks a change."""
    introduced_by: str | None = None
    fixed_by: str | None = None
    """For an escaped bug, the full ids of its two commits."""

    @property
    def unit(self) -> str:
        """Equal for cases that are one piece of evidence: the variants of a site, and all that one commit gives.

        The parts of a large commit are separate diffs, whose source is the commit itself.
        """
        is_whole = self.shape == "commit" and self.source != self.introduced_by
        return self.source if is_whole and self.source else self.site

    @property
    def digest(self) -> str:
        """Equal for two cases that ask the same and expect the same. It reveals nothing of either."""
        location = self.location and self.location.as_data()
        parts = self.id, self.expected, self.change.diff, sorted(self.change.base.items()), location, self.min_severity
        return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class CaseSet:
    """Ordered: every prefix is balanced by defect, and distinct sites come before their variants."""

    id: str
    cases: tuple[Case, ...]
    epoch: str | None = None

    def first(self, pairs: int) -> "CaseSet":
        wanted = set(list(dict.fromkeys(case.pair for case in self.cases))[:pairs])
        return CaseSet(self.id, tuple(case for case in self.cases if case.pair in wanted), self.epoch)
