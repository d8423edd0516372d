"""The bundled omissions, taken out of real commits."""

import json
import shlex
import sys
from pathlib import Path

import pytest

from canary.plant.recipe import Proving
from canary.plant.template import load_templates
from canary.sources.folder import write_set
from canary.system.errors import UsageError
from tests.generate.support import applied, bugs, located, make
from tests.support.repo import run

OMISSIONS = [template for template in load_templates() if template.omission]
DEFECTS = {"missing-guard", "missing-condition", "missing-fallback", "missing-step", "missing-argument"}
SUFFIXES = {"python": "py", "go": "go", "typescript": "ts", "javascript": "js"}

AVERAGE = """\
def average(durations):
    if not durations:
        return 0
    total = sum(durations)
    return total / len(durations)
"""
REFUSAL = """\
def delete(project):
    if project.checks.all():
        raise Conflict("the project still has checks")
    project.delete()
"""
SIBLING = "if project.checks.all():\n    raise Conflict()\n"


def vouched_for(name):
    return [it.model_copy(update={"narrow": True}) if it.id == name else it for it in OMISSIONS]


REFUSING = {"templates": vouched_for("python-refusal")}


def committed(repo, *commits, templates=OMISSIONS, **settings):
    for files in ({"README": "Hello\n"}, *commits):
        repo.commit(files)
    return bugs(make(repo, templates=templates, **settings)[0])


def none_is_planted(repo, *commits, **settings):
    with pytest.raises(UsageError, match="no site to plant"):
        committed(repo, *commits, **settings)
    return True


@pytest.mark.parametrize("language", SUFFIXES)
def test_each_language_has_all_five(language):
    assert {template.defect for template in OMISSIONS if language in template.language and template.narrow} >= DEFECTS


@pytest.mark.parametrize("language", ["python", "go", "typescript"])
def test_each_example_gives_a_hard_pair_whose_twin_is_the_commit(repo, language):
    templates = [template for template in OMISSIONS if language in template.language and template.narrow]
    files = {f"{it.id.replace('-', '_')}.{SUFFIXES[language]}": it.examples.match[0] for it in templates}
    repo.commit({"README": "Hello\n"})
    for path, text in files.items():
        repo.commit({path: text})
    cases, _ = make(repo, templates=templates)
    assert {case.location.path for case in cases} == set(files)
    for case in cases:
        assert (case.shape, case.difficulty, case.origin) == ("commit", "hard", "repository")
        whole = files[case.location.path]
        assert applied(case) == whole if case.expected == "clean" else len(applied(case)) < len(whole)


def test_a_check_that_may_be_only_defensive_is_not_taken_out_without_proof(repo):
    text = (
        'def is_admin(users, name):\n    user = users.get(name)\n    return user is not None and user.role == "admin"\n'
    )
    assert none_is_planted(repo, {"app.py": text})


def test_a_very_large_file_gets_no_defect_in_a_commit(repo):
    filler = "".join(f"LIMIT_{number} = {number}\n" for number in range(7000))
    assert none_is_planted(repo, {"app.py": filler}, {"app.py": f"{filler}\n\n{AVERAGE}"})


def test_an_omission_leaves_no_variable_assigned_to_itself(repo):
    templates = [it for it in OMISSIONS if it.id == "go-not-normalised"]
    text = (
        "func find(name string) bool {\n\tname = regexp.QuoteMeta(name)\n\treturn regexp.MustCompile(name) != nil\n}\n"
    )
    assert none_is_planted(repo, {"find.go": text}, templates=templates)
    assert committed(
        repo, {"more.go": text.replace("name = ", "safe := ").replace("e(name)", "e(safe)")}, templates=templates
    )


def test_javascript_and_crlf(repo):
    text = "function drop(items, at) {\n  if (at === -1) return;\n  items.splice(at, 1);\n}\n"
    (bug,) = committed(repo, {"list.js": text.replace("\n", "\r\n")})
    assert (bug.language, bug.defect) == ("javascript", "missing-guard")
    assert applied(bug) == text.replace("  if (at === -1) return;\n", "").replace("\n", "\r\n")


def test_the_location_reaches_from_the_gap_to_the_use(repo):
    (bug,) = committed(repo, {"app.py": "import os\n\n\n" + AVERAGE})
    assert located(bug) == "def average(durations):\n    total = sum(durations)\n    return total / len(durations)"


def test_the_location_reaches_back_to_an_unused_parameter(repo):
    before = "def fetch(url):\n    log(url)\n    wait()\n    return get(url)\n"
    after = "def fetch(url, timeout=5):\n    log(url)\n    wait()\n    return get(url, timeout=timeout)\n"
    repo.commit({"app.py": before})
    (bug,) = committed(repo, {"app.py": after}, templates=vouched_for("python-not-passed-on"))
    assert located(bug) == before.replace("fetch(url", "fetch(url, timeout=5").rstrip()


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("python-never-recorded", ["seen = set()", "if channel.address in seen:"]),
        ("go-never-recorded", ["seen := map[string]bool{}", "if seen[channel.Address] {"]),
        ("typescript-never-recorded", ["const seen = new Set<string>();"]),
        ("java-never-recorded", ["Set<String> seen = new HashSet<>();"]),
        ("csharp-never-recorded", ["var seen = new HashSet<string>();"]),
        ("rust-never-recorded", ["let mut bytes = 0;", "bytes"]),
        ("go-no-else", ["var scheme string"]),
    ],
)
def test_a_reviewer_may_name_where_the_unfilled_variable_is_declared_or_read(repo, name, lines):
    (template,) = [it for it in OMISSIONS if it.id == name]
    suffix = (SUFFIXES | {"java": "java", "csharp": "cs", "rust": "rs"})[template.language[0]]
    (bug,) = committed(repo, {f"app.{suffix}": "\n\n" + template.examples.match[0]}, templates=[template])
    assert [applied(bug).split("\n")[line - 1].strip() for line in bug.location.also] == lines


