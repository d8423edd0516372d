"""Settling the `[reviewer]` table: from flags, from files that seem to hold a prompt or a model id, and by asking."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from canary.config.source import CONFIG_FILES, parse_toml
from canary.config.watch import PRESET_FILES
from canary.model.languages import file_type
from canary.plant.language import language_of
from canary.plant.scope import Scope
from canary.system.errors import UsageError
from canary.system.git import Repository
from canary.system.tree import FolderTree
from canary.system.validation import parse_yaml

Reference = str | dict[str, str]
"""As the config writes it: a path, or a file and a key in it."""

_TEMPLATE = re.compile(r"\.(j2|jinja2?|prompt|tmpl|tpl|txt|md)$", re.IGNORECASE)
_DATA = re.compile(r"\.(ya?ml|toml|json)$", re.IGNORECASE)
_HINT = re.compile(r"review|prompt|llm|(?<![a-z])ai(?![a-z])|openai|ollama", re.IGNORECASE)
_SETTINGS = re.compile(r"model|config|settings", re.IGNORECASE)
_NOT_OURS = re.compile(r"(^|/)(node_modules|vendor|site-packages|tests?|fixtures|examples?|docs?)/|(^|/)README")
_SHOWS_DIFF = re.compile(r"\{\{[^{}]{0,40}diff\b|(?<!\{)\{diff\}|\$diff\b")
_MODEL_KEY = re.compile(r"(^|[._-])model([_-]?(name|id))?$", re.IGNORECASE)
_MODEL_FAMILY = re.compile(r"gpt|claude|gemini|gemma|llama|qwen|mistral|codestral|deepseek|^o\d", re.IGNORECASE)
_MOST_FILES = 300
_SOME_COMMITS = 50
_MANY_COMMITS = 2000  # Without templates for its language, a repository gives escaped bugs alone.
_SOME_CODE_BYTES = 100_000
_LARGE_FILE_BYTES = 20_000  # So that one table of data cannot pass for a code base.


@dataclass
class Found:
    """Each list starts with the likeliest."""

    prompts: list[Reference] = field(default_factory=list)
    """Templates that show the diff, and so can be used as they are."""
    near_prompts: list[str] = field(default_factory=list)
    """Files that are named like a prompt but never show the diff."""
    models: list[tuple[dict[str, str], str]] = field(default_factory=list)
    """Each place, with the id that it holds."""
    preset: str | None = None
    variables: dict[str, str] = field(default_factory=dict)
    """The `[reviewer]` keys that the environment gives."""


def discover(repository: Repository) -> Found:
    tree = FolderTree(repository.root)
    found = Found(preset=next((name for name, files in PRESET_FILES.items() if any(map(tree.entry, files))), None))
    for path in _candidates(repository):
        try:
            text = tree.text(path) or ""
            if _DATA.search(path):
                _search_data(path, text, found)
            elif _SHOWS_DIFF.search(text):
                found.prompts.append(path)
            elif "prompt" in path.lower():
                found.near_prompts.append(path)
        except (UsageError, ValueError, RecursionError):
            continue  # A file that cannot be read is not the one in use.
    return found


def has_enough_code(repository: Repository) -> bool:
    """Whether it is sure to give cases of its own. The bundled ones make up any that a set then lacks."""
    commits = int(repository.ask("rev-list", "--count", "--no-merges", f"--max-count={_MANY_COMMITS}", "HEAD") or 0)
    if commits < _SOME_COMMITS:
        return False
    scope = Scope()
    sizes = (
        min(entry.size, _LARGE_FILE_BYTES)
        for path, entry in repository.tree("HEAD").entries.items()
        if (kind := file_type(path)) and kind.language not in ("yaml", "css", "html") and scope.takes(path)
        if commits == _MANY_COMMITS or language_of(path)
    )
    return sum(sizes) >= _SOME_CODE_BYTES


def _candidates(repository: Repository) -> list[str]:
    paths = set(repository.records("ls-files", "-z", "--cached", "--others", "--exclude-standard")) - set(CONFIG_FILES)
    likely = (
        path
        for path in paths
        if (_TEMPLATE.search(path) and _HINT.search(path))
        or (_DATA.search(path) and (_HINT.search(path) or _SETTINGS.search(path)))
    )
    ours = (path for path in likely if not _NOT_OURS.search(path))
    return sorted(ours, key=lambda path: ("review" not in path.lower(), path.count("/"), len(path), path))[:_MOST_FILES]


def _search_data(path: str, text: str, found: Found) -> None:
    if path.lower().endswith(".json"):
        data = json.loads(text)
    else:
        data = parse_toml(text, path) if path.lower().endswith(".toml") else parse_yaml(text, path)
    if path.lower().endswith((".prompt.yml", ".prompt.yaml")) and _SHOWS_DIFF.search(text):
        found.prompts.append(path)
    for key, value in _strings(data, ()):
        if _SHOWS_DIFF.search(value):
            found.prompts.append({"file": path, "key": key})
        elif (
            _MODEL_KEY.search(key)
            and "$" not in value
            and (_HINT.search(f"{path} {key}") or _MODEL_FAMILY.search(value))
        ):
            found.models.append(({"file": path, "key": key}, value))


def _strings(data: object, key: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    if isinstance(data, str):
        yield ".".join(key), data
    elif isinstance(data, dict) and len(key) < 5:
        for name, value in data.items():
            if isinstance(name, str):
                yield from _strings(value, (*key, name))


Ask = Callable[[str, str], str]
"""From a question and its default to the answer. An empty answer leaves the key out."""

_OPENAI = "https://api.openai.com/"


def describe(reference: Reference) -> str:
    return reference if isinstance(reference, str) else f"{reference['key']} in {reference['file']}"


def as_reference(text: str, found: Found) -> Reference:
    """The file and key that hold a model id or a prompt. Read from there, a change to it reaches the hook."""
    places: dict[str, Reference] = {model: place for place, model in reversed(found.models)}
    return (places | {describe(prompt): prompt for prompt in found.prompts}).get(text, text)


def choose_reviewer(given: dict[str, str], found: Found, ask: Ask) -> dict[str, Any]:
    """An endpoint is never guessed: only one that the user names gets their code."""
    table = dict(given)

    def settle(key: str, question: str, default: str) -> None:
        table[key] = given.get(key) or ask(question, default).strip()

    named = found.variables
    settle("base_url", "OpenAI-compatible endpoint, such as http://127.0.0.1:11434/v1", named.get("base_url", ""))
    if table["base_url"] != named.get("base_url"):
        named = {"api_key_env": "OPENAI_API_KEY"} if table["base_url"].startswith(_OPENAI) else {}
    settle("model", "Exact model id", named.get("model") or (found.models[0][1] if found.models else ""))
    settle("api_key_env", "Name of the variable that holds the key, if there is one", named.get("api_key_env", ""))
    if found.preset and "prompt" not in given:
        table.setdefault("preset", found.preset)
    if "preset" not in table:
        settle("prompt", "Prompt template, if you have one", describe(found.prompts[0]) if found.prompts else "")
    return {key: as_reference(text, found) for key, text in table.items() if text}
