"""What one epoch learns that holds for any secret: most commits and files have no site, and need not be read again."""

import hashlib
import json
import sys
from collections.abc import Iterator, Set
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path

from canary.system.state import write_whole

_LIBRARIES = "ast-grep-py", "jinja2", "kingfisher-secret-scanner"

Barren = list[tuple[str, int]]


@dataclass
class Memory:
    barren: dict[str, int] = field(default_factory=dict)
    """By the key of a file, a bit for each defect that it has no site for. By that of a commit, one for each
    search that finds nothing in it."""

    def add(self, barren: Barren) -> None:
        for key, bit in barren:
            self.barren[key] = self.barren.get(key, 0) | bit


@contextmanager
def remembered(memory: Memory, file: Path, rules: object, keys: Set[str]) -> Iterator[None]:
    """Fill `memory` from a file, and write it back. `keys` are those of the commits and files that are still in use."""
    code = [path.read_bytes() for path in sorted(Path(__file__).parents[1].glob("*/*.py"))]
    basis = hashlib.sha256(repr((rules, sys.version, [*map(version, _LIBRARIES)])).encode() + b"".join(code)).digest()

    def seal(body: bytes) -> bytes:
        """It fits neither a damaged file nor one that was made by other rules."""
        return hashlib.sha256(basis + body).hexdigest().encode()

    with suppress(OSError):
        stated, _, body = file.read_bytes().partition(b"\n")
        if stated == seal(body):
            memory.barren = json.loads(body)
    yield
    body = json.dumps({key: bits for key, bits in memory.barren.items() if key.partition(" ")[0] in keys}).encode()
    with suppress(OSError):
        write_whole(file, seal(body) + b"\n" + body)
