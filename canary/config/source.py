"""Finding the config in a tree. The idle hook comes through here, so this file imports nothing slow."""

import posixpath
import tomllib
from dataclasses import dataclass
from typing import Any

from canary.errors import UsageError
from canary.tree import Tree, inner_path

CONFIG_FILES = ("canary.toml", "pyproject.toml")


@dataclass(frozen=True)
class ConfigSource:
    """A config as it was written, and the tree that its paths point into."""

    tree: Tree
    file: str
    table: dict[str, Any]

    def path(self, name: str) -> str:
        """The place in the tree of a path that the config names. Such paths start at the config's folder."""
        return inner_path(posixpath.join(posixpath.dirname(self.file), name))


def find_source(tree: Tree, file: str | None = None) -> ConfigSource | None:
    """The config in `file` or, by default, in the first of CONFIG_FILES that has one."""
    for candidate in (file,) if file else CONFIG_FILES:
        text = tree.text(candidate)
        if text is None:
            continue
        try:
            table = tomllib.loads(text)
        except tomllib.TOMLDecodeError as error:
            raise UsageError(f"{candidate}: not valid TOML: {error}.") from None
        if posixpath.basename(candidate) != "pyproject.toml":
            return ConfigSource(tree, candidate, table)
        if "canary" in table.get("tool", {}):
            return ConfigSource(tree, candidate, table["tool"]["canary"])
    return None
