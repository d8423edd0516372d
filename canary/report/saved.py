"""A result as JSON: written for scripts, and read back for `compare run:FILE` and for a replay."""

import hashlib
import json
from dataclasses import asdict
from datetime import datetime
from pathlib import Path
from typing import Any

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field

from canary import __version__
from canary.judge.result import CaseResult, Decision, Result, Shift, Side
from canary.judge.scores import Rate
from canary.model.answer import Answer, Finding, Identity, Outcome, Review, Verdict
from canary.model.case import Case
from canary.system import bundled
from canary.system.errors import UsageError
from canary.system.validation import check_format, validate

FORMAT = 1


class _Saved(BaseModel):
    model_config = ConfigDict(defer_build=True)


class SavedAnswer(_Saved):
    outcome: Outcome
    verdict: Verdict
    noise: int | None = None
    served_model: str | None = None
    reply: Any = ""  # pydantic's str refuses the lone surrogates that a reply can hold.
    findings: tuple[Finding, ...] = ()

    def answer(self, given_at: datetime) -> Answer:
        review = Review(self.verdict, self.findings, text=str(self.reply), served_model=self.served_model)
        return Answer(review, self.outcome, self.noise, stored_at=given_at)


class SavedCase(_Saved):
    id: str
    digest: str
    shift: Shift | None = None
    noisier: bool = False
    answers: list[SavedAnswer] = Field(min_length=1)
    old_answers: list[SavedAnswer] = []


class SavedSide(_Saved):
    name: str
    reviewer: Identity


class SavedRun(_Saved):
    decision: Decision
    decided_at: AwareDatetime
    set: str
    epoch: str | None = None
    source: str | None = None
    cases_folder: Path | None = None
    require_location: bool = True
    new: SavedSide
    old: SavedSide | None = None
    notes: tuple[str, ...] = ()
    cases: list[SavedCase]


def to_json(result: Result, reveal: bool) -> str:
    return json.dumps(_result(result, diffs=reveal, replies=reveal), indent=2, default=datetime.isoformat) + "\n"


def to_record(result: Result) -> str:
    """For the store, which is private, and whose reader has the set."""
    return json.dumps(_result(result, diffs=False, replies=True), default=datetime.isoformat)


def read_saved(text: str, name: str) -> SavedRun:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{name}: not valid JSON ({error}). Name a file that `--json` wrote.") from None
    fields = data if isinstance(data, dict) else {}
    check_format(fields.get("format"), FORMAT, name)
    if "status" not in fields:
        raise UsageError(f"{name}: not a saved run. Name a file that `--json` wrote.")
    return validate(SavedRun, fields | {"decision": fields}, name)


def digest(case: Case) -> str:
    """Equal for two cases that ask the same and expect the same. It reveals nothing of either."""
    location = case.location and asdict(case.location)
    parts = case.id, case.expected, case.change.diff, sorted(case.change.base.items()), location, case.min_severity
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16]


def _result(result: Result, diffs: bool, replies: bool) -> dict[str, Any]:
    scores = result.new.scores
    return {
        "format": FORMAT,
        **asdict(result.decision),
        "recall": scores.recall.value,
        "precision": scores.precision.value,
        "pair_accuracy": scores.pair_accuracy.value,
        "notes": result.notes,
        "set": result.set_id,
        "epoch": result.epoch,
        "source": _source(result),
        "cases_folder": result.cases_folder and str(result.cases_folder),
        "require_location": result.require_location,
        "version": __version__,
        "decided_at": result.decided_at,
        "replayed": result.replayed,
        "seconds": round(result.seconds, 3),
        "calls": result.calls,
        "new": _side(result.new),
        "old": result.old and _side(result.old),
        "cases": [_case(each, diffs, replies) for each in result.cases],
    }


def _source(result: Result) -> str | None:
    """The commit that the set was made from, so that another machine can make it again once HEAD has moved."""
    own = (case.source for case in result.every_case if case.evidence != "pinned" and case.shape != "commit")
    return next((source for source in own if source and source != bundled.SOURCE), None)


def _side(side: Side) -> dict[str, Any]:
    scores = side.scores
    return {
        "name": side.name,
        "reviewer": asdict(side.identity),
        **{name: _rate(getattr(scores, name)) for name in ("recall", "precision", "pair_accuracy", "clean")},
        "by_defect": {defect: _rate(rate) for defect, rate in scores.by_defect.items()},
        "by_size": {size: _rate(rate) for size, rate in scores.by_size.items()},
        "noise_per_diff": scores.noise_per_diff,
        "outcomes": scores.outcomes,
        "usage": asdict(side.usage),
    }


def _rate(rate: Rate) -> dict[str, Any]:
    return {**asdict(rate), "value": rate.value, "interval": [round(end, 4) for end in rate.interval]}


def _case(asked: CaseResult, diffs: bool, replies: bool) -> dict[str, Any]:
    case = asked.case
    fields: dict[str, Any] = {
        "id": case.id,
        "outcome": asked.new[0].outcome,
        **{name: getattr(case, name) for name in ("pair", "expected", "defect", "language", "shape", "evidence")},
        "digest": digest(case),
        "shift": asked.shift,
        "answers": [_answer(each, replies) for each in asked.new],
    }
    if asked.old:
        old_answers = [_answer(each, replies) for each in asked.old]
        fields |= {"old_outcome": asked.old[0].outcome, "old_answers": old_answers, "noisier": asked.noisier}
    if diffs:
        fields |= {"diff": case.change.diff, "location": case.location and asdict(case.location)}
    if replies and not diffs:
        for answer in (*fields["answers"], *fields.get("old_answers", ())):
            if answer["outcome"] == "error":
                del answer["reply"]
    return fields


def _answer(answer: Answer, replies: bool) -> dict[str, Any]:
    review = answer.review
    fields: dict[str, Any] = {
        "outcome": answer.outcome,
        "verdict": review.verdict,
        "noise": answer.noise,
        "served_model": review.served_model,
        "seconds": round(review.seconds, 3),
        "stored_at": answer.stored_at,
    }
    if replies:
        fields |= {"reply": review.text, "findings": [asdict(each) for each in review.findings]}
    return fields
