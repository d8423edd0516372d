"""Who answered, what they said in whatever format, and how that was graded."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

Severity = Literal["low", "medium", "high"]
Verdict = Literal["bug", "clean", "malformed", "refusal", "error"]

SEVERITIES: tuple[Severity, ...] = ("low", "medium", "high")


@dataclass(frozen=True)
class Finding:
    """One place that the reviewer named. Lines are 1-based, inclusive, and counted after the change."""

    path: str | None = None
    start_line: int | None = None
    end_line: int | None = None
    function: str | None = None
    severity: Severity | None = None


@dataclass(frozen=True)
class Review:
    verdict: Verdict
    findings: tuple[Finding, ...] = ()
    """With the verdict `bug`, at least one, though it may name no place."""
    lists_findings: bool = False
    """True for formats that list remarks, false for those that give one verdict on the whole change."""
    text: str = ""
    """The reply as it came or, with the verdict `error`, the cause."""
    served_model: str | None = None
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    seconds: float = 0.0
    cost: float | None = None
    """Dollars, if the reviewer itself reported them."""
    cut_off: bool = False
    """The server stopped the reply at its token cap, so it is `malformed` whatever it holds."""


@dataclass(frozen=True)
class Identity:
    fingerprint: str
    """Equal for two reviewers that are asked in the same way and read in the same way. Holds no secret."""
    kind: Literal["endpoint", "command", "rules"]
    label: str
    """For people: the model id, the command's name, or words that say these are rules and not a model."""
    model: str | None = None
    temperature: float | None = None
    prompt_hash: str | None = None
    appends_diff: bool = False
    """Its prompt has no place for the diff, which is therefore added at the end."""


Outcome = Literal[
    "true_positive",
    "true_negative",
    "miss",
    "false_positive",
    "wrong_location",
    "low_severity",
    "malformed",
    "refusal",
    "error",
]


@dataclass(frozen=True)
class Answer:
    review: Review
    outcome: Outcome
    noise: int | None = None
    """Findings away from the site. None where they are not told apart from false alarms."""
    stored_at: datetime | None = None
    """When it was given, if it came from the store or a saved run. None for a live call."""
    asked: bool = True
    """False for the error that stands in for a call that the run stopped short of."""

    @property
    def right(self) -> bool:
        return self.outcome in ("true_positive", "true_negative")

    @property
    def failed(self) -> bool:
        """No answer reached us."""
        return self.outcome == "error"

    @property
    def unusable(self) -> bool:
        return self.outcome in ("malformed", "refusal")
