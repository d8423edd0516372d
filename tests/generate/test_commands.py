"""generate, rotate and show, as users run them."""

import json
import re
import stat
import tomllib
from datetime import UTC, datetime, timedelta, timezone
from pathlib import Path

import pytest

from canary.config.cases import CasesConfig
from canary.sources.supply import current_epoch
from tests.generate.support import CONFIG, TEMPLATE_FILES, folder_bytes, loop, module
from tests.support.repo import Repo, canary

HOSTILE_GIT_CONFIG = """\
[diff]
noprefix = true
external = false
algorithm = patience
renames = copies
context = 9
[color]
ui = always
[core]
autocrlf = true
quotePath = true
abbrev = 5
[log]
showSignature = true
"""


@pytest.fixture
def project(repo):
    repo.commit({"canary.toml": CONFIG, "app.py": module(), **TEMPLATE_FILES})
    repo.commit({"naïve.py": module(3, 3)})
    return repo


def generated(repo, out, *arguments, **env):
    result = repo.canary("generate", "--out", out, *arguments, env=env)
    assert result.returncode == 0, result.stderr
    return folder_bytes(out)


@pytest.mark.parametrize("shape", ["edit", "addition", "commit"])
def test_two_clones_with_one_secret_get_the_same_bytes_under_any_git_config(project, tmp_path, shape):
    first = generated(project, tmp_path / "a", "--shape", shape, CANARY_SECRET="ours", PYTHONHASHSEED="1")
    (tmp_path / "hostile").write_text(HOSTILE_GIT_CONFIG)
    project.git("clone", "-q", "--config=core.autocrlf=true", ".", tmp_path / "clone")
    clone = Repo(tmp_path / "clone")
    clone.write({"app.py": "not committed"})
    env = {"CANARY_SECRET": "ours\n", "PYTHONHASHSEED": "2", "GIT_CONFIG_GLOBAL": str(tmp_path / "hostile")}
    assert generated(clone, tmp_path / "b", "--shape", shape, **env, LC_ALL="C", TZ="Pacific/Kiritimati") == first
    assert f'"shape": "{shape}"'.encode() in b"".join(first.values())


def test_the_secret_is_made_once_and_is_private(project, tmp_path):
    first = generated(project, tmp_path / "a")
    secret = project.root / ".git/canary/secret"
    assert stat.S_IMODE(secret.stat().st_mode) == 0o600
    assert generated(project, tmp_path / "a", "--seed", secret.read_text().strip()) == first
    assert project.git("status", "--porcelain", "--ignored") == ""


def test_the_repository_that_is_read_is_never_modified(project, tmp_path):
    before = folder_bytes(project.root)
    result = canary("generate", "--config", project.root / "canary.toml", "--repo", project.root, "--out", "set")
    assert result.returncode == 0, result.stderr
    assert folder_bytes(project.root) == before


def test_out_warns_only_where_git_would_track(project):
    assert "git would track" in project.canary("generate", "--out", "set").stderr
    project.write({".gitignore": "set/\n"})
    assert project.canary("generate", "--out", "set").stderr == ""


@pytest.mark.parametrize("files", [{"notes.txt": "mine"}, {"manifest.json": '{"name": "a web app"}'}])
def test_out_never_replaces_what_is_not_a_set(project, files):
    project.write({f"mine/{name}": text for name, text in files.items()})
    result = project.canary("generate", "--out", "mine")
    assert result.returncode == 2
    assert {str(name): text.decode() for name, text in folder_bytes(project.root / "mine").items()} == files


def test_out_keeps_a_set_that_holds_a_stranger(project):
    generated(project, project.root / "set")
    project.write({"set/cases/notes.txt": "mine"})
    assert project.canary("generate", "--out", "set").returncode == 2
    assert (project.root / "set/cases/notes.txt").exists()


def test_an_empty_repository_and_a_plain_folder_say_what_to_do(repo, tmp_path):
    empty = canary("generate", "--repo", repo.root)
    assert (empty.returncode, "commit or fetch first" in empty.stderr) == (2, True)
    (tmp_path / "plain").mkdir()
    plain = canary("generate", "--repo", tmp_path / "plain")
    assert (plain.returncode, "Commit the code" in plain.stderr) == (2, True)


