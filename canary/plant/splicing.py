"""Putting a version of a function back into its file, in the file's own line ends."""

from dataclasses import dataclass

from canary.model.lines import common_ends, split_lines
from canary.plant.imports import needed_imports
from canary.plant.matching import Match
from canary.plant.source import BOM


@dataclass(frozen=True)
class Spliced:
    text: str
    lines: range
    """Where the function now stands, 0-based."""


class Splicer:
    def __init__(self, match: Match) -> None:
        self._match = match
        original = match.function.file.original
        self._bom = BOM if original.startswith(BOM) else ""
        self._lines = split_lines(original.removeprefix(BOM))
        self._end = _end_of(self._lines[max(match.function.lines.start - 1, 0)])
        self._unterminated = not original.endswith("\n")
        if self._unterminated:
            self._lines[-1] += self._end

    def put(self, version: str, shown: str | None = None) -> Spliced:
        """`shown` is `version` with its locals renamed."""
        place, author, lines = self._match.function.lines, self._match.function.text, split_lines(version)
        head, tail = common_ends(split_lines(author), lines)
        own_ends = [_end_of(self._lines[number]) for number in place]
        new_end = own_ends[min(head, len(own_ends) - 1)]
        ends = own_ends[:head] + [new_end] * (len(lines) - head - tail) + own_ends[len(own_ends) - tail :]
        body = [line[:-1] + end for line, end in zip(split_lines(shown or version), ends, strict=True)]
        return self._assembled(place, body, version)

    def cut(self) -> str:
        """The file as it was before anyone wrote the function."""
        start, stop = self._match.function.lines.start, self._match.function.lines.stop
        if start and not self._lines[start - 1].strip():
            while start and not self._lines[start - 1].strip():
                start -= 1
        else:
            while stop < len(self._lines) and not self._lines[stop].strip():
                stop += 1
        return self._assembled(range(start, stop), [], "").text

    def _assembled(self, place: range, body: list[str], version: str) -> Spliced:
        lines = self._lines[: place.start] + body + self._lines[place.stop :]
        start = place.start
        for line, statement in sorted(needed_imports(self._match, version), reverse=True):
            above = line <= place.start
            lines.insert(line if above else line + len(body) - len(place), statement + self._end)
            start += above
        if self._unterminated and lines:
            lines[-1] = lines[-1].rstrip("\r\n")
        return Spliced(self._bom + "".join(lines), range(start, start + len(body)))


def _end_of(line: str) -> str:
    return "\r\n" if line.endswith("\r\n") else "\n"
