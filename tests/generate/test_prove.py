import shlex
import sys

import pytest

from canary.plant import proofs
from canary.plant.recipe import Proving
from canary.plant.template import load_templates
from canary.system.errors import UsageError
from tests.generate.support import bugs, loop, make, template

PYTHON = shlex.quote(sys.executable)
CHECK = "from app import *\nassert tested([1, 2]) == 3\n"


@pytest.fixture
def project(repo):
    repo.commit({"app.py": loop("tested") + "\n\n" + loop("untested"), "tests/check.py": CHECK})
    return repo


def prove(repo, command=f"PYTHONPATH=. {PYTHON} tests/check.py", **fields):
    cases, summary = make(repo, templates=[template(**fields)], proving=Proving(command, repo.root.parent / "proofs"))
    return {case.location.function: case.evidence for case in bugs(cases)}, summary.verdicts


def test_a_survivor_is_kept_only_from_a_narrow_template(project):
    assert prove(project) == ({"tested": "proven", "untested": "pattern"}, {"proven": 1, "survived": 1})
    assert prove(project, narrow=False)[0] == {"tested": "proven"}
    assert project.git("status", "--porcelain", "--ignored") == ""


def test_every_site_of_the_repository_comes_before_any_host(repo, tmp_path):
    bodies = (f"def last_{n}(items):\n    return items[len(items) - 1]\n" for n in range(3))
    repo.commit({"app.py": "\n\n".join(bodies)})
    proving = Proving(f"{PYTHON} -c 'from app import *; last_0([1]), last_1([1]), last_2([1])'", tmp_path / "proofs")
    cases = bugs(make(repo, templates=load_templates(), proving=proving, pairs=4)[0])
    assert [(case.origin, case.evidence) for case in cases] == [("repository", "proven")] * 3 + [("host", "pattern")]


def test_a_pair_whose_twin_fails_is_dropped(project):
    assert prove(project, twin="range(1, len({{ ITEMS }}))") == (
        {"untested": "pattern"},
        {"twin fails": 1, "survived": 1},
    )


def test_a_bug_that_only_breaks_the_build_is_dropped(project):
    assert prove(project, bug="range(lenght({{ ITEMS }}))")[1] == {"breaks the build": 1, "survived": 1}


def test_a_hung_mutant_is_ended_and_counts_as_caught(project, monkeypatch):
    monkeypatch.setattr(proofs, "_MARGIN_SECONDS", 2)
    assert prove(project, bug="iter(int, 1)")[0]["tested"] == "proven"


def test_a_failure_that_does_not_repeat_proves_nothing(repo, tmp_path):
    repo.commit({"app.py": loop("add")})
    flaky = f"{PYTHON} app.py && if grep -q '+ 1' app.py; then ! mkdir {tmp_path}/failed-once; fi"
    assert prove(repo, flaky)[0] == {"add": "pattern"}


def test_proofs_are_cached_until_the_file_changes(project, tmp_path):
    log = tmp_path / "runs"
    command = f"echo >> {log}; PYTHONPATH=. {PYTHON} tests/check.py"
    first = prove(project, command)
    runs = log.read_text()
    assert prove(project, command) == first
    assert log.read_text() == runs
    project.commit({"app.py": "X = 1\n\n\n" + loop("tested")})
    prove(project, command)
    assert log.read_text() != runs


def test_tests_that_fail_unmutated_are_refused_with_their_output(project):
    with pytest.raises(UsageError, match=r"(?s)fails on a copy of the unmutated commit.*no database"):
        prove(project, "echo no database; exit 1")


def test_tests_that_import_the_original_are_refused(project):
    with pytest.raises(UsageError, match="does not test the copy"):
        prove(project, f"PYTHONPATH={project.root} {PYTHON} -B tests/check.py")


def test_tests_that_import_none_of_the_chosen_files_still_see_the_copy(repo):
    files = {"src/app.py": "tested = sum\n", "src/other.py": loop("untested"), "tests/check.py": CHECK}
    repo.commit(files)
    assert prove(repo, f"PYTHONPATH=src {PYTHON} tests/check.py")[0] == {"untested": "pattern"}


def test_a_blind_runner_beside_the_source_is_refused(repo):
    repo.commit({"app.py": loop("add"), "check.py": "print('ok')\n"})
    with pytest.raises(UsageError, match="does not test the copy"):
        prove(repo, f"{PYTHON} check.py")


def test_tests_that_hang_unmutated_are_refused_for_that(project, monkeypatch):
    monkeypatch.setattr(proofs, "_UNMUTATED_SECONDS", 1)
    with pytest.raises(UsageError, match="did not end within 1 s"):
        prove(project, "sleep 600")
