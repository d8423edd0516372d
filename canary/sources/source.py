"""What every source of cases offers."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from canary.model.case import Case

Pair = Sequence[Case]
"""A buggy case and its twin, in either order. A user's own case may stand alone."""


class Source(Protocol):
    def pairs(self) -> Iterator[Pair]:
        """In the order in which they should be used, and made only as they are asked for."""
