"""What a step comes to: a script's shell, or the program behind an action."""

import json
import os
import re
import shlex
import tomllib
from collections.abc import Callable
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

import tomlkit

from canary.config.mentions import AGENTS, is_instruction
from canary.review.command import pr_agent
from canary.review.command.checkout import File
from canary.review.workflow import claude, limiting
from canary.review.workflow.expressions import Unavailable
from canary.review.workflow.guard import COMMANDS
from canary.review.workflow.launch import Inputs, Launch, folder_files

_SHELLS = {
    "": "bash -e {0}",
    "bash": "bash --noprofile --norc -eo pipefail {0}",
    "sh": "sh -e {0}",
    "python": "python {0}",
}
_UNGUARDED = re.compile(
    r"--dangerously-bypass-approvals-and-sandbox|danger-full-access|\bcodex\b(?:.|\\\n){0,500}--(yolo|add-dir)"
    r"|\bclaude\b(?:.|\\\n){0,500}--(bare|safe-mode|setting-sources)\b"
)
_CODEX_CONFIG = "home/.codex/config.toml"
_NOT_IN_TMP = {"exclude_slash_tmp": True}
_PROFILES = {":read-only": "read-only", ":workspace": "workspace-write"}
_CODEX_LOOSENING = re.compile(r"--(yolo|dangerously-.*|full-auto|approve-for-me|trust)")
_CODEX_LOOSE_KEY = re.compile(r"(.*\.)?(sandbox\w*|mcp_servers|notify|hooks|\w*permissions|approval\w*|projects)\b")
_GEMINIS_COMMANDS = re.compile(r"/gemini-(review|invoke|triage|scheduled-triage|plan-execute|issue-fixer)\b")
_GEMINIS_VARIABLES = {
    "gemini_model": "GEMINI_MODEL",
    "gcp_project_id": "GOOGLE_CLOUD_PROJECT",
    "gcp_location": "GOOGLE_CLOUD_LOCATION",
    "use_vertex_ai": "GOOGLE_GENAI_USE_VERTEXAI",
}
_GEMINIS_IDLE = (
    "gcp_service_account gcp_workload_identity_provider gcp_token_format gcp_access_token_scopes gemini_debug "
    "upload_artifacts use_pnpm workflow_name github_pr_number github_issue_number"
)


def _script(inputs: Inputs) -> Launch:
    place = inputs.place
    shell, text = inputs.render(place.setting("shell"), "shell"), inputs.render(place.step.run, "run")
    template = _SHELLS.get(shell, shell)
    if "{0}" not in template:
        raise Unavailable(f"shell: {shell} cannot be honoured here. Use bash, sh or python, or a command with {{0}}.")
    script = "runner/script"
    command = [word.replace("{0}", f"{inputs.folder}/{script}") for word in template.split()]
    start = inputs.render(place.setting("working_directory"), "working-directory") or "."
    files, for_claude = {script: File(text.encode())}, claude.without_ancestors(inputs.folder)
    if not inputs.unsafe_tools:
        own = (
            file
            for path, file in inputs.own_files.items()
            if not (path.endswith(".md") or is_instruction(path, AGENTS))
        )
        for each in (text, *(file.content.decode(errors="replace") for file in own)):
            if found := _UNGUARDED.search(each):
                raise Unavailable(
                    f"with {found[0].split()[-1]}, the agent could not be kept from writing outside its checkout. "
                    "Remove it, or set reviewer.unsafe_tools = true."
                )
        for_claude |= inputs.guard("PreToolUse")
        files |= _as_json({"home/.gemini/settings.json": inputs.guard("BeforeTool")})
        files[_CODEX_CONFIG] = File(tomlkit.dumps({"sandbox_workspace_write": _NOT_IN_TMP}).encode())
    return Launch(command, start=start, files=files | _as_json({"home/.claude/settings.json": for_claude}))


