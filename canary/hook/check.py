"""Judging an update that touches the config, the reviewer's files or the pinned cases."""

from dataclasses import dataclass

from canary.config.loading import Config, load_config
from canary.config.source import find_source
from canary.config.watch import watched_files
from canary.hook.updates import Snapshot, Update
from canary.judge.result import Result
from canary.review.build import build_reviewer
from canary.run.compare import Version, compare
from canary.run.options import Options
from canary.run.selection import current_pinned
from canary.run.weakening import weakening_notes
from canary.system.errors import Exit, UsageError
from canary.system.git import CommitTree, Repository


@dataclass(frozen=True)
class Unasked:
    """The reviewer is one that already stands, so no case was asked."""

    same_as: str
    notes: list[str]


@dataclass(frozen=True)
class Asked:
    result: Result
    subject: str
    """What changed, for the headline."""
    waived: bool
    """The result is inconclusive, and the config lets that through."""


def check(repository: Repository, update: Update, config_file: str | None, fresh: bool) -> Unasked | Asked:
    new = _version(repository, update.new, config_file)
    if new is None:
        raise UsageError(
            f"{config_file or 'canary.toml'}: no config in {update.new.name}, so the reviewer cannot be checked. "
            "Commit the file (`canary init` writes one), or remove the hook."
        )
    notes = [update.note] if update.note else []
    try:
        old = _version(repository, update.old, config_file) if update.old else None
    except UsageError as error:
        old = None
        notes.append(f"The old config cannot be used: {error}")
    # A push is judged by the rules that stood before it, so it cannot weaken the reviewer and its test at once.
    judge = (old or new).config
    fingerprint = build_reviewer(new.config).identity.fingerprint
    if old and not _has_fingerprint(old, fingerprint) and judge.gate.against:
        old = _accepted(repository, judge, update, config_file, notes) or old
    if old and _has_fingerprint(old, fingerprint):
        current_pinned(new.config, notes)
        return Unasked(old.name, [*weakening_notes(judge, new.config), *notes])
    result = compare(old, new, repository, Options(fresh=fresh), notes, judge=judge)
    waived = result.exit_code == Exit.INCONCLUSIVE and judge.gate.on_inconclusive == "warn"
    return Asked(result, _subject(old, new), waived)


def _version(repository: Repository, snapshot: Snapshot, config_file: str | None) -> Version | None:
    source = find_source(CommitTree(repository, snapshot.object_id), config_file)
    return Version(snapshot.name, load_config(source, repository.root)) if source else None


def _has_fingerprint(version: Version, fingerprint: str) -> bool:
    try:
        return build_reviewer(version.config).identity.fingerprint == fingerprint
    except UsageError:
        return False  # The comparison says why it is of no use.


def _accepted(
    repository: Repository, judge: Config, update: Update, config_file: str | None, notes: list[str]
) -> Version | None:
    """The revision that `[gate] against` names, unless that would compare the push with itself."""
    revision = str(judge.gate.against)
    place = f'{judge.source.file}: gate.against "{revision}"'
    commit = repository.commit_id(revision)
    if commit is None:
        raise UsageError(f"{place} names no commit in this clone. Fetch it, or correct it in a push of its own.")
    if commit == update.new.object_id:
        notes.append(f"{place} is the very commit being pushed, so it was passed over.")
        return None
    accepted = _version(repository, Snapshot(commit, revision), config_file)
    if accepted is None:
        raise UsageError(f"{place} has no config. Name a later revision, in a push of its own.")
    return accepted


def _subject(old: Version | None, new: Version) -> str:
    try:
        before, after = (watched_files(version.config.source) for version in (old or new, new))
    except UsageError:
        return new.config.source.file
    changed = [path for path in after | before if before.get(path) != after.get(path)]
    if not changed or (old and old.config.reviewer != new.config.reviewer):
        changed.insert(0, new.config.source.file)
    return " and ".join(changed) if len(changed) < 3 else f"{changed[0]} and {len(changed) - 1} other files"
