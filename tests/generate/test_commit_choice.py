"""Which commits get a defect, which defect, and how much of a large commit is shown."""

import pytest

from canary.config.loading import working_config
from canary.model.diff import parse_patch
from canary.plant.template import load_templates
from canary.system.git import Repository
from tests.generate.support import CONFIG, TEMPLATE_FILES, TEMPLATES, applied, bugs, guard, loop, make

MANY_FILES = {f"other/file_{number}.py": f"size = {number}\n" for number in range(25)}
QUIET_LOOP = [it.model_copy(update={"quiet": it.defect == "long-range"}) for it in TEMPLATES]


def rates(lines):
    return "".join(f"RATE_{number} = 1\n" for number in range(lines))


@pytest.fixture
def begun(repo):
    repo.commit({"README": "Hello\n"})
    return repo


def hard(repo, **settings):
    return [case for case in bugs(make(repo, shapes=["commit"], **settings)[0]) if case.difficulty == "hard"]


@pytest.mark.parametrize("seed", "abcd")
def test_a_commit_that_has_both_gets_the_quiet_defect_alone(begun, seed):
    begun.commit({"app.py": f"{guard('send')}\n\n{loop('add')}{rates(40)}"})
    assert [case.defect for case in hard(begun, templates=QUIET_LOOP, seed=seed)] == ["long-range"]


def test_quiet_defects_come_first_and_the_others_only_make_up_the_number(begun, monkeypatch):
    for number in range(3):
        begun.commit({f"quiet{number}.py": loop("add") + rates(40)})
        begun.commit({f"loud{number}.py": guard("send") + rates(40)})
    for enough, loud in ((2, 0), (4, 1)):
        monkeypatch.setattr("canary.plant.choosing._ENOUGH", enough)
        defects = [case.defect for case in hard(begun, templates=QUIET_LOOP)]
        assert defects == ["long-range"] * 3 + ["late-guard"] * loud


def test_no_template_fills_the_set(begun, monkeypatch):
    monkeypatch.setattr("canary.plant.choosing._ENOUGH", 0)
    monkeypatch.setattr("canary.plant.choosing._MOST_OF_A_KIND", 2)
    for number in range(4):
        begun.commit({f"quiet{number}.py": loop("add") + rates(40)})
    assert len(hard(begun, templates=QUIET_LOOP)) == 2


def test_a_teams_own_template_is_quiet_unless_it_says_otherwise(repo):
    files = TEMPLATE_FILES | {"own/late-guard.yaml": TEMPLATE_FILES["own/late-guard.yaml"] + b"quiet: false\n"}
    repo.commit({**files, "canary.toml": CONFIG})
    quiet = {it.defect: it.quiet for it in load_templates(working_config(Repository.at(repo.root)))}
    assert (quiet["long-range"], quiet["late-guard"]) == (True, False)


@pytest.mark.parametrize("rest", [MANY_FILES, {"long.py": rates(500)}])
def test_each_file_of_a_large_commit_is_a_diff_and_evidence_of_its_own(begun, rest):
    large = begun.commit({"app.py": loop("add"), "more.py": loop("more"), **rest})
    begun.commit({"next.py": loop("after")})
    cases = {case.location.path: case for case in hard(begun)}
    assert len({case.unit for case in cases.values()}) == len(cases) == 3
    for path in ("app.py", "more.py"):
        assert [file.path for file in parse_patch(cases[path].change.diff)] == [path]
        assert cases[path].source == cases[path].introduced_by == large


def test_one_commit_gives_only_a_few_parts(begun):
    begun.commit({f"m{number}.py": loop("add") for number in range(20)})
    assert len(hard(begun)) == 8


def test_a_part_shows_no_secret(begun):
    begun.commit({"app.py": loop("add"), "db.py": loop("add") + 'DB_PASSWORD = "kX9mPq2vLr84"\n', **MANY_FILES})
    assert [case.location.path for case in hard(begun)] == ["app.py"]


def test_a_command_finds_the_rest_of_the_commit_in_place_and_no_correct_version(begun, tmp_path):
    begun.commit({"app.py": loop("add"), **MANY_FILES})
    seen = tmp_path / "seen"
    versions = "git cat-file --batch-all-objects --batch | grep -ac index.in.range"
    script = f"(git diff --name-only main; ls other/file_3.py; {versions}) >> {seen}; echo '[]'"
    config = (
        f'{CONFIG}shapes = ["commit"]\npairs = 1\n[reviewer]\ncommand = ["sh", "-c", "{script}"]\nconcurrency = 1\n'
    )
    begun.commit({"canary.toml": config, **TEMPLATE_FILES})
    result = begun.canary("run")
    assert seen.exists(), result.stderr
    assert seen.read_text().split() == ["app.py", "other/file_3.py", "1"] * 2


@pytest.mark.parametrize(("lines", "origins"), [(100, {"hard"}), (130, set())])
def test_a_function_in_a_commit_may_be_twice_as_long(begun, lines, origins):
    body = "".join(f"    note({number})\n" for number in range(lines))
    begun.commit({"app.py": loop("add").replace("    return", f"{body}    return"), "b.py": guard("send")})
    cases = bugs(make(begun, templates=QUIET_LOOP)[0])
    assert {case.difficulty for case in cases if case.location.path == "app.py"} == origins


@pytest.mark.parametrize(("lines", "function"), [(3, "Page"), (130, "useEffect")])
def test_a_hook_stands_alone_only_in_a_very_long_component(begun, lines, function):
    effect = (
        '  useEffect(() => {\n    window.addEventListener("resize", measure);\n'
        '    return () => window.removeEventListener("resize", measure);\n  }, []);\n'
    )
    body = "".join(f"  note({number});\n" for number in range(lines))
    begun.commit({"page.tsx": f"function Page() {{\n{body}{effect}  return null;\n}}\n"})
    (bug,) = hard(begun, templates=load_templates())
    assert ("addEventListener" in applied(bug), "removeEventListener" in applied(bug)) == (True, False)
    assert bug.location.function == function


def test_a_routes_handler_is_a_function(begun):
    begun.commit({"api.js": 'router.get("/last", (req, res) => {\n  res.send(rows[rows.length - 1].id);\n});\n'})
    (bug,) = hard(begun, templates=load_templates(), defects=["off-by-one"])
    assert "rows[rows.length].id" in applied(bug)


def test_a_developers_script_gets_no_defect_in_a_commit_unless_it_is_included(begun):
    begun.commit({"scripts/release.py": loop("add")})
    assert hard(begun) == []
    assert len(hard(begun, include=["scripts/"])) == 1


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("above", "sites"),
    [
        ("# Größe\ndef add():\n    pass\n", ["app.py:add#2:long-range"]),
        ("def broken(:\n    pass\n", []),
        ('"""\n', []),
    ],
    ids=["a namesake", "an error", "a string"],
)
def test_what_stands_far_above_in_a_long_file_still_counts(begun, above, sites, end):
    others = "".join(f"def other_{number}():\n    return {number}\n\n\n" for number in range(400))
    below = above if above.startswith('"') else ""
    for added in ("", loop("add")):
        begun.commit({"app.py": f"{above}\n\n{others}{added}\n\n{others}{below}".replace("\n", end)})
    begun.commit({"b.py": guard("send")})
    assert sorted(case.site for case in hard(begun)) == [*sites, "b.py:send:late-guard"]
