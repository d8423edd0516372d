import os
import shutil
import sys
import tomllib
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner

from canary.cli.init import command
from canary.system.errors import UsageError
from tests.support.endpoint import Endpoint, Response
from tests.support.repo import run

PROJECT = {
    "prompts/review.j2": "Review:\n{{ diff }}\n",
    "prompts/haiku.j2": "Write about {{ topic }}\n",
    "config/review.yaml": "llm:\n  model: coder-7b\n",
    "config/cars.yaml": "model: hatchback\n",
    "config/broken.json": "{",
}
OTHER_HOOK = "# Ours\nrepos:\n- repo: meta\n  hooks:\n  - id: identity\n"


@pytest.fixture
def project(repo, monkeypatch):
    repo.commit(PROJECT)
    monkeypatch.chdir(repo.root)
    return repo


def init(*arguments, typed=""):
    """The exit code, and the output on one line."""
    result = CliRunner().invoke(command, arguments, input=typed, standalone_mode=False, catch_exceptions=False)
    return result.return_value, " ".join(result.output.split())


def reviewer():
    return tomllib.loads(Path("canary.toml").read_text())["reviewer"]


def files(repo):
    return {path: path.read_bytes() for path in repo.root.rglob("*") if path.is_file()}


def test_from_nothing_to_a_guarded_repository(project, endpoint):
    project.write({".pre-commit-config.yaml": OTHER_HOOK})
    # As under pipx: neither our script nor pre-commit's is on PATH.
    bare = {"PATH": os.pathsep.join([str(Path(shutil.which("git")).parent), os.defpath])}
    result = run(sys.executable, "-m", "canary", "init", "-y", "--base-url", endpoint.url, cwd=project.root, env=bare)

    said = " ".join(result.stdout.split())
    assert result.returncode == 0, result.stderr
    assert reviewer() == {
        "base_url": endpoint.url,
        "model": {"file": "config/review.yaml", "key": "llm.model"},
        "prompt": "prompts/review.j2",
    }
    assert [(request.body["model"], request.text[:7]) for request in endpoint.requests] == [("coder-7b", "Review:")]
    assert f"Code from the bundled fixture repository will be sent to {endpoint.url}" in said
    assert "default_stages" in said
    assert "hatchback" not in said
    assert Path(".git/canary/secret").stat().st_mode & 0o777 == 0o600
    assert os.access(".git/hooks/pre-push", os.X_OK)
    assert Path(".pre-commit-config.yaml").read_text().startswith(OTHER_HOOK)
    assert "pre-push" in yaml.safe_load(Path(".pre-commit-config.yaml").read_text())["default_install_hook_types"]
    assert tomllib.loads(Path("canary.toml").read_text())["gate"] == {"on_inconclusive": "warn"}

    project.commit({})
    ran = run(
        sys.executable,
        "-m",
        "pre_commit",
        "run",
        "canary",
        "--hook-stage",
        "pre-push",
        "--from-ref",
        "HEAD",
        "--to-ref",
        "HEAD",
        cwd=project.root,
        env=bare,
    )
    assert "nothing was asked" in ran.stdout


def test_a_second_run_changes_nothing(project, endpoint):
    flags = ("--yes", "--base-url", endpoint.url, "--model", "coder-7b", "--prompt", "prompts/review.j2")
    init(*flags)
    before = files(project)
    code, said = init(*flags)
    assert (code, files(project)) == (0, before)
    assert "kept canary.toml" in said


def test_a_key_does_not_follow_the_config_to_another_url(project, endpoint, monkeypatch):
    monkeypatch.setenv("OUR_KEY", "made-up-0123456789")
    init("--yes", "--base-url", endpoint.url, "--model", "coder-7b", "--api-key-env", "OUR_KEY")
    with Endpoint() as other:
        with pytest.raises(UsageError, match="api_key_env was set for another URL"):
            init("--yes", "--base-url", other.url)
        assert (reviewer()["base_url"], other.requests) == (endpoint.url, [])
        assert init("--yes", "--base-url", other.url, "--api-key-env", "OUR_KEY")[0] == 0
        assert other.requests


