"""The one loop: ask the rule what it needs, ask the reviewers, add to the record, and go round again."""

import asyncio
import contextlib
import time
from collections.abc import Callable, Iterable
from datetime import UTC, datetime

from canary.judge.grading import grade
from canary.model.answer import Answer
from canary.model.case import Case
from canary.model.record import Record
from canary.run.asking import Asker
from canary.run.budget import check_budget
from canary.run.memory import Stored, keep, replay, stored_answers
from canary.run.notes import notes_on
from canary.run.plan import Plan
from canary.run.store import StoreError, open_store
from canary.system.errors import UsageError
from canary.system.git import Repository
from canary.system.process import run_loop
from canary.system.progress import progress

_PROBES = 3  # cases


def decide(plan: Plan, repository: Repository | None) -> Record:
    """The plan's record, filled and decided: replayed if this very change was decided before, and otherwise kept."""
    record = plan.record
    with open_store(repository) as store:
        if earlier := replay(plan, store):
            return earlier
        stored = stored_answers(plan, store)
        check_budget(plan, stored)
        planned = None if record.comparisons else len(record.opening) * (1 + plan.gate.strict)
        with progress(f"Asking {record.reviewers[record.new].label}", planned) as advance:
            retired = run_loop(_fill(plan, stored, advance))
        record.digests = {
            case.id: case.digest for case in record.cases if any(case.id in a for a in record.answers.values())
        }
        record.notes += notes_on(record)
        try:
            keep(plan, store, lasting=record.down.keys() <= retired)
        except StoreError as error:
            record.notes.append(f"This result could not be stored. {error}")
    return record


async def _fill(plan: Plan, stored: Stored, advance: Callable[[], None]) -> set[str]:
    """Gives the old reviewers whose model is retired."""
    record, rule, started = plan.record, plan.rule, time.monotonic()
    asker, rounds = Asker(plan, advance), 0
    async with contextlib.AsyncExitStack() as stack:
        for reviewer in plan.reviewers.values():
            stack.push_async_callback(reviewer.close)
        while True:
            if not record.stopped and (wanted := rule.wanted(record)):
                await _ask_all(asker, [each for each in wanted if not _reuse(plan, stored, *each)])
                rounds += 1
            elif stale := rule.fails_on_stored(record):
                # The server may have changed since, under old and new alike. So only live answers can block.
                for name in stale:
                    stored.pop(name, None)
                    record.answers[name] = {k: v for k, v in record.answers[name].items() if not v[0].stored_at}
            else:
                break
        await _tell_outage_from_breakage(plan, asker)
    record.decision, record.decided_at = rule.decide(record), datetime.now(UTC)
    record.seconds = time.monotonic() - started
    if asker.timed_out and rounds == 1 and record.decision.status == "inconclusive" and not record.decision.outage:
        raise UsageError(
            f"gate.deadline is {plan.gate.deadline:g} s, which ran out before even the fewest calls that a decision "
            "takes were answered. Raise it, in a push of its own."
        )
    return asker.retired


async def _ask_all(asker: Asker, questions: Iterable[tuple[str, Case]]) -> list[Answer]:
    try:
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(asker.ask(name, case)) for name, case in questions]
    except ExceptionGroup as errors:
        raise errors.exceptions[0] from None
    return [task.result() for task in tasks]


def _reuse(plan: Plan, stored: Stored, name: str, case: Case) -> bool:
    """Add a stored answer to the record, if there is one and it would be the first."""
    if name not in stored or case.id in plan.record.answers[name] or case.digest not in stored[name]:
        return False
    review, given_at = stored[name][case.digest]
    graded = grade(case, review, plan.gate.require_location)
    plan.record.add(name, case, Answer(review, graded.outcome, graded.noise, given_at))
    return True


async def _tell_outage_from_breakage(plan: Plan, asker: Asker) -> None:
    """Once new has stopped answering, old must show that it still does."""
    record = plan.record
    for old, new in record.comparisons:
        if old in record.down or old in record.saved or new in record.saved:
            continue
        if asker.timed_out and old in asker.answering and new not in asker.answering:
            asker.give_up(new, "it answered nothing before gate.deadline ran out")
        elif new in record.down and not record.stopped:
            probes = await _ask_all(asker, [(old, case) for case in (record.answered(old) or record.cases)[:_PROBES]])
            if all(answer.failed for answer in probes):
                asker.give_up(old, "its calls fail too")
        elif new in record.down and old not in asker.answering:
            asker.give_up(old, "it gave no answer before the run stopped")
