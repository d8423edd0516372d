"""Taking the comments and docstrings that a fix touched out of both its sides."""

import re
from collections.abc import Iterator

from ast_grep_py import SgNode, SgRoot

from canary.model.languages import file_type
from canary.model.lines import differences, split_lines
from canary.plant.language import span

_COMMENT_LINE = re.compile(r"(?m)^[ \t]*((?:#|--|//)(?: .*)?)$")
_DIRECTIVE = re.compile(r"#!|//go:|// \+build |/// <reference ")

Cut = tuple[range, str]


def without_touched_comments(path: str, before: str, after: str) -> tuple[str, str]:
    while True:
        # Dropping a docstring from one side makes the other side's a change, so this takes more than one pass.
        found = differences(split_lines(before), split_lines(after))
        old = _stripped(path, before, {line for each in found for line in each.old})
        new = _stripped(path, after, {line for each in found for line in each.new})
        if (old, new) == (before, after):
            return before, _with_blank_lines_of(before, after)
        before, after = old, new


def _stripped(path: str, text: str, changed: set[int]) -> str:
    for place, filler in sorted(_comments(path, text), key=lambda cut: -cut[0].start):
        comment = text[place.start : place.stop].rstrip("\n")
        first = text.count("\n", 0, place.start)
        if changed.isdisjoint(range(first, first + comment.count("\n") + 1)) or _DIRECTIVE.match(comment):
            continue
        head, tail = text[: place.start], text[place.start + len(comment) :]
        code_before, (code_after, _, rest) = head.rpartition("\n")[2].strip(), tail.partition("\n")
        if filler or code_after.strip():
            text = head + filler + (tail if filler else tail.lstrip(" "))
        else:
            text = head.rstrip(" \t") + (tail.lstrip(" \t") if code_before else rest)
    return text


def _comments(path: str, text: str) -> Iterator[Cut]:
    """Each comment's place, and what must stand there once it is gone."""
    grammar = kind.grammar if (kind := file_type(path)) else None
    if grammar is None:
        yield from ((range(*found.span(1)), "") for found in _COMMENT_LINE.finditer(text))
        return
    waiting = [SgRoot(text, grammar).root()]
    while waiting:
        node = waiting.pop()
        if node.kind().endswith("comment"):
            yield span(node), ""
        elif grammar == "python" and _is_docstring(node):
            yield span(node), "pass" if _is_whole_body(node) else ""
        else:
            waiting += node.children()


def _is_docstring(node: SgNode) -> bool:
    return node.kind() == "expression_statement" and [child.kind() for child in node.children()] == ["string"]


def _is_whole_body(node: SgNode) -> bool:
    parent = node.parent()
    return (
        parent is not None and parent.kind() == "block" and sum(c.kind() != "comment" for c in parent.children()) == 1
    )


def _with_blank_lines_of(before: str, after: str) -> str:
    """`after`, less the changes that only add or drop blank lines, as a comment's removal leaves behind."""
    old, new = split_lines(before), split_lines(after)
    for found in reversed(differences(old, new)):
        was, now = old[found.old.start : found.old.stop], new[found.new.start : found.new.stop]
        if not "".join(was + now).strip():
            new[found.new.start : found.new.stop] = was
    return "".join(new)
