"""From a fix back to the commit that brought the bug in, and the fix as it would have been made there."""

import posixpath
import re
from collections import Counter
from typing import NamedTuple

from canary.model.diff import Difference, differences, split_lines
from canary.model.languages import file_type
from canary.plant.scope import Scope, Skipped, is_test
from canary.plant.source import has_word
from canary.sources.escaped.commits import Commit, History
from canary.sources.escaped.repairs import Claim, Hunk, Repair, meaning, read_repairs
from canary.sources.escaped.tokens import Code

MAX_FIX_FILES = {"fix": 4, "hint": 1}
MAX_FIX_LINES = {"fix": 40, "hint": 12}  # with its comments and imports
# About half of the fixes to older code answer a later change, a new release of a library or a new wish.
MAX_AGE_SECONDS = 180 * 24 * 3600
_FRESH_SECONDS = 30 * 24 * 3600
VIEW = 30  # lines on each side of a bug
# If lines this near changed between the two commits, the later change may be what made the code wrong.
_STEADY = 1
_NEIGHBOURS = 3  # lines

_NO_LOGIC = {"css", "html", "yaml", "hcl"}
_PAGE_TEMPLATE = re.compile(r"\.(blade|tpl|html)\.\w+$")


class Edit(NamedTuple):
    start: int
    stop: int
    lines: list[str]


class Trace(NamedTuple):
    """Lines are 0-based, in the file as the bug's commit left it."""

    introduced_by: str
    path: str
    start: int
    stop: int
    edits: list[Edit]
    """The fix, in order."""
    fixed_path: str


def folded(text: str, edits: list[Edit]) -> str:
    lines = split_lines(text)
    for start, stop, replacement in reversed(edits):
        lines[start:stop] = replacement
    return "".join(lines)


def trace(history: History, fix: Commit, claim: Claim) -> Trace:
    """Raises Skipped, with the reason. The result depends on no later commit and no setting, so it can be kept."""
    repairs, reason = _repairs(history, fix, claim), "no code changed"
    if len(repairs) > 1:
        if claim == "hint":
            raise Skipped("in several places")
        claim = "hint"  # Any one of the places may be tidying that came along.
    for repair in repairs:
        try:
            found = _trace(history, fix, claim, repair)
        except Skipped as error:
            reason = str(error)  # The exception itself would keep every parsed file alive.
            continue
        if any(_also_wrote(history, history.commits[found.introduced_by], it) for it in repairs if it is not repair):
            raise Skipped("in several places")
        return found
    raise Skipped(reason)


def _trace(history: History, fix: Commit, claim: Claim, repair: Repair) -> Trace:
    repair.check_shape()
    buggy, is_tested = repair.buggy, any(is_test(it.path) for it in fix.touched)
    known = _words(buggy.text)
    repair.check_evident(claim, is_tested, known)  # Spares most blames.
    suspects = sorted({line for hunk in repair.hunks for line in _suspects(buggy, hunk)})
    commit, file, lines = history.blame(fix.parent, buggy.path, suspects, fix.time - MAX_AGE_SECONDS)
    if fix.time - commit.time > _FRESH_SECONDS:
        repair.check_late(fix.subject, commit.subject)
    written, earlier = Code(file.path, history.text(file.after) or ""), split_lines(history.text(file.before) or "")

    since = differences(buggy.lines, written.lines)
    edits = [_moved(hunk, since, _STEADY) for hunk in repair.hunks] + [_moved(it, since, 0) for it in repair.supports]
    edits.sort()
    if not all(has_word(written.text, word) for word in _words(*(line for it in edits for line in it.lines)) & known):
        raise Skipped("the fix uses later code")
    if (errors := Code(file.path, folded(written.text, edits)).errors()) and errors > written.errors():
        raise Skipped("the fix does not fit")

    made = differences(earlier, written.lines)
    removed = [line for it in made for line in earlier[it.old.start : it.old.stop]]
    added = {number for it in made for number in it.new}
    if not added.issuperset(lines) or _was_there(repair, [written.lines[line] for line in lines], removed):
        raise Skipped("older than the blamed commit")
    near = written.lines[max(lines[0] - VIEW, 0) : lines[-1] + VIEW]
    repair.check_evident(claim, is_tested, _words(*near, *removed, *(written.lines[number] for number in added)))
    return Trace(commit.id, file.path, lines[0], lines[-1] + 1, edits, buggy.path)


