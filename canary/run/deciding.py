"""From a job to its result: replayed if this very change was decided before, else asked, and then kept."""

import contextlib
import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import UTC, datetime

from canary.judge.result import Result
from canary.judge.trial import Trial
from canary.model.answer import Review
from canary.report.saved import digest
from canary.review.reviewer import ModelUnknown
from canary.run import notes
from canary.run.asking import Asker
from canary.run.job import Job
from canary.run.replay import keep_decision, replay
from canary.run.store import Store, StoreError, open_store
from canary.system.git import Repository
from canary.system.process import run_loop
from canary.system.progress import progress

Stored = Mapping[str, tuple[Review, datetime]]


def decide(job: Job, repository: Repository | None) -> Result:
    with open_store(repository) as store:
        if earlier := replay(job, store):
            return earlier
        planned = None if job.old else len(job.floors().next_round()) * (1 + job.gate.strict)
        with progress(f"Asking {job.new.contender.identity.label}", planned) as advance:
            result, trials, lasting = run_loop(_ask(job, stored_answers(job, store), advance))
        try:
            if lasting:
                keep_decision(job, result, store)
            store.log(result)
            _keep_answers(job, trials, store)
        except StoreError as error:
            return replace(result, notes=(*result.notes, f"This result could not be stored. {error}"))
        return result


def stored_answers(job: Job, store: Store) -> Stored:
    if job.fresh or job.old is None or job.old.reviewer is None:
        return {}
    return store.answers(job.old.fingerprint, job.scope)


async def _ask(job: Job, stored: Stored, advance: Callable[[], None]) -> tuple[Result, list[Trial], bool]:
    """The result, every trial, and whether the decision should stand for later pushes of this change."""
    started = time.monotonic()
    asker = Asker(job.reviewers, job.gate, job.concurrency, lambda case: stored.get(digest(case)), advance)
    comparison = job.comparison() if job.old else None
    floors, fallback = None, None
    async with contextlib.AsyncExitStack() as stack:
        for reviewer in job.reviewers.values():
            stack.push_async_callback(reviewer.close)
        if comparison:
            await asker.follow(comparison)
            fallback = notes.fallback(asker.rejections.get("old"), comparison.old_is_weak())
        if comparison and not fallback:
            decision, trials = comparison.decide(), comparison.trials
        else:
            floors = job.floors(comparison.trials if comparison else ())
            await asker.follow(floors)
            decision, trials = floors.decide(), floors.trials

    if asker.stopped and decision.status == "inconclusive":
        decision = replace(decision, reasons=(asker.stopped, *decision.reasons))
    places = {case.id: place for place, case in enumerate(job.selection.every_case)}
    result = Result(
        decision=decision,
        cases=tuple(trial.result() for trial in sorted(trials, key=lambda trial: places[trial.case.id])),
        set_id=job.selection.set_id,
        epoch=job.selection.epoch,
        new_reviewer=job.new.contender,
        old_reviewer=job.old.contender if job.old and not floors else None,
        decided_at=datetime.now(UTC),
        seconds=time.monotonic() - started,
        every_case=job.selection.every_case,
        cases_folder=job.selection.folder,
        require_location=job.gate.require_location,
    )
    stop = asker.stopped if decision.status != "inconclusive" else None
    remarks = [*job.notes, fallback, stop, *job.selection.notes, *notes.on_result(job, result)]
    result = replace(result, notes=tuple(filter(None, remarks)), other_calls=asker.calls - result.calls)
    # A key can be mended, and the comparison that it prevented should then be made. A retired model stays retired.
    lasting = isinstance(asker.rejections.get("old"), ModelUnknown | None)
    return result, [*(comparison.trials if comparison and floors else ()), *trials], lasting


def _keep_answers(job: Job, trials: list[Trial], store: Store) -> None:
    """New's too: it is the next push's old."""
    for role, party in job.parties.items():
        latest = {
            digest(trial.case): answer.review
            for trial in trials
            for answer in trial.answers(role)
            if answer.stored_at is None
        }
        store.keep_answers(party.fingerprint, job.scope, latest)
