"""What a reader should know about how a decision was reached."""

from collections.abc import Iterator
from datetime import UTC, datetime

from canary.judge.scores import usage
from canary.model.record import Record
from canary.review.replies.reading import fitting_format
from canary.run.plan import old_unusable
from canary.system.text import ago, counted, listed

_NEARLY_ALL = 0.8


def notes_on(record: Record) -> Iterator[str]:
    if record.comparisons and record.decision.basis == "floors":
        yield old_unusable(record.down.get(record.comparisons[0].old, "it left too many cases unanswered."))
    for old, _ in record.comparisons[1:] if not record.is_choice else ():
        if old in record.down and record.new not in record.down:
            yield f"If {old} is gone for good, `canary accept` makes today's reviewer the older one to compare with."
    if record.stopped and record.decision.status != "inconclusive":
        yield record.stopped
    if record.old and not record.is_choice:
        yield from _on_old(record, record.old, record.new)
    yield from _on_format(record)
    labels = {case.expected for case in record.asked(record.new)}
    if "bug" not in labels:
        yield "No buggy case was asked, so recall is not measured."
    if "clean" not in labels:
        yield "No clean case was asked, so false alarms are not measured."


def _on_format(record: Record) -> Iterator[str]:
    first = [(record.answers[record.new][case.id][0], case.change) for case in record.answered(record.new)]
    unread = [(a.review.text, change) for a, change in first if a.outcome == "malformed" and not a.review.cut_off]
    if unread and len(unread) >= _NEARLY_ALL * len(first) and (fitting := fitting_format(unread, None)):
        yield f'Nearly every reply was malformed, but they can be read with reviewer.format = "{fitting}".'


def _on_old(record: Record, old: str, new: str) -> Iterator[str]:
    before, after = record.reviewers[old], record.reviewers[new]
    used, now = usage(record, old), usage(record, new).served_models
    if before.model == after.model and used.served_models and now and used.served_models != now:
        change = f"from {listed(used.served_models)} to {listed(now)}"
        yield f"The model id that the server answers with has changed {change}."
    age = used.oldest_reused and ago(datetime.now(UTC) - used.oldest_reused)
    if old in record.saved:
        yield f"Old's answers are those of {old}, saved {age}."
        if before.fingerprint != after.fingerprint:
            yield f"The reviewer's settings or files differ from those of {old}."
        return
    if age:
        reused = counted(used.reused, "stored answer")
        yield f"Reused {reused} of old's, the oldest from {age}. `--fresh` asks everything."
    if before.fingerprint == after.fingerprint:
        yield "Old and new are the same reviewer, so this measures only how much its answers vary."
