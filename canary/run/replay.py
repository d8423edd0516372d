"""Deciding a change once, so that retrying cannot turn red to green."""

import hashlib
import json
from dataclasses import replace

from canary.judge.result import CaseResult, Result
from canary.report.saved import digest, read_saved, to_record
from canary.run import notes
from canary.run.job import Job
from canary.run.store import Store

_DECIDING_KEYS = {"min_recall", "min_precision", "require_location", "strict"}


def replay(job: Job, store: Store) -> Result | None:
    record = store.decision(_change(job)) if job.replayable and not job.fresh else None
    if record is None:
        return None
    saved = read_saved(record, "The stored decision")
    cases = {case.id: case for case in job.selection.every_case}
    result = Result(
        decision=saved.decision,
        cases=tuple(
            CaseResult(
                cases[each.id],
                tuple(answer.answer(saved.decided_at) for answer in each.answers),
                tuple(answer.answer(saved.decided_at) for answer in each.old_answers),
                each.shift,
                each.noisier,
            )
            for each in saved.cases
        ),
        set_id=saved.set,
        epoch=saved.epoch,
        new_reviewer=job.new.contender,
        old_reviewer=job.old.contender if job.old and saved.old else None,
        decided_at=saved.decided_at,
        seconds=0.0,
        replayed=True,
        every_case=job.selection.every_case,
        cases_folder=job.selection.folder,
        require_location=job.gate.require_location,
    )
    why_floors = [note for note in saved.notes if notes.is_fallback(note) and job.old]
    return replace(result, notes=(notes.replayed(result), *job.notes, *why_floors, *notes.on_reach(job, result)))


def keep_decision(job: Job, result: Result, store: Store) -> None:
    """A failure stands whatever errors came with it. Any other decision stands only if there were none."""
    answers = [answer for each in result.cases for answer in (*each.old, *each.new)]
    whole_pass = result.status == "pass" and not any(answer.failed for answer in answers)
    if job.replayable and (whole_pass or result.status == "fail"):
        store.keep_decision(_change(job), result.status, to_record(result))


def _change(job: Job) -> str:
    """What is asked, of whom, and how it is judged. No commit id is in it, so amending changes nothing."""
    parts = (
        [party.fingerprint for party in job.parties.values()],
        job.scope,
        [digest(case) for case in job.selection.every_case],
        len(job.selection.opening),
        job.gate.model_dump(include=_DECIDING_KEYS),
    )
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()
