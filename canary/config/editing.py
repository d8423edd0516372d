"""Changing keys in a config file while leaving the rest as its author wrote it."""

import codecs
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import tomlkit

from canary.config.source import parse_toml, table_path
from canary.system.errors import UsageError
from canary.system.state import write_whole
from canary.system.tree import decode


def rewrite(file: Path, edit: Callable[[str], str]) -> None:
    """Pass a file's text through `edit`, which sees no BOM and no CRLF. The file keeps both. It need not exist."""
    content = file.read_bytes() if file.exists() else b""
    text = decode(content, str(file))
    all_crlf = 0 < text.count("\r\n") == text.count("\n")
    edited = edit(text.replace("\r\n", "\n")).replace("\n", "\r\n") if all_crlf else edit(text)
    if edited != text:
        write_whole(file, edited.encode("utf-8-sig" if content.startswith(codecs.BOM_UTF8) else "utf-8"))


def set_keys(file: Path, table: str, values: Mapping[str, object]) -> None:
    """Set keys of one of the config's tables, which is added if need be."""
    path = (*table_path(file.name), table)

    def edit(text: str) -> str:
        expected = parse_toml(text, str(file))
        document = tomlkit.parse(text)
        for target in (expected, document):
            _merge(target, path, values)
        edited = document.as_string()
        # tomlkit puts a new table in the wrong place among some dotted keys.
        if parse_toml(edited, str(file)) != expected:
            keys = tomlkit.dumps(values).strip().replace("\n", ", ")
            raise UsageError(f"{file}: its layout cannot be edited safely. Set {keys} under [{'.'.join(path)}].")
        return edited

    rewrite(file, edit)


def _merge(place: Any, path: tuple[str, ...], values: Mapping[str, object]) -> None:
    if not path:
        place.update(values)
    elif path[0] in place:
        _merge(place[path[0]], path[1:], values)
    else:
        added: dict[str, Any] = {}
        _merge(added, path[1:], values)
        place[path[0]] = added