def test_an_endpoint_is_never_guessed(project, endpoint, monkeypatch):
    project.write({"config/review.yaml": f"llm:\n  model: coder-7b\n  base_url: {endpoint.url}\n"})
    monkeypatch.setenv("OPENAI_BASE_URL", endpoint.url)
    code, said = init("--yes", "--native")
    assert (code, endpoint.requests) == (0, [])
    assert "base_url" not in reviewer()
    assert "canary init --base-url URL" in said

    assert init("--base-url", endpoint.url)[0] == 0
    assert (reviewer()["base_url"], len(endpoint.requests)) == (endpoint.url, 1)


def test_the_variables_of_canary_run_name_an_endpoint(project, endpoint, monkeypatch):
    for name, value in {"EVAL_BASE_URL": endpoint.url, "EVAL_MODEL": "other", "EVAL_TOKEN": "token-1"}.items():
        monkeypatch.setenv(name, value)
    init("--yes", "--native")
    assert (reviewer()["model"], reviewer()["api_key_env"]) == ("other", "EVAL_TOKEN")
    assert endpoint.requests[0].headers["authorization"] == "Bearer token-1"


def test_it_asks_for_what_the_flags_leave_open(project, endpoint):
    code, said = init("--native", "--model", "other", typed=f"{endpoint.url}\n\n\n")
    assert (code, reviewer()) == (0, {"base_url": endpoint.url, "model": "other", "prompt": "prompts/review.j2"})
    assert "Exact model id" not in said


def test_with_no_reviewer_it_says_that_nothing_is_guarded(repo, endpoint, monkeypatch):
    monkeypatch.chdir(repo.root)
    for _ in range(2):
        code, said = init("--yes", "--native")
        assert (code, "nothing is guarded" in said) == (2, True)
    assert init("--yes", "--native", "--bundled-prompt")[0] == 0
    assert init("--yes", "--native", "--base-url", endpoint.url, "--model", "coder-7b")[0] == 0


def grow(repo, commits):
    """Give a repository a megabyte of code, and a history."""
    code = "".join(f"def f{number}(x):\n    return x + {number}\n" for number in range(1200))
    repo.commit({f"app/m{number}.py": code for number in range(30)})
    commit = "commit refs/heads/main\ncommitter dev <dev@example.com> 1 +0000\ndata 0\n"
    run("git", "fast-import", cwd=repo.root, stdin=f"{commit}from refs/heads/main^0\n{commit * commits}")


@pytest.mark.parametrize(
    ("commits", "flags", "typed", "own"),
    [
        (60, ("--yes",), "", True),
        (60, (), "\n", True),
        (60, (), "perhaps\nNo\n", False),
        (60, ("--yes", "--no-own-code"), "", False),
        (10, ("--yes",), "", False),
        (10, ("--yes", "--own-code"), "", True),
    ],
)
def test_own_code_is_proposed_where_there_is_enough(project, endpoint, commits, flags, typed, own):
    grow(project, commits)
    named = ("--base-url", endpoint.url, "--model", "coder-7b", "--prompt", "prompts/review.j2")
    code, said = init("--native", *named, *flags, typed=f"\n{typed}")
    assert (code, tomllib.loads(Path("canary.toml").read_text())["cases"].get("repo")) == (0, "." if own else None)
    assert (f"history, after a scan for secrets) will be sent to {endpoint.url}" in said) == own
    assert ("scan for secrets" in said) == ("--no-own-code" not in flags)


def test_with_nobody_to_ask_it_points_to_yes(project):
    with pytest.raises(UsageError, match="--yes"):
        init()


