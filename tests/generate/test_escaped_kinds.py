"""Escaped bugs whose fixes are of a doubtful kind, or whose lines have a past."""

import pytest

from tests.generate.support import located
from tests.generate.test_escaped import BUGGY, FIXED, START, escaped


@pytest.fixture
def story(repo):
    repo.commit({"app.py": START})
    repo.commit({"app.py": BUGGY})
    return repo


def test_a_plain_claim_without_the_word_fix(story):
    story.commit({"app.py": BUGGY.replace("note(user,", "note(page, user,")}, "Add missing argument")
    assert len(escaped(story)) == 1


def test_a_new_name_for_a_typed_parameter_is_no_fix(repo):
    code = "function has(members: string[]) {\n  return members.length > 0;\n}\n"
    repo.commit({"README.md": "An app.\n"})
    repo.commit({"a.ts": code})
    repo.commit({"a.ts": code.replace("members", "roles")}, "Fix a typo")
    assert escaped(repo) == []


@pytest.mark.parametrize(
    ("old", "new", "subject", "is_kept"),
    [
        ("api/pages/", "/api/pages/", "Fix the route", True),
        ("FROM pages", "FROM pages WHERE user", "Fix the list", True),
        ("api/pages/", "/api/pages/", "Check the route", False),
        ("api/pages/", "https://api/pages/", "Fix the route", False),
        ("LIMIT 10", "LIMIT 1", "Fix the list", False),
        ("color: user;", "color: pages;", "Fix the list", False),
    ],
)
def test_a_string_counts_if_a_program_reads_it(repo, old, new, subject, is_kept):
    code = 'route("api/pages/", https)\nrun("SELECT id FROM pages LIMIT 10", user, WHERE)\ncss`\n  color: user;\n`\n'
    repo.commit({"README.md": "An app.\n"})
    repo.commit({"a.js": code})
    repo.commit({"a.js": code.replace(old, new)}, subject)
    assert len(escaped(repo)) == is_kept


@pytest.mark.parametrize(
    ("old", "new", "is_kept"),
    [
        ("user.name", "user?.name", True),
        ('v-if="user"', 'v-if="user && name"', True),
        ("user.name", "(user as Person).name", False),
        ("console.log(user)", "console.log(name)", False),
        ("color: red;", "color: red;\n  cursor: pointer;", False),
        ('class="a-b"', 'class="b-a"', False),
    ],
)
def test_a_components_script_is_code_and_its_style_is_not(repo, old, new, is_kept):
    code = '<template>\n  <p v-if="user" class="a-b">Grüße</p>\n</template>\n<script lang="ts">\n'
    code += "const name = user.name;\nconsole.log(user);\n</script>\n<style>\np {\n  color: red;\n}\n</style>\n"
    repo.commit({"README.md": "An app.\n"})
    repo.commit({"a.vue": code})
    repo.commit({"a.vue": code.replace(old, new)}, "Fix a crash")
    assert len(escaped(repo)) == is_kept


def test_lines_that_are_only_indented_do_not_make_a_fix_large(repo):
    steps = [f"    page.step_{number}()\n" for number in range(15)]
    repo.commit({"README.md": "An app.\n"})
    repo.commit({"app.py": "def show(page):\n" + "".join(steps)})
    repo.commit({"app.py": "def show(page):\n    if page:\n    " + "    ".join(steps)}, "Fix a crash")
    assert len(escaped(repo)) == 1


def test_what_two_commits_each_lacked_is_no_tidying(repo):
    repo.commit({"README.md": "An app.\n"})
    for name in "ab":
        repo.commit({f"{name}.py": "def link(name):\n    return join(name)\n"})
    repo.commit({f"{name}.py": "def link(name):\n    return join(quote(name))\n" for name in "ab"}, "Fix links")
    assert len(escaped(repo)) == 1


@pytest.mark.parametrize(("subject", "is_kept"), [("Fix a crash", True), ("Fix editing", False)])
def test_of_two_commits_that_wrote_the_lines_the_later_is_blamed(story, subject, is_kept):
    code = BUGGY.replace("page.owner == user", "page.author == user")
    later = story.commit({"app.py": code})
    story.commit({"app.py": code.replace("note(user", "note(page").replace("== user", "== user.id + page.id")}, subject)
    assert [(bug.introduced_by, located(bug).count("\n")) for bug, _ in escaped(story)] == [(later, 1)] * is_kept


def test_a_later_change_beside_the_lines_may_be_what_broke_them(story):
    story.commit({"app.py": BUGGY.replace("may edit this", "asks to edit this")}, "Say more")
    story.commit({"app.py": FIXED.replace("may edit this", "asks to edit this")}, "Fix editing")
    assert escaped(story) == []


def test_a_fix_with_no_code_near_it_has_nothing_to_blame(repo):
    remarks = "# one\n# two\n# three\n# four\n"
    repo.commit({"README.md": "An app.\n"})
    repo.commit({"app.py": f"def show(page):\n    page.open()\n{remarks}{remarks}    page.close()\n"})
    fixed = f"def show(page):\n    page.open()\n{remarks}    if not page:\n        return\n{remarks}    page.close()\n"
    repo.commit({"app.py": fixed}, "Fix a crash")
    assert escaped(repo) == []


@pytest.mark.parametrize("subject", ["Fix build.", "Fix an error in the tests", "Fix the error in postgres logs"])
def test_a_fix_for_the_teams_own_tools_is_no_bug(story, subject):
    story.commit({"app.py": FIXED}, subject)
    assert escaped(story) == []


@pytest.mark.parametrize(("has_changed", "count"), [(False, 1), (True, 0)])
def test_a_hint_counts_only_as_the_files_next_change(repo, has_changed, count):
    code, more = "def show(page):\n    page.open()\n" + "\n" * 5, "LIMIT = 3\n" * has_changed
    repo.commit({"README.md": "An app.\n"})
    repo.commit({"app.py": code})
    repo.commit({"app.py": code + more, "other.py": "x = 1\n"})
    guarded = code.replace("    page.open()", "    if page is None:\n        return\n    page.open()")
    repo.commit({"app.py": guarded + more}, "Handle an empty page")
    assert len(escaped(repo)) == count