def test_rotate_moves_the_generation_and_the_revision(project, tmp_path):
    project.commit({"canary.toml": "# Ours.\n" + CONFIG + f'rev = "{project.git("rev-parse", "HEAD")}"\n'})
    head = project.commit({"later.py": loop("later")})
    before = generated(project, tmp_path / "a")
    assert project.canary("rotate").returncode == 0
    text = (project.root / "canary.toml").read_text()
    assert text.startswith("# Ours.\n")
    assert (tomllib.loads(text)["cases"]["generation"], tomllib.loads(text)["cases"]["rev"]) == (2, head)
    assert b"later.py" not in b"".join(before.values())
    assert b"later.py" in b"".join(generated(project, tmp_path / "b").values())


@pytest.mark.parametrize(
    ("rotate", "epoch"), [("daily", "2027-01-03.4"), ("weekly", "2026-W53.4"), ("monthly", "2027-01.4"), ("never", "4")]
)
def test_the_epoch_follows_the_utc_calendar(rotate, epoch):
    monday_in_auckland = datetime(2027, 1, 3, 23, tzinfo=UTC).astimezone(timezone(timedelta(hours=13)))
    assert current_epoch(CasesConfig(rotate=rotate, generation=4), monday_in_auckland) == epoch


def test_configs_in_two_folders_keep_a_set_each(repo):
    for folder in "ab":
        config = '[cases]\nrepo = "."\ndefects = ["sql-injection"]\n'
        repo.commit({f"{folder}/canary.toml": config, f"{folder}/app.py": module()})
    said = [repo.canary("generate", "--config", f"{folder}/canary.toml").stdout for folder in "ab"]
    assert len({re.search(r"sets/(\w+)", text)[1] for text in said}) == 2


def test_show_prints_a_kept_case_with_its_answer_and_twin(project):
    project.commit({"app.py": module().replace("total = 0", "total = 0  # \x1b[2J")})
    folder = re.search(r"--cases (\S+)", project.canary("generate").stdout)[1]
    cases = json.loads((project.root / folder / "manifest.json").read_bytes())["cases"]
    bug, twin = sorted(
        (case for case in cases if case["site"] == "app.py:add_0:long-range"), key=lambda c: c["expected"]
    )
    shown = project.canary("show", bug["id"][:6]).stdout
    assert shown.startswith(f"case {bug['id']}: bug  (long-range, python")
    assert f"at app.py:{bug['location']['start_line']}, in add_0" in shown
    assert f"twin {twin['id']}: clean" in shown
    assert "\x1b" not in shown
    assert "\\x1b[2J" in shown
    assert project.canary("show", "nothing").returncode == 2


@pytest.mark.parametrize("flag", ["--seed", "--epoch", "--prove"])
def test_an_empty_value_is_refused(repo, flag):
    result = repo.canary("generate", flag, "")
    assert (result.returncode, f"'{flag}': it is empty" in result.stderr) == (2, True)


def test_out_never_replaces_the_folder_that_the_user_is_in(tmp_path):
    result = canary("generate", "--out", ".", cwd=tmp_path)
    assert (result.returncode, "you are in this one" in result.stderr) == (2, True)
    assert not any(tmp_path.iterdir())


def test_a_config_in_a_subfolder_keeps_its_pinned_cases_out_of_the_set(repo, tmp_path):
    files = {"canary.toml": CONFIG + 'pinned = "incidents"\n', "app.py": loop("add"), "incidents/a/x.py": loop("f")}
    repo.commit({f"service/{path}": text for path, text in (files | TEMPLATE_FILES).items()})
    written = generated(repo, tmp_path / "set", "--config", "service/canary.toml")
    manifest = json.loads(written[Path("manifest.json")])
    assert {case["location"]["path"] for case in manifest["cases"]} == {"app.py"}


def test_prove_says_when_it_had_nothing_to_test(project):
    assert "no test was run" in project.canary("generate", "--prove", "false", "--defect", "sql-injection").stderr
