"""What every source of cases offers, and what can be done with any of them."""

import hashlib
import posixpath
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from canary.model.case import Case

Pair = Sequence[Case]
"""A buggy case and its twin, in either order. A user's own case may stand alone."""


class Source(Protocol):
    def pairs(self) -> Iterator[Pair]:
        """In the order in which they should be used, and made only as they are asked for."""


@dataclass(frozen=True)
class Written:
    """Cases that were read from files: a set's folder, or pinned cases."""

    cases: Sequence[Case]

    def pairs(self) -> Iterator[Pair]:
        by_pair: dict[str, list[Case]] = {}
        for case in self.cases:
            by_pair.setdefault(case.pair, []).append(case)
        return iter(by_pair.values())


def mark(case: Case) -> str:
    """What `cases.struck` knows a site by. It is the same under every secret and epoch, and does not name the site."""
    site = posixpath.basename(case.site) if case.origin == "host" else case.site  # A host's folder is drawn by lot.
    return hashlib.sha256(site.encode(errors="replace")).hexdigest()[:12]


def unstruck(sources: Iterable[Source], struck: Collection[str]) -> Iterator[Pair]:
    """The pairs of one source after another. A pinned case cannot be struck out."""
    return (pair for source in sources for pair in source.pairs() if pair[0].must_keep or mark(pair[0]) not in struck)
