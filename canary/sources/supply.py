"""Where a run's cases come from: a ready-made set, the epoch's kept set, and the pinned folder."""

import fcntl
import hmac
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from functools import cache
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

import click

from canary import __version__
from canary.config.cases import CasesConfig
from canary.config.loading import Config
from canary.model.case import Case, CaseSet
from canary.sources.folder import FORMAT, is_set, read_set, set_id
from canary.sources.source import Written, unstruck
from canary.system import bundled
from canary.system.errors import UsageError
from canary.system.git import Repository
from canary.system.state import load_secret, state_dir
from canary.system.tree import FolderTree, Tree

if TYPE_CHECKING:
    from canary.plant.recipe import Recipe

_PERIODS = {"daily": "%Y-%m-%d.", "weekly": "%G-W%V.", "monthly": "%Y-%m.", "never": ""}


def current_epoch(settings: CasesConfig, now: datetime | None = None) -> str:
    return f"{(now or datetime.now(UTC)).astimezone(UTC).strftime(_PERIODS[settings.rotate])}{settings.generation}"


def current_set(
    config: Config, repository: Repository | None, folder: Path | None = None, epoch: str | None = None
) -> CaseSet:
    """The cases in `folder`, or else in `cases.dir`, or else the epoch's set, which is made on first use and kept."""
    if folder is None and config.cases.dir is not None:
        folder = config.folder / Path(config.cases.dir).expanduser()
    if folder is None:
        secret, epoch = load_secret(repository), epoch or current_epoch(config.cases)
        folder = kept_folder(config, repository, secret, epoch)
        if not is_set(folder):
            _make_once(folder, config, secret, epoch)
    found = _read_folder(folder)
    left = tuple(chain.from_iterable(unstruck([Written(found.cases)], config.cases.struck)))
    if len(left) < len(found.cases):  # A ready-made set may be older than the strike.
        found = CaseSet(set_id(left), left, found.epoch)
    return _surrounded_set(found, config, repository)


def kept_set(config: Config, repository: Repository | None, set_id: str) -> CaseSet | None:
    found = next((kept for kept in kept_sets(repository) if kept.id == set_id), None)
    return found and _surrounded_set(found, config, repository)


def kept_sets(repository: Repository | None) -> Iterator[CaseSet]:
    """Newest first."""
    folders = [folder for folder in state_dir(repository).glob("sets/*") if is_set(folder)]
    return map(read_set, sorted(folders, key=lambda folder: -folder.stat().st_mtime))


def kept_folder(config: Config, repository: Repository | None, secret: bytes, epoch: str) -> Path:
    from canary.plant.template import templates_digest

    settings = config.cases.model_dump(exclude={"dir", "pinned", "rotate", "generation"})
    source = source_repository(config)  # As typed, `repo` means another place in each config's folder.
    place = source and (str(source.common_dir), source.run("rev-parse", "--show-prefix"))
    inputs = json.dumps([__version__, FORMAT, epoch, settings, place, templates_digest(config)]).encode()
    inputs += b"".join(file.read_bytes() for file in bundled.proof_files())
    return state_dir(repository) / "sets" / hmac.new(secret, inputs, "sha256").hexdigest()[:16]


def pinned_cases(config: Config) -> list[Case]:
    if config.cases.pinned is None:
        return []
    cases = _read_pinned(config.source.tree, config.source.path(config.cases.pinned))
    return _surrounded(cases, config, Repository.here())


def find_pair(config: Config, repository: Repository | None, folder: Path | None, name: str) -> list[Case]:
    """The case whose id is, or starts with, `name`, and then its twin. A pinned case is also found by its name."""

    def places() -> Iterator[Sequence[Case]]:
        if folder is None:
            yield pinned_cases(config)
            yield from (kept.cases for kept in kept_sets(repository))
        yield current_set(config, repository, folder).cases

    for cases in places():
        named = [case for case in cases if case.origin == "pinned" and case.site in (name, f"pinned/{name}")]
        found = (
            [case for case in cases if case.id == name]
            or sorted(named, key=lambda case: case.expected)[:1]
            or [case for case in cases if case.id.startswith(name)]
        )
        if len(found) > 1:
            raise UsageError(f'{len(found)} case ids start with "{name}". Give more of the id.')
        if found:
            return [*found, *(case for case in cases if case.pair == found[0].pair and case is not found[0])]
    raise UsageError(f'No case has the id "{name}". If it is from a set made with --out, add --cases DIR.')


