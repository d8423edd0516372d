"""Escaped bugs: commits that brought in a bug which a later commit fixed. The twin has the fix folded in."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from canary import __version__
from canary.model.case import Case, Expected, Location
from canary.model.diff import Change, file_diff, parse_patch, split_lines
from canary.model.functions import definitions
from canary.model.languages import file_type
from canary.plant.leaks import Screen, holds_secret
from canary.plant.recipe import Recipe
from canary.plant.scope import Scope, Skipped
from canary.plant.workers import Workers
from canary.sources.escaped.commits import Commit, History
from canary.sources.escaped.repairs import Claim, claim_of
from canary.sources.escaped.tracing import VIEW, Edit, Trace, folded, trace
from canary.sources.source import Pair
from canary.system.progress import progress
from canary.system.state import write_whole

DEFECT = "escaped-bug"
MAX_FILES = 20
MAX_CHANGED_LINES = 600
MAX_DIFF_CHARACTERS = 100_000

_LEAST_VIEW = 8  # lines on each side of a bug
_TRIAL_SECONDS = 30 * 24 * 3600
_TRIAL_CHANGES = 20
_FIXES_PER_TASK = 16


class EscapedBugs:
    def __init__(self, recipe: Recipe) -> None:
        self._recipe = recipe
        self._scope = Scope(recipe.settings.include, recipe.settings.exclude)
        self.passed_over: Counter[str] = Counter()
        """Why commits that speak of a fault gave no pair."""

    def pairs(self) -> Iterator[Pair]:
        tip, settings = self._recipe.tree, self._recipe.settings
        is_wanted = DEFECT in (settings.defects or [DEFECT]) and "commit" in (settings.shapes or ["commit"])
        if tip is None or not is_wanted or tip.repository.is_partial():
            return
        history, screen = History(tip), Screen(tip)
        traces = self._traces(history)
        used: set[str] = set()
        for fix in self._recipe.dice.shuffled(traces):
            found = traces[fix]
            try:
                if found.introduced_by in used:
                    raise Skipped("a second bug of one commit")
                _check_fix(history, history.commits[fix], found)
                pair = self._pair(history, screen, fix, found)
            except Skipped as reason:
                self.passed_over[str(reason)] += 1
            else:
                used.add(found.introduced_by)
                yield pair

    def _traces(self, history: History) -> dict[str, Trace]:
        """By fix. Tracing is most of the work, and gives the same in every epoch."""
        claims = {commit.id: claim for commit in history.commits.values() if (claim := claim_of(commit.subject))}
        file = self._recipe.cache and self._recipe.cache / f"escaped-{_cache_key(history)}.json"
        known = _load(file) if file else {}
        if new := [(fix, claim) for fix, claim in claims.items() if fix not in known]:
            with history.ready_for(len(new)), Workers(history) as workers:
                starts = range(0, len(new), _FIXES_PER_TASK)
                tasks = [workers.start(_attempts, new[start : start + _FIXES_PER_TASK]) for start in starts]
                with progress("Tracing fixes", len(new)) as advance:
                    for fix, result in (attempt for task in tasks for attempt in task()):
                        known[fix] = result
                        advance()
            if file:
                write_whole(file, json.dumps(known).encode())
        results = {fix: known[fix] for fix in claims}
        self.passed_over.update(result for result in results.values() if isinstance(result, str))
        return {fix: it for fix, it in results.items() if isinstance(it, Trace) and it.introduced_by in history.commits}

    def _pair(self, history: History, screen: Screen, fix: str, found: Trace) -> Pair:
        commit, kind = history.commits[found.introduced_by], file_type(found.path)
        shown = [it for it in commit.touched if screen.may_show(it.path) and self._scope.may_show(it.path)]
        language = kind.language if kind else "text"
        is_wanted = language in (self._recipe.settings.languages or [language]) and self._scope.takes(found.path)
        # A file that is kept out today may have had another name then.
        may_show = screen.may_show(found.fixed_path) and self._scope.may_show(found.fixed_path)
        if not is_wanted or not may_show or found.path not in [it.path for it in shown]:
            raise Skipped("left out")
        if len(shown) > MAX_FILES:
            raise Skipped("in a large commit")
        texts = {it.path: (history.text(it.before), history.text(it.after), it.mode) for it in shown}
        if sum(_least_change(before, after) for before, after, _ in texts.values()) > MAX_CHANGED_LINES:
            raise Skipped("in a large commit")
        before, buggy, mode = texts[found.path]
        self._scope.check_text(buggy or "")
        mended = folded(buggy or "", found.edits)
        every_text = [(found.path, mended), *((path, text) for path, sides in texts.items() for text in sides[:2])]
        if any(text and holds_secret(path, text) for path, text in every_text):
            raise Skipped("holds a secret")

        place, view = _place(found, before, buggy or "")
        twin_place = Location(found.path, *_shifted(found.edits, place.start_line, place.end_line), place.function)
        sides: dict[Expected, tuple[str, Location]] = {
            "bug": (file_diff(found.path, before, buggy, view, mode), place),
            "clean": (file_diff(found.path, before, mended, _shifted(found.edits, *view), mode), twin_place),
        }
        if not sides["clean"][0]:
            raise Skipped("the fix undoes the commit")
        diffs = {path: file_diff(path, old, new, mode=mode) for path, (old, new, mode) in texts.items()}
        if sum(map(len, diffs.values())) > MAX_DIFF_CHARACTERS:
            raise Skipped("in a large commit")
        base = {path: old for path, (old, _, _) in texts.items() if old is not None}
        dice = self._recipe.dice.at(DEFECT, commit.id, fix)
        return [
            Case(
                id=dice.at(expected).key.hex()[:8],
                pair=dice.key.hex()[:8],
                expected=expected,
                defect=DEFECT,
                language=language,
                shape="commit",
                evidence="pattern",
                site=f"{found.path}:{commit.id[:12]}:{DEFECT}",
                change=Change("".join((diffs | {found.path: sides[expected][0]}).values()), base),
                location=sides[expected][1],
                explanation=f"The fix says: {history.commits[fix].subject.encode(errors='replace').decode()}",
                source=commit.parent,
                origin="history",
                difficulty="hard",
                introduced_by=commit.id,
                fixed_by=fix,
            )
            for expected in dice.at("order").shuffled(sides)
        ]


def _attempts(history: History, fixes: list[tuple[str, Claim]]) -> list[tuple[str, Trace | str]]:
    results: list[tuple[str, Trace | str]] = []
    for fix, claim in fixes:
        try:
            results.append((fix, trace(history, history.commits[fix], claim)))
        except Skipped as reason:
            results.append((fix, str(reason)))
    return results


def _check_fix(history: History, fix: Commit, found: Trace) -> None:
    """What only later commits can tell: whether the bug got past review, and whether the fix was right."""
    if history.landed_together(found.introduced_by, fix.id):
        raise Skipped("fixed before it was merged")
    file = next(it for it in fix.touched if it.path == found.fixed_path)
    written = {line.strip() for edit in found.edits for line in edit.lines} - _lines(history.text(file.before))
    for _ in range(_TRIAL_CHANGES):
        later = history.next_change(file)
        if later is None or later[0].time > fix.time + _TRIAL_SECONDS:
            return
        commit, file = later
        if file.after and not written <= _lines(history.text(file.after)):
            if claim_of(commit.subject) or commit.subject.lower().startswith("revert"):
                raise Skipped("the fix was itself fixed")
            return


def _lines(text: str | None) -> set[str]:
    return set(map(str.strip, (text or "").split("\n")))


def _least_change(before: str | None, after: str | None) -> int:
    """Far quicker than a diff, and blind only to reordering."""
    old, new = (Counter(split_lines(text or "")) for text in (before, after))
    return (old - new).total() + (new - old).total()


def _place(found: Trace, before: str | None, buggy: str) -> tuple[Location, tuple[int, int]]:
    """The bug's location, and the lines to keep in view: its function, or as much of that as is near."""
    first, last = found.start + 1, found.stop
    patch = parse_patch(file_diff(found.path, before, buggy))[0]
    around = [it for it in definitions(patch, buggy) if it.start_line <= first and last <= it.end_line]
    start, end = (around[0].start_line, around[0].end_line) if around else (first - _LEAST_VIEW, last + _LEAST_VIEW)
    view = max(start, first - VIEW, 1), min(end, last + VIEW)
    return Location(found.path, first, last, around[-1].name if around else None), view


def _shifted(edits: list[Edit], first: int, last: int) -> tuple[int, int]:
    """Where a 1-based range of lines is once the fix is folded in. It takes in what the fix puts at its ends."""
    above = sum(len(it.lines) - (it.stop - it.start) for it in edits if it.stop < first and it.start < first - 1)
    within = sum(len(it.lines) - (it.stop - it.start) for it in edits if it.start <= last)
    return first + above, max(first + above, last + within)


def _cache_key(history: History) -> str:
    """It changes with the rules, and when a shallow clone is deepened."""
    shallow = history.repository.common_dir / "shallow"
    files = [*sorted(Path(__file__).parent.glob("*.py")), *([shallow] if shallow.exists() else [])]
    parts = __version__.encode(), history.prefix.encode(errors="replace"), *(file.read_bytes() for file in files)
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:16]


def _load(file: Path) -> dict[str, Trace | str]:
    with suppress(OSError, ValueError, TypeError, AttributeError):  # It is only a cache.
        return {
            fix: it if isinstance(it, str) else Trace(*it)._replace(edits=[Edit(*edit) for edit in it[4]])
            for fix, it in json.loads(file.read_bytes()).items()
        }
    return {}
