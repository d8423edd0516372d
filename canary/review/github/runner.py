"""What a job finds on one of GitHub's runners: an empty home, a remote, the event and the variables."""

import json
import os
import re
from collections.abc import Mapping
from pathlib import Path

from canary.review.command.checkout import BASE_BRANCH, BRANCH, File, write_files
from canary.review.github.pull import AUTHOR, HOST, NUMBER, OWNER, REPOSITORY, Json, PullRequest

TOKEN_NAME = re.compile(
    r"(^|_)(GH|GITHUB)([_.]\w+)?_?(TOKEN|PAT)($|_)|(^|_)PAT($|_)|PERSONAL_ACCESS_TOKEN", re.IGNORECASE
)
_TOKEN = re.compile(r"\b(gh[pousr]_[A-Za-z0-9]{20,}|github_pat_\w{20,})")
_PERSONAL = re.compile(
    r"(GH|GITHUB|GIT|GCM|SSH|XDG|ACTIONS|RUNNER)_.*|DBUS_SESSION_BUS_ADDRESS|NETRC|BASH_ENV"
    r"|CLAUDE_CONFIG_DIR|CODEX_HOME|GEMINI_CLI_HOME"
)
# What programs keep in the user's home and need in order to start, or to reach their model.
_IN_HOME = {
    "PYTHONUSERBASE": ".local",
    "ASDF_DATA_DIR": ".asdf",
    "MISE_DATA_DIR": ".local/share/mise",
    "MISE_CONFIG_DIR": ".config/mise",
    "VOLTA_HOME": ".volta",
    "RUSTUP_HOME": ".rustup",
    "UV_CACHE_DIR": ".cache/uv",
    "AWS_CONFIG_FILE": ".aws/config",
    "AWS_SHARED_CREDENTIALS_FILE": ".aws/credentials",
    "GOOGLE_APPLICATION_CREDENTIALS": ".config/gcloud/application_default_credentials.json",
}
_GIT_CONFIG = "[user]\nname = dev\nemail = dev@example.com\n[safe]\nbareRepository = explicit\n"
# gh finds the repository by the push URL, which git is not allowed to use.
_REMOTE = f"""\
[remote "origin"]
url = ../origin.git
pushurl = http://{HOST}/{REPOSITORY}.git
fetch = +refs/heads/*:refs/remotes/origin/*
[protocol "http"]
allow = never
"""


def holds_github_token(value: str) -> bool:
    """By its form, or by being what one of the user's variables for GitHub holds."""
    known = (token.strip() for name, token in os.environ.items() if TOKEN_NAME.search(name))
    return bool(_TOKEN.search(value)) or any(len(token) > 7 and token in value for token in known)


def without_login(environment: Mapping[str, str]) -> dict[str, str]:
    """The user's variables, less all that could act on GitHub in their name or lead to their agents' settings."""
    found = {name: str(Path.home() / path) for name, path in _IN_HOME.items() if (Path.home() / path).exists()}
    return found | {
        name: value
        for name, value in environment.items()
        if not (_PERSONAL.fullmatch(name) or TOKEN_NAME.search(name) or holds_github_token(value))
    }


def event(pull: PullRequest, name: str) -> Json:
    common = {"repository": pull.repository(), "sender": AUTHOR}
    if name == "issue_comment":
        comment = {"id": 1, "body": "", "user": AUTHOR, "author_association": "MEMBER"}
        return common | {"action": "created", "issue": pull.issue(), "comment": comment}
    return common | {"action": "opened", "number": NUMBER, "pull_request": pull.pull()}


def context(pull: PullRequest, event_name: str) -> dict[str, str]:
    """The `github` context, less the event. Each key is also a `GITHUB_` variable."""
    folder = pull.checkout.root.parent
    return {
        "actor": "dev",
        "triggering_actor": "dev",
        "api_url": pull.url,
        "graphql_url": f"{pull.url}/graphql",
        "server_url": f"http://{HOST}",
        "repository": REPOSITORY,
        "repository_owner": OWNER,
        "base_ref": BASE_BRANCH,
        "head_ref": BRANCH,
        "ref": f"refs/pull/{NUMBER}/merge",
        "ref_name": f"{NUMBER}/merge",
        "sha": pull.checkout.head,
        "event_name": event_name,
        "workflow": "Review",
        "job": "review",
        "action": "review",
        "run_id": "1",
        "run_number": "1",
        "run_attempt": "1",
        "token": pull.token,
        "workspace": str(pull.checkout.root),
        **{name: str(folder / "runner" / name) for name in ("event_path", "output", "env", "path", "step_summary")},
    }


def prepare(pull: PullRequest, event_name: str, gh_socket: str) -> dict[str, str]:
    """Lays the runner out beside the checkout, and gives its variables."""
    checkout, folder = pull.checkout, pull.checkout.root.parent
    branches = {BASE_BRANCH: checkout.base, BRANCH: checkout.head}
    texts = {
        "origin.git/HEAD": f"ref: refs/heads/{BASE_BRANCH}\n",
        "origin.git/config": "[core]\nbare = true\n",
        "origin.git/objects/info/alternates": f"{checkout.root}/.git/objects\n",
        **{f"origin.git/refs/heads/{name}": f"{commit}\n" for name, commit in branches.items()},
        **{f"origin.git/refs/pull/{NUMBER}/{name}": f"{checkout.head}\n" for name in ("head", "merge")},
        **{f"repo/.git/refs/remotes/origin/{name}": f"{commit}\n" for name, commit in branches.items()},
        "repo/.git/refs/remotes/origin/HEAD": f"ref: refs/remotes/origin/{BASE_BRANCH}\n",
        "repo/.git/config": (checkout.root / ".git/config").read_text() + _REMOTE,
        "home/.gitconfig": _GIT_CONFIG,
        "home/.config/gh/config.yml": f'version: "1"\nhttp_unix_socket: {gh_socket}\n',
        "runner/event_path": json.dumps(event(pull, event_name)),
        **{f"runner/{name}": "" for name in ("output", "env", "path", "step_summary")},
    }
    write_files(folder, {path: File(text.encode()) for path, text in texts.items()})
    (folder / "temp").mkdir()
    direct = ",".join(filter(None, [os.environ.get("no_proxy") or os.environ.get("NO_PROXY"), "127.0.0.1"]))
    return {
        **{f"GITHUB_{name.upper()}": value for name, value in context(pull, event_name).items()},
        **dict.fromkeys(("CI", "GITHUB_ACTIONS"), "true"),
        **dict.fromkeys(("RUNNER_TEMP", "TMPDIR"), str(folder / "temp")),
        **dict.fromkeys(("NO_PROXY", "no_proxy"), direct),
        "RUNNER_OS": "Linux",
        "HOME": str(folder / "home"),
        "CLAUDE_CONFIG_DIR": str(folder / "home/.claude"),  # Else it finds the user's login in macOS's keychain.
        "GIT_CONFIG_NOSYSTEM": "1",  # On macOS it names the keychain, which holds the user's login.
        "GIT_TERMINAL_PROMPT": "0",
        "GH_CONFIG_DIR": str(folder / "home/.config/gh"),
        "GH_HOST": HOST,
        "GH_REPO": REPOSITORY,
        "GH_TOKEN": pull.token,
        "GH_NO_UPDATE_NOTIFIER": "1",
        "GH_TELEMETRY": "0",
    }
