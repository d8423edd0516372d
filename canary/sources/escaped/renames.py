"""Telling a fix that only catches up with a new name or place. The code that it changes was right when written."""

import re

from canary.sources.escaped.commits import Commit, History
from canary.sources.escaped.repairs import Repair

_FEW_NAMES = 2
_PATH = re.compile(r'"[./]*([\w./-]+\.\w+)"')
# No setting of the user's may change which lines are paired.
_DIFF = (
    *("diff-tree", "-r", "-U0", "--no-renames", "--no-ext-diff", "--no-textconv", "--no-color"),
    *("--diff-algorithm=myers", "--indent-heuristic", "--inter-hunk-context=0", "--diff-filter=M"),
)


def follows_rename(history: History, bug: Commit, fix: Commit, repair: Repair) -> bool:
    """Whether, after the bug's commit and up to the fix, the thing that the code names got the fix's name for it."""
    return _file_moved(history, bug, fix, repair) or _swapped_elsewhere(history, bug, fix, repair)


def _file_moved(history: History, bug: Commit, fix: Commit, repair: Repair) -> bool:
    """The old path led to a file then and the new one did not, and by the fix the new one does."""
    old, new = ({found[1] for word in side if (found := _PATH.fullmatch(word))} for side in repair.words)
    if not old or not new:
        return False

    def has_file(commit: Commit, ends: set[str]) -> bool:
        paths = history.repository.records("ls-tree", "-r", "-z", "--name-only", commit.id)
        return any(f"/{path}".endswith(f"/{end}") for path in paths for end in ends)

    return has_file(bug, old) and not has_file(bug, new) and has_file(fix, new)


def _swapped_elsewhere(history: History, bug: Commit, fix: Commit, repair: Repair) -> bool:
    """Another line, such as the definition, had the old names then and has the new ones by the fix."""
    removed, added = (" ".join(side) for side in repair.words)
    old, new = _names(removed) - _names(added), _names(added) - _names(removed)
    if not repair.swaps_names or not (0 < len(old) <= _FEW_NAMES and 0 < len(new) <= _FEW_NAMES):
        return False
    search = "-i", "--pickaxe-regex", "-S" + "|".join("_?".join(name) for name in sorted(old))
    own = {repair.buggy.lines[line].strip() for hunk in repair.hunks for line in hunk.old}
    for hunk in re.split(r"(?m)^@@.*\n", history.repository.ask(*_DIFF, *search, bug.id, fix.id) or "")[1:]:
        body = hunk.partition("\ndiff --git ")[0]
        before, after = (re.findall(rf"(?m)^{sign}(.*)", body) for sign in ("-", r"\+"))
        for was, now in zip(before, after, strict=False):
            if was.strip() not in own and (_names(was) - _names(now), _names(now) - _names(was)) == (old, new):
                return True
    return False


def _names(text: str) -> set[str]:
    """A field, its column and its key are often one name in three styles."""
    return {name.replace("_", "").lower() for name in re.findall(r"[A-Za-z]\w+", text, re.ASCII)}
