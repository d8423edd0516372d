"""Which files make up a reviewer.

A reviewer is built from these files and no others, so nothing can change it without the hook seeing.
The idle hook comes through here, so this file imports nothing slow.
"""

import contextlib
import posixpath
import re
from collections.abc import Iterator
from typing import Any

from canary.config.mentions import AGENTS, Mentions
from canary.config.source import ConfigSource
from canary.system.errors import UsageError

PRESET_FILES = {"pr-agent": (".pr_agent.toml",)}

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
    paths.update(_arguments(source, reviewer.get("command")), _on_the_pull_request(source, reviewer))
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
    yield from map(source.path, PRESET_FILES.get(str(reviewer.get("preset")), ()))


def _on_the_pull_request(source: ConfigSource, reviewer: dict[str, Any]) -> set[str]:
    """For a workflow, all that any step of the job could read. The reviewer takes what its own step does."""
    workflow, preset = _file_of(reviewer.get("workflow")), str(reviewer.get("preset"))
    if not (workflow or preset in AGENTS or reviewer.get("github") is True):
        return set()
    found = Mentions(source.tree)
    found.instructions([preset] if preset in AGENTS else AGENTS)
    if workflow:
        text = (source.tree.read(source.path(workflow)) or b"").decode(errors="replace")
        text = _without_other_jobs(text, reviewer.get("job"))
        # Also as it would read if it stood in YAML's double quotes.
        found.script(text + "\n" + re.sub(r"\\[nt]", "\n", re.sub(r"\\\r?\n\s*\\?", "", text)))
        found.paths.add(source.path(workflow))
    if b"[tool.pr-agent" in (source.tree.read("pyproject.toml") or b""):
        found.paths.add("pyproject.toml")
    return found.paths


def _without_other_jobs(workflow: str, job: object) -> str:
    """Their scripts may be the whole project. A workflow that is not laid out in the usual way stays whole."""
    jobs = re.search(r"^jobs:[ \t\r]*\n(?:[ \t\r]*(?:#.*)?\n)*( +)(?:.*\n(?=[\s#]))*.*", workflow, re.MULTILINE)
    if not jobs or re.search(r"[:-] +\*\w", workflow):  # An alias may bring in any part of the file.
        return workflow
    blocks = re.split(rf"^{jobs[1]}(?=[^\s#])", jobs[0], flags=re.MULTILINE)
    ours = [block for block in blocks if block.startswith(f"{job}:")]
    return workflow.replace(jobs[0], ours[0]) if ours else workflow


def _arguments(source: ConfigSource, command: Any) -> Iterator[str]:
    """The files of the tree that a command names, as in `review.py` or `--config=ruff.toml`."""
    for item in map(str, command) if isinstance(command, list) else ():
        for text in {item, item.partition("=")[2]} - {""}:
            # Most arguments are no path of ours: absolute, or too long to be a file's name.
            with contextlib.suppress(UsageError, OSError):
                path = source.path(text)
                if source.tree.entry(source.tree.resolve(path)):
                    yield path


def _matching(source: ConfigSource, patterns: Any) -> Iterator[str]:
    if not isinstance(patterns, list) or not patterns:
        return
    from pathspec import GitIgnoreSpec

    # To gitignore, `./prompts` matches nothing, which would leave the folder unwatched without a word.
    lines = [re.sub(r"^(!?)\./", r"\1/", str(pattern)) for pattern in patterns]
    try:
        spec = GitIgnoreSpec.from_lines(lines)
    except ValueError as error:
        raise UsageError(f"{source.file}: reviewer.watch: {error}. Write it as in .gitignore.") from None
    for start in {_fixed_folder(line) for line in lines if not line.startswith("!")}:
        folder = source.path(start)
        real = source.tree.resolve(folder)
        for path in source.tree.under(folder):
            name = posixpath.normpath(posixpath.join(start, path.removeprefix(f"{real}/")))
            if spec.match_file(name):
                yield source.path(name)


def _fixed_folder(pattern: str) -> str:
    """The folder that holds every match of a pattern, so that a large repository need not be listed whole."""
    folder = posixpath.dirname(re.split(r"[*?[\\]", pattern.rstrip("/"))[0])
    return folder.lstrip("/") or "."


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
