"""Which files make up a reviewer.

A reviewer is built from these files and no others, so nothing can change it without the hook seeing.
The idle hook comes through here, so this file imports nothing slow.
"""

import posixpath
import re
from collections.abc import Iterator
from typing import Any

from canary.config.source import ConfigSource
from canary.errors import UsageError

_LOADING_TAG = re.compile(r"\{%[-+]?\s*(?:include|extends|import|from)\b([^%]*)")
_QUOTED = re.compile(r"""["']([^"'\\\n]+)\\?["']""")


def include_candidates(name: str, prompt: str, source: ConfigSource) -> list[str]:
    """Where an include of `name` is looked for, in order: beside the prompt, then beside the config."""
    folders = (posixpath.dirname(prompt), posixpath.dirname(source.file))
    return list(dict.fromkeys(posixpath.normpath(posixpath.join(folder, name)) for folder in folders))


def watched_files(source: ConfigSource) -> dict[str, bytes]:
    """The files that `[reviewer]` names, includes or watches, by path. One that is missing has no entry."""
    reviewer = source.table.get("reviewer")
    if not isinstance(reviewer, dict):
        return {}
    paths = {*_named(source, reviewer), *_matching(source, reviewer.get("watch"))}
    for key in ("prompt", "system"):
        if prompt := _file_of(reviewer.get(key)):
            paths |= _with_includes(source, source.path(prompt))
    return {path: content for path in sorted(paths) if (content := source.tree.read(path)) is not None}


def _file_of(value: Any) -> str | None:
    name = value.get("file") if isinstance(value, dict) else value
    return name if isinstance(name, str) else None


def _named(source: ConfigSource, reviewer: dict[str, Any]) -> Iterator[str]:
    model = reviewer.get("model")
    for name in (_file_of(reviewer.get("rules")), _file_of(model) if isinstance(model, dict) else None):
        if name:
            yield source.path(name)


def _matching(source: ConfigSource, patterns: Any) -> Iterator[str]:
    if not isinstance(patterns, list) or not patterns:
        return
    from pathspec import GitIgnoreSpec

    spec = GitIgnoreSpec.from_lines(str(pattern) for pattern in patterns)
    folder = posixpath.dirname(source.file) or "."
    yield from (path for path in source.tree.under(folder) if spec.match_file(posixpath.relpath(path, folder)))


def _with_includes(source: ConfigSource, prompt: str) -> set[str]:
    found, waiting = set(), [prompt]
    while waiting:
        path = waiting.pop()
        if path in found:
            continue
        try:
            content = source.tree.read(path) or b""
        except UsageError:
            if path == prompt:
                raise
            continue  # A quoted string in a tag need not be a path. Rendering reports the ones that are.
        found.add(path)
        for tag in _LOADING_TAG.findall(content.decode(errors="replace")):
            for name in _QUOTED.findall(tag):
                waiting += include_candidates(name, prompt, source)
    return found
