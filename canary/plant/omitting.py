"""Omissions: what in a commit makes a missing thing evident, and which lines a reviewer may name for it."""

import re
from collections.abc import Callable, Iterable
from itertools import takewhile
from typing import NamedTuple

from canary.model.lines import common_ends, split_lines
from canary.plant.dice import Dice
from canary.plant.matching import Match
from canary.plant.operations import indent_at
from canary.plant.rendering import Renderer
from canary.plant.template import WHOLE_MATCH
from canary.plant.variables import Locals

# From the gap to what makes it evident. In a wider location, a finding about something else would count as a catch.
MAX_REACH_LINES = 25
# Frameworks hand these to functions that have no use for them.
_OFTEN_UNUSED = re.compile(r"self|cls|ctx|context|request|req|args|kwargs|props|event|\w\w?|[_A-Z]\w*")
# How authors say that code is there for what cannot happen, or only saves work.
_NOT_NEEDED = re.compile(
    r"(?i)just in case|defensive|sanity|to be safe|for safety|paranoi|belt.and|unreachable|impossible|accidental"
    r"|(should(n't| not| never)|can(not|'t)) (ever )?(happen|occur)|fast.path|short.?cut|short.circuit|optimi[sz]ation"
    r"|type.?check|type.narrow|\b(mypy|pyright)\b"
)
# A statement that gives a variable its value, or adds to it.
_FILLS = re.compile(
    r"(?m)(?:^|[{:])\s*(\w+)(?:(?:\[.*\])? [-+|]?= |\+\+|\.(?i:add|append|extend|insert|push|put|set)\()"
)


class Elsewhere(NamedTuple):
    """The lines that a commit changes outside the site's function."""

    added: str
    removed: str = ""
    """Those of the function itself too."""
    tests: str = ""
    """Added to test files. The others are of source files."""


class OmissionRenderer(Renderer):
    def __init__(self, match: Match, dice: Dice, elsewhere: Elsewhere | None, variables: Callable[[], Locals]) -> None:
        super().__init__(match, dice)
        text, whole = match.function.text, match.captures[WHOLE_MATCH] or range(0)
        added, removed, tests = elsewhere or Elsewhere(match.function.rest_of_file())
        above, below = text[: whole.start], text[whole.stop :]
        unused = _unused(match, whole, variables)
        self._evident = [position for _, position in unused[:1]]
        depth = len(indent_at(text, whole.start))
        outdent = re.search(rf"\n[ \t]{{0,{max(depth - 1, 0)}}}\S", below)
        self._values |= {
            "elsewhere": f"{above}\n{below}\n{added}\n{removed}",
            "added": added,
            "removed": removed,
            "tests": tests,
            "rest": below[: outdent.start()] if outdent else below,
            "unused": [name for name, _ in unused],
        }

    def applies(self) -> bool:
        match = self._match
        whole = match.captures[WHOLE_MATCH] or range(0)
        if source := match.template.needed_by:
            pattern = self.render("needed_by", source)
            with self._blaming("needed_by"):
                use = re.search(pattern, match.function.text[whole.stop :])
            if use is None:
                return False
            self._values["between"] = use.string[: use.start()]
            self._evident = [whole.stop + use.start() + len(use[0]) - len(use[0].lstrip())]
        return super().applies() and not _NOT_NEEDED.search(_with_comments(match, whole))

    @property
    def evident(self) -> tuple[int, ...]:
        """The function's line that needs the thing, or else declares what only the thing reads. 0-based."""
        return tuple(self._match.function.text.count("\n", 0, position) for position in self._evident)


def unfilled(match: Match, variables: Locals) -> list[int]:
    """Where a local that the match fills is declared, and first read: below the match, or else above. 0-based lines."""
    text, whole = match.function.text, match.captures[WHOLE_MATCH] or range(0)
    written = {found.start(1): found[1] for found in _FILLS.finditer(text)}
    found = []
    for name in {name for place, name in written.items() if place in whole} & variables.declared:
        above = [place for place in variables.places.get(name, []) if place < whole.start]
        below = [place for place in variables.places.get(name, []) if place >= whole.stop]
        if above:
            read = (place for place in (*sorted(below), *sorted(above)[:0:-1]) if place not in written)
            found += [min(above), next(read, min(above))]
    return sorted({text.count("\n", 0, place) for place in found})


def _with_comments(match: Match, whole: range) -> str:
    """The lines of the match, and the comments right above them."""
    text, comment = match.function.text, match.function.file.language.syntax.comment
    *above, start = text[: whole.start].split("\n")
    comments = list(takewhile(lambda line: line.lstrip().startswith(comment), reversed(above)))
    return " ".join([*reversed(comments), start + text[whole.start : text.find("\n", whole.stop)]])


def _unused(match: Match, whole: range, variables: Callable[[], Locals]) -> list[tuple[str, int]]:
    """The parameters and locals that only the match reads, each with the place of its declaration."""
    text = match.function.text
    words = [set(re.findall(r"(?<![\w.$])\w+", part)) for part in (text[: whole.start], text[whole.start : whole.stop])]
    below = set(re.findall(r"(?<![\w$])(?<![^.]\.)\w+", text[whole.stop :]))
    found = []
    for name in sorted(words[0] & words[1] - below):
        if _OFTEN_UNUSED.fullmatch(name):
            continue
        places = variables().places.get(name, [])
        others = [place for place in places if place not in whole]
        if len(others) == 1 < len(places) and (name in variables().declared or _is_parameter(match, others[0])):
            found.append((name, others[0]))
    return found


def _is_parameter(match: Match, position: int) -> bool:
    """A type or a default stands in a parameter list too."""
    heads = (match.function.text[listed.start : position] for listed in match.parameters if position in listed)
    return any(head.rstrip()[-1:] in "({," and head.count("[") == head.count("]") for head in heads)


def reach(author: str, bug: str, evident: tuple[int, ...]) -> range:
    """The bug's lines from the gap to what makes it evident. A gap between lines is the line on each side of it."""
    old, new = split_lines(author), split_lines(bug)
    head, tail = common_ends(old, new)
    lines = list(range(head, len(new) - tail))
    if not lines:
        filled = [number for number, line in enumerate(new) if line.strip()]
        lines = [it for it in filled if it < head][-1:] + [it for it in filled if it >= head][:1]
    lines += shifted(author, bug, evident)
    return range(min(lines), min(max(lines) + 1, len(new)))


def shifted(author: str, bug: str, lines: Iterable[int]) -> tuple[int, ...]:
    """Where the author's lines stand in the bug."""
    old, new = split_lines(author), split_lines(bug)
    head, _ = common_ends(old, new)
    return tuple(it if it < head else max(it + len(new) - len(old), head) for it in lines)
