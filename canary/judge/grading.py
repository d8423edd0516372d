"""A review and the answer key give an outcome."""

import posixpath
from collections.abc import Sequence

from canary.model.answer import SEVERITIES, Answer, Finding, Outcome, Review
from canary.model.case import Case, Location
from canary.model.diff import FilePatch, PatchError, parse_patch
from canary.system.errors import UsageError

TOLERANCE = 2  # lines
_FEW = 3  # Naming this many places is never taken for guessing.
_WIDEST = 40  # lines that a range may have beyond the site's own
_MOST_NAMED = 0.8
_MOST_REACHED = 2 / 3


class Target:
    """A location, within the diff that shows it."""

    def __init__(self, location: Location, files: Sequence[FilePatch]) -> None:
        self._location = location
        self._files = files
        self._paths = {location.path, *(file.path for file in files)}
        self._near = range(location.start_line - TOLERANCE, location.end_line + TOLERANCE + 1)

    def touched_by(self, finding: Finding) -> bool:
        lines = _lines(finding)
        overlaps = max(lines.start, self._near.start) < min(lines.stop, self._near.stop)
        return overlaps and self._file(finding) == self._location.path

    def hits(self, findings: Sequence[Finding], by_function: bool) -> list[Finding]:
        """The findings that name the site. None do when so much was named that one had to be right."""
        widest = self._location.end_line - self._location.start_line + 1 + _WIDEST
        hits = [each for each in findings if self.touched_by(each) and _lines(each).stop - _lines(each).start <= widest]
        if hits and self._blanketed(findings):
            hits = []
        if by_function and len({_place(each) for each in findings}) <= _FEW:
            hits += [each for each in findings if self._names_function(each)]
        return hits

    def _names_function(self, finding: Finding) -> bool:
        if not finding.function or not self._location.function:
            return False
        in_file = finding.path is None or self._file(finding) == self._location.path
        return in_file and finding.function.rpartition(".")[2] == self._location.function.rpartition(".")[2]

    def _file(self, finding: Finding) -> str | None:
        """The one file of the diff that a finding can mean."""
        if finding.path is None:
            return self._location.path if len(self._paths) == 1 else None
        written = posixpath.normpath(finding.path)
        bare = written[2:] if written.startswith(("a/", "b/")) else written
        for name in (written, bare):
            if name in self._paths:
                return name
        if written.startswith("/") or written[1:3] == ":/":
            return max((path for path in self._paths if written.endswith(f"/{path}")), key=len, default=None)
        endings = [path for path in self._paths if path.endswith(f"/{bare}")]
        return endings[0] if len(endings) == 1 else None

    def _blanketed(self, findings: Sequence[Finding]) -> bool:
        """Whether the findings would have hit a site almost anywhere in the diff, or in the lines that it adds."""
        spans = {(self._file(each), _lines(each)) for each in findings if each.start_line is not None}
        shown = {(file.path, line.number) for file in self._files for line in file.lines if line.sign != "-"}
        added = {(file.path, number) for file in self._files for number in file.added}
        near = {(self._location.path, number) for number in self._near}
        named = _covered(shown, spans, 0)
        if len(spans) <= _FEW:
            pools = (shown - near, 1), (added - near, _FEW)
            return len(named) > _FEW and any(
                len(away) >= least and len(away & named) >= _MOST_NAMED * len(away) for away, least in pools
            )
        if len(named) >= _MOST_NAMED * len(shown):
            return True
        reached = _covered(shown, spans, TOLERANCE)
        return any(
            len((pool - near) & named) > 1 and len(pool & reached) > _MOST_REACHED * len(pool)
            for pool in (shown, added)
        )


def _lines(finding: Finding) -> range:
    if finding.start_line is None:
        return range(0)
    first, last = sorted((finding.start_line, finding.end_line or finding.start_line))
    return range(first, last + 1)


def _place(finding: Finding) -> tuple[str | None, range, str | None]:
    return finding.path, _lines(finding), finding.function


def _covered(lines: set[tuple[str, int]], spans: set[tuple[str | None, range]], margin: int) -> set[tuple[str, int]]:
    """The lines within `margin` of a span. One sweep, since a reply can hold thousands of spans of any width."""
    waiting = sorted(((path, span.start - margin, span.stop + margin) for path, span in spans if path), reverse=True)
    covered, reach = set(), ("", 0)
    for line in sorted(lines):
        while waiting and waiting[-1][:2] <= line:
            path, _, stop = waiting.pop()
            reach = max(reach, (path, stop))
        if line < reach:
            covered.add(line)
    return covered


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
