"""Escaped bugs, from real histories."""

import json
import os
import shutil
import subprocess
import tempfile
import tomllib
from pathlib import Path

import pytest

from canary.config.cases import CasesConfig
from canary.plant.recipe import Recipe
from canary.sources.escaped import EscapedBugs, showing, tracing
from canary.sources.folder import read_set
from canary.system.git import Repository
from tests.generate.support import applied, located
from tests.support.repo import Repo

START = "import os\n\n\ndef home():\n    return os.getcwd()\n"
FEATURE = '''

def may_edit(user, page):
    """Owners and admins may edit."""
    # Locked pages are for nobody.
    if page.locked:
        return False
    limit = 10
    print("checking the page")
    note(user, "may edit this page")
    return user.is_admin and page.owner == user
'''
BUGGY = START + FEATURE
FIXED = BUGGY.replace("is_admin and", "is_admin or")


def escaped(repo, folder=".", cache=None, secret=b"seed", **settings):
    """Each pair, with its bug first."""
    tree = Repository.at(repo.root / folder).tree("HEAD")
    source = EscapedBugs(Recipe(tree, [], CasesConfig(**settings), secret, "1", cache=cache))
    return [sorted(pair, key=lambda case: case.expected) for pair in source.pairs()]


@pytest.fixture
def story(repo):
    """A repository whose second commit brought in a bug."""
    repo.parent = repo.commit({"app.py": START, "README.md": "An app.\n"})
    repo.bug = repo.commit({"app.py": BUGGY, "tests/test_app.py": "assert True\n"}, "Let owners edit")
    return repo


def test_the_bug_is_the_commit_as_written_and_the_twin_has_only_the_code_of_the_fix(story):
    story.commit({"app.py": "import sys\n" + BUGGY})
    told = FIXED.replace("    return user", "    # Either is enough.\n    return user").replace(
        "== user", "== user  # 7"
    )
    told = told.replace("Owners and admins", "Owners, and also admins,")
    fix = story.commit({"app.py": "import sys\n" + told, "tests/test_either.py": "assert 1\n"}, "Fix editing")
    ((bug, twin),) = escaped(story)
    assert (applied(bug), applied(twin)) == (BUGGY, FIXED)
    assert twin.change.diff == bug.change.diff.replace("is_admin and", "is_admin or")
    assert "tests/test_app.py" in bug.change.diff
    assert located(bug) == "    return user.is_admin and page.owner == user"
    assert located(twin) == "    return user.is_admin or page.owner == user"
    assert (bug.introduced_by, bug.fixed_by, bug.source) == (story.bug, fix, story.parent)
    assert (bug.defect, bug.origin, bug.difficulty, bug.shape) == ("escaped-bug", "history", "hard", "commit")
    assert (bug.location.function, bug.must_keep) == ("may_edit", False)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("are for nobody", "are for no one"),
        ("Owners and admins", "Admins and owners"),
        ("may edit this page", "can change this page"),
        ('print("checking the page")', 'print("checking", page)'),
        ("user.is_admin and page.owner == user", "(\n        user.is_admin and page.owner == user\n    )"),
        ("may_edit(user, page)", "may_edit(user: User, page: Page) -> bool"),
        ("limit = 10", "limit = 20"),
        ("    limit = 10\n", ""),
        ("    limit = 10\n", "    limit = 10\n    audit.record(page, level=2)\n    mailer.send(page)\n"),
        ("page.owner == user\n", "page.owner == user\n\n\ndef may_read(user):\n    return user is not None\n"),
    ],
)
def test_what_is_only_called_a_fix_is_kept_out(story, old, new):
    assert old in BUGGY
    story.commit({"app.py": BUGGY.replace(old, new)}, "Fix editing")
    assert escaped(story) == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("(user)", "(user?: User): Element"),
        ("user.name", "(user as Person).name"),
        ("user.name", "user!.name"),
        ("const name", "const name: string | null"),
        ("<b>", '<b className={wide ? "a" : "b"}>'),
        ("Hello", "Welcome back"),
        ("PropTypes.string", "PropTypes.node"),
    ],
)
def test_types_and_looks_in_typescript_are_kept_out(repo, old, new):
    code = "function Hi(user) {\n  const name = user.name;\n  return <b>Hello {name}</b>;\n}\n"
    code += "Hi.propTypes = { name: PropTypes.string };\n"
    repo.commit({"README.md": "An app.\n"})
    repo.commit({"hi.tsx": code})
    repo.commit({"hi.tsx": code.replace(old, new)}, "Fix the greeting")
    assert escaped(repo) == []


