"""One case put to one or two reviewers: whom to ask again, and what their answers show."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from canary.judge.result import CaseResult, Shift
from canary.model.answer import Answer
from canary.model.case import Case

Role = Literal["old", "new"]
Merit = Callable[[Answer], int]


class Move(NamedTuple):
    """-1 if new did worse, +1 if better, else 0. Errors leave it open between two bounds."""

    worst: int
    best: int
    answered: bool = True


_TIE = Move(0, 0)


class Trial:
    def __init__(self, case: Case, live: tuple[Role, ...], strict: bool = False) -> None:
        """Only the `live` sides can be asked. A saved run's answers are given beforehand."""
        self.case = case
        self.old: list[Answer] = []
        self.new: list[Answer] = []
        self.move = _TIE
        self._live = live
        self._strict = strict

    def answers(self, role: Role) -> list[Answer]:
        return self.old if role == "old" else self.new

    def opening(self) -> list["Question"]:
        return [(self, role) for role in self._live]

    def record(self, role: Role, answer: Answer) -> Role | None:
        """Take an answer, and say whom to ask again."""
        self.answers(role).append(answer)
        if not self.new or (not self.old and "old" in self._live):
            return None
        if self.old:
            self.move = self._move(_rightness)
        if self._strict and self.can_repeat("new") and not self.new[0].failed:
            return "new"
        return self._to_confirm(self.move) or self._to_confirm(self.noise_move or _TIE)

    def can_repeat(self, role: Role) -> bool:
        return role in self._live and len(self.answers(role)) == 1

    @property
    def noise_move(self) -> Move | None:
        """None unless both sides list findings, on a case that tells noise from false alarms."""
        answers = self.old + self.new
        if any(each.noise is None and not each.failed for each in answers) or all(each.failed for each in answers):
            return None
        return self._move(_quietness) if self.old else None

    @property
    def flaked(self) -> bool:
        """Whether new was right once and wrong once."""
        return _wavers(self.new)

    @property
    def shift(self) -> Shift | None:
        if self.move.best < 0:
            return "lost"
        if self.move.worst > 0:
            return "gained"
        return "flaky" if self.flaked or _wavers(self.old) else None

    def result(self) -> CaseResult:
        noisier = (self.noise_move or _TIE).best < 0
        return CaseResult(self.case, tuple(self.new), tuple(self.old), self.shift, noisier)

    def _move(self, merit: Merit) -> Move:
        """A difference counts only if each answer of one side is worse than each answer of the other."""
        old = [merit(each) for each in self.old if not each.failed]
        new = [merit(each) for each in self.new if not each.failed]
        top, bottom = (1, 0) if merit is _rightness else (0, _ENDLESS_NOISE)
        worse = max(new, default=bottom) < min(old, default=top)
        better = min(new, default=top) > max(old, default=bottom)
        if len(old) + len(new) < len(self.old) + len(self.new):
            return Move(-worse, int(better), answered=False)
        return Move(better - worse, better - worse)

    def _to_confirm(self, move: Move) -> Role | None:
        if not move.answered or not move.best:
            return None
        # The side that did worse is the likelier to have slipped. If it has, the other need not be asked.
        order: tuple[Role, Role] = ("new", "old") if move.best < 0 else ("old", "new")
        return next((role for role in order if self.can_repeat(role)), None)


Question = tuple[Trial, Role]

_ENDLESS_NOISE = -(2**31)


def _rightness(answer: Answer) -> int:
    return answer.right


def _quietness(answer: Answer) -> int:
    return -(answer.noise or 0)


def _wavers(answers: list[Answer]) -> bool:
    return len(answers) > 1 and len({each.right for each in answers if not each.failed}) > 1
