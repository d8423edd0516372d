import pytest

from canary.model.diff import parse_patch
from canary.plant.workers import Workers
from tests.generate.support import applied, bugs, guard, located, loop, make, module
from tests.support.repo import Repo

SECRET = 'DB_PASSWORD = "kX9mPq2vLr84"\n'


@pytest.fixture
def history(repo):
    repo.parent = repo.commit({"app.py": guard("send"), "notes.js": "one\n", "old.js": "gone\n"})
    repo.commit({"app.py": guard("send") + "\n\n" + loop("add"), "notes.js": "two\n", "old.js": None, "new.js": "x"})
    return repo


def test_the_twin_is_the_commit_and_the_bug_is_in_its_added_lines(history):
    cases, _ = make(history, shapes=["commit"])
    (bug,) = bugs(cases)
    (twin,) = (case for case in cases if case is not bug)
    assert (bug.shape, bug.defect, bug.source) == ("commit", "long-range", history.parent)
    assert located(bug) == "    for index in range(len(numbers) + 1):"
    assert applied(bug).replace(" + 1", "") == applied(twin)
    history.git("checkout", "-q", history.parent)
    history.write({".git/twin.diff": twin.change.diff})
    history.git("apply", "--index", ".git/twin.diff")
    assert history.git("write-tree") == history.git("rev-parse", "main^{tree}")


def test_only_source_and_tests_that_are_neither_ignored_nor_excluded_are_shown(repo):
    repo.commit({"README": "Hello\n"})
    hidden = {
        ".env": "A=1\n",
        "rows.csv": "a,b\n",
        "logo.png": b"\x89PNG\0",
        "local.py": "A = 1\n",
        "own/x.py": "A = 1\n",
    }
    repo.commit({"app.py": loop("add"), "tests/test_app.py": "import app\n", **hidden})
    repo.commit({".gitignore": "local.py\n", "local.py": None})
    cases, _ = make(repo, exclude=["own/"], shapes=["commit"])
    assert {file.path for case in cases for file in parse_patch(case.change.diff)} == {"app.py", "tests/test_app.py"}


@pytest.mark.parametrize("commits", [[SECRET, ""], ["", SECRET], [SECRET, SECRET + "\n" * 9 + "B = 1\n"]])
def test_a_commit_that_would_show_a_secret_is_passed_over(repo, commits):
    repo.commit({"settings.py": commits[0]})
    repo.commit({"app.py": loop("add"), "settings.py": commits[1]})
    assert "commit" not in {case.shape for case in make(repo, shapes=["commit"])[0]}


def test_a_shallow_clone_says_so_and_uses_the_other_shapes(history, tmp_path):
    history.git("clone", "-q", "--depth=1", history.root.as_uri(), tmp_path / "shallow")
    cases, summary = make(Repo(tmp_path / "shallow"), shapes=["commit"])
    assert len(cases) == 4
    assert {case.shape for case in cases} <= {"edit", "addition"}
    assert "No usable history" in summary.notes[0]


@pytest.mark.parametrize("left_out", ["blob:none", "tree:0"])
def test_a_partial_clone_fetches_nothing_and_uses_the_other_shapes(history, tmp_path, left_out):
    history.commit({"app.py": (history.root / "app.py").read_text() + "VERSION = 2\n"})
    history.git("config", "uploadpack.allowFilter", "true")
    history.git("clone", "-q", f"--filter={left_out}", history.root.as_uri(), tmp_path / "partial")
    clone = Repo(tmp_path / "partial")
    objects = clone.git("count-objects", "-v")
    cases, summary = make(clone, shapes=["commit"])
    assert clone.git("count-objects", "-v") == objects
    assert len(cases) == 4
    assert "needs a full clone" in summary.notes[0]


def test_a_function_is_one_site_in_the_tree_and_in_history(history):
    sites = [case.site for case in bugs(make(history)[0])]
    assert sorted(sites) == ["app.py:add:long-range", "app.py:send:late-guard"]


def test_a_commit_with_a_few_huge_lines_is_passed_over(history):
    history.commit({"more.py": loop("more"), "bundle.js": "x" * 500_000})
    assert {case.location.function for case in make(history, shapes=["commit"])[0]} == {"add"}


def test_a_commit_that_was_later_rewritten_is_no_clean_twin(history):
    history.commit({"app.py": guard("send") + "\n\ndef add(numbers):\n    return sum(numbers)\n"})
    assert "commit" not in {case.shape for case in make(history, shapes=["commit"])[0]}


def test_only_the_function_must_have_lasted_and_a_formatter_may_have_been_over_it(repo):
    repo.commit({"README": "Hello\n"})
    repo.commit({"app.py": loop("add"), "rates.py": "LOW = 1\nHIGH = 2\n"})
    repo.commit({"app.py": loop("add").replace("= 0", "=0").replace("+= ", "+="), "rates.py": None})
    assert "+HIGH = 2" in make(repo, shapes=["commit"])[0][0].change.diff


@pytest.mark.parametrize(("commits", "is_used"), [(1, False), (2, True)])
def test_a_function_that_lasted_long_enough_may_be_gone_today(history, monkeypatch, commits, is_used):
    monkeypatch.setattr("canary.plant.history.LASTING_COMMITS", 2)
    for number in range(commits):
        history.commit({"notes.txt": f"{number}\n"})
    history.commit({"app.py": guard("send")})
    assert ("commit" in {case.shape for case in make(history, shapes=["commit"])[0]}) == is_used


def test_commits_of_40_lines_and_more_come_first_and_small_ones_last(repo):
    repo.commit({"README": "Hello\n"})
    for size in (10, 300, 30, 500):
        repo.commit({f"m{size}.py": loop("add") + "".join(f"RATE_{n} = 1\n" for n in range(size))})
    cases = bugs(make(repo, shapes=["commit"])[0])
    assert [case.location.path for case in cases] == ["m300.py", "m30.py", "m10.py"]


def test_a_commit_gives_one_pair_unless_more_are_asked_for(repo):
    repo.commit({"README": "Hello\n"})
    repo.commit({"app.py": module(2, 2)})
    assert len(bugs(make(repo, shapes=["commit"])[0])) == 1
    assert len({case.site for case in make(repo, shapes=["commit"], pairs=4)[0]}) == 4


def test_a_set_is_the_same_with_any_number_of_processes(repo, monkeypatch):
    for number in range(12):
        repo.commit({f"m{number}.py": module(3, 3)})
    sets = []
    for processes in (1, 3):
        monkeypatch.setattr(Workers.__init__, "__defaults__", (processes,))
        sets.append(make(repo, pairs=90)[0])
    assert len(sets[0]) == 180
    assert sets[0] == sets[1]
