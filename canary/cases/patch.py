"""Reading a clean git diff, and applying it in memory."""

import codecs
import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import unidiff.errors
import unidiff.patch

from canary.cases.diffing import split_lines
from canary.errors import UsageError
from canary.tree import inner_path

# unidiff splits a header at its last " b/", which is wrong for a folder such as "plan b".
_AMBIGUOUS_HEADER = re.compile(r'^diff --git "?a/(.{0,4096} b/.{1,4096})"? "?b/\1"?$', re.MULTILINE)
_MASKED_SPACE = "\0"


class PatchError(UsageError):
    """A diff cannot be read, or does not fit its base. The caller knows which file it came from."""


@dataclass(frozen=True)
class Line:
    sign: str
    """`+`, `-` or a space."""
    text: str
    """With its line end, if it has one."""
    number: int
    """1-based and counted after the change. A removed line has the number of the line that follows it."""


@dataclass(frozen=True)
class Hunk:
    offset: int
    """How many lines of the base come before it."""
    lines: tuple[Line, ...]
    heading: str = ""

    @property
    def before(self) -> list[str]:
        return [line.text for line in self.lines if line.sign != "+"]

    @property
    def after(self) -> list[str]:
        return [line.text for line in self.lines if line.sign != "-"]


@dataclass(frozen=True)
class FilePatch:
    old_path: str | None
    """None for a new file."""
    new_path: str | None
    """None for a deleted file."""
    hunks: tuple[Hunk, ...]

    @property
    def path(self) -> str:
        return self.new_path or self.old_path or ""

    @property
    def lines(self) -> Iterator[Line]:
        return (line for hunk in self.hunks for line in hunk.lines)

    @property
    def added(self) -> list[int]:
        """The numbers of the added lines."""
        return [line.number for line in self.lines if line.sign == "+"]

    @property
    def touched(self) -> list[int]:
        """The numbers of the added lines, and of the lines that follow a removal."""
        return sorted({line.number for line in self.lines if line.sign != " "})

    def shown_base(self) -> str:
        """As much of the base as the diff shows. The lines between hunks are blank, so that numbers hold."""
        lines: list[str] = []
        for hunk in self.hunks:
            lines += ["\n"] * (hunk.offset - len(lines)) + hunk.before
        return "".join(lines)

    def apply(self, base: str) -> str:
        old, new, done = split_lines(base), [], 0
        for hunk in self.hunks:
            end = hunk.offset + len(hunk.before)
            if hunk.offset < done or end > len(old) or old[hunk.offset : end] != hunk.before:
                raise PatchError(f"{self.path}: the diff does not fit the file at line {hunk.offset + 1}. Remake it.")
            new += old[done : hunk.offset] + hunk.after
            done = end
        return "".join(new + old[done:])


def parse_patch(diff: str) -> list[FilePatch]:
    """The files of a diff that has git's `a/` and `b/` prefixes. Text that holds no diff gives none."""
    for path in set(_AMBIGUOUS_HEADER.findall(diff)):
        diff = diff.replace(path, path.replace(" b/", f"{_MASKED_SPACE}b/"))
    try:
        files = unidiff.patch.PatchSet(split_lines(diff))
    except unidiff.errors.UnidiffParseError as error:
        raise PatchError(f"not a valid diff: {str(error).strip()}. Remake it with `git diff`.") from None
    return [FilePatch(_path(file.source_file), _path(file.target_file), tuple(map(_hunk, file))) for file in files]


def apply_patch(files: list[FilePatch], base: Mapping[str, str]) -> dict[str, str]:
    """The text of each touched file that exists after the change. One with no base has only what the diff shows."""
    return {file.new_path: file.apply(base_of(file, base)) for file in files if file.new_path}


def base_of(file: FilePatch, base: Mapping[str, str]) -> str:
    return base[file.old_path] if file.old_path and file.old_path in base else file.shown_base()


def _path(name: str) -> str | None:
    if name == "/dev/null":
        return None
    name = name.replace(_MASKED_SPACE, " ")
    if name.startswith('"'):
        name = os.fsdecode(codecs.escape_decode(os.fsencode(name[1:-1]))[0])
    return inner_path(name[2:] if name.startswith(("a/", "b/")) else name)


def _hunk(hunk: unidiff.patch.Hunk) -> Hunk:
    # A side with no lines is numbered by the line before it.
    number = hunk.target_start + (hunk.target_length == 0)
    lines: list[Line] = []
    for line in hunk:
        if line.line_type == "\\" and lines:
            lines[-1] = replace(lines[-1], text=lines[-1].text.removesuffix("\n"))
        elif line.line_type in ("+", "-", " "):
            lines.append(Line(line.line_type, line.value.replace(f"{_MASKED_SPACE}b/", " b/"), number))
            number += not line.is_removed
    return Hunk(hunk.source_start - (hunk.source_length > 0), tuple(lines), hunk.section_header)
