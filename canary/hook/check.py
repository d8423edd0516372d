"""Judging an update that touches the config, the reviewer's files or the pinned cases."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from canary.config.loading import Config
from canary.config.watch import watched_files
from canary.hook.older import fingerprint, is_accepted, older_reviewer, version_at
from canary.hook.updates import Update
from canary.judge.scores import usage
from canary.model.case import Case
from canary.model.record import Record
from canary.review.build import build_reviewer
from canary.review.reviewer import Reviewer
from canary.run.budget import check_budget
from canary.run.loop import decide
from canary.run.plan import AMPLE_TIMEOUT, Options, Version, make_plan
from canary.run.selection import current_pinned
from canary.run.store import open_store
from canary.run.weakening import weakening_notes
from canary.system.errors import UsageError
from canary.system.git import Repository
from canary.system.text import listed
from canary.system.tree import Entry, Tree


@dataclass(frozen=True)
class Unasked:
    """No case was asked, for these reasons."""

    notes: list[str]


@dataclass(frozen=True)
class Asked:
    record: Record
    subject: str
    """What changed, for the headline."""
    waived: bool
    """An outage prevented a decision, and the config lets that through."""


def check(repository: Repository, update: Update, config_file: str | None, fresh: bool) -> Unasked | Asked:
    new = version_at(repository, update.new.object_id, update.new.name, config_file)
    if new is None:
        raise UsageError(
            f"{config_file or 'canary.toml'}: no config in {update.new.name}, so the reviewer cannot be checked. "
            "Commit the file (`canary init` writes one), or remove the hook."
        )
    notes, old, adopting = [update.note] if update.note else [], None, False
    try:
        old = version_at(repository, update.old.object_id, update.old.name, config_file) if update.old else None
        adopting = old is None
    except UsageError as error:
        notes.append(f"The old config cannot be used: {error}")
    # A push is judged by the rules that stood before it, so it cannot weaken the reviewer and its test at once.
    judge = (old or new).config
    pushed = build_reviewer(new.config).identity.fingerprint
    if new.config.gate.max_calls and (old is None or _budget(new.config) != _budget(judge)):
        _check_next_budget(new, judge, repository)
    why = _newly_accepted(old, new, notes)
    changed = _changed_files(old, new)
    olds = []
    if old and update.old:
        hurried = _is_hurried(old.config, new.config, repository)
        if fingerprint(old.config) == pushed and not hurried:
            return _unasked(old, new, f"the reviewer is the same as in {old.name}", _unreached_note(changed) + notes)
        older = older_reviewer(repository, judge, update.old.object_id, update.new.object_id, config_file, notes)
        previous = fingerprint(old.config)
        olds = [old, *([older] if older and previous and fingerprint(older.config) not in (previous, pushed) else [])]

    plan = make_plan(olds, [new], judge, repository, Options(fresh=fresh), notes)
    record = plan.record
    record.adopting = adopting
    if old and old.name in plan.reviewers and not hurried:
        if _alike(plan.reviewers[old.name], plan.reviewers[record.new], record.cases):
            return _unasked(
                old, new, f"the reviewer is sent just what it was in {old.name}", _unreached_note(changed) + notes
            )
        unreached = _unreached(old, new, changed, plan.reviewers[record.new], record.cases)
        changed = [path for path in changed if path not in unreached]
        record.notes += _unreached_note(unreached)
    record = decide(plan, repository)
    if record.decision.status == "fail" and not record.decision.broken:
        record.accepted = why
    return Asked(record, _subject(old, new, changed), record.decision.outage and judge.gate.on_inconclusive == "warn")


def _budget(config: Config) -> tuple[int | None, float, bool]:
    return config.gate.max_calls, config.gate.smallest_drop, config.gate.strict


def _check_next_budget(new: Version, judge: Config, repository: Repository) -> None:
    """The pushed `[gate]` will judge the next change, perhaps in a clone with no stored answers."""
    try:
        plan = make_plan([new], [new], replace(judge, gate=new.config.gate), repository, Options())
    except UsageError:
        return  # No comparison can be made on this set, and the one that tries will say why.
    check_budget(plan, {})


def _unasked(old: Version, new: Version, reason: str, notes: list[str]) -> Unasked:
    current_pinned(new.config, notes)
    return Unasked([f"{reason}, so nothing was asked.", *weakening_notes(old.config, new.config), *notes])


def _newly_accepted(old: Version | None, new: Version, notes: list[str]) -> str | None:
    """An `accept` counts in the push that records it, so that it cannot excuse a later return to that reviewer."""
    accepted = new.config.accepted
    if accepted is None or (old and old.config.accepted == accepted):
        return None
    if not is_accepted(new.config):
        notes.append("[accepted] is about another reviewer. If this one is wanted, run `canary accept` again.")
        return None
    notes.append(f'This change accepts the reviewer: "{accepted.why}". Later ones are compared with none older.')
    return accepted.why


def _is_hurried(old: Config, new: Config, repository: Repository) -> bool:
    """Whether `timeout` is lowered so far that the reviewer may stop answering."""
    if new.reviewer.timeout >= old.reviewer.timeout:
        return False
    asked = fingerprint(old)
    with open_store(repository) as store:
        times = [
            usage(record, name).slowest_seconds or 0
            for record in store.records()
            for name, reviewer in record.reviewers.items()
            if reviewer.fingerprint == asked
        ]
    return new.reviewer.timeout < max(AMPLE_TIMEOUT, 2 * max(times, default=0))


def _changed_files(old: Version | None, new: Version) -> list[str]:
    """Those that are watched, and whose content or mode differs."""

    def state(config: Config, path: str) -> object:
        return config.source.tree.read(path), config.source.tree.is_executable(path)

    with suppress(UsageError):
        paths = watched_files(new.config.source) | watched_files((old or new).config.source)
        others = (path for path in paths if path != new.config.source.file)
        return [path for path in others if old and state(old.config, path) != state(new.config, path)]
    return []


def _alike(one: Reviewer, other: Reviewer, cases: Sequence[Case]) -> bool:
    return all(one.fingerprint_for(case.change) == other.fingerprint_for(case.change) for case in cases)


def _unreached(old: Version, new: Version, changed: list[str], pushed: Reviewer, cases: Sequence[Case]) -> list[str]:
    """The files that only `watch` names, if the new reviewer would be the same without the change to them."""
    source = new.config.source
    unwatching = {**source.table, "reviewer": {**source.table.get("reviewer", {}), "watch": []}}
    named = watched_files(replace(source, table=unwatching))
    if only_watched := [path for path in changed if path not in named]:
        tree = _Reverted(source.tree, old.config.source.tree, only_watched)
        with suppress(UsageError):
            if _alike(build_reviewer(replace(new.config, source=replace(source, tree=tree))), pushed, cases):
                return only_watched
    return []


def _unreached_note(paths: list[str]) -> list[str]:
    return [f"The change to {listed(paths)} does not reach the reviewer, and so was not tested."] if paths else []


def _subject(old: Version | None, new: Version, changed: list[str]) -> str:
    if not changed or (old and old.config.reviewer != new.config.reviewer):
        changed = [new.config.source.file, *changed]
    return " and ".join(changed) if len(changed) < 3 else f"{changed[0]} and {len(changed) - 1} other files"


class _Reverted(Tree):
    """A tree with some of its files as an earlier one had them."""

    def __init__(self, tree: Tree, earlier: Tree, paths: Collection[str]) -> None:
        self._tree, self._earlier, self._paths = tree, earlier, paths

    @property
    def entries(self) -> Mapping[str, Entry]:
        return {path: entry for path in {*self._tree.entries, *self._paths} if (entry := self.entry(path))}

    def entry(self, path: str) -> Entry | None:
        return (self._earlier if path in self._paths else self._tree).entry(path)

    def content(self, path: str) -> bytes:
        return (self._earlier if path in self._paths else self._tree).content(path)
