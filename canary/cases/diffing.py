"""Writing git-style diffs.

`git diff` cannot be told to show exactly one function, costs a process, and varies with git's version and config.
"""

import io
import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import compress, count
from operator import ne
from typing import NamedTuple

CONTEXT = 3
_ESCAPES = dict(zip(b'\a\b\t\n\v\f\r"\\', 'abtnvfr"\\', strict=True))


class Difference(NamedTuple):
    """Old lines that became new ones. Both are 0-based."""

    old: range
    new: range


def split_lines(text: str) -> list[str]:
    """Lines with their ends, as git sees them: `str.splitlines` would also split at form feeds."""
    return io.StringIO(text, newline="\n").readlines()


def common_ends(old: list[str], new: list[str]) -> tuple[int, int]:
    """How many lines are the same at the start, and then at the end."""
    shortest = min(len(old), len(new))
    head = next(compress(count(), map(ne, old, new)), shortest)
    tail = next(compress(count(), map(ne, reversed(old), reversed(new))), shortest)
    return head, min(tail, shortest - head)


def differences(old: list[str], new: list[str]) -> list[Difference]:
    head, tail = common_ends(old, new)
    matcher = SequenceMatcher(None, old[head : len(old) - tail], new[head : len(new) - tail])
    return [
        Difference(range(head + old_start, head + old_stop), range(head + new_start, head + new_stop))
        for kind, old_start, old_stop, new_start, new_stop in matcher.get_opcodes()
        if kind != "equal"
    ]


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
    return header + "".join(_hunk(old, new, view, inside) for view, inside in _views(old, new, show))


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


def _hunk(old: list[str], new: list[str], view: range, inside: list[Difference]) -> str:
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
