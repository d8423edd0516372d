"""A set, a prompt and an endpoint, as a folder that `promptfoo eval` runs."""

import json
import re
import sysconfig
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import yaml

from canary.config.loading import Config
from canary.config.reviewer import FromVariable, ReviewerConfig
from canary.judge.grading import grade
from canary.model.case import Case, Location
from canary.model.diff import Change
from canary.review.build import Overrides, build_reviewer
from canary.review.endpoint.responses import Completion, completion_in
from canary.review.endpoint.reviewer import EndpointReviewer, read_completion
from canary.review.replies.reading import ReplyReader
from canary.review.replies.scanning import dig
from canary.review.settings import api_root, effective_settings
from canary.system.errors import UsageError
from canary.system.state import write_whole

CONFIG = "promptfooconfig.yaml"
_TESTS = "canary-tests.json"
_GRADER = "canary-grade.cjs"
_READING = {"format", "strict_json", "min_severity", "reply_keys"}
_ASSERTION = """\
// Has canary grade the reply: the installation that wrote this file or, on another machine, the one on PATH.
module.exports = (output, { vars, providerResponse: { finishReason } = {} }) =>
  new Promise((resolve, reject) => {
    const env = { ...process.env, PATH: `${SCRIPTS}:${process.env.PATH}` };
    const done = (error, result) => (error ? reject(error) : resolve(JSON.parse(result)));
    const canary = require("child_process").execFile("canary", ["export", "--grade"], { env }, done);
    canary.stdin.on("error", reject).end(JSON.stringify({ output, finishReason, key: vars.key }));
  });
"""
_SECRET_PARAM = re.compile(r"(?i)api.?key|secret|passw")
_SECRET_NAME = re.compile(r"(?i)auth|key|token|secret|cookie|passw|sig|code")


def export(cases: Sequence[Case], config: Config, overrides: Overrides, folder: Path) -> None:
    reviewer, settings = build_reviewer(config, overrides), effective_settings(config, overrides)
    if not isinstance(reviewer, EndpointReviewer):
        raise UsageError(
            f"{config.source.file}: promptfoo can run only an endpoint. Name a config that has one with --config."
        )
    if not cases:
        raise UsageError("There are no cases to export. Check --cases.")
    requests = [reviewer.request(case.change) for case in cases]
    document = {
        "description": "Planted defects and their clean twins, from patch-review-canary",
        "prompts": ["{{messages}}"],
        "providers": [_provider(settings, requests[0])],
        "defaultTest": {"assert": [{"type": "javascript", "value": f"file://{_GRADER}"}]},
        "tests": f"file://{_TESTS}",
        "evaluateOptions": {"maxConcurrency": settings.concurrency, "cache": False},
    }
    rules = {
        "reading": settings.model_dump(include=_READING, exclude_unset=True),
        "require_location": config.gate.require_location,
    }
    tests = [_test(case, request["messages"], rules) for case, request in zip(cases, requests, strict=True)]
    contents = {
        _GRADER: _ASSERTION.replace("SCRIPTS", json.dumps(sysconfig.get_path("scripts"))),
        ".gitignore": "# These files hold private cases and their answers.\n*\n",
        _TESTS: json.dumps(tests, indent=1) + "\n",
        CONFIG: yaml.safe_dump(document, sort_keys=False),
    }
    if folder.exists() and not (folder / _GRADER).is_file() and (folder.is_file() or any(folder.iterdir())):
        raise UsageError(f"{folder}: it holds something other than an export, so it was left alone. Name a new folder.")
    for name, text in contents.items():
        write_whole(folder / name, text.encode())


def _provider(settings: ReviewerConfig, request: dict[str, Any]) -> dict[str, Any]:
    url, query = api_root(settings, request["model"])
    written = [*query, *(name for name, value in settings.headers.items() if isinstance(value, str))]
    written += [name for name in settings.params if _SECRET_PARAM.search(name)]
    if secret := next(filter(_SECRET_NAME.search, written), None):
        raise UsageError(
            f'[reviewer]: "{secret}" looks like a key, and an export holds none. '
            'Send it with api_key_env, or as a header with { env = "NAME" }.'
        )
    headers = {
        name: f"{{{{ env.{value.env} }}}}" if isinstance(value, FromVariable) else value
        for name, value in settings.headers.items()
    }
    options: dict[str, Any] = {
        "apiBaseUrl": f"{url}?{urlencode(query)}" if query else url,
        # Left to itself, promptfoo sends OPENAI_API_KEY to any URL, and caps the reply's length.
        "useDefaultApiKey": False,
        "apiKeyRequired": False,
        "omitDefaults": True,
        "showThinking": False,
        "passthrough": {name: value for name, value in request.items() if name not in ("model", "messages")},
    }
    if settings.api_key_env and settings.api_version:
        headers["api-key"] = f"{{{{ env.{settings.api_key_env} }}}}"
    elif settings.api_key_env:
        options |= {"apiKeyEnvar": settings.api_key_env, "apiKeyRequired": True}
    return {"id": f"openai:chat:{request['model']}", "config": options | ({"headers": headers} if headers else {})}


def _test(case: Case, messages: object, rules: dict[str, Any]) -> dict[str, Any]:
    key = rules | {"case": asdict(replace(case, change=Change(case.change.diff, dict(case.change.base))))}
    return {
        "description": re.sub(r"[^\w -]", "_", f"{case.id} {case.defect} {case.expected}"),
        "vars": {"messages": _inert(messages), "key": _inert(key)},
    }


def graded(asked: dict[str, Any]) -> dict[str, Any]:
    """promptfoo's form of the outcome, for what the exported assertion sends."""
    key, output, reason = json.loads(asked["key"]), asked.get("output"), asked.get("finishReason")
    place = key["case"]["location"]
    case = Case(**key["case"] | {"change": Change(**key["case"]["change"]), "location": place and Location(**place)})
    settings = ReviewerConfig.model_validate(key["reading"])
    review = read_completion(ReplyReader.of(settings, settings.format), _completion(output, reason), case.change)
    answer = grade(case, review, key["require_location"])
    return {"pass": answer.right, "score": int(answer.right), "reason": answer.outcome}


def _completion(output: object, reason: object) -> Completion:
    """promptfoo gives the text, the JSON in it if a schema was sent, the tool calls, or the message that has both."""
    if dig(output, 0, "function"):
        output = {"tool_calls": output}
    elif not dig(output, "tool_calls"):
        output = {"content": output if isinstance(output, str) else json.dumps(output)}
    return completion_in({"choices": [{"message": output, "finish_reason": reason}]})


def _inert(value: object) -> str:
    """JSON in which promptfoo finds no template: it renders every variable, and `{{ env.X }}` would read a secret."""
    return re.sub(r'"(?:[^"\\]|\\.)*"', lambda string: string[0].replace("{", r"\u007b"), json.dumps(value))
