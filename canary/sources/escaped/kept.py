"""What one epoch learns about escaped bugs that holds in every other."""

import hashlib
import inspect
import json
from contextlib import suppress
from dataclasses import astuple
from importlib.metadata import version
from pathlib import Path

from canary import __version__
from canary.model import diff, functions, lines
from canary.model.case import Location
from canary.plant import excerpts, leaks
from canary.sources.escaped.commits import History
from canary.sources.escaped.showing import Sides
from canary.sources.escaped.tracing import Edit, Trace
from canary.system.state import write_whole


class Kept:
    """A string in place of a result is the reason that there is none."""

    def __init__(self, folder: Path | None, history: History) -> None:
        self._file = folder and folder / f"escaped-{_key(history)}.json"
        self.traces: dict[str, list[Trace] | str] = {}
        """By fix."""
        self.sides: dict[str, Sides | str] = {}
        """By a digest of all that they were made from."""
        if self._file:
            with suppress(OSError, ValueError, TypeError, AttributeError, LookupError):  # It is only a cache.
                self._load(self._file)
        self._saved = len(self.traces), len(self.sides)

    def save(self) -> None:
        if self._file and self._saved != (len(self.traces), len(self.sides)):
            write_whole(self._file, json.dumps([self.traces, self.sides], default=astuple).encode())
            self._saved = len(self.traces), len(self.sides)

    def _load(self, file: Path) -> None:
        traces, sides = json.loads(file.read_bytes())
        for fix, found in traces.items():
            if not isinstance(found, str):
                traces[fix] = [Trace(*it)._replace(edits=[Edit(*edit) for edit in it[4]]) for it in found]
        for key, made in sides.items():
            if not isinstance(made, str):
                sides[key] = {side: (text, Location(*place[:4])) for side, (text, place) in made.items()}
        self.traces, self.sides = traces, sides


def _key(history: History) -> str:
    """It changes with the rules, also those for secrets, and when a shallow clone is deepened."""
    shallow = history.repository.common_dir / "shallow"
    files = [
        *sorted(Path(__file__).parent.glob("*.py")),
        *(Path(inspect.getfile(it)) for it in (diff, excerpts, functions, leaks, lines)),
    ]
    files += [shallow] if shallow.exists() else []
    names = __version__, version("kingfisher-secret-scanner"), history.prefix
    parts = *(name.encode(errors="replace") for name in names), *(file.read_bytes() for file in files)
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:16]
