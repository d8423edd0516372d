import pytest

from tests.generate.support import applied, bugs, guard, located, loop, make, module
from tests.support.repo import Repo


@pytest.fixture
def history(repo):
    repo.parent = repo.commit({"app.py": guard("send"), "notes.txt": "one\n", "old.txt": "gone\n"})
    repo.commit({"app.py": guard("send") + "\n\n" + loop("add"), "notes.txt": "two\n", "old.txt": None, "new.txt": "x"})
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


def test_a_commit_that_touches_an_excluded_file_is_never_shown(history):
    cases, _ = make(history, exclude=["notes.txt"], shapes=["commit"])
    assert "commit" not in {case.shape for case in cases}


@pytest.mark.parametrize("extra", [{"logo.png": b"\x89PNG\0"}, {"data.txt": "".join(f"{n}\n" for n in range(700))}])
def test_commits_with_binary_or_too_much_text_are_passed_over(repo, extra):
    repo.commit({"README": "Hello\n"})
    repo.commit({"app.py": loop("add"), **extra})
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
    history.commit({"more.py": loop("more"), "bundle.js.map": "x" * 500_000})
    assert {case.location.function for case in make(history, shapes=["commit"])[0]} == {"add"}


def test_a_commit_that_was_later_rewritten_is_no_clean_twin(history):
    history.commit({"app.py": guard("send") + "\n\ndef add(numbers):\n    return sum(numbers)\n"})
    assert "commit" not in {case.shape for case in make(history, shapes=["commit"])[0]}


@pytest.mark.parametrize(
    ("path", "later", "is_used"),
    [
        ("rates.py", "LOW = 1\nHIGH = 3\n", False),
        ("rates.py", None, False),
        ("rates.py", "class Rates:\n    HIGH = 2\n    LOW = 1\n", True),
        ("test_rates.py", None, True),
        ("rates.md", None, True),
    ],
)
def test_all_the_source_that_a_commit_wrote_must_still_stand(repo, path, later, is_used):
    repo.commit({"README": "Hello\n"})
    repo.commit({"app.py": loop("add"), path: "LOW = 1\nHIGH = 2\n"})
    repo.commit({path: later})
    assert ("commit" in {case.shape for case in make(repo, shapes=["commit"])[0]}) == is_used


@pytest.mark.parametrize(("rewritten", "is_used"), [(5, True), (6, False)])
def test_a_long_commit_may_have_lost_a_twentieth(repo, rewritten, is_used):
    rates = [f"RATE_{number} = {number}\n" for number in range(100)]
    repo.commit({"README": "Hello\n"})
    repo.commit({"app.py": loop("add"), "rates.py": "".join(rates)})
    repo.commit({"rates.py": "".join(rates[rewritten:])})
    assert ("commit" in {case.shape for case in make(repo, shapes=["commit"])[0]}) == is_used


def test_a_commit_gives_one_pair_unless_more_are_asked_for(repo):
    repo.commit({"README": "Hello\n"})
    repo.commit({"app.py": module(2, 2)})
    assert len(bugs(make(repo, shapes=["commit"])[0])) == 1
    assert len({case.site for case in make(repo, shapes=["commit"], pairs=4)[0]}) == 4
