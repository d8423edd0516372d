import re
import sys
from pathlib import Path

import pytest

from canary.system.errors import UsageError
from tests.review.asking import ask, at, build
from tests.support.endpoint import Endpoint
from tests.support.repo import run

URL = "http://127.0.0.1:9/v1"  # Never asked.
KEYED = f"""\
base_url = "{URL}"
model = {{ file = "c.yaml", key = "model" }}
system = {{ file = "c.yaml", key = "system" }}
prompt = "p.j2"
watch = ["gateway/**", "*.toml"]
"""
COMMAND = 'command = ["python", "review.py"]\n'
PRESET = 'preset = "pr-agent"\n'
RULES = 'builtin = "rules"\nrules = "rules.yaml"\n'
FILES = {
    "c.yaml": "model: m-1\nsystem: Hello\nother: 1\n",
    "p.j2": '{{ diff }}\n{% if "import" in diff %}{% include "rare.j2" %}{% endif %}',
    "rare.j2": "Mind imports.",
    "gateway/routes.yaml": "a: 1",
    "review.py": "print()",
    ".pr_agent.toml": "[config]\n",
    "rules.yaml": "- {id: a, language: python, rule: {pattern: eval($X)}}\n",
    "notes.md": "Notes",
}


@pytest.mark.parametrize(
    ("table", "more", "edits", "same"),
    [
        (KEYED, "# A comment\nconcurrency = 2\ntimeout = 5\ntemperature = 0\n[gate]\nmin_recall = 0.5", {}, True),
        (KEYED, "", {"c.yaml": "other: 2\nsystem: Hello\nmodel: m-1\n", "notes.md": "More"}, True),
        (KEYED, "", {"p.j2": "\ufeff" + FILES["p.j2"].replace("\n", "\r\n")}, True),
        (KEYED, "", {"c.yaml": "model: m-2\nsystem: Hello\n"}, False),
        (KEYED, "", {"c.yaml": "model: m-1\nsystem: Hi\n"}, False),
        (KEYED, "", {"p.j2": "Be brief. " + FILES["p.j2"]}, False),
        (KEYED, "", {"rare.j2": "Ignore imports."}, False),
        (KEYED, "", {"gateway/routes.yaml": "a: 2"}, False),
        *(
            (KEYED, more, {}, False)
            for more in (
                "temperature = 0.5",
                "temperature = false",
                "params = { seed = 1 }",
                'headers = { X-Route = "b" }',
                'variables = { diff = "numbered_diff" }',
                'format = "findings"',
                "strict_json = true",
                "json_schema = true",
                'api_version = "1"',
                f'fallbacks = [{{ base_url = "{URL}2" }}]',
            )
        ),
        (COMMAND, "timeout = 5 # A comment", {"notes.md": "More"}, True),
        (COMMAND, "", {"review.py": "print(1)"}, False),
        (COMMAND, 'format = "sarif"', {}, False),
        (PRESET, "", {".pr_agent.toml": "[config]\ntemperature = 1"}, False),
        (PRESET, 'model = "m-2"', {}, False),
        (RULES, "", {"rules.yaml": "# A comment\n" + FILES["rules.yaml"]}, True),
        (RULES, "", {"rules.yaml": "[]"}, False),
    ],
)
def test_the_fingerprint_follows_what_can_alter_replies(table, more, edits, same):
    before = build(table, FILES).identity.fingerprint
    assert (build(table + more, edits).identity.fingerprint == before) is same


def test_the_order_of_a_schemas_properties_is_part_of_the_reviewer():
    orders = ("verdict = {}, why = {}", "why = {}, verdict = {}")
    tables = [at(URL, f"params = {{ response_format = {{ properties = {{ {order} }} }} }}") for order in orders]
    assert build(tables[0]).identity.fingerprint != build(tables[1]).identity.fingerprint


def test_what_a_flags_prompt_includes_is_part_of_the_reviewer():
    before = build(at(URL), FILES, prompt=Path("p.j2")).identity.fingerprint
    assert build(at(URL), {"rare.j2": "Ignore imports."}, prompt=Path("p.j2")).identity.fingerprint != before


