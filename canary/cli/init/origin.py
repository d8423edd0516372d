"""How a hook can reach this program, which is in no package index: where it came from, or where it is now."""

import json
import shlex
import shutil
import sys
from importlib import metadata
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from urllib.request import url2pathname

from canary.system.errors import UsageError
from canary.system.git import Repository

PORTABLE_COMMAND = "canary hook"


def hook_command() -> str:
    """A command that still works from a shell or an editor in which no virtual environment is active."""
    found = shutil.which("canary")
    if found and not (Path(found).parent.parent / "pyvenv.cfg").exists():
        return PORTABLE_COMMAND
    return own_hook_command()


def own_hook_command() -> str:
    # -P, or a `git.py` at the top of the user's repository would be imported in place of ours.
    return shlex.join([sys.executable, "-P", "-m", "canary", "hook"])


def hook_repo() -> dict[str, Any]:
    """Our item for pre-commit's `repos`: a git URL if one is known, since that works for teammates too."""
    record = metadata.distribution("patch-review-canary").read_text("direct_url.json")
    if source := git_source(json.loads(record or "{}")):
        return {"repo": source[0], "rev": source[1], "hooks": [{"id": "canary"}]}
    hook = {"id": "canary", "name": "canary", "entry": hook_command(), "language": "system", "stages": ["pre-push"]}
    return {"repo": "local", "hooks": [hook | {"always_run": True, "pass_filenames": False, "verbose": True}]}


def git_source(direct_url: dict[str, Any]) -> tuple[str, str] | None:
    """The URL and commit that an installer's record leads to."""
    if direct_url.get("vcs_info", {}).get("vcs") == "git":
        return _without_login(direct_url["url"]), direct_url["vcs_info"]["commit_id"]
    if "dir_info" not in direct_url or direct_url["dir_info"].get("editable"):
        return None
    folder = Path(url2pathname(urlsplit(direct_url["url"]).path))
    try:
        clone = Repository.at(folder)
        url, commit = clone.run("remote", "get-url", "origin"), clone.run("rev-parse", "HEAD")
        published = clone.run("for-each-ref", "--count=1", "--contains", commit, "refs/remotes/origin")
    except UsageError:
        return None
    is_ours = clone.ask("cat-file", "-e", "HEAD:canary/hook") is not None  # Not a project that vendors us.
    return (_without_login(url), commit) if published and is_ours and ":" in url else None


def _without_login(url: str) -> str:
    """The URL goes into a committed file, and over HTTP its user part is a token."""
    parts = urlsplit(url)
    return parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl() if url.startswith("http") else url
