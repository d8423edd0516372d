"""What OLD and NEW stand for on the command line: a git revision, `model:ID` or `run:FILE`."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from canary.config.loading import Config, load_config, working_config
from canary.config.source import find_source
from canary.review.build import Overrides
from canary.run.plan import WORKING_TREE, Options, Plan, Version, make_plan, old_unusable
from canary.run.saved import read_saved
from canary.system.errors import UsageError
from canary.system.git import CommitTree, Repository


class _NoConfig(UsageError):
    """A revision has no config that can be used."""


class Operands:
    def __init__(self, repository: Repository | None, config_file: Path | None, options: Options) -> None:
        self._repository = repository
        self._config_file = config_file
        self._options = options

    def plan(self, old: str, news: Sequence[str]) -> Plan:
        flags = self._options.overrides
        if flags.model and news[1:]:
            raise UsageError("--model would give every new reviewer the same model. Write each as model:ID.")
        after = [self._version(new, flags) for new in news] or [Version(WORKING_TREE, self._working, flags)]
        # The flags describe the change. Only what says where to ask, or fills in a bare model id, holds for old too.
        try:
            before = self._version(old, flags if old.startswith("model:") else Overrides(base_url=flags.base_url))
        except _NoConfig as error:
            if after[1:] or after[0].saved:
                raise
            return make_plan([], after, after[0].config, self._repository, self._options, [old_unusable(error)])
        settings = before.config.reviewer
        if (settings.command or settings.builtin) and not settings.preset:
            before = replace(before, overrides=replace(before.overrides, base_url=None))
        judge = after[-1].config if before.saved else before.config
        return make_plan([before], after, judge, self._repository, self._options)

    @cached_property
    def _working(self) -> Config:
        return working_config(self._repository, self._config_file)

    def _version(self, operand: str, flags: Overrides) -> Version:
        kind, colon, value = operand.partition(":")
        if not colon or kind not in ("model", "run"):
            return Version(operand, self._committed(operand), flags)
        if not value:
            raise UsageError(f'"{operand}" names nothing. Write model:ID or run:FILE.')
        if kind == "model":
            return Version(operand, self._working, replace(flags, model=value))
        file = Path(value).expanduser()
        if not file.exists() or file.is_dir():
            raise UsageError(f"{operand}: no such file. Save a run with `canary run --json {value}`.")
        return Version(operand, self._working, saved=read_saved(file))

    def _committed(self, revision: str) -> Config:
        repository = self._repository
        if repository is None:
            raise UsageError(
                f'"{revision}" is read as a git revision, but this is no git repository. Use model:ID or run:FILE.'
            )
        commit = repository.commit_id(revision)
        if commit is None:
            raise UsageError(
                f'"{revision}" names no commit here. Fetch it, or write model:{revision} or run:{revision}.'
            )
        name = self._config_path(repository)
        try:
            source = find_source(CommitTree(repository, commit), name)
            if source:
                return load_config(source, repository.root)
        except UsageError as error:
            raise _NoConfig(f"in {revision}, {error}") from None
        raise _NoConfig(f"{revision} has no {name or 'canary.toml'}.")

    def _config_path(self, repository: Repository) -> str | None:
        if self._config_file is None:
            return None
        place = self._config_file.parent.resolve() / self._config_file.name
        if not place.is_relative_to(repository.root):
            raise UsageError(f"{self._config_file}: no revision of this repository holds it. Use model:ID or run:FILE.")
        return place.relative_to(repository.root).as_posix()
