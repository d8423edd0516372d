"""From a fix back to the commit that brought the bug in, and the fix as it would have been made there."""

import posixpath
import re
from collections import Counter
from functools import cache
from typing import NamedTuple

from canary.model.languages import file_type
from canary.model.lines import Difference, differences, middles, split_lines
from canary.plant.scope import Scope, Skipped, is_test
from canary.plant.source import has_word
from canary.sources.escaped.commits import Blamed, Commit, History
from canary.sources.escaped.renames import follows_rename
from canary.sources.escaped.repairs import Hunk, Repair, is_name, meaning, read_repairs
from canary.sources.escaped.subjects import Claim, is_reshuffle, names_failure
from canary.sources.escaped.tokens import Code

MAX_FIX_FILES = {"fix": 4, "hint": 1}
MAX_FIX_LINES = {"fix": 40, "hint": 12}  # with its comments and imports
_DAY = 24 * 3600
# About half of the fixes to older code answer a later change, a new release of a library or a new wish.
MAX_AGE_SECONDS = 180 * _DAY
MAX_SURE_AGE_SECONDS = 730 * _DAY
# What code did without for this long, it mostly came to need through new callers or new input.
_SEASON_SECONDS = 90 * _DAY
_FRESH_SECONDS = 30 * _DAY
_HINT_SECONDS = 7 * _DAY
VIEW = 30  # lines on each side of a bug
# If lines this near changed between the two commits, the later change may be what made the code wrong.
_STEADY = 2
_NEIGHBOURS = 3  # lines
_LONG_LINE = 200  # characters. A table of data on one line takes minutes to compare.

_BUILT_LINE = 2000  # characters. A file with such lines is a bundle that was rebuilt.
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


def trace(history: History, fix: Commit, claim: Claim) -> list[Trace]:
    """Raises Skipped, with the reason. The result depends on no later commit and no setting, so it can be kept."""
    repairs, reason = _repairs(history, fix, claim), "no code changed"
    if len(repairs) > 1 and claim == "hint":
        raise Skipped("in several places")
    # Where each place needed the same against a failure, each is a bug. Otherwise any may be tidying that came along.
    are_alike = all(names_failure(fix.subject) and it.repeats(repairs[0]) for it in repairs[1:])
    traced: list[Trace] = []
    for repair in list(repairs):
        try:
            traced.append(_trace(history, fix, claim if are_alike else "hint", repair))
        except Skipped as error:
            reason = str(error)  # The exception itself would keep every parsed file alive.
            continue
        repairs = [it for it in repairs if it is not repair]
        if not are_alike:
            break
    if kept := [it for it in traced if not _also_wrote(history, history.commits[it.introduced_by], repairs)]:
        return kept
    raise Skipped("in several places" if traced else reason)


def _trace(history: History, fix: Commit, claim: Claim, repair: Repair) -> Trace:
    repair.check_shape(claim)
    buggy, is_tested = repair.buggy, any(is_test(it.path) for it in fix.touched)
    repair.check_evident(claim, is_tested, buggy.text)  # Spares most blames.
    suspects = sorted({line for hunk in repair.hunks for line in _suspects(buggy, hunk)})
    if not suspects:
        raise Skipped("no code near it")
    commit, file, lines = _culprit(history, fix, repair, suspects, claim)
    written, earlier = Code(file.path, history.text(file.after) or ""), split_lines(history.text(file.before) or "")

    if claim == "hint" and (written.text != buggy.text or fix.time - commit.time > _HINT_SECONDS):
        raise Skipped("too late for a mere hint")
    since = differences(buggy.lines, written.lines)
    if _is_disturbed(repair, suspects, written, since):
        raise Skipped("the code around it changed")
    edits = sorted(Edit(*_moved(hunk.old, since), hunk.lines) for hunk in repair.hunks + repair.supports)
    used = {word for it in edits for line in it.lines for word in re.findall(r"\w+", line)}
    if any(has_word(buggy.text, word) and not has_word(written.text, word) for word in used):
        raise Skipped("the fix uses later code")
    if written.is_broken_by(folded(written.text, edits)):
        raise Skipped("the fix does not fit")

    made = differences(earlier, written.lines)
    removed = [line for it in made for line in earlier[it.old.start : it.old.stop]]
    added = {number for it in made for number in it.new}
    if not added.issuperset(lines) or _was_there(repair, [written.lines[line] for line in lines], removed):
        raise Skipped("older than the blamed commit")
    places = lines if len(lines) == len(suspects) else [_moved(range(it, it + 1), since)[0] for it in suspects]
    view = written.lines[max(places[0] - VIEW, 0) : places[-1] + VIEW]
    repair.check_evident(claim, is_tested, "\n".join([*view, *removed, *(written.lines[it] for it in added)]))
    if follows_rename(history, commit, fix, repair):
        raise Skipped("right until a later change")
    return Trace(commit.id, file.path, places[0], places[-1] + 1, edits, buggy.path)


