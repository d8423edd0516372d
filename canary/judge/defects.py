"""Whether new has gone blind to one defect, which the totals would hide."""

from collections.abc import Sequence

from canary.judge.tally import Standing
from canary.judge.trial import Trial

ENOUGH = 5
"""Cases of a defect that, with no catch among them, show that a reviewer is blind to it."""
_MOST_SITES = 14


class Defect:
    """The trials of one defect's buggy sites so far."""

    def __init__(self, trials: Sequence[Trial], more_sites: bool) -> None:
        self._trials = trials
        self._last = not more_sites or len(trials) >= _MOST_SITES
        caught = [trial for trial in trials if trial.new[0].right and not trial.flaked]
        self._catches = [trial for trial in caught if not trial.new[-1].failed]
        self._maybe_caught = bool(caught)  # A catch whose repeat met an error neither clears nor lets it be blocked.
        self.lost = sum(trial.move.best < 0 for trial in trials)
        self.moved = self.lost + sum(trial.move.worst > 0 for trial in trials)

    def standing(self, moved_elsewhere: int) -> Standing:
        if self._catches:
            return "open" if self.to_confirm else "clear"
        # With no sites left to ask, fewer losses will do, as far as the rest of the set shows little churn.
        needed = min(ENOUGH, 2 + (moved_elsewhere + 2) // 3) if self._last else ENOUGH
        if self.lost >= needed:
            return "unsure" if self._maybe_caught else "blocked"
        if not self.telling and len(self._trials) >= ENOUGH:
            return "clear"
        if not self._last:
            return "open"
        if sum(trial.move.worst < 0 for trial in self._trials) >= needed:
            return "unsure"
        return "thin" if self.lost else "clear"

    @property
    def telling(self) -> list[Trial]:
        """While neither side has caught it, its sites say nothing about the change, though their errors still count."""
        seen = self._catches or any(trial.old[0].right for trial in self._trials)
        return [trial for trial in self._trials if seen or not trial.move.answered]

    @property
    def to_confirm(self) -> Trial | None:
        """A catch that could be luck, and has to be repeated before it clears the defect."""
        if len(self._catches) > 1 + self.lost or not all(trial.can_repeat("new") for trial in self._catches):
            return None
        return self._catches[0] if self._catches else None

    @property
    def next_round(self) -> int:
        return max(1, min(self.lost, ENOUGH - self.lost))
