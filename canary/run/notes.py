"""What a reader should know about how a decision was reached."""

from collections.abc import Iterator
from datetime import UTC, datetime

from canary.config.cases import AMPLE_SITES
from canary.judge.result import Result, Side
from canary.run.job import Job
from canary.system.text import ago, counted, listed

_FALLBACK = "The floors decide, since the old reviewer"


def old_unusable(cause: object) -> str:
    return f"{_FALLBACK} cannot be asked: {cause}"


def fallback(rejection: Exception | None, weak: bool) -> str | None:
    """Why a comparison gives way to the floors, if it does."""
    if rejection:
        return old_unusable(rejection)
    return f"{_FALLBACK} caught under a quarter of the bugs." if weak else None


def is_fallback(note: str) -> bool:
    return note.startswith(_FALLBACK)


def replayed(result: Result) -> str:
    retry = "`--fresh` asks again" + (", but a push of it stays blocked" if result.status == "fail" else "")
    return f"Replayed: this very change was decided {_age(result.decided_at)}, and nothing was asked now. {retry}."


def on_result(job: Job, result: Result) -> Iterator[str]:
    if job.old and result.old:
        yield from _on_old(job.old.reviewer is None, result.old, result.new)
    yield from on_reach(job, result)


def on_reach(job: Job, result: Result) -> Iterator[str]:
    """What the decision could not see, which holds for its replay too."""
    if result.old and result.status == "pass" and 0 < (sites := job.selection.sites) < AMPLE_SITES:
        yield f"With only {counted(sites, 'distinct site')}, a comparison can see only large losses."
    labels = {each.case.expected for each in result.cases}
    if "bug" not in labels:
        yield "No buggy case was asked, so recall is not measured."
    if "clean" not in labels:
        yield "No clean case was asked, so false alarms are not measured."


def _on_old(saved: bool, old: Side, new: Side) -> Iterator[str]:
    same_reviewer = old.identity.fingerprint == new.identity.fingerprint
    before, after = old.usage.served_models, new.usage.served_models
    if old.identity.model == new.identity.model and before and after and before != after:
        yield f"The model id that the server answers with has changed from {listed(before)} to {listed(after)}."
    if oldest := old.usage.oldest_reused:
        if saved:
            yield f"Old's answers are those of {old.name}, saved {_age(oldest)}."
        else:
            reused = counted(old.usage.reused, "stored answer")
            yield f"Reused {reused} of old's, the oldest from {_age(oldest)}. `--fresh` asks everything."
    if saved and not same_reviewer:
        yield f"The reviewer's settings or files differ from those of {old.name}."
    if same_reviewer and not saved:
        yield "Old and new are the same reviewer, so this measures only how much its answers vary."


def _age(moment: datetime) -> str:
    return ago(datetime.now(UTC) - moment)
