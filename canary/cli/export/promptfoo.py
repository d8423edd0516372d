"""A set, a prompt and an endpoint, as a folder that `promptfoo eval` runs."""

import json
import re
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import yaml

from canary.config.loading import Config
from canary.config.reviewer import FromVariable, ReviewerConfig
from canary.judge.grading import TOLERANCE
from canary.model.case import Case
from canary.model.diff import parse_patch
from canary.review.build import Overrides, build_reviewer
from canary.review.endpoint.reviewer import EndpointReviewer
from canary.review.endpoint.urls import api_root
from canary.review.settings import effective_settings
from canary.system.errors import UsageError
from canary.system.state import write_whole

CONFIG = "promptfooconfig.yaml"
_TESTS = "canary-tests.json"
_GRADER = "canary-grade.cjs"
_SECRET_PARAM = re.compile(r"(?i)api.?key|secret|passw")
_SECRET_NAME = re.compile(r"(?i)auth|key|token|secret|cookie|passw|sig|code")


def export(cases: Sequence[Case], config: Config, overrides: Overrides, folder: Path) -> None:
    reviewer, settings = build_reviewer(config, overrides), effective_settings(config, overrides)
    if not isinstance(reviewer, EndpointReviewer) or settings.format != "verdict":
        raise UsageError(
            f'{config.source.file}: promptfoo can run only an endpoint that replies in the "verdict" format. '
            "Name a config that has one with --config."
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
    graded = config.gate.require_location
    tests = [_test(case, request["messages"], graded) for case, request in zip(cases, requests, strict=True)]
    contents = {
        _GRADER: (files(__package__) / "grade.cjs").read_text("utf-8"),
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


def _test(case: Case, messages: object, grade_location: bool) -> dict[str, Any]:
    key: dict[str, Any] = {
        "expected": case.expected,
        "minSeverity": case.min_severity,
        "severityRequired": case.evidence == "pinned",
    }
    if (place := case.location) and grade_location:
        key["location"] = {
            "path": place.path,
            "onlyFile": len(parse_patch(case.change.diff)) == 1,
            "first": place.start_line - TOLERANCE,
            "last": place.end_line + TOLERANCE,
            "function": place.function,
        }
    return {
        "description": re.sub(r"[^\w -]", "_", f"{case.id} {case.defect} {case.expected}"),
        "vars": {"messages": _inert(messages), "key": _inert(key)},
    }


def _inert(value: object) -> str:
    """JSON in which promptfoo finds no template: it renders every variable, and `{{ env.X }}` would read a secret."""
    return re.sub(r'"(?:[^"\\]|\\.)*"', lambda string: string[0].replace("{", r"\u007b"), json.dumps(value))