def _codex(inputs: Inputs) -> Launch:
    def either(name: str) -> str:
        text, file = inputs.get(name), inputs.get(f"{name}-file")
        if text and file:
            raise Unavailable(f"{name} and {name}-file are both given. Remove one.")
        return inputs.file(file, f"{name}-file") if file else text

    prompt, schema, model = either("prompt"), either("output-schema"), inputs.option("model")
    if not prompt:
        raise Unavailable("it has neither prompt nor prompt-file. Give it one.")
    command = ["codex", "exec", "--skip-git-repo-check", "--json"]
    command += ["--output-schema", f"{inputs.folder}/runner/schema.json"] if schema else []
    command += ["--model", model] if model else []
    command += ["--config", f'model_reasoning_effort="{effort}"'] if (effort := inputs.option("effort")) else []
    more = inputs.get("codex-args")
    try:
        words = [str(word) for word in (json.loads(more) if more.startswith("[") else shlex.split(more))]
    except ValueError as error:
        raise Unavailable(f"codex-args cannot be split into words: {error}. Correct its quotes.") from None
    [key], sandbox = inputs.keys("openai-api-key"), _codex_sandbox(inputs, words)
    config: dict[str, Any] = {"model_provider": "workflow", "model_providers": {"workflow": _provider(inputs, key)}}
    if not inputs.unsafe_tools:
        words = _limited_codex_arguments(words, inputs.withheld)
        config["sandbox_workspace_write"] = _NOT_IN_TMP | {"network_access": sandbox == "danger-full-access"}
        if sandbox == "danger-full-access":
            inputs.withheld.append("sandbox: danger-full-access")
            sandbox = "workspace-write"
    if (home := inputs.get("codex-home")) and not home.startswith((f"{inputs.folder}/temp", "/home/", "~")):
        raise Unavailable("the input codex-home cannot be honoured here. Move its settings to codex-args.")
    command += [*(word for word in words if word != "--json"), "--sandbox", sandbox]
    launch = Launch(command, {"CODEX_PROVIDER_KEY": key}, prompt, inputs.get("working-directory") or ".")
    launch.files = {_CODEX_CONFIG: File(tomlkit.dumps(config).encode()), "runner/schema.json": File(schema.encode())}
    launch.model, launch.version = model or None, _version(inputs.option("codex-version"), "codex-version")
    inputs.refuse_others(("output-file", "codex-user", "allow-users", "allow-bots", "allow-bot-users"))
    return launch


def _codex_sandbox(inputs: Inputs, words: list[str]) -> str:
    profile, sandbox = inputs.get("permission-profile"), inputs.get("sandbox")
    if profile and profile not in _PROFILES:
        raise Unavailable(f"permission-profile: {profile} cannot be honoured here. Use {' or '.join(_PROFILES)}.")
    if inputs.get("safety-strategy") == "read-only" or {"read-only", "--sandbox=read-only"} & set(words):
        return "read-only"
    return _PROFILES.get(profile) or sandbox or "workspace-write"


def _provider(inputs: Inputs, key: str) -> dict[str, Any]:
    """In place of the action's proxy, which only adds the key."""
    url = inputs.option("responses-api-endpoint").replace("/responses", "") or inputs.env.get("OPENAI_BASE_URL")
    if not (url or inputs.rehearsal):
        url = os.environ.get("OPENAI_BASE_URL")
    base, _, query = (url or "https://api.openai.com/v1").partition("?")
    variable = "CODEX_PROVIDER_KEY" if key else "OPENAI_API_KEY"
    provider = {"name": "Workflow", "base_url": base, "wire_api": "responses", "env_key": variable}
    return provider | {"query_params": dict(parse_qsl(query))}


