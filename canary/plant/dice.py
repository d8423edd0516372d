"""Seeded choices that come out the same on every machine and Python version."""

import hmac
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

Item = TypeVar("Item")


@dataclass(frozen=True)
class Dice:
    """Has no state: each choice is named, and depends only on the key and that name."""

    key: bytes

    def at(self, *names: object) -> "Dice":
        message = "\0".join(map(str, names)).encode(errors="surrogateescape")
        return Dice(hmac.digest(self.key, message, "sha256"))

    def below(self, limit: int, *names: object) -> int:
        return int.from_bytes(self.at(*names).key) % limit

    def pick(self, choices: Sequence[Item], *names: object) -> Item:
        return choices[self.below(len(choices), *names)]

    def shuffled(self, items: Iterable[Item], name: Callable[[Item], object] = str) -> list[Item]:
        listed = list(items)
        return sorted(listed, key=lambda item: self.at(name(item)).key) if len(listed) > 1 else listed


PLAIN_DICE = Dice(b"")
"""For choices that must not depend on the secret."""
