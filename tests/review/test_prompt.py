import re
from pathlib import Path

import pytest

from canary.system.errors import UsageError
from tests.review.asking import AFTER, CHANGE, DIFF, ask, at, build
from tests.support.repo import write_files

GITHUB_PROMPT = """\
name: Review
model: openai/gpt-4o-2024-08-06
modelParameters: {temperature: "0.3", maxTokens: 500}
responseFormat: json_schema
jsonSchema: '{"name": "review", "schema": {"type": "object"}}'
messages:
  - {role: system, content: You review code.}
  - role: user
    content: "Review {{input}}"
testData: [{input: x}]
"""


@pytest.fixture
def sent(endpoint):
    def messages(table, files, **flags):
        ask(build(at(endpoint.url, table), files, **flags))
        return [(message["role"], message["content"]) for message in endpoint.requests[-1].body["messages"]]

    return messages


@pytest.mark.parametrize(
    ("template", "rendered"),
    [
        ("{{ diff }}", DIFF),
        ("{{ diff }} {diff} $diff", f"{DIFF} {{diff}} $diff"),
        ('See {diff} and say {"a": {"b": 1}} {other}', f'See {DIFF} and say {{"a": {{"b": 1}}}} {{other}}'),
        ('{title}: {diff} Say {{"a": {{"b": 1}}}}', f'Update pool.py: {DIFF} Say {{"a": {{"b": 1}}}}'),
        ("${diff}|${DIFF}|$diff|$HOME ${#a}", f"{DIFF}|{DIFF}|{DIFF}|$HOME ${{#a}}"),
        ("Find bugs.\n", f"Find bugs.\n\n{DIFF}"),
        ("Mind ${#arr[@]} and ${#}. {# gone #}{{ diff }}", f"Mind ${{#arr[@]}} and ${{#}}. {DIFF}"),
        ("{#if a} ${#b} {{ diff }} ${c#}", f"{{#if a}} ${{#b}} {DIFF} ${{c#}}"),
        ("a {#- gone -#} {#gone#}{#{{ old }}#}{# ${#x} #}{#two\n} lines#}{{ diff }}", f"a{DIFF}"),
        ("{% raw %}${#a}{% endraw %}{{ '${#b}' }}{{ diff }}", f"${{#a}}${{#b}}{DIFF}"),
        ("\ufeffOne\r\ntwo {{ diff }}\r\n", f"One\ntwo {DIFF}"),
        ("{{ title }}: {{ files }}", f"Update pool.py: ## File: src/pool.py\n\n{AFTER}"),
        ("{% for path, text in files.items() %}{{ path }}={{ text }}{% endfor %}", f"src/pool.py={AFTER}"),
        (
            "{{ numbered_diff }}",
            "--- a/src/pool.py\n+++ b/src/pool.py\n@@\n    1  def checkout(pool):\n    2      conn = pool.find()\n"
            "      -    if conn is None:\n      -        return None\n    3      return conn.id\n",
        ),
    ],
)
def test_variables(sent, template, rendered):
    assert sent('prompt = "p.j2"', {"p.j2": template}) == [("user", rendered)]


def test_system_message_includes_and_their_own_names(sent):
    table = 'prompt = "prompts/p.j2"\nsystem = "s.j2"\nvariables = { patch = "diff", team = { text = "{{ A }}" } }'
    files = {
        "s.j2": "You work for {{ team }}.",
        "prompts/p.j2": '{% include "parts/rules.j2" %} {% include "top.j2" %}',
        "prompts/parts/rules.j2": "Rules.",
        "top.j2": "{{ patch }}",
    }
    assert sent(table, files) == [("system", "You work for {{ A }}."), ("user", f"Rules. {DIFF}")]


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("c.yaml", "\ufeffllm:\r\n  gpt-4.1:\r\n    - {id: m-2, ask: 'See {{ diff }}'}\r\n"),
        ("c.toml", '[[llm."gpt-4.1"]]\nid = "m-2"\nask = "See {{ diff }}"'),
        ("c.json", '{"llm": {"gpt-4.1": [{"id": "m-2", "ask": "See {{ diff }}"}]}}'),
    ],
)
def test_a_prompt_and_a_model_as_keys_of_a_file(endpoint, file, text):
    keys = [
        f'{name} = {{ file = "{file}", key = "llm.gpt-4.1.0.{key}" }}'
        for name, key in (("model", "id"), ("prompt", "ask"))
    ]
    ask(build("\n".join([f'base_url = "{endpoint.url}"', *keys]), {file: text}))
    assert (endpoint.requests[0].body["model"], endpoint.requests[0].text) == ("m-2", f"See {DIFF}")


