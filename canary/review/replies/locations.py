"""The places and severity in one JSON object, under any of the names that reviewers give them."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from canary.model.answer import Finding, Severity
from canary.review.replies.places import changed_path, merged, read_places

_PATH = ("path", "file", "filename", "file_name", "file_path", "filepath", "relevant_file", "absolute_file_path")
_START = ("start_line", "startline", "line_start", "start", "begin")
_END = ("end_line", "endline", "line_end", "end")
_LINES = ("line", "lines", "line_number", "line_numbers", "linenumber", "lineno", "line_range", "range", "region")
_INNER = ("location", "locations", "code_location")
_FUNCTION = ("function", "function_name", "method", "symbol")

_SEVERITY_WORDS: dict[Severity, tuple[str, ...]] = {
    "high": ("high", "critical", "blocker", "severe", "major", "fatal", "error", "p0", "p1"),
    "medium": ("medium", "moderate", "warning", "warn", "p2"),
    "low": ("low", "minor", "trivial", "nit", "info", "informational", "note", "none", "p3"),
}


def read_severity(word: object) -> Severity | None:
    found = re.search(r"\w+", word.lower()) if isinstance(word, str) else None
    return next((level for level, words in _SEVERITY_WORDS.items() if found and found[0] in words), None)


def read_remark(remark: object, paths: Sequence[str], severity: Severity | None = None) -> list[Finding]:
    """At least one finding, though it may name no place."""
    if isinstance(remark, dict):
        severity = _own_severity(remark) or severity
    places = _places(remark, paths) or [Finding()]
    return [replace(place, severity=place.severity or severity) for place in places]


def _own_severity(remark: dict[str, Any]) -> Severity | None:
    priority = remark.get("priority")
    return read_severity(remark.get("severity")) or read_severity(f"p{priority}" if type(priority) is int else priority)


def _first(table: dict[str, Any], keys: Sequence[str]) -> Any:
    return next((table[key] for key in keys if table.get(key) is not None), None)


def _places(value: object, paths: Sequence[str]) -> list[Finding]:
    if isinstance(value, list):
        return [place for item in value for place in _places(item, paths)]
    if isinstance(value, dict):
        severity = _own_severity(value)
        return [replace(place, severity=place.severity or severity) for place in _places_in_object(value, paths)]
    if isinstance(value, str):
        return read_places(value, paths)
    line = _line(value)
    return [] if line is None else [Finding(None, line, line)]


def _places_in_object(table: dict[str, Any], paths: Sequence[str]) -> list[Finding]:
    places = _places(_first(table, _INNER), paths)
    start, end = _line(_first(table, _START)), _line(_first(table, _END))
    lines = _first(table, _LINES)
    if start is None and end is not None:
        start = _line(lines)
    if start is not None:
        places.append(Finding(None, min(start, end or start), max(start, end or start)))
    elif isinstance(lines, list) and len(lines) == 2 and lines is _first(table, ("line_range", "range")):
        places += _places({"start": lines[0], "end": lines[1]}, paths)
    else:
        places += _places(lines, paths)
    places += _places(_first(table, _FUNCTION), paths)
    written = _first(table, _PATH)
    if isinstance(written, str) and written.strip():
        has_lines = re.search(r"(:|#L)\d", written)
        places += read_places(written, paths) if has_lines else [Finding(changed_path(written, paths))]
    named = {place.path for place in places if place.path}
    path = named.pop() if len(named) == 1 else None
    return merged([replace(place, path=place.path or path) for place in places])


def _line(value: object) -> int | None:
    if isinstance(value, dict):
        value = value.get("line")
    if isinstance(value, str) and re.fullmatch(r"\s*\d{1,9}\s*", value):
        return int(value)
    if isinstance(value, int | float) and not isinstance(value, bool) and 0 <= value < 1e9:
        return int(value)
    return None
