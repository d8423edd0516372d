"""A step's inputs and variables with their expressions worked out, and the program that they come to."""

import atexit
import json
import os
import re
import shutil
import subprocess
import tempfile
import threading
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from typing import Any

from canary.review.command.checkout import BASE_BRANCH, BRANCH, File
from canary.review.github import runner
from canary.review.github.pull import NUMBER, PullRequest
from canary.review.workflow.expressions import EXPRESSION, Later, Unavailable, Unset, as_text, evaluate, render
from canary.review.workflow.guard import hook_command
from canary.review.workflow.steps import Place
from canary.system.git import child_environment

SKIPPED: Mapping[str, str] = {}
"""The outputs of a step whose `if` is false."""
_FETCH_SECONDS = 120
_FETCHING = threading.Lock()
_API = re.compile(r"https://api\.github\.com\b")
_IN_TMP = re.compile(r"(?<![\w./}-])/tmp/([\w.${}-]{1,200})")


@dataclass
class Launch:
    command: list[str]
    variables: dict[str, str] = field(default_factory=dict)
    stdin: str = ""
    start: str = "."
    files: dict[str, File] = field(default_factory=dict)
    """To be written first, by their paths from the case's scratch folder."""
    reply_file: str | None = None
    model: str | None = None
    version: str | None = None
    """Of the program, if the step pins one."""


def localised(text: str, folder: Path, url: str) -> str:
    """A runner has /tmp to itself, while our cases run side by side."""

    def own(found: re.Match[str]) -> str:
        return found[0] if Path(found[0]).is_dir() else f"{folder}/temp/{found[1]}"

    return _API.sub(url, _IN_TMP.sub(own, text))


