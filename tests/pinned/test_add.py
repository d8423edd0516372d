"""`canary add --fix`."""

import json
import sys
from operator import attrgetter

import pytest

from canary.config.loading import working_config
from canary.model.case import Case, Location
from canary.model.diff import Change, file_diff
from canary.sources.fixes.comments import without_touched_comments
from canary.sources.fixes.fix import read_fix
from canary.sources.fixes.framing import frame
from canary.sources.fixes.pinning import add_pair
from canary.sources.pinned import read_pinned
from canary.system.errors import UsageError
from canary.system.git import Repository
from canary.system.tree import FolderTree
from tests.support.repo import run, write_files

BUGGY = '''\
def checkout(pool, name):
    """Take a connection."""
    # Oldest first.
    pool.sort()
    pool.prune()
    pool.count += 1
    connection = pool.get(name)
    return connection.open()


def release(pool, connection):
    pool.put(connection)
'''
FIXED = '''\
import errors


def checkout(pool, name):
    """Take a connection.

    GIVEAWAY: raises if there is none.
    """
    # Oldest first.
    pool.sort()
    pool.prune()
    pool.count += 1
    connection = pool.get(name)
    # GIVEAWAY: get() can return None.
    if connection is None:  # GIVEAWAY
        raise errors.Empty("# no comment")
    return connection.open()


def release(pool, connection):
    pool.put(connection)
'''
BESIDES = ("tests/test_pool.py", "src/pool_test.go", "src/PoolTest.java", "CHANGELOG.md", "NEWS", "docs/pool.txt")


@pytest.fixture
def fixed(repo, endpoint):
    config = f'# Ours.\n[reviewer]\nbase_url = "{endpoint.url}"\nmodel = "m"\n'
    repo.commit({"src/pool.py": BUGGY, "src/other.py": "x = 1\n", "canary.toml": config})
    besides = dict.fromkeys(BESIDES, "GIVEAWAY\n") | {"src/other.py": "x = 1  # GIVEAWAY\n", "shot.png": b"\0"}
    repo.commit({"src/pool.py": FIXED, **besides}, "Fix GIVEAWAY")
    return repo


def test_a_fix_becomes_a_bug_and_its_twin_with_nothing_that_gives_it_away(fixed, tmp_path):
    result = fixed.canary("add", "--fix", "HEAD", "--name", "no-connection")
    assert result.returncode == 0, result.stderr
    assert "left out  CHANGELOG.md (changelog or docs)" in result.stdout
    folder = fixed.root / ".canary/pinned"
    assert [file for file in folder.rglob("*") if file.is_file() and "GIVEAWAY" in file.read_text()] == []

    bug, twin = read_pinned(FolderTree(folder), ".")
    assert (bug.expected, twin.expected, bug.pair, bug.id in result.stdout) == ("bug", "clean", twin.pair, True)
    assert bug.location == Location("src/pool.py", 7, 7, "checkout")
    assert bug.source == fixed.git("rev-parse", "HEAD~")
    assert "-    if connection is None:\n" in bug.change.diff
    assert " def checkout(pool, name):\n     # Oldest first.\n     pool.sort()\n     pool.prune()\n" in bug.change.diff
    for case, other in ((bug, twin), (twin, bug)):
        write_files(tmp_path / "work", case.change.base)
        assert run("git", "apply", cwd=tmp_path / "work", stdin=case.change.diff).returncode == 0
        assert (tmp_path / "work/src/pool.py").read_text() == other.change.base["src/pool.py"]

    again = fixed.canary("add", "--fix", "HEAD", "--name", "no-connection")
    assert (again.returncode, "exists already" in again.stderr) == (2, True)
    config = (fixed.root / "canary.toml").read_text()
    assert config.startswith("# Ours.") and 'pinned = ".canary/pinned"' in config


def test_the_cases_run_and_their_names_never_reach_the_reviewer(fixed, endpoint):
    def reply(request):
        verdict = "bug" if "-    if connection is None" in request.text else "clean"
        return json.dumps({"verdict": verdict, "location": "checkout()"})

    endpoint.reply = reply
    fixed.canary("add", "--fix", "HEAD", "--name", "GIVEAWAY", "--out", "../ours")
    result = fixed.canary("run", "--cases", "../ours")
    assert (result.returncode, len(endpoint.requests)) == (0, 2), result.stdout + result.stderr
    assert not any(word in request.text for request in endpoint.requests for word in ("GIVEAWAY", "undoes", "ours/"))


LOOKING_AROUND = """
import json, pathlib
paths = [path for path in pathlib.Path().rglob("*") if path.is_file() and ".git" not in path.parts]
files = {str(path): path.read_text() for path in paths}
assert sorted(files) == ["src/other.py", "src/pool.py"] and "def release" in files["src/pool.py"], sorted(files)
print(json.dumps({"verdict": "clean" if "is None" in files["src/pool.py"] else "bug", "location": "checkout()"}))
"""