@pytest.mark.parametrize(
    "subject",
    [
        "feat: let admins edit, fixes #4",
        "Fix lint",
        "Let admins edit too",
        "Fix locale-dependent tests",
        "fix: allow admins to edit",
        "fix: enable editing for admins",
        "Fix a flaky check",
        "fix: improve error when editing",
        "fix: placeholder color",
        "fix: do not lock pages by default",
    ],
)
def test_a_commit_that_speaks_of_other_work_is_no_fix(story, subject):
    story.commit({"app.py": FIXED}, subject)
    assert escaped(story) == []


@pytest.mark.parametrize("subject", ["fix: owners cannot change their pages", "Fix editing, add a test"])
def test_a_word_of_choice_alone_does_not_rule_out_a_fix(story, subject):
    story.commit({"app.py": FIXED}, subject)
    assert len(escaped(story)) == 1


GUARDED = BUGGY.replace("    limit", "    if user is None:\n        return False\n    limit")
STRICTER = BUGGY.replace("if page.locked", "if page.locked or user.locked")


@pytest.mark.parametrize(
    ("written_as", "days", "fixed", "subject", "is_kept"),
    [
        ("Let owners edit", 170, FIXED, "Fix editing", True),
        ("Let owners edit", 700, FIXED, "Fix editing", True),
        ("Let owners edit", 740, FIXED, "Fix a crash", False),
        ("Let owners edit", 80, STRICTER, "Fix a crash", True),
        ("Let owners edit", 100, STRICTER, "Fix a crash", False),
        ("Let owners edit", 190, BUGGY.replace("page.locked", "page.frozen"), "Fix a crash", True),
        ("Let owners edit", 190, STRICTER, "Fix: locked users are not refused", False),
        ("Let owners edit", 190, GUARDED, "Handle no user", False),
        ("Let owners edit", 190, BUGGY.replace("page.locked", "user.locked"), "Fix editing", True),
        ("Let owners edit", 190, BUGGY.replace("page.locked", "page.frozen"), "Fix editing", False),
        ("Move the rights here", 190, FIXED, "Fix a crash", False),
        ("Let owners edit", 20, STRICTER, "Fix editing", True),
        ("Let owners edit", 40, STRICTER, "Fix editing", False),
        ("Let owners edit", 40, STRICTER, "Fix a regression in editing", True),
        ("Let owners edit", 40, GUARDED, "Fix editing", True),
        ("Move the rights here", 20, FIXED, "Fix editing", True),
        ("Move the rights here", 40, FIXED, "Fix editing", False),
        ("Move the rights here", 40, FIXED, "Fix a regression in editing", True),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_the_later_a_fix_the_plainer_it_must_be(repo, written_as, days, fixed, subject, is_kept):
    for day, text, message in ((0, START, "Start"), (1, BUGGY, written_as), (1 + days, fixed, subject)):
        repo.write({"app.py": text})
        repo.git("add", "-A")
        dated = os.environ | {"GIT_COMMITTER_DATE": f"{1_700_000_000 + day * 24 * 3600} +0000"}
        subprocess.run(["git", "commit", "-qm", message], cwd=repo.root, env=dated, check=True)
    assert len(escaped(repo)) == is_kept


@pytest.mark.parametrize(("thrown", "is_kept"), [("ValueError(page)", False), ("KeyError(user)", True)])
def test_another_class_of_error_is_no_fix(repo, thrown, is_kept):
    code = BUGGY.replace("return False", "raise KeyError(page)")
    repo.commit({"app.py": START})
    repo.commit({"app.py": code})
    repo.commit({"app.py": code.replace("KeyError(page)", thrown)}, "Fix editing")
    assert len(escaped(repo)) == is_kept


@pytest.mark.parametrize(
    ("path", "code", "comment"),
    [
        ("a.go", "package a\n\nfunc Last(s []int) int {\n\treturn s[len(s)%s]\n}\n", "// one less"),
        ("a.rb", "def last(s)\n  s[s.length%s]\nend\n", "# one less"),
        ("a.php", "<?php\nfunction last($s) {\n  return $s[count($s)%s];\n}\n", "/* one less */"),
        ("A.kt", "fun last(s: List<Int>): Int {\n  return s[s.size%s]\n}\n", "// one less"),
        ("a.pl", "sub last {\n  my @s = @_;\n  return $s[scalar(@s)%s];\n}\n", "# one less"),
        ("a.vue", "<script>\nfunction last(s) {\n  return s[s.length%s];\n}\n</script>\n", "// one less"),
    ],
)
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_any_language(repo, path, code, comment, end):
    buggy, fixed = (code.replace("%s", part).replace("\n", end) for part in ("", " - 1"))
    line = next(line for line in fixed.split(end) if " - 1" in line)
    repo.commit({"README.md": "An app.\n"})
    repo.commit({path: buggy})
    repo.commit({path: fixed.replace(line, f"{line} {comment}")}, "Fix a crash")
    ((bug, twin),) = escaped(repo)
    assert (applied(bug), applied(twin)) == (buggy, fixed)


def test_a_new_guard_points_at_the_code_that_lacked_it(story):
    story.commit({"app.py": GUARDED}, "Fix a crash")
    ((bug, twin),) = escaped(story)
    assert located(bug) == "    limit = 10"
    assert located(twin) == "    if user is None:\n        return False\n    limit = 10"


def test_a_statement_that_moves_to_another_block_is_a_fix(repo):
    buggy = "def total(items):\n    sum = 0\n    for item in items:\n        sum += item\n        return sum\n"
    repo.commit({"README.md": "An app.\n"})
    repo.commit({"app.py": buggy})
    repo.commit({"app.py": buggy.replace("        return", "    return")}, "Fix the total")
    assert located(escaped(repo)[0][0]) == "        return sum"


def test_the_twin_gets_the_import_that_the_fix_needs_and_no_other(story):
    fixed = BUGGY.replace("page.owner ==", "resolve(page.owner) ==")
    story.commit({"app.py": "from users import resolve\n" + fixed}, "Fix editing")
    assert applied(escaped(story)[0][1]) == "from users import resolve\n" + fixed


def test_a_fix_that_uses_later_code_cannot_be_folded_in(story):
    later = "def resolve(user):\n    return user.real\n\n\n" + BUGGY
    story.commit({"app.py": later})
    story.commit({"app.py": later.replace("page.owner ==", "resolve(page.owner) ==")}, "Fix editing")
    assert escaped(story) == []


def test_a_fix_that_was_wrong_makes_no_twin(story):
    wrong = story.commit({"app.py": BUGGY.replace("== user", "!= user")}, "Fix editing")
    story.commit({"app.py": FIXED}, "Fix editing again")
    assert [bug.introduced_by for bug, _ in escaped(story)] == [wrong]


def test_a_commit_that_only_reformatted_the_bug_is_not_blamed(story):
    story.commit({"app.py": BUGGY.replace("owner == user", "owner==user")})
    story.commit({"app.py": FIXED.replace("owner == user", "owner==user")}, "Fix editing")
    assert escaped(story) == []


def test_a_rename_between_the_two_commits_is_followed(story):
    story.commit({"app.py": None, "naïve dir/pages.py": BUGGY})
    story.commit({"naïve dir/pages.py": FIXED}, "Fix editing")
    ((bug, twin),) = escaped(story)
    assert (bug.introduced_by, bug.location.path, applied(twin)) == (story.bug, "app.py", FIXED)
    assert escaped(story, exclude=["pages.py"]) == []


def merge(repo, commits, *options):
    repo.git("switch", "-qC", "topic")
    ids = [repo.commit({"app.py": text}, subject) for text, subject in commits]
    repo.git("switch", "-q", "main")
    repo.git("merge", "-q", *options, "topic")
    return ids


def test_bugs_and_fixes_are_found_behind_merges(repo):
    repo.commit({"app.py": START})
    (bug,) = merge(repo, [(BUGGY, "Let owners edit")], "--no-ff")
    (fix,) = merge(repo, [(FIXED, "Fix editing")], "--no-ff")
    assert [(case.introduced_by, case.fixed_by) for case, _ in escaped(repo)] == [(bug, fix)]


def test_a_bug_that_was_fixed_before_its_merge_did_not_escape(repo):
    repo.commit({"app.py": START})
    merge(repo, [(BUGGY, "Let owners edit"), (FIXED, "Fix editing")], "--no-ff")
    assert escaped(repo) == []


def test_a_squashed_merge_counts_by_its_title(repo):
    repo.commit({"app.py": START})
    merge(repo, [(BUGGY, "Start")], "--squash")
    bug = repo.commit({}, "Let owners edit (#1)\n\n* Start\n* Fix a crash")
    merge(repo, [(FIXED, "Try this")], "--squash")
    fix = repo.commit({}, "Fix editing (#2)\n\n* Try this\n* Lint")
    assert [(case.introduced_by, case.fixed_by) for case, _ in escaped(repo)] == [(bug, fix)]


def test_a_folder_of_a_repository_shows_nothing_outside_it(repo):
    repo.commit({"api/app.py": START})
    repo.commit({"api/app.py": BUGGY, "web/other.py": START})
    repo.commit({"api/app.py": FIXED}, "Fix editing")
    ((bug, _),) = escaped(repo, "api")
    assert (applied(bug), list(bug.change.base), "other.py" in bug.change.diff) == (BUGGY, ["app.py"], False)


def test_the_users_blame_settings_change_nothing(story):
    story.commit({"app.py": FIXED, "ignored": story.bug}, "Fix editing")
    plain = escaped(story)
    for file in ("ignored", "missing"):
        story.git("config", "blame.ignoreRevsFile", file)
        assert escaped(story) == plain != []


def test_the_next_epoch_traces_nothing_again_and_a_damaged_cache_is_made_anew(story, tmp_path, monkeypatch):
    story.commit({"app.py": FIXED}, "Fix editing")
    first = escaped(story, cache=tmp_path / "cache")
    with monkeypatch.context() as patch:
        patch.delattr(tracing, "_repairs")
        patch.delattr(showing, "file_diff")
        assert escaped(story, cache=tmp_path / "cache") == first != []
    next((tmp_path / "cache").iterdir()).write_text('{"cut')
    assert escaped(story, cache=tmp_path / "cache") == first


def test_what_is_kept_shows_no_file_that_has_since_been_excluded(story, tmp_path):
    story.commit({"app.py": FIXED}, "Fix editing")
    assert "test_app.py" in escaped(story, cache=tmp_path / "cache")[0][0].change.diff
    assert "test_app.py" not in escaped(story, cache=tmp_path / "cache", exclude=["tests/"])[0][0].change.diff


def test_a_set_that_takes_only_some_pairs_keeps_what_it_learnt(story):
    story.commit({"app.py": FIXED}, "Fix editing")
    assert story.canary("generate", "--repo", ".", "--defect", "escaped-bug", "--pairs", "1").returncode == 0
    assert list(story.root.glob(".git/canary/commits/escaped-*"))


def test_fixes_are_traced_again_when_the_rules_change(story, tmp_path, monkeypatch):
    story.commit({"app.py": FIXED}, "Fix editing")
    rules = shutil.copytree(Path(tracing.__file__).parent, tmp_path / "rules")
    monkeypatch.setattr("canary.sources.escaped.kept.__file__", str(rules / "kept.py"))
    assert escaped(story, cache=tmp_path / "cache") != []
    monkeypatch.setattr(tracing, "MAX_FIX_LINES", {"fix": 0})
    assert escaped(story, cache=tmp_path / "cache") != []
    (rules / "tracing.py").write_text("Other rules.")
    assert escaped(story, cache=tmp_path / "cache") == []


def test_a_shallow_clone_says_so_and_finds_the_bug_once_it_is_deepened(story, tmp_path):
    story.commit({"app.py": FIXED}, "Fix editing")
    story.git("clone", "-q", "--depth=2", story.root.as_uri(), tmp_path / "clone")
    clone, command = Repo(tmp_path / "clone"), ("generate", "--repo", ".", "--defect", "escaped-bug")
    refused = clone.canary(*command)
    assert (refused.returncode, "git fetch --unshallow" in refused.stderr) == (2, True)
    clone.write({"canary.toml": '[cases]\nrepo = "."\ndefects = ["escaped-bug"]\n'})
    assert clone.canary("show", "0").stderr.startswith("This clone is shallow")
    clone.git("fetch", "-q", "--unshallow")
    assert clone.canary(*command).stdout.startswith("1 pair from 1 site")


def test_a_history_with_no_fix_says_so(story):
    result = story.canary("generate", "--repo", ".", "--defect", "escaped-bug")
    assert (result.returncode, "No escaped bug was found" in result.stderr) == (2, True)


def generated(repo, *arguments):
    with tempfile.TemporaryDirectory() as scratch:
        result = repo.canary("generate", "--out", Path(scratch, "set"), *arguments)
        return read_set(Path(scratch, "set")).cases if result.returncode == 0 else result.stderr


@pytest.fixture
def team(story):
    story.fix = story.commit({"app.py": FIXED}, "Fix editing")
    story.commit({"canary.toml": '[cases]\nrepo = "."\ndefects = ["escaped-bug"]\n'})
    assert story.canary("generate").returncode == 0
    manifest = json.loads(next(story.root.glob(".git/canary/sets/*/manifest.json")).read_bytes())
    story.ids = {case["expected"]: case["id"] for case in manifest["cases"]}
    return story


def test_show_names_both_commits(team):
    shown = team.canary("show", team.ids["bug"]).stdout
    assert f"introduced by {team.bug}" in shown
    assert f"fixed by      {team.fix}" in shown


def test_a_struck_case_stays_out_under_any_secret_and_epoch(team):
    assert len(generated(team, "--seed", "other", "--epoch", "later")) == 2
    assert team.canary("strike", team.ids["clean"]).returncode == 0
    assert "already" in team.canary("strike", team.ids["bug"]).stdout
    assert len(tomllib.loads((team.root / "canary.toml").read_text())["cases"]["struck"]) == 1
    assert "there are none" in generated(team, "--seed", "other", "--epoch", "later")


def test_a_bundle_that_is_rebuilt_with_a_fix_is_no_part_of_it(story):
    story.commit({"static/app.js": "f(a&&b);" * 2000 + "\n"})
    story.commit({"app.py": FIXED, "static/app.js": "f(a||c);" * 2000 + "\n"}, "Fix editing")
    assert [bug.location.path for bug, _ in escaped(story)] == ["app.py"]