@pytest.mark.parametrize(
    ("content", "key", "expected"),
    [
        ({"ci/llm.toml": 'user = "{{ diff }}"'}, "prompt", {"file": "ci/llm.toml", "key": "user"}),
        ({"a.prompt.yml": "messages:\n- {role: user, content: '{{diff}}'}"}, "prompt", "a.prompt.yml"),
        ({"settings.json": '{"model_id": "gpt-4.1"}'}, "model", {"file": "settings.json", "key": "model_id"}),
        ({"Review.TXT": "Look at {diff}"}, "prompt", "Review.TXT"),
        ({".pr_agent.toml": "[config]\n"}, "preset", "pr-agent"),
        ({"node_modules/x/review.j2": "{{ diff }}", "prompt.txt": "Be kind."}, "prompt", None),
    ],
)
def test_what_is_found(repo, monkeypatch, content, key, expected):
    repo.write(content)
    monkeypatch.chdir(repo.root)
    init("--yes", "--native")
    assert reviewer().get(key) == expected


def test_a_prompt_is_named_from_where_the_user_stands(project, monkeypatch):
    monkeypatch.chdir("prompts")
    init("--yes", "--native", "--prompt", "review.j2")
    assert 'prompt = "prompts/review.j2"' in (project.root / "canary.toml").read_text()


@pytest.mark.parametrize(
    ("reply", "flags", "code", "words"),
    [
        (Response({"error": {"message": "bad key"}}, 401), (), 2, "to do"),
        (Response({"error": {"message": "spent", "code": "insufficient_quota"}}, 429), (), 3, "gave no answer"),
        ("Looks nice!", (), 0, "no usable review"),
        ("", ("--model", "coder:latest"), 2, "floating tag"),
    ],
)
def test_a_failed_check_is_reported_and_keeps_the_setup(project, endpoint, reply, flags, code, words):
    endpoint.reply = lambda request: reply
    result, said = init("--yes", "--native", "--base-url", endpoint.url, *flags)
    assert (result, words in said) == (code, True)
    assert reviewer()["base_url"] == endpoint.url


def test_a_key_given_for_a_name_is_neither_written_nor_shown(project):
    with pytest.raises(UsageError, match="never the key itself") as error:
        init("--yes", "--api-key-env", "sk-12345")
    assert "sk-12345" not in str(error.value)
    assert not Path("canary.toml").exists()


@pytest.mark.parametrize(
    ("hooks_path", "script"), [(".githooks", ".githooks/pre-push"), (".husky/_", ".husky/pre-push")]
)
def test_with_a_hooks_path_the_hook_is_native(project, hooks_path, script):
    project.git("config", "core.hooksPath", hooks_path)
    init("--yes")
    assert Path(script).read_text() == '#!/bin/sh\nexec canary hook "$@"\n'
    assert not Path(".pre-commit-config.yaml").exists()


def test_hooks_that_other_repositories_share_are_left_alone(project, tmp_path):
    project.git("config", "core.hooksPath", str(tmp_path / "shared"))
    assert "Other repositories share core.hooksPath" in init("--yes")[1]
    assert not (tmp_path / "shared").exists()


@pytest.mark.parametrize(
    ("name", "content", "flags", "words"),
    [
        (".git/hooks/pre-push", "#!/bin/sh\nmake lint\n", ("--native",), "was left alone"),
        (".git/hooks/pre-commit", "# File generated by prek\n", (), "prek install --hook-type pre-push"),
        ("lefthook.yml", "pre-commit: {}\n", (), "use_stdin: true"),
    ],
)
def test_another_tool_s_hook_is_left_alone(project, name, content, flags, words):
    project.write({name: content})
    assert words in init("--yes", *flags)[1]
    assert Path(name).read_text() == content


def test_a_teammate_gets_the_stage_that_the_team_chose(project):
    listed = yaml.safe_dump({"repos": [{"repo": "../canary", "rev": "v1", "hooks": [{"id": "canary-commit"}]}]})
    project.write({".pre-commit-config.yaml": listed})
    init("--yes")
    assert Path(".pre-commit-config.yaml").read_text() == listed
    assert (Path(".git/hooks/pre-commit").exists(), Path(".git/hooks/pre-push").exists()) == (True, False)
