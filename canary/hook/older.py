"""The older reviewer that a push is also compared with, so that small losses cannot add up.

It is found from git alone, so every clone and CI find the same one.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import groupby, takewhile

from canary.config.loading import Config, load_config
from canary.config.reviewer import Access
from canary.config.source import find_source
from canary.config.watch import watched_files
from canary.review.build import build_reviewer
from canary.run.plan import Version
from canary.system.errors import UsageError
from canary.system.git import CommitTree, Repository

_MOST_TRIED = 50  # commits, for one whose reviewer can be built


def version_at(repository: Repository, object_id: str, name: str, config_file: str | None) -> Version | None:
    source = find_source(CommitTree(repository, object_id), config_file)
    return Version(name, load_config(source, repository.root)) if source else None


def fingerprint(config: Config) -> str | None:
    """None for a reviewer that cannot be built."""
    with suppress(UsageError):
        return build_reviewer(config).identity.fingerprint
    return None


def is_accepted(config: Config) -> bool:
    """Whether its reviewer is the very one that `canary accept` recorded."""
    recorded = config.accepted.reviewer if config.accepted else ""
    return len(recorded) >= 12 and (fingerprint(config) or "").startswith(recorded)


def older_reviewer(
    repository: Repository, previous: Config, tip: str, pushed: str, config_file: str | None, notes: list[str]
) -> Version | None:
    """`gate.against`, or else the earliest since the last `accept`, and since cases were last sent somewhere else."""

    @cache
    def at(commit: str) -> Version | None:
        with suppress(UsageError):
            return version_at(repository, commit, commit[:7], config_file)
        return None

    def buildable(start: str) -> Iterator[tuple[str, Version]]:
        later = _touching(repository, f"{start}..{tip}", [previous.source.file, *watched_files(previous.source)])
        versions = ((commit, at(commit)) for commit in [start, *reversed(later)][:_MOST_TRIED])
        return ((commit, each) for commit, each in versions if each and fingerprint(each.config))

    commits = takewhile(at, _touching(repository, tip, [previous.source.file]))
    configs = {commit: version.config for commit in commits if (version := at(commit))}
    # A record counts once its very reviewer is committed, which may be later than the record, or never.
    starts = ([*run][-1] for record, run in groupby(configs, lambda commit: configs[commit].accepted) if record)
    accept = next((commit for start in starts for commit, each in buildable(start) if is_accepted(each.config)), None)
    if against := _named_by_against(repository, previous, pushed, accept, config_file, notes):
        return against
    if repository.ask("rev-parse", "--is-shallow-repository") == "true":
        notes.append("This clone is shallow, so an older reviewer may be out of reach. Run `git fetch --unshallow`.")
    here = [*takewhile(lambda commit: _destination(configs[commit]) == _destination(previous), configs)]
    if not here:
        return None
    start = accept if accept and _is_ancestor(repository, here[-1], accept) else here[-1]
    return next((version for _, version in buildable(start)), None)


def _named_by_against(
    repository: Repository, previous: Config, pushed: str, accept: str | None, config_file: str | None, notes: list[str]
) -> Version | None:
    if (revision := previous.gate.against) is None:
        return None
    place = f'{previous.source.file}: gate.against "{revision}"'
    commit = repository.commit_id(revision)
    if commit is None:
        raise UsageError(f"{place} names no commit in this clone. Fetch it, or correct it in a push of its own.")
    if commit == pushed or (accept and not _is_ancestor(repository, accept, commit)):
        why = "the very commit being pushed" if commit == pushed else "older than the last `canary accept`"
        notes.append(f"{place} is {why}, so it was passed over.")
        return None
    version = version_at(repository, commit, revision, config_file)
    if version is None or fingerprint(version.config) is None:
        raise UsageError(f"{place} has no reviewer that can be built. Name a later revision, in a push of its own.")
    return version


def _is_ancestor(repository: Repository, earlier: str, later: str) -> bool:
    return repository.ask("merge-base", "--is-ancestor", earlier, later) is not None


def _touching(repository: Repository, commits: str, paths: list[str]) -> list[str]:
    """Newest first."""
    return repository.run("--literal-pathspecs", "rev-list", "--first-parent", commits, "--", *paths).split()


def _destination(config: Config) -> object:
    """An endpoint or a program that the team has left must not be sent its code and keys again."""
    settings = config.reviewer
    destination = settings.model_dump(include={*Access.model_fields, "fallbacks", "preset", "builtin", "workflow"})
    return destination, settings.command and settings.command[0]
