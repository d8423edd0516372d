"""Texts as lines, and where two of them differ."""

import io
from collections import Counter
from difflib import SequenceMatcher
from itertools import compress, count, filterfalse
from operator import ne
from typing import NamedTuple

_ANCHOR = 12  # lines
_SHORT = 100  # lines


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


def middles(old: list[str], new: list[str]) -> tuple[list[str], list[str]]:
    """Each side from its first changed line to its last."""
    head, tail = common_ends(old, new)
    return old[head : len(old) - tail], new[head : len(new) - tail]


def changed_lines(old: list[str], new: list[str]) -> tuple[list[str], list[str]]:
    """The removed and the added. Far quicker than `differences`, and blind only to reordering."""
    was, now = map(Counter, middles(old, new))
    return _surplus(was, now), _surplus(now, was)


def _surplus(one: Counter[str], other: Counter[str]) -> list[str]:
    """As `(one - other).elements()`, which would loop in Python over every line that is the same."""
    differing = filterfalse(other.items().__contains__, one.items())
    return [line for line, number in differing for _ in range(number - other[line])]


def differences(old: list[str], new: list[str]) -> list[Difference]:
    """Matching is slow, so long texts are first divided at a passage that each has exactly once."""
    head, tail = common_ends(old, new)
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    if anchor := _anchor(old, new):
        was, now = anchor
        found = differences(old[:was], new[:now]) + _lower(differences(old[was:], new[now:]), was, now)
    else:
        steps = SequenceMatcher(None, old, new).get_opcodes()
        found = [Difference(range(a, b), range(c, d)) for kind, a, b, c, d in steps if kind != "equal"]
    return _lower(found, head, head)


def _anchor(old: list[str], new: list[str]) -> tuple[int, int] | None:
    """It stands at about the same place in both, so it is no code that moved past the rest."""
    for was in (len(old) // 2, len(old) // 3, 2 * len(old) // 3) if len(old) > _SHORT else ():
        passage = old[was : was + _ANCHOR]
        places = _places(passage, new)
        if len(places) == 1 and abs(places[0] - was) < len(old) // 4 and _places(passage, old) == [was]:
            return was, places[0]
    return None


def _places(passage: list[str], lines: list[str]) -> list[int]:
    first = passage[0]
    return [at for at, line in enumerate(lines) if line == first and lines[at : at + len(passage)] == passage]


def _lower(found: list[Difference], old: int, new: int) -> list[Difference]:
    return [Difference(range(a.start + old, a.stop + old), range(b.start + new, b.stop + new)) for a, b in found]
