"""What a run takes from the store and leaves in it. A change is decided once, so retrying cannot turn red to green."""

import hashlib
import json
from collections.abc import Mapping
from datetime import UTC, datetime

from canary.model.answer import Answer, Review
from canary.model.record import Comparison, Record
from canary.run.plan import AMPLE_TIMEOUT, Plan, old_unusable
from canary.run.store import Store
from canary.system.text import ago

Stored = dict[str, Mapping[str, tuple[Review, datetime]]]
"""Earlier answers and their times, by reviewer and case digest."""

_DECIDING_KEYS = {"false_blocks", "smallest_drop", "min_recall", "min_precision", "require_location", "strict"}


def stored_answers(plan: Plan, store: Store) -> Stored:
    """Only old's: new is always asked live."""
    record = plan.record
    olds = set() if plan.fresh else {each.old for each in record.comparisons} - {*record.saved}
    return {name: store.answers(record.reviewers[name].fingerprint, _scope(record)) for name in olds}


def replay(plan: Plan, store: Store) -> Record | None:
    """The earlier record of this very change, with today's names for its reviewers."""
    change, blank = _change(plan), plan.record
    earlier = store.decision(change) if change and not plan.fresh else None
    if earlier is None:
        return None
    names = dict(zip(earlier.reviewers, blank.reviewers, strict=True))
    decision, deciding = earlier.decision, earlier.decision.comparison
    renamed = {
        "comparison": deciding and Comparison(names[deciding.old], names[deciding.new]),
        "worse": {names[name]: worse for name, worse in decision.worse.items()},
    }
    retry = "`--fresh` asks again" + (", but does not overturn it for the hook" if decision.status == "fail" else "")
    age = ago(datetime.now(UTC) - earlier.decided_at)
    notes = [f"Replayed: this very change was decided {age}, and nothing was asked now. {retry}.", *blank.notes]
    return blank.model_copy(
        update={
            "answers": {names[name]: given for name, given in earlier.answers.items()},
            "down": {names[name]: cause for name, cause in earlier.down.items()},
            "decision": decision.model_copy(update=renamed),
            "decided_at": earlier.decided_at,
            "notes": notes
            + [note for note in earlier.notes if note.startswith(old_unusable("")) and note not in notes],
            "replayed": True,
        }
    )


def keep(plan: Plan, store: Store, lasting: bool) -> None:
    """A decision stands only if `lasting`, and then a failure unless it rests on errors, and a pass if it met none."""
    record, decision = plan.record, plan.record.decision
    errors = any(each.failed for name in record.answers if name not in record.down for each in _given(record, name))
    stands = not decision.broken if decision.status == "fail" else decision.status == "pass" and not errors
    if lasting and stands and (change := _change(plan)):
        store.keep_decision(change, record)
    store.log(record)
    for name in plan.reviewers:  # New's too: it is the next push's old.
        latest = {record.digests[case_id]: given[-1] for case_id, given in record.answers[name].items()}
        live = {digest: answer.review for digest, answer in latest.items() if not answer.stored_at}
        store.keep_answers(record.reviewers[name].fingerprint, _scope(record), live)


def _given(record: Record, name: str) -> list[Answer]:
    return [answer for given in record.answers[name].values() for answer in given]


def _scope(record: Record) -> str:
    """Stored answers are reused only within one scope."""
    return f"{record.set_id} {record.epoch}"


def _change(plan: Plan) -> str | None:
    """What is asked, of whom, and how it is judged. No commit id is in it, so amending changes nothing."""
    record = plan.record
    fingerprints = [reviewer.fingerprint for reviewer in record.reviewers.values()]
    if not plan.replayable or record.saved or record.is_choice or len(set(fingerprints)) < len(fingerprints):
        return None
    settings = plan.gate.model_dump(include=_DECIDING_KEYS), sorted(plan.gate.model_fields_set & _DECIDING_KEYS)
    asked = [case.digest for case in record.cases], record.opening, record.adopting, min(plan.timeout, AMPLE_TIMEOUT)
    return hashlib.sha256(json.dumps([fingerprints, _scope(record), asked, settings]).encode()).hexdigest()
