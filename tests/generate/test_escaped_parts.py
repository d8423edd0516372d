"""What an escaped bug's case shows of a commit that is large, or that holds several bugs."""

import pytest

from canary.model.diff import apply_patch, parse_patch
from tests.generate.support import applied, located
from tests.generate.test_escaped import BUGGY, FIXED, GUARDED, START, escaped

FILLER = {f"other/file_{number}.py": f"size = {number}\n" for number in range(25)}


def after(case):
    return apply_patch(parse_patch(case.change.diff), case.change.base)


@pytest.fixture
def begun(repo):
    repo.commit({"app.py": START})
    return repo


@pytest.mark.parametrize("rest", [FILLER, {"long.py": "".join(f"a{number} = 1\n" for number in range(700))}])
def test_a_large_commit_shows_the_bugs_file_and_those_related_to_it(begun, rest):
    related = {"note.py": "def note(*_):\n    pass\n", "tests/test_app.py": "assert True\n"}
    large = begun.commit({"app.py": BUGGY, **related, **rest})
    begun.commit({"app.py": FIXED}, "Fix editing")
    ((bug, twin),) = escaped(begun)
    assert (after(bug), after(twin)) == ({"app.py": BUGGY, **related}, {"app.py": FIXED, **related})
    assert bug.source == twin.source == large


def test_a_command_finds_the_rest_of_a_large_commit_in_place_and_no_fix(begun, tmp_path):
    begun.commit({"app.py": BUGGY, **FILLER})
    begun.commit({"app.py": FIXED}, "Fix editing")
    seen = tmp_path / "seen"
    script = f"git diff --name-only main >> {seen}; ls other/file_3.py later.py >> {seen}; echo '[]'"
    config = f'[cases]\nrepo = "."\ndefects = ["escaped-bug"]\n[reviewer]\ncommand = ["sh", "-c", "{script}"]\n'
    begun.commit({"canary.toml": config, "later.py": "told = 1\n"})
    result = begun.canary("run")
    assert seen.exists(), result.stderr
    assert set(seen.read_text().split()) == {"app.py", "other/file_3.py"}


def test_a_file_too_large_to_review_gives_no_case(begun):
    long = "".join(f"a{number} = 1\n" for number in range(700))
    begun.commit({"app.py": BUGGY + long})
    begun.commit({"app.py": FIXED + long}, "Fix editing")
    assert escaped(begun) == []


def test_a_part_shows_no_secret_and_nothing_excluded(begun):
    begun.commit({"app.py": BUGGY, "note.py": 'password = "Tr0ub4dor&3"\n', **FILLER})
    begun.commit({"app.py": FIXED}, "Fix editing")
    assert escaped(begun) == []
    assert [list(after(bug)) for bug, _ in escaped(begun, exclude=["note.py"])] == [["app.py"]]


def test_each_buggy_file_of_a_large_commit_is_evidence_of_its_own(begun):
    begun.commit({"app.py": BUGGY, "note.py": BUGGY, **FILLER})
    for path in ("app.py", "note.py"):
        begun.commit({path: FIXED}, "Fix editing")
    bugs = [bug for bug, _ in escaped(begun)]
    assert sorted(list(after(bug)) for bug in bugs) == [["app.py"], ["note.py"]]
    assert len({bug.unit for bug in bugs}) == 2


def test_one_fix_to_two_files_of_a_large_commit_gives_pairs_with_ids_of_their_own(begun):
    begun.commit({"app.py": BUGGY, "note.py": BUGGY, **FILLER})
    begun.commit({"app.py": GUARDED, "note.py": GUARDED}, "Fix a crash")
    assert len({case.id for pair in escaped(begun) for case in pair}) == 4


def test_a_bug_in_another_file_is_mended_on_both_sides(begun):
    begun.commit({"app.py": BUGGY, "note.py": BUGGY})
    for path in ("note.py", "app.py"):
        begun.commit({path: FIXED}, "Fix editing")
    ((bug, twin),) = escaped(begun)
    assert (after(bug), after(twin)) == ({"app.py": BUGGY, "note.py": FIXED}, {"app.py": FIXED, "note.py": FIXED})


def test_a_bug_in_the_same_file_is_mended_on_both_sides(begun):
    both = GUARDED.replace("is_admin and", "is_admin or")
    begun.commit({"app.py": BUGGY})
    begun.commit({"app.py": GUARDED}, "Fix a crash")
    begun.commit({"app.py": both}, "Fix editing")
    ((bug, twin),) = escaped(begun)
    assert (applied(bug), applied(twin)) == (GUARDED, both)
    assert located(bug) == "    return user.is_admin and page.owner == user"
    assert located(twin) == "    return user.is_admin or page.owner == user"


def test_a_known_bug_that_cannot_be_mended_rules_the_commit_out(begun):
    written = begun.commit({"app.py": BUGGY, "note.py": BUGGY})
    begun.commit({"note.py": BUGGY.replace("== user", "!= user")}, "Fix editing")
    begun.commit({"note.py": FIXED}, "Fix editing again")
    begun.commit({"app.py": FIXED}, "Fix editing")
    assert written not in [bug.introduced_by for bug, _ in escaped(begun)]


def test_a_fix_made_on_two_branches_is_one_fix(begun):
    begun.commit({"app.py": BUGGY})
    begun.git("switch", "-qc", "release")
    begun.commit({"app.py": FIXED}, "Fix editing in the release")
    begun.git("switch", "-q", "main")
    begun.commit({"app.py": FIXED}, "Fix editing")
    begun.git("merge", "-q", "--no-ff", "release")
    assert [(applied(bug), applied(twin)) for bug, twin in escaped(begun)] == [(BUGGY, FIXED)]
