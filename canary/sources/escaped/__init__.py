"""Escaped bugs: commits that brought in a bug which a later commit fixed. The twin has the fix folded in."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from canary import __version__
from canary.model.case import Case
from canary.model.diff import parse_patch
from canary.model.languages import file_type
from canary.plant.leaks import Screen
from canary.plant.recipe import Recipe
from canary.plant.scope import Scope, Skipped
from canary.plant.workers import Workers
from canary.sources.escaped.commits import Commit, History
from canary.sources.escaped.repairs import Claim, claim_of
from canary.sources.escaped.showing import part, sides, whole
from canary.sources.escaped.tracing import Edit, Trace, bare_lines, trace
from canary.sources.source import Pair
from canary.system.progress import progress
from canary.system.state import write_whole

DEFECT = "escaped-bug"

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
        by_commit: dict[str, dict[str, Trace]] = {}
        for fix, found in self._traces(history).items():
            by_commit.setdefault(found.introduced_by, {})[fix] = found
        for commit in self._recipe.dice.shuffled(by_commit):
            used: set[str] = set()
            # The latest fix comes first: the earlier ones, folded in, cannot have mended its bug.
            for fix, found in by_commit[commit].items():
                try:
                    if found.path in used:
                        raise Skipped("a second bug of one commit")
                    pair = self._pair(history, screen, fix, by_commit[commit])
                except Skipped as reason:
                    self.passed_over[str(reason)] += 1
                else:
                    used.update(file.path for file in parse_patch(pair[0].change.diff))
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

    def _pair(self, history: History, screen: Screen, fix: str, traces: dict[str, Trace]) -> Pair:
        """`traces` are all the known bugs of one commit, by fix."""
        found = traces[fix]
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
        files = every_file or part(history, shown, found.path, {it.path for it in traces.values()})
        self._scope.check_text(files[found.path].after or "")
        in_view = {each: it for each, it in traces.items() if it.path in files}
        for each, it in in_view.items():
            _check_fix(history, history.commits[each], it)
        others = [it for each, it in in_view.items() if each != fix]
        if not all(screen.may_show(it.fixed_path) and self._scope.may_show(it.fixed_path) for it in others):
            raise Skipped("left out")
        made = sides(files, found, others)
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
                change=made[expected][0],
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


def _attempts(history: History, fixes: list[tuple[str, Claim]]) -> list[tuple[str, Trace | str]]:
    results: list[tuple[str, Trace | str]] = []
    for fix, claim in fixes:
        try:
            results.append((fix, trace(history, history.commits[fix], claim)))
        except Skipped as reason:
            results.append((fix, str(reason)))
    return results


def _check_fix(history: History, fix: Commit, found: Trace) -> None:
    """Only later commits can tell whether the fix was right."""
    file = next(it for it in fix.touched if it.path == found.fixed_path)
    written = {line.strip() for edit in found.edits for line in edit.lines} - bare_lines(history.text(file.before))
    for _ in range(_TRIAL_CHANGES):
        later = history.next_change(file)
        if later is None or later[0].time > fix.time + _TRIAL_SECONDS:
            return
        commit, file = later
        if file.after and not written <= bare_lines(history.text(file.after)):
            if claim_of(commit.subject) or commit.subject.lower().startswith("revert"):
                raise Skipped("the fix was itself fixed")
            return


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