def test_a_command_reviewer_gets_whole_files_in_the_tree_from_before_the_fix(fixed):
    fixed.write({"canary.toml": f"[reviewer]\ncommand = {json.dumps([sys.executable, '-c', LOOKING_AROUND])}\n"})
    fixed.canary("add", "--fix", "HEAD")
    result = fixed.canary("run", "--cases", ".canary/pinned")
    assert result.returncode == 0, result.stdout + result.stderr


def test_paths_keep_part_of_a_commit_and_outrank_the_guess_that_a_file_is_a_test(fixed):
    fix = read_fix(Repository.at(fixed.root), "HEAD", ["src/pool_test.go"])
    assert [file.path for file in fix.files] == ["src/pool_test.go"]


@pytest.mark.parametrize(
    ("revision", "cause"),
    [
        ("HEAD~2", "has no parent"),
        ("nowhere", "names no commit"),
        ("HEAD", r"NEWS \(changelog or docs\), which leaves"),
    ],
)
def test_a_commit_that_is_no_fix_is_refused(fixed, revision, cause):
    fixed.commit({"NEWS": "More.\n"})
    with pytest.raises(UsageError, match=cause):
        read_fix(Repository.at(fixed.root), revision)


@pytest.mark.parametrize(
    ("path", "before", "after", "expected"),
    [
        ("a.py", "a = 1  # TODO\n", "a = 2\n", ("a = 1\n", "a = 2\n")),
        ("a.py", "a = 1\n", "# Why.\n\na = 1\n", ("a = 1\n", "a = 1\n")),
        ("a.py", "", 'class E(Exception):\n    """Why."""\n', ("", "class E(Exception):\n    pass\n")),
        ("a.py", "", 'run(\n    """SELECT 1"""\n)\n', ("", 'run(\n    """SELECT 1"""\n)\n')),
        ("a.py", "é = 1\n", "é = 2  # é\nb = 3", ("é = 1\n", "é = 2\nb = 3")),
        ("a.go", "package a\n", "//go:build x\npackage a\n// Why.\n", ("package a\n", "//go:build x\npackage a\n")),
        ("a.ts", "f(1)\n", "/**\n * Why.\n */\nf(/* why */ 2, '//')\n", ("f(1)\n", "f(2, '//')\n")),
        ("a.rs", "f(1);\n", "/// Why.\nf(2); // why\n", ("f(1);\n", "f(2);\n")),
        (
            "a.sql",
            "-- Kept.\nSELECT 1\n",
            "-- Kept.\n-- Why.\nSELECT 2\n",
            ("-- Kept.\nSELECT 1\n", "-- Kept.\nSELECT 2\n"),
        ),
    ],
)
def test_only_the_comments_that_the_fix_touched_go(path, before, after, expected):
    assert without_touched_comments(path, before, after) == expected


def test_a_fix_in_several_places_has_no_one_location():
    assert frame([("a.py", "a = 1\n", "a = 2\n")]).location == Location("a.py", 1, 1)
    assert frame([("a.py", "a = 1\n", "a = 2\n"), ("b.py", "b = 1\n", "b = 2\n")]).location is None


def test_nor_has_one_in_two_far_places_of_a_long_function():
    def function(index, lines):
        return f"def options(a):\n    first = a[{index}]\n" + "    work()\n" * lines + f"    return a[{index}]\n"

    assert frame([("o.py", function(0, 197), function(1, 197))]).location is None
    assert frame([("o.py", function(0, 3), function(1, 3))]).location == Location("o.py", 2, 6, "options")


def test_a_generated_pair_is_pinned_with_its_answer(repo):
    repo.write({"canary.toml": ""})
    base = {"src/a.py": "def f():\n    return 0\n"}
    cases = [
        Case(
            expected,
            "p",
            expected,
            "off-by-one",
            "python",
            "commit",
            "pattern",
            "site",
            change,
            place,
            severity,
            source="a" * 40,
        )
        for expected, severity in (("bug", "high"), ("clean", None))
        for change in [Change(file_diff("src/a.py", base["src/a.py"], f"def f():\n    return {expected}\n"), base)]
        for place in [Location("src/a.py", 2, 2, "f")]
    ]
    config = working_config(Repository(repo.root), repo.root / "canary.toml")
    said = add_pair(cases, config, None, "kept")
    pinned = read_pinned(FolderTree(repo.root), ".canary/pinned")
    same = attrgetter("expected", "defect", "shape", "change", "location", "min_severity", "source")
    assert list(map(same, pinned)) == list(map(same, cases))
    assert all(case.must_keep and case.id in said for case in pinned)
    assert 'pinned = ".canary/pinned"' in (repo.root / "canary.toml").read_text()
