"""The little of a long file that a parser needs in order to read some lines as it would in the whole."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import cached_property

from ast_grep_py import SgNode, SgRoot

Span = tuple[int, int]
"""In characters."""

_LONG = 4000  # characters
# In other languages a heredoc or a plain string may span lines, and no count of marks tells where it ends.
_GRAMMARS = {"python", "typescript", "tsx", "go", "java"}
_TOP = re.compile(r"\n\r?\n(?=[\w@#/])")
_INNER = re.compile(r"\n\r?\n([ \t]+)(?=[\w@#/])")


class Excerpts:
    """They are cut by blank lines and indentation, so only one that parses is trusted."""

    def __init__(self, text: str, grammar: str | None) -> None:
        self._text, self._grammar = text, grammar or ""
        self._members: dict[Span, list[int]] = {}
        self._trees: dict[tuple[Span, ...], SgNode | None] = {}

    def around(self, start: int, stop: int) -> tuple[SgNode, int] | None:
        """A tree with no error that holds this span, and how many characters it lacks before that."""
        if self._grammar not in _GRAMMARS or len(self._text) < _LONG:
            return None
        spans = self._spans(start, stop)
        if spans not in self._trees:
            self._trees[spans] = self._parse(spans)
        kept = sum(min(end, start) - begin for begin, end in spans if begin < start)
        return (tree, start - kept) if (tree := self._trees[spans]) else None

    def blanked(self, places: Iterable[int]) -> str:
        """The text with blanks for the definitions that hold none of these places. It may not parse."""
        kept, end = [], 0
        for start, stop in sorted({span for place in places for span in self._spans(place, place + 1)}):
            if start > end:
                lines = self._text.count("\n", end, start)
                kept.append(" " * (start - end - lines) + "\n" * lines)
            kept.append(self._text[max(start, end) : stop])
            end = max(stop, end)
        return "".join(kept)

    def _spans(self, start: int, stop: int) -> tuple[Span, ...]:
        """The definition around a span. Of a long one, such as a class, only its two ends and the member around it."""
        first, last = definition = _between(self._definitions, start, stop)
        if definition not in self._members:
            breaks = list(_INNER.finditer(self._text, first, last)) if last - first > _LONG else []
            depth = min((len(it[1]) for it in breaks), default=0)
            self._members[definition] = [it.start(1) for it in breaks if len(it[1]) == depth]
        if not (members := self._members[definition]):
            return (definition,)
        begin, end = _between([first, *members, last], start, stop)
        return (first, min(members[0], begin)), (begin, end), (max(members[-1], end), last)

    @cached_property
    def _definitions(self) -> list[int]:
        return [0, *(it.end() for it in _TOP.finditer(self._text)), len(self._text)]

    def _parse(self, spans: tuple[Span, ...]) -> SgNode | None:
        gaps = zip([0, *(end for _, end in spans)], (begin for begin, _ in spans), strict=False)
        if any(self._ends_inside(self._text[begin:end]) for begin, end in gaps):
            return None
        root = SgRoot("".join(self._text[begin:end] for begin, end in spans), self._grammar).root()
        return None if root.find(kind="ERROR") else root

    def _ends_inside(self, gap: str) -> bool:
        """Whether a string or a comment may still be open. Code that is quoted in one would parse well."""
        if self._grammar == "python":
            return bool(gap.count('"""') % 2 or gap.count("'''") % 2)
        return bool(gap.count('"""' if self._grammar == "java" else "`") % 2) or gap.rfind("/*") > gap.rfind("*/")


def _between(cuts: list[int], start: int, stop: int) -> Span:
    return cuts[bisect_right(cuts, start) - 1], cuts[bisect_left(cuts, stop)]
