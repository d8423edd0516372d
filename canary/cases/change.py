"""What a reviewer is handed: a change, with nothing that says whether it is right."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from canary.tree import Tree


@dataclass(frozen=True)
class Change:
    diff: str
    base: Mapping[str, str]
    """The text of each touched path before the change. A new file has no entry, nor has a bare pinned diff."""
    surroundings: Tree | None = field(default=None, compare=False)
    """The rest of the source tree, when it can be had. `base` and `diff` outrank it for the paths they name."""
