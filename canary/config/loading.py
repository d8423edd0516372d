"""A validated config, from a commit or from the working tree."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import Field

from canary.config.cases import CasesConfig
from canary.config.gate import Accepted, GateConfig, Price
from canary.config.reviewer import ReviewerConfig
from canary.config.source import ConfigSource, find_source, table_path
from canary.system.errors import UsageError
from canary.system.git import Repository
from canary.system.tree import FolderTree
from canary.system.validation import Strict, validate


class Tables(Strict):
    """canary.toml, or [tool.canary] in pyproject.toml."""

    reviewer: ReviewerConfig = Field(default_factory=ReviewerConfig)
    """Who is asked."""
    cases: CasesConfig = Field(default_factory=CasesConfig)
    """What the reviewer is asked about."""
    gate: GateConfig = Field(default_factory=GateConfig)
    """What counts as passing."""
    accepted: Accepted | None = None
    """What `canary accept` last recorded."""
    prices: dict[str, Price] = {}
    """By model id, for models that the price library lacks or has wrong."""


@dataclass(frozen=True)
class Config:
    reviewer: ReviewerConfig
    cases: CasesConfig
    gate: GateConfig
    source: ConfigSource
    folder: Path
    """The config's folder on disk, where `cases.repo` and `cases.dir` start."""
    exists: bool = True
    """False for the defaults that stand in when there is no config file."""
    accepted: Accepted | None = None
    prices: Mapping[str, Price] = field(default_factory=dict)

    @property
    def set_folder(self) -> str | None:
        """The place of `cases.dir` in the tree, unless it leads outside."""
        with suppress(UsageError):
            return self.cases.dir and self.source.tree.resolve(self.source.path(self.cases.dir))
        return None

    @property
    def answer_folders(self) -> list[str]:
        """The places in the tree that would tell a reviewer what is being asked."""
        named = [self.source.path(name) for name in (self.cases.pinned, self.cases.templates) if name]
        return [*named, self.set_folder] if self.set_folder else named


def load_config(source: ConfigSource, root: Path) -> Config:
    """Validate a config. `root` is where its tree is, or would be, checked out."""
    tables = validate(Tables, source.table, source.file, table_path(source.file))
    return Config(source=source, folder=(root / source.file).parent, **dict(tables))


def working_config(repository: Repository | None, file: Path | None = None) -> Config:
    """The config in `file`, or else the one at the top of the working tree, or else the defaults."""
    root = repository.root if repository else Path.cwd()
    name = None
    if file:
        place = file.parent.resolve() / file.name
        root = root if place.is_relative_to(root) else place.parent
        name = place.relative_to(root).as_posix()
    tree = FolderTree(root)
    if source := find_source(tree, name):
        return load_config(source, root)
    if file:
        raise UsageError(f"{file}: no config there. Check the path, or run `canary init`.")
    if Path("canary.toml").is_file():
        raise UsageError(f"canary.toml: it is looked for in {root}. Move it there, or pass --config canary.toml.")
    empty = ConfigSource(tree, "canary.toml", {})
    return Config(ReviewerConfig(), CasesConfig(), GateConfig(), empty, root, exists=False)