def _limited_codex_arguments(words: list[str], withheld: list[str]) -> list[str]:
    kept, waiting = [], list(words)
    while waiting:
        taken = [waiting.pop(0)]
        flag, equals, value = taken[0].partition("=")
        if flag in ("-c", "--config", "-s", "--sandbox", "--add-dir", "-C", "--cd") and not equals and waiting:
            taken.append(value := waiting.pop(0))
        is_loose_key = flag in ("-c", "--config") and _CODEX_LOOSE_KEY.match(value.partition("=")[0])
        is_loose = is_loose_key and not value.startswith("sandbox_workspace_write.network_access")
        if is_loose or flag in ("-s", "--sandbox", "--add-dir", "-C", "--cd") or _CODEX_LOOSENING.fullmatch(flag):
            withheld.append(" ".join(taken))
        else:
            kept += taken
    return kept


def _gemini(inputs: Inputs) -> Launch:
    prompt = inputs.get("prompt") or "You are a helpful assistant."
    variables = {variable: inputs.option(name) for name, variable in _GEMINIS_VARIABLES.items()}
    variables |= zip(("GEMINI_API_KEY", "GOOGLE_API_KEY"), inputs.keys("gemini_api_key", "google_api_key"), strict=True)
    variables = {name: value for name, value in variables.items() if value} | {"GEMINI_CLI_TRUST_WORKSPACE": "true"}
    try:
        project = limiting.read_json(inputs.get("settings") or inputs.original(".gemini/settings.json") or "{}")
        servers = dict(project.pop("mcpServers", {}))
        # In a workflow it keeps nearly every variable from its shell. These lead gh to the local pull request.
        redaction = project.setdefault("security", {}).setdefault("environmentVariableRedaction", {})
        redaction["allowed"] = [*redaction.get("allowed", []), "GH_HOST", "GH_REPO", "GIT_CONFIG_NOSYSTEM"]
    except (ValueError, AttributeError, TypeError) as error:
        raise Unavailable(f"settings is not a JSON object: {error}. Correct it.") from None
    project.pop("telemetry", None)
    for name, server in list(servers.items()):
        if re.search(r"github-mcp-server|githubcopilot\.com/mcp|server-github", json.dumps(server)):
            headers = {"Authorization": f"Bearer {inputs.pull.token}"}
            lists = {key: server[key] for key in ("includeTools", "excludeTools") if key in server}
            servers[name] = {"httpUrl": f"{inputs.pull.url}/mcp/github", "headers": headers, **lists}
        elif not inputs.unsafe_tools:
            inputs.withheld.append(f"the MCP server {name}")
            del servers[name]
    sign_in = "vertex-ai" if variables.get("GOOGLE_GENAI_USE_VERTEXAI") == "true" else "gemini-api-key"
    personal: dict[str, Any] = {
        "security": {"auth": {"selectedType": sign_in}},
        "privacy": {"usageStatisticsEnabled": False},
    }
    files, approval = _geminis_downloads(inputs, prompt), ["--yolo"]
    if not inputs.unsafe_tools:
        project = limiting.limited_settings(project, "settings", inputs.withheld)
        personal |= inputs.guard("BeforeTool")
        files["runner/policy.toml"] = File(_gemini_policy().encode())
        approval = ["--policy", f"{inputs.folder}/runner/policy.toml"]
        inputs.notes.append("Of shell commands, the agent may run only git, gh and others that read.")
    files |= _as_json(
        {"repo/.gemini/settings.json": project | {"mcpServers": servers}, "home/.gemini/settings.json": personal}
    )
    version = _version(inputs.option("gemini_cli_version"), "gemini_cli_version")
    inputs.refuse_others(_GEMINIS_IDLE.split())
    command = ["gemini", *approval, "--output-format", "json", f"--prompt={prompt}"]
    return Launch(command, variables, files=files, model=variables.get("GEMINI_MODEL"), version=version)


def _gemini_policy() -> str:
    """In place of --yolo. The priorities are low, so that the step's own `tools` settings outrank them."""
    shell = {"toolName": "run_shell_command", "decision": "allow", "priority": 3, "commandPrefix": list(COMMANDS)}
    shell |= {"allowRedirection": True}
    others = [{"toolName": "*", "decision": "allow", "priority": 1}]
    others += [{"toolName": "run_shell_command", "decision": "ask_user", "priority": 2}]
    return tomlkit.dumps({"rule": [*others, shell]})


