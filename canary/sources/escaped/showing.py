"""What a case shows of the commit that brought a bug in, and its two sides."""

import posixpath
import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, groupby, pairwise

from canary.model.case import Expected, Location
from canary.model.diff import FilePatch, file_diff
from canary.model.functions import definitions
from canary.model.lines import changed_lines, split_lines
from canary.plant.leaks import holds_secret
from canary.plant.scope import Skipped
from canary.sources.escaped.commits import History, Touched
from canary.sources.escaped.tracing import VIEW, Edit, Trace, folded

MAX_FILES = 20
MAX_CHANGED_LINES = 600
MAX_DIFF_CHARACTERS = 100_000

_PART_FILES = 5
_PART_LINES = 300
_LEAST_VIEW = 8  # lines on each side of a bug

Sides = dict[Expected, tuple[str, Location]]
"""The diff of each, and its place."""


@dataclass(frozen=True)
class File:
    before: str | None
    after: str | None
    mode: str

    @cached_property
    def size(self) -> int:
        return sum(map(len, changed_lines(split_lines(self.before or ""), split_lines(self.after or ""))))


def whole(history: History, touched: list[Touched]) -> dict[str, File] | None:
    """None for a commit that is too large to review."""
    if len(touched) > MAX_FILES:
        return None
    files = {it.path: _read(history, it) for it in touched}
    return None if any(size > MAX_CHANGED_LINES for size in accumulate(it.size for it in files.values())) else files


def part(history: History, touched: list[Touched], path: str, buggy_paths: Collection[str]) -> dict[str, File]:
    """One file of a large commit, and a few that it names or that are named after it. None of those has a known bug."""
    files = {path: _read(history, next(it for it in touched if it.path == path))}
    if files[path].size > MAX_CHANGED_LINES:
        raise Skipped("in a large commit")
    room, named = _PART_LINES - files[path].size, set(re.findall(r"[\w-]+", files[path].after or ""))
    related = (it for it in touched if _stem(it.path) in named or _stem(path) in _stem(it.path))
    for it in sorted(related, key=lambda it: -len(posixpath.commonpath([it.path, path])))[:MAX_FILES]:
        with suppress(Skipped):
            if it.path not in buggy_paths and len(files) < _PART_FILES and (file := _read(history, it)).size <= room:
                files[it.path] = file
                room -= file.size
    return {it.path: files[it.path] for it in touched if it.path in files}


def sides(files: dict[str, File], found: Trace, others: list[Trace]) -> Sides:
    """The commit's other known bugs are mended on both sides, so the bug's has one and the twin has none."""
    written = files[found.path].after or ""
    others = [it for it in others if (it.path, it.edits) != (found.path, found.edits)]
    mends = {path: _merged(it for it in others if it.path == path) for path in {it.path for it in others}}
    rest = mends.pop(found.path, [])
    every = _merged([found, *(it for it in others if it.path == found.path)])
    first, last = _shifted(rest, found.start + 1, found.stop)
    own = [_past(rest, edit) for edit in found.edits]
    buggy, mended = folded(written, rest), folded(written, every)
    files = files | {
        path: replace(files[path], after=folded(files[path].after or "", it)) for path, it in mends.items()
    }

    texts = [(path, text) for path, file in files.items() for text in (file.before, file.after)]
    if any(text and holds_secret(path, text) for path, text in [*texts, (found.path, buggy), (found.path, mended)]):
        raise Skipped("holds a secret")
    before, mode = files[found.path].before, files[found.path].mode
    if before in (buggy, mended):
        raise Skipped("the fix undoes the commit")
    place, view = _place(found.path, first, last, buggy)
    twin_place = Location(found.path, *_shifted(own, first, last), place.function)
    files[found.path] = File(before, buggy, mode)
    diffs = {
        path: file_diff(path, it.before, it.after, view if path == found.path else None, it.mode)
        for path, it in files.items()
    }
    if sum(map(len, diffs.values())) > MAX_DIFF_CHARACTERS:
        raise Skipped("in a large commit")
    twin_diffs = diffs | {found.path: file_diff(found.path, before, mended, _shifted(own, *view), mode)}
    return {"bug": ("".join(diffs.values()), place), "clean": ("".join(twin_diffs.values()), twin_place)}


def _read(history: History, file: Touched) -> File:
    return File(history.text(file.before), history.text(file.after), file.mode)


def _stem(path: str) -> str:
    return posixpath.basename(path).partition(".")[0]


def _merged(traces: Iterable[Trace]) -> list[Edit]:
    """Several fixes to one file as one. A fix that was picked onto another branch counts once."""
    edits = sorted(edit for fix, _ in groupby(sorted(it.edits for it in traces)) for edit in fix)
    if any(one.stop > other.start or one.start == other.start for one, other in pairwise(edits)):
        raise Skipped("two fixes of one line")
    return edits


def _past(others: list[Edit], edit: Edit) -> Edit:
    """An edit once some others, which it does not overlap, are made."""
    shift = sum(len(it.lines) - (it.stop - it.start) for it in others if it.start < edit.start)
    return Edit(edit.start + shift, edit.stop + shift, edit.lines)


def _place(path: str, first: int, last: int, buggy: str) -> tuple[Location, tuple[int, int]]:
    """The bug's location, and the lines to keep in view: its function, or as much of that as is near."""
    patch = FilePatch(path, path, ())
    around = [it for it in definitions(patch, buggy) if it.start_line <= first and last <= it.end_line]
    start, end = (around[0].start_line, around[0].end_line) if around else (first - _LEAST_VIEW, last + _LEAST_VIEW)
    view = max(start, first - VIEW, 1), min(end, last + VIEW)
    return Location(path, first, last, around[-1].name if around else None), view


def _shifted(edits: list[Edit], first: int, last: int) -> tuple[int, int]:
    """Where a 1-based range of lines is once a fix is folded in. It takes in what the fix puts at its ends."""
    above = sum(len(it.lines) - (it.stop - it.start) for it in edits if it.stop < first and it.start < first - 1)
    within = sum(len(it.lines) - (it.stop - it.start) for it in edits if it.start <= last)
    return first + above, max(first + above, last + within)
