"""Finding the step of a workflow that reviews, and those that the config lists."""

import re
from collections.abc import Callable, Iterator

from canary.config.reviewer import ReviewerConfig
from canary.review.workflow.preparing import objection
from canary.review.workflow.steps import Place, WorkflowFile
from canary.system.errors import UsageError

_MODEL = re.compile(
    r"anthropic|openai|gemini|claude|codex|pr.agent|openrouter|deepseek|mistral|groq|ollama|chat/completions"
    r"|(?<![a-z])(llm|ai|gpt)(?![a-z])",
    re.IGNORECASE,
)
_KEY = re.compile(r"secrets\.(?!GITHUB_TOKEN|GH_)\w+", re.IGNORECASE)
_CHORE = re.compile(
    r"\W*(install|set.?up|check|verify|validate|post|upload|skip|prepare|get|fetch|auth|log)", re.IGNORECASE
)
_INSTALLS = re.compile(
    r"\s*(sudo )?(python3? -m )?(pip3?|npm|pnpm|apt(-get)?|uv|pipx|yarn)( \w+)? (install|ci|i|add|sync)\b"
)


def reviewing_steps(workflow: WorkflowFile, job: str | None = None) -> list[Place]:
    """The steps that are likeliest to be the reviewer. More than one means that the user must choose."""
    scripts = [place for place in _places(workflow, job) if place.step.run]
    working = [place for place in scripts if not _is_chore(place)]

    def with_env(place: Place) -> str:
        return f"{place.step.text} {place.step.env} {place.job.env} {workflow.env}"

    def is_named(place: Place) -> bool:
        return "review" in f"{place.step.id} {place.step.name} {place.step.run}".lower()

    chosen = [place for place in _places(workflow, job) if place.step.agent] or working or scripts
    signs: list[Callable[[Place], object]] = [
        lambda place: _KEY.search(place.step.text),
        lambda place: _KEY.search(place.step.text) and objection(place),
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


def _is_chore(place: Place) -> bool:
    step = place.step
    if all(_INSTALLS.match(line) for line in step.run.split("\n") if line.strip()):
        return True
    # One that only checks that a key is set has no way to call a model.
    return bool(_CHORE.match(step.name)) and not (_KEY.search(step.text) and objection(place))


def chosen_steps(workflow: WorkflowFile, settings: ReviewerConfig, path: str) -> list[Place]:
    """In the order of the file. The last one reviews."""
    if settings.job is not None and settings.job not in workflow.jobs:
        raise UsageError(f'{path} has no job "{settings.job}". Set reviewer.job to one of: {", ".join(workflow.jobs)}.')
    keys = settings.step if isinstance(settings.step, list) else [settings.step]
    if settings.step is None:
        places = [_only(reviewing_steps(workflow, settings.job), workflow, path, "that reviews")]
    else:
        places = []
        for key in reversed(keys):
            within = _places(workflow, places[0].job_id if places else settings.job)
            named = [place for place in within if key in (place.number, *place.step.names)]
            places.append(_only(named, workflow, path, f'"{key}"'))
    places = sorted({place.number: place for place in places}.values(), key=lambda place: place.number)
    for place in places:
        if not (place.step.run or (place.step.agent and place is places[-1])):
            raise UsageError(
                f"{path}: {place.shown} uses {place.step.uses}, which cannot be run here. "
                "Name a `run` step, or the action of Claude Code, Codex, Gemini CLI or PR-Agent as the last step."
            )
        if place.step.run and places[1:] and place.number in keys:
            _check_number(place, place is places[-1], path)
    return places


def _check_number(place: Place, is_last: bool, path: str) -> None:
    """Once a step is added above it, a number means another step, which nobody chose to run."""
    found = objection(place)
    if found and not is_last:
        fault = f"has `{found}`"
    elif is_last and not found and place not in reviewing_steps(place.workflow, place.job_id):
        fault = "does not review"
    else:
        return
    raise UsageError(
        f"{path}: step {place.number} {fault}, so that number may have come to mean another step. "
        "Give the steps names, and list those in reviewer.step."
    )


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
