"""Where two versions of a long file differ. Matching every line of what lies between two changes would be slow."""

from canary.model.diff import Difference, common_ends, differences

_ANCHOR = 12  # lines
_SHORT = 100  # lines


def changes(old: list[str], new: list[str]) -> list[Difference]:
    """As `differences`, but the two are first divided at a passage that each has exactly once."""
    head, tail = common_ends(old, new)
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    if anchor := _anchor(old, new):
        was, now = anchor
        found = changes(old[:was], new[:now]) + _lower(changes(old[was:], new[now:]), was, now)
    else:
        found = differences(old, new)
    return _lower(found, head, head)


def middles(old: list[str], new: list[str]) -> tuple[list[str], list[str]]:
    """Each side from its first changed line to its last."""
    head, tail = common_ends(old, new)
    return old[head : len(old) - tail], new[head : len(new) - tail]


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