def _repairs(history: History, fix: Commit, claim: Claim) -> list[Repair]:
    touched = [it for it in fix.touched if _holds_logic(it.path)]
    if len(touched) > MAX_FIX_FILES[claim] or not all(it.before and it.after for it in touched):
        raise Skipped("too large")
    texts = [(it.path, history.text(it.before) or "", history.text(it.after) or "") for it in touched]
    if sum(len(set(old.split("\n")) ^ set(new.split("\n"))) for _, old, new in texts) > MAX_FIX_LINES[claim]:
        raise Skipped("too large")
    return [repair for each in texts for repair in read_repairs(*each)]


def _also_wrote(history: History, commit: Commit, other: Repair) -> bool:
    """Whether another place that the fix changed is this commit's too. The bug then has no one location."""
    lines = {other.buggy.lines[line] for hunk in other.hunks for line in _suspects(other.buggy, hunk)}
    name = posixpath.basename(other.buggy.path)
    files = (it for it in commit.touched if posixpath.basename(it.path) == name)
    counts = ([Counter(split_lines(history.text(blob) or "")) for blob in (it.before, it.after)] for it in files)
    return any(lines <= (after - before).keys() for before, after in counts)


_ANY_CODE = Scope()


def _holds_logic(path: str) -> bool:
    kind = file_type(path)
    return bool(kind and kind.language not in _NO_LOGIC and _ANY_CODE.takes(path) and not _PAGE_TEMPLATE.search(path))


def _suspects(buggy: Code, hunk: Hunk) -> list[int]:
    """The lines that a hunk corrects. A new guard is for the code below it, and any other line for the code around."""

    def is_code(line: int) -> bool:
        return any(word not in "(){}[]" for word in meaning(buggy.tokens(range(line, line + 1))))

    if own := [line for line in hunk.old if is_code(line)]:
        kept = set(map(_squeezed, hunk.lines))
        return [line for line in own if _squeezed(buggy.lines[line]) not in kept] or own
    above = range(hunk.old.start - 1, max(hunk.old.start - 1 - _NEIGHBOURS, -1), -1)
    below = range(hunk.old.stop, min(hunk.old.stop + _NEIGHBOURS, len(buggy.lines)))
    before, after = ([*filter(is_code, side)][:1] for side in (above, below))
    return after if after and meaning(hunk.after)[:1] == ["if"] else before + after


def _moved(hunk: Hunk, since: list[Difference], margin: int) -> Edit:
    if any(it.old.start < hunk.old.stop + margin and it.old.stop > hunk.old.start - margin for it in since):
        raise Skipped("the code around it changed")
    shift = sum(len(it.new) - len(it.old) for it in since if it.old.stop <= hunk.old.start)
    return Edit(hunk.old.start + shift, hunk.old.stop + shift, hunk.lines)


def _was_there(repair: Repair, blamed: list[str], removed: list[str]) -> bool:
    """Whether the commit only moved or reformatted the faulty lines."""
    gone = _squeezed(*removed)
    is_restored = all(_squeezed(*hunk.lines) in gone for hunk in repair.hunks)
    return all(_squeezed(line) in gone for line in blamed) and not is_restored


def _squeezed(*lines: str) -> str:
    return re.sub(r"[\s\"'`,;]", "", "".join(lines))


def _words(*texts: str) -> set[str]:
    return set(re.findall(r"\w+", "\n".join(texts)))
