"""The older reviewer that a push is also compared with, so that small losses cannot add up.

It is found from git alone, so every clone and CI find the same one.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile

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


def named_by_against(
    repository: Repository, previous: Config, pushed: str, config_file: str | None, notes: list[str]
) -> Version | None:
    """The revision that `gate.against` names, unless it is the push itself or an `accept` has come since."""
    if (revision := previous.gate.against) is None:
        return None
    place = f'{previous.source.file}: gate.against "{revision}"'
    commit = repository.commit_id(revision)
    if commit is None:
        raise UsageError(f"{place} names no commit in this clone. Fetch it, or correct it in a push of its own.")
    if commit == pushed:
        notes.append(f"{place} is the very commit being pushed, so it was passed over.")
        return None
    version = version_at(repository, commit, revision, config_file)
    if version is None:
        raise UsageError(f"{place} has no config. Name a later revision, in a push of its own.")
    if previous.accepted and version.config.accepted != previous.accepted:
        notes.append(f"{place} is older than the last `canary accept`, so it was passed over.")
        return None
    return version


def found_in_history(repository: Repository, previous: Config, tip: str, config_file: str | None) -> Version | None:
    """The earliest reviewer since the last `accept`, and since the cases were last sent somewhere else."""

    def at(commit: str) -> Version | None:
        with suppress(UsageError):
            return version_at(repository, commit, commit[:7], config_file)
        return None

    def continues(commit: str) -> bool:
        version = at(commit)
        return version is not None and _lineage(version.config) == _lineage(previous)

    def candidates(start: str) -> Iterator[Version]:
        later = _touching(repository, f"{start}..{tip}", [previous.source.file, *watched_files(previous.source)])
        versions = map(at, [start, *reversed(later)][:_MOST_TRIED])
        return (each for each in versions if each and fingerprint(each.config))

    commits = list(takewhile(continues, _touching(repository, tip, [previous.source.file])))
    if not commits:
        return None
    # The record of an `accept` may have been committed before the files that it is about.
    accepted = (each for each in candidates(commits[-1]) if is_accepted(each.config)) if previous.accepted else iter(())
    return next(accepted, None) or next(candidates(commits[-1]), None)


def _touching(repository: Repository, commits: str, paths: list[str]) -> list[str]:
    """Newest first."""
    return repository.run("--literal-pathspecs", "rev-list", "--first-parent", commits, "--", *paths).split()


def _lineage(config: Config) -> object:
    """An endpoint or a program that the team has left must not be sent its code and keys again."""
    settings = config.reviewer
    destination = settings.model_dump(include={*Access.model_fields, "fallbacks", "preset", "builtin", "workflow"})
    return config.accepted, destination, settings.command and settings.command[0]
