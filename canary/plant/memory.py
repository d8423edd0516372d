"""What one epoch learns that holds for any secret: most commits and files have no site, and need not be read again."""

import hashlib
import json
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path

from canary.system.state import write_whole

_LIBRARIES = "ast-grep-py", "jinja2", "kingfisher-secret-scanner"

Barren = list[tuple[str, int]]


@dataclass
class Memory:
    sizes: dict[str, int] = field(default_factory=dict)
    """By key, the changed lines of each commit that has been read, or 0 if it gives no pair."""
    barren: dict[str, int] = field(default_factory=dict)
    """By the key of a file, a bit for each defect that it has no site for."""

    def add(self, barren: Barren) -> None:
        for key, bit in barren:
            self.barren[key] = self.barren.get(key, 0) | bit


@contextmanager
def remembered(memory: Memory, file: Path, rules: object, keys: Collection[str]) -> Iterator[None]:
    """Fill `memory` from a file, and write it back. `keys` are those of the commits and files that are still in use."""
    code = [path.read_bytes() for path in sorted(Path(__file__).parents[1].glob("*/*.py"))]
    basis = hashlib.sha256(repr((rules, sys.version, [*map(version, _LIBRARIES)])).encode() + b"".join(code)).digest()

    def seal(body: bytes) -> bytes:
        """It fits neither a damaged file nor one that was made by other rules."""
        return hashlib.sha256(basis + body).hexdigest().encode()

    with suppress(OSError):
        stated, _, body = file.read_bytes().partition(b"\n")
        if stated == seal(body):
            memory.sizes, memory.barren = json.loads(body)
    yield
    live = {key for key in keys if memory.sizes.get(key) != 0}
    sizes = {key: memory.sizes[key] for key in keys if key in memory.sizes}
    barren = {key: bits for key, bits in memory.barren.items() if key.partition(" ")[0] in live}
    body = json.dumps([sizes, barren]).encode()
    with suppress(OSError):
        write_whole(file, seal(body) + b"\n" + body)
