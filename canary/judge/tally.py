"""The sequential test: when losses and gains are enough to block, and when they are few enough to clear.

benchmarks/gate_simulation.py measures these constants. Run it after changing any.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from canary.judge.trial import Move

Standing = Literal["open", "clear", "blocked", "unsure", "thin"]
"""`unsure`: errors could hide a block. `thin`: out of sites, and too few were lost to tell from chance."""

MOST_SITES = 144
_LARGEST_ROUND = 24
_BLOCK_DEVIATIONS = 3.0
_LAST_DEVIATIONS = 2.2


@dataclass(frozen=True)
class Pace:
    """How many sites clear a score: `first`, with `per_loss` more for each loss and `per_gain` fewer for each gain."""

    first: int
    per_loss: int
    per_gain: int


BUGGY = Pace(first=15, per_loss=8, per_gain=4)
CLEAN = Pace(first=17, per_loss=12, per_gain=4)


@dataclass(frozen=True)
class Tally:
    sites: int
    """Those with no error."""
    errors: int
    lost: int
    gained: int
    maybe_lost: int
    """Sites with an error that could hide a loss."""
    maybe_gained: int

    @classmethod
    def of(cls, moves: Iterable[Move]) -> "Tally":
        every = list(moves)
        known = [move.best for move in every if move.answered]
        unknown = [move for move in every if not move.answered]
        maybe_lost, maybe_gained = sum(move.worst < 0 for move in unknown), sum(move.best > 0 for move in unknown)
        return cls(len(known), len(unknown), known.count(-1), known.count(1), maybe_lost, maybe_gained)

    def standing(self, pace: Pace, more_sites: bool) -> Standing:
        """Errors count for new on the way to a block, and against it on the way to clearing."""
        last = not more_sites or self.sites + self.errors >= MOST_SITES
        deviations = _LAST_DEVIATIONS if last else _BLOCK_DEVIATIONS
        most_lost = self.lost + self.maybe_lost
        cleared = self._shortfall(pace) <= 0
        if _beyond_chance(self.lost, self.gained + self.maybe_gained, _BLOCK_DEVIATIONS if cleared else deviations):
            return "blocked"
        if cleared:
            return "clear"
        if not last:
            return "open"
        if _beyond_chance(most_lost, self.gained, deviations) or (self.errors and self.sites < pace.first):
            return "unsure"
        return "thin" if most_lost > self.gained else "clear"

    def next_round(self, pace: Pace) -> int:
        """The sites that would clear the score if no more were lost."""
        return min(self._shortfall(pace), _LARGEST_ROUND, MOST_SITES - self.sites - self.errors)

    def _shortfall(self, pace: Pace) -> int:
        owed = pace.per_loss * (self.lost + self.maybe_lost) - pace.per_gain * self.gained
        return pace.first + max(0, owed) - self.sites


def _beyond_chance(lost: int, gained: int, deviations: float) -> bool:
    """A sign test: between equal reviewers, a disagreement is as likely to be a gain as a loss."""
    return lost > gained and lost - gained >= deviations * math.sqrt(lost + gained)
