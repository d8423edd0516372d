"""Escaped bugs whose fixes are of a doubtful kind, or whose lines have a past."""

import pytest

from tests.generate.support import applied, located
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


LINK = "def link(name):\n    return join(name, 'a')[0]\n"


@pytest.mark.parametrize(
    ("old", "new", "count"),
    [("(name,", "(quote(name),", 2), ("[0]", "[1]", 2), ("join", "joined", 0), ("'a'", "'b'", 0)],
)
def test_one_change_in_two_places_mends_two_bugs_unless_it_renames(repo, old, new, count):
    repo.commit({"README.md": "An app.\n"})
    for name in "ab":
        repo.commit({f"{name}.py": LINK})
    repo.commit({f"{name}.py": LINK.replace(old, new) for name in "ab"}, "Fix broken links")
    assert len(escaped(repo)) == count


def test_where_one_commit_wrote_both_places_the_other_is_mended_on_both_sides(repo):
    gap, mended = "\n" * 30, LINK.replace("[0]", "[1]")
    repo.commit({"README.md": "An app.\n"})
    repo.commit({"a.py": LINK + gap + LINK})
    repo.commit({"a.py": mended + gap + mended}, "Fix broken links")
    ((bug, twin),) = escaped(repo)
    assert (applied(bug), applied(twin)) == (LINK + gap + mended, mended + gap + mended)


def test_a_commits_other_place_that_cannot_be_mended_rules_it_out(repo):
    other = "def other(name):\n    name = %s\n    return name.parts[0]\n"
    repo.commit({"README.md": "An app.\n"})
    repo.commit({"a.py": LINK, "b.py": other % "parse(name)"})
    repo.commit({"b.py": other % "None"})
    repo.commit({"a.py": LINK.replace("[0]", "[1]"), "b.py": other.replace("[0]", "[1]") % "None"}, "Fix broken links")
    assert escaped(repo) == []


@pytest.mark.parametrize(("subject", "is_kept"), [("Fix a crash", True), ("Fix editing", False)])
def test_of_two_commits_that_wrote_the_lines_the_later_is_blamed(story, subject, is_kept):
    code = BUGGY.replace("page.owner == user", "page.author == user")
    later = story.commit({"app.py": code})
    story.commit({"app.py": code.replace("note(user", "note(page").replace("== user", "== user.id + page.id")}, subject)
    assert [(bug.introduced_by, located(bug).count("\n")) for bug, _ in escaped(story)] == [(later, 1)] * is_kept


@pytest.mark.parametrize(
    ("old", "new", "is_kept"),
    [
        ("may edit this", "asks to edit this", True),
        ("    note(", "    # For the audit.\n    note(", True),
        ("note(user,", "note(user, limit,", True),
        ("note(user,", "user = note(user,", False),
        ("    note(", "    page = page.parent\n    note(", False),
    ],
)
def test_a_later_change_beside_the_lines_may_have_broken_them_if_it_shares_a_name(story, old, new, is_kept):
    story.commit({"app.py": BUGGY.replace(old, new)}, "Say more")
    story.commit({"app.py": FIXED.replace(old, new)}, "Fix editing")
    assert [(applied(bug), applied(twin)) for bug, twin in escaped(story)] == [(BUGGY, FIXED)] * is_kept


def test_a_fix_with_no_code_near_it_has_nothing_to_blame(repo):
    remarks = "# one\n# two\n# three\n# four\n"
    repo.commit({"README.md": "An app.\n"})
    repo.commit({"app.py": f"def show(page):\n    page.open()\n{remarks}{remarks}    page.close()\n"})
    fixed = f"def show(page):\n    page.open()\n{remarks}    if not page:\n        return\n{remarks}    page.close()\n"
    repo.commit({"app.py": fixed}, "Fix a crash")
    assert escaped(repo) == []


@pytest.mark.parametrize(
    "subject",
    [
        "Fix build.",
        "Fix an error in the tests",
        "Fix the error in postgres logs",
        "Fix the other page image tests",
        "Fixed a compiler error",
        "fix(deps): the new router",
    ],
)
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


def test_one_change_in_two_places_must_name_a_failure(repo):
    repo.commit({"README.md": "An app.\n"})
    for name in "ab":
        repo.commit({f"{name}.py": LINK})
    repo.commit({f"{name}.py": LINK.replace("(name,", "(quote(name),") for name in "ab"}, "Fix links")
    assert escaped(repo) == []


