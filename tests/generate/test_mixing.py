"""How a set is made up from its sources, and how it is stored."""

import json
import shutil
from collections import Counter
from dataclasses import replace

import pytest

from canary.config.cases import CasesConfig
from canary.config.loading import working_config
from canary.plant.recipe import Recipe
from canary.plant.template import load_templates
from canary.sources import supply
from canary.sources.folder import read_set, write_set
from canary.sources.generation import generate
from canary.sources.source import mark
from canary.system.errors import UsageError
from canary.system.git import Repository
from tests.generate.support import TEMPLATES, bugs, module
from tests.generate.test_escaped import BUGGY, FIXED, START
from tests.support.repo import SAMPLES


def made(repo, folder, seed=b"seed", **settings):
    """The buggy cases of a set that has hosts to draw on, and its summary."""
    tree = Repository.at(repo.root).tree("HEAD")
    hosted = [it for it in load_templates(working_config(None), tree) if it.defect in ("sql-injection", "jwt-alg-none")]
    summary = generate(Recipe(tree, [*TEMPLATES, *hosted], CasesConfig(**settings), seed, "1"), folder)
    return bugs(read_set(folder).cases), summary


@pytest.fixture
def app(repo):
    repo.commit({"app.py": START, "plain.py": module(20, 20)})
    repo.commit({"app.py": BUGGY})
    repo.commit({"app.py": FIXED}, "Fix editing")
    repo.commit({"more.py": module(3, 3)})
    return repo


def test_every_start_of_a_set_is_two_thirds_hard_with_few_hosts(app, tmp_path):
    cases, summary = made(app, tmp_path / "set")
    assert [case.origin for case in cases[:2]] == ["history", "repository"]
    assert len({case.unit for case in cases}) == len(cases) > 100
    for size in range(1, len(cases) + 1):
        assert sum(case.difficulty == "hard" for case in cases[:size]) >= 2 / 3 * size
        assert sum(case.origin == "host" for case in cases[:size]) <= 0.15 * size
    plain = [case.defect for case in cases if case.difficulty == "plain"]
    assert len(plain) >= 24
    assert set(plain[:8]) == {"late-guard", "long-range", "sql-injection", "jwt-alg-none"}
    filled = Counter(case.origin for case in cases)["fixture"]
    assert f"gave 2 hard pairs, so {filled} from the bundled changes" in " ".join(summary.notes)
    assert made(app, tmp_path / "set", pairs=10)[0] == cases[:10]


def test_named_defects_come_from_the_repository_alone(app, tmp_path):
    cases, _ = made(app, tmp_path / "set", defects=["escaped-bug", "long-range"])
    assert {(case.defect, case.origin) for case in cases} == {("escaped-bug", "history"), ("long-range", "repository")}
    assert {case.shape for case in made(app, tmp_path / "set", shapes=["commit"])[0]} == {"commit"}
    assert "commit" not in {case.shape for case in made(app, tmp_path / "set", shapes=["edit"], pairs=9)[0]}


def test_a_language_without_templates_can_be_asked_for(repo, tmp_path):
    repo.commit({"plain.py": module()})
    repo.commit({"a.rb": "def last(s)\n  s[s.length]\nend\n"})
    repo.commit({"a.rb": "def last(s)\n  s[s.length - 1]\nend\n"}, "Fix a crash")
    assert [case.language for case in made(repo, tmp_path / "set", languages=["ruby"])[0]] == ["ruby"]


def test_a_mark_strikes_out_a_site_of_any_origin_under_another_secret(app, tmp_path):
    app.commit({"one/a.py": START, "two/a.py": START, "app.py": FIXED})
    cases, _ = made(app, tmp_path / "set")
    struck = [mark(case) for case in {case.origin: case for case in reversed(cases)}.values()]
    assert len(struck) == 4
    assert not set(struck) & set(map(mark, made(app, tmp_path / "set", b"other", struck=struck)[0]))


def test_a_strike_holds_in_a_ready_made_set(repo, monkeypatch):
    shutil.copytree(SAMPLES / "format-1/set", repo.root / "set")
    repo.commit({"canary.toml": '[cases]\ndir = "set"\n'})
    assert repo.canary("strike", "6fcb8dc3").returncode == 0
    monkeypatch.chdir(repo.root)
    here = Repository.here()
    assert {case.defect for case in supply.current_set(working_config(here), here).cases} == {"late-guard"}


def test_a_repository_with_no_site_gets_the_bundled_set_in_a_run_and_the_cause_from_generate(repo, monkeypatch, capsys):
    repo.commit({"a.kt": "val a = 1\n", "canary.toml": '[cases]\nrepo = "."\npairs = 3\n'})
    monkeypatch.chdir(repo.root)
    here = Repository.here()
    with pytest.raises(UsageError, match="No template is for kotlin"):
        generate(supply.recipe_for(working_config(here), b"seed", "1"), repo.root / "set")
    assert {case.origin for case in supply.current_set(working_config(here), here).cases} == {"fixture"}
    assert "the bundled ones" in capsys.readouterr().err


def test_a_set_keeps_every_field(app, tmp_path):
    cases = read_set(SAMPLES / "format-1/set").cases
    assert {(case.origin, case.difficulty, case.must_keep) for case in cases} == {("repository", "plain", False)}
    case = replace(cases[0], origin="history", difficulty="hard", introduced_by="a" * 40, fixed_by="b" * 40)
    write_set(tmp_path / "set", [case])
    assert read_set(tmp_path / "set").cases == (case,)


def test_the_origins_of_format_1_are_worked_out(app, tmp_path):
    cases, _ = made(app, tmp_path / "set", pairs=30)
    file = tmp_path / "set/manifest.json"
    entries = [{key: it[key] for key in it if key != "origin"} for it in json.loads(file.read_bytes())["cases"]]
    entries = [it | {"evidence": "pinned"} if it["defect"] == "escaped-bug" else it for it in entries]
    file.write_text(json.dumps({"format": 1, "cases": entries}))
    old = bugs(read_set(tmp_path / "set").cases)
    assert [case.origin for case in old] == [case.origin.replace("history", "pinned") for case in cases]
    assert {case.origin for case in old} == {"fixture", "host", "repository", "pinned"}
    assert [case.origin for case in old if case.must_keep] == ["pinned"]