def _geminis_downloads(inputs: Inputs, prompt: str) -> dict[str, File]:
    """The action's own commands, which it copies over the repository's, and the extensions."""
    wanted = {}
    if _GEMINIS_COMMANDS.match(prompt):
        action, _, ref = inputs.place.step.uses.partition("@")
        wanted["repo/.gemini/commands"] = f"https://github.com/{action}", ref, ".github/commands", "prompt"
    for url in inputs.json(inputs.get("extensions") or "[]", "extensions"):
        wanted[f"home/.gemini/extensions/{str(url).rstrip('/').rpartition('/')[2]}"] = str(url), "", ".", "extensions"
    files: dict[str, File] = {}
    for target, (url, ref, inner, what) in wanted.items():
        inputs.notes.append(f"{url} will be fetched for each run, as the action does.")
        found = {f"{url} {ref}": File(b"")} if inputs.rehearsal else folder_files(inputs.fetch(url, ref, what) / inner)
        found = found if inputs.unsafe_tools else limiting.limited_files(found, [], all_are_the_agents=True)
        files |= {f"{target}/{path}": file for path, file in found.items()}
    return files


def _pr_agent(inputs: Inputs) -> Launch:
    inputs.refuse_others(())
    try:
        settings = tomllib.loads(inputs.original(pr_agent.SETTINGS_FILE))
    except ValueError as error:
        raise Unavailable(f"{pr_agent.SETTINGS_FILE} is not valid TOML: {error}. Correct it.") from None
    given = {
        f"{table}__{key}".upper(): value
        for table, keys in settings.items()
        if isinstance(keys, dict)
        for key, value in keys.items()
    }
    given |= {name.upper().replace(".", "__"): value for name, value in inputs.env.items()}
    for table in ("GITHUB_ACTION", "GITHUB_ACTION_CONFIG"):
        if str(given.get(f"{table}__AUTO_REVIEW", "true")).lower() != "true":
            raise Unavailable("auto_review is off, and PR-Agent's review is the one tool that is run here. Turn it on.")
    inputs.notes.append("PR-Agent's review tool is run. Its describe and improve tools are not.")
    # The action hands these two on under other names.
    variables = {f"OPENAI__{name}": given[f"OPENAI_{name}"] for name in ("KEY", "ORG") if f"OPENAI_{name}" in given}
    fixed = pr_agent.fixed_variables(inputs.pull)
    for name in [name for name in inputs.env if name.upper().replace(".", "__") in fixed]:
        del inputs.env[name]
    variables |= fixed | ({} if inputs.rehearsal else pr_agent.offline_variables("pr-agent"))
    command = ["pr-agent", *pr_agent.arguments(f"{inputs.folder}/review.json")]
    return Launch(command, variables, reply_file="review.json", model=str(given.get("CONFIG__MODEL", "")) or None)


def _version(text: str, name: str) -> str | None:
    if text not in ("", "latest") and not re.fullmatch(r"v?\d+\.\d+\.\d+\S*", text):
        raise Unavailable(f'{name}: "{text}" cannot be checked against the installed program. Pin a version number.')
    return text.removeprefix("v") if text not in ("", "latest") else None


def _as_json(files: dict[str, Any]) -> dict[str, File]:
    return {path: File(json.dumps(data).encode()) for path, data in files.items()}


class Action(NamedTuple):
    launch: Callable[[Inputs], Launch]
    install: str = ""


ACTIONS: dict[str | None, Action] = {
    None: Action(_script),
    "claude": Action(claude.launch, "npm install -g @anthropic-ai/claude-code"),
    "codex": Action(_codex, "npm install -g @openai/codex"),
    "gemini": Action(_gemini, "npm install -g @google/gemini-cli"),
    "pr-agent": Action(_pr_agent, pr_agent.INSTALL),
}
