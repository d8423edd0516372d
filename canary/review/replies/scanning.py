"""Finding the JSON objects in a reply, among prose, fences and thinking, in time linear in its length."""

import json
import re
from dataclasses import dataclass
from typing import Any

_THINKING = r"</?think(?:ing)?>"
_LANDMARK = re.compile(rf'{_THINKING}|\{{\s*+"[^"\n]{{0,200}}+"\s*+:', re.IGNORECASE)
_SWALLOWED = re.compile(rf'(?s:.*)({_THINKING})|(?s:.*)(\{{\s*+")\Z', re.IGNORECASE)
_LIST = re.compile(r"(?:\A|```(?:json)?)\s*+(?=\[)")


@dataclass(frozen=True)
class Scanned:
    """A reply, less its thinking."""

    text: str
    objects: list[dict[str, Any]]

    def bare_list(self) -> list[Any] | None:
        """A list counts only where it opens the answer or a fence: prose about code is full of `[]`."""
        opening = _LIST.search(self.text)
        try:
            return _DECODER.raw_decode(self.text, opening.end())[0] if opening else None
        except ValueError:
            return None


class _Unnumbered(str):
    """A JSON error counts the lines before it, which would make many failed attempts quadratic."""

    def count(self, *_: Any) -> int:
        return 0

    def rfind(self, *_: Any) -> int:
        return 0


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Keys in lower case. One that is given twice with two values has neither."""
    found: dict[str, Any] = {}
    for name, value in pairs:
        key = name.lower()
        found[key] = value if found.get(key, value) is value or found[key] == value else None
    return found


_DECODER = json.JSONDecoder(strict=False, object_pairs_hook=_object)


def scan(reply: str) -> Scanned:
    text = _Unnumbered(reply)
    objects: list[dict[str, Any]] = []
    prose: list[str] = []
    thinking_after: int | None = None  # how many objects came before the open <think>
    position = visible_from = 0
    while landmark := _LANDMARK.search(text, position):
        position = landmark.end()
        if landmark[0].startswith("</"):
            if thinking_after is None:
                prose.clear()
            del objects[thinking_after or 0 :]
            thinking_after, visible_from = None, position
        elif not landmark[0].startswith("<"):
            try:
                position = _decode(text, landmark.start(), objects)
            except (RecursionError, ValueError):  # nested too deeply, or a number of thousands of digits
                return Scanned("", [])
        elif thinking_after is None:
            prose.append(reply[visible_from : landmark.start()])
            thinking_after = len(objects)
    if thinking_after is None:
        prose.append(reply[visible_from:])
    return Scanned("".join(prose).strip(), objects[:thinking_after])


def _decode(text: str, start: int, objects: list[dict[str, Any]]) -> int:
    """Add the object at `start`, if it is one, and say where to read on."""
    try:
        value, end = _DECODER.raw_decode(text, start)
    except json.JSONDecodeError as error:
        # A stray quote in prose opens a string that swallows a tag, or the start of the real answer.
        swallowed = _SWALLOWED.match(text, start + 1, error.pos)
        return swallowed.start(swallowed.lastindex or 0) if swallowed else max(error.pos, start + 1)
    objects.append(value)
    return end


def is_bare_json(reply: str) -> bool:
    try:
        json.loads(reply, parse_constant=int)  # NaN and Infinity are not JSON, and int() refuses them.
    except (RecursionError, ValueError):
        return False
    return True
