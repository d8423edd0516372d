"""Variant names for a function's locals, from lists of words that mean the same."""

import re
from collections.abc import Sequence
from functools import cache

from canary.plant.dice import Dice
from canary.plant.planting import Version
from canary.system import bundled
from canary.system.validation import parse_yaml

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_ATTEMPTS = 3


@cache
def synonyms() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for file in sorted((bundled.TEMPLATES / "words").glob("*.yaml")):
        for line in parse_yaml(file.read_text("utf-8"), file.name):
            words = line.split()
            found |= {word: words for word in words if word not in found}
    return found


def choose_names(versions: Sequence[Version], dice: Dice) -> dict[str, str]:
    """One choice for all versions of a function, so that a rename never shows as a change."""
    renamable = set.union(*(version.locals.declared for version in versions))
    renamable -= set.union(*(version.locals.outside | version.locals.fixed for version in versions))
    taken = set.union(*(version.locals.fixed | set(version.locals.places) for version in versions))
    chosen = {}
    for name in sorted(renamable):
        for attempt in range(_ATTEMPTS):
            candidate = _reworded(name, dice.at(attempt))
            if candidate == name or candidate not in taken:
                chosen[name] = candidate
                taken.add(candidate)
                break
    return chosen


def renamed(version: Version, names: dict[str, str]) -> str:
    text = version.text
    places = [(position, name) for name in names for position in version.locals.places.get(name, ())]
    for position, name in sorted(places, reverse=True):
        text = text[:position] + names[name] + text[position + len(name) :]
    return text


def _reworded(name: str, dice: Dice) -> str:
    words = [word.lower() for word in _WORD.findall(name)]

    def swap(found: re.Match[str]) -> str:
        word = found[0].lower()
        # One letter is a name, but not a part of one; nor should a name say the same word twice.
        choices = [it for it in synonyms().get(word, ()) if it == word or (it not in words and len(it) > 1)]
        if not choices or found[0].isupper() or (len(word) == 1 and name != word):
            return found[0]
        new = dice.pick(choices, word)
        return new.capitalize() if found[0].istitle() else new

    return _WORD.sub(swap, name)