@pytest.mark.parametrize(
    ("subject", "is_kept"),
    [
        ("Note edits correctly", True),
        ("Notes not working for guests", True),
        ("pages: avoid an error in notes", True),
        ("Guard against a potential null", False),
        ("Note errors like the rest, to avoid errors", False),
        ("Fix notes", True),
        ("Fix notes and add tests", True),
        ("Small fix for notes of guests", True),
        ("Minor fix", False),
        ("#12 small bug fixes", False),
        ("Fix a possibly undefined error", False),
    ],
)
def test_how_plainly_a_subject_claims_a_fix(story, subject, is_kept):
    story.commit({"app.py": BUGGY.replace("note(user,", "note(page.owner,")}, subject)
    assert len(escaped(story)) == is_kept


@pytest.mark.parametrize(
    ("new", "is_kept"), [('fmt.Errorf("no page %s", name)', False), ("ErrNoPage", False), ("nil", True)]
)
def test_to_return_another_error_is_no_fix(repo, new, is_kept):
    code = "package a\n\nfunc Open(name string) error {\n\treturn %s\n}\n"
    repo.commit({"README.md": "An app.\n"})
    repo.commit({"a.go": code % "ErrClosed"})
    repo.commit({"a.go": code % new}, "Fix opening")
    assert len(escaped(repo)) == is_kept


def test_a_table_on_one_line_is_too_large_to_compare(repo):
    code = "export const table = [" + "[a, b], " * 3000 + "a %s b];\n"
    repo.commit({"README.md": "An app.\n"})
    repo.commit({"a.js": "// A table.\n" * 200 + code % "&&"})
    repo.commit({"a.js": "// A table.\n" * 200 + code % "||"}, "Fix a crash")
    assert escaped(repo) == []


SHOW = "function show(a, b) {\n  on(() => b(a));\n  return a ? b : 0;\n}\nf(a && b);\n"
GIVE = "public class A {\n  private String give(@Nonnull String a, @Nullable String b) {\n    return a;\n  }\n}\n"
SEND = "class A {\n    async Task Send(Post post, Post other) {\n        await Go(post);\n    }\n}\n"


@pytest.mark.parametrize(
    ("path", "code", "old", "new", "is_kept"),
    [
        ("a.js", SHOW, "return a", "return !a", True),
        ("a.js", SHOW, "return a", "return !!a", False),
        ("a.js", SHOW, "f(a", "f(!!a", True),
        ("a.js", SHOW, "() => b(a)", "useCallback(() => b(a))", False),
        ("A.cs", SEND, "Go(post)", "Go(other)", True),
        ("A.cs", SEND, "Go(post)", "Go(post).ConfigureAwait(false)", False),
        ("A.cs", SEND, "(Post post", "(Task post", False),
        ("A.cs", SEND, "Task Send", "Task<Post> Send", False),
        ("A.java", GIVE, "return a", "return b", True),
        ("A.java", GIVE, "@Nonnull String a", "@Nullable String a", False),
        ("A.java", GIVE, "private String give", "public String give", False),
    ],
    ids=lambda value: str(value)[:24],
)
def test_to_say_the_same_in_other_words_is_no_fix(repo, path, code, old, new, is_kept):
    repo.commit({"README.md": "An app.\n"})
    repo.commit({path: code})
    repo.commit({path: code.replace(old, new)}, "Fix a crash")
    assert len(escaped(repo)) == is_kept


@pytest.mark.parametrize(
    "test", ["#[cfg(test)]\nmod t {\nfn t() { %s }\n}\n", "#[tokio::test]\n#[serial]\nfn t() { %s }\n"]
)
@pytest.mark.parametrize("is_code_fixed", [True, False])
def test_rusts_tests_in_a_source_file_are_neither_a_bug_nor_part_of_the_twin(repo, test, is_code_fixed):
    code = "fn fits(a: u8, b: u8) -> bool {\n    a < b\n}\n\n"
    fixed = code.replace("a < b", "a <= b") if is_code_fixed else code
    repo.commit({"README.md": "An app.\n"})
    repo.commit({"a.rs": code + test % "same(!fits(1, 1));"})
    repo.commit({"a.rs": fixed + test % "same(fits(1, 1));"}, "Fix a crash")
    assert [applied(twin) for _, twin in escaped(repo)] == [fixed + test % "same(!fits(1, 1));"] * is_code_fixed
