"""A graded review."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from canary.cases.review import Review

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
