"""The record of a run: what the loop fills, the judge reads, the store keeps and every report renders."""

import math
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal, NamedTuple, Self

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, SkipValidation, model_validator

from canary.model.answer import Answer, Identity
from canary.model.case import Case
from canary.model.diff import parse_patch
from canary.system.text import printable

Status = Literal["pass", "fail", "inconclusive"]
Drift = Literal["lost detections", "more noise", "more refusals"]
Shift = Literal["lost", "gained", "flaky"]

RESULT_FORMAT = 1
"""Of what `--json` writes."""

_CAUSE_CHARACTERS = 240
_TELLING_CHARACTERS = 8  # A shorter line of a diff, such as "else:", could be in any message.


class Comparison(NamedTuple):
    """Is `new` worse than `old`? Both are names of reviewers."""

    old: str
    new: str


class Decision(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)

    status: Status
    basis: Literal["floors", "comparison"]
    reasons: tuple[str, ...]
    """Whole sentences, the weightiest first. They hold no diff and no reply."""
    comparison: Comparison | None = None
    """The one that failed, or else the first."""
    claim: str = "is good enough"
    """What a pass under the floors shows of the reviewer."""
    drift: tuple[Drift, ...] = ()
    lost_defects: tuple[str, ...] = ()
    flakes: tuple[str, ...] = ()
    """The ids of the cases that `strict` failed on."""
    ruled_out: float | None = None
    """The smallest loss of recall that the evidence rules out."""
    worse: dict[str, bool | None] = {}
    """For each new reviewer. False only if it is shown to be no worse, and None if neither is shown."""
    broken: bool = False
    """Old answers, and new does not."""
    outage: bool = False
    """It is inconclusive because no reviewer answers."""


class Record(BaseModel):
    model_config = ConfigDict(defer_build=True, arbitrary_types_allowed=True)

    set_id: str
    epoch: str | None = None
    source: str | None = None
    """The commit that the set was made from, so that another machine can make it again once HEAD has moved."""
    cases_folder: Path | None = None
    require_location: bool = True
    cases: SkipValidation[Sequence[Case]] = Field((), exclude=True)
    """All that may be asked, pinned ones first. They are private, so a stored record has only their digests."""
    digests: dict[str, str] = {}
    """Of the cases that were asked, by id."""
    opening: list[str] = []
    """The ids of the cases that the floors start with."""

    reviewers: dict[str, Identity]
    """By name: a revision, `working tree`, `model:ID` or `run:FILE`. The last is the one under test."""
    comparisons: list[Comparison] = []
    """With none, the floors decide."""
    adopting: bool = False
    """No reviewer was guarded before this one."""
    saved: list[str] = []
    """The reviewers whose answers are those of a saved run, and who cannot be asked."""

    answers: dict[str, dict[str, list[Answer]]] = {}
    """By reviewer and case id, in the order given. The first is the one that is scored."""
    down: dict[str, str] = {}
    """The reviewers that gave up answering, each with the cause."""
    stopped: str | None = None
    """The limit that ended the run early."""
    calls: int = 0
    seconds: float = 0.0

    decision: Decision = Decision(status="inconclusive", basis="floors", reasons=())
    decided_at: AwareDatetime = Field(default_factory=lambda: datetime.now(UTC))
    notes: list[str] = []
    """Whole sentences that every report shows."""
    replayed: bool = False
    accepted: str | None = None
    """Why the team wants this reviewer, if `canary accept` overrules the decision."""

    @model_validator(mode="after")
    def _names_agree(self) -> Self:
        named = {*self.answers, *self.down, *self.saved, *(name for each in self.comparisons for name in each)}
        if unknown := named - self.reviewers.keys():
            raise ValueError(f'"{min(unknown)}" is not one of the reviewers.')
        for name in self.reviewers:
            self.answers.setdefault(name, {})
        return self

    def add(self, reviewer: str, case: Case, answer: Answer) -> None:
        self.answers[reviewer].setdefault(case.id, []).append(answer)

    @property
    def new(self) -> str:
        return self.decision.comparison.new if self.decision.comparison else list(self.reviewers)[-1]

    @property
    def old(self) -> str | None:
        """The reviewer that the decision compares new with."""
        return self.decision.comparison.old if self.decision.comparison else None

    @property
    def is_choice(self) -> bool:
        """Whether several new reviewers stand against one old."""
        return len({each.new for each in self.comparisons}) > 1

    def asked(self, *reviewers: str) -> list[Case]:
        """The cases that were put to all of these."""
        return [case for case in self.cases if all(case.id in self.answers[name] for name in reviewers)]

    def answered(self, *reviewers: str) -> list[Case]:
        """The cases that all of these answered."""
        asked = self.asked(*reviewers)
        return [case for case in asked if not any(self.answers[name][case.id][0].failed for name in reviewers)]

    def shift(self, case: Case, comparison: Comparison | None) -> Shift | None:
        """How new stands to old on a case that both were asked. No answer at all is no shift."""
        sides = [self.answers[name].get(case.id, ()) for name in comparison or [self.new]]
        marks = [{answer.right for answer in side if not answer.failed} for side in sides]
        if any(len(each) > 1 for each in marks):
            return "flaky"
        return "lost" if marks == [{True}, {False}] else "gained" if marks == [{False}, {True}] else None

    def twin(self, case: Case) -> Case | None:
        return next((other for other in self.cases if other.pair == case.pair and other is not case), None)


def cause(case: Case, complaint: str) -> str:
    """Why no answer came. Servers and tools echo their input in errors, so it stops where it quotes the case."""
    text = " ".join(printable(complaint[: 4 * _CAUSE_CHARACTERS]).split())
    files = parse_patch(case.change.diff)
    lines = (" ".join(printable(line.text).split()) for file in files for line in file.lines)
    paths = [name for file in files for name in (file.path, file.path.rpartition("/")[2])]
    quotes = ["diff --git", "@@ -", *paths, *(line for line in lines if len(line) >= _TELLING_CHARACTERS)]
    end = min([_CAUSE_CHARACTERS, *(start for start in map(text.find, quotes) if start >= 0)])
    return text if len(text) <= end else f"{text[:end]}[...]"


def dollars(amount: float | None) -> str:
    """With two digits that mean something, however small it is."""
    if amount is None:
        return "unknown"
    places = max(2, 1 - math.floor(math.log10(amount))) if amount > 0 else 2
    return f"${amount:,.{places}f}"
