import pytest
import yaml

from canary.cli.init.hook_list import installs_at_push, our_stages, with_push_type, with_repo
from canary.config.editing import rewrite
from canary.system.errors import UsageError

REPO = {"repo": "https://example.com/canary", "rev": "1234567", "hooks": [{"id": "canary"}]}

LAYOUTS = {
    "indented": "# Ours\nrepos:\n  - repo: meta  # why\n    hooks:\n      - id: identity\n\n# Last\nfail_fast: true\n",
    "flush": "repos:\n- repo: meta\n  hooks:\n  - id: identity\n",
    "wide": "repos:\n-   repo: meta\n    hooks:\n    -   id: identity\n",
    "odd": "repos:\n   -  repo: meta\n      hooks:\n       - id: identity\n",
    "lone dash": "repos:\n  -\n    repo: meta\n    hooks: [{id: identity}]\n",
    "all indented": "  repos:\n    - repo: meta\n      hooks: []\n  fail_fast: true\n",
    "no last line end": "repos:\n- repo: meta\n  hooks:\n  - id: identity # last",
    "CRLF and BOM": "\ufeff# é\r\nrepos:\r\n- repo: meta\r\n  hooks:\r\n  - id: identity\r\n",
    "mixed line ends": "repos:\r\n- repo: meta\n  hooks:\r\n  - id: identity\r\nfail_fast: true\n",
    "block scalar": "repos:\n- repo: meta\n  hooks:\n  - id: identity\n    files: |\n      a\n\nci: {}\n",
    "alias": "exclude: &x a\nrepos: &all\n- repo: meta\n  hooks:\n  - id: identity\n    files: *x\nfail_fast: true\n",
    "markers": "---\nrepos:\n- repo: meta\n  hooks: []\n...\n",
    "inner key": "ci:\n  repos: [a]\nrepos:\n- {repo: meta, hooks: [\n    {id: identity}]}\n",
    "flow": "repos: [{repo: meta, hooks: [{id: identity}]}]  # all\n",
    "flow with a last comma": "repos: [\n  {repo: meta, hooks: []},  # one\n]\n",
    "JSON": '{"repos": [{"repo": "meta", "hooks": []}]}',
    "empty list": "repos: []\n",
    "null": "repos:  # none yet\nfail_fast: true\n",
    "no key": "fail_fast: true",
}


@pytest.mark.parametrize("before", LAYOUTS.values(), ids=LAYOUTS)
def test_the_hook_is_appended_and_no_byte_is_lost(tmp_path, before):
    file = tmp_path / "hooks.yaml"
    file.write_bytes(before.encode())
    rewrite(file, lambda text: with_repo(text, REPO))
    after = file.read_bytes().decode()

    document = yaml.safe_load(before)
    assert yaml.safe_load(after) == document | {"repos": [*(document.get("repos") or []), REPO]}
    assert any(after.startswith(before[:cut]) and after.endswith(before[cut:]) for cut in range(len(before) + 1))
    assert our_stages(after) == {"pre-push": []}
    if before.count("\n") == before.count("\r\n") > 0:
        assert after.count("\n") == after.count("\r\n")


def test_the_new_item_is_indented_like_its_neighbours():
    added = with_repo(LAYOUTS["wide"], REPO).removeprefix(LAYOUTS["wide"])
    assert added == "-   repo: https://example.com/canary\n    rev: '1234567'\n    hooks:\n    -   id: canary\n"


def test_a_new_file_lets_teammates_use_plain_pre_commit_install():
    assert "pre-push" in yaml.safe_load(with_repo("# Nothing yet\n", REPO))["default_install_hook_types"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("repos: [", "not valid YAML"),
        ("- repo: meta\n  hooks: []\n", "migrate-config"),
        ("all: &all []\nrepos: *all\n", r"Add this under repos:\n- repo: https://example.com/canary"),
    ],
)
def test_what_cannot_be_edited_is_refused(text, message):
    with pytest.raises(UsageError, match=message):
        with_repo(text, REPO)


@pytest.mark.parametrize(
    ("text", "installs"),
    [("repos: []", True), ("default_install_hook_types: [commit-msg]\nrepos: []\n", False), ("{repos: []}\n", False)],
)
def test_a_plain_install_takes_in_the_push_hook_where_that_can_be_added(text, installs):
    edited = with_push_type(text)
    assert (installs_at_push(edited), edited != text, edited.startswith(text)) == (installs, installs, True)


@pytest.mark.parametrize(
    "hook",
    [
        {"id": "canary", "args": ["--config=bot/c.toml"]},
        {"id": "ours", "entry": "uv run canary hook --config=bot/c.toml"},
        {"id": "ours", "entry": "sh -c 'canary hook --config bot/c.toml'"},
    ],
)
def test_the_arguments_of_a_listed_hook(hook):
    assert our_stages(yaml.safe_dump({"repos": [{"hooks": [hook]}]})) == {"pre-push": ["--config=bot/c.toml"]}
