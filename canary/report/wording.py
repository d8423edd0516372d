"""The words and numbers that all reports share."""

from canary.judge.result import CaseResult
from canary.judge.scores import Rate
from canary.model.answer import Answer, Outcome
from canary.model.case import Case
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


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def fraction(rate: Rate) -> str:
    return f"{rate.right}/{rate.total}"


def share(rate: Rate) -> str:
    return "-" if rate.value is None else f"{rate.value:.2f}"


def interval(rate: Rate) -> str:
    return "{:.2f}-{:.2f}".format(*rate.interval) if rate.total else "-"


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.0f} ms" if seconds < 1 else f"{seconds:.1f} s"


def outcomes(answers: tuple[Answer, ...]) -> str:
    """`missed`, or `missed, then caught` when asking again changed the outcome."""
    return ", then ".join(dict.fromkeys(OUTCOMES[answer.outcome] for answer in answers))


def fate(asked: CaseResult) -> str:
    """How the new reviewer did on a case."""
    return outcomes(asked.new) + (", with more noise" if asked.noisier else "")


def kind(case: Case) -> str:
    """What a case tests, without saying where: a generated case's site is private, and a pinned one's is its name."""
    if case.evidence == "pinned":
        return one_line(case.site)
    return one_line(case.defect if case.expected == "bug" else f"{case.defect} twin")
