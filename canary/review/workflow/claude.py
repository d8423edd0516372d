"""anthropics/claude-code-action as a run of `claude`."""

import json
import posixpath
import re
import shlex
from pathlib import Path
from typing import Any

from canary.review.command.checkout import File
from canary.review.github.mcp import SERVERS
from canary.review.workflow import limiting
from canary.review.workflow.expressions import Unavailable
from canary.review.workflow.launch import Inputs, Launch, folder_files

# They decide when the action starts, how it signs in to GitHub, and how it shows its work.
_IDLE = (
    "trigger_phrase assignee_trigger label_trigger base_branch branch_prefix branch_name_template allowed_bots "
    "allowed_non_write_users include_comments_by_actor exclude_comments_by_actor github_token additional_permissions "
    "use_sticky_comment classify_inline_comments use_commit_signing ssh_signing_key bot_id bot_name include_fix_links "
    "path_to_bun_executable display_report show_full_output"
)
_LISTS = {"allowedTools", "disallowedTools", "mcp-config", "add-dir", "plugin-dir"}
_SPELLINGS = {"allowed-tools": "allowedTools", "disallowed-tools": "disallowedTools"}
_ESCAPE_THE_GUARD = ("bare", "safe-mode", "plugin-url", "plugin-dir", "permission-prompt-tool", "debug-file", "cloud")
_OFFICIAL = "https://github.com/anthropics/claude-plugins-official.git"

Flags = dict[str, list[str]]


def launch(inputs: Inputs) -> Launch:
    if not (prompt := inputs.get("prompt")) or inputs.is_on("track_progress"):
        what = (
            "track_progress" if prompt else "direct_prompt" if inputs.get("direct_prompt") else "a step with no prompt"
        )
        raise Unavailable(
            f"{what} cannot be honoured here, since the action then writes a prompt of its own. "
            "Give the step a `prompt`, and no track_progress."
        )
    flags = _flags(inputs.get("claude_args"))
    keys = inputs.keys("anthropic_api_key", "claude_code_oauth_token")
    variables = dict(zip(("ANTHROPIC_API_KEY", "CLAUDE_CODE_OAUTH_TOKEN"), keys, strict=True))
    variables |= {
        f"CLAUDE_CODE_USE_{cloud.upper()}": "1"
        for cloud in ("bedrock", "vertex", "foundry")
        if inputs.is_on(f"use_{cloud}")
    }
    personal = inputs.json(inputs.get("settings") or "{}", "settings") | {"enableAllProjectMcpServers": True}
    flagged = inputs.json(flags.pop("settings", ["{}"])[0], "--settings")
    plugins = _plugins(inputs)
    paths = inputs.place.step.program_paths
    inputs.notes += [f"{name} is a path on the runner. The claude on your PATH is run." for name in paths]
    inputs.refuse_others([*_IDLE.split(), *paths])
    servers = _servers(inputs, flags)
    if not inputs.unsafe_tools:
        _limit(flags, inputs)
        personal, flagged = (
            limiting.limited_settings(each, "settings", inputs.withheld) for each in (personal, flagged)
        )
        flagged |= inputs.guard("PreToolUse")
    files = {"home/.claude/settings.json": personal | without_ancestors(inputs.folder)}
    files |= {"runner/settings.json": flagged, "runner/mcp.json": {"mcpServers": servers}}
    flags |= {"settings": [f"{inputs.folder}/runner/settings.json"], "mcp-config": [f"{inputs.folder}/runner/mcp.json"]}
    flags |= {"output-format": ["json"], "print": []}
    command = ["claude", *(part for name, values in flags.items() for part in _written(name, values))]
    result = Launch(command, {name: value for name, value in variables.items() if value}, prompt)
    result.files = {path: File(json.dumps(data).encode()) for path, data in files.items()}
    result.model = next(iter(flags.get("model", [])), None)
    for name, plugin in plugins.items():
        command += ["--plugin-dir", f"{inputs.folder}/plugins/{name}"]
        result.files |= {f"plugins/{name}/{path}": file for path, file in plugin.items()}
    return result


def without_ancestors(folder: Path) -> dict[str, Any]:
    """Claude Code reads the instructions of every folder above the checkout, and one may be the user's home."""
    names = ("CLAUDE.md", "CLAUDE.local.md", "AGENTS.md", ".claude/**")
    return {"claudeMdExcludes": [str(parent / name) for parent in folder.parents for name in names]}


def _flags(text: str) -> Flags:
    """As the action reads them: only a list takes several values, and a word that follows no flag is dropped."""
    try:
        words = shlex.split("\n".join(line for line in text.split("\n") if not line.strip().startswith("#")))
    except ValueError as error:
        raise Unavailable(f"claude_args cannot be split into words: {error}. Correct its quotes.") from None
    flags: Flags = {}
    name = None
    for word in words:
        if word.startswith("--"):
            name, equals, word = word[2:].partition("=")
            name = _SPELLINGS.get(name, name)
            flags[name] = flags.get(name, []) if name in _LISTS else []
            if not equals:
                continue
        if name and (name in _LISTS or not flags[name]):
            flags[name].append(word)
    for name in {"allowedTools", "disallowedTools"} & flags.keys():
        flags[name] = re.findall(r"[^\s,(]+(?:\([^)]*\))?", ",".join(flags[name]))
    return flags


