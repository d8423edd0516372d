"""Reading a workflow file."""

import re
from dataclasses import dataclass
from typing import Any

import yaml
from pydantic import BaseModel, ConfigDict, Field

from canary.system.validation import parse_yaml, validate

_ACTIONS = {
    "claude": r"anthropics/claude-code-action",
    "codex": r"openai/codex-action",
    "gemini": r"google-github-actions/run-gemini-cli",
    "pr-agent": r"(qodo-ai|codium-ai|the-pr-agent)/pr-agent|docker://(codiumai|pragent)/pr-agent(:.*)?",
}
# An agent's name, and not a model's.
STARTS_AN_AGENT = re.compile(
    r"\b(claude|codex|gemini|opencode|aider|copilot|cursor-agent|pr.agent)\b(?!-(?!code|cli)\w)|agent.sdk|claude_code"
)


class _Part(BaseModel):
    model_config = ConfigDict(defer_build=True, alias_generator=lambda name: name.strip("_").replace("_", "-"))


class _Run(_Part):
    shell: str = ""
    working_directory: str = ""


class _Defaults(_Part):
    run: _Run = Field(default_factory=_Run)


class Step(_Run):
    id: str = ""
    name: str = ""
    uses: str = ""
    run: str = ""
    with_: dict[str, str] = {}
    env: dict[str, str] = {}
    if_: str = ""
    timeout_minutes: str = ""

    @property
    def names(self) -> list[str]:
        """What the config may call it, the most lasting first."""
        return list(dict.fromkeys(filter(None, (self.id, self.name, self.agent and self.uses.partition("@")[0]))))

    @property
    def agent(self) -> str | None:
        action = self.uses.partition("@")[0].lower()
        return next((agent for agent, name in _ACTIONS.items() if re.fullmatch(name, action)), None)

    @property
    def text(self) -> str:
        given = (text for name, text in self.with_.items() if not _locates_a_program(name, text))
        return "\n".join([self.run, *given, *self.env.values()])

    @property
    def program_paths(self) -> list[str]:
        """The inputs that only say where the runner has installed a program."""
        return [name for name, text in self.with_.items() if _locates_a_program(name, text)]


class Job(_Part):
    steps: list[Step] = []
    env: dict[str, str] = {}
    defaults: _Defaults = Field(default_factory=_Defaults)
    strategy: Any = None


class WorkflowFile(_Part):
    name: str = ""
    on: Any = None
    jobs: dict[str, Job]
    env: dict[str, str] = {}
    defaults: _Defaults = Field(default_factory=_Defaults)

    @property
    def triggers(self) -> dict[str, Any]:
        return (
            self.on if isinstance(self.on, dict) else dict.fromkeys(self.on if isinstance(self.on, list) else [self.on])
        )


@dataclass(frozen=True)
class Place:
    """A step, with what it takes over from its job and its workflow."""

    workflow: WorkflowFile
    job_id: str
    number: int

    @property
    def job(self) -> Job:
        return self.workflow.jobs[self.job_id]

    @property
    def step(self) -> Step:
        return self.job.steps[self.number - 1]

    @property
    def key(self) -> str | int:
        """How the config names it."""
        names = [name for step in self.job.steps for name in step.names]
        return next((name for name in self.step.names if names.count(name) == 1), self.number)

    @property
    def shown(self) -> str:
        return f'step "{self.key}"' if self.key in (self.step.id, self.step.name) else f"step {self.number}"

    @property
    def env(self) -> dict[str, str]:
        return self.workflow.env | self.job.env | self.step.env

    def condition(self, reviewing: "Place") -> str:
        """Its `if`, as an expression. The review is taken to happen, so a condition that it shares holds."""
        own, shared = (
            " ".join(each.step.if_.split()).removeprefix("${{").removesuffix("}}") for each in (self, reviewing)
        )
        holding = {part.strip() for part in shared.split("&&")}
        parts = [own] if "||" in own else own.split("&&")
        left = [part.strip() for part in parts if part.strip() not in ("", shared.strip(), *holding)]
        return f"${{{{ !!({' && '.join(left)}) }}}}" if left else ""

    def setting(self, name: str) -> str:
        holders = (self.step, self.job.defaults.run, self.workflow.defaults.run)
        return next(filter(None, (getattr(holder, name) for holder in holders)), "")

    def earlier(self) -> list["Place"]:
        return [Place(self.workflow, self.job_id, number) for number in range(1, self.number)]


def _locates_a_program(name: str, text: str) -> bool:
    return bool(re.fullmatch(r"path_to_\w+_executable", name) and re.search(r"(\}\}|(^|/)(claude|bun))$", text.strip()))


def read_workflow(text: str, path: str) -> WorkflowFile:
    parse_yaml(text, path)
    # Every value as text: to PyYAML, though not to GitHub, `on` and `off` are booleans and 1.10 is 1.1.
    return validate(WorkflowFile, _without_blanks(yaml.load(text, Loader=yaml.CBaseLoader) or {}), path)


def _without_blanks(data: Any) -> Any:
    if isinstance(data, list):
        return [_without_blanks(each) for each in data]
    if isinstance(data, dict):
        return {key: _without_blanks(each) for key, each in data.items() if each or key not in ("env", "with")}
    return data
