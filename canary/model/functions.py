"""Where functions start and end, judged by indentation: a pinned diff shows only fragments, in any language."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from canary.model.diff import FilePatch

_NAME = r"([A-Za-z_$][\w$]*)"
_DEFINITIONS = (
    re.compile(rf"(?:[\w()]+ )*(?:def|func|function|fn|fun)\b[ *]*(?:\([^()]*\) ?)?{_NAME} ?(?:[(<\[]|$)"),
    re.compile(rf"(?:\w+ )*(?:[\w$]+\.)*{_NAME} ?[:=] ?(?:async )?(?:function\b|\([^()]*\)[^=]*=>|\w+ =>)"),
    re.compile(rf"(?:[\w<>\[\],*&]+ )*[*#]?{_NAME}\([^()]*\)[^;=()]*\{{$"),
)
_KEYWORDS = {"if", "for", "while", "switch", "catch", "with", "function", "func", "synchronized"}
_LONGEST_SIGNATURE = 300


class Definition(NamedTuple):
    name: str
    start_line: int
    end_line: int


def definitions(file: FilePatch, after: str) -> Iterator[Definition]:
    """The functions in a file's text after a change, outer ones first. `after` may be blank outside the hunks."""
    lines = after.split("\n")
    for hunk in file.hunks:
        # git names the function that a hunk starts in, which is all that a bare diff tells of it.
        first = hunk.lines[0].number - 1
        if first and not "".join(lines[first - 1 : first]) and (name := _defined(hunk.heading)):
            last = _end(lines, first - 1, 0)
            if last > first and not any(hunk.heading in line for line in lines):
                yield Definition(name, first + 1, min(last, hunk.lines[-1].number))
    for index, line in enumerate(lines):
        if name := _defined(line):
            yield Definition(name, index + 1, _end(lines, index, _indent(line)))


def _defined(line: str) -> str | None:
    found = (pattern.match(line.strip()[:_LONGEST_SIGNATURE]) for pattern in _DEFINITIONS)
    return next((match[1] for match in found if match and match[1] not in _KEYWORDS), None)


def _end(lines: list[str], start: int, depth: int) -> int:
    """The number of the last line of the block that opens at the index `start`."""
    last = start
    for index in range(start + 1, len(lines)):
        if text := lines[index].strip():
            if _indent(lines[index]) <= depth and text[0] not in "{})]":
                break
            last = index
    return last + 1


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
