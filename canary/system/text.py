"""Text for people: users' and models' made safe to show, and numbers and names as they stand in a sentence."""

import re
from collections.abc import Sequence
from datetime import timedelta

# Control characters but tab and line feed, direction overrides, and what neither UTF-8 nor XML can hold.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """`text` with every character that could steer a terminal spelled out as its escape."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


_MOST_LISTED = 6


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(names: Sequence[str]) -> str:
    if len(names) > _MOST_LISTED:
        names = [*names[: _MOST_LISTED - 1], f"{len(names) - _MOST_LISTED + 1} more"]
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def ago(age: timedelta) -> str:
    for unit, seconds in (("day", 86400), ("hour", 3600), ("minute", 60)):
        if age.total_seconds() >= seconds:
            return f"{counted(int(age.total_seconds()) // seconds, unit)} ago"
    return "less than a minute ago"
