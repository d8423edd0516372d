"""The one value that every report is drawn from."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Literal

from canary.judge.scores import Scores, Usage, score, usage
from canary.model.answer import Answer, Identity
from canary.model.case import Case
from canary.system.errors import Exit

Status = Literal["pass", "fail", "inconclusive"]
Shift = Literal["lost", "gained", "flaky"]
Drift = Literal["lost detections", "more noise", "more refusals"]


@dataclass(frozen=True)
class Decision:
    status: Status
    basis: Literal["floors", "comparison"]
    reasons: tuple[str, ...]
    """Whole sentences, the weightiest first. They hold no diff and no reply."""
    drift: tuple[Drift, ...] = ()
    """The ways in which new is worse, when a comparison fails."""
    lost_defects: tuple[str, ...] = ()
    """Defects that the reviewer never caught, often enough to fail on that alone."""
    flakes: tuple[str, ...] = ()
    """The ids of the cases on which a strict comparison failed."""


@dataclass(frozen=True)
class CaseResult:
    """One case, and each side's answers in the order given. The first is scored, and any second checks it."""

    case: Case
    new: tuple[Answer, ...]
    """Never empty."""
    old: tuple[Answer, ...] = ()
    shift: Shift | None = None
    """Lost or gained if old and new disagreed twice in the same way, flaky if asking again changed an answer."""
    noisier: bool = False
    """New listed more findings away from the site than old did, both times."""


@dataclass(frozen=True)
class Contender:
    name: str
    """Where it came from: a revision, `working tree`, `model:ID` or `run:FILE`."""
    identity: Identity


@dataclass(frozen=True)
class Side:
    name: str
    identity: Identity
    scores: Scores
    usage: Usage


@dataclass(frozen=True)
class Result:
    decision: Decision
    cases: tuple[CaseResult, ...]
    """The cases that were asked, in the set's order, pinned ones first."""
    set_id: str
    epoch: str | None
    new_reviewer: Contender
    old_reviewer: Contender | None
    """None in a run, and in a comparison that had no old reviewer to ask."""
    decided_at: datetime
    """In UTC. For a replay, when the decision was first made."""
    seconds: float
    notes: tuple[str, ...] = ()
    """Whole sentences that every report shows: a loosened gate, a retired model, reused answers and their age."""
    replayed: bool = False
    """True when this very change was decided before, and nothing was asked now."""
    every_case: tuple[Case, ...] = ()
    """The whole set and the pinned cases, asked or not."""
    cases_folder: Path | None = None
    """The folder that `--cases` named."""
    require_location: bool = True
    """The rule that the answers were graded by."""
    other_calls: int = 0
    """Calls that left no answer in `cases`: those of a comparison that gave way to the floors."""

    @cached_property
    def new(self) -> Side:
        return _side(self.new_reviewer, [(each.case, each.new) for each in self.cases])

    @cached_property
    def old(self) -> Side | None:
        if self.old_reviewer is None:
            return None
        return _side(self.old_reviewer, [(each.case, each.old) for each in self.cases if each.old])

    @property
    def status(self) -> Status:
        return self.decision.status

    @property
    def exit_code(self) -> Exit:
        return Exit[self.status.upper()]

    @property
    def calls(self) -> int:
        return self.new.usage.calls + (self.old.usage.calls if self.old else 0) + self.other_calls

    def twin(self, case: Case) -> Case | None:
        others = (*self.every_case, *(each.case for each in self.cases))
        return next((other for other in others if other.pair == case.pair and other.expected != case.expected), None)

    def shifted(self, shift: Shift) -> list[CaseResult]:
        return [each for each in self.cases if each.shift == shift]

    @property
    def failing(self) -> list[CaseResult]:
        """The cases to show: those that new lost or, where the floors decided, all that it got wrong."""
        if self.decision.basis == "comparison":
            noise_rose = "more noise" in self.decision.drift
            vetoed = self.decision.flakes
            return [e for e in self.cases if e.shift == "lost" or (e.noisier and noise_rose) or e.case.id in vetoed]
        return [each for each in self.cases if not all(answer.right for answer in each.new)]


def _side(reviewer: Contender, asked: list[tuple[Case, tuple[Answer, ...]]]) -> Side:
    scores = score([(case, answers[0]) for case, answers in asked])
    return Side(reviewer.name, reviewer.identity, scores, usage([each for _, answers in asked for each in answers]))
