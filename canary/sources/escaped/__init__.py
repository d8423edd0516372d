"""Escaped bugs: commits that brought in a bug which a later commit fixed. The twin has the fix folded in."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator

from canary.model.case import Case
from canary.model.diff import Change, parse_patch
from canary.model.languages import file_type
from canary.plant.leaks import Screen
from canary.plant.recipe import Recipe
from canary.plant.scope import Scope, Skipped
from canary.plant.workers import Workers
from canary.sources.escaped.commits import Commit, History
from canary.sources.escaped.kept import Kept
from canary.sources.escaped.showing import File, Sides, part, sides, whole
from canary.sources.escaped.subjects import Claim, claim_of
from canary.sources.escaped.tracing import Trace, trace
from canary.sources.source import Pair
from canary.system.progress import progress

DEFECT = "escaped-bug"

_TRIAL_SECONDS = 30 * 24 * 3600
_TRIAL_CHANGES = 20
_FIXES_PER_TASK = 16

Bug = tuple[str, Trace]
"""With the id of its fix."""
Result = list[Trace] | str
"""A fix's bugs, or why it gives none."""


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
        history = History(tip)
        kept = Kept(self._recipe.cache, history)
        try:
            yield from self._pairs(history, kept)
        finally:  # A small set takes only the first few.
            kept.save()

    def _pairs(self, history: History, kept: Kept) -> Iterator[Pair]:
        screen = Screen(history.tip)
        by_commit: dict[str, list[Bug]] = {}
        for fix, found in self._traces(history, kept):
            by_commit.setdefault(found.introduced_by, []).append((fix, found))
        for commit in self._recipe.dice.shuffled(by_commit):
            used: set[str] = set()
            # The latest fix comes first: the earlier ones, folded in, cannot have mended its bug.
            for fix, found in by_commit[commit]:
                try:
                    if found.path in used:
                        raise Skipped("a second bug of one commit")
                    pair = self._pair(history, kept, screen, fix, found, by_commit[commit])
                except Skipped as reason:
                    self.passed_over[str(reason)] += 1
                else:
                    used.update(file.path for file in parse_patch(pair[0].change.diff))
                    yield pair

    def _traces(self, history: History, kept: Kept) -> list[Bug]:
        """Tracing is most of the work, and gives the same in every epoch."""
        claims = {commit.id: claim for commit in history.commits.values() if (claim := claim_of(commit.subject))}
        if new := [(fix, claim) for fix, claim in claims.items() if fix not in kept.traces]:
            with history.ready_for(len(new)), Workers(history) as workers:
                starts = range(0, len(new), _FIXES_PER_TASK)
                tasks = [workers.start(_attempts, new[start : start + _FIXES_PER_TASK]) for start in starts]
                with progress("Tracing fixes", len(new)) as advance:
                    for fix, result in (attempt for task in tasks for attempt in task()):
                        kept.traces[fix] = result
                        advance()
        results = {fix: kept.traces[fix] for fix in claims}
        self.passed_over.update(result for result in results.values() if isinstance(result, str))
        bugs = ((fix, it) for fix, result in results.items() if not isinstance(result, str) for it in result)
        return [(fix, it) for fix, it in bugs if it.introduced_by in history.commits]

    def _pair(self, history: History, kept: Kept, screen: Screen, fix: str, found: Trace, bugs: list[Bug]) -> Pair:
        """`bugs` are all the known ones of its commit."""
        if history.landed_together(found.introduced_by, fix):
            raise Skipped("fixed before it was merged")
        commit, kind = history.commits[found.introduced_by], file_type(found.path)
        shown = [it for it in commit.touched if screen.may_show(it.path) and self._scope.may_show(it.path)]
        language = kind.language if kind else "text"
        is_wanted = language in (self._recipe.settings.languages or [language]) and self._scope.takes(found.path)
        # A file that is kept out today may have had another name then.
        may_show = screen.may_show(found.fixed_path) and self._scope.may_show(found.fixed_path)
        if not is_wanted or not may_show or found.path not in [it.path for it in shown]:
            raise Skipped("left out")
        every_file = whole(history, shown)
        files = every_file or part(history, shown, found.path, {it.path for _, it in bugs})
        self._scope.check_text(files[found.path].after or "")
        in_view = [(each, it) for each, it in bugs if it.path in files]
        for each, it in in_view:
            _check_fix(history, history.commits[each], it)
        others = [it for _, it in in_view if it is not found]
        if not all(screen.may_show(it.fixed_path) and self._scope.may_show(it.fixed_path) for it in others):
            raise Skipped("left out")
        made = _sides(kept, files, found, others)
        base = {path: file.before for path, file in files.items() if file.before is not None}
        dice = self._recipe.dice.at(DEFECT, commit.id, fix, found.path)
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
                change=Change(made[expected][0], base),
                location=made[expected][1],
                explanation=f"The fix says: {history.commits[fix].subject.encode(errors='replace').decode()}",
                # Around a part stands the rest of its commit, as if that had landed first.
                source=commit.parent if every_file else commit.id,
                origin="history",
                difficulty="hard",
                introduced_by=commit.id,
                fixed_by=fix,
            )
            for expected in dice.at("order").shuffled(made)
        ]


def _attempts(history: History, fixes: list[tuple[str, Claim]]) -> list[tuple[str, Result]]:
    results: list[tuple[str, Result]] = []
    for fix, claim in fixes:
        try:
            results.append((fix, trace(history, history.commits[fix], claim)))
        except Skipped as reason:
            results.append((fix, str(reason)))
    return results


def _sides(kept: Kept, files: dict[str, File], found: Trace, others: list[Trace]) -> Sides:
    key = hashlib.sha256(ascii((list(files), found, others)).encode()).hexdigest()  # A trace names its commit.
    if key not in kept.sides:
        try:
            kept.sides[key] = sides(files, found, others)
        except Skipped as reason:
            kept.sides[key] = str(reason)
    if isinstance(made := kept.sides[key], str):
        raise Skipped(made)
    return made


def _check_fix(history: History, fix: Commit, found: Trace) -> None:
    """Only later commits can tell whether the fix was right."""
    file = next(it for it in fix.touched if it.path == found.fixed_path)
    lines = {line.strip() for edit in found.edits for line in edit.lines} - {""}
    written = lines - _among(lines, history.text(file.before))
    for _ in range(_TRIAL_CHANGES):
        later = history.next_change(file)
        if later is None or later[0].time > fix.time + _TRIAL_SECONDS:
            return
        commit, file = later
        if file.after and _among(written, history.text(file.after)) != written:
            if claim_of(commit.subject) or commit.subject.lower().startswith("revert"):
                raise Skipped("the fix was itself fixed")
            return


def _among(lines: set[str], text: str | None) -> set[str]:
    """Those that the text has, at any indentation. Searching for a few is quicker than listing all that it has."""
    text = f"\n{text or ''}\n"
    return {
        line
        for line in lines
        for found in re.finditer(rf"{re.escape(line)}\s*?\n", text)
        if not text[text.rfind("\n", 0, found.start()) : found.start()].strip()
    }
