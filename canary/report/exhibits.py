"""What `--reveal` adds: each failing case with its answer key, its twin and the replies."""

from dataclasses import dataclass

from canary.judge.result import CaseResult, Result
from canary.model.case import Case
from canary.report.wording import OUTCOMES, fate, kind, one_line
from canary.system.text import printable

_REPLY_CHARACTERS = 20_000


@dataclass(frozen=True)
class Exhibit:
    case: Case
    twin: Case | None
    title: str
    key: str
    """The right answer."""
    replies: list[tuple[str, str]]
    """A heading and a text for each."""


def exhibit(result: Result, failing: CaseResult) -> Exhibit:
    case = failing.case
    sides = (("New reply", failing.new), ("Old reply", failing.old)) if failing.old else (("Reply", failing.new),)
    replies = [
        (f"{name} ({OUTCOMES[answer.outcome]})", shortened(printable(answer.review.text), _REPLY_CHARACTERS))
        for name, answers in sides
        for answer in answers
    ]
    title = f"{one_line(case.id)} {kind(case)}: {fate(failing)}"
    return Exhibit(case, result.twin(case), title, one_line(_key(case)), list(dict.fromkeys(replies)))


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most]}\n[{len(text) - most:,} more characters]"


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
