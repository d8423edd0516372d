"""Git-style diffs: writing, reading and applying them, and the change that a reviewer is handed.

They are written here since `git diff` cannot show exactly one function, and varies with git's version and config.
"""

import codecs
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

import unidiff.errors
import unidiff.patch

from canary.model.lines import Difference, differences, split_lines
from canary.system.errors import UsageError
from canary.system.tree import Tree, inner_path

CONTEXT = 3
_ESCAPES = dict(zip(b'\a\b\t\n\v\f\r"\\', 'abtnvfr"\\', strict=True))


def file_diff(
    path: str, before: str | None, after: str | None, show: tuple[int, int] | None = None, mode: str = "100644"
) -> str:
    """The diff of one file, where None is a file that does not exist. It is empty if nothing changed.

    `show` is a 1-based, inclusive range of lines after the change that stays in view, in one hunk.
    """
    if before == after:
        return ""
    old_name, new_name = quoted(f"a/{path}"), quoted(f"b/{path}")
    header = f"diff --git {old_name} {new_name}\n"
    if before is None or after is None:
        header += f"{'new' if before is None else 'deleted'} file mode {mode}\n"
    if not before and not after:
        return header
    end = "\t\n" if " " in path else "\n"
    header += "--- /dev/null\n" if before is None else f"--- {old_name}{end}"
    header += "+++ /dev/null\n" if after is None else f"+++ {new_name}{end}"
    old, new = split_lines(before or ""), split_lines(after or "")
    return header + "".join(_written_hunk(old, new, view, inside) for view, inside in _views(old, new, show))


def _views(old: list[str], new: list[str], show: tuple[int, int] | None) -> Iterator[tuple[range, list[Difference]]]:
    """The new lines that each hunk covers, and the differences in it."""
    wanted = [(found.new.start - CONTEXT, found.new.stop + CONTEXT, [found]) for found in differences(old, new)]
    if show:
        wanted.append((show[0] - 1, show[1], []))
    merged: list[tuple[int, int, list[Difference]]] = []
    for start, stop, inside in sorted(wanted, key=lambda view: view[0]):
        if merged and start <= merged[-1][1]:
            start, earlier_stop, earlier = merged.pop()
            stop, inside = max(stop, earlier_stop), earlier + inside
        merged.append((start, stop, inside))
    return ((range(max(start, 0), min(stop, len(new))), inside) for start, stop, inside in merged if inside)


def _written_hunk(old: list[str], new: list[str], view: range, inside: list[Difference]) -> str:
    body: list[str] = []
    position = view.start
    for found in inside:
        body += (" " + line for line in new[position : found.new.start])
        body += ("-" + old[number] for number in found.old)
        body += ("+" + new[number] for number in found.new)
        position = found.new.stop
    body += (" " + line for line in new[position : view.stop])
    first, last = inside[0], inside[-1]
    was = range(first.old.start - (first.new.start - view.start), last.old.stop + (view.stop - last.new.stop))
    lines = (line if line.endswith("\n") else line + "\n\\ No newline at end of file\n" for line in body)
    return f"@@ -{_extent(was)} +{_extent(view)} @@\n" + "".join(lines)


def _extent(lines: range) -> str:
    return str(lines.start + 1) if len(lines) == 1 else f"{lines.start + bool(lines)},{len(lines)}"


def quoted(name: str) -> str:
    """A path as git writes it with core.quotePath off, so that a reviewer can read and repeat it."""
    escaped = re.sub(
        r'[\x00-\x1f\x7f"\\]', lambda found: "\\" + _ESCAPES.get(ord(found[0]), f"{ord(found[0]):03o}"), name
    )
    return name if escaped == name else f'"{escaped}"'


def unquoted(name: str, errors: str = "surrogateescape") -> str:
    """A path from a diff's header, less any quoting of git's."""
    is_quoted = re.fullmatch(r'"(?:[^\\"]|\\[abtnvfr"\\]|\\[0-3][0-7]{2})*"', name)
    return codecs.escape_decode(name[1:-1].encode(errors=errors))[0].decode(errors=errors) if is_quoted else name


# unidiff splits a header at its last " b/", which is wrong for a folder such as "plan b".
_HEADER = re.compile(r'^diff --git "?a/(.{1,4096})"? "?b/\1"?$', re.MULTILINE)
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
    for path in {path for path in _HEADER.findall(diff) if " b/" in path}:
        masked = path.replace(" b/", f"{_MASKED_SPACE}b/")
        diff = diff.replace(f"a/{path}", f"a/{masked}").replace(f"b/{path}", f"b/{masked}")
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
    name = unquoted(name.replace(_MASKED_SPACE, " "))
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


@dataclass(frozen=True)
class Change:
    """What a reviewer is handed, with nothing that says whether it is right."""

    diff: str
    base: Mapping[str, str]
    """The text of each touched path before the change. A new file has no entry, nor has a bare pinned diff."""
    surroundings: Tree | None = field(default=None, compare=False)
    """The rest of the source tree, when it can be had. `base` and `diff` outrank it for the paths they name."""