@pytest.mark.parametrize("name", ["r.prompt.yml", "r.Prompt.YML"])
def test_a_github_prompt_file_brings_its_messages_model_and_parameters(endpoint, name):
    table = f'base_url = "{endpoint.url}"\nprompt = "{name}"\nvariables = {{ input = "diff" }}'
    ask(build(table, {name: GITHUB_PROMPT}))
    assert endpoint.requests[0].body == {
        "model": "openai/gpt-4o-2024-08-06",
        "temperature": 0.3,
        "max_tokens": 500,
        "response_format": {"type": "json_schema", "json_schema": {"name": "review", "schema": {"type": "object"}}},
        "messages": [{"role": "system", "content": "You review code."}, {"role": "user", "content": f"Review {DIFF}"}],
    }


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"0.3"', "warm", "modelParameters.temperature"),
        ("name: Review", "name: 2024-13-45", "not valid YAML"),
        ("messages:", "message:", "messages is missing"),
        ("role: user", "role: me", "messages is not a prompt"),
        ("2024-08-06", "latest", "floating tag"),
    ],
)
def test_a_faulty_github_prompt_file_is_explained(endpoint, old, new, said):
    with pytest.raises(UsageError, match=rf"r\.prompt\.yml: .*{said}"):
        build(
            f'base_url = "{endpoint.url}"\nprompt = "r.prompt.yml"', {"r.prompt.yml": GITHUB_PROMPT.replace(old, new)}
        )


def test_the_prompt_flag_may_name_a_file_anywhere(sent, tmp_path):
    write_files(tmp_path, {"other.j2": '{% include "part.j2" %}{{ diff }}', "part.j2": "Other: "})
    assert sent('prompt = "missing.j2"', {}, prompt=tmp_path / "other.j2") == [("user", f"Other: {DIFF}")]


def test_tokens_are_estimated_with_no_call(endpoint):
    assert build(at(endpoint.url, 'prompt = "p.j2"'), {"p.j2": "{{ diff }}"}).estimate_tokens(CHANGE) == len(DIFF) // 4
    assert endpoint.requests == []


@pytest.mark.parametrize(
    ("template", "said"),
    [
        ("{{ diff }}\n{{ patch }}", "p.j2, line 2: 'patch' is undefined. A prompt gets diff"),
        ('{{ diff }}{% include "part.j2" %}', "part.j2, line 1: 'team' is undefined"),
        ("Review {pr_diff}", 'set reviewer.variables = { pr_diff = "diff" }'),
        ("{{ title }}", "p.j2: the prompt never uses the diff or the files"),
        ("Review ${{ github.event.number }}: {diff}", "'github' is undefined"),
        ("{{ title }} {# {{ diff }} #}{% if false %}{{ diff }}{% endif %}", "never uses the diff"),
        ("{{ diff }}\n{% if %}", "p.j2, line 2: not valid Jinja2"),
        ('{{ diff }}{% include "missing.j2" %}', 'cannot include "missing.j2"'),
        ('{{ diff }}{% include "../outside.j2" %}', 'cannot include "../outside.j2"'),
        ('{{ diff }}{% include "link.j2" %}', 'cannot include "link.j2"'),
        ('{% set name = "part.j2" %}{{ diff }}{% include name %}', "add it to reviewer.watch"),
        ('{{ diff }}{% include "p.j2" %}', "cannot be rendered"),
        ("{{ diff.__class__.__mro__ }}", "unsafe"),
        ("{{ diff * 10 ** 12 }}", "needs over 512 MB"),
        ("{{ diff | center(9999999999) }}", "needs over 512 MB"),
        ("{{ diff }}{{ 9 ** (9 ** 9) }}", "runs for over 2 seconds"),
        ("{{ diff }}{% for _ in range(99999) %}{% for _ in range(99999) %}{% endfor %}{% endfor %}", "runs for over"),
        ("{{ diff }}{{ " + "(" * 999 + ")" * 999 + " }}", "cannot be rendered"),
        ("{% for _ in range(99999) %}{{ diff * 99 }}{% endfor %}", "renders to over"),
        (b"\xff\xfe{\x00", "p.j2: byte 1 is not UTF-8"),
    ],
)
def test_a_faulty_prompt_is_refused_before_any_call(endpoint, template, said):
    Path("../outside.j2").write_text("private")
    Path("link.j2").symlink_to("../outside.j2")
    with pytest.raises(UsageError, match=re.escape(said)):
        build(at(endpoint.url, 'prompt = "p.j2"'), {"p.j2": template, "part.j2": "{{ team }}"})


def test_a_plain_prompt_takes_the_users_own_names_beside_a_template(sent):
    table = 'prompt = "p.md"\nsystem = "s.j2"\nvariables = { patch = "diff" }'
    files = {"s.j2": "{{ title }}", "p.md": "See {patch}"}
    assert sent(table, files) == [("system", "Update pool.py"), ("user", f"See {DIFF}")]


def test_a_repeated_key_is_refused_and_a_merged_one_is_not(sent):
    table = 'prompt = { file = "c.yaml", key = "b.ask" }'
    merged = "a: &a {ask: one}\nb:\n  <<: *a\n  ask: '{{ diff }}'\n"
    assert sent(table, {"c.yaml": merged}) == [("user", DIFF)]
    with pytest.raises(UsageError, match=r'c\.yaml, line 5: the key "ask" is also on line 4'):
        sent(table, {"c.yaml": f"{merged}  'ask': two\n"})


@pytest.mark.parametrize(("text", "appends"), [("Find bugs.", True), ("{diff}", False), ("{{ diff }}", False)])
def test_a_reviewer_says_whether_the_diff_is_appended(endpoint, text, appends):
    assert build(at(endpoint.url, 'prompt = "p.md"'), {"p.md": text}).identity.appends_diff is appends