def with_flags(config: Config, repo: Path | None, flags: Mapping[str, object]) -> Config:
    """The config, with the flags that were given in place of its `[cases]` keys."""
    given = {key: value for key, value in flags.items() if value}
    if repo and not (config.cases.repo and (config.folder / config.cases.repo).resolve() == repo.resolve()):
        given |= {"repo": str(repo.resolve()), "rev": None}
    return replace(config, cases=config.cases.model_copy(update=given))


def source_repository(config: Config) -> Repository | None:
    """None for the bundled fixtures."""
    if config.cases.repo is None:
        return None
    return Repository.at(config.folder / Path(config.cases.repo).expanduser())


def recipe_for(config: Config, secret: bytes, epoch: str) -> "Recipe":
    from canary.plant.recipe import Recipe
    from canary.plant.template import load_templates

    source = source_repository(config)
    tree = source.tree(config.cases.rev or "HEAD") if source else None
    own_files = [f"/{path}" for path in _answer_paths(config, source)] if source else []
    settings = config.cases.model_copy(update={"exclude": [*config.cases.exclude, *own_files]})
    # A defect's name is checked against every template, whatever its language.
    templates = load_templates(config, None if settings.defects else tree)
    kept = state_dir(Repository.here()) / "commits" if source else None
    return Recipe(tree, templates, settings, secret, epoch, cache=kept)


def _make_once(folder: Path, config: Config, secret: bytes, epoch: str) -> None:
    """Hooks that start together wait for the first one's set."""
    from canary.sources.generation import NoSites, generate, lack_of_history

    folder.parent.mkdir(exist_ok=True)
    with (folder.parent / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if is_set(folder):
            return
        recipe = recipe_for(config, secret, epoch)
        if lack := lack_of_history(recipe):
            click.echo(lack, err=True)
        try:
            generate(recipe, folder)
        except NoSites:
            settings = config.cases
            if not settings.repo or settings.defects or settings.languages or settings.include or settings.exclude:
                raise
            # Nothing is wrong with the config, so no push is blocked for it.
            click.echo(
                "cases.repo has no site and no escaped bug, so this epoch's cases are the bundled ones. "
                "`canary generate` says why.",
                err=True,
            )
            bundled_only = replace(config, cases=settings.model_copy(update={"repo": None, "rev": None}))
            generate(recipe_for(bundled_only, secret, epoch), folder)


def _read_folder(folder: Path) -> CaseSet:
    if not folder.is_dir():
        raise UsageError(f"{folder}: no such folder. Make a set there with `canary generate --out`.")
    if is_set(folder):
        return read_set(folder)
    cases = _read_pinned(FolderTree(folder.resolve().parent), folder.resolve().name)
    return CaseSet(set_id(cases), tuple(cases))


def _read_pinned(tree: Tree, folder: str) -> list[Case]:
    from canary.sources.pinned import read_pinned

    return read_pinned(tree, folder)


def _answer_paths(config: Config, source: Repository) -> list[str]:
    """The user's files that would tell a reviewer what is being asked, from the folder that `source` is open at."""
    files = [] if config.source.file.endswith("pyproject.toml") else [config.source.file]
    prefix = source.run("rev-parse", "--show-prefix")
    return [path.removeprefix(prefix) for path in (*config.answer_folders, *files) if path.startswith(prefix)]


def _surrounded_set(cases: CaseSet, config: Config, repository: Repository | None) -> CaseSet:
    return replace(cases, cases=tuple(_surrounded(cases.cases, config, repository)))


def _surrounded(cases: Iterable[Case], config: Config, repository: Repository | None) -> list[Case]:
    """Give each case the source tree that it was made from."""

    from canary.plant.leaks import OldTree, Screen

    @cache
    def holders() -> list[tuple[Repository, Screen, list[str]]]:
        found = (each for each in (source_repository(config), repository) if each and each.commit_id("HEAD"))
        return [(each, Screen(each.tree("HEAD")), _answer_paths(config, each)) for each in found]

    @cache
    def tree(source: str | None) -> Tree | None:
        if source == bundled.SOURCE:
            return bundled.fixtures_tree()
        for holder, screen, answers in holders() if source else ():
            if source and (commit := holder.commit_id(source)):
                return OldTree(screen, commit, answers)
        return None

    return [replace(case, change=replace(case.change, surroundings=tree(case.source))) for case in cases]
