"""Everything that is settled before the first call."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from canary.config.gate import GateConfig
from canary.judge.comparison import Comparison
from canary.judge.floors import Floors
from canary.judge.result import Contender
from canary.judge.trial import Role, Trial
from canary.model.answer import Answer
from canary.review.reviewer import Reviewer
from canary.run.selection import Selection


@dataclass(frozen=True)
class Party:
    """A reviewer that can be asked, or else what a saved run answered, by case id."""

    contender: Contender
    reviewer: Reviewer | None = None
    recorded: Mapping[str, Sequence[Answer]] | None = None

    @property
    def fingerprint(self) -> str:
        return self.contender.identity.fingerprint


@dataclass(frozen=True)
class Job:
    selection: Selection
    gate: GateConfig
    concurrency: int
    new: Party
    old: Party | None = None
    notes: Sequence[str] = ()
    replayable: bool = False
    fresh: bool = False

    @property
    def scope(self) -> str:
        """Stored answers are reused only within one scope."""
        return f"{self.selection.set_id} {self.selection.epoch}"

    @property
    def parties(self) -> dict[Role, Party]:
        return {"old": self.old, "new": self.new} if self.old else {"new": self.new}

    @property
    def reviewers(self) -> dict[Role, Reviewer]:
        return {role: party.reviewer for role, party in self.parties.items() if party.reviewer}

    def comparison(self) -> Comparison:
        recorded = {role: party.recorded for role, party in self.parties.items() if party.recorded is not None}
        return Comparison(*self.selection.for_comparison(), self.gate.strict, recorded)

    def floors(self, known: Sequence[Trial] = ()) -> Floors:
        chosen = self.selection
        return Floors(chosen.opening, chosen.pinned, self.gate, chosen.cases, {each.case.id: each for each in known})
