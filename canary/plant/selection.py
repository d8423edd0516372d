"""A set's order: even over the defects, and every distinct site before any variant."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import chain

from canary.plant.choosing import Choice


def in_order(streams: Mapping[str, Iterator[Choice]], *, with_variants: bool) -> Iterator[Choice]:
    """`streams` has each defect's choices. The defects take turns in its order."""
    counts: Counter[str] = Counter()
    commits: set[str | None] = set()
    later: dict[str, list[Choice]] = {defect: [] for defect in streams}

    def distinct(defect: str) -> Iterator[Choice]:
        for choice in streams[defect]:
            # Two pairs from one commit have the same twin, so the second is no more evidence than a variant.
            if choice.is_variant or (choice.commit and choice.commit in commits):
                later[defect].append(choice)
                if choice.is_variant:
                    return
            else:
                commits.add(choice.commit)
                yield choice

    yield from _evenly({defect: distinct(defect) for defect in streams}, counts)
    if with_variants:
        yield from _evenly({defect: chain(later[defect], streams[defect]) for defect in streams}, counts)


def _evenly(streams: dict[str, Iterator[Choice]], counts: Counter[str]) -> Iterator[Choice]:
    while streams:
        defect = min(streams, key=counts.__getitem__)
        if choice := next(streams[defect], None):
            counts[defect] += 1
            yield choice
        else:
            del streams[defect]
