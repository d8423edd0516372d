"""Finding the JSON in a reply, among prose, fences and thinking, in time linear in its length, and reaching into it."""

import json
import re
from dataclasses import dataclass
from typing import Any

_TAG = r"(?:seed:)?(?:think(?:ing)?|thoughts?|reasoning)"
_OPENS = rf"<{_TAG}>|\[THINK\]|\u25c1think\u25b7|<\|begin_of_thought\|>|<\|channel\|>analysis"
_CLOSES = (
    rf"</{_TAG}>|\[/THINK\]|\u25c1/think\u25b7|<\|end_of_thought\|>"
    r"|<\|channel\|>final(?:[^\n]{0,40}?<\|message\|>)?|assistantfinal"
)
_KEY = r'\{\s*+"[^"\n]{0,200}+"\s*+:'
# Prose about code is full of `[]`, so a list that holds no object must stand by itself.
_LIST = (
    r'(?:^|```(?:json)?)[ \t]*+(?=\[\s*+(?:"|\][ \t\r]*+(?:$|```)))'
    rf"|\A\s*+(?=\[\s*+\])|(?:: *+|(?<=>))(?=\[\]\s*+\Z)|(?=\[\s*+{_KEY})"
)
_LANDMARK = re.compile(
    rf"(?<!`)(?:(?P<opens>{_OPENS})|(?P<closes>{_CLOSES}))|(?P<object>{_KEY})|(?:{_LIST})\[", re.I | re.MULTILINE
)
_SWALLOWED = re.compile(rf'(?s:.*)({_OPENS}|{_CLOSES})|(?s:.*)(\{{\s*+")\Z', re.IGNORECASE)
_SLIPS = re.compile(r'(\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})|\\|,(?=\s*+[}\]])')


def dig(value: object, *keys: str | int) -> Any:
    """The value below these keys and indexes, or None."""
    for key in keys:
        if isinstance(value, dict) and isinstance(key, str):
            value = value.get(key)
        elif isinstance(value, list) and isinstance(key, int) and 0 <= key < len(value):
            value = value[key]
        else:
            return None
    return value


def items(value: object, *keys: str | int) -> list[Any]:
    """The list below these keys, or an empty one."""
    found = dig(value, *keys)
    return found if isinstance(found, list) else []


def text_at(value: object, *keys: str | int) -> str:
    """The text below these keys, or an empty one."""
    found = dig(value, *keys)
    return found if isinstance(found, str) else ""


def count_at(value: object, *keys: str | int) -> int | None:
    found = dig(value, *keys)
    return found if type(found) is int and 0 <= found < 2**31 else None


@dataclass(frozen=True)
class Scanned:
    """A reply, less its thinking."""

    text: str
    values: list[Any]
    """Its outermost JSON objects and lists, with their keys in lower case."""

    @property
    def objects(self) -> list[dict[str, Any]]:
        return [item for value in self.values for item in items(value) or [value] if isinstance(item, dict)]

    def having(self, *keys: str) -> list[dict[str, Any]]:
        """The objects that have one of `keys`, looking inside one wrapper."""

        def fits(value: object) -> bool:
            return isinstance(value, dict) and any(key in value for key in keys)

        return [item for outer in self.objects for item in ([outer] if fits(outer) else filter(fits, outer.values()))]


class _Unnumbered(str):
    """A JSON error counts the lines before it, which would make many failed attempts quadratic."""

    def count(self, *_: Any) -> int:
        return 0

    def rfind(self, *_: Any) -> int:
        return 0


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A key that is given twice with two values has neither. It is not null either, which can mean "nothing found"."""
    found: dict[str, Any] = {}
    for name, value in pairs:
        key = name.lower()
        found[key] = value if found.get(key, value) is value or found[key] == value else ...
    return found


_DECODER = json.JSONDecoder(strict=False, object_pairs_hook=_object)


def scan(reply: str) -> Scanned:
    # Models leave backslashes unescaped and commas trailing. Each is mended in place, so that offsets hold.
    text = _Unnumbered(_SLIPS.sub(lambda slip: slip[1] or ("/" if slip[0] == "\\" else " "), reply))
    values: list[Any] = []
    prose: list[str] = []
    thinking_after: int | None = None  # how many values came before the thinking that is open
    position = visible_from = broken_until = 0
    while landmark := _LANDMARK.search(text, position):
        position = landmark.end()
        if landmark["closes"]:
            if thinking_after is None:
                prose.clear()
            del values[thinking_after or 0 :]
            thinking_after, visible_from = None, position
        elif landmark["opens"]:
            if thinking_after is None:
                prose.append(reply[visible_from : landmark.start()])
                thinking_after = len(values)
        elif landmark["object"] or position > broken_until:
            start = landmark.start() if landmark["object"] else position - 1
            try:
                value, position = _DECODER.raw_decode(text, start)
                values.append(value)
            except json.JSONDecodeError as error:
                broken_until = max(broken_until, error.pos)
                position = _resumption(text, start, error.pos) if landmark["object"] else position
            except (RecursionError, ValueError):  # nested too deeply, or a number of thousands of digits
                return Scanned("", [])
    if thinking_after is None:
        prose.append(reply[visible_from:])
    return Scanned("".join(prose).strip(), values[:thinking_after])


def _resumption(text: str, start: int, fault: int) -> int:
    """A stray quote in prose opens a string that swallows a tag, or the start of the real answer."""
    swallowed = _SWALLOWED.match(text, start + 1, fault)
    return swallowed.start(swallowed.lastindex or 0) if swallowed else max(fault, start + 1)


def is_bare_json(reply: str) -> bool:
    try:
        json.loads(reply, parse_constant=int)  # NaN and Infinity are not JSON, and int() refuses them.
    except (RecursionError, ValueError):
        return False
    return True
