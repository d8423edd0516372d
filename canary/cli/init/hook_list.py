"""Adding our hook to .pre-commit-config.yaml. Text is only ever inserted, so comments and layout survive."""

import json
import re
import shlex
from typing import Any

import yaml

from canary.system.errors import UsageError
from canary.system.validation import parse_yaml

HOOK_LIST = ".pre-commit-config.yaml"

_BOTH_TYPES = "default_install_hook_types: [pre-commit, pre-push]\n"
_NEW_FILE = f"{_BOTH_TYPES}default_stages: [pre-commit]\n"
_BULLET = re.compile(r"^ *-( +(?=[^\s#]))?", re.MULTILINE)
_OUR_COMMAND = re.compile(r"\bcanary hook\b")


def listed_hooks(text: str) -> list[dict[str, Any]]:
    repos = _document(text).get("repos") or []
    try:
        return [dict(hook) for repo in repos for hook in repo["hooks"]]
    except (KeyError, TypeError, ValueError):
        raise UsageError(f"{HOOK_LIST}: not a list of repos with hooks. Run `pre-commit validate-config`.") from None


def our_stages(text: str) -> dict[str, list[str]]:
    """The kinds of git hook that the list already runs canary from, each with the arguments that it gives."""
    stages: dict[str, list[str]] = {}
    for hook in listed_hooks(text):
        _, *after = _OUR_COMMAND.split(str(hook.get("entry")), maxsplit=1)
        if after or hook.get("id") in ("canary", "canary-commit"):
            arguments = [*_words("".join(after)), *map(str, hook.get("args") or [])]
            at_commit = hook.get("id") == "canary-commit" or "--staged" in arguments
            stages.setdefault("pre-commit" if at_commit else "pre-push", arguments)
    return stages


def _words(text: str) -> list[str]:
    try:
        return shlex.split(text)
    except ValueError:  # The command is inside quotes, as in `sh -c '...'`.
        return re.findall(r"--staged|--config[ =][\w./-]+", text.replace("--config ", "--config="))


def installs_at_push(text: str) -> bool:
    """Whether a teammate's plain `pre-commit install` takes in the push hook."""
    return "pre-push" in (_document(text).get("default_install_hook_types") or [])


def with_push_type(text: str) -> str:
    """`text` made to install at a push, unless the team has chosen its own types or the layout is unusual."""
    document, edited = _document(text), _ended(text) + _BOTH_TYPES
    try:
        fits = "default_install_hook_types" not in document and _document(edited) == document | _document(_BOTH_TYPES)
    except UsageError:
        fits = False
    return edited if fits else text


def others_run_at_push(text: str) -> bool:
    """Whether some other hook names no stage, which to pre-commit means every stage that is installed."""
    unstaged = (hook for hook in listed_hooks(text) if "stages" not in hook)
    return "default_stages" not in _document(text) and any("canary" not in str(hook.get("id")) for hook in unstaged)


def with_repo(text: str, repo: dict[str, Any]) -> str:
    """`text` with one more item under `repos`."""
    document = _document(text)
    if "repos" in document:
        edited = _appended(text, repo)
    else:
        edited = _ended(text) + ("" if document else _NEW_FILE) + "repos:\n" + _block(repo, "  - ")
    try:
        result = _document(edited)
    except UsageError:
        result = {}
    if not (document | {"repos": [*(document.get("repos") or []), repo]}).items() <= result.items():
        raise UsageError(
            f"{HOOK_LIST}: its layout cannot be edited safely. Add this under repos:\n{_block(repo, '- ')}"
        )
    return edited


def _document(text: str) -> dict[str, Any]:
    document = parse_yaml(text, HOOK_LIST) or {}
    if not isinstance(document, dict):
        raise UsageError(f"{HOOK_LIST}: it has no `repos:` key at the top. Run `pre-commit migrate-config`.")
    return document


def _ended(text: str) -> str:
    return text if not text or text.endswith("\n") else f"{text}\n"


def _block(mapping: dict[str, Any], bullet: str) -> str:
    """A mapping as a list item, with the dashes of inner lists indented as `bullet`'s own is."""
    margin = " " * len(bullet)
    lines = []
    for key, value in mapping.items():
        if key == "hooks":
            lines.append("hooks:\n" + "".join(_block(hook, margin + bullet) for hook in value))
        else:
            # Lists stay on one line, and so does a long command.
            style = None if isinstance(value, list) else False
            lines.append(yaml.safe_dump({key: value}, default_flow_style=style, width=1 << 16, allow_unicode=True))
    return bullet + margin.join(lines)


def _appended(text: str, repo: dict[str, Any]) -> str:
    first, *rest = _repos_events(text)
    # The end of a block has no text of its own: its mark lies past any comments that follow.
    end = max(event.end_mark.index for event in (first, *rest[:-1]) if not _ends_block(event))
    if isinstance(first, yaml.SequenceStartEvent) and first.flow_style:
        return f"{text[:end]}{', ' if rest[:-1] else ''}{json.dumps(repo)}{text[end:]}"
    dash = _BULLET.search(text, first.start_mark.index - first.start_mark.column)
    bullet = "  - " if not rest or not dash else dash[0] if dash[1] else f"{dash[0]} "
    text = _ended(text)
    place = text.index("\n", end - 1) + 1
    return text[:place] + _block(repo, bullet) + text[place:]


def _ends_block(event: Any) -> bool:
    return event.start_mark.index == event.end_mark.index and isinstance(event, yaml.CollectionEndEvent)


def _repos_events(text: str) -> list[Any]:
    """The parser's events for the value of `repos`. Unlike nodes, they place an alias where it is written."""
    nodes: list[list[Any]] = []
    depth = 0
    for event in list(yaml.parse(text, yaml.SafeLoader))[3:-3]:  # Inside the stream, the document and its mapping.
        if depth == 0:
            nodes.append([])
        nodes[-1].append(event)
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
    pairs = zip(nodes[::2], nodes[1::2], strict=True)
    return next((value for key, value in pairs if getattr(key[0], "value", None) == "repos"), nodes[-1])
