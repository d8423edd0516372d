"""The changes that ship in `fixtures-repo/changes`: their files, their sites, and what the tests said of each."""

import hashlib
import json
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from canary.model.case import Location, Shape
from canary.model.diff import FilePatch
from canary.model.functions import Definition, definitions
from canary.model.languages import FILE_TYPES
from canary.model.lines import common_ends, split_lines
from canary.system import bundled

_NEAR_START = 7  # lines


@dataclass(frozen=True)
class Feature:
    """A correct change to a bundled project. Paths start at the fixtures' folder."""

    name: str
    project: str
    before: Mapping[str, str]
    """A new file has no entry."""
    after: Mapping[str, str]
    setup: str
    """Code that its witnesses share."""

    @property
    def shape(self) -> Shape:
        return "edit" if self.before else "addition"


@dataclass(frozen=True)
class Site:
    """One way to get a feature wrong."""

    feature: Feature
    number: int
    defect: str
    explanation: str
    path: str
    find: str
    replace: str
    witness: str
    """The body of a test that passes on the twin and fails on the bug."""
    at: str = ""
    """Text on the line where the defect does its harm, if a reviewer might point there instead."""
    also: Sequence[str] = ()
    """The same for lines too far off for one range, so that the code between does not count."""

    @property
    def name(self) -> str:
        return f"{self.path}:{self.feature.name}:{self.number}"

    @property
    def language(self) -> str:
        return FILE_TYPES[Path(self.path).suffix].language

    @property
    def twin(self) -> str:
        return self.feature.after[self.path]

    @property
    def bug(self) -> str:
        return self.twin.replace(self.find, self.replace)

    @property
    def digest(self) -> str:
        """Covers all that its proof ran, so that the proof lapses with any edit."""
        feature = self.feature
        extras = [extra.after for extra in project_extras(feature.project)]
        parts = feature.before, feature.after, feature.setup, extras, self.bug, self.witness
        return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16]

    def location(self, text: str, other: str) -> Location:
        """The lines of `text` that `other` lacks, or else the two around the gap."""
        lines = split_lines(text)
        head, tail = common_ends(lines, split_lines(other))
        numbers = [head + 1, len(lines) - tail]
        around = [it for it in _functions(text) if it.start_line <= min(numbers) <= it.end_line]
        # What is left out could have stood in several places, so reviewers often point at the function's start.
        is_gap = head + tail == min(len(lines), other.count("\n"))
        if is_gap and around and head - around[-1].start_line < _NEAR_START:
            numbers.append(around[-1].start_line)
        if self.at:
            numbers.append(_line_of(self.at, text))
        function, also = around[-1].name if around else None, tuple(_line_of(part, text) for part in self.also)
        return Location(self.path, min(numbers), min(max(numbers), len(lines)), function, also)


@dataclass(frozen=True)
class Extra:
    """A small function that a change may add to one of the project's files, beside its feature."""

    path: str
    before: str
    after: str


@cache
def project_sites(project: str) -> list[Site]:
    return [site for file in sorted((bundled.CHANGES / project).glob("*.toml")) for site in _read(project, file)]


@cache
def proven_sites() -> list[Site]:
    found = []
    for file in bundled.proof_files():
        proofs = json.loads(file.read_bytes()).get("changes", {})
        found += [site for site in project_sites(file.stem) if proofs.get(site.name) == [site.digest, "proven"]]
    return found


@cache
def project_extras(project: str) -> list[Extra]:
    listed = tomllib.loads((bundled.CHANGES / "extras.toml").read_text("utf-8"))[project]
    texts = {path: (bundled.FIXTURES / project / path).read_text("utf-8") for path in listed}
    return [Extra(f"{project}/{path}", texts[path], texts[path] + added) for path, added in listed.items()]


def _read(project: str, file: Path) -> list[Site]:
    data = tomllib.loads(file.read_text("utf-8"))
    added, edited = ({f"{project}/{path}": text for path, text in data.get(it, {}).items()} for it in ("adds", "edits"))
    before = {path: _side(listing, "+") for path, listing in edited.items()}
    after = added | {path: _side(listing, "-") for path, listing in edited.items()}
    feature = Feature(file.stem, project, before, after, data.get("setup", ""))
    return [
        Site(feature, number, **site | {"path": f"{project}/{site['path']}"})
        for number, site in enumerate(data["sites"], 1)
    ]


def _line_of(part: str, text: str) -> int:
    return text.count("\n", 0, text.index(part)) + 1


def _side(listing: str, without: str) -> str:
    """One side of a whole file whose lines start with `+`, `-` or a space."""
    return "".join(line[1:] or line for line in split_lines(listing) if line[0] != without)


@cache
def _functions(text: str) -> list[Definition]:
    return list(definitions(FilePatch(None, None, ()), text))
