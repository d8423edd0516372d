"""The words and numbers that all reports share, and what `--reveal` adds to them."""

from collections.abc import Sequence
from dataclasses import dataclass

from canary.judge.scores import Rate
from canary.model.answer import Answer, Outcome
from canary.model.case import Case
from canary.model.record import Record
from canary.system.text import printable

ROTATE = "This report reveals cases. If you publish it, run `canary rotate`."

OUTCOMES: dict[Outcome, str] = {
    "true_positive": "caught",
    "true_negative": "passed",
    "miss": "missed",
    "false_positive": "false alarm",
    "wrong_location": "wrong location",
    "low_severity": "severity too low",
    "malformed": "malformed",
    "refusal": "refused",
    "error": "no answer",
}

_REPLY_CHARACTERS = 20_000


@dataclass(frozen=True)
class Exhibit:
    """A case with its answer key, its twin and the replies."""

    case: Case
    twin: Case | None
    title: str
    key: str
    replies: list[tuple[str, str]]
    """A heading and a text for each, old's first."""


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most]}\n[{len(text) - most:,} more characters]"


def fraction(rate: Rate) -> str:
    return f"{rate.right}/{rate.total}"


def share(rate: Rate) -> str:
    return "-" if rate.value is None else f"{rate.value:.2f}"


def interval(rate: Rate) -> str:
    return "{:.2f}-{:.2f}".format(*rate.interval) if rate.total else "-"


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.0f} ms" if seconds < 1 else f"{seconds:.1f} s"


def outcomes(answers: Sequence[Answer]) -> str:
    """`missed`, or `missed, then caught` when asking again changed the outcome."""
    return ", then ".join(dict.fromkeys(OUTCOMES[answer.outcome] for answer in answers))


def is_noisier(record: Record, case: Case) -> bool:
    """Whether new listed more findings away from the site than old did."""
    old, new = (record.answers.get(name or "", {}).get(case.id) for name in (record.old, record.new))
    return bool(old and new and old[0].noise is not None and (new[0].noise or 0) > old[0].noise)


def fate(record: Record, case: Case) -> str:
    """How the new reviewer did on a case."""
    return outcomes(record.answers[record.new][case.id]) + (", with more noise" if is_noisier(record, case) else "")


def kind(case: Case) -> str:
    """What a case tests, without saying where: a generated case's site is private, and a pinned one's is its name."""
    if case.origin == "pinned":
        return one_line(case.site)
    return one_line(case.defect if case.expected == "bug" else f"{case.defect} twin")


def exhibit(record: Record, case: Case) -> Exhibit:
    title = f"{one_line(case.id)} {kind(case)}: {fate(record, case)}"
    return Exhibit(case, record.twin(case), title, one_line(_key(case)), replies(record, case.id))


def replies(record: Record, case_id: str) -> list[tuple[str, str]]:
    roles = {record.old: "Old reply", record.new: "New reply"} if record.old else {record.new: "Reply"}
    headings = {name: one_line(name) for name in record.reviewers} if record.is_choice else roles
    found = (
        (f"{heading} ({OUTCOMES[answer.outcome]})", shortened(printable(answer.review.text), _REPLY_CHARACTERS))
        for name, heading in headings.items()
        for answer in record.answers[name or ""].get(case_id, ())
    )
    return list(dict.fromkeys(found))


def _key(case: Case) -> str:
    if case.expected == "clean":
        return "This change is clean."
    words = "This change has a bug"
    if place := case.location:
        words += f" at {place.path}:{place.start_line}"
        words += f"-{place.end_line}" if place.end_line > place.start_line else ""
        words += f", in {place.function}()" if place.function else ""
    if case.min_severity:
        words += f", of at least {case.min_severity} severity"
    return f"{words}. {case.explanation or ''}"
