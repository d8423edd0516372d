"""Reading a workflow file, and finding the step in it that reviews."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import yaml
from pydantic import BaseModel, ConfigDict, Field

from canary.config.reviewer import ReviewerConfig
from canary.system.errors import UsageError
from canary.system.validation import parse_yaml, validate

_ACTIONS = {
    "claude": r"anthropics/claude-code-action",
    "codex": r"openai/codex-action",
    "gemini": r"google-github-actions/run-gemini-cli",
    "pr-agent": r"(qodo-ai|codium-ai|the-pr-agent)/pr-agent|docker://(codiumai|pragent)/pr-agent(:.*)?",
}
_MODEL = re.compile(
    r"anthropic|openai|gemini|claude|codex|pr.agent|openrouter|deepseek|mistral|groq|ollama|chat/completions"
    r"|(?<![a-z])(llm|ai|gpt)(?![a-z])",
    re.IGNORECASE,
)
# An agent's name, and not a model's.
STARTS_AN_AGENT = re.compile(
    r"\b(claude|codex|gemini|opencode|aider|copilot|cursor-agent|pr.agent)\b(?!-(?!code|cli)\w)|agent.sdk|claude_code"
)
_KEY = re.compile(r"secrets\.(?!GITHUB_TOKEN|GH_)\w+", re.IGNORECASE)
_CHORE = re.compile(
    r"\W*(install|set.?up|check|verify|validate|post|upload|skip|prepare|get|fetch|auth|log)", re.IGNORECASE
)
_INSTALLS = re.compile(
    r"\s*(sudo )?(python3? -m )?(pip3?|npm|pnpm|apt(-get)?|uv|pipx|yarn)( \w+)? (install|ci|i|add|sync)\b"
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
    timeout_minutes: str = ""

    @property
    def agent(self) -> str | None:
        action = self.uses.partition("@")[0].lower()
        return next((agent for agent, name in _ACTIONS.items() if re.fullmatch(name, action)), None)

    @property
    def text(self) -> str:
        return "\n".join([self.run, *self.with_.values(), *self.env.values()])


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
        names = [name for step in self.job.steps for name in {step.id, step.name}]
        return next((name for name in (self.step.id, self.step.name) if name and names.count(name) == 1), self.number)

    @property
    def shown(self) -> str:
        return f'step "{self.key}"' if isinstance(self.key, str) else f"step {self.key}"

    def setting(self, name: str) -> str:
        holders = (self.step, self.job.defaults.run, self.workflow.defaults.run)
        return next(filter(None, (getattr(holder, name) for holder in holders)), "")

    def earlier(self) -> list["Place"]:
        return [Place(self.workflow, self.job_id, number) for number in range(1, self.number)]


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


def reviewing_steps(workflow: WorkflowFile, job: str | None = None) -> list[Place]:
    """The steps that are likeliest to be the reviewer. More than one means that the user must choose."""
    scripts = [place for place in _places(workflow, job) if place.step.run]
    working = [place for place in scripts if not _is_chore(place.step)]

    def with_env(place: Place) -> str:
        return f"{place.step.text} {place.step.env} {place.job.env} {workflow.env}"

    def is_named(place: Place) -> bool:
        return "review" in f"{place.step.id} {place.step.name} {place.step.run}".lower()

    chosen = [place for place in _places(workflow, job) if place.step.agent] or working or scripts
    signs: list[Callable[[Place], object]] = [
        lambda place: _KEY.search(place.step.text),
        is_named,
        lambda place: _MODEL.search(f"{place.step.name} {place.step.run}"),
        lambda place: _MODEL.search(with_env(place)),
    ]
    for sign in signs if chosen and chosen[0].step.run else ():
        chosen = list(filter(sign, chosen)) or chosen
    return chosen


def calls_a_model(place: Place) -> bool:
    step = place.step
    return bool(step.agent or _MODEL.search(f"{step.name} {step.text} {step.env} {place.job.env} {place.workflow.env}"))


def _is_chore(step: Step) -> bool:
    lines = [line for line in step.run.split("\n") if line.strip()]
    return all(map(_INSTALLS.match, lines)) or bool(_CHORE.match(step.name) and not _KEY.search(step.text))


def chosen_steps(workflow: WorkflowFile, settings: ReviewerConfig, path: str) -> list[Place]:
    """In the order of the file. The last one reviews."""
    if settings.job is not None and settings.job not in workflow.jobs:
        raise UsageError(f'{path} has no job "{settings.job}". Set reviewer.job to one of: {", ".join(workflow.jobs)}.')
    if settings.step is None:
        places = [_only(reviewing_steps(workflow, settings.job), workflow, path, "that reviews")]
    else:
        keys = settings.step if isinstance(settings.step, list) else [settings.step]
        places = []
        for key in reversed(keys):
            within = _places(workflow, places[0].job_id if places else settings.job)
            named = [place for place in within if key in (place.number, place.step.id, place.step.name)]
            places.append(_only(named, workflow, path, f'"{key}"'))
    places = sorted({place.number: place for place in places}.values(), key=lambda place: place.number)
    for place in places:
        if not (place.step.run or (place.step.agent and place is places[-1])):
            raise UsageError(
                f"{path}: {place.shown} uses {place.step.uses}, which cannot be run here. "
                "Name a `run` step, or the action of Claude Code, Codex, Gemini CLI or PR-Agent as the last step."
            )
    return places


def _places(workflow: WorkflowFile, job: str | None) -> Iterator[Place]:
    for name, each in workflow.jobs.items():
        if job in (None, name):
            yield from (Place(workflow, name, number) for number in range(1, len(each.steps) + 1))


def _only(places: list[Place], workflow: WorkflowFile, path: str, wanted: str) -> Place:
    if len(places) == 1:
        return places[0]
    listed = "; ".join(
        f'job "{place.job_id}", {place.shown}' + (f" ({place.step.uses})" if place.step.uses else "")
        for place in (places or list(_places(workflow, None)))[:12]
    )
    if not listed:
        raise UsageError(f"{path} has no steps of its own. Set reviewer.workflow to the workflow that it calls.")
    raise UsageError(
        f"{path} has {'more than one' if places else 'no'} step {wanted} that can be run here. "
        f"Choose with reviewer.job and reviewer.step: {listed}."
    )
