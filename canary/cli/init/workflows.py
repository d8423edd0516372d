"""Finding the reviewer among a repository's workflows, and saying what will run."""

import re
from collections.abc import Iterator
from typing import Any

from canary.cli.init.installing import Step
from canary.config.gate import GateConfig
from canary.judge.rule import fewest_calls
from canary.review.workflow.choosing import calls_a_model, reviewing_steps
from canary.review.workflow.needs import with_preparing_steps
from canary.review.workflow.program import ADDRESSES, Workflow
from canary.review.workflow.steps import STARTS_AN_AGENT, WorkflowFile, read_workflow
from canary.system.errors import UsageError
from canary.system.git import child_environment
from canary.system.tree import Tree

_AGENTS_PACE = {"timeout": 900, "concurrency": 4}
_SCRIPTS_PACE = {"timeout": 300}
_HOSTED = {
    "CodeRabbit": (".coderabbit.yaml", ".coderabbit.yml"),
    "Copilot": (".github/copilot-instructions.md",),
    "Gemini Code Assist": (".gemini/config.yaml", ".gemini/styleguide.md"),
    "Cursor's Bugbot": (".cursor/BUGBOT.md",),
    "Greptile": ("greptile.json",),
    "Sourcery": (".sourcery.yaml",),
}
_RUNS_US = re.compile(r"\bcanary (run|compare|hook)\b")
_SHOWN_LINES = 12


def find_workflows(tree: Tree) -> tuple[list[str], list[Step]]:
    """The workflows that review, the likeliest first, and what there is to say of reviewers that cannot be run."""
    ranks, remarks = {}, []
    for bot, files in _HOSTED.items():
        if path := next(filter(tree.entry, files), None):
            text = f"{path}: {bot} is a hosted bot. It cannot be called from here, so its reviews are not guarded."
            remarks.append(Step("note", text))
    for path in (path for path in tree.under(".github/workflows") if path.lower().endswith((".yml", ".yaml"))):
        try:
            text = tree.text(path) or ""
            workflow = read_workflow(text, path)
        except UsageError as error:
            remarks += [Step("note", str(error))] if "review" in path.lower() else []
            continue
        places = [place for place in reviewing_steps(workflow) if not _RUNS_US.search(place.step.run)]
        step = places[0].step if places else None
        is_named = (
            "review" in f"{path} {workflow.name} {step and (step.name, step.run, step.with_.get('prompt'))}".lower()
        )
        on_pull = not {"pull_request", "pull_request_target"}.isdisjoint(workflow.triggers)
        if step and calls_a_model(places[0]) and (is_named or step.agent == "pr-agent" or (step.agent and on_pull)):
            ranks[path] = ("review" not in path.lower(), not on_pull, not is_named, not step.agent, path)
        elif is_named:
            remarks += _other_actions(workflow, path)
    return sorted(ranks, key=ranks.__getitem__), remarks


def _other_actions(workflow: WorkflowFile, path: str) -> Iterator[Step]:
    for step in (step for job in workflow.jobs.values() for step in job.steps):
        secret = r"(?!GITHUB_)" if "review" in step.uses.lower() else r"\w*(API|KEY)"
        if step.uses and re.search(rf"(?i)secrets\.{secret}", step.text):
            yield Step("note", f"{path}: the action {step.uses} cannot be run from here, so it is not guarded.")


def workflow_table(tree: Tree, given: dict[str, Any]) -> tuple[dict[str, Any], bool]:
    """The `[reviewer]` table for a workflow, and whether an agent does the work."""
    text = tree.text(given["workflow"])
    if text is None:
        raise UsageError(f"--workflow {given['workflow']}: no such file. Check the path.")
    workflow, table = read_workflow(text, given["workflow"]), dict(given)
    places = reviewing_steps(workflow, given.get("job"))
    if places and "step" not in given:
        table |= {"job": places[0].job_id} if len(workflow.jobs) > 1 else {}
        keys = [place.key for place in with_preparing_steps(places[0], tree)]
        if keys[1:] or places[1:] or not places[0].step.agent:
            table["step"] = keys if keys[1:] else keys[0]
    step = places[0].step if places else None
    scripts = [
        tree.text(word) or "" for word in re.findall(r"(?<![\w/.$-])(?:\./|\.?\w)[\w/-]*\.(?:py|sh|m?js|ts)\b", text)
    ]
    is_agent = bool(step and (step.agent or STARTS_AN_AGENT.search("\n".join([step.run, *scripts]))))
    return table | (_AGENTS_PACE if is_agent else _SCRIPTS_PACE), is_agent


def describe_workflow(program: Workflow, gate: GateConfig) -> Iterator[Step]:
    for place in program.places:
        yield Step("runs", f'{program.path}, job "{place.job_id}", {place.shown}: {place.step.uses}'.rstrip())
        lines = place.step.run.strip().splitlines()
        yield from (Step("", f"| {line}") for line in lines[:_SHOWN_LINES])
        if lines[_SHOWN_LINES:]:
            yield Step("", f"| and {len(lines) - _SHOWN_LINES} more lines")
    yield Step("note", "No other step is run, so install what those would. The reviewing step's `if` is not tested.")
    if program.withheld:
        yield Step(
            "note",
            f"These could write outside the scratch checkout, so the agent is tested without them: "
            f"{', '.join(program.withheld)}. To allow them, set reviewer.unsafe_tools = true.",
        )
    yield from (Step("note", note) for note in program.notes)
    if addresses := [name for name in ADDRESSES if child_environment().get(name)]:
        yield Step("note", f"Your own {', '.join(addresses)} will be passed on, unless the step sets it.")
    fewest = fewest_calls(gate)
    yield Step("note", f"A decision takes at least {fewest} runs of it, and about {2 * fewest} for a harmless edit.")
