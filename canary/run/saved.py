"""Reading what `--json` wrote back into a record, for `compare run:FILE`."""

import json
from pathlib import Path

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field

from canary.model.answer import Answer, Identity, Outcome, Review, Verdict
from canary.model.record import RESULT_FORMAT, Comparison, Record
from canary.system.errors import UsageError
from canary.system.tree import decode
from canary.system.validation import check_format, validate


class _Saved(BaseModel):
    model_config = ConfigDict(defer_build=True)


class _Answer(_Saved):
    outcome: Outcome
    verdict: Verdict
    noise: int | None = None
    served_model: str | None = None
    cost: float | None = None


class _Case(_Saved):
    id: str
    digest: str
    answers: list[_Answer] = Field(min_length=1)


class _Reviewer(_Saved):
    reviewer: Identity


class _Result(_Saved):
    decided_at: AwareDatetime
    set: str
    epoch: str | None = None
    source: str | None = None
    cases_folder: Path | None = None
    require_location: bool = True
    new: _Reviewer
    old: _Reviewer | None = None
    cases: list[_Case]


def read_saved(file: Path) -> Record:
    """A record with the answers of the result's new reviewer, and no cases."""
    try:
        data = json.loads(decode(file.read_bytes(), str(file)))
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{file}: not valid JSON ({error}). Name a file that `--json` wrote.") from None
    if not isinstance(data, dict) or "status" not in data:
        raise UsageError(f"{file}: not a saved run. Name a file that `--json` wrote.")
    if "recommended" in data:
        raise UsageError(f"{file}: it holds a choice among several reviewers. Save one with `canary run --json`.")
    check_format(data.get("format"), RESULT_FORMAT, str(file))
    result = validate(_Result, data, str(file))

    def answer(saved: _Answer) -> Answer:
        review = Review(saved.verdict, served_model=saved.served_model, cost=saved.cost)
        return Answer(review, saved.outcome, saved.noise, stored_at=result.decided_at)

    return Record(
        **result.model_dump(include={"epoch", "source", "cases_folder", "require_location", "decided_at"}),
        set_id=result.set,
        digests={case.id: case.digest for case in result.cases},
        reviewers={name: side.reviewer for name, side in (("old", result.old), ("new", result.new)) if side},
        comparisons=[Comparison("old", "new")] if result.old else [],
        answers={"new": {case.id: list(map(answer, case.answers)) for case in result.cases}},
    )