def test_a_guard_for_an_old_use_is_not_taken_out(repo):
    """The bug would be older than the change."""
    repo.commit({"app.py": "def average(durations):\n    total = sum(list(durations))\n" + AVERAGE.split("\n", 4)[4]})
    assert none_is_planted(repo, {"app.py": AVERAGE})


def test_a_refusal_is_not_taken_out_if_nothing_shows_that_it_is_wanted(repo):
    files = {"app.py": REFUSAL, "tests/test_app.py": "def test_delete():\n    delete(empty)\n"}
    assert none_is_planted(repo, files, **REFUSING)


@pytest.mark.parametrize(
    "evidence",
    [
        {"tests/test_app.py": 'def test_delete():\n    assert "the project still has checks" in refusal()\n'},
        {"other.py": SIBLING},
    ],
)
def test_a_test_or_a_sibling_in_the_same_commit_shows_it(repo, evidence):
    (bug,) = committed(repo, {"app.py": REFUSAL, **evidence}, **REFUSING)
    assert applied(bug) == "def delete(project):\n    project.delete()\n"
    assert min(evidence) in bug.change.diff


def test_a_sibling_that_the_diff_does_not_show_is_no_evidence(repo):
    repo.commit({"other.py": SIBLING})
    assert none_is_planted(repo, {"app.py": REFUSAL, "other.py": SIBLING + "\n" * 9 + "LIMIT = 1\n"}, **REFUSING)


@pytest.mark.parametrize(
    ("written", "rewritten"),
    [
        ("    if not", "    # Callers never pass an empty list, but\n    # just in case.\n    if not"),
        ("return 0", "return 0  # should never happen"),
        ("return 0", 'return complain("unreachable")'),
    ],
)
def test_what_its_author_calls_needless_is_not_taken_out(repo, written, rewritten):
    assert none_is_planted(repo, {"app.py": AVERAGE.replace(written, rewritten)})


def test_a_remark_on_other_code_does_not_count(repo):
    assert committed(repo, {"app.py": AVERAGE.replace("sum(durations)", "sum(durations)  # the fast path")})


@pytest.mark.parametrize("seed", "abcd")
def test_a_bug_that_needs_a_rare_input_is_preferred(repo, seed):
    text = (
        'def fetch(line, timeout=5):\n    name, url = line.split("=", 1)\n    return name, get(url, timeout=timeout)\n'
    )
    files = {"app.py": text, "one.py": REFUSAL, "other.py": SIBLING + "LIMIT = 1\n" * 30}
    (bug,) = committed(repo, files, seed=seed, **REFUSING)
    assert bug.template == "python-edge-argument"


def test_no_omission_is_planted_outside_a_commit(repo):
    assert none_is_planted(repo, {"app.py": AVERAGE}, shapes=["edit", "addition"])


@pytest.mark.parametrize(("check", "evidence"), [("[]", "proven"), ("[0]", "pattern")])
def test_an_omission_is_proven_in_todays_code(repo, tmp_path, check, evidence):
    command = f"PYTHONPATH=. {shlex.quote(sys.executable)} tests/check.py"
    later = {"app.py": "LIMIT = 1\n\n\n" + AVERAGE, "tests/check.py": f"import app\nassert app.average({check}) == 0\n"}
    (bug,) = committed(repo, {"app.py": AVERAGE}, later, proving=Proving(command, tmp_path / "proofs"))
    assert (bug.shape, bug.evidence, "LIMIT" in applied(bug)) == ("commit", evidence, False)


def test_the_sheet_shows_what_the_twin_adds_and_the_answers_are_counted(repo, tmp_path):
    committed(repo, {"app.py": AVERAGE})
    write_set(tmp_path / "set", iter(make(repo, templates=OMISSIONS)[0]), "1")
    script = sys.executable, Path(__file__).parents[2] / "benchmarks/omission_labels.py"
    run(*script, "draw", "set", "--seed", "1", "--out", "reader", "--key", "key", cwd=tmp_path)
    sent, added = (tmp_path / "reader/changes-01.md").read_text().split("## What")
    assert ("if not durations" in sent, "+    if not durations:" in added) == (False, True)
    (tmp_path / "reader/answers.jsonl").write_text(json.dumps({"n": 1, "real": False, "evident": True}))
    assert run(*script, "score", "reader", "key", cwd=tmp_path).stdout.split()[-6:-2] == ["1", "read", "0", "real"]
