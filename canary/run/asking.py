"""Putting the gate's questions to reviewers: several at once, within a budget and a deadline."""

import asyncio
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import datetime
from typing import Protocol

from canary.config.gate import GateConfig
from canary.judge.grading import grade
from canary.judge.trial import Question, Role, Trial
from canary.model.answer import Answer, Review
from canary.model.case import Case
from canary.report.summary import cause
from canary.review.reviewer import Reviewer, ReviewerDown
from canary.system.errors import UsageError
from canary.system.text import counted

_HOPELESS = 16  # errors from a reviewer that has not answered once


class Plan(Protocol):
    def next_round(self) -> list[Question]: ...


class Asker:
    """Every question gets an answer, if only an error, so the gate sees each case that went unanswered."""

    def __init__(
        self,
        reviewers: Mapping[Role, Reviewer],
        gate: GateConfig,
        concurrency: int,
        stored: Callable[[Case], tuple[Review, datetime] | None],
        advance: Callable[[], None],
    ) -> None:
        """`stored` gives an earlier answer of old's. Make this inside the event loop, as the deadline starts now."""
        self._reviewers = reviewers
        self._gate = gate
        self._stored = stored
        self._advance = advance
        self._slots = asyncio.Semaphore(concurrency)
        self._deadline = asyncio.get_running_loop().time() + gate.deadline
        self._under_way: set[asyncio.Timeout] = set()
        self._errors = Counter[Role]()
        self._answered: set[Role] = set()
        self.calls = 0
        self.stopped: str | None = None
        """Why no more calls are made."""
        self.rejections: dict[Role, UsageError] = {}

    async def follow(self, plan: Plan) -> None:
        """Ask until the plan has no more questions, the run is stopped, or old turns out to be unusable."""
        old_was_usable = "old" not in self.rejections
        while questions := plan.next_round():
            await asyncio.gather(*(self._pursue(trial, role) for trial, role in questions))
            if "new" in self.rejections:
                raise self.rejections["new"]
            if self.stopped or (old_was_usable and "old" in self.rejections):
                return

    async def _pursue(self, trial: Trial, role: Role | None) -> None:
        while role:
            if role == "old" and not trial.old and (stored := self._stored(trial.case)):
                answer = replace(grade(trial.case, stored[0], self._gate.require_location), stored_at=stored[1])
            else:
                answer = await self._ask(role, trial.case)
            role = trial.record(role, answer)

    async def _ask(self, role: Role, case: Case) -> Answer:
        async with self._slots:
            if self.calls == self._gate.max_calls:
                spent = f"All {counted(self.calls, 'call')} that gate.max_calls allows were made. Raise it to go on."
                self.stopped = self.stopped or spent
            if self.stopped or role in self.rejections:
                return Answer(Review("error", text="Not asked: the run had stopped."), "error", asked=False)
            self.calls += 1
            review = await self._call(role, case)
            self._watch(role, review)
        self._advance()
        return grade(case, review, self._gate.require_location)

    async def _call(self, role: Role, case: Case) -> Review:
        timeout = asyncio.timeout_at(self._deadline)
        try:
            async with timeout:
                self._under_way.add(timeout)
                try:
                    return await self._reviewers[role].ask(case.change)
                finally:
                    self._under_way.remove(timeout)
        except TimeoutError:
            self._stop(f"The {self._gate.deadline:g} s that gate.deadline allows ran out. Raise it, or try again.")
            return Review("error", text="Cut short: the run had stopped.")
        except ReviewerDown as error:
            review = Review("error", text=str(error))
            self._stop(f"{self._name(role)} is not answering: {cause(case, grade(case, review))}")
            return review
        except UsageError as error:
            self.rejections.setdefault(role, error)
            if role == "new":
                self._stop(str(error))
            return Review("error", text=str(error))

    def _watch(self, role: Role, review: Review) -> None:
        if review.verdict != "error":
            self._answered.add(role)
        elif role not in self._answered and role not in self.rejections:
            self._errors[role] += 1
            if self._errors[role] >= _HOPELESS:
                self.stopped = (
                    self.stopped or f"{self._name(role)} failed its first {_HOPELESS} calls, so no more were made."
                )

    def _stop(self, why: str) -> None:
        """Make no more calls, and end those under way."""
        self.stopped = self.stopped or why
        for timeout in self._under_way:
            if not timeout.expired():
                timeout.reschedule(0)

    def _name(self, role: Role) -> str:
        return f"The {role} reviewer" if len(self._reviewers) > 1 else "The reviewer"
