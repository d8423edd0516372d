"""What `canary init` does, in order."""

import asyncio
import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from canary.cli.init.discovery import Ask, Found, as_reference, choose_reviewer, describe, discover, has_enough_code
from canary.cli.init.first_config import first_config
from canary.cli.init.installing import Step, install_hook
from canary.cli.init.workflows import describe_workflow, find_workflows, workflow_table
from canary.config.editing import set_keys
from canary.config.loading import Config, load_config, working_config
from canary.model.answer import Review
from canary.model.diff import Change
from canary.review.build import build_reviewer
from canary.review.command.reviewer import CommandReviewer
from canary.review.reviewer import Reviewer, ReviewerDown, ReviewerRejected
from canary.review.settings import Overrides, effective_settings, shown_url
from canary.review.workflow.program import Workflow
from canary.system.errors import Exit, UsageError
from canary.system.git import Repository
from canary.system.process import run_loop
from canary.system.state import load_secret, write_whole

_OWN_CODE = "source and test files from this repository's tree and history, after a scan for secrets"
_A_REVIEWER = {"base_url", "prompt", "system", "preset", "command", "workflow", "builtin"}


@dataclass(frozen=True)
class Wishes:
    """The flags that are no key of `[reviewer]`."""

    native: bool
    bundled_prompt: bool
    own_code: bool | None


def set_up(repository: Repository, given: dict[str, Any], wishes: Wishes, ask: Ask) -> Iterator[Step]:
    """`given` holds the `[reviewer]` keys that came as flags."""
    paths = {"prompt", "workflow"} & given.keys()
    given = given | {key: os.path.relpath(Path(given[key]).absolute(), repository.root) for key in paths}
    config = working_config(repository)
    if config.exists:
        yield from _amend(config, repository, given, wishes.own_code)
    else:
        yield from _create(config, repository, given, wishes.own_code, ask)
    load_secret(repository)
    yield Step("secret", "CANARY_SECRET" if os.environ.get("CANARY_SECRET") else "in git's folder, never committed")
    yield from install_hook(repository, wishes.native)
    config = working_config(repository)
    if wishes.bundled_prompt or _A_REVIEWER & set(config.source.table.get("reviewer", {})):
        yield from _check(config)
    else:
        yield Step(
            "to do",
            "No reviewer of yours was found, so nothing is guarded. Name one with "
            f"`canary init --base-url URL --model ID --prompt FILE` or `--workflow FILE`, "
            f"or set reviewer.command in {config.source.file}.",
            Exit.USAGE,
        )


def _create(
    defaults: Config, repository: Repository, given: dict[str, Any], own_code: bool | None, ask: Ask
) -> Iterator[Step]:
    workflows, remarks = find_workflows(defaults.source.tree)
    yield from (Step("found", f"a workflow that reviews: {path}") for path in workflows)
    yield from remarks
    if workflows and given.keys() <= {"job", "step"}:
        question = f"Guard {workflows[0]}? Its reviewing step will run on this machine"
        given = {"workflow": workflows[0]} | given if _confirmed(ask, question) else given
    if "workflow" in given:
        reviewer, is_agent = workflow_table(defaults.source.tree, given)
    else:
        found = discover(repository)
        yield from _finds(found)
        if "base_url" not in given and (named := effective_settings(defaults, Overrides())).base_url:
            yield Step("found", f"an endpoint in the variables that `canary run` reads: {shown_url(named.base_url)}")
            found.variables = named.model_dump(exclude_none=True, exclude_unset=True)
        reviewer, is_agent = choose_reviewer(given, found, ask), False
    _refuse_faults(defaults, {"reviewer": reviewer})
    ample = own_code is None and has_enough_code(repository)
    if ample:
        where = shown_url(reviewer["base_url"]) if "base_url" in reviewer else "the reviewer"
        own_code = _confirmed(ask, f'Take the cases from your own code (repo = ".")? That sends {where} {_OWN_CODE}')
    write_whole(repository.root / defaults.source.file, first_config(reviewer, bool(own_code), is_agent).encode())
    yield Step("wrote", defaults.source.file)
    if own_code is None:
        yield Step(
            "note",
            "This repository has too little code or history to add much, so the cases are the bundled ones. "
            f'With repo = "." under [cases], the reviewer is sent {_OWN_CODE}.',
        )
    if "base_url" in reviewer and not {"prompt", "preset"} & set(reviewer):
        yield Step("note", "The bundled prompt stands in. Set reviewer.prompt to guard your own.")


def _confirmed(ask: Ask, question: str) -> bool:
    while (answer := ask(question, "yes").strip().lower()) not in ("y", "yes", "n", "no"):
        question = "Answer yes or no"
    return answer.startswith("y")


