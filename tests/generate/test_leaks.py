"""What the past may not show a reviewer. The secrets here are put together at run time, so that no scanner trips."""

import pytest

from canary.config.loading import working_config
from canary.plant.leaks import OldTree, Screen, holds_secret
from canary.sources import supply
from canary.system.git import Repository
from tests.generate.test_escaped import BUGGY, FIXED, START, escaped

TOKEN = "ghp_" + "aB3dE5gH7jK9mN1pQ3sT5vW7yZ9bC2dF4hJ6"
PASSWORD = "Zk39f" + "jwQx81"


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.py", f"call({TOKEN!r})"),
        ("a.py", f'URL = "postgres://admin:{PASSWORD}@db.internal/prod"'),
        ("a.py", f'DB_PASSWORD: str = "{PASSWORD}"'),
        ("a.py", 'password = "correct-horse-battery"'),
        ("a.ts", f"connect({{ apiKey: '{PASSWORD}' }})"),
        ("a.go", f'clientSecret := "{PASSWORD}"'),
        ("a.php", f"define('DB_PASSWORD', '{PASSWORD}');"),
        ("a.sh", f"export PGPASSWORD={PASSWORD}\n"),
    ],
)
def test_a_secret_is_found(path, text):
    assert holds_secret(path, text)


@pytest.mark.parametrize(
    "text",
    [
        'password = os.environ["DB_PASSWORD"]',
        'fields = ["password", "username"]',
        'token = f"{prefix}-{suffix}"',
        'PASSWORD = "new_password"',
        "login(password=form.password2)",
    ],
)
def test_code_about_secrets_is_not_one(text):
    assert not holds_secret("a.py", text)


def test_paths_are_ignored_as_git_ignores_them(repo):
    rules = {
        ".gitignore": "\ufeff*_local.py\r\nprivate/\r\n/top.py\r\n!\r\n",
        "app/.gitignore": "!keep_local.py\ngen.py\n",
    }
    repo.commit(rules)
    paths = ["a.py", "top.py", "gen.py", "x_local.py", "private/a.py"]
    paths += [f"app/{path}" for path in (*paths, "keep_local.py", "private/keep_local.py")]
    ignored = set(repo.git("check-ignore", *paths).split())
    repo.write({".gitignore": "*.py\n"})
    screen = Screen(Repository.at(repo.root).tree("HEAD"))
    assert {path for path in paths if not screen.may_show(path)} == ignored
    inner = Screen(Repository.at(repo.root / "app").tree("HEAD"))
    assert (inner.may_show("x_local.py"), inner.may_show("keep_local.py")) == (False, True)


def test_a_diff_from_history_shows_only_source_that_is_not_ignored(repo):
    repo.commit({"app.py": START})
    others = dict.fromkeys((".env", "users.csv", "deploy.yaml", "local.py", "id_rsa"), "private\n")
    repo.commit({"app.py": BUGGY, **others})
    repo.commit({"app.py": FIXED, ".gitignore": "local.py\n"}, "Fix editing")
    ((bug, twin),) = escaped(repo)
    assert "private" not in bug.change.diff + twin.change.diff


@pytest.mark.parametrize("holder", ["base", "commit", "fix"])
def test_a_commit_is_passed_over_for_a_secret_in_anything_that_could_be_shown(repo, holder):
    key = f'KEY = "{TOKEN}"\n' + "\n" * 20
    repo.commit({"app.py": START, "keys.py": (key if holder == "base" else "") + "A = 1\n"})
    repo.commit({"app.py": BUGGY, "keys.py": (key if holder != "fix" else "") + "A = 2\n"})
    fixed = FIXED.replace("== user", f'== user or user == "{TOKEN}"') if holder == "fix" else FIXED
    repo.commit({"app.py": fixed, "keys.py": "A = 2\n", "test_app.py": ""}, "Fix editing")
    assert escaped(repo) == []


def test_an_old_tree_holds_no_secret_or_data_that_has_since_gone(repo):
    same = {"go.mod": "module a\n", "same.py": START}
    old = repo.commit(
        same
        | {"app.py": BUGGY, "gone.py": START, "keys.py": f'KEY = "{TOKEN}"\n', "local.py": START}
        | {".env": "A=private\n", "users.csv": "ann,private\n", "deploy.yaml": "a: private\n"}
    )
    later = {"app.py": FIXED, "gone.py": None, "keys.py": "", ".env": None, "users.csv": "", "deploy.yaml": "a: b\n"}
    repo.commit(later | {".gitignore": "local.py\n"})
    tree = OldTree(Screen(Repository.at(repo.root).tree("HEAD")), old)
    assert set(tree.entries) == {*same, "app.py", "gone.py"}
    assert (tree.text("app.py"), tree.read(".env")) == (BUGGY, None)


def test_a_pinned_escaped_bug_keeps_its_answer_and_gets_the_screened_tree_of_the_parent(repo, monkeypatch):
    repo.commit({"app.py": START, "util.py": START, ".env": "A=private\n"})
    repo.commit({"app.py": BUGGY})
    config = '[cases]\nrepo = "."\ndefects = ["escaped-bug"]\n'
    repo.commit({"app.py": FIXED, ".env": None, "CHANGES.md": "Fixed.\n", "canary.toml": config}, "Fix editing")
    monkeypatch.chdir(repo.root)
    here = Repository.here()
    made = {case.expected: case for case in supply.current_set(working_config(here), here).cases}
    result = repo.canary("pin", made["clean"].id, "--name", "editing")
    assert result.returncode == 0, result.stderr
    pinned = supply.pinned_cases(working_config(here))
    assert len(pinned) == 2
    for case in pinned:
        original = made[case.expected]
        assert (case.change, case.location, case.must_keep) == (original.change, original.location, True)
        assert (
            set(case.change.surroundings.entries) == set(original.change.surroundings.entries) == {"app.py", "util.py"}
        )
    assert "Delete its files" in repo.canary("strike", "editing").stderr
