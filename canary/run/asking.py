"""Putting one case to one reviewer, within the run's limits on calls, dollars and time."""

import asyncio
from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from canary.judge.grading import grade
from canary.model.answer import Answer, Review
from canary.model.case import Case
from canary.model.record import cause
from canary.review.reviewer import ModelUnknown, ReviewerDown
from canary.run.plan import Plan
from canary.system.errors import UsageError
from canary.system.text import counted

_HOPELESS = 16  # errors from a reviewer that has not answered once


class Asker:
    """Every question gets an answer in the record, if only an error, so that no case is dropped unseen."""

    def __init__(self, plan: Plan, advance: Callable[[], None]) -> None:
        """Make this inside the event loop, as the deadline starts now."""
        self._plan, self._record, self._gate, self._advance = plan, plan.record, plan.gate, advance
        self._olds = {each.old for each in plan.record.comparisons}
        self._slots = asyncio.Semaphore(plan.concurrency)
        self._deadline = asyncio.get_running_loop().time() + plan.gate.deadline
        self._under_way: dict[asyncio.Timeout, str] = {}
        self._errors = Counter[str]()
        self._spent = 0.0
        self.answering: set[str] = set()
        """The reviewers that have answered a call."""
        self.retired: set[str] = set()
        """The old reviewers whose model is no longer served."""
        self.timed_out = False

    async def ask(self, name: str, case: Case) -> Answer:
        record = self._record
        async with self._slots:
            record.stopped = record.stopped or self._limit_reached()
            review = None if record.stopped or name in record.down else await self._call(name, case)
        if review is None:
            answer = Answer(Review("error", text="No answer: the run had stopped."), "error", asked=False)
        else:
            answer = grade(case, self._counted(name, case, review), self._gate.require_location)
            self._advance()
        record.add(name, case, answer)
        if self._gate.strict and name not in self._olds and not answer.failed and not record.answers[name][case.id][1:]:
            await self.ask(name, case)
        return answer

    def give_up(self, name: str, why: str) -> None:
        """Ask this reviewer no more, and end its calls that are under way."""
        self._record.down.setdefault(name, why)
        for timeout, asked in self._under_way.items():
            if asked == name and not timeout.expired():
                timeout.reschedule(0)

    def _limit_reached(self) -> str | None:
        gate = self._gate
        if self._record.calls == gate.max_calls:
            return f"All {counted(self._record.calls, 'call')} that gate.max_calls allows were made. Raise it to go on."
        if gate.max_cost and self._spent >= gate.max_cost:
            return f"The ${gate.max_cost:g} that gate.max_cost allows is spent. Raise it to go on."
        return None

    async def _call(self, name: str, case: Case) -> Review | None:
        """None if the call was cut short by us."""
        self._record.calls += 1
        try:
            async with asyncio.timeout_at(self._deadline) as timeout:
                self._under_way[timeout] = name
                try:
                    review = await self._plan.reviewers[name].ask(case.change)
                finally:
                    del self._under_way[timeout]
            # A reviewer that never waits gives the timeout no chance to end it.
            self._check_deadline()
            return review
        except TimeoutError:
            self._check_deadline()
            return None
        except (ReviewerDown, UsageError) as error:
            if isinstance(error, UsageError) and name not in self._olds:
                raise
            if isinstance(error, ModelUnknown):
                self.retired.add(name)
            self.give_up(name, cause(case, str(error)))
            return Review("error", text=str(error))

    def _check_deadline(self) -> None:
        if asyncio.get_running_loop().time() >= self._deadline - 1e-3 and not self._record.stopped:
            self.timed_out = True
            self._record.stopped = f"The {self._gate.deadline:g} s that gate.deadline allows ran out. Raise it."

    def _counted(self, name: str, case: Case, review: Review) -> Review:
        """With its price, which is added to what is spent."""
        review = replace(review, cost=self._plan.prices[name](review))
        self._spent += review.cost or 0
        if review.verdict == "error":
            self._errors[name] += 1
            if self._errors[name] >= _HOPELESS and name not in self.answering:
                self.give_up(name, f"its first {_HOPELESS} calls failed, the last with: {cause(case, review.text)}")
            return review
        self.answering.add(name)
        if self._gate.max_cost and review.cost is None:
            raise UsageError(
                f"gate.max_cost cannot be kept to, since the cost of a review by {self._record.reviewers[name].label} "
                "is unknown. Add its model to [prices] or, if it reports no tokens, use gate.max_calls."
            )
        return review