def _amend(config: Config, repository: Repository, given: dict[str, Any], own_code: bool | None) -> Iterator[Step]:
    if own_code is not None and own_code != (config.cases.repo == "."):
        fix = 'Set repo = "." under [cases]' if own_code else "Take repo out of [cases]"
        raise UsageError(f"{config.source.file}: it exists already, and says where the cases come from. {fix}.")
    found = discover(repository) if given else Found()
    source, reviewer = config.source, config.source.table.get("reviewer", {})
    changes = {
        key: text for key, text in given.items() if reviewer.get(key) not in (text, as_reference(str(text), found))
    }
    if not changes:
        yield Step("kept", source.file)
        return
    carried = [key for key in ("api_key_env", "headers") if reviewer.get(key) and key not in given]
    if "base_url" in changes and reviewer.get("base_url") and carried:
        raise UsageError(
            f"{source.file}: reviewer.{carried[0]} was set for another URL, and would be sent to this one. "
            "Give --api-key-env too, or edit the file yourself."
        )
    _refuse_faults(config, source.table | {"reviewer": reviewer | changes})
    set_keys(repository.root / source.file, "reviewer", dict(changes))
    yield Step("wrote", f"{', '.join(changes)} in {source.file}")


def _refuse_faults(config: Config, table: dict[str, object]) -> None:
    """Before anything is written: a key given as a variable's name, or inside a URL, must not reach the file."""
    effective_settings(load_config(replace(config.source, table=table), config.folder), Overrides())


def _finds(found: Found) -> Iterator[Step]:
    for prompt in found.prompts[:3]:
        yield Step("found", f"a prompt: {describe(prompt)}")
    for path in [] if found.prompts else found.near_prompts[:3]:
        yield Step("found", f"{path}, which may be the prompt: pass --prompt {path}")
    for place, model in found.models[:3]:
        yield Step("found", f"a model: {model} ({describe(place)})")
    if found.preset:
        yield Step("found", f"the settings of {found.preset}")


def _check(config: Config) -> Iterator[Step]:
    settings = config.reviewer
    if settings.preset and not settings.base_url:
        yield Step("note", f"{_code(config)} will be sent wherever {settings.preset} sends it. Try `canary run`.")
        return
    if not (settings.base_url or settings.command or settings.workflow or settings.builtin):
        flags = "--base-url URL" if settings.model else "--base-url URL --model ID"
        yield Step("to do", f"{_code(config)} will be sent to the endpoint that you name: canary init {flags}")
        return
    try:
        reviewer = build_reviewer(config)
    except UsageError as error:
        yield Step("to do", str(error), Exit.USAGE)
        return
    if isinstance(reviewer, CommandReviewer) and isinstance(reviewer.program, Workflow):
        yield from describe_workflow(reviewer.program, config.gate)
    if not settings.builtin:
        yield Step(
            "note", f"{_code(config)} will be sent to {shown_url(settings.base_url or reviewer.identity.label)}."
        )
    step = probe(reviewer, max(_SECONDS, settings.timeout + 10))
    if settings.workflow and step.verb == "note":
        step = Step("to do", f"{step.text} Until then, nothing is guarded.", Exit.USAGE)
    yield step
    if settings.workflow and not step.exit:
        yield Step("guarded", f"{settings.workflow}, and the files that its step reads")
    if not step.exit:
        yield Step("next", "Score the reviewer with `canary run`, then commit and push.")


def _code(config: Config) -> str:
    cases = config.cases
    own = "this repository" if cases.repo == "." else cases.repo
    own = own and f"{own} (source and test files from its tree and history, after a scan for secrets)"
    places = [cases.dir or own or "the bundled fixture repository", *filter(None, [cases.pinned])]
    return f"Code from {' and '.join(places)}"


_SECONDS = 180  # A local model may have to load first.

_CHANGE = Change(
    diff="""\
diff --git a/greeting.py b/greeting.py
--- a/greeting.py
+++ b/greeting.py
@@ -1,2 +1,2 @@
 def greet(name):
-    return "Hello, " + name
+    return "Hello, " + name + "!"
""",
    base={"greeting.py": 'def greet(name):\n    return "Hello, " + name\n'},
)


def probe(reviewer: Reviewer, seconds: float) -> Step:
    label = reviewer.identity.label
    try:
        review = run_loop(_ask(reviewer, seconds))
    except ReviewerRejected as error:
        return Step("to do", str(error), Exit.USAGE)
    except (ReviewerDown, TimeoutError) as error:
        review = Review("error", text=str(error) or f"nothing came in {seconds:g} s")
    if review.verdict == "error":
        cause = review.text.rstrip(".")
        return Step("to do", f"{label} gave no answer: {cause}. Run `canary init` to try again.", Exit.INCONCLUSIVE)
    if review.verdict in ("malformed", "refusal"):
        start = " ".join(review.text.split())[:120]
        return Step("note", f'{label} gave no usable review: "{start}". Check the prompt, and reviewer.format.')
    return Step("checked", f"{label} answered in {review.seconds:.1f} s")


async def _ask(reviewer: Reviewer, seconds: float) -> Review:
    try:
        async with asyncio.timeout(seconds):
            return await reviewer.ask(_CHANGE)
    finally:
        await reviewer.close()
