"""From a planting to its pair of cases, in one of the shapes."""

from dataclasses import dataclass

from canary.model.case import Location, Shape
from canary.model.diff import Change, file_diff
from canary.model.lines import common_ends, split_lines
from canary.plant.dice import Dice
from canary.plant.history import CommitFile, added_lines
from canary.plant.planting import Planting, Version
from canary.plant.renaming import choose_names, renamed
from canary.plant.splicing import Splicer
from canary.plant.survey import Host, Origin

# A few very long lines, such as a rebuilt bundle's, would otherwise overflow a reviewer's context.
MAX_DIFF_CHARACTERS = 100_000


@dataclass(frozen=True)
class Side:
    change: Change
    location: Location


@dataclass(frozen=True)
class Pair:
    bug: Side
    twin: Side


def variant_names(planting: Planting, shape: Shape, dice: Dice) -> dict[str, str]:
    """A commit's twin is the commit itself, so it keeps its names."""
    versions = {"edit": [planting.before, planting.bug, planting.twin], "addition": [planting.bug, planting.author]}
    return choose_names(versions[shape], dice) if shape in versions else {}


def make_pair(origin: Origin, planting: Planting, shape: Shape, names: dict[str, str]) -> Pair | None:
    """None if the defect would not stand in the lines that a commit adds, or a diff would be too large."""
    twin = planting.twin if shape == "edit" else planting.author
    splicer = Splicer(planting.match)
    others: list[tuple[str, str | None, str]] = []
    mode = "100644"
    if isinstance(origin, CommitFile):
        base, mode = origin.change.before, origin.change.mode
        others = [(it.path, it.before, it.diff()) for it in origin.commit.changes if it is not origin.change]
    elif shape == "edit":
        base = splicer.put(planting.before.text, renamed(planting.before, names)).text
    else:
        base = None if isinstance(origin, Host) else splicer.cut() or None

    sides = []
    for version, other in ((planting.bug, twin), (twin, planting.bug)):
        after = splicer.put(version.text, renamed(version, names))
        lines = [after.lines.start + line for line in _telling_lines(version, other)]
        if shape == "commit" and added_lines(base, after.text).isdisjoint(lines):
            return None
        diff = file_diff(origin.path, base, after.text, (after.lines.start + 1, after.lines.stop), mode)
        files = sorted([*others, (origin.path, base, diff)], key=lambda file: file[0])
        change = Change("".join(diff for *_, diff in files), {path: old for path, old, _ in files if old is not None})
        if len(change.diff) > MAX_DIFF_CHARACTERS:
            return None
        also = tuple(after.lines.start + line + 1 for line in version.also)
        sides.append(Side(change, Location(origin.path, lines[0] + 1, lines[-1] + 1, planting.match.innermost, also)))
    return Pair(*sides)


def _telling_lines(version: Version, other: Version) -> range:
    """Those that the template marked, or else those that differ, or else the first after a removal."""
    if version.marked:
        return version.marked
    lines = split_lines(version.text)
    head, tail = common_ends(lines, split_lines(other.text))
    if head < len(lines) - tail:
        return range(head, len(lines) - tail)
    following = next((number for number in range(head, len(lines)) if lines[number].strip()), len(lines) - 1)
    return range(following, following + 1)