def _culprit(history: History, fix: Commit, repair: Repair, suspects: list[int], claim: Claim) -> Blamed:
    """The commit that wrote the suspect lines. If a bug is likely, the last to write any need write only half."""
    is_likely = claim == "fix" and repair.is_likely(fix.subject)
    is_sure = is_likely and repair.is_sure(fix.subject)
    reach = MAX_SURE_AGE_SECONDS if is_sure else _FRESH_SECONDS if repair.corrects_text else MAX_AGE_SECONDS
    reach = _HINT_SECONDS if claim == "hint" else reach
    blamed = history.blame(fix.parent, repair.buggy.path, suspects, fix.time - reach)
    if not blamed:
        raise Skipped("written long before, or in a merge")
    commit, _, lines = blamed[0]
    age = fix.time - commit.time
    if len(lines) < len(suspects) and not (is_likely and 2 * len(lines) >= len(suspects) and age <= MAX_AGE_SECONDS):
        raise Skipped("written by several commits")
    if age > MAX_AGE_SECONDS and is_reshuffle(commit.subject):
        raise Skipped("older than the blamed commit")
    if age > _SEASON_SECONDS and repair.only_adds:
        raise Skipped("a later requirement")
    if age > _FRESH_SECONDS:
        repair.check_late(fix.subject, commit.subject)
    return blamed[0]


def _repairs(history: History, fix: Commit, claim: Claim) -> list[Repair]:
    touched = [it for it in fix.touched if _holds_logic(it.path)]
    if len(touched) > MAX_FIX_FILES[claim] or not all(it.before and it.after for it in touched):
        raise Skipped("too large")
    if claim == "hint" and any(fix.time - history.last_written(it.before) > _HINT_SECONDS for it in touched):
        raise Skipped("too late for a mere hint")
    versions, room = [], MAX_FIX_LINES[claim]
    for it in touched:
        buggy, fixed = (Code(it.path, history.text(blob) or "") for blob in (it.before, it.after))
        if any(len(line) > _BUILT_LINE for side in middles(buggy.lines, fixed.lines) for line in side):
            continue
        room -= _size(buggy.lines, fixed.lines)
        if room < 0:
            raise Skipped("too large")
        versions.append((buggy, fixed))
    return [repair for each in versions for repair in read_repairs(*each)]


def _size(old: list[str], new: list[str]) -> int:
    """How many lines, whatever their indentation, one side has and the other lacks. A long one counts as several."""
    was, now = (set(map(str.strip, side)) for side in middles(old, new))
    return sum(1 + len(line) // _LONG_LINE for line in was ^ now)


def _also_wrote(history: History, commit: Commit, others: list[Repair]) -> bool:
    """Whether another place that the fix changed is this commit's too. Unmended, it would be a bug in the twin."""
    for other in others:
        lines = {other.buggy.lines[line] for hunk in other.hunks for line in _suspects(other.buggy, hunk)}
        name = posixpath.basename(other.buggy.path)
        files = (it for it in commit.touched if posixpath.basename(it.path) == name)
        counts = ([Counter(split_lines(history.text(blob) or "")) for blob in (it.before, it.after)] for it in files)
        if any(lines <= (after - before).keys() for before, after in counts):
            return True
    return False


_ANY_CODE = Scope()


@cache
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


def _is_disturbed(repair: Repair, suspects: list[int], written: Code, since: list[Difference]) -> bool:
    """Whether a change between the two commits, right beside the bug, touched a name that the bug or its fix has."""
    buggy = repair.buggy
    around = [range(it.old.start - _STEADY, it.old.stop + _STEADY) for it in repair.hunks]
    changed: Counter[str] = Counter()
    for it in since:
        if any(_meets(lines, [it]) for lines in around):
            now, then = Counter(meaning(buggy.tokens(it.old))), Counter(meaning(written.tokens(it.new)))
            changed += (now - then) + (then - now)
    own = "".join([*(buggy.lines[line] for line in suspects), *(line for it in repair.hunks for line in it.lines)])
    return any(is_name(word) and has_word(own, word) for word in changed)


def _meets(lines: range, since: list[Difference]) -> bool:
    return any(it.old.start < lines.stop and it.old.stop > lines.start for it in since)


def _moved(lines: range, since: list[Difference]) -> tuple[int, int]:
    """Where some lines of the fixed file were when the bug's commit left them."""
    if _meets(lines, since):
        raise Skipped("the code around it changed")
    shift = sum(len(it.new) - len(it.old) for it in since if it.old.stop <= lines.start)
    return lines.start + shift, lines.stop + shift


def _was_there(repair: Repair, blamed: list[str], removed: list[str]) -> bool:
    """Whether the commit only moved or reformatted the faulty lines."""
    gone = _squeezed(*removed)
    is_restored = all(_squeezed(*hunk.lines) in gone for hunk in repair.hunks)
    return all(_squeezed(line) in gone for line in blamed) and not is_restored


def _squeezed(*lines: str) -> str:
    return re.sub(r"[\s\"'`,;]", "", "".join(lines))
