"""Finding the config in a tree. The idle hook comes through here, so this file imports nothing slow."""

import posixpath
import re
import tomllib
import unicodedata
from dataclasses import dataclass
from typing import Any

from canary.system.errors import UsageError
from canary.system.tree import Tree, inner_path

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


def table_path(file: str) -> tuple[str, ...]:
    """The keys that lead from the top of a file to the config."""
    return ("tool", "canary") if posixpath.basename(file) == "pyproject.toml" else ()


def parse_toml(text: str, name: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"at line (\d+), column (\d+)", str(error))
        found = text.split("\n")[int(place[1]) - 1][int(place[2]) - 1 :][:1] if place else ""
        # Text pasted from a web page brings curly quotes and spaces that look like the plain ones.
        fix = "Correct it there." if found.isascii() else f"Retype the {unicodedata.name(found, 'character').lower()}."
        raise UsageError(f"{name}: not valid TOML: {error}. {fix}") from None


def find_source(tree: Tree, file: str | None = None) -> ConfigSource | None:
    """The config in `file` or, by default, in the first of CONFIG_FILES that has one."""
    for candidate in (file,) if file else CONFIG_FILES:
        text = tree.text(candidate)
        table: Any = None if text is None else parse_toml(text, candidate)
        for key in table_path(candidate):
            table = table.get(key) if isinstance(table, dict) else None
        if isinstance(table, dict):
            return ConfigSource(tree, candidate, table)
    return None
