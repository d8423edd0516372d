"""A change between two versions of some files, as a diff that shows whole functions and a location to grade."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from canary.model.case import Location
from canary.model.diff import file_diff, parse_patch
from canary.model.functions import Definition, definitions

_LONGEST_VIEW = 150  # lines
_MARGIN = 15  # lines shown around a change whose function is longer than that
_WIDEST_PLACE = 20  # lines: any line of a location is a hit
_IMPORT_OR_BLANK = re.compile(
    r"""\s*($|import\b|from \S+ import\b|use \w|using \w|#include\b|(const|var) .*\brequire\(|(\w+ )?"[\w./-]+"$)"""
)


@dataclass(frozen=True)
class Framed:
    diff: str
    base: dict[str, str]
    location: Location | None
    """None when the change is in several places, since a reviewer could rightly name any of them."""


def frame(versions: Sequence[tuple[str, str | None, str | None]]) -> Framed:
    """Each version is a path, with its text before and after."""
    diffs, places = [], []
    for path, before, after in versions:
        (patch,) = parse_patch(file_diff(path, before, after))
        lines = [line.number for line in patch.lines if line.sign != " " and not _IMPORT_OR_BLANK.match(line.text)]
        functions = list(definitions(patch, after or ""))
        diffs.append(file_diff(path, before, after, _view(lines, functions)))
        if lines and after:
            places.append(_place(path, lines, functions))
    base = {path: before for path, before, _ in versions if before is not None}
    return Framed("".join(diffs), base, places[0] if len(places) == 1 else None)


def _holders(first: int, last: int, functions: list[Definition]) -> list[Definition]:
    """Outermost first. What was removed from a function's end is numbered by the line after it."""
    return [each for each in functions if each.start_line <= first and last <= each.end_line + 1]


def _view(lines: list[int], functions: list[Definition]) -> tuple[int, int] | None:
    views = []
    for line in lines:
        around = ((each.start_line, each.end_line) for each in _holders(line, line, functions))
        fitting = (view for view in around if view[1] - view[0] < _LONGEST_VIEW)
        views.append(next(fitting, (max(1, line - _MARGIN), line + _MARGIN)))
    if not views:
        return None
    first, last = min(view[0] for view in views), max(view[1] for view in views)
    return (first, last) if last - first < _LONGEST_VIEW else max(views, key=views.count)


def _place(path: str, lines: list[int], functions: list[Definition]) -> Location | None:
    first, last = min(lines), max(lines)
    if last - first >= _WIDEST_PLACE:
        return None
    if holders := _holders(first, last, functions):
        return Location(path, min(first, holders[-1].end_line), min(last, holders[-1].end_line), holders[-1].name)
    return Location(path, first, last)