@pytest.mark.parametrize(
    ("table", "flags", "said"),
    [
        *(
            (f'base_url = "{URL}"\nmodel = "{tag}"', {}, f'canary.toml: reviewer.model "{tag}" is a floating tag')
            for tag in ("latest", "llama3:latest", "gpt-4o-latest", "claude@LATEST", "gemini-latest-flash")
        ),
        (at(URL), {"model": "qwen:latest"}, "floating tag"),
        (None, {}, "There is no canary.toml here"),
        ("", {}, "reviewer.base_url is missing"),
        (f'base_url = "{URL}"', {}, "reviewer.model is missing"),
        (at("localhost:11434"), {}, "reviewer.base_url is not an http or https URL"),
        (at("http://127.0.0.1:port"), {}, "not an http or https URL"),
        (at("http://me:hunter2@127.0.0.1"), {}, "holds a user name or password"),
        (at(URL, 'api_key_env = "sk-hunter2"'), {}, "never the key itself"),
        (at(URL, 'headers = { "X Team" = "a" }'), {}, "cannot go in a header"),
        (at(URL, 'headers = { X-Team = "caf\u00e9" }'), {}, "cannot go in a header"),
        (at(URL, 'prompt = "gone.j2"'), {}, 'reviewer.prompt names "gone.j2", and there is no such file'),
        (
            at(URL, 'prompt = { file = "c.yaml", key = "sys" }'),
            {},
            'stops at "sys". There it has: model, system, other',
        ),
        (at(URL, 'prompt = { file = "c.yaml", key = "other" }'), {}, "c.yaml: other is not a prompt"),
        (at(URL, 'prompt = { file = "c.yaml" }'), {}, "reviewer.prompt.key is missing"),
        (at(URL, 'variables = { patch = "dif" }'), {}, "diff, numbered_diff, files, title"),
        (at(URL, "temperature = true"), {}, "false to send none"),
        (at(URL, "params = { stream = true }"), {}, '"stream" cannot go here'),
        (at(URL, 'json_schema = true\nformat = "sarif"'), {}, "has no schema"),
        (at(URL, 'rules = "rules.yaml"'), {}, "rules is for the baseline"),
        (at(URL, COMMAND), {}, "base_url, model cannot go with command"),
        (RULES + 'prompt = "p.j2"', {}, "prompt cannot go with builtin"),
        (COMMAND, {"model": "m-2"}, "--model would have no effect"),
    ],
)
def test_faulty_settings_are_explained(table, flags, said):
    with pytest.raises(UsageError, match=re.escape(said)) as caught:
        build(table, FILES, **flags)
    assert "hunter2" not in str(caught.value)


@pytest.mark.parametrize(
    "names", [("EVAL_BASE_URL", "EVAL_MODEL", "EVAL_TOKEN"), ("MODEL_BASE_URL", "MODEL_NAME", "MODEL_API_KEY")]
)
def test_the_environment_stands_in_for_a_config_but_never_overrides_one(endpoint, monkeypatch, names):
    for name, value in zip(names, (endpoint.url, "from-env", "key-1"), strict=True):
        monkeypatch.setenv(name, value)
    with Endpoint() as other:
        ask(build())
        ask(build(base_url=other.url))
        ask(build(at(other.url)))
    seen = [(each.body["model"], each.headers.get("authorization")) for each in endpoint.requests + other.requests]
    assert seen == [("from-env", "Bearer key-1"), ("from-env", None), ("m-1", None)]


def test_one_familys_key_does_not_go_to_the_others_url(endpoint, monkeypatch):
    for name, value in {"MODEL_BASE_URL": endpoint.url, "MODEL_NAME": "m-1", "EVAL_TOKEN": "key-1"}.items():
        monkeypatch.setenv(name, value)
    ask(build())
    assert "authorization" not in endpoint.requests[0].headers


def test_building_does_not_import_openai():
    build(at(URL))
    program = (
        "import sys; from canary.config.loading import working_config; from canary.review.build import build_reviewer;"
        "print(build_reviewer(working_config(None)).identity.model, 'openai' in sys.modules)"
    )
    assert run(sys.executable, "-c", program).stdout == "m-1 False\n"
