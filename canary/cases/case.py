"""Cases and sets: changes together with their answer key."""

from dataclasses import dataclass
from typing import Literal

from canary.cases.change import Change
from canary.cases.review import Severity

Expected = Literal["bug", "clean"]
Shape = Literal["edit", "addition", "commit"]
Evidence = Literal["proven", "pattern", "pinned"]

SHAPES: tuple[Shape, ...] = ("edit", "addition", "commit")


@dataclass(frozen=True)
class Location:
    """Lines are 1-based, inclusive, and counted after the change."""

    path: str
    start_line: int
    end_line: int
    function: str | None = None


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


@dataclass(frozen=True)
class CaseSet:
    """Ordered: every prefix is balanced by defect, and distinct sites come before their variants."""

    id: str
    cases: tuple[Case, ...]
    epoch: str | None = None

    def first(self, pairs: int) -> "CaseSet":
        wanted = set(list(dict.fromkeys(case.pair for case in self.cases))[:pairs])
        return CaseSet(self.id, tuple(case for case in self.cases if case.pair in wanted), self.epoch)