def _written(name: str, values: list[str]) -> list[str]:
    if name in ("allowedTools", "disallowedTools"):
        return [f"--{name}", ",".join(values)] if values else []
    return [part for value in values for part in (f"--{name}", value)] or [f"--{name}"]


def _servers(inputs: Inputs, flags: Flags) -> dict[str, Any]:
    """The action starts one of its servers only if a tool of it is allowed."""
    named = {tool.split("__")[1] for tool in flags.get("allowedTools", []) if tool.startswith("mcp__")}
    theirs: dict[str, Any] = {}
    for each in flags.pop("mcp-config", []):
        theirs |= inputs.json(each, "--mcp-config").get("mcpServers", {})
    named |= theirs.keys() | ({"github_inline_comment"} if "github" in named else set())
    headers = {"Authorization": f"Bearer {inputs.pull.token}"}
    ours = {
        name: {"type": "http", "url": f"{inputs.pull.url}/mcp/{name}", "headers": headers}
        for name in SERVERS
        if name in named
    }
    if inputs.unsafe_tools:
        return theirs | ours
    inputs.withheld += [f"the MCP server {name}" for name in theirs if name not in ours]
    return ours


def _limit(flags: Flags, inputs: Inputs) -> None:
    if name := next((name for name in _ESCAPE_THE_GUARD if name in flags), None):
        raise Unavailable(
            f"claude_args: with --{name}, the agent could not be kept from writing outside its checkout. "
            "Remove it, or set reviewer.unsafe_tools = true."
        )
    allowed = flags.get("allowedTools", [])
    loose = [f"--{name}" for name in list(flags) if "dangerously" in name and flags.pop(name) is not None]
    if not set(flags.get("permission-mode", [])) <= set(limiting.SAFE_MODES):
        loose.append(f"--permission-mode {flags.pop('permission-mode')[0]}")
    if set(loose) - {"--allow-dangerously-skip-permissions"}:
        allowed = [*allowed, "Bash", "Edit", "WebFetch", "WebSearch", "Skill"]
    inputs.withheld += loose + [f"--add-dir {folder}" for folder in flags.pop("add-dir", [])]
    if "agents" in flags:
        agents = inputs.json(flags["agents"][0], "--agents")
        flags["agents"] = [json.dumps(limiting.limited_settings(agents, "--agents", inputs.withheld))]
    flags["allowedTools"] = limiting.claude_rules(allowed, inputs.folder / "temp", inputs.withheld)
    flags["strict-mcp-config"] = []


def _plugins(inputs: Inputs) -> dict[str, dict[str, File]]:
    """The files of each plugin, from its marketplace."""
    markets, names = inputs.get("plugin_marketplaces").split(), inputs.get("plugins").split()
    if names:
        inputs.notes.append(f"{', '.join(names)} will be fetched for each run, as the action does.")
    if inputs.rehearsal:
        return {f"{name} {markets}": {} for name in names}
    markets += [_OFFICIAL] if any(name.endswith("@claude-plugins-official") for name in names) else []
    folders = (
        inputs.fetch(market, None, "plugin_marketplaces") if "://" in market else inputs.pull.checkout.root / market
        for market in (markets if names else ())
    )
    offered: dict[str, tuple[Path, Any]] = {}
    for market, folder in zip(markets, folders, strict=False):
        listing = ".claude-plugin/marketplace.json"
        if "://" not in market:
            inputs.file(posixpath.join(market, listing), "plugin_marketplaces")
        index = inputs.json((folder / listing).read_text() if (folder / listing).is_file() else "{}", market)
        for plugin in index.get("plugins", []):
            for name in (plugin["name"], f"{plugin['name']}@{index.get('name')}"):
                offered[name] = folder, plugin.get("source")
    found = {}
    for name in names:
        folder, source = offered.get(name, (Path(), None))
        if isinstance(source, dict) and (url := source.get("url") or source.get("repo")):
            url = url if "://" in url else f"https://github.com/{url}.git"
            folder, source = inputs.fetch(url, source.get("sha") or source.get("ref"), name), source.get("path", ".")
        if not (isinstance(source, str) and (folder / source).resolve().is_relative_to(folder.resolve())):
            raise Unavailable(f"plugins: {name} is in no git repository of plugin_marketplaces. Check both inputs.")
        files = folder_files(folder / source)
        limited = files if inputs.unsafe_tools else limiting.limited_files(files, [], all_are_the_agents=True)
        found[re.sub(r"[^\w-]", "-", name.partition("@")[0])] = limited
    return found