class Inputs:
    """One step, for one pull request. A rehearsal reads no secret and fetches nothing."""

    def __init__(
        self,
        place: Place,
        pull: PullRequest,
        event: str,
        own_files: Mapping[str, File],
        unlimited_files: Mapping[str, File],
        outputs: Mapping[int, Mapping[str, str] | None],
        exported: Mapping[str, str],
        *,
        unsafe_tools: bool,
        rehearsal: bool,
    ) -> None:
        """`outputs`, by a step's number, and `exported` come from the steps that ran before it."""
        self.place, self.pull, self.own_files = place, pull, own_files
        self.unsafe_tools, self.rehearsal = unsafe_tools, rehearsal
        self.folder = pull.checkout.root.parent
        self.secrets: set[str] = set()
        self.unset: set[str] = set()
        self.expressions: set[str] = set()
        self.withheld: list[str] = []
        """What the step grants and the agent does not get."""
        self.notes: list[str] = []
        self._outputs, self._unlimited_files = outputs, unlimited_files
        self._given = {name.lower(): value for name, value in place.step.with_.items()}
        self._read: set[str] = set()
        self.env: dict[str, str] = {}
        self._contexts: dict[str, Any] = {
            "github": runner.context(pull, event) | {"event": runner.event(pull, event)},
            "runner": {"os": "Linux", "arch": "X64", "temp": str(self.folder / "temp")},
            "job": {"status": "success"},
            "env": self.env,
            "secrets": self._secret,
            "vars": self._variable,
            "inputs": self._workflow_input,
            "matrix": self._matrix,
            "steps": lambda step: {
                "outputs": partial(self._output, step),
                **dict.fromkeys(("outcome", "conclusion"), self._outcome(step)),
            },
            "needs": lambda job: {"outputs": partial(self._output, job, context="needs"), "result": "success"},
        }
        for level in (place.workflow.env, place.job.env, None, place.step.env):
            self.env |= exported if level is None else {name: self._entry(name, text) for name, text in level.items()}

    def render(self, text: str, what: str) -> str:
        self.expressions.update(" ".join(each.split()) for each in EXPRESSION.findall(text))
        try:
            return render(localised(text, self.folder, self.pull.url), self._contexts)
        except Unavailable as cause:
            raise Unavailable(f"{what}: {cause}") from None

    def get(self, name: str) -> str:
        self._read.add(name)
        return self.render(self._given.get(name, ""), name).strip()

    def option(self, name: str) -> str:
        """Like `get`, for an input that is left out when it is nothing but an unset variable."""
        value = self._whole(name)
        return "" if isinstance(value, Unset) and value.names[0].startswith("vars.") else self.get(name)

    def is_on(self, name: str) -> bool:
        return self.option(name).lower() == "true"

    def keys(self, *names: str) -> list[str]:
        """Inputs that stand in for one another, of which one is enough."""
        values = [self._key(name) for name in names]
        unset = [value for value in values if isinstance(value, Unset)]
        if unset and not any(values):
            raise Unavailable(f"{' or '.join(names)}: {Unset(sum((each.names for each in unset), ())).error()}")
        return [as_text(value or "").strip() for value in values]

    def json(self, text: str, what: str) -> Any:
        """`text` is JSON, or the path of a file that holds it."""
        try:
            return json.loads(text if text.lstrip().startswith(("{", "[")) else self.file(text, what))
        except ValueError as error:
            raise Unavailable(f"{what} is not valid JSON: {error}. Correct it.") from None

    def file(self, name: str, what: str) -> str:
        """One of the reviewer's own files, or one that an earlier step has written."""
        path = os.path.relpath(self.pull.checkout.root / name, self.pull.checkout.root)
        if self._outputs and not self.rehearsal and (written := self.pull.checkout.root / path).is_file():
            return written.read_text(encoding="utf-8-sig", errors="replace")
        if path in self.own_files:
            return self.own_files[path].content.decode("utf-8-sig", errors="replace")
        if self._outputs and self.rehearsal:
            return "{}"
        raise Unavailable(
            f'{what} names "{name}", which is not among the reviewer\'s files. '
            "Check that it is committed and, if its name is computed, add it to reviewer.watch."
        )

    def guard(self, event: str) -> dict[str, Any]:
        """The settings that make an agent ask the guard. Where we are installed is no part of a fingerprint."""
        command = "guard" if self.rehearsal else hook_command(self.pull.checkout.root, self.folder / "temp")
        return {"hooks": {event: [{"matcher": ".*", "hooks": [{"type": "command", "command": command}]}]}}

    def original(self, path: str) -> str:
        """A file of settings as it is committed, or nothing."""
        return self._unlimited_files.get(path, File(b"")).content.decode("utf-8-sig", errors="replace")

    def refuse_others(self, idle: Collection[str]) -> None:
        """`idle` are the inputs that cannot change a review."""
        for name in sorted(self._given.keys() - self._read - set(idle)):
            if self.option(name).lower() not in ("", "false"):
                raise Unavailable(
                    f"the input {name} cannot be honoured here, and a test without it would be of another reviewer. "
                    "Remove it, or name a command that does the same."
                )

    def fetch(self, url: str, ref: str | None, what: str) -> Path:
        """A repository that the step would download. It is fetched once, so that both sides get the same."""
        with _FETCHING:
            found = _fetch(url, ref)
        if isinstance(found, str):
            raise Unavailable(f"{what}: {url} could not be fetched ({found}). Check the network, and try again.")
        return found

    def _whole(self, name: str) -> Any:
        self._read.add(name)
        if found := EXPRESSION.fullmatch(self._given.get(name, "").strip()):
            try:
                if isinstance(value := evaluate(found[1], self._contexts), Unset):
                    self.expressions.add(found[1].strip())
                    return value
            except Unavailable as cause:
                raise Unavailable(f"{name}: {cause}") from None
        return self.get(name)

    def _key(self, name: str) -> Any:
        """A variable that the workflow does not set is one that a vault's action would."""
        value, found = self._whole(name), re.fullmatch(r"\$\{\{\s*env\.(\w+)\s*\}\}", self._given.get(name, ""))
        return self._secret(found[1]) if found and found[1] not in self.env else value

    def _entry(self, name: str, text: str) -> str:
        return self.pull.token if runner.TOKEN_NAME.search(name) else self.render(text, f"env.{name}")

    def _secret(self, name: str) -> str | Unset:
        if runner.TOKEN_NAME.search(name):
            return self.pull.token
        if self.rehearsal:
            return f"<secrets.{name.upper()}>"
        value = self._variable(name, "secrets")
        if isinstance(value, str) and len(value) > 7:
            self.secrets.add(value)
        return value

    def _variable(self, name: str, context: str = "vars") -> str | Unset:
        value = child_environment().get(name.upper())
        if value is None:
            self.unset.add(f"{context}.{name.upper()}")
            return Unset((f"{context}.{name.upper()}",))
        return self.pull.token if runner.holds_github_token(value) else value.strip()

    def _workflow_input(self, name: str) -> Any:
        """A pull request gives no inputs. A workflow that is only ever called or dispatched gets their defaults."""
        triggers = self.place.workflow.triggers
        if not {"pull_request", "pull_request_target"}.isdisjoint(triggers):
            return None
        for trigger in triggers.values():
            declared = trigger.get("inputs") if isinstance(trigger, dict) else None
            if isinstance(declared, dict) and isinstance(about := declared.get(name), dict):
                if not about.get("default") and (known := self._of_the_pull(f"inputs.{name}")):
                    return known
                if "default" not in about and about.get("required") == "true":
                    raise Unavailable(f"inputs.{name} comes from whoever starts the workflow. Give it a default.")
                self.notes.append(f"inputs.{name} takes its default, whatever a calling workflow passes.")
                value = render(about.get("default", ""), self._contexts)
                return value == "true" if about.get("type") == "boolean" else value
        return None

    def _of_the_pull(self, reference: str) -> str | None:
        """For what comes from a caller, a job or an action that cannot be run, where its name leaves no doubt."""
        name = re.sub(
            r"^(pr|pull_request|pull)_|_(sha|oid)$", "", reference.rpartition(".")[2].lower().replace("-", "_")
        )
        meanings = {
            **dict.fromkeys(("token", "github_token"), ("token", self.pull.token)),
            **dict.fromkeys(("number", "pr"), ("number", str(NUMBER))),
            "base": ("base commit", self.pull.checkout.base),
            "head": ("head commit", self.pull.checkout.head),
            "base_ref": ("base branch", BASE_BRANCH),
            "head_ref": ("branch", BRANCH),
        }
        if re.search(r"[._-](pr|pull.request)([._-]|(info|details|data|meta))", reference.lower()):
            about = self.pull.pull()
            meanings |= {key: (key, about[key] or "") for key in ("title", "body")}
            meanings |= {"url": ("address", about["html_url"]), "author": ("author", about["user"]["login"])}
        if name not in meanings:
            return None
        self.notes.append(f"{reference} is taken to be the pull request's {meanings[name][0]}.")
        return meanings[name][1]

    def _matrix(self, name: str) -> Any:
        strategy = self.place.job.strategy
        matrix = strategy.get("matrix") if isinstance(strategy, dict) else None
        values = matrix.get(name) if isinstance(matrix, dict) and "include" not in matrix else None
        if isinstance(values, list) and len(values) == 1:
            return values[0]
        raise Unavailable(f"matrix.{name} has no single value, so the step is several reviewers. Give it one value.")

    def _outcome(self, source: str) -> str:
        numbers = (each.number for each in self.place.earlier() if each.step.id == source)
        return "skipped" if any(self._outputs.get(number) is SKIPPED for number in numbers) else "success"

    def _output(self, source: str, name: str, context: str = "steps") -> str:
        place = next((each for each in self.place.earlier() if each.step.id == source and context == "steps"), None)
        if place and place.number in self._outputs:
            given = self._outputs[place.number]
            return Later(f"<{source}.{name}>") if given is None else given.get(name, "")
        known = None if place and place.step.run else self._of_the_pull(f"{context}.{source}.outputs.{name}")
        if known is not None:
            return known
        origin = "step" if context == "steps" else "job"
        raise Unavailable(
            f"{context}.{source}.outputs.{name} comes from a {origin} that is not run. Write its value in the step."
        )


@cache
def _fetch(url: str, ref: str | None) -> Path | str:
    """The folder, or git's complaint."""
    if not url.startswith("https://"):
        return "only https is fetched"
    folder = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    environment = child_environment() | {"GIT_TERMINAL_PROMPT": "0"}
    steps = (["init", "-q"], ["fetch", "-q", "--depth=1", "--", url, ref or "HEAD"], ["read-tree", "-um", "FETCH_HEAD"])
    try:
        for step in steps:
            command = ["git", "-c", "core.symlinks=false", *step]
            subprocess.run(
                command, cwd=folder, env=environment, capture_output=True, check=True, timeout=_FETCH_SECONDS
            )
    except subprocess.SubprocessError as error:
        return " ".join((getattr(error, "stderr", None) or b"it took too long").decode(errors="replace").split())[-150:]
    shutil.rmtree(folder / ".git")
    return folder


def folder_files(folder: Path) -> dict[str, File]:
    return {
        file.relative_to(folder).as_posix(): File(file.read_bytes(), os.access(file, os.X_OK))
        for file in sorted(folder.rglob("*"))
        if file.is_file()
    }
