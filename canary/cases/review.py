"""What a reviewer said about a change, whatever format it came in."""

from dataclasses import dataclass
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
