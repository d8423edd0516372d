"""A review and the answer key give an outcome."""

from collections.abc import Sequence

from canary.cases.case import Case
from canary.cases.patch import PatchError, parse_patch
from canary.cases.review import SEVERITIES, Finding, Review
from canary.errors import UsageError
from canary.gate.outcome import Answer, Outcome
from canary.gate.places import Target


def grade(case: Case, review: Review, require_location: bool = True) -> Answer:
    if review.verdict != "bug" and review.verdict != "clean":
        return Answer(review, review.verdict)
    separates_noise = review.lists_findings and require_location and shows_noise(case)
    if review.verdict == "clean":
        return Answer(review, "miss" if case.expected == "bug" else "true_negative", 0 if separates_noise else None)
    site = _site(case) if require_location else None
    noise = sum(not site.touched_by(each) for each in review.findings) if site and separates_noise else None
    if case.expected == "clean":
        return Answer(review, "true_negative" if noise == len(review.findings) else "false_positive", noise)
    hits = site.hits(review.findings, by_function=not review.lists_findings) if site else review.findings
    return Answer(review, _judge_hits(case, hits), noise)


def shows_noise(case: Case) -> bool:
    """Whether the diff holds authors' own code, in which a finding away from the site may be right."""
    return case.shape != "edit" and case.location is not None


def _site(case: Case) -> Target | None:
    try:
        return Target(case.location, parse_patch(case.change.diff)) if case.location else None
    except PatchError as error:
        raise UsageError(f"case {case.id}: {error}") from None


def _judge_hits(case: Case, hits: Sequence[Finding]) -> Outcome:
    if not hits:
        return "wrong_location"
    given = [SEVERITIES.index(each.severity) for each in hits if each.severity]
    if case.min_severity is None or (not given and case.evidence != "pinned"):
        return "true_positive"
    return "true_positive" if max(given, default=-1) >= SEVERITIES.index(case.min_severity) else "low_severity"
