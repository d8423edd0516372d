"""A review and the answer key give an outcome."""

from collections.abc import Sequence
from functools import cache

from canary.model.answer import SEVERITIES, Answer, Finding, Outcome, Review
from canary.model.case import Case, Location
from canary.model.diff import PatchError, apply_patch, parse_patch
from canary.model.functions import definitions
from canary.model.paths import meant_by
from canary.system.errors import UsageError

TOLERANCE = 2  # lines
_FEW = 3  # Naming this many places is never taken for guessing.
_WIDEST = 40  # lines that a range may have beyond the site's own
_MOST_NAMED = 0.8
_MOST_REACHED = 2 / 3


class Target:
    """A location, within the diff that shows it."""

    def __init__(self, location: Location, case: Case) -> None:
        self._location = location
        self._case = case
        self._files = parse_patch(case.change.diff)
        self._paths = {location.path, *(file.path for file in self._files)}
        self._file = cache(self._meant_by)
        places = [(location.start_line, location.end_line), *((line, line) for line in location.also)]
        self._near = [range(first - TOLERANCE, last + TOLERANCE + 1) for first, last in places]

    def touched_by(self, finding: Finding) -> bool:
        lines = _lines(finding)
        overlaps = any(lines.start < near.stop and near.start < lines.stop for near in self._near)
        return overlaps and finding.start_line is not None and self._file(finding.path) == self._location.path

    def hits(self, findings: Sequence[Finding], by_function: bool) -> list[Finding]:
        """The findings that name the site. None do when so much was named that one had to be right."""
        widest = self._location.end_line - self._location.start_line + 1 + _WIDEST
        hits = [each for each in findings if self.touched_by(each) and _lines(each).stop - _lines(each).start <= widest]
        if hits and self._blanketed(findings):
            hits = []
        if by_function and len({_place(each) for each in findings}) <= _FEW:
            named = [each for each in findings if self._names_function(each)]
            hits += named if named and not self._function_fills_diff() else []
        return hits

    def _names_function(self, finding: Finding) -> bool:
        if not finding.function or not self._location.function:
            return False
        in_file = finding.path is None or self._file(finding.path) == self._location.path
        return in_file and finding.function.rpartition(".")[2] == self._location.function.rpartition(".")[2]

    def _function_fills_diff(self) -> bool:
        """Whether the site's function is most of a long diff, so that anyone who suspects the diff would name it."""
        shown = [(file.path, line.number) for file in self._files for line in file.lines if line.sign != "-"]
        path, line = self._location.path, self._location.start_line
        file = next((file for file in self._files if file.new_path == path), None)
        if not _is_hard(self._case) or len(shown) <= _WIDEST or file is None:
            return False
        name = (self._location.function or "").rpartition(".")[2]
        found = definitions(file, apply_patch([file], self._case.change.base)[path])
        extents = [range(each.start_line, each.end_line + 1) for each in found if each.name == name]
        # Where no definition can be made out, the function may be the whole hunk.
        extents += [range(hunk.lines[0].number, hunk.lines[-1].number + 1) for hunk in file.hunks if hunk.lines]
        extent = next((lines for lines in extents if line in lines), range(0))
        return 2 * sum(where == path and number in extent for where, number in shown) > len(shown)

    def _meant_by(self, written: str | None) -> str | None:
        """The one file of the diff that a finding's path can mean."""
        fitting = list(self._paths) if written is None else meant_by(written, self._paths)
        return fitting[0] if len(fitting) == 1 else None

    def _blanketed(self, findings: Sequence[Finding]) -> bool:
        """Whether the findings would have hit a site almost anywhere in the diff, or in the lines that it adds."""
        spans = {(self._file(each.path), _lines(each)) for each in findings if each.start_line is not None}
        shown = {(file.path, line.number) for file in self._files for line in file.lines if line.sign != "-"}
        added = {(file.path, number) for file in self._files for number in file.added}
        near = {(self._location.path, number) for lines in self._near for number in lines}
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
    start, end = finding.start_line, finding.end_line or finding.start_line
    return range(start, end + 1) if start <= end else range(end, start + 1)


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
    return case.location is not None and (case.shape != "edit" or _is_hard(case))


def _is_hard(case: Case) -> bool:
    return case.origin == "history" or case.difficulty == "hard"


def _site(case: Case) -> Target | None:
    try:
        return Target(case.location, case) if case.location else None
    except PatchError as error:
        raise UsageError(f"case {case.id}: {error}") from None


def _judge_hits(case: Case, hits: Sequence[Finding]) -> Outcome:
    if not hits:
        return "wrong_location"
    given = [SEVERITIES.index(each.severity) for each in hits if each.severity]
    if case.min_severity is None or (not given and case.evidence != "pinned"):
        return "true_positive"
    return "true_positive" if max(given, default=-1) >= SEVERITIES.index(case.min_severity) else "low_severity"
