"""Cutting what a workflow grants an agent down to what cannot write outside the case's folders."""

import json
import posixpath
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import tomlkit

from canary.review.command.checkout import File
from canary.review.workflow.guard import COMMANDS

WRITING_TOOLS = ("Write", "Edit", "MultiEdit", "NotebookEdit")
SAFE_MODES = ("default", "manual", "acceptEdits", "plan", "dontAsk")
# Settings that start a program, or that would turn the guard or a sandbox off.
_RUNS_PROGRAMS = re.compile(
    r"hooks|hooksConfig|disableAllHooks|statusLine|\w+Helper|\w+AuthRefresh|awsCredentialExport|enabledPlugins"
    r"|mcpServers|mcp_servers|lspServers|monitors|serverCommand|notify|sandbox\w*|default_permissions|projects"
    r"|discoveryCommand|callCommand|includeDirectories|additionalDirectories|(admin)?[pP]olicyPaths"
)
_AGENTS_FOLDER = re.compile(r"\.(claude|gemini|codex|agents)/|\.mcp\.json$")
_ONLY_PROGRAMS = re.compile(
    r"(^|/)(\.mcp\.json|\.lsp\.json|hooks\.json|monitors\.json|\w+\.rules|policies/[^/]+\.toml)$"
)
_SETTINGS = re.compile(r"(^|/)(settings\.json|plugin\.json|gemini-extension\.json|config\.toml)$")
_FRONT_MATTER = re.compile(rb"\A---\r?\n.*?\n---", re.DOTALL)
_IN_FRONT_MATTER = re.compile(
    rb"^(hooks|mcpServers|mcp_servers|permissionMode):.*(\n[ \t-].*)*?(?=\n[^ \t-]|\n---)", re.M
)


def commands_within(prefix: str) -> list[str]:
    """The safe commands that a grant of `prefix` covers. One that is narrower than a safe command stays as it is."""
    words = [word for word in prefix.split() if word != "--no-pager"]
    if any(words[: len(safe.split())] == safe.split() for safe in COMMANDS):
        return [prefix]
    return [safe for safe in COMMANDS if safe.split()[: len(words)] == words]


def claude_rules(rules: Iterable[str], temp: Path, withheld: list[str]) -> list[str]:
    kept = []
    for rule in rules:
        tool, _, detail = rule.removesuffix(")").partition("(")
        narrower = [rule]
        if tool == "Bash":
            prefix = detail.partition("*")[0].rstrip(": ")
            within = commands_within(prefix)
            narrower = [rule] if within == [prefix] else [f"Bash({command}:*)" for command in within]
        elif tool in WRITING_TOOLS and not detail.strip("*"):
            narrower = ["Edit(./**)", f"Edit(/{temp}/**)"]
        elif tool in WRITING_TOOLS:
            narrower = [] if detail.startswith(("//", "~", "..")) and str(temp) not in detail else [rule]
        elif "*" in tool or (tool.startswith("mcp__") or tool in ("PowerShell", "Monitor")):
            narrower = [rule] if tool.startswith("mcp__github") else []
        if narrower != [rule] and not (tool in WRITING_TOOLS and narrower):
            withheld.append(f"the rest of {rule}" if narrower else rule)
        kept += narrower
    return list(dict.fromkeys(kept))


def limited_settings(settings: Any, name: str, withheld: list[str]) -> Any:
    """Any agent's settings, less the keys that start programs."""
    if not isinstance(settings, dict):
        return settings
    kept = {}
    for key, value in settings.items():
        if _RUNS_PROGRAMS.fullmatch(key) or (key == "defaultMode" and value not in SAFE_MODES):
            withheld += [f"{key} in {name}"] if value else []
        elif key == "allow" and isinstance(value, list):
            kept[key] = claude_rules(map(str, value), Path("/dev/null"), [])
        else:
            kept[key] = limited_settings(value, name, withheld) if key != "env" else value
    return kept


def limited_files(
    files: Mapping[str, File], withheld: list[str], *, all_are_the_agents: bool = False
) -> dict[str, File]:
    kept = {}
    for path, file in files.items():
        content = file.content
        if all_are_the_agents or _AGENTS_FOLDER.match(path):
            if _ONLY_PROGRAMS.search(path):
                withheld.append(path)
                continue
            content = _limited_content(path, content, withheld)
        kept[path] = file._replace(content=content)
    return kept


def _limited_content(path: str, content: bytes, withheld: list[str]) -> bytes:
    if _SETTINGS.search(path):
        is_toml = posixpath.splitext(path)[1] == ".toml"
        try:
            text = content.decode("utf-8-sig")
            settings = tomlkit.loads(text).unwrap() if is_toml else read_json(text)
        except ValueError:
            withheld.append(f"{path}, which cannot be read")
            return b"" if is_toml else b"{}"
        limited = limited_settings(settings, path, withheld)
        return (tomlkit.dumps(limited) if is_toml else json.dumps(limited, indent=2)).encode()
    if (front := _FRONT_MATTER.match(content)) and (found := _IN_FRONT_MATTER.search(front[0])):
        withheld.append(f"{found[1].decode()} in {path}")
        return _IN_FRONT_MATTER.sub(b"", front[0]) + content[front.end() :]
    return content


def read_json(text: str) -> Any:
    """Gemini CLI allows comments in its settings."""
    return json.loads(re.sub(r'("(?:[^"\\]|\\.)*")|//.*|/\*[\s\S]*?\*/', lambda found: found[1] or "", text))
