"""A pinned case's location: what its author wrote, checked against the diff and filled in from it."""

from collections.abc import Mapping

from canary.model.case import Location
from canary.model.diff import FilePatch, split_lines
from canary.model.functions import definitions
from canary.sources.verdict_file import Place
from canary.system.errors import UsageError


def locate(place: Place, files: list[FilePatch], after: Mapping[str, str], name: str) -> Location:
    """A line gets its function and a function its lines, so that a reviewer may name either."""
    named = [file for file in files if file.new_path and file.hunks and _is_named(file.path, place.path)]
    named = [file for file in named if file.path == place.path] or named
    if not named:
        paths = ", ".join(file.path for file in files if file.new_path) or "no file that remains"
        raise UsageError(f"{name}: location names {place.path or 'a line'}, but the case changes {paths}. Correct it.")
    found = [location for file in named if (location := _within(place, file, after[file.path]))]
    if len(found) > 1:
        raise UsageError(f"{name}: location fits both {found[0].path} and {found[1].path}. Give the whole path.")
    if found:
        return found[0]
    if place.start_line is None:
        raise UsageError(f'{name}: the change is in no function called {place.function}. Give a line, as "PATH:LINE".')
    shown = ", ".join(f"{hunk.lines[0].number}-{hunk.lines[-1].number}" for hunk in named[0].hunks)
    raise UsageError(
        f"{name}: location is line {place.start_line}, but the case shows lines {shown} of {named[0].path}. "
        "Count lines in the file after the change."
    )


def _is_named(path: str, written: str | None) -> bool:
    if written is None:
        return True
    written = written.replace("\\", "/").removeprefix("./")
    return f"/{path}".endswith(f"/{written}") or written in (f"a/{path}", f"b/{path}")


def _within(place: Place, file: FilePatch, after: str) -> Location | None:
    functions = list(definitions(file, after))
    if place.start_line is None:
        touched = file.touched
        changed = [each for each in functions if any(each.start_line <= n <= each.end_line + 1 for n in touched)]
        match = next((each for each in changed if each.name == place.function), None)
        return match and Location(file.path, match.start_line, match.end_line, match.name)
    start, end = place.start_line, place.end_line or place.start_line
    if start > len(split_lines(after)) + 1 or not any(start <= line.number <= end for line in file.lines):
        return None
    around = [each.name for each in functions if each.start_line <= start <= each.end_line]
    return Location(file.path, start, end, place.function or (around[-1] if around else None))
